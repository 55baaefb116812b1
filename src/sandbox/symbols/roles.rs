//! What sort of name a word must be, by its place in the statement alone.

use super::declarations::is_inline;
use super::keywords::{self, Reading};
use super::words::{Words, is_in};
use crate::abap::lexer::TokenKind;
use crate::sandbox::syntax::is_keyword;

const SIGNATURES: &str = "METHODS CLASS-METHODS EVENTS CLASS-EVENTS FORM FUNCTION";
const DECLARATIONS: &str =
    "DATA CLASS-DATA CONSTANTS STATICS TYPES FIELD-SYMBOLS PARAMETERS PARAMETER SELECT-OPTIONS RANGES";
const COMPARISONS: &str = "= < > EQ NE LT GT LE GE CO CN CA NA CS NS CP NP IS IN NOT BETWEEN LIKE";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Also a literal, and a name that nothing else can refer to.
    Keyword,
    Data,
    KeywordOrData,
    Type,
    /// A method or event of the class around it.
    Method,
    /// A member of the type that ends at this word.
    Member(usize),
    /// A component of the operand that ends at this word, or of its rows.
    Component(Option<usize>),
    /// The left side of `name = …` in this bracket, or else in the statement.
    Label(Option<usize>),
    Table,
    Column,
    Form,
    Program,
    FunctionModule,
    MessageClass,
    MacroArgument,
}

pub fn role(words: Words, at: usize) -> Role {
    let (head, word, previous, next) = (words.head(), words.text(at), words.before(at, 1), words.text(at + 1));
    match () {
        () if words.literal(at).is_some() && previous == "FUNCTION" => Role::FunctionModule,
        () if !words.is_of(at, TokenKind::Word) || (at == 0 && !head.is_empty()) => Role::Keyword,
        () if at >= 2 && matches!(previous, "->" | "=>") => Role::Member(at - 2),
        () if at >= 2 && previous == "-" && words.is_joined(at) && words.is_joined(at - 1) => {
            Role::Component(Some(at - 2))
        }
        () if next == "=>" => Role::Type,
        () if is_inline(words, at) || keywords::is_hyphenated(word) => Role::Keyword,
        () if previous == "MESSAGE-ID"
            || (previous == "(" && words.before(at, 3) == "MESSAGE" && is_short(words, at)) =>
        {
            Role::MessageClass
        }
        () if is_in(head, SIGNATURES) || is_in(head, DECLARATIONS) => in_declaration(words, at),
        () => in_sql(words, at).or_else(|| by_statement(words, at)).unwrap_or_else(|| in_expression(words, at)),
    }
}

fn is_short(words: Words, class: usize) -> bool {
    message_number(words.before(class, 2)).is_some()
}

