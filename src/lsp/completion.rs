//! SAP's proposals for the name being typed, or without SAP the names that the folder's files declare.

use std::collections::HashSet;
use std::sync::Arc;

use lsp_types::{CompletionItem, CompletionList, CompletionParams, CompletionTriggerKind, TextEdit};
use serde::Deserialize;
use serde_json::json;

use super::by_name::{self, Declared};
use super::file::File;
use super::folder::Folder;
use super::sap::PATIENCE;
use super::session::Session;
use super::text::is_name_char;
use crate::abap::outline::Visibility;
use crate::abap::symbol::Span;
use crate::error::{Error, Result};

/// The last characters of `->`, `=>`, `-` and `~`.
pub const TRIGGERS: [&str; 3] = [">", "-", "~"];

#[derive(Deserialize)]
struct Proposals {
    items: Vec<Proposal>,
    /// There is one if SAP has more.
    #[serde(default)]
    notes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Proposal {
    identifier: String,
    prefix_length: usize,
}

pub async fn at(session: &Session, file: &Arc<File>, params: CompletionParams) -> CompletionList {
    let cursor = file.text.cursor(params.text_document_position.position);
    let before = file.text.slice(Span { start: 0, ..cursor });
    let is_triggered = params.context.is_some_and(|it| it.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER);
    // A function module's signature is a comment in its file.
    let is_in_signature = file.text.line(cursor.line) != file.source.line(cursor.line);
    if is_in_signature || (is_triggered && !ends_with_selector(before)) {
        return CompletionList::default();
    }
    let length = before.chars().rev().take_while(|c| is_name_char(*c) || *c == '<').count();
    let typed = Span { start: cursor.start - length, ..cursor };
    // An editor asks at each key, so a failure is not shown here. The file's diagnostic has its cause.
    match tokio::time::timeout(PATIENCE, ask_sap(session, file, typed)).await {
        Ok(Ok(list)) => list,
        _ => from_files(session, file, typed),
    }
}

/// `a > b` and `a - b` have the same characters.
fn ends_with_selector(before: &str) -> bool {
    let owner = ["->", "=>", "-", "~"].into_iter().find_map(|selector| before.strip_suffix(selector));
    owner.is_some_and(|owner| owner.ends_with(|c| is_name_char(c) || ")]>".contains(c)))
}

async fn ask_sap(session: &Session, file: &File, typed: Span) -> Result<CompletionList> {
    let (url, source) = (file.document()?.uri(), &file.source.content);
    let arguments = json!({"source_url": url, "source": source, "line": typed.line, "column": typed.end});
    let reply = session.sap_for(file)?.call_by_name("CodeCompletion", arguments).await?;
    let Proposals { items, notes } = serde_json::from_value(reply).map_err(Error::internal)?;
    // SAP proposes in upper case, whatever the code around it looks like.
    let is_upper_case = file.text.slice(typed).chars().any(char::is_uppercase);
    let convert = |Proposal { identifier, prefix_length }| {
        let start = if prefix_length > 0 { typed.end.saturating_sub(prefix_length) } else { typed.start };
        let name = if is_upper_case || !file.is_abap() { identifier } else { identifier.to_lowercase() };
        item(file, Span { start, ..typed }, name)
    };
    Ok(CompletionList { is_incomplete: !notes.is_empty(), items: items.into_iter().map(convert).collect() })
}

fn from_files(session: &Session, file: &Arc<File>, typed: Span) -> CompletionList {
    let (prefix, mut seen) = (file.text.slice(typed).to_lowercase(), HashSet::new());
    let object = |file: &File| file.document().ok().map(|document| document.object.clone());
    let mut names =
        by_name::candidates(&Folder::around(session, file), file, file.source.offset(typed.line, typed.start));
    names.retain(|Declared { file: other, symbol }| {
        let is_visible = symbol.visibility != Some(Visibility::Private) || object(other) == object(file);
        let name = symbol.name.to_lowercase();
        is_visible && name.starts_with(&prefix) && seen.insert(name)
    });
    let convert =
        |Declared { symbol, .. }| CompletionItem { detail: Some(symbol.declaration), ..item(file, typed, symbol.name) };
    CompletionList { is_incomplete: false, items: names.into_iter().map(convert).collect() }
}

fn item(file: &File, replaced: Span, name: String) -> CompletionItem {
    let edit = TextEdit::new(file.text.range(replaced), name.clone());
    CompletionItem { label: name, text_edit: Some(edit.into()), ..CompletionItem::default() }
}
