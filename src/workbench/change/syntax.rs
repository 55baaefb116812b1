//! SAP's syntax check of the new texts, before any is saved.

use futures_util::future::try_join_all;

use super::context::TransactionContext;
use super::phases::Planned;
use super::report::located;
use crate::abap::document::DocumentKey;
use crate::adt::check::{self, Finding, Subject};
use crate::adt::metadata::Metadata;
use crate::error::{Code, Error, Result};
use crate::text::count;
use crate::workbench::journal::Action;

/// `None` if nothing was checked. SAP checks one text against what is stored, so only a change of one text
/// can be judged beforehand.
pub(super) async fn check(
    context: &TransactionContext<'_>,
    items: &[Planned],
    notes: &mut Vec<String>,
) -> Result<Option<Vec<Finding>>> {
    let TransactionContext { bench, options, .. } = context;
    // A main program may name includes that do not exist yet.
    let can_be_checked = |item: &&Planned| {
        item.action == Action::Update && item.new_includes.is_empty() && item.object().kind.has_syntax()
    };
    let existing = items.iter().filter(can_be_checked);
    let mut texts: Vec<_> =
        existing.flat_map(|item| item.due_writes().into_iter().map(move |write| (item, write))).collect();
    texts.retain(|(_, (key, _))| *key != DocumentKey::Attributes);
    let is_alone = texts.len() == 1 && items.iter().filter(|item| item.has_work()).count() == 1;
    if options.skips_syntax_check || !(is_alone || options.dry_run) {
        return Ok(None);
    }
    let checks = texts.iter().map(|(item, (key, text))| async move {
        let (document, main_program) = (&item.object().document(*key), item.main_program.as_deref());
        let has_draft = item.metadata.as_ref().is_some_and(Metadata::has_draft);
        match check::check(&bench.sap, Subject { document, text: Some(text), main_program, has_draft }).await {
            // SAP cannot check some texts alone, such as an include that no program uses.
            Err(error) if matches!(error.code, Code::NotFound | Code::NotSupported) => Ok(Err(error.message)),
            findings => findings.map(Ok),
        }
    });
    let mut all: Option<Vec<Finding>> = None;
    for verdict in try_join_all(checks.collect::<Vec<_>>()).await? {
        match verdict {
            Ok(findings) => all.get_or_insert_default().extend(findings),
            Err(reason) => notes.push(format!("The syntax was not checked: {reason}.")),
        }
    }
    let errors: Vec<_> = all.iter().flatten().filter(|finding| finding.is_error()).collect();
    if errors.is_empty() || options.dry_run {
        return Ok(all);
    }
    let lines = located(options, errors.iter().map(|error| (&*error.uri, error.line, &*error.text)));
    let message = format!("the new text has {}, so nothing was changed{lines}", count(errors.len(), "syntax error"));
    Err(Error::new(Code::SyntaxError, message)
        .hint("Correct it. If it needs a change elsewhere as well, make both with ApplyChanges.")
        .detail("syntaxErrors", errors))
}
