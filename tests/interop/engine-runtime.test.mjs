// How the engine judges and runs ABAP, and what it keeps that code from doing.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";

import { EngineHome } from "./engine.mjs";

const home = new EngineHome();
after(() => home.remove());
let projects = 0;

function globalClass(name, definition = "", implementation = "", addition = "") {
  return `CLASS ${name} DEFINITION PUBLIC ${addition}.\nPUBLIC SECTION.\n${definition}\nENDCLASS.
CLASS ${name} IMPLEMENTATION.\n${implementation}\nENDCLASS.\n`;
}

/** A test class with a method for each entry. */
function testClass(methods, name = "ltc") {
  const declared = Object.keys(methods).map((method) => `METHODS ${method} FOR TESTING RAISING cx_static_check.`);
  const bodies = Object.entries(methods).map(([method, body]) => `METHOD ${method}.\n${body}\nENDMETHOD.`);
  return `CLASS ${name} DEFINITION FOR TESTING RISK LEVEL HARMLESS.\nPRIVATE SECTION.\n${declared.join("\n")}\nENDCLASS.
CLASS ${name} IMPLEMENTATION.\n${bodies.join("\n")}\nENDCLASS.\n`;
}

function folderWith(files) {
  const folder = `project${++projects}`;
  home.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])));
  return folder;
}

/** Runs the tests of ZCL_A. */
function run(tests, { files = {}, library, env } = {}) {
  const own = { "zcl_a.clas.abap": globalClass("zcl_a"), "zcl_a.clas.testclasses.abap": tests, ...files };
  const libraries = library ? ["--library", folderWith(library)] : [];
  return byMethod(home.vsp(["test", "--offline", folderWith(own), ...libraries, "--json"], { env }));
}

/** Each method of a run by name, with `said` as the text of its alerts. */
function byMethod({ stdout, stderr, status }) {
  const result = JSON.parse(stdout || assert.fail(stderr));
  const withText = (one) => ({
    ...one,
    said: (one.alerts ?? []).flatMap((it) => [it.title, ...it.details]).join("\n"),
  });
  const methods = (result.classes ?? assert.fail(stdout)).flatMap((one) => one.testMethods).map(withText);
  return { status, result, ...Object.fromEntries(methods.map((method) => [method.name.toLowerCase(), method])) };
}

function assertOutcomes(results, outcome, names) {
  for (const name of names) assert.equal(results[name]?.outcome, outcome, `${name}: ${results[name]?.said}`);
}

const equal = (act, exp) => `cl_abap_unit_assert=>assert_equals( act = ${act} exp = ${exp} ).`;

