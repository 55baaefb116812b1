//! Finds what an ABAP source declares, and in which blocks each statement stands.

use std::sync::Arc;

use super::words::{Position, Words};
use crate::abap::lexer::TokenKind;

/// The blocks around a statement. Each name can be empty.
#[derive(Clone, Default)]
pub struct Scope {
    pub class: String,
    /// A method, form or function. The statement that declares one is inside it.
    pub procedure: String,
    /// The line of the METHOD statement, inside a method's body.
    pub method_line: Option<usize>,
    pub macro_name: String,
    /// Code that is compiled in another place, whose names it sees.
    pub is_injected: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    /// Also an interface.
    Class,
    Method,
    Event,
    Alias,
    Form,
    Function,
    /// A METHOD statement.
    Implementation,
    Type,
    Data,
    /// `DATA(name)` and the like.
    Inline,
    /// A variable of `FOR`, `LET` or `INIT`.
    Temporary,
    Parameter,
    Component,
    /// `INCLUDE TYPE` in a structure, under the name of the type.
    Included,
}

pub struct Declaration {
    pub name: String,
    pub sort: Sort,
    pub scope: Arc<Scope>,
    /// The number of the statement, and of the name in it.
    pub statement: usize,
    pub at: usize,
    pub position: Position,
    /// The structure that a component is in.
    pub parent: Option<usize>,
    /// Where `END OF` repeats the name.
    pub repeated: Option<Position>,
}

/// A `BEGIN OF` that has not ended.
struct OpenBlock {
    declaration: Option<usize>,
    /// An enumeration and a common part declare names of their own.
    has_components: bool,
}

#[derive(Default)]
pub struct Collector {
    pub declarations: Vec<Declaration>,
    scope: Arc<Scope>,
    blocks: Vec<OpenBlock>,
    statement: usize,
}

impl Collector {
    /// Takes the next statement, and gives its scope.
    pub fn add(&mut self, words: Words) -> Arc<Scope> {
        let scope = if self.scope.macro_name.is_empty() { self.read(words) } else { None };
        if words.text(0) == "END-OF-DEFINITION" {
            self.change().macro_name.clear();
        }
        self.statement += 1;
        scope.unwrap_or_else(|| self.scope.clone())
    }

    fn change(&mut self) -> &mut Scope {
        Arc::make_mut(&mut self.scope)
    }

    /// Gives a scope if it holds for this statement alone.
    fn read(&mut self, words: Words) -> Option<Arc<Scope>> {
        let name = words.text(name_index(words));
        match words.head() {
            "CLASS" | "INTERFACE" if words.find(2, "DEFERRED LOAD LOCAL").is_some() => {}
            "CLASS" | "INTERFACE" => {
                self.scope = Arc::default();
                if words.text(2) != "IMPLEMENTATION" {
                    self.declare(words, 1, Sort::Class);
                }
                self.change().class = name.into();
            }
            "ENDCLASS" | "ENDINTERFACE" | "ENDFORM" | "ENDFUNCTION" => self.scope = Arc::default(),
            "METHOD" => {
                self.declare(words, 1, Sort::Implementation);
                self.change().procedure = name.into();
                self.change().method_line = Some(words.position(0).0);
            }
            "ENDMETHOD" => self.scope = Arc::new(Scope { class: self.scope.class.clone(), ..Scope::default() }),
            "METHODS" | "CLASS-METHODS" if words.find(2, "REDEFINITION").is_some() => {}
            head @ ("METHODS" | "CLASS-METHODS" | "EVENTS" | "CLASS-EVENTS") => {
                let outside = self.scope.clone();
                self.signature(words, if head.ends_with("EVENTS") { Sort::Event } else { Sort::Method });
                return Some(std::mem::replace(&mut self.scope, outside));
            }
            "FORM" => self.signature(words, Sort::Form),
            "FUNCTION" => self.signature(words, Sort::Function),
            "ALIASES" => self.declare(words, name_index(words), Sort::Alias),
            "DEFINE" => self.change().macro_name = name.into(),
            "TEST-INJECTION" | "ENHANCEMENT" => self.change().is_injected = true,
            "END-TEST-INJECTION" | "ENDENHANCEMENT" => self.change().is_injected = false,
            "TYPES" => self.data(words, Sort::Type),
            "DATA" | "CLASS-DATA" | "CONSTANTS" | "STATICS" | "FIELD-SYMBOLS" | "PARAMETERS" | "PARAMETER"
            | "SELECT-OPTIONS" | "RANGES" => self.data(words, Sort::Data),
            "INCLUDE" if matches!(name, "TYPE" | "STRUCTURE") => self.declare(words, 2, Sort::Included),
            _ => self.inline(words),
        }
        None
    }

    fn parent(&self) -> Option<usize> {
        self.blocks.last().filter(|block| block.has_components)?.declaration
    }

