//! A pattern and what takes its place.

use regex::Regex;

use crate::error::{Error, Result};
use crate::text::{MAX_TEXT_BYTES, excerpt};
use crate::workbench::grep;

pub struct Substitution {
    pattern: Regex,
    template: String,
}

impl Substitution {
    pub fn new(pattern: &str, replacement: &str, is_literal: bool, ignores_case: bool) -> Result<Self> {
        if pattern.is_empty() {
            return Err(Error::invalid("the pattern is empty").hint("Give the text to find."));
        }
        let (pattern, template) = match is_literal {
            true => (regex::escape(pattern), replacement.replace('$', "$$")),
            false => (pattern.to_owned(), replacement.to_owned()),
        };
        let pattern = grep::compile(&pattern, ignores_case)?;
        // The library puts nothing in place of a group that does not exist, which would eat `$TMP` or `$1_new`.
        let references = Regex::new(r"\$(?:\$|\{([^}]*)\}|([0-9A-Za-z_]+))").map_err(Error::internal)?;
        let exists = |group: &str| match group.parse::<usize>() {
            Ok(number) => number < pattern.captures_len(),
            Err(_) => pattern.capture_names().any(|name| name == Some(group)),
        };
        let mut groups = references.captures_iter(&template).filter_map(|found| found.get(1).or(found.get(2)));
        if let Some(group) = groups.find(|group| !exists(group.as_str())) {
            return Err(Error::invalid(format!("the pattern has no group `{}`", excerpt(group.as_str(), 40)))
                .hint("Write ${1} for a group that text follows, and $$ for a dollar sign."));
        }
        if let Some(group) = (1..pattern.captures_len()).find(|group| template.contains(&format!("\\{group}"))) {
            return Err(Error::invalid(format!(
                "`\\{group}` would be written as it stands, in place of the group's text"
            ))
            .hint(format!("Write ${{{group}}} for the group.")));
        }
        Ok(Self { pattern, template })
    }

    /// The new text, and how many matches were replaced. As in grep, no match spans lines.
    pub fn apply(&self, text: &str) -> Result<(String, usize)> {
        let (mut new, mut matches) = (String::with_capacity(text.len()), 0);
        for whole_line in text.split_inclusive('\n') {
            let mut copied = 0;
            for found in self.pattern.captures_iter(whole_line.trim_end_matches('\n')) {
                new.push_str(&whole_line[copied..found.get_match().start()]);
                found.expand(&self.template, &mut new);
                (copied, matches) = (found.get_match().end(), matches + 1);
                if new.len() > MAX_TEXT_BYTES {
                    return Err(Error::limit(format!("the source would grow beyond {} MiB", MAX_TEXT_BYTES >> 20)));
                }
            }
            new.push_str(&whole_line[copied..]);
        }
        Ok((new, matches))
    }
}
