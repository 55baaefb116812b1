//! `vsp search`

use super::terminal::Terminal;
use super::{input, table};
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::read::list::List;
use crate::tools::read::search::{self, Hit};

/// Find objects by name
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox search 'ZCL_DEMO*' --type CLAS")]
pub struct Args {
    /// A name, in which * stands for any text
    mask: String,
    /// Only objects of this type
    #[arg(short = 't', long = "type", value_name = "KIND")]
    kind: Option<String>,
    /// Only in this package and below it; a mask such as Z* works, and it may be repeated
    #[arg(long = "package", value_name = "NAME", value_delimiter = ',', value_parser = input::package)]
    packages: Vec<String>,
    /// The most hits to show
    #[arg(short, long, value_name = "N", default_value_t = 100)]
    max: usize,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let place = if args.packages.is_empty() { "" } else { " there" };
    let nothing = match args.mask.trim() {
        name if name.contains(['*', '\'']) => format!("No object{place} has such a name."),
        name => {
            format!("No object{place} has exactly this name. A * stands for any text: try '{name}*' or '*{name}*'.")
        }
    };
    let input = search::Input {
        query: args.mask,
        max_results: Some(input::number(args.max)),
        object_type: input::text(args.kind),
        packages: args.packages,
    };
    let render = |hits: &List<Hit>| {
        let row = |hit: &Hit| [&hit.r#type, &hit.name, &hit.package_name, &hit.description].map(String::clone).into();
        match hits.items.iter().map(row).collect::<Vec<_>>() {
            rows if rows.is_empty() => terminal.screen.note_verbatim(&nothing),
            rows => table::print(&terminal.screen, &["TYPE", "NAME", "PACKAGE", "DESCRIPTION"], &rows),
        }
    };
    terminal.tool(search::tool())?.show(input, render).await
}
