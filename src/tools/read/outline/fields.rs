//! A table's or structure's fields, with those of its includes and appends, and the built-in type of each.

use std::collections::{BTreeSet, HashMap};

use futures_util::future::join_all;
use serde::Serialize;
use serde_json::Value;

use crate::abap::datatype;
use crate::abap::kind::Kind;
use crate::abap::object::{Document, Object};
use crate::abap::table_definition::{Component, Definition, Typing};
use crate::adt::search;
use crate::adt::source::Version;
use crate::error::{Code, Error, Result};
use crate::tools::Call;
use crate::tools::read::source::read_text;
use crate::workbench::{dictionary_tables, draft_notes};

/// Of components, includes too. A structure that includes itself ends here.
const MAX_COMPONENTS: usize = 20_000;
const MAX_DEPTH: usize = 32;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    /// With an include's suffix, or as `ADDRESS-CITY` in a substructure.
    pub name: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub key: bool,
    /// Such as `CHAR(10)`, `DEC(9,2)` or `structure`. Empty if it could not be read.
    pub r#type: String,
    /// The data element or other type that the definition names.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub type_name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// The include or append that it comes from.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub from: String,
}

impl Field {
    pub const TITLES: [&str; 6] = ["FIELD", "KEY", "TYPE", "TYPE NAME", "FROM", "DESCRIPTION"];

    pub fn cells(&self) -> [&str; 6] {
        [&self.name, if self.key { "key" } else { "" }, &self.r#type, &self.type_name, &self.from, &self.description]
    }
}

pub struct Fields {
    pub object: Object,
    pub fields: Vec<Field>,
    /// What failed.
    pub gaps: Vec<String>,
    /// What this system or the guards never give.
    pub remarks: Vec<String>,
}

/// What one definition says of a type.
#[derive(Default)]
struct Type {
    /// Built in, or what else it is.
    base: String,
    description: String,
    domain: Option<String>,
    /// Its appends stand last, as includes.
    components: Vec<Component>,
}

/// Domains have names of their own.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum TypeName {
    Domain(String),
    Included(String),
    Other(String),
}

type Types = HashMap<TypeName, Type>;

pub async fn read(call: &Call, document: &Document) -> Result<Fields> {
    let (found, source, note) = read_text(call, document, Version::Latest).await?;
    let draft = draft_notes::of_one(&call.bench, &found, &source, Version::Latest, false).await;
    let mut result = Fields { object: found.object, fields: Vec::new(), gaps: Vec::new(), remarks: Vec::new() };
    result.remarks.extend(note.filter(|_| result.object == document.object).into_iter().chain(draft));
    let (top, no_appends) = structure(call, &source.text).await.map_err(|error| error.context(document))?;
    result.note_missing_appends(no_appends);
    let (mut types, mut asked, mut wanted) = (Types::new(), BTreeSet::new(), Vec::from_iter(top.names()));
    while !wanted.is_empty() {
        wanted.retain(|name| asked.insert(name.clone()));
        if asked.len() > MAX_COMPONENTS {
            return Err(too_large());
        }
        let reads = join_all(wanted.iter().map(|name| read_type(call, name)).collect::<Vec<_>>()).await;
        for (name, read) in std::mem::take(&mut wanted).into_iter().zip(reads) {
            match read {
                Ok((found, no_appends)) => {
                    result.note_missing_appends(no_appends);
                    wanted.extend(found.names());
                    types.insert(name, found);
                }
                Err(error) => result.gaps.push(format!("A type is not resolved: {}", error.message)),
            }
        }
    }
    let mut expansion = Expansion { types: &types, fields: &mut result.fields, room: MAX_COMPONENTS };
    expansion.add(&top.components, &Position::default())?;
    Ok(result)
}

impl Fields {
    fn note_missing_appends(&mut self, error: Option<Error>) {
        let Some(error) = error else { return };
        let is_lasting = matches!(error.code, Code::Refused | Code::NotSupported | Code::NotAuthorized);
        let notes = if is_lasting { &mut self.remarks } else { &mut self.gaps };
        let note = format!("The fields of any appends are missing: {}", error.message);
        notes.extend((!notes.contains(&note)).then_some(note));
    }
}

impl Type {
    fn names(&self) -> impl Iterator<Item = TypeName> {
        let of_component = |component: &Component| match &component.typing {
            Typing::Named(name) if !component.is_reference => Some(TypeName::Other(name.clone())),
            Typing::Include(name, _) => Some(TypeName::Included(name.clone())),
            _ => None,
        };
        self.components.iter().filter_map(of_component).chain(self.domain.clone().map(TypeName::Domain))
    }
}

