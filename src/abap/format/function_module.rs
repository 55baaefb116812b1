//! A function module. SAP takes its signature apart, and writes it again in its own spelling.

use super::Format;
use super::abap::{Abap, meanings};
use crate::abap::lexer::{Token, TokenKind};
use crate::abap::signature::{self, Header, Parameter};
use crate::error::Result;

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

/// The parameters, if they can be read, and everything else.
fn signature_and_body(text: &str) -> (Vec<Parameter>, Vec<String>) {
    let read = Header::of(text).and_then(|header| Some((header.parameters(text)?, header)));
    let is_signature = |token: &Token| {
        read.as_ref().is_some_and(|(_, header)| match token.kind {
            TokenKind::Comment | TokenKind::Pragma => {
                header.statement.contains(&token.start) && signature::is_generated(token)
            }
            _ => header.declarations.contains(&token.start),
        })
    };
    let body = meanings(text).into_iter().filter(|(token, _)| !is_signature(token)).map(|(_, word)| word).collect();
    (read.map(|(parameters, _)| parameters).unwrap_or_default(), body)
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
        for (old, new) in [
            ("VALUE(b)", "b"),
            ("any", "any DEFAULT 1"),
            ("any", "i"),
            ("TYPE i", "TYPE c"),
            ("IMPORTING", "EXPORTING"),
            ("EXIT.", "EXIT. \" x"),
        ] {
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
