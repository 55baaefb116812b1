//! The spellings in commands.

use super::{requests_to, watched};
use crate::support::{Sap, Vsp};

const URL: &str = "/sap/bc/adt/oo/classes/zcl_demo_order";
const SPELLINGS: [&str; 5] = [
    "CLAS ZCL_DEMO_ORDER",
    "zcl_demo_order",
    URL,
    "no/such folder/zcl_demo_order.clas.abap",
    "zcl_demo_order.clas.xml",
];

#[test]
fn every_command_answers_alike_for_every_spelling() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.write("new.abap", vsp.run(&["get", URL]).ok().stdout + "* more\n");
    let commands: [(&str, &[&str]); 11] = [
        ("get", &[]),
        ("outline", &[]),
        ("check", &[]),
        ("def", &["net_price"]),
        ("refs", &[]),
        ("refs", &["load"]),
        ("edit", &["--old", "A sales order", "--new", "An order", "--dry-run"]),
        ("write", &["--file", "new.abap", "--dry-run"]),
        ("activate", &["--dry-run"]),
        ("delete", &["--dry-run"]),
        ("source", &[]),
    ];
    for (command, rest) in commands {
        let expected = vsp.run(&[&[command, "CLAS", "ZCL_DEMO_ORDER"], rest].concat()).ok();
        for spelling in SPELLINGS {
            let ran = vsp.run(&[&[command, spelling], rest].concat()).ok();
            let note = match command == "check" && spelling.contains('.') {
                true => format!("There is no file {spelling}, so the object's text in SAP is checked.\n"),
                false => String::new(),
            };
            assert_eq!((&ran.stdout, ran.stderr), (&expected.stdout, note + &expected.stderr), "{command} {spelling}");
        }
    }
    let tree = vsp.run(&["deps", "DDLS", "ZDEMO_C_REVENUE"]).ok().stdout;
    assert_eq!(vsp.run(&["deps", "src/zdemo_c_revenue.ddls.asddls"]).ok().stdout, tree);
}

#[test]
fn tests_and_checks_are_asked_for_the_object_in_any_spelling() {
    let (_sap, proxy, vsp) = watched();
    for spelling in SPELLINGS {
        vsp.run(&["test", spelling]).fails("NOT_SUPPORTED");
        assert!(proxy.requests().iter().rfind(|it| it.path().ends_with("testruns")).unwrap().body.contains(URL));
    }
    assert_eq!(requests_to(&proxy, "testruns"), SPELLINGS.len());
    vsp.run(&["atc", "ZDEMO_STATUS"]).exits(2).says("DTEL, DOMA");
    vsp.run(&["atc", "zcl_demo_order.clas.abap"]).fails("NOT_SUPPORTED");
}

#[test]
fn a_file_means_its_include_module_or_definition() {
    let sap = Sap::start();
    let get = |words: &[&str]| sap.vsp().run(&[&["get"], words].concat()).ok().stdout;
    for (spelling, words) in [
        ("zcl_demo_order.clas.testclasses.abap", &["CLAS", "ZCL_DEMO_ORDER", "--include", "testclasses"][..]),
        (r"C:\src\#demo#cl_tax.clas.abap", &["CLAS", "/DEMO/CL_TAX"]),
        ("/DEMO/CL_TAX", &["CLAS", "/DEMO/CL_TAX"]),
        ("zdemo_orders.fugr.z_demo_order_total.abap", &["FUNC", "Z_DEMO_ORDER_TOTAL"]),
        ("Z_DEMO_ORDER_TOTAL", &["FUNC", "Z_DEMO_ORDER_TOTAL"]),
        ("zdemo_orders.fugr.saplzdemo_orders.abap", &["FUGR", "ZDEMO_ORDERS", "--include", "main"]),
        ("zdemo_orders.fugr.xml", &["FUGR", "ZDEMO_ORDERS"]),
        ("zdemo_order_report_top.prog.abap", &["INCL", "ZDEMO_ORDER_REPORT_TOP"]),
        ("zdemo_order_total.tabl.xml", &["STRUCT", "ZDEMO_ORDER_TOTAL"]),
        ("zdemo_status.doma.xml", &["DOMA", "ZDEMO_STATUS"]),
        ("$ZDEMO", &["DEVC", "$ZDEMO"]),
    ] {
        assert_eq!(get(&[spelling]), get(words), "{spelling}");
    }
}

