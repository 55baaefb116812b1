// RFC logons whose passwords are in a real keyring.

import { test } from "node:test";

import { Desktop } from "./desktop.mjs";

async function setUp(t) {
  const desktop = await Desktop.open(t);
  const sandbox = await desktop.sandbox();
  const login = ["login", "dev", "--url", sandbox.url, "--user", sandbox.user, "--rfc-port", `${sandbox.rfc_port}`];
  return { desktop, sandbox, login };
}

test("a call's own user needs a stored password, which goes only to the gateway saved with it", async (t) => {
  const { desktop, sandbox, login } = await setUp(t);
  const ping = (user) => ["call", "RFC", JSON.stringify({ op: "ping", user })];
  await desktop.vsp(login, sandbox.password).exits(0);
  await desktop.vsp(ping("colleague")).exits(5, /no password for user COLLEAGUE/);

  await desktop.vsp(["login", "--rfc-only", "--rfc-user", "colleague"], sandbox.password).exits(0);
  await desktop.vsp(["rfc", "ping"]).exits(0, /COLLEAGUE/);
  await desktop.vsp(ping("developer")).exits(0, /DEVELOPER/);
  const other = await desktop.sandbox();
  await desktop.vsp([...ping("developer"), "--rfc-port", `${other.rfc_port}`]).exits(5, /it was not sent/);
});

test("a running server takes up a corrected password for RFC", async (t) => {
  const { desktop, sandbox, login } = await setUp(t);
  await desktop.vsp([...login, "--no-verify"], "stale").exits(0);
  const server = desktop.start(["mcp"]);
  const send = (message) => server.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const client = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const params = { name: "RFC", arguments: { op: "ping" } };
  send({ id: 1, method: "initialize", params: client });
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/call", params });
  await server.shows(/LOGON_FAILED.*from the keyring/);

  await desktop.vsp(["login"], sandbox.password).exits(0);
  send({ id: 3, method: "tools/call", params });
  await server.shows(/"id":3.*SBX/);
});
