//! The fields that a JSON text of SAP's ABAP file format may have: checking them, and putting them in order.

use serde_json::{Map, Value, json};

use super::json::{invalid, require_fitting};
pub use crate::abap::binding::Choices;
use crate::error::Result;
use crate::text::{excerpt, nearest};

#[derive(Clone, Copy)]
pub enum Shape {
    /// With the most characters.
    Text(usize),
    /// A text in upper case.
    Name(usize),
    NameAmong(&'static [&'static str]),
    Language,
    /// With its highest value.
    Number(u64),
    Flag,
    Choice(Choices),
    Object(&'static [Field]),
    List(&'static Shape),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// It must be given, and a text must not be empty.
    Required,
    /// It may be left out, but is always shown.
    Listed,
    /// It is left out while it is initial.
    Optional,
    /// If it is left out, the object keeps the value that it has.
    Kept,
    /// If it is left out, SAP may work it out.
    Derived,
    /// Writing does not change it.
    ReadOnly,
}

#[derive(Clone, Copy)]
pub struct Field(pub &'static str, pub Need, pub Shape);

impl Shape {
    fn initial(self) -> Value {
        match self {
            Self::Text(_) | Self::Name(_) | Self::NameAmong(_) | Self::Language => json!(""),
            Self::Number(_) => json!(0),
            Self::Flag => json!(false),
            Self::Choice(choices) => json!(choices.first().map(|(word, _)| word)),
            Self::Object(_) => self.tidy(&Value::Null),
            Self::List(_) => json!([]),
        }
    }

    /// The value as the file format spells it. What the shape does not know is dropped.
    pub fn tidy(self, value: &Value) -> Value {
        match (self, value) {
            (Self::Object(fields), _) => {
                let entry = |Field(name, need, shape): &Field| {
                    let tidy = shape.tidy(&value[name]);
                    let is_shown = match need {
                        Need::Required | Need::Listed => true,
                        Need::Kept | Need::ReadOnly => !value[name].is_null() && tidy != json!([]) && tidy != json!({}),
                        Need::Optional | Need::Derived => tidy != shape.initial(),
                    };
                    is_shown.then(|| ((*name).to_owned(), tidy))
                };
                fields.iter().filter_map(entry).collect::<Map<_, _>>().into()
            }
            (_, Value::Null) => self.initial(),
            (Self::List(item), Value::Array(items)) => items.iter().map(|value| item.tidy(value)).collect(),
            (Self::Text(_), Value::String(text)) => text.trim_end().into(),
            (Self::Name(_) | Self::NameAmong(_), Value::String(text)) => text.trim().to_uppercase().into(),
            (Self::Language, Value::String(text)) => text.trim().to_lowercase().into(),
            _ => value.clone(),
        }
    }

    /// An error names the path of its field.
    pub fn check(self, value: &Value, path: &str) -> Result<()> {
        let place = if path.is_empty() { "." } else { path };
        let demand = |is_met: bool, wanted: String| if is_met { Ok(()) } else { Err(invalid(place, wanted)) };
        let one_of = |words: Vec<&str>| format!("use one of {}", words.join(", "));
        match (self, value) {
            (Self::Text(most) | Self::Name(most), Value::String(text)) => require_fitting(place, text.trim_end(), most),
            (Self::Text(_) | Self::Name(_), _) => demand(false, "it must be a text in quotes".into()),
            (Self::NameAmong(names), _) => {
                demand(names.iter().any(|name| self.tidy(value) == *name), one_of(names.to_vec()))
            }
            (Self::Language, _) => demand(
                value.as_str().is_some_and(|text| text.trim().len() == 2),
                "it must have two letters, such as en".into(),
            ),
            (Self::Number(most), _) => {
                demand(value.as_u64().is_some_and(|n| n <= most), format!("it must be a number from 0 to {most}"))
            }
            (Self::Flag, _) => demand(value.is_boolean(), "it must be true or false".into()),
            (Self::Choice(choices), _) => {
                let mut words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
                words.dedup();
                demand(words.iter().any(|word| value == word), one_of(words))
            }
            (Self::List(item), Value::Array(items)) => {
                items.iter().enumerate().try_for_each(|(index, value)| item.check(value, &format!("{path}[{index}]")))
            }
            (Self::List(_), _) => demand(false, "it must be a list in [ ]".into()),
            (Self::Object(fields), Value::Object(given)) => check_fields(fields, given, path),
            (Self::Object(_), _) => demand(false, "it must be an object in { }".into()),
        }
    }

    /// Gives `value` what it leaves out of `other`, in the fields with one of these needs.
    pub fn fill(self, value: &mut Value, other: &Value, needs: &[Need]) {
        let Self::Object(fields) = self else { return };
        for Field(name, need, shape) in fields.iter().filter(|field| !other[field.0].is_null()) {
            if needs.contains(need) && (value[*name].is_null() || *need == Need::ReadOnly) {
                value[*name] = other[name].clone();
            } else if matches!(shape, Self::Object(_)) {
                shape.fill(&mut value[*name], &other[name], needs);
            }
        }
    }

    /// The path of the first field in which two values differ. One that is left out counts as initial.
    pub fn difference(self, a: &Value, b: &Value) -> Option<String> {
        let below = |step: String, rest: String| match rest.starts_with('[') || rest.is_empty() {
            true => format!("{step}{rest}"),
            false => format!("{step}.{rest}"),
        };
        match (self, self.tidy(a), self.tidy(b)) {
            (Self::Object(fields), ..) => fields
                .iter()
                .filter(|field| field.1 != Need::ReadOnly)
                .find_map(|Field(name, _, shape)| Some(below((*name).into(), shape.difference(&a[name], &b[name])?))),
            (Self::List(item), Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
                let mut pairs = a.iter().zip(&b).enumerate();
                pairs.find_map(|(index, (a, b))| Some(below(format!("[{index}]"), item.difference(a, b)?)))
            }
            (_, a, b) => (a != b).then(String::new),
        }
    }
}

fn check_fields(fields: &[Field], given: &Map<String, Value>, path: &str) -> Result<()> {
    let below = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
    let names = || fields.iter().map(|field| field.0);
    if let Some(unknown) = given.keys().find(|name| names().all(|known| known != *name)) {
        let advice = nearest(unknown, names()).map_or_else(
            || format!("vsp writes only {}", names().collect::<Vec<_>>().join(", ")),
            |meant| format!("did you mean `{meant}`?"),
        );
        return Err(invalid(&below(&excerpt(unknown, 60)), format_args!("there is no such field; {advice}")));
    }
    for Field(name, need, shape) in fields {
        match given.get(*name).filter(|value| !value.is_null()) {
            None if *need == Need::Required => return Err(invalid(&below(name), "it is missing")),
            Some(value) if *need == Need::Required && shape.tidy(value) == "" => {
                return Err(invalid(&below(name), "it is empty"));
            }
            Some(value) if *need != Need::ReadOnly => shape.check(value, &below(name))?,
            _ => {}
        }
    }
    Ok(())
}
