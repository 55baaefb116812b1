//! What a change of several objects says about its parts.

use serde_json::json;

use super::{compact, greet, lean};
use crate::support::{Response, Sap};

#[test]
fn apply_changes_says_which_change_failed() {
    let sap = Sap::start();
    let mut mcp = sap.vsp().mcp();
    let new = |source: &str| json!({"object_type": "PROG", "name": "ZNEW", "package": "$TMP", "source": source});
    let mut stale = greet("Hi");
    stale["expected_source_hash"] = "sha256:0".into();
    let missing = json!({"object_url": "PROG ZNONE", "old_string": "a", "new_string": "b"});
    for (changes, code) in [
        // The first edit takes away what the second looks for.
        (json!([greet("Hi"), greet("Ho")]), "NO_MATCH"),
        (json!([new("REPORT znew."), stale]), "SOURCE_DRIFT"),
        (json!([greet("Hi"), missing]), "NOT_FOUND"),
        (json!([greet("Hi"), new("REPORT znew.\nDO.")]), "ACTIVATION_FAILED"),
    ] {
        let text = mcp.call("ApplyChanges", json!({"changes": changes})).fails(code).text;
        assert!(text.matches("changes[1]").count() == 1 && !text.contains("changes[0]"), "{text}");
    }
}

#[test]
fn a_lean_result_names_every_object_of_a_change() {
    let sap = Sap::start();
    let new =
        |name| json!({"object_type": "PROG", "name": name, "package": "$TMP", "source": format!("REPORT {name}.")});
    let text = lean(compact(&sap.vsp()).call("ApplyChanges", json!({"changes": [new("za"), new("zb"), greet("Hi")]})));
    assert_eq!(text, "2 objects created, PROG ZDEMO_HELLO updated; active (change 1).\ncreated: PROG ZA, PROG ZB");
}

#[test]
fn a_replacement_says_what_it_covered_and_what_it_left_out() {
    let sap = Sap::start();
    let mut mcp = sap.vsp().mcp();
    let mut input = json!({"packages": ["$ZDEMO"], "pattern": "Hello,", "replacement": "Hi,", "dry_run": true});
    let wide = mcp.call("ReplaceInPackages", input.clone()).ok().json["notes"][0].to_string();
    assert!(wide.contains(" packages, including ") && wide.contains("all but ABAP and CDS"), "{wide}");
    assert!(!wide.contains("any subpackages"), "{wide}");

    (input["include_subpackages"], input["object_types"]) = (false.into(), json!(["PROG"]));
    let programs = sap.vsp().run(&["grep", "^REPORT", "--package", "$ZDEMO", "-t", "PROG", "-i", "--json"]).ok().json();
    let objects = programs["objects"].as_array().unwrap().iter().filter(|object| object["packageName"] == "$ZDEMO");
    let narrow = format!("Searched {} sources in 1 package. Left out: any subpackages; all but PROG.", objects.count());
    assert_eq!(mcp.call("ReplaceInPackages", input.clone()).ok().json["notes"][0], narrow);
    input["pattern"] = "no such text".into();
    assert!(mcp.call("ReplaceInPackages", input).fails("NO_MATCH").text.contains(&narrow));
}

#[test]
fn a_lean_result_counts_the_tests_that_ran_and_names_those_that_failed() {
    let run = r#"<runResult xmlns:adtcore="http://www.sap.com/adt/core"><program adtcore:name="ZCL_A"><testClasses>
        <testClass adtcore:name="LTCL"><testMethods><testMethod adtcore:name="GOOD"/><testMethod adtcore:name="BAD">
        <alerts><alert kind="failedAssertion" severity="critical"><title>1 is not 2</title></alert></alerts>
        </testMethod></testMethods></testClass></testClasses></program></runResult>"#;
    let sap = Sap::start();
    let proxy = sap.proxy(move |request| request.target.contains("abapunit/testruns").then(|| Response::ok(run)));
    let source = "CLASS zcl_a DEFINITION PUBLIC.\nENDCLASS.\nCLASS zcl_a IMPLEMENTATION.\nENDCLASS.";
    let input = json!({"name": "CLAS ZCL_A", "package": "$TMP", "source": source, "test_source": "* tests"});
    let text = lean(compact(&sap.vsp().at(&proxy.url)).call("WriteSource", input).ok());
    assert!(text.ends_with("\nTests failed: 1 passed, 1 failed\nFAILED ZCL_A=>LTCL=>BAD\n 1 is not 2"), "{text}");
}
