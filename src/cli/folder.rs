//! `vsp pull`, `vsp diff` and `vsp push`

use std::path::Path;

use clap::ValueHint::{AnyPath, DirPath};

use super::changes::{WriteFlags, print_diff, print_report};
use super::input;
use super::screen::{CYAN, DIM, GREEN, RED, Screen};
use super::terminal::Terminal;
use crate::abap::name::PackageName;
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::write::folder::{self, DiffInput, FolderInput, PullInput, PushInput};
use crate::workbench::sync::pull::Pulled;
use crate::workbench::sync::working_copy::{from_here, package_of, root_around};
use crate::workbench::sync::{Difference, Edit};

pub const FOLDER_IS_MISSING: &str = "the folder is missing";

/// Write a package tree to a folder, as a repository that abapGit can install
///
/// Your edits are merged with those in SAP. Where they overlap, the file gets git's markers and the exit code is 6.
/// Inside a working copy, no arguments are needed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox pull '$ZDEMO' demo")]
pub struct PullArgs {
    /// The top package [default: that of the working copy]
    #[arg(value_parser = input::package)]
    package: Option<String>,
    /// The folder; it is created if need be [default: the working copy that you are in]
    #[arg(value_name = "DIR", value_hint = DirPath)]
    folder: Option<String>,
    /// The folder, after DEVC and the package
    #[arg(hide = true, value_name = "DIR")]
    third_word: Option<String>,
    /// Remove unedited files whose source is no longer in SAP
    #[arg(long)]
    delete: bool,
    /// Exit with 7 if anything cannot be carried
    #[arg(long)]
    strict: bool,
}

impl PullArgs {
    fn package_and_folder(&self) -> Result<(Option<PackageName>, Option<String>)> {
        let words: Vec<_> = [&self.package, &self.folder, &self.third_word].into_iter().flatten().collect();
        let is_typed = words.len() > 1 && input::is_package_type(words[0]);
        let usage = |problem| Error::invalid(problem).hint("Write `vsp pull PACKAGE DIR`.");
        match words[usize::from(is_typed)..] {
            [] => Ok((None, None)),
            [only] if !is_typed && Path::new(only).is_dir() && root_around(only.as_ref()).is_some() => {
                Ok((None, Some(only.clone())))
            }
            [only] => {
                let own = root_around(".".as_ref()).map(|root| package_of(&root)).transpose()?;
                // A checkout that was never pulled has no package yet.
                match (own, only.parse()) {
                    (Some(own), Ok(named)) if own.as_ref().is_none_or(|own| *own == named) => Ok((Some(named), None)),
                    _ => Err(usage(FOLDER_IS_MISSING)),
                }
            }
            [package, folder] => Ok((Some(package.parse()?), Some(folder.clone()))),
            _ => Err(usage("more than a package and a folder is named")),
        }
    }
}

#[derive(clap::Args)]
pub struct PathArgs {
    /// A pulled folder or an abapGit checkout, or files and folders in one [default: the one that you are in]
    #[arg(value_name = "PATH", value_hint = AnyPath)]
    pub paths: Vec<String>,
    /// The top package, for a folder that was not pulled
    #[arg(long, value_name = "NAME", value_parser = input::package)]
    package: Option<String>,
}

impl PathArgs {
    pub fn into_input(self) -> Result<FolderInput> {
        // A script's variable that is not set must not stand for the working copy around it.
        if self.paths.iter().any(|path| path.trim().is_empty()) {
            return Err(Error::invalid("a path is empty").hint("Name a file or folder, or leave the argument out."));
        }
        Ok(FolderInput { folder: None, paths: self.paths, package: input::name("--package", self.package)? })
    }
}

/// Show what changed in a folder, and what changed in SAP
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox diff demo")]
pub struct DiffArgs {
    #[command(flatten)]
    paths: PathArgs,
    /// Exit with 7 if anything cannot be compared
    #[arg(long)]
    strict: bool,
    /// List the files without their diffs
    #[arg(short = 'l', long)]
    name_status: bool,
    /// Exit with 1 if anything differs
    #[arg(long)]
    exit_code: bool,
}

