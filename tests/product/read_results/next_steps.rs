//! A result says what it covered, a hint names the real next step, and a tool takes what another has printed.

use serde_json::json;

use super::{compact_mcp, project, words};

#[test]
fn grep_says_what_it_covered_and_names_the_subpackages_that_it_left_out() {
    let sap = project(2);
    let mut mcp = sap.vsp().mcp();
    let mut grep = |package: &str, pattern: &str, subpackages: Option<bool>| {
        let arguments = json!({"packages": [package], "pattern": pattern, "include_subpackages": subpackages});
        mcp.call("GrepPackages", arguments).ok().json
    };
    let top = grep("$ZDEMO", "^REPORT", None);
    assert_eq!(top["unsearchedSubpackages"], json!(["$ZDEMO_SUB"]));
    let left_out = "(code of 1 package). Not searched: 1 subpackage ($ZDEMO_SUB); `include_subpackages` adds them.";
    for (found, end) in [
        (top, left_out),
        (grep("$ZDEMO", "^REPORT", Some(true)), "(code of 2 packages)."),
        (grep("$ZDEMO_SUB", "^REPORT", None), "2 matching lines in 2 of 2 sources (code of 1 package)."),
        (grep("$ZDEMO*", "^REPORT", None), "Not searched: any subpackages; `include_subpackages` adds them."),
        (grep("$ZDEMO_SUB", "nothing", None), "only if named in `object_types`."),
    ] {
        assert!(found["message"].as_str().unwrap().ends_with(end), "{found}");
    }
}

#[test]
fn any_form_of_an_object_works_in_the_reading_tools() {
    let sap = project(0);
    let mut mcp = sap.vsp().mcp();
    let url = mcp.call("SearchObject", json!({"query": "ZCL_USER"})).ok().json["items"][0]["URI"].take();
    for object in [url, "CLAS ZCL_USER".into(), "zcl_user".into(), "zcl_user.clas.abap".into()] {
        assert!(mcp.call("GetSource", json!({"object_url": object})).ok().text.starts_with("CLASS zcl_user"));
        let arguments = json!({"object_urls": [object], "pattern": "zcl_lib", "max_results": 1});
        let found = mcp.call("GrepObjects", arguments).ok().json;
        assert_eq!((&found["totalMatches"], &found["complete"]), (&json!(2), &json!(false)), "{object}");
        let edit = json!({"object_url": object, "old_string": "'run'", "new_string": "'walk'", "dry_run": true});
        mcp.call("EditSource", edit).ok();
    }
}

#[test]
fn a_class_without_tests_is_told_so_and_a_wrong_name_is_not() {
    let sap = project(0);
    let mut mcp = sap.vsp().mcp();
    let tests = "zcl_lib.clas.testclasses.abap";
    for (tool, arguments) in [
        ("GetSource", json!({"name": "CLAS ZCL_LIB", "include": "testclasses"})),
        ("GrepObjects", json!({"object_urls": [tests], "pattern": "x"})),
        ("FindDefinition", json!({"source_url": tests, "symbol": "x"})),
    ] {
        let text = mcp.call(tool, arguments).fails("NOT_FOUND").text;
        assert!(text.contains("has no include testclasses") && text.contains("WriteSource"), "{text}");
        assert!(!text.contains("Check the name"), "{text}");
    }
    let checked = mcp.call("SyntaxCheck", json!({"object_url": tests})).ok().json;
    assert_eq!(checked["notes"], json!(["CLAS ZCL_LIB has no include testclasses."]));
    let get = |class| sap.vsp().run(&["get", "CLAS", class, "--include", "testclasses"]).exits(3);
    get("ZCL_LIB").says("`vsp write` with --include testclasses");
    get("ZCL_LIBB").says("Check the name");
}

#[test]
fn either_hash_spares_an_unchanged_source_and_what_is_no_hash_gets_a_note() {
    let sap = project(0);
    let mut mcp = sap.vsp().mcp();
    let first = mcp.call("GetSource", json!({"name": "CLAS ZCL_LIB", "include_hash": true})).ok().json;
    let mut again = |name, hash| mcp.call("GetSource", json!({"name": name, "if_none_match": hash})).ok().json;
    for hash in ["sourceHash", "sha256"] {
        assert_eq!(again("CLAS ZCL_LIB", first[hash].clone())["unchanged"], true, "{hash}");
        let other = again("CLAS ZCL_USER", first[hash].clone());
        assert!(other["source"] != "" && other["notes"].is_null(), "{other}");
    }
    assert!(again("CLAS ZCL_LIB", "20260101".into())["notes"][0].as_str().unwrap().contains("neither a sourceHash"));
}

#[test]
fn a_definition_comes_with_its_declaration() {
    let sap = project(0);
    let declaration = "CLASS-METHODS ping IMPORTING text TYPE string.";
    let def = |line: &str| sap.vsp().run(&words(&format!("def CLAS ZCL_USER {line}"))).ok();
    assert_eq!(def("ping").stdout, "zcl_lib.clas.abap:3:27\n");
    assert_eq!(def("ping --json").json()["declaration"], declaration);
    assert_eq!(def("zcl_lib --json").json()["declaration"], "CLASS zcl_lib DEFINITION PUBLIC.");
    #[cfg(target_os = "linux")]
    sap.vsp().without_color().on_terminal(80, "def CLAS ZCL_USER ping").says(declaration);
    let own = json!({"source_url": "PROG ZREPORT", "symbol": "n", "line": 4, "source": "REPORT z.\nFORM f.\nDATA n TYPE i.\nn = 1.\nENDFORM."});
    let text = compact_mcp(&sap.vsp()).call("FindDefinition", own).ok().text;
    assert_eq!(text, "zreport.prog.abap\nFORM F\n3:DATA n TYPE i.");
}
