//! `config.toml`: preferences and limits. `config.example.toml` documents every key.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Code, Error, Result};
use crate::text;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub connection: ConnectionPreferences,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConnectionPreferences {
    /// Requests in flight at once, per system. Each takes an SAP work process.
    pub concurrency: usize,
    pub request_timeout_seconds: u64,
    /// The deadline of a whole tool call; 0 is none.
    pub call_timeout_seconds: u64,
}

impl Default for ConnectionPreferences {
    fn default() -> Self {
        Self { concurrency: 10, request_timeout_seconds: 60, call_timeout_seconds: 0 }
    }
}

impl Preferences {
    pub fn read(path: &Path) -> Result<Self> {
        let content = text::read(path).map_err(|error| error.with_code(Code::Config))?;
        let preferences: Self = toml::from_str(&with_plain_keys(&content)).map_err(|cause| {
            let line = text_line(&content, cause.span().map_or(0, |span| span.start));
            Error::config(format!("{}, line {line}: {}", path.display(), cause.message().trim()))
                .hint("Correct or remove that line. config.example.toml explains every key.")
        })?;
        let ConnectionPreferences { concurrency, request_timeout_seconds, call_timeout_seconds } =
            preferences.connection;
        for (key, value, range) in [
            ("concurrency", concurrency as u64, 1..=100),
            ("request_timeout_seconds", request_timeout_seconds, 1..=3600),
            ("call_timeout_seconds", call_timeout_seconds, 0..=3600),
        ] {
            if !range.contains(&value) {
                let (path, least, most) = (path.display(), range.start(), range.end());
                return Err(Error::config(format!("{path}: {key} is {value}, but must be from {least} to {most}")));
            }
        }
        Ok(preferences)
    }
}

/// Sections and their keys in lower snake case, at the same offsets. Deeper keys are names, and keep their case.
fn with_plain_keys(content: &str) -> String {
    let mut plain = content.to_owned();
    let Ok(document) = toml::de::DeTable::parse(content) else { return plain };
    for (section, value) in document.get_ref() {
        let keys = value.get_ref().as_table().into_iter().flat_map(|table| table.keys());
        for span in keys.chain([section]).map(|key| key.span()) {
            if let Some(key) = content.get(span.clone()) {
                plain.replace_range(span, &key.to_ascii_lowercase().replace('-', "_"));
            }
        }
    }
    plain
}

/// The line, counted from 1, that holds a byte offset.
pub(super) fn text_line(content: &str, offset: usize) -> usize {
    1 + content.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