test("each assertion passes for a right value and fails for a wrong one", () => {
  const data = `TYPES: BEGIN OF pair, id TYPE i, text TYPE string, END OF pair, pairs TYPE STANDARD TABLE OF pair WITH EMPTY KEY.
    TYPES keyed TYPE HASHED TABLE OF pair WITH UNIQUE KEY id.
    DATA nothing TYPE REF TO zcl_a. DATA(thing) = NEW zcl_a( ). DATA(rows) = VALUE pairs( ( id = 1 text = \`a\` ) ).
    DATA amount TYPE p LENGTH 8 DECIMALS 2 VALUE '1.50'.\n`;
  const cases = [
    ["equals", "act = `a` exp = 'a'", "act = `a` exp = 'b'"],
    ["equals", "act = amount exp = '1.5'", "act = amount exp = '1.51'"],
    ["equals", "act = rows exp = VALUE pairs( ( id = 1 text = `a` ) )", "act = rows exp = VALUE pairs( ( id = 1 ) )"],
    ["equals", "act = rows exp = rows", "act = rows exp = VALUE pairs( )"],
    ["equals", "act = rows[ 1 ] exp = rows[ 1 ]", "act = rows[ 1 ] exp = VALUE pair( id = 2 text = `a` )"],
    [
      "equals",
      "act = VALUE keyed( ( id = 1 ) ) exp = VALUE keyed( ( id = 1 ) )",
      "act = VALUE keyed( ( id = 1 ) ) exp = VALUE keyed( ( id = 1 text = `a` ) )",
    ],
    ["equals", "act = thing exp = thing", "act = thing exp = NEW zcl_a( )"],
    [
      "equals",
      "act = CONV f( 1 ) exp = CONV f( '1.05' ) tol = '0.1'",
      "act = CONV f( 1 ) exp = CONV f( 2 ) tol = '0.1'",
    ],
    ["equals_float", "act = amount exp = CONV f( '1.5' )", "act = amount exp = CONV f( '1.6' )"],
    ["differs", "act = 1 exp = 2", "act = 1 exp = 1"],
    ["true", "abap_true", "abap_false"],
    ["false", "abap_false", "abap_true"],
    ["initial", "nothing", "rows"],
    ["not_initial", "amount", "``"],
    ["bound", "thing", "nothing"],
    ["not_bound", "nothing", "thing"],
    ["subrc", "act = 4 exp = 4", "4"],
    ["return_code", "act = 4 exp = 4", "act = 4 exp = 0"],
    ["char_cp", "act = 'abc' exp = 'a*'", "act = 'abc' exp = 'b*'"],
    ["char_np", "act = 'abc' exp = 'b*'", "act = 'abc' exp = 'a*'"],
    ["text_matches", "pattern = 'a.c' text = 'an abc here'", "pattern = 'a.c' text = 'abd'"],
    ["number_between", "lower = 1 upper = 2 number = amount", "lower = 2 upper = 3 number = amount"],
    ["table_contains", "table = rows line = rows[ 1 ]", "table = rows line = VALUE pair( )"],
    ["table_not_contains", "table = rows line = VALUE pair( )", "table = rows line = rows[ 1 ]"],
  ];
  const methods = (side, column) =>
    cases.map((one, at) => [`${side}${at}`, `${data}cl_abap_unit_assert=>assert_${one[0]}( ${one[column]} ).`]);
  const [right, wrong] = [methods("right", 1), methods("wrong", 2)];
  const results = run(testClass(Object.fromEntries([...right, ...wrong])));
  assertOutcomes(
    results,
    "passed",
    right.map(([name]) => name),
  );
  assertOutcomes(
    results,
    "failed",
    wrong.map(([name]) => name),
  );
  assert.match(results.wrong1.said, /Expected \[1\.51\] Actual \[1\.50\]/);
  assert.match(
    results.wrong2.said,
    /first in row 1\nExpected \[\( id = 1 text = {2}\)\] Actual \[\( id = 1 text = a \)\]/,
  );
});

test("a test goes on, gives up or is only remarked on as its assertion says", () => {
  const results = run(
    testClass({
      goes_on: `cl_abap_unit_assert=>fail( msg = 'one' quit = if_abap_unit_constant=>quit-no ). cl_abap_unit_assert=>fail( 'two' ).`,
      tolerable: `cl_abap_unit_assert=>fail( level = if_abap_unit_constant=>severity-low ).`,
      gives_up: `cl_abap_unit_assert=>assume_true( abap_false ). cl_abap_unit_assert=>fail( ).`,
      not_caught: `TRY. cl_abap_unit_assert=>fail( ). CATCH cx_root. ENDTRY.`,
      subrc: `DATA numbers TYPE TABLE OF i. READ TABLE numbers INDEX 1 TRANSPORTING NO FIELDS. cl_abap_unit_assert=>assert_subrc( ).`,
    }),
  );
  assertOutcomes(results, "failed", ["goes_on", "not_caught", "subrc"]);
  assert.match(results.goes_on.said, /'one'[^]*'two'/);
  assertOutcomes(results, "passed", ["tolerable"]);
  assertOutcomes(results, "skipped", ["gives_up"]);
});

