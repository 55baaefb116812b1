//! Moving an object to another package.

use super::*;
use crate::support::{Served, refactoring};

pub const MOVE_HELLO: &[&str] = &["move", "PROG", "ZDEMO_HELLO", "$TMP"];
const GROUP: &str = "/sap/bc/adt/functions/groups/zdemo_orders";
const MAY_TRANSPORT: &[&str] = &["--allow-transportable-edits"];

pub fn package_of(sap: &Sap, url: &str) -> String {
    let xml = metadata(sap, url).unwrap();
    let name =
        regex::Regex::new(r#"<adtcore:packageRef[^>]*adtcore:name="([^"]*)"|adtcore:packageName="([^"]*)""#).unwrap();
    name.captures(&xml).unwrap().iter().skip(1).flatten().next().unwrap().as_str().into()
}

/// As a colleague does it in another editor.
pub fn move_behind_the_back(sap: &Sap, url: &str, package: &str) -> bool {
    let body = refactoring::package_change(url, package);
    Colleague::new(sap).session(|send| send("POST", "/sap/bc/adt/refactorings?step=execute", &body).status == 200)
}

fn is_execution(request: &Request) -> bool {
    request.target.contains("step=execute")
}

over_each_transport!(a_move_is_journalled_and_undone_and_leaves_drafts_alone);

fn a_move_is_journalled_and_undone_and_leaves_drafts_alone(sap: &Sap, vsp: &Vsp) {
    assert!(Colleague::new(sap).save(HELLO, "\" theirs"));
    let texts = || (active(sap, HELLO), latest(sap, HELLO));
    let before = texts();
    vsp.run(&[MOVE_HELLO, &["--dry-run"]].concat()).ok().says("nothing was changed");
    assert_eq!(package_of(sap, HELLO), "$ZDEMO");
    vsp.run(MOVE_HELLO).ok().says("PROG ZDEMO_HELLO moved from $ZDEMO to $TMP (change 1).");
    assert_eq!(package_of(sap, HELLO), "$TMP");
    vsp.run(MOVE_HELLO).ok().says("Nothing to change");
    vsp.run(&["history", "1"]).ok().says("move PROG ZDEMO_HELLO").says("-$ZDEMO\n+$TMP\n");
    vsp.run(&["undo"]).ok().says("moved from $TMP to $ZDEMO (change 2)");
    assert_eq!(package_of(sap, HELLO), "$ZDEMO");
    vsp.run(&["undo", "2"]).ok();
    assert_eq!((package_of(sap, HELLO), texts()), ("$TMP".into(), before));
}

#[test]
fn both_packages_are_guarded_before_any_lock_and_in_an_undo() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    let refuse = |command: &[&str]| {
        for (allowed, other) in [("$TMP", "$ZDEMO"), ("$ZDEMO", "$TMP")] {
            let sent = proxy.requests().len();
            vsp.flags(&["--allowed-packages", allowed]).run(command).fails("REFUSED").says(&format!("package {other}"));
            assert!(proxy.requests()[sent..].iter().all(|request| request.method == "GET"));
        }
    };
    refuse(MOVE_HELLO);
    vsp.flags(&["--allowed-packages", "$TMP,$ZDEMO"]).run(MOVE_HELLO).ok();
    refuse(&["undo"]);
    vsp.flags(&["--allowed-packages", "$ZDEMO"]).run(EDIT_HELLO).fails("REFUSED");
    vsp.flags(&["--allowed-packages", "$TMP"]).run(EDIT_HELLO).ok();
}

