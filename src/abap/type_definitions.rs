//! What the classes and interfaces of a source inherit and declare, and where they name their members.

use super::lexer::{Statement, Token, lex};

const INTERFACE_OPTIONS: [[&str; 2]; 4] =
    [["ABSTRACT", "METHODS"], ["FINAL", "METHODS"], ["DATA", "VALUES"], ["PARTIALLY", "IMPLEMENTED"]];

/// A class's definition or implementation, or an interface. Names are upper case.
#[derive(Debug, Default)]
pub struct TypeBlock {
    pub name: String,
    pub is_implementation: bool,
    pub is_interface: bool,
    pub is_final: bool,
    pub is_for_testing: bool,
    pub superclass: Option<String>,
    pub interfaces: Vec<String>,
    pub members: Vec<Member>,
}

/// One place at which a block names a member without using it.
#[derive(Debug)]
pub struct Member {
    pub name: String,
    pub role: Role,
    pub is_private: bool,
    /// Of the name.
    pub offset: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Method,
    /// A constant too.
    Attribute,
    /// A type or an event.
    Other,
    Redefinition,
    /// With what it stands for, such as `ZIF~RUN`.
    Alias(String),
    /// A METHOD statement, or the `END OF` of a structure.
    Repetition,
    /// In `INTERFACES zif ABSTRACT METHODS …` or `DATA VALUES …`, with that interface.
    OfInterface(String),
}

impl Member {
    /// Whether it takes up its name in the class.
    pub fn is_declaration(&self) -> bool {
        !matches!(self.role, Role::Repetition | Role::OfInterface(_))
    }
}

impl TypeBlock {
    pub fn declaration(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.is_declaration() && member.name == name)
    }
}

#[derive(Default)]
struct Reader {
    open: Option<TypeBlock>,
    is_private: bool,
    structures: usize,
}

/// In source order.
pub fn all(source: &str) -> Vec<TypeBlock> {
    let (lexed, mut blocks, mut reader, mut is_in_macro) = (lex(source), Vec::new(), Reader::default(), false);
    for statement in lexed.statements() {
        if is_in_macro || statement.starts_with(&["DEFINE"]) {
            is_in_macro = !statement.starts_with(&["END-OF-DEFINITION"]);
        } else if let Some(block) = opened_by(&statement) {
            blocks.extend(std::mem::replace(&mut reader, Reader { open: Some(block), ..Reader::default() }).open);
        } else if starts_with_any(&statement, "ENDCLASS ENDINTERFACE") {
            blocks.extend(reader.open.take());
        } else {
            reader.read(&statement);
        }
    }
    blocks.extend(reader.open);
    blocks
}

fn starts_with_any(statement: &Statement, words: &str) -> bool {
    words.split(' ').any(|word| statement.starts_with(&[word]))
}

fn word(statement: &Statement, at: usize) -> Option<String> {
    statement.get(at).map(|token| token.text.to_uppercase())
}

fn opened_by(statement: &Statement) -> Option<TypeBlock> {
    let find = |word| statement.tokens().skip(2).position(|token| token.is(word)).map(|at| at + 2);
    let is_forward = ["DEFERRED", "LOAD", "LOCAL"].into_iter().any(|word| find(word).is_some());
    (starts_with_any(statement, "CLASS INTERFACE") && !is_forward).then(|| TypeBlock {
        name: word(statement, 1).unwrap_or_default(),
        is_implementation: statement.has(2, "IMPLEMENTATION"),
        is_interface: statement.has(0, "INTERFACE"),
        is_final: find("FINAL").is_some(),
        is_for_testing: find("TESTING").is_some(),
        superclass: find("INHERITING").and_then(|at| word(statement, at + 2)),
        ..TypeBlock::default()
    })
}

