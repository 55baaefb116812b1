//! Changes, kills, undos and other people's work in a seeded order. Each step is judged by what SAP then holds.

mod undo;
mod work;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::colleague::name_of;
use super::oracle::*;
use super::proxy::{Answer, Trigger};
use super::*;
use crate::support::{Mcp, ToolResult, seeds};

const STEPS: usize = 14;
const PROGRAMS: [&str; 2] = [NEW_PROGRAM, "/sap/bc/adt/programs/programs/zother"];
const CLASSES: [&str; 2] = [CLASS, NEW_CLASS];
const OBJECTS: [&str; 6] = [PROGRAMS[0], PROGRAMS[1], CLASS, NEW_CLASS, MODULE, GROUP];

/// What SAP held around the call that made a journal entry.
struct Observed {
    before: Contents,
    after: Contents,
    /// The objects that it was meant to change.
    objects: Vec<&'static str>,
}

struct Run {
    system: SmallSystem,
    mcp: Mcp,
    random: Rng,
    now: Contents,
    entries: Vec<JournalEntry>,
    observed: BTreeMap<i64, Observed>,
    marks: usize,
    /// The marks that have been active at some time.
    published: BTreeSet<String>,
    log: Vec<String>,
    /// What came about, to show that the seeds reach each case.
    cases: BTreeSet<&'static str>,
}

#[test]
fn undo_restores_its_start_or_refuses_for_a_rival_whatever_came_between() {
    let cases = ["undone", "undone after a kill", "an undo was killed", "an undo was undone", "refused"];
    seeds::run("0..12", &cases, run_seed);
}

fn run_seed(seed: u64) -> Result<BTreeSet<&'static str>, String> {
    let system = SmallSystem::start();
    let (mcp, now) = (system.vsp.mcp(), system.read(&OBJECTS));
    let (entries, observed, marks, published, log, cases) = Default::default();
    let mut run =
        Run { system, mcp, random: Rng::with_seed(seed), now, entries, observed, marks, published, log, cases };
    match run.all_steps() {
        Ok(()) => Ok(run.cases),
        Err(failure) => Err(format!("{failure}\n{}\n  journal: {:?}", run.log.join("\n"), run.entries)),
    }
}

impl Run {
    fn all_steps(&mut self) -> Result<(), String> {
        let (start, has_rivals) = (self.now.clone(), self.random.u8(..3) > 0);
        // Undoing a change from under a later one that was killed can leave that one nothing to start from.
        let mut has_passed_a_kill = false;
        for _ in 0..STEPS {
            let is_killed = self.random.u8(..5) < 2;
            match self.random.u8(..12) {
                0..2 if has_rivals => self.work_in_another_tool(),
                2..5 => drop(self.undo(None, is_killed)?),
                5..7 => {
                    let in_force: Vec<_> = self.entries.iter().filter(|it| it.is_in_force()).map(|it| it.id).collect();
                    // Mostly a late one, which is less often refused.
                    let reach = if self.random.bool() { 2 } else { in_force.len() };
                    let id = self.random.choice(in_force.into_iter().rev().take(reach).collect::<Vec<_>>());
                    let mut later = self.entries.iter().filter(|it| id.is_some_and(|id| it.id > id));
                    has_passed_a_kill |= later.any(|it| it.is_in_force() && it.status == "uncertain");
                    self.undo(id, is_killed)?;
                }
                _ => self.change(is_killed)?,
            }
        }
        for _ in 0..=2 * STEPS {
            if let Some(code) = self.undo(None, false)? {
                let is_all_undone = code == "NOT_FOUND";
                require!(
                    is_all_undone || has_rivals || has_passed_a_kill,
                    "undo is stuck, though nobody else was at work"
                );
                require!(!is_all_undone || has_rivals || self.now == start, "all is undone, but SAP is not as it was");
                return Ok(());
            }
        }
        Err("undo never comes to an end".into())
    }

