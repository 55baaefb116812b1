//! ReplaceInPackages: one regular expression replaced in whole package trees, as one change.

mod choice;
mod substitution;

use futures_util::StreamExt;
use schemars::JsonSchema;
use serde::Deserialize;

use self::choice::Choice;
use self::substitution::Substitution;
use super::WriteOptions;
use crate::abap::hash::source_hash;
use crate::abap::kind::Kind;
use crate::abap::object::Document;
use crate::adt::source::Version;
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::text::{count, excerpt};
use crate::tools::{Call, Effect, Tool, TypedTool};
use crate::workbench::change::{Report, Step, Verb};
use crate::workbench::locate;
use crate::workbench::tree::{self, Found, Scope, Sources, Text};

const NAME: &str = "ReplaceInPackages";

pub fn tool() -> TypedTool<Input, Report> {
    let description = "Replace a regex, line by line, in all ABAP and CDS of packages, as one change.";
    Tool::typed(NAME, description, Effect::of(Operation::Workflow), replace).focused().route("edit", "REPLACE", &[])
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Names or masks
    #[serde(default)]
    pub packages: Vec<String>,
    /// Only these objects or masks
    #[serde(default)]
    pub objects: Vec<String>,
    #[serde(default)]
    pub exclude: Vec<String>,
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
    let substitution = Substitution::new(&input.pattern, &input.replacement, input.literal, input.case_insensitive)?;
    let mut scope = Scope { subpackages: input.include_subpackages.unwrap_or(true), ..Scope::code(input.packages) };
    let kinds = input.object_types.iter().map(|word| word.parse()).collect::<Result<Vec<Kind>>>()?;
    if let Some(kind) = kinds.iter().find(|kind| !scope.kinds.contains(kind)) {
        return Err(Error::invalid(format!("a {kind} has no ABAP or CDS source")).hint("Leave that type out."));
    }
    let covered = Covered { includes_subpackages: scope.subpackages, object_types: kinds, ..Covered::default() };
    if !covered.object_types.is_empty() {
        scope.kinds = covered.object_types.clone();
    }
    let (only, excluded) = (Choice::parse(&input.objects)?, Choice::parse(&input.exclude)?);
    let mut work = Work { substitution, only, excluded, covered, steps: Vec::new(), matches: 0, notes: Vec::new() };
    match scope.packages.is_empty() {
        true => call.job.unless_cancelled(work.read_objects(&call, &scope.kinds)).await?,
        false => work.read_packages(&call, scope).await?,
    }
    let Work { only, excluded, covered, steps, matches, mut notes, .. } = work;
    only.require_all_matched()?;
    excluded.require_all_matched()?;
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

struct Work {
    substitution: Substitution,
    only: Choice,
    excluded: Choice,
    covered: Covered,
    steps: Vec<Step>,
    matches: usize,
    notes: Vec<String>,
}

impl Work {
    async fn read_packages(&mut self, call: &Call, scope: Scope) -> Result<()> {
        let mut sources = Sources::of(&call.bench, scope, Version::Latest, &call.job);
        while let Some(found) = sources.next().await? {
            match found {
                Found::Gap(gap) if gap.is_unserved() => {
                    self.notes.push(format!("Not searched: {}.", gap.into_error().message));
                }
                // Half a refactoring is worse than none.
                Found::Gap(gap) => return Err(gap.into_error().context("nothing was replaced")),
                Found::Package(package) => {
                    self.covered.packages += 1;
                    self.covered.subpackages += usize::from(package.parent.is_some());
                }
                Found::Text(Text { document, text, .. }) => self.add(document, &text)?,
                Found::Screens(_) => {}
            }
        }
        Ok(())
    }

    async fn read_objects(&mut self, call: &Call, kinds: &[Kind]) -> Result<()> {
        let spellings = self.only.spellings().filter(|all| !all.is_empty()).ok_or_else(|| {
            Error::invalid("no package is named to search in")
                .hint("Give `packages`, or name each of the `objects` without a mask.")
        })?;
        let mut documents = Vec::new();
        for spelling in spellings {
            let document = locate::document(&call.bench, spelling).await?;
            if !document.object.kind.is_code() {
                return Err(Error::invalid(format!("{document} has no ABAP or CDS source")).hint("Leave it out."));
            }
            documents.push(document);
        }
        let mut reads = tree::of_documents(&call.bench, documents, Version::Latest);
        while let Some(read) = reads.next().await {
            let (document, source) = read?.map_err(|gap| gap.into_error().context("nothing was replaced"))?;
            let kind = document.object.kind;
            if kinds.contains(&kind) || kind.spec().parent.is_some_and(|parent| kinds.contains(&parent)) {
                self.add(document, &source.text)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, document: Document, text: &str) -> Result<()> {
        let (is_named, is_excluded) = (self.only.matches(&document), self.excluded.matches(&document));
        if document.object.is_generated() {
            self.covered.generated_sources += 1;
        } else if is_excluded || !(is_named || self.only.is_empty()) {
            self.covered.unwanted_sources += 1;
        } else {
            self.covered.sources += 1;
            let (new, number) = self.substitution.apply(text).map_err(|error| error.context(&document))?;
            self.matches += number;
            if new != text {
                let step = Step::new(Verb::Update, document.object).expect(document.key, Some(source_hash(text)));
                // `write` would tidy a function module's head, which is no part of the replacement.
                self.steps.push(step.rewrite(document.key, move |_| Ok(new.clone())));
            }
        }
        Ok(())
    }
}

/// What was searched.
#[derive(Default)]
struct Covered {
    sources: usize,
    generated_sources: usize,
    /// Excluded, or not among the named objects.
    unwanted_sources: usize,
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
            (self.unwanted_sources > 0).then(|| format!("{}, as asked", count(self.unwanted_sources, "source"))),
            Some(format!("all but {types}")),
        ];
        let place =
            if self.packages > 0 { format!(" in {}{below}", count(self.packages, "package")) } else { String::new() };
        format!(
            "Searched {}{place}. Left out: {}.",
            count(self.sources, "source"),
            left_out.into_iter().flatten().collect::<Vec<_>>().join("; ")
        )
    }
}
