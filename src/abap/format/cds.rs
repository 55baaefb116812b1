//! CDS source. Letter case counts, since element names reach services as they are spelt.

use super::{Format, with_single_blanks};
use crate::abap::cds::{is_comment, tokens_and_comments};
use crate::xml::Tree;

pub struct Cds;

impl Format for Cds {
    fn same(&self, known: &str, found: &str) -> bool {
        let meaning = |token: &str| if is_comment(token) { with_single_blanks(token) } else { token.into() };
        let [known, found] = [known, found].map(|text| tokens_and_comments(text).into_iter().map(meaning));
        known.eq(found)
    }
}

pub struct ServiceDefinition;

impl Format for ServiceDefinition {
    fn add_to_creation(&self, text: &str, root: &mut Tree) {
        let name = format!("{}:srvdSourceType", root.own_prefix());
        root.set_attribute(&name, false, Self::source_type(text));
    }

    fn same(&self, known: &str, found: &str) -> bool {
        Cds.same(known, found)
    }
}

impl ServiceDefinition {
    /// SAP's code for a definition or an extension.
    pub fn source_type(text: &str) -> &'static str {
        let tokens = tokens_and_comments(text);
        let extends = |pair: &[&str]| pair[0].eq_ignore_ascii_case("extend") && pair[1].eq_ignore_ascii_case("service");
        if tokens.windows(2).any(extends) { "X" } else { "S" }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_blanks_are_no_meaning() {
        let known = "define view ZV as select from t { key a as Id } // why";
        assert!(Cds.same(known, "define view ZV\n  as select from t\n{\n  key a as Id\n} //  why\n"));
        assert!(!Cds.same(known, &known.replace("Id", "ID")) && !Cds.same(known, &format!("{known}\n// theirs")));
    }
}
