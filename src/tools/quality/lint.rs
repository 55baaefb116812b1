//! AnalyzeABAPCode and LintFiles: abaplint's findings.

use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::abap::object::Document;
use crate::engine;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::text::{count, indented_list};
use crate::tools::{Call, Effect, Frontend, Output, Page, Tool, TypedTool, Verdict, Window, compact, roots};
use crate::workbench::lint::{self, Finding, InSap, Options, Report, Severity};
use crate::workbench::places;

const READ: Effect = Effect::of(Operation::Read);

pub fn code_tool() -> TypedTool<CodeInput, Linted> {
    let description = "Lint an object, packages or a text with abaplint, on this computer. Nothing is saved.";
    Tool::typed("AnalyzeABAPCode", description, READ, lint_code)
        .unlisted_in_focused_mode()
        .paged()
        .alias("package", "packages")
        .route("analyze", "lint", &["object_url"])
}

pub fn files_tool() -> TypedTool<FilesInput, Linted> {
    let description = "Lint local files, named as in abapGit, with abaplint. SAP is not asked.";
    Tool::typed("LintFiles", description, READ, lint_files).local().paged().route("analyze", "lint_files", &[])
}

#[derive(Deserialize, JsonSchema)]
pub struct CodeInput {
    /// URL, or "CLAS ZCL_A"
    pub object_url: Option<String>,
    /// Or these names or masks
    #[serde(default)]
    pub packages: Vec<String>,
    /// Default true
    pub include_subpackages: Option<bool>,
    /// Or this text; beside an object, in place of its source
    pub source: Option<String>,
    #[serde(flatten)]
    pub rules: Rules,
}

#[derive(Deserialize, JsonSchema)]
pub struct FilesInput {
    /// Files and folders. Default: the project around the working folder
    #[serde(default)]
    pub paths: Vec<String>,
    #[serde(flatten)]
    pub rules: Rules,
}

#[derive(Deserialize, JsonSchema)]
pub struct Rules {
    /// Path of an abaplint.json. Default: the project's, or else rules that find only faults
    pub config: Option<String>,
    /// Also report longer lines
    pub line_length: Option<usize>,
    /// The least severity that fails; default error
    pub fail_on: Option<Threshold>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Threshold {
    Error,
    Warning,
    Note,
    Never,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Linted {
    /// Everything was read, and no finding reaches `fail_on`.
    pub passed: bool,
    pub engine: String,
    /// Empty for the default rules.
    pub configs: Vec<String>,
    pub summary: Counts,
    pub items: Vec<Finding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(skip)]
    verdict: Verdict,
}

/// Of all pages.
#[derive(Serialize)]
pub struct Counts {
    files: usize,
    errors: usize,
    warnings: usize,
    infos: usize,
}

async fn lint_files(call: Call, input: FilesInput) -> Result<Linted> {
    let paths = input.paths.iter().map(|path| roots::resolve(&call, path)).collect::<Result<_>>()?;
    let options = Options { working_folder: Some(roots::resolve(&call, ".")?), ..input.rules.options_of(&call)? };
    Ok(input.rules.judge(lint::of_files(paths, options).await?))
}

async fn lint_code(call: Call, input: CodeInput) -> Result<Linted> {
    let CodeInput { object_url, packages, include_subpackages, source, rules } = input;
    let options = rules.options_of(&call)?;
    let document = match object_url {
        Some(url) => Some(places::named(&call.bench, &url).await?),
        None => None,
    };
    let subpackages = include_subpackages.unwrap_or(true);
    let code = match (document, source.filter(|text| !text.trim().is_empty()), packages.is_empty()) {
        (document, Some(text), true) if document.as_ref().is_none_or(|it| it.object.kind.is_code()) => {
            return Ok(rules.judge(lint::of_source(text, document, options).await?));
        }
        (None, None, false) => InSap::Packages { names: packages, subpackages },
        (Some(Document { object, .. }), None, true) if object.kind.is_package() => {
            InSap::Packages { names: vec![object.name.to_string()], subpackages }
        }
        (Some(document), None, true) => InSap::Document(document),
        _ => {
            return Err(Error::invalid("name either an object or packages, or give a text of ABAP or CDS")
                .hint("Give `object_url` or `packages`, or else `source`."));
        }
    };
    Ok(rules.judge(lint::of_code_in_sap(&call.bench, &call.job, code, options).await?))
}

impl Rules {
    /// For the terminal, which lints files and texts also where no system is set up.
    pub fn options(&self) -> Options {
        let (config, max_line_length) = (self.config.as_ref().map(Into::into), self.line_length.filter(|it| *it > 0));
        Options { config, max_line_length, ..Options::unrestricted() }
    }

