//! `vsp transport add` and `remove`

use serde_json::json;

use super::{CORRECTIONS, LABELS, TRACKING, failing, may_change, on_release, write};
use crate::support::{Mcp, Response, Sap, Vsp};

const ADD: [&str; 4] = ["transport", "add", CORRECTIONS, "ZSHIP_MANIFEST"];
const REMOVE: [&str; 4] = ["transport", "remove", LABELS, "zcl_ship_label.clas.abap"];

fn entries(vsp: &Vsp, number: &str) -> Vec<String> {
    let listed = vsp.run(&["transport", "get", number]).ok().stdout;
    listed.lines().map(str::trim).filter(|line| !line.starts_with("SBXK")).map(Into::into).collect()
}

#[test]
fn an_object_moves_from_one_request_to_another_and_both_can_be_released() {
    for release in ["758", "cloud"] {
        let (_sap, vsp) = on_release(release);
        assert_eq!(vsp.run(&REMOVE).ok().stdout, "Removed R3TR CLAS ZCL_SHIP_LABEL from SBXK900002.\n");
        vsp.run(&REMOVE).fails("NOT_FOUND");
        vsp.run(&[&ADD[..], &["CLAS", "ZCL_SHIP_LABEL", "PROG ZSHIP_MANIFEST"]].concat()).ok().says("to SBXK900004");
        vsp.run(&ADD).ok().says("was already in SBXK900004");
        assert_eq!(entries(&vsp, CORRECTIONS), ["R3TR PROG ZSHIP_MANIFEST", "R3TR CLAS ZCL_SHIP_LABEL"]);
        for number in [LABELS, CORRECTIONS] {
            vsp.run(&["transport", "release", number]).ok();
        }
        vsp.run(&ADD).fails("INVALID_INPUT").says("is released");
    }
}

#[test]
fn an_old_release_says_that_it_cannot() {
    for release in ["740", "750"] {
        let (_sap, vsp) = on_release(release);
        vsp.run(&ADD).fails("NOT_SUPPORTED");
        vsp.run(&REMOVE).fails("NOT_SUPPORTED");
    }
}

#[test]
fn parts_deleted_objects_and_what_a_released_task_handed_over_can_be_removed() {
    let sap = Sap::start();
    let colleague = may_change(&sap.colleague());
    colleague.run(&["transport", "remove", TRACKING, "LIMU", "METH", "zcl_parcel", "postage"]).ok();
    assert_eq!(entries(&colleague, TRACKING).len(), 3);
    colleague.run(&["transport", "remove", TRACKING, "ZCL_PARCEL"]).ok();
    assert_eq!(entries(&colleague, TRACKING), ["R3TR PROG ZPARCEL_TRACK"]);

    let vsp = may_change(&sap.vsp());
    write(&vsp, &["PROG", "ZGONE"], CORRECTIONS, "REPORT zgone.");
    vsp.call("DeleteObject", json!({"object_url": "PROG ZGONE"})).ok();
    vsp.run(&["transport", "remove", CORRECTIONS, "PROG", "ZGONE"]).ok();

    vsp.run(&["transport", "release", "SBXK900002"]).ok();
    vsp.run(&REMOVE).ok().says("from SBXK900001");
    vsp.run(&["transport", "add", LABELS, "ZCL_SHIP_LABEL"]).ok().says("Created the task SBXK900007");
}

#[test]
fn a_transport_of_copies_takes_what_another_request_holds() {
    let sap = Sap::start();
    let vsp = may_change(&sap.vsp());
    let copies = vsp.run(&["transport", "create", "Trial", "--type", "copies", "--target", "QAS"]).ok().stdout;
    let copies = copies.trim();
    vsp.run(&["transport", "add", copies, "ZCL_SHIP_LABEL"]).ok().says(&format!("to {copies}"));
    vsp.run(&["transport", "release", copies, "--dry-run"]).exits(1).says("locked in request SBXK900001");
    vsp.run(&["transport", "release", copies, "--dry-run", "--ignore-locks"]).ok();
    vsp.run(&["transport", "release", copies, "--ignore-locks"]).ok();
    vsp.run(&["transport", "diff", LABELS]).ok().says("CLAS ZCL_SHIP_LABEL: new -> active\n");
}

