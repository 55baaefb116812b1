//! What a run has found, and what it lacks.

use crate::engine::lint::Finding;
use crate::text::first_names;

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub linted_files: usize,
    /// The paths of the configurations that were used.
    pub configs: Vec<String>,
    /// What was to be linted, or belongs to it, and could not be read. Each with the reason.
    pub unread: Vec<String>,
    pub notes: Vec<String>,
}

/// The first few names, for a note.
pub fn some_of(names: &[String]) -> String {
    const MAX_NAMED: usize = 5;
    first_names(names, MAX_NAMED)
}
