//! Definitions, usages, CDS dependencies and the context of a source.

use serde_json::json;

use super::{CORE, Staged, each, recorded};
use crate::grep::serving;
use crate::support::{Response, Sap};

const ORDER: &str = "/sap/bc/adt/oo/classes/zcl_demo_order";
const USAGES: &str = "usageReferences";
const GRAPH: &str = "graphdata";

#[test]
fn a_definition_is_found_by_symbol_or_by_the_go_parameters() {
    let sap = Sap::start();
    let def = |options: &[&str]| sap.vsp().run(&[&["def", "CLAS", "ZCL_DEMO_ORDER"], options].concat());
    assert_eq!(def(&["net_price"]).ok().stdout, "zif_demo_pricing.intf.abap:6:11\n");
    assert_eq!(def(&["LOAD", "--implementation"]).ok().stdout, "zcl_demo_order.clas.abap:41:10\n");
    assert_eq!(def(&["country", "--line", "58"]).ok().stdout, "zcl_demo_order.clas.abap:33:10\n");
    def(&["credit"]).fails("NOT_FOUND").says("is not in the code");

    let mut mcp = sap.vsp().mcp();
    let source = "REPORT zdemo_hello.\r\nzcl_demo_order=>load( '1' ).\r\n";
    for (start, end) in [(17, 21), (16, 20), (17, 20), (1, 21)] {
        let position = json!({
            "source_url": "/sap/bc/adt/programs/programs/zdemo_hello/source/main", "source": source,
            "line": 2, "start_column": start, "end_column": end,
        });
        let found = mcp.call("FindDefinition", position).ok().json;
        assert_eq!([&found["url"], &found["line"]], [&json!(format!("{ORDER}/source/main")), &json!(14)], "{start}");
    }
    mcp.call("FindDefinition", json!({"source_url": ORDER, "line": 999, "start_column": 1})).fails("INVALID_INPUT");
    mcp.call("FindDefinition", json!({"source_url": ORDER})).fails("INVALID_INPUT");
}

