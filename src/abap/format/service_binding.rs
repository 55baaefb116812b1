//! A service binding.

use serde_json::Value;

use super::json::invalid;
use super::schema::Need::{Listed, Optional, Required};
use super::schema::Shape::{Choice, List, Name, Object, Text};
use super::schema::{Choices, Field};
use super::structured::{FORMAT_VERSION, HEADER, NAME, Structured, list};
use crate::abap::binding::{Binding, Codec};
use crate::error::Result;

const CATEGORIES: Choices = &[("ui", "0"), ("webApi", "1")];
const VERSION: &[Field] = &[
    Field("serviceVersion", Required, Text(24)),
    Field("serviceBuildVersion", Optional, Text(10)),
    Field("serviceDefinition", Required, NAME),
];

const FIELDS: &[Field] = &[
    FORMAT_VERSION,
    HEADER,
    Field("bindingType", Required, NAME),
    Field("bindingTypeCategory", Required, Choice(CATEGORIES)),
    Field(
        "services",
        Required,
        List(&Object(&[Field("name", Required, Name(40)), Field("versions", Listed, List(&Object(VERSION)))])),
    ),
];

const CONTENT: Codec = Codec::List(&[
    Binding("@version", "serviceVersion", Codec::Text),
    Binding("@buildVersion", "serviceBuildVersion", Codec::Text),
    Binding("serviceDefinition", "serviceDefinition", Codec::Reference("SRVD/SRV", "ddic/srvd/sources")),
]);
const BINDINGS: &[Binding] = &[
    Binding(
        "services",
        "services",
        Codec::List(&[Binding("@name", "name", Codec::Text), Binding("content", "versions", CONTENT)]),
    ),
    Binding("binding/@type", "protocol", Codec::Text),
    Binding("binding/@version", "protocolVersion", Codec::Text),
    Binding("binding/@category", "", Codec::Initial("0")),
    Binding("binding/@category", "bindingTypeCategory", Codec::Choice(CATEGORIES)),
    Binding("binding/implementation/@core:name", "", Codec::Initial("")),
];

pub struct ServiceBinding;

impl Structured for ServiceBinding {
    fn fields(&self) -> &'static [Field] {
        FIELDS
    }

    fn bindings(&self) -> &'static [Binding] {
        BINDINGS
    }

    fn after_reading(&self, value: &mut Value) {
        join_binding_type(value);
    }

    fn before_writing(&self, value: &mut Value, _old: &Value) {
        split_binding_type(value);
    }

    fn normalize(&self, value: &mut Value) -> Result<()> {
        split_binding_type(value);
        if value["protocol"] == "ODATA" && !["V2", "V4"].iter().any(|known| value["protocolVersion"] == *known) {
            return Err(invalid("bindingType", "for OData, use ODATA V2 or ODATA V4"));
        }
        join_binding_type(value);
        if list(&value["services"][0]["versions"]).is_empty() {
            return Err(invalid("services", "it must have a service with a version"));
        }
        Ok(())
    }

    fn prerequisite_at(&self) -> Option<&'static str> {
        Some("/services/0/versions/0/serviceDefinition")
    }
}

/// SAP's `protocol` ODATA and `protocolVersion` V4 are the `bindingType` "ODATA V4".
pub fn join_binding_type(value: &mut Value) {
    let parts = ["protocol", "protocolVersion"].map(|name| value[name].take());
    let parts: Vec<_> = parts.iter().filter_map(Value::as_str).filter(|part| !part.is_empty()).collect();
    value["bindingType"] = parts.join(" ").into();
}

pub fn split_binding_type(value: &mut Value) {
    let whole = value["bindingType"].as_str().unwrap_or_default().to_owned();
    let (protocol, version) = whole.rsplit_once(['_', ' ']).unwrap_or((&whole, ""));
    (value["protocol"], value["protocolVersion"]) = (protocol.into(), version.into());
}
