//! Holds what vsp says, in its replies and in its journal, against what SAP holds.

use std::collections::BTreeSet;

use super::fault::{RivalsWork, THEIRS};
use super::operation::{EARLIER_DRAFT, OURS, Operation, Reference};
use crate::change::colleague::THEIR_DESCRIPTION;
use crate::change::oracle::*;
use crate::change::*;
use crate::support::{Mcp, ToolResult};

pub struct Judge<'a> {
    system: &'a SmallSystem,
    operation: Operation,
    reference: &'static Reference,
    /// What SAP held when it was last read.
    now: Contents,
    /// The objects that a rival has written to, as the rival left them.
    contested: Contents,
    /// A rival has changed a document that the operation writes, or an object that it creates or deletes.
    may_refuse: bool,
}

impl<'a> Judge<'a> {
    pub fn new(system: &'a SmallSystem, operation: Operation) -> Self {
        let (now, contested) = Default::default();
        Self { system, operation, reference: operation.reference(), now, contested, may_refuse: false }
    }

    /// False if no object was free.
    pub fn let_rival(&mut self, work: RivalsWork) -> bool {
        let before = self.system.read(self.operation.objects());
        let has_worked = work.carry_out(self.system, self.operation.objects());
        self.read();
        let Reference { start, target, .. } = self.reference;
        self.may_refuse = self.now.iter().any(|(url, now)| match (before.get(url), start.get(url), target.get(url)) {
            (Some(before), Some(start), Some(target)) => now
                .documents
                .keys()
                .any(|key| now.document(key) != before.document(key) && start.document(key) != target.document(key)),
            (before, ..) => before != Some(now),
        });
        self.contested = self.now.clone();
        self.contested.retain(|_, object| object.marks().contains(THEIRS));
        has_worked
    }

    /// For a rival who came before the first write: the change must refuse, or build on their text.
    pub fn expect_no_refusal(&mut self) {
        self.may_refuse = false;
    }

    /// Checks the state that the operation has left. `result` is `None` if it gave no reply.
    pub fn operation(
        &mut self,
        result: Option<&ToolResult>,
        entry: Option<&JournalEntry>,
        is_killed: bool,
    ) -> Result<(), String> {
        self.read();
        let Reference { start, target, .. } = self.reference;
        let status = entry.map_or("failed", |entry| &entry.status);
        let lasting = &active_marks(start) & &active_marks(target);
        require!(lasting.is_subset(&active_marks(&self.now)), "an old text is no longer active");
        // Whoever asks for a delete asks to remove the active text, whoever wrote it. Undo must bring it back.
        let is_asked_for = |url| self.operation.undoes().is_none() && status == "done" && !target.contains_key(url);
        let is_carried_over = self.operation != Operation::Rename || active_marks(&self.now).contains(THEIRS);
        self.require_rivals_text(|url, theirs| is_asked_for(url) && !theirs.has_draft() && is_carried_over)?;

        require!(entry.is_none_or(|entry| !entry.running), "the journal calls it running");
        self.require_true(status)?;
        let is_admitted = result.is_some_and(|result| result.json["code"] == "OUTCOME_UNCERTAIN");
        let is_excused = is_killed || is_admitted || !self.contested.is_empty();
        require!(status != "uncertain" || is_excused, "the journal calls it uncertain, and nobody was told");
        let is_whole = self.is_at(start) || self.is_at(target);
        let may_leave_a_draft = result.is_some() && self.operation.objects().len() == 1;
        require!(is_whole || is_excused || may_leave_a_draft, "it was left half done");
        result.map_or(Ok(()), |result| self.require_true_reply(result, status))
    }

    /// Undoes, and checks that SAP then holds `goal`. False if undo has rightly refused.
    pub fn undo(&mut self, mcp: &mut Mcp, id: Option<i64>, goal: &Contents) -> Result<bool, String> {
        let (before, entries) = (self.now.clone(), journal(mcp));
        let result = mcp.call("UndoChange", json!({"change_id": id}));
        let verdict = self.check_undo(&result, &before, &entries, &journal(mcp), goal);
        verdict.map_err(|failure| format!("{failure}\n  undo {id:?} said: {}\n  before it: {before:?}", result.text))
    }

    fn check_undo(
        &mut self,
        result: &ToolResult,
        before: &Contents,
        old_entries: &[JournalEntry],
        entries: &[JournalEntry],
        goal: &Contents,
    ) -> Result<bool, String> {
        // A status that undo corrects is about the state that undo found.
        for (_, corrected) in old_entries.iter().zip(entries).filter(|(old, new)| old.status != new.status) {
            self.require_true(&corrected.status)?;
        }
        self.read();
        let (added, has_changed) = (&entries[old_entries.len()..], self.now != *before);
        let is_true =
            |entry: &JournalEntry| if has_changed { entry.status == "done" } else { entry.has_left_nothing() };
        require!(added.iter().all(is_true) && (!has_changed || added.len() == 1), "undo is journalled as {added:?}");
        require!(!result.is_error || !has_changed, "an undo that failed has changed SAP");
        let is_refused = result.json["code"] == "SOURCE_DRIFT";
        self.require_rivals_text(|url, _| is_refused && !before.contains_key(url))?;
        if is_refused {
            require!(self.may_refuse, "undo refused, but no rival has changed what it would write");
            return Ok(false);
        }
        require!(!result.is_error || result.json["code"] == "NOT_FOUND", "undo failed");
        require!(self.is_at(goal), "undo did not restore {goal:?}");
        let undone = entries.iter().find(|entry| result.json["undoes"] == entry.id);
        require!(undone.is_none_or(|entry| !entry.is_in_force()), "the journal does not show the undo: {entries:?}");
        Ok(true)
    }