/// Send a folder's edits and new files to SAP as one change
///
/// If a colleague has changed one of these sources in SAP, nothing is sent and the exit code is 6: pull first.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox push demo --dry-run")]
pub struct PushArgs {
    #[command(flatten)]
    paths: PathArgs,
    /// Unless everything can be carried, send nothing and exit with 7
    #[arg(long)]
    strict: bool,
    /// Delete objects whose files you have removed
    #[arg(long)]
    delete: bool,
    /// In a conflict, let the file win, unless SAP has changed again since you were shown it
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    write_flags: WriteFlags,
}

/// On a terminal, a path below the root as it leads from the current directory.
fn shown_path(screen: &Screen, root: &Path, path: &str) -> String {
    if screen.is_terminal() { screen.plain(&from_here(&root.join(path))).into_owned() } else { path.into() }
}

pub async fn pull(args: PullArgs, terminal: &Terminal) -> Result<Verdict> {
    let screen = &terminal.screen;
    let render = |pulled: &Pulled| {
        let kept: Vec<_> = pulled.kept.iter().map(|kept| kept.path.clone()).collect();
        let groups = [
            ("written", CYAN, &pulled.written),
            ("merged", GREEN, &pulled.merged),
            ("removed", RED, &pulled.removed),
            ("kept", DIM, &kept),
        ];
        for (word, style, paths) in groups {
            let word = screen.paint(style, &format!("{word:7}"));
            paths.iter().for_each(|path| screen.line(format!("{word}  {}", shown_path(screen, &pulled.root, path))));
        }
        screen.note(&pulled.message);
    };
    let (package, folder) = args.package_and_folder()?;
    let PullArgs { delete, strict, .. } = args;
    terminal.tool(folder::pull_tool())?.show(PullInput { package, folder, delete, strict }, render).await
}

pub async fn diff(args: DiffArgs, terminal: &Terminal) -> Result<Verdict> {
    let shows_only_names = args.name_status && !terminal.wants_json();
    let input = DiffInput { folder: args.paths.into_input()?, strict: args.strict, shows_only_names };
    let outcome = terminal.tool(folder::diff_tool())?.run(input).await?;
    let (screen, diffed) = (&terminal.screen, &outcome.output);
    let verdict = terminal.present(&outcome, || {
        diffed.items.iter().for_each(|difference| print_status(screen, &diffed.root, difference));
        if diffed.items.is_empty() {
            let is_whole = diffed.skipped_files.is_empty() && diffed.skipped_objects.is_empty();
            screen.note(if is_whole {
                "No differences were found."
            } else {
                "No differences were found in what was compared."
            });
        } else if !args.name_status {
            screen.line("");
            print_diff(screen, &diffed.diff);
        }
    });
    Ok(if verdict == Verdict::Done && args.exit_code && !diffed.items.is_empty() { Verdict::No } else { verdict })
}

pub fn word(edit: Edit) -> &'static str {
    match edit {
        Edit::Added => "added",
        Edit::Changed => "changed",
        Edit::Deleted => "deleted",
    }
}

fn print_status(screen: &Screen, root: &Path, difference: &Difference) {
    let (style, status) = match (difference.local, difference.sap) {
        (Some(edit), None) => (GREEN, format!("{} here", word(edit))),
        (None, Some(edit)) => (CYAN, format!("{} in SAP", word(edit))),
        _ => (RED, "conflict".into()),
    };
    screen.line(format!(
        "{}  {}",
        screen.paint(style, &format!("{status:14}")),
        shown_path(screen, root, &difference.path)
    ));
}

pub async fn push(
    PushArgs { paths, strict, delete, overwrite, write_flags }: PushArgs,
    terminal: &Terminal,
) -> Result<Verdict> {
    let tool = terminal.tool(folder::push_tool())?;
    let input = PushInput {
        folder: paths.into_input()?,
        strict,
        delete,
        overwrite,
        write_options: write_flags.into_options()?,
    };
    let outcome = tool.run(input).await?;
    let (screen, report) = (&terminal.screen, &outcome.output);
    Ok(terminal.present(&outcome, || {
        if report.dry_run {
            return print_report(screen, report);
        }
        // The diff of a whole checkout would hide the result.
        for object in report.objects.iter().filter(|object| object.mode != "unchanged") {
            screen.line(format!("{:9}  {} {}", object.mode, object.object_type, object.object_name));
        }
        super::changes::print_verdict(screen, report);
    }))
}
