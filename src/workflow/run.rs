//! Running a workflow's steps in order.

use serde_json::{Value, json};

use super::actions;
use super::builtin::{Builtin, FailIf, Foreach, Print};
use super::condition::Condition;
use super::plan::{Action, DEFAULT_ITEM, OnFailure, Workflow, WorkflowStep};
use super::report::{StepCounts, StepResult, WorkflowReport};
use super::runner::{RunEvent, StepOutput, WorkflowRunner};
use super::scope::{SavedResult, VariableScope, references};
use super::value::{as_text, size_in_bytes};
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::text::{count, excerpt};
use crate::tools::{Arguments, Prepared, fit_object, parse};

/// Every pass through a loop's body counts.
const MAX_STEPS_RUN: usize = 100_000;

#[derive(Default)]
struct RunState<'w> {
    counts: StepCounts,
    /// A dry run has left a step out.
    has_left_out: bool,
    /// No `onFailure` lets the run go on after that.
    has_reached_step_limit: bool,
    failed_at: Option<&'w WorkflowStep>,
}

/// Why a step has no output.
enum NoOutput {
    ConditionNotMet,
    /// By a dry run.
    LeftOut(String),
    CheckFailed(String),
    Error(Error),
}

impl From<Error> for NoOutput {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl WorkflowRunner<'_> {
    /// A failed check gives a report without success. An error keeps its code, and carries the report's fields.
    pub async fn run(&self, workflow: &Workflow) -> Result<WorkflowReport> {
        let (mut scope, mut state) = (workflow.variables.clone(), RunState::default());
        let ended = self.steps(&workflow.steps, &mut scope, &mut state).await;
        let (name, variables) = (workflow.name.clone(), scope.into_results(|_| true));
        let place =
            state.failed_at.map(|step| format!("{}: step {}", workflow.document.locate(&step.place), step.name));
        let error = match ended {
            Err(NoOutput::Error(error)) => {
                return Err(error
                    .context(place.unwrap_or_default())
                    .detail("name", name)
                    .detail("variables", variables));
            }
            Err(NoOutput::CheckFailed(reason)) => Some(format!("{}: {reason}", place.unwrap_or_default())),
            _ => None,
        };
        Ok(WorkflowReport {
            name,
            success: error.is_none(),
            dry_run: self.dry_run,
            variables,
            error,
            steps: state.counts,
        })
    }

