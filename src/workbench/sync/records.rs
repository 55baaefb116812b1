//! All that a working copy knows of its past: the ledger, the base texts, each document's history,
//! and which of SAP's states the user has been shown in a conflict.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::arrival::Arrival;
use super::history::{Arrived, ByDocument, History, Sent, push_bounded};
use super::ledger::{self, Base, Ledger};
use super::merge::merge;
use super::storage::Storage;
use super::working_copy::git_branch;
use crate::abap::hash::source_hash;
use crate::abap::name::PackageName;
use crate::abap::object::Object;
use crate::error::Result;
use crate::workbench::Workbench;
use crate::workbench::change::Options;
use crate::workbench::job::Job;
use crate::workbench::journal::{Entry, Status};

const HISTORY: &str = "history.json";
/// A file of its own, since commands that take no lock write it too.
const SHOWN: &str = "shown.json";

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    /// Such commands take turns in a working copy.
    Change,
}

impl Access {
    pub fn of(options: &Options) -> Self {
        if options.dry_run { Self::Read } else { Self::Change }
    }
}

pub struct Records {
    root: PathBuf,
    pub ledger: Ledger,
    storage: Storage,
    history: ByDocument<History>,
    /// The hash of SAP's text.
    shown: ByDocument<String>,
    /// Newest first.
    journal: Vec<Entry>,
    /// What the first pull brings is no news to any file.
    had_bases: bool,
    branch: Option<String>,
}

impl Records {
    /// `package` may be left out for a folder that has a ledger.
    pub async fn open(
        bench: &Workbench,
        job: &Job,
        root: &Path,
        package: Option<PackageName>,
        access: Access,
    ) -> Result<Self> {
        let storage =
            Storage::open(root, access == Access::Change && root.join(ledger::FILE_NAME).exists(), job).await?;
        let ledger = Ledger::open(root, &bench.system, package)?;
        let history = ByDocument::read(&storage, HISTORY, ledger.tie())?;
        let shown = ByDocument::read(&storage, SHOWN, ledger.tie())?;
        // Without the journal, an undo counts as any edit in SAP.
        let journal = bench.journal.list().await.unwrap_or_default();
        let (had_bases, branch) = (!ledger.files.is_empty(), git_branch(root));
        Ok(Self { root: root.into(), ledger, storage, history, shown, journal, had_bases, branch })
    }

    pub fn base(&self, name: &str) -> Option<&Base> {
        self.ledger.files.get(name)
    }

    /// `None` if there is no base, or only its hash is known.
    pub fn base_text(&self, name: &str) -> Option<String> {
        self.storage.text(&self.base(name)?.file)
    }

    /// Keeps the text if it is the base, of which an older vsp kept only the hash.
    pub fn offer_base_text(&mut self, name: &str, text: &str) {
        if self.base(name).is_some_and(|base| !self.storage.has_text(&base.file) && base.file == source_hash(text)) {
            self.storage.add_text(text);
        }
    }

    fn history(&self, name: &str) -> Option<&History> {
        self.history.documents.get(name)
    }

    fn history_mut(&mut self, name: &str) -> &mut History {
        self.history.documents.entry(name.into()).or_default()
    }

    /// SAP's text, which is `text` as a file, becomes the base. `own` is the edited file that it was merged into.
    pub fn note_arrived(&mut self, name: &str, text: &str, sap_hash: String, own: Option<&str>) -> &mut Base {
        let after = self.storage.add_text(text);
        let first_seen = self.history.documents.get_mut(name).and_then(|history| history.first_seen.take());
        let before = self.base(name).map(|base| base.file.clone()).filter(|hash| !hash.is_empty()).or(first_seen);
        let is_own = self.unconfirmed(name).any(|sent| sent.text == after);
        if before.as_ref() != Some(&after) && !is_own && (before.is_some() || self.had_bases) {
            let own = own.map(|own| self.storage.add_text(own));
            let arrived = Arrived { before, after: after.clone(), own, resolved: None, branch: self.branch.clone() };
            push_bounded(&mut self.history_mut(name).arrived, arrived);
        }
        self.end_conflict(name);
        self.ledger.note(name, after, sap_hash)
    }

