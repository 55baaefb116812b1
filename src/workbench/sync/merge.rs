//! Three-way merging of lines, and git's conflict markers.

use similar::TextMerge;

use crate::abap::hash::normalize;
use crate::error::{Code, Error, Result};

/// The line between the two sides. Alone it may be part of a comment, so it proves no conflict.
pub(super) const DIVIDER: &str = "=======";

pub(super) struct Merged {
    /// With markers around each conflict.
    pub text: String,
    pub is_clean: bool,
}

/// Blanks at line ends are no edit, as SAP does not keep them.
pub(super) fn merge(base: &str, here: &str, sap: &str) -> Merged {
    let [base, here, sap] =
        [base, here, sap].map(normalize).map(|text| if text.is_empty() { text } else { text + "\n" });
    let mut merge = TextMerge::from_lines(&base, &here, &sap);
    merge.labels("base", "here", "SAP");
    Merged { text: merge.to_string(), is_clean: !merge.is_conflicted() }
}

/// The numbers of the lines that are conflict markers.
pub fn markers(text: &str) -> impl Iterator<Item = usize> {
    let is_marker = |line: &str| matches!(line.split(' ').next(), Some("<<<<<<<" | "|||||||" | ">>>>>>>"));
    text.lines().enumerate().filter(move |(_, line)| is_marker(line)).map(|(index, _)| index + 1)
}

pub fn first_marker(text: &str) -> Option<usize> {
    markers(text).next()
}

pub fn refuse_markers(name: impl std::fmt::Display, text: &str) -> Result<()> {
    let Some(line) = first_marker(text) else { return Ok(()) };
    Err(Error::new(Code::SourceDrift, format!("{name}:{line}: this is a conflict marker"))
        .hint("Keep what is right between the markers, and remove them."))
}

#[cfg(test)]
mod tests;
