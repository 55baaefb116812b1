//! The engine: abaplint and its transpiler, which check and run ABAP in Node.js processes.
//!
//! One long-lived process reads ABAP and never runs it. Each run of ABAP gets a process of its own.

mod compiler;
pub mod dependencies;
mod embedded;
pub mod installation;
pub mod libraries;
pub mod lint;
mod node;
mod process;
mod results;
mod runner;
pub mod setup;

use std::sync::Mutex;
use std::time::Duration;

use serde_json::json;

use self::compiler::Compiler;
pub use self::compiler::{Code, Files, Program};
use self::installation::Installation;
pub use self::process::end_all as end_processes;
pub use self::results::{Alert, Cause, ClassRun, Finding, Frame, TestClass, TestMethod, TestRun};
use self::runner::Run;
pub use self::runner::{RowSource, Rows};
use crate::error::{Error, Result};
use crate::sync::lock;

const TIME_LIMIT_VARIABLE: &str = "VSP_ENGINE_SECONDS";
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Its methods block. No process starts before the first of them is called.
pub struct Engine {
    installation: Installation,
    compiler: Mutex<Compiler>,
    /// For one test method, or one run of a class.
    time_limit: Duration,
}

impl Engine {
    /// The libraries' objects stand in for those that the code lacks.
    pub fn of(installation: Installation, libraries: Files) -> Result<Self> {
        Ok(Self::new(installation, libraries, time_limit()?))
    }

    fn new(installation: Installation, libraries: Files, time_limit: Duration) -> Self {
        let compiler = Mutex::new(Compiler::new(installation.clone(), libraries));
        Self { installation, compiler, time_limit }
    }

    /// For what cannot be done without it.
    pub fn required(libraries: Files) -> Result<Self> {
        Self::of(installation::state().ready()?, libraries)
    }

    /// Syntax errors, and warnings where SAP's own objects would have to be known.
    pub fn check(&self, code: Code, programs: &[Program]) -> Result<Vec<Finding>> {
        let keys: Vec<_> = programs.iter().map(Program::key).collect();
        lock(&self.compiler).ask_about(code, json!({"op": "check", "keys": keys}))
    }

    /// Applies abaplint's rules. The libraries play no part in that.
    pub fn lint(&self, request: &lint::Request) -> Result<lint::Answer> {
        lint::answer(&mut lock(&self.compiler), request)
    }

    /// Runs the program's test methods that `is_wanted` accepts. A class without such a method is left out.
    pub fn test(
        &self,
        code: Code,
        program: &Program,
        is_wanted: impl Fn(&TestClass, &TestMethod) -> bool,
        rows: RowSource,
    ) -> Result<TestRun> {
        self.run(code, program, rows).tests(is_wanted)
    }

    /// Calls `if_oo_adt_classrun~main`.
    pub fn run_class(&self, code: Code, class: &Program, rows: RowSource) -> Result<ClassRun> {
        self.run(code, class, rows).class()
    }

    fn run<'a>(&'a self, code: Code<'a>, program: &'a Program, rows: RowSource<'a>) -> Run<'a> {
        let Self { installation, compiler, time_limit } = self;
        Run { installation, compiler, time_limit: *time_limit, code, program, rows }
    }
}

/// Such as `abaplint 2.120.1, transpiler 2.14.1`.
pub fn versions() -> String {
    format!("abaplint {}, transpiler {}", embedded::version_of("core"), embedded::version_of("transpiler"))
}

fn time_limit() -> Result<Duration> {
    let Some(text) = std::env::var_os(TIME_LIMIT_VARIABLE).filter(|text| !text.is_empty()) else {
        return Ok(DEFAULT_TIME_LIMIT);
    };
    let seconds = text.to_string_lossy().trim().parse().ok().filter(|seconds| (1..=3600).contains(seconds));
    seconds.map(Duration::from_secs).ok_or_else(|| {
        Error::config(format!("{TIME_LIMIT_VARIABLE} is no number of seconds"))
            .hint("Set it to 1 to 3600, or unset it.")
    })
}