test("the code's own faults are failures, with SAP's names for them", () => {
  const results = run(
    testClass({
      initial: "DATA ref TYPE REF TO zcl_a.\nref->nothing( ).",
      caught: `DATA ref TYPE REF TO zcl_a. TRY. ref->nothing( ). cl_abap_unit_assert=>fail( ). CATCH cx_sy_ref_is_initial. ENDTRY.`,
      division: "DATA(zero) = 0. DATA(result) = 1 / zero.",
      named_e: `TRY. DATA(result) = 1 / 0. CATCH cx_root INTO DATA(e). ENDTRY. ${equal("e->get_text( )", "`Division by zero`")}`,
      unassigned: "FIELD-SYMBOLS <number> TYPE i. <number> = 1.",
      asserted: "ASSERT 1 = 2.",
      recursion: "zcl_a=>again( ).",
    }),
    {
      files: {
        "zcl_a.clas.abap": globalClass(
          "zcl_a",
          "METHODS nothing. CLASS-METHODS again.",
          "METHOD nothing. ENDMETHOD.\nMETHOD again. again( ). ENDMETHOD.",
        ),
      },
    },
  );
  assertOutcomes(results, "passed", ["caught", "named_e"]);
  const names = {
    initial: "CX_SY_REF_IS_INITIAL",
    division: "CX_SY_ZERODIVIDE",
    unassigned: "GETWA_NOT_ASSIGNED",
    asserted: "ASSERTION_FAILED",
    recursion: "SYSTEM_NO_ROLL",
  };
  assertOutcomes(results, "failed", Object.keys(names));
  for (const [method, name] of Object.entries(names)) assert.match(results[method].said, new RegExp(name));
  assert.equal(results.initial.alerts[0].stack[0].line, 14);
});

test("what the engine lacks stops only the tests that get there, and cannot be caught", () => {
  const results = run(
    testClass({
      class: "cl_gui_frontend_services=>get_platform( ).",
      function: "TRY. CALL FUNCTION 'DATE_GET_WEEK'. CATCH cx_root. ENDTRY.",
      table: "TRY. DELETE FROM usr02 WHERE bname = 'A'. CATCH cx_root. ENDTRY.",
      type: `DATA material TYPE matnr. ${equal("material", "''")}`,
      column: `DATA flag TYPE tadir-edtflag. ${equal("flag", "''")}`,
      statement: "CALL SCREEN 100.",
      unparsed: "CLEAR CLEAR CLEAR.",
      inherited: "NEW lcl_grid( ).",
      message: `MESSAGE i001(vl) INTO DATA(text). ${equal("text", "`Anything`")}`,
      rows: `SELECT SINGLE mtext FROM t000 WHERE mandt = '999' INTO @DATA(name). ${equal("sy-subrc", 0)}`,
      argument: equal("NEW cl_sap_log( )", 1),
      faulty: "DATA other TYPE REF TO cl_sap_log.\nother->%tky = 1.",
      branch: "IF 1 = 2. CALL SCREEN 100. cl_gui_cfw=>flush( ). ENDIF.",
      unused: `DATA material TYPE matnr. CLEAR material. ${equal("zcl_a=>known", "1")}`,
    }),
    {
      files: {
        "zcl_a.clas.abap": globalClass(
          "zcl_a",
          "CLASS-DATA: plant TYPE werks_d, flag TYPE tadir-edtflag.\nCONSTANTS lacking TYPE i VALUE if_sap=>value.\nCONSTANTS known TYPE i VALUE 1.",
        ),
        "zcl_a.clas.locals_imp.abap":
          "CLASS lcl_grid DEFINITION INHERITING FROM cl_gui_alv_grid. ENDCLASS.\nCLASS lcl_grid IMPLEMENTATION. ENDCLASS.",
      },
    },
  );
  const causes = {
    class: "CL_GUI_FRONTEND_SERVICES",
    function: "DATE_GET_WEEK",
    table: "USR02",
    type: "MATNR",
    column: "EDTFLAG",
    statement: "Screen|SCREEN",
    unparsed: "CLEAR",
    inherited: "CL_GUI_ALV_GRID",
    message: "001 of VL",
    rows: "SAP's rows of T000",
    argument: "lacks CL_SAP_LOG",
    faulty: "faulty JavaScript",
  };
  assertOutcomes(results, "notRun", Object.keys(causes));
  for (const [method, cause] of Object.entries(causes)) assert.match(results[method].said, new RegExp(cause));
  assertOutcomes(results, "passed", ["branch", "unused"]);
  assert.equal(results.status, 7);
});

