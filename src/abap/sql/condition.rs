//! A WHERE condition alone, spread over the short lines of a dynamic WHERE clause.

use super::tokens::{Token, tokenize};
use super::{invalid, objection, respell, width};
use crate::error::Result;
use crate::text::excerpt;

/// Breaks only between words, never in a literal, and adds the blanks that ABAP needs around operators.
pub fn condition_lines(condition: &str, line_width: usize) -> Result<Vec<String>> {
    let mut tokens = tokenize(condition, &mut Vec::new())?;
    respell(&mut tokens, &mut Vec::new());
    let tokens = match tokens.as_slice() {
        [first, rest @ ..] if first.is("WHERE") => rest,
        all => all,
    };
    if tokens.is_empty() && !condition.trim().is_empty() {
        return Err(invalid("the condition holds only a comment", "Write one, or leave it out to read all rows."));
    }
    if let Some((what, hint)) = tokens.iter().enumerate().find_map(|(at, token)| objection(token, tokens.get(at + 1))) {
        return Err(invalid(format!("in the condition, {what}"), hint));
    }
    let mut lines: Vec<String> = Vec::new();
    for run in tokens.chunk_by(belong_together) {
        let word: String = run.iter().map(|token| token.text).collect();
        match lines.last_mut() {
            _ if width(&word) > line_width => {
                let message = format!("{} is longer than the {line_width} characters of a line", excerpt(&word, 20));
                return Err(invalid(message, "Use a shorter value, with LIKE if need be."));
            }
            Some(line) if width(line) + 1 + width(&word) <= line_width => line.extend([" ", &word]),
            _ => lines.push(word),
        }
    }
    Ok(lines)
}

fn belong_together(left: &Token, right: &Token) -> bool {
    let opens_group = right.is("(") && ["AND", "OR", "NOT", "IN"].iter().any(|word| left.is(word));
    let separates = left.is("(") || left.is(",") || left.is(")") || right.is(")") || opens_group;
    !right.spaced && !separates && left.compares() == right.compares()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_and_parentheses_get_their_blanks() {
        let lines = condition_lines("where (a>=-1 or b!='x=y')and c in('p','q')", 72).unwrap();
        assert_eq!(lines, ["( a >= -1 or b <> 'x=y' ) and c in ( 'p', 'q' )"]);
        assert!(condition_lines(" ", 72).unwrap().is_empty());
    }

    #[test]
    fn a_literal_keeps_its_blanks_and_is_never_broken() {
        assert_eq!(
            condition_lines("name = 'O''Neil  and  Co' AND x = 1", 20).unwrap(),
            ["name =", "'O''Neil  and  Co'", "AND x = 1"]
        );
        assert!(condition_lines("name = 'O''Neil  and  Co'", 10).unwrap_err().message.contains("longer than the 10"));
        assert!(condition_lines("name = 'open", 72).is_err());
    }
}
