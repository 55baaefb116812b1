//! What the engine answers. `scripts/messages.d.ts` has the same shapes.

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 0.
    pub column: usize,
    pub text: String,
    pub is_error: bool,
}

#[derive(Debug, Default)]
pub struct TestRun {
    pub classes: Vec<TestClass>,
    /// About the whole program, of which nothing ran then.
    pub alerts: Vec<Alert>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct TestClass {
    pub name: String,
    pub place: Frame,
    /// `harmless`, `dangerous` or `critical`.
    pub risk: String,
    /// `short`, `medium` or `long`.
    pub duration: String,
    /// None are left after a CLASS_SETUP that failed.
    pub methods: Vec<TestMethod>,
    /// From CLASS_SETUP and CLASS_TEARDOWN.
    #[serde(default)]
    pub alerts: Vec<Alert>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct TestMethod {
    pub name: String,
    pub place: Frame,
    #[serde(default)]
    pub seconds: f64,
    #[serde(default)]
    pub alerts: Vec<Alert>,
}

#[derive(Debug, Default)]
pub struct ClassRun {
    /// The console's text, also up to a failure.
    pub output: String,
    pub alerts: Vec<Alert>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Alert {
    pub cause: Cause,
    /// An assertion's message, an exception's class, a runtime error's name, or else the reason in words.
    pub title: String,
    pub details: Vec<String>,
    /// Of an assertion that compares.
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// The innermost first, without the frames of libraries.
    pub stack: Vec<Frame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    Assertion,
    TolerableAssertion,
    /// The test gave up, since a prerequisite is missing.
    Skipped,
    Exception,
    /// Also the end of its time or memory.
    RuntimeError,
    SyntaxError,
    /// The code is valid as far as the engine knows, which lacks something to run it.
    CannotRun,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Frame {
    pub file: String,
    pub line: usize,
}

impl Alert {
    pub(super) fn new(cause: Cause, title: impl Into<String>, detail: String) -> Self {
        Self { cause, title: title.into(), details: vec![detail], expected: None, actual: None, stack: Vec::new() }
    }
}
