//! `vsp dumps`

use jiff::{SignedDuration, Timestamp};

use super::input::{number, text};
use super::screen::BOLD;
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::system::dumps::{self, Details, Dump, GetInput, ListInput};
use crate::tools::{Items, Verdict};

/// List short dumps, or print one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox dumps --since yesterday")]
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
    /// From this day or time on: YYYY-MM-DD, today, yesterday, or a time ago such as 2h or 3d
    #[arg(long, value_name = "WHEN")]
    since: Option<String>,
    /// Up to this day or time
    #[arg(long, value_name = "WHEN")]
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
    // SAP is asked for whole days, and its day may differ from ours.
    let [since, until] = [&args.since, &args.until].map(|when| hours_ago(when.as_deref()?));
    let day = |time: Option<Timestamp>, hours| {
        Some(time?.checked_add(SignedDuration::from_hours(hours)).ok()?.strftime("%F").to_string())
    };
    let input = ListInput {
        user: text(args.user),
        exception_type: text(args.error),
        program: text(args.program),
        date_from: day(since, -12).or(text(args.since)),
        date_to: day(until, 14).or(text(args.until)),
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
    let mut outcome = terminal.tool(dumps::list_tool())?.run(input).await?;
    let is_outside = |time| since.is_some_and(|since| time < since) || until.is_some_and(|until| time > until);
    outcome.output.items.retain(|dump| !dump.timestamp.parse::<Timestamp>().is_ok_and(is_outside));
    Ok(terminal.present(&outcome, || render(&outcome.output)))
}

/// The moment that a span of hours or minutes leads back to.
fn hours_ago(span: &str) -> Option<Timestamp> {
    let span = span.trim().to_lowercase().parse::<SignedDuration>().ok()?;
    Timestamp::now().checked_sub(SignedDuration::from_secs(span.as_secs().checked_abs()?)).ok()
}
