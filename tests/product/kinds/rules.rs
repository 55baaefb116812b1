//! What holds for texts in SAP's file format, for attributes, and for what belongs to another object.

use serde_json::{Value, json};

use super::cases::TABLE;
use super::{aff, text_of, write};
use crate::folders::{change, pulled, read};
use crate::support::{Sap, Vsp};

fn attributes(vsp: &Vsp, code: &str, name: &str) -> Value {
    serde_json::from_str(&vsp.run(&["get", code, name, "--include", "attributes"]).ok().stdout).unwrap()
}

#[test]
fn a_wrong_field_is_refused_by_its_path_before_any_lock() {
    let sap = Sap::start();
    let proxy = sap.proxy(|request| {
        assert!(!request.target.contains("_action=LOCK"), "{}", request.target);
        None
    });
    let vsp = sap.vsp().at(&proxy.url);
    let domain = text_of(&vsp, "DOMA", "ZDEMO_STATUS");
    write(&vsp, "DOMA", "ZDEMO_STATUS", &domain.replace("\"CHAR\"", "\"TEXT\""), &[]).exits(2).says("format.dataType");
    let misspelt = ["edit", "MSAG", "ZDEMO", "--old", "\"number\": \"002\"", "--new", "\"number\": \"2\""];
    vsp.run(&misspelt).exits(2).says("messages[1].number");
}

#[test]
fn a_value_that_sap_drops_in_silence_is_no_success() {
    let sap = Sap::start();
    let url = sap.url.clone();
    let proxy = sap.proxy(move |request| {
        let mut request = request.clone();
        request.body = request.body.replace(">Fresh<", "><");
        (request.method == "PUT").then(|| request.send(&url))
    });
    let vsp = sap.vsp().at(&proxy.url);
    let failed = vsp.run(&["edit", "DOMA", "ZDEMO_STATUS", "--old", "\"New\"", "--new", "\"Fresh\""]);
    assert_ne!(failed.code, 0);
    failed.says("fixedValues[0].description");
}

#[test]
fn texts_are_not_filed_under_another_language_than_the_original() {
    let sap = Sap::start();
    let before = text_of(&sap.vsp(), "MSAG", "ZDEMO");
    let german = sap.vsp().flags(&["--language", "DE"]);
    write(&german, "MSAG", "ZDEMO", &before.replace("no items", "keine Posten"), &[]).says("--language EN");
    assert_eq!(text_of(&sap.vsp(), "MSAG", "ZDEMO"), before);
    let symbols = ["edit", "PROGTEXT", "ZDEMO_ORDER_REPORT", "--old", "Orders", "--new", "Aufträge"];
    german.run(&symbols).exits(2).says("--language EN");
    german.run(&["delete", "PROG", "ZDEMO_ORDER_REPORT"]).fails("REFUSED").says("its texts in EN");
    let relabelled = before.replace("\"en\"", "\"de\"");
    write(&sap.vsp(), "MSAG", "ZDEMO", &relabelled, &[]).exits(2).says("header.originalLanguage");
}

#[test]
fn a_field_that_vsp_cannot_change_is_refused() {
    let moved = ["edit", "DEVC", "$ZDEMO_CORE", "--old", "\"$ZDEMO\"", "--new", "\"$ZMORE\""];
    Sap::start().vsp().run(&moved).exits(2).says("generalInformation.superPackage");
}

#[test]
fn an_append_is_judged_by_its_base_tables_package_too() {
    let sap = Sap::start();
    let append = "@EndUserText.label : 'More'\nextend type zmore_stock with za {\n  zzmore : abap.char(3);\n}";
    let within =
        |packages| write(&sap.vsp(), "STRUCT", "ZA", append, &["--package", "$TMP", "--allowed-packages", packages]);
    within("$TMP").exits(5).says("TABL ZMORE_STOCK");
    within("$TMP,$ZMORE").ok();
    sap.vsp().run(&["delete", "STRUCT", "ZA", "--force", "--allowed-packages", "$TMP"]).exits(5);
}

#[test]
fn a_removed_message_is_gone_and_comes_back() {
    let sap = Sap::start();
    let (vsp, first) = (sap.vsp(), json!({"messages": [{"number": "001", "text": "Only"}]}));
    let before = text_of(&vsp, "MSAG", "ZDEMO");
    write(&vsp, "MSAG", "ZDEMO", &aff("Few", first), &[]).ok();
    assert!(!text_of(&vsp, "MSAG", "ZDEMO").contains("002"));
    vsp.run(&["undo"]).ok();
    assert_eq!((text_of(&vsp, "MSAG", "ZDEMO"), sap.state()["locks"].take()), (before, json!([])));
}

