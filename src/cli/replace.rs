//! `vsp replace`

use super::changes::{WriteFlags, show};
use super::grep::PackageFlags;
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::write::replace;

/// Replace a regular expression in the source of packages
///
/// Prints the diff. With --write it makes one change: all objects are activated together, or all are put back.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox replace '\\bremember_release\\b' note_release --package '$ZDEMO'")]
#[command(mut_arg("packages", |packages| packages.required(false).required_unless_present("objects")))]
pub struct Args {
    /// A regular expression, matched line by line. Put -- before one that starts with -
    #[arg(value_name = "REGEX")]
    pattern: String,
    /// What takes its place; ${1} is the first group, $$ a dollar sign
    #[arg(value_name = "TEXT")]
    replacement: String,
    #[command(flatten)]
    scope: PackageFlags,
    /// Only in this object, such as ZCL_A or 'CLAS ZCL_A', or with --package in a mask; may be repeated
    #[arg(long = "object", value_name = "OBJECT", value_delimiter = ',')]
    objects: Vec<String>,
    /// Leave out this object, file or mask; may be repeated
    #[arg(long, value_name = "OBJECT", value_delimiter = ',')]
    exclude: Vec<String>,
    /// Take REGEX and TEXT as plain text
    #[arg(short = 'F', long)]
    fixed_strings: bool,
    /// Make the change
    #[arg(long, conflicts_with = "dry_run")]
    write: bool,
    #[command(flatten)]
    write_flags: WriteFlags,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let input = |write_options| {
        Ok(replace::Input {
            packages: args.scope.packages,
            objects: args.objects,
            exclude: args.exclude,
            pattern: args.pattern,
            replacement: args.replacement,
            literal: args.fixed_strings,
            case_insensitive: args.scope.ignore_case,
            include_subpackages: Some(!args.scope.no_subpackages),
            object_types: args.scope.kinds,
            write_options,
        })
    };
    let verdict =
        show(terminal, replace::tool(), WriteFlags { dry_run: !args.write, ..args.write_flags }, input).await?;
    if !args.write && !terminal.wants_json() {
        terminal.screen.note("Add --write to make this change.");
    }
    Ok(verdict)
}
