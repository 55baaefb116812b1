//! Finds what an ABAP source declares, and where each statement stands.

use crate::abap::lexer::{Statement, Token, TokenKind};

const DECLARING: &str =
    "DATA CLASS-DATA CONSTANTS STATICS TYPES FIELD-SYMBOLS PARAMETERS SELECT-OPTIONS EVENTS CLASS-EVENTS";

/// The class or interface, and the method, form or function, around a statement. Either can be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EnclosingBlocks {
    pub class: String,
    pub procedure: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Class,
    Procedure,
    /// A METHOD statement.
    Implementation,
    Data,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub name: String,
    pub role: Role,
    pub scope: EnclosingBlocks,
    pub line: usize,
    pub column: usize,
    /// The class that a variable refers to, that a method returns, or that a class inherits from.
    pub refers_to: Option<String>,
}

impl EnclosingBlocks {
    /// Moves on to this statement.
    pub fn follow(&mut self, statement: &Statement) {
        let starts = |words: &[&str]| words.iter().any(|word| statement.starts_with(&[word]));
        let name = || statement.get(1).map(|name| name.text.to_uppercase()).unwrap_or_default();
        if starts(&["CLASS", "INTERFACE"]) && !is_forward(statement) {
            self.class = name();
        } else if starts(&["METHOD", "FORM", "FUNCTION"]) {
            self.procedure = name();
        } else if starts(&["ENDMETHOD", "ENDFORM", "ENDFUNCTION"]) {
            self.procedure.clear();
        } else if starts(&["ENDCLASS", "ENDINTERFACE"]) {
            self.class.clear();
        }
    }
}

fn is_forward(statement: &Statement) -> bool {
    statement.tokens().skip(2).any(|token| token.is("DEFERRED") || token.is("LOAD") || token.is("LOCAL"))
}

pub fn declarations(statements: &[Statement]) -> Vec<Declaration> {
    let (mut found, mut scope, mut structures) = (Vec::new(), EnclosingBlocks::default(), 0_usize);
    for statement in statements {
        let outside = scope.clone();
        scope.follow(statement);
        let tokens: Vec<_> = statement.tokens().collect();
        let starts = |words: &str| words.split(' ').any(|word| statement.starts_with(&[word]));
        let mut add = |at: usize, role, scope: &EnclosingBlocks, refers_to| {
            found.extend(tokens.get(at).map(|name| declared(name, role, scope, refers_to)));
        };
        if starts(DECLARING) {
            let (begins, ends) = (statement.has(1, "BEGIN"), statement.has(1, "END"));
            if structures == 0 {
                add(if begins { 3 } else { 1 }, Role::Data, &scope, referent(&tokens, 2));
            }
            structures = (structures + usize::from(begins)).saturating_sub(usize::from(ends));
        } else if starts("CLASS INTERFACE") && !is_forward(statement) && !statement.has(2, "IMPLEMENTATION") {
            add(1, Role::Class, &outside, word_after(&tokens, "INHERITING", 2));
        } else if starts("METHOD") {
            add(1, Role::Implementation, &outside, None);
        } else if starts("METHODS CLASS-METHODS FORM FUNCTION") && !statement.tokens().any(|t| t.is("REDEFINITION")) {
            let returning = tokens.iter().position(|token| token.is("RETURNING"));
            add(1, Role::Procedure, &outside, returning.and_then(|at| referent(&tokens, at + 5)));
            let procedure = tokens.get(1).map(|name| name.text.to_uppercase()).unwrap_or_default();
            let inside = EnclosingBlocks { procedure, ..outside };
            for at in (3..tokens.len()).filter(|&at| statement.has(at, "TYPE") || statement.has(at, "LIKE")) {
                add(at - if statement.has(at - 1, ")") { 2 } else { 1 }, Role::Data, &inside, referent(&tokens, at));
            }
        } else {
            let inline = |at: &usize| ["DATA", "FINAL", "FIELD-SYMBOL"].iter().any(|word| statement.has(*at, word));
            for at in (0..tokens.len()).filter(inline).filter(|at| statement.has(at + 1, "(")) {
                let created = word_after(&tokens, "NEW", 1).filter(|_| at == 0 && is_one_constructor(&tokens));
                add(at + 2, Role::Data, &scope, created);
            }
        }
    }
    found
}

fn declared(name: &Token, role: Role, scope: &EnclosingBlocks, refers_to: Option<String>) -> Declaration {
    Declaration {
        name: name.text.to_uppercase(),
        role,
        scope: scope.clone(),
        line: name.line,
        column: name.column,
        refers_to,
    }
}

/// `DATA(x) = NEW class( … )` with no call chained to it.
fn is_one_constructor(tokens: &[&Token]) -> bool {
    tokens.get(5).is_some_and(|token| token.is("NEW")) && opening_bracket(tokens, tokens.len() - 1) == Some(7)
}

/// The class in `TYPE REF TO class`, if that starts here.
fn referent(tokens: &[&Token], at: usize) -> Option<String> {
    word_after(tokens.get(at + 1..at + 4)?, "REF", 2)
}

fn word_after(tokens: &[&Token], keyword: &str, distance: usize) -> Option<String> {
    let word = tokens.get(tokens.iter().position(|token| token.is(keyword))? + distance)?;
    (word.kind == TokenKind::Word).then(|| word.text.to_uppercase())
}

/// The index of the bracket that is open at, or closed by, this token.
pub fn opening_bracket(tokens: &[&Token], at: usize) -> Option<usize> {
    let mut depth = 1;
    tokens.get(..at)?.iter().rposition(|token| {
        depth += i32::from(token.is(")")) - i32::from(token.is("("));
        depth == 0
    })
}
