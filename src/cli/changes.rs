//! `vsp activate` and `vsp delete`, and what all changing commands share.

use serde_json::{Value, json};

use super::check::{Target, print_finding};
use super::screen::{BOLD, CYAN, GREEN, RED, Screen};
use super::terminal::Terminal;
use crate::adt::check::Finding;
use crate::adt::position::Position;
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::workbench::change::Report;

#[derive(clap::Args)]
pub struct WriteOptions {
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

/// Runs a writing tool and prints what it changed.
pub async fn show(terminal: &Terminal, tool: &str, mut input: Value, write_options: WriteOptions) -> Result<Verdict> {
    input["transport"] = json!(write_options.transport);
    input["dry_run"] = write_options.dry_run.into();
    input["force"] = write_options.force.into();
    terminal.show(tool, input, |report| print_report(&terminal.screen, report)).await
}

pub fn print_report(screen: &Screen, report: &Report) {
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
    let mut findings: Vec<_> = report.syntax_errors.iter().chain(&report.syntax_warnings).cloned().collect();
    for message in report.activation.iter().flat_map(|activation| &activation.messages) {
        let Position { uri, line, column } = Position::parse(&message.href);
        if !findings.iter().any(|finding| finding.line == line && finding.text == message.short_text) {
            let (severity, text) = (message.r#type.clone(), message.short_text.clone());
            findings.push(Finding { uri, line, offset: column, severity, text });
        }
    }
    findings.iter().for_each(|finding| print_finding(screen, finding));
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
    /// A type and a name for each object
    #[arg(required = true, num_args = 2.., value_names = ["KIND", "NAME"])]
    objects: Vec<String>,
    #[command(flatten)]
    write_options: WriteOptions,
}

pub async fn activate(args: ActivateArgs, terminal: &Terminal) -> Result<Verdict> {
    let mut urls = Vec::new();
    for pair in args.objects.chunks(2) {
        let [kind, name] = pair else {
            return Err(
                Error::invalid("each object needs a type and a name").hint("For example: CLAS ZCL_A INTF ZIF_A")
            );
        };
        urls.push(Target { kind: kind.clone(), name: name.clone(), include: None, parent: None }.url(terminal).await?);
    }
    show(terminal, "Activate", json!({"object_urls": urls}), args.write_options).await
}

/// Delete an object; `vsp undo` brings it back
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox delete PROG ZDEMO_HELLO --dry-run")]
pub struct DeleteArgs {
    /// The object's type: PROG, CLAS, INTF, FUNC, DDLS, DEVC, …
    kind: String,
    /// The object's name
    name: String,
    /// The function group of a module or include; looked up if left out
    #[arg(long, value_name = "GROUP")]
    parent: Option<String>,
    #[command(flatten)]
    write_options: WriteOptions,
}

pub async fn delete(
    DeleteArgs { kind, name, parent, write_options }: DeleteArgs,
    terminal: &Terminal,
) -> Result<Verdict> {
    let url = Target { kind, name, include: None, parent }.url(terminal).await?;
    show(terminal, "DeleteObject", json!({"object_url": url}), write_options).await
}
