//! Runs ABAP in a process of its own, hands it each object and table that it asks for, and starts another where one
//! ends early.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::compiler::{Code, Compiler, Program};
use super::installation::Installation;
use super::process::{Failure, Process};
use super::results::{Alert, Cause, ClassRun, TestClass, TestMethod, TestRun};
use crate::error::{Error, Result};
use crate::sync::lock;

const HEAP_MIB: usize = 1024;
/// 256 MiB for the database, which lives outside the heap.
const DATABASE_LIMIT: &str = "--wasm-max-mem-pages=4096";
const MAX_EVENT_BYTES: u64 = 16 << 20;
/// The script ends a loop itself and names its line. This is for starting up, and for what it cannot end.
const EXTRA_TIME: Duration = Duration::from_secs(10);

/// The rows of a database table that a run starts with. `None` for a table that only a library has.
pub type RowSource<'a> = &'a dyn Fn(&str) -> Result<Option<Rows>>;

#[derive(Serialize)]
pub struct Rows {
    pub columns: Vec<String>,
    /// Strings and numbers.
    pub rows: Vec<Vec<Value>>,
}

pub struct Run<'a> {
    pub installation: &'a Installation,
    pub compiler: &'a Mutex<Compiler>,
    pub time_limit: Duration,
    pub code: Code<'a>,
    pub program: &'a Program,
    pub rows: RowSource<'a>,
}

#[derive(Deserialize)]
struct Prepared {
    classes: Vec<TestClass>,
    /// Why nothing can run, or why not all can.
    alerts: Vec<Alert>,
    /// The names of all objects. Only the runner reads it.
    index: Value,
}

/// A test method, a test class outside its methods, or the whole program.
#[derive(Default, Deserialize)]
struct Step {
    class: Option<String>,
    method: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Event {
    Began(Step),
    /// The step that began last.
    Ended {
        seconds: f64,
        alerts: Vec<Alert>,
    },
    Output(String),
    /// The key of an object. It waits for the JavaScript.
    Needs(String),
    /// The name of a table. It waits for the rows.
    NeedsRows(String),
    Finished,
}

struct Runner {
    process: Process,
    deadline: Instant,
}

impl Step {
    fn covers(&self, class: &str, method: &str) -> bool {
        self.class.as_ref().is_none_or(|own| own == class) && self.method.as_ref().is_none_or(|own| own == method)
    }
}

impl Run<'_> {
    pub fn tests(&self, is_wanted: impl Fn(&TestClass, &TestMethod) -> bool) -> Result<TestRun> {
        let Prepared { classes, alerts, index } = self.prepare()?;
        let mut run = TestRun { classes: Vec::new(), alerts };
        let mut pending = Vec::new();
        for class in classes {
            let wanted: Vec<_> = class.methods.iter().filter(|method| is_wanted(&class, method)).cloned().collect();
            if !wanted.is_empty() {
                pending.extend(wanted.into_iter().map(|method| (class.name.clone(), method)));
                run.classes.push(TestClass { methods: Vec::new(), ..class });
            }
        }
        while !pending.is_empty() {
            self.continue_tests(&index, &mut pending, &mut run)?;
        }
        Ok(run)
    }

    /// Runs tests in one process until it ends.
    fn continue_tests(&self, index: &Value, pending: &mut Vec<(String, TestMethod)>, run: &mut TestRun) -> Result<()> {
        let tests: Vec<_> = pending.iter().map(|(class, method)| (class, &method.name)).collect();
        let (mut runner, mut step) = (self.start(index, json!(tests))?, Step::default());
        loop {
            match self.next_event(&mut runner)? {
                Ok(Event::Began(next)) => (step, runner.deadline) = (next, self.deadline()),
                Ok(Event::Ended { seconds, alerts }) => record(&step, seconds, alerts, pending, run),
                Ok(Event::Finished) if pending.is_empty() => return Ok(()),
                Ok(_) => return Err(Error::internal("the engine left out a test")),
                Err(failure) => {
                    record(&step, 0.0, vec![self.alert(failure)], pending, run);
                    return Ok(());
                }
            }
        }
    }

