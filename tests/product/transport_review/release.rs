//! `vsp transport release --dry-run`

use serde_json::json;

use super::{LABELS, failing, may_change, save_draft};
use crate::support::{Mcp, Sap};

const DRY_RUN: [&str; 4] = ["transport", "release", LABELS, "--dry-run"];

#[test]
fn a_dry_run_gives_the_order_and_the_obstacles_and_only_reads() {
    let sap = Sap::start();
    let (vsp, proxy) = failing(&sap, |_| false);
    let vsp = may_change(&vsp);
    vsp.run(&DRY_RUN).ok().says("Would release SBXK900002, then SBXK900001.");
    vsp.run(&["transport", "release", "SBXK900004", "--dry-run"]).exits(1).says("unclassified");

    save_draft(&sap.colleague(), "PROG ZSHIP_MANIFEST", LABELS, "REPORT zship_manifest.");
    let plan = vsp.run(&[&DRY_RUN[..], &["--json"]].concat()).exits(1).json();
    assert_eq!(plan["wouldRelease"], json!(["SBXK900002", "SBXK900007", LABELS]));
    let obstacles = [
        "SBXK900001 holds the open task SBXK900007 of COLLEAGUE",
        "PROG ZSHIP_MANIFEST is inactive: it has a draft by COLLEAGUE",
    ];
    assert_eq!(plan["obstacles"], json!(obstacles));
    assert!(proxy.requests().iter().all(|request| ["GET", "HEAD"].contains(&request.method.as_str())));
}

#[test]
fn an_object_that_cannot_be_read_leaves_the_answer_open() {
    let sap = Sap::start();
    let (vsp, _proxy) = failing(&sap, |request| request.path().ends_with("zcl_ship_label"));
    may_change(&vsp).run(&DRY_RUN).exits(7).says("Could not be read: CLAS ZCL_SHIP_LABEL");
}

#[test]
fn the_approver_of_a_release_sees_its_plan() {
    let sap = Sap::start();
    let vsp = may_change(&sap.vsp());
    let mut mcp = Mcp::start(&vsp, &["mcp", "--mode", "expert", "--propose-only"]);
    let proposed =
        mcp.call("propose_release_transport", json!({"transport": LABELS, "confirm_destructive": true})).ok();
    let id = proposed.json["proposalId"].as_str().unwrap();
    vsp.run(&["proposals", "show", id]).ok().says("Would release SBXK900002, then SBXK900001.");
    vsp.run(&["proposals", "approve", id, "--yes"]).ok();
    vsp.run(&DRY_RUN).ok().says("already released");
}
