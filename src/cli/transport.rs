//! `vsp transport`

use super::input::{by_schema, name, text};
use super::table;
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::transports::list::{ContentsInput, ListOptions, Listing, RowsInput, contents_tool, rows_tool};
use crate::tools::transports::request::{
    self, CreateInput, NumberInput, ReleaseInput, RequestChange, RequestStatus, TransportRequest, describe,
};

/// List, read, create and release transport requests
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox transport list")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List open requests, and those released in the last 14 days
    #[command(after_help = "Example:\n  vsp --sandbox transport list --user '*' --status D")]
    List(List),
    /// Show a request with its tasks and objects
    #[command(after_help = "Example:\n  vsp transport get DEVK900120")]
    Get {
        /// The number of a request or task
        number: String,
    },
    /// Create a request and print its number; needs --enable-transports
    #[command(
        after_help = "Example:\n  vsp --sandbox --enable-transports transport create 'New rates' --package ZSHIP"
    )]
    Create {
        /// Its short text
        description: String,
        /// Take the target from this package
        #[arg(long, value_parser = super::input::package)]
        package: Option<String>,
        /// workbench (the default), customizing or copies
        #[arg(long = "type", value_name = "TYPE")]
        kind: Option<String>,
        /// The target system
        #[arg(long)]
        target: Option<String>,
        /// The transport layer, instead of the package's
        #[arg(long)]
        layer: Option<String>,
    },
    /// Release a task, or a request with your tasks in it; needs --enable-transports
    #[command(after_help = "Example:\n  vsp --enable-transports transport release DEVK900120")]
    Release {
        /// The number of a request or task
        number: String,
        /// Release although objects cannot be locked
        #[arg(long)]
        ignore_locks: bool,
        /// Release in spite of ATC findings
        #[arg(long)]
        skip_atc: bool,
    },
    /// Delete a modifiable request or task; needs --enable-transports
    #[command(after_help = "Example:\n  vsp --enable-transports transport delete DEVK900120")]
    Delete {
        /// The number of a request or task
        number: String,
    },
}

#[derive(clap::Args)]
struct List {
    /// Whose requests; * is everyone [default: the logon user]
    #[arg(long)]
    user: Option<String>,
    /// K workbench, W customizing, T transport of copies [default: KWT]
    #[arg(long = "type", value_name = "LETTERS")]
    kind: Option<String>,
    /// D modifiable, R released [default: DR]
    #[arg(long, value_name = "LETTERS")]
    status: Option<String>,
    /// The first day of release: YYYY-MM-DD, today, yesterday, or a time ago such as 3d [default: 14d]
    #[arg(long, visible_alias = "since", value_name = "DAY")]
    released_from: Option<String>,
    /// The last day of release
    #[arg(long, visible_alias = "until", value_name = "DAY")]
    released_to: Option<String>,
    /// auto, params (the organizer), config (its saved search) or sql (table E070) [default: auto]
    #[arg(long)]
    source: Option<String>,
    /// The saved search to use
    #[arg(long, value_name = "URI")]
    config_uri: Option<String>,
    /// Also show tasks and objects
    #[arg(long)]
    objects: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let screen = &terminal.screen;
    let print = |change: &RequestChange| screen.text(&change.message);
    match args.action {
        Action::List(list) => run_list(list, terminal).await,
        Action::Get { number } => {
            let render = |request: &TransportRequest| screen.text(&describe(request));
            terminal.tool(request::get_tool())?.show(NumberInput { transport: number.parse()? }, render).await
        }
        Action::Create { description, package, kind, target, layer } => {
            let (r#type, target, transport_layer) = (by_schema("--type", kind)?, text(target), text(layer));
            let tool = terminal.tool(request::create_tool())?;
            let input =
                CreateInput { description, package: name("--package", package)?, transport_layer, r#type, target };
            tool.show(input, |change| screen.text(change.transport.as_str())).await
        }
        Action::Release { number, ignore_locks, skip_atc } => {
            let tool = terminal.tool(request::release_tool())?;
            tool.show(ReleaseInput { transport: number.parse()?, ignore_locks, skip_atc }, print).await
        }
        Action::Delete { number } => {
            terminal.tool(request::delete_tool())?.show(NumberInput { transport: number.parse()? }, print).await
        }
    }
}

async fn run_list(list: List, terminal: &Terminal) -> Result<Verdict> {
    let (screen, user) = (&terminal.screen, text(list.user));
    let options = ListOptions {
        request_type: text(list.kind),
        request_status: text(list.status),
        released_from: text(list.released_from),
        released_to: text(list.released_to),
        targets: None,
        source: by_schema("--source", list.source)?,
        config_uri: text(list.config_uri),
    };
    if list.objects {
        let input = ContentsInput { user_name: user, options };
        return terminal.tool(contents_tool())?.show(input, |listing| screen.text(&listing.prose())).await;
    }
    let row = |request: &TransportRequest| {
        let state = if request.bucket == RequestStatus::Released { "released" } else { "modifiable" };
        [&request.number, &request.r#type, state, &request.owner, &request.target, &request.description]
            .map(str::to_owned)
            .into()
    };
    let render = |listing: &Listing| match listing.transports.iter().map(row).collect::<Vec<_>>() {
        rows if rows.is_empty() => screen.note("There are no such requests."),
        rows => table::print(screen, &["NUMBER", "TYPE", "STATUS", "OWNER", "TARGET", "DESCRIPTION"], &rows),
    };
    terminal.tool(rows_tool())?.show(RowsInput { user, options }, render).await
}
