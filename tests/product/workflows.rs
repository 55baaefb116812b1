//! `vsp workflow`

use serde_json::{Value, json};

use crate::support::{Ran, Response, Sap, Server, Vsp};

const GATE: &str = r#"name: gate
variables:
  PACKAGE: $ZDEMO_CORE
steps:
  - action: search
    parameters:
      package: ${PACKAGE}
      types: [CLAS]
      query: ZCL_*
    saveAs: classes
  - action: syntax_check
    parameters: {objects: classes}
    saveAs: checked
  - action: fail_if
    parameters: {condition: "syntax_errors:checked", message: broken}
  - action: foreach
    parameters: {collection: classes, as: class}
    steps:
      - action: print
        parameters:
          message: "$TMP Köln ${class.name}"
"#;
const GATE_OUTPUT: &str = "$TMP Köln ZCL_DEMO_ORDER\n$TMP Köln ZCL_DEMO_PRICING\n";

fn run(vsp: &Vsp, yaml: impl AsRef<[u8]>, options: &[&str]) -> Ran {
    vsp.write("w.yaml", yaml);
    vsp.run(&[&["workflow", "run", "w.yaml"], options].concat())
}

fn column(report: &Value, field: &str) -> Value {
    report["stepResults"].as_array().unwrap().iter().map(|step| step[field].clone()).collect()
}

