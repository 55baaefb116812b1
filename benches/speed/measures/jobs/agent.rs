//! A scripted agent. It reads only the text of a result, and fails if that lacks what its next step rests on.

use std::fmt;
use std::iter::Sum;
use std::process::Command;

use serde_json::Value;

use crate::support::{Answer, Mcp, Sandbox};

/// The error says why the job is not done.
pub type Outcome<T = ()> = Result<T, String>;
/// The sandbox is there for what others do meanwhile.
pub type Steps = fn(&mut Agent, &Sandbox) -> Outcome;

pub struct Job {
    pub name: &'static str,
    pub by_vsp: Steps,
    pub by_arc1: Steps,
    /// Looks at SAP afterwards, from another process.
    pub check: fn(&Sandbox) -> Outcome,
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub calls: usize,
    pub bytes: usize,
}

pub struct Agent {
    mcp: Mcp,
    pub cost: Cost,
}

impl Agent {
    pub fn start(server: &mut Command) -> Self {
        Self { mcp: Mcp::start(server), cost: Cost::default() }
    }

    pub fn try_call(&mut self, tool: &str, arguments: Value) -> Answer {
        let answer = self.mcp.call(tool, arguments);
        if std::env::var_os("VSP_BENCH_TRANSCRIPT").is_some() {
            eprintln!("--- {tool}: {} bytes\n{}", answer.bytes, answer.text);
        }
        self.cost = Cost { calls: self.cost.calls + 1, bytes: self.cost.bytes + answer.bytes };
        answer
    }

    /// The text of a call that must succeed, and must show each of `needed` in any letter case.
    pub fn call(&mut self, tool: &str, arguments: Value, needed: &[&str]) -> Outcome<String> {
        let Answer { text, is_error, .. } = self.try_call(tool, arguments);
        let shown = text.to_lowercase();
        match needed.iter().find(|word| !shown.contains(&word.to_lowercase())) {
            _ if is_error => Err(format!("{tool} failed: {text:?}")),
            Some(missing) => Err(format!("{tool} does not show {missing:?}: {text:?}")),
            None => Ok(text.replace("\r\n", "\n")),
        }
    }
}

pub fn ensure(holds: bool, otherwise: impl fmt::Display) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise.to_string()) }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), |sum, cost| Self { calls: sum.calls + cost.calls, bytes: sum.bytes + cost.bytes })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} calls, {} bytes", self.calls, self.bytes)
    }
}
