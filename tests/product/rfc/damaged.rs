//! Values that SAP cuts, leaves out or sends damaged: each is read whole or named.

use serde_json::{Value, json};

use super::relay::{Relay, utf16};
use super::{at_port, call, column};
use crate::support::{Ran, Sap, Vsp};

const GUID: &str = "0123456789ABCDEF0011223344556677";
const HALF_A_PAIR: [u8; 2] = [0x3d, 0xd8];

fn payments() -> Value {
    json!([
        {"ID": "01", "GUID": GUID, "AMOUNT": "15000000000.25", "N": "22201", "RATE": "0.3333333333333333", "NOTE": "a|b "},
        {"ID": "02", "GUID": GUID, "AMOUNT": "-1234.50", "N": "-2147483648", "RATE": "-2", "NOTE": ""},
        {"ID": "03", "GUID": GUID, "AMOUNT": "7.00", "N": "0", "RATE": "0", "NOTE": "1.000"},
    ])
}

fn serve(release: &str) -> (Sap, Vsp) {
    serve_rows(release, &payments())
}

fn serve_rows(release: &str, rows: &Value) -> (Sap, Vsp) {
    let folder = Vsp::new();
    let fields = "key id : abap.numc(2) not null;\n guid : abap.raw(16);\n amount : abap.dec(13,2);\n \
        n : abap.int4;\n rate : abap.fltp;\n note : abap.string(0);";
    folder.write("zpay.tabl.ddic", format!("define table zpay {{\n {fields}\n}}\n"));
    folder.write("zpay.tabu.json", rows.to_string());
    let sap = Sap::serve(&["--dir", folder.path("").to_str().unwrap(), "--release", release]);
    let vsp = at_port(&sap, sap.rfc_port);
    (sap, vsp)
}

fn read(vsp: &Vsp, options: &[&str]) -> Ran {
    vsp.run(&[&["rfc", "read-table", "ZPAY"], options].concat())
}

#[test]
fn the_sandbox_cuts_omits_and_formats_columns_as_sap_does() {
    let (_sap, vsp) = serve("758");
    let padded = call(&vsp, "RFC_READ_TABLE", json!({"QUERY_TABLE": "ZPAY", "DELIMITER": ";"})).ok().json();
    assert_eq!(column(&padded["FIELDS"], "FIELDNAME"), ["ID", "GUID", "AMOUNT", "N", "RATE"]);
    assert_eq!(
        column(&padded["DATA"], "WA")[..2],
        [
            "01;0123456789ABCDEF;*000000000.25;    22201 ; 3.333333333E-01",
            "02;0123456789ABCDEF;     1234.50-;*47483648-;-2.000000000E+00"
        ]
    );
    let arguments = json!({"QUERY_TABLE": "ZPAY", "DELIMITER": ";", "USE_ET_DATA_4_RETURN": "X"});
    let split = call(&vsp, "RFC_READ_TABLE", arguments).ok().json();
    assert_eq!(split["ET_DATA"][0]["LINE"], format!("01;{GUID};15.000.000.000,25;22.201;3,3333333333333331E-01;a|b "));

    let (_sap, vsp) = serve("740");
    call(&vsp, "RFC_READ_TABLE", json!({"QUERY_TABLE": "ZPAY"})).exits(1).says("ASSIGN_CASTING");
}

#[test]
fn every_column_is_whole_where_the_release_has_et_data() {
    let (_sap, vsp) = serve("758");
    assert_eq!(read(&vsp, &[]).ok().json(), payments());
    for field in ["GUID", "AMOUNT", "N", "RATE", "NOTE"] {
        assert_eq!(column(&read(&vsp, &["--fields", field]).ok().json(), field), column(&payments(), field));
    }
}

#[test]
fn cut_and_omitted_columns_are_named_where_the_release_has_no_et_data() {
    for release in ["740", "750"] {
        let (_sap, vsp) = serve(release);
        let all = read(&vsp, &["--json"]).exits(7).says("GUID, AMOUNT, N, RATE").says("NOTE").json();
        assert_eq!((column(&all["items"], "ID"), &all["incomplete"]), (vec!["01", "02", "03"], &json!(true)));
        for field in ["GUID", "AMOUNT", "N", "RATE", "NOTE"] {
            read(&vsp, &["--fields", &format!("ID,{field}")]).exits(7).says(field);
        }
        read(&vsp, &["--fields", "NOTE"]).fails("NOT_SUPPORTED").says("NOTE");
        let fitting = read(&vsp, &["--fields", "AMOUNT,N,RATE", "--where", "ID = '03'"]).ok();
        assert_eq!(fitting.json(), json!([{"AMOUNT": "7.00", "N": "0", "RATE": "0"}]));
        // The row that only shows that there are more is not part of the answer.
        assert_eq!(read(&vsp, &["--fields", "N", "--top", "1"]).ok().json(), json!([{"N": "22201"}]));
    }
}

