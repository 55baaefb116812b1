//! Who calls a tool, and what its handler works with.

use std::sync::Arc;

use super::output::Window;
use crate::error::{Code, Error};
use crate::workbench::Workbench;
use crate::workbench::job::Job;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Frontend {
    #[default]
    Terminal,
    Stdio,
    Http,
}

/// Who calls, and what they can take.
#[derive(Clone, Default)]
pub struct Caller {
    pub frontend: Frontend,
    /// The system's name; `None` is the default one.
    pub system: Option<String>,
    pub job: Job,
    /// The most that a paged result may hold.
    pub max_bytes: Option<usize>,
    pub is_compact: bool,
}

impl Caller {
    /// The same caller, acting through something else, such as a workflow. The journal names both.
    pub fn through(mut self, means: &str) -> Self {
        self.job.caller = format!("{}, {means}", self.job.caller);
        self
    }
}

/// What a handler works with.
#[derive(Clone)]
pub struct Call {
    pub bench: Arc<Workbench>,
    pub job: Job,
    pub frontend: Frontend,
    pub window: Window,
}

/// For a call that was cancelled because its time was up.
pub(super) fn as_timeout(error: Error, seconds: u64) -> Error {
    if error.code != Code::Cancelled {
        return error;
    }
    let error = error.with_code(Code::Timeout).context(format!("the deadline of {seconds} s passed"));
    if error.hint.is_some() { error } else { error.hint("Ask for less at once, or raise --call-timeout.") }
}