#[test]
fn a_go_file_runs_however_it_was_saved() {
    let sap = Sap::start();
    let windows = format!("\u{feff}{}", GATE.replace('\n', " \r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let other_case = GATE.replace("saveAs", "save_as").replace("action: search", "Action: Search");
    for file in [GATE.as_bytes(), windows.as_bytes(), &utf16, other_case.as_bytes()] {
        assert_eq!(run(&sap.vsp(), file, &[]).ok().stdout, GATE_OUTPUT);
    }
    assert_eq!(run(&sap.vsp(), GATE, &["--var", "PACKAGE=zship"]).ok().stdout, "$TMP Köln ZCL_SHIP_LABEL\n");
}

#[test]
fn any_tool_is_a_step_and_results_come_before_variables_and_the_environment() {
    let sap = Sap::start();
    let yaml = r#"
variables: {A: file, B: file, hits: file}
steps:
  - {action: SearchObject, parameters: {query: ZDEMO_HELLO}, saveAs: hits}
  - {action: GetSource, parameters: {object_type: PROG, name: "${hits.0.name}"}}
  - {action: print, parameters: {message: "${A} ${B} ${C}"}, condition: "not_empty:hits"}
  - {action: print, parameters: {message: never}, condition: "empty:hits"}
  - {action: print, parameters: {message: never}, condition: "hits > 0"}
"#;
    let vsp = sap.vsp().env("A", "environment").env("C", "environment");
    let ran = run(&vsp, yaml, &["--var", "B=a=b"]).ok().says("w.yaml, line 8: \"hits > 0\" is not a condition");
    let source = vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).stdout;
    assert_eq!(ran.stdout, format!("{source}file a=b environment\n"));
}

#[test]
fn a_fault_anywhere_stops_the_file_before_its_first_step_and_names_its_line() {
    let server = Server::start(|_| Response::ok(""));
    let first = "steps:\n  - action: SearchObject\n    parameters: {query: Z*}\n    saveAs: hits\n";
    for (rest, line, words) in [
        ("  - action: serach", 5, "Did you mean search?"),
        ("  - action: transform", 5, "ReplaceInPackages"),
        ("  - name: nothing", 5, "no `action`"),
        ("  - action: print\n    onFailure: ignore", 6, "fail, continue or skip"),
        ("  - action: print\n    conditon: x", 6, "no key `conditon`"),
        ("  - action: print\n    parameters:\n      message: ${NOT_SET}", 7, "--var NOT_SET=VALUE"),
        (
            "  - action: GetSource\n    parameters:\n      name: ${hits.0.name}\n      objet_type: PROG",
            8,
            "object_type",
        ),
        ("  - action: WriteSource\n    parameters:\n      name: ${hits.0.name}", 5, "`source` is missing"),
        ("  - action: GetPackage\n    parameters:\n      package_name: a b", 7, "not a package name"),
        ("  - action: syntax_check\n    parameters:\n      objects: hit", 7, "Did you mean `hits`?"),
        ("  - action: fail_if\n    parameters:\n      condition: tests_failed:typo", 7, "no earlier step"),
        ("  - action: foreach\n    parameters: {collection: hits}\n    steps:\n      - action: nope", 8, "no action"),
        ("  - action: foreach\n    parameters: {collection: hits}", 5, "at least one step"),
        ("  - action: print\n\tname: x", 6, "tab"),
    ] {
        let ran = run(&server.vsp(), format!("{first}{rest}\n"), &[]).exits(2).fails("INVALID_INPUT");
        ran.says(&format!("w.yaml, line {line}:")).says(words);
    }
    run(&server.vsp(), "# nothing yet", &[]).exits(2).says("w.yaml, line 1:");
    run(&server.vsp(), "#".repeat(2 << 20), &[]).fails("LIMIT_EXCEEDED");
    assert!(server.requests().is_empty());
}

#[test]
fn a_failing_step_ends_the_run_with_its_code_unless_it_is_excused() {
    let sap = Sap::start();
    let missing = "action: GetSource, parameters: {object_type: PROG, name: ZNONE}";
    let yaml = format!(
        "steps:\n- {{{missing}, onFailure: continue}}\n- {{{missing}, onFailure: skip}}\n- {{{missing}}}\n- action: print"
    );
    let report = run(&sap.vsp(), yaml, &["--json"]).exits(3).fails("NOT_FOUND").says("w.yaml, line 4").json();
    assert_eq!(column(&report, "skipped"), json!([false, true, false]));
    assert_eq!(column(&report, "success"), json!([false, false, false]));
}

#[test]
fn an_answer_of_no_fails_the_run_unless_it_is_saved_for_a_gate() {
    let sap = Sap::start();
    let check = "steps:\n- action: SyntaxCheck\n  parameters:\n    object_url: /sap/bc/adt/programs/programs/zdemo_hello\n    \
                 content: REPORT zdemo_hello. IF 1 = 1.\n";
    run(&sap.vsp(), check, &[]).exits(1).says("failed at w.yaml, line 2");
    run(&sap.vsp(), format!("{check}  saveAs: checked"), &[]).ok();
    let gate = "  saveAs: checked\n- action: fail_if\n  parameters: {condition: 'failed:checked', message: Blocked}";
    let report = run(&sap.vsp(), format!("{check}{gate}"), &["--json"]).exits(1).json();
    assert_eq!(report["error"], "w.yaml, line 7: step step_2_fail_if: Blocked");
}

#[test]
fn a_loop_changes_each_object_and_a_dry_run_changes_none() {
    let sap = Sap::start();
    let yaml = r#"
steps:
  - {action: GrepPackages, parameters: {packages: [$ZDEMO*], pattern: TODO}, saveAs: found}
  - action: foreach
    parameters: {collection: found}
    steps:
      - action: EditSource
        parameters: {object_url: "${item.objectUrl}", old_string: TODO, new_string: DONE, replace_all: true}
"#;
    let hits = |word| sap.vsp().run(&["grep", word, "--package", "$ZDEMO"]).stdout;
    let before = hits("TODO");
    assert!(before.lines().count() > 1);
    run(&sap.vsp(), yaml, &["--dry-run"]).ok().says("would run EditSource").says("+  \" DONE: add an authority check");
    run(&sap.vsp(), yaml, &["--read-only"]).exits(5);
    assert_eq!(hits("TODO"), before);
    run(&sap.vsp(), yaml, &[]).ok();
    assert_eq!(hits("DONE"), before.replace("TODO", "DONE"));
}

#[test]
fn activate_publishes_a_draft() {
    let sap = Sap::start();
    let yaml = "steps:\n- {action: search, parameters: {query: ZDEMO_HELLO}, saveAs: found}\n\
                - {action: activate, parameters: {objects: found}}";
    let (vsp, draft) = (sap.vsp(), "REPORT zdemo_hello.\n");
    vsp.call("UpdateSource", json!({"object_url": "/sap/bc/adt/programs/programs/zdemo_hello", "source": draft})).ok();
    run(&vsp, yaml, &[]).ok();
    assert_eq!(vsp.run(&["get", "PROG", "ZDEMO_HELLO", "--version", "active"]).stdout, draft);
}

#[test]
fn a_test_run_tells_passed_failed_and_none_apart() {
    let sap = Sap::start();
    let failed = r#"<runResult xmlns:c="http://www.sap.com/adt/core"><program c:name="ZCL_DEMO_ORDER"><testClasses>
        <testClass c:name="LTCL"><testMethods><testMethod c:name="ADDS"><alerts>
        <alert kind="failedAssertion" severity="critical"><title>Not 2</title></alert>
        </alerts></testMethod></testMethods></testClass></testClasses></program></runResult>"#;
    let passed = failed.replace("alert ", "other ").replace("</alert>", "</other>");
    for (reply, code) in [(failed.to_owned(), 1), (passed, 0)] {
        let proxy = sap.proxy(move |request| request.path().ends_with("testruns").then(|| Response::ok(&reply)));
        let vsp = sap.vsp().at(&proxy.url);
        vsp.run(&["workflow", "test", "ZCL_DEMO*", "--stop-on-fail"]).exits(code);
        let runs = proxy.requests().iter().filter(|request| request.path().ends_with("testruns")).count();
        assert_eq!(runs, if code == 0 { 2 } else { 1 });
        vsp.run(&["workflow", "test", "ZNONE*"]).exits(1).says("no package, class or program matches");
    }
    let empty = sap.proxy(|request| request.path().ends_with("testruns").then(|| Response::ok("<runResult/>")));
    sap.vsp().at(&empty.url).run(&["workflow", "test", "ZCL_DEMO*"]).exits(1).says("no tests were found");
}

/// One step inside loops of these lengths.
fn loops(lengths: &[usize]) -> String {
    let around = |steps: Value, length: &usize| {
        let parameters = json!({"collection": vec![0; *length]});
        json!([{"action": "foreach", "parameters": parameters, "onFailure": "continue", "steps": steps}])
    };
    json!({"steps": lengths.iter().fold(json!([{"action": "print", "condition": false}]), around)}).to_string()
}

#[test]
fn loops_nest_eight_deep_and_no_deeper() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    run(&vsp, loops(&[1; 8]), &[]).ok().says("9 steps");
    run(&vsp, loops(&[1; 9]), &[]).exits(2).fails("LIMIT_EXCEEDED").says("more than 8 deep");
}

