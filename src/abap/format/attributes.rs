//! The attributes of objects whose content is a source, and of packages.

use serde_json::{Value, json};

use super::schema::Need::{Kept, Listed, Optional, ReadOnly};
use super::schema::Shape::{Choice, Flag, Name, Object, Text};
use super::schema::{Choices, Field};
use super::structured::{FORMAT_VERSION, HEADER, LANGUAGE, LANGUAGE_VERSION, NAME, Structured, description, header};
use crate::abap::binding::{Binding, Codec};

/// The codes are the dictionary's. ADT has the same words.
pub const PROGRAM_TYPES: Choices = &[("executableProgram", "1"), ("modulePool", "M"), ("subroutinePool", "S")];
pub const RFC_SCOPES: Choices =
    &[("notClassified", ""), ("fromSameClientAndUser", "I"), ("fromSameSystem", "C"), ("fromAnySystem", "E")];
pub const PACKAGE_VERSIONS: Choices =
    &[("standard", ""), ("standard", "X"), ("keyUser", "2"), ("cloudDevelopment", "5")];
const UPDATE_KINDS: Choices = &[
    ("startImmediately", "startImmediate"),
    ("startDelayed", "startDelayed"),
    ("startImmediatelyNoRestart", "immediateStartNoRestart"),
];
const WORD: Codec = Codec::Respelt(&[]);
const FIXED_POINT: Field = Field("fixPointArithmetic", Kept, Flag);
const FIXED_POINT_BINDING: &[Binding] = &[Binding("@source:fixPointArithmetic", "fixPointArithmetic", Codec::Flag)];

pub struct Attributes {
    fields: &'static [Field],
    bindings: &'static [Binding],
    of_new_object: fn() -> Value,
    after_reading: fn(&mut Value),
    needed_at_creation: &'static [&'static str],
}

/// For a kind that has only a description and a language version.
pub const PLAIN: Attributes = Attributes {
    fields: &[FORMAT_VERSION, HEADER],
    bindings: &[],
    of_new_object: || json!({}),
    after_reading: |_| {},
    needed_at_creation: &[],
};

pub const CLASS: Attributes = Attributes {
    fields: &[FORMAT_VERSION, HEADER, FIXED_POINT],
    bindings: FIXED_POINT_BINDING,
    of_new_object: || json!({"fixPointArithmetic": true}),
    ..PLAIN
};

pub const FUNCTION_GROUP: Attributes = Attributes {
    fields: &[FORMAT_VERSION, header(&[description(40), LANGUAGE, LANGUAGE_VERSION]), FIXED_POINT],
    ..CLASS
};

pub const TYPE_GROUP: Attributes =
    Attributes { fields: &[FORMAT_VERSION, header(&[description(60), LANGUAGE])], ..PLAIN };

pub const PROGRAM: Attributes = Attributes {
    fields: &[
        FORMAT_VERSION,
        header(&[description(70), LANGUAGE]),
        Field(
            "generalInformation",
            Optional,
            Object(&[Field("programType", Kept, Choice(PROGRAM_TYPES)), FIXED_POINT]),
        ),
    ],
    bindings: &[
        Binding("@programType", "generalInformation.programType", WORD),
        Binding("@source:fixPointArithmetic", "generalInformation.fixPointArithmetic", Codec::Flag),
    ],
    of_new_object: || json!({"generalInformation": {"programType": "executableProgram", "fixPointArithmetic": true}}),
    needed_at_creation: &["generalInformation.fixPointArithmetic"],
    ..PLAIN
};

pub const INCLUDE: Attributes = Attributes {
    fields: &[
        FORMAT_VERSION,
        header(&[description(70), LANGUAGE]),
        Field("generalInformation", ReadOnly, Object(&[Field("programType", Listed, Choice(&[("include", "")]))])),
    ],
    after_reading: |value| value["generalInformation"] = json!({}),
    ..PLAIN
};

