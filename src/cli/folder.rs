//! `vsp pull`, `vsp diff` and `vsp push`

use clap::ValueHint::DirPath;
use serde_json::json;

use super::changes::{WriteOptions, print_diff, print_report};
use super::screen::{CYAN, GREEN, RED, Screen};
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::write::folder::Diffed;
use crate::workbench::change::Report;
use crate::workbench::sync::pull::Pulled;
use crate::workbench::sync::{Difference, Edit};

/// Write a package tree's ABAP and CDS sources as abapGit-named files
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
}

#[derive(clap::Args)]
struct Folder {
    /// A pulled folder, or an abapGit checkout
    #[arg(value_name = "DIR", value_hint = DirPath)]
    folder: String,
    /// The top package, for a folder that was not pulled
    #[arg(long, value_name = "NAME")]
    package: Option<String>,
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
    write_options: WriteOptions,
}

pub async fn pull(args: PullArgs, terminal: &Terminal) -> Result<Verdict> {
    let screen = &terminal.screen;
    let render = |pulled: &Pulled| {
        pulled.written.iter().for_each(|path| screen.text(&format!("written  {path}")));
        pulled.removed.iter().for_each(|path| screen.text(&format!("removed  {path}")));
        pulled.kept.iter().for_each(|kept| screen.text(&format!("kept     {}", kept.path)));
        screen.note(&pulled.message);
    };
    terminal
        .show("PullPackage", json!({"package": args.package, "folder": args.folder, "delete": args.delete}), render)
        .await
}

pub async fn diff(args: DiffArgs, terminal: &Terminal) -> Result<Verdict> {
    let outcome =
        terminal.call("DiffFolder", json!({"folder": args.folder.folder, "package": args.folder.package})).await?;
    let (screen, diffed) = (&terminal.screen, outcome.typed::<Diffed>()?);
    let verdict = terminal.present(&outcome, || {
        diffed.items.iter().for_each(|difference| print_status(screen, difference));
        if diffed.items.is_empty() {
            screen.note("No differences were found.");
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
    PushArgs { folder, delete, overwrite, write_options }: PushArgs,
    terminal: &Terminal,
) -> Result<Verdict> {
    let input = json!({
        "folder": folder.folder, "package": folder.package, "delete": delete, "overwrite": overwrite,
        "transport": write_options.transport, "dry_run": write_options.dry_run, "force": write_options.force,
    });
    let screen = &terminal.screen;
    let outcome = terminal.call("PushFolder", input).await?;
    let report = outcome.typed::<Report>()?;
    Ok(terminal.present(&outcome, || {
        if report.dry_run {
            return print_report(screen, report);
        }
        // The diff of a whole checkout would bury the result.
        for object in report.objects.iter().filter(|object| object.mode != "unchanged") {
            screen.line(format!("{:9}  {} {}", object.mode, object.object_type, object.object_name));
        }
        super::changes::print_verdict(screen, report);
    }))
}
