//! The declaration of the name under the cursor.

use std::sync::{Arc, LazyLock};

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};
use regex::Regex;

use super::file::File;
use super::folder::{Folder, Target};
use super::session::Session;
use super::{by_name, definition};
use crate::abap::outline::Symbol;

const MAX_LINES: usize = 60;
static DOC_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"</?(p|h[1-3]|em|strong|ul|ol|li|br)\b[^>]*>").expect("the pattern is fixed"));

/// An editor asks whenever the mouse rests, so a failure is only no answer.
pub async fn at(session: &Session, file: &Arc<File>, position: Position) -> Option<Hover> {
    let name = file.name_at(position)?;
    let mut target = definition::find(session, file, name, false).await.ok()??;
    if target.file.symbol_named_at(target.span()).is_some_and(|symbol| symbol.is_implementation) {
        target = by_name::find(&Folder::around(session, file), &target.file, target.span()).unwrap_or(target);
    }
    let symbol = target.file.symbol_named_at(target.span());
    let code = shortened(&declaration(&target, symbol));
    let about = [symbol.map(|symbol| abap_doc(&target.file, symbol)), origin(&target, symbol)];
    let about: Vec<_> = about.into_iter().flatten().filter(|text| !text.is_empty()).collect();

    let hover = session.capabilities.text_document.as_ref().and_then(|it| it.hover.as_ref());
    let formats = hover.and_then(|hover| hover.content_format.as_ref());
    let content = if formats.is_some_and(|formats| formats.contains(&MarkupKind::Markdown)) {
        let fence = "`".repeat(code.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
        let language = if target.file.is_abap() { "abap" } else { "" };
        let about: String = about.iter().map(|text| format!("\n\n{}", as_markdown(text))).collect();
        MarkupContent { kind: MarkupKind::Markdown, value: format!("{fence}{language}\n{code}\n{fence}{about}") }
    } else {
        MarkupContent { kind: MarkupKind::PlainText, value: [vec![code], about].concat().join("\n\n") }
    };
    Some(Hover { contents: HoverContents::Markup(content), range: Some(file.range(name)) })
}

fn declaration(target: &Target, symbol: Option<&Symbol>) -> String {
    let source = &target.file.source;
    match (symbol, target.name) {
        (Some(symbol), _) if symbol.kind.may_be_structure() => {
            let keyword = symbol.declaration.split(' ').next().unwrap_or_default();
            let component = |it: &Symbol| format!("\n  {}", it.declaration.trim_start_matches(keyword).trim_start());
            symbol.signature() + &symbol.children.iter().map(component).collect::<String>()
        }
        (Some(symbol), _) => symbol.signature(),
        (None, Some(name)) if !is_own_name(target) => source.line(name.line).trim().into(),
        (None, _) => source.content.clone(),
    }
}

fn is_own_name(target: &Target) -> bool {
    let name = target.file.source.slice(target.span());
    name.is_empty() || target.file.document().is_ok_and(|it| it.object.name.as_str().eq_ignore_ascii_case(name))
}

fn shortened(code: &str) -> String {
    let mut lines: Vec<_> = code.lines().take(MAX_LINES).collect();
    lines.extend(code.lines().nth(MAX_LINES).map(|_| "…"));
    lines.join("\n")
}

/// The `"!` lines above a declaration, without their tags.
fn abap_doc(file: &File, symbol: &Symbol) -> String {
    let above = (1..*symbol.lines.start()).rev().map(|line| file.source.line(line).trim());
    let mut lines: Vec<&str> = above.map_while(|line| line.strip_prefix("\"!")).take(MAX_LINES).collect();
    lines.reverse();
    let text = lines.into_iter().map(str::trim).collect::<Vec<_>>().join("\n");
    DOC_TAG.replace_all(&text, "").trim().to_owned()
}

fn origin(target: &Target, symbol: Option<&Symbol>) -> Option<String> {
    let document = target.file.document().ok()?;
    let Some(symbol) = symbol else { return Some(document.to_string()) };
    let visibility = symbol.visibility.map(|visibility| format!("{} ", visibility.label())).unwrap_or_default();
    Some(format!("{visibility}{} in {document}", symbol.kind.label()))
}

/// A comment stays text: it makes no link, image or markup.
fn as_markdown(text: &str) -> String {
    let escaped = |c: char| if "\\`*[]<".contains(c) { format!("\\{c}") } else { c.to_string() };
    text.chars().map(escaped).collect::<String>().replace('\n', "  \n")
}
