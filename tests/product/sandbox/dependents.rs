//! Table settings, indexes and text elements, which belong to another object.

use super::session::{Reply, Session, request};
use super::{BLUE, IN_TMP};
use crate::support::Sap;

const TABLE: &str = "ddic/tables/zdemo_item";
const REPORT: &str = "programs/programs/zdemo_order_report";
const TEXTS: &str = "textelements/programs/zdemo_order_report";

fn part_type(part: &str) -> String {
    format!("application/vnd.sap.adt.textelements.{part}.v1")
}

#[test]
fn settings_have_their_own_lock_and_draft_and_are_activated_by_their_table() {
    let sap = Sap::start();
    let (mut session, settings) = (Session::open(&sap), "ddic/db/settings/zdemo_item");
    let active = format!("{settings}?version=active");
    session.patch(settings, &[(r#" ts:granularity="2""#, "")]).is(400);
    session.patch(settings, &[("APPL0", "APPL2"), ("<ts:storageType>C</ts:storageType>", "")]).is(200);
    assert_eq!(session.activation(&[settings]), "unchanged");
    assert_eq!(session.get(&active).texts("dataClassCategory"), ["APPL0"]);
    assert_eq!(session.activation(&[TABLE]), "active");
    assert_eq!(["dataClassCategory", "storageType"].map(|name| session.get(&active).texts(name)), [["APPL2"], [""]]);

    let mut colleague = Session::of(&sap, "COLLEAGUE");
    colleague.lock("ddic/db/settings/zmore_stock");
    session.delete("ddic/tables/zmore_stock").is(403);
}

#[test]
fn an_index_is_listed_only_by_its_table_and_goes_with_it() {
    let sap = Sap::start();
    let (mut session, table, index) = (Session::open(&sap), "ddic/tables/zt", "ddic/db/indexes/zt%7ez01");
    session.create("ddic/db/indexes", BLUE, "ZT~Z01", IN_TMP).is(404);
    session.create("ddic/tables", BLUE, "ZT", IN_TMP).is(201);
    session.create("ddic/db/indexes", BLUE, "ZT~Z01", IN_TMP).is(201);
    assert_eq!(session.activation(&[table]), "Index ZT~Z01 has no fields");
    let text = session.get(&format!("{index}/source/main")).body.replace("[]", r#"[{"fieldName": "CLIENT"}]"#);
    session.store(index, "/source/main", "application/json", &text).is(200);
    assert_eq!(session.activation(&[index]), "unchanged");
    assert_eq!(session.activation(&[index, table]), "active");

    let nodes = session.post("repository/nodestructure?parent_type=TABL/DT&parent_name=ZT", "");
    assert_eq!(nodes.texts("OBJECT_NAME"), ["ZT~Z01"]);
    let found = session.get("repository/informationsystem/search?operation=quickSearch&query=ZT*");
    assert_eq!(found.values("objectReference", "type"), ["TABL/DT"]);
    assert_eq!(session.cells("SELECT obj_name FROM tadir WHERE obj_name LIKE 'ZT%'"), ["ZT"]);
    session.delete(table).is(200);
    session.get(index).is(404);
    session.get("ddic/db/settings/zt").is(404);
}

#[test]
fn text_elements_stay_inactive_until_they_are_activated_with_their_owner() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let active = format!("{TEXTS}/source/selections?version=active");
    session.store(TEXTS, "/source/selections", &part_type("selections"), "@DDICReference\r\nS_CUST=Buyer").is(200);
    assert_eq!([session.activation(&[REPORT]), session.activation(&[TEXTS])], ["unchanged", "unchanged"]);
    assert_eq!(session.get(&active).body, "P_STATUS=Status\r\n\r\nS_CUST  =Customer\r\n");
    assert_eq!(session.get(TEXTS).values("textElement", "version"), ["inactive"]);
    assert_eq!(session.activation(&[REPORT, TEXTS]), "active");
    assert_eq!(session.get(&active).body, "P_STATUS=?...\r\n\r\n@DDICReference\r\nS_CUST  =Buyer\r\n");
    session.get("textelements/classes/zcl_more_badi/source/selections").is(404);

    let lock = session.try_lock("textelements/classes/zcl_ship_label").is(200);
    assert_eq!(lock.texts("CORRNR"), ["SBXK900001"]);
}

#[test]
fn a_406_for_text_elements_saved_nothing_unless_it_is_about_accept() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    for (part, text) in [
        ("symbols", "@MaxLength:9\n001=A\n\n002=No length"),
        ("symbols", "@MaxLength:2\n001=Long"),
        ("selections", "@DDICReference:\nP_A=A"),
        ("headings", "columnHeader_1=A\n\ncolumnHeader_2=B"),
    ] {
        session.store(TEXTS, &format!("/source/{part}"), &part_type(part), text).is(406);
    }
    assert_eq!(session.get(TEXTS).values("textElement", "version"), ["active"]);
    let put = request("PUT", &format!("{TEXTS}/source/symbols?{}", session.lock(TEXTS)));
    session.send(put.with_header("content-type", &part_type("symbols")).with_header("accept", "text/plain")).is(406);
    assert_eq!(session.get(&format!("{TEXTS}/source/symbols")).body, "");
}
