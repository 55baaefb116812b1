//! Passages to replace in several sources, and how each server is told so.

use serde_json::{Value, json};

use super::agent::{Agent, Outcome, ensure};
use crate::support::{Delay, Sandbox};

pub struct Edits {
    pub kind: &'static str,
    pub name: &'static str,
    pub is_in_tests: bool,
    /// Each old passage occurs once.
    pub passages: &'static [(&'static str, &'static str)],
}

impl Edits {
    fn applied_to(&self, source: &str) -> String {
        self.passages.iter().fold(source.to_owned(), |source, (old, new)| source.replacen(old, new, 1))
    }

    pub fn read_by_vsp(&self, agent: &mut Agent) -> Outcome<String> {
        agent.call("GetSource", self.with_include(json!({"object_type": self.kind, "name": self.name})), &self.old())
    }

    pub fn read_by_arc1(&self, agent: &mut Agent) -> Outcome<String> {
        let text = agent.call("SAPRead", self.named_for_arc1(), &self.old())?;
        Ok(text.trim_start_matches("=== testclasses ===\n").to_owned())
    }

    fn old(&self) -> Vec<&str> {
        self.passages.iter().map(|(old, _)| *old).collect()
    }

    fn named_for_arc1(&self) -> Value {
        self.with_include(json!({"type": self.kind, "name": self.name}))
    }

    fn with_include(&self, mut arguments: Value) -> Value {
        if self.is_in_tests {
            arguments["include"] = "testclasses".into();
        }
        arguments
    }

    fn active_source(&self, sandbox: &Sandbox) -> String {
        let include: &[&str] = if self.is_in_tests { &["--include", "testclasses"] } else { &[] };
        sandbox.active_source(&[&[self.kind, self.name], include].concat())
    }
}

pub fn send_by_vsp(agent: &mut Agent, all: &[Edits]) -> Outcome {
    let mut changes = Vec::new();
    for edits in all {
        let object = match edits.is_in_tests {
            true => format!("{}.clas.testclasses.abap", edits.name.to_lowercase()),
            false => format!("{} {}", edits.kind, edits.name),
        };
        let change = |(old, new): &(&str, &str)| json!({"object_url": object, "old_string": old, "new_string": new});
        changes.extend(edits.passages.iter().map(change));
    }
    agent.call("ApplyChanges", json!({"changes": changes}), &["active"]).map(drop)
}

/// ARC-1 takes one whole source a call, made from the one that was read, and then activates them together.
pub fn send_by_arc1(agent: &mut Agent, all: &[Edits], read: &[String]) -> Outcome {
    for (edits, source) in all.iter().zip(read) {
        let mut arguments = edits.named_for_arc1();
        (arguments["action"], arguments["source"]) = ("update".into(), edits.applied_to(source).into());
        agent.call("SAPWrite", arguments, &[])?;
    }
    let objects: Vec<_> = all.iter().filter(|edits| !edits.is_in_tests).map(Edits::named_for_arc1).collect();
    agent.call("SAPActivate", json!({"objects": objects}), &[]).map(drop)
}

/// Each active source is the original with its edits, and nothing else.
pub fn check(sandbox: &Sandbox, all: &[Edits]) -> Outcome {
    let untouched = Sandbox::serve(None, Delay::NONE);
    all.iter().try_for_each(|edits| {
        let (original, source) = (edits.active_source(&untouched), edits.active_source(sandbox));
        let is_edited =
            source != original && source.split_whitespace().eq(edits.applied_to(&original).split_whitespace());
        ensure(is_edited, format!("{} is not as it should be: {source:?}", edits.name))
    })
}
