//! What a comparison has found, and what it could not compare.

use serde::Serialize;

use crate::error::Error;
use crate::text::count;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// The side whose lines the diff marks with `-`.
    pub from: String,
    pub to: String,
    pub differences: Vec<Difference>,
    /// Objects that were compared whole, and are the same.
    pub equal: usize,
    /// What could not be read this time.
    pub gaps: Vec<Lack>,
    /// What vsp or one of the systems cannot show.
    pub skipped: Vec<Lack>,
    pub diff: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// A part that was not compared.
#[derive(Debug, Serialize)]
pub struct Lack {
    pub subject: String,
    pub reason: String,
}

impl Lack {
    pub(super) fn new(subject: impl ToString, reason: impl Into<String>) -> Self {
        Self { subject: subject.to_string(), reason: reason.into() }
    }

    pub(super) fn of_error(subject: impl ToString, system: &str, error: Error) -> Self {
        let subject = subject.to_string();
        Self { reason: format!("in {system}: {}", error.without_context(&subject).message), subject }
    }
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Difference {
    /// Such as `CLAS ZCL_A`. A function group stands for its modules and includes.
    pub object: String,
    pub status: Status,
    /// Lines of the diff.
    pub added: usize,
    pub removed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Changed,
    OnlyInFrom,
    OnlyInTo,
}

impl Comparison {
    pub(super) fn between(from: impl ToString, to: impl ToString) -> Self {
        Self { from: from.to_string(), to: to.to_string(), ..Self::default() }
    }

    /// Adds an object with the unified diffs of its documents. Without a line in them, it is equal.
    pub(super) fn add(&mut self, object: impl ToString, diffs: &[String]) {
        if diffs.iter().all(String::is_empty) {
            self.equal += 1;
            return;
        }
        let lines = |sign| diffs.iter().flat_map(|diff| diff.lines().skip(2)).filter(|it| it.starts_with(sign)).count();
        let (object, added, removed) = (object.to_string(), lines('+'), lines('-'));
        self.differences.push(Difference { object, status: Status::Changed, added, removed });
        self.diff.extend(diffs.iter().map(String::as_str));
    }

    /// Such as `changed` or `only in QAS`.
    pub fn describe(&self, status: Status) -> String {
        match status {
            Status::Changed => "changed".into(),
            Status::OnlyInFrom => format!("only in {}", self.from),
            Status::OnlyInTo => format!("only in {}", self.to),
        }
    }

    pub fn summary(&self) -> String {
        let alike = |status| self.differences.iter().filter(|it| it.status == status).count();
        let statuses = [Status::Changed, Status::OnlyInFrom, Status::OnlyInTo];
        let counts = statuses.into_iter().map(|status| (alike(status), self.describe(status)));
        let counts = counts.chain([(self.equal, "equal".into())]).filter(|(number, _)| *number > 0);
        let counts: Vec<_> = counts.map(|(number, words)| format!("{number} {words}")).collect();
        let lacking = self.gaps.len() + self.skipped.len();
        let found = match (self.differences.len(), self.equal) {
            (0, 0 | 1) if lacking > 0 => "no differences in what was compared".into(),
            (0, 0 | 1) => "no differences".into(),
            _ => counts.join(", "),
        };
        let lacking = if lacking > 0 { format!("; {} not compared", count(lacking, "part")) } else { String::new() };
        format!("From {} (-) to {} (+): {found}{lacking}.", self.from, self.to)
    }
}
