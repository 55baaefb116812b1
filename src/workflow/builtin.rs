//! The Go vsp's actions, and their parameters.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::Value;

use crate::abap::name::ObjectName;
use crate::tools::{Arguments, schema_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Search,
    Test,
    SyntaxCheck,
    Activate,
    FailIf,
    Print,
    Foreach,
}

impl Builtin {
    pub const ALL: [(&str, Self); 7] = [
        ("search", Self::Search),
        ("test", Self::Test),
        ("syntax_check", Self::SyntaxCheck),
        ("activate", Self::Activate),
        ("fail_if", Self::FailIf),
        ("print", Self::Print),
        ("foreach", Self::Foreach),
    ];

    pub fn schema(self) -> Arguments {
        match self {
            Self::Search => schema_of::<Search>(),
            Self::Test => schema_of::<Test>(),
            Self::SyntaxCheck | Self::Activate => schema_of::<Objects>(),
            Self::FailIf => schema_of::<FailIf>(),
            Self::Print => schema_of::<Print>(),
            Self::Foreach => schema_of::<Foreach>(),
        }
    }

    /// The parameter that takes a list, or the name of a saved one.
    pub fn list_parameter(self) -> Option<&'static str> {
        match self {
            Self::Test | Self::SyntaxCheck | Self::Activate => Some("objects"),
            Self::Foreach => Some("collection"),
            _ => None,
        }
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Search {
    pub query: Option<String>,
    pub types: Vec<String>,
    pub package: Option<String>,
    pub packages: Vec<String>,
    pub max_results: Option<usize>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Test {
    #[schemars(schema_with = "any")]
    pub objects: Option<Value>,
    pub class: Option<ObjectName>,
    pub package: Option<String>,
    pub dangerous: bool,
    pub long: bool,
    pub stop_on_first_failure: bool,
    pub parallel: usize,
}

#[derive(Deserialize, JsonSchema)]
pub struct Objects {
    #[schemars(schema_with = "any")]
    pub objects: Value,
}

#[derive(Deserialize, JsonSchema)]
pub struct FailIf {
    #[schemars(schema_with = "any")]
    pub condition: Value,
    pub message: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Print {
    #[serde(default)]
    #[schemars(schema_with = "any")]
    pub message: Value,
}

#[derive(Deserialize, JsonSchema)]
pub struct Foreach {
    #[schemars(schema_with = "any")]
    pub collection: Value,
    #[serde(rename = "as")]
    pub name: Option<String>,
}

fn any(_: &mut SchemaGenerator) -> Schema {
    Schema::default()
}
