//! The XML of data elements and table types, which spell what they are typed by in the same way.

use serde_json::{Value, json};

use super::Types;
use super::bound::{BOUND, Bound, DICTIONARY_VERSIONS, description, flag, language_key, language_version, name};
use crate::abap::binding::{Binding, Codec};
use crate::abap::datatype::{self, CODES};
use crate::abap::format::list;
use crate::abap::format::table_type::{ACCESS_TYPES, KEY_DEFINITIONS, KEY_KINDS};
use crate::abap::kind::Kind;
use crate::xml::Tree;

const REFERENCE: &str = "R";

/// The dictionary's letter for a type, and what it gives as its data type. One that is unknown is a data element.
pub(super) fn kind_of(name: &str, types: &Types) -> (&'static str, &'static str) {
    match types.kind(name) {
        Some(Kind::Structure | Kind::Table | Kind::View) => ("S", "STRU"),
        Some(Kind::TableType) => ("L", "TTYP"),
        _ => ("E", ""),
    }
}

/// The letter for what a reference points to. `is_object` says that it is a class or an interface, if that is known.
pub(super) fn reference_type(name: &str, is_object: Option<bool>, types: &Types) -> &'static str {
    match name {
        "DATA" => "D",
        "OBJECT" => "O",
        "ANY" => "A",
        _ => match types.kind(name) {
            Some(Kind::Interface) => "I",
            Some(Kind::Class) => "C",
            None if is_object != Some(false) => {
                if name.contains("IF_") {
                    "I"
                } else {
                    "C"
                }
            }
            _ => kind_of(name, types).0,
        },
    }
}

/// `categories` are those of a reference to a built-in type, to a dictionary type, and to a class or interface.
fn read_reference(value: &mut Value, part: &str, categories: [&str; 3]) {
    let letter = value["_reference"].take();
    let typing = &mut value[part];
    let built_in = typing["predefinedType"].take();
    typing["category"] = match letter.as_str().unwrap_or_default() {
        "B" => {
            let code = typing["typeName"].take();
            let name = CODES.iter().find(|(_, other)| code == *other).map_or(code.clone(), |(name, _)| json!(name));
            typing["predefinedType"] =
                json!({"dataType": name, "length": built_in["length"], "decimals": built_in["decimals"]});
            categories[0]
        }
        "D" | "A" => categories[0],
        "C" | "I" | "O" => categories[2],
        _ => categories[1],
    }
    .into();
}

fn write_reference(value: &mut Value, part: &str, is_object: bool, types: &Types) {
    let typing = &mut value[part];
    let letter = match typing["predefinedType"]["dataType"].as_str().map(str::to_owned) {
        Some(name) if typing["typeName"].is_null() => {
            typing["typeName"] = CODES.iter().find(|(other, _)| *other == name).map_or(&*name, |(_, code)| code).into();
            "B"
        }
        _ => reference_type(typing["typeName"].as_str().unwrap_or_default(), Some(is_object), types),
    };
    typing["predefinedType"]["dataType"] = "REF".into();
    (value["_kind"], value["_reference"]) = (REFERENCE.into(), letter.into());
}

const ELEMENT_TYPE: &str = "dataTypeInformation";
const ELEMENT_REFERENCES: [&str; 3] = ["referenceToPredefinedType", "referenceDictionaryType", "referenceClasIntType"];
const DIRECTIONS: &[(&str, &str)] = &[("leftToRight", ""), ("rightToLeft", "X")];

