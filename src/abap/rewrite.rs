//! Changing source text: a passage, a method, or an object's name.

use std::ops::Range;

use super::lexer::{TokenKind, lex};
use super::methods;
use crate::error::{Code, Error, Result};
use crate::text::{MAX_TEXT_BYTES, excerpt, with_lf};

/// How many places an error lists.
const MAX_PLACES: usize = 10;

pub struct Replacement {
    pub old: String,
    pub new: String,
    pub is_for_all: bool,
    pub ignores_case: bool,
    /// Only inside this method.
    pub method: Option<String>,
}

impl Replacement {
    /// The new source, and the number of places replaced.
    pub fn apply(&self, source: &str) -> Result<(String, usize)> {
        let scope =
            self.method.as_ref().map_or(Ok(0..source.len()), |name| methods::find(source, name).map(|m| m.bytes))?;
        let fold = |text: &str| if self.ignores_case { fold_case(text) } else { text.into() };
        let (text, new) = (fold(&source[scope.clone()]), with_lf(&self.new));
        let mut old = fold(&with_lf(&self.old));
        if !text.contains(&old) {
            old = as_stored(&old, &text);
        }
        let mut starts: Vec<_> = text.match_indices(&old).map(|(start, _)| start).collect();
        if let ([only], false) = (&starts[..], self.is_for_all) {
            // A second match may overlap the first.
            let next = text.ceil_char_boundary(only + 1);
            starts.extend(text[next..].find(&old).map(|start| next + start));
        }
        let places: Vec<_> = starts.iter().map(|start| scope.start + start..scope.start + start + old.len()).collect();
        match places.len() {
            0 => Err(self.not_found(source, scope)),
            2.. if !self.is_for_all => Err(not_unique(source, &places)),
            count if count.saturating_mul(new.len()) > MAX_TEXT_BYTES => {
                Err(Error::limit(format!("the source would be larger than {} MiB", MAX_TEXT_BYTES >> 20)))
            }
            count => Ok((splice(source, places.into_iter().map(|place| (place, new.as_str()))), count)),
        }
    }

    fn not_found(&self, source: &str, scope: Range<usize>) -> Error {
        let loose = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let first = loose(self.old.lines().find(|line| !line.trim().is_empty()).unwrap_or_default());
        let mut lines = source[scope.clone()].lines().zip(line_at(source, scope.start)..);
        let hint = match lines.find(|(line, _)| !first.is_empty() && loose(line).contains(&first)) {
            Some((line, number)) => {
                format!(
                    "Line {number} is like its start: {:?}. Copy the text exactly, with its blanks.",
                    excerpt(line, 120)
                )
            }
            None => "Read the source again. Local and test classes are in a class's includes.".into(),
        };
        let place = self.method.as_ref().map(|name| format!(" in method {name}")).unwrap_or_default();
        Error::new(Code::NoMatch, format!("old_string not found{place}")).hint(hint).detail("matchCount", 0)
    }
}

/// SAP keeps no blanks at line ends, and may keep no line break after the last line.
fn as_stored(old: &str, text: &str) -> String {
    let trim = |line: &str| line.strip_suffix('\n').map_or(line.into(), |line| format!("{}\n", line.trim_end()));
    let trimmed: String = old.split_inclusive('\n').map(trim).collect();
    let last = trimmed.trim_end_matches('\n');
    let is_the_end = !last.is_empty() && !text.contains(&trimmed) && text.matches(last).count() == 1;
    if is_the_end && text.ends_with(last) { last.into() } else { trimmed }
}

fn not_unique(source: &str, places: &[Range<usize>]) -> Error {
    let lines: Vec<_> = places.iter().take(MAX_PLACES).map(|place| line_at(source, place.start).to_string()).collect();
    let (count, more) = (places.len(), if places.len() > MAX_PLACES { ", …" } else { "" });
    let message = format!("old_string matches {count} locations (not unique), in lines {}{more}", lines.join(", "));
    Error::new(Code::NotUnique, message)
        .hint("Add more context, name a `method`, or set `replace_all` (--replace-all).")
        .detail("matchCount", count)
}

fn line_at(source: &str, offset: usize) -> usize {
    source[..offset].matches('\n').count() + 1
}

/// Lower case, with every character at its old offset.
fn fold_case(text: &str) -> String {
    text.chars()
        .map(|c| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c))
        .collect()
}

pub(super) fn splice(source: &str, edits: impl Iterator<Item = (Range<usize>, impl AsRef<str>)>) -> String {
    let (mut spliced, mut done) = (String::with_capacity(source.len()), 0);
    for (place, text) in edits {
        spliced.extend([&source[done..place.start], text.as_ref()]);
        done = place.end;
    }
    spliced + &source[done..]
}

