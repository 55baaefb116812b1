//! A table's technical settings.

use serde_json::{Value, json};

use super::schema::Need::{Kept, Optional, Required};
use super::schema::Shape::{Choice, Flag, Name, Number, Object};
use super::schema::{Choices, Field};
use super::structured::{FORMAT_VERSION, Structured};
use crate::abap::binding::{Binding, Codec};

#[rustfmt::skip]
pub const SIZES: Choices = &[
    ("0", "0"), ("1", "1"), ("2", "2"), ("3", "3"), ("4", "4"), ("5", "5"), ("6", "6"), ("7", "7"), ("8", "8"),
    ("9", "9"), ("undefined", ""),
];
pub const TRANSLATIONS: Choices =
    &[("noLanguageKey", ""), ("standard", "X"), ("loadTable", "L"), ("objectSpecific", "T"), ("notRelevant", "N")];
pub const BUFFER_STATES: Choices = &[("notAllowed", "N"), ("switchedOn", "X"), ("allowedButSwitchedOff", "A")];
pub const BUFFER_TYPES: Choices = &[("noBuffer", ""), ("single", "P"), ("generic", "G"), ("full", "X")];
pub const LOAD_UNITS: Choices =
    &[("columnPreferred", ""), ("pagePreferred", "P"), ("columnEnforced", "A"), ("pageEnforced", "Q")];
const STORAGE_TYPES: Choices = &[("columnStore", "C"), ("rowStore", "R"), ("undefined", "")];

const FIELDS: &[Field] = &[
    FORMAT_VERSION,
    Field(
        "generalInformation",
        Required,
        Object(&[
            Field("dataClassCategory", Required, Name(5)),
            Field("sizeCategory", Optional, Choice(SIZES)),
            Field("logChanges", Optional, Flag),
            Field("writableByAmdp", Kept, Flag),
            Field("translation", Kept, Choice(TRANSLATIONS)),
        ]),
    ),
    Field(
        "buffering",
        Optional,
        Object(&[
            Field("state", Optional, Choice(BUFFER_STATES)),
            Field("type", Optional, Choice(BUFFER_TYPES)),
            Field("nrOfKeyFlds4GenericBuff", Optional, Number(999)),
        ]),
    ),
    Field(
        "dbSpecificSettings",
        Optional,
        Object(&[Field("storageType", Kept, Choice(STORAGE_TYPES)), Field("loadUnit", Optional, Choice(LOAD_UNITS))]),
    ),
];

const BINDINGS: &[Binding] = &[
    Binding("dataClassCategory", "generalInformation.dataClassCategory", Codec::Text),
    Binding("sizeCategory", "generalInformation.sizeCategory", Codec::Choice(SIZES)),
    Binding("buffering/allowed", "buffering.state", Codec::Choice(BUFFER_STATES)),
    Binding("buffering/type", "buffering.type", Codec::Choice(BUFFER_TYPES)),
    Binding("buffering/areaKeyFields", "buffering.nrOfKeyFlds4GenericBuff", Codec::Number(1)),
    Binding("storageType", "dbSpecificSettings.storageType", Codec::Choice(STORAGE_TYPES)),
    Binding("sharingType", "", Codec::Initial("")),
    Binding("loadUnit", "dbSpecificSettings.loadUnit", Codec::Choice(LOAD_UNITS)),
    Binding("translation/@value", "generalInformation.translation", Codec::Choice(TRANSLATIONS)),
    Binding("loggingEnabled", "generalInformation.logChanges", Codec::Flag),
    Binding("isWritableByAMDP", "generalInformation.writableByAmdp", Codec::RareFlag),
];

pub struct TableSettings;

impl Structured for TableSettings {
    fn fields(&self) -> &'static [Field] {
        FIELDS
    }

    fn bindings(&self) -> &'static [Binding] {
        BINDINGS
    }

    /// SAP refuses an element `translation` that lacks any of its attributes, so vsp adds none.
    fn before_writing(&self, value: &mut Value, old: &Value) {
        if old["generalInformation"]["translation"].is_null() {
            value["generalInformation"]["translation"] = Value::Null;
        }
    }

    fn allow_for_sap(&self, known: &mut Value, found: &Value) {
        if found["generalInformation"]["translation"].is_null() {
            known["generalInformation"]["translation"] = Value::Null;
        }
        // A database with one kind of storage does not name it.
        if found["dbSpecificSettings"]["storageType"] == "undefined"
            && known["dbSpecificSettings"]["storageType"] == "columnStore"
        {
            known["dbSpecificSettings"]["storageType"] = "undefined".into();
        }
    }

    fn of_new_object(&self) -> Value {
        json!({
            "generalInformation": {"dataClassCategory": "APPL0", "writableByAmdp": false, "translation": "noLanguageKey"},
            "dbSpecificSettings": {"storageType": "columnStore"},
        })
    }
}
