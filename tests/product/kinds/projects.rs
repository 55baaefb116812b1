//! Many kinds in one change.

use serde_json::{Value, json};

use super::cases::TABLE;
use super::{aff, text_of};
use crate::folders::files;
use crate::support::{Sap, project};

/// The input of the manual's ApplyChanges call.
fn rap_application() -> Value {
    let page = std::fs::read_to_string(project().join("docs/objects.md")).unwrap().replace("\r\n", "\n");
    serde_json::from_str(page.split_once("<<'JSON'\n").unwrap().1.split_once("\nJSON\n").unwrap().0).unwrap()
}

#[test]
fn one_call_in_the_default_mode_builds_the_manuals_rap_application_in_any_order() {
    let sap = Sap::start();
    let (vsp, mut input) = (sap.vsp(), rap_application());
    let mut mcp = vsp.mcp();
    assert!(mcp.tool_names().contains(&"ApplyChanges".into()));
    for _ in ["as written", "reversed"] {
        let built = mcp.call("ApplyChanges", input.clone()).ok().json;
        let kinds: Vec<_> = built["objects"].as_array().unwrap().iter().map(|object| &object["objectType"]).collect();
        for kind in ["DOMA", "DTEL", "TABL", "DDLS", "BDEF", "CLAS", "SRVD", "SRVB"] {
            assert!(kinds.contains(&&json!(kind)), "{built}");
        }
        assert!(!vsp.call("GetInactiveObjects", json!({})).ok().stdout.contains("ZTRIP"));
        assert!(text_of(&vsp, "SRVB", "ZTRIP_UI_O4").contains("\"serviceDefinition\": \"ZTRIP_UI\""));
        mcp.call("UndoChange", json!({})).ok();
        vsp.run(&["search", "*TRIP*"]).exits(1);
        input["changes"].as_array_mut().unwrap().reverse();
    }
}

#[test]
fn an_application_with_a_missing_type_leaves_nothing_behind() {
    let sap = Sap::start();
    let mut input = rap_application();
    input["changes"].as_array_mut().unwrap().retain(|change| change["object_type"] != "DOMA");
    sap.vsp().call("ApplyChanges", input).fails("ACTIVATION_FAILED").says("ZTRIP_STATUS");
    sap.vsp().run(&["search", "*TRIP*"]).exits(1);
}

#[test]
fn a_pulled_project_installs_on_an_empty_system_and_comes_back_as_the_same_files() {
    let (source, target) = (Sap::start(), crate::grep::serving([], &["--package", "$ZEMPTY"]));
    let (puller, vsp) = (source.vsp(), target.vsp());
    for package in ["$ZDEMO", "$ZMORE"] {
        let project_files = |folder: std::path::PathBuf| {
            let mut found = files(&folder);
            // A BAdI implementation cannot be created.
            found.retain(|name, _| name != ".vsp-sync.json" && !name.contains(".enho."));
            found
        };
        puller.run(&["pull", package, package]).ok();
        let original = project_files(puller.path(package));
        assert!(original.len() > 8 && original.contains_key(".abapgit.xml"), "{:?}", original.keys());
        original.iter().for_each(|(name, text)| drop(vsp.write(&format!("{package}/{name}"), text)));
        vsp.run(&["push", package, "--package", package, "--strict"]).ok();
        vsp.run(&["push", package]).ok().says("Nothing to change");
        let back = format!("back{package}");
        vsp.run(&["pull", package, &back, "--strict"]).ok();
        let returned = project_files(vsp.path(&back));
        assert!(returned.keys().eq(original.keys()), "{:?}", returned.keys());
        original.iter().for_each(|(name, text)| assert_eq!(&returned[name], text, "{name}"));
        vsp.run(&["undo"]).ok();
        vsp.run(&["search", &format!("*{}*", &package[2..])]).exits(1);
    }
}

/// The domain's value table uses the domain, and the two tables check each other.
fn dictionary_with_circles() -> Value {
    let table = |name: &str, other: &str| {
        let check = format!("other : zkey with foreign key [0..*,1] {other} where id = {name}.other;");
        TABLE.replace("NAME", name).replace("abap.char(4)", "zkey").replace("note : abap.char(20);", &check)
    };
    let append = "@EndUserText.label : 'More'\nextend type za with za_more {\n  zzmore : zkey;\n}";
    let changes = [
        (
            "DOMA",
            "ZKEY",
            aff("Key", json!({"format": {"dataType": "CHAR", "length": 4}, "valueTable": {"name": "ZA"}})),
        ),
        ("DTEL", "ZKEY", aff("Key", json!({"dataTypeInformation": {"category": "domain", "typeName": "ZKEY"}}))),
        ("TABL", "ZA", table("za", "zb")),
        ("TABL", "ZB", table("zb", "za")),
        ("STRUCT", "ZA_MORE", append.into()),
        ("TTYP", "ZA_LIST", aff("List", json!({"rowType": {"category": "dictionaryType", "typeName": "ZB"}}))),
    ];
    let change =
        |(code, name, text)| json!({"object_type": code, "name": name, "package": "$ZDEMO_DATA", "source": text});
    json!({"changes": changes.map(change)})
}

#[test]
fn types_that_name_each_other_are_pulled_whole_and_one_undo_removes_them() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.call("ApplyChanges", dictionary_with_circles()).ok();
    vsp.run(&["edit", "TABT", "ZA", "--old", "noLanguageKey", "--new", "standard"]).ok();
    vsp.run(&["pull", "$ZDEMO_DATA", "d"]).ok();
    let table = &files(&vsp.path("d"))["za.tabl.xml"];
    assert!(table.contains("<PRECFIELD>ZA_MORE<") && table.contains("<UEBERSETZ>X<"), "{table}");
    vsp.run(&["undo"]).ok();
    vsp.run(&["undo"]).ok();
    vsp.run(&["search", "ZKEY"]).exits(1);
}
