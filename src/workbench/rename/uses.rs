//! Deciding, for each mention of the old name in ABAP, whether it means what is renamed.
//!
//! SAP's where-used gives the positions. For any other mention that could be a use, SAP is asked for the definition.
//! If that finds a use in an object which the list leaves out, SAP's index is not up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::index::{Index, incomplete};
use super::sources::{Source, Sources};
use crate::abap::kind::Content;
use crate::abap::mentions::{self, Mention};
use crate::abap::methods;
use crate::abap::object::{Document, Object};
use crate::abap::symbol::Span;
use crate::adt::check;
use crate::adt::navigation::{self, Cursor};
use crate::adt::place::Place;
use crate::error::{Code, Error, Result};
use crate::workbench::{Workbench, places};

/// The most mentions in unlisted objects that SAP is asked about. Each costs a request.
const MAX_CROSS_CHECKS: usize = 2000;
const REBUILD: &str = "Activate that object again, or have SAP's where-used index rebuilt (report SAPRSEUB).";

/// The places to rename in each document, in order.
pub(super) type Edits = BTreeMap<Document, Vec<Range<usize>>>;

/// What the text alone tells about a mention.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Judgement {
    /// It declares or implements what is renamed, so no where-used list need name it.
    Own,
    Use,
    Open,
    Other,
}

pub(super) trait Subject {
    fn judge(&self, document: &Document, mention: &Mention) -> Result<Judgement>;

    /// Whether a where-used list may leave this object out.
    fn is_own(&self, object: &Object) -> bool;

    /// Whether a definition anywhere in this object is what is renamed.
    fn is_whole(&self, object: &Object) -> bool;
}

struct Candidate<'a> {
    document: &'a Document,
    source: &'a Source,
    mention: Mention,
    judgement: Judgement,
    /// SAP lists its line, or lists its object without lines.
    is_in_listed_line: bool,
}

impl Candidate<'_> {
    fn label(&self) -> String {
        format!("{}:{}", self.document.file_name(), self.mention.line)
    }

    fn is_renamed(&self) -> bool {
        matches!(self.judgement, Judgement::Own | Judgement::Use)
    }
}

/// Also gives notes.
pub(super) async fn find(
    sources: &Sources<'_>,
    index: &Index,
    subject: &(impl Subject + Sync),
) -> Result<(Edits, Vec<String>)> {
    let (mut candidates, mut notes) = (Vec::new(), Vec::new());
    for (document, source) in sources.all.iter().filter(|(it, _)| it.object.kind.spec().content == Content::Abap) {
        candidates.extend(candidates_in(document, source, &sources.old, index, subject)?);
    }
    let is_expected = |it: &Candidate| index.lists(&it.document.object) || subject.is_own(&it.document.object);
    let unlisted = candidates.iter().filter(|it| it.judgement == Judgement::Open && !is_expected(it)).count();
    if unlisted > MAX_CROSS_CHECKS {
        candidates.retain(|it| it.judgement != Judgement::Open || is_expected(it));
        notes.push(format!("The name stands {unlisted} times in objects that SAP does not list, too often to check."));
    }
    let undecided = ask_about_open(sources.bench, &mut candidates, subject).await?;
    for it in undecided.iter().map(|at| &candidates[*at]) {
        let is_in_users_macro = it.mention.is_in_macro && is_expected(it);
        if it.is_in_listed_line || is_in_users_macro {
            let place = if it.mention.is_in_macro { " in a macro" } else { "" };
            return Err(incomplete(format!("SAP cannot tell what {} means{place} at {}", sources.old, it.label()))
                .hint("Rewrite that line so that its meaning is plain, or rename it in Eclipse."));
        }
    }
    let mut edits = Edits::new();
    for it in candidates.iter().filter(|it| it.is_renamed()) {
        if it.source.is_draft {
            return Err(has_draft(it.document));
        }
        if it.judgement == Judgement::Use && !is_expected(it) {
            return Err(incomplete(format!("SAP's where-used list lacks the use at {}", it.label())).hint(REBUILD));
        }
        edits.entry(it.document.clone()).or_default().push(it.mention.bytes.clone());
    }
    edits.values_mut().for_each(Vec::dedup);
    Ok((edits, notes))
}

pub(super) fn has_draft(document: &Document) -> Error {
    Error::new(
        Code::SourceDrift,
        format!("{document} has an inactive draft, and SAP knows the uses of active code only"),
    )
    .hint("Activate or discard the draft, then rename.")
}

