use std::sync::Arc;

use super::{Export, Overlay, program};
use crate::abap::kind::Kind;
use crate::sandbox::Options;
use crate::sandbox::state::{MAIN, Object, Source};
use crate::sandbox::system::System;

const HELLO: &str = "zdemo_hello.prog.abap";

fn export(system: &System, overlay: &Overlay) -> Export {
    system.read(|db| system.export(db, overlay)).unwrap()
}

fn save(system: &System, object: &Object, text: &str) {
    let draft = |stamp| Source { active: false, ..Source::active(text.into(), stamp, "DEVELOPER") };
    system.write(|db| db.save(object, MAIN, &draft(db.tick()?))).unwrap();
}

#[test]
fn every_file_leads_back_to_its_source_and_empty_includes_are_left_out() {
    let export = export(&System::open(&Options::default()).unwrap(), &Overlay::default());
    for (file, path) in [
        ("#demo#cl_tax.clas.abap", "oo/classes/%2fdemo%2fcl_tax/source/main"),
        ("zcl_demo_order.clas.locals_imp.abap", "oo/classes/zcl_demo_order/includes/implementations"),
        ("zdemo_order_report_top.prog.abap", "programs/includes/zdemo_order_report_top/source/main"),
        ("zdemo_orders.fugr.saplzdemo_orders.abap", "functions/groups/zdemo_orders/source/main"),
        (
            "zdemo_orders.fugr.lzdemo_ordersf01.abap",
            "functions/groups/zdemo_orders/includes/lzdemo_ordersf01/source/main",
        ),
        (
            "zdemo_orders.fugr.z_demo_order_total.abap",
            "functions/groups/zdemo_orders/fmodules/z_demo_order_total/source/main",
        ),
    ] {
        assert_eq!(export.uri(file, 3, 2).unwrap(), format!("/sap/bc/adt/{path}#start=3,2"));
    }
    assert!(export.files.keys().all(|file| export.origin(file).is_some() && !export.text(file).contains('\r')));
    assert!(export.origin("zcl_demo_order.clas.macros.abap").is_none());
}

#[test]
fn a_signature_moves_to_the_xml_and_the_body_keeps_its_lines() {
    let system = System::open(&Options::default()).unwrap();
    let module = system.read(|db| db.get(Kind::FunctionModule, "Z_DEMO_ORDER_TOTAL")).unwrap();
    let text = "FUNCTION z_demo_order_total \" a.\r\n IMPORTING VALUE(a) TYPE zif=>ty DEFAULT 'x y' !b TYPE REF TO zcl\r\n \
                CHANGING c TYPE ANY TABLE OPTIONAL d\r\n TABLES e LIKE t000 EXCEPTIONS f.\r\nEXIT.\r\nENDFUNCTION.";
    let export = export(&system, &Overlay { unsaved: vec![(module.id, MAIN, text)], ..Overlay::default() });
    let body = export.text("zdemo_orders.fugr.z_demo_order_total.abap");
    assert_eq!(body, "FUNCTION z_demo_order_total.\n\n\n\nEXIT.\nENDFUNCTION.");
    let parameters = "<IMPORT><RSIMP><PARAMETER>A</PARAMETER><TYP>ZIF=&gt;TY</TYP><DEFAULT>'x y'</DEFAULT>\
        <OPTIONAL>X</OPTIONAL></RSIMP><RSIMP><PARAMETER>B</PARAMETER><TYP>REF TO ZCL</TYP><REFERENCE>X</REFERENCE>\
        </RSIMP></IMPORT><EXPORT/><CHANGING><RSCHA><PARAMETER>C</PARAMETER><TYP>ANY TABLE</TYP><OPTIONAL>X</OPTIONAL>\
        <REFERENCE>X</REFERENCE></RSCHA><RSCHA><PARAMETER>D</PARAMETER><REFERENCE>X</REFERENCE></RSCHA></CHANGING>\
        <TABLES><RSTBL><PARAMETER>E</PARAMETER><TYP>T000</TYP><REFERENCE>X</REFERENCE></RSTBL></TABLES></item>";
    assert!(export.text("zdemo_orders.fugr.xml").contains(parameters), "{}", export.text("zdemo_orders.fugr.xml"));
}

#[test]
fn drafts_count_only_when_asked_for_and_another_process_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options { store: Some(folder.path().join("s.db")), ..Options::default() };
    let (system, other) = (System::open(&options).unwrap(), System::open(&options).unwrap());
    let before = export(&system, &Overlay::default());
    let hello = other.read(|db| db.get(Kind::Program, "ZDEMO_HELLO")).unwrap();
    let new = other.write(|db| db.insert(hello.beside(Kind::Include, "ZNEW"))).unwrap();
    save(&other, &hello, "INCLUDE znew.");
    save(&other, &new, "CLASS a DEFINITION FOR testing.");

    assert_eq!(export(&system, &Overlay::default()).files, before.files);
    let checked = export(&system, &Overlay::with_drafts(Vec::new()));
    assert!(Arc::ptr_eq(&checked.files[HELLO], &before.files[HELLO]));
    assert!(checked.text("znew.prog.xml").contains("<SUBC>I</SUBC>"));
    assert!(!checked.mentions(&program(&hello).unwrap(), "TESTING"));
    assert!(export(&system, &Overlay::with_drafts(vec![hello.id])).mentions(&program(&hello).unwrap(), "TESTING"));

    other.write(|db| db.publish(&hello, db.tick()?)).unwrap();
    assert_eq!(export(&system, &Overlay::default()).text(HELLO), "INCLUDE znew.");
    other.write(|db| db.remove(&hello)).unwrap();
    assert!(export(&system, &Overlay::default()).origin(HELLO).is_none());
}