#[test]
fn attributes_are_edited_and_undone_and_survive_a_delete() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    for (code, name, pointer, old, new) in [
        ("FUNC", "Z_DEMO_ORDER_TOTAL", "/processingType", "rfc", "update"),
        ("PROG", "ZDEMO_HELLO", "/generalInformation/programType", "executableProgram", "modulePool"),
        ("INTF", "ZIF_DEMO_PRICING", "/header/abapLanguageVersion", "standard", "cloudDevelopment"),
    ] {
        let before = attributes(&vsp, code, name);
        let [old, quoted] = [old, new].map(|word| format!("\"{word}\""));
        vsp.run(&["edit", code, name, "--include", "attributes", "--old", &old, "--new", &quoted]).ok();
        let edited = attributes(&vsp, code, name);
        assert_eq!(edited.pointer(pointer).unwrap(), new);
        vsp.run(&["delete", code, name]).ok();
        vsp.run(&["undo"]).ok();
        assert_eq!(attributes(&vsp, code, name), edited);
        vsp.run(&["undo"]).ok();
        assert_eq!(attributes(&vsp, code, name), before);
    }
}

#[test]
fn a_deleted_table_comes_back_with_its_settings_and_indexes() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    write(&vsp, "TABL", "ZA", &TABLE.replace("NAME", "za"), &["--package", "$TMP"]).ok();
    write(&vsp, "INDX", "ZA~Z01", &aff("By note", json!({"indexFields": [{"fieldName": "note"}]})), &[]).ok();
    vsp.run(&["edit", "TABL", "ZA", "--include", "settings", "--old", "APPL0", "--new", "APPL2"]).ok();
    let state = || [("TABL", "ZA"), ("TABT", "ZA"), ("INDX", "ZA~Z01")].map(|(code, name)| text_of(&vsp, code, name));
    let before = state();
    vsp.run(&["delete", "TABL", "ZA"]).ok();
    vsp.run(&["get", "INDX", "ZA~Z01"]).fails("NOT_FOUND");
    vsp.run(&["undo"]).ok();
    assert_eq!(state(), before);
}

#[test]
fn a_push_that_could_lose_rows_needs_force_whatever_overwrite_says() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    change(&vsp, "d/data/zdemo_status.doma.xml", "<DATATYPE>CHAR<", "<DATATYPE>NUMC<");
    vsp.run(&["push", "d", "--overwrite"]).fails("REFUSED").says("ZDEMO_ORDER").says("--force");

    let vsp = pulled(&sap);
    change(&vsp, "d/data/zdemo_order.tabl.xml", "<FIELDNAME>NOTE<", "<FIELDNAME>REMARK<");
    vsp.run(&["push", "d", "--overwrite"]).fails("REFUSED").says("column NOTE");
    assert!(text_of(&vsp, "TABL", "ZDEMO_ORDER").contains("note"));
    vsp.run(&["push", "d", "--force"]).ok();
    assert!(text_of(&vsp, "TABL", "ZDEMO_ORDER").contains("remark"));
}

#[test]
fn what_cannot_travel_is_named_and_stays_in_its_file_and_strict_refuses_it() {
    let sap = Sap::start();
    let (vsp, file) = (pulled(&sap), "d/zdemo_hello.prog.xml");
    let status = "   <CUA>\n    <ADM>\n     <PFKCODE>000001</PFKCODE>\n    </ADM>\n   </CUA>\n";
    change(&vsp, file, "   <TPOOL>", &format!("{status}   <TPOOL>"));
    change(&vsp, "d/zdemo_hello.prog.abap", "Hello,", "Welcome,");
    vsp.run(&["push", "d", "--strict"]).exits(7).says("GUI status").says("zdemo_hello.prog.xml");
    assert!(text_of(&vsp, "PROG", "ZDEMO_HELLO").contains("Hello,"));
    vsp.run(&["push", "d"]).ok().says("GUI status");

    write(&sap.colleague(), "PROGTEXT", "ZDEMO_HELLO", "@MaxLength:9\n001=Greeting", &[]).ok();
    vsp.run(&["pull", "$ZDEMO", "d"]).ok();
    let kept = read(&vsp, file);
    assert!(kept.contains(status) && kept.contains("<ENTRY>Greeting</ENTRY>"), "{kept}");
}

#[test]
fn grep_searches_enhancements_type_groups_and_transformations_and_on_request_the_dictionary() {
    let sap = Sap::start();
    let grep =
        |pattern, options: &[&str]| sap.vsp().run(&[&["grep", "-i", pattern, "--package", "$ZMORE"], options].concat());
    grep("stock|plant|to_upper", &[])
        .ok()
        .says("zmore_to_xml")
        .says("zmore.type")
        .says("zmore_badi")
        .says("zmore_plug_in");
    grep("storage bin", &[]).exits(1);
    grep("storage bin", &["--type", "STRUCT"]).ok().says("zmore_stock_ext");
}
