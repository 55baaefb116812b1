//! `vsp search`

use serde_json::json;

use super::table;
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::read::search::Hit;
use crate::tools::{Items, Verdict};

/// Find objects by name
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox search 'ZCL_DEMO*' --type CLAS")]
pub struct Args {
    /// A name, in which * stands for any text
    mask: String,
    /// Only objects of this type
    #[arg(short = 't', long = "type", value_name = "KIND")]
    kind: Option<String>,
    /// The most hits to show
    #[arg(short, long, value_name = "N", default_value_t = 100)]
    max: usize,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let input = json!({"query": args.mask, "object_type": args.kind, "maxResults": args.max});
    let render = |hits: &Items<Hit>| {
        let row = |hit: &Hit| [&hit.r#type, &hit.name, &hit.package_name, &hit.description].map(String::clone).into();
        match hits.items.iter().map(row).collect::<Vec<_>>() {
            rows if rows.is_empty() => terminal.screen.note("No object has such a name."),
            rows => table::print(&terminal.screen, &["TYPE", "NAME", "PACKAGE", "DESCRIPTION"], &rows),
        }
    };
    terminal.show("SearchObject", input, render).await
}
