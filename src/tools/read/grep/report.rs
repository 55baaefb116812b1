//! What a search found, and what it left out.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::abap::name::{ObjectName, PackageName};
use crate::abap::object::Document;
use crate::abap::procedures::Procedures;
use crate::error::Code;
use crate::tools::hit_lines::HitLines;
use crate::tools::{Output, Page, Verdict, Window};
use crate::workbench::grep::Match;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GrepReport {
    /// Nothing failed.
    pub success: bool,
    /// Every source was searched to its end.
    pub complete: bool,
    pub total_matches: usize,
    pub searched_sources: usize,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreadable: Vec<Unreadable>,
    /// Empty when they went to the query's sink.
    pub objects: Vec<Hits>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub packages: Vec<PackageName>,
    /// Those directly below the packages that were searched, where they were looked up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsearched_subpackages: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Without a match: the lines that would match in any letter case. Counted only for a query with a sink.
    #[serde(skip)]
    pub matches_in_any_case: usize,
}

#[derive(Serialize)]
pub struct Unreadable {
    pub object: String,
    pub code: Code,
    pub message: String,
}

/// The matches in one source. A class include is listed by itself, with its own URL.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Hits {
    pub object_url: String,
    pub object_name: ObjectName,
    pub object_type: &'static str,
    pub file_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub package_name: Option<PackageName>,
    pub match_count: usize,
    pub matches: Vec<Match>,
    /// Of the source, for the lines around a match too.
    #[serde(skip)]
    procedures: Procedures,
}

impl Hits {
    pub fn new(
        document: &Document,
        package_name: Option<PackageName>,
        matches: Vec<Match>,
        procedures: Procedures,
    ) -> Self {
        Self {
            object_url: document.object_url(),
            object_name: document.object.name.clone(),
            object_type: document.object.kind.spec().adt_type,
            file_name: document.file_name(),
            package_name,
            match_count: matches.len(),
            matches,
            procedures,
        }
    }

    /// Each line once, by number, with its match if it is one.
    pub fn lines(&self) -> BTreeMap<usize, (&str, Option<&Match>)> {
        let mut lines = BTreeMap::new();
        for found in &self.matches {
            let before = (found.line_number - found.context_before.len()..).zip(&found.context_before);
            for (number, line) in before.chain((found.line_number + 1..).zip(&found.context_after)) {
                lines.entry(number).or_insert((line.as_str(), None));
            }
            lines.insert(found.line_number, (found.matched_line.as_str(), Some(found)));
        }
        lines
    }

    /// Lines with context keep their indentation, so that several can be copied into an edit.
    fn write(&self, out: &mut HitLines) {
        let lines = self.lines();
        let has_context = lines.len() > self.matches.len();
        for (number, (line, hit)) in lines {
            out.enter(&self.file_name, self.procedures.around(number));
            let (sign, line) = (if hit.is_some() { ':' } else { '-' }, if has_context { line } else { line.trim() });
            out.line(&format!("{number}{sign}{line}"));
        }
    }

    /// About what the fields beside its matches take as JSON.
    fn heading_size(&self) -> usize {
        150 + self.object_url.len() + self.object_name.as_str().len() + self.file_name.len()
    }
}

/// No less than a match takes in the compact form.
fn compact_size(found: &Match) -> usize {
    let lines = found.context_before.iter().chain(&found.context_after).chain([&found.matched_line]);
    lines.chain(&found.enclosing).map(|line| 7 + line.len()).sum()
}

impl Output for GrepReport {
    fn compact(&self) -> String {
        let mut lines = HitLines::after(&self.message);
        self.objects.iter().for_each(|hits| hits.write(&mut lines));
        lines.finish()
    }

    fn verdict(&self) -> Verdict {
        match self.total_matches {
            _ if !self.success => Verdict::Incomplete,
            0 => Verdict::No,
            _ => Verdict::Done,
        }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        let mut sizes = Vec::new();
        let size = if window.is_compact { compact_size } else { Match::size };
        for hits in &self.objects {
            let heading = if window.is_compact { 2 * hits.file_name.len() } else { hits.heading_size() };
            let headings = std::iter::once(heading).chain(std::iter::repeat(0));
            sizes.extend(hits.matches.iter().zip(headings).map(|(found, heading)| size(found) + heading));
        }
        let packages = self.packages.iter().map(PackageName::as_str);
        let names = packages.chain(self.unsearched_subpackages.iter().map(String::as_str));
        let beside: usize = if window.is_compact { 0 } else { names.map(|name| name.len() + 3).sum() };
        let max_bytes = window.max_bytes.map(|room| room - beside.min(room / 2));
        let page = Window { max_bytes, ..window }.cut("matches", &mut sizes, |size| *size)?;
        let mut positions = 0..;
        let kept = page.offset..page.offset + page.returned;
        self.objects.retain_mut(|hits| {
            hits.matches.retain(|_| positions.next().is_some_and(|position| kept.contains(&position)));
            !hits.matches.is_empty()
        });
        if !window.is_compact {
            self.message += &format!(" {}", page.describe());
        }
        Some(page)
    }
}
