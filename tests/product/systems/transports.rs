//! Transport requests, and what SAP says about them.

use super::{System, assert_silent_on, class, count, write};
use crate::support::{Request, Response};

const EDIT_MANIFEST: &[&str] = &["edit", "PROG", "ZSHIP_MANIFEST", "--old", "REPORT", "--new", "report", "--json"];

#[test]
fn a_task_stands_for_its_request() {
    for release in ["740", "758"] {
        let system = System::start(release);
        let task = ["--transport", "SBXK900004"];
        assert_eq!(system.vsp.run(&[EDIT_MANIFEST, &task].concat()).ok().json()["transport"], "SBXK900003");
        let created =
            write(&system.vsp, "CLAS", "ZCL_NEW", &class("zcl_new"), &[&task[..], &["--package", "ZSHIP"]].concat());
        assert_eq!(created.ok().json()["transport"], "SBXK900003");
    }
}

#[test]
fn an_object_in_another_request_is_neither_a_missing_role_nor_an_editors_lock() {
    let system = System::start("758");
    let english = "Object LIMU REPS ZSHIP_MANIFEST is already locked in request SBXK900005 of user COLLEAGUE";
    let key =
        r#"<properties><entry key="T100KEY-ID">CTS_WBO_API</entry><entry key="T100KEY-NO">019</entry></properties>"#;
    let mut in_french =
        Response::exception(403, "ExceptionResourceNoAccess", "Objet déjà bloqué dans l'ordre SBXK900005");
    in_french.body = in_french.body.replace("</exc:exception>", &format!("{key}</exc:exception>"));
    for refusal in [
        Response::exception(403, "ExceptionResourceNoAccess", english),
        Response::exception(409, "ExceptionResourceLockConflict", english),
        in_french,
    ] {
        let (vsp, _proxy) = system.behind(move |request| (request.method == "PUT").then(|| refusal.clone()));
        let refused = vsp.run(&[EDIT_MANIFEST, &["--transport", "SBXK900003"]].concat()).fails("LOCKED");
        assert_silent_on(&refused.says("Name SBXK900005"), &["SU53", "SM12"]);
    }
    let unknown = system.vsp.run(&[EDIT_MANIFEST, &["--transport", "SBXK999999"]].concat());
    assert_silent_on(&unknown.says("SBXK999999"), &["SU53"]);
}

#[test]
fn a_write_that_is_answered_with_406_is_not_sent_again() {
    let system = System::start("758");
    let url = system.sap.url.clone();
    let (vsp, proxy) = system.behind(move |request| {
        let headers = request.headers.iter().filter(|(name, _)| name != "accept").cloned().collect();
        let picky = Request { headers, ..request.clone() }.with_header("accept", "application/pdf");
        let reply = request.path().ends_with("cts/transports").then(|| picky.send(&url))?;
        Some(Response { body: reply.body.replace("text/plain", "application/vnd.sap.as+xml"), ..reply })
    });
    vsp.run(&["transport", "create", "Only once", "--package", "ZSHIP"]).fails("OUTCOME_UNCERTAIN");
    assert_eq!(count(&proxy, "cts/transports"), 1);
    assert_eq!(system.vsp.run(&["transport", "list"]).ok().stdout.matches("Only once").count(), 1);
}

#[test]
fn on_740_requests_are_not_reached_over_http_and_the_hint_is_the_tunnel() {
    let sap = System::start("740").sap;
    let vsp = sap.vsp().flags(&super::MAY_TRANSPORT);
    vsp.run(&["transport", "get", "SBXK900001"]).fails("NOT_SUPPORTED").says("--adt-via rfc");
    vsp.run(&["transport", "list"]).ok().says("Shipping labels");
}

#[test]
fn a_kind_of_request_that_750_cannot_create_is_not_supported() {
    let system = System::start("750");
    system.vsp.run(&["transport", "create", "Settings", "--type", "customizing"]).fails("NOT_SUPPORTED").says("SE09");
}

#[test]
fn a_lock_is_known_by_its_words_and_the_request_is_told_from_the_object() {
    let system = System::start("758");
    for (status, sap_type, text, hint) in [
        (
            403,
            "ExceptionResourceNoAccess",
            "Object R3TR PROG ZORK000001 is already locked in request A4HK9A0BCD",
            "Name A4HK9A0BCD",
        ),
        (409, "ExceptionResourceLockConflict", "Locked by user BOB", "SM12"),
    ] {
        let (vsp, _proxy) = system
            .behind(move |request| (request.method == "PUT").then(|| Response::exception(status, sap_type, text)));
        vsp.run(super::EDIT_HELLO).fails("LOCKED").says(hint);
    }
}
