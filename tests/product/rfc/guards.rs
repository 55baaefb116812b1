//! Where the logon may go, who may log on, and what may run.

use serde_json::json;

use super::relay::Relay;
use super::{at_port, call, start};
use crate::support::{Sap, Served, Vsp};

const RUN: [&str; 3] = ["rfc", "run", "ZDEMO_ORDER_LIST"];
const DOUBLE: [&str; 4] = ["rfc", "call", "z_double", r#"{"N": 1}"#];

#[test]
fn a_call_may_repeat_the_gateways_address_but_not_choose_another() {
    let sap = Sap::start();
    let (own, other) = (Relay::before(&sap), Relay::before(&sap));
    for mut elsewhere in [json!({"host": "localhost"}), json!({"sysnr": "01"}), json!({"port": other.port})] {
        elsewhere["op"] = "ping".into();
        own.vsp.call("RFC", elsewhere).exits(5).fails("REFUSED");
    }
    assert_eq!([own.connections(), other.connections()], [0, 0]);
    own.vsp.call("RFC", json!({"op": "ping", "host": "127.0.0.1", "sysnr": 0, "port": own.port})).ok();
}

#[test]
fn another_user_never_gets_the_configured_password() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    let ping = |user| relay.vsp.call("RFC", json!({"op": "ping", "user": user}));
    ping("colleague").exits(5).says("vsp login --rfc-only --rfc-user COLLEAGUE");
    assert_eq!(relay.connections(), 0);
    assert_eq!(ping("developer").ok().json()["user"], "DEVELOPER");
}

#[test]
fn guards_refuse_before_any_connection() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    let endpoint = ["rfc", "call", " sadt_rest_rfc_endpoint"];
    let cases: [(&[&str], &[&str]); 17] = [
        (&["--read-only"], &DOUBLE),
        (&["--read-only"], &RUN),
        (&["--read-only", "--allowed-functions", "*"], &["call", "RFC", r#"{"target": "Z_DOUBLE", "args": {}}"#]),
        (&["--allowed-functions", "BAPI_*"], &DOUBLE),
        (&["--allowed-reports", "ZFI*"], &RUN),
        (&["--allowed-reports", "*"], &DOUBLE),
        (&["--allowed-functions", "*"], &RUN),
        (&["--allowed-transports", "SBXK*"], &DOUBLE),
        (&["--transport-read-only"], &RUN),
        (&["--allowed-packages", "$TMP"], &DOUBLE),
        (&["--allowed-packages", "$TMP", "--allowed-functions", "*"], &RUN),
        (&["--block-free-sql", "--allowed-reports", "*"], &DOUBLE),
        (&["--block-free-sql"], &RUN),
        (&["--block-free-sql"], &["rfc", "read-table", "T000", "--where", "MANDT = '001'"]),
        (&["--disallowed-ops", "Q"], &["rfc", "read-table", "T000", "--where", "MANDT = '001'"]),
        (&[], &endpoint),
        (&["--allowed-functions", "SADT_REST_RFC_ENDPOINT"], &endpoint),
    ];
    for (flags, command) in cases {
        relay.vsp.flags(flags).run(command).exits(5).fails("REFUSED");
    }
    assert_eq!(relay.connections(), 0);
}

#[test]
fn guards_leave_reading_and_what_the_masks_name() {
    let (_sap, vsp) = start();
    let listed = vsp.flags(&["--block-free-sql", "--allowed-functions", "X*,Z_*", "--allowed-reports", "zdemo*"]);
    listed.run(&DOUBLE).ok();
    listed.run(&RUN).ok();
    vsp.flags(&["--allowed-functions", "Z_*"]).run(&DOUBLE).ok();
    vsp.flags(&["--allowed-reports", "ZDEMO*"]).run(&RUN).ok();
    let reading = vsp.flags(&["--read-only", "--block-free-sql"]);
    for command in ["rfc info", "rfc describe Z_DOUBLE", "rfc search Z*", "rfc read-table T000", "get IDOC 1001"] {
        reading.run(&command.split(' ').collect::<Vec<_>>()).ok();
    }
}

#[test]
fn a_system_that_is_not_the_expected_one_gets_no_call() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    let wrong = relay.vsp.flags(&["--expect", "PRD.001"]);
    wrong.run(&DOUBLE).exits(5).says("expects system PRD, but this is system SBX");
    wrong.run(&["--adt-via", "rfc", "get", "PROG", "ZDEMO_HELLO"]).exits(5);
    assert_eq!(relay.calls("RFC_GET_FUNCTION_INTERFACE"), 0);

    let right = relay.vsp.flags(&["--expect", "sbx.001/developer"]);
    right.run(&DOUBLE).ok();
    let technical = right.flags(&["--rfc-user", "COLLEAGUE", "--rfc-password", &sap.password]);
    technical.run(&["rfc", "ping"]).ok().says("COLLEAGUE");
    technical.run(&["--adt-via", "rfc", "get", "PROG", "ZDEMO_HELLO"]).exits(5).says("expects user DEVELOPER");

    relay.hide_system_id();
    wrong.run(&DOUBLE).exits(5).says("but this is system SBX");
    right.run(&DOUBLE).ok();
    assert_eq!([relay.calls("RFC_SYSTEM_INFO"), relay.calls("Z_DOUBLE")], [2, 2]);
}

