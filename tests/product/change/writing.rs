//! WriteSource and `vsp write`.

use super::*;

over_each_transport![
    every_kind_is_created_changed_deleted_and_brought_back,
    includes_and_tests_go_where_they_are_meant,
    one_method_is_replaced,
    a_module_keeps_its_signature,
    a_new_object_has_its_namespace_description_and_language,
];

fn every_kind_is_created_changed_deleted_and_brought_back(sap: &Sap, vsp: &Vsp) {
    let (class, group) = (class_source("zcl_a") + " \" one", "functions/groups/zfg");
    let kinds = [
        ("PROG", "ZA", "programs/programs", "REPORT za. \" one"),
        ("INCL", "ZA_TOP", "programs/includes", "DATA one TYPE i."),
        ("CLAS", "ZCL_A", "oo/classes", &class),
        ("INTF", "ZIF_A", "oo/interfaces", "INTERFACE zif_a PUBLIC. \" one\nENDINTERFACE."),
        ("FUGR", "ZFG", "functions/groups", "INCLUDE lzfgtop. \" one\nINCLUDE lzfguxx."),
        ("FUNC", "Z_A", &format!("{group}/fmodules"), "FUNCTION z_a\n  IMPORTING one TYPE i.\nENDFUNCTION."),
        ("INCL", "LZFGF01", &format!("{group}/includes"), "FORM one.\nENDFORM."),
        (
            "TABL",
            "ZT",
            "ddic/tables",
            "@AbapCatalog.enhancement.category : #NOT_EXTENSIBLE\ndefine table zt {\n  key client : abap.clnt;\n  one : abap.int4;\n}",
        ),
        (
            "STRUCT",
            "ZS",
            "ddic/structures",
            "@AbapCatalog.enhancement.category : #NOT_EXTENSIBLE\ndefine structure zs {\n  one : abap.int4;\n}",
        ),
        ("DDLS", "ZV", "ddic/ddl/sources", "define view entity zv as select from t000 { key mandt as one }"),
        ("DCLS", "ZV", "acm/dcl/sources", "define role zv { grant select on zv; } // one"),
        ("DDLX", "ZV", "ddic/ddlx/sources", "annotate view zv with { one; }"),
        ("BDEF", "ZV", "bo/behaviordefinitions", "managed;\ndefine behavior for zv alias one { }"),
        ("SRVD", "ZSRV", "ddic/srvd/sources", "define service zsrv { expose zv as one; }"),
    ];
    let url = |collection: &str, name: &str| format!("/sap/bc/adt/{collection}/{}", name.to_lowercase());
    let mut mcp = vsp.flags(&["--mode", "expert"]).mcp();
    for (kind, name, collection, source) in kinds {
        let input = with(writing(kind, name, source), "parent", collection.contains("zfg").then_some("ZFG"));
        assert_eq!(mcp.call("WriteSource", input.clone()).ok().json["mode"], "created");
        mcp.call("WriteSource", with(input.clone(), "mode", "create")).fails("ALREADY_EXISTS");
        let changed = source.replace("one", "two");
        assert_eq!(mcp.call("WriteSource", with(input, "source", changed.clone())).ok().json["mode"], "updated");
        let url = url(collection, name);
        assert_eq!((active(sap, &url), is_active(sap, &url)), (changed, true));
    }
    for (kind, name, collection, source) in kinds {
        let url = url(collection, name);
        mcp.call("DeleteObject", json!({"object_url": url})).ok();
        assert_eq!(metadata(sap, &url), None);
        mcp.call("UndoChange", json!({})).ok();
        let added = if kind == "FUGR" { "\nINCLUDE LZFGF01." } else { "" };
        assert_eq!((active(sap, &url), is_active(sap, &url)), (source.replace("one", "two") + added, true));
    }
    mcp.finish().ok();
}