#[test]
fn owners_guards_and_every_object_are_checked_before_anything_is_sent() {
    let sap = Sap::start();
    let (vsp, proxy) = failing(&sap, |_| false);
    let allowed = may_change(&vsp);
    for command in [ADD, REMOVE] {
        vsp.run(&command).fails("REFUSED");
        for guard in ["--read-only", "--transport-read-only", "--allowed-transports=X*", "--allowed-packages=ZOTHER"] {
            allowed.flags(&[guard]).run(&command).fails("REFUSED");
        }
        allowed.env("SAP_USER", "COLLEAGUE").run(&command).fails("LOCKED").says("belongs to DEVELOPER");
    }
    for (object, code) in [
        ("ZCL_SHIP_LABEL", "LOCKED"),
        ("ZDEMO_HELLO", "INVALID_INPUT"),
        ("PROG ZNONE", "NOT_FOUND"),
        ("R3TR TABU T000", "NOT_SUPPORTED"),
        ("LIMU", "INVALID_INPUT"),
    ] {
        allowed.run(&[&ADD[..], &[object]].concat()).fails(code);
    }
    assert!(proxy.requests().iter().all(|request| request.method != "PUT" && !request.path().ends_with("/tasks")));
}

#[test]
fn reading_back_decides() {
    for (command, number, before) in [(ADD, CORRECTIONS, 0), (REMOVE, LABELS, 1)] {
        for (reaches_sap, reply, code) in [
            (false, Response::ok(""), "SAP_ERROR"),
            (false, Response::dropped(), "OUTCOME_UNCERTAIN"),
            (true, Response::dropped(), ""),
        ] {
            let sap = Sap::start();
            let url = sap.url.clone();
            let proxy = sap.proxy(move |request| {
                (request.method == "PUT").then(|| {
                    if reaches_sap {
                        request.send(&url);
                    }
                    reply.clone()
                })
            });
            let ran = may_change(&sap.vsp().at(&proxy.url)).run(&command);
            drop(if code.is_empty() { ran.ok() } else { ran.fails(code) });
            assert_eq!(entries(&sap.vsp(), number).len() != before, reaches_sap);
        }
    }
}

#[test]
fn a_failure_midway_names_what_was_done() {
    let sap = Sap::start();
    let (vsp, _proxy) = failing(&sap, |request| request.method == "PUT" && request.body.contains("CPUB"));
    let ran = may_change(&vsp).env("SAP_USER", "COLLEAGUE").run(&["transport", "remove", TRACKING, "ZCL_PARCEL"]);
    assert_ne!(ran.says("already done by this call: Removed LIMU METH ZCL_PARCEL WHEREABOUTS").code, 0);
}

#[test]
fn proposals_wait_for_their_approval() {
    let sap = Sap::start();
    let vsp = may_change(&sap.vsp());
    let mut mcp = Mcp::start(&vsp, &["mcp", "--mode", "expert", "--propose-only"]);
    let edit = |number, object| json!({"transport": number, "object_urls": [object], "confirm_destructive": true});
    mcp.call("propose_remove_from_transport", edit(TRACKING, "ZCL_PARCEL")).fails("LOCKED");
    let addition = json!({"transport": CORRECTIONS, "object_urls": ["ZSHIP_MANIFEST"]});
    for (tool, arguments, number, after) in [
        ("propose_add_to_transport", addition, CORRECTIONS, 1),
        ("propose_remove_from_transport", edit(LABELS, "ZCL_SHIP_LABEL"), LABELS, 0),
    ] {
        let proposed = mcp.call(tool, arguments).ok().json;
        assert_ne!(entries(&vsp, number).len(), after);
        vsp.run(&["proposals", "approve", proposed["proposalId"].as_str().unwrap(), "--yes"]).ok();
        assert_eq!(entries(&vsp, number).len(), after);
    }
}
