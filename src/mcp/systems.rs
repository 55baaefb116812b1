//! The systems that one MCP server reaches, and which of them a call means.

use serde_json::Value;

use crate::config::keys;
use crate::error::{Error, Result};
use crate::tools::{Arguments, Toolbox};

pub const PARAMETER: &str = "system";

#[derive(Clone)]
pub struct Served {
    pub name: String,
    /// What the toolbox calls it; `None` is the one that the settings choose.
    pub entry: Option<String>,
}

/// The default comes first.
#[derive(Clone)]
pub struct Systems {
    default: Served,
    others: Vec<Served>,
}

impl Systems {
    /// Beside `--systems`, the file's default is served only if the list names it.
    pub fn new(toolbox: &Toolbox) -> Self {
        let options = &toolbox.settings.options;
        let chosen = toolbox.bench(None).ok().map(|bench| bench.system.name.clone());
        let is_explicit = options.sandbox
            || [&keys::SYSTEM, &keys::URL, &keys::SERVICE_KEY].iter().any(|key| options.given.get(key).is_some());
        let is_chosen = |name: &String| chosen.as_ref().is_some_and(|chosen| chosen.eq_ignore_ascii_case(name));
        let listed = options.systems.iter().filter(|name| !is_chosen(name));
        let mut others: Vec<_> = listed.map(|name| Served { name: name.clone(), entry: Some(name.clone()) }).collect();
        let default = if is_explicit || others.is_empty() || others.len() < options.systems.len() {
            Served { name: chosen.unwrap_or_else(|| "default".into()), entry: None }
        } else {
            others.remove(0)
        };
        Self { default, others }
    }

    pub fn all(&self) -> impl Iterator<Item = &Served> {
        std::iter::once(&self.default).chain(&self.others)
    }

    pub fn names(&self) -> Vec<&str> {
        self.all().map(|served| served.name.as_str()).collect()
    }

    pub fn has_choice(&self) -> bool {
        !self.others.is_empty()
    }

    pub fn find(&self, name: &str) -> Option<&Served> {
        self.all().find(|served| served.name.eq_ignore_ascii_case(name.trim()))
    }

    /// Takes `system` out of a call's arguments.
    pub fn take(&self, arguments: &mut Arguments) -> Result<&Served> {
        let found = match arguments.shift_remove(PARAMETER).unwrap_or_default() {
            Value::Null => Some(&self.default),
            Value::String(name) if name.is_empty() => Some(&self.default),
            Value::String(name) => self.find(&name),
            _ => None,
        };
        found.ok_or_else(|| {
            Error::invalid(format!("`{PARAMETER}` must be one of {}", self.names().join(", ")))
                .hint("Whoever runs vsp can add systems with --systems.")
        })
    }
}
