//! Reports for CI pages, and what the commands that write them share.

pub mod api_sarif;
pub mod junit;
pub mod lint_sarif;
pub mod sarif;

use std::path::{Path, PathBuf};

use super::paths::Paths;
use super::terminal::Terminal;
use crate::abap::spelling;
use crate::error::{Error, Result};
use crate::text::write_atomically;
use crate::tools::quality::Selection;
use crate::tools::{Outcome, Output, TypedTool};

/// Where abapGit keeps sources unless a repository says otherwise.
const USUAL_FOLDER: &str = "src";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject").required(true).args(["kind", "package", "request"]))]
pub struct SelectionFlags {
    #[arg(value_name = "OBJECT", help = spelling::HELP)]
    kind: Option<String>,
    /// The object's name, after a type such as CLAS, PROG, FUGR or DEVC
    name: Option<String>,
    /// A package or mask, with its subpackages; repeatable
    #[arg(long, value_name = "PACKAGE", value_parser = super::input::package)]
    package: Vec<String>,
    /// The objects of this transport request or task
    #[arg(long, value_name = "NUMBER")]
    request: Option<String>,
    /// Leave out subpackages
    #[arg(long)]
    no_subpackages: bool,
    /// The checkout's sources, so that the report names files with their folders [default: src]
    #[arg(long, value_name = "DIR")]
    pub source_dir: Option<PathBuf>,
}

/// A report file, and how a result or a failure is written into it.
pub struct ReportFile<'a, O> {
    pub path: Option<&'a Path>,
    pub write: fn(Result<&O, &Error>, &Paths) -> String,
}

/// A command's words for an object. Tools pass over a method in a URL, so it is given an arrow.
pub fn one_spelling<'a>(words: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let text = words.into_iter().cloned().reduce(|kind, name| format!("{kind} {name}"))?;
    Some(match text.split_once('#').zip(spelling::method_in_url(&text)) {
        Some(((url, _), method)) => format!("{url}=>{method}"),
        None => text,
    })
}

impl SelectionFlags {
    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.kind.iter().chain(&self.name)
    }

    pub fn object(&self) -> Option<String> {
        one_spelling(self.words())
    }

    /// [`ReportFile::run`] on what is selected.
    pub async fn run<I, O: Output>(
        &self,
        terminal: &Terminal,
        tool: TypedTool<I, O>,
        input: impl FnOnce(Selection) -> I,
        report: ReportFile<'_, O>,
        render: impl FnOnce(&O),
    ) -> Result<Outcome<O>> {
        let input = input(Selection {
            object_url: self.object(),
            packages: self.package.clone(),
            include_subpackages: Some(!self.no_subpackages),
            transport: self.request.as_deref().map(str::parse).transpose()?,
        });
        report.run(terminal, self.source_dir.as_deref(), tool, input, render).await
    }
}

impl<O: Output> ReportFile<'_, O> {
    /// Runs the tool and shows its result. A failed run is reported too, so that no older report passes for this one.
    pub async fn run<I>(
        &self,
        terminal: &Terminal,
        source_dir: Option<&Path>,
        tool: TypedTool<I, O>,
        input: I,
        render: impl FnOnce(&O),
    ) -> Result<Outcome<O>> {
        let paths = if self.path.is_some() { paths(source_dir)? } else { Paths::default() };
        self.show(terminal, &paths, async { terminal.tool(tool)?.run(input).await }.await, render)
    }

    /// The same for a run that has ended.
    pub fn show(
        &self,
        terminal: &Terminal,
        paths: &Paths,
        called: Result<Outcome<O>>,
        render: impl FnOnce(&O),
    ) -> Result<Outcome<O>> {
        match &called {
            Ok(outcome) => {
                let output = &*outcome.output;
                let save = |path| write_atomically(path, (self.write)(Ok(output), paths).as_bytes());
                let saved = self.path.map_or(Ok(()), save);
                // Under --json, standard output holds one object: the result or the error.
                if saved.is_ok() || !terminal.wants_json() {
                    terminal.present(outcome, || render(output));
                }
                saved?;
            }
            Err(error) => self.save_failure(terminal, error),
        }
        called
    }

    pub fn save_failure(&self, terminal: &Terminal, error: &Error) {
        let save = |path| write_atomically(path, (self.write)(Err(error), &Paths::default()).as_bytes());
        self.path.map_or(Ok(()), save).unwrap_or_else(|unsaved| terminal.screen.note(&unsaved.message));
    }
}

fn paths(source_dir: Option<&Path>) -> Result<Paths> {
    match source_dir {
        Some(folder) => Paths::below(folder),
        None if Path::new(USUAL_FOLDER).is_dir() => Paths::below(Path::new(USUAL_FOLDER)),
        None => Ok(Paths::default()),
    }
}
