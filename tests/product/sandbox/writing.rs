//! Drafts, the syntax check, activation and versions.

use super::session::{ROOT, Reply, Session};
use super::{EXTENSIBLE, HELLO, PRICING};
use crate::support::{Sap, Vsp};

const FAULTY: &str = "REPORT zdemo_hello.\nIF 1 = 1.\nENDDO.";

#[test]
fn a_draft_stays_inactive_until_it_is_unlocked_and_activated() {
    let sap = Sap::start();
    let (mut session, source) = (Session::open(&sap), format!("{HELLO}/source/main"));
    let (old, handle) = (session.get(&source).body, session.lock(HELLO));
    session.put(&source, "", "").is(400);
    session.put(&source, &handle, &"*".repeat(256)).refuses(400, "ExceptionResourceScanDuringSaveFailure");
    session.put(&source, &handle, "REPORT zdemo_hello.").is(200);
    session.activate(&[HELLO]).refuses(403, "ExceptionResourceNoAccess");
    session.post(&format!("{HELLO}?_action=UNLOCK&{handle}"), "").is(200);

    assert_eq!(session.get(&format!("{source}?version=active")).body, old);
    assert_eq!(session.get(HELLO).values("abapProgram", "version"), ["inactive"]);
    assert_eq!(session.get("activation/inactiveobjects").values("ref", "name"), ["ZDEMO_HELLO"]);
    assert!(Session::of(&sap, "COLLEAGUE").get("activation/inactiveobjects").values("ref", "name").is_empty());

    for executed in ["true", "false"] {
        assert_eq!(session.activate(&[HELLO]).values("properties", "activationExecuted"), [executed]);
    }
    let versions = session.get(&format!("{source}/versions")).values("content", "src");
    let texts: Vec<_> = versions.iter().map(|uri| session.get(&uri[ROOT.len()..]).body).collect();
    assert_eq!(texts, [&old, "REPORT zdemo_hello."]);
}

#[test]
fn one_fault_stops_a_whole_activation_inside_a_200() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    session.save(PRICING, "CLASS zcl_demo_pricing DEFINITION. ENDCLASS.");
    session.save(HELLO, FAULTY);
    let failed = session.activate(&[PRICING, HELLO]).is(200);
    assert_eq!(failed.values("msg", "href"), [format!("{ROOT}{HELLO}/source/main#start=3,0")]);
    assert_eq!(session.get("activation/inactiveobjects").values("ref", "name"), ["ZCL_DEMO_PRICING", "ZDEMO_HELLO"]);
}

#[test]
fn a_check_saves_nothing_and_passes_over_a_missing_object() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    assert_eq!(session.check(HELLO, FAULTY).values("checkMessage", "type"), ["E"]);
    assert_eq!(session.get(HELLO).values("abapProgram", "version"), ["active"]);
    let missing = session.check("programs/programs/znone", FAULTY).is(200);
    assert_eq!(missing.values("checkReport", "status"), ["notProcessed"]);
    assert!(missing.texts("checkMessage").is_empty());
}

#[test]
fn a_macro_may_come_from_a_draft_that_is_activated_with_its_user() {
    let sap = Sap::start();
    let (mut session, include) = (Session::open(&sap), "programs/includes/zdemo_order_report_top");
    session.save(include, "DEFINE  greeting.\nWRITE &1.\nEND-OF-DEFINITION.");
    assert_eq!(session.check(HELLO, "greet 'you'.").values("checkMessage", "type"), ["E"]);
    session.save(HELLO, "REPORT zdemo_hello.\nINCLUDE zdemo_order_report_top.\ngreeting 'you'.");
    assert_eq!(session.activate(&[HELLO, include]).values("properties", "activationExecuted"), ["true"]);
}

