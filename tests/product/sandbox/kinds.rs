//! Creating and deleting objects.

use super::session::{CORE, ROOT, Reply, Session, request};
use super::{BLUE, IN_TMP};
use crate::support::Sap;

const PROGRAM: &str = "adt/programs/programs:abapProgram";

/// Collection, root element, name and source.
const KINDS: [(&str, &str, &str, &str); 15] = [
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
    (
        "ddic/tables",
        BLUE,
        "zt",
        "@AbapCatalog.enhancement.category : #NOT_EXTENSIBLE define table zt { key a : abap.char(1); }",
    ),
    (
        "ddic/structures",
        BLUE,
        "zs",
        "@AbapCatalog.enhancement.category : #NOT_EXTENSIBLE define structure zs { a : abap.int4; }",
    ),
    ("ddic/typegroups", "adt/ddic/typegroups:abapTypeGroup", "ztg", "TYPE-POOL ztg. TYPES ztg_a TYPE i."),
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
    session.create("programs/programs", PROGRAM, "ZCHECK====VC", IN_TMP).is(201);
    session.create("ddic/typegroups", "adt/ddic/typegroups:abapTypeGroup", "Z_T", IN_TMP).is(403);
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

#[test]
fn a_json_kind_speaks_only_json_and_takes_its_description_from_it() {
    let sap = Sap::start();
    let (mut session, log) = (Session::open(&sap), "applicationlog/objects/zlog");
    session.create("applicationlog/objects", BLUE, "ZLOG", IN_TMP).is(201);
    assert!(session.get(log).values("link", "type").contains(&"application/json".into()));
    session.send(request("GET", &format!("{log}/source/main")).with_header("accept", "text/plain")).is(406);
    let text = session.get(&format!("{log}/source/main")).is(200).body.replace("New", "Newer");
    session.store(log, "/source/main", "text/plain", &text).is(415);
    session.store(log, "/source/main", "application/json", "{}").is(400);
    session.store(log, "/source/main", "application/json", &text).is(200);
    assert_eq!(session.activation(&[log]), "active");
    assert_eq!(session.get(log).values("blueSource", "description"), ["Newer"]);
}

#[test]
fn a_transformation_needs_its_type_and_closed_tags() {
    let sap = Sap::start();
    let (mut session, root, own) =
        (Session::open(&sap), "adt/transformation:transformation", "xslt/transformations/zx");
    session.create("xslt/transformations", root, "ZX", IN_TMP).is(400);
    session.create_with("xslt/transformations", root, "ZX", r#"o:transformationType="XSLTProgram""#, IN_TMP).is(201);
    assert_eq!(session.get(own).values("transformation", "transformationType"), ["XSLTProgram"]);
    assert_eq!(session.activation(&[own]), "active");
    session.save(own, "<a><b></a>");
    assert!(session.activation(&[own]).contains("malformed"));
}

#[test]
fn a_badi_implementation_loses_a_filter_that_is_left_out_and_a_plug_in_is_only_read() {
    let sap = Sap::start();
    let (mut session, badi) = (Session::open(&sap), "enhancements/enhoxhb/zmore_badi");
    session.patch(badi, &[(r#"active="true""#, r#"active="false""#)]).is(200);
    assert_eq!(session.activation(&[badi]), "active");
    let changed = session.get(badi);
    assert_eq!(
        [changed.values("badiImplementation", "active"), changed.values("filterToken", "value")],
        [["false"], ["1000"]]
    );
    session.patch(badi, &[("<enho:filterTree>", "<!--"), ("</enho:filterTree>", "-->")]).is(200);
    assert!(session.get(badi).values("filterToken", "value").is_empty());

    let source = session.get("enhancements/enhoxhh/zmore_plug_in/source/main").is(200).body;
    assert_eq!(source, "ENHANCEMENT 1 ZMORE_PLUG_IN.\r\n  title = to_upper( title ).\r\nENDENHANCEMENT.\r\n");
    session.try_lock("enhancements/enhoxhh/zmore_plug_in").is(501);
    session.get("enhancements/enhoxhb/zmore_plug_in").is(500);
}

#[test]
fn discovery_lists_what_a_release_serves_and_a_package_all_that_exists() {
    let objects = [
        ("ddic/lockobjects/sources", "ezmore_stock"),
        ("ddic/db/settings", "zmore_stock"),
        ("ddic/db/indexes", "zmore_stock%7ez01"),
        ("ddic/typegroups", "zmore"),
        ("xslt/transformations", "zmore_to_xml"),
        ("enhancements/enhoxhb", "zmore_badi"),
        ("applicationlog/objects", "zmore_log"),
    ];
    for (release, is_new) in [("750", false), ("cloud", true)] {
        let sap = Sap::serve(&["--release", release]);
        let mut session = Session::open(&sap);
        let listed = session.get("discovery").values("collection", "href");
        for (collection, name) in objects {
            assert_eq!(listed.contains(&format!("{ROOT}{collection}")), is_new, "{collection}");
            session.get(&format!("{collection}/{name}")).is(if is_new { 200 } else { 404 });
        }
        let nodes = session.post("repository/nodestructure?parent_type=DEVC/K&parent_name=$ZMORE", "");
        assert_eq!(nodes.texts("OBJECT_NAME").iter().filter(|name| !name.is_empty()).count(), 12 + usize::from(is_new));
        session.try_lock("ddic/typegroups/zmore").is(if is_new { 403 } else { 404 });
    }
}
