//! `vsp status` and `vsp resolve`

use anstyle::Style;

use super::folder::{PathArgs, word};
use super::screen::{BOLD, CYAN, DIM, GREEN, RED, Screen, YELLOW};
use super::terminal::Terminal;
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::write::folder::status::{self, Status};
use crate::workbench::sync::resolve::Resolved;
use crate::workbench::sync::status::{FileStatus, State};
use crate::workbench::sync::working_copy::from_here;

/// List the files of a working copy that differ from SAP, and what to do about each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox status demo")]
pub struct StatusArgs {
    #[command(flatten)]
    paths: PathArgs,
}

/// Mark conflicts as settled, so that push sends the files as they are
///
/// This also says that a file is meant to lack lines that a pull brought in.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp resolve zcl_order.clas.abap")]
pub struct ResolveArgs {
    #[command(flatten)]
    paths: PathArgs,
}

pub async fn status(args: StatusArgs, terminal: &Terminal) -> Result<Verdict> {
    terminal.tool(status::status_tool())?.show(args.paths.into_input()?, |it| print_status(&terminal.screen, it)).await
}

fn print_status(screen: &Screen, status: &Status) {
    let path = |file: &FileStatus| from_here(&status.folder.join(&file.difference.path));
    if !screen.is_terminal() {
        status.items.iter().for_each(|file| screen.line(format!("{:14}  {}", label(file), path(file))));
    } else {
        screen.line(format!("Working copy of {}", screen.paint(BOLD, status.package.as_str())));
        for group in status.items.chunk_by(|a, b| a.state == b.state) {
            let (heading, next_step, style) = describe(group[0].state);
            screen.line(format!("\n{}  {}", screen.paint(BOLD, heading), screen.paint(DIM, next_step)));
            for file in group {
                let label = screen.paint(style, &format!("{:14}", label(file)));
                screen.line(format!("  {label}  {}", screen.plain(&path(file))));
            }
        }
    }
    if status.items.is_empty() {
        screen.note("Nothing to push or pull.");
    }
}

fn label(FileStatus { difference, state }: &FileStatus) -> String {
    match (state, difference.local, difference.sap) {
        (State::Local, Some(edit), _) => format!("{} here", word(edit)),
        (State::Sap, _, Some(edit)) => format!("{} in SAP", word(edit)),
        (State::Mergeable, ..) => "both changed".into(),
        (State::Behind, ..) => "behind".into(),
        (State::Inactive, ..) => "inactive".into(),
        _ => "conflict".into(),
    }
}

fn describe(state: State) -> (&'static str, &'static str, Style) {
    match state {
        State::Unresolved => ("To resolve", "edit the file, then `vsp resolve FILE`", RED),
        State::Conflict => ("Edits that overlap", "`vsp diff` shows them, `vsp pull` marks them", RED),
        State::Behind => ("Older than the last pull", "`vsp pull` merges, `vsp resolve FILE` keeps it", RED),
        State::Mergeable => ("To merge", "`vsp pull`, then `vsp push`", YELLOW),
        State::Local => ("To push", "`vsp push [PATH]`", GREEN),
        State::Inactive => ("Saved in SAP, but not active", "`vsp push` activates them", YELLOW),
        State::Sap => ("To pull", "`vsp pull`", CYAN),
    }
}

pub async fn resolve(args: ResolveArgs, terminal: &Terminal) -> Result<Verdict> {
    if args.paths.paths.is_empty() {
        return Err(
            Error::invalid("no file is named").hint("Write `vsp resolve FILE`. `vsp status` lists the conflicts.")
        );
    }
    let render = |resolved: &Resolved| terminal.screen.note(&resolved.message);
    terminal.tool(status::resolve_tool())?.show(args.paths.into_input()?, render).await
}