pub const FUNCTION_MODULE: Attributes = Attributes {
    fields: &[
        FORMAT_VERSION,
        header(&[description(74)]),
        Field("processingType", Kept, Choice(&[("normal", ""), ("rfc", ""), ("update", "")])),
        Field(
            "rfcProperties",
            ReadOnly,
            Object(&[
                Field("basxmlEnabled", Listed, Flag),
                Field("rfcScope", Listed, Choice(RFC_SCOPES)),
                Field("rfcVersion", Listed, Choice(&[("any", "")])),
            ]),
        ),
        Field("updateProperties", Optional, Object(&[Field("updateTaskKind", Kept, Choice(UPDATE_KINDS))])),
        Field("includeNumber", ReadOnly, Text(2)),
    ],
    bindings: &[
        Binding("@processingType", "processingType", WORD),
        Binding("@updateTaskKind", "updateProperties.updateTaskKind", Codec::Respelt(UPDATE_KINDS)),
        Binding("@basXMLEnabled", "rfcProperties.basxmlEnabled", Codec::ReadOnly(&Codec::Flag)),
        Binding("@rfcScope", "rfcProperties.rfcScope", Codec::ReadOnly(&WORD)),
        Binding("@rfcVersion", "rfcProperties.rfcVersion", Codec::ReadOnly(&WORD)),
    ],
    of_new_object: || json!({"processingType": "normal"}),
    after_reading: |value| {
        // The file format demands it, but ADT does not tell it. No include has this number.
        value["includeNumber"] = "00".into();
        if value["processingType"] != "rfc" {
            value["rfcProperties"] = Value::Null;
        }
        if value["processingType"] != "update" {
            value["updateProperties"] = Value::Null;
        }
    },
    ..PLAIN
};

const SOURCE_ORIGIN: Field = Field("sourceOrigin", ReadOnly, Choice(SOURCE_ORIGINS));
const SOURCE_ORIGINS: Choices = &[
    ("abapDevelopmentTools", "0"),
    ("customCdsViews", "1"),
    ("customAnalyticalQueries", "2"),
    ("customBusinessObject", "3"),
    ("customCodeList", "4"),
    ("customCdsViewsVariantConfg", "5"),
    ("customFields", "6"),
    ("extensionsForDataSources", "7"),
    ("customSearchModeler", "8"),
    ("serviceConsumptionModel", "9"),
];

/// Its source tells its type.
pub const DATA_DEFINITION: Attributes = Attributes {
    fields: &[FORMAT_VERSION, HEADER, SOURCE_ORIGIN, Field("sourceType", ReadOnly, Text(0))],
    bindings: &[Binding("@source_origin", "sourceOrigin", Codec::ReadOnly(&Codec::Choice(SOURCE_ORIGINS)))],
    after_reading: |value| {
        value["sourceOrigin"] = SOURCE_ORIGIN.2.tidy(&value["sourceOrigin"]);
        value["sourceType"] = "unknown".into();
    },
    ..PLAIN
};

const SERVICE_TYPES: Choices = &[("definition", "S"), ("extension", "X")];

pub const SERVICE_DEFINITION: Attributes = Attributes {
    fields: &[
        FORMAT_VERSION,
        HEADER,
        Field(
            "generalInformation",
            ReadOnly,
            Object(&[
                Field("sourceOrigin", Listed, Choice(SOURCE_ORIGINS)),
                Field("sourceType", Listed, Choice(SERVICE_TYPES)),
            ]),
        ),
    ],
    bindings: &[
        Binding("@sourceOrigin", "generalInformation.sourceOrigin", Codec::ReadOnly(&Codec::Choice(SOURCE_ORIGINS))),
        Binding("@srvdSourceType", "generalInformation.sourceType", Codec::ReadOnly(&Codec::Choice(SERVICE_TYPES))),
    ],
    ..PLAIN
};

