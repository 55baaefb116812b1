//! Test runs that the sandbox's engine answers, from staged replies.

use serde_json::json;

use super::unit::{CLASS, PASSES, RUNS, alerted, junit, run_result};
use super::{CORE, Staged};

const CAUSE: &str = "CL_GUI_ALV_GRID is missing";
const NOTE: &str = "The sandbox's engine ran these tests, not SAP (abaplint 1).";

fn cannot_run() -> String {
    format!(
        r#"<alerts><alert kind="abortion" severity="tolerable" cannotRun="true"><title>{CAUSE}</title></alert></alerts>"#
    )
}

fn with_unrun_method(others: &str) -> String {
    run_result(&format!(r#"{others}<testMethod adtcore:name="SHOWS">{}</testMethod>"#, cannot_run()))
}

fn of_engine(reply: &str) -> Staged {
    Staged::new(&[(RUNS, &reply.replace("<runResult ", r#"<runResult engine="abaplint 1" "#))])
}

#[test]
fn a_pass_says_once_that_it_is_the_engines() {
    let staged = of_engine(&run_result(PASSES));
    assert_eq!(staged.vsp.run(&CLASS).ok().stderr.trim_end(), NOTE);
    let result = staged.vsp.run(&[&CLASS[..], &["--json"]].concat()).ok().json();
    assert_eq!([&result["engine"], &result["notes"]], [&json!("abaplint 1"), &json!([NOTE])]);
    assert_eq!(result["summary"], json!({"passed": 1, "failed": 0, "skipped": 0, "notRun": 0}));
    let mut mcp = staged.vsp.flags(&["--compact"]).mcp();
    let text = mcp.call("RunUnitTests", json!({"object_url": "CLAS ZCL_DEMO_ORDER"})).ok().text;
    assert_eq!(text.matches(NOTE).count(), 1, "{text}");
}

#[test]
fn a_method_class_or_program_that_cannot_run_is_counted_and_exits_with_7() {
    let program =
        |inside: &str| format!(r#"<runResult {CORE}><program adtcore:name="ZCL_A">{inside}</program></runResult>"#);
    let class = format!(r#"<testClasses><testClass adtcore:name="LTCL">{}</testClass></testClasses>"#, cannot_run());
    for (reply, name, case) in [
        (with_unrun_method(""), "ZCL_A LTCL->SHOWS", "SHOWS error"),
        (program(&class), "ZCL_A LTCL", "(class) error"),
        (program(&cannot_run()), "ZCL_A", "(run) error"),
    ] {
        let staged = of_engine(&reply);
        let ran = staged.vsp.run(&[&CLASS[..], &["--allow-empty"]].concat()).exits(7);
        assert_eq!(
            ran.stdout,
            format!("not run {name}\n        {CAUSE}\n\n0 passed, 0 failed, 0 skipped, 1 not run\n")
        );
        assert_eq!(junit(&staged, &CLASS, 7), ["1/0/1/0", case]);
        let result = staged.vsp.run(&[&CLASS[..], &["--json"]].concat()).exits(7).json();
        assert_eq!(result["outcome"], "unknown");
        assert_eq!(result["summary"], json!({"passed": 0, "failed": 0, "skipped": 0, "notRun": 0, "cannotRun": 1}));
        let mut mcp = staged.vsp.flags(&["--compact"]).mcp();
        let text = mcp.call("RunUnitTests", json!({"object_url": "CLAS ZCL_DEMO_ORDER"})).ok().text;
        assert!(text.starts_with("unknown: 0 passed, 1 not run") && text.contains("\nnot run ZCL_A"), "{text}");
    }
}

#[test]
fn beside_a_failure_it_still_exits_with_7() {
    let staged = of_engine(&with_unrun_method(&alerted("FAILS", "failedAssertion", "critical", "Wrong")));
    assert_eq!(staged.vsp.run(&[&CLASS[..], &["--json"]].concat()).exits(7).json()["outcome"], "failed");
    staged.vsp.run(&["test", "ZCL_DEMO_ORDER=>LTCL=>SHOWS"]).exits(7).says("0 passed, 0 failed, 0 skipped, 1 not run");
}

#[test]
fn neither_a_change_nor_a_workflow_calls_it_a_pass() {
    let staged = of_engine(&with_unrun_method(PASSES));
    let write = |number: u8| {
        let source = "CLASS zcl_a DEFINITION PUBLIC.\nENDCLASS.\nCLASS zcl_a IMPLEMENTATION.\nENDCLASS.\n";
        json!({"object_type": "CLAS", "name": "ZCL_A", "package": "$TMP", "description": "A", "source": source,
            "test_source": format!("* {number}\n")})
    };
    let results = &staged.vsp.call("WriteSource", write(1)).ok().json()["testResults"];
    assert_eq!([&results["engine"], &results["classes"][0]["outcome"]], ["abaplint 1", "unknown"]);
    let text = staged.vsp.flags(&["--compact"]).mcp().call("WriteSource", write(2)).ok().text;
    assert!(["Tests unknown: 1 passed, 1 not run", CAUSE, NOTE].iter().all(|part| text.contains(part)), "{text}");
    staged.vsp.run(&["workflow", "test", "ZCL_DEMO_ORDER"]).exits(7);
}

#[test]
fn a_program_that_cannot_run_in_part_keeps_the_tests_that_ran() {
    let staged = of_engine(&run_result(PASSES).replace("<testClasses>", &format!("{}<testClasses>", cannot_run())));
    staged.vsp.run(&CLASS).exits(7).says(CAUSE).says("1 passed, 0 failed, 0 skipped, 1 not run");
    assert_eq!(junit(&staged, &CLASS, 7)[0], "2/0/1/0");
}

#[test]
fn without_the_engine_the_one_next_step_is_its_setup() {
    let staged = Staged::new(&[]);
    let ran = staged.vsp.run(&["atc", "CLAS", "ZCL_DEMO_ORDER"]).exits(3).says("Run `vsp sandbox setup`.");
    assert!(!ran.stderr.contains("Use a system"), "{}", ran.stderr);
}
