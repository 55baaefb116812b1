//! The checks of the open files: when SAP and abaplint are asked, and how SAP's findings are shown.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{Either, select};
use lsp_types::{Diagnostic, DiagnosticSeverity, Range};

use super::file::File;
use super::lint;
use super::sap::is_outage;
use super::session::Session;
use super::wire::describe;
use crate::abap::object::Document;
use crate::abap::symbol::Span;
use crate::error::{Code, Result};
use crate::tools::read::check::Finding;
use crate::workbench::lint::Finding as LintFinding;

/// How long the typing must pause before SAP is asked.
pub const TYPING_PAUSE: Duration = Duration::from_millis(400);
/// How long one check's findings wait for the other's, so that the editor need not show two lists in a row.
const WAIT_FOR_OTHER: Duration = Duration::from_millis(300);
const FIRST_RETRY: Duration = Duration::from_secs(2);
const LONGEST_RETRY: Duration = Duration::from_secs(30);

/// Checks a file after a delay, in place of any check of it that is waiting or running.
pub fn schedule(session: &Arc<Session>, file: Arc<File>, delay: Duration) {
    let Some(token) = session.begin_check(&file) else { return };
    let session = session.clone();
    tokio::spawn(token.run_until_cancelled_owned(async move {
        tokio::time::sleep(delay).await;
        check(&session, &file).await;
    }));
}

/// Neither of the two checks holds back the other's findings for long.
async fn check(session: &Session, file: &Arc<File>) {
    let publish = |of_sap: &[Diagnostic], linted: &Result<Vec<LintFinding>>| {
        let of_lint = match linted {
            Ok(findings) => lint::beside(of_sap, findings),
            Err(error) => vec![own(file, 1, DiagnosticSeverity::WARNING, &format!("Not linted: {}", describe(error)))],
        };
        session.publish(file, [of_sap, &of_lint].concat());
    };
    let is_empty = |linted: &Result<Vec<LintFinding>>| linted.as_ref().is_ok_and(Vec::is_empty);
    let is_linted = is_checked(session, file) && file.document().is_ok() && file.conflicts().is_empty();
    let linting = pin!(async { if is_linted { lint::findings(session, file).await } else { Ok(Vec::new()) } });
    match select(pin!(of(session, file)), linting).await {
        Either::Left((of_sap, mut linting)) => match tokio::time::timeout(WAIT_FOR_OTHER, &mut linting).await {
            Ok(linted) => publish(&of_sap, &linted),
            Err(_) => {
                publish(&of_sap, &Ok(Vec::new()));
                Some(linting.await).filter(|linted| !is_empty(linted)).inspect(|linted| publish(&of_sap, linted));
            }
        },
        Either::Right((linted, mut asking)) => match tokio::time::timeout(WAIT_FOR_OTHER, &mut asking).await {
            Ok(of_sap) => publish(&of_sap, &linted),
            Err(_) => {
                if !is_empty(&linted) {
                    publish(&[], &linted);
                }
                publish(&asking.await, &linted);
            }
        },
    }
}

fn own(file: &File, line: usize, severity: DiagnosticSeverity, message: &str) -> Diagnostic {
    diagnostic(file.text.range(file.text.code_of(line)), severity, "vsp", message)
}

/// While SAP is unreachable, tries it now and then. Once it is back, checks every open file.
pub async fn resume_after_outages(session: Arc<Session>) {
    loop {
        session.sap.wait_until_down().await;
        let mut delay = FIRST_RETRY;
        while tokio::time::timeout(delay, session.sap.wait_until_up()).await.is_err() {
            delay = LONGEST_RETRY.min(delay * 2);
            if !session.sap.is_unreachable() {
                continue;
            }
            session.sap.allow_one_try();
            let is_checked = |file: &Arc<File>| is_checked(&session, file) && file.document().is_ok();
            if let Some(file) = session.open_files().into_iter().find(is_checked) {
                let _ = ask_sap(&session, &file).await;
            }
        }
        session.open_files().into_iter().for_each(|file| schedule(&session, file, Duration::ZERO));
    }
}

fn is_checked(session: &Session, file: &File) -> bool {
    let has_syntax = file.document().map_or(file.is_abap(), |document| document.object.kind.has_syntax());
    has_syntax && file.path.is_absolute() && !session.copies.is_copy(file)
}

async fn of(session: &Session, file: &File) -> Vec<Diagnostic> {
    let own = |line, severity, message: &str| own(file, line, severity, message);
    let conflicts = file.conflicts();
    if !conflicts.is_empty() {
        let message = "Conflict: keep what should stay and remove the markers, then run `vsp resolve` on the file. \
                       Until the markers are gone, the file is not checked.";
        return conflicts.into_iter().map(|line| own(line, DiagnosticSeverity::ERROR, message)).collect();
    }
    if !is_checked(session, file) {
        return Vec::new();
    }
    match (ask_sap(session, file).await, file.document()) {
        (Ok(findings), _) => shown(file, findings),
        (Err(error), Ok(document)) if error.code == Code::NotFound => {
            let message = format!("Not checked: {} is not in SAP yet. Create it with `vsp push`.", document.object);
            vec![own(1, DiagnosticSeverity::INFORMATION, &message)]
        }
        // The editor was told when it began.
        (Err(error), _) if is_outage(&error) && session.sap_for(file).is_ok() => Vec::new(),
        (Err(error), _) => vec![own(1, DiagnosticSeverity::WARNING, &format!("Not checked: {}", describe(&error)))],
    }
}

async fn ask_sap(session: &Session, file: &File) -> Result<Vec<Finding>> {
    Ok(session.sap_for(file)?.check(file).await?.items)
}

/// SAP checks the whole object. An error in another of its files is shown in the first line, and a warning is not.
fn shown(file: &File, findings: Vec<Finding>) -> Vec<Diagnostic> {
    let place = |finding: Finding| match Document::from_url(&finding.uri).ok().filter(|it| !file.holds(it)) {
        Some(other) => finding.is_error().then(|| {
            let text = format!("{}:{}, as it is in SAP: {}", other.file_name(), finding.line.max(1), finding.text);
            (file.source.code_of(1), Finding { text, ..finding })
        }),
        None => {
            let (line, start) = ((finding.line as usize).clamp(1, file.source.line_count()), finding.offset as usize);
            let word = file.source.word_at(Span { line, start, end: start });
            Some((word.unwrap_or_else(|| file.source.code_of(line)), finding))
        }
    };
    let (spans, findings): (Vec<_>, Vec<_>) = findings.into_iter().filter_map(place).unzip();
    let convert = |(range, finding): (Range, Finding)| {
        let severity = match finding.severity.as_str() {
            _ if finding.is_error() => DiagnosticSeverity::ERROR,
            "W" => DiagnosticSeverity::WARNING,
            _ => DiagnosticSeverity::INFORMATION,
        };
        diagnostic(range, severity, "SAP", &finding.text)
    };
    file.ranges(spans).into_iter().zip(findings).map(convert).collect()
}

fn diagnostic(range: Range, severity: DiagnosticSeverity, source: &str, message: &str) -> Diagnostic {
    Diagnostic::new(range, Some(severity), None, Some(source.into()), message.into(), None, None)
}
