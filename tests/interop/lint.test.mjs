// abaplint through vsp: the command, the tools, the language server, and the sandbox's ATC.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ADTClient } from "abap-adt-api";

import { exits, newHome } from "./engine.mjs";

/** One finding of each severity, in lines 5, 7 and 3. SAP would activate it. */
const FAULTY = `REPORT zfaulty.
DATA rows TYPE STANDARD TABLE OF i WITH DEFAULT KEY.
rows = rows.
START-OF-SELECTION.
  READ TABLE rows INDEX 0 TRANSPORTING NO FIELDS.
  RETURN.
  WRITE 'Größe'.
`;
const FAULTS = ["3:note:identical_move", "5:error:invalid_table_index", "7:warning:unreachable_code"];
const FAULTY_URL = "/sap/bc/adt/programs/programs/zfaulty";
const classWith = (method, name = "zcl_a") => `CLASS ${name} DEFINITION PUBLIC.
  PUBLIC SECTION.
    CLASS-METHODS ${method}.
ENDCLASS.
CLASS ${name} IMPLEMENTATION.
  METHOD ${method}.
  ENDMETHOD.
ENDCLASS.
`;
const USUAL = { global: { files: "/src/**/*.*" }, syntax: { version: "v758", errorNamespace: "^Z" } };
const settings = (rules, more = {}) => JSON.stringify({ ...USUAL, rules, ...more });
const brief = ({ line, severity, rule }) => `${line}:${severity}:${rule}`;

const linted = (home, words, status, options) =>
  JSON.parse(exits(home.vsp(["lint", "--json", ...words], options), status).stdout);

/** A served sandbox with ZFAULTY in $ZDEMO_CORE. */
async function faultySandbox(home, ...options) {
  const sandbox = await home.sandbox(...options);
  exits(home.vsp(["deploy", "zfaulty.prog.abap", "$ZDEMO_CORE"], sandbox), 0);
  return sandbox;
}

