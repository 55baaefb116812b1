//! A fault in a source or a statement, and its place.

use crate::abap::lexer::Token;

#[derive(Debug, PartialEq)]
pub struct Problem {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 0.
    pub column: usize,
    pub text: String,
}

impl Problem {
    pub fn at_start(text: impl Into<String>) -> Self {
        Self { line: 1, column: 0, text: text.into() }
    }

    pub fn at(token: &Token, text: impl Into<String>) -> Self {
        Self { line: token.line, column: token.column, text: text.into() }
    }
}
