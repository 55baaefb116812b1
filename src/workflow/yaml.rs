//! A YAML file as JSON values, and the line of any place in it.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_yaml::{Mapping, Value as Yaml};

use super::yaml_limits;
use crate::error::{Error, Result};

/// The keys and list positions that lead to a value.
#[derive(Clone, Debug, Default)]
pub struct YamlPath(Vec<Yaml>);

impl YamlPath {
    pub fn join(&self, key: impl Into<Yaml>) -> Self {
        Self([&self.0[..], &[key.into()]].concat())
    }
}

pub struct YamlFile {
    name: String,
    text: String,
    shape: Yaml,
}

impl YamlFile {
    pub fn parse(name: &str, text: &str) -> Result<(Self, serde_json::Value)> {
        yaml_limits::check(text).map_err(|error| error.context(name))?;
        let fault = |cause: serde_yaml::Error| {
            let line = cause.location().map(|at| format!(", line {}", at.line())).unwrap_or_default();
            Error::invalid(format!("{name}{line}: {cause}")).hint(
                "Use plain blanks, not tabs or no-break spaces, and quote text that starts with * or holds a colon.",
            )
        };
        let shape = serde_yaml::from_str(text).map_err(fault)?;
        let document = Self { name: name.into(), text: text.into(), shape };
        let mut exact = document.read_again(None).map_err(fault)?;
        exact.apply_merge().map_err(fault)?;
        let value = serde_json::to_value(exact).map_err(|cause| Error::invalid(format!("{name}: {cause}")))?;
        Ok((document, value))
    }

    /// `file, line 7`. A place that the file lacks gets the line of what would hold it.
    pub fn locate(&self, place: &YamlPath) -> String {
        let line =
            (1..=place.0.len()).rev().find_map(|depth| self.read_again(Some(&place.0[..depth])).err()?.location());
        format!("{}, line {}", self.name, line.map_or(1, |at| at.line()))
    }

    fn read_again(&self, stop: Option<&[Yaml]>) -> serde_yaml::Result<Yaml> {
        SecondReading { shape: &self.shape, stop }.deserialize(serde_yaml::Deserializer::from_str(&self.text))
    }
}

/// A second reading, guided by the first. It keeps numbers such as `1.10` as they were typed. The parser tells
/// positions only in errors, so it can also fail on purpose at `stop`.
#[derive(Clone, Copy)]
struct SecondReading<'a> {
    shape: &'a Yaml,
    stop: Option<&'a [Yaml]>,
}

impl<'a> SecondReading<'a> {
    fn enter(self, key: &Yaml, shape: &'a Yaml) -> Self {
        Self { shape, stop: self.stop.and_then(|stop| stop.strip_prefix(std::slice::from_ref(key))) }
    }

    fn stops(self) -> bool {
        self.stop.is_some_and(<[_]>::is_empty)
    }
}

impl<'de> DeserializeSeed<'de> for SecondReading<'_> {
    type Value = Yaml;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Yaml, D::Error> {
        match self.shape {
            Yaml::Number(number) if !self.stops() => {
                let typed = String::deserialize(from)?;
                Ok(if typed == number.to_string() && number.as_f64().is_some_and(f64::is_finite) {
                    self.shape.clone()
                } else {
                    typed.into()
                })
            }
            shape if self.stops() || matches!(shape, Yaml::Sequence(_) | Yaml::Mapping(_)) => {
                from.deserialize_any(self)
            }
            shape => IgnoredAny::deserialize(from).map(|_| shape.clone()),
        }
    }
}

impl<'de> Visitor<'de> for SecondReading<'_> {
    type Value = Yaml;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or a mapping")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Yaml, A::Error> {
        let shapes = self.shape.as_sequence().filter(|_| !self.stops()).ok_or_else(stopped_here)?.iter().enumerate();
        shapes
            .map(|(at, shape)| Ok(list.next_element_seed(self.enter(&at.into(), shape))?.unwrap_or_default()))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Yaml, A::Error> {
        let mut exact = Mapping::new();
        for (key, shape) in self.shape.as_mapping().filter(|_| !self.stops()).ok_or_else(stopped_here)? {
            let typed_key = map.next_key_seed(self.enter(key, key))?.unwrap_or_default();
            exact.insert(typed_key, map.next_value_seed(self.enter(key, shape))?);
        }
        Ok(exact.into())
    }
}

fn stopped_here<E: serde::de::Error>() -> E {
    E::custom("here")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn numbers_keep_their_spelling_and_anchors_merge() {
        let text = "a: &shared {n: 100, version: 1.10, client: 001, hex: 0x10, odd: .nan}\nb: {<<: *shared, n: 2}";
        let (_, value) = YamlFile::parse("w.yaml", text).unwrap();
        assert_eq!(value["b"], json!({"n": 2, "version": "1.10", "client": "001", "hex": "0x10", "odd": ".nan"}));
    }

    #[test]
    fn a_place_has_the_line_of_its_key_or_of_its_holder() {
        let (document, _) = YamlFile::parse("w.yaml", "# one\nsteps:\n  - a: 1\n  - a: 2\n    b:\n      c: 3").unwrap();
        let second = YamlPath::default().join("steps").join(1_usize);
        assert_eq!(document.locate(&second), "w.yaml, line 4");
        assert_eq!(document.locate(&second.join("b")), "w.yaml, line 5");
        assert_eq!(document.locate(&second.join("b").join("c")), "w.yaml, line 6");
        assert_eq!(document.locate(&second.join("absent")), "w.yaml, line 4");
    }
}
