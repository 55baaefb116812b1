// The official TypeScript SDK drives `vsp mcp`, on stdio and over HTTP.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { Home } from "./mcp-server.mjs";

const HELLO = { object_type: "PROG", name: "ZDEMO_HELLO" };
const GREP = { packages: ["$ZDEMO"], pattern: "\\|Hello,", include_subpackages: true };
const edit = (url) => ({ object_url: url, old_string: "|Hello,", new_string: "|Hi," });

async function withClient(connect, work) {
  const [home, client] = [new Home(), new Client({ name: "interop", version: "1" })];
  try {
    await client.connect(await connect(home));
    await work(client, home);
  } finally {
    await client.close();
    await home.remove();
  }
}

function stdio(...options) {
  const args = ["--sandbox", ...options];
  return (home) => new StdioClientTransport({ command: process.env.VSP_BIN, args, env: home.env, cwd: home.folder });
}

function http(headersFor) {
  return async (home) => {
    const headers = headersFor(home.run("keys", "create", "anna", "--scopes", "mcp:read,mcp:propose"));
    return new StreamableHTTPClientTransport(await home.serve(), { requestInit: { headers } });
  };
}

async function call(client, name, args, options) {
  const result = await client.callTool({ name, arguments: args }, undefined, options);
  assert.equal(result.isError, false, result.content[0].text);
  return result.structuredContent;
}

const toolNames = async (client) => (await client.listTools()).tools.map((tool) => tool.name);

test("reads, greps and edits on stdio", () =>
  withClient(stdio("mcp"), async (client) => {
    assert.equal(client.getServerVersion().name, "vsp");
    assert.match(client.getInstructions(), /EditSource/);
    assert.ok((await toolNames(client)).includes("GrepPackages"));
    assert.match((await call(client, "GetSource", HELLO)).source, /\|Hello,/);
    const { objects } = await call(client, "GrepPackages", GREP);
    assert.deepEqual(objects.map((object) => object.objectName), ["ZDEMO_HELLO"]);
    assert.ok((await call(client, "EditSource", edit(objects[0].objectUrl))).activation.success);
    assert.match((await call(client, "GetSource", { ...HELLO, version: "active" })).source, /\|Hi,/);

    const again = await client.callTool({ name: "EditSource", arguments: edit(objects[0].objectUrl) });
    assert.deepEqual([again.isError, again.structuredContent.code], [true, "NO_MATCH"]);
  }));

test("accepts the expert list, a prompt and a resource from bare vsp", () =>
  withClient(stdio("--mode", "expert"), async (client) => {
    assert.ok((await toolNames(client)).length >= 49);
    assert.equal((await client.listPrompts()).prompts.length, 5);
    const prompt = await client.getPrompt({ name: "read_cds_view", arguments: { view: "ZDEMO_I_ORDER" } });
    assert.match(prompt.messages[0].content.text, /GetCDSDependencies/);
    const [{ uriTemplate }] = (await client.listResourceTemplates()).resourceTemplates;
    const uri = uriTemplate.replace(/\{(\w+)\}/g, (_, name) => HELLO[name]);
    assert.match((await client.readResource({ uri })).contents[0].text, /^REPORT zdemo_hello/);
  }));

test("greps with progress, proposes and sees the approval over HTTP", () =>
  withClient(http((key) => ({ "X-API-Key": key })), async (client, home) => {
    const steps = [];
    const { objects } = await call(client, "GrepPackages", GREP, { onprogress: (step) => steps.push(step) });
    assert.ok(steps.length > 0);
    const { proposalId, diff } = await call(client, "propose_edit_source", edit(objects[0].objectUrl));
    assert.match(diff, /^\+.*\|Hi,/m);
    assert.match((await call(client, "GetSource", HELLO)).source, /\|Hello,/);
    home.run("proposals", "approve", proposalId, "--yes");
    assert.equal((await call(client, "get_proposal", { proposal_id: proposalId })).state, "applied");
    assert.match((await call(client, "GetSource", HELLO)).source, /\|Hi,/);
  }));

test("works with the key as a bearer until it is revoked", () =>
  withClient(http((key) => ({ Authorization: `Bearer ${key}` })), async (client, home) => {
    await call(client, "GetSource", HELLO);
    home.run("keys", "revoke", "anna");
    assert.deepEqual(await toolNames(client), ["list_ai_tool_contracts"]);
  }));