fn candidates_in<'a>(
    document: &'a Document,
    source: &'a Source,
    name: &str,
    index: &Index,
    subject: &impl Subject,
) -> Result<Vec<Candidate<'a>>> {
    let listed = listed_lines(document, source, name, index)?;
    let mut candidates = Vec::new();
    for mention in mentions::in_code(&source.text, name) {
        let columns = listed.get(&mention.line);
        let is_listed = columns.is_some_and(|columns| columns.iter().any(|column| mention.columns().contains(column)));
        let judgement = match subject.judge(document, &mention)? {
            Judgement::Open | Judgement::Other if is_listed => Judgement::Use,
            judgement => judgement,
        };
        // Where SAP points at one name in a line, it means no other that it cannot explain.
        let is_in_listed_line = columns.is_some_and(Vec::is_empty) || index.without_lines.contains(&document.object);
        if judgement != Judgement::Other {
            candidates.push(Candidate { document, source, mention, judgement, is_in_listed_line });
        }
    }
    Ok(candidates)
}

/// The lines that SAP lists, each with the columns of its direct uses. They must be lines of this very text.
fn listed_lines(
    document: &Document,
    source: &Source,
    name: &str,
    index: &Index,
) -> Result<BTreeMap<usize, Vec<usize>>> {
    let mut listed: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    let Some(usages) = index.lines.get(document) else { return Ok(listed) };
    if source.is_draft {
        return Err(has_draft(document));
    }
    let (methods, lines) = (methods::all(&source.text), source.text.lines().collect::<Vec<_>>());
    // A line without the name uses it through an alias or a variable.
    for usage in usages.iter().filter(|usage| usage.text.is_empty() || usage.text.to_uppercase().contains(name)) {
        let mut place = usage.place.clone();
        places::count_among(&methods, &mut place);
        let line = place.line.unwrap_or_default() as usize;
        if !line.checked_sub(1).and_then(|at| lines.get(at)).is_some_and(|text| text.contains(&usage.text)) {
            let label = place.label().unwrap_or_default();
            return Err(incomplete(format!("SAP lists a use at {label}, but other code stands there")).hint(REBUILD));
        }
        listed.entry(line).or_default().extend(&usage.direct_columns);
    }
    Ok(listed)
}

/// Marks the open candidates whose definition is renamed. Gives the indexes of those that SAP cannot explain.
async fn ask_about_open(
    bench: &Workbench,
    candidates: &mut [Candidate<'_>],
    subject: &impl Subject,
) -> Result<Vec<usize>> {
    let open: Vec<_> = (0..candidates.len()).filter(|at| candidates[*at].judgement == Judgement::Open).collect();
    let questions: Vec<_> = open.iter().map(|at| definition(bench, &candidates[*at])).collect();
    let answers: Vec<_> = stream::iter(questions).buffered(bench.sap.reads_at_once()).try_collect().await?;
    let (mut undecided, mut uses) = (Vec::new(), BTreeSet::new());
    for (at, answer) in open.into_iter().zip(answers) {
        match answer {
            Some(place) if leads_to_renamed(&place, candidates, subject) => drop(uses.insert(at)),
            Some(_) => {}
            None => undecided.push(at),
        }
    }
    uses.into_iter().for_each(|at| candidates[at].judgement = Judgement::Use);
    Ok(undecided)
}

fn leads_to_renamed(place: &Place, candidates: &[Candidate], subject: &impl Subject) -> bool {
    let Some(document) = &place.document else { return false };
    let there: Vec<_> = candidates.iter().filter(|it| it.document == document).collect();
    let mut place = place.clone();
    if let Some(any) = there.first().filter(|_| place.method.is_some()) {
        places::count_among(&methods::all(&any.source.text), &mut place);
    }
    let in_line: Vec<_> =
        there.iter().filter(|it| Some(it.mention.line) == place.line.map(|line| line as usize)).collect();
    let column = place.column.map(|column| column as usize - 1);
    match in_line.iter().find(|it| column.is_some_and(|column| it.mention.columns().contains(&column))) {
        Some(exact) => exact.is_renamed(),
        None => subject.is_whole(&document.object) || in_line.iter().any(|it| it.judgement == Judgement::Own),
    }
}

/// `None` if SAP answers that it cannot tell.
async fn definition(bench: &Workbench, candidate: &Candidate<'_>) -> Result<Option<Place>> {
    let asked = async {
        let cursor = cursor(bench, candidate.document, &candidate.source.text, &candidate.mention).await?;
        navigation::target(&bench.sap, &cursor, false).await
    };
    match asked.await {
        Ok(uri) => Ok(Some(Place::parse(&uri))),
        Err(error) if error.status() == Some(400) || matches!(error.code, Code::NotFound | Code::NotSupported) => {
            Ok(None)
        }
        Err(error) => Err(error.context(format!("nothing was renamed: {}", candidate.label()))),
    }
}

pub(super) async fn cursor(bench: &Workbench, document: &Document, text: &str, mention: &Mention) -> Result<Cursor> {
    let main_program = check::main_program(&bench.sap, &document.object).await?;
    Ok(Cursor {
        document: document.clone(),
        source: text.into(),
        span: Span { line: mention.line, start: mention.column, end: mention.columns().end },
        main_program: main_program.and_then(|uri| Object::from_url(&uri).ok()),
    })
}