    fn declare(&mut self, words: Words, at: usize, sort: Sort) {
        let parent = self.parent().filter(|_| matches!(sort, Sort::Type | Sort::Data | Sort::Included));
        self.declarations.push(Declaration {
            name: words.text(at).into(),
            sort: if parent.is_some() && sort != Sort::Included { Sort::Component } else { sort },
            scope: self.scope.clone(),
            statement: self.statement,
            at,
            position: words.position(at),
            parent,
            repeated: None,
        });
    }

    fn data(&mut self, words: Words, sort: Sort) {
        let is_special = matches!(words.text(3), "ENUM" | "MESH") && words.count() > 4;
        let at = if is_special { 4 } else { 3 };
        match (words.text(1), words.text(2)) {
            ("BEGIN", "OF") if words.text(3) == "COMMON" && words.text(4) == "PART" => {
                self.blocks.push(OpenBlock { declaration: None, has_components: false });
            }
            ("BEGIN", "OF") => {
                let is_enumeration = is_special && words.text(3) == "ENUM";
                let has_structure = is_enumeration && words.text(5) == "STRUCTURE";
                self.declare(words, at, sort);
                if has_structure {
                    self.declare(words, 6, Sort::Data);
                }
                let declaration = Some(self.declarations.len() - 1);
                self.blocks.push(OpenBlock { declaration, has_components: !is_enumeration || has_structure });
            }
            ("END", "OF") => {
                let begun = self.blocks.pop().and_then(|block| self.declarations.get_mut(block.declaration?));
                if let Some(begun) = begun {
                    let repeated = (at..words.count()).rfind(|&at| words.text(at) == begun.name);
                    begun.repeated = repeated.map(|at| words.position(at));
                }
            }
            _ => {
                let is_constant = self.blocks.last().is_some_and(|it| !it.has_components && it.declaration.is_some());
                self.declare(words, name_index(words), if is_constant { Sort::Data } else { sort });
            }
        }
    }

    fn signature(&mut self, words: Words, sort: Sort) {
        let mut at = name_index(words);
        self.declare(words, at, sort);
        self.change().procedure = words.text(at).into();
        let mut has_parameters = false;
        while at + 1 < words.count() {
            at += 1;
            let is_typed = matches!(words.text(at + 1), "TYPE" | "LIKE") && words.text(at + 2) != "TYPE";
            match if is_typed || words.before(at, 1) == "!" { "" } else { words.text(at) } {
                "IMPORTING" | "EXPORTING" | "CHANGING" | "RETURNING" | "USING" | "TABLES" => has_parameters = true,
                "RAISING" | "EXCEPTIONS" | "PREFERRED" | "FOR" => has_parameters = false,
                "DEFAULT" => at = words.operand_end(at + 1),
                "!" | "OPTIONAL" => {}
                _ if has_parameters => {
                    let is_wrapped = words.has_bracket(at);
                    let name = if is_wrapped { at + 2 + usize::from(words.text(at + 2) == "!") } else { at };
                    self.declare(words, name, Sort::Parameter);
                    at = name + usize::from(is_wrapped);
                    at = words.type_clause(at + 1).map_or(at, |clause| clause.end);
                }
                _ => {}
            }
        }
    }

    fn inline(&mut self, words: Words) {
        for at in 0..words.count() {
            match words.text(at) {
                "DATA" | "FINAL" | "FIELD-SYMBOL" if is_inline(words, at) => self.declare(words, at + 2, Sort::Inline),
                "FOR" if words.opening(at).is_some() => match (words.text(at + 1), words.text(at + 2)) {
                    (_, "IN" | "=") => self.declare(words, at + 1, Sort::Temporary),
                    ("GROUPS", _) => {
                        let end = words.find(at, "IN").unwrap_or(at);
                        let names = (at + 2..end).filter(|&name| words.text(name) != "OF");
                        names.for_each(|name| self.declare(words, name, Sort::Temporary));
                    }
                    _ => {}
                },
                "LET" | "INIT" if matches!(words.text(at + 2), "=" | "TYPE") && words.opening(at).is_some() => {
                    let operands = words.operands(at + 1).take_while(|&it| !matches!(words.text(it), "IN" | "FOR"));
                    let names = operands.filter(|&name| matches!(words.text(name + 1), "=" | "TYPE"));
                    names.for_each(|name| self.declare(words, name, Sort::Temporary));
                }
                _ => {}
            }
        }
    }
}

fn name_index(words: Words) -> usize {
    if words.text(1) == "!" { 2 } else { 1 }
}

/// Whether `DATA(name)` or the like starts here.
pub fn is_inline(words: Words, at: usize) -> bool {
    matches!(words.text(at), "DATA" | "FINAL" | "FIELD-SYMBOL")
        && words.has_bracket(at)
        && !words.is_call(at)
        && words.is_of(at + 2, TokenKind::Word)
        && !words.text(at + 2).starts_with(|c: char| c.is_ascii_digit())
        && !matches!(words.before(at, 1), "->" | "=>" | "-")
}
