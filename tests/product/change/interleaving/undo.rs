//! An undo, judged by what SAP held around each earlier call.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::{Observed, Run};
use crate::change::oracle::*;

impl Run {
    /// Gives the code of a refusal.
    pub fn undo(&mut self, id: Option<i64>, is_killed: bool) -> Result<Option<String>, String> {
        let (before, old_entries) = (self.now.clone(), self.entries.clone());
        let (result, entry) = self.call("UndoChange", json!({"change_id": id}), is_killed, &[])?;
        let named = result.as_ref().and_then(|result| result.json["undoes"].as_i64());
        let target = id.or(named).or(entry.as_ref().and_then(|entry| entry.undoes));
        if let Some((entry, target)) = entry.as_ref().zip(target) {
            self.observed.get_mut(&entry.id).unwrap().objects = self.observed[&target].objects.clone();
        }
        for (old, new) in old_entries.iter().zip(&self.entries).filter(|(old, new)| old.status != new.status) {
            let own = &self.observed[&new.id];
            let is_true = match (&*new.status, new.undoes) {
                ("failed", _) => own.before == own.after,
                ("done", Some(undone)) => self.require_restored(undone, &before, &old_entries).is_ok(),
                _ => false,
            };
            require!(old.status == "uncertain" && is_true, "{old:?} has wrongly become {}", new.status);
        }
        let Some(result) = result else {
            let Some((entry, target)) = entry.zip(target) else { return Ok(None) };
            self.cases.insert("an undo was killed");
            let listed = self.mcp.call("ListChanges", json!({"change_id": entry.id})).ok().json;
            let drafts = listed["draftDiff"].as_str().unwrap_or_default();
            return self.require_only_own_text_removed(target, &before, drafts).map(|()| None);
        };
        let Some(code) = result.json["code"].as_str() else {
            let target = old_entries.iter().find(|entry| Some(entry.id) == target).unwrap();
            self.require_only_own_text_removed(target.id, &before, "")?;
            self.require_restored(target.id, &before, &old_entries)?;
            require!(self.entries.iter().all(|it| it.id != target.id || !it.is_in_force()), "it is still in force");
            self.cases.extend(entry.map(|_| match target {
                JournalEntry { undoes: Some(_), .. } => "an undo was undone",
                JournalEntry { status, .. } if status == "uncertain" => "undone after a kill",
                _ => "undone",
            }));
            return Ok(None);
        };
        require!(self.now == before, "an undo that failed has changed SAP");
        let is_right = match (code, target) {
            ("NOT_FOUND", None) => !old_entries.iter().any(|entry| entry.is_in_force() && entry.undoes.is_none()),
            ("SOURCE_DRIFT", Some(target)) => self.has_changed_since(target),
            // Another undo has finished this one.
            ("INVALID_INPUT", Some(target)) => {
                let undone = old_entries.iter().find(|entry| entry.id == target).and_then(|entry| entry.undoes);
                old_entries.iter().any(|entry| Some(entry.id) == undone && entry.undone_by > Some(target))
            }
            _ => false,
        };
        require!(is_right, "undo had no reason to refuse");
        self.cases.extend((code == "SOURCE_DRIFT").then_some("refused"));
        Ok(Some(code.into()))
    }

    /// The undos of an entry that were cut short and still stand, oldest first.
    fn unfinished_undos(&self, id: i64, entries: &[JournalEntry]) -> Vec<&Observed> {
        let is_unfinished = |it: &&JournalEntry| it.undoes == Some(id) && it.status != "done" && it.is_in_force();
        entries.iter().filter(is_unfinished).map(|entry| &self.observed[&entry.id]).collect()
    }

