//! One method: found in any include, changed there, and tested alone.

use serde_json::json;

use super::{files, requests_to, watched};
use crate::grep::serving;
use crate::support::{Response, Sap};

const SHELL: &str = "CLASS zbp_a DEFINITION PUBLIC ABSTRACT FINAL FOR BEHAVIOR OF zi_a.\nENDCLASS.\n\
    CLASS zbp_a IMPLEMENTATION.\nENDCLASS.\n";

fn local_class(name: &str) -> String {
    format!(
        "CLASS {name} DEFINITION.\nPUBLIC SECTION.\nMETHODS run.\nENDCLASS.\n\
         CLASS {name} IMPLEMENTATION.\nMETHOD run.\n\" of {name}\nENDMETHOD.\nENDCLASS.\n"
    )
}

fn behavior_class() -> Sap {
    let [handlers, tests] = ["lhc_a", "ltc_a"].map(local_class);
    let comment = "*\"* use this source file for any type of declarations\n";
    let includes = [("locals_imp", &*handlers), ("testclasses", &tests), ("locals_def", comment)];
    let includes = includes.map(|(include, text)| (format!("zbp_a.clas.{include}.abap"), text.to_owned()));
    serving(files([("zbp_a.clas.abap", SHELL)]).into_iter().chain(includes), &[])
}

#[test]
fn a_behavior_class_names_the_includes_that_hold_code() {
    let sap = behavior_class();
    let ran = sap.vsp().run(&["get", "CLAS", "ZBP_A"]).ok();
    assert_eq!(ran.stdout, SHELL);
    assert!(ran.stderr.contains(": implementations (9 lines), testclasses (9 lines)."), "{}", ran.stderr);
    ran.says("with --include implementations.");
}

#[test]
fn a_method_in_two_includes_needs_its_class() {
    let sap = behavior_class();
    let vsp = sap.vsp();
    vsp.run(&["get", "ZBP_A=>run"]).fails("NOT_UNIQUE").says("implementations and testclasses");
    vsp.run(&["edit", "ZBP_A=>run", "--old", "of", "--new", "in"]).fails("NOT_UNIQUE");
    vsp.run(&["get", "ZBP_A=>ltc_a=>run"]).ok().says("of ltc_a");
    vsp.run(&["get", "zbp_a.clas.locals_imp.abap=>run"]).ok().says("of lhc_a");
    vsp.run(&["get", "ZBP_A=>walk"]).fails("NOT_FOUND").says("there are: LHC_A=>RUN, LTC_A=>RUN");
    vsp.run(&["edit", "ZBP_A=>walk", "--old", "of", "--new", "in"]).fails("NOT_FOUND").says("LHC_A=>RUN");
    vsp.run(&["get", "ZBP_A=>lhc_a=>run", "--include", "main"]).fails("NOT_FOUND");
}

#[test]
fn a_method_of_a_local_class_is_changed_under_the_hash_that_reading_it_gave() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let read = || vsp.run(&["get", "CLAS", "ZCL_DEMO_ORDER", "--method", "check", "--json"]).ok().json();
    let first = read();
    let hash = first["sourceHash"].as_str().unwrap();
    let edit = ["edit", "ZCL_DEMO_ORDER=>check", "--old", "reopened", "--new", "opened", "--expected-hash", hash];
    vsp.run(&edit).ok().says("locals_imp");
    vsp.run(&edit).fails("SOURCE_DRIFT");
    vsp.run_with_input(&["write", "ZCL_DEMO_ORDER", "--method", "check"], "METHOD check.\n\" one\nENDMETHOD.").ok();
    assert_eq!(read()["source"], "METHOD check.\n\" one\nENDMETHOD.\n");
    vsp.call("WriteSource", json!({"name": "ZCL_DEMO_ORDER=>check", "source": "METHOD check.\n\" two\nENDMETHOD."}))
        .ok();
    vsp.call("EditSource", json!({"object_url": "ZCL_DEMO_ORDER=>check", "old_string": "two", "new_string": "3"})).ok();
    assert_eq!(read()["source"], "METHOD check.\n\" 3\nENDMETHOD.\n");
    assert_eq!(vsp.run(&["history", "--json"]).json()["changes"].as_array().unwrap().len(), 4);
}

