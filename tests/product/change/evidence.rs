//! Absence must be confirmed, and undo touches only what its entry is shown to have made.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::sync_channel;

use super::*;
use crate::support::{PATIENCE, Server};

const GROUP: &str = "/sap/bc/adt/functions/groups/zsame";
const MODULE: &str = "/sap/bc/adt/functions/groups/zsame/fmodules/zsame";
const TESTS: &str = "CLASS ltcl DEFINITION FOR TESTING.\nENDCLASS.";

fn history(vsp: &Vsp) -> Value {
    vsp.call("ListChanges", json!({})).ok().json()["changes"].take()
}

/// Runs a command until SAP has carried out the first request that `is_last` accepts, calls `meanwhile`, kills it and
/// ends its SAP sessions. The vsp that it gives has the same journal and address.
fn killed_after(
    sap: &Sap,
    vsp: &Vsp,
    is_last: fn(&Request) -> bool,
    arguments: &[&str],
    meanwhile: impl Fn(&Vsp),
) -> (Vsp, Server) {
    let (url, is_armed, (sender, reached)) = (sap.url.clone(), AtomicBool::new(true), sync_channel(1));
    let proxy = Server::start(move |request| match request.send(&url) {
        _ if is_last(request) && is_armed.swap(false, SeqCst) => {
            sender.send(()).unwrap();
            Response::hang()
        }
        reply => reply,
    });
    let vsp = vsp.at(&proxy.url);
    let running = vsp.spawn(arguments);
    reached.recv_timeout(PATIENCE).unwrap();
    let requests = proxy.requests();
    meanwhile(&vsp);
    drop(running);
    for request in requests.iter().filter(|request| is_lock(request)) {
        Request::new("GET", "/sap/public/bc/icf/logoff").with_header("cookie", request.header("cookie")).send(&sap.url);
    }
    (vsp, proxy)
}

#[test]
fn the_lock_of_a_group_is_not_that_of_its_module_of_the_same_name() {
    let sap = Sap::start();
    let vsp = sap.vsp().flags(&["--mode", "expert"]);
    vsp.call("WriteSource", writing("FUGR", "ZSAME", "INCLUDE lzsametop.\nINCLUDE lzsameuxx.")).ok();
    vsp.call("WriteSource", with(writing("FUNC", "ZSAME", "FUNCTION zsame.\nENDFUNCTION."), "parent", "ZSAME")).ok();
    let (main_program, mut mcp) = (latest(&sap, GROUP), vsp.mcp());
    mcp.call("LockObject", json!({"object_url": GROUP})).ok();
    let source = "FUNCTION zsame.\n  EXIT.\nENDFUNCTION.";
    mcp.call("UpdateSource", json!({"object_url": MODULE, "source": source})).ok();
    assert_eq!((latest(&sap, GROUP), latest(&sap, MODULE)), (main_program.clone(), source.into()));
    mcp.call("DeleteObject", json!({"object_url": MODULE})).ok();
    assert_eq!((latest(&sap, GROUP), metadata(&sap, MODULE)), (main_program, None));
}

#[test]
fn a_404_for_an_include_that_the_metadata_lists_is_a_gap() {
    for reply in [Response::new(404, "Not Found"), Response::exception(404, "ExceptionResourceNotFound", "None")] {
        let (sap, is_faulty) = (Sap::start(), Arc::new(AtomicBool::new(true)));
        let is_on = is_faulty.clone();
        let proxy =
            sap.proxy(move |request| (is_on.load(SeqCst) && request.path() == PRICING_TESTS).then(|| reply.clone()));
        let (vsp, tests) = (sap.vsp().at(&proxy.url), active(&sap, PRICING_TESTS));
        vsp.run(&["delete", "CLAS", "ZCL_DEMO_PRICING", "--force"])
            .fails("SAP_ERROR")
            .says("exists, but cannot be read");
        assert_eq!(active(&sap, PRICING_TESTS), tests);
        let grep = || vsp.run(&["grep", "FOR TESTING", "--package", "$ZDEMO"]);
        grep().exits(7).says("ZCL_DEMO_PRICING (testclasses)");
        is_faulty.store(false, SeqCst);
        grep().ok().says("zcl_demo_pricing.clas.testclasses.abap");
    }
}

