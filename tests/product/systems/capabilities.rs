//! What a system lacks: told apart from a missing object, and learned only once.

use super::{RELEASES, System, class, count, write};
use crate::support::Response;

const GET_TABLE: &[&str] = &["get", "TABL", "ZDEMO_ITEM"];

#[test]
fn getting_a_class_takes_one_request_on_every_system() {
    for release in RELEASES {
        let system = System::start(release);
        let (vsp, proxy) = system.behind(|_| None);
        vsp.run(&["get", "CLAS", "ZCL_DEMO_ORDER"]).ok();
        assert_eq!(proxy.requests().len(), 1, "{release}");
    }
}

#[test]
fn a_missing_service_is_not_a_missing_object_however_sap_says_it() {
    let system = System::start("740");
    for answer in
        [None, Some(Response::new(200, "").with_header("content-type", "text/html")), Some(Response::new(404, ""))]
    {
        let url = system.sap.url.clone();
        let (vsp, _proxy) = system.behind(move |request| {
            let reply = request.send(&url);
            Some(answer.clone().filter(|_| reply.body.starts_with("No application class")).unwrap_or(reply))
        });
        vsp.run(&["delete", "DTEL", "ZDEMO_STATUS"]).fails("NOT_SUPPORTED").says("data elements");
        vsp.run(&["get", "DCLS", "ZDEMO_I_ORDER"]).fails("NOT_SUPPORTED").says("access controls");
        vsp.run(&["get", "DDLS", "ZMISSING"]).fails("NOT_FOUND");
        vsp.run(&["query", "ZDEMO_ORDER"]).ok();
        vsp.run(&["doctor"]).ok();
    }
}

#[test]
fn a_refusal_is_remembered_for_its_system_until_doctor_or_cache_clear_asks_again() {
    let system = System::start("750");
    let (vsp, proxy) = system.behind(|_| None);
    let asked_after = |command: &[&str]| {
        vsp.run(command).ok();
        let before = count(&proxy, "/ddic/tables/");
        vsp.run(GET_TABLE).ok().says("quantity");
        count(&proxy, "/ddic/tables/") - before
    };
    assert_eq!([asked_after(GET_TABLE), asked_after(&["cache", "clear"])], [0, 1]);
    assert_eq!(count(&proxy, "/discovery"), 0);
    vsp.flags(&["--no-cache"]).run(GET_TABLE).ok();
    assert_eq!(count(&proxy, "/ddic/tables/"), 3);

    let newer = System::start("758");
    let other = vsp.at(&newer.sap.url).env("SAP_PASSWORD", &newer.sap.password);
    other.run(GET_TABLE).ok().says("define table");
    vsp.run(&["doctor"]).ok().says("database tables");
}

#[test]
fn doctor_notices_an_upgrade() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    let (system, is_upgraded) = (System::start("758"), Arc::new(AtomicBool::new(false)));
    let seen = is_upgraded.clone();
    let (vsp, _proxy) = system.behind(move |request| {
        let is_absent = request.path().contains("/acm/dcl/sources/") && !seen.load(Ordering::SeqCst);
        is_absent.then(|| Response::new(404, format!("No application class found for URI: {}", request.path())))
    });
    let get = || vsp.run(&["get", "DCLS", "ZDEMO_I_ORDER"]);
    get().fails("NOT_SUPPORTED");
    is_upgraded.store(true, Ordering::SeqCst);
    get().fails("NOT_SUPPORTED").says("vsp doctor");
    vsp.run(&["doctor"]).ok();
    get().ok();
}

#[test]
fn a_missing_part_of_a_service_does_not_rule_out_the_service() {
    let system = System::start("758");
    let (vsp, _proxy) = system.behind(|request| {
        request.path().ends_with("/newreleasejobs").then(|| Response::new(404, "No suitable resource found"))
    });
    vsp.run(&["transport", "release", "SBXK900001"]).fails("NOT_SUPPORTED");
    vsp.run(&["transport", "get", "SBXK900001"]).ok();
}

#[test]
fn a_refused_media_type_is_tried_once() {
    let system = System::start("758");
    let (vsp, proxy) = system.behind(|request| {
        let is_typed = request.path().ends_with("/oo/classes") && request.header("content-type") != "application/*";
        is_typed.then(|| Response::exception(415, "ExceptionUnsupportedMediaType", "Unsupported Media Type"))
    });
    for name in ["ZCL_A", "ZCL_B"] {
        write(&vsp, "CLAS", name, &class(name), &["--package", "$TMP"]).ok();
    }
    assert_eq!(proxy.requests().iter().filter(|request| request.path().ends_with("/oo/classes")).count(), 3);
}

#[test]
fn a_damaged_note_of_what_a_system_lacks_is_passed_over() {
    let system = System::start("750");
    system.vsp.run(GET_TABLE).ok();
    let note = system.vsp.home().join("cache/systems").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(note, b"{\"lacks\": \xff").unwrap();
    system.vsp.run(GET_TABLE).ok().says("quantity");
}
