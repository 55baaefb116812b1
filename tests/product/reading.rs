//! Finding, reading and checking objects.

use serde_json::json;

use crate::support::{Response, Sap};

#[test]
fn every_kind_is_read() {
    let sap = Sap::start();
    for (kind, name, expected) in [
        ("PROG", "ZDEMO_HELLO", "report zdemo_hello"),
        ("INCL", "ZDEMO_ORDER_REPORT_TOP", "data"),
        ("CLAS", "ZCL_DEMO_ORDER", "class zcl_demo_order implementation"),
        ("INTF", "ZIF_DEMO_PRICING", "interface zif_demo_pricing"),
        ("FUGR", "ZDEMO_ORDERS", r#""type":"fugr/ff","name":"z_demo_order_total""#),
        ("FUNC", "Z_DEMO_ORDER_TOTAL", "function z_demo_order_total"),
        ("FINC", "LZDEMO_ORDERSTOP", "function-pool"),
        ("INCL", "LZDEMO_ORDERSTOP", "function-pool"),
        ("DDLS", "ZDEMO_I_ORDER", "select from"),
        ("DCLS", "ZDEMO_I_ORDER", "define role"),
        ("DDLX", "ZDEMO_I_ORDER", "annotate"),
        ("BDEF", "ZDEMO_I_ORDER", "define behavior"),
        ("SRVD", "ZDEMO_UI_ORDER", "define service"),
        ("SRVB", "ZDEMO_UI_ORDER_O4", r#""type":"srvb/svb""#),
        ("TABL", "ZDEMO_ORDER", "define table"),
        ("STRUCT", "ZDEMO_ORDER_TOTAL", "define structure"),
        ("TABL", "ZDEMO_ORDER_TOTAL", "define structure"),
        ("DTEL", "ZDEMO_STATUS", r#""type":"dtel/de""#),
        ("DOMA", "ZDEMO_STATUS", r#""type":"doma/dd""#),
        ("TTYP", "ZDEMO_ORDER_TOTALS", r#""type":"ttyp/da""#),
        ("MSAG", "ZDEMO", r#""messages":[{"number":"00"#),
        ("DEVC", "$ZDEMO", r#""subpackages":["$zdemo_"#),
    ] {
        let text = sap.vsp().run(&["get", kind, name]).ok().stdout.to_lowercase();
        assert!(text.contains(expected) && !text.contains('\r'), "{kind} {name}: {text}");
    }
}

#[test]
fn a_class_is_read_by_include_and_by_method_with_the_hash_of_the_whole() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.run(&["get", "class", "zcl_demo_order", "--include", "testclasses"]).ok().says("FOR TESTING");
    let whole = vsp.run(&["get", "CLAS", "ZCL_DEMO_ORDER", "--json"]).ok().json();
    let method = vsp.run(&["get", "CLAS", "ZCL_DEMO_ORDER", "--method", "constructor", "--json"]).ok().json();
    let (text, start) = (method["source"].as_str().unwrap(), method["startLine"].as_u64().unwrap() as usize);
    assert!(text.trim().starts_with("METHOD constructor.") && text.ends_with("ENDMETHOD.\n"), "{text}");
    assert_eq!(whole["source"].as_str().unwrap().lines().nth(start - 1), text.lines().next());
    assert_eq!(method["sourceHash"], whole["sourceHash"]);

    let again = json!({"object_type": "CLAS", "name": "ZCL_DEMO_ORDER", "if_none_match": whole["sha256"]});
    let again = vsp.call("GetSource", again).ok().json();
    assert_eq!((&again["unchanged"], &again["source"]), (&json!(true), &json!("")));
    vsp.run(&["get", "PROG", "ZDEMO_HELLO", "--include", "testclasses"]).fails("INVALID_INPUT");
    vsp.run(&["get", "CLAS", "ZCL_NONE"]).fails("NOT_FOUND").exits(3).says("CLAS ZCL_NONE");
}

#[test]
fn a_namespace_is_encoded_once_and_a_check_names_the_object_alone() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    let source = vsp.run(&["get", "CLAS", "/DEMO/CL_TAX"]).ok().stdout;
    vsp.run_with_input(&["check", "CLAS", "/demo/cl_tax", "--file", "-"], source).ok();
    let requests = proxy.requests();
    assert_eq!(requests[0].path(), "/sap/bc/adt/oo/classes/%2fdemo%2fcl_tax/source/main");
    assert!(requests.last().unwrap().body.contains(r#"adtcore:uri="/sap/bc/adt/oo/classes/%2fdemo%2fcl_tax" "#));
}

#[test]
fn a_syntax_error_is_found_at_its_line_whatever_the_url_s_case() {
    let sap = Sap::start();
    let broken = "REPORT zdemo_hello.\n\nENDIF.\n";
    let check =
        |url: &str| sap.vsp().call("SyntaxCheck", json!({"object_url": url, "content": broken})).exits(1).json();
    let findings = check("/sap/bc/adt/programs/programs/ZDEMO_HELLO");
    assert_eq!(findings, check("/sap/bc/adt/programs/programs/zdemo_hello/source/main"));
    assert_eq!((&findings["items"][0]["line"], &findings["items"][0]["severity"]), (&json!(3), &json!("E")));

    let ran = sap.vsp().run_with_input(&["check", "PROG", "ZDEMO_HELLO", "-f", "-"], broken).exits(1);
    assert!(ran.stdout.starts_with("zdemo_hello.prog.abap:3:1: error: "), "{ran:?}");
    sap.vsp().run(&["check", "CLAS", "ZCL_NONE"]).fails("NOT_FOUND");
}

#[test]
fn an_include_named_as_a_program_is_read_and_checked_in_its_main_program() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    let as_program = vsp.run(&["get", "PROG", "ZDEMO_ORDER_REPORT_TOP"]).ok().says("read as INCL").stdout;
    assert_eq!(as_program, vsp.run(&["get", "INCL", "ZDEMO_ORDER_REPORT_TOP"]).ok().stdout);
    vsp.run(&["check", "PROG", "ZDEMO_ORDER_REPORT_TOP"]).ok();
    let context =
        "includes/zdemo_order_report_top?context=%2Fsap%2Fbc%2Fadt%2Fprograms%2Fprograms%2Fzdemo_order_report";
    assert!(proxy.requests().last().unwrap().body.contains(context));
}

#[test]
fn a_function_module_is_found_without_its_group() {
    let sap = Sap::start();
    let with_group = sap.vsp().run(&["get", "FUNC", "Z_DEMO_ORDER_RELEASE", "--parent", "ZDEMO_ORDERS"]).ok().stdout;
    assert_eq!(sap.vsp().run(&["get", "FUNC", "z_demo_order_release"]).ok().stdout, with_group);
    sap.vsp().run(&["get", "FUNC", "Z_DEMO_ORDER"]).fails("NOT_FOUND").says("parent");
}

#[test]
fn an_old_release_serves_a_table_as_a_structure_and_names_what_it_lacks() {
    let sap = Sap::serve(&["--release", "750"]);
    sap.vsp().run(&["get", "TABL", "ZDEMO_ORDER"]).ok().says("read as STRUCT");
    sap.vsp().run(&["get", "BDEF", "ZDEMO_I_ORDER"]).fails("NOT_SUPPORTED").says("behavior definitions");
}

#[test]
fn a_failure_to_look_at_the_twin_kind_is_not_reported_as_absence() {
    let sap = Sap::start();
    let proxy = sap.proxy(|request| request.path().contains("programs/includes").then(|| Response::new(500, "")));
    sap.vsp().at(&proxy.url).run(&["get", "PROG", "ZDEMO_ORDER_REPORT_TOP"]).fails("SAP_ERROR");
}

#[test]
fn search_filters_by_type_says_when_it_is_cut_and_exits_1_without_hits() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let hits = vsp.run(&["search", "zdemo_order*", "--type", "TABL", "--json"]).ok().json();
    assert_eq!(hits["items"].as_array().unwrap().len(), 1);
    assert_eq!(hits["items"][0]["URI"], "/sap/bc/adt/ddic/tables/zdemo_order");
    assert_eq!(hits["items"][0]["PackageName"], "$ZDEMO_DATA");
    assert_eq!(vsp.run(&["search", "Z*", "--max", "2"]).ok().says("more than 2 hits").stdout.lines().count(), 3);
    assert_eq!(vsp.run(&["search", "Z&maxResults=1#'\"<"]).exits(1).stdout, "");
}

#[test]
fn a_package_that_does_not_exist_is_not_an_empty_one() {
    let sap = Sap::start();
    let listing = sap.vsp().call("GetPackage", json!({"package_name": "$zdemo_core"})).ok().json();
    assert!(
        listing["objects"]
            .as_array()
            .unwrap()
            .iter()
            .any(|object| object["name"] == "ZCL_DEMO_ORDER" && object["type"] == "CLAS/OC")
    );
    sap.vsp().call("GetPackage", json!({"package_name": "$TMP"})).ok();
    sap.vsp().call("GetPackage", json!({"package_name": "ZNONE"})).fails("NOT_FOUND");
}

#[test]
fn a_wrong_command_line_exits_2_with_a_code_also_as_json() {
    let vsp = crate::support::Vsp::new();
    vsp.run(&["get", "CLAS"]).fails("INVALID_INPUT").exits(2).says("<NAME>");
    assert_eq!(vsp.run(&["get", "--json"]).exits(2).json()["code"], "INVALID_INPUT");
    vsp.run(&["call", "GetSorce"]).fails("INVALID_INPUT").says("Did you mean GetSource?");
    vsp.run(&["call", "GetSource", "{oops"]).fails("INVALID_INPUT").says("must be JSON");
}

#[test]
fn a_transaction_names_its_program() {
    let sap = Sap::start();
    let read = |name| sap.vsp().call("GetTransaction", json!({"transaction_name": name}));
    read("zdemo_orders").ok().says("ZDEMO_ORDER_REPORT").says("Order list");
    read("ZNONE").fails("NOT_FOUND");
}
