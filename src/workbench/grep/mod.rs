//! Finding the lines of a source that match a pattern.

mod go_syntax;

use regex::{Regex, RegexBuilder};
use serde::Serialize;

use crate::error::{Error, Result};

const MAX_PATTERN_BYTES: usize = 10_000;
const MAX_COMPILED_BYTES: usize = 10 << 20;

/// Compiles a user's pattern, which is in Go's syntax. Matching takes time in proportion to the text, whatever the pattern.
pub fn compile(pattern: &str, ignore_case: bool) -> Result<Regex> {
    compile_between("", pattern, "", ignore_case)
}

/// Like [`compile`], for matches that have no letter, digit or `_` on either side.
pub fn compile_whole_words(pattern: &str, ignore_case: bool) -> Result<Regex> {
    // Alone first, since the brackets would complete a pattern such as `a)(b`.
    compile(pattern, ignore_case)?;
    compile_between(r"\b{start-half}(?:", pattern, r")\b{end-half}", ignore_case)
}

fn compile_between(before: &str, pattern: &str, after: &str, ignore_case: bool) -> Result<Regex> {
    if pattern.len() > MAX_PATTERN_BYTES {
        return Err(Error::limit(format!("the pattern is longer than {MAX_PATTERN_BYTES} bytes"))
            .hint("Split it into several searches."));
    }
    let mut builder = RegexBuilder::new(&format!("{before}{}{after}", go_syntax::translate(pattern)));
    builder.case_insensitive(ignore_case).multi_line(true).size_limit(MAX_COMPILED_BYTES);
    builder.build().map_err(|cause| match cause {
        regex::Error::CompiledTooBig(_) => {
            Error::limit(format!("the pattern needs more than {} MiB once compiled", MAX_COMPILED_BYTES >> 20))
                .hint("Use smaller repeat counts, or + and * in their place.")
        }
        cause => {
            let text = cause.to_string();
            let reason = text.rsplit("error: ").next().unwrap_or_default();
            Error::invalid(format!("the pattern is not a regular expression: {reason}")).hint(
                r"Put \ before ( ) [ ] { } * + ? . | ^ $ to find the sign itself. There is no look-around and no back-reference.",
            )
        }
    })
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Match {
    /// Counted from 1.
    pub line_number: usize,
    pub matched_line: String,
    /// The method or other procedure that holds the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enclosing: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub context_before: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub context_after: Vec<String>,
}

impl Match {
    /// About what it takes as JSON or in memory.
    pub fn size(&self) -> usize {
        let context = self.context_before.iter().chain(&self.context_after);
        80 + self.matched_line.len()
            + self.enclosing.as_ref().map_or(0, |name| 16 + name.len())
            + context.map(|line| 24 + line.len()).sum::<usize>()
    }
}

/// The matching lines, each with up to so many lines before and after it.
pub fn matches<'a>(regex: &'a Regex, text: &'a str, [before, after]: [usize; 2]) -> impl Iterator<Item = Match> + 'a {
    let lines: Vec<_> = text.lines().collect();
    let owned = |lines: &[&str]| lines.iter().map(|line| (*line).to_owned()).collect();
    (0..lines.len()).filter_map(move |index| {
        let line = Some(lines[index]).filter(|line| regex.is_match(line))?;
        Some(Match {
            line_number: index + 1,
            matched_line: line.to_owned(),
            enclosing: None,
            context_before: owned(&lines[index.saturating_sub(before)..index]),
            context_after: owned(&lines[index + 1..lines.len().min(index + 1 + after)]),
        })
    })
}