#[test]
fn a_transportable_package_on_either_side_needs_a_request_and_the_guards_consent() {
    let sap = Sap::start();
    let (vsp, allowed) = (sap.vsp(), sap.vsp().flags(MAY_TRANSPORT));
    let into = ["move", "ZDEMO_HELLO", "ZSHIP", "--transport", "SBXK900001"];
    allowed.run(&into[..3]).fails("INVALID_INPUT").says("needs a transport request");
    vsp.run(&into).fails("REFUSED");
    allowed.flags(&["--allowed-transports", "QAS*"]).run(&into).fails("REFUSED");
    allowed.run(&into).ok().says("undo cannot take this back");
    vsp.run(&["transport", "get", "SBXK900001"]).ok().says("ZDEMO_HELLO");
    for dry_run in [&[][..], &["--dry-run"]] {
        allowed.flags(&["--allowed-transports", "QAS*"]).run(&[&["undo"], dry_run].concat()).fails("REFUSED");
        vsp.run(&[MOVE_HELLO, dry_run].concat()).fails("REFUSED");
    }
    allowed.run(&[MOVE_HELLO, &["--transport", "SBXK900003"]].concat()).fails("INVALID_INPUT").says("SBXK900001");
    assert_eq!(package_of(&sap, HELLO), "ZSHIP");
    allowed.run(&["undo"]).ok().says("are not transported");
    assert_eq!(package_of(&sap, HELLO), "$ZDEMO");
    assert_nothing_open(&sap);
}

#[test]
fn a_request_that_only_the_preview_names_is_guarded() {
    let sap = Sap::start();
    let proxy = sap.proxy(|request| {
        let preview = "<genericRefactoring><transport>SBXK900001</transport></genericRefactoring>";
        request.target.contains("step=preview").then(|| Response::ok(preview).with_header("content-type", "text/xml"))
    });
    sap.vsp().at(&proxy.url).run(MOVE_HELLO).fails("REFUSED").says("SBXK900001");
    assert!(!proxy.requests().iter().any(is_execution));
}

#[test]
fn a_group_takes_its_parts_along_and_the_mirror_follows() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let hits = |package| vsp.run(&["grep", "^FUNCTION z_demo_order_total", "-i", "-l", "--package", package]).code;
    assert_eq!([hits("$ZDEMO_API"), hits("$ZDEMO_CORE")], [0, 1]);
    let texts = "/sap/bc/adt/textelements/functiongroups/zdemo_orders";
    for part in ["Z_DEMO_ORDER_TOTAL", "FINC LZDEMO_ORDERSTOP", texts] {
        vsp.run(&["move", part, "$ZDEMO_CORE"]).fails("INVALID_INPUT").says("Move FUGR ZDEMO_ORDERS");
    }
    vsp.run(&["move", "FUGR", "ZDEMO_ORDERS", "$ZDEMO_CORE"]).ok();
    for url in [GROUP, &format!("{GROUP}/fmodules/z_demo_order_total"), texts] {
        assert_eq!(package_of(&sap, url), "$ZDEMO_CORE", "{url}");
    }
    assert_eq!([hits("$ZDEMO_API"), hits("$ZDEMO_CORE")], [1, 0]);
}

#[test]
fn what_cannot_be_moved_is_refused_with_the_next_step() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.run(&["move", "PROG", "ZDEMO_HELLO"]).fails("INVALID_INPUT").says("single quotes");
    vsp.run(&["move", "ZDEMO_HELLO"]).fails("INVALID_INPUT").says("single quotes");
    vsp.run(&["move", "ZDEMO_HELLO", "$NONE"]).fails("NOT_FOUND").says("no package $NONE");
    vsp.run(&["move", "PROG", "ZNONE", "$TMP"]).fails("NOT_FOUND");
    vsp.run(&["move", "$ZDEMO_CORE", "$TMP"]).fails("NOT_SUPPORTED").says("superpackage");
    vsp.run(&["move", "zcl_demo_order.clas.testclasses.abap", "$TMP"]).fails("INVALID_INPUT").says("Move CLAS");
    Colleague::new(&sap).session(|send| {
        assert_eq!(send("POST", &format!("{HELLO}?_action=LOCK&accessMode=MODIFY"), "").status, 200);
        vsp.run(MOVE_HELLO).fails("LOCKED").says("COLLEAGUE");
    });
    assert_eq!(vsp.call("ListChanges", json!({})).ok().json()["changes"], json!([]));
}

