//! What `${NAME}` and conditions see: saved results, then variables, then the environment.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde_json::{Map, Value};

use super::value::{as_text, field_of, size_in_bytes};
use crate::error::{Error, Result};
use crate::text::{MAX_TEXT_BYTES, excerpt, nearest};

/// `${name.field.0}`; with a second `$` in front it is plain text.
static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$(\$)?\{\s*([A-Za-z_][\w.\[\]-]*)\s*\}").expect("a fixed pattern"));

/// The most that the references of one step may stand for.
const MAX_REFERENCED_BYTES: usize = 64 << 20;
const MAX_SAVED_BYTES: usize = 256 << 20;

#[derive(Clone, Debug)]
pub enum SavedResult {
    Known {
        value: Arc<Value>,
        is_negative: bool,
        bytes: usize,
    },
    /// Its step ended in an error.
    Failed,
    /// Not known yet: the file is being checked, or a dry run left its step out.
    Pending,
}

impl SavedResult {
    pub fn known(value: Value, is_negative: bool) -> Self {
        Self::Known { bytes: size_in_bytes(&value), value: value.into(), is_negative }
    }

    fn bytes(&self) -> usize {
        if let Self::Known { bytes, .. } = self { *bytes } else { 0 }
    }
}

/// Clones share the values.
#[derive(Clone, Debug, Default)]
pub struct VariableScope {
    variables: Arc<BTreeMap<String, Value>>,
    saved: BTreeMap<String, SavedResult>,
    saved_bytes: usize,
}

impl VariableScope {
    pub fn new(variables: BTreeMap<String, Value>) -> Self {
        Self { variables: variables.into(), ..Self::default() }
    }

    pub fn saved(&self, name: &str) -> Option<&SavedResult> {
        self.saved.get(name)
    }

    pub fn save(&mut self, name: &str, saved: SavedResult) {
        self.saved_bytes += saved.bytes();
        self.saved_bytes -= self.saved.insert(name.to_owned(), saved).map_or(0, |replaced| replaced.bytes());
    }

    /// Refuses to hold this much besides what is saved.
    pub fn require_room(&self, bytes: usize) -> Result<()> {
        if self.saved_bytes + bytes > MAX_SAVED_BYTES {
            return Err(Error::limit(format!("the saved results would fill more than {} MiB", MAX_SAVED_BYTES >> 20))
                .hint("Leave out `saveAs` where no later step needs the result, or split the workflow."));
        }
        Ok(())
    }

    /// The saved results that have a value and a wanted name.
    pub fn into_results(self, is_wanted: impl Fn(&str) -> bool) -> Map<String, Value> {
        let with_value = |(name, saved): (String, SavedResult)| match saved {
            SavedResult::Known { value, .. } if is_wanted(&name) => Some((name, Arc::unwrap_or_clone(value))),
            _ => None,
        };
        self.saved.into_iter().filter_map(with_value).collect()
    }

