//! Logon, CSRF and contexts.

use std::io::Write;
use std::net::TcpStream;

use super::HELLO;
use super::session::{Reply, Session, basic, request};
use crate::support::{Request, Sap, wait_until};

#[test]
fn a_wrong_client_is_refused_and_five_wrong_passwords_lock_the_user() {
    let sap = Sap::start();
    let logon = |client: &str, password: &str| {
        let request = request("GET", &format!("compatibility/graph?sap-client={client}"));
        request.with_header("authorization", &basic("developer", password)).send(&sap.url).status
    };
    assert_eq!(request("GET", "compatibility/graph").send(&sap.url).status, 401);
    assert_eq!(logon("100", &sap.password), 401);
    for (failures, status) in [(4, 200), (5, 401)] {
        (0..failures).for_each(|_| assert_eq!(logon("001", "wrong"), 401));
        assert_eq!(logon("001", &sap.password), status);
    }
}

#[test]
fn a_token_counts_only_with_its_own_cookies_and_until_logoff() {
    let sap = Sap::start();
    let (mut first, mut second) = (Session::open(&sap), Session::open(&sap));
    second.token = first.token.clone();
    assert_eq!(second.query("SELECT * FROM t000").is(403).header("x-csrf-token"), "Required");
    first.query("SELECT * FROM t000").is(200);
    first.send(Request::new("GET", "/sap/public/bc/icf/logoff")).is(200);
    first.query("SELECT * FROM t000").is(401);
}

#[test]
fn a_lock_belongs_to_its_context_and_one_stateless_request_ends_both() {
    let sap = Sap::start();
    let (mut holder, source) = (Session::open(&sap), format!("{HELLO}/source/main"));
    let mut sibling = holder.clone();
    let handle = holder.lock(HELLO);
    let refusal = sibling.try_lock(HELLO).refuses(403, "ExceptionResourceNoAccess");
    assert_eq!(refusal.texts("entry"), ["EU", "510", "DEVELOPER", "ZDEMO_HELLO"]);
    sibling.put(&source, &handle, "").refuses(423, "ExceptionResourceInvalidLockHandle");
    sibling.end_context();
    assert_eq!(sap.state()["locks"][0]["object"], "ZDEMO_HELLO");

    let mut unaware = holder.clone();
    holder.stateful = false;
    holder.get(&source).is(200);
    assert_eq!((&sap.state()["contexts"], &sap.state()["locks"]), (&0.into(), &serde_json::json!([])));
    assert_eq!(unaware.put(&source, &handle, "").is(400).header("sap-err-id"), "ICMENOSESSION");
    unaware.put(&source, &handle, "").is(423);
}

#[test]
fn release_750_has_no_stateful_http_and_no_newer_endpoints() {
    let sap = Sap::serve(&["--release", "750"]);
    let mut session = Session::open(&sap);
    let handle = session.lock(HELLO);
    assert!(session.put(&format!("{HELLO}/source/main"), &handle, "").is(423).texts("entry").is_empty());
    session.get("ddic/tables/t000/source/main").refuses(404, "ExceptionResourceNotFound");
    assert!(session.get("ddic/structures/t000/source/main").is(200).body.contains("mandt"));
    assert!(session.get("system/components").body.contains("<atom:title>750;"));
}

#[test]
fn what_needs_an_abap_kernel_is_not_available() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    for path in ["abapunit/testruns", "atc/runs", "oo/classrun/zcl_demo_order", "abapsource/prettyprinter"] {
        assert!(session.post(path, "").is(501).texts("message")[0].contains("is not available in the sandbox"));
    }
    for path in ["abapunit/testruns", "oo/classrun/zcl_demo_order"] {
        assert!(session.post(path, "").texts("message")[0].ends_with("Run `vsp sandbox setup`."));
    }
}

#[test]
fn requests_wait_out_their_latency_and_their_work_side_by_side() {
    for delay in ["--latency-ms", "--part-ms"] {
        let sap = Sap::serve(&[delay, "3600000"]);
        let send = |_| {
            let mut stream = TcpStream::connect(sap.url.trim_start_matches("http://")).unwrap();
            stream.write_all(b"GET /sap/bc/adt/discovery HTTP/1.0\r\n\r\n").unwrap();
            stream
        };
        let _waiting: Vec<_> = (0..50).map(send).collect();
        wait_until("all are in flight", || sap.state()["maxInFlight"] == 50);
    }
}
