//! Replies that real systems give and the sandbox does not.

use super::*;
use crate::support::Server;

fn activation_says(kind: &str) -> Response {
    let message = format!(r#"<msg type="{kind}" line="1" href="{HELLO}/source/main#start=214,10">"#);
    Response::new(200, format!("<messages>{message}<shortText><txt>Mind this</txt></shortText></msg></messages>"))
}

#[test]
fn an_activation_that_does_nothing_is_no_success() {
    let list = r#"<i:inactiveObjects xmlns:i="http://www.sap.com/abapxml/inactiveCtsObjects"/>"#;
    for body in ["", list] {
        let sap = Sap::start();
        let proxy = sap.proxy(move |request| is_activation(request).then(|| Response::new(200, body)));
        sap.vsp().at(&proxy.url).run(EDIT_HELLO).fails("ACTIVATION_FAILED").says("is saved but inactive");
    }
}

#[test]
fn warnings_are_shown_at_their_line_and_block_nothing() {
    let sap = Sap::start();
    let url = sap.url.clone();
    let report = format!(
        r#"<checkRunReports><checkReport status="processed">
           <checkMessage type="W" uri="{HELLO}/source/main#start=3,0" shortText="Unused"/></checkReport></checkRunReports>"#
    );
    let proxy = Server::start(move |request| match request.send(&url) {
        _ if is_activation(request) => activation_says("W"),
        _ if request.path().ends_with("checkruns") => Response::new(200, &report),
        reply => reply,
    });
    let ran = sap.vsp().at(&proxy.url).run(EDIT_HELLO).ok();
    ran.says("zdemo_hello.prog.abap:214:11: warning: Mind this").says("zdemo_hello.prog.abap:3:1: warning: Unused");
    assert!(active(&sap, HELLO).contains("Welcome,"));
}

#[test]
fn an_empty_shell_is_reported_and_can_be_undone() {
    let sap = Sap::start();
    let proxy = sap.proxy(|request| (request.method == "PUT").then(|| Response::exception(400, "Refusal", "No room")));
    let vsp = sap.vsp().at(&proxy.url);
    let ran = vsp.call("WriteSource", writing("PROG", "ZNEW", "REPORT znew. EXIT."));
    ran.fails("SAP_ERROR").says("No room").says("was created, but is an empty shell");
    vsp.call("WriteSource", writing("PROG", "ZDEMO_HELLO", "REPORT z."))
        .fails("SAP_ERROR")
        .says("Nothing was changed.");
    vsp.run(&["undo"]).ok();
    assert!(metadata(&sap, &program_url("znew")).is_none() && is_active(&sap, HELLO));
}

#[test]
fn an_old_release_is_named_as_the_cause_without_a_retry() {
    let sap = Sap::serve(&["--release", "750"]);
    let proxy = sap.proxy(|_| None);
    sap.vsp().at(&proxy.url).run(EDIT_HELLO).exits(1).says("7.51").says("--adt-via rfc");
    assert_eq!(proxy.requests().iter().filter(|request| request.method == "PUT").count(), 1);
    sap.vsp().call("WriteSource", writing("PROG", "ZNEW", "REPORT z.")).says("empty shell").says("--adt-via rfc");
}

#[test]
fn a_set_whose_activation_times_out_is_reported_as_uncertain() {
    let sap = Sap::start();
    let is_first = std::sync::atomic::AtomicBool::new(true);
    let hangs =
        move |request: &Request| is_activation(request) && is_first.swap(false, std::sync::atomic::Ordering::SeqCst);
    let proxy = sap.proxy(move |request| hangs(request).then(|| Response::new(504, "Gateway Timeout")));
    let ran = apply(&sap.vsp().at(&proxy.url), [editing(HELLO, "Hello,", "Hi,"), editing(PRICING, "= 5", "= 6")]);
    ran.fails("OUTCOME_UNCERTAIN").says("ZDEMO_HELLO is as it was before").says("may still be at work");
    assert!(latest(&sap, HELLO).contains("Hello,") && is_active(&sap, PRICING));
}

#[test]
fn a_lock_that_cannot_be_freed_is_reported() {
    let sap = Sap::start();
    let frees = |request: &Request| request.target.contains("UNLOCK") || request.path().ends_with("http/sessions");
    let proxy = sap.proxy(move |request| frees(request).then(Response::dropped));
    let ran = sap.vsp().at(&proxy.url).call("EditSource", editing(HELLO, "absent", ""));
    ran.fails("NO_MATCH").says("PROG ZDEMO_HELLO may still be locked").says("SM12");
    assert_eq!(sap.state()["locks"][0]["object"], "ZDEMO_HELLO");
}

#[test]
fn a_handle_with_signs_is_encoded() {
    let sap = Sap::start();
    let url = sap.url.clone();
    let proxy = Server::start(move |request| {
        assert!(!request.target.contains("lockHandle") || request.target.contains("lockHandle=%2B%2F%3D"));
        let reply = Request { target: request.target.replace("%2B%2F%3D", ""), ..request.clone() }.send(&url);
        Response { body: reply.body.replace("<LOCK_HANDLE>", "<LOCK_HANDLE>+/="), ..reply }
    });
    sap.vsp().at(&proxy.url).run(EDIT_HELLO).ok();
    assert!(active(&sap, HELLO).contains("Welcome,"));
}

#[test]
fn a_lock_conflict_on_an_old_release_is_not_tried_again() {
    let sap = Sap::start();
    let conflict =
        || Response::exception(403, "ExceptionResourceNoAccess", "User BERTA is currently editing ZDEMO_HELLO");
    let proxy = sap.proxy(move |request| is_lock(request).then(conflict));
    sap.vsp().at(&proxy.url).run(EDIT_HELLO).fails("LOCKED").says("BERTA");
    assert_eq!(proxy.requests().iter().filter(|request| is_lock(request)).count(), 1);
}

#[test]
fn a_table_is_never_written_as_a_structure() {
    let sap = Sap::serve(&["--release", "750"]);
    let proxy = sap.proxy(|_| None);
    let table = writing("TABL", "ZDEMO_ITEM", "define table zdemo_item { key client : abap.clnt; }");
    sap.vsp().at(&proxy.url).call("WriteSource", table).fails("NOT_SUPPORTED");
    assert!(proxy.requests().iter().all(|request| request.method == "GET"));
}

#[test]
fn a_proxys_404_is_no_empty_source() {
    let sap = Sap::start();
    let reads_source = |request: &Request| request.method == "GET" && request.path().ends_with("/source/main");
    let proxy = sap.proxy(move |request| reads_source(request).then(|| Response::new(404, "No such route")));
    sap.vsp().at(&proxy.url).call("WriteSource", writing("PROG", "ZDEMO_HELLO", "REPORT z.")).says("No such route");
    assert!(latest(&sap, HELLO).contains("Hello,"));
    assert_nothing_open(&sap);
}

#[test]
fn a_change_that_landed_unseen_is_not_to_be_repeated() {
    use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
    let sap = Sap::start();
    let failures = AtomicI32::new(0);
    let proxy = sap.proxy(move |request| {
        if is_activation(request) {
            failures.store(2, SeqCst);
        }
        (request.path() == HELLO && failures.fetch_sub(1, SeqCst) > 0).then(|| Response::new(500, "Out of memory"))
    });
    let vsp = sap.vsp().at(&proxy.url);
    vsp.run(EDIT_HELLO).fails("OUTCOME_UNCERTAIN").says("is active with the new text").says("do not repeat it");
    assert_eq!(vsp.run(&["history", "--json"]).ok().json()["changes"][0]["status"], "done");
}

#[test]
fn an_outcome_that_departs_from_the_input_is_noted() {
    let sap = Sap::start();
    let url = sap.url.clone();
    let proxy = Server::start(move |request| match request.method.as_str() {
        "PUT" => request.clone().with_body("REPORT z.").send(&url),
        _ => request.send(&url),
    });
    let ran = sap.vsp().at(&proxy.url).call("WriteSource", writing("PROG", "ZDEMO_HELLO", "REPORT z. \" dropped")).ok();
    ran.says("SAP stored other text for PROG ZDEMO_HELLO").says("exists in package $ZDEMO, and is not moved to $TMP");
    assert!(sap.vsp().call("WriteSource", writing("PROG", "ZNEW", "REPORT znew.")).ok().json()["notes"].is_null());
}

#[test]
fn a_text_pool_that_cannot_be_read_stops_a_delete() {
    let sap = Sap::start();
    let missing = || Response::exception(404, "ExceptionResourceNotFound", "No headings");
    let proxy = sap.proxy(move |request| request.path().ends_with("/source/headings").then(missing));
    sap.vsp().at(&proxy.url).run(&["delete", "PROG", "ZDEMO_ORDER_REPORT"]).fails("SAP_ERROR").says("(headings)");
    sap.vsp().run(&["get", "PROG", "ZDEMO_ORDER_REPORT"]).ok();
}
