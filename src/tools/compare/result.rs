//! A comparison as a tool's result: its lean text, and its pages.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use crate::text::count;
use crate::tools::{Output, Page, Verdict, Window, compact};
use crate::workbench::compare::{Comparison, Difference, Lack, Status};

/// Of each list, where all of it would crowd out the rest.
const MAX_LISTED: usize = 40;

#[derive(Serialize)]
pub struct Compared {
    /// It counts all that was found, also where a page lists less.
    pub summary: String,
    #[serde(flatten)]
    pub comparison: Comparison,
}

impl Compared {
    pub(super) fn new(comparison: Comparison) -> Self {
        Self { summary: comparison.summary(), comparison }
    }

    /// What was not compared, under its headings.
    pub fn lacks(&self) -> String {
        let Comparison { gaps, skipped, .. } = &self.comparison;
        let lists = [("INCOMPLETE: these could not be read", gaps), ("These cannot be compared", skipped)];
        let listed = lists.into_iter().filter(|(_, list)| !list.is_empty());
        compact::joined(listed.map(|(heading, list)| format!("{heading}:{}", by_reason(list))))
    }

    fn shorten_lacks(&mut self) {
        let Comparison { gaps, skipped, notes, .. } = &mut self.comparison;
        if gaps.len().max(skipped.len()) > MAX_LISTED {
            [gaps, skipped].into_iter().for_each(|list| list.truncate(MAX_LISTED));
            notes.push("PARTIAL: not all parts that were not compared are named. Compare a subpackage.".into());
        }
    }
}

/// An indented line for each reason, with its subjects.
fn by_reason(lacks: &[Lack]) -> String {
    let mut subjects: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    lacks.iter().for_each(|lack| subjects.entry(&lack.reason).or_default().push(&lack.subject));
    subjects.into_iter().map(|(reason, subjects)| format!("\n  {} ({reason})", subjects.join(", "))).collect()
}

impl Output for Compared {
    fn text(&self) -> String {
        let comparison = &self.comparison;
        let line = |Difference { object, status, added, removed }: &Difference| match status {
            // The diff names it.
            Status::Changed if !comparison.diff.is_empty() => String::new(),
            Status::Changed => format!("changed: {object} +{added} -{removed}"),
            _ => format!("{}: {object}", comparison.describe(*status)),
        };
        let differences = compact::joined(comparison.differences.iter().map(line));
        compact::joined([&self.summary, &self.lacks(), &differences, &comparison.diff])
    }

    fn verdict(&self) -> Verdict {
        if self.comparison.gaps.is_empty() { Verdict::Done } else { Verdict::Incomplete }
    }

    fn notes(&self) -> &[String] {
        &self.comparison.notes
    }

    /// The pages are those of the diff or, where there is none, of the list.
    fn page(&mut self, window: Window) -> Option<Page> {
        if window.max_bytes.is_some() {
            self.shorten_lacks();
        }
        let beside = json!([&self.comparison.gaps, &self.comparison.skipped]).to_string().len();
        let Comparison { differences, diff, notes, .. } = &mut self.comparison;
        if diff.is_empty() {
            return window.beside(beside).items("objects", differences);
        }
        if window.max_bytes.is_some() && differences.len() > MAX_LISTED {
            let objects = count(differences.len(), "object");
            notes.push(format!("PARTIAL: of {objects} that differ, {MAX_LISTED} are listed. `stat` lists them all."));
            differences.truncate(MAX_LISTED);
        }
        window.beside(beside + json!(differences).to_string().len()).diff_lines(diff)
    }
}
