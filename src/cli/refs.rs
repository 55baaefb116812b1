//! `vsp refs`

use super::paths::Paths;
use super::screen::{DIM, MAGENTA, Screen};
use super::target::{self, PartFlags};
use super::terminal::Terminal;
use super::{grep, input};
use crate::error::{Error, Result};
use crate::text::count;
use crate::tools::Verdict;
use crate::tools::navigate::references::{self, Filter, References, UsingObject};

/// List where an object, or a name in it, is used
#[derive(clap::Args)]
#[command(override_usage = "vsp refs [OPTIONS] <OBJECT> [SYMBOL]")]
#[command(after_help = "Example:\n  vsp --sandbox refs CLAS ZCL_DEMO_ORDER load")]
pub struct Args {
    /// The object in any spelling, and perhaps a method, attribute or other name in it; or ZCL_A=>METHOD; or a
    /// message, as MSAG ZMSG 001 or 'e001(zmsg)'
    #[arg(required = true, value_name = "OBJECT")]
    words: Vec<String>,
    #[command(flatten)]
    part: PartFlags,
    /// The name or the message number, in place of the word after the object
    #[arg(long, value_name = "NAME")]
    symbol: Option<String>,
    /// The line in which the name stands [default: its first mention]
    #[arg(long, value_name = "N")]
    line: Option<usize>,
    /// Only users directly in this package, or a mask such as ZFI*; may be repeated
    #[arg(long = "package", value_name = "NAME", value_delimiter = ',', value_parser = input::package)]
    packages: Vec<String>,
    /// Only users of this type; may be repeated
    #[arg(short = 't', long = "type", value_name = "KIND", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Leave out the uses in test code
    #[arg(long)]
    exclude_tests: bool,
    /// Only count the users, by type and package
    #[arg(long)]
    summary: bool,
    /// End each line with its method, form or module, as on a terminal
    #[arg(long)]
    show_function: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let words: Vec<_> = args.words.into_iter().chain(input::text(args.symbol)).collect();
    let (mut spelling, symbol) = target::with_symbol(&words, &args.part)?;
    // A number tells a message class from other objects of its name.
    spelling.method = spelling.method.or(symbol.clone().filter(|it| it.parse::<u16>().is_ok()));
    if symbol.is_none() && args.line.is_some() {
        return Err(Error::invalid("--line needs a name").hint("For example: vsp refs ZCL_A run --line 12"));
    }
    let input = references::Input {
        object_url: target::document(terminal, &spelling).await?.object_url(),
        symbol,
        line: args.line.map(input::number),
        column: None,
        filter: Filter { packages: args.packages, object_types: args.kinds, exclude_tests: args.exclude_tests },
        summary_only: args.summary,
        omits_enclosing: !(args.show_function || terminal.screen.is_terminal() || terminal.wants_json()),
    };
    let render = |References { summary, items, .. }: &References| {
        let screen = &terminal.screen;
        if args.summary {
            return summary.iter().for_each(|summary| screen.line(screen.plain(&summary.to_string())));
        }
        if let Some(summary) = summary.as_ref().filter(|it| screen.is_terminal() && it.is_long()) {
            screen
                .line(screen.paint(DIM, &format!("{summary} To narrow the list: --package, --type, --exclude-tests.")));
        }
        let paths = Paths::shown_on(screen);
        items.iter().for_each(|user| print(screen, &paths, user));
        screen.note(&format!("Used in {}.", count(items.len(), "object")));
    };
    terminal.tool(references::tool())?.show(input, render).await
}

/// In the form of `vsp grep`, as far as SAP tells the line.
fn print(screen: &Screen, paths: &Paths, user: &UsingObject) {
    for usage in &user.usages {
        let place = paths.label(&usage.place).unwrap_or_else(|| format!("{} {}", user.r#type, user.name));
        let code = usage.text.lines().next().map(|line| format!(":{}", screen.plain(line))).unwrap_or_default();
        screen.line(screen.paint(MAGENTA, &place) + &code + &grep::enclosing(screen, usage.enclosing.as_deref()));
    }
}
