//! Whole calls against the recordings: our bytes are the SDK's, and real replies give their values.

use serde_json::json;

use super::*;
use crate::rfc::metadata::Direction::{Changing, Exporting, Importing, Tables};
use crate::rfc::read_table::Rows;
use crate::rfc::value::Scalar::{self, *};
use crate::rfc::value::tests::{of_scalars, table};
use crate::rfc::wire::record::Records;
use crate::rfc::wire::tests::frames::{accepted, handle_of, recorded_frame, recorded_message};

fn interface<const N: usize>(name: &str, parameters: [(Direction, &str, Type); N]) -> Arc<Interface> {
    let parameter = |(direction, name, value): (Direction, &str, Type)| Parameter {
        name: name.to_owned(),
        direction,
        value,
        is_optional: true,
        default: "".into(),
        text: "".into(),
    };
    Arc::new(Interface {
        name: name.to_owned(),
        parameters: parameters.map(parameter).into(),
        exceptions: vec![],
        is_remote: true,
    })
}

fn plain(scalar: Scalar) -> Type {
    Type::Scalar(scalar)
}

/// Checks that the whole request frame is the recorded one, and returns the recorded outputs.
fn replay(name: &str, interface: Arc<Interface>, arguments: Value) -> Outputs {
    let recorded = recorded_frame(&format!("{name}_request"));
    let message = request(&interface, &arguments).unwrap().encode().unwrap();
    let frames: Vec<_> = handle_of(&recorded).fragments(&message).map(|fragment| fragment.frame).collect();
    assert_eq!(frames, [recorded]);
    Outputs::new(interface, Reply::parse(&recorded_message(&format!("{name}_response")), &[]).unwrap())
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn text_parameters() {
    let line = || plain(Char(255));
    let connection = interface(
        "STFC_CONNECTION",
        [(Exporting, "ECHOTEXT", line()), (Exporting, "RESPTEXT", line()), (Importing, "REQUTEXT", line())],
    );
    let outputs = replay("stfc_connection", connection, json!({"requtext": "saprfc_capture_test"}));
    let banner = "SAP R/3 Rel. 758   Sysid: A4H      Date: 20260626   Time: 111353   Logon_Data: 001/DEVELOPER/E";
    assert_eq!(
        json!(outputs.all(&mut Flaws::default()).unwrap()),
        json!({"ECHOTEXT": "saprfc_capture_test", "RESPTEXT": banner})
    );
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn a_changing_parameter_goes_both_ways() {
    let changing = interface(
        "STFC_CHANGING",
        [
            (Changing, "COUNTER", plain(Int4)),
            (Exporting, "RESULT", plain(Int4)),
            (Importing, "START_VALUE", plain(Int4)),
        ],
    );
    let outputs = replay("stfc_changing", changing, json!({"START_VALUE": 10, "COUNTER": 1}));
    assert_eq!(json!(outputs.all(&mut Flaws::default()).unwrap()), json!({"COUNTER": 2, "RESULT": 11}));
}

fn stfc_structure() -> Arc<Interface> {
    let row = of_scalars([
        ("RFCFLOAT", Float),
        ("RFCCHAR1", Char(1)),
        ("RFCINT2", Int2),
        ("RFCINT1", Int1),
        ("RFCCHAR4", Char(4)),
        ("RFCINT4", Int4),
        ("RFCHEX3", Raw(3)),
        ("RFCCHAR2", Char(2)),
        ("RFCTIME", Time),
        ("RFCDATE", Date),
        ("RFCDATA1", Char(50)),
        ("RFCDATA2", Char(50)),
    ]);
    interface(
        "STFC_STRUCTURE",
        [
            (Exporting, "ECHOSTRUCT", row.clone()),
            (Exporting, "RESPTEXT", plain(Char(255))),
            (Importing, "IMPORTSTRUCT", row.clone()),
            (Tables, "RFCTABLE", table(row)),
        ],
    )
}

fn values(structure: &Value) -> Value {
    structure.as_object().unwrap().values().cloned().collect()
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn a_flat_structure_and_a_table() {
    let given = json!({"RFCFLOAT": 1.5, "RFCCHAR1": "A", "RFCINT2": 2, "RFCINT1": 1, "RFCCHAR4": "ABCD", "RFCINT4": 4,
        "RFCDATA1": "data1", "RFCDATA2": "data2"});
    let outputs = replay("stfc_structure", stfc_structure(), json!({"IMPORTSTRUCT": given}));
    let echo = json!([1.5, "A", 2, 1, "ABCD", 4, "AAAA", "", "000000", "00000000", "data1", "data2"]);
    assert_eq!(values(&outputs.get("ECHOSTRUCT").unwrap()), echo);
    let appended = json!([2.5, "X", 3, 2, "A4H", 5, "8fLz", "YZ", "152316", "20260628", "data1", "data2"]);
    assert_eq!(outputs.rows("RFCTABLE").unwrap().iter().map(values).collect::<Vec<_>>(), [appended]);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn the_reply_to_an_abap_caller() {
    let message = crate::recordings::load_bytes("rfc/abap_caller_stfc_structure_response.msg");
    let reply = Reply::parse(&message.into(), &[("RFCTABLE".to_owned(), Table::new(264))]).unwrap();
    let all = Outputs::new(stfc_structure(), reply).all(&mut Flaws::default()).unwrap();
    assert_eq!(
        [&all["ECHOSTRUCT"]["RFCCHAR1"], &all["ECHOSTRUCT"]["RFCDATA1"]],
        ["A", "structure through the sniffer"]
    );
    let appended = json!([1.0, "X", 1, 1, "A4H", 1, "8fLz", "YZ", "212512", "20260819"]);
    assert_eq!(json!(values(&all["RFCTABLE"][0]).as_array().unwrap()[..10]), appended);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn a_deep_table_travels_as_xml() {
    let rows = table(of_scalars([("I", Int4), ("C", Char(10)), ("STR", String), ("XSTR", XString)]));
    let deep = interface(
        "STFC_DEEP_TABLE",
        [
            (Exporting, "EXPORT_TAB", rows.clone()),
            (Exporting, "RESPTEXT", plain(Char(255))),
            (Importing, "IMPORT_TAB", rows),
        ],
    );
    let row = |i| json!({"I": i, "C": format!("ROW0{i}"), "STR": format!("string{i}"), "XSTR": ""});
    let outputs = replay("stfc_deep_table", deep, json!({"IMPORT_TAB": [row(1), row(2), row(3)]}));
    let appended = json!({"I": 10, "C": "Appended", "STR": "20260628", "XSTR": "3q2+7w=="});
    assert_eq!(outputs.rows("EXPORT_TAB").unwrap(), [row(1), row(2), row(3), appended]);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn table_rows_are_cut_by_their_offsets() {
    let fields =
        [("FIELDNAME", Char(30)), ("OFFSET", Numc(6)), ("LENGTH", Numc(6)), ("TYPE", Char(1)), ("FIELDTEXT", Char(60))];
    let read_table = interface(
        "RFC_READ_TABLE",
        [
            (Exporting, "ET_DATA", table(of_scalars([("LINE", String)]))),
            (Importing, "DELIMITER", plain(Char(1))),
            (Importing, "QUERY_TABLE", plain(Char(30))),
            (Tables, "DATA", table(of_scalars([("WA", Char(512))]))),
            (Tables, "FIELDS", table(of_scalars(fields))),
            (Tables, "OPTIONS", table(of_scalars([("TEXT", Char(72))]))),
        ],
    );
    let outputs = replay("rfc_read_table", read_table, json!({"QUERY_TABLE": "T000", "DELIMITER": "|"}));
    assert_eq!(["ET_DATA", "DATA", "FIELDS", "OPTIONS"].map(|name| outputs.rows(name).unwrap().len()), [0, 2, 17, 0]);
    let result = Rows::padded(&outputs, &Default::default()).unwrap();
    let second: Map<_, _> = result
        .columns
        .iter()
        .map(|column| column.name.clone())
        .zip(result.rows[1].iter().cloned().map(Value::from))
        .collect();
    let shown = ["MANDT", "MTEXT", "ORT01", "MWAER", "CHANGEDATE", "LOGSYS"].map(|name| &second[name]);
    assert_eq!(shown, ["001", "SAP SE", "Walldorf", "EUR", "20240326", "A4HCLNT001"]);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn tables_that_were_sent_come_back_as_edits() {
    let recorded = recorded_frame("table_delta_mixed_request");
    let lines = || table(plain(Char(72)));
    let delta = interface(
        "Z_SAPRFCLIB_TABDELTA2",
        [
            (Importing, "IV_OP", plain(Char(10))),
            (Tables, "ET_OUT", lines()),
            (Tables, "IT_KEEP", lines()),
            (Tables, "IT_ROWS", lines()),
        ],
    );
    let sent = request(&delta, &json!({"IV_OP": "MIXED", "IT_KEEP": ["K1"], "IT_ROWS": ["A", "B", "C"]})).unwrap();
    // The SDK's dialect adds an id to each table and has another tag for its rows.
    let in_plain_dialect = |message: &[u8]| {
        let mut records = Records::of(message);
        let records = std::iter::from_fn(|| records.read().unwrap()).filter(|(tag, _)| *tag != 0x0330);
        records.map(|(tag, value)| (if tag == 0x0303 { 0x0304 } else { tag }, value.to_vec())).collect::<Vec<_>>()
    };
    assert_eq!(in_plain_dialect(&sent.encode().unwrap()), in_plain_dialect(&recorded[80..recorded.len() - 8]));
    for (name, rows) in [("mixed", ["MOD1", "B", "NEW1"]), ("none", ["A", "B", "C"]), ("sort", ["C", "B", "A"])] {
        let reply = Reply::parse(&recorded_message(&format!("table_delta_{name}_response")), &sent.tables).unwrap();
        let expected = json!({"ET_OUT": ["OUT1", "OUT2"], "IT_KEEP": ["K1"], "IT_ROWS": rows});
        assert_eq!(json!(Outputs::new(delta.clone(), reply).all(&mut Flaws::default()).unwrap()), expected, "{name}");
    }
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn a_call_without_parameters() {
    let recorded = recorded_frame("reset_context_request");
    let message = Request::new("SYSTEM_RESET_RFC_SERVER").encode().unwrap();
    assert_eq!(message, recorded[80..recorded.len() - 8]);
}

#[test]
fn a_type_that_cannot_be_resolved_matters_only_when_it_is_passed() {
    let unknown = || Type::Unsupported { reason: "no such type".to_owned(), bytes: 0 };
    let module =
        interface("Z_M", [(Importing, "N", plain(Int4)), (Changing, "ODD", unknown()), (Tables, "ODDS", unknown())]);
    let sent = request(&module, &json!({"N": 1})).unwrap();
    assert_eq!((sent.wanted.len(), sent.values.len()), (0, 1));
    assert!(matches!(request(&module, &json!({"ODDS": []})), Err(RfcError::Unsupported(_))));
    let outputs = Outputs::new(module, Reply::parse(&accepted(&[]).into(), &[]).unwrap());
    assert_eq!(json!(outputs.all(&mut Flaws::default()).unwrap()), json!({"ODD": null, "ODDS": null}));
    assert_eq!(outputs.unsupported(), ["ODD: no such type", "ODDS: no such type"]);
}
