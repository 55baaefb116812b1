//! A table type. SAP's file format has no schema for it, so this one follows that of a data element.

use serde_json::Value;

use super::json::invalid;
use super::schema::Need::{Kept, Listed, Optional, Required};
use super::schema::Shape::{Choice, List, Number, Object, Text};
use super::schema::{Choices, Field};
use super::structured::{BUILT_IN_TYPE, FORMAT_VERSION, HEADER, NAME, Structured, allow_for_own_length, list};
use crate::abap::binding::{Binding, Codec};
use crate::error::Result;

/// The words are ADT's, and the codes the dictionary's.
pub const ACCESS_TYPES: Choices =
    &[("standard", "T"), ("sorted", "S"), ("hashed", "H"), ("index", "I"), ("notSpecified", "A")];
pub const KEY_DEFINITIONS: Choices =
    &[("standard", "D"), ("keyComponents", "K"), ("rowType", "T"), ("empty", "N"), ("notSpecified", "G")];
pub const KEY_KINDS: Choices = &[("nonUnique", "N"), ("unique", "U"), ("notSpecified", "G")];
const CATEGORIES: Choices = &[
    ("dictionaryType", ""),
    ("predefinedAbapType", ""),
    ("refToPredefinedAbapType", ""),
    ("refToDictionaryType", ""),
    ("refToClassOrInterfaceType", ""),
    ("rangeTypeOnPredefinedType", ""),
    ("rangeTypeOnDataelement", ""),
];
const SECONDARY_KEY: &[Field] = &[
    Field("name", Required, NAME),
    Field("description", Optional, Text(80)),
    Field("access", Required, Choice(&[("nonUniqueSorted", ""), ("uniqueSorted", ""), ("uniqueHashed", "")])),
    Field("definition", Listed, Choice(&[("keyComponents", ""), ("rowType", "")])),
    COMPONENTS,
];
/// A component can be a path into a structure.
const COMPONENTS: Field = Field("components", Optional, List(&super::schema::Shape::Name(132)));

const FIELDS: &[Field] = &[
    FORMAT_VERSION,
    HEADER,
    Field(
        "rowType",
        Required,
        Object(&[
            Field("category", Required, Choice(CATEGORIES)),
            Field("typeName", Optional, NAME),
            Field("predefinedType", Optional, BUILT_IN_TYPE),
            Field("rangeType", Optional, NAME),
        ]),
    ),
    Field("initialRowCount", Optional, Number(99_999)),
    Field("accessType", Listed, Choice(ACCESS_TYPES)),
    Field(
        "primaryKey",
        Listed,
        Object(&[
            Field("definition", Listed, Choice(KEY_DEFINITIONS)),
            Field("kind", Listed, Choice(KEY_KINDS)),
            COMPONENTS,
            Field("alias", Optional, NAME),
        ]),
    ),
    Field("furtherSecondaryKeys", Kept, Choice(&[("notSpecified", ""), ("allowed", ""), ("notAllowed", "")])),
    Field("secondaryKeys", Optional, List(&Object(SECONDARY_KEY))),
];

const COMPONENT_NAMES: Codec = Codec::List(&[Binding("@name", "", Codec::Text)]);
const BINDINGS: &[Binding] = &[
    Binding("rowType/typeKind", "rowType.category", Codec::Respelt(&[])),
    Binding("rowType/typeName", "rowType.typeName", Codec::Text),
    Binding("rowType/builtInType/dataType", "rowType.predefinedType.dataType", Codec::Text),
    Binding("rowType/builtInType/length", "rowType.predefinedType.length", Codec::Number(6)),
    Binding("rowType/builtInType/decimals", "rowType.predefinedType.decimals", Codec::Number(6)),
    Binding("rowType/rangeType", "rowType.rangeType", Codec::Text),
    Binding("initialRowCount", "initialRowCount", Codec::Number(5)),
    Binding("accessType", "accessType", Codec::Respelt(&[])),
    Binding("primaryKey/definition", "primaryKey.definition", Codec::Respelt(&[])),
    Binding("primaryKey/kind", "primaryKey.kind", Codec::Respelt(&[])),
    Binding("primaryKey/components/component", "primaryKey.components", COMPONENT_NAMES),
    Binding("primaryKey/alias", "primaryKey.alias", Codec::Text),
    Binding("secondaryKeys/allowed", "furtherSecondaryKeys", Codec::Choice(&[("notSpecified", "notSpecified")])),
    Binding(
        "secondaryKeys/secondaryKey",
        "secondaryKeys",
        Codec::List(&[
            Binding("@identifier", "name", Codec::Text),
            Binding("@description", "description", Codec::Text),
            Binding("@language", "language", Codec::Hint),
            Binding("@access", "access", Codec::Text),
            Binding("@definition", "definition", Codec::Text),
            Binding("components/component", "components", COMPONENT_NAMES),
        ]),
    ),
];