pub const DATA_ELEMENT: Bound = Bound {
    bindings: &[
        name("DD04V/ROLLNAME"),
        language_key("DD04V/DDLANGUAGE"),
        Binding("DD04V/DOMNAME", "dataTypeInformation.typeName", Codec::Text),
        Binding("DD04V/MEMORYID", "additionalProperties.parameterId", Codec::Text),
        Binding("DD04V/LOGFLAG", "additionalProperties.changeDocumentRelevant", Codec::Flag),
        Binding("DD04V/HEADLEN", "fieldLabels.headingLength", Codec::Number(2)),
        Binding("DD04V/SCRLEN1", "fieldLabels.shortLength", Codec::Number(2)),
        Binding("DD04V/SCRLEN2", "fieldLabels.mediumLength", Codec::Number(2)),
        Binding("DD04V/SCRLEN3", "fieldLabels.longLength", Codec::Number(2)),
        description("DD04V/DDTEXT"),
        Binding("DD04V/REPTEXT", "fieldLabels.heading", Codec::Text),
        Binding("DD04V/SCRTEXT_S", "fieldLabels.short", Codec::Text),
        Binding("DD04V/SCRTEXT_M", "fieldLabels.medium", Codec::Text),
        Binding("DD04V/SCRTEXT_L", "fieldLabels.long", Codec::Text),
        language_key("DD04V/DTELMASTER"),
        Binding("DD04V/SHLPNAME", "additionalProperties.searchHelp.name", Codec::Text),
        Binding("DD04V/SHLPFIELD", "additionalProperties.searchHelp.parameter", Codec::Text),
        Binding("DD04V/DEFFDNAME", "additionalProperties.defaultComponentName", Codec::Text),
        Binding("DD04V/DATATYPE", "dataTypeInformation.predefinedType.dataType", Codec::Respelt(CODES)),
        Binding("DD04V/LENG", "dataTypeInformation.predefinedType.length", Codec::Number(6)),
        Binding("DD04V/DECIMALS", "dataTypeInformation.predefinedType.decimals", Codec::Number(6)),
        Binding("DD04V/OUTPUTLEN", "_outputLength", Codec::Derived),
        Binding("DD04V/REFKIND", "_kind", Codec::Text),
        Binding("DD04V/REFTYPE", "_reference", Codec::Text),
        Binding(
            "DD04V/LTRFLDDIS",
            "additionalProperties.bidirectionalOptions.basicDirection",
            Codec::Choice(DIRECTIONS),
        ),
        Binding("DD04V/BIDICTRLC", "additionalProperties.bidirectionalOptions.noFiltering", Codec::Flag),
        Binding("DD04V/NOHISTORY", "additionalProperties.noInputHistory", Codec::Flag),
        language_version("DD04V/ABAP_LANGUAGE_VERSION", DICTIONARY_VERSIONS),
    ],
    after_reading: |value, _| {
        if value["_kind"] == REFERENCE {
            return read_reference(value, ELEMENT_TYPE, ELEMENT_REFERENCES);
        }
        let typing = &mut value[ELEMENT_TYPE];
        let has_domain = typing["typeName"] != "";
        typing["category"] = if has_domain { "domain" } else { "predefinedType" }.into();
        if has_domain {
            typing["predefinedType"] = Value::Null;
        }
    },
    before_writing: |value, context| {
        let built_in = &value[ELEMENT_TYPE]["predefinedType"];
        let [length, decimals] = ["length", "decimals"].map(|name| built_in[name].as_u64().unwrap_or(0));
        let output = built_in["dataType"].as_str().and_then(|name| datatype::output_length(name, length, decimals));
        value["_outputLength"] = output.map(|length| format!("{length:06}")).unwrap_or_default().into();
        match value[ELEMENT_TYPE]["category"].as_str().unwrap_or_default() {
            "domain" => value["_kind"] = "D".into(),
            "predefinedType" => {}
            category => write_reference(value, ELEMENT_TYPE, category == ELEMENT_REFERENCES[2], context.types),
        }
    },
    ..BOUND
};

const ROW_TYPE: &str = "rowType";
const ROW_REFERENCES: [&str; 3] = ["refToPredefinedAbapType", "refToDictionaryType", "refToClassOrInterfaceType"];
/// Each with ACCESSMODE and whether it is unique.
const KEY_ACCESSES: [(&str, &str, bool); 3] =
    [("nonUniqueSorted", "S", false), ("uniqueSorted", "S", true), ("uniqueHashed", "H", true)];

pub const TABLE_TYPE: Bound = Bound {
    bindings: &[
        name("DD40V/TYPENAME"),
        language_key("DD40V/DDLANGUAGE"),
        Binding("DD40V/ROWTYPE", "rowType.typeName", Codec::Text),
        Binding("DD40V/ROWKIND", "_kind", Codec::Text),
        Binding("DD40V/DATATYPE", "rowType.predefinedType.dataType", Codec::Respelt(CODES)),
        Binding("DD40V/LENG", "rowType.predefinedType.length", Codec::Number(6)),
        Binding("DD40V/DECIMALS", "rowType.predefinedType.decimals", Codec::Number(6)),
        Binding("DD40V/ACCESSMODE", "accessType", Codec::Choice(ACCESS_TYPES)),
        Binding("DD40V/KEYDEF", "primaryKey.definition", Codec::Choice(KEY_DEFINITIONS)),
        Binding("DD40V/KEYKIND", "primaryKey.kind", Codec::Choice(KEY_KINDS)),
        Binding("DD40V/KEYFDCOUNT", "_keyFields", Codec::Number(4)),
        description("DD40V/DDTEXT"),
        Binding("DD40V/TTYPKIND", "_range", Codec::Text),
        Binding("DD40V/RANGE_CTYP", "_rangeOf.typeName", Codec::Text),
        Binding("DD40V/CTDATATYPE", "_rangeOf.predefinedType.dataType", Codec::Respelt(CODES)),
        Binding("DD40V/CTLENG", "_rangeOf.predefinedType.length", Codec::Number(6)),
        Binding("DD40V/CTDECIMALS", "_rangeOf.predefinedType.decimals", Codec::Number(6)),
        Binding("DD40V/REFTYPE", "_reference", Codec::Text),
        Binding("DD40V/OCCURS", "initialRowCount", Codec::Number(5)),
        Binding("DD40V/ALIAS", "primaryKey.alias", Codec::Text),
        language_version("DD40V/ABAP_LANGUAGE_VERSION", DICTIONARY_VERSIONS),
        Binding(
            "DD42V/DD42V",
            "_components",
            Codec::List(&[
                name("TYPENAME"),
                Binding("SECKEYNAME", "key", Codec::Derived),
                Binding("KEYFDPOS", "position", Codec::Derived),
                Binding("KEYFIELD", "name", Codec::Text),
            ]),
        ),
        Binding(
            "DD43V/DD43V",
            "secondaryKeys",
            Codec::List(&[
                name("TYPENAME"),
                Binding("SECKEYNAME", "name", Codec::Text),
                language_key("DDLANGUAGE"),
                Binding("SECKEYUNIQUE", "_unique", Codec::Text),
                Binding("ACCESSMODE", "_access", Codec::Text),
                Binding("KIND", "definition", Codec::Choice(&[("keyComponents", "K"), ("rowType", "T")])),
                Binding("KEYDESCRIPTION", "description", Codec::Text),
            ]),
        ),
    ],
    after_reading: |value, values| {
        read_row_type(value);
        read_keys(value, values);
    },
    before_writing: |value, context| {
        write_row_type(value, context.types);
        write_keys(value);
    },
    ..BOUND
};