test("fixtures, inherited tests and class constructors run in SAP's order", () => {
  const note = (text) => `zcl_a=>log = zcl_a=>log && '${text}'.`;
  const family = (name, head, own, bodies) => `CLASS ${name} DEFINITION FOR TESTING RISK LEVEL HARMLESS ${head}.
    PROTECTED SECTION. ${own} PRIVATE SECTION. METHODS: setup, teardown. CLASS-METHODS class_setup. ENDCLASS.
    CLASS ${name} IMPLEMENTATION. METHOD class_setup. ${note(`C${name.at(-1)}`)} ENDMETHOD.
    METHOD setup. ${note(`S${name.at(-1)}`)} ENDMETHOD. METHOD teardown. ${note(`T${name.at(-1)}`)} ENDMETHOD. ${bodies} ENDCLASS.\n`;
  const withConstructor = (name, body) =>
    globalClass(
      name,
      "CLASS-DATA value TYPE i.\nCLASS-METHODS class_constructor.",
      `METHOD class_constructor. ${body} ENDMETHOD.`,
    );
  const results = run(
    family("ltc_1", "ABSTRACT", "METHODS a_inherited FOR TESTING.", `METHOD a_inherited. ${note("-")} ENDMETHOD.`) +
      family(
        "ltc_2",
        "INHERITING FROM ltc_1",
        "METHODS b_own FOR TESTING.",
        `METHOD b_own. ${equal("zcl_a=>log", "`C1C2S1S2-T2T1S1S2`")} ENDMETHOD.`,
      ) +
      testClass(
        {
          constructed: equal("zcl_b=>value", "3"),
          dynamic: "DATA made TYPE REF TO object. DATA(name) = `ZCL_` && `C`. CREATE OBJECT made TYPE (name).",
        },
        "ltc_3",
      ),
    {
      files: {
        "zcl_a.clas.abap": globalClass("zcl_a", "CLASS-DATA log TYPE string."),
        "zcl_b.clas.abap": withConstructor("zcl_b", "value = zcl_c=>value + 1."),
        "zcl_c.clas.abap": withConstructor("zcl_c", "value = 2."),
      },
    },
  );
  assertOutcomes(results, "passed", ["a_inherited", "b_own", "constructed", "dynamic"]);
});

test("function modules, forms, messages and a report's tests run", () => {
  const exception = globalClass(
    "zcx_a",
    "INTERFACES if_t100_message.\nDATA thing TYPE string.\nMETHODS constructor.",
    `METHOD constructor. super->constructor( ). thing = 'box'.
     if_t100_message~t100key = VALUE #( msgid = 'ZA' msgno = '001' attr1 = 'THING' attr2 = 'THING' ). ENDMETHOD.`,
    "INHERITING FROM cx_static_check",
  );
  const results = run(
    testClass({
      defaults: `DATA sum TYPE i. CALL FUNCTION 'Z_ADD' EXPORTING one = 1 IMPORTING sum = sum. ${equal("sum", "6")} CALL FUNCTION 'Z_ADD' EXPORTING one = 1.`,
      program: equal("sy-repid", "'ZCL_A=========================CP'"),
      text: equal("NEW zcx_a( )->get_text( )", "`No box in box`"),
    }),
    {
      files: {
        "zcx_a.clas.abap": exception,
        "za.msag.xml":
          "<abapGit><T100A><ARBGB>ZA</ARBGB></T100A><T100><T100><MSGNR>001</MSGNR><TEXT>No &amp; in &amp;</TEXT></T100></T100></abapGit>",
        "zg.fugr.saplzg.abap": "INCLUDE lzgtop.\nINCLUDE lzguxx.",
        "zg.fugr.lzgtop.abap": "FUNCTION-POOL zg.",
        "zg.fugr.z_add.abap":
          "FUNCTION z_add IMPORTING VALUE(one) TYPE i VALUE(other) TYPE i DEFAULT 5 EXPORTING VALUE(sum) TYPE i.\nsum = one + other.\nENDFUNCTION.",
        "zreport.prog.abap": `REPORT zreport.\nINCLUDE zreport_forms.\n${testClass({ form: `DATA n TYPE i. PERFORM twice USING 2 CHANGING n. ${equal("n", "4")}` })}START-OF-SELECTION.\nASSERT 1 = 2.`,
        "zreport_forms.prog.abap": "FORM twice USING n TYPE i CHANGING result TYPE i.\nresult = n * 2.\nENDFORM.",
      },
    },
  );
  assertOutcomes(results, "passed", ["defaults", "program", "text", "form"]);
});

