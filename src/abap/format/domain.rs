//! A domain.

use serde_json::{Value, json};

use super::json::invalid;
use super::schema::Need::{Derived, Optional, ReadOnly, Required};
use super::schema::Shape::{Choice, Flag, List, Name, Object, Text};
use super::schema::{Choices, Field};
use super::structured::{
    BUILT_IN_TYPE, FORMAT_VERSION, HEADER, NAME, SIX_DIGITS, Structured, allow_for_own_length, list,
};
use crate::abap::binding::{Binding, Codec};
use crate::abap::datatype;
use crate::error::Result;

pub const OUTPUT_STYLES: Choices = &[
    ("normal", "00"),
    ("signRight", "01"),
    ("scalePreserving", "02"),
    ("scientific", "03"),
    ("scientificWithLeadingZero", "04"),
    ("scalePreservingScientific", "05"),
    ("engineering", "06"),
];
const DESCRIPTION: Field = Field("description", Optional, Text(60));

const FIELDS: &[Field] = &[
    FORMAT_VERSION,
    HEADER,
    Field("format", Required, BUILT_IN_TYPE),
    Field(
        "outputCharacteristics",
        Optional,
        Object(&[
            Field("style", Optional, Choice(OUTPUT_STYLES)),
            Field("length", Derived, SIX_DIGITS),
            Field("conversionRoutine", Optional, Name(5)),
            Field("caseSensitive", Optional, Flag),
            Field("negativeValues", Optional, Flag),
            Field("amPmTimeFormat", Optional, Flag),
        ]),
    ),
    Field("fixedValues", Optional, List(&Object(&[Field("fixedValue", Optional, Text(10)), DESCRIPTION]))),
    Field(
        "fixedValueIntervals",
        Optional,
        List(&Object(&[Field("lowLimit", Optional, Text(10)), Field("highLimit", Required, Text(10)), DESCRIPTION])),
    ),
    Field("valueTable", Optional, Object(&[Field("name", Optional, NAME)])),
    Field("fixedValueAppends", ReadOnly, List(&Object(&[Field("name", Optional, NAME)]))),
];

const BINDINGS: &[Binding] = &[
    Binding("content/typeInformation/datatype", "format.dataType", Codec::Text),
    Binding("content/typeInformation/length", "format.length", Codec::Number(6)),
    Binding("content/typeInformation/decimals", "format.decimals", Codec::Number(6)),
    Binding("content/outputInformation/length", "outputCharacteristics.length", Codec::Number(6)),
    Binding("content/outputInformation/style", "outputCharacteristics.style", Codec::Choice(OUTPUT_STYLES)),
    Binding("content/outputInformation/conversionExit", "outputCharacteristics.conversionRoutine", Codec::Text),
    Binding("content/outputInformation/signExists", "outputCharacteristics.negativeValues", Codec::Flag),
    Binding("content/outputInformation/lowercase", "outputCharacteristics.caseSensitive", Codec::Flag),
    Binding("content/outputInformation/ampmFormat", "outputCharacteristics.amPmTimeFormat", Codec::Flag),
    Binding("content/valueInformation/valueTableRef", "valueTable.name", Codec::Reference("TABL/DT", "ddic/tables")),
    Binding("content/valueInformation/appendExists", "", Codec::Initial("false")),
    Binding(
        "content/valueInformation/fixValues/fixValue",
        "values",
        Codec::List(&[
            Binding("position", "", Codec::Position),
            Binding("low", "low", Codec::Text),
            Binding("high", "high", Codec::Text),
            Binding("text", "text", Codec::Text),
            Binding("contributingAppendRef", "append", Codec::ReadOnly(&Codec::Reference("", ""))),
        ]),
    ),
];

pub struct Domain;

impl Structured for Domain {
    fn fields(&self) -> &'static [Field] {
        FIELDS
    }

    fn bindings(&self) -> &'static [Binding] {
        BINDINGS
    }

    fn after_reading(&self, value: &mut Value) {
        let mut appends: Vec<_> = appended(value).map(|row| json!({"name": row["append"]})).collect();
        appends.dedup();
        value["fixedValueAppends"] = appends.into();
        split_values(value);
    }

    fn before_writing(&self, value: &mut Value, old: &Value) {
        value["values"] = joined_values(value).chain(appended(old).cloned()).collect();
    }

    fn normalize(&self, value: &mut Value) -> Result<()> {
        let singles = list(&value["fixedValues"]);
        let repeats =
            |index: &usize| singles[..*index].iter().any(|it| it["fixedValue"] == singles[*index]["fixedValue"]);
        match (0..singles.len()).find(repeats) {
            Some(index) => Err(invalid(&format!("fixedValues[{index}].fixedValue"), "an earlier value is the same")),
            None => Ok(()),
        }
    }

    /// With an output length of 0, screens and lists would show nothing of the value.
    fn add_missing(&self, value: &mut Value, old: &Value) {
        if !value["outputCharacteristics"]["length"].is_null() {
            return;
        }
        let (format, has_sign) = (&value["format"], value["outputCharacteristics"]["negativeValues"] == true);
        let [length, decimals] = ["length", "decimals"].map(|name| format[name].as_u64().unwrap_or(0));
        value["outputCharacteristics"]["length"] = match *format == old["format"] {
            true => old["outputCharacteristics"]["length"].clone(),
            false => {
                let usual = datatype::output_length(format["dataType"].as_str().unwrap_or_default(), length, decimals);
                usual.map(|length| length + u64::from(has_sign)).into()
            }
        };
    }

    fn allow_for_sap(&self, known: &mut Value, found: &Value) {
        allow_for_own_length(known, found, "/format");
    }

    fn column_type_at(&self) -> Option<&'static str> {
        Some("/format")
    }
}

fn is_appended(row: &Value) -> bool {
    row["append"].as_str().is_some_and(|name| !name.is_empty())
}

fn appended(value: &Value) -> impl Iterator<Item = &Value> {
    list(&value["values"]).iter().filter(|row| is_appended(row))
}

/// SAP has one list of `values`, each with `low`, `high` and `text`. The file format has two.
pub fn split_values(value: &mut Value) {
    let rows = value["values"].take();
    let own = list(&rows).iter().filter(|row| !is_appended(row));
    let (singles, intervals): (Vec<_>, Vec<_>) = own.partition(|row| row["high"].as_str().is_none_or(str::is_empty));
    let single = |row: &Value| json!({"fixedValue": row["low"], "description": row["text"]});
    let interval = |row: &Value| json!({"lowLimit": row["low"], "highLimit": row["high"], "description": row["text"]});
    value["fixedValues"] = singles.into_iter().map(single).collect();
    value["fixedValueIntervals"] = intervals.into_iter().map(interval).collect();
}

pub fn joined_values(value: &Value) -> impl Iterator<Item = Value> {
    let row = |row: &Value| {
        let low = row["fixedValue"].as_str().or(row["lowLimit"].as_str()).unwrap_or_default();
        json!({"low": low, "high": row["highLimit"], "text": row["description"]})
    };
    list(&value["fixedValues"]).iter().chain(list(&value["fixedValueIntervals"])).map(row)
}
