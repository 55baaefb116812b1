//! The general options: those that are not about one system.

use std::path::PathBuf;

use super::keys;
use super::layer::{Layers, split_list};

/// Which tools MCP lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Focused,
    Expert,
    Hyperfocused,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub sandbox: bool,
    pub json: bool,
    pub no_pager: bool,
    pub verbose: bool,
    pub no_batch: bool,
    pub no_cache: bool,
    pub no_journal: bool,
    pub roots: Vec<PathBuf>,
    pub systems: Vec<String>,
    pub mode: Mode,
    pub compact: bool,
    /// Upper case.
    pub disabled_groups: String,
    pub record: Option<PathBuf>,
    /// "stdio" or "http".
    pub transport: Option<String>,
    pub http_addr: Option<String>,
    /// Everything that was given, with its place.
    pub given: Layers,
    /// A flag whose value was refused. `Settings::load` reports it, in the format that was asked for.
    pub flag_error: Option<crate::error::Error>,
}

impl Options {
    pub fn new(given: Layers) -> Self {
        let roots = given.0.iter().rev().flat_map(|layer| &layer.settings).filter(|s| s.key.name == keys::ROOT.name);
        Self {
            sandbox: given.is_on(&keys::SANDBOX),
            json: given.is_on(&keys::JSON),
            no_pager: given.is_on(&keys::NO_PAGER),
            verbose: given.is_on(&keys::VERBOSE),
            no_batch: given.is_on(&keys::NO_BATCH),
            no_cache: given.is_on(&keys::NO_CACHE),
            no_journal: given.is_on(&keys::NO_JOURNAL),
            roots: roots.map(|root| PathBuf::from(&root.text)).collect(),
            systems: split_list(given.get(&keys::SYSTEMS)),
            mode: match given.text(&keys::MODE).as_deref() {
                Some("expert") => Mode::Expert,
                Some("hyperfocused") => Mode::Hyperfocused,
                _ => Mode::Focused,
            },
            compact: given.is_on(&keys::COMPACT),
            disabled_groups: given.text(&keys::DISABLED_GROUPS).unwrap_or_default().to_uppercase(),
            record: given.path(&keys::RECORD),
            transport: given.text(&keys::TRANSPORT),
            http_addr: given.text(&keys::HTTP_ADDR),
            given,
            flag_error: None,
        }
    }
}