#[test]
fn a_refused_password_is_tried_once_and_no_password_is_logged() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    let mut mcp = relay.vsp.env("SAP_PASSWORD", "wrong-marker").flags(&["--verbose"]).mcp();
    let calls: Vec<_> = (0..5).map(|_| mcp.start_call("RFC", json!({"op": "ping"}))).collect();
    for id in calls {
        assert!(!mcp.result(id).fails("LOGON_FAILED").text.contains("wrong-marker"));
    }
    assert!(!mcp.finish().says("RFC logon of DEVELOPER").stderr.contains("wrong-marker"));
    assert_eq!(relay.connections(), 1);

    let logged = call(&relay.vsp.flags(&["--verbose"]), "STFC_CONNECTION", json!({"REQUTEXT": "payload"})).ok().stderr;
    assert!(logged.contains("RFC call of STFC_CONNECTION") && logged.lines().all(|line| line.len() < 160), "{logged}");
    assert!(!logged.contains(&sap.password) && !logged.contains("payload"), "{logged}");
}

#[test]
fn doctor_tries_the_gateway_and_only_warns_where_adt_does_without_it() {
    let (sap, vsp) = start();
    let gateway = |vsp: &Vsp, code| {
        let report = vsp.run(&["doctor"]).exits(code).stdout;
        report.lines().find(|line| line.contains("gateway")).unwrap().to_owned()
    };
    assert!(gateway(&vsp, 0).contains(&format!("DEVELOPER on 127.0.0.1:{}", sap.rfc_port)));
    assert!(gateway(&vsp.flags(&["--adt-via", "rfc"]), 0).contains("not encrypted"));

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let deaf = at_port(&sap, listener.local_addr().unwrap().port());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    assert!(gateway(&deaf, 0).contains("the RFC connection failed"));
    assert!(gateway(&deaf.flags(&["--adt-via", "rfc"]), 1).contains("the RFC connection failed"));
    deaf.run(&["rfc", "ping"]).exits(4).says("rfc_sysnr");
}

#[test]
fn a_route_goes_through_its_router_and_its_password_is_not_shown() {
    let sap = Sap::start();
    let router = Relay::before(&sap);
    let route = format!("/H/127.0.0.1/S/{}/W/route-marker", router.port);
    let report = at_port(&sap, sap.rfc_port).run(&["doctor", "--verbose", "--rfc-router", &route]).ok();
    assert!(!format!("{report:?}").contains("route-marker"));
    report.says("through the SAProuter");
    assert!(router.route().contains(&format!("127.0.0.1 {}", sap.rfc_port)) && router.route().contains("route-marker"));
}

#[test]
fn over_http_reading_needs_the_data_scope_and_nobody_picks_a_user_or_runs_code() {
    let (_sap, vsp) = start();
    let served = Served::start(&vsp, &[]);
    let (code_only, key) = (served.key("anna", "mcp:read"), served.key("bert", "mcp:read,sap:data"));
    served.call(&code_only, "RFC", json!({"op": "ping"})).fails("REFUSED");
    served.call(&code_only, "GetIDoc", json!({"number": 1001})).fails("REFUSED");
    served.call(&key, "RFC", json!({"op": "read_table", "target": "T000"})).ok();
    served.call(&key, "RFC", json!({"target": "Z_DOUBLE", "args": {"N": 1}})).fails("REFUSED");
    let as_colleague = served.call(&key, "RFC", json!({"op": "ping", "user": "COLLEAGUE"})).fails("REFUSED");
    assert!(as_colleague.text.contains("over HTTP"), "{}", as_colleague.text);
}
