//! ADT through the gateway, on a release whose HTTP port cannot keep a lock.

use std::time::Duration;

use serde_json::{Value, json};

use super::at_port;
use super::relay::{Cut, Relay};
use crate::support::{Sap, Vsp, wait_until};

const HELLO: &str = "/sap/bc/adt/programs/programs/zdemo_hello";
const VIA_RFC: [&str; 2] = ["--adt-via", "rfc"];

pub fn edit(old: &str, new: &str) -> Value {
    json!({"object_url": HELLO, "old_string": old, "new_string": new})
}

fn start() -> (Sap, Vsp) {
    let sap = Sap::serve(&["--release", "750"]);
    let vsp = at_port(&sap, sap.rfc_port).flags(&VIA_RFC);
    (sap, vsp)
}

/// Read over HTTP, so that the check does not depend on the tunnel.
fn active(sap: &Sap, name: &str) -> String {
    sap.vsp().run(&["get", "PROG", name, "--version", "active"]).ok().stdout
}

#[track_caller]
fn assert_nothing_is_held(sap: &Sap) {
    let state = sap.state();
    assert_eq!((&state["locks"], &state["contexts"]), (&json!([]), &json!(0)), "{state}");
}

#[test]
fn release_750_names_the_tunnel_and_does_not_retry() {
    let (sap, vsp) = start();
    let (before, proxy) = (active(&sap, "ZDEMO_HELLO"), sap.proxy(|_| None));
    let refused = sap.vsp().at(&proxy.url).call("EditSource", edit("Hello", "Hi")).exits(1);
    refused.says("7.51").says("--adt-via rfc");
    assert_eq!(proxy.requests().iter().filter(|request| request.method == "PUT").count(), 1);
    assert_eq!(active(&sap, "ZDEMO_HELLO"), before);

    let requests = proxy.requests().len();
    vsp.at(&proxy.url).call("EditSource", edit("Hello", "Hi")).ok();
    assert_eq!((active(&sap, "ZDEMO_HELLO"), proxy.requests().len()), (before.replace("Hello", "Hi"), requests));
    assert_nothing_is_held(&sap);
}

#[test]
fn reads_and_their_errors_equal_those_over_http() {
    let (sap, vsp) = start();
    for command in
        ["get CLAS /DEMO/CL_TAX", "get CLAS ZNOWHERE", "search Z*", "query zdemo_customer", "grep . --package $ZDEMO"]
    {
        let command: Vec<_> = command.split(' ').collect();
        let [tunnelled, direct] = [&vsp, &sap.vsp()].map(|vsp| vsp.run(&command));
        assert_eq!((tunnelled.code, tunnelled.stdout), (direct.code, direct.stdout), "{command:?}");
    }
}

#[test]
fn a_create_an_edit_and_a_delete_are_undone_in_turn() {
    let (sap, vsp) = start();
    // Far longer than one fragment, in both directions.
    let lines: String = (0..2000).map(|line| format!("WRITE / 'Köln <&> 東京 {line}'.\n")).collect();
    let source = format!("REPORT zlong.\n{lines}");
    let input =
        json!({"object_type": "PROG", "name": "ZLONG", "source": source, "package": "$TMP", "description": "Long"});
    let created = vsp.call("WriteSource", input).ok().json();
    let edited = vsp.run(&["edit", "PROG", "ZLONG", "--old", " 1999'", "--new", " last'", "--json"]).ok().json();
    let deleted = vsp.call("DeleteObject", json!({"object_url": "/sap/bc/adt/programs/programs/zlong"})).ok().json();
    let undo = |change: &Value| vsp.call("UndoChange", json!({"change_id": change["changeId"]})).ok();
    undo(&deleted);
    assert_eq!(active(&sap, "ZLONG"), source.replace(" 1999'", " last'"));
    undo(&edited);
    assert_eq!(active(&sap, "ZLONG"), source);
    undo(&created);
    vsp.run(&["get", "PROG", "ZLONG"]).exits(3);
    assert_nothing_is_held(&sap);
}

