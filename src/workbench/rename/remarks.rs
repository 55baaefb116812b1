//! The mentions in comments and literals, which a rename lists and leaves alone.

use serde::Serialize;

use super::sources::Sources;
use crate::abap::kind::Content;
use crate::abap::mentions::{self, Remark};
use crate::abap::object::Document;
use crate::text::excerpt;

#[derive(Debug, Serialize)]
pub struct LeftMention {
    pub file: String,
    pub line: usize,
    /// `literal` or `comment`.
    pub kind: &'static str,
    pub text: String,
}

/// Literals first, since code may depend on them. A member's name is often a plain word too, so outside related
/// documents it counts only as a whole literal.
pub(super) fn list(sources: &Sources, is_related: impl Fn(&Document, &str) -> bool) -> Vec<LeftMention> {
    let mut all = Vec::new();
    for (document, source) in &sources.all {
        let (text, name) = (&source.text, &sources.old);
        let mut remarks = match document.object.kind.spec().content {
            Content::Abap => mentions::remarks(text, name),
            Content::Cds => mentions::remarks_in_definition(text, name),
            Content::Text => mentions::in_text(text, 1, false, name),
            _ => Vec::new(),
        };
        if !remarks.is_empty() && !is_related(document, text) {
            remarks.retain(|remark| remark.is_whole_literal);
        }
        remarks.dedup_by_key(|remark| (remark.line, remark.is_comment));
        let lines: Vec<_> = text.lines().collect();
        all.extend(remarks.into_iter().map(|Remark { line, is_comment, .. }| LeftMention {
            file: document.file_name(),
            line,
            kind: if is_comment { "comment" } else { "literal" },
            text: excerpt(lines.get(line - 1).map_or("", |text| text.trim()), 120),
        }));
    }
    all.sort_by_key(|mention| mention.kind == "comment");
    all
}
