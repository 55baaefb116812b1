//! `vsp grep`

use std::collections::BTreeMap;

use regex::Regex;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::screen::{CYAN, GREEN, MAGENTA, RED, Screen};
use super::terminal::Terminal;
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::read::grep::{Hits, Report};
use crate::workbench::grep;

/// The sources whose hits may wait for a slow reader.
const WAITING_SOURCES: usize = 8;

/// Find lines in the ABAP and CDS source of packages
///
/// Prints FILE:LINE:TEXT, with abapGit's file names. Exits with 1 when no line matches, and with 7 when something
/// could not be read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox grep -i 'call function' --package '$ZDEMO'")]
pub struct Args {
    /// A regular expression. Put -- before one that starts with -
    #[arg(value_name = "REGEX")]
    pattern: String,
    #[command(flatten)]
    reach: Reach,
    /// Take the pattern as plain text
    #[arg(short = 'F', long)]
    fixed_strings: bool,
    /// Show this many lines before and after each hit
    #[arg(short = 'C', long, value_name = "N", default_value_t = 0)]
    context: usize,
    /// Print only the names of the files with hits
    #[arg(short = 'l', long)]
    files_with_matches: bool,
    /// Stop after this many hits, or with -l this many files
    #[arg(short, long, value_name = "N")]
    max: Option<usize>,
    /// Line numbers are always shown; fingers used to grep type this anyway
    #[arg(short = 'n', hide = true)]
    _line_numbers: bool,
}

/// Where and how grep and replace look.
#[derive(clap::Args)]
pub struct Reach {
    /// A package, or a mask such as Z*; may be repeated
    #[arg(long = "package", value_name = "NAME", required = true, value_delimiter = ',')]
    packages: Vec<String>,
    /// Leave out the packages below those named
    #[arg(long)]
    no_subpackages: bool,
    /// Only objects of this type; may be repeated
    #[arg(short = 't', long = "type", value_name = "KIND", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Match in any letter case
    #[arg(short, long)]
    ignore_case: bool,
}

impl Reach {
    /// Adds these options to a tool's input.
    pub fn with(&self, mut input: Value) -> Value {
        input["packages"] = json!(self.packages);
        input["include_subpackages"] = json!(!self.no_subpackages);
        input["object_types"] = json!(self.kinds);
        input["case_insensitive"] = json!(self.ignore_case);
        input
    }
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let pattern = if args.fixed_strings { regex::escape(&args.pattern) } else { args.pattern.clone() };
    let input = args.reach.with(json!({
        "pattern": pattern, "context_lines": args.context,
        if args.files_with_matches { "max_results" } else { "max_matches" }: args.max,
    }));
    let screen = &*terminal.screen;
    let mut printer =
        Printer { screen, regex: grep::compile(&pattern, args.reach.ignore_case)?, args, has_printed: false };

    let (sink, mut rows) = mpsc::channel(WAITING_SOURCES);
    let mut caller = terminal.caller();
    caller.job.sink = Some(sink).filter(|_| !terminal.wants_json());
    let printing = async move {
        while let Some(row) = rows.recv().await {
            row.downcast_ref::<Hits>().into_iter().for_each(|hits| printer.print(hits));
            if rows.is_empty() {
                screen.flush();
            }
            if screen.is_closed() {
                break;
            }
        }
    };
    let (outcome, ()) = tokio::join!(terminal.toolbox.dispatch("GrepPackages", input, caller), printing);
    screen.end_progress();
    let outcome = outcome?;
    if terminal.toolbox.is_stopping() {
        return Err(Error::cancelled());
    }
    if screen.is_closed() {
        return Ok(Verdict::Done);
    }
    let report: &Report = outcome.typed()?;
    Ok(terminal.present(&outcome, || {
        if report.searched_sources == 0 && report.success {
            screen.note("There is no source to search there.");
        }
    }))
}

struct Printer<'a> {
    screen: &'a Screen,
    args: Args,
    regex: Regex,
    has_printed: bool,
}

impl Printer<'_> {
    fn print(&mut self, hits: &Hits) {
        let screen = self.screen;
        let file = screen.paint(MAGENTA, &hits.file_name);
        if self.args.files_with_matches {
            return screen.line(file);
        }
        let mut next = None;
        for (number, (line, is_hit)) in merged(hits) {
            if self.args.context > 0 && self.has_printed && next != Some(number) {
                screen.line(screen.paint(CYAN, "--"));
            }
            let (sign, text) = if is_hit { (':', self.marked(line)) } else { ('-', screen.plain(line).into_owned()) };
            screen.line(format!("{file}{sign}{}{sign}{text}", screen.paint(GREEN, &number.to_string())));
            (next, self.has_printed) = (Some(number + 1), true);
        }
    }

    fn marked(&self, line: &str) -> String {
        let (mut text, mut done) = (String::new(), 0);
        for found in self.regex.find_iter(line).filter(|found| !found.is_empty()) {
            text += &self.screen.plain(&line[done..found.start()]);
            text += &self.screen.paint(RED.bold(), found.as_str());
            done = found.end();
        }
        text + &self.screen.plain(&line[done..])
    }
}

/// Each line once, by number, with whether it is a hit.
fn merged(hits: &Hits) -> BTreeMap<usize, (&str, bool)> {
    let mut lines = BTreeMap::new();
    for found in &hits.matches {
        let before = (found.line_number - found.context_before.len()..).zip(&found.context_before);
        for (number, line) in before.chain((found.line_number + 1..).zip(&found.context_after)) {
            lines.entry(number).or_insert((line.as_str(), false));
        }
        lines.insert(found.line_number, (found.matched_line.as_str(), true));
    }
    lines
}
