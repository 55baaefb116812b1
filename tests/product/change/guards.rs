//! Guards and transport requests.

use super::*;
use crate::support::{Server, samples};

const LABEL: &str = "/sap/bc/adt/oo/classes/zcl_ship_label";
/// POSTs that change nothing.
const QUESTIONS: [&str; 9] = [
    "checkruns",
    "datapreview/",
    "repository/",
    "navigation/",
    "cts/transportchecks",
    "abapunit/",
    "atc/",
    "abapsource/",
    "refactorings?step=preview",
];

fn changing_requests(proxy: &Server) -> Vec<Request> {
    let asks =
        |request: &Request| QUESTIONS.iter().any(|start| request.target.starts_with(&format!("/sap/bc/adt/{start}")));
    proxy.requests().into_iter().filter(|it| it.method != "GET" && !(it.method == "POST" && asks(it))).collect()
}

/// A vsp behind a proxy, with a change to undo and the samples' files.
fn prepared(sap: &Sap) -> (Vsp, Server) {
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url).env("SAP_RFC_PORT", &sap.rfc_port.to_string());
    samples::prepare(&vsp);
    (vsp, proxy)
}

#[test]
fn no_tool_sends_a_changing_request_past_a_guard() {
    let sap = Sap::start();
    let (vsp, proxy) = prepared(&sap);
    let sent = changing_requests(&proxy).len();
    for guard in
        [&["--read-only", "--enable-transports"], &["--allowed-packages=ZOTHER", "--allow-transportable-edits"]]
    {
        for tool in samples::tools() {
            let name = tool["name"].as_str().unwrap();
            let ran = vsp.flags(guard).call(name, samples::input(name));
            assert!(!ran.stdout.contains("INVALID_INPUT"), "the sample of {name} is not valid: {ran:#?}");
            assert_eq!(changing_requests(&proxy).len(), sent, "{name} under {guard:?}: {ran:#?}");
            // This also covers what does not pass the proxy, such as an RFC call. Without a lock, unlocking is idle.
            if tool["changesSap"] == true && name != "UnlockObject" {
                ran.fails("REFUSED");
            }
        }
    }
}

#[test]
fn every_writing_tool_has_a_dry_run_that_takes_no_lock_and_a_real_one_that_changes() {
    let all = samples::tools();
    let writing: Vec<_> = all.iter().filter(|tool| tool["inputSchema"]["properties"]["dry_run"].is_object()).collect();
    assert!(writing.len() >= 17, "{}", writing.len());
    for name in writing.iter().map(|tool| tool["name"].as_str().unwrap()) {
        let sap = Sap::start();
        let (vsp, proxy) = prepared(&sap);
        let (vsp, sent) = (vsp.flags(&["--enable-transports"]), changing_requests(&proxy).len());
        let preview = vsp.call(name, with(samples::input(name), "dry_run", true)).ok().json();
        assert!(preview["diff"].is_string() || preview["wouldRelease"].is_array(), "{name}");
        assert_eq!(changing_requests(&proxy).len(), sent, "{name}");
        vsp.call(name, samples::input(name)).ok();
        assert!(changing_requests(&proxy).len() > sent, "{name}");
    }
}

#[test]
fn an_object_is_judged_by_its_real_package_before_any_lock() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url).flags(&["--allowed-packages", "$TMP,$ZNEW*"]);
    let module = with(writing("FUNC", "Z_NEW", "FUNCTION z_new.\nENDFUNCTION."), "parent", "ZDEMO_ORDERS");
    for (tool, input) in [
        ("WriteSource", writing("PROG", "ZDEMO_HELLO", "REPORT z.")),
        ("WriteSource", module),
        ("RenameObject", json!({"objType": "PROG", "oldName": "ZDEMO_HELLO", "newName": "ZHI", "packageName": "$TMP"})),
        ("ApplyChanges", json!({"changes": [writing("PROG", "ZA", "REPORT za."), editing(HELLO, "Hello,", "Hi,")]})),
        ("DeleteObject", json!({"object_url": HELLO})),
        ("Activate", json!({"object_url": HELLO})),
    ] {
        vsp.call(tool, input).fails("REFUSED").exits(5).says("package $ZDEMO");
    }
    assert!(changing_requests(&proxy).is_empty());
    vsp.call("WriteSource", writing("PROG", "ZA", "REPORT za.")).ok();
    vsp.call("CreateObject", json!({"object_type": "DEVC/K", "name": "$ZNEW_A"})).ok();
}