test("files need no system, and the threshold decides the exit code", (t) => {
  const home = newHome(t, { "src/a/zfaulty.prog.abap": FAULTY, "src/zcl_a.clas.abap": classWith("run") });
  const { stdout, stderr } = exits(home.vsp(["lint"]), 1);
  assert.equal(stdout.split("\n")[2], "src/a/zfaulty.prog.abap:7:3: warning: Unreachable code (unreachable_code)");
  assert.match(stderr, /1 error, 1 warning and 1 note in 2 files, by abaplint with vsp's default rules/);
  assert.equal(exits(home.vsp(["lint", "src/zcl_a.clas.abap"]), 0).stdout, "");
  exits(home.vsp(["lint", "src", "--fail-on", "never"]), 0);

  const input = FAULTY.replace("INDEX 0", "INDEX 1");
  assert.deepEqual(linted(home, ["--stdin"], 0, { input }).items.map(brief), [FAULTS[0], FAULTS[2]]);
  exits(home.vsp(["lint", "--stdin", "--fail-on", "warning"], { input }), 1);
  home.write({ "draft.abap": classWith("run") });
  const long = linted(home, ["--file", "draft.abap", "--max-length", "29"], 1).items;
  assert.deepEqual(long.map((it) => `${it.path}:${brief(it)}`), ["draft.abap:1:error:line_length"]);
  assert.match(exits(home.vsp(["lint", "src/zmissing.prog.abap"]), 2).stderr, /cannot read src\/zmissing/);
});

test("the default rules blame no name that may be defined elsewhere", (t) => {
  const child = classWith("run").replace("PUBLIC.", "PUBLIC INHERITING FROM cl_saps.");
  const home = newHome(t, {
    "zcl_a.clas.abap": child.replace("SECTION.", "SECTION. INTERFACES zif_elsewhere."),
    "zown.type.abap": "TYPE-POOL zown.\nDEFINE zown_macro.\nEND-OF-DEFINITION.\n",
    "za.prog.abap":
      "REPORT za.\nINCLUDE zelsewhere.\nzcl_b=>run( icon_okay ).\nzown_macro 1.\nrp_macro a b.\n" +
      "WRIET 1.\nlv_a = = 1.\n",
  });
  const found = linted(home, [], 1).items.map(brief);
  assert.deepEqual(found, ["5:note:parser_error", "6:error:parser_error", "7:error:parser_error"]);
});

test("texts are taken as ADT writes them", (t) => {
  const module = "FUNCTION z_a\n  IMPORTING\n    VALUE(a) TYPE i.\n  RETURN.\n  WRITE a.\nENDFUNCTION.\n";
  const home = newHome(t, { "src/zfg.fugr.z_a.abap": module });
  assert.deepEqual(linted(home, [], 0).items.map(brief), ["5:warning:unreachable_code"]);
  const view = "@EndUserText.label: 'A'\ndefine view entity ZA as select from t000 { key mandt }";
  assert.deepEqual(linted(home, ["--stdin"], 0, { input: view }).items, []);
  assert.match(exits(home.vsp(["lint", "--stdin"], { input: "METHOD a. ENDMETHOD." }), 2).stderr, /method alone/);
  assert.match(exits(home.vsp(["--sandbox", "lint", "TRAN", "ZDEMO_ORDERS"]), 3).stderr, /has no file/);

  home.write({
    "abaplint.json": settings({ check_syntax: true }),
    "src/zcl_a.clas.abap": classWith("run"),
    "src/zcl_a.clas.locals_imp.abap": classWith("help", "lcl").replace(" PUBLIC.", "."),
  });
  const input = classWith("run").replace("ENDMETHOD", "lcl=>help( ).\nlcl=>missing( ).\nENDMETHOD");
  assert.deepEqual(linted(home, ["--stdin"], 1, { input }).items.map(brief), ["8:error:check_syntax"]);
});

test("a file gives the same findings however it was saved, and one that is no text is a gap", (t) => {
  const utf16 = Buffer.from(`\ufeff${FAULTY.replaceAll("\n", "\r\n")}`, "utf16le");
  const home = newHome(t, {
    "zbom.prog.abap": `\ufeff${FAULTY}`,
    "zcrlf.prog.abap": FAULTY.replaceAll("\n", "\r\n"),
    "zcr.prog.abap": FAULTY.replaceAll("\n", "\r"),
    "zwide.prog.abap": utf16,
    "ZUPPER.PROG.ABAP": FAULTY,
    "zlatin.prog.abap": Buffer.from(FAULTY, "latin1"),
  });
  const { items, unread } = linted(home, ["--fail-on", "never"], 7);
  const byFile = [...new Set(items.map(({ path }) => path))].map((path) => items.filter((one) => one.path === path));
  assert.deepEqual(byFile.map((found) => found.map(brief)), Array(5).fill(FAULTS));
  assert.match(unread.join(), /zlatin.prog.abap, line 7: this is not UTF-8/);
});

test("the project's configuration chooses the rules, the files and the dependencies", (t) => {
  const wrong = "zcl_a=>missing( ).\n";
  const home = newHome(t, {
    "app/abaplint.jsonc": `// ours\n${settings({ check_syntax: true, xml_bom: true }, {
      global: { files: ["/{src,test}/**/*.*"], exclude: ["zexcluded"], noIssues: ["/quiet/"] },
      dependencies: [{ folder: "/../library", files: "/**/*.*" }, { url: "https://me:secret@example.invalid/deps" }],
    })}`,
    "library/zcl_library.clas.abap": classWith("run", "zcl_library"),
    "app/src/quiet/zcl_a.clas.abap": classWith("run").replace("ENDMETHOD", "unknown = 1. ENDMETHOD"),
    "app/src/za.prog.abap": `REPORT za.\nzcl_a=>run( ).\nzcl_library=>run( ).\n${wrong}`,
    "app/src/za.prog.xml": "\ufeff<abapGit/>",
    "app/src/zexcluded.prog.abap": wrong,
    "app/test/zb.prog.abap": `REPORT zb.\n${wrong}`,
    "app/tools/zfaulty.prog.abap": FAULTY,
    "strict.json": settings({ unreachable_code: true }),
  });
  const places = ({ items }) => items.map(({ path, line }) => `${path}:${line}`);
  const all = linted(home, [], 1, { cwd: "app/src" });
  assert.deepEqual([places(all), all.configs], [["za.prog.abap:4", "../test/zb.prog.abap:2"], ["../abaplint.jsonc"]]);
  assert.match(all.notes.join(), /dependency example.invalid\/deps .* downloads nothing/);
  assert.deepEqual(places(linted(home, ["app/src/za.prog.abap"], 1)), ["app/src/za.prog.abap:4"]);
  assert.match(exits(home.vsp(["lint", "app/tools"]), 3).stderr, /"global.files" in app\/abaplint.jsonc/);
  const strict = linted(home, ["app/tools", "--config", "strict.json"], 1);
  assert.deepEqual(places(strict), ["app/tools/zfaulty.prog.abap:7"]);
});

test("what was not linted is named, and not counted", (t) => {
  const global = { files: "/src/**/*.*", exclude: ["src/old/"], noIssues: ["zquiet"] };
  const home = newHome(t, {
    "abaplint.json": settings({ unreachable_code: true, unreachable_cod: true }, { global }),
    "src/za.prog.abap": "REPORT za.",
    "src/zquiet.prog.abap": FAULTY,
    "src/old/zfaulty.prog.abap": FAULTY,
    "src/draft.abap": "WRIET 1.",
    "shared/zb.prog.abap": FAULTY,
  });
  symlinkSync(join(home.folder, "shared"), join(home.folder, "src/more"));
  const { summary, notes } = linted(home, ["src"], 0);
  assert.equal(summary.files, 1);
  assert.deepEqual(notes.map((note) => /: (.*?)\.( |$)/.exec(note)[1]), [
    "src/draft.abap",
    "src/more",
    "src/old/zfaulty.prog.abap, src/zquiet.prog.abap",
    '"unreachable_cod"',
  ]);
  const { stderr } = exits(home.vsp(["lint", "src/old/zfaulty.prog.abap"]), 0);
  assert.match(stderr, /in 0 files[^]*Not linted, by "exclude" or "noIssues" in abaplint.json: src\/old\/zfaulty/);

  home.write({ "abaplint.json": settings({ unreachable_code: true }, { global: { ...global, exclude: ["src/"] } }) });
  assert.deepEqual(linted(home, ["--stdin"], 1, { input: FAULTY }).items.map(brief), ["7:error:unreachable_code"]);
  assert.match(exits(home.vsp(["lint", "srcc"]), 2).stderr, /"srcc" is no file or folder here.*no SAP system/);
});

test("a missing superclass of SAP's is named by its own name", (t) => {
  const home = newHome(t, {
    "abaplint.json": settings({ check_syntax: true }),
    "src/zcl_a.clas.abap": classWith("run").replace("PUBLIC.", "PUBLIC INHERITING FROM cl_saps_own."),
  });
  const messages = linted(home, [], 1).items.map(({ message }) => message);
  assert.match(messages.join(), /\bcl_saps_own\b/i);
  assert.doesNotMatch(messages.join(), /cl_vsp_empty/i);
});

test("a broken configuration is named with its fault, also in the report", (t) => {
  const home = newHome(t, { "src/zfaulty.prog.abap": FAULTY });
  for (const [text, fault] of [
    ['{\n"rules": {]', /line 2/],
    ["", /no settings/],
    ["{}", /no "rules"/],
    [settings({}, { syntax: { version: "v999" } }), /no version "v999"/],
    [settings({}, { global: { files: "/src/*", exclude: ["("] } }), /"\(" is no regular expression/],
    [settings({}, { global: {} }), /"global.files" must name/],
    [settings({}, { dependencies: {} }), /must be a list/],
    [settings({ unreachable_code: { exclude: ["["] } }), /abaplint stopped: Invalid regular expression/],
  ]) {
    home.write({ "abaplint.json": text });
    const { stderr } = exits(home.vsp(["lint", "--sarif", "lint.sarif"]), 2);
    assert.match(stderr, /abaplint.json: /);
    assert.match(stderr, fault);
    const [run] = JSON.parse(readFileSync(join(home.folder, "lint.sarif"))).runs;
    assert.equal(run.invocations[0].executionSuccessful, false);
  }
});

test("more text than one run takes is refused, with the next step", (t) => {
  const elevenMib = `* ${"x".repeat(61)}\n`.repeat(11 << 14);
  const home = newHome(t, Object.fromEntries(["za", "zb", "zc"].map((name) => [`src/${name}.prog.abap`, elevenMib])));
  assert.match(exits(home.vsp(["lint"]), 2).stderr, /at most 32 MiB of text[^]*narrow "global.files"/);
});

for (const release of ["740", "750", "758", "cloud"]) {
  test(`packages and objects of a ${release} system are linted, and the demo is clean`, async (t) => {
    const home = newHome(t, { "src/deep/zfaulty.prog.abap": FAULTY });
    const sandbox = await home.sandbox("--release", release, "--dir", "src");
    const packageName = JSON.parse(home.vsp(["search", "ZFAULTY", "--json"], sandbox).stdout).items[0].PackageName;
    assert.deepEqual(linted(home, ["zfaulty"], 1, sandbox).items.map(brief), FAULTS);
    exits(home.vsp(["lint", "--package", packageName, "--sarif", "lint.sarif"], sandbox), 1);
    const { results } = JSON.parse(readFileSync(join(home.folder, "lint.sarif"))).runs[0];
    assert.deepEqual(results.map(({ level }) => level), ["note", "error", "warning"]);
    assert.deepEqual(results[2].locations[0].physicalLocation, {
      artifactLocation: { uri: "src/deep/zfaulty.prog.abap" },
      region: { startLine: 7, startColumn: 3, endLine: 7, endColumn: 17 },
    });
    const atc = home.vsp(["atc", "--package", packageName], sandbox);
    assert.equal(atc.status, release === "740" ? 3 : 1, atc.stderr);

    const demo = await home.sandbox("--release", release);
    const { items, summary } = linted(home, ["--package", "$ZDEMO"], 0, demo);
    assert.ok(items.length === 0 && summary.files > 30, JSON.stringify([items, summary]));
    exits(home.vsp(["atc", "--package", "$ZDEMO"], demo), release === "740" ? 3 : 0);
  });
}

test("a package comes with its dictionary, and a module with its group", async (t) => {
  const rules = { check_syntax: true, unknown_types: true, check_ddic: true, check_include: true };
  const home = newHome(t, { "strict.json": settings(rules, { syntax: { errorNamespace: "^ZDEMO" } }) });
  const sandbox = await home.sandbox();
  const lint = (...words) => linted(home, [...words, "--config", "strict.json", "--fail-on", "never"], 0, sandbox);
  const inReport = ({ path }) => /order_report|fugr|tabl/.test(path);
  assert.deepEqual(lint("--package", "$ZDEMO").items.filter(inReport), []);
  assert.match(lint("--package", "$ZDEMO", "--no-subpackages").items.find(inReport).message, /zdemo_order" not found/);
  assert.equal(lint("FUNC", "Z_DEMO_ORDER_TOTAL").summary.files, 1);
});

test("the tools lint texts, objects and the files within their roots", async (t) => {
  const home = newHome(t, {
    "root/zfaulty.prog.abap": FAULTY,
    "outside/zsecret.prog.abap": "SECRET.",
    "abaplint.json": "not theirs to read",
  });
  const client = new Client({ name: "lint", version: "1" });
  const [env, cwd] = [home.env, join(home.folder, "root")];
  await client.connect(new StdioClientTransport({ command: process.env.VSP_BIN, args: ["--sandbox"], env, cwd }));
  t.after(() => client.close());
  const call = (name, input) => client.callTool({ name, arguments: input });
  const lintFiles = (params) => call("SAP", { action: "analyze", target: "lint_files", params });
  const refused = async (result) => assert.equal((await result).structuredContent.code, "REFUSED");

  const { content } = await lintFiles({});
  assert.match(content[0].text, /^not passed: 1 error.*\nzfaulty.prog.abap:3:1: note: /);
  const page = (await call("AnalyzeABAPCode", { source: FAULTY, offset: 1, limit: 1 })).structuredContent;
  assert.deepEqual([page.items.map(brief), page.page.total], [[FAULTS[1]], 3]);
  const ofClass = await call("AnalyzeABAPCode", { object_type: "CLAS", object_name: "ZCL_DEMO_ORDER" });
  assert.match(ofClass.content[0].text, /^passed: 0 errors/);
  const source = "CLASS ltcl DEFINITION FOR TESTING.\nENDCLASS.\nCLASS ltcl IMPLEMENTATION.\nENDCLASS.";
  const ofInclude = await call("AnalyzeABAPCode", { object_url: "zcl_demo_order.clas.testclasses.abap", source });
  assert.match(ofInclude.content[0].text, /^passed: 0 errors/);

  await refused(lintFiles({ paths: ["../outside"] }));
  await refused(lintFiles({ config: "../abaplint.json" }));
  home.write({ "root/abaplint.json": settings({ parser_error: true }, { global: { files: "/../outside/*" } }) });
  await refused(lintFiles({}));
  home.write({ "root/abaplint.json": settings({ parser_error: true }, { global: { files: "/*" } }) });
  symlinkSync(join(home.folder, "outside/zsecret.prog.abap"), join(cwd, "zlink.prog.abap"));
  const { items, unread } = (await lintFiles({})).structuredContent;
  assert.deepEqual([items, unread.length], [[], 1]);
});

test("the tools' paths lead from the root, and a dependency outside it counts as missing", async (t) => {
  const dependencies = [{ folder: "/../library", files: "/**/*.*" }];
  const home = newHome(t, {
    "root/abaplint.json": settings({ check_syntax: true }, { dependencies }),
    "root/src/za.prog.abap": "REPORT za.\nzcl_a=>run( ).",
    "library/zcl_a.clas.abap": classWith("run"),
  });
  const client = new Client({ name: "lint", version: "1" });
  const server = { command: process.env.VSP_BIN, args: ["--sandbox", "--root", "root"], env: home.env, cwd: home.folder };
  await client.connect(new StdioClientTransport(server));
  t.after(() => client.close());
  const input = { action: "analyze", target: "lint_files", params: { paths: ["src"] } };
  const { items, configs, notes } = (await client.callTool({ name: "SAP", arguments: input })).structuredContent;
  assert.deepEqual([items.map(({ path }) => path), configs], [["src/za.prog.abap"], ["abaplint.json"]]);
  assert.match(notes.join(), /dependency \/..\/library of abaplint.json is outside the folders/);
});

test("over HTTP no file is read", async (t) => {
  const home = newHome(t, { "abaplint.json": "not theirs to read" });
  const key = home.run("keys", "create", "lint", "--scopes", "mcp:read");
  const requestInit = { headers: { Authorization: `Bearer ${key}` } };
  const client = new Client({ name: "lint", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(await home.serve("--mode=expert"), { requestInit }));
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent;
  assert.deepEqual((await call("AnalyzeABAPCode", { source: FAULTY })).items.map(brief), FAULTS);
  assert.equal((await call("AnalyzeABAPCode", { source: FAULTY, config: "abaplint.json" })).code, "REFUSED");
  assert.equal((await call("SAP", { action: "call", target: "LintFiles" })).code, "REFUSED");
  await client.close();
});

/** Gives a function that opens or changes a file, and waits for diagnostics that satisfy a condition. */
async function editor(t, home, env) {
  const server = spawn(process.env.VSP_BIN, ["lsp"], { env: { ...home.env, ...env }, cwd: home.folder });
  t.after(() => server.kill());
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  let [received, version] = [Buffer.alloc(0), 0];
  server.stdout.on("data", (bytes) => {
    received = Buffer.concat([received, bytes]);
    for (let head; (head = /^Content-Length: (\d+)\r\n\r\n/.exec(received)); ) {
      const end = head[0].length + Number(head[1]);
      if (received.length < end) break;
      const { params } = JSON.parse(received.subarray(head[0].length, end));
      received = received.subarray(end);
      if (params?.diagnostics) server.emit(`version ${params.version}`, params.diagnostics);
    }
  });
  send({ id: 1, method: "initialize", params: { capabilities: {} } });
  return async (path, text, isLast) => {
    const uri = pathToFileURL(join(realpathSync(home.folder), path)).href;
    const textDocument = { uri, languageId: "abap", version: ++version, text };
    send({ method: "textDocument/didOpen", params: { textDocument } });
    for (;;) {
      const [diagnostics] = await once(server, `version ${version}`, { signal: AbortSignal.timeout(120_000) });
      const shown = diagnostics.map(({ range, source, code }) => `${range.start.line + 1}:${source}:${code ?? ""}`);
      if (isLast(shown)) return shown;
    }
  };
}

const has = (word) => (shown) => shown.join().includes(word);

test("the editor shows abaplint's findings beside SAP's, and a syntax error once", async (t) => {
  const home = newHome(t, { "zfaulty.prog.abap": FAULTY });
  const type = await editor(t, home, (await faultySandbox(home)).env);
  const text = "REPORT zfaulty.\nBREAK-POINT.\nWRIET 1.\n";
  const hasBoth = (shown) => has("SAP")(shown) && has("abaplint")(shown);
  assert.deepEqual(await type("zfaulty.prog.abap", text, hasBoth), ["3:SAP:", "2:abaplint:avoid_use"]);
});

test("without SAP the editor still lints, with the unsaved texts of all files", async (t) => {
  const user = "REPORT za.\nzcl_b=>run( ).\nzcl_b=>walk( ).\n";
  const home = newHome(t, {
    "abaplint.json": settings({ check_syntax: true, "7bit_ascii": true }),
    "src/zcl_a.clas.abap": classWith("run"),
    "src/zcl_b.clas.abap":
      "CLASS zcl_b DEFINITION PUBLIC INHERITING FROM zcl_a.\nENDCLASS.\nCLASS zcl_b IMPLEMENTATION.\nENDCLASS.",
    "src/za.prog.abap": user,
  });
  const type = await editor(t, home, {});
  assert.deepEqual(await type("src/za.prog.abap", user, has("abaplint")), ["3:abaplint:check_syntax"]);
  await type("src/zcl_a.clas.abap", `${classWith("walk")}* ä`, has("7bit_ascii"));
  assert.deepEqual(await type("src/za.prog.abap", user, has("abaplint")), ["2:abaplint:check_syntax"]);
  const ofNewFile = await type("src/znew.prog.abap", "REPORT znew. x = 1.", has("abaplint"));
  assert.deepEqual(ofNewFile, ["1:abaplint:check_syntax"]);
  home.write({ "abaplint.json": "{" });
  assert.deepEqual(await type("src/za.prog.abap", user, has("vsp")), ["1:vsp:"]);
});

test("ATC in the sandbox is abaplint, and says so", async (t) => {
  const home = newHome(t, { "zfaulty.prog.abap": FAULTY });
  const sandbox = await faultySandbox(home);
  const atc = (status, ...words) => exits(home.vsp(["atc", ...words], sandbox), status);
  const { stdout, stderr } = atc(1, "--package", "$ZDEMO", "--variant", "abaplint", "--sarif", "atc.sarif");
  assert.equal(JSON.parse(readFileSync(join(home.folder, "atc.sarif"))).runs[0].tool.driver.name, "abaplint");
  assert.match(stdout, /^zfaulty.prog.abap:5: error: .*\nzfaulty.prog.abap:7: warning: .*\[abaplint, unreachable_/);
  assert.match(stderr, /by variant ABAPLINT.*\n.*sandbox's engine \(abaplint \d/);
  const clean = JSON.parse(atc(0, "--package", "$ZDEMO", "--no-subpackages", "--json").stdout);
  assert.deepEqual([clean.variant, /^abaplint \d/.test(clean.engine)], ["ABAPLINT", true]);
  atc(0, "FUNC", "Z_DEMO_ORDER_TOTAL");
  assert.match(atc(2, "ZFAULTY", "--variant", "DEFAULT").stderr, /nearest names are: ABAPLINT/);
  assert.match(atc(7, "SRVB", "ZDEMO_UI_ORDER_O4").stderr, /nothing in the selection/);
});

test("another client runs the sandbox's ATC, and meets SAP's traps", async (t) => {
  const home = newHome(t, { "zfaulty.prog.abap": FAULTY });
  const { url, user, password, client } = await faultySandbox(home);
  const adt = new ADTClient(url, user, password, client, "EN");
  assert.deepEqual((await adt.atcCustomizing()).properties, [{ name: "systemCheckVariant", value: "ABAPLINT" }]);
  const id = await adt.atcCheckVariant("NO_SUCH_VARIANT");
  const run = await adt.createAtcRun(id, FAULTY_URL, 1);
  assert.deepEqual(run.infos, [{ type: "FINDING_STATS", description: "1,1,1" }]);
  const [object] = (await adt.atcWorklists(run.id, run.timestamp)).objects;
  const places = object.findings.map(({ priority, location }) => [priority, location.uri, location.range.start.line]);
  const source = `${FAULTY_URL}/source/main`;
  assert.deepEqual(places, [[3, source, 3], [1, source, 5], [2, source, 7]]);

  assert.deepEqual((await adt.createAtcRun("INVENTED", FAULTY_URL)).infos, []);
  assert.equal((await adt.createAtcRun(id, `${FAULTY_URL}_gone`)).infos[0].type, "NO_OBJS");
  await assert.rejects(adt.createAtcRun(id, FAULTY_URL, 0), /Check of condition failed/);
  const asXml = adt.httpClient.request(`/sap/bc/adt/atc/worklists/${id}`, { headers: { Accept: "application/xml" } });
  await assert.rejects(asXml, /Accepted content types: application\/atc.worklist.v1\+xml/);
});
