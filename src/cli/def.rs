//! `vsp def`

use super::input;
use super::target::Target;
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::navigate::definition::{self, Definition};

/// Find where a name that an object uses is declared
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox def CLAS ZCL_DEMO_ORDER net_price")]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// The name, as in run or zcl_job=>run
    symbol: String,
    /// The line in which it stands [default: its first mention]
    #[arg(long, value_name = "N")]
    line: Option<usize>,
    /// Go to a method's body instead of its declaration
    #[arg(long)]
    implementation: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let input = definition::Input {
        source_url: args.target.url(terminal).await?,
        symbol: input::text(Some(args.symbol)),
        line: args.line.map(input::number),
        implementation: args.implementation,
        ..definition::Input::default()
    };
    let render = |Definition { url, place, column }: &Definition| {
        let column = place.line.and(*column).map(|from_zero| format!(":{}", from_zero + 1)).unwrap_or_default();
        terminal.screen.text(&place.label().map_or_else(|| url.clone(), |label| label + &column));
    };
    terminal.tool(definition::tool())?.show(input, render).await
}
