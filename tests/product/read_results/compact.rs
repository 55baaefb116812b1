//! The compact form of each reading tool.

use serde_json::json;

use super::{compact_mcp, project, words};
use crate::support::{Response, Sap};

const HITS: &str = "zcl_user.clas.abap
3:DATA lib TYPE REF TO zcl_lib.
=>RUN
8:zcl_lib=>ping( 'run' ).
zcl_user.clas.testclasses.abap
=>LTC_USER=>PINGS
7:zcl_lib=>ping( 'test' ).
zreport.prog.abap
FORM GREET
3:zcl_lib=>ping( 'form' ).
zreport.prog.abap
6:zcl_lib=>ping( 'event' ).";

#[test]
fn hits_stand_under_headings_that_the_next_tool_takes() {
    let sap = project(0);
    let mut mcp = compact_mcp(&sap.vsp());
    let mut text = |tool, arguments| mcp.call(tool, arguments).ok().text;
    let grep = text("GrepPackages", json!({"packages": ["$ZDEMO"], "pattern": "zcl_lib[.=]"}));
    assert_eq!(grep.split_once('\n').unwrap().1, HITS);
    // SAP lists the tests first.
    let lines: Vec<_> = HITS.lines().collect();
    let uses = [&["Used in 2 objects."], &lines[4..7], &lines[..4], &lines[7..]].concat().join("\n");
    assert_eq!(text("FindReferences", json!({"object_url": "ZCL_LIB"})), uses);
    let name = lines[4..6].concat();
    let method = "startLine: 6\n  METHOD pings.\n    zcl_lib=>ping( 'test' ).\n  ENDMETHOD.\n";
    assert_eq!(text("GetSource", json!({"name": name})), method);
    let around = text("GrepObjects", json!({"object_urls": ["ZREPORT"], "pattern": "'form'", "context_lines": 1}));
    assert!(around.ends_with("\nFORM GREET\n2-FORM greet.\n3:  zcl_lib=>ping( 'form' ).\n4-ENDFORM."), "{around}");
    let wider = text("GrepObjects", json!({"object_urls": ["ZREPORT"], "pattern": "'form'", "context_lines": 2}));
    assert!(wider.contains("\n1-REPORT zreport.\nFORM GREET\n2-FORM greet.\n"), "{wider}");
}

#[test]
fn grep_takes_little_more_than_greps_own_format_even_with_one_hit_a_source() {
    let sap = project(100);
    let plain = sap.vsp().run(&words("grep other\\( --package $ZDEMO_SUB")).ok().stdout;
    let arguments = json!({"packages": ["$ZDEMO_SUB"], "pattern": r"other\("});
    let compact = compact_mcp(&sap.vsp()).call("GrepPackages", arguments).ok().text;
    assert_eq!((plain.lines().count(), compact.matches("\nFORM F\n3:").count()), (100, 100));
    assert!(compact.len() * 10 <= plain.len() * 13, "{} against {}", compact.len(), plain.len());
}

#[test]
fn a_source_has_its_hash_once() {
    let sap = project(0);
    let mut mcp = compact_mcp(&sap.vsp());
    let text = mcp.call("GetSource", json!({"name": "PROG ZREPORT", "include_hash": true})).ok().text;
    let (hash, source) = text.strip_prefix("sourceHash: ").unwrap().split_once('\n').unwrap();
    assert_eq!(source.trim_end(), super::REPORT.trim_end());
    assert_eq!(mcp.call("GetSource", json!({"name": "PROG ZREPORT", "if_none_match": hash})).ok().text, "unchanged");
    let edit =
        json!({"object_url": "ZREPORT", "old_string": "'form'", "new_string": "'f'", "expected_source_hash": hash});
    mcp.call("EditSource", edit).ok();
}

