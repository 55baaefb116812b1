//! ReplaceInPackages: one regular expression replaced in whole package trees, as one change.

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::WriteOptions;
use crate::abap::hash::source_hash;
use crate::abap::kind::Kind;
use crate::adt::source::Version;
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::text::{MAX_TEXT_BYTES, excerpt};
use crate::tools::{Call, Effect, Tool, TypedTool};
use crate::workbench::change::{Report, Step, Verb};
use crate::workbench::grep;
use crate::workbench::tree::{Found, Scope, Sources, Text};

const NAME: &str = "ReplaceInPackages";

pub fn tool() -> TypedTool<Input, Report> {
    let description = "Replace a regex, line by line, in all ABAP and CDS of packages, as one change that \
        UndoChange reverses. Preview it with dry_run.";
    Tool::typed(NAME, description, Effect::of(Operation::Workflow), replace).focused().route("edit", "REPLACE", &[])
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Names, or masks such as Z*
    pub packages: Vec<String>,
    pub pattern: String,
    /// ${1} is a group, $$ a dollar sign
    pub replacement: String,
    /// Take both as plain text
    #[serde(default)]
    pub literal: bool,
    #[serde(default)]
    pub case_insensitive: bool,
    /// Default true
    pub include_subpackages: Option<bool>,
    /// Such as CLAS
    #[serde(default)]
    pub object_types: Vec<String>,
    #[serde(flatten)]
    pub write_options: WriteOptions,
}

async fn replace(call: Call, input: Input) -> Result<Report> {
    let substitution = Substitution::new(&input)?;
    let mut scope = Scope { subpackages: input.include_subpackages.unwrap_or(true), ..Scope::code(input.packages) };
    let kinds = input.object_types.iter().map(|word| word.parse()).collect::<Result<Vec<Kind>>>()?;
    if let Some(kind) = kinds.iter().find(|kind| !scope.kinds.contains(kind)) {
        return Err(Error::invalid(format!("a {kind} has no ABAP or CDS source")).hint("Leave that type out."));
    }
    if !kinds.is_empty() {
        scope.kinds = kinds;
    }
    let (mut steps, mut matches, mut notes) = (Vec::new(), 0, Vec::new());
    let mut sources = Sources::of(&call.bench, scope, Version::Latest, &call.job);
    while let Some(found) = sources.next().await? {
        match found {
            Found::Gap(gap) if gap.is_unserved() => notes.push(format!("Not searched: {}.", gap.into_error().message)),
            // Half a refactoring is worse than none.
            Found::Gap(gap) => return Err(gap.into_error().context("nothing was replaced")),
            Found::Text(Text { document, text, .. }) if !document.object.is_generated() => {
                let (new, number) = substitution.apply(&text).map_err(|error| error.context(&document))?;
                matches += number;
                if new != text {
                    let step = Step::new(Verb::Update, document.object).expect(document.key, Some(source_hash(&text)));
                    // `write` would tidy a function module's head, which is no part of the replacement.
                    steps.push(step.rewrite(document.key, move |_| Ok(new.clone())));
                }
            }
            _ => {}
        }
    }
    if matches == 0 {
        return Err(Error::new(Code::NoMatch, format!("no line matches {:?}", excerpt(&input.pattern, 80)))
            .hint("Letter case counts unless `case_insensitive` (-i) is given."));
    }
    let mut report = super::run(&call, NAME, steps, input.write_options).await?;
    report.notes.extend(notes);
    Ok(report.with("matchCount", matches))
}

struct Substitution {
    pattern: Regex,
    template: String,
}

impl Substitution {
    fn new(input: &Input) -> Result<Self> {
        if input.pattern.is_empty() {
            return Err(Error::invalid("the pattern is empty").hint("Give the text to find."));
        }
        let (pattern, template) = match input.literal {
            true => (regex::escape(&input.pattern), input.replacement.replace('$', "$$")),
            false => (input.pattern.clone(), input.replacement.clone()),
        };
        let pattern = grep::compile(&pattern, input.case_insensitive)?;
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
    fn apply(&self, text: &str) -> Result<(String, usize)> {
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
