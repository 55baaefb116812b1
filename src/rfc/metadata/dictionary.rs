//! Structures and table types, from the rows of DDIF_FIELDINFO_GET.

use std::collections::HashMap;

use super::{elementary, name_value, unsupported};
use crate::rfc::error::{Result, RfcError};
use crate::rfc::limits::{MAX_FIELDS, MAX_NESTING, MAX_ROW_BYTES};
use crate::rfc::utf16;
use crate::rfc::value::{Field, Structure, Type};
use crate::rfc::wire::reply::Reply;
use crate::rfc::wire::request::Request;

/// The part of a DFIES row that every release has.
const KNOWN_ROW_BYTES: usize = 1074;

/// One DFIES row: a field, or the row of a table type.
#[derive(Clone, Debug)]
pub struct Component {
    name: String,
    /// From the start of the outermost structure.
    offset: usize,
    bytes: usize,
    decimals: usize,
    type_name: String,
    datatype: String,
    letter: String,
}

impl Component {
    fn parse(row: &[u8]) -> Result<Self> {
        let damaged = || RfcError::protocol("a field's description cannot be read");
        let row = row.get(..KNOWN_ROW_BYTES).ok_or_else(damaged)?;
        let text = |offset: usize, length| utf16::cut(row, offset / 2, length);
        let number = |offset| format!("0{}", text(offset, 6).trim()).parse().map_err(|_| damaged());
        Ok(Self {
            name: text(60, 30),
            offset: number(130)?,
            bytes: number(334)?,
            decimals: number(358)?,
            type_name: text(202, 30),
            datatype: text(370, 4),
            letter: text(378, 1),
        })
    }

    /// The dictionary's name decides, because some systems give `X` as the letter of all integers.
    fn elementary(&self) -> Type {
        let letter = match self.datatype.as_str() {
            "CHAR" | "CLNT" | "LANG" | "CUKY" | "UNIT" | "LCHR" => "C",
            "NUMC" | "ACCP" => "N",
            "DATS" | "DATN" => "D",
            "TIMS" | "TIMN" => "T",
            "RAW" | "LRAW" => "X",
            "DEC" | "CURR" | "QUAN" => "P",
            "INT1" => "b",
            "INT2" | "PREC" => "s",
            "INT4" => "I",
            "INT8" => "8",
            "FLTP" => "F",
            "D16D" | "D16R" | "D16N" => "a",
            "D34D" | "D34R" | "D34N" => "e",
            "UTCL" => "p",
            "STRG" | "SSTR" => "g",
            "RSTR" => "y",
            _ => &self.letter,
        };
        elementary(letter, self.bytes, self.decimals)
    }
}

#[derive(Clone, Debug)]
pub enum Definition {
    Structure(Vec<Component>),
    TableOf(Component),
    Element(Component),
    /// The system would not describe it, for this reason.
    Unavailable(String),
}

impl Definition {
    pub fn request(name: &str) -> Result<Request> {
        const UNICODE_OFFSETS: u8 = 2;
        Ok(Request {
            wanted: ["DDOBJTYPE", "DFIES_WA", "DFIES_TAB"].map(str::to_owned).into(),
            values: vec![
                ("ALL_TYPES".to_owned(), utf16::encode("X")),
                name_value("TABNAME", name)?,
                ("UCLEN".to_owned(), vec![UNICODE_OFFSETS]),
            ],
            ..Request::new("DDIF_FIELDINFO_GET")
        })
    }

    pub fn parse(reply: &Reply) -> Result<Self> {
        let own_row = || Component::parse(reply.value("DFIES_WA").unwrap_or_default());
        match reply.value("DDOBJTYPE").map(utf16::decode).as_deref() {
            Some("TTYP") => own_row().map(Self::TableOf),
            Some("DTEL") => own_row().map(Self::Element),
            _ => {
                let rows = reply.table("DFIES_TAB").into_iter().flat_map(|table| table.rows());
                rows.map(|row| Component::parse(&row)).collect::<Result<_>>().map(Self::Structure)
            }
        }
    }

    /// A structure's elementary fields, those of its substructures included.
    pub fn columns(self) -> Vec<(String, Type)> {
        let Self::Structure(mut components) = self else { return Vec::new() };
        components.retain(|component| !matches!(component.datatype.as_str(), "STRU" | "TTYP"));
        components.iter().map(|component| (component.name.clone(), component.elementary())).collect()
    }
}

/// The name of a type that has to be fetched before resolving can go on.
#[derive(Debug)]
pub struct MissingType(pub String);

#[derive(Default)]
pub struct Dictionary {
    definitions: HashMap<String, Definition>,
    /// By name and depth, because the limit on nesting makes a type depend on where it stands.
    resolved: HashMap<(String, usize), Type>,
}

impl Dictionary {
    pub fn define(&mut self, name: &str, definition: Definition) {
        self.definitions.insert(name.to_owned(), definition);
    }

    pub fn resolve(&mut self, name: &str, depth: usize) -> Result<Type, MissingType> {
        let key = (name.to_owned(), depth);
        if let Some(known) = self.resolved.get(&key) {
            return Ok(known.clone());
        }
        let value = match self.definitions.get(name).cloned().ok_or_else(|| MissingType(name.to_owned()))? {
            Definition::Structure(components) => self.structure(name, &components, 0, depth)?,
            Definition::TableOf(row) => match self.referenced(&row, depth + 1)? {
                unknown @ Type::Unsupported { .. } => unknown,
                row => Type::Table(row.into()),
            },
            Definition::Element(component) => component.elementary(),
            Definition::Unavailable(reason) => unsupported(reason),
        };
        self.resolved.insert(key, value.clone());
        Ok(value)
    }

    fn referenced(&mut self, component: &Component, depth: usize) -> Result<Type, MissingType> {
        match component.datatype.as_str() {
            "STRU" | "TTYP" if depth >= MAX_NESTING => Ok(too_deep()),
            "STRU" | "TTYP" => self.resolve(&component.type_name, depth),
            _ => Ok(component.elementary()),
        }
    }

    /// A substructure is one row followed by its own fields: the rows inside its range of offsets.
    fn structure(
        &mut self,
        name: &str,
        components: &[Component],
        start: usize,
        depth: usize,
    ) -> Result<Type, MissingType> {
        if depth >= MAX_NESTING {
            return Ok(too_deep());
        }
        let mut fields = Vec::new();
        let mut rest = components;
        while let Some((component, following)) = rest.split_first() {
            let end = if component.datatype == "STRU" { component.offset + component.bytes } else { 0 };
            let (inner, after) = following.split_at(following.iter().take_while(|next| next.offset < end).count());
            let value = match inner {
                [] => self.referenced(component, depth + 1)?,
                _ => self.structure(&component.type_name, inner, component.offset, depth + 1)?,
            };
            fields.push(Field { name: component.name.clone(), offset: component.offset.saturating_sub(start), value });
            rest = after;
        }
        Ok(within_limits(name, Structure::new(name, fields).into()))
    }
}

fn within_limits(name: &str, value: Type) -> Type {
    match value.field_count() {
        0 => unsupported(format!("the dictionary lists no fields for {name}")),
        count if count > MAX_FIELDS => unsupported(format!("{name} has more than {MAX_FIELDS} fields")),
        _ if value.width() > Some(MAX_ROW_BYTES) => unsupported(format!("{name} is wider than {MAX_ROW_BYTES} bytes")),
        _ => value,
    }
}

fn too_deep() -> Type {
    unsupported(format!("it is nested more than {MAX_NESTING} levels deep"))
}
