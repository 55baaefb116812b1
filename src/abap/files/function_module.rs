//! A function module's file, which has the signature as a comment.

use roxmltree::Node;

use super::{FileMapping, item, starts_with};
use crate::abap::lexer::lex;
use crate::abap::signature::{self, SECTIONS};
use crate::xml::Lookup;

const RULE: &str = "*\"----------------------------------------------------------------------\n";
const TITLE: &str = "*\"*\"Local Interface:\n";
/// ADT's text has blank lines in place of the two rules and the title, so that line numbers are the same in both.
const PADDING: usize = 3;

pub struct FunctionModule;

impl FileMapping for FunctionModule {
    fn file_of(&self, text: &str) -> String {
        with_commented_signature(text).unwrap_or_else(|| text.into())
    }

    /// The comment stays, and the change spells it out.
    fn text_of(&self, file: &str) -> String {
        let (head, below) = file.split_at(file.find('\n').map_or(0, |end| end + 1));
        match signature::split_comment(below) {
            ("", _) => file.into(),
            (comment, body) => format!("{head}{comment}{}{body}", "\n".repeat(PADDING)),
        }
    }

    fn round_trip(&self, file: &str) -> String {
        self.file_of(&signature::complete("", &self.text_of(file)).unwrap_or(file.into()))
    }

    fn description<'a>(&self, xml: Node<'a, '_>, name: &str) -> Option<&'a str> {
        item(xml, "FUNCNAME", name).map(|item| item.child_text("SHORT_TEXT"))
    }

    fn holds_include(&self, file: &str, _xml: Option<Node>) -> bool {
        !starts_with(file, &["FUNCTION"])
    }
}

/// `None` for a signature that the comment could not hold in full. The file then keeps ADT's form.
fn with_commented_signature(text: &str) -> Option<String> {
    let lexed = lex(text);
    let statements = lexed.statements();
    let first = statements.first().filter(|first| first.has(0, "FUNCTION") && first.anchor.line == 1)?;
    let (head, end) = (first.get(1)?.range().end, first.end?.range());
    let declarations = text.get(head..end.start).filter(|declarations| !declarations.contains(['"', '#', '*']))?;
    let mut body = text[end.end..].strip_prefix('\n').filter(|body| !body.starts_with("*\""))?;
    for _ in 0..PADDING {
        body = body.strip_prefix('\n').unwrap_or(body);
    }
    let (mut comment, mut section) = (String::new(), None);
    for line in declarations.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match SECTIONS.iter().find(|word| word.eq_ignore_ascii_case(line)) {
            Some(word) => {
                section = Some(*word);
                comment += &format!("*\"  {word}\n");
            }
            None => comment += &format!("*\"     {}\n", parameter(section?, line)?),
        }
    }
    Some(format!("{}.\n{RULE}{TITLE}{comment}{RULE}{body}", &text[..head]))
}

fn parameter(section: &str, line: &str) -> Option<String> {
    let (declaration, default) = line.split_at(line.to_ascii_uppercase().find(" DEFAULT ").unwrap_or(line.len()));
    let declaration = declaration.to_ascii_uppercase();
    let mut words: Vec<_> = declaration.split_whitespace().collect();
    let optional = words.pop_if(|word| *word == "OPTIONAL").map_or("", |_| " OPTIONAL");
    let typing = match words.get(1..)? {
        [] => String::new(),
        ["LIKE", name] if section == "TABLES" => format!(" STRUCTURE  {name}"),
        [word @ ("TYPE" | "LIKE"), name] => format!(" {word}  {name}"),
        ["TYPE", "REF", "TO", name] => format!(" TYPE REF TO  {name}"),
        ["TYPE", kind, "TABLE"] => format!(" TYPE  {kind} TABLE"),
        _ => return None,
    };
    let name = match (section, words[0].trim_start_matches('!')) {
        ("TABLES" | "EXCEPTIONS" | "RAISING", name) => format!(" {name}"),
        (_, name) if name.contains('(') => name.into(),
        (_, name) => format!("REFERENCE({name})"),
    };
    let default = if default.contains(['\'', '`']) { default.into() } else { default.to_ascii_uppercase() };
    Some(format!("{name}{typing}{default}{optional}"))
}
