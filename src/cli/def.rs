//! `vsp def`

use super::paths::Paths;
use super::target::{self, PartFlags};
use super::terminal::Terminal;
use super::{highlight, input};
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::navigate::definition::{self, Definition};

/// Find where a name that an object uses is declared
///
/// Prints FILE:LINE:COLUMN, and on a terminal the declaration below it.
#[derive(clap::Args)]
#[command(override_usage = "vsp def [OPTIONS] <OBJECT> <SYMBOL>")]
#[command(after_help = "Example:\n  vsp --sandbox def CLAS ZCL_DEMO_ORDER net_price")]
pub struct Args {
    /// The object in any spelling, then the name, as in run or zcl_job=>run; or ZCL_A=>METHOD alone
    #[arg(required = true, value_name = "OBJECT")]
    words: Vec<String>,
    #[command(flatten)]
    part: PartFlags,
    /// The line in which it stands [default: its first mention]
    #[arg(long, value_name = "N")]
    line: Option<usize>,
    /// Go to a method's body instead of its declaration
    #[arg(long)]
    implementation: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let (spelling, symbol) = target::with_symbol(&args.words, &args.part)?;
    if symbol.is_none() {
        return Err(Error::invalid("the name to look for is missing").hint("For example: vsp def ZCL_A run"));
    }
    let input = definition::Input {
        source_url: target::document(terminal, &spelling).await?.object_url(),
        symbol,
        line: args.line.map(input::number),
        implementation: args.implementation,
        place_only: !terminal.screen.is_terminal() && !terminal.wants_json(),
        ..definition::Input::default()
    };
    let render = |Definition { url, place, column, declaration, .. }: &Definition| {
        let column = place.line.and(*column).map(|from_zero| format!(":{}", from_zero + 1)).unwrap_or_default();
        let label = Paths::shown_on(&terminal.screen).label(place);
        terminal.screen.text(&label.map_or_else(|| url.clone(), |label| label + &column));
        declaration.iter().for_each(|text| highlight::print_abap(&terminal.screen, &format!("{text}\n")));
    };
    terminal.tool(definition::tool())?.show(input, render).await
}