    /// Whether anything but the entry's unfinished undos has left one of its objects changed.
    fn has_changed_since(&self, id: i64) -> bool {
        let (own, undos) = (&self.observed[&id], self.unfinished_undos(id, &self.entries));
        let left = [own].into_iter().chain(undos.iter().copied()).map(|call| &call.after);
        let found = undos.iter().map(|undo| &undo.before).chain([&self.now]);
        left.zip(found).any(|(left, found)| own.objects.iter().any(|url| left.get(url) != found.get(url)))
    }

    /// An undo that is killed may have set a draft aside. The history must then show it, in `shown_drafts`.
    fn require_only_own_text_removed(&self, id: i64, before: &Contents, shown_drafts: &str) -> Result<(), String> {
        let own = &self.observed[&id];
        for (url, old) in before {
            let all = |contents: &'_ Contents| -> BTreeSet<String> {
                contents.get(url).into_iter().flat_map(StoredObject::marks).map(String::from).collect()
            };
            let (kept, mut written) = (all(&self.now), all(&own.after));
            // What a later change first activated stays active when that is undone, and goes with this one.
            for later in self.entries.iter().filter(|later| later.id > id && !later.is_in_force()) {
                let Observed { before, after, .. } = &self.observed[&later.id];
                if before.get(url).is_some_and(|object| object.document(MAIN).active.is_empty()) {
                    written.extend(&all(after) - &all(before));
                }
            }
            let may_be_gone = |mark: &str| {
                written.contains(mark) || (self.now.contains_key(url) && shown_drafts.contains(&format!("+{mark}\n")))
            };
            let lost = old.marks().into_iter().find(|mark| !kept.contains(*mark) && !may_be_gone(mark));
            require!(lost.is_none(), "undo removed {lost:?} from {url}, which change {id} did not write");
        }
        Ok(())
    }

    /// All that the entry changed is as it was before it. The rest is so too, or as the undo found it.
    fn require_restored(&self, id: i64, found: &Contents, entries: &[JournalEntry]) -> Result<(), String> {
        let (own, undos) = (&self.observed[&id], self.unfinished_undos(id, entries));
        let [start, left, found, now] = [&own.before, &own.after, found, &self.now].map(parts);
        for key in [&start, &left, &found, &now].into_iter().flat_map(BTreeMap::keys) {
            let mut kept = found.get(key).cloned();
            for undo in undos.iter().rev() {
                if parts(&undo.after).get(key) == kept.as_ref() {
                    kept = parts(&undo.before).remove(key);
                }
            }
            let (start, now) = (start.get(key), now.get(key));
            // SAP cannot take back a first activation, so only the newest text can come back then.
            let is_first_activation = |old: &StoredObject, new: &StoredObject| {
                old.document(MAIN).active.is_empty() && !new.document(MAIN).active.is_empty()
            };
            let stays_active =
                own.before.get(key.0).zip(self.now.get(key.0)).is_some_and(|(old, new)| is_first_activation(old, new));
            let [old, new] = [start, now].map(|versions| versions.cloned().unwrap_or_default());
            // A draft that equals the active text holds nothing, and vsp does not save it again.
            let is_same_but_for_the_flag = old.newest() == old.active && new == Versions { draft: None, ..old.clone() };
            let is_right = now == start
                || is_same_but_for_the_flag
                || (stays_active && old.newest() == new.newest())
                || (start == left.get(key) && now == kept.as_ref());
            require!(is_right, "{key:?} is {now:?} after the undo of change {id}, which found {start:?}");
        }
        Ok(())
    }
}

/// Each document by its object and key. An object's description and package count as one more.
fn parts(contents: &Contents) -> BTreeMap<(&'static str, String), Versions> {
    let of_object = |(url, object): (&&'static str, &StoredObject)| {
        let attributes = Versions { active: format!("{} in {}", object.description, object.package), draft: None };
        let url = *url;
        object
            .documents
            .clone()
            .into_iter()
            .chain([("attributes".into(), attributes)])
            .map(move |(key, part)| ((url, key), part))
    };
    contents.iter().flat_map(of_object).collect()
}
