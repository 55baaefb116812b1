//! Reading IDocs.

use serde_json::{Value, json};

use super::relay::{Cut, Relay, call_of};
use super::{column, start};
use crate::support::{Sap, Vsp};

fn idoc(vsp: &Vsp, options: &[&str]) -> Value {
    vsp.run(&[&["get", "idoc"], options].concat()).ok().json()
}

#[test]
fn statuses_come_newest_first_with_their_meanings_and_messages() {
    let (_sap, vsp) = start();
    let read = idoc(&vsp, &["1001"]);
    assert_eq!([&read["number"], &read["control"]["MESTYP"]], ["0000000000001001", "ORDERS"]);
    let statuses = &read["statuses"];
    assert_eq!(column(statuses, "status"), ["51", "62", "64", "50"]);
    assert_eq!(statuses[0]["meaning"], "Application document not posted");
    assert_eq!(statuses[0]["message"], "Product TANDEM of item 000020 is not sold to customer 000001");
    assert_eq!(statuses[0]["segment"], 8);
    assert_eq!(
        [&statuses[1]["message"], &statuses[3]["message"]],
        ["Übergabe an Verkauf & Versand", "Received from SHOP"]
    );
    let german = idoc(&vsp, &["1001", "--language", "DE"])["statuses"].take();
    assert_eq!([&german[0]["meaning"], &german[3]["meaning"]], ["Anwendungsbeleg nicht gebucht", "IDoc added"]);
}

#[test]
fn segments_are_cut_by_the_type_its_extension_their_own_layout_or_not_at_all() {
    let (_sap, vsp) = start();
    let read = idoc(&vsp, &["1001"]);
    let segments = &read["segments"];
    assert_eq!(segments[0]["fields"], json!({"CURCY": "EUR"}));
    assert_eq!(
        segments[2]["fields"],
        json!({"PARVW": "WE", "PARTN": "000003", "NAME1": "𠮷田自転車", "NAME2": "Kyoto"})
    );
    let gift = json!({"WRAP": "X", "GREETING": "Happy cycling"});
    assert_eq!(segments[5], json!({"number": 6, "type": "Z1GIFT", "parent": 4, "level": 3, "fields": gift}));
    assert_eq!(segments[8]["fields"], json!({"DEPOT": "KOLN", "GATE": "07"}));
    assert_eq!((&segments[9]["data"], segments[9].get("fields")), (&json!("  kept as it came"), None));
    assert!(read["notes"][0].as_str().unwrap().starts_with("Z1LEGACY is shown as raw data"), "{read}");

    let of_unknown_type = idoc(&vsp, &["1002"]);
    assert_eq!(of_unknown_type["segments"][0]["fields"], json!({"CURCY": "USD"}));
    assert_eq!(of_unknown_type["statuses"], json!([]));
}

#[test]
fn options_filter_widen_and_cap_the_segments() {
    let (_sap, vsp) = start();
    let items = idoc(&vsp, &["1001", "--segment", "e1edp", "--max-segments", "3"]);
    assert_eq!(column(&items["segments"], "type"), ["E1EDP01", "E1EDP19", "E1EDP01"]);
    assert_eq!((&items["truncated"], &items["segment_count"]), (&json!(true), &json!(10)));
    let all = idoc(&vsp, &["1001", "--all-fields"])["segments"][0]["fields"].take();
    assert_eq!(all, json!({"ACTION": "", "KZABS": "", "CURCY": "EUR", "HWAER": ""}));
    assert_eq!(idoc(&vsp, &["1001", "--raw"])["segments"][0]["data"], "    EUR");
    vsp.run(&["get", "IDOC", "4711"]).exits(3).says("no IDoc 4711");
    vsp.run(&["get", "IDOC", "10x1"]).exits(2);
    vsp.run(&["get", "IDOC", "1001", "--method", "M"]).exits(2);
    vsp.run(&["get", "PROG", "ZDEMO_HELLO", "--raw"]).exits(2);
}

#[test]
fn the_document_is_closed_and_a_part_that_cannot_be_read_is_named() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    idoc(&relay.vsp, &["1001"]);
    assert_eq!([relay.connections(), relay.calls("EDI_DOCUMENT_CLOSE_READ")], [1, 1]);

    relay.cut(call_of("EDI_DOCUMENT_READ_ALL_STATUS"), Cut::Reply);
    let read = relay.vsp.run(&["get", "IDOC", "1001"]).exits(7).says("The status records could not be read").json();
    assert_eq!(read["segments"][0]["fields"]["CURCY"], "EUR");
    relay.cut(call_of("RFC_READ_TABLE"), Cut::Reply);
    let read = relay.vsp.run(&["get", "IDOC", "1001"]).ok().says("The meanings of the status codes").json();
    assert_eq!(read["statuses"][0]["meaning"], "");
    relay.cut(call_of("EDI_SEGMENTS_GET_ALL"), Cut::Reply);
    relay.vsp.run(&["get", "IDOC", "1001"]).exits(4);
}