#[test]
fn a_definition_s_column_is_sap_s_own_as_in_the_go_vsp() {
    let target = format!(r#"<adtcore:objectReference {CORE} adtcore:uri="{ORDER}/source/main#start=8,10"/>"#);
    let staged = Staged::new(&[("navigation/target", &target)]);
    let found = staged.vsp.call("FindDefinition", json!({"source_url": ORDER, "symbol": "load"})).ok().json();
    assert_eq!([&found["line"], &found["column"]], [8, 10]);
    assert_eq!(staged.vsp.run(&["def", "CLAS", "ZCL_DEMO_ORDER", "load"]).stdout, "zcl_demo_order.clas.abap:8:11\n");
}

#[test]
fn usages_are_grouped_by_object_and_have_lines() {
    let sap = Sap::start();
    let ran = sap.vsp().run(&["refs", "CLAS", "ZCL_DEMO_ORDER", "load"]).ok();
    ran.says("zdemo_order_report.prog.abap:21:DATA(total) = zcl_demo_order=>load(");
    let page = sap
        .vsp()
        .mcp()
        .call("FindReferences", json!({"object_url": "TABL ZDEMO_ITEM", "offset": 1, "limit": 1}))
        .ok()
        .json;
    assert_eq!(each(&page["items"], "name"), ["ZDEMO_C_REVENUE"]);
    assert_eq!([&page["items"][0]["usages"][0]["line"], &page["page"]["offset"]], [5, 1]);
    sap.vsp().run(&["refs", "CLAS", "ZCL_SHIP_MISTYPED"]).fails("NOT_FOUND");
}

#[test]
fn a_list_that_sap_cut_says_so_and_an_empty_one_is_a_no() {
    let row = r#"<referencedObject uri="/sap/bc/adt/programs/programs/za" usageInformation="gradeDirect"><adtObject adtcore:name="ZA"/></referencedObject>"#;
    let staged = Staged::new(&[(
        USAGES,
        &format!(r#"<usageReferenceResult {CORE} numberOfResults="9000">{row}</usageReferenceResult>"#),
    )]);
    let result = staged.vsp.mcp().call("FindReferences", json!({"object_url": "/sap/bc/adt/ddic/tables/t000"})).ok();
    assert_eq!(result.raw["content"][1]["text"], "SAP cut the list: it counts 9000 using objects, and sent 1.");
    Staged::new(&[(USAGES, "<usageReferenceResult/>")]).vsp.run(&["refs", "TABL", "T000"]).exits(1).says("0 objects");
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_navigation_runs_end_to_end() {
    let usages = recorded("whereused-class-large.xml");
    let replies = vec![
        (USAGES, Response::ok(usages)),
        ("usageSnippets", Response::new(404, "No suitable resource found")),
        ("navigation/target", Response::ok(recorded("find-definition.xml"))),
    ];
    let staged = Staged::on(Sap::start(), replies);
    let ran =
        staged.vsp.run(&["refs", "CLAS", "CL_ABAP_UNIT_ASSERT"]).ok().says("187 objects").says("Lines are missing");
    assert_eq!(ran.stdout.lines().count(), 203);
    assert_eq!(
        staged.vsp.run(&["def", "CLAS", "ZCL_DEMO_ORDER", "load"]).ok().stdout,
        "zif_i91_probe.intf.abap:8:11\n"
    );

    for file in ["cds-graph-join-750.xml", "cds-graph-join-758.xml"] {
        assert_eq!(
            Staged::new(&[(GRAPH, &recorded(file))]).vsp.run(&["deps", "demo_cds_sumdist"]).ok().stdout,
            "DEMO_CDS_SUMDIST (CDS_VIEW)\n├── SCARR (TABLE, FROM)\n└── SPFLI (TABLE, INNER_JOIN)\n"
        );
    }
}

#[test]
fn the_sources_give_the_same_tree_as_the_graph() {
    let (with, without) =
        (Staged::new(&[]), Staged::on(Sap::start(), vec![(GRAPH, Response::new(404, "No suitable resource found"))]));
    for level in ["hierarchy", "unit"] {
        let tree = |staged: &Staged| {
            staged
                .vsp
                .call("GetCDSDependencies", json!({"ddls_name": "zdemo_c_revenue", "dependency_level": level}))
                .ok()
                .json()
        };
        let (graph, source) = (tree(&with), tree(&without));
        assert_eq!([&graph["origin"], &source["origin"]], ["graph", "source"]);
        assert_eq!(graph["children"], source["children"]);
        assert_eq!(graph["children"][0].get("children").is_some(), level == "hierarchy");
    }
    let ran = with.vsp.run(&["deps", "DDLS", "ZDEMO_C_REVENUE", "--associations"]).ok();
    ran.says("│   └── ZDEMO_I_CUSTOMER (CDS_VIEW_ENTITY, ASSOCIATION)\n");
}

#[test]
fn a_cycle_of_views_ends_and_a_missing_one_is_named() {
    let view = |name: &str, from: &str| {
        (format!("{name}.ddls.asddls"), format!("define view entity {name} as select from {from} {{ key id }}"))
    };
    let sap = serving([view("za", "zb"), view("zb", "za inner join zgone on 1 = 1")], &[]);
    let ran = sap.vsp().run(&["deps", "ZA"]).exits(7).says("ZGONE could not be read");
    assert_eq!(
        ran.stdout,
        "ZA (CDS_VIEW_ENTITY)\n└── ZB (CDS_VIEW_ENTITY, FROM)\n    ├── ZA (CDS_VIEW_ENTITY, FROM, see above)\n    └── ZGONE (UNKNOWN, INNER_JOIN)\n"
    );
}

#[test]
fn the_context_holds_public_signatures_and_stays_out_of_the_hash() {
    let staged =
        Staged::on(Sap::start(), vec![("zcl_demo_pricing/source/main", Response::exception(500, "Dump", "No memory"))]);
    let read = |more: serde_json::Value| {
        let mut input = json!({"object_type": "CLAS", "name": "ZCL_DEMO_ORDER", "include_hash": true});
        input.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        staged.vsp.call("GetSource", input).ok().json()
    };
    let (plain, with) = (read(json!({})), read(json!({"include_context": true})));
    assert!(
        plain.get("context").is_none()
            && with["sourceHash"] == plain["sourceHash"]
            && with["source"] == plain["source"]
    );
    let context = with["context"].as_str().unwrap();
    for part in ["* --- INTF ZIF_DEMO_PRICING\n", "CLASS-METHODS vat IMPORTING", "ZCL_DEMO_PRICING could not be read"] {
        assert!(context.contains(part), "{part}: {context}");
    }
    assert!(!context.contains("IMPLEMENTATION") && !context.contains("LCL_"), "{context}");
    let bounded = read(json!({"include_context": true, "max_deps": 1}));
    assert!(
        bounded["context"].as_str().unwrap().ends_with("max_deps=1: ZCL_DEMO_PRICING, /DEMO/CL_TAX, ZCX_DEMO_ORDER\n"),
        "{bounded}"
    );

    let draft = json!({"object_type": "PROG", "name": "ZNEW", "source": "CALL FUNCTION 'Z_DEMO_ORDER_TOTAL'. zcl_gone=>run( )."});
    staged
        .vsp
        .call("GetContext", draft)
        .ok()
        .says("FUNCTION z_demo_order_total IMPORTING")
        .says("function module: ZCL_GONE");
}

#[test]
fn editor_services_send_the_position_and_return_saps_answer() {
    let staged = Staged::new(&[
        ("proposal", "<abap><SCC_COMPLETION><IDENTIFIER>LOAD</IDENTIFIER></SCC_COMPLETION></abap>"),
        ("typehierarchy", &format!(r#"<info {CORE}><entry adtcore:name="ZCL_CHILD"/></info>"#)),
        ("prettyprinter", "REPORT za.\r\n"),
        ("prettyprinter/settings", r#"<PrettyPrinterSettings indentation="true" style="toLower"/>"#),
    ]);
    let call = |tool, input| staged.vsp.call(tool, input);
    let typed = json!({"source_url": ORDER, "source": "zcl_demo_order=>lo", "line": 1, "column": 18});
    call("CodeCompletion", typed).ok().says("LOAD").says("more proposals");
    assert!(staged.sent("proposal")[0].contains("start%3D1%2C18"));
    call("GetTypeHierarchy", json!({"source_url": ORDER, "symbol": "zcl_demo_order"})).ok().says("ZCL_CHILD");
    assert!(staged.sent("typehierarchy")[0].contains("start%3D2%2C6&type=subTypes"));
    assert_eq!(call("PrettyPrint", json!({"source": "report za."})).ok().json()["source"], "REPORT za.\n");
    assert_eq!(
        call("GetPrettyPrinterSettings", json!({})).ok().json(),
        json!({"indentation": true, "style": "toLower"})
    );
    call("SetPrettyPrinterSettings", json!({"indentation": false, "style": "shouting"})).fails("INVALID_INPUT");
    call("SetPrettyPrinterSettings", json!({"indentation": false, "style": "keywordupper"})).ok();
    assert!(staged.sent("prettyprinter/settings")[1].contains(r#"style="keywordUpper""#));
}
