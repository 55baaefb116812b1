//! `vsp compare`

use super::changes::print_diff;
use super::input;
use super::screen::{CYAN, GREEN, RED, Screen};
use super::target::{self, OBJECT_HELP, PartFlags};
use super::terminal::Terminal;
use crate::abap::spelling;
use crate::error::{Error, Result};
use crate::tools::compare::{self, Compared, ObjectsInput, SystemsInput, VersionsInput};
use crate::tools::{Outcome, Verdict};
use crate::workbench::compare::{Difference, Status};

/// Compare versions of an object, two objects, or two systems
///
/// With one object and no option, the diff leads from what is active to its drafts.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  vsp --sandbox compare CLAS ZCL_DEMO_PRICING\n  \
    vsp compare ZCL_ORDER --version 3\n  vsp compare --package ZSALES --with qas --stat")]
pub struct Args {
    #[arg(required_unless_present = "package", value_name = "OBJECT", help = OBJECT_HELP)]
    objects: Vec<String>,
    #[command(flatten)]
    part: PartFlags,
    /// From this version, as `vsp log` numbers it, to the active one; given twice, from the first to the second
    #[arg(long, value_name = "N", conflicts_with = "with")]
    version: Vec<String>,
    /// To the draft, from the active version or from --version
    #[arg(long, conflicts_with = "with")]
    draft: bool,
    /// From what is active in this other system
    #[arg(long, value_name = "SYSTEM")]
    with: Option<String>,
    /// A package with its subpackages, in place of an object
    #[arg(long, requires = "with", conflicts_with_all = ["objects", "include", "parent"], value_parser = input::package)]
    package: Option<String>,
    /// List the objects that differ, without the diff
    #[arg(short = 'l', long, visible_alias = "name-status")]
    stat: bool,
    /// Exit with 7 if anything cannot be compared
    #[arg(long)]
    strict: bool,
    /// Exit with 1 if anything differs
    #[arg(long)]
    exit_code: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let (mut outcome, screen) = (compare(&args, terminal).await?, &terminal.screen);
    if args.stat {
        outcome.output.comparison.diff.clear();
    }
    let (compared, comparison) = (&outcome.output, &outcome.output.comparison);
    let verdict = terminal.present(&outcome, || {
        let is_listed = |it: &&Difference| args.stat || it.status != Status::Changed;
        comparison.differences.iter().filter(is_listed).for_each(|it| print_line(screen, compared, it));
        print_diff(screen, &comparison.diff);
        Some(compared.lacks()).filter(|lacks| !lacks.is_empty()).inspect(|lacks| screen.note(lacks));
        screen.note(&compared.summary);
    });
    Ok(match verdict {
        Verdict::Done if args.strict && !comparison.skipped.is_empty() => Verdict::Incomplete,
        Verdict::Done if args.exit_code && !comparison.differences.is_empty() => Verdict::No,
        verdict => verdict,
    })
}

async fn compare(args: &Args, terminal: &Terminal) -> Result<Outcome<Compared>> {
    let of_systems = |other_system: &String| SystemsInput { other_system: other_system.clone(), ..Default::default() };
    if let Some(other) = args.with.as_ref().filter(|_| args.package.is_some()) {
        let tool = terminal.tool(compare::systems_tool())?;
        let package_name = input::name("--package", args.package.clone())?;
        return tool.run(SystemsInput { package_name, ..of_systems(other) }).await;
    }
    let (first, rest) = spelling::first_in(&args.objects)?;
    if !rest.is_empty() {
        return two_objects(args, terminal, &args.objects[..args.objects.len() - rest.len()], rest).await;
    }
    let tool = terminal.tool(compare::versions_tool())?;
    let spelling = args.part.add_to(first)?;
    spelling.refuse_method("this command")?;
    let (kind, spelling) = target::with_kind(terminal, spelling).await?;
    let (kind, name, include, parent) = (kind.to_string(), spelling.name, spelling.include, spelling.group);
    if let Some(other) = &args.with {
        let input = SystemsInput { object_type: Some(kind), name: Some(name), include, parent, ..of_systems(other) };
        return terminal.tool(compare::systems_tool())?.run(input).await;
    }
    let draft = args.draft.then(|| "draft".to_owned());
    let (version1_uri, version2_uri) = match &args.version[..] {
        [] => (None, draft),
        [old] => (Some(old.clone()), draft),
        [old, new] if !args.draft => (Some(old.clone()), Some(new.clone())),
        _ => return Err(Error::invalid("more than two versions are named").hint("--draft counts as one of them.")),
    };
    tool.run(VersionsInput { r#type: kind, name, version1_uri, version2_uri, include, parent }).await
}

async fn two_objects(args: &Args, terminal: &Terminal, old: &[String], new: &[String]) -> Result<Outcome<Compared>> {
    let tool = terminal.tool(compare::objects_tool())?;
    if args.with.is_some() || args.draft || !args.version.is_empty() {
        return Err(Error::invalid("--version, --draft and --with go with one object").hint(spelling::EXAMPLES));
    }
    let (old, new) =
        (target::resolve(terminal, old, &args.part).await?, target::resolve(terminal, new, &args.part).await?);
    tool.run(ObjectsInput { name1: old.object_url(), name2: new.object_url(), ..Default::default() }).await
}

fn print_line(screen: &Screen, compared: &Compared, Difference { object, status, added, removed }: &Difference) {
    let (style, lines) = match status {
        Status::Changed => (CYAN, format!(" +{added} -{removed}")),
        Status::OnlyInFrom => (RED, String::new()),
        Status::OnlyInTo => (GREEN, String::new()),
    };
    let status = compared.comparison.describe(*status);
    screen.line(format!("{}: {}{lines}", screen.paint(style, &status), screen.plain(object)));
}
