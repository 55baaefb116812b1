//! `vsp refs`

use super::input;
use super::paths::Paths;
use super::screen::{MAGENTA, Screen};
use super::target::{self, PartFlags};
use super::terminal::Terminal;
use crate::error::{Error, Result};
use crate::text::count;
use crate::tools::navigate::references::{self, UsingObject};
use crate::tools::{Items, Verdict};

/// List where an object, or a name in it, is used
#[derive(clap::Args)]
#[command(override_usage = "vsp refs [OPTIONS] <OBJECT> [SYMBOL]")]
#[command(after_help = "Example:\n  vsp --sandbox refs CLAS ZCL_DEMO_ORDER load")]
pub struct Args {
    /// The object in any spelling, and perhaps a method, attribute or other name in it; or ZCL_A=>METHOD
    #[arg(required = true, value_name = "OBJECT")]
    words: Vec<String>,
    #[command(flatten)]
    part: PartFlags,
    /// The line in which the name stands [default: its first mention]
    #[arg(long, value_name = "N")]
    line: Option<usize>,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let (spelling, symbol) = target::with_symbol(&args.words, &args.part)?;
    if symbol.is_none() && args.line.is_some() {
        return Err(Error::invalid("--line needs a name").hint("For example: vsp refs ZCL_A run --line 12"));
    }
    let input = references::Input {
        object_url: target::document(terminal, &spelling).await?.object_url(),
        symbol,
        line: args.line.map(input::number),
        column: None,
    };
    let render = |users: &Items<UsingObject>| {
        let paths = Paths::shown_on(&terminal.screen);
        users.items.iter().for_each(|user| print(&terminal.screen, &paths, user));
        terminal.screen.note(&format!("Used in {}.", count(users.items.len(), "object")));
    };
    terminal.tool(references::tool())?.show(input, render).await
}

/// In the form of `vsp grep`, as far as SAP tells the line.
fn print(screen: &Screen, paths: &Paths, user: &UsingObject) {
    for usage in &user.usages {
        let place = paths.label(&usage.place).unwrap_or_else(|| format!("{} {}", user.r#type, user.name));
        let code = usage.text.lines().next().map(|line| format!(":{}", screen.plain(line))).unwrap_or_default();
        screen.line(screen.paint(MAGENTA, &place) + &code);
    }
}