    fn options_of(&self, call: &Call) -> Result<Options> {
        if call.frontend == Frontend::Http {
            let refusal = || {
                Error::refused("this server reads none of its files for a caller")
                    .hint("Leave `config` out, and the default rules apply.")
            };
            let options = Options { working_folder: None, gate: Arc::new(move |_| Err(refusal())), ..self.options() };
            return if self.config.is_some() { Err(refusal()) } else { Ok(options) };
        }
        let config = self.config.as_ref().map(|path| roots::resolve(call, path)).transpose()?;
        let (working_folder, call) = (roots::resolve(call, ".").ok(), call.clone());
        let gate = Arc::new(move |path: &Path| roots::resolve(&call, path).map(drop));
        let paths_from = working_folder.clone().unwrap_or_else(|| ".".into());
        Ok(Options { config, working_folder, paths_from, gate, ..self.options() })
    }

    pub fn judge(&self, report: Report) -> Linted {
        let Report { findings, linted_files, mut configs, mut unread, mut notes } = report;
        configs.dedup();
        unread.dedup();
        let least = match self.fail_on.unwrap_or(Threshold::Error) {
            Threshold::Error => Some(Severity::Error),
            Threshold::Warning => Some(Severity::Warning),
            Threshold::Note => Some(Severity::Note),
            Threshold::Never => None,
        };
        let verdict = match (findings.iter().any(|finding| Some(finding.severity) <= least), unread.is_empty()) {
            (true, _) => Verdict::No,
            (false, true) => Verdict::Done,
            (false, false) => Verdict::Incomplete,
        };
        if !unread.is_empty() {
            notes.push(format!("The result is not whole. Not read:{}", indented_list(unread.iter().cloned())));
        }
        let [errors, warnings, infos] = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| findings.iter().filter(|finding| finding.severity == severity).count());
        Linted {
            passed: verdict == Verdict::Done,
            engine: engine::versions(),
            summary: Counts { files: linted_files, errors, warnings, infos },
            items: findings,
            configs,
            unread,
            notes,
            verdict,
        }
    }
}

impl Linted {
    pub fn describe(&self) -> String {
        let Counts { files, errors, warnings, infos } = self.summary;
        format!(
            "{}, {} and {} in {}, by abaplint with {}.",
            count(errors, "error"),
            count(warnings, "warning"),
            count(infos, "note"),
            count(files, "file"),
            if self.configs.is_empty() { "vsp's default rules".into() } else { self.configs.join(", ") },
        )
    }
}

fn line(Finding { path, line, column, severity, rule, message, .. }: &Finding) -> String {
    format!("{path}:{line}:{column}: {}: {} ({rule})", severity.name(), message.replace(['\n', '\r'], " "))
}

impl Output for Linted {
    fn text(&self) -> String {
        let head = format!("{}: {}", if self.passed { "passed" } else { "not passed" }, self.describe());
        compact::joined([head].into_iter().chain(self.items.iter().map(line)))
    }

    fn verdict(&self) -> Verdict {
        self.verdict
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn page(&mut self, window: Window) -> Option<Page> {
        if window.is_compact {
            return window.cut("findings", &mut self.items, |finding| line(finding).len());
        }
        window.items("findings", &mut self.items)
    }
}
