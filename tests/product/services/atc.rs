//! `vsp atc` and RunATCCheck.

use serde_json::{Value, json};

use super::{CORE, Staged, each, recorded};
use crate::support::{Response, Sap};

const CLASS: [&str; 3] = ["atc", "CLAS", "ZCL_DEMO_ORDER"];

fn staged_with(customizing: &str, run: Response, worklist: Response) -> Staged {
    let replies = vec![
        ("atc/customizing", Response::ok(customizing)),
        ("atc/worklists", Response::ok("0A1B")),
        ("atc/runs", run),
        ("atc/worklists/0A1B", worklist),
    ];
    Staged::on(Sap::start(), replies)
}

/// Each finding is a priority, a link below the classes, and a text.
fn staged(findings: &[(u8, &str, &str)]) -> Staged {
    let finding = |(priority, link, text): &(u8, &str, &str)| {
        format!(
            r#"<finding priority="{priority}" location="/sap/bc/adt/oo/classes/{link}" checkId="C" messageId="{priority}" messageTitle="{text}"/>"#
        )
    };
    let findings: String = findings.iter().map(finding).collect();
    let object =
        format!(r#"<object adtcore:name="/DEMO/CL_TAX" adtcore:type="CLAS"><findings>{findings}</findings></object>"#);
    let worklist = format!("<worklist {CORE}><objects>{object}</objects></worklist>");
    staged_with("<customizing/>", Response::ok("<worklistRun/>"), Response::ok(worklist))
}

fn sarif(staged: &Staged, options: &[&str], exit_code: i32) -> Value {
    staged.vsp.run(&[&CLASS[..], &["--sarif", "atc.sarif"], options].concat()).exits(exit_code);
    let mut log: Value = serde_json::from_slice(&std::fs::read(staged.vsp.path("atc.sarif")).unwrap()).unwrap();
    assert_eq!(log["version"], "2.1.0");
    log["runs"][0].take()
}

#[test]
fn sarif_links_to_the_line_and_keeps_text_as_text() {
    let staged = staged(&[
        (3, "%2fdemo%2fcl_tax/source/main#start=9,4", "|{0}| [a](b) &quot;x\\"),
        (2, "zcl_demo_order/source/main#type=CLAS%2FOM;name=LOAD;start=2,0", "In a method"),
        (3, "", "No place"),
    ]);
    staged.vsp.write("abap/tax/#demo#cl_tax.clas.abap", "");
    let run = sarif(&staged, &["--source-dir", "./abap"], 1);
    let place = |index: usize| {
        let location = &run["results"][index]["locations"][0]["physicalLocation"];
        format!("{} {}", location["artifactLocation"]["uri"].as_str().unwrap(), location["region"]["startLine"])
    };
    assert_eq!(
        [0, 1, 2].map(place),
        ["zcl_demo_order.clas.abap 42", "abap/tax/%23demo%23cl_tax.clas.abap 9", "%23demo%23cl_tax.clas.xml null"]
    );
    assert_eq!(each(&run["results"], "level"), ["warning", "note", "note"]);
    assert_eq!(each(&run["tool"]["driver"]["rules"], "id"), ["C/2", "C/3"]);
    assert_eq!(run["results"][1]["message"]["text"], r#"|{{0}}| \[a\](b) "x\\"#);
}

#[test]
fn the_gate_counts_findings_that_a_short_list_leaves_out() {
    let staged = staged(&[(3, "a#start=1", "first"), (3, "a#start=2", "second"), (2, "a#start=3", "worst")]);
    for (priority, exit_code) in [("1", 0), ("2", 1), ("note", 1), ("never", 0), ("9", 2)] {
        staged.vsp.run(&[&CLASS[..], &["--fail-on", priority]].concat()).exits(exit_code);
    }
    let result =
        staged.vsp.mcp().call("RunATCCheck", json!({"object_url": "CLAS ZCL_DEMO_ORDER", "max_results": 1})).ok().json;
    assert_eq!(each(&result["worklist"]["objects"][0]["findings"], "messageTitle"), ["worst"]);
    assert_eq!([&result["summary"]["totalFindings"], &result["passed"]], [&json!(3), &json!(false)]);
    assert!(result["notes"][0].as_str().unwrap().contains("1 most severe of 3"));
}

#[test]
fn a_checked_package_tree_without_findings_passes() {
    let staged = staged(&[]);
    staged.vsp.run(&["atc", "--package", "$ZDEMO", "--variant", "z&x=1"]).ok().says("0 errors");
    assert_eq!(staged.sent("atc/runs")[0].matches("/sap/bc/adt/packages/").count(), 5);
    assert!(staged.sent("atc/worklists")[0].contains("checkVariant=Z%26X%3D1"));
}

#[test]
fn a_run_that_checked_nothing_is_not_clean() {
    let staged = staged_with("<customizing/>", Response::ok("<worklistRun/>"), Response::ok("<worklist/>"));
    assert_eq!(sarif(&staged, &["--fail-on", "never"], 7)["invocations"][0]["executionSuccessful"], false);
    staged.vsp.run(&["atc", "CLAS", "ZCL_MISTYPED"]).fails("NOT_FOUND");
}

#[test]
fn the_sarif_of_a_failed_run_says_so_and_has_the_list_that_an_upload_needs() {
    let run = sarif(&Staged::new(&[]), &[], 3);
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    assert_eq!(run["results"].as_array().map(Vec::len), Some(0));
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_runs_give_their_findings_end_to_end() {
    let customizing = recorded("atc-customizing-onprem.xml");
    let reply = |status, file| Response::new(status, recorded(file));
    let replay = |run, worklist| staged_with(&customizing, reply(200, run), reply(200, worklist));

    let staged = replay("atc-run-finding-stats.xml", "atc-worklist-one-finding.xml");
    staged.vsp.run(&CLASS).exits(1).says("zcl_cleaner.clas.abap:30: note: Strings without").says("variant STANDARD");
    let run = sarif(&staged, &["--fail-on", "2"], 0);
    assert_eq!(run["results"][0]["ruleId"], "F8607CD40A0F8B30BDF8590205B306E8/1713");

    replay("atc-run-tool-failure.xml", "atc-worklist-older-release.xml")
        .vsp
        .run(&CLASS)
        .exits(7)
        .says("missing prerequisites");
    replay("atc-run-no-objects.xml", "atc-worklist-before-run-finished.xml")
        .vsp
        .run(&CLASS)
        .exits(7)
        .says("found nothing");
    replay("atc-run-finding-stats.xml", "atc-worklist-before-run-finished.xml").vsp.run(&CLASS).exits(7);

    let refusal =
        |run, worklist| staged_with(&customizing, run, worklist).vsp.run(&[&CLASS[..], &["--json"]].concat()).json();
    let invalid = refusal(reply(400, "atc-run-zero-verdicts-400.xml"), Response::dropped());
    assert_eq!(invalid["sapType"], "ExceptionInvalidData", "{invalid}");
    let unacceptable =
        refusal(reply(200, "atc-run-finding-stats.xml"), reply(406, "atc-worklist-wrong-accept-406.xml"));
    assert_eq!(unacceptable["sapType"], "ExceptionResourceNotAcceptable", "{unacceptable}");
}
