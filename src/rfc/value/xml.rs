//! Deep values, which travel as XML: one document for each parameter, named by its root element.

use std::borrow::Cow;
use std::fmt::Write;

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::{Map, Value};

use super::{Flaws, Scalar, Structure, Type, calendar, input, scalar};
use crate::rfc::error::{Result, RfcError};

const ROW: &str = "item";

pub fn encode(name: &str, of: &Type, value: &Value) -> Result<String> {
    let mut document = String::new();
    write_element(&mut document, &element_name(name), of, value)?;
    Ok(document)
}

fn write_element(out: &mut String, name: &str, of: &Type, value: &Value) -> Result<()> {
    out.extend(["<", name, ">"]);
    match of {
        Type::Scalar(kind) => escape(out, &to_text(*kind, value).map_err(RfcError::value)?),
        Type::Structure(structure) => {
            let names: Vec<&str> = structure.fields.iter().map(|field| field.name.as_str()).collect();
            for (field, member) in structure.fields.iter().zip(input::members(value, &names)?) {
                write_element(out, &element_name(&field.name), &field.value, member)
                    .map_err(|error| error.within(&field.name))?;
            }
        }
        Type::Table(row) => {
            for (index, value) in input::rows(value)?.iter().enumerate() {
                write_element(out, ROW, row, value).map_err(|error| error.in_row(index))?;
            }
        }
        Type::Unsupported { reason, .. } => input::require_absent(value, reason)?,
    }
    out.extend(["</", name, ">"]);
    Ok(())
}

/// Goes through the value's bytes, so that XML refuses exactly what the flat form refuses.
fn to_text(kind: Scalar, value: &Value) -> Result<String, String> {
    let bytes = scalar::encode(kind, value)?;
    let shown_as = if kind == Scalar::UtcLong { Scalar::Int8 } else { kind };
    let text = match scalar::decode(shown_as, &bytes).unwrap_or_default() {
        Value::String(text) => text,
        number => number.to_string(),
    };
    Ok(match kind {
        Scalar::Date => separated(text, '-'),
        Scalar::Time => separated(text, ':'),
        _ => text,
    })
}

fn separated(mut digits: String, separator: char) -> String {
    let length = digits.len();
    digits.insert(length - 2, separator);
    digits.insert(length - 4, separator);
    digits
}

fn escape(out: &mut String, text: &str) {
    for c in text.chars() {
        if matches!(c, '&' | '<' | '>') || (c < ' ' && !matches!(c, '\n' | '\t')) {
            write!(out, "&#{};", u32::from(c)).ok();
        } else {
            out.push(c);
        }
    }
}

pub fn element_name(name: &str) -> String {
    let mut element = String::with_capacity(name.len());
    for (position, c) in name.chars().enumerate() {
        match c {
            '/' => element.push_str("_-"),
            'A'..='Z' | 'a'..='z' | '_' => element.push(c),
            '0'..='9' if position > 0 => element.push(c),
            _ => element.push_str(&format!("_--{:02X}", u32::from(c))),
        }
    }
    element
}

/// Whether the document is the parameter `name`.
pub fn is_named(document: &[u8], name: &str) -> bool {
    let start = document.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    Parser::new(start).next_child().is_ok_and(|root| root == Some(element_name(name)))
}

pub fn decode(of: &Type, document: &[u8], flaws: &mut Flaws) -> Result<Value> {
    let text = String::from_utf8_lossy(document);
    let mut parser = Parser { has_bad_text: matches!(text, Cow::Owned(_)), ..Parser::new(&text) };
    parser.next_child()?;
    parser.content(of, flaws)
}

/// The value of a field that the server left out or sent empty.
pub fn initial(of: &Type) -> Value {
    match of {
        Type::Scalar(kind) => from_text(*kind, String::new()).unwrap_or_default(),
        Type::Structure(structure) => {
            structure.fields.iter().map(|field| (field.name.clone(), initial(&field.value))).collect()
        }
        Type::Table(_) => Value::Array(Vec::new()),
        Type::Unsupported { .. } => Value::Null,
    }
}

fn from_text(kind: Scalar, text: String) -> Option<Value> {
    match kind {
        Scalar::String => Some(text.into()),
        Scalar::Char(_) => Some(text.trim_end_matches(' ').into()),
        // A date or time field can hold anything, so it is not validated.
        Scalar::Date | Scalar::Time if !text.is_empty() => Some(text.replace(['-', ':'], "").trim_end().into()),
        Scalar::Numc(_) if !text.is_empty() => Some(text.trim_end().into()),
        Scalar::UtcLong if !text.is_empty() => calendar::stamp(scalar::whole_number(&text)?).map(Value::from),
        _ => scalar::decode(kind, &scalar::encode(kind, &text.into()).ok()?),
    }
}

