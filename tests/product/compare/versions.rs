//! Versions, drafts, and two objects of one system.

use serde_json::json;

use super::{HELLO, edit};
use crate::support::{Response, Sap, Vsp};

const MAY_TRANSPORT: &[&str] = &["--allow-transportable-edits", "--enable-transports"];

/// Adds a comment to ZRELEASED in a new request, and releases it. Gives that request.
fn release_with(vsp: &Vsp, comment: &str) -> String {
    let source = vsp.run(&["get", "ZRELEASED"]).stdout;
    let source = format!("{}\n\" {comment}", if source.is_empty() { "REPORT zreleased." } else { source.trim_end() });
    let created = vsp.call("CreateTransport", json!({"description": comment, "package": "ZSHIP"})).ok().stdout;
    let request = created[created.find("SBXK").unwrap()..][..10].to_owned();
    vsp.run_with_input(&["write", "PROG", "ZRELEASED", "--package", "ZSHIP", "--transport", &request], source).ok();
    vsp.call("ReleaseTransport", json!({"transport": request})).ok();
    request
}

fn changed_lines(diff: &str) -> Vec<&str> {
    diff.lines().skip(2).filter(|line| line.starts_with(['+', '-'])).collect()
}

#[test]
fn released_versions_are_listed_and_compared() {
    let sap = Sap::start();
    let vsp = sap.vsp().flags(MAY_TRANSPORT);
    let requests = ["one", "two", "three"].map(|comment| release_with(&vsp, comment));
    let log = vsp.run(&["log", "ZRELEASED"]).ok().stdout;
    let numbered: Vec<_> = log.lines().filter(|line| line.starts_with(char::is_numeric)).collect();
    for ((line, request), number) in numbered.iter().zip(requests.iter().rev()).zip(["3 ", "2 ", "1 "]) {
        assert!(line.starts_with(number) && line.contains(request) && line.contains("DEVELOPER"), "{log}");
    }
    assert_eq!(numbered.len(), 3, "{log}");
    let compare = |options: &[&str]| vsp.run(&[&["compare", "ZRELEASED"], options].concat());
    assert_eq!(changed_lines(&compare(&["--version", "1"]).ok().stdout), ["+\" two", "+\" three"]);
    assert_eq!(changed_lines(&compare(&["--version", "2", "--version", "00001"]).ok().stdout), ["-\" two"]);
    compare(&["--version", "3", "--exit-code"]).ok().says("no differences");
    compare(&["--version", "4"]).fails("NOT_FOUND").says("00003");
    compare(&["--version", "last"]).fails("INVALID_INPUT");
    compare(&["--version", "1", "--draft"]).fails("NOT_FOUND").says("has no draft");

    let items = vsp.call("GetRevisions", json!({"name": "ZRELEASED"})).ok().json()["items"].take();
    let uri = &items.as_array().unwrap().iter().find(|item| item["version"] == "00002").unwrap()["uri"];
    let as_in_go = json!({"type": "PROG", "name": "ZRELEASED", "version1_uri": uri, "version2_uri": "current"});
    assert_eq!(
        changed_lines(vsp.call("CompareVersions", as_in_go).ok().json()["diff"].as_str().unwrap()),
        ["+\" three"]
    );
    vsp.call("CompareVersions", json!({"name": "ZDEMO_HELLO", "version1_uri": uri})).fails("NOT_FOUND");
}

#[test]
fn the_log_holds_every_part_or_says_which_it_lacks() {
    for release in ["740", "750", "758", "cloud"] {
        let sap = Sap::serve(&["--release", release]);
        let vsp = sap.vsp();
        vsp.run(&["log", "ZCL_DEMO_ORDER"]).ok().says(" testclasses ").says(" main ");
        vsp.run(&["log", "FUGR", "ZDEMO_ORDERS"]).ok().says("FUNC Z_DEMO_ORDER_TOTAL");
        assert!(!vsp.run(&["log", "ZCL_DEMO_ORDER", "--include", "main"]).ok().stdout.contains("testclasses"));
        vsp.run(&["compare", "ZCL_DEMO_ORDER", "--exit-code"]).ok().says("has no draft");
    }
    let sap = Sap::start();
    for command in [["log", "ZMORE_V_STOCK"], ["log", "$ZDEMO"], ["compare", "$ZDEMO"]] {
        sap.vsp().run(&command).fails("NOT_SUPPORTED").says("no drafts or versions");
    }
    let proxy = sap.proxy(|request| request.path().ends_with("/macros/versions").then(|| Response::new(500, "no")));
    sap.vsp().at(&proxy.url).run(&["log", "ZCL_DEMO_ORDER"]).exits(7).says("versions of macros");
}

#[test]
fn drafts_are_shown_whoever_saved_them_and_in_every_part() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let tests = json!({"class_name": "ZCL_DEMO_PRICING", "include_type": "macros", "source": "\" theirs"});
    sap.colleague().call("UpdateClassInclude", tests).ok();
    for option in [&[][..], &["--draft"], &["--include", "macros"]] {
        let ran = vsp.run(&[&["compare", "ZCL_DEMO_PRICING", "--exit-code"], option].concat()).exits(1);
        ran.says("+++ b/zcl_demo_pricing.clas.macros.abap").says("+\" theirs").says("by COLLEAGUE");
    }
    vsp.run(&["compare", "ZCL_DEMO_PRICING", "--include", "testclasses", "--exit-code"]).ok();
    let module = vsp.run(&["get", "Z_DEMO_ORDER_TOTAL"]).ok().stdout.replace("ENDFUNCTION", "\" mine\nENDFUNCTION");
    vsp.call("UpdateSource", json!({"object_url": "Z_DEMO_ORDER_TOTAL", "source": module})).ok();
    assert_eq!(changed_lines(&vsp.run(&["compare", "FUGR", "ZDEMO_ORDERS"]).ok().stdout), ["+\" mine"]);
    vsp.call("CreateObject", json!({"object_type": "PROG", "name": "ZNEW", "package_name": "$TMP"})).ok();
    vsp.run(&["compare", "ZNEW"]).ok().says("--- /dev/null");
}

#[test]
fn two_objects_are_compared_letter_by_letter() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let source = vsp.run(&["get", HELLO]).ok().stdout;
    vsp.run_with_input(&["write", "PROG", "ZCOPY", "--package", "$TMP"], source).ok();
    assert_eq!(vsp.run(&["compare", "PROG", "ZDEMO_HELLO", "ZCOPY", "--exit-code"]).ok().stdout, "");
    edit(&vsp, "ZCOPY", "REPORT", "report");
    let diff = vsp.run(&["compare", "zdemo_hello.prog.abap", "PROG", "ZCOPY", "--exit-code"]).exits(1).stdout;
    assert!(diff.starts_with("--- a/zdemo_hello.prog.abap\n+++ b/zcopy.prog.abap\n"), "{diff}");
    let as_in_go = json!({"type1": "PROG", "name1": "ZDEMO_HELLO", "type2": "PROG", "name2": "ZCOPY"});
    assert_eq!(vsp.call("CompareSource", as_in_go).ok().json()["diff"], diff);
    vsp.run(&["compare", "ZDEMO_HELLO", "ZCOPY", "--draft"]).fails("INVALID_INPUT");
    vsp.run(&["compare", "ZDEMO_HELLO", "ZCOPY", "ZCOPY"]).fails("INVALID_INPUT");
}
