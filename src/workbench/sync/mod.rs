//! A package tree as a folder of abapGit-named files, kept in step by hashes.
//!
//! Each source is compared three ways: the file, SAP, and what the ledger noted when the two last agreed.

mod checkout;
mod files;
mod layout;
mod ledger;
pub mod pull;
pub mod push;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use self::checkout::{Checkout, File};
use self::layout::Layout;
use self::ledger::{Base, Ledger};
use super::Workbench;
use super::change::unified;
use super::job::Job;
use super::tree::{Found, Package, Scope, Sources, Text};
use crate::abap::hash::source_hash;
use crate::abap::name::PackageName;
use crate::abap::object::Document;
use crate::adt::source::Version;
use crate::error::{Code, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    Added,
    Changed,
    Deleted,
}

/// A source that is not in step. With an edit on both sides it is a conflict.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Below the folder, with `/` between the names.
    pub path: String,
    pub local: Option<Edit>,
    pub sap: Option<Edit>,
}

/// One source, on both sides.
struct Pair {
    /// The ledger's key: abapGit's file name.
    name: String,
    document: Document,
    file: Option<File>,
    /// SAP's text; for a class include perhaps only the template.
    stored: Option<String>,
    difference: Difference,
}

/// A folder beside its package tree.
pub struct Comparison {
    checkout: Checkout,
    ledger: Ledger,
    layout: Layout,
    pairs: Vec<Pair>,
    /// What could not be read in SAP.
    pub gaps: Vec<String>,
    pub notes: Vec<String>,
}

impl Comparison {
    /// `package` may be left out for a folder that has a ledger.
    pub async fn of(bench: &Arc<Workbench>, job: &Job, folder: &Path, package: Option<PackageName>) -> Result<Self> {
        let is_named = package.is_some();
        let root = folder.to_owned();
        let read = tokio::task::spawn_blocking(move || Checkout::read(&root));
        let mut checkout = read.await.map_err(crate::error::Error::internal)??;
        let mut ledger = Ledger::open(folder, &bench.system, package)?;
        let mut tree = Tree::default();
        match tree.read(bench, job, &ledger.package).await {
            // A push can make a local package. A transportable one needs settings that only its owner knows.
            Err(error) if error.code == Code::NotFound && tree.packages.is_empty() && ledger.is_local() => {}
            other => other?,
        }
        // Naming a package that is empty, as after an undo, starts afresh: it has nothing to lose.
        if is_named && !ledger.is_pulled && tree.texts.is_empty() && tree.gaps.is_empty() {
            ledger.files.clear();
        }
        let layout = Layout::new(&ledger.package, &checkout, &tree.packages)?;
        let names: BTreeSet<_> = checkout.files.keys().chain(tree.texts.keys()).cloned().collect();
        let is_whole = tree.gaps.is_empty();
        ledger.files.retain(|name, _| !is_whole || names.contains(name));
        let mut pairs = Vec::new();
        for name in names {
            let (file, text) = (checkout.files.remove(&name), tree.texts.remove(&name));
            let (document, path) = match (&file, &text) {
                (Some(file), Some(text)) => (text.document.clone(), file.path.clone()),
                (Some(file), None) => (file.document.clone(), file.path.clone()),
                (None, Some(text)) => (text.document.clone(), checkout.path_of(layout.folder(&text.package), &name)),
                (None, None) => continue,
            };
            let difference = Difference { path, local: None, sap: None };
            let mut pair = Pair { name, document, file, stored: text.map(|text| text.text), difference };
            // Its file was not looked for, so it must not pass for deleted.
            if pair.file.is_none() && checkout.ignores(&pair.difference.path) {
                ledger.files.remove(&pair.name);
            } else {
                pair.compare_sides(&mut ledger);
            }
            // What was not read must not pass for deleted.
            if !is_whole && pair.difference.sap == Some(Edit::Deleted) {
                pair.difference.sap = None;
            }
            pairs.push(pair);
        }
        pairs.sort_by(|a, b| a.difference.path.cmp(&b.difference.path));
        let gaps = tree.gaps;
        let notes = tree.notes.into_iter().chain(gaps.iter().map(|gap| format!("Not read: {gap}"))).collect();
        Ok(Self { checkout, ledger, layout, pairs, gaps, notes })
    }