#[test]
fn a_plain_404_is_no_sign_that_an_object_or_its_text_elements_are_missing() {
    let sap = Sap::start();
    let proxy = sap.proxy(|request| {
        let is_hidden = request.path().contains("/textelements/") || request.path() == PRICING;
        is_hidden.then(|| Response::new(404, "Not Found"))
    });
    let vsp = sap.vsp().at(&proxy.url);
    vsp.call("WriteSource", writing("CLAS", "ZCL_DEMO_PRICING", &class_source("zcl_demo_pricing"))).says("any proxy");
    vsp.run(&["delete", "PROG", "ZDEMO_HELLO"]).fails("NOT_SUPPORTED").says("any proxy");
    assert!(proxy.requests().iter().all(|request| request.method != "DELETE" && !request.path().ends_with("/classes")));
}

#[test]
fn tests_that_a_colleague_added_after_a_kill_are_not_deleted() {
    let (sap, class) = (Sap::start(), class_url("zcl_new"));
    let input = writing("CLAS", "ZCL_NEW", &class_source("zcl_new")).to_string();
    let (vsp, _proxy) = killed_after(&sap, &sap.vsp(), is_activation, &["call", "WriteSource", &input], |_| {});
    sap.colleague().call("WriteSource", with(writing("CLAS", "ZCL_NEW", TESTS), "include", "testclasses")).ok();
    vsp.run(&["undo", "--force"]).fails("SOURCE_DRIFT").says("include testclasses").says("vsp history 1");
    assert_eq!(active(&sap, &format!("{class}/includes/testclasses")), TESTS);
}

#[test]
fn a_module_that_sap_laid_out_anew_is_restored_after_a_kill() {
    let (sap, module) = (Sap::start(), "/sap/bc/adt/functions/groups/zdemo_orders/fmodules/z_demo_order_total");
    let proxy_free = sap.vsp();
    let old = active(&sap, module);
    let file = proxy_free.write(
        "zdemo_orders.fugr.z_demo_order_total.abap",
        old.to_uppercase().replace("ENDFUNCTION", "EXIT.\nENDFUNCTION"),
    );
    let deploy = ["deploy", file.to_str().unwrap()];
    let (vsp, _proxy) = killed_after(&sap, &proxy_free, |request| request.method == "PUT", &deploy, |_| {});
    assert_ne!(latest(&sap, module), std::fs::read_to_string(file).unwrap().trim_end());
    vsp.run(&["undo"]).ok();
    assert!(latest(&sap, module) == old && is_active(&sap, module));
}

#[test]
fn the_shell_of_a_class_with_tests_is_removed_after_a_kill() {
    let sap = Sap::start();
    let input = json!({"objType": "CLAS", "oldName": "ZCL_DEMO_PRICING", "newName": "ZCL_NEW"}).to_string();
    let creates = |request: &Request| request.method == "POST" && request.path().ends_with("/classes");
    let (vsp, _proxy) = killed_after(&sap, &sap.vsp(), creates, &["call", "RenameObject", &input], |_| {});
    vsp.run(&["undo"]).ok().says("ZCL_NEW deleted");
    assert!(metadata(&sap, &class_url("zcl_new")).is_none() && is_active(&sap, PRICING));
}

#[test]
fn a_running_change_is_left_alone_and_a_repeated_one_is_not_undone_for_it() {
    let sap = Sap::start();
    let while_running = |vsp: &Vsp| {
        vsp.run(&["undo"]).fails("LOCKED").says("change 1 is still running");
        assert_eq!((&history(vsp)[0]["status"], &history(vsp)[0]["running"]), (&json!("uncertain"), &json!(true)));
    };
    let input = writing("PROG", "ZDEMO_HELLO", "REPORT zdemo_hello.").to_string();
    let write = ["call", "WriteSource", &input];
    let (vsp, _proxy) = killed_after(&sap, &sap.vsp(), |request| request.method == "PUT", &write, while_running);
    assert_eq!(history(&vsp)[0]["running"], Value::Null);
    vsp.run(&write).ok();
    vsp.run(&["undo", "1"]).fails("SOURCE_DRIFT").says("Undo change 2 first");
    vsp.run(&["undo"]).ok();
    vsp.run(&["undo"]).ok();
    assert!(latest(&sap, HELLO).contains("Hello,") && is_active(&sap, HELLO));
}

#[test]
fn a_change_that_happened_stays_done_when_its_undo_has_no_entry() {
    let (sap, new) = (Sap::start(), program_url("znew"));
    let vsp = sap.vsp();
    vsp.call("CreateObject", json!({"object_type": "PROG", "name": "ZNEW", "package_name": "$TMP"})).ok();
    vsp.run(&["activate", "PROG", "ZNEW"]).ok();
    vsp.run(EDIT_HELLO).ok();
    vsp.flags(&["--no-journal"]).run(&["undo"]).ok();
    assert!(active(&sap, HELLO).contains("Hello,"));
    vsp.run(&["undo"]).ok().says("cannot take back a first activation");
    vsp.run(&["undo"]).ok();
    assert_eq!(metadata(&sap, &new), None);
    assert!(history(&vsp).as_array().unwrap().iter().all(|change| change["status"] == "done"));
    vsp.run(&["history"]).ok().says("done, nothing to undo");
}

