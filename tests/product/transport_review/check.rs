//! `vsp transport check`

use serde_json::Value;

use super::{CORRECTIONS, LABELS, TRACKING, failing, may_change, on_release, release_copy_of, save_draft, write};
use crate::support::{Sap, Vsp};

/// Each finding and warning as its kind and its object.
fn check(vsp: &Vsp, numbers: &[&str], exit_code: i32) -> Vec<String> {
    let result = vsp.run(&[&["transport", "check", "--json"], numbers].concat()).exits(exit_code).json();
    let all = ["findings", "warnings"].into_iter().flat_map(|list| result[list].as_array().unwrap());
    all.map(|it: &Value| format!("{} {}", it["kind"].as_str().unwrap(), it["object"].as_str().unwrap())).collect()
}

const LOCAL: &str = "local CLAS ZCL_PARCEL_FAKE_CARRIER";

#[test]
fn what_is_local_or_only_in_another_request_is_found_on_every_system() {
    for release in ["740", "750", "758", "cloud"] {
        let (_sap, vsp) = on_release(release);
        let vsp = vsp.env("SAP_USER", "COLLEAGUE");
        assert_eq!(check(&vsp, &[TRACKING], 1), [LOCAL, "onlyInOtherRequest CLAS ZCL_SHIP_LABEL"], "{release}");
    }
}

#[test]
fn a_request_that_goes_along_or_went_before_is_no_finding() {
    let sap = Sap::start();
    let vsp = may_change(&sap.vsp());
    vsp.run(&["transport", "check", LABELS]).ok().says("passed: 0 findings in 1 object").says("dynamic calls");
    // The version that it has exported does not use the local class.
    assert!(check(&vsp, &["SBXK800001"], 0).is_empty());
    assert_eq!(check(&vsp, &[TRACKING, LABELS, TRACKING], 1), [LOCAL]);
    vsp.run(&["transport", "release", LABELS]).ok();
    assert_eq!(check(&vsp, &[TRACKING], 1), [LOCAL]);
    vsp.run(&["transport", "add", CORRECTIONS, "ZCL_SHIP_LABEL"]).ok();
    assert_eq!(check(&vsp, &[TRACKING], 1), [LOCAL, "changedInOtherRequest CLAS ZCL_SHIP_LABEL"]);
}

#[test]
fn tables_modules_and_messages_count_but_comments_and_variables_do_not() {
    let sap = Sap::start();
    let source = "REPORT zuses.\nDATA zdemo_item TYPE zdemo_order-status. \" zdemo_customer\nCLEAR zdemo_item.\n\
        CALL FUNCTION 'Z_DEMO_ORDER_TOTAL'.\nMESSAGE e001(zdemo).";
    write(&sap.vsp(), &["PROG", "ZUSES"], CORRECTIONS, source);
    let expected = ["local MSAG ZDEMO", "local TABL ZDEMO_ORDER", "local FUNC Z_DEMO_ORDER_TOTAL"];
    assert_eq!(check(&sap.vsp(), &[CORRECTIONS], 1), expected);
}

#[test]
fn another_users_draft_is_found() {
    let sap = Sap::start();
    save_draft(&sap.colleague(), "PROG ZSHIP_MANIFEST", LABELS, "REPORT zship_manifest.");
    sap.vsp()
        .run(&["transport", "check", LABELS])
        .exits(1)
        .says("ZSHIP_MANIFEST is inactive: it has a draft by COLLEAGUE");
}

#[test]
fn no_failed_request_passes_for_a_clean_result() {
    let sap = Sap::start();
    let (vsp, proxy) = failing(&sap, |_| false);
    check(&vsp, &[TRACKING], 1);
    let mut reads = proxy.requests();
    reads.retain(|request| {
        ["parcel", "ship"].iter().any(|name| (request.target.clone() + &request.body).to_lowercase().contains(name))
    });
    assert!(reads.len() >= 10, "{}", reads.len());
    for read in reads {
        let target = read.target.clone();
        let (vsp, _proxy) = failing(&sap, move |request| request.target == read.target && request.body == read.body);
        let ran = vsp.run(&["transport", "check", TRACKING]);
        assert!(ran.code == 7 && ran.stdout.contains("could not be read: "), "{target}: {ran:?}");
    }
}

#[test]
fn a_new_object_that_is_only_copied_left_out_in_part_or_deleted_is_named() {
    let sap = Sap::start();
    let vsp = may_change(&sap.vsp());
    let class = "CLASS zcl_new DEFINITION PUBLIC.\nPUBLIC SECTION.\nCLASS-METHODS m.\nENDCLASS.\n\
        CLASS zcl_new IMPLEMENTATION.\nMETHOD m.\nENDMETHOD.\nENDCLASS.";
    write(&vsp, &["CLAS", "ZCL_NEW"], LABELS, class);
    write(&vsp, &["PROG", "ZUSES"], CORRECTIONS, "REPORT zuses.\nzcl_new=>m( ).");
    release_copy_of(&vsp, "ZCL_NEW");
    assert_eq!(check(&vsp, &[CORRECTIONS], 1), ["onlyInOtherRequest CLAS ZCL_NEW"]);
    vsp.run(&["transport", "remove", LABELS, "ZCL_NEW"]).ok();
    assert_eq!(check(&vsp, &[CORRECTIONS], 0), ["neverReleased CLAS ZCL_NEW"]);
    vsp.run(&["transport", "add", CORRECTIONS, "LIMU", "METH", "ZCL_NEW", "M"]).ok();
    vsp.run(&["transport", "check", CORRECTIONS]).ok().says("travels only in part");
    vsp.run(&["delete", "CLAS", "ZCL_NEW", "--transport", CORRECTIONS]).ok();
    assert_eq!(check(&vsp, &[CORRECTIONS], 1), ["deleted CLAS ZCL_NEW"]);
}
