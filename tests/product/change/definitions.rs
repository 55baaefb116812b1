//! Descriptions, data elements, and definitions whose change can cost data.

use super::*;

const ORDER: &str = "/sap/bc/adt/ddic/tables/zdemo_order";
const ELEMENT: &str = "/sap/bc/adt/ddic/dataelements/zname";

fn description(sap: &Sap, url: &str) -> String {
    let xml = metadata(sap, url).unwrap();
    xml.split("adtcore:description=\"").nth(1).unwrap().split('"').next().unwrap().into()
}

fn element(length: u32) -> String {
    let typing = json!({"category": "predefinedType", "predefinedType": {"dataType": "CHAR", "length": length}});
    let header = json!({"description": "A name", "originalLanguage": "en"});
    json!({"formatVersion": "1", "header": header, "dataTypeInformation": typing}).to_string()
}

#[test]
fn a_description_of_an_existing_object_changes_and_is_undone() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let status = "/sap/bc/adt/ddic/dataelements/zdemo_status";
    for (kind, name, url) in
        [("PROG", "ZDEMO_HELLO", HELLO), ("TABL", "ZDEMO_ORDER", ORDER), ("DTEL", "ZDEMO_STATUS", status)]
    {
        let (old, text) = (description(&sap, url), vsp.run(&["get", kind, name, "--format", "aff"]).ok().stdout);
        let write = |options: &[&str]| {
            vsp.run_with_input(&[&["write", kind, name, "--description", "A & b"], options].concat(), &text)
        };
        write(&["--dry-run"]).ok().says("A & b");
        write(&[]).ok().says("updated; active");
        assert_eq!(description(&sap, url), "A &amp; b");
        write(&[]).ok().says("Nothing to change");
        vsp.run(&["undo"]).ok();
        assert!(description(&sap, url) == old && is_active(&sap, url), "{kind}");
    }
}

#[test]
fn a_description_is_never_dropped_in_silence() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let new = with(writing("DTEL", "ZNAME", &element(4)), "description", "Other");
    vsp.call("WriteSource", new).ok().says("the description \\\"A name");
    let write = writing("PROG", "ZDEMO_HELLO", "REPORT zdemo_hello.");
    apply(&vsp, [write.clone(), with(write, "description", "Second")]).ok();
    assert_eq!(description(&sap, HELLO), "Second");
}

#[test]
fn undo_keeps_a_description_that_someone_gave_later() {
    let sap = Sap::start();
    let described =
        |vsp: &Vsp, text| vsp.call("WriteSource", with(writing("PROG", "ZNEW", "REPORT znew."), "description", text));
    let vsp = sap.vsp();
    for (user, text) in [(&vsp, "First"), (&vsp, "Second"), (&sap.colleague(), "Theirs")] {
        described(user, text).ok();
    }
    for id in ["2", "1"] {
        vsp.run(&["undo", id]).fails("SOURCE_DRIFT").says("description");
    }
    assert_eq!(description(&sap, &program_url("znew")), "Theirs");
}

#[test]
fn a_change_that_can_cost_table_data_needs_force() {
    let sap = Sap::start();
    let (vsp, before) = (sap.vsp(), active(&sap, ORDER));
    let edit = |old, new, force| vsp.call("EditSource", with(editing(ORDER, old, new), "force", force));
    edit("note ", "remark ", false).fails("REFUSED").says("column NOTE");
    edit("char(60)", "char(6)", false).fails("REFUSED").says("column NOTE").says("force");
    edit("  customer_id", "  key customer_id", false).fails("REFUSED").says("the key changes");
    assert!(latest(&sap, ORDER) == before && is_active(&sap, ORDER));

    edit("char(60);", "char(60); unused : abap.dec(9,2);", false).ok();
    vsp.run(&["undo"]).ok();
    edit("char(60)", "char(80)", false).ok();
    vsp.run(&["undo"]).fails("REFUSED").says("column NOTE");
    vsp.call("UpdateSource", json!({"object_url": ORDER, "source": before})).ok();
    vsp.run(&["activate", "TABL", "ZDEMO_ORDER"]).fails("REFUSED");
    vsp.run(&["activate", "TABL", "ZDEMO_ORDER", "--force"]).ok().says("Forced, although");
}

#[test]
fn a_type_or_structure_that_a_filled_table_uses_is_guarded_too() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let write = |kind, name, source: &str| vsp.call("WriteSource", writing(kind, name, source));
    write("DTEL", "ZNAME", &element(20)).ok();
    write("STRUCT", "ZINNER", "define structure zinner { name : zname; more : abap.int4; }").ok();
    write("DTEL", "ZNAME", &element(10)).ok();
    vsp.call("EditSource", editing(ORDER, "char(60);", "char(60); include zinner;")).ok();
    write("DTEL", "ZNAME", &element(30)).ok();
    write("DTEL", "ZNAME", &element(5)).fails("REFUSED").says("data in TABL ZDEMO_ORDER");
    write("STRUCT", "ZINNER", "define structure zinner { name : zname; }").fails("REFUSED").says("ZDEMO_ORDER");
    for (kind, name) in [("DTEL", "ZNAME"), ("STRUCT", "ZINNER")] {
        vsp.run(&["delete", kind, name]).fails("REFUSED").says("data in TABL ZDEMO_ORDER");
    }
}

#[test]
fn a_data_element_is_checked_before_any_lock_and_kept_to_its_language() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    let write = |vsp: &Vsp, text: &str| vsp.call("WriteSource", writing("DTEL", "ZNAME", text));
    write(&vsp, &element(4).replace("CHAR", "TEXT")).fails("INVALID_INPUT").says("predefinedType.dataType");
    assert!(proxy.requests().is_empty());
    let check = |text: &str| vsp.call("SyntaxCheck", json!({"object_url": "DTEL ZDEMO_STATUS", "content": text}));
    check(&element(4)).ok().says("Only its form");
    check("{}").fails("INVALID_INPUT");
    let german = element(4).replace("\"en\"", "\"de\"");
    write(&vsp, &german).fails("INVALID_INPUT").says("--language DE");
    assert_eq!(metadata(&sap, ELEMENT), None);
    write(&vsp.flags(&["--language", "DE"]), &german).ok();
    write(&vsp, &element(5)).fails("INVALID_INPUT").says("--language DE");
    vsp.run(&["delete", "DTEL", "ZNAME"]).fails("REFUSED").says("its texts in DE");
}

#[test]
fn a_data_element_with_a_missing_domain_stays_a_draft_and_is_undone() {
    let sap = Sap::start();
    let (vsp, status) = (sap.vsp(), "/sap/bc/adt/ddic/dataelements/zdemo_status");
    let get = |version| vsp.run(&["get", "DTEL", "ZDEMO_STATUS", "--format", "aff", "--version", version]).ok().stdout;
    let before = get("active");
    let edit = with(editing(status, "\"ZDEMO_STATUS\"", "\"znone\""), "force", true);
    vsp.call("EditSource", edit).fails("ACTIVATION_FAILED").says("No active domain ZNONE");
    assert_eq!((get("active"), get("inactive")), (before.clone(), before.replace("ZDEMO_STATUS", "ZNONE")));
    vsp.run(&["undo"]).ok();
    assert!(get("inactive") == before && is_active(&sap, status));
}
