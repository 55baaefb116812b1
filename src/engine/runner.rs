//! Runs transpiled ABAP in a process of its own, and starts another where one ends early.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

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
struct Compiled {
    classes: Vec<TestClass>,
    /// Why nothing can run.
    alerts: Vec<Alert>,
    tables: Vec<String>,
    /// The JavaScript, as one line that only the runner reads.
    bundle: String,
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
    /// The code has named an object at run time that exists, but is not in the bundle.
    Needs(String),
    Finished,
}

struct Runner {
    process: Process,
    _scratch: TempDir,
}

impl Step {
    fn covers(&self, class: &str, method: &str) -> bool {
        self.class.as_ref().is_none_or(|own| own == class) && self.method.as_ref().is_none_or(|own| own == method)
    }
}

impl Run<'_> {
    pub fn tests(&self, is_wanted: impl Fn(&TestClass, &TestMethod) -> bool) -> Result<TestRun> {
        let mut compiled = self.compile("test", None)?;
        let mut run = TestRun { classes: Vec::new(), alerts: std::mem::take(&mut compiled.alerts) };
        let mut pending = Vec::new();
        for class in std::mem::take(&mut compiled.classes) {
            let wanted: Vec<_> = class.methods.iter().filter(|method| is_wanted(&class, method)).cloned().collect();
            if !wanted.is_empty() {
                pending.extend(wanted.into_iter().map(|method| (class.name.clone(), method)));
                run.classes.push(TestClass { methods: Vec::new(), ..class });
            }
        }
        while !pending.is_empty() {
            if let Some(name) = self.continue_tests(&compiled, &mut pending, &mut run)? {
                compiled = self.compile("test", Some(&name))?;
            }
        }
        Ok(run)
    }

    /// Runs tests in one process until it ends, or names an object that it needs.
    fn continue_tests(
        &self,
        compiled: &Compiled,
        pending: &mut Vec<(String, TestMethod)>,
        run: &mut TestRun,
    ) -> Result<Option<String>> {
        let tests: Vec<_> = pending.iter().map(|(class, method)| (class, &method.name)).collect();
        let mut runner = self.start(compiled, json!(tests))?;
        let (mut step, mut deadline) = (Step::default(), self.deadline());
        loop {
            match runner.process.receive(deadline) {
                Ok(Event::Began(next)) => (step, deadline) = (next, self.deadline()),
                Ok(Event::Ended { seconds, alerts }) => record(&step, seconds, alerts, pending, run),
                Ok(Event::Output(_)) => {}
                Ok(Event::Needs(name)) => return Ok(Some(name)),
                Ok(Event::Finished) if pending.is_empty() => return Ok(None),
                Ok(Event::Finished) => return Err(Error::internal("the engine left out a test")),
                Err(failure) => {
                    record(&step, 0.0, vec![self.alert(failure)], pending, run);
                    return Ok(None);
                }
            }
        }
    }

    pub fn class(&self) -> Result<ClassRun> {
        let mut needed = None;
        'attempts: loop {
            let compiled = self.compile("run", needed.as_deref())?;
            if !compiled.alerts.is_empty() {
                return Ok(ClassRun { output: String::new(), alerts: compiled.alerts });
            }
            let (mut runner, mut run) = (self.start(&compiled, Value::Null)?, ClassRun::default());
            let deadline = self.deadline();
            loop {
                match runner.process.receive(deadline) {
                    Ok(Event::Began(_)) => {}
                    Ok(Event::Ended { alerts, .. }) => run.alerts.extend(alerts),
                    Ok(Event::Output(text)) => run.output = text,
                    Ok(Event::Needs(name)) => {
                        needed = Some(name);
                        continue 'attempts;
                    }
                    Ok(Event::Finished) => return Ok(run),
                    Err(failure) => return Ok(ClassRun { alerts: vec![self.alert(failure)], ..run }),
                }
            }
        }
    }

    /// The compiler remembers what a program has needed, and refuses to add the same object twice.
    fn compile(&self, purpose: &str, needed: Option<&str>) -> Result<Compiled> {
        let request = json!({"op": "compile", "purpose": purpose, "program": self.program, "needed": needed});
        lock(self.compiler).ask_about(self.code, request)
    }

    fn start(&self, compiled: &Compiled, tests: Value) -> Result<Runner> {
        let scratch = tempfile::tempdir().map_err(|cause| Error::file("write to", &std::env::temp_dir(), cause))?;
        let command = self.installation.command("runner.mjs", Some(scratch.path()), &[DATABASE_LIMIT], HEAP_MIB)?;
        let process = Process::start(command, MAX_EVENT_BYTES)?;
        process.send(compiled.bundle.clone());
        let tables = compiled.tables.iter().map(|name| Ok((name, (self.rows)(name)?)));
        let tables = tables.collect::<Result<BTreeMap<_, _>>>()?;
        process.send(json!({"tests": tests, "tables": tables, "seconds": self.time_limit.as_secs()}).to_string());
        Ok(Runner { process, _scratch: scratch })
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
