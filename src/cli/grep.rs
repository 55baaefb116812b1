//! `vsp grep`

use std::collections::BTreeMap;

use regex::Regex;
use tokio::sync::mpsc;

use super::input;
use super::screen::{CYAN, GREEN, MAGENTA, RED, Screen};
use super::terminal::Terminal;
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::read::grep::{Hits, PackageOptions, PackagesInput, Query, packages_tool};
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
    scope: PackageFlags,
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
pub struct PackageFlags {
    /// A package, or a mask such as Z*; may be repeated
    #[arg(long = "package", value_name = "NAME", required = true, value_delimiter = ',')]
    pub packages: Vec<String>,
    /// Leave out the packages below those named
    #[arg(long)]
    pub no_subpackages: bool,
    /// Only objects of this type; may be repeated
    #[arg(short = 't', long = "type", value_name = "KIND", value_delimiter = ',')]
    pub kinds: Vec<String>,
    /// Match in any letter case
    #[arg(short, long)]
    pub ignore_case: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let pattern = if args.fixed_strings { regex::escape(&args.pattern) } else { args.pattern.clone() };
    let (sink, mut found) = mpsc::channel(WAITING_SOURCES);
    let max = args.max.map(input::number);
    let (max_results, max_matches) = if args.files_with_matches { (max, None) } else { (None, max) };
    let input = PackagesInput {
        packages: args.scope.packages.clone(),
        query: Query {
            pattern: pattern.clone(),
            case_insensitive: args.scope.ignore_case,
            context_lines: input::number(args.context),
            max_matches,
            sink: Some(sink).filter(|_| !terminal.wants_json()),
        },
        options: PackageOptions {
            include_subpackages: !args.scope.no_subpackages,
            object_types: args.scope.kinds.clone(),
            max_results,
        },
    };
    let screen = &*terminal.screen;
    let mut printer =
        Printer { screen, regex: grep::compile(&pattern, args.scope.ignore_case)?, args, has_printed: false };

    let tool = terminal.tool(packages_tool())?;
    let printing = async move {
        while let Some(hits) = found.recv().await {
            printer.print(&hits);
            if found.is_empty() {
                screen.flush();
            }
            if screen.is_closed() {
                break;
            }
        }
    };
    let (outcome, ()) = tokio::join!(tool.run(input), printing);
    let outcome = outcome?;
    if terminal.toolbox.is_stopping() {
        return Err(Error::cancelled());
    }
    if screen.is_closed() {
        return Ok(Verdict::Done);
    }
    let report = &outcome.output;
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
