//! The names in ABAP statements.

use super::{HiddenBy, Names, Role};
use crate::abap::calls::is_constructor_operator;
use crate::abap::kind::Kind;
use crate::abap::lexer::{Statement, Token, TokenKind, lex};
use crate::abap::spelling::message_number;

/// The language's own types and structures, and the words that start a table or reference type.
const BUILT_IN: &str = "ABAP_BOOL ANY B C CLIKE CSEQUENCE CURSOR D DATA DECFLOAT DECFLOAT16 DECFLOAT34 F HANDLE \
    HASHED I INDEX INT8 LIKE N NUMERIC OBJECT P S SCREEN SIMPLE SORTED STANDARD STRING SY SYST T TABLE TYPE UTCLONG X \
    XSEQUENCE XSTRING";
const DATA_DECLARATIONS: &str =
    "DATA CLASS-DATA CONSTANTS STATICS FIELD-SYMBOLS PARAMETER PARAMETERS RANGES SELECT-OPTIONS";
const SIGNATURES: &str = "METHODS CLASS-METHODS EVENTS CLASS-EVENTS FORM FUNCTION";

fn is_among(token: &Token, words: &str) -> bool {
    words.split_whitespace().any(|word| token.is(word))
}

pub fn read(names: &mut Names, source: &str) {
    let state = &mut State::default();
    for statement in lex(source).statements() {
        let mut reader = Reader { names, state, tokens: statement.tokens().collect() };
        let keyword = statement.get(0).filter(|first| statement.starts_with(&[first.text]));
        let keyword = keyword.map(|first| first.text.to_ascii_uppercase()).unwrap_or_default();
        let is_sql = reader.database_access(&keyword);
        reader.declarations(&keyword);
        reader.typings(&keyword);
        reader.by_keyword(&statement, &keyword);
        (0..reader.tokens.len()).for_each(|at| reader.anywhere(at, is_sql));
    }
}

/// What the statements before have begun.
#[derive(Default)]
struct State {
    open_structures: usize,
    is_in_class: bool,
}

struct Reader<'a, 'b> {
    names: &'a mut Names,
    state: &'a mut State,
    tokens: Vec<&'b Token<'b>>,
}

