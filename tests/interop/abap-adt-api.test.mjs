// An ADT client that was written against real systems must work against the sandbox.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { ADTClient, session_types as sessionTypes } from "abap-adt-api";

const ORDER = "/sap/bc/adt/oo/classes/zcl_demo_order";
const PRICING = "/sap/bc/adt/oo/classes/zcl_demo_pricing";
const sourceOf = (object) => `${object}/source/main`;

let server, sandbox, client;

async function logOn(user, password = sandbox.password) {
  const adt = new ADTClient(sandbox.url, user, password, sandbox.client, "EN");
  await adt.login();
  return adt;
}

async function whileLocked(object, work) {
  client.stateful = sessionTypes.stateful;
  try {
    await work(await client.lock(object));
  } finally {
    await client.dropSession();
  }
}

function write(object, text, transport) {
  return whileLocked(object, async (lock) => {
    await client.setObjectSource(sourceOf(object), text, lock.LOCK_HANDLE, transport);
    await client.unLock(object, lock.LOCK_HANDLE);
  });
}

before(async () => {
  server = spawn(process.env.VSP_BIN, ["sandbox", "serve"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface({ input: server.stdout }), "line");
  sandbox = JSON.parse(line);
  client = await logOn(sandbox.user);
});

after(() => server.kill());

test("logs on, but not with a wrong password", async () => {
  assert.ok(client.loggedin);
  await assert.rejects(logOn(sandbox.user, "wrong"), /401|Logon failed/);
});

test("searches and lists a package", async () => {
  const hits = await client.searchObject("ZCL_DEMO*", "CLAS");
  assert.deepEqual(hits.map((hit) => hit["adtcore:uri"]), [ORDER, PRICING]);
  const { nodes } = await client.nodeContents("DEVC/K", "ZSHIP");
  assert.deepEqual(nodes.map((node) => node.OBJECT_NAME).filter(Boolean), ["ZCL_SHIP_LABEL", "ZSHIP_MANIFEST"]);
});

test("reads a class through its metadata", async () => {
  const includes = ADTClient.classIncludes(await client.objectStructure(ORDER));
  assert.match(await client.getObjectSource(includes.get("main")), /\r\nCLASS zcl_demo_order IMPLEMENTATION\.\r\n/);
  assert.match(await client.getObjectSource(includes.get("testclasses")), /^CLASS ltc_order /);
});

test("locks, writes and activates", async () => {
  const active = () => client.getObjectSource(sourceOf(PRICING), { version: "active" });
  const old = await active();
  const changed = old.replace("result = 12.", "result = 15.");
  assert.notEqual(changed, old);

  await write(PRICING, changed);
  assert.equal(await active(), old);
  const inactive = await client.inactiveObjects();
  assert.deepEqual(inactive.map((entry) => entry.object["adtcore:name"]), ["ZCL_DEMO_PRICING"]);

  assert.ok((await client.activate("ZCL_DEMO_PRICING", PRICING)).success);
  assert.equal(await active(), changed);
  const revisions = await client.revisions(PRICING);
  assert.deepEqual(await Promise.all(revisions.map(({ uri }) => client.getObjectSource(uri))), [old, changed]);
});

test("meets a colleague's lock", async () => {
  const colleague = await logOn("COLLEAGUE");
  colleague.stateful = sessionTypes.stateful;
  await whileLocked(ORDER, () => assert.rejects(colleague.lock(ORDER), /DEVELOPER is currently editing/));
});

test("creates a program in a request, is told of its fault, and deletes it", async () => {
  const [program, faulty] = ["/sap/bc/adt/programs/programs/zship_new", "REPORT zship_new.\nENDIF."];
  const request = await client.createTransport(program, "Interop", "ZSHIP");
  await client.createObject("PROG/P", "ZSHIP_NEW", "ZSHIP", "New", "/sap/bc/adt/packages/zship", sandbox.user, request);
  assert.equal((await client.transportInfo(program)).LOCKS.HEADER.TRKORR, request);

  const findings = await client.syntaxCheck(sourceOf(program), sourceOf(program), faulty);
  assert.deepEqual(findings.map(({ line, severity }) => [line, severity]), [[2, "E"]]);
  await write(program, faulty, request);
  assert.equal((await client.activate("ZSHIP_NEW", program)).success, false);

  await whileLocked(program, (lock) => client.deleteObject(program, lock.LOCK_HANDLE, lock.CORRNR));
  assert.deepEqual(await client.searchObject("ZSHIP_NEW"), []);
});

test("queries", async () => {
  const found = await client.runQuery("SELECT name, credit_limit FROM zdemo_customer WHERE country = 'JP'");
  assert.deepEqual(found.values, [{ NAME: "山田自転車", CREDIT_LIMIT: 30000 }]);
  assert.equal((await client.tableContents("ZDEMO_ORDER")).values.length, 8);
  await assert.rejects(client.runQuery("SELECT * FROM t000 LIMIT 1"), /LIMIT/);
});

test("follows a usage back to its definition", async () => {
  const [{ snippets }] = await client.usageReferenceSnippets(await client.usageReferences(PRICING));
  const { uri, name, start, end } = snippets[0].uri;
  assert.equal(uri, sourceOf(ORDER));
  // In a method, the line counts from the METHOD statement.
  const source = await client.getObjectSource(uri);
  const above = source.split("\n").findIndex((line) => line.trim().toUpperCase() === `METHOD ${name}.`);
  const found = await client.findDefinition(uri, source, above + start.line, start.column, end.column);
  assert.deepEqual(found, { url: sourceOf(PRICING), line: 2, column: 6 });
});
