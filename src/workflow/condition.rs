//! The conditions of a step and of `fail_if`.

use serde_json::Value;

use super::scope::{SavedResult, VariableScope};
use super::value::list_of;
use crate::config::keys::normalize_name;
use crate::error::{Error, Result};
use crate::text::excerpt;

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
        Ok(match (normalize_name(test).as_str(), subject.is_empty()) {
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

    pub fn holds(self, scope: &VariableScope) -> bool {
        let is_empty = |value: &Value| value.is_null() || value == "" || list_of(value).is_some_and(Vec::is_empty);
        match self {
            Self::Is(holds) => holds,
            Self::Exists(path) => scope.get(path).is_ok(),
            Self::Empty(path) => scope.get(path).map_or(true, |value| is_empty(&value)),
            Self::NotEmpty(path) => !Self::Empty(path).holds(scope),
            // A check that could not run has not passed.
            Self::Failed(name) => {
                matches!(scope.saved(name), Some(SavedResult::Failed | SavedResult::Known { is_negative: true, .. }))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workflow::scope::tests::scope;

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