    pub fn class(&self) -> Result<ClassRun> {
        let Prepared { alerts, index, .. } = self.prepare()?;
        let mut run = ClassRun { output: String::new(), alerts };
        if !run.alerts.is_empty() {
            return Ok(run);
        }
        let mut runner = self.start(&index, Value::Null)?;
        loop {
            match self.next_event(&mut runner)? {
                Ok(Event::Ended { alerts, .. }) => run.alerts.extend(alerts),
                Ok(Event::Output(text)) => run.output = text,
                Ok(Event::Finished) => return Ok(run),
                Ok(_) => {}
                Err(failure) => return Ok(ClassRun { alerts: vec![self.alert(failure)], ..run }),
            }
        }
    }

    fn prepare(&self) -> Result<Prepared> {
        lock(self.compiler).ask_about(self.code, json!({"op": "prepare", "key": self.program.key()}))
    }

    fn start(&self, index: &Value, tests: Value) -> Result<Runner> {
        let command =
            |scratch: &Path| self.installation.command("runner.mjs", Some(scratch), &[DATABASE_LIMIT], HEAP_MIB);
        let process = Process::start_with_scratch(command, MAX_EVENT_BYTES)?;
        let (key, seconds) = (self.program.key(), self.time_limit.as_secs());
        process.send(json!({"key": key, "index": index, "tests": tests, "seconds": seconds}).to_string());
        Ok(Runner { process, deadline: self.deadline() })
    }

    /// The next event that is no question. The time for answering questions is not the code's.
    fn next_event(&self, runner: &mut Runner) -> Result<Result<Event, Failure>> {
        loop {
            let event = runner.process.receive(runner.deadline);
            let asked = Instant::now();
            let answer: Value = match event {
                Ok(Event::Needs(key)) => {
                    let request = json!({"op": "unit", "hasTests": key == self.program.key(), "key": key});
                    lock(self.compiler).ask_about(self.code, request)?
                }
                Ok(Event::NeedsRows(table)) => match (self.rows)(&table) {
                    Ok(rows) => json!(rows),
                    Err(error) => json!({"refusal": error.message}),
                },
                other => return Ok(other),
            };
            runner.process.send(answer.to_string());
            runner.deadline += asked.elapsed();
        }
    }

    fn deadline(&self) -> Instant {
        Instant::now() + self.time_limit + EXTRA_TIME
    }

    fn alert(&self, failure: Failure) -> Alert {
        match failure {
            Failure::OutOfTime => {
                let limit = self.time_limit.as_secs();
                let text =
                    format!("It ran longer than the engine's limit of {limit} s. VSP_ENGINE_SECONDS sets the limit.");
                Alert::new(Cause::RuntimeError, "TIME_OUT", text)
            }
            Failure::OutOfMemory => {
                let text = format!("It needed more memory than the engine's limit of {HEAP_MIB} MiB.");
                Alert::new(Cause::RuntimeError, "SYSTEM_NO_ROLL", text)
            }
            Failure::Broken(cause) => Alert::new(Cause::CannotRun, "The engine's process ended", cause),
        }
    }
}

/// A step outside the methods that went wrong stands for all the tests that it kept from running.
fn record(step: &Step, seconds: f64, alerts: Vec<Alert>, pending: &mut Vec<(String, TestMethod)>, run: &mut TestRun) {
    if step.method.is_none() && alerts.iter().all(|alert| alert.cause == Cause::TolerableAssertion) {
        run.classes
            .iter_mut()
            .filter(|class| step.covers(&class.name, ""))
            .for_each(|class| class.alerts.extend(alerts.clone()));
        return;
    }
    let covered: Vec<_> = pending.extract_if(.., |(class, method)| step.covers(class, &method.name)).collect();
    let is_of_methods = step.method.is_some() || alerts.iter().all(|alert| alert.cause == Cause::CannotRun);
    for class in &mut run.classes {
        let methods: Vec<_> =
            covered.iter().filter(|(name, _)| *name == class.name).map(|(_, method)| method).collect();
        if is_of_methods && !methods.is_empty() {
            let ended =
                methods.into_iter().map(|method| TestMethod { seconds, alerts: alerts.clone(), ..method.clone() });
            class.methods.extend(ended);
        } else if !methods.is_empty() || step.class.as_ref() == Some(&class.name) {
            class.alerts.extend(alerts.clone());
        }
    }
}
