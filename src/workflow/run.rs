//! Running a workflow's steps in order.

use serde::Serialize;
use serde_json::{Value, json};

use super::actions::{self, Builtin, FailIf, Foreach, Print};
use super::plan::{Action, DEFAULT_ITEM, OnFailure, Step, Workflow};
use super::scope::{Condition, Saved, Scope, as_text, references};
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::text::{count, excerpt};
use crate::tools::parse;
use crate::tools::{Arguments, Caller, Prepared, Toolbox, Verdict, fit_object};

/// Every pass through a loop's body counts.
const MAX_STEPS_RUN: usize = 100_000;

pub struct Runner<'a> {
    pub toolbox: &'a Toolbox,
    pub caller: Caller,
    /// Leaves out every step that would change SAP or use local files.
    pub dry_run: bool,
    pub on_event: &'a dyn Fn(Event),
}

pub enum Event<'a> {
    Print(&'a str),
    Note(&'a str),
    Finished(&'a StepResult),
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub name: String,
    pub success: bool,
    pub dry_run: bool,
    pub step_results: Vec<StepResult>,
    /// The saved results.
    pub variables: Arguments,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip)]
    has_left_out: bool,
    /// The step limit was reached, which no `onFailure` excuses.
    #[serde(skip)]
    is_exhausted: bool,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepResult {
    pub name: String,
    pub action: &'static str,
    pub success: bool,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub output: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub skipped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip_reason: Option<String>,
    #[serde(skip)]
    pub summary: String,
    /// It ran, and its answer is no.
    #[serde(skip)]
    pub is_no: bool,
}

#[derive(Default)]
pub(super) struct Answer {
    pub value: Value,
    /// Failed tests, syntax errors or findings.
    pub is_no: bool,
    pub text: String,
    pub summary: String,
}

impl Answer {
    pub fn list(noun: &str, value: Value, failed: Vec<String>) -> Self {
        let mut summary = count(value.as_array().map_or(0, Vec::len), noun);
        if !failed.is_empty() {
            summary += &format!("; failed: {}", failed.join(", "));
        }
        Self { value, is_no: !failed.is_empty(), summary, ..Self::default() }
    }
}

/// Why a step has no answer.
enum Stop {
    ConditionNotMet,
    /// By a dry run.
    LeftOut(String),
    /// A gate that did not let the workflow pass.
    No(String),
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Runner<'_> {
    /// A failed gate gives a report without success. An error keeps its code, and carries the report's fields.
    pub async fn run(&self, workflow: &Workflow) -> Result<Report> {
        let mut scope = Scope { variables: workflow.variables.clone(), ..Scope::default() };
        let mut report = Report { name: workflow.name.clone(), dry_run: self.dry_run, ..Report::default() };
        let mut failed_at = None;
        let ended = self.steps(&workflow.steps, &mut scope, &mut report, &mut failed_at).await;
        report.variables = results(scope);
        let place = failed_at.map(|step| format!("{}: step {}", workflow.document.locate(&step.place), step.name));
        match ended {
            Err(Stop::Error(error)) => Err(error
                .context(place.unwrap_or_default())
                .detail("name", report.name)
                .detail("stepResults", report.step_results)
                .detail("variables", report.variables)),
            Err(Stop::No(reason)) => Ok(Report { error: place.map(|place| format!("{place}: {reason}")), ..report }),
            _ => Ok(Report { success: true, ..report }),
        }
    }

    async fn steps<'w>(
        &self,
        steps: &'w [Step],
        scope: &mut Scope,
        report: &mut Report,
        failed_at: &mut Option<&'w Step>,
    ) -> Result<(), Stop> {
        for step in steps {
            if report.step_results.len() >= MAX_STEPS_RUN {
                report.is_exhausted = true;
                failed_at.get_or_insert(step);
                let error = Error::limit(format!("a workflow may run at most {MAX_STEPS_RUN} steps"));
                return Err(error.hint("Split it, or let one step take a whole list.").into());
            }
            let ended = match Box::pin(self.step(step, scope, report, failed_at)).await {
                // Nothing could look at this answer later, so it must not pass unnoticed.
                Ok(answer) if answer.is_no && step.save_as.is_none() => Err(Stop::No(answer.summary)),
                Err(Stop::Error(error)) if report.has_left_out && error.code == Code::NotFound => {
                    Err(Stop::LeftOut(format!("may need a change that was left out ({})", error.message)))
                }
                ended => ended,
            };
            self.record(step, &ended, scope, report);
            match ended {
                Err(Stop::Error(error)) if error.code == Code::Cancelled || report.is_exhausted => {
                    failed_at.get_or_insert(step);
                    return Err(error.into());
                }
                Err(stop @ (Stop::No(_) | Stop::Error(_))) if step.on_failure == OnFailure::Fail => {
                    failed_at.get_or_insert(step);
                    return Err(stop);
                }
                _ => *failed_at = None,
            }
        }
        Ok(())
    }

    fn record(&self, step: &Step, ended: &Result<Answer, Stop>, scope: &mut Scope, report: &mut Report) {
        let base = StepResult { name: step.name.clone(), action: step.action.name(), ..StepResult::default() };
        let skipped = |reason: &str, base| StepResult { skipped: true, skip_reason: Some(reason.into()), ..base };
        let (result, saved) = match ended {
            Ok(Answer { value, is_no, summary, .. }) => (
                StepResult { success: true, output: value.clone(), summary: summary.clone(), is_no: *is_no, ..base },
                Some(Saved::Result { value: value.clone().into(), is_no: *is_no }),
            ),
            Err(Stop::ConditionNotMet) => (skipped("condition not met", StepResult { success: true, ..base }), None),
            Err(Stop::LeftOut(reason)) => {
                report.has_left_out = true;
                (skipped(&format!("dry run: {reason}"), StepResult { success: true, ..base }), Some(Saved::Pending))
            }
            Err(Stop::No(reason)) => (StepResult { error: Some(reason.clone()), ..base }, Some(Saved::Failed)),
            Err(Stop::Error(error)) => {
                (StepResult { error: Some(format!("{}: {}", error.code, error.message)), ..base }, Some(Saved::Failed))
            }
        };
        let is_excused = result.error.is_some() && step.on_failure == OnFailure::Skip;
        let result = if is_excused { skipped("skipped due to error", result) } else { result };
        scope.saved.extend(step.save_as.clone().zip(saved));
        (self.on_event)(Event::Finished(&result));
        report.step_results.push(result);
    }

    async fn step<'w>(
        &self,
        step: &'w Step,
        scope: &Scope,
        report: &mut Report,
        failed_at: &mut Option<&'w Step>,
    ) -> Result<Answer, Stop> {
        if let Some(condition) = &step.condition {
            require_known(references(&json!(condition)), scope)?;
            let text = scope.expand_text(condition)?;
            if !holds(Condition::parse(&text).unwrap_or(Condition::Is(false)), scope)? {
                return Err(Stop::ConditionNotMet);
            }
        }
        require_known(step.needs(), scope)?;
        let given = scope.expand(&step.parameters.clone().into())?;
        let builtin = match step.action {
            Action::Tool(tool) => return self.tool_step(Prepared::new(tool.name, given)?, step).await,
            Action::Builtin(_, builtin) => builtin,
        };
        let input = fit_object(&builtin.schema(), given.as_object().cloned().unwrap_or_default(), &[], "")?;
        let is_dangerous = input.get("dangerous") == Some(&Value::Bool(true));
        if self.dry_run && (builtin == Builtin::Activate || is_dangerous) {
            return Err(would_run(step.action.name(), input));
        }
        Ok(match builtin {
            Builtin::Search => self.search(parse(input)?).await?,
            Builtin::Test => self.test(parse(input)?, scope, step.save_as.is_none()).await?,
            Builtin::SyntaxCheck => self.syntax_check(parse(input)?, scope).await?,
            Builtin::Activate => self.activate(parse(input)?, scope).await?,
            Builtin::FailIf => fail_if(parse(input)?, scope)?,
            Builtin::Print => {
                let message = as_text(&parse::<Print>(input)?.message);
                (self.on_event)(Event::Print(&message));
                Answer { value: message.into(), ..Answer::default() }
            }
            Builtin::Foreach => self.foreach(parse(input)?, step, scope, report, failed_at).await?,
        })
    }

    /// Its result has one item for each pass: the loop's variable, and what the body saved.
    async fn foreach<'w>(
        &self,
        input: Foreach,
        step: &'w Step,
        scope: &Scope,
        report: &mut Report,
        failed_at: &mut Option<&'w Step>,
    ) -> Result<Answer, Stop> {
        let name = input.name.unwrap_or_else(|| DEFAULT_ITEM.into());
        let own: Vec<_> = step.steps.iter().filter_map(|inner| inner.save_as.as_ref()).chain([&name]).collect();
        let (mut passes, mut any_failed) = (Vec::new(), false);
        for value in actions::items(&input.collection, scope)? {
            let mut inner = scope.clone();
            inner.saved.insert(name.clone(), Saved::Result { value: value.into(), is_no: false });
            self.steps(&step.steps, &mut inner, report, failed_at).await?;
            inner.saved.retain(|key, _| own.contains(&key));
            any_failed |= own.iter().any(|key| Condition::Failed(key).holds(&inner));
            passes.push(results(inner));
        }
        Ok(Answer { is_no: any_failed && step.save_as.is_some(), ..Answer::list("item", json!(passes), Vec::new()) })
    }

    async fn tool_step(&self, call: Prepared, step: &Step) -> Result<Answer, Stop> {
        let operation = call.effect.operation;
        if self.dry_run && (operation.changes_sap() || call.tool.is_local) {
            self.preview(&call).await;
            return Err(would_run(call.tool.name, call.arguments));
        }
        let mut answer = self.call(call.tool.name, call.arguments.into()).await?;
        // Finding nothing is no failure.
        answer.is_no &= operation != Operation::Search;
        if step.save_as.is_none() && !operation.changes_sap() {
            (self.on_event)(Event::Print(&answer.text));
        }
        Ok(answer)
    }

    /// Later steps must not build on a result that lacks parts.
    pub(super) async fn call(&self, tool: &str, arguments: Value) -> Result<Answer> {
        let outcome = self.toolbox.dispatch(tool, arguments, self.caller.clone()).await?;
        outcome.notes().iter().for_each(|note| (self.on_event)(Event::Note(note)));
        let (value, verdict) = (outcome.json(), outcome.output.verdict());
        if verdict == Verdict::Incomplete {
            return Err(Error::new(Code::OutcomeUncertain, format!("{tool} could not read everything"))
                .hint("Its `output` under --json names the parts.")
                .detail("output", value));
        }
        let is_no = verdict == Verdict::No;
        let summary = value.get("message").map_or_else(|| if is_no { "the answer is no" } else { "" }.into(), as_text);
        Ok(Answer { is_no, text: outcome.output.text(), summary, value })
    }
}

fn would_run(action: &str, arguments: Arguments) -> Stop {
    Stop::LeftOut(format!("would run {action} {}", excerpt(&json!(arguments).to_string(), 300)))
}

fn require_known<'a>(paths: impl IntoIterator<Item = &'a str>, scope: &Scope) -> Result<(), Stop> {
    let pending = paths.into_iter().find(|path| scope.is_pending(path));
    pending.map_or(Ok(()), |path| Err(Stop::LeftOut(format!("needs `{path}`, whose step was left out"))))
}

fn holds(condition: Condition, scope: &Scope) -> Result<bool, Stop> {
    require_known(condition.subject(), scope)?;
    Ok(condition.holds(scope))
}

fn fail_if(input: FailIf, scope: &Scope) -> Result<Answer, Stop> {
    let condition = as_text(&input.condition);
    if holds(Condition::parse(&condition)?, scope)? {
        return Err(Stop::No(input.message.unwrap_or_else(|| format!("{condition} holds"))));
    }
    Ok(Answer::default())
}

fn results(scope: Scope) -> Arguments {
    let known =
        |(name, saved)| if let Saved::Result { value, .. } = saved { Some((name, json!(*value))) } else { None };
    scope.saved.into_iter().filter_map(known).collect()
}