pub struct TableType;

impl Structured for TableType {
    fn fields(&self) -> &'static [Field] {
        FIELDS
    }

    fn parts(&self, value: &Value) -> Vec<String> {
        let row = &value["rowType"];
        let is_reference = row["category"].as_str().is_some_and(|category| category.starts_with("refTo"));
        let names = ["typeName", "rangeType"].into_iter().filter_map(|field| row[field].as_str());
        names.filter(|_| !is_reference).map(str::to_owned).collect()
    }

    fn bindings(&self) -> &'static [Binding] {
        BINDINGS
    }

    /// For a row type with a name, SAP derives the built-in one.
    fn after_reading(&self, value: &mut Value) {
        let row = &mut value["rowType"];
        if !takes_predefined_type(row) || row["predefinedType"]["dataType"] == "REF" {
            row["predefinedType"] = Value::Null;
        }
    }

    fn before_writing(&self, value: &mut Value, old: &Value) {
        let is_kept = ["category", "typeName"].iter().all(|name| value["rowType"][name] == old["rowType"][name]);
        if is_kept && value["rowType"]["predefinedType"].is_null() {
            value["rowType"]["predefinedType"] = old["rowType"]["predefinedType"].clone();
        }
        let language = value["header"]["originalLanguage"].as_str().and_then(crate::abap::language::key);
        for key in value["secondaryKeys"].as_array_mut().into_iter().flatten() {
            key["language"] = language.into();
        }
    }

    /// SAP would activate a type without a row type.
    fn normalize(&self, value: &mut Value) -> Result<()> {
        let row = &value["rowType"];
        let category = row["category"].as_str().unwrap_or_default();
        let may_be_named = category == "refToPredefinedAbapType" && !row["typeName"].is_null();
        let is_predefined = takes_predefined_type(row) && !may_be_named;
        for (name, is_needed) in [
            ("typeName", !is_predefined),
            ("predefinedType", is_predefined),
            ("rangeType", category.starts_with("range")),
        ] {
            if row[name].is_null() == is_needed && !(may_be_named && name == "predefinedType") {
                let why = if is_needed { "this category needs it" } else { "this category has none" };
                return Err(invalid(&format!("rowType.{name}"), why));
            }
        }
        let secondary = list(&value["secondaryKeys"]).iter().enumerate();
        let secondary = secondary.map(|(index, key)| (format!("secondaryKeys[{index}]"), key));
        for (path, key) in secondary.chain([("primaryKey".to_owned(), &value["primaryKey"])]) {
            if (key["definition"] == "keyComponents") == key["components"].is_null() {
                return Err(invalid(&format!("{path}.components"), "it goes with the definition keyComponents"));
            }
        }
        if let Some(keys) = value["secondaryKeys"].as_array_mut() {
            keys.sort_by_key(|key| key["name"].to_string());
        }
        Ok(())
    }

    fn allow_for_sap(&self, known: &mut Value, found: &Value) {
        allow_for_own_length(known, found, "/rowType/predefinedType");
        let place = |key: &Value| list(&found["secondaryKeys"]).iter().position(|other| other["name"] == key["name"]);
        if let Some(keys) = known["secondaryKeys"].as_array_mut() {
            keys.sort_by_key(place);
        }
    }
}

fn takes_predefined_type(row: &Value) -> bool {
    row["category"].as_str().is_some_and(|category| category.to_lowercase().contains("predefined"))
}