/// With the reason why its appends are not known, if they are not.
async fn read_type(call: &Call, name: &TypeName) -> Result<(Type, Option<Error>)> {
    let read = async |kind, name: &str| {
        read_text(call, &Object::new(kind, name.parse()?).main(), Version::Active)
            .await
            .map(|(_, source, _)| source.text)
    };
    let name = match name {
        TypeName::Domain(name) => return Ok((elementary(&read(Kind::Domain, name).await?), None)),
        TypeName::Included(name) => return structure(call, &read(Kind::Structure, name).await?).await,
        TypeName::Other(name) => name,
    };
    let error = match read(Kind::DataElement, name).await {
        Err(error) if error.code == Code::NotFound => error,
        text => return Ok((elementary(&text?), None)),
    };
    let namesakes = search::namesakes(&call.bench.sap, &name.parse()?).await?;
    let named = |base: &str| Ok((Type { base: base.into(), ..Type::default() }, None));
    let kinds = [Kind::Structure, Kind::Table, Kind::TableType, Kind::View];
    match kinds.into_iter().find(|kind| namesakes.iter().any(|object| object.kind == *kind)) {
        Some(Kind::TableType) => named("table"),
        Some(Kind::View) => named("view"),
        Some(kind) => structure(call, &read(kind, name).await?).await,
        None => Err(error),
    }
}

/// From the canonical text of a data element or a domain.
fn elementary(text: &str) -> Type {
    let value: Value = serde_json::from_str(text).unwrap_or_default();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let information = &value["dataTypeInformation"];
    let format = value.get("format").unwrap_or(&information["predefinedType"]);
    let description = text(&value["header"]["description"]);
    let base = match information["category"].as_str().unwrap_or_default() {
        "domain" => return Type { domain: Some(text(&information["typeName"])), description, ..Type::default() },
        category if category.starts_with("reference") => "reference".into(),
        _ => built_in(&text(&format["dataType"]), &["length", "decimals"].map(|it| format[it].as_u64().unwrap_or(0))),
    };
    Type { base, description, ..Type::default() }
}

fn built_in(name: &str, size: &[u64]) -> String {
    let [length, decimals] = [0, 1].map(|at| size.get(at).copied().unwrap_or(0));
    match name {
        _ if length == 0 || datatype::own_length(name).is_some() => name.into(),
        _ if datatype::has_decimals(name) => format!("{name}({length},{decimals})"),
        _ => format!("{name}({length})"),
    }
}

/// A definition does not name its appends, so the dictionary's tables are asked.
async fn structure(call: &Call, text: &str) -> Result<(Type, Option<Error>)> {
    let Definition { annotations, name, base, mut components, .. } =
        Definition::parse(text).ok_or_else(|| Error::sap("its definition is not understood"))?;
    let is_closed = base.is_some() || annotations.get("AbapCatalog.enhancement.category") == Some("#NOT_EXTENSIBLE");
    let appends = if is_closed { Ok(Vec::new()) } else { dictionary_tables::appends(&call.bench, &name).await };
    let include =
        |name: &String| Component { typing: Typing::Include(name.clone(), String::new()), ..Component::default() };
    components.extend(appends.iter().flatten().map(include));
    let description = annotations.text("EndUserText.label");
    Ok((Type { base: "structure".into(), description, components, domain: None }, appends.err()))
}

/// What the components of an include or a substructure get from those around them.
#[derive(Clone, Default)]
struct Position {
    prefix: String,
    suffix: String,
    from: String,
    /// `None` at the top, where each component says it for itself.
    is_key: Option<bool>,
    depth: usize,
}

struct Expansion<'a> {
    types: &'a Types,
    fields: &'a mut Vec<Field>,
    room: usize,
}

impl Expansion<'_> {
    fn add(&mut self, components: &[Component], at: &Position) -> Result<()> {
        self.room = self.room.checked_sub(components.len()).filter(|_| at.depth <= MAX_DEPTH).ok_or_else(too_large)?;
        let (types, unknown) = (self.types, Type::default());
        let type_of = |name| types.get(&name).unwrap_or(&unknown);
        for component in components {
            let key = at.is_key.unwrap_or(component.is_key);
            let inner = Position { is_key: Some(key), depth: at.depth + 1, ..at.clone() };
            let (type_name, named, base) = match &component.typing {
                Typing::Include(name, suffix) => {
                    let inner = Position { suffix: format!("{suffix}{}", at.suffix), from: name.clone(), ..inner };
                    self.add(&type_of(TypeName::Included(name.clone())).components, &inner)?;
                    continue;
                }
                Typing::Named(name) if component.is_reference => (name.clone(), &unknown, "reference".into()),
                Typing::BuiltIn(name, size) if component.is_reference => {
                    (built_in(name, size), &unknown, "reference".into())
                }
                Typing::BuiltIn(name, size) => (String::new(), &unknown, built_in(name, size)),
                Typing::Named(name) => {
                    let named = type_of(TypeName::Other(name.clone()));
                    let domain = named.domain.clone().map(|domain| type_of(TypeName::Domain(domain)));
                    (name.clone(), named, domain.unwrap_or(named).base.clone())
                }
            };
            let name = format!("{}{}{}", at.prefix, component.name, at.suffix);
            let label = component.annotations.text("EndUserText.label");
            let description = if label.is_empty() { named.description.clone() } else { label };
            let inner = Position { prefix: format!("{name}-"), suffix: String::new(), ..inner };
            self.fields.push(Field { name, key, r#type: base, type_name, description, from: at.from.clone() });
            self.add(&named.components, &inner)?;
        }
        Ok(())
    }
}

fn too_large() -> Error {
    Error::limit(format!("it has more than {MAX_COMPONENTS} components, or more than {MAX_DEPTH} levels of them"))
        .hint("Check whether a structure includes itself, or outline one of its parts.")
}
