// The commands that set up the engine and run tests with it, as their users type them.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { engineFolder, exits, newHome, setupEnvironment } from "./engine.mjs";

const CHECKOUT = { ".abapgit.xml": "<DATA><STARTING_FOLDER>/src/</STARTING_FOLDER></DATA>" };

/** A class whose `get` returns the expression. Each test is one line, the first of them line 7. */
function abapClass(path, expression, tests = {}) {
  const name = path.split("/").at(-1);
  const main = `CLASS ${name} DEFINITION PUBLIC FINAL.
  PUBLIC SECTION.
    CLASS-METHODS get RETURNING VALUE(result) TYPE i.
ENDCLASS.
CLASS ${name} IMPLEMENTATION.
  METHOD get.
    result = ${expression}.
  ENDMETHOD.
ENDCLASS.
`;
  const methods = Object.entries(tests);
  const include = `CLASS ltc DEFINITION FINAL FOR TESTING RISK LEVEL HARMLESS DURATION SHORT.
  PRIVATE SECTION.
    METHODS: ${methods.map(([method]) => `${method} FOR TESTING`).join(", ")}.
ENDCLASS.
CLASS ltc IMPLEMENTATION.
${methods.map(([method, code]) => `  METHOD ${method}.\n    ${code}\n  ENDMETHOD.\n`).join("")}ENDCLASS.
`;
  return { [`${path}.clas.abap`]: main, ...(methods.length > 0 && { [`${path}.clas.testclasses.abap`]: include }) };
}

const gives = (name, value) => `cl_abap_unit_assert=>assert_equals( act = ${name}=>get( ) exp = ${value} ).`;

/** Each method that ran, as `CLASS=>METHOD outcome`. */
function outcomes(ran) {
  const methods = ({ parentName, testMethods }) => testMethods.map((it) => `${parentName}=>${it.name} ${it.outcome}`);
  return JSON.parse(ran.stdout).classes.flatMap(methods).sort();
}

test("a setup leaves a working engine alone, and replaces a damaged one", (t) => {
  const home = newHome(t);
  const data = join(home.folder, "own");
  cpSync(engineFolder(), join(data, "engine"), { recursive: true });
  const vsp = (...words) => JSON.parse(home.vsp([...words, "--json"], { env: setupEnvironment(data) }).stdout);
  assert.equal(vsp("sandbox", "setup").changed, false);
  assert.match(vsp("doctor").engine.detail, /^abaplint [\d.]+, transpiler [\d.]+, Node\.js \d+/);
  rmSync(join(data, "engine/node_modules/sql.js"), { recursive: true });
  assert.equal(vsp("doctor").engine.status, "warning");
  assert.equal(vsp("sandbox", "setup").changed, true);
  assert.equal(vsp("doctor").engine.status, "ok");
  assert.equal(vsp("sandbox", "setup", "--remove").changed, true);
  assert.deepEqual(readdirSync(data), []);
});

test("the demo's tests pass, also as a working copy, and a planted bug fails the right one", (t) => {
  const home = newHome(t);
  const inSandbox = exits(home.vsp(["--sandbox", "test", "--package", "$ZDEMO"]), 0);
  assert.match(inSandbox.stdout, /^ok +ZCL_DEMO_PRICING LTC_PRICING->BULK_ORDER_GETS_DISCOUNT$/m);
  assert.match(inSandbox.stderr, /engine ran these tests, not SAP/);
  home.run("pull", "$ZDEMO", "demo");
  assert.equal(exits(home.vsp(["test", "--offline"], { cwd: "demo" }), 0).stdout, inSandbox.stdout);

  const path = readdirSync(home.folder, { recursive: true }).find((it) => it.endsWith("zcl_demo_pricing.clas.abap"));
  home.write({ [path]: readFileSync(join(home.folder, path), "utf8").replace("( 100 - discount", "( 100 - 2 * discount") });
  const ran = exits(home.vsp(["test", "--offline", path]), 1);
  assert.match(ran.stdout, /^ok +ZCL_DEMO_PRICING LTC_PRICING->SMALL_ORDER_PAYS_LIST_PRICE$/m);
  assert.match(ran.stdout, /^FAILED +ZCL_DEMO_PRICING LTC_PRICING->BULK_ORDER_GETS_DISCOUNT$/m);
  assert.match(ran.stdout, /Expected \[190\] Actual \[180[.0]*\][^]*at zcl_demo_pricing\.clas\.testclasses\.abap:18$/m);
});

