//! `vsp rename`

use super::changes::{WriteFlags, show};
use super::terminal::Terminal;
use super::{input, target};
use crate::abap::spelling::Spelling;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::write::rename;

/// Rename an object, method or attribute, with all its uses
///
/// Prints the diff. With --write it makes one change, which `vsp undo` takes back. Mentions in literals and comments
/// are listed, not changed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox rename 'ZIF_DEMO_PRICING=>NET_PRICE' item_price")]
pub struct Args {
    /// ZCL_A, a URL or a file, or a type such as CLAS; for a method or attribute, 'ZCL_A=>NAME'
    #[arg(value_name = "OBJECT")]
    first: String,
    /// The new name; after a type, the object's name and then the new one
    #[arg(value_name = "NEW", required = true)]
    rest: Vec<String>,
    /// Search here for literals, comments and unlisted uses; may be repeated [default: the object's package tree]
    #[arg(long = "package", value_name = "NAME", value_delimiter = ',', value_parser = input::package)]
    packages: Vec<String>,
    /// Make the change
    #[arg(long, conflicts_with = "dry_run")]
    write: bool,
    #[command(flatten)]
    write_flags: WriteFlags,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let mut words: Vec<_> = [args.first].into_iter().chain(args.rest).collect();
    let new_name = words.pop().unwrap_or_default();
    let (spelling, new_name) = (target::spelling_of(&words)?, new_name.parse()?);
    let member = spelling.method.clone();
    let object_url = target::whole_document(terminal, &Spelling { method: None, ..spelling }).await?.object_url();
    let input =
        |write_options| Ok(rename::Input { object_url, member, new_name, packages: args.packages, write_options });
    let verdict =
        show(terminal, rename::tool(), WriteFlags { dry_run: !args.write, ..args.write_flags }, input).await?;
    if !args.write && !terminal.wants_json() {
        terminal.screen.note("Add --write to make this change.");
    }
    Ok(verdict)
}
