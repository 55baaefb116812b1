//! `vsp test`

mod offline;

use std::path::PathBuf;

use clap::ArgGroup;

use self::offline::Project;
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

/// Run the ABAP Unit tests of an object, of packages, of a request or of a folder
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  vsp test --package ZSALES --junit unit.xml\n  vsp test --offline . 'ZCL_A=>METHOD'"
)]
#[command(mut_group("subject", |group| group.required(false)))]
#[command(group = ArgGroup::new("tested").required(true).multiple(true).args(["kind", "package", "request", "offline"]))]
pub struct Args {
    #[command(flatten)]
    selection: SelectionFlags,
    /// Run a folder's tests on this computer, without SAP; OBJECT narrows them. It needs `vsp sandbox setup`
    /// [default: the checkout around the current folder]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::AnyPath)]
    #[arg(conflicts_with_all = ["package", "request", "no_subpackages"])]
    offline: Option<Option<String>>,
    /// With --offline, a folder of ABAP that the code depends on; repeatable
    #[arg(long, value_name = "DIR")]
    library: Vec<PathBuf>,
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

impl Args {
    pub fn is_offline(&self) -> bool {
        self.offline.is_some()
    }

    /// For the object that is spelt so, if any.
    fn input(&self, spelling: Option<&str>) -> Result<impl FnOnce(Selection) -> unit::Input> {
        let (object, spelt_method) = spelling.map(split_method).unzip();
        let method = match (spelt_method.flatten(), input::text(self.method.clone())) {
            (Some(_), Some(_)) => return Err(Error::invalid("two methods are named").hint("Leave out --method.")),
            (spelt, flag) => flag.or(spelt.map(Into::into)),
        };
        Ok(move |selection| unit::Input {
            selection: Selection { object_url: object.map(Into::into), ..selection },
            method,
            include_dangerous: self.dangerous,
            include_critical: self.critical,
            include_long: self.long,
            coverage: self.coverage,
            among: None,
        })
    }

    fn verdict(&self, tests: &Tests) -> Verdict {
        let is_empty = matches!(tests.outcome, Outcome::NoTests | Outcome::NotRun | Outcome::Skipped);
        if is_empty && self.allow_empty { Verdict::Done } else { tests.verdict() }
    }
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let write = if args.junit_strict { junit::write_strict } else { junit::write };
    let report = ReportFile { path: args.junit.as_deref(), write };
    if args.is_offline() {
        return run_offline(&args, terminal, report).await;
    }
    if !args.library.is_empty() {
        return Err(Error::invalid("--library goes only with --offline")
            .hint("For --sandbox, set VSP_SANDBOX_LIBRARY to the folder."));
    }
    let spelling = args.selection.object();
    let input = args.input(spelling.as_deref())?;
    let render = |tests: &Tests| print(&terminal.screen, &Paths::shown_on(&terminal.screen), tests);
    Ok(args.verdict(&args.selection.run(terminal, unit::tool(), input, report, render).await?.output))
}

async fn run_offline(args: &Args, terminal: &Terminal, report: ReportFile<'_, Tests>) -> Result<Verdict> {
    let words: Vec<_> = args.offline.iter().flatten().chain(args.selection.words()).cloned().collect();
    let prepared = async {
        let project = Project::named_by(&words)?;
        if args.method.is_some() && project.object.is_none() {
            return Err(Error::invalid("a folder has no test method").hint("Name its class, as in ZCL_A=>METHOD."));
        }
        let input = args.input(project.object.as_deref())?(project.selection());
        let own = project.start(terminal, &args.library).await?;
        Ok((unit::Input { among: project.among.clone(), ..input }, own, project))
    };
    let (input, own, project) = prepared.await.inspect_err(|error| report.save_failure(terminal, error))?;
    let screen = &own.screen;
    let paths = if screen.is_terminal() { Paths::of_files(&project.sources.files) } else { Paths::default() };
    let source_dir = args.selection.source_dir.clone().unwrap_or_else(|| project.source_dir());
    let outcome = report.run(&own, Some(&source_dir), unit::tool(), input, |tests| print(screen, &paths, tests)).await;
    own.toolbox.shut_down().await;
    let tests = outcome?.output;
    project.advice(&tests).iter().for_each(|note| screen.note_verbatim(note));
    Ok(args.verdict(&tests))
}

/// Failures come last, where a reader's eye is.
fn print(screen: &Screen, paths: &Paths, tests: &Tests) {
    for class in tests.classes.iter().rev() {
        let name = format!("{} {}", class.parent_name, class.name);
        for method in &class.test_methods {
            print_case(screen, paths, Some(method.outcome), &format!("{name}->{}", method.name), &method.alerts);
        }
        if class.own_outcome().is_some() || !class.alerts.is_empty() {
            print_case(screen, paths, class.own_outcome(), &name, &class.alerts);
        }
    }
    for alert in &tests.alerts {
        print_case(screen, paths, alert.outcome(), &alert.object, std::slice::from_ref(alert));
    }
    if let Some(total) = &tests.coverage {
        let row = |name: &str, of: &Coverage| {
            vec![name.to_owned(), share(of.statement), share(of.branch), share(of.procedure)]
        };
        let rows: Vec<_> = total.parts.iter().map(|part| row(&part.name, part)).chain([row("Total", total)]).collect();
        screen.line("");
        table::print(screen, &["COVERAGE", "STATEMENTS", "BRANCHES", "PROCEDURES"], &rows);
    }
    let TestCounts { passed, failed, skipped, not_run, cannot_run } = tests.summary;
    let not_run = not_run + cannot_run;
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
