//! ADT has a function module's signature in its FUNCTION statement; abaplint wants it in the group's XML.

use std::ops::Range;

use super::document::record;
use crate::abap::lexer::{Token, lex};
use crate::sandbox::dictionary::flag;
use crate::sandbox::state::Object;
use crate::sandbox::xml::Xml;

/// Each keyword with abapGit's table and its row.
const SECTIONS: [(&str, &str, &str); 4] = [
    ("IMPORTING", "IMPORT", "RSIMP"),
    ("EXPORTING", "EXPORT", "RSEXP"),
    ("CHANGING", "CHANGING", "RSCHA"),
    ("TABLES", "TABLES", "RSTBL"),
];

#[derive(Default)]
struct Parameter {
    section: String,
    name: String,
    is_value: bool,
    typing: String,
    is_optional: bool,
    default: String,
}

/// Leaves the signature's lines empty, so that the body keeps its line numbers.
pub fn take_signature(module: &Object, text: &mut String) -> Xml {
    let (parameters, range) = signature(text).unwrap_or_default();
    if !range.is_empty() {
        let line_ends = "\n".repeat(text[range.clone()].matches('\n').count());
        text.replace_range(range, &format!(".{line_ends}"));
    }
    let fields = [
        ("FUNCNAME", module.name.as_str()),
        ("SHORT_TEXT", &module.description),
        ("REMOTE_CALL", if module.attributes.remote == Some(true) { "R" } else { "" }),
        ("UPDATE_TASK", if module.attributes.update_task.is_some() { "1" } else { "" }),
    ];
    record("item", &fields).children(SECTIONS.map(|(keyword, table, row)| {
        Xml::new(table).children(parameters.iter().filter(|one| one.section == keyword).map(|parameter| {
            let fields = [
                ("PARAMETER", parameter.name.as_str()),
                ("TYP", &parameter.typing),
                ("DEFAULT", &parameter.default),
                ("OPTIONAL", flag(parameter.is_optional)),
                ("REFERENCE", flag(!parameter.is_value)),
            ];
            record(row, &fields)
        }))
    }))
}

/// With the bytes from the module's name to the period.
fn signature(text: &str) -> Option<(Vec<Parameter>, Range<usize>)> {
    let lexed = lex(text);
    let statement = lexed.statements().into_iter().find(|statement| statement.starts_with(&["FUNCTION"]))?;
    let [_, name, rest @ ..] = statement.own else { return None };
    Some((parameters(rest), name.range().end..statement.end?.range().end))
}

fn parameters(tokens: &[Token]) -> Vec<Parameter> {
    let runs = tokens.chunk_by(|left, right| left.range().end == right.start);
    let mut words = runs.map(|run| run.iter().map(|token| token.text).collect::<String>()).peekable();
    let (mut all, mut section) = (Vec::<Parameter>::new(), String::new());
    while let Some(word) = words.next() {
        let word = word.to_uppercase();
        match (word.as_str(), all.last_mut()) {
            ("IMPORTING" | "EXPORTING" | "CHANGING" | "TABLES" | "EXCEPTIONS" | "RAISING", _) => section = word,
            ("OPTIONAL", Some(last)) => last.is_optional = true,
            ("DEFAULT", Some(last)) => (last.is_optional, last.default) = (true, words.next().unwrap_or_default()),
            ("TYPE" | "LIKE" | "STRUCTURE", Some(last)) => {
                let mut typing = Vec::from_iter(words.next());
                if let Some(to) = words.next_if(|next| next.eq_ignore_ascii_case("TO")) {
                    typing.push(to);
                    typing.extend(words.next());
                }
                typing.extend(words.next_if(|next| next.eq_ignore_ascii_case("TABLE")));
                last.typing = typing.join(" ").to_uppercase();
            }
            _ => {
                let (passing, name) = word.split_once('(').unwrap_or(("", &word));
                let (name, is_value) = (name.trim_matches(['!', ')']).to_owned(), passing == "VALUE");
                all.push(Parameter { section: section.clone(), name, is_value, ..Parameter::default() });
            }
        }
    }
    all
}
