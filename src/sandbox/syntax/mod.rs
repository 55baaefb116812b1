//! The sandbox's syntax check. It runs no compiler: it sees statement and block structure only.

mod blocks;
mod keywords;
mod macros;
mod periods;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

pub use self::keywords::is_keyword;
use quick_xml::events::Event;

use self::macros::Macro;
use super::ddl;
use super::fault::Outcome;
use super::problem::Problem;
use super::state::{Db, MAIN, Object};
use super::tokens::{Dialect, nesting, tokenize};
use crate::abap::kind::{Content, Kind};
use crate::abap::lexer::{Statement, lex};
use crate::sandbox::{json_kinds, xml_kinds};

/// What the check of one source found.
#[derive(Debug, PartialEq)]
pub struct Checked {
    /// The first one. It stops an activation.
    pub error: Option<Problem>,
    pub warnings: Vec<Problem>,
}

/// Checks the text as if it were this include of the object.
pub fn check(db: Db, object: &Object, include: &str, text: &str) -> Outcome<Checked> {
    let mut warnings = Vec::new();
    let error = match object.kind.spec().content {
        Content::Abap => {
            let find_macro = |name: &str| macros::find(db, object, text, name).unwrap_or(Macro::Undefined);
            let own_macros = db.newest(object, "macros")?.map(|source| source.text).unwrap_or_default();
            let header = (include == MAIN).then_some((object.kind, object.name.as_str()));
            check_abap(text, header, &own_macros, find_macro, &mut warnings).err()
        }
        Content::Cds => check_cds(text).err(),
        Content::Dictionary => check_definition(object, text).err(),
        Content::Text if object.kind == Kind::Transformation => check_tags(text).err(),
        Content::Text => None,
        Content::Json => json_kinds::error(object, text).map(Problem::at_start),
        Content::Xml => match xml_kinds::of(object.kind) {
            Some(kind) => kind.error(&kind.stored(text)?).map(Problem::at_start),
            None => None,
        },
    };
    Ok(Checked { error, warnings })
}

/// The lines that call a macro which the engine cannot expand: a type group's, or one that only SAP may have.
pub fn lines_with_foreign_macros(db: Db, object: &Object, text: &str) -> Outcome<Vec<usize>> {
    let lexed = lex(text);
    let statements = lexed.statements();
    let mut is_foreign: HashMap<_, _> = defined_macros(statements.iter().copied()).map(|name| (name, false)).collect();
    let mut lines = Vec::new();
    for statement in &statements {
        let Some(name) = keywords::unknown_opening(statement) else { continue };
        let is_foreign = match is_foreign.entry(name) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let found = macros::find(db, object, text, new.key())?;
                *new.insert(matches!(found, Macro::OfTypeGroup | Macro::Possible))
            }
        };
        lines.extend(statement.tokens().filter(|_| is_foreign).map(|token| token.line));
    }
    Ok(lines)
}

fn defined_macros<'a>(statements: impl Iterator<Item = Statement<'a>>) -> impl Iterator<Item = String> {
    statements.filter(|one| one.starts_with(&["DEFINE"])).filter_map(|one| Some(one.get(1)?.text.to_uppercase()))
}

fn check_abap(
    text: &str,
    header: Option<(Kind, &str)>,
    macros: &str,
    find_macro: impl Fn(&str) -> Macro,
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    let (lexed, macros) = (lex(text), lex(macros));
    if let Some(open) = lexed.unterminated.first() {
        return Err(Problem { line: open.line, column: open.column, text: "The literal is not closed.".into() });
    }
    let statements = lexed.statements();
    let mut macros: Vec<_> = defined_macros(statements.iter().copied().chain(macros.statements())).collect();
    let mut blocks = blocks::Blocks::default();
    for statement in &statements {
        if statement.end.is_none() {
            return Err(Problem::at(statement.anchor, "The last statement is not complete (period missing)."));
        }
        if !blocks.in_macro() {
            check_brackets(statement)?;
            periods::check(statement)?;
            if let Some(name) = keywords::unknown_opening(statement).filter(|name| !macros.contains(name)) {
                let problem = |text| Problem::at(statement.anchor, format!("The statement \"{name}\" {text}."));
                match find_macro(&name) {
                    Macro::Defined | Macro::OfTypeGroup => {}
                    Macro::Possible => warnings.push(problem("may be a macro from a source that the sandbox lacks")),
                    Macro::Undefined => return Err(problem("is not defined")),
                }
                macros.push(name);
            }
        }
        blocks.follow(statement)?;
    }
    blocks.finish()?;
    header.map_or(Ok(()), |(kind, name)| check_header(&statements, kind, name))
}

fn check_brackets(statement: &Statement) -> Result<(), Problem> {
    let mut open = Vec::new();
    for token in statement.tokens() {
        if token.is("(") {
            open.push(token);
        } else if token.is(")") && open.pop().is_none() {
            return Err(Problem::at(token, "There is no opening parenthesis for \")\"."));
        }
    }
    open.pop().map_or(Ok(()), |token| Err(Problem::at(token, "The parenthesis \"(\" is not closed.")))
}

/// The main source of a class, an interface or a function module must define that very object.
fn check_header(statements: &[Statement], kind: Kind, name: &str) -> Result<(), Problem> {
    let keyword = match kind {
        Kind::Class => "CLASS",
        Kind::Interface => "INTERFACE",
        Kind::FunctionModule => "FUNCTION",
        _ => return Ok(()),
    };
    if statements.iter().any(|statement| statement.starts_with(&[keyword, name])) {
        return Ok(());
    }
    let text = format!("The statement \"{keyword} {name}\" is missing.");
    Err(statements.first().map_or_else(|| Problem::at_start(&text), |first| Problem::at(first.anchor, &text)))
}

fn check_cds(text: &str) -> Result<(), Problem> {
    let tokens = tokenize(text, Dialect::Cds)?;
    let mut open = Vec::new();
    for token in &tokens {
        match nesting(token) {
            1 => open.push(token),
            -1 if !open
                .pop()
                .is_some_and(|opener| ["()", "[]", "{}"].contains(&&*(opener.text.clone() + &token.text))) =>
            {
                return Err(token.problem(format!("Unexpected \"{}\"", token.text)));
            }
            _ => {}
        }
    }
    match open.pop() {
        Some(opener) => Err(opener.problem(format!("\"{}\" is not closed", opener.text))),
        None if tokens.is_empty() => Err(Problem::at_start("The source holds no definition")),
        None => Ok(()),
    }
}

fn check_tags(text: &str) -> Result<(), Problem> {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0_isize);
    let reason = loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(Event::Eof) => break "an element is not closed".into(),
            Ok(_) => {}
            Err(cause) => break cause.to_string(),
        }
    };
    let read = text.bytes().take(usize::try_from(reader.buffer_position()).unwrap_or(usize::MAX));
    let line = read.filter(|byte| *byte == b'\n').count() + 1;
    Err(Problem { line, column: 0, text: format!("The XML is malformed: {reason}") })
}

fn check_definition(object: &Object, text: &str) -> Result<(), Problem> {
    let definition = ddl::parse(text)?;
    let is_table = object.kind == Kind::Table;
    if definition.name == object.name && definition.is_table == is_table && definition.base == object.parent {
        return Ok(());
    }
    Err(Problem::at_start(match object.parent.as_str() {
        "" => format!("The source must define the {} {}", if is_table { "table" } else { "structure" }, object.name),
        base => format!("The source must extend the type {base} with {}", object.name),
    }))
}