#[test]
fn rows_that_hold_every_delimiter_are_read_with_their_cut_columns_named() {
    let mut rows = payments();
    rows[1]["NOTE"] = "~¦".into();
    let (_sap, vsp) = serve_rows("758", &rows);
    let read = read(&vsp, &["--json"]).exits(7).says("GUID, AMOUNT").says("left out: NOTE").json();
    assert_eq!(column(&read["items"], "ID"), ["01", "02", "03"]);
}

#[test]
fn columns_that_sap_reorders_keep_the_order_that_was_asked_for() {
    let (sap, _) = serve("758");
    let relay = Relay::before(&sap);
    [("RATE", "SWAP"), ("GUID", "RATE"), ("SWAP", "GUID")].iter().for_each(|(old, new)| relay.rename(old, new));
    let first = read(&relay.vsp, &["--fields", "RATE,GUID", "--top", "1", "--format", "csv"]).ok();
    assert_eq!(first.stdout, format!("RATE,GUID\n0.3333333333333333,{GUID}\n"));
}

#[test]
fn a_dump_at_a_string_that_was_not_asked_for_names_it() {
    let (sap, _) = serve("740");
    let relay = Relay::before(&sap);
    relay.rename("RATE", "NOTE");
    read(&relay.vsp, &["--fields", "RATE"]).fails("NOT_SUPPORTED").says("strings of ZPAY: NOTE");
}

#[test]
fn a_packed_field_without_a_number_is_null_and_named_beside_the_other_outputs() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    relay.replace(&[0, 0, 0, 0, 0, 0x12, 0x34, 0x5c], &utf16("    "));
    let item = |price| json!({"PRODUCT": "BELL", "QUANTITY": 2, "UNIT_PRICE": price});
    let order = json!({"ORDER_ID": 2001, "CUSTOMER_ID": 1, "CURRENCY": "EUR"});
    let items = [item("9.90"), item("123.45"), item("123.45")];
    let ran = call(&relay.vsp, "Z_DEMO_ORDER_CREATE", json!({"ORDER": order, "ITEMS": items}));
    let outputs = ran.exits(7).says("Shown as null: ITEMS[1].UNIT_PRICE").says("1 more row").json();
    assert_eq!(outputs["ITEMS"][0], item("9.90"));
    assert_eq!(outputs["ITEMS"][1], json!({"PRODUCT": "BELL", "QUANTITY": 2, "UNIT_PRICE": null}));
    assert_eq!(column(&outputs["RETURN"], "TYPE"), ["S"]);
}

#[test]
fn bytes_that_are_no_text_are_named_and_a_stored_replacement_character_is_not() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    let vsp = &relay.vsp;
    relay.replace(&utf16("Köl"), &[&utf16("Kö")[..], &HALF_A_PAIR].concat());
    relay.replace("Köl".as_bytes(), b"K\xc3\xb6\xff");
    let echo = |text| call(vsp, "STFC_CONNECTION", json!({"REQUTEXT": text}));
    assert_eq!(echo("Köln").exits(7).says("ECHOTEXT holds bytes").json()["ECHOTEXT"], "Kö\u{fffd}n");
    assert_eq!(echo("Kö\u{fffd}n").ok().json()["ECHOTEXT"], "Kö\u{fffd}n");
    let deep = |text| call(vsp, "STFC_DEEP_STRUCTURE", json!({"IMPORTSTRUCT": {"STR": text}}));
    deep("Köln").exits(7).says("ECHOSTRUCT.STR holds bytes");
    deep("Kö\u{fffd}n").ok();
    vsp.run(&["rfc", "read-table", "ZDEMO_CUSTOMER"]).exits(7).says("CITY");

    relay.replace(&utf16("Job st"), &[&utf16("Job s")[..], &HALF_A_PAIR].concat());
    vsp.run(&["rfc", "run", "ZDEMO_ORDER_LIST"]).exits(7).says("[0].TEXT holds bytes");
    relay.replace(&utf16("Application doc"), &[&utf16("Application do")[..], &HALF_A_PAIR].concat());
    vsp.run(&["get", "IDOC", "1001"]).says("TEDS2: Bytes that are no valid text");
    relay.replace(&utf16("E1EDKA1"), &[&utf16("E1EDKA")[..], &HALF_A_PAIR].concat());
    vsp.run(&["get", "IDOC", "1001", "--raw"]).exits(7).says("SEGNAM holds bytes");
}