#[test]
fn a_banned_operation_stays_banned_inside_another() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let banning = |letters| vsp.flags(&["--disallowed-ops", letters]);
    banning("A").run(EDIT_HELLO).fails("REFUSED");
    banning("L").run(EDIT_HELLO).fails("REFUSED");
    banning("C").call("WriteSource", writing("PROG", "ZA", "REPORT za.")).fails("REFUSED");
    vsp.call("WriteSource", writing("PROG", "ZA", "REPORT za.")).ok();
    banning("D").run(&["undo"]).fails("REFUSED");
    assert!(latest(&sap, HELLO).contains("Hello,") && is_active(&sap, &program_url("za")));
}

#[test]
fn the_request_that_holds_an_object_records_its_change() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let (plain, edit) = (sap.vsp().at(&proxy.url), editing(LABEL, "to_upper", "to_lower"));
    let vsp = plain.flags(&["--allow-transportable-edits"]);
    plain.call("EditSource", edit.clone()).fails("REFUSED").says("SBXK900001").says("--allow-transportable-edits");
    vsp.flags(&["--allowed-transports", "DEVK*"]).call("EditSource", edit.clone()).fails("REFUSED");
    vsp.call("EditSource", with(edit.clone(), "transport", "SBXK900003"))
        .fails("INVALID_INPUT")
        .says("request SBXK900001");
    assert!(latest(&sap, LABEL).contains("to_upper"));

    assert_eq!(vsp.call("EditSource", edit).ok().json()["transport"], "SBXK900001");
    vsp.call("WriteSource", with(writing("CLAS", "ZCL_SHIP_LABEL", "\" tests"), "include", "testclasses")).ok();
    let recorded: Vec<_> = changing_requests(&proxy)
        .into_iter()
        .filter(|it| it.path().contains("/includes") || it.method == "PUT")
        .collect();
    assert_eq!(recorded.iter().map(|it| it.target.contains("corrNr=SBXK900001")).collect::<Vec<_>>(), [true; 3]);
    assert_nothing_open(&sap);
}

#[test]
fn a_missing_request_is_answered_with_the_open_ones() {
    let sap = Sap::start();
    let vsp = sap.vsp().flags(&["--allow-transportable-edits"]);
    let create = ["write", "PROG", "ZSHIP_NEW", "--package", "ZSHIP"];
    let ran = vsp.run_with_input(&create, "REPORT zship_new.").fails("INVALID_INPUT").says("SBXK900003 Corrections");
    assert!(!ran.stderr.contains("Parcel tracking"));
    vsp.run_with_input(&[&create[..], &["--transport", "sbxk900003"]].concat(), "REPORT zship_new.").ok();
    vsp.run(&["undo"]).ok();
    vsp.run(&["undo", "2"]).ok();
    assert!(is_active(&sap, &program_url("zship_new")));
}

#[test]
fn a_draft_in_a_request_is_activated_only_under_the_transport_guards() {
    let sap = Sap::start();
    let (plain, activate) = (sap.vsp(), ["activate", "CLAS", "ZCL_SHIP_LABEL"]);
    let vsp = plain.flags(&["--allow-transportable-edits"]);
    vsp.call("UpdateSource", json!({"object_url": LABEL, "source": class_source("zcl_ship_label")})).ok();
    plain.run(&activate).fails("REFUSED").says("SBXK900001");
    vsp.flags(&["--allowed-transports", "DEVK*"]).run(&activate).fails("REFUSED");
    assert!(!is_active(&sap, LABEL));
    vsp.run(&activate).ok();
    assert_nothing_open(&sap);
}

#[test]
fn the_embedded_sandbox_takes_the_holding_request_unless_told_not_to() {
    let vsp = Vsp::new().flags(&["--sandbox", "--allow-transportable-edits"]);
    let edit = editing(LABEL, "to_upper", "to_lower");
    vsp.flags(&["--transport-choice", "off"]).call("EditSource", edit.clone()).fails("INVALID_INPUT").says("is off");
    assert_eq!(vsp.call("EditSource", edit).ok().json()["transport"], "SBXK900001");
}