/// The number in `E001`.
pub fn message_number(word: &str) -> Option<&str> {
    let number = word.strip_prefix(['A', 'E', 'I', 'S', 'W', 'X'])?;
    (number.len() == 3 && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(number)
}

/// The name after `TYPE` or `LIKE`.
fn in_type_clause(words: Words, at: usize) -> Option<Role> {
    let names_it = |&keyword: &usize| {
        let name = words.type_clause(keyword).and_then(|clause| clause.name);
        name.is_some_and(|(start, _)| start == at)
    };
    let keyword = (at.saturating_sub(7)..at).rfind(names_it).filter(|_| !matches!(words.text(at), "TYPE" | "LIKE"))?;
    Some(if words.text(keyword) == "TYPE" { Role::Type } else { Role::Data })
}

fn in_declaration(words: Words, at: usize) -> Role {
    let (word, previous, is_signature) = (words.text(at), words.before(at, 1), is_in(words.head(), SIGNATURES));
    let clause = words.last(2..at, if is_signature { "RAISING EXCEPTIONS FOR" } else { "KEY FOR VALUE" });
    let is_key = !is_signature && words.find(2, "WITH").is_some_and(|with| with < at) && words.find(2, "KEY").is_some();
    match (previous, clause) {
        _ if at == 1 && is_signature => Role::Method,
        ("SIZE", _) if words.before(at, 2) == "INITIAL" => Role::Data,
        _ if is_key => Role::Component(words.type_clause(2).map(|row| row.end)),
        _ if let Some(role) = in_type_clause(words, at) => role,
        ("EVENT", "FOR") => Role::Member(at + 2),
        ("OF", "FOR") if words.before(at, 3) == "EVENT" => Role::Type,
        _ if matches!(word, "TYPE" | "LIKE" | "IS") => Role::Keyword,
        ("FOR", _) if !is_signature => Role::Data,
        ("VALUE" | "DEFAULT" | "LENGTH" | "DECIMALS" | "SIZE" | "OCCURS" | "PARAMETER", _) if at > 2 => Role::Data,
        ("(", _) if !is_signature => Role::Data,
        (_, "RAISING") if words.find(2, "RAISING").is_some_and(|it| words.text(it + 1) != "TYPE") => Role::Type,
        // The types that a behavior definition derives from its entities.
        (_, "FOR") => Role::Table,
        _ => Role::Keyword,
    }
}

fn in_sql(words: Words, at: usize) -> Option<Role> {
    let is_sql = match (words.head(), words.text(1)) {
        ("SELECT" | "WITH" | "UPDATE", _) | ("OPEN", "CURSOR") | ("DELETE", "FROM") | ("INSERT", "INTO") => true,
        ("INSERT" | "MODIFY", _) => (2..words.count()).any(|it| words.text(it) == "SELECT"),
        _ => false,
    };
    let mut brackets = std::iter::successors(words.opening(at), |&open| words.opening(open));
    let is_cluster = is_in(words.text(2), "MEMORY DATABASE SHARED") && words.head() == "DELETE";
    if !is_sql || is_cluster || brackets.any(|open| words.before(open, 1) == "@") {
        return None;
    }
    let (word, previous) = (words.text(at), words.before(at, 1));
    let is_escaped = (0..words.count()).any(|it| words.text(it) == "@");
    let list = words.opening(at).filter(|&open| is_in(words.before(open, 1), "INTO IN") && words.is_joined(open + 1));
    let selects = (0..at).any(|it| words.text(it) == "SELECT");
    let is_host = is_in(previous, "= < > EQ NE LT GT LE GE LIKE IN BETWEEN INTO TABLE OF TO SIZE FROM + - CURSOR HOLD")
        || (previous == "AND" && (2..6).any(|it| words.before(at, it) == "BETWEEN") && !is_compared(words, at))
        || list.is_some();
    Some(match previous {
        "@" => Role::Data,
        "(" if words.is_joined(at) && words.text(words.operand_end(at) + 1) == ")" => Role::Data,
        _ if word.split_once('~').is_some_and(|(table, _)| (0..words.count()).any(|it| words.text(it) == table)) => {
            Role::Column
        }
        "FROM" | "JOIN" if selects => Role::Table,
        "(" if selects
            && is_in(words.before(at, 2), "FROM JOIN (")
            && is_in(words.text(at + 1), "AS INNER LEFT JOIN") =>
        {
            Role::Table
        }
        _ if at == 1 && words.head() == "UPDATE" || at == 2 && matches!(previous, "FROM" | "INTO") => Role::Table,
        _ if at == 1 && matches!(words.head(), "INSERT" | "MODIFY") => Role::Table,
        _ if is_escaped || (is_in(word, "TABLE CORRESPONDING") && !words.text(at + 1).is_empty()) => Role::Column,
        _ if is_host || previous == "VALUES" => Role::Data,
        _ => Role::Column,
    })
}

fn is_compared(words: Words, at: usize) -> bool {
    is_in(words.text(words.operand_end(at) + 1), COMPARISONS)
}

fn by_statement(words: Words, at: usize) -> Option<Role> {
    let (previous, is_last) = (words.before(at, 1), words.text(at + 1) != "->" && !words.text(at).contains('-'));
    let follows = |keyword| words.find(1, keyword).is_some_and(|found| found < at);
    Some(match (words.head(), words.text(1)) {
        ("CLASS" | "INTERFACE", _) if at == 1 || previous == "FROM" || follows("FRIENDS") => Role::Type,
        ("CLASS", _) if previous == "OF" => Role::Table,
        ("INTERFACES", _) if at == 1 => Role::Type,
        ("INTERFACES", _) if previous == "=" => Role::Data,
        ("INTERFACES", _) if !is_in(words.text(at), "ABSTRACT FINAL METHODS DATA VALUES ALL") => Role::Member(1),
        ("METHOD", _) if at == 1 => Role::Method,
        ("METHOD", _) if follows("USING") => Role::Table,
        ("ALIASES", _) if previous == "FOR" => Role::Method,
        ("CLASS" | "INTERFACE" | "INTERFACES" | "METHOD" | "ALIASES" | "DEFINE" | "MODULE" | "TYPE-POOLS", _)
        | ("PUBLIC" | "PROTECTED" | "PRIVATE" | "TEST-SEAM" | "TEST-INJECTION" | "FUNCTION-POOL", _) => Role::Keyword,
        ("INCLUDE", "TYPE" | "STRUCTURE") => in_type_clause(words, at).unwrap_or(Role::Keyword),
        ("INCLUDE" | "SUBMIT" | "REPORT" | "PROGRAM", _) if at == 1 => Role::Program,
        ("TABLES", _) => Role::Table,
        ("PERFORM", _) if at == 1 => Role::Form,
        ("PERFORM", _) if (at == 3 && words.has_bracket(1)) || (at == 4 && previous == "PROGRAM") => Role::Program,
        ("CALL", _) if previous == "PERFORMING" => Role::Form,
        ("CALL", _) if previous == "CALLING" && is_last => Role::Method,
        ("CALL", "METHOD") | ("RAISE", "EVENT") if at == 2 && is_last => Role::Method,
        ("SET", "HANDLER") if at > 1 && is_last && !follows("FOR ACTIVATION") => Role::Method,
        ("CATCH", _) if !follows("INTO") => Role::Type,
        ("CREATE" | "ASSIGN", _) | ("WHEN", "TYPE") => in_type_clause(words, at)?,
        ("RAISE", _) if is_in(words.before(at, 2), "EXCEPTION SHORTDUMP") => in_type_clause(words, at)?,
        // The name of a classic exception.
        ("RAISE", _) if words.count() == 2 => Role::Keyword,
        ("MESSAGE", _) if previous == "RAISING" => Role::Keyword,
        ("EXPORT", _) if words.text(at + 1) == "FROM" => Role::Keyword,
        ("IMPORT", _) if words.text(at + 1) == "TO" => Role::Keyword,
        ("EXPORT" | "IMPORT" | "DELETE", _) if is_in(previous, "DATABASE BUFFER MEMORY") && words.has_bracket(at) => {
            Role::Table
        }
        ("AT", "NEW" | "END") => Role::Component(None),
        (head, _) if !head.is_empty() && !is_keyword(head) && words.operand_end(at) == at => Role::MacroArgument,
        _ => return None,
    })
}

fn in_expression(words: Words, at: usize) -> Role {
    let (word, previous, next) = (words.text(at), words.before(at, 1), words.text(at + 1));
    let is_key_name = previous == "KEY" && (words.before(at, 2) == "USING" || is_in(next, "COMPONENTS INDEX"));
    match () {
        () if words.constructor(at).is_some() || (previous == "OF" && words.before(at, 2) == "INSTANCE") => Role::Type,
        () if words.is_call(at) => Role::Method,
        () if words.constructed(at).is_some() || is_key_name => Role::Keyword,
        () if previous == "TYPE" && words.opening(at).is_some() && words.before(at, 3) == "INIT" => Role::Type,
        () if let Some(role) = as_part(words, at) => role,
        () if word.contains('~') => Role::Data,
        () => match keywords::reading(words, at) {
            Reading::Keyword => Role::Keyword,
            Reading::Operand => Role::Data,
            Reading::Either => Role::KeywordOrData,
        },
    }
}

/// The name of a parameter, a component or an option.
fn as_part(words: Words, at: usize) -> Option<Role> {
    let (previous, is_assigned) = (words.before(at, 1), words.text(words.operand_end(at) + 1) == "=");
    let is_condition = is_in(previous, "WHERE AND OR NOT EQUIV (") && is_compared(words, at) && words.text(at) != "NOT";
    // Brackets that only group are passed over.
    let (mut open, mut group) = (words.opening(at), None);
    while let Some(inner) = open.filter(|&it| words.text(it) == "(" && !words.is_call(it.wrapping_sub(1))) {
        (open, group) = (words.opening(inner), Some(inner));
    }
    let before_group = group.map_or("", |group| words.before(group, 1));
    let Some(open) = open else {
        let clause = words.last(1..at, "WHERE KEY BY COMPARING TRANSPORTING INTO ASSIGNING FROM INDEX GROUP");
        let is_listed = group.is_none() && !is_in(words.text(at), "INTO ASSIGNING REFERENCE FROM INDEX WITH WHERE");
        return match (words.head(), clause) {
            ("LOOP", "BY") if is_assigned && group.is_some() => Some(Role::Component(None)),
            ("LOOP" | "DELETE" | "MODIFY", "WHERE") if is_condition => Some(Role::Component(rows(words))),
            ("READ" | "DELETE", "KEY") if is_assigned => Some(Role::Component(rows(words))),
            ("READ" | "DELETE", _) if is_assigned && group.is_none() => Some(Role::Component(rows(words))),
            ("SORT", "BY") | ("READ" | "DELETE" | "MODIFY", "COMPARING" | "TRANSPORTING") if is_listed => {
                Some(Role::Component(rows(words)))
            }
            (head, _) if is_assigned && is_in(head, "CALL CREATE RAISE RECEIVE EXPORT IMPORT GET SUBMIT") => {
                Some(Role::Label(None))
            }
            _ => None,
        };
    };
    if words.is_template(open) {
        let is_format = previous == "=" && is_in(words.text(at), keywords::FORMATS);
        return (is_assigned || is_format).then_some(Role::Keyword);
    }
    if words.text(open) == "[" {
        return is_assigned.then_some(Role::Component(open.checked_sub(1)));
    }
    let clause = words.last(open + 1..at, "MAPPING EXCEPT WHERE");
    match words.constructor(open - 1) {
        Some(_) if before_group == "WHERE" => {
            let table = words.operands(open + 1).filter(|&it| it < at && words.text(it) == "IN").last();
            is_condition.then(|| Role::Component(table.map(|it| words.operand_end(it + 1))))
        }
        Some("FILTER") if clause == "WHERE" && is_condition => Some(Role::Component(Some(words.operand_end(open + 1)))),
        Some("CORRESPONDING") if !clause.is_empty() => Some(Role::Component(None)),
        Some(_) if is_in(previous, "UNTIL WHILE AND OR NOT") || is_in(before_group, "UNTIL WHILE AND OR NOT") => None,
        Some("VALUE" | "NEW" | "THROW") => is_assigned.then_some(Role::Label(Some(open))),
        Some(_) => None,
        None => (is_assigned && !is_in(words.before(open, 1), "XSDBOOL BOOLC")).then_some(Role::Label(Some(open))),
    }
}

/// The last word of the internal table that a statement works on.
pub fn rows(words: Words) -> Option<usize> {
    let start = match (words.head(), words.text(1)) {
        ("LOOP", _) if words.text(2) == "GROUP" && !is_in(words.text(3), "INTO ASSIGNING REFERENCE") => return None,
        ("LOOP", _) | ("READ" | "DELETE" | "MODIFY", "TABLE") => 2,
        ("DELETE", "ADJACENT") => 4,
        ("DELETE" | "MODIFY" | "SORT", _) => 1,
        ("APPEND", _) => words.find(2, "TO")? + 1,
        ("INSERT" | "COLLECT", _) => {
            words.find(2, "INTO").map(|it| it + 1 + usize::from(words.text(it + 1) == "TABLE"))?
        }
        _ => return None,
    };
    Some(words.operand_end(start))
}