    async fn steps<'w>(
        &self,
        steps: &'w [WorkflowStep],
        scope: &mut VariableScope,
        state: &mut RunState<'w>,
    ) -> Result<(), NoOutput> {
        for step in steps {
            if state.counts.total >= MAX_STEPS_RUN {
                state.has_reached_step_limit = true;
                state.failed_at.get_or_insert(step);
                let error = Error::limit(format!("a workflow may run at most {MAX_STEPS_RUN} steps"));
                return Err(error.hint("Split it, or let one step take a whole list.").into());
            }
            let mut ended = match Box::pin(self.step(step, scope, state)).await {
                Ok(output) if step.save_as.is_some() => {
                    scope.require_room(size_in_bytes(&output.value)).map(|()| output).map_err(NoOutput::from)
                }
                // Nothing could look at this answer later, so it must not pass unnoticed.
                Ok(output) if output.is_negative => Err(NoOutput::CheckFailed(output.summary)),
                Err(NoOutput::Error(error)) if state.has_left_out && error.code == Code::NotFound => {
                    Err(NoOutput::LeftOut(format!("may need a change that was left out ({})", error.message)))
                }
                ended => ended,
            };
            self.record(step, &mut ended, scope, state);
            match ended {
                Err(NoOutput::Error(error)) if error.code == Code::Cancelled || state.has_reached_step_limit => {
                    state.failed_at.get_or_insert(step);
                    return Err(error.into());
                }
                Err(stop @ (NoOutput::CheckFailed(_) | NoOutput::Error(_))) if step.on_failure == OnFailure::Fail => {
                    state.failed_at.get_or_insert(step);
                    return Err(stop);
                }
                _ => state.failed_at = None,
            }
        }
        Ok(())
    }

    /// Reports the step, and moves its value into the scope if it is to be saved.
    fn record(
        &self,
        step: &WorkflowStep,
        ended: &mut Result<StepOutput, NoOutput>,
        scope: &mut VariableScope,
        state: &mut RunState,
    ) {
        let base = StepResult { name: step.name.clone(), action: step.action.name(), ..StepResult::default() };
        let skipped = |reason: &str, base| StepResult { skipped: true, skip_reason: Some(reason.into()), ..base };
        let result = match ended {
            Ok(StepOutput { value, is_negative, summary, .. }) => StepResult {
                success: true,
                output: value.take(),
                summary: summary.clone(),
                is_negative: *is_negative,
                ..base
            },
            Err(NoOutput::ConditionNotMet) => skipped("condition not met", StepResult { success: true, ..base }),
            Err(NoOutput::LeftOut(reason)) => {
                state.has_left_out = true;
                skipped(&format!("dry run: {reason}"), StepResult { success: true, ..base })
            }
            Err(NoOutput::CheckFailed(reason)) => StepResult { error: Some(reason.clone()), ..base },
            Err(NoOutput::Error(error)) => {
                StepResult { error: Some(format!("{}: {}", error.code, error.message)), ..base }
            }
        };
        let skips_on_error = result.error.is_some() && step.on_failure == OnFailure::Skip;
        let result = if skips_on_error { skipped("skipped due to error", result) } else { result };
        state.counts.add(&result);
        (self.on_event)(RunEvent::Finished(&result));
        let Some(name) = &step.save_as else { return };
        match ended {
            Ok(_) => scope.save(name, SavedResult::known(result.output, result.is_negative)),
            Err(NoOutput::ConditionNotMet) => {}
            Err(NoOutput::LeftOut(_)) => scope.save(name, SavedResult::Pending),
            Err(NoOutput::CheckFailed(_) | NoOutput::Error(_)) => scope.save(name, SavedResult::Failed),
        }
    }

    async fn step<'w>(
        &self,
        step: &'w WorkflowStep,
        scope: &VariableScope,
        state: &mut RunState<'w>,
    ) -> Result<StepOutput, NoOutput> {
        if let Some(condition) = &step.condition {
            require_known(references(&json!(condition)), scope)?;
            let text = scope.expand_text(condition)?;
            if !holds(Condition::parse(&text).unwrap_or(Condition::Is(false)), scope)? {
                return Err(NoOutput::ConditionNotMet);
            }
        }
        require_known(step.referenced_paths(), scope)?;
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
                (self.on_event)(RunEvent::Print(&message));
                StepOutput { value: message.into(), ..StepOutput::default() }
            }
            Builtin::Foreach => self.foreach(parse(input)?, step, scope, state).await?,
        })
    }

    /// Its result has one item for each pass: the loop's variable, and what the body saved.
    async fn foreach<'w>(
        &self,
        input: Foreach,
        step: &'w WorkflowStep,
        scope: &VariableScope,
        state: &mut RunState<'w>,
    ) -> Result<StepOutput, NoOutput> {
        let name = input.name.as_deref().unwrap_or(DEFAULT_ITEM);
        let own: Vec<_> = step.steps.iter().filter_map(|inner| inner.save_as.as_deref()).chain([name]).collect();
        let items = actions::items(&input.collection, scope)?;
        let summary = count(items.len(), "item");
        let (mut passes, mut bytes, mut any_failed) = (Vec::new(), 0, false);
        for item in items {
            let mut inner = scope.clone();
            inner.save(name, SavedResult::known(item, false));
            self.steps(&step.steps, &mut inner, state).await?;
            any_failed |= own.iter().any(|key| Condition::Failed(key).holds(&inner));
            if step.save_as.is_some() || self.reports_outputs {
                let pass = Value::from(inner.into_results(|key| own.contains(&key)));
                bytes += size_in_bytes(&pass);
                scope.require_room(bytes)?;
                passes.push(pass);
            }
        }
        Ok(StepOutput {
            value: passes.into(),
            is_negative: any_failed && step.save_as.is_some(),
            summary,
            ..StepOutput::default()
        })
    }

    async fn tool_step(&self, call: Prepared, step: &WorkflowStep) -> Result<StepOutput, NoOutput> {
        let operation = call.effect.operation;
        if self.dry_run && (operation.changes_sap() || call.tool.is_local) {
            self.preview(&call).await;
            return Err(would_run(call.tool.name, call.arguments));
        }
        let mut answer = self.call(call.tool.name, call.arguments.into()).await?;
        // Finding nothing is no failure.
        answer.is_negative &= operation != Operation::Search;
        if step.save_as.is_none() && !operation.changes_sap() {
            (self.on_event)(RunEvent::Print(&answer.text));
        }
        Ok(answer)
    }
}

fn would_run(action: &str, arguments: Arguments) -> NoOutput {
    NoOutput::LeftOut(format!("would run {action} {}", excerpt(&json!(arguments).to_string(), 300)))
}

fn require_known<'a>(paths: impl IntoIterator<Item = &'a str>, scope: &VariableScope) -> Result<(), NoOutput> {
    let pending = paths.into_iter().find(|path| scope.is_pending(path));
    pending.map_or(Ok(()), |path| Err(NoOutput::LeftOut(format!("needs `{path}`, whose step was left out"))))
}

fn holds(condition: Condition, scope: &VariableScope) -> Result<bool, NoOutput> {
    require_known(condition.subject(), scope)?;
    Ok(condition.holds(scope))
}

fn fail_if(input: FailIf, scope: &VariableScope) -> Result<StepOutput, NoOutput> {
    let condition = as_text(&input.condition);
    if holds(Condition::parse(&condition)?, scope)? {
        return Err(NoOutput::CheckFailed(input.message.unwrap_or_else(|| format!("{condition} holds"))));
    }
    Ok(StepOutput::default())
}