#[test]
fn a_colleagues_lock_draft_or_edit_is_a_conflict() {
    let (sap, vsp) = start();
    let colleague = at_port(&sap, sap.rfc_port).env("SAP_USER", "COLLEAGUE").flags(&VIA_RFC);
    let mut stale = edit("WRITE", "WRITE:");
    stale["expected_source_hash"] = vsp.run(&["get", "PROG", "ZDEMO_HELLO", "--json"]).ok().json()["sourceHash"].take();
    vsp.call("EditSource", edit("Hello", "Hi")).ok();
    let theirs = active(&sap, "ZDEMO_HELLO").replace("Hi", "Servus");

    let mut editor = colleague.flags(&["--mode", "expert"]).mcp();
    let handle = editor.call("LockObject", json!({"object_url": HELLO})).ok().json["lockHandle"].take();
    vsp.call("EditSource", edit("Hi", "Hey")).exits(6).fails("LOCKED").says("COLLEAGUE");
    editor.call("SearchObject", json!({"query": "Z*"})).ok();
    editor.call("UpdateSource", json!({"object_url": HELLO, "source": theirs, "lock_handle": handle})).ok();
    editor.finish().ok();
    vsp.call("EditSource", edit("WRITE", "WRITE:")).exits(6).fails("SOURCE_DRIFT").says("COLLEAGUE");

    colleague.run(&["activate", "PROG", "ZDEMO_HELLO"]).ok();
    vsp.call("EditSource", stale).exits(6).fails("SOURCE_DRIFT");
    vsp.run(&["undo"]).exits(6).fails("SOURCE_DRIFT");
    assert_eq!(active(&sap, "ZDEMO_HELLO"), theirs);
    assert_nothing_is_held(&sap);
}

#[test]
fn twenty_edits_at_once_all_land() {
    let (sap, vsp) = start();
    let lines: String = (0..20).map(|line| format!("* old {line};\n")).collect();
    vsp.call("EditSource", edit("WRITE", &format!("{lines}WRITE"))).ok();
    let before = active(&sap, "ZDEMO_HELLO");
    let mut mcp = vsp.mcp();
    let calls: Vec<_> = (0..20)
        .map(|line| mcp.start_call("EditSource", edit(&format!("old {line};"), &format!("new {line};"))))
        .collect();
    calls.into_iter().for_each(|id| drop(mcp.result(id).ok()));
    assert_eq!(active(&sap, "ZDEMO_HELLO"), before.replace("* old", "* new"));
    assert_nothing_is_held(&sap);
}

#[test]
fn a_connection_cut_at_any_step_of_an_edit_loses_nothing_and_fakes_no_success() {
    for step in ["_action=LOCK", "checkruns", "<METHOD>PUT", "_action=UNLOCK", "/activation?"] {
        for cut in [Cut::Request, Cut::Reply] {
            let sap = Sap::serve(&["--release", "750"]);
            let relay = Relay::before(&sap);
            let (vsp, before) = (relay.vsp.flags(&VIA_RFC), active(&sap, "ZDEMO_HELLO"));
            relay.cut(step, cut);
            let ran = vsp.call("EditSource", edit("Hello", "Hi"));
            let (after, cell) = (active(&sap, "ZDEMO_HELLO"), format!("{step}, {cut:?}: {ran:?}"));
            assert!(relay.has_cut(), "{cell}");
            match ran.code {
                0 => assert_eq!(after, before.replace("Hello", "Hi"), "{cell}"),
                7 => assert!([before.replace("Hello", "Hi"), before].contains(&after), "{cell}"),
                _ => assert_eq!(after, before, "{cell}"),
            }
            wait_until(&format!("the lock is gone after {cell}"), || sap.state()["locks"] == json!([]));
        }
    }
}

#[test]
fn a_connection_is_replaced_before_its_session_is_full_of_queries_and_a_lock_outlasts_that() {
    let sap = Sap::serve(&["--release", "750"]);
    let relay = Relay::before(&sap);
    let mut mcp = relay.vsp.flags(&VIA_RFC).flags(&["--mode", "expert"]).mcp();
    let handle = mcp.call("LockObject", json!({"object_url": HELLO})).ok().json["lockHandle"].take();
    let connections = relay.connections();
    for _ in 0..80 {
        mcp.call("RunQuery", json!({"sql_query": "SELECT mandt FROM t000"})).ok();
    }
    assert_eq!(relay.frames_with(b"datapreview"), 80);
    assert!(relay.connections() - connections < 10, "connections are still reused");
    let source = active(&sap, "ZDEMO_HELLO").replace("Hello", "Hi");
    mcp.call("UpdateSource", json!({"object_url": HELLO, "source": source, "lock_handle": handle})).ok();
}

#[test]
fn a_slow_kind_of_request_waits_longer_than_the_others() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    let vsp = relay.vsp.flags(&VIA_RFC).configure("[connection]\nrequest_timeout_seconds = 3");
    relay.delay("usageReferences", Duration::from_secs(4));
    let references = ["refs", "CLAS", "ZCL_DEMO_ORDER"];
    assert_eq!(vsp.run(&references).ok().stdout, sap.vsp().run(&references).ok().stdout);
    relay.delay("zdemo_hello", Duration::from_secs(600));
    vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).fails("TIMEOUT").says("within 3 s");
}
