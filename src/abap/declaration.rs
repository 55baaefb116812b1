//! The statement that declares a name, on one line.

use super::lexer::{Token, lex};

/// The statement at this line (from 1) and column (from 0), or else the next one. It has its chain's keyword and no
/// comments. A structure comes with its components.
pub fn at(source: &str, line: usize, column: usize) -> Option<String> {
    let lexed = lex(source);
    let statements = lexed.statements();
    let reaches = |token: &Token| (token.line, token.column + token.text.chars().count()) > (line, column);
    let first = statements.iter().position(|statement| statement.tokens().last().is_some_and(reaches))?;
    let (mut text, mut depth) = (String::new(), 0_usize);
    for statement in &statements[first..] {
        let goes_on_in_chain = text.ends_with(',');
        let opens = |word| usize::from(statement.has(1, word) && statement.has(2, "OF"));
        depth = (depth + opens("BEGIN")).saturating_sub(opens("END"));
        let is_link = depth > 0 && statement.end.is_some_and(|end| end.text == ",");
        let prefix = match words(statement.prefix) {
            prefix if goes_on_in_chain || prefix.is_empty() => String::new(),
            prefix if is_link => prefix + ": ",
            prefix => prefix + " ",
        };
        let space = if text.is_empty() { "" } else { " " };
        text += &format!("{space}{prefix}{}{}", words(statement.own), if is_link { ',' } else { '.' });
        if depth == 0 {
            break;
        }
    }
    Some(text)
}

fn words(tokens: &[Token]) -> String {
    let mut text = tokens.first().map_or("", |token| token.text).to_owned();
    for pair in tokens.windows(2) {
        text.extend((pair[0].range().end < pair[1].start).then_some(' '));
        text += pair[1].text;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "* head
CLASS a DEFINITION
  FINAL.
  METHODS: one, two \" why
    IMPORTING !x TYPE i
    RETURNING VALUE(y) TYPE i.
  TYPES: BEGIN OF row,
    id TYPE i,
  END OF row, other TYPE i.
  DATA BEGIN OF s. DATA f TYPE i. DATA END OF s.";

    #[test]
    fn a_declaration_is_whole_and_alone() {
        let two = "METHODS two IMPORTING !x TYPE i RETURNING VALUE(y) TYPE i.";
        for (line, column, expected) in [
            (1, 0, "CLASS a DEFINITION FINAL."),
            (4, 11, "METHODS one."),
            (4, 16, two),
            (5, 15, two),
            (7, 18, "TYPES: BEGIN OF row, id TYPE i, END OF row."),
            (8, 4, "TYPES id TYPE i."),
            (10, 16, "DATA BEGIN OF s. DATA f TYPE i. DATA END OF s."),
        ] {
            assert_eq!(at(SOURCE, line, column).unwrap(), expected);
        }
        assert_eq!(at(SOURCE, 11, 0), None);
    }
}
