//! One search under way: it counts, keeps to the caps, and notes what was left out.

use regex::Regex;
use tokio::sync::mpsc;

use super::Query;
use super::report::{GrepReport, Hits, Unreadable};
use crate::abap::name::PackageName;
use crate::abap::object::Document;
use crate::abap::procedures::Procedures;
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::text::count;
use crate::tools::Call;
use crate::workbench::grep;
use crate::workbench::job::Job;
use crate::workbench::tree::Gap;

const MAX_CONTEXT_LINES: usize = 100;
/// The most matches that are held at once. Those that went to a sink are not held.
const MAX_HELD_BYTES: usize = 64 << 20;

pub struct Scan {
    job: Job,
    sink: Option<mpsc::Sender<Hits>>,
    regex: Regex,
    in_any_case: Option<Regex>,
    /// Lines before and after.
    context: [usize; 2],
    names_enclosing: bool,
    max_matches: usize,
    max_objects: usize,
    objects: usize,
    held_bytes: usize,
    gaps: Vec<Gap>,
    end: Option<End>,
    report: GrepReport,
}

/// Why a search ended before its last source.
enum End {
    Enough,
    Failure(Error),
}

impl Scan {
    pub fn new(call: &Call, query: &Query, max_objects: Option<usize>) -> Result<Self> {
        // Matches show source, so a guard against reading covers them too.
        call.bench.policy.allows(Operation::Read)?;
        if query.pattern.contains(['\n', '\r']) {
            return Err(Error::invalid("the pattern holds a line break, and grep matches single lines")
                .hint("Search for one line with context around it, or join alternatives with |."));
        }
        let mut report = GrepReport::default();
        let context = query.context_sides.unwrap_or([query.context_lines.unwrap_or_default(); 2]);
        if context.iter().any(|lines| *lines > MAX_CONTEXT_LINES) {
            report.notes.push(format!("The context was lowered to the limit of {MAX_CONTEXT_LINES} lines."));
        }
        let cap = |max: Option<usize>| max.filter(|max| *max > 0).unwrap_or(usize::MAX);
        Ok(Self {
            job: call.job.clone(),
            sink: query.sink.clone(),
            regex: query.regex(query.case_insensitive)?,
            in_any_case: (query.sink.is_some() && !query.case_insensitive).then(|| query.regex(true).ok()).flatten(),
            context: context.map(|lines| lines.min(MAX_CONTEXT_LINES)),
            names_enclosing: !query.omits_enclosing,
            max_matches: cap(query.max_matches),
            max_objects: cap(max_objects),
            objects: 0,
            held_bytes: 0,
            gaps: Vec::new(),
            end: None,
            report,
        })
    }

    pub fn is_over(&self) -> bool {
        self.end.is_some()
    }

    /// Whether the text has a match.
    pub async fn search(&mut self, document: &Document, package: Option<PackageName>, text: &str) -> bool {
        self.report.searched_sources += 1;
        let mut matches = Vec::new();
        let mut procedures = None;
        let room = self.max_matches - self.report.total_matches;
        for mut found in grep::matches(&self.regex, text, self.context).take(room) {
            if self.names_enclosing {
                let procedures = procedures.get_or_insert_with(|| Procedures::of(document, text));
                found.enclosing = procedures.around(found.line_number).map(Into::into);
            }
            self.held_bytes += found.size();
            if self.held_bytes > MAX_HELD_BYTES {
                let error = Error::limit(format!("the matches fill more than {} MiB", MAX_HELD_BYTES >> 20));
                self.end = Some(End::Failure(error.hint("Narrow the pattern, or ask for less context.")));
                break;
            }
            matches.push(found);
        }
        if matches.is_empty() {
            if let Some(regex) = self.in_any_case.as_ref().filter(|_| self.objects == 0) {
                self.report.matches_in_any_case += text.lines().filter(|line| regex.is_match(line)).count();
            }
            return false;
        }
        self.objects += 1;
        self.report.total_matches += matches.len();
        if self.objects == self.max_objects || self.report.total_matches == self.max_matches {
            self.end.get_or_insert(End::Enough);
        }
        self.deliver(Hits::new(document, package, matches, procedures.unwrap_or_default())).await;
        true
    }

    async fn deliver(&mut self, hits: Hits) {
        let Some(sink) = &self.sink else { return self.report.objects.push(hits) };
        self.held_bytes = 0;
        match self.job.unless_cancelled(async { Ok(sink.send(hits).await.is_ok()) }).await {
            Ok(true) => {}
            Ok(false) => self.end = Some(End::Enough),
            Err(error) => self.end = Some(End::Failure(error)),
        }
    }

    pub fn skip(&mut self, gap: Gap) {
        self.gaps.push(gap);
    }

    /// Keeps the matches so far. A wrong call, or a failure before the first source, is an error.
    pub fn abandon(&mut self, error: Error) -> Result<()> {
        if self.report.searched_sources == 0 || matches!(error.code, Code::NotFound | Code::InvalidInput) {
            return Err(error);
        }
        self.end = Some(End::Failure(error));
        Ok(())
    }

    /// `covered` tells what the sources were, if the caller has not named them.
    pub fn finish(mut self, covered: &str) -> Result<GrepReport> {
        let mut report = self.report;
        let has_one_cause = self.gaps.len() == 1 || self.gaps.first().is_some_and(Gap::is_about_connection);
        if report.searched_sources == 0 && has_one_cause {
            return Err(self.gaps.remove(0).into_error());
        }
        report.message = format!(
            "{} in {} of {}{covered}.",
            count(report.total_matches, "matching line"),
            self.objects,
            count(report.searched_sources, "source")
        );
        report.success = self.gaps.is_empty() && !matches!(self.end, Some(End::Failure(_)));
        report.complete = self.gaps.is_empty() && self.end.is_none();
        if !self.gaps.is_empty() {
            report.message += &format!(" {} could not be read.", count(self.gaps.len(), "object"));
        }
        if let Some(end) = self.end {
            let rest = format!("after {}; the rest was not searched", count(report.searched_sources, "source"));
            let note = match end {
                End::Enough => format!("Stopped at the most results asked for, {rest}."),
                End::Failure(error) if error.code == Code::Cancelled => {
                    format!("Stopped by the deadline or a cancellation, {rest}.")
                }
                End::Failure(error) => format!("Stopped {rest}. {error}"),
            };
            report.message += &format!(" {note}");
            report.notes.push(note);
        }
        if !report.success {
            report.message.insert_str(0, "INCOMPLETE: ");
        }
        for Gap { subject, error } in self.gaps {
            report.notes.push(format!("Not searched: {subject}: {}: {}", error.code, error.message));
            report.unreadable.push(Unreadable { object: subject, code: error.code, message: error.message });
        }
        Ok(report)
    }
}
