//! `vsp lint`

use std::path::{Path, PathBuf};

use super::paths::Paths;
use super::report::{ReportFile, lint_sarif};
use super::screen::{DIM, RED, Screen, YELLOW};
use super::target::spelling_of;
use super::terminal::Terminal;
use super::{atc, input};
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::error::{Code, Error, Result};
use crate::tools::quality::lint::{self, CodeInput, Linted, Rules, Threshold};
use crate::tools::{Outcome, Output, Verdict};
use crate::workbench::lint::{Finding, Severity, of_files, of_source};

/// Find faults in files, an object or packages with abaplint
///
/// Without arguments, it lints the project around the current directory. Files need no system. The rules are those of
/// the project's abaplint.json, or else vsp's own, which find only faults. Run `vsp sandbox setup` once before.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  vsp lint src/zcl_order.clas.abap\n  vsp lint --package ZSALES --sarif lint.sarif")]
#[command(group = clap::ArgGroup::new("subject").args(["words", "package", "stdin", "file"]))]
pub struct Args {
    /// Files and folders; or one object in SAP: CLAS ZCL_A, a name alone, or an ADT URL
    #[arg(value_name = "PATH|OBJECT", value_hint = clap::ValueHint::AnyPath)]
    words: Vec<String>,
    /// A package or mask in SAP, with its subpackages; repeatable
    #[arg(long, value_name = "PACKAGE", value_parser = input::package)]
    package: Vec<String>,
    /// Leave out subpackages
    #[arg(long)]
    no_subpackages: bool,
    /// Lint the text on standard input
    #[arg(long)]
    stdin: bool,
    /// The Go vsp's place for a file.
    #[arg(long, hide = true)]
    file: Option<String>,
    /// abaplint's configuration [default: the nearest abaplint.json]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    config: Option<String>,
    /// Also report lines that are longer than this
    #[arg(long, value_name = "N", alias = "max-length")]
    line_length: Option<usize>,
    /// Exit with 1 for findings of this severity or worse: error, warning, note or never [default: error]
    #[arg(long, value_name = "SEVERITY", value_parser = threshold)]
    fail_on: Option<Threshold>,
    /// Write a SARIF report
    #[arg(long, value_name = "FILE")]
    sarif: Option<PathBuf>,
    /// For code in SAP: the checkout's sources, so that the report names files with their folders [default: src]
    #[arg(long, value_name = "DIR")]
    source_dir: Option<PathBuf>,
}

/// The words of `vsp atc --fail-on`.
fn threshold(text: &str) -> Result<Threshold, &'static str> {
    match atc::priority(text) {
        Ok(0) => Ok(Threshold::Never),
        Ok(1) => Ok(Threshold::Error),
        Ok(2) => Ok(Threshold::Warning),
        Ok(3) => Ok(Threshold::Note),
        _ => Err("use error, warning, note or never"),
    }
}

impl Args {
    /// A file that is missing is an error, and does not stand for its object in SAP.
    fn names_code_in_sap(&self) -> bool {
        let is_path = |word: &String| Path::new(word).exists();
        let is_object = |word: &String| ObjectName::new(word).is_ok() || !is_path(word);
        match &self.words[..] {
            [] => !self.package.is_empty(),
            [word] => !is_path(word) && !word.contains('.') && spelling_of(&self.words).is_ok(),
            // A type and a name mean the object, whatever folders there are.
            [kind, name] => kind.parse::<Kind>().is_ok() && is_object(name),
            _ => false,
        }
    }
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let (screen, is_in_sap) = (&terminal.screen, args.names_code_in_sap());
    let line_length = args.line_length.map(input::number);
    let rules = Rules { config: input::text(args.config), line_length, fail_on: args.fail_on };
    let report = ReportFile { path: args.sarif.as_deref(), write: lint_sarif::write };
    if is_in_sap {
        let input = CodeInput {
            object_url: input::text(Some(args.words.join(" "))),
            packages: args.package,
            include_subpackages: Some(!args.no_subpackages),
            source: None,
            rules,
        };
        let render = |linted: &Linted| print(screen, linted, &Paths::shown_on(screen));
        let outcome = report.run(terminal, args.source_dir.as_deref(), lint::code_tool(), input, render).await;
        return Ok(outcome.map_err(|error| with_missing_path(error, &args.words))?.output.verdict());
    }
    // A tool is called on a system, and these need none.
    let linting = async {
        terminal.tool(lint::files_tool())?;
        let text = args.stdin.then(|| terminal.read_input(Path::new("-"))).transpose()?;
        terminal.watch_signals();
        let found = if let Some(text) = text {
            of_source(text, None, rules.options()).await?
        } else {
            of_files(args.words.iter().chain(&args.file).map(Into::into).collect(), rules.options()).await?
        };
        Ok(Outcome { output: Box::new(rules.judge(found)), page: None })
    };
    let paths = Paths::default();
    Ok(report.show(terminal, &paths, linting.await, |linted| print(screen, linted, &paths))?.output.verdict())
}

/// A mistyped folder looks like an object's name.
fn with_missing_path(error: Error, words: &[String]) -> Error {
    match (words, error.code) {
        ([word], Code::Config | Code::NotFound) if ObjectName::new(word).is_ok() => {
            error.context(format!("{word:?} is no file or folder here, so it was taken for an object"))
        }
        _ => error,
    }
}

/// In the form of `vsp check`, with the rule behind it.
fn print(screen: &Screen, linted: &Linted, paths: &Paths) {
    for Finding { path, line, column, severity, rule, message, .. } in &linted.items {
        let style = match severity {
            Severity::Error => RED.bold(),
            Severity::Warning => YELLOW,
            Severity::Note => DIM,
        };
        screen.line(format!(
            "{}:{line}:{column}: {}: {} {}",
            screen.plain(paths.of(path)),
            screen.paint(style, severity.name()),
            screen.plain(&message.replace(['\n', '\r'], " ")),
            screen.paint(DIM, &format!("({rule})")),
        ));
    }
    screen.note(&linted.describe());
}
