//! `vsp history` and `vsp undo`.

use super::*;

over_each_transport![
    an_undo_is_a_change_that_can_be_undone,
    undo_refuses_what_has_changed_since,
    a_deleted_class_comes_back_with_every_part,
    a_delete_that_loses_something_needs_force,
];

fn an_undo_is_a_change_that_can_be_undone(sap: &Sap, vsp: &Vsp) {
    vsp.run(&["undo"]).fails("NOT_FOUND");
    vsp.run(EDIT_HELLO).ok();
    vsp.run(&["history", "1"]).ok().says("update PROG ZDEMO_HELLO").says("+DATA(greeting) = |Welcome,");
    vsp.run(&["undo", "--dry-run"]).ok().says("-DATA(greeting) = |Welcome,");
    vsp.run(&["undo"]).ok().says("(change 2)");
    assert!(active(sap, HELLO).contains("Hello,"));
    vsp.run(&["undo", "1"]).fails("INVALID_INPUT").says("by change 2");
    vsp.run(&["undo", "2"]).ok();
    assert!(active(sap, HELLO).contains("Welcome,"));

    let listed = vsp.run(&["history", "--json"]).ok().json();
    let rows =
        listed["changes"].as_array().unwrap().iter().map(|row| json!([row["id"], row["undoes"], row["undoneBy"]]));
    assert_eq!(rows.collect::<Value>(), json!([[3, 2, null], [2, 1, 3], [1, null, null]]));
    assert_eq!(vsp.run(&["history", "--object", "ZCL_*"]).ok().stdout, "");
}

fn undo_refuses_what_has_changed_since(sap: &Sap, vsp: &Vsp) {
    let (colleague, tests) = (Colleague::new(sap), format!("{}/includes/testclasses", class_url("zcl_a")));
    vsp.run(EDIT_HELLO).ok();
    vsp.call("WriteSource", with(writing("CLAS", "ZCL_A", &class_source("zcl_a")), "test_source", "\" tests")).ok();
    vsp.call("WriteSource", writing("PROG", "ZGONE", "REPORT zgone.")).ok();
    vsp.run(&["delete", "PROG", "ZGONE"]).ok();
    assert!(
        colleague.edit(HELLO, "\" theirs") && colleague.edit(&tests, "\" theirs") && colleague.create_program("ZGONE")
    );
    for id in ["1", "2", "4"] {
        vsp.run(&["undo", id, "--force"]).fails("SOURCE_DRIFT").exits(6);
    }
    assert!(latest(sap, HELLO).ends_with("theirs") && latest(sap, &tests).ends_with("theirs"));
}

fn a_deleted_class_comes_back_with_every_part(sap: &Sap, vsp: &Vsp) {
    let url = class_url("zcl_demo_order");
    let parts = ["", "/includes/definitions", "/includes/implementations", "/includes/testclasses"];
    let attributes = regex::Regex::new(r#"(description|masterLanguage)="[^"]*"|<adtcore:packageRef[^>]*>"#).unwrap();
    let state = || {
        let kept: String = attributes.find_iter(&metadata(sap, &url).unwrap()).map(|found| found.as_str()).collect();
        (kept, parts.map(|part| active(sap, &format!("{url}{part}"))))
    };
    let before = state();
    vsp.run(&["delete", "CLAS", "ZCL_DEMO_ORDER"]).ok();
    assert_eq!(metadata(sap, &url), None);
    vsp.run(&["undo"]).ok();
    assert_eq!(state(), before);
}

fn a_delete_that_loses_something_needs_force(sap: &Sap, vsp: &Vsp) {
    vsp.run(&["delete", "DDLS", "ZDEMO_C_REVENUE"]).ok();
    vsp.run(&["delete", "TABL", "ZDEMO_ITEM"]).fails("REFUSED").exits(5).says("its rows");
    vsp.run(&["delete", "TABL", "ZDEMO_ITEM", "--force"]).ok().says("its rows");
    vsp.run(&["undo"]).ok();
    assert!(active(sap, "/sap/bc/adt/ddic/tables/zdemo_item").contains("quantity"));
    vsp.run(&["delete", "DEVC", "$ZDEMO", "--force"]).fails("INVALID_INPUT").says("it holds");
}

#[test]
fn undo_says_what_it_cannot_bring_back() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    vsp.run(&["delete", "ENHO", "ZMORE_BADI", "--force"]).ok();
    vsp.run(&["undo"]).fails("NOT_SUPPORTED").says("cannot bring back ENHO ZMORE_BADI").says("name its id");
}

