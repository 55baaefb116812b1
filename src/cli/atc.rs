//! `vsp atc`

use std::path::PathBuf;

use super::input::{number, text};
use super::paths::Paths;
use super::report::{ReportFile, SelectionFlags, sarif};
use super::screen::{DIM, RED, Screen, YELLOW};
use super::terminal::Terminal;
use crate::error::Result;
use crate::text::count;
use crate::tools::quality::atc::{self, Checks, FindingCounts, MAX_FINDINGS};
use crate::tools::{Output, Verdict};

/// Run the ABAP Test Cockpit's checks on an object, packages or a request
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp atc --package ZSALES --fail-on 2 --sarif atc.sarif")]
pub struct Args {
    #[command(flatten)]
    selection: SelectionFlags,
    /// The check variant [default: the system's]
    #[arg(long)]
    variant: Option<String>,
    /// Write a SARIF report
    #[arg(long, value_name = "FILE")]
    sarif: Option<PathBuf>,
    /// Exit with 1 only for findings of this priority or worse: 1 (error), 2 (warning), 3 (note), 4 or never
    #[arg(long, value_name = "PRIORITY", value_parser = priority)]
    fail_on: Option<u8>,
    /// List only this many findings, the most severe; all count for the exit code
    #[arg(long, value_name = "N")]
    max_findings: Option<usize>,
}

pub fn priority(text: &str) -> Result<u8, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "never" | "none" | "0" => Ok(0),
        "1" | "error" => Ok(1),
        "2" | "warning" => Ok(2),
        "3" | "note" | "info" => Ok(3),
        "4" => Ok(4),
        _ => Err("use 1 (error), 2 (warning), 3 (note), 4 or never"),
    }
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let max = args.max_findings.filter(|max| *max > 0).unwrap_or(MAX_FINDINGS);
    let input = |selection| atc::Input {
        selection,
        variant: text(args.variant),
        max_results: Some(number(max)),
        fail_on: args.fail_on,
    };
    let report = ReportFile { path: args.sarif.as_deref(), write: sarif::write };
    let render = |checks: &Checks| print(&terminal.screen, checks);
    Ok(args.selection.run(terminal, atc::tool(), input, report, render).await?.output.verdict())
}

fn print(screen: &Screen, checks: &Checks) {
    let paths = Paths::shown_on(screen);
    for object in &checks.worklist.objects {
        for finding in &object.findings {
            let place = paths.label(&finding.place).unwrap_or_else(|| sarif::file_name(object, finding));
            let style = [RED.bold(), YELLOW].get(usize::from(finding.priority) - 1).copied().unwrap_or(DIM);
            screen.line(format!(
                "{}: {}: {} {}",
                screen.plain(&place),
                screen.paint(style, sarif::level(finding)),
                screen.plain(&finding.message_title),
                screen.paint(DIM, &format!("[{}, {}]", finding.check_title, finding.message_id)),
            ));
        }
    }
    let FindingCounts { total_objects, errors, warnings, infos, .. } = checks.summary;
    screen.note(&format!(
        "{}, {} and {} in {}, by {}.",
        count(errors, "error"),
        count(warnings, "warning"),
        count(infos, "note"),
        count(total_objects, "checked object"),
        checks.variant.as_ref().map_or("the default variant".into(), |name| format!("variant {name}")),
    ));
}