#[test]
fn lists_and_checks_are_a_line_an_item() {
    let sap = Sap::start();
    let mut mcp = compact_mcp(&sap.vsp());
    let broken = json!({"object_url": "ZDEMO_HELLO", "content": "REPORT zdemo_hello.\nIF 1 = 1.\n"});
    for (tool, arguments, start) in [
        ("SearchObject", json!({"query": "ZDEMO_HELLO"}), "PROG ZDEMO_HELLO\t$ZDEMO"),
        ("SearchObject", json!({"query": "ZNONE"}), "No object."),
        ("GetPackage", json!({"package_name": "$ZDEMO"}), "DEVC $ZDEMO_"),
        ("GetSource", json!({"name": "DEVC $ZDEMO"}), "DEVC $ZDEMO_"),
        (
            "GetCDSDependencies",
            json!({"ddls_name": "ZDEMO_C_REVENUE"}),
            "ZDEMO_C_REVENUE (CDS_VIEW_ENTITY)\n ZDEMO_I_ORDER (",
        ),
        ("SyntaxCheck", json!({"object_url": "ZDEMO_HELLO"}), "No syntax errors."),
        ("SyntaxCheck", broken, "zdemo_hello.prog.abap\n2:1:error: "),
    ] {
        let text = mcp.call(tool, arguments).ok().text;
        assert!(text.starts_with(start), "{tool}: {text}");
    }
}

#[test]
fn a_run_of_tests_or_checks_gives_its_verdict_and_then_only_what_is_wrong() {
    let core = r#"xmlns:adtcore="http://www.sap.com/adt/core""#;
    let link = "/sap/bc/adt/oo/classes/zcl_user/source/main#type=CLAS%2FOM;name=RUN;start=2,4";
    let tests = format!(
        r#"<runResult {core}><program adtcore:name="ZCL_USER"><testClasses><testClass adtcore:name="LTC_USER">
        <testMethods><testMethod adtcore:name="FINE"/><testMethod adtcore:name="PINGS"><alerts>
        <alert kind="failedAssertion" severity="critical"><title>Wrong</title><details><detail text="1, not 2"/></details>
        <stack><stackEntry adtcore:uri="{link}"/></stack></alert></alerts></testMethod></testMethods></testClass>
        </testClasses></program></runResult>"#
    );
    let checks = format!(
        r#"<worklist {core}><objects><object adtcore:name="ZCL_USER" adtcore:type="CLAS"><findings>
        <finding priority="2" location="{link}" checkTitle="Texts" messageTitle="Not translated"/>
        </findings></object></objects></worklist>"#
    );
    let sap = project(0);
    let proxy = sap.proxy(move |request| match request.path().trim_start_matches("/sap/bc/adt/") {
        "abapunit/testruns" => Some(Response::ok(&tests)),
        "atc/customizing" => Some(Response::ok("<customizing/>")),
        "atc/worklists" => Some(Response::ok("1")),
        "atc/runs" => Some(Response::ok("<worklistRun/>")),
        "atc/worklists/1" => Some(Response::ok(&checks)),
        _ => None,
    });
    let mut mcp = compact_mcp(&sap.vsp().at(&proxy.url));
    let mut text = |tool| mcp.call(tool, json!({"object_url": "CLAS ZCL_USER"})).ok().text;
    assert_eq!(
        text("RunUnitTests"),
        "failed: 1 passed, 1 failed (up to risk harmless, duration medium)\n\
         FAILED ZCL_USER=>LTC_USER=>PINGS\n Wrong\n 1, not 2\n at zcl_user.clas.abap:8"
    );
    assert_eq!(
        text("RunATCCheck"),
        "not passed: 1 finding (P1 0, P2 1, lower 0), 1 object listed, variant of the system\n\
         zcl_user.clas.abap\n=>RUN\n8:P2 Not translated [Texts]"
    );
}

#[test]
fn a_package_and_a_dictionary_text_can_be_named_as_a_result_prints_them() {
    let sap = crate::support::Sap::start();
    let mut mcp = compact_mcp(&sap.vsp());
    let mut text = |tool, arguments| mcp.call(tool, arguments).ok().text;
    for (tool, field, value) in
        [("GrepPackages", "pattern", "order"), ("FindReferences", "object_url", "ZCL_DEMO_ORDER")]
    {
        let [plain, typed] =
            ["$ZDEMO_API", "DEVC $ZDEMO_API"].map(|package| text(tool, json!({field: value, "packages": [package]})));
        assert!(plain == typed && typed.contains("zdemo_orders.fugr"), "{tool}: {typed}");
    }
    let source = text("GetSource", json!({"name": "zdemo_status.dtel.json"}));
    assert!(source.contains(r#""short": "Status""#), "{source}");
    let refusal = mcp.call("GrepObjects", json!({"object_urls": ["ZCL_DEMO_ORDER=>LOAD"], "pattern": "a"})).text;
    assert!(refusal.contains("all of ZCL_DEMO_ORDER"), "{refusal}");
}