test("a test that uses up its memory or waits for ever fails, and the next one runs", () => {
  const methods = {
    a_memory:
      "DATA rows TYPE TABLE OF string. DATA(text) = repeat( val = `x` occ = 10000000 ). DO. APPEND to_upper( text ) TO rows. ENDDO.",
    b_fine: equal("1", "1"),
  };
  const memory = run(testClass(methods), { env: { VSP_ENGINE_SECONDS: "600" } });
  assert.match(memory.a_memory.said, /limit of 1024 MiB/);
  const waiting = run(testClass({ a_waits: "WAIT UP TO 3000 SECONDS.", b_fine: equal("1", "1") }), {
    env: { VSP_ENGINE_SECONDS: "1" },
  });
  assert.match(waiting.a_waits.said, /TIME_OUT/);
  [memory, waiting].forEach((results) => assertOutcomes(results, "passed", ["b_fine"]));
});

test("statements that the transpiler gets wrong do what SAP does, or are not run", () => {
  const total = "CALL FUNCTION 'Z_DEMO_ORDER_TOTAL'";
  const count = (condition) => `SELECT COUNT(*) FROM zdemo_order WHERE ${condition} INTO @DATA(count).`;
  const deleted = (row) => `SELECT SINGLE * FROM zdemo_order INTO @DATA(row). DELETE zdemo_order FROM ${row}.
    ${count("order_id <> ''")} ${equal("count", "7")}`;
  const passing = {
    raising: `${total} EXPORTING order_id = '00009999' EXCEPTIONS not_found = 3. ${equal("sy-subrc", "3")}`,
    message_id: `MESSAGE e001 INTO DATA(text). ${equal("sy-msgid", "'ZDEMO'")}`,
    delete_host: deleted("@row"),
    delete_plain: deleted("row"),
    no_hit: `${count("status = '?'")} ${equal("sy-subrc", "4")}`,
    hit: `${count("status <> '?'")} cl_abap_unit_assert=>assert_subrc( ). ${equal("sy-dbcnt", "8")}`,
    like: `${count("currency LIKE 'eur'")} ${equal("count", "0")}`,
    upper: equal("|{ `ab` CASE = UPPER }|", "`AB`"),
  };
  const failing = {
    dump: "MESSAGE 'boom' TYPE 'X'.",
    short_dump: "RAISE SHORTDUMP TYPE cx_sy_zerodivide.",
    missing: `${total}.`,
    misspelt: `${total} EXPORTING order_id = '00001001' ordr = 1.`,
  };
  const notRun = {
    error: "MESSAGE 'no' TYPE 'E'.",
    column: count("staus = 'X'"),
    step: "DATA numbers TYPE TABLE OF i. LOOP AT numbers INTO DATA(number) STEP -1. ENDLOOP.",
    exact: "DATA(number) = EXACT i( '1.5' ).",
    update: `${total} IN UPDATE TASK EXPORTING order_id = '00001001'.`,
    dynamic_type: "DATA made TYPE REF TO data. CREATE DATA made TYPE ('BUKRS').",
  };
  const tests = testClass({ ...passing, ...failing, ...notRun });
  home.write({ "zdemo_hello.prog.abap": `REPORT zdemo_hello MESSAGE-ID zdemo.\n${tests}` });
  home.run("write", "ZDEMO_HELLO", "--file", "zdemo_hello.prog.abap");
  const results = byMethod(home.vsp(["--sandbox", "test", "ZDEMO_HELLO", "--json"]));
  assertOutcomes(results, "passed", Object.keys(passing));
  assertOutcomes(results, "failed", Object.keys(failing));
  assertOutcomes(results, "notRun", Object.keys(notRun));
});