impl Reader<'_, '_> {
    fn has(&self, at: usize, word: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(word))
    }

    fn has_any(&self, at: usize, words: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| is_among(token, words))
    }

    fn touches_next(&self, at: usize) -> bool {
        self.tokens.get(at + 1).is_some_and(|next| self.tokens[at].range().end == next.start)
    }

    /// The index after each place where these words stand.
    fn after(&self, words: &[&str]) -> Vec<usize> {
        let stands = |at: &usize| words.iter().enumerate().all(|(offset, word)| self.has(at + offset, word));
        (0..self.tokens.len()).filter(stands).map(|at| at + words.len()).collect()
    }

    fn word(&self, at: usize) -> Option<String> {
        self.tokens.get(at).filter(|token| token.kind == TokenKind::Word).map(|token| token.text.to_ascii_uppercase())
    }

    /// Of `mara-matnr`, the table. What stands before an arrow is left to [`Self::anywhere`].
    fn add(&mut self, at: usize, role: Role, hidden_by: HiddenBy) {
        let Some(word) = self.word(at).filter(|_| !self.has(at + 1, "=>") && !self.has(at + 1, "->")) else { return };
        let (name, has_component) = word.split_once('-').map_or((word.as_str(), false), |(name, _)| (name, true));
        let role = if has_component && role == Role::Referenced { Role::Type } else { role };
        if !role.is_type() || !BUILT_IN.split(' ').any(|known| known == name) {
            self.names.mention(name, role, hidden_by, Some(self.tokens[at].line));
        }
    }

    fn add_literal(&mut self, at: usize, role: Role) {
        if let Some(token) = self.tokens.get(at).filter(|token| token.kind == TokenKind::Literal) {
            self.names.mention(token.text.trim_matches(['\'', '`', ' ']), role, HiddenBy::Nothing, Some(token.line));
        }
    }

    fn declarations(&mut self, keyword: &str) {
        let is_structure = self.has(1, "BEGIN") && self.has(2, "OF");
        let name = self.word(if is_structure { 3 + usize::from(self.has_any(3, "ENUM MESH")) } else { 1 });
        match keyword {
            "TYPES" if is_structure || self.has(1, "END") => {
                // The components of a structure are no types.
                self.names.types.extend(name.filter(|_| is_structure && self.state.open_structures == 0));
                self.state.open_structures =
                    self.state.open_structures.saturating_add_signed(if is_structure { 1 } else { -1 });
            }
            "TYPES" if self.state.open_structures == 0 => self.names.types.extend(name),
            "CLASS" | "INTERFACE" if !self.tokens.iter().skip(2).any(|it| is_among(it, "LOAD DEFERRED LOCAL")) => {
                self.names.types.extend(name);
            }
            "ALIASES" => {
                self.names.types.extend(name.clone());
                self.names.data.extend(name);
            }
            _ if DATA_DECLARATIONS.split(' ').any(|known| known == keyword) => self.names.data.extend(name),
            _ if SIGNATURES.split(' ').any(|known| known == keyword) => {
                let is_parameter = |at: &usize| !self.has_any(at - 1, "TYPE LIKE STRUCTURE OF TO FOR");
                let parameters: Vec<_> =
                    (2..self.tokens.len()).filter(is_parameter).filter_map(|at| self.word(at)).collect();
                self.names.data.extend(parameters);
            }
            _ => {}
        }
    }

    /// What follows TYPE, LIKE and their like.
    fn typings(&mut self, keyword: &str) {
        let declares =
            [DATA_DECLARATIONS, SIGNATURES, "TYPES INCLUDE"].iter().any(|all| all.split(' ').any(|it| it == keyword));
        let mut typings = self.after(&["TYPE"]);
        // A parameter or component can be called TYPE.
        typings.retain(|at| !self.has_any(*at, "TYPE LIKE") && *at > 1);
        match keyword {
            _ if SIGNATURES.split(' ').any(|known| known == keyword) => {}
            _ if declares => typings.truncate(1),
            "CREATE" | "WHEN" if self.has_any(1, "DATA OBJECT TYPE") => typings.truncate(1),
            "RAISE" => typings.retain(|at| *at <= 4),
            "ASSIGN" => typings.retain(|at| self.has(at - 2, "CASTING")),
            _ => typings.clear(),
        }
        for start in typings {
            let at = self.past_type_prefix(start);
            let role = match keyword {
                "RAISE" => Role::Class,
                "CREATE" if self.has(1, "OBJECT") => Role::Class,
                "WHEN" => Role::ClassOrInterface,
                _ if self.has(at - 1, "TO") => Role::Referenced,
                _ => Role::Type,
            };
            // Such as TABLE FOR CREATE.
            if !self.has(at + 1, "FOR") || keyword.starts_with("PARAMETER") {
                self.add(at, role, HiddenBy::Types);
            }
        }
        // In a class, LIKE can name only data.
        let mut likes = if keyword.ends_with("METHODS") { Vec::new() } else { self.after(&["LIKE"]) };
        likes.extend(if matches!(keyword, "RANGES" | "SELECT-OPTIONS") { self.after(&["FOR"]) } else { Vec::new() });
        likes.extend(if matches!(keyword, "FORM" | "FUNCTION" | "INCLUDE") {
            self.after(&["STRUCTURE"])
        } else {
            Vec::new()
        });
        for start in likes.into_iter().filter(|_| declares && !self.state.is_in_class).collect::<Vec<_>>() {
            self.add(self.past_type_prefix(start), Role::Type, HiddenBy::Data);
        }
    }

    fn past_type_prefix(&self, mut at: usize) -> usize {
        loop {
            at += match () {
                () if self.has_any(at, "TABLE RANGE LINE") && self.has(at + 1, "OF") => 2,
                () if self.has(at, "REF") && self.has(at + 1, "TO") => 2,
                () if self.has_any(at, "STANDARD SORTED HASHED ANY INDEX") && self.has(at + 1, "TABLE") => 1,
                () => return at,
            };
        }
    }

    fn by_keyword(&mut self, statement: &Statement, keyword: &str) {
        let mut add_each = |words: &[&str], role, hidden_by| {
            self.after(words).into_iter().for_each(|at| self.add(at, role, hidden_by));
        };
        match keyword {
            "REPORT" | "PROGRAM" | "FUNCTION-POOL" => add_each(&["MESSAGE-ID"], Role::MessageClass, HiddenBy::Nothing),
            "PERFORM" => add_each(&["IN", "PROGRAM"], Role::Program, HiddenBy::Nothing),
            "READ" | "MODIFY" => add_each(&["ENTITIES", "OF"], Role::Behavior, HiddenBy::Nothing),
            _ => {}
        }
        match keyword {
            "CLASS" | "INTERFACE" => {
                self.state.is_in_class = !self.tokens.iter().skip(2).any(|it| is_among(it, "LOAD DEFERRED LOCAL"));
                for at in self.after(&["INHERITING", "FROM"]) {
                    self.names.inherited.extend(self.word(at).map(|name| (Kind::Class, name)));
                    self.add(at, Role::Class, HiddenBy::Types);
                }
            }
            "ENDCLASS" | "ENDINTERFACE" => self.state.is_in_class = false,
            "INTERFACES" => self.add(1, Role::Interface, HiddenBy::Types),
            "TABLES" => self.add(1, Role::Type, HiddenBy::Nothing),
            "TYPE-POOLS" => self.add(1, Role::TypeGroup, HiddenBy::Nothing),
            "PERFORM" if self.has(2, "(") && self.has(4, ")") && !self.has(1, "(") => {
                self.add(3, Role::Program, HiddenBy::Nothing);
            }
            "SUBMIT" => self.add(1, Role::Program, HiddenBy::Nothing),
            "INCLUDE" if !self.has_any(1, "TYPE STRUCTURE METHODS") => {
                self.names.includes.extend(self.word(1));
                self.add(1, Role::Program, HiddenBy::Nothing);
            }
            "CALL" if self.has(1, "FUNCTION") => self.add_literal(2, Role::Function),
            "CALL" if self.has(1, "TRANSACTION") => self.add_literal(2, Role::Transaction),
            "CALL" if self.has(1, "TRANSFORMATION") && !self.has(2, "ID") => {
                self.add(2, Role::Transformation, HiddenBy::Nothing);
            }
            "LEAVE" if statement.starts_with(&["LEAVE", "TO", "TRANSACTION"]) => self.add_literal(3, Role::Transaction),
            "AUTHORITY-CHECK" if self.has(1, "OBJECT") => self.add_literal(2, Role::AuthorizationObject),
            "CATCH" if !self.has(1, "SYSTEM-EXCEPTIONS") => self.exceptions(if self.has(1, "BEFORE") { 3 } else { 1 }),
            _ if SIGNATURES.split(' ').any(|known| known == keyword) => {
                self.after(&["RAISING"]).into_iter().for_each(|at| self.exceptions(at));
                for at in self.after(&["FOR", "EVENT"]) {
                    self.add(at + 2, Role::ClassOrInterface, HiddenBy::Types);
                }
            }
            _ => {}
        }
    }

    fn exceptions(&mut self, start: usize) {
        let end =
            (start..self.tokens.len()).find(|at| self.has_any(*at, "INTO EXCEPTIONS")).unwrap_or(self.tokens.len());
        for at in start..end {
            if !self.has(at, "RESUMABLE") {
                self.add(at, Role::Class, HiddenBy::Types);
            }
        }
    }

    /// Whether the statement can be SQL, where `~` is no interface's sign.
    fn database_access(&mut self, keyword: &str) -> bool {
        let mut tables = Vec::new();
        match keyword {
            "SELECT" | "WITH" | "OPEN" => {}
            "UPDATE" => tables.push((1, HiddenBy::Nothing)),
            "INSERT" if self.has(1, "INTO") => tables.push((2, HiddenBy::Nothing)),
            "DELETE" if self.has(1, "FROM") => {
                let is_cluster = self.has_any(2, "DATABASE MEMORY SHARED");
                tables.extend((!is_cluster).then_some((2, HiddenBy::Nothing)));
            }
            "INSERT" | "MODIFY" | "DELETE" => {
                let from = if self.has_any(2, "CLIENT CONNECTION") { 4 } else { 2 };
                let is_internal = self.has_any(1, "TABLE REPORT TEXTPOOL DATASET DYNPRO")
                    || self
                        .tokens
                        .iter()
                        .any(|token| is_among(token, "INDEX TRANSPORTING TO WHERE") && !self.has(from + 1, "("));
                if is_internal || !(self.has(from, "FROM") || self.tokens.len() == 2) {
                    return false;
                }
                tables.push((1, HiddenBy::Data));
            }
            _ => return false,
        }
        if let Some(select) = self.after(&["SELECT"]).first() {
            let sources = [self.after(&["FROM"]), self.after(&["JOIN"])].concat().into_iter().filter(|at| at > select);
            let in_brackets = |at: usize| (at..).find(|at| !self.has(*at, "(") || self.touches_next(*at)).unwrap_or(at);
            tables.extend(sources.map(|at| (in_brackets(at), HiddenBy::Nothing)));
        }
        for (at, hidden_by) in tables {
            if self.word(at).is_some_and(|word| !word.contains('-') && word != "SELECT") {
                self.add(at, Role::Table, hidden_by);
            }
        }
        true
    }

    fn anywhere(&mut self, at: usize, is_sql: bool) {
        let token = self.tokens[at];
        if token.kind != TokenKind::Word {
            return;
        }
        let line = Some(token.line);
        if let Some((interface, _)) = token.text.split_once('~').filter(|_| !is_sql) {
            self.names.mention(interface, Role::Interface, HiddenBy::Types, line);
            if at == 1 && self.has(0, "METHOD") {
                self.names.inherited.push((Kind::Interface, interface.to_ascii_uppercase()));
            }
        } else if self.has(at + 1, "=>") {
            self.names.mention(token.text, Role::ClassOrInterface, HiddenBy::Types, line);
        } else if is_constructor_operator(token) && self.has(at + 2, "(") && self.touches_next(at + 1) {
            let role = match () {
                () if token.is("THROW") => Role::Class,
                () if token.is("NEW") || token.is("CAST") => Role::Referenced,
                () => Role::Type,
            };
            self.add(at + 1, role, HiddenBy::Types);
        } else if token.is("INSTANCE") && self.has(at + 1, "OF") {
            self.add(at + 2, Role::ClassOrInterface, HiddenBy::Types);
        } else if is_among(token, "DATA FINAL") && self.has(at + 1, "(") && self.has(at + 3, ")") {
            let name = self.word(at + 2);
            self.names.data.extend(name);
        } else if token.is("MESSAGE") && self.has(at + 1, "ID") {
            self.add_literal(at + 2, Role::MessageClass);
        } else if token.is("MESSAGE") && self.has(at + 2, "(") && message_number(self.tokens[at + 1].text).is_some() {
            self.add(at + 3, Role::MessageClass, HiddenBy::Nothing);
        }
    }
}
