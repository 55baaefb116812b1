//! What the formats share that are XML in ADT, and JSON in SAP's ABAP file format as canonical text.

use serde_json::{Value, json};

use super::schema::{Choices, Field, Need, Shape};
use super::{Canonical, DataRisk, Format, json};
use crate::abap::binding::{self, Binding, Codec, Style};
use crate::abap::datatype::{self, Datatype};
use crate::error::Result;
use crate::xml::{self, Tree};

pub const NAME: Shape = Shape::Name(30);
pub const SIX_DIGITS: Shape = Shape::Number(999_999);
pub const FORMAT_VERSION: Field = Field("formatVersion", Need::Required, Shape::Choice(&[("1", "")]));
pub const LANGUAGE: Field = Field("originalLanguage", Need::Required, Shape::Language);
pub const LANGUAGE_VERSION: Field = Field("abapLanguageVersion", Need::Kept, Shape::Choice(LANGUAGE_VERSIONS));
pub const HEADER: Field = header(&[description(60), LANGUAGE, LANGUAGE_VERSION]);
pub const BUILT_IN_TYPE: Shape = Shape::Object(&[
    Field("dataType", Need::Required, Shape::NameAmong(datatype::NAMES)),
    Field("length", Need::Listed, SIX_DIGITS),
    Field("decimals", Need::Optional, SIX_DIGITS),
]);

const LANGUAGE_VERSIONS: Choices =
    &[("standard", "standard"), ("standard", "X"), ("keyUser", "keyUser"), ("cloudDevelopment", "cloudDevelopment")];
const HEADER_BINDINGS: &[Binding] = &[
    Binding("@core:description", "description", Codec::Text),
    Binding("@core:masterLanguage", "originalLanguage", Codec::ReadOnly(&Codec::Text)),
    Binding("@core:abapLanguageVersion", "abapLanguageVersion", Codec::Choice(LANGUAGE_VERSIONS)),
];

pub const fn header(fields: &'static [Field]) -> Field {
    Field("header", Need::Required, Shape::Object(fields))
}

pub const fn description(most: usize) -> Field {
    Field("description", Need::Required, Shape::Text(most))
}

/// A format by its fields and their places in ADT's XML. The other methods are for what is particular to it.
pub trait Structured: Sync {
    fn fields(&self) -> &'static [Field];

    /// Without those of the header.
    fn bindings(&self) -> &'static [Binding];

    /// From what the bindings read to the file format's fields.
    fn after_reading(&self, _value: &mut Value) {}

    /// The way back. `old` is what the bindings read in SAP's document.
    fn before_writing(&self, _value: &mut Value, _old: &Value) {}

    fn after_writing(&self, _root: &mut Tree, _value: &Value, _old: &Value) {}

    /// Refuses what the fields allow one by one, and puts lists in SAP's order.
    fn normalize(&self, _value: &mut Value) -> Result<()> {
        Ok(())
    }

    /// Adds to a whole new text what SAP would get wrong without it. `old` is null for a new object.
    fn add_missing(&self, _value: &mut Value, _old: &Value) {}

    fn check_edit(&self, _old: &Value, _new: &Value) -> Result<()> {
        Ok(())
    }

    /// Takes into `known` what SAP may have made of it in `found`.
    fn allow_for_sap(&self, _known: &mut Value, _found: &Value) {}

    /// What a new object has beside its header. SAP may also leave each of these fields initial.
    fn of_new_object(&self) -> Value {
        Value::Null
    }

    /// The fields that the request which creates the object must have already, by their bindings' JSON paths.
    fn needed_at_creation(&self) -> &'static [&'static str] {
        &[]
    }

    /// The JSON pointer of the name of an object that must be active before this one is created.
    fn prerequisite_at(&self) -> Option<&'static str> {
        None
    }

    /// See [`Format::built_from`].
    fn parts(&self, _value: &Value) -> Vec<String> {
        Vec::new()
    }

    /// The JSON pointer of a built-in type that table columns take.
    fn column_type_at(&self) -> Option<&'static str> {
        None
    }

    /// Whether these are the attributes of an object whose content is elsewhere.
    fn is_attributes(&self) -> bool {
        false
    }
}

fn shape(format: &impl Structured) -> Shape {
    Shape::Object(format.fields())
}

fn parse(format: &impl Structured, text: &str) -> Option<Value> {
    let value = serde_json::from_str(text).ok().filter(Value::is_object)?;
    Some(shape(format).tidy(&value))
}

fn root_of(body: &str) -> Result<Tree> {
    let root = Tree::of(xml::parse(body, &[])?.root_element());
    if root.attribute("name", true).is_none() { Err(xml::unexpected("it names no object")) } else { Ok(root) }
}

/// As the bindings read it, and as the file format has it.
fn read(format: &impl Structured, root: &Tree) -> (Value, Value) {
    let mut bound = binding::read(root, format.bindings(), Style::Adt);
    bound["header"] = binding::read(root, HEADER_BINDINGS, Style::Adt);
    let mut value = bound.clone();
    format.after_reading(&mut value);
    (bound, shape(format).tidy(&value))
}

fn write(format: &impl Structured, root: &mut Tree, mut value: Value) {
    let (bound, old) = read(format, root);
    shape(format).fill(&mut value, &old, &[Need::Kept]);
    keep_description(&mut value, &old);
    if let Some(header) = value.get_mut("header") {
        // Some formats have no field for it, which must not reset it.
        if header["abapLanguageVersion"].is_null() {
            header["abapLanguageVersion"] = bound["header"]["abapLanguageVersion"].clone();
        }
        binding::write(root, HEADER_BINDINGS, header, Style::Adt);
    }
    format.before_writing(&mut value, &bound);
    binding::write(root, format.bindings(), &value, Style::Adt);
    format.after_writing(root, &value, &bound);
}