#[test]
fn no_on_failure_excuses_the_step_limit() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    let ran = run(&vsp, loops(&[400, 400]), &[]);
    assert_eq!(ran.code, 2);
    assert!(ran.stderr.contains("at most 100000 steps"));
    assert_eq!(ran.stderr.matches("condition not met").count(), 100_000 - 100_000 / 401);
}

/// Prints and saves 400 KB in each pass of a loop, and then runs `last`.
fn large_results(passes: usize, last: &str) -> String {
    let body = json!([{"action": "print", "parameters": {"message": "${text}"}, "saveAs": "printed"}]);
    let each = json!({"action": "foreach", "parameters": {"collection": vec![0; passes]}, "steps": body});
    format!("variables: {{text: {}}}\nsteps:\n- {each}\n- {last}", "x".repeat(400_000))
}

#[test]
fn a_report_that_is_too_large_to_hold_is_still_one_json_object() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    for (last, code) in [("action: print", 0), ("{action: GetSource, parameters: {object_type: PROG, name: ZNONE}}", 3)]
    {
        let report = run(&vsp, large_results(4, last), &["--json"]).exits(code).json();
        assert_eq!((&report["success"], &report["name"]), (&json!(code == 0), &json!("w.yaml")));
        assert_eq!(column(&report, "success"), json!([true, true, true, true, true, code == 0]));
        assert_eq!(report["stepResults"][4]["output"][3]["printed"].as_str().unwrap().len(), 400_000);
    }
}