/// Descends only as far as the type does, so the document cannot choose the depth.
struct Parser<'a> {
    reader: Reader<&'a [u8]>,
    /// Something in the document had to be replaced by U+FFFD.
    has_bad_text: bool,
}

impl<'a> Parser<'a> {
    fn new(document: &'a str) -> Self {
        let mut reader = Reader::from_str(document);
        reader.config_mut().expand_empty_elements = true;
        Self { reader, has_bad_text: false }
    }

    fn event(&mut self) -> Result<Event<'a>> {
        match self.reader.read_event() {
            Ok(Event::Eof) | Err(_) => Err(malformed()),
            Ok(event) => Ok(event),
        }
    }

    /// Enters the next child element and returns its name; `None` at the end of this element.
    fn next_child(&mut self) -> Result<Option<String>> {
        loop {
            match self.event()? {
                Event::Start(start) => return Ok(Some(start.name().0.to_owned())),
                Event::End(_) => return Ok(None),
                Event::Text(text) if text.trim().is_empty() => {}
                Event::Decl(_) | Event::Comment(_) => {}
                _ => return Err(malformed()),
            }
        }
    }

    /// Reads to the end of the element that was just entered.
    fn content(&mut self, of: &Type, flaws: &mut Flaws) -> Result<Value> {
        match of {
            Type::Scalar(kind) => self.scalar(*kind, flaws),
            Type::Structure(structure) => self.fields(structure, flaws),
            Type::Table(row) => {
                let mut rows = Vec::new();
                while self.next_child()?.is_some() {
                    rows.push(flaws.in_row(rows.len(), |flaws| self.content(row, flaws))?);
                }
                Ok(rows.into())
            }
            Type::Unsupported { .. } => self.skip(),
        }
    }

    fn scalar(&mut self, kind: Scalar, flaws: &mut Flaws) -> Result<Value> {
        let value = from_text(kind, self.text()?).unwrap_or_default();
        match &value {
            Value::Null => flaws.note_no_value(),
            Value::String(text) if self.has_bad_text && text.contains(char::REPLACEMENT_CHARACTER) => {
                flaws.note_bad_text();
            }
            _ => {}
        }
        Ok(value)
    }

    fn fields(&mut self, structure: &Structure, flaws: &mut Flaws) -> Result<Value> {
        let mut object = Map::with_capacity(structure.fields.len());
        let mut fields = structure.fields.iter();
        while let Some(element) = self.next_child()? {
            let field = loop {
                let unknown = || RfcError::unreadable("is not in the dictionary's type").within(&element);
                let field = fields.next().ok_or_else(unknown)?;
                if field.name == element || element_name(&field.name) == element {
                    break field;
                }
                object.insert(field.name.clone(), initial(&field.value));
            };
            let value = flaws.in_field(&field.name, |flaws| self.content(&field.value, flaws))?;
            object.insert(field.name.clone(), value);
        }
        object.extend(fields.map(|field| (field.name.clone(), initial(&field.value))));
        Ok(object.into())
    }

    /// The text as it stands: line ends and blanks are data here.
    fn text(&mut self) -> Result<String> {
        let mut text = String::new();
        loop {
            match self.event()? {
                Event::Text(piece) => text.push_str(&piece),
                Event::CData(piece) => text.push_str(&piece),
                Event::GeneralRef(name) => {
                    let character = char::from_u32(referenced(&name).ok_or_else(malformed)?);
                    self.has_bad_text |= character.is_none();
                    text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
                }
                Event::End(_) => return Ok(text),
                _ => return Err(malformed()),
            }
        }
    }

    fn skip(&mut self) -> Result<Value> {
        let mut depth = 1_usize;
        while depth > 0 {
            match self.event()? {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                _ => {}
            }
        }
        Ok(Value::Null)
    }
}

/// Unlike strict XML, any number may be referenced, NUL and half a surrogate pair included.
fn referenced(name: &str) -> Option<u32> {
    match (name.strip_prefix("#x"), name.strip_prefix('#')) {
        (Some(hex), _) => u32::from_str_radix(hex, 16).ok(),
        (_, Some(decimal)) => decimal.parse().ok(),
        _ => quick_xml::escape::resolve_xml_entity(name)?.chars().next().map(u32::from),
    }
}

fn malformed() -> RfcError {
    RfcError::unreadable("is not well-formed XML of its type")
}
