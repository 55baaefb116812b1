//! Commands of the Go vsp that have another name here.

use clap::Subcommand;
use serde_json::json;

use super::terminal::Terminal;
use super::{edit, get};
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::workflow::as_text;

/// The Go vsp's spelling of get, write and edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox source read PROG ZDEMO_HELLO", subcommand_negates_reqs = true)]
pub struct SourceArgs {
    #[command(subcommand)]
    action: Option<Source>,
    #[command(flatten)]
    read: Option<get::Args>,
}

#[derive(Subcommand)]
enum Source {
    Read(get::Args),
    Write(edit::WriteArgs),
    Edit(edit::EditArgs),
}

pub async fn source(args: SourceArgs, terminal: &Terminal) -> Result<Verdict> {
    match args.action.or(args.read.map(Source::Read)) {
        Some(Source::Read(args)) => get::run(args, terminal).await,
        Some(Source::Write(args)) => edit::write(args, terminal).await,
        Some(Source::Edit(args)) => edit::edit(args, terminal).await,
        None => Err(Error::invalid("a type and a name are missing").hint("For example: vsp get CLAS ZCL_ORDER")),
    }
}

/// Show facts about the system
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox system info")]
pub struct SystemArgs {
    #[command(subcommand)]
    action: System,
}

#[derive(Subcommand)]
enum System {
    /// Show the system's id, client, user, release, kernel and database
    #[command(after_help = "Example:\n  vsp --sandbox system info")]
    Info,
}

pub async fn system(SystemArgs { action: System::Info }: SystemArgs, terminal: &Terminal) -> Result<Verdict> {
    let outcome = terminal.call("GetSystemInfo", json!({})).await?;
    let info = outcome.json();
    let lines = [
        ("System", "systemId"),
        ("Client", "client"),
        ("User", "user"),
        ("Language", "language"),
        ("Release", "sapRelease"),
        ("Kernel", "kernelRelease"),
        ("Database", "databaseSystem"),
        ("Host", "hostName"),
    ];
    Ok(terminal.present(&outcome, || {
        for (title, field) in lines.into_iter().filter(|(_, field)| !info[field].is_null()) {
            terminal.screen.text(&format!("{title:10}{}", as_text(&info[field])));
        }
    }))
}

/// Replaced by pull
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox pull '$ZDEMO' demo")]
pub struct ExportArgs {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, hide = true)]
    _ignored: Vec<String>,
}

pub fn export(_: ExportArgs) -> Result<Verdict> {
    Err(Error::not_supported("vsp writes no abapGit ZIP files")
        .hint("`vsp pull PACKAGE DIR` writes a package tree's sources under abapGit's file names."))
}
