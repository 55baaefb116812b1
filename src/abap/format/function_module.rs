//! A function module. SAP takes its signature apart, and writes it again in its own spelling.

use super::Format;
use super::abap::{Abap, SIGNATURE_HINT, meanings, phrase};
use crate::abap::lexer::TokenKind;
use crate::abap::signature::{self, SECTIONS};
use crate::error::Result;

/// Follows the type that SAP shows for a parameter without one.
const UNTYPED: &str = "##ADT_PARAMETER_UNTYPED";

pub struct FunctionModule;

impl Format for FunctionModule {
    fn check_passage(&self, passage: &str) -> Result<()> {
        Abap.check_passage(passage)
    }

    fn complete(&self, new: &str, current: &str) -> Result<String> {
        signature::complete(current, &self.accept(new)?)
    }

    fn same(&self, known: &str, found: &str) -> bool {
        known == found || signature_and_body(known) == signature_and_body(found)
    }

    fn is_template(&self, text: &str, names: &[&str]) -> bool {
        Abap.is_template(text, names)
    }

    fn is_rewritten_by_sap(&self) -> bool {
        true
    }
}

/// The sections of the FUNCTION statement, sorted, and everything else.
fn signature_and_body(text: &str) -> (Vec<Vec<String>>, Vec<String>) {
    let (mut sections, mut body) = (vec![Vec::<String>::new()], Vec::new());
    let mut is_in_signature = true;
    for (token, word) in meanings(text) {
        is_in_signature &= token.kind != TokenKind::Period;
        if token.kind == TokenKind::Comment || !is_in_signature {
            body.extend((!is_in_signature || phrase(&word, &[]) != SIGNATURE_HINT).then_some(word));
            continue;
        }
        if SECTIONS.contains(&word.trim()) {
            sections.push(Vec::new());
        }
        let Some(words) = sections.last_mut() else { continue };
        match word.trim_start_matches([' ', '!']) {
            "" => {}
            UNTYPED => words.truncate(words.iter().rposition(|word| word == "TYPE").unwrap_or(words.len())),
            ")" if words.len() >= 3 && words[words.len() - 3] == "REFERENCE" => {
                words.drain(words.len() - 3..words.len() - 1);
            }
            "STRUCTURE" => words.push("LIKE".into()),
            word => words.push(word.into()),
        }
    }
    sections.sort();
    (sections, body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_means_the_same_in_two_spellings() {
        let known =
            "FUNCTION Z_A\n TABLES T STRUCTURE T000\n IMPORTING REFERENCE(A) TYPE I VALUE(B).\n EXIT.\nENDFUNCTION.";
        let stored = "FUNCTION z_a\n  IMPORTING\n    !a TYPE i\n    VALUE(b) TYPE any ##ADT_PARAMETER_UNTYPED\n  \
                      TABLES\n    t LIKE t000.\n\n\n\n EXIT.\nENDFUNCTION.";
        assert!(FunctionModule.same(known, stored));
        for (old, new) in [("VALUE(b)", "b"), ("TYPE i", "TYPE c"), ("IMPORTING", "EXPORTING"), ("EXIT.", "EXIT. \" x")]
        {
            assert!(!FunctionModule.same(known, &stored.replace(old, new)), "{new}");
        }
    }

    #[test]
    fn saps_hint_in_an_empty_signature_is_nobodys_comment() {
        let hint = "\" You can use the template 'functionModuleParameter' to add here the signature!";
        let stored = format!("FUNCTION Z_A\n {hint}\n.\n\nENDFUNCTION.");
        assert!(FunctionModule.same("FUNCTION z_a.\nENDFUNCTION.", &stored));
        assert!(FunctionModule.is_template(&stored, &["Z_A", "ZFG"]));
    }
}
