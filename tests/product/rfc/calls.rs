//! The ops describe and call.

use serde_json::{Value, json};

use super::relay::{Cut, Relay, call_of};
use super::{call, column, start};
use crate::support::{Ran, Sap, Vsp};

const CREATE: &str = "Z_DEMO_ORDER_CREATE";

fn create(vsp: &Vsp, arguments: Value, commit: bool) -> Ran {
    vsp.call("RFC", json!({"op": "call", "target": CREATE, "args": arguments, "commit": commit}))
}

fn order(number: u32) -> Value {
    json!({"ORDER": {"ORDER_ID": number, "CUSTOMER_ID": 1, "CURRENCY": "EUR"}})
}

/// Read over HTTP, so that the check does not depend on RFC.
fn stored(vsp: &Vsp, table: &str, number: u32) -> Vec<Value> {
    let query = format!("SELECT * FROM {table} WHERE order_id = '{number:08}'");
    vsp.run(&["query", &query, "--format", "json"]).ok().json().as_array().unwrap().clone()
}

#[test]
fn optional_tables_and_includes_need_not_be_passed() {
    let (_sap, vsp) = start();
    let input = vsp.run(&["rfc", "describe", CREATE]).ok().json()["inputSchema"].take();
    assert_eq!(input["required"], json!(["ORDER"]));
    assert_eq!(input["properties"]["ORDER"]["properties"]["ORDER_ID"]["maxLength"], 8);
    let created = create(&vsp, order(2001), true).ok().json();
    assert_eq!((column(&created["RETURN"], "TYPE"), &created["ITEMS"]), (vec!["S"], &json!([])));
    assert_eq!(stored(&vsp, "zdemo_order", 2001).len(), 1);
}

#[test]
fn raw_bytes_are_base64_in_valid_json() {
    let (_sap, vsp) = start();
    let echoed = call(&vsp, "STFC_STRUCTURE", json!({"IMPORTSTRUCT": {"RFCHEX3": "AP8i"}})).ok().json();
    assert_eq!([&echoed["ECHOSTRUCT"]["RFCHEX3"], &echoed["RFCTABLE"][0]["RFCHEX3"]], ["AP8i", "8fLz"]);
    let row = json!({"I": -7, "C": "<a&b>", "STR": " 𠮷\"\\\r\n ", "XSTR": "AAH/"});
    let table = call(&vsp, "STFC_DEEP_TABLE", json!({"IMPORT_TAB": [row]})).ok().json()["EXPORT_TAB"].take();
    assert_eq!((&table[0], &table[1]["XSTR"]), (&row, &json!("3q2+7w==")));
}

#[test]
fn changes_last_only_with_commit_and_never_after_an_error_in_return() {
    let (_sap, vsp) = start();
    create(&vsp, order(2001), false).ok().says("No commit was sent");
    let mut faulty = order(2001);
    faulty["ITEMS"] = json!([{"PRODUCT": "BELL", "QUANTITY": 0}]);
    let failed = create(&vsp, faulty.clone(), true).exits(1).fails("SAP_ERROR").says("Item 1 has no quantity").json();
    assert_eq!((&failed["committed"], &failed["RETURN"][0]["TYPE"]), (&json!(false), &json!("E")));
    create(&vsp, faulty, false).fails("SAP_ERROR");
    assert!(stored(&vsp, "zdemo_order", 2001).is_empty());

    let mut sound = order(2001);
    sound["ITEMS"] = json!([{"PRODUCT": "BELL", "QUANTITY": 2, "UNIT_PRICE": "1234567890123.45"}]);
    let created = vsp.run(&["rfc", "call", CREATE, &sound.to_string(), "--commit"]).ok().json();
    assert_eq!((&created["committed"], &created["ITEMS"]), (&json!(true), &sound["ITEMS"]));
    assert_eq!(stored(&vsp, "zdemo_item", 2001)[0]["UNIT_PRICE"], "1234567890123.45");
}

#[test]
fn a_later_commit_does_not_take_an_earlier_calls_work_with_it() {
    let (_sap, vsp) = start();
    let mut mcp = vsp.mcp();
    mcp.call("RFC", json!({"target": CREATE, "args": order(2001)})).ok();
    mcp.call("RFC", json!({"target": CREATE, "args": order(2002), "commit": true})).ok();
    assert_eq!([2001, 2002].map(|number| stored(&vsp, "zdemo_order", number).len()), [0, 1]);
}

#[test]
fn exceptions_dumps_and_unknown_modules_are_told_apart() {
    let (_sap, vsp) = start();
    let raised = create(&vsp, order(1001), true).exits(1).fails("ABAP_EXCEPTION");
    assert_eq!(raised.says("Order 00001001 already exists").json()["exception"], "ORDER_EXISTS");
    let dumped = call(&vsp, "Z_DOUBLE", json!({"N": i32::MAX})).fails("SAP_ERROR").json();
    assert_eq!(dumped["runtime_error"], "COMPUTE_INT_PLUS_OVERFLOW");
    call(&vsp, "Z_NOWHERE", json!({})).exits(3).fails("NOT_FOUND");
}

#[test]
fn a_value_that_does_not_fit_is_refused_by_its_path_and_nothing_runs() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    for (items, path) in [
        (json!([{}, {"PRODUCT": "x".repeat(31)}]), "ITEMS[1].PRODUCT"),
        (json!([{"UNIT_PRICE": "0.001"}]), "ITEMS[0].UNIT_PRICE"),
        (json!([{"QUANTITY": 2_147_483_648_u32}]), "ITEMS[0].QUANTITY"),
        (json!([{"PRICE": 1}]), "ITEMS[0].PRICE"),
    ] {
        let refused = create(&relay.vsp, json!({"ITEMS": items}), true).exits(2).json();
        assert_eq!(refused["field"], path);
    }
    assert_eq!(relay.calls(CREATE), 0);
}

