//! Creating and deleting objects.

use super::session::{CORE, ROOT, Reply, Session, request};
use crate::support::Sap;

const IN_TMP: &str = r#"<adtcore:packageRef adtcore:name="$TMP"/>"#;
const PROGRAM: &str = "adt/programs/programs:abapProgram";
const BLUE: &str = "wbobj/blue:blueSource";

/// Collection, root element, name and source.
const KINDS: [(&str, &str, &str, &str); 14] = [
    ("programs/programs", PROGRAM, "zp", "REPORT zp. EXIT."),
    ("programs/includes", "adt/programs/includes:abapInclude", "zi", "EXIT."),
    ("oo/classes", "adt/oo/classes:abapClass", "zcl", "CLASS zcl DEFINITION. ENDCLASS."),
    ("oo/interfaces", "adt/oo/interfaces:abapInterface", "zif", "INTERFACE zif. ENDINTERFACE."),
    ("functions/groups", "adt/functions/groups:abapFunctionGroup", "zg", "INCLUDE lzgtop."),
    (
        "functions/groups/zdemo_orders/fmodules",
        "adt/functions/fmodules:abapFunctionModule",
        "z_f",
        "FUNCTION z_f. ENDFUNCTION.",
    ),
    (
        "functions/groups/zdemo_orders/includes",
        "adt/functions/fincludes:abapFunctionGroupInclude",
        "lzdemo_ordersf02",
        "* x",
    ),
    ("ddic/ddl/sources", "adt/ddic/ddlsources:ddlSource", "zv", "define view entity zv as select from t000 { mandt }"),
    ("acm/dcl/sources", "adt/acm/dclsources:dclSource", "zv", "define role zv { grant select on zv; }"),
    ("ddic/ddlx/sources", "adt/ddic/ddlxsources:ddlxSource", "zv", "annotate view zv with { mandt; }"),
    ("bo/behaviordefinitions", BLUE, "zv", "managed; define behavior for zv { create; }"),
    ("ddic/srvd/sources", "adt/ddic/srvdsources:srvdSource", "zv", "define service zv { expose zv; }"),
    ("ddic/tables", BLUE, "zt", "define table zt { key a : abap.char(1); }"),
    ("ddic/structures", BLUE, "zs", "define structure zs { a : abap.int4; }"),
];

#[test]
fn every_kind_with_source_is_created_written_activated_and_deleted() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    for (collection, root, name, text) in KINDS {
        let in_group = r#"<adtcore:containerRef adtcore:name="ZDEMO_ORDERS"/>"#;
        let place = if collection.contains("zdemo_orders") { in_group } else { IN_TMP };
        session.create(collection, root, name, place).is(if name == "zcl" { 200 } else { 201 });
        assert!(session.create(collection, root, name, place).body.contains("already exist"), "{collection}");

        let object = format!("{collection}/{name}");
        session.save(&object, text);
        let top = format!("{object}/includes/lzgtop");
        let together = if name == "zg" { vec![object.as_str(), &top] } else { vec![object.as_str()] };
        assert_eq!(session.activate(&together).values("properties", "activationExecuted"), ["true"], "{object}");
        assert_eq!(session.get(&format!("{object}/source/main?version=active")).body, text);

        let handle = session.lock(&object);
        session.send(request("DELETE", &format!("{object}?{handle}"))).is(200);
        session.get(&object).refuses(404, "ExceptionResourceNotFound");
    }
    assert!(session.cells("SELECT obj_name FROM tadir WHERE devclass = '$TMP'").is_empty());
}

#[test]
fn a_create_needs_a_customer_name_a_package_and_the_kinds_own_root() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    session.create("programs/programs", PROGRAM, "SAPMINE", IN_TMP).is(400);
    session.create("programs/programs", PROGRAM, "ZP", &IN_TMP.replace("$TMP", "$NONE")).is(403);
    session.create("programs/programs", BLUE, "ZP", IN_TMP).is(400);
    session.create("oo/classes", "adt/oo/classes:abapClass", "ZCL", IN_TMP).is(200);
    session.get("oo/classes/zcl/source/main").refuses(400, "ExceptionResourceWrongData");
}

#[test]
fn only_an_empty_package_is_deleted() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let settings = r#"<o:superPackage adtcore:name="$ZDEMO"/><o:softwareComponent o:name="LOCAL"/>"#;
    session.create("packages", "adt/packages:package", "$ZNEW", settings).is(201);
    assert!(session.get("packages/%24zdemo").values("packageRef", "name").contains(&"$ZNEW".into()));
    let objects =
        ["zdemo", "znew"].map(|name| format!(r#"<d:object adtcore:uri="{ROOT}packages/%24{name}"/>"#)).concat();
    let body =
        format!(r#"<d:deletionRequest xmlns:d="http://www.sap.com/adt/deletion" {CORE}>{objects}</d:deletionRequest>"#);
    assert_eq!(session.post("deletion/delete", &body).is(200).values("object", "isDeleted"), ["false", "true"]);
}
