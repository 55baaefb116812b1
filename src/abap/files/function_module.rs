//! A function module's file, which has the signature as a comment.

use crate::abap::lexer::{TokenKind, lex};
use crate::abap::signature::{self, Header, Parameter, Section, Typing};

const RULE: &str = "*\"----------------------------------------------------------------------\n";
const TITLE: &str = "*\"*\"Local Interface:\n";
/// ADT's text has blank lines in place of the two rules and the title, so that line numbers are the same in both.
const PADDING: usize = 3;
/// The comment has TABLES before CHANGING, unlike ADT.
pub(super) const COMMENT_ORDER: [Section; 6] =
    [Section::Importing, Section::Exporting, Section::Tables, Section::Changing, Section::Exceptions, Section::Raising];

pub fn file_of(text: &str) -> String {
    // A text that still has the comment must come to the same spelling as one that has the statement.
    let is_bare = Header::of(text).is_some_and(|header| header.declarations.is_empty());
    let spelt = is_bare.then(|| signature::complete("", &text_of(text)).ok()).flatten();
    with_commented_signature(spelt.as_deref().unwrap_or(text)).unwrap_or_else(|| text.into())
}

/// The comment stays, and the change spells it out.
pub fn text_of(file: &str) -> String {
    let (head, below) = file.split_at(Header::of(file).map_or(0, |header| header.below));
    match signature::split_comment(below) {
        ("", _) => file.into(),
        (comment, body) => format!("{head}{comment}{}{body}", "\n".repeat(PADDING)),
    }
}

pub fn round_trip(file: &str) -> String {
    file_of(&signature::complete("", &text_of(file)).unwrap_or(file.into()))
}

/// `None` for a signature that the comment could not hold in full. The file then keeps ADT's form.
fn with_commented_signature(text: &str) -> Option<String> {
    let header = Header::of(text)?;
    let parameters = header.parameters(text)?;
    let mut pragmas = String::new();
    for token in lex(&text[..header.statement.end]).trivia {
        match token.kind {
            _ if token.start < header.statement.start || signature::is_generated(&token) => {}
            TokenKind::Pragma if token.start < header.declarations.start => pragmas += &format!(" {}", token.text),
            _ => return None,
        }
    }
    let line_end = text[header.statement.end..header.below].strip_suffix('\n')?;
    let mut body = Some(&text[header.below..]).filter(|body| !body.starts_with("*\"--"))?;
    for _ in 0..PADDING {
        body = body.strip_prefix('\n').unwrap_or(body);
    }
    let mut comment = String::new();
    for section in COMMENT_ORDER {
        let lines: String = parameters.iter().filter(|p| p.section == section).map(comment_line).collect();
        if !lines.is_empty() {
            comment += &format!("*\"  {}\n{lines}", section.keyword());
        }
    }
    // The case of the name depends on the system, not on what was saved.
    let (above, name) = (&text[..header.statement.start], text[header.name].to_lowercase());
    Some(format!("{above}FUNCTION {name}{pragmas}.{line_end}\n{RULE}{TITLE}{comment}{RULE}{body}"))
}

fn comment_line(parameter: &Parameter) -> String {
    let Parameter { section, name, typing, .. } = parameter;
    let name = match parameter {
        Parameter { is_by_value: true, .. } => format!("VALUE({name})"),
        Parameter { is_resumable: true, .. } => format!(" RESUMABLE({name})"),
        _ if section.has_passing() => format!("REFERENCE({name})"),
        _ => format!(" {name}"),
    };
    let typing = match typing {
        Typing::Untyped => String::new(),
        Typing::Like(row) if *section == Section::Tables => format!(" STRUCTURE  {row}"),
        Typing::Like(field) => format!(" LIKE  {field}"),
        Typing::Type(name) => match name.strip_prefix("REF TO ") {
            Some(target) => format!(" TYPE REF TO  {target}"),
            None => format!(" TYPE  {name}"),
        },
    };
    format!("*\"     {name}{typing}{}\n", parameter.optionality())
}
