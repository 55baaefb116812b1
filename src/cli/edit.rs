//! `vsp edit`, `vsp write` and `vsp deploy`

mod editor;
mod retry;

use std::path::PathBuf;

use super::changes::{WriteFlags, print_report, show};
use super::input::{name, text};
use super::target::{self, Target};
use super::terminal::Terminal;
use crate::abap::kind::Kind;
use crate::abap::spelling::Spelling;
use crate::error::Result;
use crate::tools::Verdict;
use crate::tools::write::{edit, import, source};

/// Change a source in your editor, or replace a passage of it, and activate it
///
/// Without --old and --new, it opens in the editor that VISUAL or EDITOR names.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox edit PROG ZDEMO_HELLO --old 'Hello,' --new 'Welcome,' --dry-run")]
pub struct EditArgs {
    #[command(flatten)]
    target: Target,
    /// The text to replace; it must occur once
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "new")]
    old: Option<String>,
    /// The text to put in its place
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "old")]
    new: Option<String>,
    /// Replace it wherever it occurs
    #[arg(long, requires = "old")]
    replace_all: bool,
    /// Match it in any letter case
    #[arg(short, long, requires = "old")]
    ignore_case: bool,
    /// Only this method, in whichever include holds it; also OBJECT=>METHOD
    #[arg(long)]
    method: Option<String>,
    /// Save it even if it has syntax errors, as an inactive draft
    #[arg(long, requires = "old")]
    no_syntax_check: bool,
    /// Refuse unless the source has this hash, which `vsp get --json` gives
    #[arg(long, value_name = "HASH")]
    expected_hash: Option<String>,
    #[command(flatten)]
    write_flags: WriteFlags,
}

pub async fn edit(args: EditArgs, terminal: &Terminal) -> Result<Verdict> {
    let (spelling, hash) = (args.target.spelling(args.method)?, text(args.expected_hash));
    let Some((old, new)) = args.old.zip(args.new) else {
        return editor::edit(terminal, spelling, hash, args.write_flags).await;
    };
    let (tool, write_options) = (terminal.tool(edit::tool())?, args.write_flags.into_options()?);
    let change = async |_, spelling: Spelling| {
        let input = edit::Input {
            object_url: target::document(terminal, &spelling).await?.object_url(),
            old_string: old.clone(),
            new_string: new.clone(),
            replace_all: args.replace_all,
            case_insensitive: args.ignore_case,
            method: spelling.method,
            syntax_check: Some(!args.no_syntax_check),
            expected_source_hash: hash.clone(),
            write_options: write_options.clone(),
            ..edit::Input::default()
        };
        tool.show(input, |report| print_report(&terminal.screen, report)).await
    };
    target::change_where_method_is(terminal, spelling, change).await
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
    #[arg(long, value_parser = super::input::package)]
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
    let (tool, write_options) = (terminal.tool(source::tool())?, args.write_flags.into_options()?);
    let package = name("--package", args.package)?;
    // Where the system tells which file standard input is, that file's base counts too.
    let behind_input = || std::fs::canonicalize("/dev/stdin").ok().filter(|path| path.is_file());
    let file = if args.file.as_os_str() == "-" { behind_input() } else { Some(args.file.clone()) };
    let change = async |kind: Kind, spelling: Spelling| {
        let input = source::Input {
            object_type: kind.to_string(),
            name: spelling.name,
            source: source.clone(),
            mode: args.create.then_some(source::Mode::Create),
            package: package.clone(),
            description: text(args.description.clone()),
            parent: spelling.group,
            include: spelling.include,
            method: spelling.method,
            test_source: None,
            expected_source_hash: text(args.expected_hash.clone()),
            timeout: None,
            file: file.clone(),
            write_options: write_options.clone(),
        };
        tool.show(input, |report| print_report(&terminal.screen, report)).await
    };
    target::change_where_method_is(terminal, args.target.spelling(args.method)?, change).await
}

/// Create or update the object that a file's name stands for
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp deploy zcl_order.clas.abap '$TMP'")]
pub struct DeployArgs {
    /// A file named as in abapGit
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    /// The package, if the object is new
    #[arg(value_parser = super::input::package)]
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
