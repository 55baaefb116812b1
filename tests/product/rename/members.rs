//! Methods and attributes.

use regex::Regex;
use serde_json::json;

use super::{Project, class, program};
use crate::support::Sap;

pub fn inheritance() -> Project {
    Project::serve(&[
        (
            "zcl_base.clas.abap",
            class(
                "zcl_base",
                "PUBLIC",
                "METHODS: §run, twice IMPORTING run TYPE i OPTIONAL.",
                "METHOD §run.\nENDMETHOD.\nMETHOD twice.\n§run( ). me->§run( ). DATA(copy) = run.\nENDMETHOD.",
            ),
        ),
        (
            "zcl_base.clas.testclasses.abap",
            class("ltd", "INHERITING FROM zcl_base", "METHODS §run REDEFINITION.", "METHOD §run.\nENDMETHOD."),
        ),
        ("zcl_middle.clas.abap", class("zcl_middle", "PUBLIC INHERITING FROM zcl_base", "", "")),
        (
            "far/zcl_leaf.clas.abap",
            class(
                "zcl_leaf",
                "PUBLIC INHERITING FROM zcl_middle",
                "METHODS §RUN REDEFINITION.",
                "METHOD §RUN.\nsuper->§run( ).\nENDMETHOD.",
            ),
        ),
        ("zcl_other.clas.abap", class("zcl_other", "PUBLIC", "METHODS run.", "METHOD run.\nrun( ).\nENDMETHOD.")),
        (
            "zuser.prog.abap",
            program(
                "zuser",
                "DATA: base TYPE REF TO zcl_base, leaf TYPE REF TO zcl_leaf, other TYPE REF TO zcl_other.\n\
                 other->run( ). base->§run( ). leaf->§run( ).\n\
                 CALL METHOD leaf->§run. \" then run it\n\
                 CALL METHOD base->('RUN').",
            ),
        ),
    ])
}

#[test]
fn a_method_is_renamed_in_its_redefinitions_and_calls_and_namesakes_stay() {
    let project = inheritance();
    let ran = project.assert_renames(&project.vsp, "ZCL_BASE=>RUN", "start", None);
    ran.says("in 12 places").says("zuser.prog.abap:5: literal: CALL METHOD").says("zuser.prog.abap:4: comment:");
    project.assert_renames(&project.vsp, "zcl_leaf->run", "start", None).says("declared in CLAS ZCL_BASE");
}

#[test]
fn subclasses_outside_the_searched_packages_are_found_through_where_used() {
    let project = inheritance();
    let diff = project.vsp.run(&["rename", "ZCL_BASE=>RUN", "start", "--package", "$OWN_FAR"]).ok().stdout;
    assert_eq!(diff, project.vsp.run(&["rename", "ZCL_BASE=>RUN", "start"]).ok().stdout);
    assert!(diff.contains("+METHOD START.") && diff.contains("+CALL METHOD leaf->start."), "{diff}");
}

/// Real systems give one snippet for a line, and may leave out the METHOD statements.
#[test]
fn a_list_with_only_some_positions_of_each_object_is_enough() {
    let project = inheritance();
    let (url, snippet) = (project.sap.url.clone(), Regex::new(r"(?s)<\w+:codeSnippet .*?</\w+:codeSnippet>").unwrap());
    let proxy = project.sap.proxy(move |request| {
        let mut reply = request.path().ends_with("usageSnippets").then(|| request.send(&url))?;
        let is_kept = |text: &str| text.contains("CALL METHOD") || text.contains("super");
        let thinned =
            snippet.replace_all(
                &reply.body,
                |found: &regex::Captures| {
                    if is_kept(&found[0]) { found[0].to_owned() } else { String::new() }
                },
            );
        assert_ne!(thinned, reply.body);
        reply.body = thinned.into_owned();
        Some(reply)
    });
    project.assert_renames(&project.sap.vsp().at(&proxy.url), "ZCL_BASE=>RUN", "start", None);
}

