//! An enhancement implementation that holds BAdI implementations. Their filters are not shown, and stay as they are.

use serde_json::Value;

use super::json::invalid;
use super::schema::Need::{Listed, Optional, ReadOnly, Required};
use super::schema::Shape::{Choice, Flag, List, Object, Text};
use super::schema::{Choices, Field};
use super::structured::{FORMAT_VERSION, LANGUAGE, LANGUAGE_VERSION, NAME, Structured, description, header, list};
use crate::abap::binding::{Binding, Codec};
use crate::error::Result;

pub const CUSTOMIZING: Choices = &[("notSupported", "X"), ("supported", ""), ("supportedNoTransport", "D")];
const IMPLEMENTATION: &[Field] = &[
    Field("name", Required, NAME),
    Field("description", Listed, Text(255)),
    Field("badiDefinition", Required, NAME),
    Field("implementingClass", Listed, NAME),
    Field("isExampleImplementation", Optional, Flag),
    Field("isDefaultImplementation", Optional, Flag),
    Field("isActiveImplementation", Optional, Flag),
    Field("customizing", Optional, Choice(CUSTOMIZING)),
];

const FIELDS: &[Field] = &[
    FORMAT_VERSION,
    header(&[description(100), LANGUAGE, LANGUAGE_VERSION]),
    Field("generalInformation", ReadOnly, Object(&[Field("enhancementSpot", Listed, NAME)])),
    Field("badiImplementations", Optional, List(&Object(IMPLEMENTATION))),
];

const BINDINGS: &[Binding] = &[Binding(
    "contentSpecific/badiTechnology/badiImplementations/badiImplementation",
    "badiImplementations",
    Codec::List(&[
        Binding("@name", "name", Codec::Text),
        Binding("@shortText", "description", Codec::Text),
        Binding("@example", "isExampleImplementation", Codec::Flag),
        Binding("@default", "isDefaultImplementation", Codec::Flag),
        Binding("@active", "isActiveImplementation", Codec::Flag),
        Binding("@customizingLock", "customizing", Codec::Choice(CUSTOMIZING)),
        Binding("enhancementSpot", "spot", Codec::ReadOnly(&Codec::Reference("", ""))),
        Binding("badiDefinition", "badiDefinition", Codec::ReadOnly(&Codec::Reference("", ""))),
        Binding("implementingClass", "implementingClass", Codec::Reference("CLAS/OC", "oo/classes")),
    ]),
)];

pub struct BadiImplementation;

impl Structured for BadiImplementation {
    fn fields(&self) -> &'static [Field] {
        FIELDS
    }

    fn bindings(&self) -> &'static [Binding] {
        BINDINGS
    }

    fn after_reading(&self, value: &mut Value) {
        value["generalInformation"]["enhancementSpot"] = value["badiImplementations"][0]["spot"].clone();
    }

    /// One that is removed would take its filter with it, and a new one would run for every filter value.
    fn check_edit(&self, old: &Value, new: &Value) -> Result<()> {
        let names = |value: &Value| {
            let all = list(&value["badiImplementations"]).iter();
            all.map(|one| format!("{} {}", one["name"], one["badiDefinition"]))
                .collect::<std::collections::BTreeSet<_>>()
        };
        if names(old) == names(new) {
            return Ok(());
        }
        Err(invalid("badiImplementations", "vsp changes those that exist, but not their names or their BAdIs")
            .hint("Add or remove one in Eclipse or SE19."))
    }
}