#[test]
fn undo_refuses_after_someone_elses_move_but_not_after_their_edit() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.run(MOVE_HELLO).ok();
    for package in ["$ZDEMO_CORE", "$ZDEMO"] {
        assert!(move_behind_the_back(&sap, HELLO, package));
        vsp.run(&["undo", "--force"]).fails("SOURCE_DRIFT").says(&format!("moved to package {package} since"));
    }
    assert!(move_behind_the_back(&sap, HELLO, "$TMP") && Colleague::new(&sap).edit(HELLO, "\" theirs"));
    vsp.run(&["undo"]).ok();
    assert!(package_of(&sap, HELLO) == "$ZDEMO" && active(&sap, HELLO).ends_with("\" theirs"));
}

#[test]
fn an_execution_without_effect_is_no_success() {
    let sap = Sap::start();
    let proxy = sap.proxy(|request| is_execution(request).then(|| Response::ok("")));
    let vsp = sap.vsp().at(&proxy.url);
    vsp.run(MOVE_HELLO).fails("SAP_ERROR").says("still in $ZDEMO").says("Nothing was changed");
    vsp.run(&["undo"]).fails("NOT_FOUND");
}

#[test]
fn a_proposal_shows_both_packages_and_is_tied_to_the_old_one() {
    let sap = Sap::start();
    let (vsp, served) = (sap.vsp(), Served::start(&sap.vsp(), &["--allowed-packages", "$ZDEMO*"]));
    let key = served.key("agent", "mcp:read,mcp:propose");
    let propose = |package: &str| {
        let arguments = json!({"object_name": "ZDEMO_HELLO", "new_package": package});
        served.call(&key, "propose_ai_tool_action", json!({"tool": "MoveObject", "arguments": arguments}))
    };
    propose("$TMP").fails("REFUSED");
    let [first, second] = ["$ZDEMO_CORE", "$ZDEMO_DATA"].map(|package| propose(package).ok().json);
    assert!(first["diff"].as_str().unwrap().ends_with("-$ZDEMO\n+$ZDEMO_CORE\n"), "{first}");
    let approve = |it: &Value| served.vsp.run(&["proposals", "approve", it["proposalId"].as_str().unwrap(), "--yes"]);
    approve(&first).ok();
    approve(&second).fails("SOURCE_DRIFT");
    vsp.run(&["ls", "$ZDEMO_CORE"]).ok().says("ZDEMO_HELLO");
}

#[test]
fn each_release_moves_or_says_what_it_lacks() {
    for (release, lack) in [("740", Some("no ADT service for moving")), ("750", None), ("758", None), ("cloud", None)] {
        let sap = Sap::serve(&["--release", release]);
        let tunnel = ["--adt-via", "rfc", "--rfc-port", &sap.rfc_port.to_string()];
        let vsp = sap.vsp().flags(if release < "758" { &tunnel } else { &[] }).flags(MAY_TRANSPORT);
        let ran = vsp.run(&["move", "CLAS", "ZCL_DEMO_PRICING", "$ZDEMO_DATA"]);
        if let Some(lack) = lack {
            ran.fails("NOT_SUPPORTED").says(lack);
        } else {
            ran.ok();
            assert_eq!(package_of(&sap, PRICING), "$ZDEMO_DATA", "{release}");
            vsp.run(&["undo"]).ok();
        }
        assert_eq!(package_of(&sap, PRICING), "$ZDEMO_CORE", "{release}");
        if release == "cloud" {
            vsp.run(&["move", "ZCL_DEMO_PRICING", "ZSHIP", "--transport", "SBXK900001"]).ok();
            vsp.run(&["undo"]).fails("NOT_AUTHORIZED").says("into a local one");
        }
        assert_nothing_open(&sap);
    }
}
