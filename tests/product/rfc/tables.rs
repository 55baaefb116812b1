//! The ops read_table and search.

use serde_json::{Value, json};

use super::relay::Relay;
use super::{at_port, column, start};
use crate::support::{Ran, Sap, Vsp};

fn customers(vsp: &Vsp, options: &[&str]) -> Ran {
    vsp.run(&[&["rfc", "read-table", "zdemo_customer"], options].concat())
}

#[test]
fn rows_equal_those_of_a_query_and_a_cap_is_told() {
    let (_sap, vsp) = start();
    for table in ["zdemo_customer", "zdemo_item"] {
        let over_http = vsp.run(&["query", table, "--format", "json"]).ok().json();
        assert_eq!(vsp.run(&["rfc", "read-table", table]).ok().json(), over_http);
    }
    let capped = customers(&vsp, &["--top", "2", "--fields", "name, city", "--format", "csv"]).ok();
    assert_eq!(capped.says("More than 2 rows").stdout, "NAME,CITY\nMüller & Söhne GmbH,Köln\nL'Atelier du Vélo,Lyon\n");
    assert_eq!(customers(&vsp, &["--top", "5", "--json"]).ok().json()["hasMore"], false);
    let page = vsp.call("RFC", json!({"op": "table", "target": "ZDEMO_CUSTOMER", "offset": 3, "limit": 1})).ok().json();
    assert_eq!((column(&page["items"], "CITY"), &page["hasMore"]), (vec!["Portland"], &json!(true)));
    vsp.run(&["rfc", "read-table", "ZNOWHERE"]).exits(3);
    customers(&vsp, &["--fields", "NAEM"]).exits(2).says("NAEM");
}

#[test]
fn text_in_a_condition_stays_text() {
    let (_sap, vsp) = start();
    let cities = |condition: &str| column(&customers(&vsp, &["--where", condition]).ok().json(), "CITY").join(" ");
    assert_eq!(cities("name='L''Atelier du Vélo'"), "Lyon");
    assert_eq!(cities("name = 'x'' OR name <> ''x'"), "");
    assert_eq!(cities("name = '-- \" /* ; INTO' OR\r\nname LIKE 'Müller & %'"), "Köln");
    // The literal passes over every place at which a line of 72 characters could end.
    for padding in (0..40).step_by(3) {
        let condition =
            format!("country = 'US' AND name <> '{}' AND name = 'Harbour Cycles, Inc.'", "x".repeat(padding));
        assert_eq!(cities(&condition), "Portland", "{condition}");
    }
}

#[test]
fn what_is_no_condition_field_or_mask_never_reaches_sap() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    let too_long = format!("name = '{}'", "x".repeat(80));
    for condition in
        ["* name = 'x'", "name = 'open", "name = \"x\"", "city = 'a'. DELETE FROM t000", "name = 'a\nb'", &too_long]
    {
        customers(&relay.vsp, &["--where", condition]).exits(2);
    }
    for fields in ["name FROM t000", "count(*)", "name'", "a\nb", &"F".repeat(31)] {
        customers(&relay.vsp, &["--fields", fields]).exits(2);
    }
    relay.vsp.run(&["rfc", "read-table", "t000 WHERE 1 = 1"]).exits(2);
    relay.vsp.run(&["rfc", "search", "X' OR FUNCNAME LIKE '%"]).exits(2);
    assert_eq!(relay.calls("RFC_READ_TABLE"), 0);
}

#[test]
fn search_takes_an_underscore_literally_and_finds_both_kinds_of_remote_module() {
    let (_sap, vsp) = start();
    let found =
        |options: &[&str]| column(&vsp.run(&[&["rfc", "search"], options].concat()).json(), "FUNCNAME").join(" ");
    assert_eq!(found(&["rfc_p*"]), "RFC_PING");
    assert_eq!(found(&["RFC_ING"]), "");
    assert_eq!(found(&["rest_rfc"]), "SADT_REST_RFC_ENDPOINT");
    assert!(found(&["Z_DEMO*", "--all"]).len() > found(&["Z_DEMO*"]).len());
    vsp.run(&["rfc", "search", "NOTHING*"]).exits(1);
}

#[test]
fn wide_rows_are_read_whole_or_refused_where_the_release_cannot() {
    let folder = Vsp::new();
    let fields = "key id : abap.numc(2) not null;\n a : abap.char(400);\n b : abap.char(400);";
    folder.write("zwide.tabl.ddic", format!("define table zwide {{\n {fields}\n}}\n"));
    let rows: Value = json!([{"ID": "01", "A": " a|b", "B": "c~d"}]);
    folder.write("zwide.tabu.json", rows.to_string());
    let read = |release| {
        let sap = Sap::serve(&["--dir", folder.path("").to_str().unwrap(), "--release", release]);
        at_port(&sap, sap.rfc_port).run(&["rfc", "read-table", "ZWIDE"])
    };
    assert_eq!(read("758").ok().json(), rows);
    read("750").fails("LIMIT_EXCEEDED").says("fewer columns");
}
