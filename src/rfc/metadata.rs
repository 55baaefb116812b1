//! A function module's interface, from the rows of RFC_GET_FUNCTION_INTERFACE. Nothing here does I/O.

mod dictionary;
#[cfg(test)]
mod tests;

use serde_json::{Map, Value, json};

pub use dictionary::{Definition, Dictionary, MissingType};

use super::error::{Result, RfcError};
use super::limits::MAX_ROW_BYTES;
use super::utf16;
use super::value::{Scalar, Type, flat, schema};
use super::wire::reply::Reply;
use super::wire::request::Request;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Importing,
    Exporting,
    Changing,
    Tables,
}

#[derive(Clone, Debug)]
pub struct Parameter<T = Type> {
    pub name: String,
    pub direction: Direction,
    /// For a TABLES parameter this is the table, not its row.
    pub value: T,
    pub is_optional: bool,
    pub default: String,
    pub text: String,
}

impl<T> Parameter<T> {
    pub fn is_input(&self) -> bool {
        self.direction != Direction::Exporting
    }

    pub fn is_output(&self) -> bool {
        self.direction != Direction::Importing
    }
}

/// How a parameter is typed, before the dictionary has been asked.
#[derive(Clone, Debug, PartialEq)]
pub struct TypeReference {
    table: String,
    field: String,
    letter: String,
    bytes: usize,
    decimals: usize,
}

#[derive(Clone, Debug)]
pub struct Interface<T = Type> {
    pub name: String,
    pub parameters: Vec<Parameter<T>>,
    pub exceptions: Vec<String>,
    /// False only where the system says so.
    pub is_remote: bool,
}

/// A name as the CHAR30 that the metadata modules take.
fn name_value(parameter: &str, name: &str) -> Result<(String, Vec<u8>)> {
    let bytes = flat::encode(&Type::Scalar(Scalar::Char(30)), &name.into());
    Ok((parameter.to_owned(), bytes.map_err(|error| error.within(name))?))
}

pub fn interface_request(function: &str) -> Result<Request> {
    Ok(Request {
        wanted: vec!["REMOTE_CALL".to_owned(), "PARAMS".to_owned()],
        values: vec![name_value("FUNCNAME", function)?],
        ..Request::new("RFC_GET_FUNCTION_INTERFACE")
    })
}

impl Interface<TypeReference> {
    pub fn parse(name: &str, reply: &Reply) -> Result<Self> {
        let is_remote = reply.value("REMOTE_CALL").is_none_or(|flag| !utf16::decode(flag).is_empty());
        let mut interface = Self { name: name.to_owned(), parameters: Vec::new(), exceptions: Vec::new(), is_remote };
        for row in reply.table("PARAMS").iter().flat_map(|table| table.rows()) {
            let row = row.first_chunk().ok_or_else(|| RfcError::protocol("a parameter's description is too short"))?;
            interface.add(row);
        }
        Ok(interface)
    }

    /// Later releases append columns to these 402 bytes.
    fn add(&mut self, row: &[u8; 402]) {
        let text = |offset: usize, length| utf16::cut(row, offset / 2, length);
        let number = |offset: usize| u32::from_le_bytes(std::array::from_fn(|i| row[offset + i])) as usize;
        let direction = match text(0, 1).as_str() {
            "I" => Direction::Importing,
            "E" => Direction::Exporting,
            "C" => Direction::Changing,
            "T" => Direction::Tables,
            _ => return self.exceptions.push(text(2, 30)),
        };
        self.parameters.push(Parameter {
            name: text(2, 30),
            direction,
            value: TypeReference {
                table: text(62, 30),
                field: text(122, 30),
                letter: text(182, 1),
                bytes: number(192),
                decimals: number(196),
            },
            is_optional: !text(400, 1).is_empty(),
            default: text(200, 21),
            text: text(242, 79),
        });
    }

    /// Gives every parameter its type, or names the first definition that the dictionary still lacks.
    pub fn resolve(&self, dictionary: &mut Dictionary) -> Result<Interface, MissingType> {
        let mut parameters = Vec::new();
        for Parameter { name, direction, value, is_optional, default, text } in self.parameters.iter().cloned() {
            let value = match (direction, value.resolve(dictionary)?) {
                (Direction::Tables, row @ (Type::Scalar(_) | Type::Structure(_))) => Type::Table(row.into()),
                (_, value) => value,
            };
            parameters.push(Parameter { name, direction, value, is_optional, default, text });
        }
        Ok(Interface {
            name: self.name.clone(),
            parameters,
            exceptions: self.exceptions.clone(),
            is_remote: self.is_remote,
        })
    }
}

impl TypeReference {
    fn resolve(&self, dictionary: &mut Dictionary) -> Result<Type, MissingType> {
        if !matches!(self.letter.as_str(), "u" | "v" | "h" | "") {
            return Ok(elementary(&self.letter, self.bytes, self.decimals));
        }
        let mut value = dictionary.resolve(&self.table, 0)?;
        for name in self.field.split('-').filter(|name| !name.is_empty()) {
            let Type::Structure(structure) = &value else { break };
            let field = structure.fields.iter().find(|field| field.name == name);
            let missing = || unsupported(format!("{} has no field {name}", self.table));
            value = field.map_or_else(missing, |field| field.value.clone());
        }
        Ok(value)
    }
}

fn elementary(letter: &str, bytes: usize, decimals: usize) -> Type {
    if bytes > MAX_ROW_BYTES {
        return unsupported(format!("its length is over the limit of {MAX_ROW_BYTES} bytes"));
    }
    let unknown = || Type::Unsupported { reason: format!("vsp does not know the ABAP type {letter:?}"), bytes };
    Scalar::from_letter(letter, bytes, decimals).map_or_else(unknown, Type::Scalar)
}

fn unsupported(reason: String) -> Type {
    Type::Unsupported { reason, bytes: 0 }
}

impl Interface {
    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    fn required(&self) -> impl Iterator<Item = &str> {
        let is_required = |parameter: &&Parameter| {
            !parameter.is_optional && matches!(parameter.direction, Direction::Importing | Direction::Changing)
        };
        self.parameters.iter().filter(is_required).map(|parameter| parameter.name.as_str())
    }

    /// The mandatory parameters that the arguments lack.
    pub fn omitted(&self, arguments: &Value) -> Vec<&str> {
        let given = || arguments.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        self.required().filter(|name| !given().any(|(key, _)| key.eq_ignore_ascii_case(name))).collect()
    }

    pub fn input_schema(&self) -> Value {
        let mut schema = self.schema(Parameter::is_input);
        schema["required"] = json!(self.required().collect::<Vec<_>>());
        schema
    }

    pub fn output_schema(&self) -> Value {
        self.schema(Parameter::is_output)
    }

    fn schema(&self, is_included: fn(&Parameter) -> bool) -> Value {
        let mut properties = Map::new();
        for parameter in self.parameters.iter().filter(|parameter| is_included(parameter)) {
            let mut schema = schema::of(&parameter.value);
            let description = match parameter.default.as_str() {
                "" => parameter.text.clone(),
                default => format!("{} (ABAP default: {default})", parameter.text),
            };
            if !description.is_empty() {
                schema["description"] = description.trim().into();
            }
            properties.insert(parameter.name.clone(), schema);
        }
        schema::object(properties)
    }
}