test("a run is not green while a statement cannot be parsed, or inherited tests cannot be seen", () => {
  const fine = testClass({ fine: equal("1", "1") });
  const nonsense = globalClass("zcl_a", "METHODS unused.", "METHOD unused.\nDATA number TYP i.\nENDMETHOD.");
  const base = testClass({ fine: "cl_abap_unit_assert=>fail( )." }, "ltc_base").replace("FOR TESTING", "ABSTRACT $&");
  const cases = [
    [run(fine, { files: { "zcl_a.clas.abap": nonsense } }), /statement ."DATA." is wrong/],
    [
      run(
        `${fine}CLASS ltc_b DEFINITION FOR TESTING INHERITING FROM cl_sap. ENDCLASS.\nCLASS ltc_b IMPLEMENTATION. ENDCLASS.`,
      ),
      /lacks CL_SAP/,
    ],
    [run(base + fine.replace("FOR TESTING", "INHERITING FROM ltc_base $&")), /LTC_BASE's test FINE/],
  ];
  for (const [{ status, result, fine }, cause] of cases) {
    assert.deepEqual([status, fine.outcome], [7, "passed"]);
    assert.match(JSON.stringify(result.alerts), cause);
  }
});

test("an attribute starts with the constant that it names, or cannot be read", () => {
  const constants = `CONSTANTS: BEGIN OF pair, id TYPE i VALUE 1, end TYPE c LENGTH 1 VALUE cl_abap_char_utilities=>newline, END OF pair.`;
  const attributes = `CONSTANTS copy LIKE zif_a=>pair VALUE zif_a=>pair.
    CONSTANTS own TYPE c LENGTH 1 VALUE cl_abap_char_utilities=>horizontal_tab.
    DATA: tab TYPE c LENGTH 1 VALUE own.
    CONSTANTS icon TYPE c LENGTH 4 VALUE icon_okay.`;
  const methods = {
    structure: equal("|{ zcl_a=>copy-id }{ zcl_a=>copy-end }|", "|1\\n|"),
    control: equal("NEW zcl_a( )->tab", "|\\t|"),
    absent: "cl_abap_unit_assert=>assert_initial( zcl_a=>icon ).",
  };
  const files = {
    "zif_a.intf.abap": `INTERFACE zif_a PUBLIC.\n${constants}\nENDINTERFACE.`,
    "zcl_a.clas.abap": globalClass("zcl_a", attributes),
  };
  const results = run(testClass(methods), { files });
  assertOutcomes(results, "passed", ["structure", "control"]);
  assert.match(results.absent.said, /lacks the value of ICON_OKAY/);
});

test("a library with empty methods lets no test pass", () => {
  const empty = (name) => globalClass(name, "CLASS-METHODS fail.", 'METHOD fail.\nRETURN. " none\nENDMETHOD.');
  const library = Object.fromEntries(
    ["cl_abap_unit_assert", "cl_other"].map((name) => [`${name}.clas.abap`, empty(name)]),
  );
  const results = run(testClass({ base: "cl_abap_unit_assert=>fail( ).", other: "cl_other=>fail( )." }), { library });
  assertOutcomes(results, "failed", ["base"]);
  assert.match(results.other.said, /no code for CL_OTHER=>FAIL/);
});

test("a library's assertions are passed over if CATCH could swallow them", () => {
  const library = {
    "cl_abap_unit_assert.clas.abap": globalClass(
      "cl_abap_unit_assert",
      "CLASS-METHODS fail.",
      "METHOD fail.\nRAISE EXCEPTION TYPE kernel_cx_assert.\nENDMETHOD.",
    ),
    "kernel_cx_assert.clas.abap": globalClass("kernel_cx_assert", "", "", "INHERITING FROM cx_no_check"),
    "cl_abap_char_utilities.clas.abap": globalClass("cl_abap_char_utilities", "CONSTANTS charsize TYPE i VALUE 2."),
  };
  const methods = {
    caught: "TRY. cl_abap_unit_assert=>fail( ). CATCH cx_root. ENDTRY.",
    replaced: equal("cl_abap_char_utilities=>charsize", "2"),
  };
  const results = run(testClass(methods), { library });
  assertOutcomes(results, "failed", ["caught"]);
  assertOutcomes(results, "passed", ["replaced"]);
});

test("a runtime error inside a library is not the test's failure", () => {
  const library = {
    "zcl_b.clas.abap": globalClass("zcl_b", "CLASS-METHODS go.", "METHOD go. ASSERT 1 = 2. ENDMETHOD."),
  };
  const { dumps } = run(testClass({ dumps: "zcl_b=>go( )." }), { library });
  assert.deepEqual([dumps.outcome, dumps.alerts[0].stack[0].line], ["notRun", 7]);
  assert.match(dumps.said, /A library ended with ASSERTION_FAILED/);
});

test("raw JavaScript is refused, also in a macro and in a dynamic condition", () => {
  const raw = "'@KERNEL throw new Error(\"it ran\");'";
  for (const body of [`WRITE ${raw}.`, `WRITE: / ${raw}.`, `DEFINE say.\nWRITE &1.\nEND-OF-DEFINITION.\nsay ${raw}.`]) {
    const { status, result } = run(testClass({ raw: body }));
    assert.equal(status, 1, body);
    assert.match(JSON.stringify(result.alerts), /raw JavaScript/);
  }
  const loop = (
    condition,
  ) => `TYPES: BEGIN OF row, id TYPE i, END OF row. DATA rows TYPE TABLE OF row. APPEND VALUE #( id = 1 ) TO rows.
    DATA(wanted) = 1. DATA(condition) = \`${condition}\`. LOOP AT rows INTO DATA(row) WHERE (condition). ENDLOOP. ${equal("row-id", "1")}`;
  const results = run(testClass({ script: loop("Boolean(1)"), plain: loop("id = wanted") }));
  assert.match(results.script.said, /cannot run this dynamic WHERE/);
  assertOutcomes(results, "passed", ["plain"]);
});

test("even a library's JavaScript gets no files, processes, network or environment", async (context) => {
  let connections = 0;
  const server = createServer((socket) => (connections++, socket.destroy())).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await new Promise((resolve) => server.once("listening", resolve));
  home.write({ "private.txt": "private" });
  const [secret, made] = ["private.txt", "made.txt"].map((name) => JSON.stringify(join(home.folder, name)));
  const scripts = {
    scratch: `const fs = await import("fs"); fs.writeFileSync("own.txt", "own"); text.set(fs.readFileSync("own.txt", "utf8"));`,
    environment: `text.set(Object.keys(process.env).join());`,
    read: `text.set((await import("fs")).readFileSync(${secret}, "utf8"));`,
    write: `(await import("fs")).writeFileSync(${made}, "");`,
    child: `await import("child_process");`,
    socket: `(await import("net")).connect(${server.address().port}, "127.0.0.1");`,
    fetch: `await fetch("http://127.0.0.1:${server.address().port}");`,
  };
  const entries = Object.entries(scripts);
  const library = globalClass(
    "zcl_host",
    entries.map(([name]) => `CLASS-METHODS ${name} RETURNING VALUE(text) TYPE string.`).join("\n"),
    entries.map(([name, script]) => `METHOD ${name}.\nWRITE '@KERNEL ${script}'.\nENDMETHOD.`).join("\n"),
  );
  const methods = entries.map(([name]) => [name, equal(`zcl_host=>${name}( )`, name === "scratch" ? "`own`" : "``")]);
  const results = run(testClass(Object.fromEntries(methods)), {
    library: { "zcl_host.clas.abap": library },
    env: { SAP_PASSWORD: "secret" },
  });
  assertOutcomes(results, "passed", ["scratch", "environment"]);
  assertOutcomes(results, "notRun", ["read", "write", "child", "socket", "fetch"]);
  [results.read, results.write].forEach(({ said }) => assert.match(said, /Access to this API has been restricted/));
  await new Promise((resolve) => setTimeout(resolve, 100));
  assert.deepEqual([connections, existsSync(JSON.parse(made))], [0, false]);
});

test("the check refuses the code's own faults, and at most warns of what SAP may declare", async () => {
  const { env } = await home.sandbox(
    "--dir",
    folderWith({
      "zcl_a.clas.abap": globalClass("zcl_a"),
      "zcl_grid.clas.abap": globalClass("zcl_grid", "", "", "INHERITING FROM cl_gui_alv_grid"),
    }),
  );
  const status = (body, { definition = "METHODS go.", method = "go", addition = "" } = {}) => {
    const folder = folderWith({
      "zcl_a.clas.abap": globalClass(
        "zcl_a",
        definition,
        `METHOD ${method}.\nDATA unit_price TYPE i.\n${body}\nENDMETHOD.`,
        addition,
      ),
    });
    return home.vsp(["check", `${folder}/zcl_a.clas.abap`], { env });
  };
  const subclass = { addition: "INHERITING FROM cl_gui_alv_grid" };
  const console = { definition: "INTERFACES if_oo_adt_classrun.", method: "if_oo_adt_classrun~main" };
  const handler = { definition: "INTERFACES if_http_extension.", method: "if_http_extension~handle_request" };
  const errors = [
    ["unit_price = price."],
    ["unit_price = unit_pirce."],
    ["item_count = 1."],
    ["DATA ref TYPE REF TO zcl_missing."],
    ["NEW zcl_a( )->missing( )."],
    ["go( 1 )."],
    ["DATA numbers TYPE TABLE OF i. unit_price = numbers."],
    ["DATA number TYP i."],
    ["unit_price = unit_price+ 1."],
    ["cl_abap_unit_assert=>assert_equals( act = lv_missing exp = 1 )."],
    ["lv_missing = 1.", subclass],
    ["out->write( missing ).", console],
    ["", { definition: "METHODS: go, other." }],
  ];
  const accepted = [
    ["DATA material TYPE matnr. cl_gui_cfw=>flush( )."],
    ["DATA(icon) = icon_led_red."],
    ["DATA(size) = cl_abap_char_utilities=>charsize."],
    ["NEW zcl_grid( )->refresh_table_display( )."],
    ["refresh_table_display( ). m_guid = 1.", subclass],
    ["server->response->set_cdata( `a` ).", handler],
    ["out->write( out->get( 1 ) ).", console],
    ["if_http_extension~flow_rc = 1.", { definition: "INTERFACES if_http_extension. METHODS go." }],
    // Valid ABAP that abaplint misreads, and what follows from that.
    ["DATA made TYPE REF TO zcl_a. CREATE OBJECT made FOR TESTING."],
    ["DATA(time) = |{ utclong_current( ) TIMEZONE = 'CET' COUNTRY = 'DE ' }|.\nDATA(copy) = time."],
    ["DATA: BEGIN OF row, id TYPE i, END OF row.\nrow-('ID') = 1."],
  ];
  for (const [cases, wanted] of [
    [errors, 1],
    [accepted, 0],
  ]) {
    for (const [body, options] of cases) {
      const checked = status(body, options);
      assert.equal(checked.status, wanted, `${body}\n${checked.stdout}${checked.stderr}`);
    }
  }
});

test("a running sandbox follows a change of a type that a class only uses", async () => {
  const constant = (value) => `INTERFACE zif_a PUBLIC.\nTYPES text TYPE c LENGTH ${value}.\nENDINTERFACE.\n`;
  const files = {
    "zif_a.intf.abap": constant(2),
    "zif_b.intf.abap": "INTERFACE zif_b PUBLIC.\nTYPES text TYPE zif_a=>text.\nENDINTERFACE.\n",
    "zcl_a.clas.abap": globalClass("zcl_a"),
    "zcl_a.clas.testclasses.abap": testClass({
      cut: `DATA text TYPE zif_b=>text VALUE 'abc'. ${equal("text", "'abc'")}`,
    }),
  };
  const { env } = await home.sandbox("--dir", folderWith(files));
  assert.match(home.vsp(["test", "ZCL_A"], { env }).stdout, /Expected \[abc\] Actual \[ab\]/);
  assert.equal(home.vsp(["edit", "ZIF_A", "--old", "LENGTH 2", "--new", "LENGTH 3"], { env }).status, 0);
  assert.equal(home.vsp(["test", "ZCL_A"], { env }).status, 0);
});
