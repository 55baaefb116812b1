//! `vsp workflow`

use std::path::PathBuf;

use serde_json::json;

use super::terminal::Terminal;
use crate::error::{Error, Result};
use crate::text::{count, excerpt};
use crate::tools::Verdict;
use crate::workflow::{RunEvent, StepCounts, StepResult, Workflow, WorkflowReport, WorkflowRunner};

/// Run the steps of a YAML file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox workflow run gate.yaml --var 'PACKAGE=$ZDEMO_CORE'")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Check a workflow file, then run its steps
    ///
    /// A step's action is any of `vsp tools`, or search, test, syntax_check, activate, fail_if, print or foreach.
    #[command(after_help = "Example:\n  vsp --sandbox workflow run gate.yaml --var 'PACKAGE=$ZDEMO_CORE' --dry-run")]
    Run(RunArgs),
    /// Run the unit tests of the packages, classes and programs whose names match
    #[command(after_help = "Example:\n  vsp workflow test 'ZFIN*' --parallel 4")]
    Test(TestArgs),
}

#[derive(clap::Args)]
struct RunArgs {
    /// The YAML file; - is standard input
    file: PathBuf,
    /// Set a variable; repeatable
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = variable)]
    variables: Vec<(String, String)>,
    /// Run only the steps that change nothing, and show the others
    #[arg(long)]
    dry_run: bool,
}

#[derive(clap::Args)]
struct TestArgs {
    /// A name, in which * stands for any text
    pattern: String,
    /// How many to test at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    parallel: usize,
    /// Also run tests that declare that they change data
    #[arg(long)]
    dangerous: bool,
    /// Also run tests that declare a long duration
    #[arg(long)]
    long: bool,
    /// Stop after the first object whose tests fail
    #[arg(long)]
    stop_on_fail: bool,
}

fn variable(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or("write NAME=VALUE")?;
    Ok((name.trim().into(), value.into()))
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let (workflow, dry_run) = match args.action {
        Action::Run(RunArgs { file, variables, dry_run }) => {
            (Workflow::parse(&file.display().to_string(), &terminal.read_input(&file)?, &variables)?, dry_run)
        }
        Action::Test(args) => (tests_of(args)?, false),
    };
    let screen = &terminal.screen;
    workflow.warnings.iter().for_each(|warning| screen.note(warning));
    let on_event = |event: RunEvent| match event {
        RunEvent::Print(text) if !terminal.wants_json() => screen.text(text),
        RunEvent::Print(_) => {}
        RunEvent::Note(note) => screen.note(note),
        RunEvent::Finished(step) => {
            screen.end_progress();
            screen.note(&status(step));
            if terminal.wants_json() {
                screen.json_list_item("stepResults", step);
            }
        }
    };
    let runner = WorkflowRunner {
        toolbox: &terminal.toolbox,
        caller: terminal.caller().through(&format!("workflow {}", excerpt(&workflow.name, 60))),
        dry_run,
        reports_outputs: terminal.wants_json(),
        on_event: &on_event,
    };
    let report = runner.run(&workflow).await?;
    if terminal.wants_json() {
        screen.json(&report);
    } else {
        screen.note(&summary(&report));
    }
    Ok(if report.success { Verdict::Done } else { Verdict::No })
}

fn tests_of(args: TestArgs) -> Result<Workflow> {
    let steps = json!([
        {"name": "find", "action": "search", "saveAs": "found",
         "parameters": {"query": "${PATTERN}", "types": ["DEVC", "CLAS", "PROG"], "maxResults": 5000}},
        {"name": "any found", "action": "fail_if",
         "parameters": {"condition": "empty:found", "message": "no package, class or program matches ${PATTERN}"}},
        {"name": "test", "action": "test",
         "parameters": {"objects": "found", "parallel": args.parallel, "dangerous": args.dangerous, "long": args.long,
                        "stopOnFirstFailure": args.stop_on_fail}},
    ]);
    let text = serde_yaml::to_string(&json!({"steps": steps})).map_err(Error::internal)?;
    Workflow::parse("workflow test", &text, &[("PATTERN".into(), args.pattern)])
}

fn status(step: &StepResult) -> String {
    let (word, detail) = match (&step.error, &step.skip_reason) {
        (Some(error), Some(_)) => ("skipped", error),
        (Some(error), None) => ("FAILED", error),
        (None, Some(reason)) => ("skipped", reason),
        (None, None) => (if step.is_negative { "no" } else { "ok" }, &step.summary),
    };
    format!("{word:8}{}{}{detail}", step.name, if detail.is_empty() { "" } else { ": " })
}

fn summary(report: &WorkflowReport) -> String {
    if let Some(error) = &report.error {
        return format!("The workflow failed at {error}");
    }
    let StepCounts { total, skipped, failed } = report.steps;
    let dry_run = if report.dry_run { " This was a dry run: nothing was changed." } else { "" };
    format!("{}: {}, {skipped} skipped, {failed} failed.{dry_run}", report.name, count(total, "step"))
}