#[test]
fn undo_sees_a_later_active_text_below_a_draft() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.run(EDIT_HELLO).ok();
    let ours = active(&sap, HELLO);
    assert!(Colleague::new(&sap).edit(HELLO, "\" theirs"));
    vsp.call("UpdateSource", json!({"object_url": HELLO, "source": ours})).ok();
    vsp.run(&["undo", "1"]).fails("SOURCE_DRIFT");
    assert!(active(&sap, HELLO).ends_with("theirs"));
}

/// Some call on one of a few objects. Many fail, and some of those leave a draft.
fn any_call(random: &mut fastrand::Rng) -> (&'static str, Value) {
    let (name, other, mark) = (format!("ZP{}", random.u8(..3)), format!("ZP{}", random.u8(..3)), random.u32(..));
    let (url, class) = (program_url(&name), format!("ZCL_P{}", random.u8(..2)));
    let fault = if random.u8(..5) == 0 { "\nDO." } else { "" };
    let text = format!("REPORT {name}.\n\" slot {mark}{fault}");
    let edit = with(editing(&url, "slot", &format!("slot {mark}")), "syntax_check", false);
    let write_class = writing("CLAS", &class, &format!("{}\n\" {mark}{fault}", class_source(&class)));
    match random.u8(..13) {
        0..3 => ("WriteSource", writing("PROG", &name, &text)),
        3 => ("EditSource", edit),
        4 => ("WriteSource", with(write_class, "test_source", random.bool().then(|| format!("\" tests {mark}")))),
        5 => (
            "UpdateClassInclude",
            json!({"class_name": class, "include_type": "macros", "source": format!("\" {mark}")}),
        ),
        6 => ("UpdateSource", json!({"object_url": url, "source": text})),
        7 => ("Activate", json!({"object_url": if random.bool() { url } else { class_url(&class) }})),
        8 => ("DeleteObject", json!({"object_url": if random.bool() { url } else { class_url(&class) }})),
        9 => ("RenameObject", json!({"objType": "PROG", "oldName": name, "newName": other})),
        10 => ("CreateObject", json!({"object_type": "PROG/P", "name": name, "package_name": "$TMP"})),
        _ => ("ApplyChanges", json!({"changes": [edit, write_class, writing("PROG", &other, "REPORT z. \" slot")]})),
    }
}

#[test]
fn any_changes_followed_by_as_many_undos_restore_every_source() {
    let sap = Sap::start();
    let mut mcp = sap.vsp().flags(&["--mode", "expert"]).mcp();
    let parts = |class| ["", "/includes/macros", "/includes/testclasses"].map(|part| class_url(class) + part);
    let urls = [["zp0", "zp1", "zp2"].map(program_url), parts("zcl_p0"), parts("zcl_p1")].concat();
    // SAP cannot delete a test include, only empty it.
    let read =
        |url: &String, version| stored(&sap, url, version).filter(|text| !text.is_empty() || !url.contains("includes"));
    let world = || urls.iter().map(|url| (url.clone(), read(url, "active"), read(url, "inactive"))).collect::<Vec<_>>();
    let mut undone = 0;
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        // This call stays, so that each round starts from another state.
        let (tool, input) = any_call(&mut random);
        mcp.call(tool, input);
        let mut changes = Vec::new();
        for _ in 0..random.usize(1..12) {
            let (before, (tool, input)) = (world(), any_call(&mut random));
            let result = mcp.call(tool, input.clone());
            let left_nothing = ["Nothing was changed.", "put back."].iter().any(|words| result.text.contains(words));
            if result.json["changeId"].is_null() || left_nothing {
                assert_eq!(world(), before, "seed {seed}: {tool} {input}: {}", result.text);
            } else {
                changes.push((before, format!("{tool} {input}: {}", result.text)));
            }
        }
        while let Some((before, call)) = changes.pop() {
            let result = mcp.call("UndoChange", json!({}));
            assert!(!result.is_error, "seed {seed}, undoing {call}: {}", result.text);
            assert_eq!(world(), before, "seed {seed}, undoing {call}");
            undone += 1;
        }
    }
    assert!(undone > 40, "only {undone} changes were made");
    mcp.finish().ok();
    assert_nothing_open(&sap);
}