    /// Before SAP is touched, so that what a failure leaves there is known as the folder's own.
    pub fn note_sending(&mut self, name: &str, text: &str) {
        let after_change = self.journal.first().map_or(0, |entry| entry.id);
        let sent = Sent { text: self.storage.add_text(text), base: self.base(name).cloned(), after_change };
        let list = &mut self.history_mut(name).sent;
        list.retain(|other| (&other.text, other.after_change) != (&sent.text, after_change));
        push_bounded(list, sent);
    }

    pub fn note_sent(&mut self, name: &str, text: &str, sap_hash: String) {
        self.end_conflict(name);
        self.ledger.note(name, self.storage.add_text(text), sap_hash).is_fetched = false;
    }

    pub fn forget(&mut self, name: &str) {
        self.end_conflict(name);
        self.ledger.files.remove(name);
    }

    pub fn end_conflict(&mut self, name: &str) {
        self.shown.documents.remove(name);
        self.history.documents.get_mut(name).into_iter().for_each(|history| history.is_unresolved = false);
    }

    /// What was sent since the base was set.
    fn unconfirmed(&self, name: &str) -> impl Iterator<Item = &Sent> {
        let base = self.base(name).map(|base| &base.file);
        let sent = self.history(name).into_iter().flat_map(|history| &history.sent);
        sent.filter(move |sent| sent.base.as_ref().map(|base| &base.file) == base)
    }

    /// The texts that a push which failed or was killed may have left in SAP.
    pub fn unconfirmed_texts(&self, name: &str) -> impl Iterator<Item = String> {
        self.unconfirmed(name).filter_map(|sent| self.storage.text(&sent.text))
    }

    /// Takes each push that was undone out of the base, so that what it sent counts as edited here again.
    pub fn follow_undos(&mut self, name: &str, object: &Object) {
        let Some(history) = self.history.documents.get_mut(name) else { return };
        let undone: Vec<_> =
            history.sent.extract_if(.., |sent| is_undone(&self.journal, sent.after_change, object)).collect();
        for sent in undone.into_iter().rev() {
            match (self.base_without(name, &sent), sent.base) {
                (Some(text), _) => {
                    let hash = self.storage.add_text(&text);
                    self.ledger.note(name, hash.clone(), hash);
                }
                (None, Some(earlier)) => drop(self.ledger.files.insert(name.into(), earlier)),
                (None, None) => drop(self.ledger.files.remove(name)),
            }
        }
    }

    /// For a base that has gained other edits since: its text without those that were sent.
    fn base_without(&self, name: &str, sent: &Sent) -> Option<String> {
        let (now, earlier) = (&self.base(name)?.file, &sent.base.as_ref()?.file);
        if now == earlier || *now == sent.text {
            return None;
        }
        let merged = merge(&self.storage.text(&sent.text)?, &self.storage.text(now)?, &self.storage.text(earlier)?);
        merged.is_clean.then_some(merged.text)
    }

    /// A change of one of these objects that was cut short, and not undone.
    pub fn cut_short(&self, is_meant: impl Fn(&str) -> bool) -> Option<i64> {
        let open = self.journal.iter().filter(|entry| entry.status == Status::Uncertain && entry.is_in_force());
        open.into_iter().find(|entry| entry.objects.iter().any(|it| is_meant(&it.object_name))).map(|entry| entry.id)
    }

