//! CDS source. Letter case counts, since element names reach services as they are spelt.

use super::{Format, with_single_blanks};
use crate::abap::cds::{is_comment, tokens_and_comments};

pub struct Cds;

impl Format for Cds {
    fn same(&self, known: &str, found: &str) -> bool {
        let meaning = |token: &str| if is_comment(token) { with_single_blanks(token) } else { token.into() };
        let [known, found] = [known, found].map(|text| tokens_and_comments(text).into_iter().map(meaning));
        known.eq(found)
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
