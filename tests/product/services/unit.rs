//! `vsp test` and RunUnitTests.

use std::time::Duration;

use roxmltree::Document;
use serde_json::json;

use super::{CORE, Staged, recorded};
use crate::grep::{programs, serving};
use crate::support::{Response, Sap};

pub const RUNS: &str = "abapunit/testruns";
pub const CLASS: [&str; 3] = ["test", "CLAS", "ZCL_DEMO_ORDER"];
pub const PASSES: &str = r#"<testMethod adtcore:name="PASSES" executionTime="0.25"/>"#;

pub fn run_result(methods: &str) -> String {
    let class = format!(r#"<testClass adtcore:name="LTCL"><testMethods>{methods}</testMethods></testClass>"#);
    format!(
        r#"<runResult {CORE}><program adtcore:name="ZCL_A"><testClasses>{class}</testClasses></program></runResult>"#
    )
}

pub fn alerted(name: &str, kind: &str, severity: &str, title: &str) -> String {
    let frame = |link| format!(r#"<stackEntry adtcore:uri="/sap/bc/adt/oo/classes/{link}"/>"#);
    let stack = frame("%2fdemo%2fcl_tax/includes/testclasses#start=7,0")
        + &frame("zcl_demo_order/source/main#type=CLAS%2FOM;name=LOAD;start=4,0");
    let alert =
        format!(r#"<alert kind="{kind}" severity="{severity}"><title>{title}</title><stack>{stack}</stack></alert>"#);
    format!(r#"<testMethod adtcore:name="{name}"><alerts>{alert}</alerts></testMethod>"#)
}

/// Runs with `--junit`, and gives each case as `name verdict file:line`, after the totals.
pub(super) fn junit(staged: &Staged, arguments: &[&str], exit_code: i32) -> Vec<String> {
    staged.vsp.run(&[arguments, &["--junit", "out/unit.xml"]].concat()).exits(exit_code);
    let text = std::fs::read_to_string(staged.vsp.path("out/unit.xml")).unwrap();
    let document = Document::parse(&text).unwrap();
    let root = document.root_element();
    // Jenkins' schema allows no others here.
    let names: Vec<_> = root.attributes().map(|attribute| attribute.name()).collect();
    assert_eq!(names, ["name", "tests", "failures", "errors", "time"]);
    let count = |element: roxmltree::Node, name| element.attribute(name).unwrap().parse::<u32>().unwrap();
    let skipped = root.children().filter(|node| node.is_element()).map(|suite| count(suite, "skipped")).sum();
    let totals = [count(root, "tests"), count(root, "failures"), count(root, "errors"), skipped].map(|n| n.to_string());
    let case = |case: roxmltree::Node| {
        let verdict = case.first_element_child().map_or("passed", |child| child.tag_name().name());
        let place = case.attribute("file").zip(case.attribute("line")).map(|(file, line)| format!(" {file}:{line}"));
        format!("{} {verdict}{}", case.attribute("name").unwrap(), place.unwrap_or_default())
    };
    [totals.join("/")]
        .into_iter()
        .chain(document.descendants().filter(|node| node.has_tag_name("testcase")).map(case))
        .collect()
}

#[test]
fn a_strict_report_has_only_the_attributes_of_jenkins_schema() {
    let staged = Staged::new(&[(RUNS, &run_result(&alerted("FAILS", "failedAssertion", "critical", "Wrong")))]);
    junit(&staged, &[&CLASS[..], &["--junit-strict"]].concat(), 1);
    let text = std::fs::read_to_string(staged.vsp.path("out/unit.xml")).unwrap();
    let document = Document::parse(&text).unwrap();
    let names = |node: roxmltree::Node| node.attributes().map(|one| one.name()).collect::<Vec<_>>().join(" ");
    assert_eq!(
        document.descendants().filter(|node| node.is_element()).skip(1).map(names).collect::<Vec<_>>(),
        ["name tests failures errors time skipped", "classname name time", "message type"]
    );
    assert!(text.contains("testclasses.abap:7"));
}

#[test]
fn junit_carries_the_stack_marks_skips_and_keeps_text_as_text() {
    let title = "&lt;/failure&gt;&lt;x a=&quot;1&quot;&gt; ]]&gt; &amp;amp; ä";
    let methods = [
        PASSES,
        &alerted("FAILS", "failedAssertion", "critical", title),
        &alerted("SKIPS", "abortion", "tolerable", "No data"),
    ];
    let staged = Staged::new(&[(RUNS, &run_result(&methods.concat()))]);
    staged.vsp.write("src/tax/#demo#cl_tax.clas.testclasses.abap", "");
    let place = "src/tax/#demo#cl_tax.clas.testclasses.abap:7";
    assert_eq!(
        junit(&staged, &CLASS, 1),
        ["3/1/0/1".into(), "PASSES passed".into(), format!("FAILS failure {place}"), format!("SKIPS skipped {place}")]
    );
    let text = std::fs::read_to_string(staged.vsp.path("out/unit.xml")).unwrap();
    let document = Document::parse(&text).unwrap();
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    let typed = r#"</failure><x a="1"> ]]> &amp; ä"#;
    assert_eq!(failure.attribute("message").unwrap(), typed);
    assert_eq!(failure.text().unwrap(), format!("{typed}\n  at {place}\n  at zcl_demo_order.clas.abap:44"));

    let result = staged.vsp.mcp().call("RunUnitTests", json!({"object_url": "CLAS ZCL_DEMO_ORDER"})).ok().json;
    assert_eq!(result["summary"], json!({"passed": 1, "failed": 1, "skipped": 1, "notRun": 0}));
    let methods = &result["classes"][0]["testMethods"];
    assert_eq!([&methods[1]["alerts"][0]["stack"][1]["line"], &methods[2]["outcome"]], [&json!(44), &json!("skipped")]);
}

#[test]
fn no_tests_is_neither_a_pass_nor_a_failure() {
    let staged = Staged::new(&[(RUNS, "<runResult/>")]);
    let mut mcp = staged.vsp.mcp();
    let url = "/sap/bc/adt/oo/classes/zcl_demo_order";
    assert_eq!(mcp.call("RunUnitTests", json!({"object_url": url})).ok().json["outcome"], "noTests");
    mcp.call("RunUnitTests", json!({"object_url": "CLAS ZCL_MISTYPED"})).fails("NOT_FOUND");
    staged.vsp.run(&CLASS).exits(1).says("No tests found.");
    staged.vsp.run(&[&CLASS[..], &["--allow-empty"]].concat()).ok();
    staged.vsp.run(&["test", "CLAS", "ZCL_MISTYPED", "--allow-empty"]).exits(3);

    mcp.finish().ok();
    let new = json!({"object_type": "CLAS", "name": "ZCL_DRAFT", "description": "Draft", "package_name": "$TMP"});
    staged.vsp.call("CreateObject", new).ok();
    staged.vsp.run(&["test", "CLAS", "ZCL_DRAFT"]).exits(1).says("only active tests run");
}

#[test]
fn a_run_that_fails_replaces_the_older_report() {
    let staged = Staged::new(&[]);
    staged.vsp.write("out/unit.xml", "<testsuites/>");
    assert_eq!(junit(&staged, &CLASS, 3), ["1/0/1/0", "(run) error"]);
}

#[test]
fn a_report_that_cannot_be_written_is_an_error_after_the_results() {
    let staged = Staged::new(&[(RUNS, &run_result(PASSES))]);
    staged.vsp.write("taken", "");
    staged.vsp.run(&[&CLASS[..], &["--junit", "taken/unit.xml"]].concat()).exits(2).says("1 passed");
}

#[test]
fn includes_and_modules_are_tested_through_their_programs() {
    let staged = Staged::new(&[(RUNS, &run_result(PASSES))]);
    staged.vsp.run(&["test", "PROG", "ZDEMO_ORDER_REPORT_TOP"]).ok();
    staged.vsp.run(&["test", "FUNC", "Z_DEMO_ORDER_TOTAL"]).ok();
    let sent = staged.sent(RUNS);
    assert!(sent[0].contains("programs/programs/zdemo_order_report\""), "{sent:?}");
    assert!(sent[1].contains("functions/groups/zdemo_orders\""), "{sent:?}");
}

#[test]
fn a_package_tree_is_run_whole_and_a_lost_portion_is_named() {
    let staged = Staged::new(&[(RUNS, &run_result(PASSES))]);
    staged.vsp.run(&["test"]).exits(2).says("--package");
    staged.vsp.run(&["test", "CLAS", "ZCL_DEMO_ORDER", "--package", "$ZDEMO"]).exits(2);
    staged.vsp.run(&["test", "--package", "$ZDEMO"]).ok();
    staged.vsp.run(&["test", "DEVC", "$ZDEMO", "--no-subpackages"]).ok();
    let sent = staged.sent(RUNS);
    assert_eq!([0, 1].map(|run| sent[run].matches("adtcore:uri=").count()), [7, 2], "{sent:?}");

    let sap = serving(programs(60), &["--package", "ZMANY"]);
    let proxy = sap.proxy(|request| {
        let reply = || {
            if request.body.contains("zp0030") {
                Response::exception(500, "Dump", "No memory")
            } else {
                Response::ok(run_result(PASSES))
            }
        };
        request.path().ends_with(RUNS).then(reply)
    });
    let staged = Staged { vsp: sap.vsp().at(&proxy.url), proxy, _sap: sap };
    let arguments = ["test", "--package", "ZMANY", "--allow-empty"];
    assert_eq!(junit(&staged, &arguments, 7), ["3/0/1/0", "(run) error", "PASSES passed", "PASSES passed"]);
    staged.vsp.run(&arguments).says("ZP0025, ZP0026").says("No memory");
}

#[test]
fn tests_that_change_data_meet_the_guards_of_a_change() {
    let staged = Staged::new(&[(RUNS, &run_result(PASSES))]);
    let dangerous = [&CLASS[..], &["--dangerous"]].concat();
    staged.vsp.flags(&["--read-only"]).run(&dangerous).fails("REFUSED");
    staged.vsp.flags(&["--allowed-packages", "$TMP"]).run(&dangerous).fails("REFUSED");
    staged
        .vsp
        .flags(&["--allowed-packages", "$ZDEMO"])
        .run(&["test", "--package", "$ZDEMO", "--critical"])
        .fails("REFUSED");
    assert!(staged.sent(RUNS).is_empty());
    staged.vsp.flags(&["--read-only"]).run(&CLASS).ok();
    staged.vsp.run(&dangerous).ok();
    let sent = staged.sent(RUNS);
    assert!(sent[0].contains(r#"dangerous="false""#) && sent[1].contains(r#"dangerous="true" critical="false""#));
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_runs_give_their_verdicts_end_to_end() {
    let probe = "zcl_arc1_aunit_probe.clas.testclasses.abap";
    let mixed = [
        "4/1/1/1".to_owned(),
        format!("FAILS failure {probe}:12"),
        "PASSES passed".into(),
        format!("(class) error {probe}:26"),
        "(class) skipped".into(),
    ];
    for (file, exit_code, expected) in [
        ("aunit-mixed-alerts.xml", 1, &mixed[..]),
        (
            "aunit-program-syntax-error.xml",
            1,
            &["1/0/1/0".into(), "(run) error cl_foo.clas.testclasses.abap:428".into()],
        ),
        ("aunit-skipped-by-risk-level.xml", 1, &["1/0/0/1".into(), "(class) skipped".into()]),
        ("aunit-no-test-classes.xml", 1, &["0/0/0/0".into()]),
        ("aunit-global-test-class-warning.xml", 0, &["1/0/0/0".into(), "DO_THE_TEST passed".into()]),
    ] {
        let reply = recorded(file);
        assert_eq!(junit(&Staged::new(&[(RUNS, &reply)]), &CLASS, exit_code), expected, "{file}");
    }
    let old = Staged::new(&[(RUNS, &recorded("aunit-mixed-alerts-750.xml"))]);
    old.vsp.run(&CLASS).exits(1).says("1 passed, 2 failed, 0 skipped, 1 not run");
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_coverage_is_shown_on_request() {
    let run = recorded("aunit-passed-with-coverage-link.xml");
    let measurement = recorded("aunit-coverage-measurement.xml");
    let staged = Staged::new(&[(RUNS, &run), ("8EDEEFE4F3661FE19C834C526BB2B8A2", &measurement)]);
    let ran = staged.vsp.run(&[&CLASS[..], &["--coverage"]].concat()).ok();
    ran.says("4 passed").says("61% (30/49)").says("35% (5/14)").says("37% (3/8)");
}

#[test]
fn a_run_may_take_longer_than_other_requests() {
    let sap = Sap::start();
    let slow = sap.proxy(|request| {
        request.path().ends_with(RUNS).then(|| {
            std::thread::sleep(Duration::from_secs(6));
            Response::ok(run_result(PASSES))
        })
    });
    sap.vsp().at(&slow.url).configure("[connection]\nrequest_timeout_seconds = 5").run(&CLASS).ok();
}
