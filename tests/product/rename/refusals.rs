//! A rename that cannot be whole changes nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use regex::Regex;

use super::members::inheritance;
use super::{Project, class, program};
use crate::support::{Ran, Request, Response, Sap};

const RENAME: [&str; 4] = ["rename", "ZCL_BASE=>RUN", "start", "--write"];

/// Renames behind a proxy that edits the replies of one service.
fn with_replies(
    project: &Project,
    service: &'static str,
    edit: impl Fn(&str) -> String + Send + Sync + 'static,
) -> Ran {
    let url = project.sap.url.clone();
    let proxy = project.sap.proxy(move |request| {
        let reply = request.path().ends_with(service).then(|| request.send(&url))?;
        Some(Response { body: edit(&reply.body), ..reply })
    });
    project.vsp.at(&proxy.url).run(&RENAME)
}

#[test]
fn a_list_that_is_cut_stale_or_names_what_vsp_cannot_change_is_refused() {
    let project = inheritance();
    let before = project.pulled();
    let cut = |body: &str| body.replace("numberOfResults=\"", "numberOfResults=\"90");
    with_replies(&project, "usageReferences", cut).fails("REFUSED").says("SAP counts 90");

    let row = Regex::new(r#"(?s)<\w+:referencedObject uri="[^"]*zuser.*?</\w+:referencedObject>"#).unwrap();
    let stale = move |body: &str| row.replace(body, "").replace("numberOfResults", "counted");
    with_replies(&project, "usageReferences", stale).fails("REFUSED").says("lacks the use at zuser.prog.abap:3");

    let shifted = |body: &str| body.replace("#start=4,", "#start=2,");
    with_replies(&project, "usageSnippets", shifted).fails("REFUSED").says("zuser.prog.abap:2, but other code");

    let unknown = |body: &str| body.replace("programs/programs/zuser", "wdy/components/zuser");
    with_replies(&project, "usageReferences", unknown).fails("NOT_SUPPORTED").says("PROG/P ZUSER");

    for service in ["usageReferences", "usageSnippets", "navigation/target", "zcl_middle/source/main"] {
        let fails =
            move |request: &Request| request.path().ends_with(service).then(|| Response::exception(500, "X", "no"));
        let proxy = project.sap.proxy(fails);
        project.sap.vsp().at(&proxy.url).run(&RENAME).fails("SAP_ERROR");
    }
    assert_eq!(project.pulled(), before);
}

#[test]
fn one_use_outside_the_guards_stops_all() {
    let project = inheritance();
    let before = project.pulled();
    project.vsp.flags(&["--allowed-packages", "$OWN"]).run(&RENAME).exits(5).says("ZCL_LEAF");
    project.vsp.flags(&["--allowed-packages", "$OWN"]).run(&RENAME[..3]).exits(5);
    project.vsp.flags(&["--read-only"]).run(&RENAME).exits(5);
    assert_eq!(project.pulled(), before);
}

#[test]
fn a_line_that_a_colleague_adds_before_the_lock_is_kept_and_stops_the_rename() {
    let project = inheritance();
    let (colleague, has_edited) = (project.sap.colleague(), AtomicBool::new(false));
    let proxy = project.sap.proxy(move |request| {
        if request.target.contains("_action=LOCK") && !has_edited.swap(true, Ordering::SeqCst) {
            colleague
                .run(&["edit", "PROG", "ZUSER", "--old", "REPORT zuser.", "--new", "REPORT zuser.\n* theirs"])
                .ok();
        }
        None
    });
    project.vsp.at(&proxy.url).run(&RENAME).fails("SOURCE_DRIFT");
    let files = project.pulled();
    assert!(files["zuser.prog.abap"].contains("* theirs") && !files.values().any(|text| text.contains("start")));
}

#[test]
fn a_draft_that_uses_the_name_is_refused() {
    let project = inheritance();
    let input = serde_json::json!({"object_url": "PROG ZUSER", "old_string": "other->run( ).", "new_string": "IF.", "syntax_check": false});
    project.vsp.call("EditSource", input).fails("ACTIVATION_FAILED");
    project.vsp.run(&RENAME).fails("SOURCE_DRIFT").says("PROG ZUSER has an inactive draft");
}

#[test]
fn a_name_that_is_taken_or_would_be_hidden_is_refused() {
    let project = Project::serve(&[
        (
            "zcl_top.clas.abap",
            class(
                "zcl_top",
                "PUBLIC",
                "DATA above TYPE i.\nMETHODS m IMPORTING unused TYPE i.",
                "METHOD m.\nENDMETHOD.",
            ),
        ),
        (
            "zcl_box.clas.abap",
            class(
                "zcl_box",
                "PUBLIC INHERITING FROM zcl_top",
                "INTERFACES zif_outer.\nDATA size TYPE i.\nMETHODS: m REDEFINITION, constructor.\nTYPES ty TYPE i.",
                "METHOD m.\nDATA: local TYPE i, sized(3) TYPE c.\nlocal = size.\nENDMETHOD.\nMETHOD constructor.\nENDMETHOD.",
            ),
        ),
        ("zif_outer.intf.abap", "INTERFACE zif_outer PUBLIC.\nINTERFACES zif_inner.\nENDINTERFACE.".into()),
        ("zif_inner.intf.abap", "INTERFACE zif_inner PUBLIC.\nMETHODS n IMPORTING deep TYPE i.\nENDINTERFACE.".into()),
        ("zcl_sub.clas.abap", class("zcl_sub", "PUBLIC INHERITING FROM zcl_box", "DATA below TYPE i.", "")),
        ("zuser.prog.abap", program("zuser", "TYPES zcl_own TYPE i.\nDATA box TYPE REF TO zcl_box.")),
    ]);
    let rename = |object: &str, new: &str| project.vsp.run(&["rename", object, new]);
    for taken in ["above", "below", "local", "sized", "unused", "deep"] {
        rename("ZCL_BOX=>SIZE", taken).fails("ALREADY_EXISTS").says(&taken.to_uppercase());
    }
    rename("ZCL_BOX", "zcl_top").fails("ALREADY_EXISTS");
    rename("ZCL_BOX", "zcl_own").fails("ALREADY_EXISTS").says("zuser.prog.abap:2");
    for bad in ["size", "1st", "a-b", "a b", "x. DELETE FROM t", &"x".repeat(31), "constructor", "space"] {
        rename("ZCL_BOX=>SIZE", bad).fails("INVALID_INPUT");
    }
    rename("ZCL_BOX=>CONSTRUCTOR", "make").fails("INVALID_INPUT");
    rename("ZCL_BOX=>TY", "other").fails("NOT_SUPPORTED");
    rename("ZCL_BOX=>SIZ", "other").fails("NOT_FOUND").says("Did you mean SIZE?");
}

#[test]
fn force_renames_no_table_with_rows_and_nothing_that_vsp_cannot_change() {
    let sap = Sap::start();
    let rename = |words: &[&str]| sap.vsp().run(&[&["rename"], words, &["--write", "--force"]].concat());
    rename(&["TABL", "ZDEMO_ITEM", "zdemo_line"]).fails("REFUSED").says("has rows");
    rename(&["ZDEMO_ORDER_REPORT", "zdemo_list"]).fails("NOT_SUPPORTED").says("TRAN/T ZMORE");
    rename(&["DDLS", "ZDEMO_I_ORDER", "zdemo_i_sale"]).fails("NOT_SUPPORTED");
    rename(&["ZMORE_STOCK_EXT", "zmore_more"]).fails("NOT_SUPPORTED").says("append");
}

#[test]
fn a_failed_activation_puts_back_even_a_single_class() {
    let sap = Sap::start();
    let message = r#"<chkl:messages xmlns:chkl="http://www.sap.com/abapxml/checklist"><msg type="E" line="1"><shortText><txt>No</txt></shortText></msg></chkl:messages>"#;
    let has_failed = AtomicBool::new(false);
    let proxy = sap.proxy(move |request| {
        (request.path().ends_with("/activation") && !has_failed.swap(true, Ordering::SeqCst))
            .then(|| Response::ok(message))
    });
    let rename = ["rename", "ZCL_DEMO_PRICING=>DISCOUNT_PERCENT", "discount", "--write"];
    sap.vsp().at(&proxy.url).run(&rename).fails("ACTIVATION_FAILED");
    sap.vsp().run(&["get", "ZCL_DEMO_PRICING", "--version", "inactive"]).ok().says("METHOD discount_percent.");
}

#[test]
fn undo_does_not_break_code_that_has_taken_up_the_new_name() {
    for (old, new) in [("ZCL_DEMO_PRICING", "zcl_new"), ("ZCL_DEMO_PRICING=>DISCOUNT_PERCENT", "discount")] {
        let sap = Sap::start();
        let vsp = sap.vsp();
        vsp.run(&["rename", old, new, "--write"]).ok();
        let call = if new == "zcl_new" { "NEW zcl_new( )" } else { "NEW zcl_demo_pricing( )->discount( 1 )" };
        let source = format!("REPORT zdemo_hello.\nDATA(it) = {call}.");
        sap.colleague().run_with_input(&["write", "PROG", "ZDEMO_HELLO"], source).ok();
        vsp.run(&["undo"]).fails("REFUSED").says("PROG ZDEMO_HELLO");
        vsp.run(&["undo", "--force"]).ok();
    }
}

#[test]
fn undo_says_so_if_the_list_of_later_uses_is_cut() {
    let project = inheritance();
    let (url, is_cut) = (project.sap.url.clone(), Arc::new(AtomicBool::new(false)));
    let cuts = is_cut.clone();
    let proxy = project.sap.proxy(move |request| {
        let is_list = cuts.load(Ordering::SeqCst) && request.path().ends_with("usageReferences");
        let reply = is_list.then(|| request.send(&url))?;
        Some(Response { body: reply.body.replace("numberOfResults=\"", "numberOfResults=\"90"), ..reply })
    });
    let vsp = project.vsp.at(&proxy.url);
    vsp.run(&RENAME).ok();
    is_cut.store(true, Ordering::SeqCst);
    vsp.run(&["undo"]).ok().says("were not looked for: SAP counts more uses than it lists");
}

#[test]
fn a_table_function_follows_its_method_unless_it_has_a_draft() {
    let function = "define table function ZFUNCTION returns { id : abap.int4; } implemented by method zcl_base=>run;";
    let project = Project::serve(&[
        ("zcl_base.clas.abap", class("zcl_base", "PUBLIC", "CLASS-METHODS run.", "METHOD run.\nENDMETHOD.")),
        ("zfunction.ddls.asddls", function.into()),
    ]);
    project.vsp.run(&RENAME[..3]).ok().says("implemented by method zcl_base=>start;");
    let spoil = ["edit", "DDLS", "ZFUNCTION", "--old", "{", "--new", "{ {", "--no-syntax-check"];
    project.vsp.run(&spoil).fails("ACTIVATION_FAILED");
    project.vsp.run(&RENAME).exits(6).says("ZFUNCTION has an inactive draft");
}
