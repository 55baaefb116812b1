//! Three-way merging of lines, and git's conflict markers.

use std::ops::Range;

use similar::{MergeResolution, TextMerge};

use crate::abap::hash::normalize;
use crate::error::{Code, Error, Result};

/// The line between the two sides. Alone it may be part of a comment, so it proves no conflict.
pub(super) const DIVIDER: &str = "=======";

/// How many lines away a copy of an edited passage can be taken for the passage itself.
const COPY_DISTANCE: usize = 8;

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
    // Without such a stretch in the base, both sides have written it, which makes it a conflict.
    let doubtful = doubtful_stretches(&merge, [&base, &here, &sap]);
    let is_sure = |(index, _): &(usize, &str)| !doubtful.iter().any(|stretch| stretch.contains(index));
    let sure_base: String = base.split_inclusive('\n').enumerate().filter(is_sure).map(|(_, line)| line).collect();
    if !doubtful.is_empty() {
        merge = TextMerge::from_lines(&sure_base, &here, &sap);
    }
    merge.labels("base", "here", "SAP");
    Merged { text: merge.to_string(), is_clean: !merge.is_conflicted() }
}

/// The base's lines around each edit whose passage the other side has copied. Nothing tells which copy is to get the edit.
fn doubtful_stretches(merge: &TextMerge<'_, '_, '_, str>, texts: [&str; 3]) -> Vec<Range<usize>> {
    let [base, here, sap] = texts.map(|text| text.lines().collect::<Vec<_>>());
    let widened = |range: Range<usize>, by: usize, lines: &[&str]| {
        range.start.saturating_sub(by)..lines.len().min(range.end + by)
    };
    let stretches = merge.regions().iter().filter_map(|region| {
        let (other, place) = match region.resolution() {
            MergeResolution::Ours => (&sap, region.theirs_range()),
            MergeResolution::Theirs => (&here, region.ours_range()),
            _ => return None,
        };
        let passage = &base[widened(region.base_range(), 1, &base)];
        let copies = |lines: &[&str]| lines.windows(passage.len().max(1)).filter(|window| *window == passage).count();
        let stretch = widened(region.base_range(), COPY_DISTANCE, &base);
        (copies(&other[widened(place, COPY_DISTANCE, other)]) > copies(&base[stretch.clone()])).then_some(stretch)
    });
    stretches.collect()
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