    fn read(&mut self) {
        self.now = self.system.read(self.operation.objects());
    }

    fn require_rivals_text(&self, may_be_gone: impl Fn(&'static str, &StoredObject) -> bool) -> Result<(), String> {
        for (url, theirs) in self.contested.iter().filter(|(url, theirs)| !may_be_gone(url, theirs)) {
            for (key, left) in &theirs.documents {
                let now = self.now.get(url).map(|object| object.document(key)).unwrap_or_default();
                require!(!left.newest().contains(THEIRS) || now.newest().contains(THEIRS), "the rival's text is lost");
                require!(!left.active.contains(THEIRS) || now.active.contains(THEIRS), "the rival's text is inactive");
            }
        }
        Ok(())
    }

    /// For the status of the operation's entry.
    fn require_true(&self, status: &str) -> Result<(), String> {
        let Reference { start, target, .. } = self.reference;
        let holds = match status {
            "failed" | "put_back" => self.is_at(start),
            "done" => self.is_at(target),
            "inactive" => !self.is_at(start) && self.now.values().any(StoredObject::has_draft),
            other => other == "uncertain",
        };
        require!(holds, "the status {status} is not true");
        Ok(())
    }

    fn require_true_reply(&self, result: &ToolResult, status: &str) -> Result<(), String> {
        let Reference { start, target, .. } = self.reference;
        if !result.is_error && result.json["success"] != false {
            require!(status == "done", "a success has the status {status}");
            // SAP publishes a draft that is saved between UNLOCK and the activation.
            let is_published = |(url, theirs): (&&str, &StoredObject)| {
                let is_active = |object: &StoredObject| object.active_marks().contains(THEIRS);
                !is_active(theirs) && self.now.get(url).is_some_and(is_active)
            };
            let is_admitted = result.json["notes"].to_string().contains("their text is active too");
            require!(
                is_admitted || !self.contested.iter().any(is_published),
                "the rival's draft was published silently"
            );
            require!(!is_admitted || active_marks(&self.now).contains(THEIRS), "no text of a rival's is active");
            return Ok(());
        }
        for url in self.operation.objects() {
            let listed = result.json["objects"].as_array().into_iter().flatten().find(|it| it["objectUrl"] == *url);
            let claim = listed.and_then(|it| it["state"].as_str()).unwrap_or("unchanged");
            let now = self.now.get(url);
            let is_inactive = now.is_some_and(StoredObject::has_draft);
            let holds = match claim {
                "unchanged" => self.is_object_at(url, start),
                "active" if self.contested.contains_key(url) => self.is_object_at(url, target),
                "active" => now.map(StoredObject::active_marks) == target.get(url).map(StoredObject::active_marks),
                "deleted" => now.is_none(),
                "inactive" => is_inactive && !self.is_object_at(url, start),
                "empty_shell" => !start.contains_key(url) && now.is_some_and(|now| now.marks().is_empty()),
                "old_text_inactive" => {
                    is_inactive && now.map(StoredObject::marks) == start.get(url).map(|it| it.marks())
                }
                "changed_by_another" => self.contested.contains_key(url),
                _ => result.json["code"] == "OUTCOME_UNCERTAIN",
            };
            require!(holds, "{url} is called {claim}");
        }
        Ok(())
    }

    fn is_at(&self, goal: &Contents) -> bool {
        self.operation.objects().iter().all(|url| self.is_object_at(url, goal))
    }

    /// Exactly so, unless a rival's text is in it. Then it may differ by that, and by what the rival did to a draft.
    fn is_object_at(&self, url: &str, goal: &Contents) -> bool {
        let Some(now) = self.now.get(url).filter(|now| now.marks().contains(THEIRS)) else {
            return self.now.get(url) == goal.get(url);
        };
        let Some(goal) = goal.get(url) else {
            return now.description == THEIR_DESCRIPTION && !now.marks().contains(OURS);
        };
        let is_as_in_goal = |key: &String| {
            let [now, goal] = [now, goal].map(|object| object.document(key));
            let [now, goal] = [now, goal].map(|it| [&it.active, it.newest()].map(without_rivals_lines));
            now.iter().all(|text| goal.contains(text))
        };
        now.description == goal.description && now.documents.keys().chain(goal.documents.keys()).all(is_as_in_goal)
    }
}

fn active_marks(contents: &Contents) -> BTreeSet<&str> {
    contents.values().flat_map(StoredObject::active_marks).collect()
}

/// A rival's editor does not show the user's draft, and so replaces it.
fn without_rivals_lines(text: &str) -> String {
    let lines: Vec<_> = text.lines().filter(|line| ![THEIRS, EARLIER_DRAFT].contains(line)).collect();
    lines.join("\n").trim_end().into()
}
