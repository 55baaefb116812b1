//! The words of one statement, and how they nest.

use std::ops::Range;

use crate::abap::lexer::{Token, TokenKind};

/// A token that does not borrow its text, so that it can be kept.
#[derive(Clone, Copy)]
pub struct Word {
    start: u32,
    end: u32,
    line: u32,
    column: u32,
    kind: TokenKind,
    /// No blank stands before it.
    is_joined: bool,
}

impl Word {
    pub fn new(token: &Token, previous: Option<&Token>) -> Self {
        Self {
            start: token.start as u32,
            end: token.range().end as u32,
            line: token.line as u32,
            column: token.column as u32,
            kind: token.kind,
            is_joined: previous.is_some_and(|previous| previous.range().end == token.start),
        }
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A line from 1 and a column from 0.
pub type Position = (usize, usize);

/// Whether the word is in a list that blanks separate.
pub fn is_in(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// What follows `TYPE` or `LIKE`.
pub struct TypeClause {
    /// Where the name starts, and where it ends. A range or a generic table has none that matters.
    pub name: Option<(usize, usize)>,
    pub is_range: bool,
    pub end: usize,
}

#[derive(Clone, Copy)]
pub struct Words<'a> {
    /// The whole source in upper case.
    pub source: &'a str,
    pub all: &'a [Word],
}

impl<'a> Words<'a> {
    pub fn count(self) -> usize {
        self.all.len()
    }

    /// Empty outside the statement.
    pub fn text(self, at: usize) -> &'a str {
        self.all.get(at).and_then(|word| self.source.get(word.bytes())).unwrap_or_default()
    }

    pub fn before(self, at: usize, distance: usize) -> &'a str {
        self.text(at.wrapping_sub(distance))
    }

    pub fn position(self, at: usize) -> Position {
        self.all.get(at).map_or((0, 0), |word| (word.line as usize, word.column as usize))
    }

    pub fn is_of(self, at: usize, kind: TokenKind) -> bool {
        self.all.get(at).is_some_and(|word| word.kind == kind)
    }

    pub fn is_joined(self, at: usize) -> bool {
        self.all.get(at).is_some_and(|word| word.is_joined)
    }