#[test]
fn a_first_activation_that_was_killed_is_not_called_failed() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.call("CreateObject", json!({"object_type": "PROG", "name": "ZNEW", "package_name": "$TMP"})).ok();
    let (vsp, _proxy) = killed_after(&sap, &vsp, is_activation, &["activate", "PROG", "ZNEW"], |_| {});
    vsp.run(&["undo"]).ok().says("cannot take back a first activation");
    assert_eq!((&history(&vsp)[0]["status"], &history(&vsp)[0]["nothingToUndo"]), (&json!("uncertain"), &json!(true)));
}

#[test]
fn a_write_that_sap_dropped_but_left_inactive_is_undone() {
    let sap = Sap::start();
    let (url, old) = (sap.url.clone(), active(&sap, HELLO));
    let proxy = sap.proxy(move |request| (request.method == "PUT").then(|| request.clone().with_body(&old).send(&url)));
    let vsp = sap.vsp().at(&proxy.url);
    vsp.run(EDIT_HELLO).fails("SAP_ERROR").says("has its old text, but is inactive");
    vsp.run(&["undo"]).ok();
    assert!(is_active(&sap, HELLO));
}

#[test]
fn a_damaged_or_unknown_record_is_never_written_and_spoils_no_other() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.call("WriteSource", writing("PROG", "ZNEW", "REPORT znew.")).ok();
    vsp.run(EDIT_HELLO).ok();
    vsp.call("WriteSource", writing("PROG", "ZOTHER", "REPORT zother.")).ok();
    let damage = "UPDATE record SET content = replace(content, 'Hello,', 'Hellp,') WHERE change = 2;
        UPDATE record SET type = 'WXYZ', content = replace(content, 'PROG', 'WXYZ'), checksum = NULL WHERE change = 3";
    rusqlite::Connection::open(vsp.home().join("data/journal.db")).unwrap().execute_batch(damage).unwrap();
    vsp.run(&["history"]).ok().says("create WXYZ ZOTHER");
    vsp.run(&["undo"]).fails("CONFIG").says("change 3 cannot be used").says("newer vsp");
    vsp.run(&["undo", "2"]).fails("CONFIG").says("is damaged");
    assert!(latest(&sap, HELLO).contains("Welcome,"));
    vsp.run(&["undo", "1"]).ok();
}

#[test]
fn methods_that_sap_sorts_on_activation_are_no_drift_but_other_code_is() {
    const DEFINITION: &str = "CLASS zcl_new DEFINITION PUBLIC.\n  PUBLIC SECTION.\n    METHODS: b, a.\nENDCLASS.\n";
    let sent =
        format!("{DEFINITION}CLASS zcl_new IMPLEMENTATION.\nMETHOD b.\nENDMETHOD.\nMETHOD a.\nENDMETHOD.\nENDCLASS.\n");
    for (code, is_same) in [("", true), ("EXIT.\n", false)] {
        let sap = Sap::start();
        let sorted = format!(
            "{DEFINITION}CLASS ZCL_NEW IMPLEMENTATION.\n\n\nMETHOD a.\n{code}ENDMETHOD.\n\n\nMETHOD b.\nENDMETHOD.\nENDCLASS."
        );
        let (same_user, is_armed) = (sap.vsp(), AtomicBool::new(true));
        let proxy = sap.proxy(move |request| {
            if is_activation(request) && is_armed.swap(false, SeqCst) {
                same_user.call("UpdateSource", json!({"object_url": class_url("zcl_new"), "source": sorted})).ok();
            }
            None
        });
        let vsp = sap.vsp().at(&proxy.url);
        vsp.write("d/zcl_new.clas.abap", &sent);
        let pushed = vsp.run(&["push", "d", "--package", "$ZDEMO_CORE"]);
        if !is_same {
            pushed.fails("SOURCE_DRIFT");
            vsp.run(&["undo"]).fails("SOURCE_DRIFT");
            continue;
        }
        pushed.ok();
        assert!(active(&sap, &class_url("zcl_new")).contains("ZCL_NEW IMPLEMENTATION"));
        assert!(!vsp.run(&["diff", "d"]).ok().stdout.contains("zcl_new"));
        vsp.run(&["undo"]).ok().says("ZCL_NEW deleted");
    }
}