#[test]
fn a_method_of_the_main_source_costs_no_look_at_the_includes() {
    let (_sap, proxy, vsp) = watched();
    vsp.run(&["get", "CLAS", "ZCL_DEMO_ORDER", "--method", "load"]).ok();
    assert_eq!([requests_to(&proxy, "source/main"), requests_to(&proxy, "zcl_demo_order")], [1, 0]);
    let references = vsp.run(&["refs", "ZCL_DEMO_ORDER", "load"]).ok().stdout;
    assert_eq!(vsp.run(&["refs", "ZCL_DEMO_ORDER=>load"]).ok().stdout, references);
    let found = vsp.call("FindDefinition", json!({"source_url": "ZCL_DEMO_ORDER=>load", "implementation": true}));
    assert_eq!(found.ok().json()["line"], 41);
}

#[test]
fn one_test_method_runs_and_only_it_counts() {
    let result = r#"<runResult xmlns:adtcore="http://www.sap.com/adt/core"><program adtcore:name="ZCL_DEMO_ORDER">
        <testClasses><testClass adtcore:name="LTC_ORDER"><testMethods><testMethod adtcore:name="TOTAL_INCLUDES_VAT"/>
        <testMethod adtcore:name="EMPTY_ORDER_IS_NOT_RELEASED"><alerts><alert severity="critical"/></alerts></testMethod>
        </testMethods></testClass></testClasses></program></runResult>"#;
    let sap = Sap::start();
    let proxy = sap.proxy(move |request| request.path().ends_with("testruns").then(|| Response::ok(result)));
    let vsp = sap.vsp().at(&proxy.url);
    vsp.run(&["test", "ZCL_DEMO_ORDER=>total_includes_vat"]).ok().says("1 passed, 0 failed").says("1 other test");
    let sent = proxy.requests().into_iter().rfind(|request| request.path().ends_with("testruns")).unwrap().body;
    assert!(sent.contains(r#"/zcl_demo_order#testclass=LTC_ORDER;testmethod=TOTAL_INCLUDES_VAT""#), "{sent}");
    vsp.run(&["test", "CLAS", "ZCL_DEMO_ORDER", "--method", "empty_order_is_not_released"]).exits(1).says("1 failed");
    vsp.call("RunUnitTests", json!({"object_url": "ZCL_DEMO_ORDER=>ltc_order=>total_includes_vat"})).ok();
    vsp.run(&["test", "ZCL_DEMO_ORDER=>ltc_order=>none"]).exits(1).says("No test ran");
    vsp.run(&["test", "ZCL_DEMO_ORDER=>load"]).fails("NOT_FOUND").says("LTC_ORDER=>TOTAL_INCLUDES_VAT");
    vsp.run(&["test", "ZCL_DEMO_ORDER", "--method", "a=>b;testclass=c"]).fails("INVALID_INPUT");
}

#[test]
fn a_link_to_a_method_means_it_in_commands_and_deletes_no_class() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let link = "/sap/bc/adt/oo/classes/zcl_demo_order/source/main#type=CLAS%2FOM;name=RELEASE";
    for command in ["get", "def", "refs", "test", "atc", "activate", "delete"] {
        let [linked, named] = [link, "ZCL_DEMO_ORDER=>RELEASE"].map(|spelling| vsp.run(&[command, spelling]));
        assert_eq!((linked.code, linked.stdout), (named.code, named.stdout), "{command}");
    }
    vsp.run(&["delete", link]).exits(2).says("no single method");
    vsp.call("DeleteObject", json!({"object_url": link})).fails("INVALID_INPUT").says("no single method");
    vsp.call("SyntaxCheck", json!({"object_url": link})).ok();
    vsp.call("FindReferences", json!({"object_url": link, "symbol": "load"})).ok();
    vsp.call("EditSource", json!({"object_url": link, "old_string": "A sales order", "new_string": "An order"})).ok();
}

#[test]
fn a_local_or_test_method_is_found_where_no_code_mentions_it() {
    let sap = Sap::start();
    let def = |spelling| sap.vsp().run(&["def", spelling]);
    def("ZCL_DEMO_ORDER=>LCL_RELEASE_RULES=>check").ok().says("zcl_demo_order.clas.locals_");
    def("ZCL_DEMO_ORDER=>total_includes_vat").ok().says("zcl_demo_order.clas.testclasses.abap:");
    def("ZCL_DEMO_ORDER=>nope").fails("NOT_FOUND");
    sap.vsp().run(&["refs", "ZCL_DEMO_ORDER=>LCL_RELEASE_RULES=>check"]).ok().says("zcl_demo_order.clas.abap:");
}