pub const PACKAGE: Attributes = Attributes {
    fields: &[
        FORMAT_VERSION,
        header(&[description(60), LANGUAGE]),
        Field(
            "generalInformation",
            Optional,
            Object(&[
                Field("type", Kept, Choice(&[("development", ""), ("main", ""), ("structure", "")])),
                Field("superPackage", ReadOnly, NAME),
                Field("applicationComponent", Kept, Name(24)),
                Field("softwareComponent", Kept, NAME),
                Field("transportLayer", Kept, Name(4)),
                Field("supportsRecordChanges", Kept, Flag),
                Field("isEncapsulated", Kept, Flag),
                Field("defaultAbapLanguageVersion", Kept, Choice(PACKAGE_VERSIONS)),
            ]),
        ),
    ],
    bindings: &[
        Binding("attributes/@packageType", "generalInformation.type", WORD),
        Binding("attributes/@isEncapsulated", "generalInformation.isEncapsulated", Codec::Flag),
        Binding("attributes/@recordChanges", "generalInformation.supportsRecordChanges", Codec::Flag),
        Binding(
            "attributes/@languageVersion",
            "generalInformation.defaultAbapLanguageVersion",
            Codec::Choice(PACKAGE_VERSIONS),
        ),
        Binding("superPackage", "generalInformation.superPackage", Codec::ReadOnly(&Codec::Reference("", ""))),
        Binding("applicationComponent/@name", "generalInformation.applicationComponent", Codec::Text),
        Binding("transport/softwareComponent/@name", "generalInformation.softwareComponent", Codec::Text),
        Binding("transport/transportLayer/@name", "generalInformation.transportLayer", Codec::Text),
    ],
    // The request that creates a package sets the others.
    of_new_object: || json!({"generalInformation": {"isEncapsulated": false, "defaultAbapLanguageVersion": "standard"}}),
    needed_at_creation: &["generalInformation.defaultAbapLanguageVersion"],
    ..PLAIN
};

impl Structured for Attributes {
    fn fields(&self) -> &'static [Field] {
        self.fields
    }

    fn bindings(&self) -> &'static [Binding] {
        self.bindings
    }

    fn after_reading(&self, value: &mut Value) {
        (self.after_reading)(value);
    }

    /// Only an update module has a kind of update, and it needs one.
    fn normalize(&self, value: &mut Value) -> crate::error::Result<()> {
        if value["processingType"] == "update" && value["updateProperties"].is_null() {
            value["updateProperties"]["updateTaskKind"] = UPDATE_KINDS[0].0.into();
        } else if !value["processingType"].is_null() && value["processingType"] != "update" {
            value["updateProperties"] = Value::Null;
        }
        Ok(())
    }

    fn check_edit(&self, old: &Value, new: &Value) -> crate::error::Result<()> {
        let is_changed = |pointer: &&str| old.pointer(pointer).zip(new.pointer(pointer)).is_some_and(|(a, b)| a != b);
        match ["/generalInformation/superPackage", "/rfcProperties", "/sourceOrigin"].into_iter().find(is_changed) {
            Some(pointer) => Err(super::json::invalid(&pointer[1..].replace('/', "."), "vsp cannot change it")),
            None => Ok(()),
        }
    }

    /// A system that lacks an attribute leaves it out, whatever was sent.
    fn allow_for_sap(&self, known: &mut Value, found: &Value) {
        for pointer in ["/fixPointArithmetic", "/header/abapLanguageVersion"] {
            if let Some(field) = known.pointer_mut(pointer).filter(|_| found.pointer(pointer).is_none()) {
                *field = Value::Null;
            }
        }
    }

    fn after_writing(&self, root: &mut crate::xml::Tree, value: &Value, _old: &Value) {
        if value["processingType"].as_str().is_some_and(|word| word != "update") {
            root.remove_attribute("updateTaskKind", false);
        }
    }

    fn of_new_object(&self) -> Value {
        (self.of_new_object)()
    }

    fn needed_at_creation(&self) -> &'static [&'static str] {
        self.needed_at_creation
    }

    fn is_attributes(&self) -> bool {
        true
    }
}
