//! ABAP source. Its meaning is its tokens and comments, whatever their layout and the case of its words.

use super::{Format, with_single_blanks};
use crate::abap::lexer::{Token, TokenKind, lex};
use crate::error::{Error, Result};

/// SAP refuses longer lines.
const MAX_LINE_LENGTH: usize = 255;

/// The statements and comments of SAP's new objects: their words in lower case, without the object's name.
const TEMPLATE_PHRASES: &[&str] = &[
    "",
    "report",
    "include",
    "class definition public",
    "class definition public final create public",
    "class implementation",
    "public section",
    "protected section",
    "private section",
    "endclass",
    "interface public",
    "endinterface",
    "function",
    "endfunction",
    SIGNATURE_HINT,
    "function pool",
    "message id",
    "system defined include files",
    "user defined include files if necessary",
    "global data",
    "global declarations",
    "function modules",
    "include subroutines",
    "include subprograms",
    "include pbo modules",
    "include pai modules",
    "include events",
    "include local class definition",
    "include local class implement",
    "include abap unit tests",
];
/// What SAP writes in place of a module's signature while that is empty.
pub(super) const SIGNATURE_HINT: &str = "you can use the template functionmoduleparameter to add here the signature";

pub struct Abap;

impl Format for Abap {
    fn check_passage(&self, passage: &str) -> Result<()> {
        let is_too_long =
            |line: &str| line.len() > MAX_LINE_LENGTH && line.trim_end().encode_utf16().count() > MAX_LINE_LENGTH;
        let Some(index) = passage.lines().position(is_too_long) else { return Ok(()) };
        Err(Error::invalid(format!("line {} is longer than {MAX_LINE_LENGTH} characters", index + 1))
            .hint("SAP cannot store it. Break the line.")
            .detail("line", index + 1))
    }

    fn same(&self, known: &str, found: &str) -> bool {
        let of = |text| meanings(text).into_iter().map(|(_, meaning)| meaning);
        known == found || of(known).eq(of(found))
    }

    fn is_template(&self, text: &str, names: &[&str]) -> bool {
        let lexed = lex(text);
        let statements = lexed.tokens.split(|token| token.kind == TokenKind::Period);
        let statements = statements.map(|tokens| tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(" "));
        let comments = lexed.trivia.iter().filter(|comment| !is_generated_comment(comment.text));
        let mut pieces = statements.chain(comments.map(|comment| comment.text.to_owned()));
        pieces.all(|piece| TEMPLATE_PHRASES.contains(&phrase(&piece, names).as_str()))
    }
}

/// SAP starts the explanations in an empty class include so.
pub fn is_generated_comment(line: &str) -> bool {
    line.starts_with("*\"*")
}

/// The code and comments in the order of the text, each with its meaning.
pub(super) fn meanings(text: &str) -> Vec<(Token<'_>, String)> {
    let mut lexed = lex(text);
    lexed.tokens.append(&mut lexed.trivia);
    lexed.tokens.sort_by_key(|token| token.start);
    let mut operand_end = None;
    let meaning = |token: &Token| {
        // A blank between two of these changes the code, as in `a+1` and `a + 1`.
        let is_operand = matches!(token.kind, TokenKind::Word | TokenKind::Symbol | TokenKind::Literal);
        let mark = if is_operand && operand_end == Some(token.start) { "" } else { " " };
        operand_end = is_operand.then(|| token.range().end);
        match token.kind {
            TokenKind::Literal | TokenKind::Template => format!("{mark}{}", token.text),
            TokenKind::Comment | TokenKind::Native => with_single_blanks(token.text),
            _ => format!("{mark}{}", token.text.to_uppercase()),
        }
    };
    lexed.tokens.iter().copied().zip(lexed.tokens.iter().map(meaning)).collect()
}

/// The words of a statement or comment, without the given names and the includes that are named after them.
pub(super) fn phrase(text: &str, names: &[&str]) -> String {
    const SUFFIX_LENGTH: usize = "TOP".len();
    let is_name = |word: &str| {
        names.iter().map(|name| name.to_lowercase()).any(|name| {
            let (namespace, rest) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
            let suffix = word.strip_prefix(&format!("{namespace}l{rest}"));
            word == name || suffix.is_some_and(|suffix| suffix.len() <= SUFFIX_LENGTH)
        })
    };
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_/".contains(c));
    words.filter(|word| !word.is_empty() && !is_name(word)).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_and_the_case_of_words_are_no_meaning() {
        let known = "REPORT z.\nWRITE: 'a  b', |c{ d }|. \" why\n";
        for (found, is_same) in [
            ("report Z .\n\n  write :\n'a  b' , |c{ D }|.   \"  why", true),
            ("REPORT z.\nWRITE: 'a b', |c{ d }|. \" why", false),
            ("REPORT z.\nWRITE: 'a  b', |C{ d }|. \" why", false),
            ("REPORT z.\nWRITE: 'a  b', |c{ d }|. \" Why", false),
            ("REPORT z.\nWRITE: 'a  b', |c{ d }|. \" why\n* theirs", false),
            ("REPORT z.\n* WRITE: 'a  b', |c{ d }|. \" why", false),
        ] {
            assert_eq!(Abap.same(known, found), is_same, "{found}");
        }
        assert!(!Abap.same("a = s+1(2).", "a = s + 1 ( 2 )."));
    }

    #[test]
    fn one_word_of_someones_own_ends_a_template() {
        for (name, template) in [
            ("ZA", "*&-----*\n*& Report ZA\n*&-----*\n*&\nREPORT za."),
            (
                "/A/FG",
                "*  System-defined Include-files. *\n INCLUDE /a/lfgtop. \" Global Data\n* INCLUDE /A/LFGF... \" Subroutines",
            ),
            ("ZFG", "FUNCTION-POOL zfg. \"MESSAGE-ID .."),
            ("ZCL_A", "*\"* use this source file for any macro definitions you need"),
            ("ZA", ""),
        ] {
            assert!(Abap.is_template(template, &[name]), "{template}");
            for own in ["\n\" theirs", "\nDATA a.", "\nINCLUDE zother."] {
                assert!(!Abap.is_template(&format!("{template}{own}"), &[name]), "{template}{own}");
            }
        }
    }
}
