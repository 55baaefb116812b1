// The official MCP conformance suite: the scenarios that need none of its fixture tools.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Home } from "./mcp-server.mjs";

/** The suite needs Node.js 22 or later. */
const NODE = process.env.NODE22 ?? process.execPath;
const COMMON = ["tools-list", "resources-list", "prompts-list", "dns-rebinding-protection"];
const SUITES = [
  { name: "@modelcontextprotocol/conformance", options: [], scenarios: ["server-initialize", "ping", ...COMMON] },
  {
    name: "conformance-next",
    options: ["--spec-version", "2026-07-28"],
    scenarios: [
      ...COMMON,
      "caching",
      "http-header-validation",
      "server-sse-multiple-streams",
      "sep-2164-resource-not-found",
      "server-stateless",
    ],
  },
];
/** These call `test_missing_capability`, a tool that only the suite's own example server has. */
const NEED_FIXTURES = ["sep-2575-server-rejects-undeclared-capability", "sep-2575-missing-capability-http-400"];

const home = new Home();
let proxy;

// The suite cannot send a key, and without one it would check empty lists.
before(async () => {
  const key = home.run("keys", "create", "suite", "--scopes", "mcp:read,sap:data,mcp:propose");
  const url = await home.serve("--mode", "expert");
  proxy = createServer((incoming, outgoing) => {
    const options = { method: incoming.method, headers: [...incoming.rawHeaders, "X-API-Key", key] };
    const relay = request(url, options, (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)));
    incoming.pipe(relay.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
});

after(async () => {
  proxy.close();
  await home.remove();
});

async function checksOf({ name, options }, scenario) {
  const output = mkdtempSync(join(home.folder, "results-"));
  const program = join(import.meta.dirname, "node_modules", name, "dist/index.js");
  const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
  const words = [program, "server", "--url", url, "--scenario", scenario, "--output-dir", output, ...options];
  await once(spawn(NODE, words, { stdio: "ignore" }), "exit");
  const [results] = readdirSync(output);
  assert.ok(results, "the suite did not run; NODE22 must name a Node.js 22 or later");
  return JSON.parse(readFileSync(join(output, results, "checks.json"), "utf8"));
}

for (const suite of SUITES) {
  for (const scenario of suite.scenarios) {
    test(`${suite.name}: ${scenario}`, async (t) => {
      const checks = await checksOf(suite, scenario);
      const having = (status) => checks.filter((check) => check.status === status && !NEED_FIXTURES.includes(check.id));
      t.diagnostic(`${having("SUCCESS").length} passed; warnings: ${having("WARNING").map((check) => check.id)}`);
      assert.deepEqual(having("FAILURE").map((check) => `${check.id}: ${check.errorMessage}`), []);
      assert.ok(having("SUCCESS").length > 0);
    });
  }
}
