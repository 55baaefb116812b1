//! EditSource: replace a passage of one source.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use schemars::JsonSchema;
use serde::Deserialize;

use super::WriteOptions;
use crate::abap::object::Document;
use crate::abap::rewrite::Replacement;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Tool, TypedTool};
use crate::workbench::change::{Options, Report, Step, Verb};

const NAME: &str = "EditSource";

pub fn tool() -> TypedTool<Input, Report> {
    let description =
        "Replace a unique passage of a source, then check, save and activate it. A syntax error changes nothing.";
    Tool::typed(NAME, description, Effect::of(Operation::Update), edit_source)
        .focused()
        .route("edit", "EDITSOURCE", &["object_url"])
        .route("edit", "", &["object_url"])
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Input {
    /// URL, name, ZCL_A=>METHOD or zcl_a.clas.testclasses.abap
    pub object_url: String,
    pub old_string: String,
    pub new_string: String,
    #[serde(default)]
    pub replace_all: bool,
    #[serde(default)]
    pub case_insensitive: bool,
    /// Look only in it
    pub method: Option<String>,
    /// Default true
    pub syntax_check: Option<bool>,
    /// The last sourceHash that you saw
    pub expected_source_hash: Option<String>,
    /// No effect
    #[serde(default, rename = "ignore_warnings")]
    pub _ignore_warnings: bool,
    #[serde(flatten)]
    pub write_options: WriteOptions,
}

impl Input {
    /// The step, which adds the number of its matches to `matches`.
    pub fn step(self, matches: Arc<AtomicUsize>) -> Result<Step> {
        let document = Document::from_url(&self.object_url)?;
        if self.old_string.is_empty() {
            return Err(Error::invalid("`old_string` is empty").hint("To replace the whole source, use WriteSource."));
        }
        document.format().accept_passage(&self.new_string).map_err(|error| error.context("`new_string`"))?;
        let replacement = Replacement {
            old: self.old_string,
            new: self.new_string,
            is_for_all: self.replace_all,
            ignores_case: self.case_insensitive,
            method: self.method,
        };
        let replace = move |source: &str| {
            let (text, count) = replacement.apply(source)?;
            matches.fetch_add(count, Ordering::Relaxed);
            Ok(text)
        };
        let Document { object, key } = document;
        Ok(Step::new(Verb::Update, object).rewrite(key, replace).expect(key, self.expected_source_hash))
    }
}

async fn edit_source(call: Call, input: Input) -> Result<Report> {
    let options =
        Options { skips_syntax_check: input.syntax_check == Some(false), ..input.write_options.clone().into() };
    let matches = Arc::new(AtomicUsize::new(0));
    let report = super::run(&call, NAME, vec![input.step(matches.clone())?], options).await?;
    Ok(report.with("matchCount", matches.load(Ordering::Relaxed)))
}
