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
use crate::text::{MAX_TEXT_BYTES, count, excerpt};
use crate::tools::{Call, Effect, Tool, TypedTool};
use crate::workbench::change::{Report, Step, Verb};
use crate::workbench::grep;
use crate::workbench::tree::{Found, Scope, Sources, Text};

const NAME: &str = "ReplaceInPackages";

pub fn tool() -> TypedTool<Input, Report> {
    let description = "Replace a regex, line by line, in all ABAP and CDS of packages, as one change.";
    Tool::typed(NAME, description, Effect::of(Operation::Workflow), replace).focused().route("edit", "REPLACE", &[])
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Names or masks
    pub packages: Vec<String>,
    pub pattern: String,
    /// ${1} is a group, $$ a dollar sign
    pub replacement: String,
    /// Both are plain text
    #[serde(default)]
    pub literal: bool,
    #[serde(default)]
    pub case_insensitive: bool,
    /// Default true
    pub include_subpackages: Option<bool>,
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
    let mut covered = Covered { includes_subpackages: scope.subpackages, object_types: kinds, ..Covered::default() };
    if !covered.object_types.is_empty() {
        scope.kinds = covered.object_types.clone();
    }
    let (mut steps, mut matches, mut notes) = (Vec::new(), 0, Vec::new());
    let mut sources = Sources::of(&call.bench, scope, Version::Latest, &call.job);
    while let Some(found) = sources.next().await? {
        match found {
            Found::Gap(gap) if gap.is_unserved() => notes.push(format!("Not searched: {}.", gap.into_error().message)),
            // Half a refactoring is worse than none.
            Found::Gap(gap) => return Err(gap.into_error().context("nothing was replaced")),
            Found::Package(package) => {
                covered.packages += 1;
                covered.subpackages += usize::from(package.parent.is_some());
            }
            Found::Text(text) if text.document.object.is_generated() => covered.generated_sources += 1,
            Found::Text(Text { document, text, .. }) => {
                covered.sources += 1;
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
    notes.insert(0, covered.describe());
    if matches == 0 {
        let message = format!("no line matches {:?}\n{}", excerpt(&input.pattern, 80), notes.join("\n"));
        return Err(
            Error::new(Code::NoMatch, message).hint("Letter case counts unless `case_insensitive` (-i) is given.")
        );
    }
    let mut report = super::run(&call, NAME, steps, input.write_options).await?;
    report.notes.splice(..0, notes);
    Ok(report.with("matchCount", matches))
}

/// What was searched.
#[derive(Default)]
struct Covered {
    sources: usize,
    generated_sources: usize,
    /// With the subpackages.
    packages: usize,
    subpackages: usize,
    includes_subpackages: bool,
    /// Empty for all that have code.
    object_types: Vec<Kind>,
}

impl Covered {
    fn describe(&self) -> String {
        let below = match self.subpackages {
            0 => String::new(),
            number => format!(", including {}", count(number, "subpackage")),
        };
        let types: Vec<_> = self.object_types.iter().map(Kind::to_string).collect();
        let types = if types.is_empty() { "ABAP and CDS".into() } else { types.join(", ") };
        let left_out = [
            (!self.includes_subpackages).then(|| "any subpackages".into()),
            (self.generated_sources > 0).then(|| count(self.generated_sources, "generated source")),
            Some(format!("all but {types}")),
        ];
        format!(
            "Searched {} in {}{below}. Left out: {}.",
            count(self.sources, "source"),
            count(self.packages, "package"),
            left_out.into_iter().flatten().collect::<Vec<_>>().join("; ")
        )
    }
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
