//! What `${NAME}` and conditions see: saved results, then variables, then the environment.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde_json::Value;

use crate::config::keys::squash;
use crate::error::{Error, Result};
use crate::text::{MAX_TEXT_BYTES, excerpt, nearest};

/// `${name.field.0}`; with a second `$` in front it is plain text.
static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$(\$)?\{\s*([A-Za-z_][\w.\[\]-]*)\s*\}").expect("a fixed pattern"));

/// The fields in which tools return their main list.
const LIST_FIELDS: [&str; 4] = ["items", "objects", "Rows", "transports"];

#[derive(Clone, Debug)]
pub enum Saved {
    Result {
        value: Arc<Value>,
        is_no: bool,
    },
    /// Its step ended in an error.
    Failed,
    /// Not known yet: the file is being checked, or a dry run left its step out.
    Pending,
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub variables: BTreeMap<String, Value>,
    pub saved: BTreeMap<String, Saved>,
}

impl Scope {
    /// A text that is one reference becomes that value, with its type.
    pub fn expand(&self, value: &Value) -> Result<Value> {
        match value {
            Value::String(text) => match REFERENCE.captures(text).filter(|one| &one[0] == text && one.get(1).is_none())
            {
                Some(only) => self.get(&only[2]),
                None => self.expand_text(text).map(Value::from),
            },
            Value::Array(items) => items.iter().map(|item| self.expand(item)).collect(),
            Value::Object(fields) => fields.iter().map(|(key, field)| Ok((key.clone(), self.expand(field)?))).collect(),
            other => Ok(other.clone()),
        }
    }

    pub fn expand_text(&self, text: &str) -> Result<String> {
        let (mut expanded, mut copied) = (String::new(), 0);
        for found in REFERENCE.captures_iter(text) {
            expanded.push_str(&text[copied..found.get_match().start()]);
            copied = found.get_match().end();
            match found.get(1) {
                Some(_) => expanded.push_str(&found[0][1..]),
                None => expanded.push_str(&as_text(&self.get(&found[2])?)),
            }
            if expanded.len() > MAX_TEXT_BYTES {
                return Err(Error::limit(format!("a text grows beyond {} MiB", MAX_TEXT_BYTES >> 20)));
            }
        }
        Ok(expanded + &text[copied..])
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        let mut fields = segments(path);
        let name = fields.next().unwrap_or_default();
        let whole = match self.saved.get(name) {
            Some(Saved::Result { value, .. }) => value.as_ref(),
            Some(_) => return Err(Error::invalid(format!("`{name}` has no value, because its step did not succeed"))),
            None => match self.variables.get(name) {
                Some(value) => value,
                None => &std::env::var(name).map_err(|_| self.unknown(name))?.into(),
            },
        };
        fields.try_fold(whole, |value, field| field_of(value, field)).cloned().map_err(|error| error.context(path))
    }

    /// Whether the path starts at a result that is not known yet.
    pub fn is_pending(&self, path: &str) -> bool {
        matches!(segments(path).next().and_then(|name| self.saved.get(name)), Some(Saved::Pending))
    }

    fn unknown(&self, name: &str) -> Error {
        let known = self.saved.keys().chain(self.variables.keys()).map(String::as_str);
        let name = excerpt(name, 40);
        let guess = nearest(&name, known).map(|near| format!("Did you mean `{near}`? ")).unwrap_or_default();
        Error::invalid(format!("`{name}` is not set")).hint(format!(
            "{guess}Set it under `variables`, with --var {name}=VALUE or by an earlier step's `saveAs`. \
             For the text itself, write $${{{name}}}."
        ))
    }
}

fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.trim().split(['.', '[', ']']).filter(|segment| !segment.is_empty())
}

/// Field names match in any letter case, since results spell them in several ways.
pub fn field_of<'a>(value: &'a Value, field: &str) -> Result<&'a Value> {
    let fields = || value.as_object().into_iter().flatten();
    let by_position = || list_of(value)?.get(field.parse::<usize>().ok()?);
    let by_spelling = || fields().find(|(name, _)| squash(name) == squash(field)).map(|(_, value)| value);
    value.get(field).or_else(by_position).or_else(by_spelling).ok_or_else(|| {
        let error = Error::invalid(format!("there is no `{}`", excerpt(field, 40)));
        match fields().map(|(name, _)| name.as_str()).collect::<Vec<_>>() {
            names if names.is_empty() => error,
            names => error.hint(format!("The fields are: {}.", names.join(", "))),
        }
    })
}