impl Reader {
    fn read(&mut self, statement: &Statement) {
        let Some(block) = &mut self.open else { return };
        let is_private = self.is_private;
        let mut add = |at: usize, role| {
            let member =
                |token: &Token| Member { name: token.text.to_uppercase(), role, is_private, offset: token.start };
            // `!` marks a name that is a keyword too.
            block.members.extend(statement.get(at + usize::from(statement.has(at, "!"))).map(member));
        };
        if block.is_implementation {
            if statement.starts_with(&["METHOD"]) {
                add(1, Role::Repetition);
            }
        } else if statement.has(1, "SECTION") && starts_with_any(statement, "PUBLIC PROTECTED PRIVATE") {
            self.is_private = statement.has(0, "PRIVATE");
        } else if starts_with_any(statement, "METHODS CLASS-METHODS") {
            let redefines = statement.tokens().last().is_some_and(|last| last.is("REDEFINITION"));
            add(1, if redefines { Role::Redefinition } else { Role::Method });
        } else if statement.starts_with(&["ALIASES"]) {
            add(1, Role::Alias(statement.tokens().last().map(|last| last.text.to_uppercase()).unwrap_or_default()));
        } else if let Some(interface) = word(statement, 1).filter(|_| statement.starts_with(&["INTERFACES"])) {
            let is_member = |at: &usize| {
                let is_keyword = |[first, second]: &[&str; 2]| {
                    [at - 1, *at].into_iter().any(|at| statement.has(at, first) && statement.has(at + 1, second))
                };
                !statement.has(at - 1, "=") && !statement.has(at - 1, "=>") && !INTERFACE_OPTIONS.iter().any(is_keyword)
            };
            // `ALL METHODS` names none.
            let has_all = statement.has(2, "ALL") && statement.has(3, "METHODS");
            for at in (if has_all { 5 } else { 2 }..statement.tokens().count()).filter(is_member) {
                add(at, Role::OfInterface(interface.clone()));
            }
            block.interfaces.push(interface);
        } else if starts_with_any(statement, "DATA CLASS-DATA CONSTANTS TYPES EVENTS CLASS-EVENTS") {
            let role =
                if starts_with_any(statement, "DATA CLASS-DATA CONSTANTS") { Role::Attribute } else { Role::Other };
            let [begins, ends] = ["BEGIN", "END"].map(|word| statement.has(1, word) && statement.has(2, "OF"));
            self.structures = self.structures.saturating_sub(ends.into());
            let is_marked = (statement.has(3, "ENUM") || statement.has(3, "MESH")) && statement.get(4).is_some();
            match self.structures {
                0 if begins || ends => add(3 + usize::from(is_marked), if ends { Role::Repetition } else { role }),
                0 => add(1, role),
                _ => {}
            }
            self.structures += usize::from(begins);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_told_from_components_and_parameters() {
        let source = "CLASS a DEFINITION DEFERRED. CLASS a DEFINITION INHERITING FROM b FINAL. PUBLIC SECTION.\n\
                      INTERFACES zif DATA VALUES v = w. ALIASES x FOR zif~y. METHODS: m IMPORTING p TYPE i, r REDEFINITION.\n\
                      PRIVATE SECTION. CONSTANTS: BEGIN OF s, c TYPE i VALUE 1, END OF s. DATA !d TYPE i. ENDCLASS.\n\
                      CLASS a IMPLEMENTATION. METHOD m. DATA local TYPE i. ENDMETHOD. ENDCLASS.";
        let [definition, implementation] = &all(source)[..] else { panic!() };
        assert_eq!((definition.superclass.as_deref(), definition.is_final), (Some("B"), true));
        let role = |name| definition.declaration(name).map(|member| (member.role.clone(), member.is_private));
        assert_eq!(role("X"), Some((Role::Alias("ZIF~Y".into()), false)));
        assert_eq!([role("M"), role("R")], [Some((Role::Method, false)), Some((Role::Redefinition, false))]);
        assert_eq!([role("S"), role("D")], [Some((Role::Attribute, true)), Some((Role::Attribute, true))]);
        assert_eq!([role("C"), role("P"), role("V")], [None, None, None]);
        let times = |name| definition.members.iter().filter(|member| member.name == name).count();
        assert_eq!(["S", "V", "W", "VALUES"].map(times), [2, 1, 0, 0]);
        assert_eq!(
            implementation.members.iter().map(|member| &source[member.offset..][..2]).collect::<Vec<_>>(),
            ["m."]
        );
    }
}
