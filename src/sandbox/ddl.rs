//! Reads the definition of a table or a structure.

use super::datatype::Datatype;
use super::problem::Problem;
use super::tokens::{Dialect, Token, TokenClass, tokenize, without_annotations};

/// The longest that a field can be.
const MAX_LENGTH: usize = 32_000;
const MAX_DECIMALS: usize = 34;

pub struct Definition {
    pub name: String,
    pub is_table: bool,
    /// Each with whether it is part of the key.
    pub members: Vec<(bool, Member)>,
}

pub enum Member {
    BuiltIn(String, Datatype),
    /// A field and its data element.
    Typed(String, String),
    Include(String),
}

pub fn parse(source: &str) -> Result<Definition, Problem> {
    let tokens = without_annotations(tokenize(source, Dialect::Cds)?);
    let (name, is_table, body) = match tokens.as_slice() {
        [define, what, name, open, body @ .., close]
            if define.is("DEFINE")
                && ["TABLE", "STRUCTURE", "TYPE"].iter().any(|word| what.is(word))
                && open.is("{")
                && close.is("}") =>
        {
            (name.text.clone(), what.is("TABLE"), body)
        }
        _ => return Err(Problem::at_start("Expected: define table name { … } or define structure name { … }")),
    };
    let members = body.split_inclusive(|token| token.is(";")).map(|line| {
        let key = line.first().is_some_and(|first| first.is("KEY")) && line.get(1).is_some_and(|next| !next.is(":"));
        let member = line.get(usize::from(key)..).and_then(member).map(|member| (key, member));
        let expected = "Expected: [key] name : type [not null];";
        member.ok_or_else(|| line.first().map_or_else(|| Problem::at_start(expected), |first| first.problem(expected)))
    });
    Ok(Definition { name, is_table, members: members.collect::<Result<_, _>>()? })
}

/// Also of a CDS source.
pub fn label(source: &str) -> Option<String> {
    let tokens = tokenize(source, Dialect::Cds).ok()?;
    Some(tokens.get(tokens.iter().position(|token| token.is("LABEL"))? + 2)?.text.clone())
}

fn member(line: &[Token]) -> Option<Member> {
    let (member, rest) = match line {
        [include, name, rest @ ..] if include.is("INCLUDE") && name.class == TokenClass::Word => {
            (Member::Include(name.text.clone()), rest)
        }
        [name, colon, ..] if name.class != TokenClass::Word || !colon.is(":") => return None,
        [_, _, include, name, rest @ ..] if include.is("INCLUDE") => (Member::Include(name.text.clone()), rest),
        [name, _, abap, dot, built_in, rest @ ..] if abap.is("ABAP") && dot.is(".") => {
            let (length, decimals, rest) = size(rest)?;
            (Member::BuiltIn(name.text.clone(), Datatype::new(&built_in.text, length, decimals)), rest)
        }
        [name, _, element, rest @ ..] if element.class == TokenClass::Word => {
            (Member::Typed(name.text.clone(), element.text.clone()), rest)
        }
        _ => return None,
    };
    // Another colon means that the semicolon before the next field is missing.
    let runs_on = !matches!(member, Member::Include(_)) && rest.iter().any(|token| token.is(":"));
    (rest.last()?.is(";") && !runs_on).then_some(member)
}

fn size(tokens: &[Token]) -> Option<(usize, usize, &[Token])> {
    let number = |token: &Token, most| token.text.parse().ok().filter(|number| *number <= most);
    match tokens {
        [open, length, close, rest @ ..] if open.is("(") && close.is(")") => {
            Some((number(length, MAX_LENGTH)?, 0, rest))
        }
        [open, length, _, decimals, close, rest @ ..] if open.is("(") && close.is(")") => {
            Some((number(length, MAX_LENGTH)?, number(decimals, MAX_DECIMALS)?, rest))
        }
        [open, ..] if open.is("(") => None,
        _ => Some((0, 0, tokens)),
    }
}