#[test]
fn a_test_include_must_be_created_before_it_is_written() {
    let sap = Sap::start();
    let (mut session, class) = (Session::open(&sap), "oo/classes/zcx_demo_order");
    let (include, handle) = (format!("{class}/includes/testclasses"), session.lock(class));
    session.get(&include).is(404);
    session.put(&include, &handle, "* tests").refuses(500, "ExceptionResourceSaveFailure");
    session.post(&format!("{include}?{handle}"), "").is(201);
    session.put(&include, &handle, "* tests").is(200);
    assert_eq!(session.get(&include).body, "* tests");
}

#[test]
fn the_parts_of_a_group_have_their_own_locks_and_a_preaudit() {
    let sap = Sap::start();
    let (mut session, group) = (Session::open(&sap), "functions/groups/zdemo_orders");
    let (module, include) =
        (format!("{group}/fmodules/z_demo_order_total"), format!("{group}/includes/lzdemo_ordersf01"));
    let handle = session.lock(group);
    session.put(&format!("{include}/source/main"), &handle, "").is(423);
    let handle = session.lock(&module);
    session
        .put(&format!("{module}/source/main"), &handle, "FUNCTION z_demo_order_total.\n*\"---\nENDFUNCTION.")
        .is(400);
    session.end_context();

    session.save(&module, "FUNCTION z_demo_order_total IMPORTING ID TYPE i.\nENDFUNCTION.");
    assert!(session.get(&format!("{module}/source/main")).body.contains("IMPORTING id TYPE"));
    session.save(&include, "* empty");
    assert_eq!(session.activate(&[&module]).values("ref", "name"), ["Z_DEMO_ORDER_TOTAL", "LZDEMO_ORDERSF01"]);
    assert_eq!(session.activate(&[&module, &include]).values("properties", "activationExecuted"), ["true"]);
}

#[test]
fn a_changed_table_keeps_its_rows() {
    let sap = Sap::start();
    let (mut session, table) = (Session::open(&sap), "ddic/tables/zdemo_customer");
    let (old, handle) = (session.get(&format!("{table}/source/main")).body, session.lock(table));
    session.put(&format!("{table}/source/main"), &handle, &old.replace(';', "")).is(400);
    session.end_context();
    session.save(table, &old.replace('}', "rating : abap.numc(2); }"));
    session.query("SELECT rating FROM zdemo_customer").is(400);
    session.activate(&[table]).is(200);
    assert_eq!(session.cells("SELECT SINGLE city, rating FROM zdemo_customer"), ["Köln", "00"]);
}

#[test]
fn a_table_follows_a_structure_that_it_includes_through_another() {
    let home = Vsp::new();
    home.write("#ns#inner.tabl.ddic", "define structure /ns/inner { a : abap.int4; }");
    home.write("zouter.tabl.ddic", "define structure zouter { include /ns/inner; }");
    home.write("zt.tabl.ddic", "define table zt { key id : abap.int4; include zouter; }");
    home.write("zt.tabu.json", r#"[{"id": 1, "a": 2}]"#);
    let sap = Sap::serve(&["--dir", home.path("").to_str().unwrap()]);
    let (mut session, inner) = (Session::open(&sap), "ddic/structures/%2fns%2finner");
    session.save(inner, &format!("{EXTENSIBLE} define structure /ns/inner {{ a : abap.int4; b : abap.numc(2); }}"));
    session.activate(&[inner]).is(200);
    assert_eq!(session.cells("SELECT * FROM zt"), ["1 ", "2 ", "00"]);
}

#[test]
fn the_main_programs_of_an_include_follow_each_activation() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    for (text, programs) in [
        ("REPORT zdemo_hello.\ninclude ZDEMO_order_report_top.", &["ZDEMO_HELLO", "ZDEMO_ORDER_REPORT"][..]),
        ("REPORT zdemo_hello.\n* INCLUDE zdemo_order_report_top.", &["ZDEMO_ORDER_REPORT"]),
    ] {
        session.save(HELLO, text);
        session.activate(&[HELLO]).is(200);
        let found = session.get("programs/includes/zdemo_order_report_top/mainprograms");
        assert_eq!(found.values("objectReference", "name"), programs);
    }
}
