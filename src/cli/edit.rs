//! `vsp edit`, `vsp write` and `vsp deploy`

use std::path::PathBuf;

use serde_json::json;

use super::changes::{WriteOptions, show};
use super::check::Target;
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;

/// Replace a passage of a source, and activate it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox edit PROG ZDEMO_HELLO --old 'Hello,' --new 'Welcome,' --dry-run")]
pub struct EditArgs {
    #[command(flatten)]
    target: Target,
    /// The text to replace; it must occur once
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    old: String,
    /// The text to put in its place
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    new: String,
    /// Replace it wherever it occurs
    #[arg(long)]
    replace_all: bool,
    /// Match it in any letter case
    #[arg(short, long)]
    ignore_case: bool,
    /// Look only inside this method
    #[arg(long)]
    method: Option<String>,
    /// Save it even if it has syntax errors, as an inactive draft
    #[arg(long)]
    no_syntax_check: bool,
    /// Refuse unless the source has this hash, which `vsp get --json` gives
    #[arg(long, value_name = "HASH")]
    expected_hash: Option<String>,
    #[command(flatten)]
    write_options: WriteOptions,
}

pub async fn edit(args: EditArgs, terminal: &Terminal) -> Result<Verdict> {
    let input = json!({
        "object_url": args.target.url(terminal).await?, "old_string": args.old, "new_string": args.new,
        "replace_all": args.replace_all, "case_insensitive": args.ignore_case, "method": args.method,
        "syntax_check": !args.no_syntax_check, "expected_source_hash": args.expected_hash,
    });
    show(terminal, "EditSource", input, args.write_options).await
}

/// Create an object or replace its source, and activate it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'REPORT znew.' | vsp --sandbox write PROG ZNEW --package '$TMP'")]
pub struct WriteArgs {
    #[command(flatten)]
    target: Target,
    /// The new source; - is standard input
    #[arg(short, long, default_value = "-")]
    file: PathBuf,
    /// The package, if the object is new
    #[arg(long)]
    package: Option<String>,
    /// The description, also of an object that exists
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// Refuse if the object exists
    #[arg(long)]
    create: bool,
    /// Replace only this method; the source runs from METHOD to ENDMETHOD
    #[arg(long)]
    method: Option<String>,
    /// Refuse unless the source has this hash, which `vsp get --json` gives
    #[arg(long, value_name = "HASH")]
    expected_hash: Option<String>,
    #[command(flatten)]
    write_options: WriteOptions,
}

pub async fn write(args: WriteArgs, terminal: &Terminal) -> Result<Verdict> {
    let Target { kind, name, include, parent } = args.target;
    let input = json!({
        "object_type": kind, "name": name, "include": include, "parent": parent,
        "source": terminal.read_input_or_nothing(&args.file)?, "package": args.package, "description": args.description,
        "mode": args.create.then_some("create"), "method": args.method, "expected_source_hash": args.expected_hash,
    });
    show(terminal, "WriteSource", input, args.write_options).await
}

/// Create or update the object that a file's name stands for
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp deploy zcl_order.clas.abap '$TMP'")]
pub struct DeployArgs {
    /// A file named as in abapGit
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    /// The package, if the object is new
    package: Option<String>,
    /// Refuse unless the source has this hash, which `vsp get --json` gives
    #[arg(long, value_name = "HASH")]
    expected_hash: Option<String>,
    #[command(flatten)]
    write_options: WriteOptions,
}

pub async fn deploy(args: DeployArgs, terminal: &Terminal) -> Result<Verdict> {
    let input =
        json!({"file_path": args.file, "package_name": args.package, "expected_source_hash": args.expected_hash});
    show(terminal, "DeployFromFile", input, args.write_options).await
}