    /// If the file lacks an edit that came from SAP: the base from before the oldest such edit.
    pub fn base_before_lacked_edit(&self, name: &str, file: &str) -> Option<String> {
        let base = self.base_text(name)?;
        let text = |hash: &Option<String>| hash.as_deref().map_or(Some(String::new()), |hash| self.storage.text(hash));
        self.history(name)?.arrived.iter().find_map(|arrived| {
            let (before, after) = (text(&arrived.before)?, self.storage.text(&arrived.after)?);
            let [own, resolved] = [&arrived.own, &arrived.resolved].map(|hash| self.storage.text(hash.as_deref()?));
            let accepted: Vec<_> = resolved.iter().chain([&base]).map(String::as_str).collect();
            let mut arrival = Arrival::new(&before, &after, own.as_deref());
            if arrived.branch.is_some() && arrived.branch != self.branch {
                arrival.distrust_rewrites();
            }
            arrival.is_lacked_by(file, &accepted).then_some(before)
        })
    }

    /// Whether the document itself came from SAP after the first pull, so that older files do not include it.
    pub fn has_arrived_new(&self, name: &str) -> bool {
        let is_new = |arrived: &Arrived| arrived.before.is_none() && arrived.resolved != Some(source_hash(""));
        self.history(name).is_some_and(|history| history.arrived.iter().any(is_new))
    }

    pub fn is_unresolved(&self, name: &str) -> bool {
        self.history(name).is_some_and(|history| history.is_unresolved)
    }

    pub fn note_unresolved(&mut self, name: &str) {
        self.history_mut(name).is_unresolved = true;
    }

    /// For a conflict without a base: if SAP's text wins, this file is the older one.
    pub fn note_first_seen(&mut self, name: &str, file: &str) {
        self.history_mut(name).first_seen = Some(self.storage.add_text(file));
    }

    /// The file, which is empty if it is gone, has all that it is meant to have of SAP's edits so far.
    pub fn note_resolved(&mut self, name: &str, file: &str) {
        let hash = self.storage.add_text(file);
        self.history_mut(name).arrived.iter_mut().for_each(|arrived| arrived.resolved = Some(hash.clone()));
        self.end_conflict(name);
    }

    pub fn shown(&self, name: &str) -> Option<&str> {
        self.shown.documents.get(name).map(String::as_str)
    }

    pub fn note_shown(&mut self, name: &str, sap_hash: String) {
        self.shown.documents.insert(name.into(), sap_hash);
    }

    /// Whether the user works here, unlike in a checkout that a pipeline only pushes.
    pub fn is_working_copy(&self) -> bool {
        self.ledger.is_pulled && !self.history.is_new
    }

    pub fn save_shown(&self) -> Result<()> {
        self.storage.write_json(SHOWN, &self.shown)
    }

    /// All but the ledger, whose file ties the folder to its package.
    pub fn save_history(&mut self) -> Result<()> {
        self.history.documents.retain(|_, history| !history.is_empty());
        self.storage.save_texts()?;
        self.storage.write_json(HISTORY, &self.history)
    }

    /// In an order in which being killed leaves no base without its text or its history.
    pub fn save(&mut self) -> Result<()> {
        self.save_history()?;
        self.ledger.save(&self.root)?;
        self.save_shown()?;
        let bases = self.ledger.files.values().map(|base| base.file.as_str());
        let needed: BTreeSet<_> = bases.chain(self.history.documents.values().flat_map(History::texts)).collect();
        self.storage.remove_texts_except(&needed);
        Ok(())
    }
}

/// Whether the first change of the object after this one is undone, or its undo was cut short.
fn is_undone(journal: &[Entry], after_change: i64, object: &Object) -> bool {
    let has_object = |entry: &&Entry| {
        entry
            .objects
            .iter()
            .any(|it| it.object_name == object.name.as_str() && it.object_type == object.kind.spec().code)
    };
    journal.iter().take_while(|entry| entry.id > after_change).filter(has_object).last().is_some_and(|change| {
        let is_partial_undo = |other: &Entry| other.undoes == Some(change.id) && other.is_in_force();
        change.undone_by.is_some() || journal.iter().any(is_partial_undo)
    })
}
