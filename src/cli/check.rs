//! `vsp check`

use std::path::PathBuf;

use super::screen::{RED, Screen, YELLOW};
use super::target::Target;
use super::terminal::Terminal;
use crate::abap::object::Document;
use crate::error::Result;
use crate::tools::read::check::{self, Finding};
use crate::tools::{Items, Verdict};

/// Check an object's syntax, or a file's as its new source
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox check CLAS ZCL_DEMO_ORDER")]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// Check this file's text, without saving it; - is standard input
    #[arg(short, long)]
    file: Option<PathBuf>,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let content = args.file.as_deref().map(|path| terminal.read_input(path)).transpose()?;
    let input = check::Input { object_url: args.target.url(terminal).await?, content };
    let render = |findings: &Items<Finding>| {
        findings.items.iter().for_each(|finding| print_finding(&terminal.screen, finding));
        if findings.items.is_empty() {
            terminal.screen.note("No syntax errors.");
        }
    };
    terminal.tool(check::tool())?.show(input, render).await
}

/// In the form that editors and CI pages link: `file:line:column: severity: text`.
pub fn print_finding(screen: &Screen, finding: &Finding) {
    let file = Document::from_url(&finding.uri).map_or_else(|_| finding.uri.clone(), |document| document.file_name());
    let severity = match finding.severity.as_str() {
        _ if finding.is_error() => screen.paint(RED.bold(), "error"),
        "W" => screen.paint(YELLOW, "warning"),
        _ => "note".into(),
    };
    screen.line(format!(
        "{}:{}:{}: {severity}: {}",
        screen.plain(&file),
        finding.line,
        finding.offset.saturating_add(1),
        screen.plain(&finding.text)
    ));
}