fn includes_and_tests_go_where_they_are_meant(sap: &Sap, vsp: &Vsp) {
    let tests = "CLASS ltc DEFINITION FOR TESTING.\nENDCLASS.";
    let include = |name: &str| format!("{}/includes/testclasses", class_url(name));
    let plain = writing("CLAS", "ZCL_A", &class_source("zcl_a"));
    vsp.call("WriteSource", with(plain.clone(), "mode", "update")).fails("NOT_FOUND");
    vsp.call("WriteSource", plain).ok();
    vsp.run_with_input(&["write", "CLAS", "ZCL_A", "--include", "testclasses"], tests).ok();
    assert_eq!(
        (active(sap, &class_url("zcl_a")), active(sap, &include("zcl_a"))),
        (class_source("zcl_a"), tests.into())
    );

    let both = with(writing("CLAS", "ZCL_B", &class_source("zcl_b")), "test_source", tests);
    vsp.call("WriteSource", both).ok().says("The tests were not run");
    assert_eq!(active(sap, &include("zcl_b")), tests);

    let before = active(sap, HELLO);
    for (name, value) in [("include", "testclasses"), ("test_source", tests), ("source", " \n"), ("includes", "macros")]
    {
        vsp.call("WriteSource", with(writing("PROG", "ZDEMO_HELLO", "REPORT z."), name, value)).fails("INVALID_INPUT");
    }
    vsp.call("WriteSource", writing("VIEW", "ZMORE_V_STOCK", "text")).fails("NOT_SUPPORTED");
    vsp.run_with_input(&["write", "PROG", "ZTYPO"], "REPORT z.").fails("INVALID_INPUT").says("no package");
    assert_eq!(latest(sap, HELLO), before);
}

fn one_method_is_replaced(sap: &Sap, vsp: &Vsp) {
    let expected = active(sap, PRICING).replace("result = 12", "result = 13");
    let method = vsp.run(&["get", "CLAS", "ZCL_DEMO_PRICING", "--method", "discount_percent"]).ok().stdout;
    let write = ["write", "CLAS", "ZCL_DEMO_PRICING", "--method", "discount_percent"];
    vsp.run_with_input(&write, "result = 13.").fails("INVALID_INPUT");
    vsp.run_with_input(&write, method.replace("result = 12", "result = 13")).ok();
    assert_eq!(active(sap, PRICING), expected);
}

fn a_module_keeps_its_signature(sap: &Sap, vsp: &Vsp) {
    let url = "/sap/bc/adt/functions/groups/zdemo_orders/fmodules/z_demo_order_total";
    let write = |source: &str| vsp.run_with_input(&["write", "FUNC", "Z_DEMO_ORDER_TOTAL"], source);
    write("CLEAR total.").fails("INVALID_INPUT").says("signature");
    write("FUNCTION z_demo_order_total.\n  CLEAR total.\nENDFUNCTION.").ok();
    assert!(active(sap, url).contains("VALUE(order_id)") && active(sap, url).ends_with("CLEAR total.\nENDFUNCTION."));
    write("FUNCTION z_demo_order_total.\n*\"---\n*\"  IMPORTING\n*\"     VALUE(ID) TYPE  I\n*\"---\nENDFUNCTION.").ok();
    assert_eq!(active(sap, url), "FUNCTION z_demo_order_total\n  IMPORTING\n    VALUE(id) TYPE I.\nENDFUNCTION.");
}

fn a_new_object_has_its_namespace_description_and_language(sap: &Sap, vsp: &Vsp) {
    let input = with(writing("CLAS", "/DEMO/CL_NEW", &class_source("/demo/cl_new")), "description", "Maß <&> \"x\"");
    vsp.env("SAP_LANGUAGE", "DE").call("WriteSource", input).ok();
    let xml = metadata(sap, &class_url("%2fdemo%2fcl_new")).unwrap();
    assert!(xml.contains("masterLanguage=\"DE\"") && xml.contains("Maß &lt;&amp;"), "{xml}");
}

#[test]
fn a_line_that_sap_cannot_store_is_refused_before_any_request() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let (vsp, text) = (sap.vsp().at(&proxy.url), |length| format!("REPORT zdemo_hello.\n*{}", "ä".repeat(length)));
    vsp.call("WriteSource", writing("PROG", "ZDEMO_HELLO", &text(255))).fails("INVALID_INPUT").says("line 2 is longer");
    vsp.call("EditSource", editing(HELLO, "REPORT zdemo_hello.", &text(255)))
        .fails("INVALID_INPUT")
        .says("line 2 is longer");
    assert!(proxy.requests().is_empty());
    vsp.call("WriteSource", writing("PROG", "ZDEMO_HELLO", &text(254))).ok();
}