    /// The size of what these paths stand for. Too much is refused here, before anything is copied.
    pub fn referenced_bytes<'p>(&self, paths: impl IntoIterator<Item = &'p str>) -> Result<usize> {
        let mut bytes = 0;
        for path in paths {
            bytes += self.get(path).map_or(0, |value| size_in_bytes(&value));
            if bytes > MAX_REFERENCED_BYTES {
                return Err(Error::limit(format!("the step refers to more than {} MiB", MAX_REFERENCED_BYTES >> 20))
                    .hint("Refer to parts of a result, and give a long list by its name, without ${…}."));
            }
        }
        Ok(bytes)
    }

    /// A text that is one reference becomes that value, with its type.
    pub fn expand(&self, value: &Value) -> Result<Value> {
        self.referenced_bytes(references(value))?;
        self.substitute(value)
    }

    fn substitute(&self, value: &Value) -> Result<Value> {
        match value {
            Value::String(text) => match REFERENCE.captures(text).filter(|one| &one[0] == text && one.get(1).is_none())
            {
                Some(only) => self.get(&only[2]).map(Cow::into_owned),
                None => self.expand_text(text).map(Value::from),
            },
            Value::Array(items) => items.iter().map(|item| self.substitute(item)).collect(),
            Value::Object(fields) => {
                fields.iter().map(|(key, field)| Ok((key.clone(), self.substitute(field)?))).collect()
            }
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
                None => expanded.push_str(&as_text(self.get(&found[2])?.as_ref())),
            }
            if expanded.len() > MAX_TEXT_BYTES {
                return Err(Error::limit(format!("a text grows beyond {} MiB", MAX_TEXT_BYTES >> 20)));
            }
        }
        Ok(expanded + &text[copied..])
    }

    pub fn get(&self, path: &str) -> Result<Cow<'_, Value>> {
        let name = segments(path).next().unwrap_or_default();
        match (self.saved.get(name), self.variables.get(name)) {
            (Some(SavedResult::Known { value, .. }), _) => follow(value, path).map(Cow::Borrowed),
            (Some(_), _) => Err(Error::invalid(format!("`{name}` has no value, because its step did not succeed"))),
            (None, Some(value)) => follow(value, path).map(Cow::Borrowed),
            (None, None) => {
                follow(&std::env::var(name).map_err(|_| self.unknown(name))?.into(), path).cloned().map(Cow::Owned)
            }
        }
    }

    /// Whether the path starts at a result that is not known yet.
    pub fn is_pending(&self, path: &str) -> bool {
        matches!(segments(path).next().and_then(|name| self.saved.get(name)), Some(SavedResult::Pending))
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

/// The part of a value that the path names after its first segment.
fn follow<'v>(whole: &'v Value, path: &str) -> Result<&'v Value> {
    segments(path).skip(1).try_fold(whole, field_of).map_err(|error| error.context(path))
}

fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.trim().split(['.', '[', ']']).filter(|segment| !segment.is_empty())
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

#[cfg(test)]
pub(super) mod tests {
    use serde_json::json;

    use super::*;
    use crate::error::Code;
    use crate::workflow::value::BYTES_PER_VALUE;

    pub fn scope() -> VariableScope {
        let mut scope = VariableScope::new([("P".into(), json!("${hits}")), ("hits".into(), json!("hidden"))].into());
        scope.save("hits", SavedResult::known(json!({"items": [{"Name": "ZA", "size": 3}]}), false));
        scope.save("broken", SavedResult::Failed);
        scope
    }

    #[test]
    fn references_expand_once_and_other_dollar_signs_stay() {
        let given = json!(["$TMP ${hits.0.name} $${P} ${1} ${P}", "${hits.items[0].size}"]);
        assert_eq!(scope().expand(&given).unwrap(), json!(["$TMP ZA ${P} ${1} ${hits}", 3]));
        assert_eq!(scope().get("hits.0.nome").unwrap_err().hint.unwrap(), "The fields are: Name, size.");
    }

    #[test]
    fn references_that_multiply_a_large_value_are_refused() {
        let scope = VariableScope::new([("a".into(), json!("x".repeat(1 << 20)))].into());
        assert_eq!(scope.expand(&json!(vec!["${a}"; 3])).unwrap().as_array().unwrap().len(), 3);
        assert_eq!(scope.expand(&json!(vec!["${a}"; 20_000])).unwrap_err().code, Code::LimitExceeded);
    }

    #[test]
    fn saved_results_add_up_and_one_that_is_replaced_makes_room() {
        let mut scope = VariableScope::default();
        let room = MAX_SAVED_BYTES - BYTES_PER_VALUE - 3;
        scope.save("a", SavedResult::known(json!("one"), false));
        scope.save("a", SavedResult::known(json!("two"), false));
        assert!(scope.require_room(room).is_ok());
        scope.save("b", SavedResult::known(json!(1), false));
        assert_eq!(scope.require_room(room).unwrap_err().code, Code::LimitExceeded);
    }
}