    fn change(&mut self, is_killed: bool) -> Result<(), String> {
        let ((tool, input, objects), before) = (self.any_change(), self.now.clone());
        let (sent, published) = (input.to_string(), self.published.clone());
        let (result, entry) = self.call(tool, input, is_killed, &objects)?;
        let [old_marks, marks] =
            [&before, &self.now].map(|it| it.values().flat_map(StoredObject::marks).collect::<BTreeSet<_>>());
        match result {
            Some(result) if result.is_error => {
                require!(objects.len() == 1 || self.now == before, "a set was left half done")
            }
            None if entry.is_none_or(|entry| entry.status != "done") => {}
            _ => {
                let mut new = (1..=self.marks).map(|number| format!("\" vsp {number}"));
                let is_sent = |mark: &String| ["\"", "\\n"].iter().any(|end| sent.contains(&format!("{mark}{end}")));
                require!(
                    new.all(|mark| !is_sent(&mark) || marks.contains(&*mark)),
                    "a text that was sent is not in SAP"
                );
            }
        }
        let mut their_drafts =
            old_marks.into_iter().filter(|mark| mark.contains("COLLEAGUE") && !published.contains(*mark));
        require!(their_drafts.all(|mark| marks.contains(mark)), "a colleague's draft is lost");
        let is_spared = |url: &&str| objects.contains(url) || self.now.get(url) == before.get(url);
        require!(OBJECTS.iter().all(is_spared), "it changed an object that it was not asked to");
        Ok(())
    }

    /// Makes a call, and checks the status that it leaves in the journal. A call that was killed has no result.
    fn call(
        &mut self,
        tool: &str,
        input: Value,
        is_killed: bool,
        objects: &[&'static str],
    ) -> Result<(Option<ToolResult>, Option<JournalEntry>), String> {
        let most = if objects.len() == 1 { 7 } else { 12 };
        let trigger = if is_killed { Trigger::AfterWrites(self.random.usize(1..most)) } else { Trigger::Never };
        let answer = if self.random.bool() { Answer::DroppedBefore } else { Answer::DroppedAfter };
        let (call, held) = self.system.proxy.call_until(&mut self.mcp, (tool, input.clone()), trigger, answer);
        let (result, ending) = if let Some(held) = held {
            SmallSystem::kill(&mut self.mcp);
            drop(held);
            self.system.proxy.end_sessions();
            self.mcp = self.system.vsp.mcp();
            (None, format!("killed, {answer:?} at {:?}", self.system.proxy.take_seen().pop()))
        } else {
            let result = self.mcp.result(call);
            let text = result.text.replace('\n', " ").chars().take(240).collect();
            (Some(result), text)
        };
        let (before, known) = (self.now.clone(), self.entries.len());
        self.note(format!("{tool} {input}\n    => {ending}"));
        self.entries = journal(&mut self.mcp);
        require!(self.system.sap.state()["locks"] == json!([]), "a lock was left");
        require!(self.entries.len() <= known + 1 && !self.entries.iter().any(|it| it.running), "the journal is wrong");

        let (entry, has_changed) = (self.entries.get(known).cloned(), self.now != before);
        let has_succeeded = result.as_ref().is_some_and(|result| !result.is_error);
        let is_true = match entry.as_ref().map(|entry| &*entry.status) {
            None => !has_changed,
            Some("failed" | "put_back") => !has_changed && !has_succeeded,
            // A kill can come after the change, while its tests run.
            Some("done") => has_succeeded || result.is_none(),
            Some("inactive") => has_changed && self.now.values().any(StoredObject::has_draft),
            Some(_) => result.is_none(),
        };
        require!(is_true, "this entry is not true: {entry:?}");
        if let Some(entry) = &entry {
            self.observed.insert(entry.id, Observed { before, after: self.now.clone(), objects: objects.to_vec() });
        }
        Ok((result, entry))
    }

    /// Reads SAP, and logs the step with what it has changed.
    fn note(&mut self, step: String) {
        let before = std::mem::replace(&mut self.now, self.system.read(&OBJECTS));
        self.published.extend(self.now.values().flat_map(StoredObject::active_marks).map(String::from));
        self.log.push(format!("  {step}"));
        for url in OBJECTS.into_iter().filter(|url| self.now.get(url) != before.get(url)) {
            self.log.push(format!("    {}: {:?}", name_of(url), self.now.get(url)));
        }
    }
}
