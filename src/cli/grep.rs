//! `vsp grep`

mod printer;

use std::path::Path;

use tokio::sync::mpsc;

pub use self::printer::enclosing;
use self::printer::{Form, Printer};
use super::paths::Paths;
use super::terminal::Terminal;
use super::{input, target};
use crate::error::{Error, Result};
use crate::text::count;
use crate::tools::Verdict;
use crate::tools::read::grep::{PackageOptions, PackagesInput, Query, packages_tool};

/// The sources whose hits may wait for a slow reader.
const WAITING_SOURCES: usize = 8;

/// Find lines in the ABAP and CDS source of packages
///
/// Prints FILE:LINE:TEXT, with abapGit's file names. In a working copy, --package may be left out, and FILE is a path
/// from the current folder; the text is always SAP's. Exits with 1 when no line matches, and with 7 when something
/// could not be read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox grep -i 'call function' --package '$ZDEMO'")]
#[command(mut_arg("packages", |packages| packages.required(false)))]
pub struct Args {
    /// A regular expression. Put -- before one that starts with -
    #[arg(value_name = "REGEX")]
    pattern: String,
    #[command(flatten)]
    scope: PackageFlags,
    /// Take the pattern as plain text
    #[arg(short = 'F', long)]
    fixed_strings: bool,
    /// Match only whole words
    #[arg(short, long)]
    word_regexp: bool,
    /// Show this many lines after each hit
    #[arg(short = 'A', long, value_name = "N")]
    after_context: Option<usize>,
    /// Show this many lines before each hit
    #[arg(short = 'B', long, value_name = "N")]
    before_context: Option<usize>,
    /// Show this many lines before and after each hit
    #[arg(short = 'C', long, value_name = "N", default_value_t = 0)]
    context: usize,
    /// End each hit with its method, form or module, as on a terminal
    #[arg(long)]
    show_function: bool,
    /// Print only the names of the files with hits
    #[arg(short = 'l', long)]
    files_with_matches: bool,
    /// Print only the number of matching lines in each file with hits
    #[arg(short, long)]
    count: bool,
    /// Print FILE:LINE:COLUMN:TEXT for each match, for an editor to jump to
    #[arg(long)]
    vimgrep: bool,
    /// Stop after this many hits, or with -l or -c this many files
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
    #[arg(long = "package", value_name = "NAME", required = true, value_delimiter = ',', value_parser = input::package)]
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
    let (max_results, max_matches) = if args.files_with_matches || args.count { (max, None) } else { (None, max) };
    let sides = [args.before_context, args.after_context].map(|lines| input::number(lines.unwrap_or(args.context)));
    let shows_lines = !args.files_with_matches && !args.count;
    let shows_enclosing = shows_lines && (args.show_function || terminal.screen.is_terminal());
    let query = Query {
        pattern,
        case_insensitive: args.scope.ignore_case,
        max_matches,
        sink: Some(sink).filter(|_| !terminal.wants_json()),
        whole_words: args.word_regexp,
        context_sides: Some(sides),
        omits_enclosing: !shows_enclosing && !terminal.wants_json(),
        ..Query::default()
    };
    let form = match sides {
        _ if args.files_with_matches => Form::Names,
        _ if args.count => Form::Counts,
        _ if args.vimgrep => Form::Vimgrep,
        [0, 0] => Form::Lines,
        _ => Form::LinesWithContext,
    };
    let (screen, regex) = (&*terminal.screen, query.regex(args.scope.ignore_case)?);
    let tool = terminal.tool(packages_tool())?;

    let PackageFlags { packages, no_subpackages, kinds, .. } = args.scope;
    // Scripts that name a package rely on abapGit's bare file names.
    let paths = if args.vimgrep || packages.is_empty() { Paths::in_working_copy() } else { Paths::shown_on(screen) };
    let packages = if packages.is_empty() { vec![own_package(terminal)?] } else { packages };
    let mut printer = Printer { screen, form, regex, paths, has_printed: false };
    let options = PackageOptions { include_subpackages: Some(!no_subpackages), object_types: kinds, max_results };
    let input = PackagesInput { packages, query, options };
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
        } else if report.total_matches == 0 && report.matches_in_any_case > 0 {
            let lines = count(report.matches_in_any_case, "line");
            screen.note(&format!("No line matches in this letter case; -i finds {lines}."));
        }
    }))
}

fn own_package(terminal: &Terminal) -> Result<String> {
    let package = target::package_around(terminal, Path::new("."))?.ok_or_else(|| {
        Error::invalid("--package is missing")
            .hint("Name a package or a mask such as 'Z*', or run this in a pulled folder.")
    })?;
    Ok(package.to_string())
}
