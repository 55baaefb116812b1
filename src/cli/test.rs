//! `vsp test`

use std::path::PathBuf;

use super::paths::Paths;
use super::report::{ReportFile, SelectionFlags, junit};
use super::screen::{DIM, GREEN, RED, Screen, YELLOW};
use super::terminal::Terminal;
use super::{input, table};
use crate::abap::spelling::split_method;
use crate::error::{Error, Result};
use crate::tools::quality::Selection;
use crate::tools::quality::unit::{self, Alert, Coverage, Outcome, Ratio, TestCounts, Tests};
use crate::tools::{Output, Verdict};

/// Run the ABAP Unit tests of an object, of packages or of a request
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp test --package ZSALES --junit unit.xml")]
pub struct Args {
    #[command(flatten)]
    selection: SelectionFlags,
    /// Only this test method, as METHOD or LTC_A=>METHOD; also OBJECT=>METHOD
    #[arg(long, conflicts_with_all = ["package", "request"])]
    method: Option<String>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Leave each test's file and line out of it, as Jenkins' xUnit plugin demands
    #[arg(long, requires = "junit")]
    junit_strict: bool,
    /// Exit with 0 when no test ran
    #[arg(long)]
    allow_empty: bool,
    /// Measure statement, branch and procedure coverage
    #[arg(long)]
    coverage: bool,
    /// Also run tests of risk level "dangerous", which change data
    #[arg(long)]
    dangerous: bool,
    /// Also run tests of risk levels "dangerous" and "critical"
    #[arg(long)]
    critical: bool,
    /// Also run tests of duration "long"
    #[arg(long)]
    long: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let spelling = args.selection.object();
    let (object, spelt_method) = spelling.as_deref().map(split_method).unzip();
    let method = match (spelt_method.flatten(), input::text(args.method)) {
        (Some(_), Some(_)) => return Err(Error::invalid("two methods are named").hint("Leave out --method.")),
        (spelt, flag) => flag.or(spelt.map(Into::into)),
    };
    let input = |selection| unit::Input {
        selection: Selection { object_url: object.map(Into::into), ..selection },
        method,
        include_dangerous: args.dangerous,
        include_critical: args.critical,
        include_long: args.long,
        coverage: args.coverage,
    };
    let write = if args.junit_strict { junit::write_strict } else { junit::write };
    let report = ReportFile { path: args.junit.as_deref(), write };
    let render = |tests: &Tests| print(&terminal.screen, tests);
    let outcome = args.selection.run(terminal, unit::tool(), input, report, render).await?;
    let is_empty = matches!(outcome.output.outcome, Outcome::NoTests | Outcome::NotRun | Outcome::Skipped);
    Ok(if is_empty && args.allow_empty { Verdict::Done } else { outcome.output.verdict() })
}

/// Failures come last, where a reader's eye is.
fn print(screen: &Screen, tests: &Tests) {
    let paths = &Paths::shown_on(screen);
    for class in tests.classes.iter().rev() {
        let name = format!("{} {}", class.parent_name, class.name);
        for method in &class.test_methods {
            print_case(screen, paths, Some(method.outcome), &format!("{name}->{}", method.name), &method.alerts);
        }
        if class.outcome == Outcome::NotRun {
            print_case(screen, paths, Some(Outcome::NotRun), &name, &class.alerts);
        } else if !class.alerts.is_empty() {
            print_case(
                screen,
                paths,
                class.alerts.iter().any(Alert::is_failure).then_some(Outcome::Failed),
                &name,
                &class.alerts,
            );
        }
    }
    for alert in &tests.alerts {
        print_case(
            screen,
            paths,
            alert.is_failure().then_some(Outcome::Failed),
            &alert.object,
            std::slice::from_ref(alert),
        );
    }
    if let Some(total) = &tests.coverage {
        let row = |name: &str, of: &Coverage| {
            vec![name.to_owned(), share(of.statement), share(of.branch), share(of.procedure)]
        };
        let rows: Vec<_> = total.parts.iter().map(|part| row(&part.name, part)).chain([row("Total", total)]).collect();
        screen.line("");
        table::print(screen, &["COVERAGE", "STATEMENTS", "BRANCHES", "PROCEDURES"], &rows);
    }
    let TestCounts { passed, failed, skipped, not_run } = tests.summary;
    screen.line(match tests.outcome {
        Outcome::NoTests => "No tests found.".into(),
        _ => format!("\n{passed} passed, {failed} failed, {skipped} skipped, {not_run} not run"),
    });
}

/// Without an outcome it is a remark.
fn print_case(screen: &Screen, paths: &Paths, outcome: Option<Outcome>, name: &str, alerts: &[Alert]) {
    let (style, word) = match outcome {
        Some(Outcome::Passed) => (GREEN, "ok"),
        Some(Outcome::Failed) => (RED.bold(), "FAILED"),
        Some(Outcome::Skipped) => (YELLOW, "skipped"),
        Some(_) => (YELLOW, "not run"),
        None => (DIM, "note"),
    };
    screen.line(format!("{} {}", screen.paint(style, &format!("{word:7}")), screen.plain(name)));
    for line in alerts.iter().flat_map(|alert| junit::alert_lines(alert, paths)) {
        screen.line(format!("        {}", screen.plain(&line)));
    }
}

fn share(Ratio { executed, total }: Ratio) -> String {
    // Rounded down, so that 100% means all.
    executed
        .saturating_mul(100)
        .checked_div(total)
        .map_or("-".into(), |percent| format!("{percent}% ({executed}/{total})"))
}
