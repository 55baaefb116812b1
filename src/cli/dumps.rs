//! `vsp dumps`

use super::input::{number, text};
use super::screen::BOLD;
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::system::dumps::{self, Details, Dump, GetInput, ListInput};
use crate::tools::{Items, Verdict};

/// List short dumps, or print one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox dumps --since 2026-01-31")]
pub struct Args {
    /// The id of the dump to print
    #[arg(conflicts_with_all = ["user", "error", "program", "since", "until", "max"])]
    id: Option<String>,
    /// Only this user's dumps
    #[arg(long)]
    user: Option<String>,
    /// Only this runtime error or exception class
    #[arg(long)]
    error: Option<String>,
    /// Only dumps in this program or class; * stands for any text
    #[arg(long)]
    program: Option<String>,
    /// The first day, as YYYY-MM-DD
    #[arg(long, value_name = "DAY")]
    since: Option<String>,
    /// The last day
    #[arg(long, value_name = "DAY")]
    until: Option<String>,
    /// The most dumps to list [default: 100]
    #[arg(long, value_name = "N")]
    max: Option<usize>,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let screen = &terminal.screen;
    if let Some(id) = args.id {
        let render = |details: &Details| {
            screen.text(&details.text);
            details.dump.place.label().iter().for_each(|place| screen.note(&format!("It ended at {place}.")));
        };
        return terminal.tool(dumps::get_tool())?.show(GetInput { dump_id: id }, render).await;
    }
    let input = ListInput {
        user: text(args.user),
        exception_type: text(args.error),
        program: text(args.program),
        date_from: text(args.since),
        date_to: text(args.until),
        max_results: args.max.map(number),
    };
    // A table would wrap the long ids, which must be copied whole.
    let render = |dumps: &Items<Dump>| {
        for Dump { timestamp, user, category, program, id, .. } in &dumps.items {
            screen.line(screen.paint(BOLD, &format!("{timestamp}  {category} in {program} ({user})")));
            screen.text(&format!("  {id}"));
        }
        if dumps.items.is_empty() {
            screen.note("There are no such dumps.");
        }
    };
    terminal.tool(dumps::list_tool())?.show(input, render).await
}
