//! Calls that outlast their request, over HTTP and on standard input.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use serde_json::{Value, json};

use super::{greet, hello, source};
use crate::support::{Response, Sap, Served, Server, ToolResult, Vsp, wait_until};

const GET_RESULT: &str = "get_call_result";
const IMPATIENT: &str = "[mcp]\nreply_within_seconds = 1\n[connection]\nrequest_timeout_seconds = 3600";

/// A proxy that holds back each request whose target has `mark`, until the flag is set.
fn holding(sap: &Sap, mark: &'static str) -> (Server, Arc<AtomicBool>) {
    let is_open = Arc::new(AtomicBool::new(false));
    let flag = is_open.clone();
    let proxy = sap.proxy(move |request| {
        wait_until("the request is let through", || !request.target.contains(mark) || flag.load(SeqCst));
        None
    });
    (proxy, is_open)
}

#[track_caller]
fn call_id(result: ToolResult) -> Value {
    let result = result.ok();
    let id = result.json["call_id"].as_str().unwrap_or_else(|| panic!("{}", result.text));
    assert!(result.text.starts_with("RUNNING: ") && result.text.contains(id), "{}", result.text);
    json!({"call_id": id})
}

fn until_ended(mut ask: impl FnMut() -> ToolResult) -> ToolResult {
    wait_until("the call has ended", || ask().json["status"] != "running");
    ask()
}

fn silent() -> (Server, Vsp) {
    let sap = Server::start(|_| Response::hang());
    let vsp = sap.vsp().configure(IMPATIENT);
    (sap, vsp)
}

#[test]
fn a_slow_change_goes_on_once_and_its_result_can_be_fetched_again_and_again() {
    let sap = Sap::start();
    let (proxy, is_open) = holding(&sap, "/activation?");
    let mut mcp = sap.vsp().at(&proxy.url).configure(IMPATIENT).mcp();
    assert!(mcp.tool_names().contains(&GET_RESULT.into()));
    let id = call_id(mcp.call("EditSource", greet("Hi")));
    assert_eq!(call_id(mcp.call(GET_RESULT, id.clone())), id);
    is_open.store(true, SeqCst);
    assert_eq!(until_ended(|| mcp.call(GET_RESULT, id.clone())).ok().json["success"], true);
    assert!(source(&sap.vsp()).contains("|Hi,"));
    assert_eq!(proxy.requests().iter().filter(|request| request.method == "PUT").count(), 1);
    mcp.call(GET_RESULT, json!({"call_id": "0"})).fails("NOT_FOUND");
    mcp.call(GET_RESULT, json!({})).fails("INVALID_INPUT");
}

#[test]
fn the_sap_tool_asks_after_a_call_and_only_cancel_ends_it() {
    let (_sap, vsp) = silent();
    let mut mcp = vsp.flags(&["--mode", "hyperfocused"]).mcp();
    let started = mcp.call("SAP", json!({"action": "read", "target": "PROG ZDEMO_HELLO"}));
    assert!(started.text.contains(r#"SAP(action="call", target="get_call_result""#), "{}", started.text);
    let id = call_id(started);
    let mut ask = json!({"action": "call", "target": GET_RESULT, "params": id});
    let waiting = mcp.start_call("SAP", ask.clone());
    mcp.notify("notifications/cancelled", json!({"requestId": waiting}));
    assert_eq!(call_id(mcp.call("SAP", ask.clone())), id);
    ask["params"]["cancel"] = true.into();
    until_ended(|| mcp.call("SAP", ask.clone())).fails("CANCELLED");
}

#[test]
fn a_result_is_only_for_the_key_that_started_the_call_and_each_step_is_audited() {
    let sap = Sap::start();
    let (proxy, is_open) = holding(&sap, "zdemo_hello");
    let served = Served::start(&sap.vsp().at(&proxy.url).configure(IMPATIENT), &[]);
    let [anna, bert] = ["anna", "bert"].map(|name| served.key(name, "mcp:read"));
    let id = call_id(served.call(&anna, "GetSource", hello()));
    served.call(&bert, GET_RESULT, json!({"call_id": id["call_id"], "cancel": true})).fails("NOT_FOUND");
    served.call("", GET_RESULT, id.clone()).fails("REFUSED");
    is_open.store(true, SeqCst);
    wait_until("the call's end is logged", || served.audit_log().lines().count() == 4);
    assert!(served.call(&anna, GET_RESULT, id.clone()).ok().text.starts_with("REPORT zdemo_hello"));
    served.call(&bert, GET_RESULT, id.clone()).fails("NOT_FOUND");

    let brief = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        json!(["key", "tool", "object", "outcome", "callId"].map(|field| &line[field]))
    };
    assert_eq!(
        served.audit_log().lines().map(brief).take(5).collect::<Vec<_>>(),
        [
            json!(["anna", "GetSource", null, "running", id["call_id"]]),
            json!(["bert", GET_RESULT, null, "error", null]),
            json!([null, GET_RESULT, null, "refused", null]),
            json!(["anna", "GetSource", "PROG ZDEMO_HELLO", "ok", id["call_id"]]),
            json!(["anna", GET_RESULT, null, "ok", id["call_id"]]),
        ]
    );
}

#[test]
fn a_client_cannot_pile_up_running_calls_and_they_end_with_the_server() {
    let (_sap, vsp) = silent();
    let mut mcp = crate::support::Mcp::start(&vsp, &["mcp", "--propose-only"]);
    let requests: Vec<_> = (0..32).map(|_| mcp.start_call("GetSource", hello())).collect();
    let mut ids: Vec<_> = requests.into_iter().map(|request| call_id(mcp.result(request))).collect();
    mcp.call("GetSource", hello()).fails("LIMIT_EXCEEDED");
    ids[0]["cancel"] = true.into();
    until_ended(|| mcp.call(GET_RESULT, ids[0].clone())).fails("CANCELLED");
    call_id(mcp.call("GetSource", hello()));
    mcp.finish().ok();
    let log = std::fs::read_to_string(vsp.home().join("data/audit.jsonl")).unwrap();
    assert_eq!([r#""running""#, "CANCELLED"].map(|word| log.matches(word).count()), [33, 33]);
}
