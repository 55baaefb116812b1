//! A long where-used list: its summary, its filters and its pages.

use serde_json::{Value, json};

use super::{compact_mcp, project, words};

const SUMMARY: &str = "Used in 132 objects (PROG 131, CLAS 1), 0 only in tests. By package: $ZDEMO_SUB 130, $ZDEMO 2.";

#[test]
fn a_long_list_starts_with_its_summary() {
    let sap = project(130);
    let proxy = sap.proxy(|_| None);
    let (vsp, library) = (sap.vsp().at(&proxy.url), json!({"object_url": "CLAS ZCL_LIB"}));
    assert_eq!(vsp.run(&words("refs CLAS ZCL_LIB --summary")).ok().stdout, format!("{SUMMARY}\n"));
    assert!(proxy.requests().iter().all(|request| !request.path().ends_with("usageSnippets")));
    let first = compact_mcp(&vsp).call("FindReferences", library.clone()).ok().text;
    assert!(first.starts_with("PARTIAL: items 1 to 5 of 132.") && first.len() < 800, "{first}");
    assert_eq!((first.lines().nth(1), first.matches(SUMMARY).count()), (Some(SUMMARY), 1));
    let usual = vsp.mcp().call("FindReferences", library).ok();
    assert_eq!(usual.json["summary"]["packages"], json!({"$ZDEMO_SUB": 130, "$ZDEMO": 2}));
    assert!(usual.raw["content"][1]["text"].as_str().unwrap().starts_with(SUMMARY));
}

#[test]
fn every_page_has_lines_and_procedures_and_only_the_last_is_not_truncated() {
    let sap = project(130);
    let (mut mcp, mut offset, mut forms) = (sap.vsp().mcp(), json!(0), 0);
    while !offset.is_null() {
        let page = mcp.call("FindReferences", json!({"object_url": "ZCL_LIB=>OTHER", "offset": offset})).ok().json;
        let is_in_form = |user: &&Value| user["usages"][0]["enclosing"] == "FORM F";
        forms += page["items"].as_array().unwrap().iter().filter(is_in_form).count();
        offset = page["page"]["nextOffset"].clone();
        assert_eq!(page["truncated"], !offset.is_null());
    }
    assert_eq!(forms, 130);
}

#[test]
fn filters_narrow_the_list_and_say_what_they_leave_out() {
    let sap = project(3);
    let refs = |flags: &str| sap.vsp().run(&words(&format!("refs CLAS ZCL_LIB {flags}")));
    for (flags, lines, note) in [
        ("--package $zdemo", 5, "leave out 3 of 5 objects"),
        ("--package *_SUB", 3, "leave out 2 of 5 objects"),
        ("--type clas", 3, "leave out 4 of 5 objects"),
        ("--exclude-tests", 7, "leave out parts of these objects"),
        ("--type PROG/P --package $ZDEMO", 2, "leave out 4 of 5 objects"),
    ] {
        assert_eq!(refs(flags).ok().says(note).stdout.lines().count(), lines, "{flags}");
    }
    refs("--package ZOTHER").exits(1).says("leave out 5 of 5 objects");
    refs("--type CLAZ").fails("INVALID_INPUT");
}