    fn differing(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(|pair| !pair.is_in_step())
    }

    pub fn differences(&self) -> Vec<Difference> {
        self.differing().map(|pair| pair.difference.clone()).collect()
    }

    /// Each side's edits as they would reach the other. A conflict leads from SAP's text to the file.
    pub fn diff(&self) -> String {
        let diff = |pair: &Pair| {
            let (file, sap) = (pair.file.as_ref().map(|file| file.text.as_str()), pair.stored_as_file());
            let (old, new) =
                if pair.difference.local.is_some() { (sap.as_deref(), file) } else { (file, sap.as_deref()) };
            unified(&pair.difference.path, old, new)
        };
        self.differing().map(diff).collect()
    }
}

impl Pair {
    fn stored_as_file(&self) -> Option<String> {
        files::as_file(&self.document, self.stored.as_deref()?)
    }

    fn is_in_step(&self) -> bool {
        self.difference.local.is_none() && self.difference.sap.is_none()
    }

    fn is_conflict(&self) -> bool {
        self.difference.local.is_some() && self.difference.sap.is_some()
    }

    /// Finds each side's edit. Where the sides agree, that becomes the new base.
    fn compare_sides(&mut self, ledger: &mut Ledger) {
        let file = self.file.as_ref().map(|file| file.text.as_str());
        let (file_hash, stored_hash) = (file.map(source_hash), self.stored.as_deref().map(source_hash));
        let stored = self.stored_as_file();
        if files::agree(&self.document, file, stored.as_deref()) {
            match file_hash {
                Some(file) => _ = ledger.note(&self.name, file, stored_hash.unwrap_or_else(|| source_hash(""))),
                None => drop(ledger.files.remove(&self.name)),
            }
            return;
        }
        let edit = |base: Option<&str>, now: Option<&str>, exists: bool| match (base, exists) {
            (None, false) => None,
            (None, true) => Some(Edit::Added),
            _ if base == now => None,
            (_, true) => Some(Edit::Changed),
            (_, false) => Some(Edit::Deleted),
        };
        let base = ledger.files.get(&self.name);
        self.difference.local = edit(base.map(|base| base.file.as_str()), file_hash.as_deref(), file.is_some());
        // An empty shell, as a failed creation leaves it, has nothing to lose to a new file.
        let is_shell = base.is_none() && file.is_some() && stored.as_deref().is_some_and(|text| text.trim().is_empty());
        self.difference.sap = edit(base.map(Base::sap), stored_hash.as_deref(), stored.is_some() && !is_shell);
    }
}

/// What SAP holds.
#[derive(Default)]
struct Tree {
    packages: Vec<Package>,
    texts: BTreeMap<String, Text>,
    gaps: Vec<String>,
    notes: Vec<String>,
}

impl Tree {
    async fn read(&mut self, bench: &Arc<Workbench>, job: &Job, top: &PackageName) -> Result<()> {
        let mut sources = Sources::of(bench, Scope::code(vec![top.to_string()]), Version::Latest, job);
        while let Some(found) = sources.next().await? {
            match found {
                Found::Package(package) => self.packages.push(package),
                Found::Text(text) if text.document.object.is_generated() => {}
                Found::Text(text) => drop(self.texts.insert(text.document.file_name(), text)),
                Found::Gap(gap) => self.gaps.push(gap.into_error().message),
            }
        }
        self.notes = sources.notes();
        Ok(())
    }
}

/// Indented paths to follow a message.
fn listed(differences: &[Difference]) -> String {
    crate::text::indented_list(differences.iter().map(|difference| difference.path.clone()))
}