    /// The text of a literal without its quotes.
    pub fn literal(self, at: usize) -> Option<&'a str> {
        self.is_of(at, TokenKind::Literal).then(|| self.text(at).trim_matches(['\'', '`']))
    }

    /// The keyword or macro that the statement starts with. Empty for an assignment or a call.
    pub fn head(self) -> &'a str {
        let assigns = self.text(1) == "=" || (self.text(2) == "=" && self.is_joined(2));
        let continues = self.is_joined(1) && self.is_of(1, TokenKind::Symbol);
        if assigns || continues || !self.is_of(0, TokenKind::Word) { "" } else { self.text(0) }
    }

    pub fn has_bracket(self, at: usize) -> bool {
        self.is_joined(at + 1) && self.text(at + 1) == "("
    }

    /// `name( … )`, unlike the length in `name(3)`.
    pub fn is_call(self, at: usize) -> bool {
        let is_argument = !self.is_joined(at + 2) || self.text(at + 2).starts_with([')', '\'', '`', '|']);
        self.has_bracket(at) && is_argument
    }

    /// The operator before the type in `NEW type( … )` and the like.
    pub fn constructor(self, at: usize) -> Option<&'a str> {
        let start = self.operand_start(at);
        let distance = if matches!(self.before(start, 1), "RESUMABLE" | "SHORTDUMP") { 2 } else { 1 };
        let operator = self.before(start, distance);
        let is_operator =
            is_in(operator, "NEW VALUE CAST CONV COND SWITCH REF EXACT REDUCE FILTER CORRESPONDING THROW")
                && !matches!(self.before(start, distance + 1), "->" | "=>" | "-");
        let is_type = (start..at).all(|between| !matches!(self.text(between), "->" | "("));
        (is_operator && is_type && self.is_call(at)).then_some(operator)
    }

    /// The last word of the type after a constructor operator at this place.
    pub fn constructed(self, at: usize) -> Option<usize> {
        let name = if self.text(at + 2) == "=>" { at + 3 } else { at + 1 };
        (!self.is_joined(at + 1) && self.is_call(name) && self.constructor(name).is_some()).then_some(name)
    }

    pub fn is_template(self, at: usize) -> bool {
        self.is_of(at, TokenKind::Template)
    }

    fn opens(self, at: usize) -> bool {
        matches!(self.text(at), "(" | "[") || (self.is_template(at) && self.text(at).ends_with('{'))
    }

    fn closes(self, at: usize) -> bool {
        matches!(self.text(at), ")" | "]") || (self.is_template(at) && self.text(at).starts_with('}'))
    }

    /// The bracket that is open at, or closed by, this word.
    pub fn opening(self, at: usize) -> Option<usize> {
        let mut depth = 0_usize;
        (0..at).rev().find(|&before| {
            let found = self.opens(before) && depth == 0;
            depth = depth.saturating_sub(usize::from(self.opens(before))) + usize::from(self.closes(before));
            found
        })
    }

    /// The word that closes this bracket or template, or else the last.
    pub fn closing(self, open: usize) -> usize {
        let mut depth = 1_usize;
        let found = (open + 1..self.count()).find(|&at| {
            depth = (depth + usize::from(self.opens(at))).saturating_sub(usize::from(self.closes(at)));
            depth == 0
        });
        found.unwrap_or(self.count().saturating_sub(1)).max(open)
    }

    /// The last word of the operand that starts here, such as `a->b( c )-d[ 1 ]`.
    pub fn operand_end(self, start: usize) -> usize {
        let mut at = self.constructed(start).unwrap_or(start);
        loop {
            if self.opens(at) {
                at = self.closing(at);
            }
            match self.text(at + 1) {
                _ if !self.is_joined(at + 1) => return at,
                _ if matches!(self.text(at), "!" | "@") => at += 1,
                "(" | "[" => at += 1,
                "->" | "=>" | "-" | "+" => at += 2,
                _ => return at,
            }
        }
    }

    /// The first word of the operand that reaches up to here.
    pub fn operand_start(self, end: usize) -> usize {
        let mut at = end;
        while at >= 2 && self.is_joined(at) && matches!(self.before(at, 1), "->" | "=>" | "-") {
            at -= 2;
            while matches!(self.text(at), ")" | "]") {
                let Some(open) = self.opening(at).filter(|&open| self.is_joined(open)) else { return at };
                at = open.saturating_sub(1);
            }
        }
        at
    }

    /// Where each keyword and operand starts, from here to the end of the bracket or statement.
    pub fn operands(self, from: usize) -> impl Iterator<Item = usize> + use<'a> {
        let starts = std::iter::successors(Some(from), move |&at| Some(self.operand_end(at) + 1));
        starts.take_while(move |&at| at < self.count() && !self.closes(at))
    }

    /// The first of these keywords from here on, outside further brackets.
    pub fn find(self, from: usize, keywords: &str) -> Option<usize> {
        self.operands(from).find(|&at| is_in(self.text(at), keywords))
    }

    /// The last of these keywords between two places, outside further brackets.
    pub fn last(self, within: Range<usize>, keywords: &str) -> &'a str {
        let texts = self.operands(within.start).take_while(|&at| at < within.end).map(|at| self.text(at));
        texts.filter(|text| is_in(text, keywords)).last().unwrap_or_default()
    }

    pub fn type_clause(self, keyword: usize) -> Option<TypeClause> {
        if !matches!(self.text(keyword), "TYPE" | "LIKE" | "STRUCTURE") {
            return None;
        }
        let (mut at, mut is_range) = (keyword + 1, false);
        loop {
            match (self.text(at), self.text(at + 1)) {
                ("REF", "TO") | ("LINE" | "TABLE", "OF") => at += 2,
                ("RANGE", "OF") => (at, is_range) = (at + 2, true),
                ("STANDARD" | "SORTED" | "HASHED" | "ANY" | "INDEX", "TABLE") => at += 1,
                ("TABLE" | "HANDLE" | "(", _) | ("STRUCTURE" | "RESPONSE" | "REQUEST", "FOR") => {
                    return Some(TypeClause { name: None, is_range, end: at });
                }
                _ => break,
            }
        }
        let end = self.operand_end(at);
        Some(TypeClause { name: Some((at, end)), is_range, end })
    }
}
