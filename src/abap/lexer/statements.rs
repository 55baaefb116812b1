//! Groups tokens into statements, with chains spelt out.

use std::ops::Range;

use super::{Lexed, Token, TokenKind};

/// One statement. `DATA: a, b.` gives two, which share the prefix `DATA`.
#[derive(Debug, Clone, Copy)]
pub struct Statement<'a> {
    /// What stands before the chain's colon.
    pub prefix: &'a [Token<'a>],
    pub own: &'a [Token<'a>],
    /// The period, the chain's comma or the native body; none if the source ends first.
    pub end: Option<&'a Token<'a>>,
    /// The first own token, or the prefix's if there is none: where to point a reader.
    pub anchor: &'a Token<'a>,
}

impl<'a> Statement<'a> {
    pub fn tokens(&self) -> impl Iterator<Item = &'a Token<'a>> + use<'a> {
        self.prefix.iter().chain(self.own)
    }

    pub fn get(&self, index: usize) -> Option<&'a Token<'a>> {
        match index.checked_sub(self.prefix.len()) {
            Some(own) => self.own.get(own),
            None => self.prefix.get(index),
        }
    }

    /// Whether the token at `index` is this word, in any letter case.
    pub fn has(&self, index: usize, word: &str) -> bool {
        self.get(index).is_some_and(|token| token.is(word))
    }

    /// Whether it starts with these words, and does not assign to a variable of that name.
    pub fn starts_with(&self, words: &[&str]) -> bool {
        let assigns = self.has(1, "=")
            || self
                .get(0)
                .zip(self.get(1))
                .is_some_and(|(name, next)| next.kind == TokenKind::Symbol && next.start == name.range().end);
        !assigns && words.iter().enumerate().all(|(i, word)| self.has(i, word))
    }

    /// The bytes from the first token, a chain's prefix included, to the end mark.
    pub fn range(&self) -> Range<usize> {
        let last = self.end.or(self.own.last()).or(self.prefix.last());
        self.get(0).unwrap_or(self.anchor).start..last.unwrap_or(self.anchor).range().end
    }
}

impl Lexed<'_> {
    /// All statements but the empty ones. A native body is a statement of one token.
    pub fn statements(&self) -> Vec<Statement<'_>> {
        let mut statements = Vec::new();
        let mut add = |prefix, own, end| statements.extend(statement(prefix, own, end));
        let mut prefix = None;
        let (mut start, mut depth) = (0, 0_usize);
        for (at, token) in self.tokens.iter().enumerate() {
            let own = &self.tokens[start..at];
            match token.kind {
                TokenKind::Colon => prefix = Some(own),
                TokenKind::Period => add(prefix.take(), own, Some(token)),
                TokenKind::Comma if prefix.is_some() && depth == 0 => add(prefix, own, Some(token)),
                TokenKind::Native => add(None, std::slice::from_ref(token), Some(token)),
                _ => {
                    depth += usize::from(token.is("("));
                    depth = depth.saturating_sub(usize::from(token.is(")")));
                    continue;
                }
            }
            (start, depth) = (at + 1, 0);
        }
        add(prefix, &self.tokens[start..], None);
        statements
    }
}

fn statement<'a>(
    prefix: Option<&'a [Token<'a>]>,
    own: &'a [Token<'a>],
    end: Option<&'a Token<'a>>,
) -> Option<Statement<'a>> {
    let prefix = prefix.unwrap_or_default();
    Some(Statement { prefix, own, end, anchor: own.first().or(prefix.first())? })
}
