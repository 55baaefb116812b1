//! `vsp transport`

use super::changes::print_diff;
use super::input::{by_schema, name, text};
use super::table;
use super::terminal::Terminal;
use crate::abap::kind::Kind;
use crate::error::Result;
use crate::tools::transports::edit::{self, EditInput};
use crate::tools::transports::list::{ContentsInput, ListOptions, Listing, RowsInput, contents_tool, rows_tool};
use crate::tools::transports::logs;
use crate::tools::transports::request::{
    self, CreateInput, NumberInput, ReleaseInput, RequestChange, RequestStatus, TransportRequest, describe,
};
use crate::tools::transports::review::{self, CheckInput, DiffInput};
use crate::tools::{Output, Verdict};

/// List, review, change and release transport requests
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
    /// Show what a request changes, as one diff
    #[command(after_help = "Example:\n  vsp --sandbox transport diff SBXK900005")]
    Diff {
        /// The number of a request or task
        number: String,
    },
    /// Find what would break on import; exits with 1 on a finding
    #[command(after_help = "Example:\n  vsp --sandbox transport check SBXK900005")]
    Check {
        /// The requests that are imported together
        #[arg(required = true, value_name = "NUMBER")]
        numbers: Vec<String>,
    },
    /// Show the action log and the transport log of a request
    #[command(after_help = "Example:\n  vsp --sandbox transport log SBXK800001")]
    Log {
        /// The number of a request or task
        number: String,
    },
    /// Tell whether the system in use has imported a request, and its worst return code
    #[command(after_help = "Example:\n  vsp -s qas transport status DEVK900120")]
    Status {
        /// The number of a request
        number: String,
    },
    /// Add objects to your task in a request; needs --enable-transports
    #[command(
        after_help = "Example:\n  vsp --sandbox --enable-transports transport add SBXK900003 PROG ZSHIP_MANIFEST"
    )]
    Add(Edit),
    /// Remove objects from your request or task; needs --enable-transports
    #[command(after_help = "Example:\n  vsp --enable-transports transport remove DEVK900120 CLAS ZCL_ORDER")]
    Remove(Edit),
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
        /// Tell what would be released and what stands in the way, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Delete a modifiable request or task; needs --enable-transports
    #[command(after_help = "Example:\n  vsp --enable-transports transport delete DEVK900120")]
    Delete {
        /// The number of a request or task
        number: String,
    },
}

#[derive(clap::Args)]
struct Edit {
    /// The number of a request or task
    number: String,
    /// Objects in any spelling, or entries as `transport get` shows them, such as LIMU METH ZCL_A RUN
    #[arg(required = true, value_name = "OBJECT")]
    objects: Vec<String>,
}

impl Edit {
    /// An object or an entry may be one argument or several.
    fn input(self) -> Result<EditInput> {
        let mut input = EditInput { transport: self.number.parse()?, object_urls: Vec::new(), entries: Vec::new() };
        let mut rest = &self.objects[..];
        while let [first, following @ ..] = rest {
            let is_entry = |word: &str| ["R3TR", "LIMU", "LANG"].iter().any(|id| word.eq_ignore_ascii_case(id));
            let length = match following {
                [kind, ..] if is_entry(first) && kind.eq_ignore_ascii_case("METH") => 4,
                _ if is_entry(first) => 3,
                _ if first.parse::<Kind>().is_ok() => 2,
                _ => 1,
            };
            let words;
            (words, rest) = rest.split_at(length.min(rest.len()));
            let names_entry = first.split_whitespace().next().is_some_and(is_entry);
            if names_entry { &mut input.entries } else { &mut input.object_urls }.push(words.join(" "));
        }
        Ok(input)
    }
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
        Action::Diff { number } => {
            let tool = terminal.tool(review::diff_tool())?;
            tool.show(DiffInput { transport: number.parse()? }, |found| print_diff(screen, &found.changes.diff)).await
        }
        Action::Check { numbers } => {
            let tool = terminal.tool(review::check_tool())?;
            let transports = numbers.iter().map(|number| number.parse()).collect::<Result<_>>()?;
            tool.show(CheckInput { transports }, |check| screen.text(&check.text())).await
        }
        Action::Log { number } => {
            let tool = terminal.tool(logs::log_tool())?;
            tool.show(NumberInput { transport: number.parse()? }, |logs| screen.text(&logs.text())).await
        }
        Action::Status { number } => {
            let tool = terminal.tool(logs::status_tool())?;
            tool.show(NumberInput { transport: number.parse()? }, |status| screen.text(&status.text())).await
        }
        Action::Add(edit) => {
            terminal.tool(edit::add_tool())?.show(edit.input()?, |done| screen.text(&done.message)).await
        }
        Action::Remove(edit) => {
            terminal.tool(edit::remove_tool())?.show(edit.input()?, |done| screen.text(&done.message)).await
        }
        Action::Release { number, ignore_locks, skip_atc, dry_run } => {
            let tool = terminal.tool(request::release_tool())?;
            let outcome =
                tool.run(ReleaseInput { transport: number.parse()?, ignore_locks, skip_atc, dry_run }).await?;
            // The notes only repeat the message.
            if terminal.wants_json() {
                screen.json(&outcome.json())
            } else {
                print(&outcome.output)
            }
            Ok(outcome.output.verdict())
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
