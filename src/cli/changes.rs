//! `vsp activate` and `vsp delete`, and what all changing commands share.

mod summary;

use std::io::IsTerminal;

use super::check::{file_name, print_finding_in};
use super::input;
use super::screen::{BOLD, CYAN, GREEN, RED, Screen};
use super::target::{self, OBJECT_HELP, ObjectWords};
use super::terminal::Terminal;
use crate::abap::object::Document;
use crate::abap::spelling;
use crate::error::Result;
use crate::text::{count, indented_list};
use crate::tools::navigate::references;
use crate::tools::write::object::{self, ActivateInput, DeleteInput};
use crate::tools::write::{self, WriteOptions};
use crate::tools::{Items, TypedTool, Verdict};
use crate::workbench::change::Report;

#[derive(clap::Args)]
pub struct WriteFlags {
    /// The request that records the change [default: the one that holds the object]
    #[arg(long, value_name = "REQUEST")]
    pub transport: Option<String>,
    /// Print the diff and the syntax result, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Go on despite a colleague's draft, or a loss that undo cannot restore
    #[arg(long)]
    pub force: bool,
}

impl WriteFlags {
    pub fn into_options(self) -> Result<WriteOptions> {
        Ok(WriteOptions {
            transport: input::name("--transport", self.transport)?,
            dry_run: self.dry_run,
            force: self.force,
        })
    }
}

/// Runs a writing tool and prints what it changed.
pub async fn show<I>(
    terminal: &Terminal,
    tool: TypedTool<I, Report>,
    flags: WriteFlags,
    input: impl FnOnce(WriteOptions) -> Result<I>,
) -> Result<Verdict> {
    terminal.tool(tool)?.show(input(flags.into_options()?)?, |report| print_report(&terminal.screen, report)).await
}

/// For a command whose diff holds whole sources.
#[derive(clap::Args)]
pub struct DiffFlag {
    /// Print the whole diff; on a terminal, the default is a line for each file
    #[arg(long)]
    diff: bool,
}

impl DiffFlag {
    pub fn print(&self, screen: &Screen, report: &Report) {
        if self.diff || !std::io::stdout().is_terminal() {
            return print_report(screen, report);
        }
        print_with(screen, report, summary::print);
        if report.dry_run && !report.diff.is_empty() {
            screen.note("--diff shows the lines.");
        }
    }
}

pub fn print_report(screen: &Screen, report: &Report) {
    print_with(screen, report, print_diff);
}

fn print_with(screen: &Screen, report: &Report, print_diff: fn(&Screen, &str)) {
    if let Some(drafts) = report.fields.get("draftDiff").and_then(|diff| diff.as_str()) {
        screen.note("The change starts from these saved drafts:");
        print_diff(screen, drafts);
        screen.note("The change itself:");
    }
    print_diff(screen, &report.diff);
    print_verdict(screen, report);
}

/// SAP's findings, and what became of the change.
pub fn print_verdict(screen: &Screen, report: &Report) {
    for finding in write::findings(report) {
        let name = file_name(&finding);
        print_finding_in(screen, report.paths.get(&name).filter(|_| screen.is_terminal()).unwrap_or(&name), &finding);
    }
    screen.note(&report.message);
}

/// A unified diff, in colour on a terminal.
pub fn print_diff(screen: &Screen, diff: &str) {
    for line in diff.lines() {
        let is_header =
            ["--- a/", "+++ b/", "--- /dev/null", "+++ /dev/null"].iter().any(|start| line.starts_with(start));
        screen.line(match line.chars().next() {
            _ if is_header => screen.paint(BOLD, line),
            Some('-') => screen.paint(RED, line),
            Some('+') => screen.paint(GREEN, line),
            Some('@') => screen.paint(CYAN, line),
            _ => screen.plain(line).into_owned(),
        });
    }
}

/// Activate the saved drafts of objects, together
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox activate INTF ZIF_DEMO_PRICING CLAS ZCL_DEMO_PRICING")]
pub struct ActivateArgs {
    #[arg(required_unless_present = "all", value_name = "OBJECT", help = OBJECT_HELP)]
    objects: Vec<String>,
    /// Activate all your drafts
    #[arg(long, conflicts_with = "objects")]
    all: bool,
    #[command(flatten)]
    write_flags: WriteFlags,
}

pub async fn activate(args: ActivateArgs, terminal: &Terminal) -> Result<Verdict> {
    let (mut urls, mut words) = (Vec::new(), &args.objects[..]);
    while !words.is_empty() {
        let (spelling, rest) = spelling::first_in(words)?;
        urls.push(target::whole_document(terminal, &spelling).await?.object_url());
        words = rest;
    }
    let input = |write_options| {
        Ok(ActivateInput { object_urls: urls, all: args.all, write_options, ..ActivateInput::default() })
    };
    show(terminal, object::activate_tool(), args.write_flags, input).await
}

/// Delete an object; `vsp undo` brings it back
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox delete PROG ZDEMO_HELLO --dry-run")]
pub struct DeleteArgs {
    #[command(flatten)]
    object: ObjectWords,
    /// The function group of a module or include; looked up if left out
    #[arg(long, value_name = "GROUP")]
    parent: Option<String>,
    #[command(flatten)]
    diff: DiffFlag,
    #[command(flatten)]
    write_flags: WriteFlags,
}

pub async fn delete(args: DeleteArgs, terminal: &Terminal) -> Result<Verdict> {
    let (tool, write_options) = (terminal.tool(object::delete_tool())?, args.write_flags.into_options()?);
    let spelling = args.object.spelling()?.with(None, input::name("--parent", args.parent)?, None)?;
    let document = target::whole_document(terminal, &spelling).await?;
    let warning = warning_about_users(terminal, &document).await;
    let input = DeleteInput { object_url: Some(document.object_url()), write_options, ..DeleteInput::default() };
    let verdict = tool.show(input, |report| args.diff.print(&terminal.screen, report)).await?;
    warning.inspect(|warning| terminal.screen.note(warning));
    Ok(verdict)
}

/// SAP can tell only while the object exists.
async fn warning_about_users(terminal: &Terminal, document: &Document) -> Option<String> {
    let object = &document.object;
    if !document.key.is_main() || object.kind.is_package() || object.owner().is_some() {
        return None;
    }
    let input = references::Input { object_url: object.uri(), ..references::Input::default() };
    match async { terminal.tool(references::users_tool())?.run(input).await }.await.map(|outcome| *outcome.output) {
        Ok(Items { items, notes, .. }) if items.is_empty() && notes.is_empty() => None,
        Ok(Items { items, notes, .. }) => {
            let (users, list) = (count(items.len(), "object"), indented_list(items.into_iter()));
            let notes: String = notes.iter().map(|note| format!("\n{note}")).collect();
            Some(format!("Warning: {object} is used by {users}:{list}{notes}"))
        }
        Err(error) => Some(format!("Warning: vsp could not look for the users of {object}: {}", error.message)),
    }
}