test("a folder, an object, a method or a file can be named, whatever is set for a real system", (t) => {
  const home = newHome(t, {
    "app/.abapgit.xml": CHECKOUT[".abapgit.xml"],
    ...abapClass("app/src/zcl_a", 1, { one: gives("zcl_a", 1), two: gives("zcl_a", 1) }),
    ...abapClass("app/src/more/zcl_b", "zcl_a=>get( )", { uses: gives("zcl_b", 1) }),
  });
  const before = readdirSync(home.folder, { recursive: true });
  const env = { SAP_SANDBOX: "true", SAP_ALLOWED_PACKAGES: "ZOTHER", SAP_READ_ONLY: "true", SAP_SYSTEM: "none" };
  const [one, two, uses] = ["ZCL_A=>ONE passed", "ZCL_A=>TWO passed", "ZCL_B=>USES passed"];
  for (const [cwd, words, expected] of [
    ["app/src/more", ["--dangerous"], [one, two, uses]],
    [".", ["app/src/more"], [uses]],
    [".", ["app", "CLAS", "ZCL_A"], [one, two]],
    ["app", ["zcl_a=>two"], [two]],
    [".", ["app/src/more/zcl_b.clas.testclasses.abap"], [uses]],
  ]) {
    const ran = exits(home.vsp(["--json", "test", "--offline", ...words], { cwd, env }), 0);
    assert.deepEqual([outcomes(ran), ran.stderr], [expected, ""], words.join(" "));
  }
  assert.deepEqual(readdirSync(home.folder, { recursive: true }), before);
});

test("an endless loop ends at the limit, and the other tests still run", (t) => {
  const tests = { before: gives("zcl_a", 1), loops: "WHILE 1 = 1. ENDWHILE.", resumes: gives("zcl_a", 1) };
  const home = newHome(t, abapClass("bare/zcl_a", 1, tests));
  const ran = exits(home.vsp(["test", "--offline", "bare", "--json"], { env: { VSP_ENGINE_SECONDS: "1" } }), 1);
  assert.deepEqual(outcomes(ran), ["ZCL_A=>BEFORE passed", "ZCL_A=>LOOPS failed", "ZCL_A=>RESUMES passed"]);
  assert.match(ran.stdout, /TIME_OUT/);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`after ${signal}, neither a process of the engine nor its scratch folder is left`, async (t) => {
    const home = newHome(t, abapClass("app/zcl_a", 1, { loops: "DO. ENDDO.", later: "DO. ENDDO." }));
    const TMPDIR = join(home.folder, "scratch");
    mkdirSync(TMPDIR);
    const options = { env: { ...home.env, TMPDIR, VSP_ENGINE_SECONDS: "60" }, cwd: home.folder, stdio: "ignore" };
    const vsp = spawn(process.env.VSP_BIN, ["test", "--offline", "app"], options);
    const ended = once(vsp, "exit");
    const children = (...words) => spawnSync("pgrep", ["-P", `${vsp.pid}`, ...words], { encoding: "utf8" }).stdout;
    while (vsp.exitCode === null && !children("-f", "runner.mjs")) await sleep(50);
    // An idle runner would end with its input.
    await sleep(3000);
    const pids = children().trim().split("\n").map(Number);
    assert.deepEqual([pids.length, readdirSync(TMPDIR).length], [2, 1]);
    vsp.kill(signal);
    assert.deepEqual(await ended, [130, null]);
    for (const pid of pids) assert.throws(() => process.kill(pid, 0), { code: "ESRCH" });
    assert.deepEqual(readdirSync(TMPDIR), []);
  });
}

