//! Where one name stands in a text, and what its neighbours tell about it.

mod definitions;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

pub use self::definitions::{has_unexplained, in_definition, remarks_in_definition};
use super::lexer::{Lexed, Token, TokenKind, lex};
use super::rewrite::splice;

/// The name as code.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub bytes: Range<usize>,
    /// From 1.
    pub line: usize,
    /// In characters, from 0.
    pub column: usize,
    pub form: Form,
    pub is_in_macro: bool,
}

/// Names are upper case.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Bare,
    /// `name( … )`
    Called,
    /// `name=>…` or `name~…`
    Qualifier,
    /// `zif~name`
    OfInterface(String),
    /// `zcl=>name`
    OfClass(String),
    /// `reference->name`
    OfInstance,
    /// `CALL FUNCTION 'NAME'`
    Function,
}

impl Mention {
    pub fn columns(&self) -> Range<usize> {
        self.column..self.column + self.bytes.len()
    }
}

/// The name where no compiler resolves it.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub line: usize,
    /// Otherwise it is in a literal, a template or native SQL.
    pub is_comment: bool,
    /// The literal holds nothing but this name, perhaps with its class, as a dynamic call needs it.
    pub is_whole_literal: bool,
}

/// In source order. A component, as in `row-name`, is not the name.
pub fn in_code(source: &str, name: &str) -> Vec<Mention> {
    let lexed = lex(source);
    let (tokens, calls, mut found, mut is_in_macro) = (&lexed.tokens, function_calls(&lexed, name), Vec::new(), false);
    for (at, token) in tokens.iter().enumerate() {
        let before = |distance: usize| tokens.get(at.checked_sub(distance)?);
        let follows = |word| before(1).is_some_and(|previous| previous.is(word));
        if before(1).is_none_or(|previous| previous.kind == TokenKind::Period) {
            is_in_macro = token.is("DEFINE") || (is_in_macro && !token.is("END-OF-DEFINITION"));
        }
        let mut add = |offset: usize, form| {
            let (start, column) = (token.start + offset, token.column + token.text[..offset].chars().count());
            found.push(Mention { bytes: start..start + name.len(), line: token.line, column, form, is_in_macro });
        };
        if calls.contains(&token.start) {
            add(1, Form::Function);
        }
        let word = token.text.split('-').next().filter(|_| token.kind == TokenKind::Word).unwrap_or_default();
        let (first, member) = word.split_once('~').map_or((word, None), |(first, member)| (first, Some(member)));
        if first.eq_ignore_ascii_case(name) {
            let precedes =
                |sign| tokens.get(at + 1).is_some_and(|next| next.is(sign) && next.start == token.range().end);
            let form = match before(2) {
                _ if member.is_some() || precedes("=>") => Form::Qualifier,
                Some(class) if follows("=>") => Form::OfClass(class.text.to_uppercase()),
                _ if follows("->") => Form::OfInstance,
                _ if precedes("(") => Form::Called,
                _ => Form::Bare,
            };
            add(0, form);
        }
        if member.is_some_and(|member| member.eq_ignore_ascii_case(name)) {
            add(first.len() + 1, Form::OfInterface(first.to_uppercase()));
        }
    }
    found
}

/// The offsets of the literals with which this function module is called, also in a chain.
fn function_calls(lexed: &Lexed, name: &str) -> HashSet<usize> {
    let called = lexed
        .statements()
        .into_iter()
        .filter_map(|statement| statement.get(statement.tokens().position(|token| token.is("FUNCTION"))? + 1));
    let is_it = |token: &&Token| {
        token.kind == TokenKind::Literal && token.text.trim_matches(['\'', '`']).eq_ignore_ascii_case(name)
    };
    called.filter(is_it).map(|token| token.start).collect()
}

/// In source order, one for each line of a comment or literal that holds the name as a word.
pub fn remarks(source: &str, name: &str) -> Vec<Remark> {
    let lexed = lex(source);
    let calls = function_calls(&lexed, name);
    let texts = lexed.tokens.iter().filter(|token| {
        matches!(token.kind, TokenKind::Literal | TokenKind::Template | TokenKind::Native)
            && !calls.contains(&token.start)
    });
    let comments = lexed.trivia.iter().filter(|token| token.kind == TokenKind::Comment);
    let all = texts.chain(comments);
    let mut found: Vec<_> =
        all.flat_map(|token| in_text(token.text, token.line, token.kind == TokenKind::Comment, name)).collect();
    found.sort_by_key(|remark| remark.line);
    found
}

/// For a comment or literal that begins in `first_line`.
pub fn in_text(text: &str, first_line: usize, is_comment: bool, name: &str) -> Vec<Remark> {
    let is_name = |word: &str| word.eq_ignore_ascii_case(name);
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || (c == '/' && name.contains('/'));
    let lines = text.lines().zip(first_line..).filter(|(line, _)| line.split(|c| !is_part(c)).any(is_name));
    let last = text.trim_matches(['\'', '`', '|']).rsplit(['~', '>']).next();
    let is_whole_literal = !is_comment && last.is_some_and(is_name);
    lines.map(|(_, line)| Remark { line, is_comment, is_whole_literal }).collect()
}

/// Puts `new` in each of these places, which are in order, in the letter case that it finds there.
pub fn renamed(source: &str, places: impl IntoIterator<Item = Range<usize>>, new: &str) -> String {
    let edit = |place: Range<usize>| {
        let is_lower = source[place.clone()].contains(char::is_lowercase);
        (place, if is_lower { new.to_lowercase() } else { new.to_uppercase() })
    };
    splice(source, places.into_iter().map(edit))
}