#[test]
fn a_call_whose_reply_is_lost_is_uncertain_and_is_not_repeated() {
    let sap = Sap::start();
    for (number, lost, commits) in [(2001, CREATE, 0), (2002, "BAPI_TRANSACTION_COMMIT", 1)] {
        let relay = Relay::before(&sap);
        relay.cut(call_of(lost), Cut::Reply);
        create(&relay.vsp, order(number), true).exits(7).fails("OUTCOME_UNCERTAIN");
        assert_eq!([relay.calls(CREATE), relay.calls("BAPI_TRANSACTION_COMMIT")], [1, commits]);
        assert_eq!(stored(&relay.vsp, "zdemo_order", number).len(), commits);
    }
}

#[test]
fn an_interface_is_read_once_and_again_after_a_change() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    let mut mcp = relay.vsp.mcp();
    let double = json!({"target": "Z_DOUBLE", "args": {"N": 1}});
    mcp.call("RFC", double.clone()).ok();
    mcp.call("RFC", double.clone()).ok();
    assert_eq!(relay.calls("RFC_GET_FUNCTION_INTERFACE"), 1);
    mcp.call("EditSource", super::tunnel::edit("Hello", "Hi")).ok();
    mcp.call("RFC", double).ok();
    assert_eq!(relay.calls("RFC_GET_FUNCTION_INTERFACE"), 2);
}

#[test]
fn argument_files_as_people_save_them_give_the_clean_files_result() {
    let (_sap, vsp) = start();
    let clean = r#"{"REQUTEXT": "Grüße // 東京"}"#;
    let typed = "{\r\n  // the text\r\n  \"requtext\": \"Grüße // 東京\", /* to echo */\r\n}\r\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{typed}").encode_utf16().flat_map(to_bytes).collect();
    let files: [Vec<u8>; 5] = [
        clean.into(),
        typed.into(),
        format!("\u{feff}{typed}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let name = "meine Aufträge/args 1.json";
    for content in files {
        vsp.write(name, &content);
        let from_file = vsp.run(&["rfc", "call", "stfc_connection", "--file", name]);
        let from_pipe = vsp.run_with_input(&["rfc", "call", "STFC_CONNECTION", "--stdin"], &content);
        assert_eq!([from_file, from_pipe].map(|ran| ran.ok().json()["ECHOTEXT"].take()), ["Grüße // 東京"; 2]);
    }
}

#[test]
fn an_argument_file_that_is_ambiguous_is_refused_with_its_cause() {
    let (_sap, vsp) = start();
    let cases: [(&[u8], &[&str]); 6] = [
        (b"{\n\"ORDER\": {\"NOTE\": \"K\xf6ln\"}}", &["args.json, line 2", "UTF-8"]),
        (b"{\n\n\"ORDER\": {\"NOTE\": \"C:\\Users\"}}", &["args.json", "line 3"]),
        (b"{\"ORDER\": {}, \"order\": {}}", &["ORDER is given twice"]),
        (b"{\"ORDER\": {\"NOTE\": \"a\",\n\"NOTE\": \"b\"}}", &["args.json", "line 2", "twice"]),
        (b"{\"ITEMS\": [{\"UNIT_PRICE\": \"1,50\"}]}", &["ITEMS[0].UNIT_PRICE", "separators"]),
        (b"{\"ITEMS\": [{\"UNIT_PRICE\": 1,50}]}", &["args.json, line 1"]),
    ];
    for (content, texts) in cases {
        vsp.write("args.json", content);
        let ran = vsp.run(&["rfc", "call", CREATE, "-f", "args.json"]).exits(2);
        texts.iter().fold(ran, |ran, text| ran.says(text));
    }
}

#[test]
fn croatian_malay_ukrainian_and_estonian_log_on_with_saps_key() {
    let sap = Sap::start();
    for (language, key) in [("HR", b'6'), ("MS", b'7'), ("UK", b'8'), ("ET", b'9')] {
        let relay = Relay::before(&sap);
        relay.vsp.env("SAP_LANGUAGE", language).run(&["rfc", "ping"]).ok();
        assert_eq!(relay.frames_with(&[0x01, 0x15, 0, 1, key]), 1, "{language}");
    }
}

#[test]
fn a_module_that_vsp_needs_and_the_system_lacks_does_not_pass_for_a_missing_object() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    for (function, command) in [
        ("EDI_DOCUMENT_OPEN_FOR_READ", "get IDOC 1001"),
        ("RFC_READ_TABLE", "rfc read-table T000"),
        ("BAPI_XMI_LOGON", "rfc job VSP_ANY 1"),
        ("SADT_REST_RFC_ENDPOINT", "--adt-via rfc get PROG ZDEMO_HELLO"),
    ] {
        relay.rename(function, &"Z".repeat(function.len()));
        relay.vsp.run(&command.split(' ').collect::<Vec<_>>()).fails("NOT_SUPPORTED").says(function);
    }
}

#[test]
fn a_module_and_its_commit_may_take_longer_than_the_usual_request() {
    let sap = Sap::start();
    let relay = Relay::before(&sap);
    let vsp = relay.vsp.configure("[connection]\nrequest_timeout_seconds = 3");
    for function in ["Z_DOUBLE", "BAPI_TRANSACTION_COMMIT"] {
        relay.delay(call_of(function), std::time::Duration::from_secs(4));
        let ran = vsp.run(&["rfc", "call", "Z_DOUBLE", r#"{"N": 21}"#, "--commit"]);
        assert_eq!(ran.ok().json(), json!({"RESULT": 42, "committed": true}));
    }
}