#[test]
fn only_a_name_alone_costs_a_search() {
    let (_sap, proxy, vsp) = watched();
    for spelling in SPELLINGS {
        let before = requests_to(&proxy, "/search");
        vsp.run(&["get", spelling]).ok();
        assert_eq!(requests_to(&proxy, "/search") - before, usize::from(spelling == "zcl_demo_order"), "{spelling}");
    }
    assert_eq!(requests_to(&proxy, "zcl_demo_order"), 0);
}

#[test]
fn what_names_no_single_object_is_refused_with_the_next_step() {
    let sap = Sap::start();
    for (arguments, code, says) in [
        (&["delete", "ZDEMO_STATUS"][..], 2, "several objects: DTEL, DOMA"),
        (&["get", "ZNONE"], 3, "PROG ZNONE"),
        (&["get", "CLAS"], 2, "<NAME> after it is missing"),
        (&["get", "CLAZ", "ZCL_A"], 2, "not an object type"),
        (&["get", "README.md"], 2, "zcl_a.clas.abap"),
        (&["get", "PROG", "zcl_a.clas.abap"], 2, "is not a PROG"),
        (&["get", "zcl_a.clas.macros.abap", "--include", "testclasses"], 2, "two includes"),
        (&["get", "ZCL_A=>a", "--method", "b"], 2, "two methods"),
        (&["delete", "ZCL_DEMO_ORDER=>load"], 2, "no single method"),
        (&["activate", "ZCL_DEMO_ORDER=>load"], 2, "no single method"),
        (&["atc", "ZCL_DEMO_ORDER=>load"], 2, "no single method"),
        (&["delete", "zcl_demo_order.clas.testclasses.abap"], 2, "is an include"),
        (&["get", "ZDEMO_ORDER=>load"], 2, "has no methods"),
        (&["get", "ZCL_DEMO_ORDER="], 3, "took > for a redirection"),
        (&["get", "CLAS", "zcl_demo_order-"], 3, "took > for a redirection"),
        (&["check", "ZCL_A", "ZB"], 2, "one object, or files"),
        (&["query", "SELECT", "x"], 2, "SELECT in quotes"),
    ] {
        sap.vsp().run(arguments).exits(code).says(says);
    }
}

#[test]
fn the_journal_is_searched_by_any_spelling() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.run(&["edit", "ZDEMO_HELLO", "--old", "Hello,", "--new", "Hi,"]).ok();
    for (spelling, count) in [("src/zdemo_hello.prog.abap", 1), ("zdemo_h*", 1), ("CLAS ZDEMO_HELLO", 0)] {
        let changes = vsp.run(&["history", "--object", spelling, "--json"]).ok().json()["changes"].take();
        assert_eq!(changes.as_array().unwrap().len(), count, "{spelling}");
    }
}

#[test]
fn a_type_and_a_name_mean_the_object_beside_folders_of_those_names() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    for folder in ["clas", "zcl_demo_order"] {
        vsp.write(&format!("{folder}/notes.txt"), "");
        vsp.run(&["check", "clas", "zcl_demo_order"]).ok().says("No syntax errors.");
    }
}

#[test]
fn tables_modules_and_packages_take_every_spelling() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    let same = |plain: &[&str], spelt: &[&str]| assert_eq!(vsp.run(spelt).ok().stdout, vsp.run(plain).ok().stdout);
    same(&["query", "ZDEMO_CUSTOMER"], &["query", "TABL ZDEMO_CUSTOMER"]);
    same(&["query", "ZDEMO_CUSTOMER"], &["query", "TABL", "ZDEMO_CUSTOMER"]);
    for module in ["src/zfg.fugr.z_double.abap", "/sap/bc/adt/functions/groups/zfg/fmodules/z_double"] {
        same(&["rfc", "describe", "Z_DOUBLE"], &["rfc", "describe", module]);
        same(&["rfc", "call", "Z_DOUBLE", "N=2"], &["rfc", "call", module, "N=2"]);
        vsp.run(&["rfc", "call", module, "N=2", "--allowed-functions", "src*,/sap*,ZFG*"]).exits(5);
    }
    for package in ["DEVC $ZDEMO", "/sap/bc/adt/packages/%24zdemo"] {
        for command in [&["grep", "TODO"][..], &["search", "Z*"], &["replace", "TODO", "DONE"]] {
            same(&[command, &["--package", "$ZDEMO"]].concat(), &[command, &["--package", package]].concat());
        }
        vsp.run(&["pull", package, "demo"]).ok();
        vsp.run(&["diff", "demo", "--package", package]).ok();
    }
    vsp.run(&["pull", "DEVC", "$ZDEMO", "again"]).ok().says("zcl_demo_order.clas.abap");
    vsp.run(&["pull", "$ZDEMO", "a", "b"]).exits(2).says("PACKAGE DIR");
}