/// SAP takes no empty description, so undo cannot return an object to having none.
fn keep_description(value: &mut Value, other: &Value) {
    if let Some(header) =
        value.get_mut("header").filter(|header| header["description"].as_str().is_none_or(str::is_empty))
    {
        header["description"] = other["header"]["description"].clone();
    }
}

fn difference(format: &impl Structured, known: &str, found: &str) -> Option<String> {
    let Some((mut known, found)) = parse(format, known).zip(parse(format, found)) else {
        return (known != found).then(String::new);
    };
    shape(format).fill(&mut known, &found, &[Need::Kept, Need::Derived]);
    keep_description(&mut known, &found);
    format.allow_for_sap(&mut known, &found);
    shape(format).difference(&known, &found)
}

/// A type such as INT4 has its length whatever was sent.
pub fn allow_for_own_length(known: &mut Value, found: &Value, pointer: &str) {
    if let Some((known, found)) = known.pointer_mut(pointer).zip(found.pointer(pointer))
        && known["length"] == 0
        && known["dataType"].as_str().and_then(datatype::own_length).is_some()
    {
        known["length"] = found["length"].clone();
        known["decimals"] = found["decimals"].clone();
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl<T: Structured> Format for T {
    fn decode(&self, body: &str) -> Result<Canonical> {
        json::print(&read(self, &root_of(body)?).1)
    }

    fn encode(&self, new: &Canonical, current: &str) -> Result<String> {
        let (mut root, new) = (root_of(current)?, json::parse(new)?);
        if read(self, &root).1 == new {
            return Ok(current.into());
        }
        write(self, &mut root, new);
        Ok(root.to_request())
    }

    fn add_to_creation(&self, text: &str, root: &mut Tree) {
        let Some(mut value) = parse(self, text) else { return };
        if self.is_created_whole() {
            return write(self, root, value);
        }
        binding::write(root, &HEADER_BINDINGS[2..], &value["header"], Style::Adt);
        self.before_writing(&mut value, &Value::Null);
        let is_needed = |binding: &&Binding| self.needed_at_creation().contains(&binding.1);
        binding::write(
            root,
            &self.bindings().iter().filter(is_needed).copied().collect::<Vec<_>>(),
            &value,
            Style::Adt,
        );
    }

    fn is_created_whole(&self) -> bool {
        self.prerequisite_at().is_some()
    }

    fn built_from(&self, text: &str) -> Vec<String> {
        parse(self, text).map(|value| self.parts(&value)).unwrap_or_default()
    }

    fn prerequisite(&self, text: &str) -> Option<String> {
        Some(parse(self, text)?.pointer(self.prerequisite_at()?)?.as_str()?.to_owned())
    }

    fn is_json(&self) -> bool {
        true
    }

    fn accept(&self, text: &str) -> Result<Canonical> {
        let given: Value = json::parse(&self.accept_passage(text)?)?;
        shape(self).check(&given, "")?;
        let mut value = shape(self).tidy(&given);
        self.normalize(&mut value)?;
        json::print(&shape(self).tidy(&value))
    }

    fn complete(&self, new: &str, current: &str) -> Result<String> {
        let (mut value, old): (Value, _) = (json::parse(&self.accept(new)?)?, parse(self, current).unwrap_or_default());
        shape(self).fill(&mut value, &old, &[Need::Kept, Need::ReadOnly]);
        self.add_missing(&mut value, &old);
        Ok(value.to_string())
    }

    fn check_change(&self, old: &str, new: &str) -> Result<()> {
        parse(self, old).zip(parse(self, new)).map_or(Ok(()), |(old, new)| self.check_edit(&old, &new))
    }

    fn same(&self, known: &str, found: &str) -> bool {
        difference(self, known, found).is_none()
    }

    fn keeps_all_of(&self, sent: &str, stored: &str) -> bool {
        self.same(sent, stored)
    }

    fn differing_field(&self, sent: &str, stored: &str) -> Option<String> {
        difference(self, sent, stored)
    }

    fn is_template(&self, text: &str, names: &[&str]) -> bool {
        let Some(found) = parse(self, text) else { return text.is_empty() };
        let is_described = self.is_attributes()
            && found["header"]["description"].as_str().is_some_and(|text| !text.is_empty() && !names.contains(&text));
        let is_like = |mut new: Value| {
            new["header"] = found["header"].clone();
            difference(self, &new.to_string(), text).is_none()
        };
        !is_described && (is_like(self.of_new_object()) || (!self.is_attributes() && is_like(json!({}))))
    }

    fn with_description(&self, text: &str, description: &str) -> Option<String> {
        json::with_header_field(text, "description", description)
    }

    fn original_language(&self, text: &str) -> Option<String> {
        json::header_field(text, "originalLanguage")
    }

    fn data_risks(&self, old: &str, new: &str) -> Vec<DataRisk> {
        let datatype = |text| {
            let value = parse(self, text)?.pointer(self.column_type_at()?)?.clone();
            let number = |name| value[name].as_u64().and_then(|number| number.try_into().ok()).unwrap_or(0);
            Some(Datatype::new(value["dataType"].as_str()?, number("length"), number("decimals")))
        };
        let is_risky = datatype(old).zip(datatype(new)).is_some_and(|(old, new)| !new.can_hold(&old));
        if is_risky { vec![DataRisk::Rows("its type changes".into())] } else { Vec::new() }
    }
}
