//! `vsp edit`, `vsp write` and `vsp deploy`

use std::path::PathBuf;

use super::changes::{WriteFlags, show};
use super::input::{name, text};
use super::target::{self, Target};
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::write::{edit, import, source};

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
    write_flags: WriteFlags,
}

pub async fn edit(args: EditArgs, terminal: &Terminal) -> Result<Verdict> {
    let spelling = args.target.spelling(args.method)?;
    let object_url = target::document(terminal, &spelling).await?.object_url();
    let input = |write_options| {
        Ok(edit::Input {
            object_url,
            old_string: args.old,
            new_string: args.new,
            replace_all: args.replace_all,
            case_insensitive: args.ignore_case,
            method: spelling.method,
            syntax_check: Some(!args.no_syntax_check),
            expected_source_hash: text(args.expected_hash),
            write_options,
            ..edit::Input::default()
        })
    };
    show(terminal, edit::tool(), args.write_flags, input).await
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
    write_flags: WriteFlags,
}

pub async fn write(args: WriteArgs, terminal: &Terminal) -> Result<Verdict> {
    let source = terminal.read_input_or_nothing(&args.file)?;
    let (kind, spelling) = target::with_kind(terminal, args.target.spelling(args.method)?).await?;
    let input = |write_options| {
        Ok(source::Input {
            object_type: kind.to_string(),
            name: spelling.name,
            source,
            mode: args.create.then_some(source::Mode::Create),
            package: name("--package", args.package)?,
            description: text(args.description),
            parent: spelling.group,
            include: spelling.include,
            method: spelling.method,
            test_source: None,
            expected_source_hash: text(args.expected_hash),
            timeout: None,
            write_options,
        })
    };
    show(terminal, source::tool(), args.write_flags, input).await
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
    write_flags: WriteFlags,
}

pub async fn deploy(args: DeployArgs, terminal: &Terminal) -> Result<Verdict> {
    let input = |write_options| {
        let (package_name, expected_source_hash) = (name("PACKAGE", args.package)?, text(args.expected_hash));
        Ok(import::Input { file_path: args.file, package_name, expected_source_hash, write_options })
    };
    show(terminal, import::deploy_tool(), args.write_flags, input).await
}
