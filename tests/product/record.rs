//! `--record`, and replaying its file.

use crate::support::{Response, Sap, Server, project};

const EDIT: [&str; 7] = ["edit", "PROG", "ZDEMO_HELLO", "--old", "Hello", "--new", "Goodbye"];

#[test]
fn a_recorded_edit_holds_no_secret_and_replays() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    let live = vsp.flags(&["--record", "edit.jsonl", "--json"]).run(&EDIT).ok().says("source");
    let recording = std::fs::read_to_string(vsp.path("edit.jsonl")).unwrap();

    let mut secrets = vec![sap.password.clone(), "127.0.0.1".into()];
    for request in proxy.requests() {
        let cookies = request.header("cookie").split("; ").filter_map(|cookie| Some(cookie.split_once('=')?.1));
        let handle = request.target.split("lockHandle=").skip(1).filter_map(|rest| rest.split('&').next());
        let headers = ["authorization", "x-csrf-token"].map(|name| request.header(name));
        secrets.extend(cookies.chain(handle).chain(headers).filter(|value| value.len() > 15).map(str::to_owned));
    }
    assert!(secrets.len() > 10 && recording.contains("Goodbye"));
    for secret in secrets {
        assert!(!recording.contains(&secret), "{secret} is in the recording");
    }

    let replayed = Server::replay(&recording).vsp().env("SAP_USER", &sap.user).flags(&["--json"]).run(&EDIT).ok();
    assert_eq!(replayed.json()["verifiedSourceHash"], live.json()["verifiedSourceHash"]);
    assert!(live.json()["verifiedSourceHash"].is_string());
}

#[test]
fn a_failure_is_recorded_without_the_hosts_that_it_names_and_with_a_warning() {
    let message = "See https://sapdev.corp.example:44300/help on sapdev01_DEV_00";
    let server = Server::start(move |_| Response::exception(500, "ExceptionFailed", message));
    let vsp = server.vsp();
    vsp.run(&["get", "PROG", "ZA", "--record", "bug.jsonl"]).fails("SAP_ERROR").says("rows");
    let recording = std::fs::read_to_string(vsp.path("bug.jsonl")).unwrap();
    assert!(recording.contains("/help") && !recording.contains("sapdev"), "{recording}");
    Server::replay(&recording).vsp().run(&["get", "PROG", "ZA"]).fails("SAP_ERROR");
}

#[test]
fn a_stored_recording_is_a_test() {
    let path = project().join("tests/fixtures/recordings/function-without-group.jsonl");
    let server = Server::replay(&std::fs::read_to_string(path).unwrap());
    server.vsp().run(&["get", "FUNC", "Z_DEMO_ORDER_TOTAL"]).ok().says("FUNCTION z_demo_order_total");
}
