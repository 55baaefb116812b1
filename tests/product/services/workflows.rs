//! The four workflows that agents are taught, and the errors that they are told to expect, over MCP.

use serde_json::{Value, json};

use super::each;
use crate::grep::serving;
use crate::support::Sap;

const COUNTER: &str = "/sap/bc/adt/programs/programs/ZCOUNTER";

fn with_programs() -> Sap {
    let caller = |name: &str| {
        (format!("{name}.prog.abap"), format!("REPORT {name}.\n{}", "CALL FUNCTION 'OLD_FM'.\n".repeat(3)))
    };
    let counter =
        ("zcounter.prog.abap".to_owned(), "REPORT zcounter.\nDATA lv_count TYPE i.\nlv_count = 10.\n".to_owned());
    let constant =
        ("zconstant.ddls.asddls".to_owned(), "define abstract entity zconstant { id : abap.int4; }".to_owned());
    serving([caller("za"), caller("zb"), caller("zc"), counter, constant], &["--package", "$ZPACKAGE"])
}

fn edit(url: &str, old: &str, new: &str) -> Value {
    json!({"object_url": url, "old_string": old, "new_string": new})
}

#[test]
fn find_and_replace_a_pattern() {
    let sap = with_programs();
    let mut mcp = sap.vsp().mcp();
    let found = mcp.call("GrepObjects", json!({"object_urls": [COUNTER], "pattern": "lv_count = 10"})).ok().json;
    assert_eq!([&found["totalMatches"], &found["objects"][0]["matches"][0]["lineNumber"]], [1, 3]);
    assert_eq!(
        mcp.call("EditSource", edit(COUNTER, "lv_count = 10", "lv_count = 42")).ok().json["activation"]["success"],
        true
    );
    let active = mcp.call("GetSource", json!({"object_type": "PROG", "name": "ZCOUNTER", "version": "active"})).ok();
    assert!(active.text.contains("lv_count = 42."));
}

#[test]
fn read_a_cds_view_and_its_dependencies() {
    let sap = Sap::start();
    let mut mcp = sap.vsp().mcp();
    assert!(
        mcp.call("GetSource", json!({"type": "DDLS", "name": "ZDEMO_I_ORDER"}))
            .ok()
            .text
            .contains("select from zdemo_order")
    );
    let tree: Value =
        serde_json::from_str(&mcp.call("GetCDSDependencies", json!({"ddls_name": "ZDEMO_I_ORDER"})).ok().text).unwrap();
    assert_eq!([&tree["name"], &tree["type"]], ["ZDEMO_I_ORDER", "CDS_VIEW_ENTITY"]);
    assert_eq!(tree["children"], json!([{"name": "ZDEMO_ORDER", "type": "TABLE", "relation": "FROM"}]));
    assert!(mcp.call("GetTable", json!({"table_name": tree["children"][0]["name"]})).ok().text.contains("order_id"));
}

#[test]
fn refactor_a_whole_package() {
    let sap = with_programs();
    let mut mcp = sap.vsp().mcp();
    let grep = |name| json!({"packages": ["$ZPACKAGE"], "pattern": format!("CALL FUNCTION '{name}'")});
    let found = mcp.call("GrepPackages", grep("OLD_FM")).ok().json;
    assert_eq!(each(&found["objects"], "objectName"), ["ZA", "ZB", "ZC"]);
    for url in each(&found["objects"], "objectUrl") {
        let mut all = edit(url, "CALL FUNCTION 'OLD_FM'", "CALL FUNCTION 'NEW_FM'");
        all["replace_all"] = true.into();
        assert_eq!(mcp.call("EditSource", all).ok().json["matchCount"], 3);
    }
    assert_eq!(
        ["OLD_FM", "NEW_FM"].map(|name| mcp.call("GrepPackages", grep(name)).ok().json["totalMatches"].take()),
        [0, 9]
    );
}

#[test]
fn understand_error_messages() {
    let sap = Sap::start();
    let class: Value =
        serde_json::from_str(&sap.vsp().mcp().call("GetSource", json!({"type": "MSAG", "name": "ZDEMO"})).ok().text)
            .unwrap();
    assert_eq!(class["messages"][0], json!({"number": "001", "text": "Order &1 does not exist"}));
}

#[test]
fn each_error_of_an_edit_is_named_and_changes_nothing() {
    let sap = with_programs();
    let mut mcp = sap.vsp().mcp();
    let mut colleague = sap.colleague().flags(&["--mode", "expert"]).mcp();
    let program = "/sap/bc/adt/programs/programs/za";
    colleague.call("LockObject", json!({"object_url": COUNTER})).ok();
    let before = sap.vsp().run(&["grep", ".", "--package", "$ZPACKAGE"]).ok().stdout;
    for (input, code, words) in [
        (edit(program, "OLD_FM", "NEW_FM"), "NOT_UNIQUE", "matches 3 locations (not unique)"),
        (edit(program, "REPORT za.", "REPORT za.\nIF 1 = 1."), "SYNTAX_ERROR", "syntax error"),
        (edit(program, "report  zb", "x"), "NO_MATCH", "old_string not found"),
        (edit(COUNTER, "10", "11"), "LOCKED", "COLLEAGUE"),
    ] {
        let text = mcp.call("EditSource", input).fails(code).text;
        assert!(text.contains(words), "{text}");
    }
    assert_eq!(sap.vsp().run(&["grep", ".", "--package", "$ZPACKAGE"]).ok().stdout, before);
}

#[test]
fn asc_desc_and_limit_succeed_with_a_note() {
    let sap = Sap::start();
    let mut mcp = sap.vsp().mcp();
    let mut ids = |tail: &str, note: &str| {
        let result = mcp
            .call(
                "RunQuery",
                json!({"sql_query": format!("SELECT order_id FROM zdemo_order ORDER BY order_id {tail}")}),
            )
            .ok();
        assert!(result.raw["content"][1]["text"].as_str().unwrap().contains(note), "{}", result.raw);
        each(&result.json["Rows"], "ORDER_ID").into_iter().map(str::to_owned).collect::<Vec<_>>()
    };
    let ascending = ids("ASC", "ASCENDING");
    assert!(ascending.len() > 2 && ascending.is_sorted());
    assert!(ids("DESC", "DESCENDING").iter().rev().eq(&ascending));
    assert_eq!(ids("LIMIT 2", "max_rows"), ascending[..2]);
}

#[test]
fn a_missing_view_is_not_found_and_one_without_sources_has_empty_children() {
    let sap = with_programs();
    let mut mcp = sap.vsp().mcp();
    assert!(
        mcp.call("GetCDSDependencies", json!({"ddls_name": "ZGONE"})).fails("NOT_FOUND").text.contains("SearchObject")
    );
    assert_eq!(mcp.call("GetCDSDependencies", json!({"ddls_name": "ZCONSTANT"})).ok().json["children"], json!([]));
}
