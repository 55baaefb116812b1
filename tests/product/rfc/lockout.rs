//! SAP counts wrong passwords over HTTP and RFC together.

use serde_json::{Value, json};

use super::relay::Relay;
use super::{at_port, start};
use crate::support::{Sap, Vsp};

fn read() -> (&'static str, Value) {
    ("GetSource", json!({"object_type": "PROG", "name": "ZDEMO_HELLO"}))
}

fn ping() -> (&'static str, Value) {
    ("RFC", json!({"op": "ping"}))
}

#[test]
fn a_password_that_one_protocol_had_refused_is_not_tried_over_the_other() {
    for calls in [[read(), ping()], [ping(), read()]] {
        let (sap, vsp) = start();
        let mut mcp = vsp.env("SAP_PASSWORD", "wrong").mcp();
        for (tool, input) in calls {
            mcp.call(tool, input).fails("LOGON_FAILED");
        }
        assert_eq!(sap.state()["refusedLogons"], 1);
    }
}

#[test]
fn calls_over_both_protocols_at_once_try_it_once() {
    let (sap, vsp) = start();
    let mut mcp = vsp.env("SAP_PASSWORD", "wrong").mcp();
    let calls = [read(), ping(), read(), ping()].map(|(tool, input)| mcp.start_call(tool, input));
    calls.into_iter().for_each(|id| drop(mcp.result(id).fails("LOGON_FAILED")));
    assert_eq!(sap.state()["refusedLogons"], 1);
}

#[test]
fn entries_for_the_same_system_try_it_once() {
    let (sap, vsp) = (Sap::start(), Vsp::new());
    let entry = json!({"url": sap.url, "user": sap.user, "password": "wrong"});
    vsp.write("../home/.vsp.json", json!({"default": "a", "systems": {"a": entry, "b": entry}}).to_string());
    let mut mcp = vsp.flags(&["--systems", "a,b"]).mcp();
    for system in ["a", "b"] {
        let (tool, mut input) = read();
        input["system"] = system.into();
        mcp.call(tool, input).fails("LOGON_FAILED");
    }
    assert_eq!(sap.state()["refusedLogons"], 1);
}

#[test]
fn a_wrong_rfc_password_does_not_stop_the_right_one_over_http() {
    let (_sap, vsp) = start();
    let mut mcp = vsp.flags(&["--rfc-password", "wrong"]).mcp();
    mcp.call(ping().0, ping().1).fails("LOGON_FAILED");
    mcp.call(read().0, read().1).ok();
}

#[test]
fn an_open_http_session_goes_on_without_the_password_that_rfc_had_refused() {
    let (sap, other) = (Sap::start(), Sap::start());
    let proxy = sap.proxy(|_| None);
    // Five wrong passwords lock the user, so the other system's gateway refuses the right one too.
    for _ in 0..5 {
        other.vsp().env("SAP_PASSWORD", "wrong").run(&["get", "PROG", "ZDEMO_HELLO"]).fails("LOGON_FAILED");
    }
    let mut mcp = at_port(&sap, other.rfc_port).at(&proxy.url).mcp();
    mcp.call(read().0, read().1).ok();
    mcp.call(ping().0, ping().1).fails("LOGON_FAILED");
    mcp.call(read().0, read().1).ok();
    assert_eq!(proxy.requests().pop().unwrap().header("authorization"), "");
}

#[test]
fn a_gateway_that_demands_snc_is_asked_once_and_does_not_stop_http() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    relay.replace(b"Name or password is incorrect", b"SNC required for this logon. ");
    let mut mcp = at_port(&sap, relay.port).env("SAP_PASSWORD", "wrong").mcp();
    for _ in 0..2 {
        assert!(mcp.call(ping().0, ping().1).fails("LOGON_FAILED").json["hint"].to_string().contains("SNC"));
    }
    assert_eq!(relay.connections(), 1);
    mcp.call(read().0, read().1).fails("LOGON_FAILED");
    assert_eq!(sap.state()["refusedLogons"], 2);
}