fn read_row_type(value: &mut Value) {
    if value["_kind"] == REFERENCE {
        return read_reference(value, ROW_TYPE, ROW_REFERENCES);
    }
    let is_range = value["_range"] == "R";
    let mut row = value[if is_range { "_rangeOf" } else { ROW_TYPE }].take();
    let is_named = row["typeName"] != "";
    let categories = if is_range {
        ["rangeTypeOnPredefinedType", "rangeTypeOnDataelement"]
    } else {
        ["predefinedAbapType", "dictionaryType"]
    };
    row["category"] = categories[usize::from(is_named)].into();
    row["rangeType"] = value[ROW_TYPE]["typeName"].take();
    if is_named {
        row["predefinedType"] = Value::Null;
    }
    value[ROW_TYPE] = row;
}

fn write_row_type(value: &mut Value, types: &Types) {
    let category = value[ROW_TYPE]["category"].as_str().unwrap_or_default().to_owned();
    if category.starts_with("refTo") {
        return write_reference(value, ROW_TYPE, category == ROW_REFERENCES[2], types);
    }
    let (letter, datatype) = match value[ROW_TYPE]["typeName"].as_str() {
        _ if category.starts_with("range") => {
            (value["_range"], value["_rangeOf"]) = ("R".into(), value[ROW_TYPE].take());
            value[ROW_TYPE]["typeName"] = value["_rangeOf"]["rangeType"].clone();
            ("S", "STRU")
        }
        Some(name) => kind_of(name, types),
        None => return,
    };
    (value["_kind"], value[ROW_TYPE]["predefinedType"]["dataType"]) = (letter.into(), datatype.into());
}

fn read_keys(value: &mut Value, values: &Tree) {
    let read = |key: &mut Value, name: &str| {
        let mut rows: Vec<_> = values.rows("DD42V").filter(|row| row.value("SECKEYNAME") == name).collect();
        rows.sort_by_key(|row| row.value("KEYFDPOS"));
        if key["definition"] == "keyComponents" {
            key["components"] = rows.iter().map(|row| row.value("KEYFIELD")).collect();
        }
    };
    read(&mut value["primaryKey"], "");
    for key in value["secondaryKeys"].as_array_mut().into_iter().flatten() {
        let access = KEY_ACCESSES
            .iter()
            .find(|(_, mode, is_unique)| key["_access"] == *mode && key["_unique"] == flag(*is_unique));
        key["access"] = access.map(|(word, ..)| *word).into();
        let name = key["name"].as_str().unwrap_or_default().to_owned();
        read(key, &name);
    }
}

fn write_keys(value: &mut Value) {
    let rows = |key: &Value| {
        let name = key["name"].as_str().unwrap_or_default();
        let row = |(index, field): (usize, &Value)| json!({"name": field, "key": name, "position": format!("{:04}", index + 1)});
        list(&key["components"]).iter().enumerate().map(row).collect::<Vec<_>>()
    };
    let mut components: Vec<_> =
        [&value["primaryKey"]].into_iter().chain(list(&value["secondaryKeys"])).flat_map(rows).collect();
    components.sort_by_key(|row| row["position"].to_string());
    (value["_keyFields"], value["_components"]) = (components.len().into(), components.into());
    for key in value["secondaryKeys"].as_array_mut().into_iter().flatten() {
        if let Some((_, mode, is_unique)) = KEY_ACCESSES.into_iter().find(|(word, ..)| key["access"] == *word) {
            (key["_access"], key["_unique"]) = (mode.into(), flag(is_unique).into());
        }
    }
}
