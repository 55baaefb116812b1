//! SAP's pretty printer, as edits to the lines that it changes.

use lsp_types::TextEdit;
use serde_json::json;
use similar::DiffTag;

use super::file::File;
use super::line_map::compare;
use super::sap::unless_silent;
use super::session::Session;
use crate::abap::lexer::lex;
use crate::error::{Error, Result};

pub async fn edits(session: &Session, file: &File) -> Result<Option<Vec<TextEdit>>> {
    if !file.is_abap() || session.copies.is_copy(file) {
        return Ok(None);
    }
    if !file.conflicts().is_empty() {
        return Err(Error::invalid("a file with conflict markers is not formatted").hint("Settle the conflict first."));
    }
    let text = &file.text;
    let reply =
        unless_silent(session.sap_for(file)?.call_by_name("PrettyPrint", json!({"source": text.content}))).await?;
    // SAP does not keep the line ends at the end of a text.
    let ending = &text.content[text.content.trim_end_matches('\n').len()..];
    let formatted = reply["source"].as_str().unwrap_or_default().trim_end_matches('\n').to_owned() + ending;
    if code_of(&formatted) != code_of(&text.content) {
        return Err(Error::sap("SAP's pretty printer changed more than layout and letter case, so the file was kept")
            .hint("Correct the file's syntax errors, and try again."));
    }

    let [old, new] = [&text.content, &formatted].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let changes = compare(&old, &new).into_iter().filter(|step| step.tag() != DiffTag::Equal);
    let edits = changes.map(|step| {
        let bytes = text.offset(step.old_range().start + 1, 0)..text.offset(step.old_range().end + 1, 0);
        TextEdit::new(text.range_of(&bytes), new[step.new_range()].concat().replace('\n', text.line_end))
    });
    Ok(Some(edits.collect()))
}

fn code_of(source: &str) -> String {
    lex(source).tokens.iter().flat_map(|token| token.text.split_whitespace()).collect::<String>().to_lowercase()
}
