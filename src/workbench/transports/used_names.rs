//! The names of customer objects that a text may use. Only SAP can tell whether each is one.

use std::collections::{BTreeSet, HashSet};

use crate::abap::cds;
use crate::abap::kind::{Content, Kind};
use crate::abap::lexer::{Statement, Token, TokenKind, lex};
use crate::abap::name::ObjectName;

/// The kinds that a name can stand for.
pub type Kinds = &'static [Kind];

const TYPES: Kinds = &[
    Kind::Class,
    Kind::Interface,
    Kind::DataDefinition,
    Kind::Table,
    Kind::Structure,
    Kind::DataElement,
    Kind::TableType,
    Kind::View,
];
const IN_DATA_ELEMENTS: Kinds = &[Kind::Domain, Kind::SearchHelp, Kind::Class, Kind::Interface];

pub fn in_text(kind: Kind, text: &str) -> BTreeSet<(ObjectName, Kinds)> {
    let found = match kind.spec().content {
        Content::Abap => in_abap(text),
        Content::Cds | Content::Dictionary => {
            let tokens = cds::tokens_and_comments(text).into_iter();
            let words = tokens.filter(|token| !cds::is_comment(token) && !token.starts_with(['\'', '@']));
            words.map(|word| (first_name(word).to_owned(), TYPES)).collect()
        }
        Content::Json | Content::Xml => {
            let kinds = match kind {
                Kind::DataElement => IN_DATA_ELEMENTS,
                Kind::ServiceBinding => &[Kind::ServiceDefinition],
                _ => TYPES,
            };
            let names = text.split('"').filter(|value| first_name(value) == *value && value.to_uppercase() == *value);
            names.map(|name| (name.to_owned(), kinds)).collect()
        }
        Content::Text => Vec::new(),
    };
    let is_customers = |name: &str| name.starts_with(['Y', 'y', 'Z', 'z']) || name.matches('/').count() == 2;
    let custom = found.into_iter().filter(|(name, _)| is_customers(name));
    custom.filter_map(|(name, kinds)| Some((ObjectName::new(&name).ok()?, kinds))).collect()
}

/// `ztab` of `ztab-field` or `zif_a~run`.
fn first_name(word: &str) -> &str {
    word.split(|c: char| !c.is_ascii_alphanumeric() && !"_/".contains(c)).next().unwrap_or_default()
}

fn in_abap(text: &str) -> Vec<(String, Kinds)> {
    let lexed = lex(text);
    let variables = variables(&lexed.tokens);
    lexed.statements().iter().flat_map(|statement| in_statement(statement, &variables)).collect()
}

/// What the text declares with a type, or in place.
fn variables(tokens: &[Token]) -> HashSet<String> {
    let declared = tokens.windows(3).filter_map(|three| match three {
        [_, name, next] if next.is("TYPE") || next.is("LIKE") => Some(name),
        [word, open, name] if open.is("(") && ["DATA", "FINAL", "VALUE"].iter().any(|it| word.is(it)) => Some(name),
        _ => None,
    });
    declared.map(|name| name.text.trim_start_matches('!').to_uppercase()).collect()
}

fn in_statement(statement: &Statement, variables: &HashSet<String>) -> Vec<(String, Kinds)> {
    let tokens: Vec<_> = statement.tokens().collect();
    let named = |(at, token): (usize, &&Token)| {
        let follows = |words: &[&str]| at > 0 && words.iter().any(|word| tokens[at - 1].is(word));
        let is_message = statement.has(0, "MESSAGE");
        let name = first_name(token.text.trim_start_matches(['\'', '`']));
        let kinds: Kinds = match token.kind {
            TokenKind::Literal if follows(&["FUNCTION"]) => &[Kind::FunctionModule],
            TokenKind::Literal if follows(&["TRANSACTION"]) => &[Kind::Transaction],
            TokenKind::Literal if follows(&["ID"]) && is_message => &[Kind::MessageClass],
            TokenKind::Word if follows(&["->", "=>"]) => return None,
            TokenKind::Word if follows(&["MESSAGE-ID"]) => &[Kind::MessageClass],
            TokenKind::Word if follows(&["("]) && at > 1 && tokens[at - 2].is("MESSAGE") => return None,
            TokenKind::Word if follows(&["("]) && at > 2 && tokens[at - 3].is("MESSAGE") => &[Kind::MessageClass],
            TokenKind::Word if at == 3 && follows(&["("]) && statement.has(0, "PERFORM") => &[Kind::Program],
            TokenKind::Word if at == 1 && follows(&["UPDATE", "TABLES"]) => TYPES,
            TokenKind::Word if follows(&["INCLUDE"]) => &[Kind::Include],
            TokenKind::Word if follows(&["SUBMIT", "PROGRAM"]) => &[Kind::Program],
            TokenKind::Word if follows(&["TRANSFORMATION"]) => &[Kind::Transformation],
            TokenKind::Word if follows(&["TYPE-POOLS"]) => &[Kind::TypeGroup],
            TokenKind::Word if follows(&["TYPE", "OF", "TO", "FROM", "JOIN"]) => TYPES,
            TokenKind::Word if !variables.contains(&name.to_uppercase()) => TYPES,
            _ => return None,
        };
        Some((name.to_owned(), kinds))
    };
    tokens.iter().enumerate().filter_map(named).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(kind: Kind, text: &str) -> String {
        let found = in_text(kind, text).into_iter().map(|(name, kinds)| format!("{name}:{}", kinds[0]));
        found.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn abap_names_types_modules_programs_and_messages_but_not_its_variables() {
        let text = "DATA: zip TYPE ztab-zfield, zsame TYPE zsame. INCLUDE zinc. \" zcomment
            zip = /ns/cl_a=>zmethod( 'ztext' ). CALL FUNCTION 'Z_FM'. SUBMIT zreport.
            MESSAGE e001(zmsg). DATA(year) = cl_sap=>zone. WRITE year. me->zif_a~run( ). INTERFACES zif_b.";
        assert_eq!(
            names(Kind::Program, text),
            "/NS/CL_A:CLAS ZIF_B:CLAS ZINC:INCL ZMSG:MSAG ZREPORT:PROG ZSAME:CLAS ZTAB:CLAS Z_FM:FUNC"
        );
    }

    #[test]
    fn a_form_names_its_program_and_a_variable_hides_no_table() {
        let text = "PERFORM f(zother). DATA ztab TYPE i. UPDATE ztab SET a = 1.";
        assert_eq!(names(Kind::Program, text), "ZOTHER:PROG ZTAB:CLAS");
    }

    #[test]
    fn definitions_name_what_they_are_made_of() {
        let view = "@EndUserText.label: 'Zone' // zcomment\n define view entity v as select from ztab { key a }";
        assert_eq!(names(Kind::DataDefinition, view), "ZTAB:CLAS");
        assert_eq!(names(Kind::DataElement, r#"{"description": "Zone", "typeName": "ZDOMAIN"}"#), "ZDOMAIN:DOMA");
    }
}
