//! The systems that one MCP server reaches, and which of them a call means.

use serde_json::Value;

use crate::config::Settings;
use crate::error::{Error, Result};
use crate::tools::{Arguments, Toolbox};

pub const PARAMETER: &str = "system";

#[derive(Clone)]
pub struct ServedSystem {
    pub name: String,
    /// What the toolbox calls it; `None` is the one that the settings choose.
    pub entry: Option<String>,
}

/// The default comes first.
#[derive(Clone)]
pub struct Systems {
    default: ServedSystem,
    others: Vec<ServedSystem>,
}

impl Systems {
    /// Beside `--systems`, the file's default is served only if the list names it.
    pub fn new(toolbox: &Toolbox) -> Self {
        let options = &toolbox.settings.options;
        let chosen = toolbox.bench(None).ok().map(|bench| bench.system.name.clone());
        let is_explicit = toolbox.settings.names_a_system();
        let is_chosen = |name: &String| chosen.as_ref().is_some_and(|chosen| chosen.eq_ignore_ascii_case(name));
        let listed = options.systems.iter().filter(|name| !is_chosen(name));
        let mut others: Vec<_> =
            listed.map(|name| ServedSystem { name: name.clone(), entry: Some(name.clone()) }).collect();
        let default = if is_explicit || others.is_empty() || others.len() < options.systems.len() {
            ServedSystem { name: chosen.unwrap_or_else(|| "default".into()), entry: None }
        } else {
            others.remove(0)
        };
        Self { default, others }
    }

    pub fn only(system: &ServedSystem) -> Self {
        Self { default: system.clone(), others: Vec::new() }
    }

    /// `None` when the default is not kept: calls that name no system must not end up at another one.
    pub fn narrowed(&self, keeps: impl Fn(&ServedSystem) -> bool) -> Option<Self> {
        let others = self.others.iter().filter(|system| keeps(system)).cloned().collect();
        keeps(&self.default).then(|| Self { default: self.default.clone(), others })
    }

    /// What a request can name: these systems, and every entry if the start-up settings chose none.
    pub fn tenants(&self, settings: &Settings) -> Vec<ServedSystem> {
        let is_open = !settings.names_a_system() && settings.options.systems.is_empty();
        let entries = settings.system_names().unwrap_or_default().into_iter();
        let further = entries.filter(|name| is_open && self.find(name).is_none());
        self.all().cloned().chain(further.map(|name| ServedSystem { entry: Some(name.clone()), name })).collect()
    }

    pub fn all(&self) -> impl Iterator<Item = &ServedSystem> {
        std::iter::once(&self.default).chain(&self.others)
    }

    pub fn names(&self) -> Vec<&str> {
        self.all().map(|served| served.name.as_str()).collect()
    }

    pub fn has_choice(&self) -> bool {
        !self.others.is_empty()
    }

    pub fn find(&self, name: &str) -> Option<&ServedSystem> {
        self.all().find(|served| served.name.eq_ignore_ascii_case(name.trim()))
    }

    /// Takes `system` out of a call's arguments.
    pub fn take(&self, arguments: &mut Arguments) -> Result<&ServedSystem> {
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