/// Replaces one method with `text`, which runs from METHOD to ENDMETHOD.
pub fn method(source: &str, name: &str, text: &str) -> Result<String> {
    let (old, text) = (methods::find(source, name)?, with_lf(text));
    let lexed = lex(&text);
    let statements = lexed.statements();
    let new_name = statements.first().filter(|first| first.has(0, "METHOD")).and_then(|first| first.get(1));
    let opens = new_name.is_some_and(|name| methods::is_name_of(source, &old, name.text));
    let closes = statements.iter().position(|statement| statement.has(0, "ENDMETHOD"));
    if !opens || closes.map(|index| index + 1) != Some(statements.len()) {
        let name = old.name.to_lowercase();
        return Err(Error::invalid(format!(
            "with `method`, the source must run from `METHOD {name}.` to `ENDMETHOD.`"
        ))
        .hint("Give that one method whole, or leave `method` out."));
    }
    let (before, after) = (&source[..old.bytes.start], &source[old.bytes.end..]);
    Ok(format!("{before}{}{after}", text.trim_end().trim_start_matches('\n')))
}

/// Renames an object where code names it. Literals, comments and components such as `row-name` stay.
pub fn name(source: &str, old: &str, new: &str) -> String {
    let lexed = lex(source);
    let before = std::iter::once(None).chain(lexed.tokens.iter().map(Some));
    let edits = lexed.tokens.iter().zip(before).filter_map(|(token, before)| {
        let word = token.text.split(['~', '-']).next().unwrap_or_default();
        let is_member = before.is_some_and(|before| before.is("->") || before.is("=>"));
        (token.kind == TokenKind::Word && !is_member && word.eq_ignore_ascii_case(old)).then(|| {
            let new = if word.contains(char::is_lowercase) { new.to_lowercase() } else { new.to_uppercase() };
            (token.start..token.start + word.len(), new)
        })
    });
    splice(source, edits)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLASS: &str = "CLASS a IMPLEMENTATION.\n  METHOD m.\n    x = 1.\n  ENDMETHOD.\n  METHOD n.\n    x = 1.\n  ENDMETHOD.\nENDCLASS.";

    fn replacing(old: &str, new: &str) -> Replacement {
        Replacement { old: old.into(), new: new.into(), is_for_all: false, ignores_case: false, method: None }
    }

    #[test]
    fn a_passage_must_be_unique_even_where_matches_overlap() {
        assert!(replacing("x = 1", "").apply(CLASS).unwrap_err().message.ends_with("in lines 3, 6"));
        assert_eq!(replacing("ää", "").apply("äää").unwrap_err().code, Code::NotUnique);
        let in_method = Replacement { method: Some("n".into()), ..replacing("x = 1", "y") };
        assert_eq!(in_method.apply(CLASS).unwrap().0.lines().nth(5), Some("    y."));
    }

    #[test]
    fn case_is_ignored_on_request_and_the_new_text_stays_text() {
        let loose = Replacement { is_for_all: true, ignores_case: true, ..replacing("ä.B", "$0") };
        assert_eq!(loose.apply("İ Ä.b äxb ä.B").unwrap(), ("İ $0 äxb $0".into(), 2));
        assert!(replacing("X  = 1", "").apply(CLASS).unwrap_err().hint.unwrap().starts_with("Line 3"));
    }

    #[test]
    fn line_ends_that_sap_does_not_keep_still_match() {
        assert_eq!(replacing("a.  \r\nb.\r\n", "c.\r\n").apply("z.\na.\nb.").unwrap().0, "z.\nc.\n");
        assert_eq!(replacing("a\n", "").apply("ab").unwrap_err().code, Code::NoMatch);
    }

    #[test]
    fn a_method_is_replaced_only_by_itself() {
        let new = method(CLASS, "m", "  METHOD m.\r\n    x = 2.\r\n  ENDMETHOD.\r\n").unwrap();
        assert_eq!(new, CLASS.replacen("x = 1", "x = 2", 1));
        for text in ["x = 2.", "", "METHOD n. ENDMETHOD.", "METHOD m. ENDMETHOD. METHOD o. ENDMETHOD.", CLASS] {
            assert!(method(CLASS, "m", text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_method_may_be_written_under_its_other_name() {
        let class = format!("CLASS a DEFINITION. ALIASES m FOR zif~run. ENDCLASS.\n{CLASS}");
        let renamed = method(&class, "zif~run", "  METHOD zif~run.\n    x = 1.\n  ENDMETHOD.").unwrap();
        assert_eq!(renamed, class.replace("METHOD m.", "METHOD zif~run."));
        assert_eq!(method(&renamed, "m", "  METHOD m.\n    x = 1.\n  ENDMETHOD.").unwrap(), class);
        assert!(method(&class, "m", "METHOD run. ENDMETHOD.").is_err());
    }

    #[test]
    fn a_name_changes_only_where_it_is_code() {
        let source = "ZA=>m( za~n ). za_b = row-za + o->za + 'za'. \" za";
        assert_eq!(name(source, "ZA", "/B/C"), "/B/C=>m( /b/c~n ). za_b = row-za + o->za + 'za'. \" za");
    }
}
