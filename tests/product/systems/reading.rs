//! Reading and querying, where an answer could be wrong without looking so.

use serde_json::json;

use super::{System, assert_silent_on, write};
use crate::support::{Response, Sap, Vsp};

fn rows(ran: &crate::support::Ran) -> usize {
    ran.json()["Rows"].as_array().unwrap().len()
}

#[test]
fn a_star_never_starts_a_line_of_a_query() {
    let system = System::start("758");
    // With each zero the end of the line moves, once to just before the star.
    for zeros in 1..8 {
        let condition = format!("{}quantity > {} * 0 + 99999", "quantity > 0 AND ".repeat(12), "0".repeat(zeros));
        let query = format!("SELECT quantity FROM zdemo_item WHERE {condition}");
        assert_eq!(rows(&system.vsp.call("RunQuery", json!({"sql_query": query})).ok()), 0);
    }
}

/// A system with one table of 5,003 rows.
fn with_many_rows(release: &str) -> System {
    let files = Vsp::new();
    files.write("src/zmany.tabl.ddic", "define table zmany {\n  key id : abap.int4 not null;\n}");
    files.write("src/zmany.tabu.json", json!((0..5003).map(|id| json!({"id": id})).collect::<Vec<_>>()).to_string());
    System::of(Sap::serve(&["--release", release, "--dir", files.path("").to_str().unwrap()]), release)
}

#[test]
fn a_preview_that_stops_at_5000_rows_says_so() {
    let query = |vsp: &Vsp, condition: &str| {
        vsp.run(&["query", &format!("SELECT id FROM zmany WHERE {condition}"), "--max", "9000", "--json"])
    };
    let (old, new) = (with_many_rows("740"), with_many_rows("758"));
    let url = new.sap.url.clone();
    let (capped, _proxy) = new.behind(move |request| {
        let target = request.target.replace("rowNumber=9001", "rowNumber=5000");
        Some(crate::support::Request { target, ..request.clone() }.send(&url))
    });
    for vsp in [&old.vsp, &capped] {
        for (condition, whole) in [("id < 100", 100), ("id < 4000", 4000)] {
            assert_eq!(rows(&query(vsp, condition).ok()), whole);
        }
        let cut = query(vsp, "id >= 0").exits(7).says("stops at 5000 rows");
        assert_eq!((rows(&cut), &cut.json()["hasMore"]), (5000, &json!(true)));
    }
    assert_eq!(rows(&query(&new.vsp, "id < 5000").ok()), 5000);
    assert_eq!(rows(&query(&new.vsp, "id >= 0").ok()), 5003);
}

#[test]
fn the_cloud_says_that_saps_tables_are_closed() {
    let System { vsp, sap: _sap, .. } = System::start("cloud");
    assert_silent_on(&vsp.run(&["query", "T000"]).fails("NOT_AUTHORIZED").says("released"), &["SU53"]);
    vsp.run(&["query", "ZDEMO_ORDER"]).ok();
}

#[test]
fn a_directory_entry_that_outlives_its_object_is_passed_over() {
    let system = System::start("758");
    let place = ["--package", "ZSHIP", "--transport", "SBXK900003"];
    write(&system.vsp, "DDLS", "ZGONE", "define view zgone as select from zdemo_item { key order_id }", &place).ok();
    system.vsp.run(&["delete", "DDLS", "ZGONE"]).ok();
    system.vsp.run(&["query", "SELECT obj_name FROM tadir WHERE devclass = 'ZSHIP'"]).ok().says("ZGONE");
    system.vsp.run(&["grep", "ENDCLASS", "--package", "ZSHIP"]).ok();
    system.vsp.run(&["pull", "ZSHIP", "ship"]).ok();

    // An object that SAP still describes is missed.
    let (vsp, _proxy) = system.behind(|request| {
        let is_source = request.path().ends_with("zdemo_c_revenue/source/main");
        is_source.then(|| Response::exception(404, "ExceptionResourceNotFound", "Not found"))
    });
    vsp.run(&["grep", "define", "--package", "$ZDEMO"]).exits(7).says("ZDEMO_C_REVENUE");
}

#[test]
fn an_empty_package_is_told_from_a_missing_one_without_a_service_for_packages() {
    let files = Vsp::new();
    files.write("src/zrun.prog.abap", "REPORT zrun.");
    files.write("src/empty/package.devc.xml", "<abapGit/>");
    for release in ["740", "750"] {
        let sap = Sap::serve(&["--release", release, "--dir", files.path("src").to_str().unwrap()]);
        let proxy = sap.proxy(|request| request.path().ends_with("/testruns").then(|| Response::ok("<runResult/>")));
        let vsp = sap.vsp().at(&proxy.url).flags(&["--no-cache"]);
        vsp.run(&["get", "DEVC", "$ZDEMO_EMPTY"]).ok();
        vsp.run(&["get", "DEVC", "$ZMISSING"]).fails("NOT_FOUND");
        vsp.run(&["grep", "REPORT", "--package", "$ZDEMO"]).ok();
        vsp.run(&["test", "--package", "$ZDEMO"]);
        assert_eq!(super::count(&proxy, "/testruns"), 1);
    }
}
