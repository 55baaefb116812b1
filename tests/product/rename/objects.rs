//! Whole objects.

use super::{Project, class, program, pulled};
use crate::folders;
use crate::support::Sap;

#[test]
fn a_class_is_renamed_where_code_names_it_and_a_component_of_that_name_stays() {
    let project = Project::serve(&[
        ("zcl_old.clas.abap", class("§zcl_old", "PUBLIC", "CLASS-DATA one TYPE REF TO §zcl_old.", "")),
        (
            "zcl_old.clas.testclasses.abap",
            "CLASS ltc DEFINITION DEFERRED.\nCLASS §zcl_old DEFINITION LOCAL FRIENDS ltc.".into(),
        ),
        ("sub/zcl_sub.clas.abap", class("zcl_sub", "PUBLIC INHERITING FROM §ZCL_OLD", "", "")),
        (
            "zuser.prog.abap",
            program(
                "zuser",
                "DATA: BEGIN OF row,\nzcl_old TYPE REF TO §zcl_old,\nEND OF row.\n\
                 row-zcl_old = §zcl_old=>one. row-zcl_old = NEW §zcl_old( ).\nCREATE OBJECT row-zcl_old TYPE ('ZCL_OLD').",
            ),
        ),
    ]);
    let ran = project.assert_renames(&project.vsp, "ZCL_OLD", "zcl_new", Some("zcl_old"));
    ran.says("--- a/zcl_old.clas.abap\n+++ b/zcl_new.clas.abap\n").says("zuser.prog.abap:6: literal:");
}

#[test]
fn an_exception_class_takes_the_constant_of_its_name_along_and_its_hidden_texts_need_force() {
    let constant = "CONSTANTS §zcx_old TYPE sotr_conc VALUE '0A'.";
    let project = Project::serve(&[
        ("zcx_old.clas.abap", class("§zcx_old", "PUBLIC INHERITING FROM cx_static_check", constant, "")),
        ("zuser.prog.abap", program("zuser", "RAISE EXCEPTION TYPE §zcx_old\nEXPORTING textid = §zcx_old=>§zcx_old.")),
    ]);
    project.vsp.run(&["rename", "ZCX_OLD", "zcx_new"]).fails("REFUSED").says("exception texts");
    project.assert_renames(&project.vsp, "ZCX_OLD --force", "zcx_new", Some("zcx_old"));
}

#[test]
fn a_program_is_renamed_in_submit_and_perform() {
    let project = Project::serve(&[
        ("zold.prog.abap", program("§zold", "FORM work.\nENDFORM.")),
        ("zuser.prog.abap", program("zuser", "SUBMIT §zold AND RETURN.\nPERFORM work IN PROGRAM §zold.")),
        ("zbystander.prog.abap", program("zbystander", "DATA zold TYPE i.\nzold = 1.")),
    ]);
    project.assert_renames(&project.vsp, "PROG ZOLD", "znew", Some("zold"));
}

#[test]
fn an_empty_table_is_renamed_in_sql_types_and_views() {
    let project = Project::serve(&[
        (
            "zold.tabl.ddic",
            "@AbapCatalog.enhancement.category : #NOT_EXTENSIBLE\ndefine table zold { key id : abap.int4 not null; }"
                .into(),
        ),
        ("zview.ddls.asddls", "define view entity zview as select from zold { key zold.id }".into()),
        (
            "zuser.prog.abap",
            program("zuser", "DATA id TYPE §zold-id.\nSELECT SINGLE §zold~id FROM §zold INTO @id.\nDELETE FROM §zold."),
        ),
    ]);
    let ran = project.assert_renames(&project.vsp, "TABL ZOLD", "znew", Some("zold"));
    ran.says("+define view entity zview as select from znew { key znew.id }");
}

