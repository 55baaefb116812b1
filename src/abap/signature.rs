//! A function module's signature. ADT has it in the FUNCTION statement, so a careless write would remove it.

use super::lexer::lex;
use crate::error::{Error, Result};

pub const SECTIONS: [&str; 6] = ["IMPORTING", "EXPORTING", "CHANGING", "TABLES", "EXCEPTIONS", "RAISING"];

/// The text to save in place of `old`. Without a signature of its own, it keeps the one in `old`.
pub fn complete(old: &str, new: &str) -> Result<String> {
    let (end, has_signature) = header(new).ok_or_else(|| {
        Error::invalid("the source does not start with FUNCTION, so it would replace the module's signature")
            .hint("Give the whole module, from FUNCTION to ENDFUNCTION, or change the body with EditSource.")
    })?;
    let (head, rest) = new.split_at(end);
    let (line_end, below) = rest.split_at(rest.find('\n').map_or(rest.len(), |index| index + 1));
    let (block, body) = split_comment(below);
    let is_commented = !block.is_empty();
    Ok(match header(old) {
        _ if is_commented && has_signature => format!("{head}{line_end}{body}"),
        _ if is_commented => {
            let declarations: String = block.lines().filter_map(declaration).collect();
            format!("{}{declarations}.{line_end}{body}", head.trim_end_matches('.'))
        }
        Some((old_end, true)) if !has_signature => format!("{}{rest}", &old[..old_end]),
        _ => new.into(),
    })
}

/// Splits the lines below the FUNCTION statement into the signature's comment, which may be empty, and the body.
///
/// SAP GUI and abapGit put it between two rules, which ADT refuses. What follows the second is the author's.
pub fn split_comment(below: &str) -> (&str, &str) {
    let is_rule = |line: &str| line.starts_with("*\"--");
    let mut end = 0;
    for line in below.split_inclusive('\n').take_while(|line| is_rule(below) && line.starts_with("*\"")) {
        let is_last = end > 0 && is_rule(line);
        end += line.len();
        if is_last {
            return below.split_at(end);
        }
    }
    ("", below)
}

/// Where the FUNCTION statement ends, and whether it says more than the name.
fn header(source: &str) -> Option<(usize, bool)> {
    let lexed = lex(source);
    let statements = lexed.statements();
    let first = statements.first().filter(|first| first.has(0, "FUNCTION"))?;
    Some((first.end?.range().end, first.get(2).is_some()))
}

/// One line of the comment as a line of the statement.
fn declaration(comment: &str) -> Option<String> {
    let line = comment.strip_prefix("*\" ")?.trim_end();
    let (name, rest) = line.split_at(line.find(" DEFAULT ").unwrap_or(line.len()));
    let words = name.split_whitespace().map(|word| match word {
        "STRUCTURE" => "LIKE",
        _ => word.strip_prefix("REFERENCE(").and_then(|inner| inner.strip_suffix(')')).unwrap_or(word),
    });
    let indent = if line.starts_with("  ") { "    " } else { "  " };
    Some(format!("\n{indent}{}{rest}", words.collect::<Vec<_>>().join(" "))).filter(|_| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &str = "FUNCTION z_a\n  IMPORTING\n    a TYPE i.\n  EXIT.\nENDFUNCTION.";

    #[test]
    fn a_signature_survives_or_the_write_is_refused() {
        assert!(complete(OLD, "  RETURN.").is_err());
        assert_eq!(complete(OLD, "FUNCTION z_a.\n  RETURN.\nENDFUNCTION.").unwrap(), OLD.replace("EXIT", "RETURN"));
        let other = OLD.replace("a TYPE i", "b TYPE c");
        assert_eq!(complete(OLD, &other).unwrap(), other);
    }

    #[test]
    fn a_lone_rule_is_the_authors_comment() {
        let text = OLD.replace("  EXIT.", "*\"---\n*\" mine\n  EXIT.");
        assert_eq!(complete(OLD, &text).unwrap(), text);
    }

    #[test]
    fn a_commented_signature_is_spelt_out() {
        let file = "FUNCTION z_a.\n*\"---\n*\"*\"Local Interface:\n*\"  IMPORTING\n\
                    *\"     REFERENCE(A) TYPE  C DEFAULT 'x  y'\n*\"  TABLES\n*\"      T STRUCTURE  T000\n*\"---\nENDFUNCTION.";
        let spelt = "FUNCTION z_a\n  IMPORTING\n    A TYPE C DEFAULT 'x  y'\n  TABLES\n    T LIKE T000.\nENDFUNCTION.";
        assert_eq!(complete(OLD, file).unwrap(), spelt);
        let bare = "FUNCTION z_a.\n*\"---\n*\"*\"Local Interface:\n*\"---\nENDFUNCTION.";
        assert_eq!(complete(OLD, bare).unwrap(), "FUNCTION z_a.\nENDFUNCTION.");
        let remarked = bare.replace("ENDFUNCTION", "*\" a remark\nENDFUNCTION");
        assert_eq!(complete(OLD, &remarked).unwrap(), "FUNCTION z_a.\n*\" a remark\nENDFUNCTION.");
    }
}
