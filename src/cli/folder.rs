//! `vsp pull`, `vsp diff` and `vsp push`

use clap::ValueHint::DirPath;

use super::changes::{WriteFlags, print_diff, print_report};
use super::input;
use super::screen::{CYAN, GREEN, RED, Screen};
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::write::folder::{self, FolderInput, PullInput, PushInput};
use crate::workbench::sync::pull::Pulled;
use crate::workbench::sync::{Difference, Edit};

/// Write a package tree to a folder, as a repository that abapGit can install
///
/// A file that you have edited is never overwritten. If SAP changed it too, the exit code is 6.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox pull '$ZDEMO' demo")]
pub struct PullArgs {
    /// The top package
    package: String,
    /// The folder; it is created if need be
    #[arg(value_name = "DIR", value_hint = DirPath)]
    folder: String,
    /// Remove unedited files whose source is no longer in SAP
    #[arg(long)]
    delete: bool,
    /// Exit with 7 if anything cannot be carried
    #[arg(long)]
    strict: bool,
}

#[derive(clap::Args)]
struct Folder {
    /// A pulled folder, or an abapGit checkout
    #[arg(value_name = "DIR", value_hint = DirPath)]
    folder: String,
    /// The top package, for a folder that was not pulled
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
    /// Exit with 7 if anything cannot be carried or compared; push then sends nothing
    #[arg(long)]
    strict: bool,
}

impl Folder {
    fn into_input(self) -> Result<FolderInput> {
        Ok(FolderInput { folder: self.folder, package: input::name("--package", self.package)?, strict: self.strict })
    }
}

/// Show what changed in a folder, and what changed in SAP
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox diff demo")]
pub struct DiffArgs {
    #[command(flatten)]
    folder: Folder,
    /// List the files without their diffs
    #[arg(short = 'l', long)]
    name_status: bool,
    /// Exit with 1 if anything differs
    #[arg(long)]
    exit_code: bool,
}

/// Send a folder's edits and new files to SAP as one change
///
/// If a colleague has changed one of these sources in SAP, nothing is sent and the exit code is 6.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox push demo --dry-run")]
pub struct PushArgs {
    #[command(flatten)]
    folder: Folder,
    /// Delete objects whose files you have removed
    #[arg(long)]
    delete: bool,
    /// In a conflict, let the file win
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    write_flags: WriteFlags,
}

pub async fn pull(args: PullArgs, terminal: &Terminal) -> Result<Verdict> {
    let screen = &terminal.screen;
    let render = |pulled: &Pulled| {
        pulled.written.iter().for_each(|path| screen.text(&format!("written  {path}")));
        pulled.removed.iter().for_each(|path| screen.text(&format!("removed  {path}")));
        pulled.kept.iter().for_each(|kept| screen.text(&format!("kept     {}", kept.path)));
        screen.note(&pulled.message);
    };
    let tool = terminal.tool(folder::pull_tool())?;
    tool.show(
        PullInput { package: args.package.parse()?, folder: args.folder, delete: args.delete, strict: args.strict },
        render,
    )
    .await
}

pub async fn diff(args: DiffArgs, terminal: &Terminal) -> Result<Verdict> {
    let outcome = terminal.tool(folder::diff_tool())?.run(args.folder.into_input()?).await?;
    let (screen, diffed) = (&terminal.screen, &outcome.output);
    let verdict = terminal.present(&outcome, || {
        diffed.items.iter().for_each(|difference| print_status(screen, difference));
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

fn print_status(screen: &Screen, difference: &Difference) {
    let word = |edit| match edit {
        Edit::Added => "added",
        Edit::Changed => "changed",
        Edit::Deleted => "deleted",
    };
    let (style, status) = match (difference.local, difference.sap) {
        (Some(edit), None) => (GREEN, format!("{} here", word(edit))),
        (None, Some(edit)) => (CYAN, format!("{} in SAP", word(edit))),
        _ => (RED, "conflict".into()),
    };
    screen.line(format!("{}  {}", screen.paint(style, &format!("{status:14}")), screen.plain(&difference.path)));
}

pub async fn push(
    PushArgs { folder, delete, overwrite, write_flags }: PushArgs,
    terminal: &Terminal,
) -> Result<Verdict> {
    let tool = terminal.tool(folder::push_tool())?;
    let input =
        PushInput { folder: folder.into_input()?, delete, overwrite, write_options: write_flags.into_options()? };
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