/// Every file of the package must be the old one with the new name, so texts and attributes have come along.
#[test]
fn each_kind_keeps_its_texts_and_attributes_and_undo_restores_every_byte() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.run(
        &["edit", "PROG", "ZDEMO_HELLO", "--old", "REPORT zdemo_hello.", "--new"]
            .into_iter()
            .chain(["REPORT zdemo_hello.\nCALL FUNCTION 'Z_DEMO_ORDER_RELEASE'."])
            .collect::<Vec<_>>(),
    )
    .ok();
    let texts = vsp.write("texts.txt", "@MaxLength:20\n001=Greeting\n");
    vsp.run(&["write", "PROG", "ZDEMO_HELLO", "--include", "text_symbols", "--file", texts.to_str().unwrap()]).ok();
    let cases = [
        ("$ZDEMO", "CLAS", "zcx_demo_order", "zcx_demo_ordex"),
        ("$ZDEMO", "INTF", "zif_demo_pricing", "zif_demo_pricinx"),
        ("$ZDEMO", "FUNC", "z_demo_order_release", "z_demo_order_releasx"),
        ("$ZDEMO", "PROG", "zdemo_hello", "zdemo_hellx"),
        ("$ZDEMO", "INCL", "zdemo_order_report_top", "zdemo_order_report_tox"),
        ("$ZDEMO", "STRUCT", "zdemo_order_total", "zdemo_order_totax"),
        ("$ZDEMO", "TTYP", "zdemo_order_totals", "zdemo_order_totalx"),
        ("$ZMORE", "CLAS", "zcl_more_badi", "zcl_more_badx"),
    ];
    for (package, kind, old, new) in cases {
        let before = pulled(&vsp, package);
        vsp.run(&["rename", kind, old, new, "--write"]).ok();
        let back = |text: &String| text.replace(new, old).replace(&new.to_uppercase(), &old.to_uppercase());
        let after = pulled(&vsp, package);
        assert!(after.keys().any(|file| file.contains(new)), "{new}");
        for (file, text) in &after {
            let sorted = |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
            assert_eq!(sorted(&back(text)), sorted(&before[&back(file)]), "{file}");
        }
        assert_eq!(after.len(), before.len());
        vsp.run(&["grep", "-iw", old, "--package", package]).exits(1);
        vsp.run(&["undo"]).ok();
        assert_eq!(pulled(&vsp, package), before);
    }
}

#[test]
fn a_type_that_a_table_with_rows_uses_is_renamed_without_force_and_its_namesake_stays() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let rows = || vsp.run(&["query", "SELECT order_id, status FROM zdemo_order"]).ok().stdout;
    let (before, rows_before) = (pulled(&vsp, "$ZDEMO"), rows());
    vsp.run(&["rename", "DTEL", "ZDEMO_STATUS", "zdemo_state", "--write"]).ok().says("+  status       : zdemo_state;");
    vsp.run(&["get", "DTEL", "ZDEMO_STATE", "--format", "aff"]).ok().says(r#""typeName": "ZDEMO_STATUS""#);
    vsp.run(&["rename", "DOMA", "ZDEMO_STATUS", "zdemo_values", "--write"]).ok();
    vsp.run(&["get", "DTEL", "ZDEMO_STATE", "--format", "aff"]).ok().says(r#""typeName": "ZDEMO_VALUES""#);
    assert_eq!(rows(), rows_before);
    vsp.run(&["undo"]).ok();
    vsp.run(&["undo"]).ok();
    assert_eq!((pulled(&vsp, "$ZDEMO"), rows()), (before, rows_before));
}

#[test]
fn a_push_that_swaps_a_type_loses_no_data_only_if_the_new_one_is_equal() {
    let sap = Sap::start();
    let vsp = folders::pulled(&sap);
    std::fs::rename(vsp.path("d/data/zdemo_status.doma.xml"), vsp.path("d/data/zdemo_values.doma.xml")).unwrap();
    for file in ["d/data/zdemo_values.doma.xml", "d/data/zdemo_status.dtel.xml"] {
        folders::change(&vsp, file, "<DOMNAME>ZDEMO_STATUS<", "<DOMNAME>ZDEMO_VALUES<");
    }
    vsp.run(&["push", "d", "--delete", "--dry-run"]).ok();
    folders::change(&vsp, "d/data/zdemo_values.doma.xml", "<DATATYPE>CHAR<", "<DATATYPE>NUMC<");
    vsp.run(&["push", "d", "--delete"]).fails("REFUSED").says("data in TABL ZDEMO_ORDER");
}

#[test]
fn old_releases_and_the_cloud_rename_too() {
    for release in ["740", "750", "cloud"] {
        let sap = Sap::serve(&["--release", release]);
        let port = sap.rfc_port.to_string();
        let tunnel = ["--adt-via", "rfc", "--rfc-port", &port];
        let vsp = sap.vsp().flags(if release == "cloud" { &[] } else { &tunnel });
        vsp.run(&["rename", "ZIF_DEMO_PRICING=>NET_PRICE", "item_price", "--write"]).ok().says("in 4 places");
        vsp.run(&["rename", "ZCL_DEMO_PRICING", "zcl_demo_prices", "--write"]).ok().says("in 5 places");
    }
}
