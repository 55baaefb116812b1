//! What a run has found, and what it lacks.

use crate::engine::lint::Finding;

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