#[test]
fn an_interface_method_takes_its_implementations_and_aliases_of_the_same_name_along() {
    let project = Project::serve(&[
        ("zif_job.intf.abap", "INTERFACE zif_job PUBLIC.\nMETHODS §run.\nENDINTERFACE.".into()),
        (
            "zif_big.intf.abap",
            "INTERFACE zif_big PUBLIC.\nINTERFACES zif_job.\nALIASES §run FOR zif_job~§run.\nENDINTERFACE.".into(),
        ),
        ("zif_other.intf.abap", "INTERFACE zif_other PUBLIC.\nMETHODS run.\nENDINTERFACE.".into()),
        (
            "zcl_same.clas.abap",
            class(
                "zcl_same",
                "PUBLIC",
                "INTERFACES: zif_job FINAL METHODS §run, zif_other.\nALIASES §run FOR zif_job~§run.",
                "METHOD §run.\nENDMETHOD.\nMETHOD zif_other~run.\n§run( ). zif_job~§run( ).\nENDMETHOD.",
            ),
        ),
        (
            "zcl_else.clas.abap",
            class(
                "zcl_else",
                "PUBLIC",
                "INTERFACES zif_job.\nALIASES go FOR zif_job~§run.\nMETHODS run.",
                "METHOD zif_job~§run.\ngo( ). run( ).\nENDMETHOD.\nMETHOD run.\nENDMETHOD.",
            ),
        ),
        (
            "zuser.prog.abap",
            program(
                "zuser",
                "DATA: job TYPE REF TO zif_job, big TYPE REF TO zif_big, same TYPE REF TO zcl_same, two TYPE REF TO zcl_else.\n\
                 job->§run( ).\nbig->§run( ).\nsame->§run( ).\nsame->zif_other~run( ).\ntwo->go( ).\ntwo->run( ).\n\
                 two->zif_job~§run( ).",
            ),
        ),
    ]);
    for spelling in ["ZIF_JOB=>RUN", "ZCL_SAME=>RUN", "ZCL_ELSE=>ZIF_JOB~RUN"] {
        project.assert_renames(&project.vsp, spelling, "start", None);
    }
    project.vsp.run(&["rename", "ZCL_ELSE=>GO", "x"]).fails("NOT_SUPPORTED").says("Rename ZIF_JOB=>RUN");
}

#[test]
fn an_attribute_is_told_from_parameters_components_and_locals() {
    let project = Project::serve(&[
        (
            "zcl_box.clas.abap",
            class(
                "zcl_box",
                "PUBLIC",
                "CLASS-DATA: BEGIN OF §size, size TYPE i, END OF §size.\nMETHODS: set IMPORTING size TYPE i, show.",
                "METHOD set.\nme->§size-size = size.\nENDMETHOD.\nMETHOD show.\nset( size = §size-size ).\nENDMETHOD.",
            ),
        ),
        ("zuser.prog.abap", program("zuser", "DATA size TYPE i.\nsize = zcl_box=>§size-size.")),
    ]);
    project.assert_renames(&project.vsp, "ZCL_BOX=>SIZE", "extent", None);
}

#[test]
fn a_local_class_keeps_its_method_apart_from_a_namesake_in_another_program() {
    let code = |mark: &str| {
        let lcl = class("lcl", "", &format!("METHODS {mark}run."), &format!("METHOD {mark}run.\nENDMETHOD."));
        format!("{lcl}START-OF-SELECTION.\nNEW lcl( )->{mark}run( ).")
    };
    let project =
        Project::serve(&[("za.prog.abap", program("za", &code("§"))), ("zb.prog.abap", program("zb", &code("")))]);
    project.assert_renames(&project.vsp, "ZA=>RUN", "start", None);
    project.assert_renames(&project.vsp, "PROG ZA=>LCL=>RUN", "start", None);
}

#[test]
fn an_agent_previews_renames_and_undoes_in_the_default_mode() {
    let sap = Sap::start();
    let (vsp, mut input) = (sap.vsp(), json!({"object_url": "ZIF_DEMO_PRICING=>NET_PRICE", "new_name": "item_price"}));
    let (mut mcp, hits) =
        (vsp.mcp(), || vsp.run(&["grep", "item_price", "--package", "$ZDEMO"]).stdout.lines().count());
    assert!(mcp.tool_names().contains(&"RenameWithUses".into()));
    input["dry_run"] = true.into();
    let preview = mcp.call("RenameWithUses", input.clone()).ok().json;
    assert!(preview["diff"].as_str().unwrap().contains("+  METHOD zif_demo_pricing~item_price."), "{preview}");
    assert_eq!((&preview["placeCount"], hits()), (&json!(4), 0));
    input["dry_run"] = false.into();
    mcp.call("RenameWithUses", input).ok();
    assert_eq!(hits(), 4);
    mcp.call("UndoChange", json!({})).ok();
    assert_eq!(hits(), 0);
}