test("a green run says what it left out for its risk level, and that it measured no coverage", (t) => {
  const risky = abapClass("app/zcl_b", 1, { one: gives("zcl_b", 2), two: gives("zcl_b", 2) });
  const include = "app/zcl_b.clas.testclasses.abap";
  risky[include] = risky[include].replace(" RISK LEVEL HARMLESS", "");
  const home = newHome(t, { ...abapClass("app/zcl_a", 1, { passes: gives("zcl_a", 1) }), ...risky });
  const run = (status, ...words) => exits(home.vsp(["test", "--offline", "app", ...words]), status).stderr;
  const notes = run(0, "--coverage");
  assert.match(notes, /^1 test class was left out for its risk level or duration.* `vsp test` with --critical or --long/m);
  assert.match(notes, /no coverage: the sandbox's engine measures none/);
  assert.doesNotMatch(run(1, "--critical"), /left out/);
  assert.match(run(1, "ZCL_B"), /engine answered, not SAP/);
});

test("a doubt about a whole program is shown and counted beside its tests that ran", (t) => {
  const files = abapClass("app/zcl_a", 1, { passes: gives("zcl_a", 1) });
  files["app/zcl_a.clas.testclasses.abap"] +=
    "CLASS ltc_heir DEFINITION FOR TESTING INHERITING FROM cl_saps_tests RISK LEVEL HARMLESS.\nENDCLASS.\n" +
    "CLASS ltc_heir IMPLEMENTATION.\nENDCLASS.\n";
  const { stdout } = exits(newHome(t, files).vsp(["test", "--offline", "app"]), 7);
  assert.match(stdout, /^ok +ZCL_A LTC->PASSES\nnot run ZCL_A\n.*CL_SAPS_TESTS/m);
  assert.match(stdout, /^1 passed, 0 failed, 0 skipped, 1 not run$/m);
});

test("a linked subfolder's tests run, once", (t) => {
  const home = newHome(t, {
    ...abapClass("app/zcl_a", 1, { passes: gives("zcl_a", 1) }),
    ...abapClass("shared/zcl_b", 1, { fails: gives("zcl_b", 2) }),
  });
  for (const [target, link] of [["shared", "app/more"], ["shared", "app/again"], ["app", "shared/back"]]) {
    symlinkSync(join(home.folder, target), join(home.folder, link));
  }
  const ran = exits(home.vsp(["test", "--offline", "app", "--json"]), 1);
  assert.deepEqual(outcomes(ran), ["ZCL_A=>PASSES passed", "ZCL_B=>FAILS failed"]);
  home.write(abapClass("app/copy/zcl_a", 1));
  assert.match(exits(home.vsp(["test", "--offline", "app"]), 2).stderr, /run the command again/);
});

test("a missing class of SAP's exits with 7, and JUnit tells it from a failure", (t) => {
  const tests = { fails: gives("zcl_a", 2), lacks: "cl_gui_cfw=>flush( ).", passes: gives("zcl_a", 1) };
  const home = newHome(t, abapClass("app/src/zcl_a", 1, tests));
  const ran = exits(home.vsp(["test", "--offline", "app", "--allow-empty", "--junit", "unit.xml"]), 7);
  assert.match(ran.stdout, /^not run ZCL_A LTC->LACKS\n.*CL_GUI_CFW/im);
  assert.match(ran.stdout, /^1 passed, 1 failed, 0 skipped, 1 not run$/m);
  const report = readFileSync(join(home.folder, "unit.xml"), "utf8");
  assert.match(report, /<testsuites [^>]*tests="3" failures="1" errors="1"/);
  assert.match(report, /name="FAILS"[^>]* file="app\/src\/zcl_a.clas.testclasses.abap" line="7">\s*<failure/);
  assert.match(report, /name="LACKS"[^>]*>\s*<error [^>]*type="cannotRun"/);
  exits(home.vsp(["test", "--offline", "app", "ZCL_A=>PASSES"]), 0);
});

test("libraries come from --library, then from abaplint.json, and their tests do not run", (t) => {
  const settings = { dependencies: [{ folder: "/deps/rates", url: "https://example.invalid/rates" }] };
  const home = newHome(t, {
    "app/abaplint.json": JSON.stringify(settings),
    ...abapClass("app/zcl_a", "cl_rate=>get( )", { uses: gives("zcl_a", 1) }),
    ...abapClass("other/cl_rate", 2),
  });
  const run = (...words) => home.vsp(["test", "--offline", "app", "--json", ...words]);
  assert.match(exits(run(), 7).stderr, /downloads none: example\.invalid\/rates/);
  home.write(abapClass("app/deps/rates/src/cl_rate", 1, { own: gives("cl_rate", 0) }));
  const ran = exits(run(), 0);
  assert.deepEqual([outcomes(ran), ran.stderr], [["ZCL_A=>USES passed"], ""]);
  assert.match(exits(run("--library", "other"), 1).stdout, /Expected \[1\] Actual \[2\]/);
});

test("a served and the stored sandbox take libraries too", async (t) => {
  const home = newHome(t, {
    ...abapClass("app/zcl_a", "cl_rate=>get( )", { uses: gives("zcl_a", 1) }),
    ...abapClass("first/cl_rate", 1),
    ...abapClass("second/cl_rate", 2),
  });
  const { env } = await home.sandbox("--dir", "app", "--library", "first", "--library", "second");
  exits(home.vsp(["test", "ZCL_A"], { env }), 0);
  home.run("push", "app", "--package", "$ZAPP");
  const stored = (...folders) =>
    home.vsp(["--sandbox", "test", "ZCL_A"], { env: { VSP_SANDBOX_LIBRARY: folders.join(delimiter) } }).status;
  assert.deepEqual([stored(), stored("first", "second"), stored("second", "first")], [7, 0, 1]);
});

test("the pipeline of docs/ci.md goes green, and then red, on the sandbox alone", (t) => {
  const page = readFileSync(new URL("../../docs/ci.md", import.meta.url), "utf8");
  const steps = [...page.matchAll(/^ +(?:- )?run: (.*)/gm)].map(([, command]) => command);
  const given = [...page.matchAll(/^ +([A-Z_]+): "?([^"{\n]+?)"?$/gm)].map(([, name, value]) => [name, value]);
  const [offline, serve] = [...page.matchAll(/```sh\n([^]*?)```/g)].map(([, block]) => block);
  const PATH = [dirname(process.env.VSP_BIN), dirname(process.execPath), process.env.PATH].join(delimiter);
  for (const [result, statuses] of [
    [1, "0 0 0 0"],
    [2, "1 0 1 0"],
  ]) {
    const home = newHome(t, { ...CHECKOUT, ...abapClass("src/core/zcl_app", result, { adds: gives("zcl_app", 1) }) });
    const status = 'statuses+=($?)';
    const script = [offline, status, serve, "trap 'kill $!' EXIT", ...steps.flatMap((step) => [step, status])];
    const options = { env: { ...home.env, ...Object.fromEntries(given), PATH }, cwd: home.folder, encoding: "utf8" };
    const ran = spawnSync("bash", ["-c", [...script, 'echo "${statuses[*]}"'].join("\n")], options);
    assert.equal(ran.stdout.trimEnd().split("\n").at(-1), statuses, ran.stdout + ran.stderr);
    const report = (name) => readFileSync(join(home.folder, "reports", name), "utf8");
    assert.equal(report("unit.xml").includes('file="src/core/zcl_app.clas.testclasses.abap" line="7"><failure'), result === 2);
    assert.equal(JSON.parse(report("atc.sarif")).runs[0].invocations[0].executionSuccessful, true);
  }
});
