//! abaplint's rules. `scripts/lint.mjs` has the same shapes.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::compiler::Compiler;
use crate::error::Result;

/// Texts by path, with `/` between the names. The last name is abapGit's for the file.
pub type Texts = BTreeMap<String, Arc<str>>;

#[derive(Default)]
pub struct Request {
    /// The content of an abaplint.json. Without one, vsp's default rules apply.
    pub config: Option<Value>,
    pub max_line_length: Option<usize>,
    pub files: Texts,
    /// What the files may use. An object among the files hides one here.
    pub dependencies: Texts,
    /// The files whose findings are asked for.
    pub wanted: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    /// In the order of their places.
    pub findings: Vec<Finding>,
    /// The wanted files that `global.exclude` or `global.noIssues` covers.
    pub excluded: Vec<String>,
    /// The keys in the configuration's `rules` that name no rule.
    pub unknown_rules: Vec<String>,
}

/// Lines and columns count from 1, the latter in UTF-16 units.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub path: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    /// That of the first character after it.
    pub end_column: u32,
    pub severity: Severity,
    pub rule: String,
    pub message: String,
    /// A syntax check would find it too.
    #[serde(skip_serializing)]
    pub is_about_syntax: bool,
}

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

pub(super) fn answer(compiler: &mut Compiler, request: &Request) -> Result<Answer> {
    let Request { config, max_line_length, files, dependencies, wanted } = request;
    let [files, dependencies] =
        [files, dependencies].map(|texts| texts.iter().map(|(path, text)| (path, &**text)).collect::<BTreeMap<_, _>>());
    let mut answer: Answer = compiler.ask(&json!({
        "op": "lint", "config": config, "maxLineLength": max_line_length,
        "files": files, "dependencies": dependencies, "wanted": wanted,
    }))?;
    answer.excluded.sort();
    answer.findings.sort();
    // An include is checked once for each of its main programs.
    answer.findings.dedup();
    Ok(answer)
}