/// A list, or the main list of a tool's result.
pub fn list_of(value: &Value) -> Option<&Vec<Value>> {
    value.as_array().or_else(|| LIST_FIELDS.iter().find_map(|field| value.get(field)?.as_array()))
}

pub fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The paths that a value refers to.
pub fn references(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => {
            let real = REFERENCE.captures_iter(text).filter(|found| found.get(1).is_none());
            real.filter_map(|found| Some(found.get(2)?.as_str())).collect()
        }
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(fields) => fields.values().flat_map(references).collect(),
        _ => Vec::new(),
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Condition<'a> {
    Is(bool),
    Exists(&'a str),
    Empty(&'a str),
    NotEmpty(&'a str),
    Failed(&'a str),
}

impl<'a> Condition<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let (test, subject) = text.split_once(':').map_or((text, ""), |(test, subject)| (test, subject.trim()));
        Ok(match (squash(test).as_str(), subject.is_empty()) {
            ("true", true) => Self::Is(true),
            ("false" | "", true) => Self::Is(false),
            ("exists", false) => Self::Exists(subject),
            ("empty", false) => Self::Empty(subject),
            ("notempty", false) => Self::NotEmpty(subject),
            ("failed" | "testsfailed" | "syntaxerrors", false) => Self::Failed(subject),
            _ => {
                return Err(Error::invalid(format!("{:?} is not a condition", excerpt(text, 60)))
                    .hint("Use true, false, exists:NAME, empty:NAME, not_empty:NAME or failed:NAME."));
            }
        })
    }

    pub fn subject(self) -> Option<&'a str> {
        match self {
            Self::Is(_) => None,
            Self::Exists(path) | Self::Empty(path) | Self::NotEmpty(path) | Self::Failed(path) => Some(path),
        }
    }

    pub fn holds(self, scope: &Scope) -> bool {
        let is_empty = |value: Value| value.is_null() || value == "" || list_of(&value).is_some_and(Vec::is_empty);
        match self {
            Self::Is(holds) => holds,
            Self::Exists(path) => scope.get(path).is_ok(),
            Self::Empty(path) => scope.get(path).map_or(true, is_empty),
            Self::NotEmpty(path) => !Self::Empty(path).holds(scope),
            // A check that could not run has not passed.
            Self::Failed(name) => {
                matches!(scope.saved.get(name), Some(Saved::Failed | Saved::Result { is_no: true, .. }))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn scope() -> Scope {
        let hits = Saved::Result { value: json!({"items": [{"Name": "ZA", "size": 3}]}).into(), is_no: false };
        Scope {
            variables: [("P".into(), json!("${hits}")), ("hits".into(), json!("hidden"))].into(),
            saved: [("hits".into(), hits), ("broken".into(), Saved::Failed)].into(),
        }
    }

    #[test]
    fn references_expand_once_and_other_dollar_signs_stay() {
        let given = json!(["$TMP ${hits.0.name} $${P} ${1} ${P}", "${hits.items[0].size}"]);
        assert_eq!(scope().expand(&given).unwrap(), json!(["$TMP ZA ${P} ${1} ${hits}", 3]));
        assert_eq!(scope().get("hits.0.nome").unwrap_err().hint.unwrap(), "The fields are: Name, size.");
    }

    #[test]
    fn conditions_look_into_a_results_list_and_count_an_error_as_failed() {
        for (text, holds) in [
            ("not_empty: hits", true),
            ("empty:hits", false),
            ("empty:never_set", true),
            ("exists:broken", false),
            ("tests_failed:broken", true),
            ("failed:hits", false),
            ("True", true),
        ] {
            assert_eq!(Condition::parse(text).unwrap().holds(&scope()), holds, "{text}");
        }
    }
}
