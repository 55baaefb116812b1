//! What a search found, and what it left out.

use serde::Serialize;

use crate::abap::name::{ObjectName, PackageName};
use crate::abap::object::Document;
use crate::error::Code;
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
}

impl Hits {
    pub fn new(document: &Document, package_name: Option<PackageName>, matches: Vec<Match>) -> Self {
        Self {
            object_url: document.object_url(),
            object_name: document.object.name.clone(),
            object_type: document.object.kind.spec().adt_type,
            file_name: document.file_name(),
            package_name,
            match_count: matches.len(),
            matches,
        }
    }

    /// About what the fields beside its matches take as JSON.
    fn heading_size(&self) -> usize {
        150 + self.object_url.len() + self.object_name.as_str().len() + self.file_name.len()
    }
}

impl Output for GrepReport {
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
        for hits in &self.objects {
            let headings = std::iter::once(hits.heading_size()).chain(std::iter::repeat(0));
            sizes.extend(hits.matches.iter().zip(headings).map(|(found, heading)| found.size() + heading));
        }
        let beside: usize = self.packages.iter().map(|name| name.as_str().len() + 3).sum();
        let max_bytes = window.max_bytes.map(|room| room - beside.min(room / 2));
        let page = Window { max_bytes, ..window }.cut("matches", &mut sizes, |size| *size)?;
        let mut positions = 0..;
        let kept = page.offset..page.offset + page.returned;
        self.objects.retain_mut(|hits| {
            hits.matches.retain(|_| positions.next().is_some_and(|position| kept.contains(&position)));
            !hits.matches.is_empty()
        });
        self.message += &format!(" {}", page.describe());
        Some(page)
    }
}
