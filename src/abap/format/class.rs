//! A class's main source. SAP stores each method apart, and may put them together in another order.

use super::Format;
use super::abap::{Abap, meanings};
use crate::abap::lexer::TokenKind;
use crate::abap::methods;
use crate::error::Result;

pub struct Class;

impl Format for Class {
    fn check_passage(&self, passage: &str) -> Result<()> {
        Abap.check_passage(passage)
    }

    fn same(&self, known: &str, found: &str) -> bool {
        if known == found {
            return true;
        }
        let (known, found) = (Pieces::of(known), Pieces::of(found));
        // SAP drops a comment between two methods, but never makes one up.
        known.frame == found.frame
            && known.methods == found.methods
            && found.comments_between.iter().all(|comment| known.comments_between.contains(comment))
    }

    fn is_template(&self, text: &str, names: &[&str]) -> bool {
        Abap.is_template(text, names)
    }
}

#[derive(Default)]
struct Pieces {
    /// What stands outside the methods.
    frame: Vec<String>,
    /// Sorted.
    methods: Vec<Vec<String>>,
    /// Those of the implementation that are in no method.
    comments_between: Vec<String>,
}

impl Pieces {
    fn of(text: &str) -> Self {
        let methods = methods::all(text);
        let mut pieces = Self { methods: vec![Vec::new(); methods.len()], ..Self::default() };
        let mut is_in_implementation = false;
        for (token, meaning) in meanings(text) {
            let next = methods.partition_point(|method| method.bytes.end <= token.start);
            if methods.get(next).is_some_and(|method| method.bytes.contains(&token.start)) {
                pieces.methods[next].push(meaning);
            } else if is_in_implementation && token.kind == TokenKind::Comment {
                pieces.comments_between.push(meaning);
            } else {
                is_in_implementation = token.is("IMPLEMENTATION") || (is_in_implementation && !token.is("ENDCLASS"));
                pieces.frame.push(meaning);
            }
        }
        pieces.methods.sort();
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(body: &str) -> String {
        format!("CLASS zcl_a DEFINITION.\nENDCLASS.\nCLASS zcl_a IMPLEMENTATION.\n{body}\nENDCLASS.")
    }

    #[test]
    fn sorted_methods_are_the_same_and_moved_code_is_not() {
        let known = class("METHOD b. x = 1. ENDMETHOD.\n\" between\nMETHOD a. ENDMETHOD.");
        for (found, is_same) in [
            ("\n\nMETHOD a.\nENDMETHOD.\n\n\nMETHOD b.\n  x = 1.\nENDMETHOD.", true),
            ("METHOD a. x = 1. ENDMETHOD.\nMETHOD b. ENDMETHOD.", false),
            ("METHOD a. \" theirs\nENDMETHOD.\nMETHOD b. x = 1. ENDMETHOD.", false),
            ("METHOD a. ENDMETHOD.\n\" theirs\nMETHOD b. x = 1. ENDMETHOD.", false),
            ("METHOD b. x = 1. ENDMETHOD.", false),
        ] {
            assert_eq!(Class.same(&known, &class(found).replace("zcl_a IMP", "ZCL_A IMP")), is_same, "{found}");
        }
        assert!(!Class.same(&known, &format!("{known}\n\" theirs")));
    }
}
