//! Interfaces and structures as real systems describe them, and descriptions that pass the limits.

use super::*;
use crate::rfc::wire::tests::frames::{accepted, recorded_message, text};

fn recorded_reply(name: &str) -> Reply {
    Reply::parse(&recorded_message(name), &[]).unwrap()
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn an_interface_of_elementary_parameters_needs_no_dictionary() {
    let reply = recorded_reply("gfi_stfc_connection_response");
    let untyped = Interface::parse("STFC_CONNECTION", &reply).unwrap();
    assert!(untyped.parameters.iter().all(|p| (p.value.table.as_str(), p.value.field.as_str()) == ("SYST", "LISEL")));
    let interface = untyped.resolve(&mut Dictionary::default()).unwrap();
    let found: Vec<_> = interface.parameters.iter().map(|p| (p.direction, p.name.as_str())).collect();
    assert_eq!(
        found,
        [(Direction::Exporting, "ECHOTEXT"), (Direction::Exporting, "RESPTEXT"), (Direction::Importing, "REQUTEXT")]
    );
    assert!(interface.parameters.iter().all(|p| p.value == Type::Scalar(Scalar::Char(255)) && !p.is_optional));
    assert_eq!(interface.input_schema()["required"], json!(["REQUTEXT"]));
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn deep_parameters_name_their_dictionary_types() {
    let reply = recorded_reply("gfi_deep_response");
    let interface = Interface::parse("Z_DEEP", &reply).unwrap();
    assert_eq!(interface.parameters.len() + interface.exceptions.len(), 13);
    let find = |name| interface.parameters.iter().find(|parameter| parameter.name == name).unwrap();
    let typing = |name| {
        let Parameter { direction, value, .. } = find(name);
        (*direction, value.table.as_str(), value.letter.as_str(), value.bytes)
    };
    assert_eq!(typing("ES_DEEP"), (Direction::Exporting, "ZSAPRFCLIB_DEEP", "v", 240));
    assert_eq!(typing("ET_STRS"), (Direction::Exporting, "STRING_TABLE", "h", 8));
    assert_eq!(typing("ET_NS").1, "/AIF/MSG_CAT_STR_T");
    assert_eq!((typing("IV_MODE"), find("IV_MODE").is_optional), ((Direction::Importing, "CHAR1", "C", 2), true));
}

fn outline(of: &Type, start: usize) -> String {
    let Type::Structure(structure) = of else { return format!("{of:?}") };
    let fields = structure.fields.iter().map(|field| match &field.value {
        Type::Scalar(scalar) => format!("{}@{}:{scalar:?}", field.name, start + field.offset),
        Type::Structure(_) => format!("{}({})", field.name, outline(&field.value, start + field.offset)),
        _ => format!("{}@{}", field.name, start + field.offset),
    });
    fields.collect::<Vec<_>>().join(" ")
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn substructures_are_found_by_their_offsets() {
    let reply = recorded_reply("ddif_fieldinfo_lzh_response");
    let mut dictionary = Dictionary::default();
    dictionary.define("DEEP", Definition::parse(&reply).unwrap());
    let mut asked = 0;
    let deep = loop {
        match dictionary.resolve("DEEP", 0) {
            Ok(deep) => break deep,
            Err(MissingType(name)) => dictionary.define(&name, Definition::Unavailable(String::new())),
        }
        asked += 1;
    };
    assert_eq!(asked, 2, "only the two table types need a further question");
    assert_eq!(
        outline(&deep, 0),
        "ID@0:Int4 STR@4:String XSTR@12:XString FLAT(C@32:Char(10) N@52:Numc(6) D@64:Date T@80:Time \
         P@92:Packed { bytes: 8, decimals: 2 } F@104:Float I1@112:Int1 I2@114:Int2 I4@116:Int4 I8@120:Int8 X@128:Raw(4) \
         DF16@136:DecFloat16 DF34@144:DecFloat34 TS@160:UtcLong) \
         CPLX(I@176:Int4 C@180:Char(10) STR@200:String XSTR@208:XString) RETS@216 CPLXT@224"
    );
    let Type::Structure(structure) = &deep else { panic!("{deep:?}") };
    assert_eq!((deep.is_deep(), structure.fields[3].value.width()), (true, Some(144)));
}

/// A structure whose fields, eight bytes each, have these dictionary types and type names.
fn definition(fields: &[(&str, &str)]) -> Definition {
    let rows = fields.iter().enumerate().map(|(index, (datatype, type_name))| {
        let mut row = vec![' '; 537];
        let offset = format!("{:06}", 8 * index);
        for (at, value) in [(60, "F"), (130, &offset), (202, type_name), (334, "000008"), (370, datatype), (378, "X")] {
            row.splice(at / 2..at / 2 + value.len(), value.chars());
        }
        (0x0303, text(&row.into_iter().collect::<String>()))
    });
    let shape = [1074_u32.to_be_bytes(), (fields.len() as u32).to_be_bytes()].concat();
    let records: Vec<_> = [(0x0301, text("DFIES_TAB")), (0x0302, shape)].into_iter().chain(rows).collect();
    Definition::parse(&Reply::parse(&accepted(&records).into(), &[]).unwrap()).unwrap()
}

#[test]
fn the_dictionary_name_outranks_the_type_letter() {
    let mut dictionary = Dictionary::default();
    dictionary.define("S", definition(&[("INT8", ""), ("????", "")]));
    assert_eq!(outline(&dictionary.resolve("S", 0).unwrap(), 0), "F@0:Int8 F@8:Raw(8)");
}

#[test]
fn types_that_never_end_are_cut_off_by_the_limits() {
    let mut dictionary = Dictionary::default();
    dictionary.define("LOOP", definition(&[("TTYP", "LOOP")]));
    dictionary.define("TREE", definition(&[("TTYP", "TREE"); 20]));
    let mut reason = |name| dictionary.resolve(name, 0).unwrap().first_unsupported("P").unwrap();
    assert!(reason("LOOP").ends_with("nested more than 32 levels deep"));
    assert!(reason("TREE").ends_with("more than 100000 fields"));
}
