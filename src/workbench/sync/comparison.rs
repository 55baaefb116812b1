//! A folder beside its package tree.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures_util::FutureExt;

use super::checkout::{Checkout, File};
use super::layout::{Layout, Spelling};
use super::lookup::TypeLookup;
use super::pair::{self, Difference, Edit, Pair, is_companion};
use super::records::{Access, Records};
use super::sap_side::SapSide;
use super::selection::Selection;
use super::{documents, drafts, ledger};
use crate::abap::document::InFolder;
use crate::abap::files::{Context, xml_file_name};
use crate::abap::kind::{Content, Create};
use crate::abap::name::PackageName;
use crate::abap::object::Document;
use crate::error::{Code, Error, Result};
use crate::workbench::Workbench;
use crate::workbench::change::unified;
use crate::workbench::job::Job;
use crate::workbench::tree::Text;

pub struct Comparison {
    pub(super) selection: Selection,
    pub(super) checkout: Checkout,
    pub(super) records: Records,
    pub(super) layout: Layout,
    /// Those of one file follow each other.
    pub(super) pairs: Vec<Pair>,
    /// What SAP holds whose files the folder ignores.
    pub(super) ignored: Vec<Pair>,
    pub(super) lookup: TypeLookup,
    /// The logon language, in which SAP shows and files texts.
    pub(super) language: String,
    /// What could not be read in SAP.
    pub gaps: Vec<String>,
    pub(super) notes: Vec<String>,
}

impl Comparison {
    /// `package` may be left out for a folder that has a ledger.
    pub async fn of(
        bench: &Arc<Workbench>,
        job: &Job,
        selection: Selection,
        package: Option<PackageName>,
        access: Access,
    ) -> Result<Self> {
        Self::with_names(bench, job, selection, package, access, Spelling::AsFolder).await
    }

    pub(super) async fn with_names(
        bench: &Arc<Workbench>,
        job: &Job,
        selection: Selection,
        package: Option<PackageName>,
        access: Access,
        spelling: Spelling,
    ) -> Result<Self> {
        let (bench, root) = (&Arc::new(bench.batched()), selection.root.clone());
        // Inside a working copy, it may be the package of the subfolder.
        let is_inside = !selection.is_whole() && root.join(ledger::FILE_NAME).exists();
        let top = package.clone().filter(|_| !is_inside);
        let is_named = top.is_some();
        let mut records = Records::open(bench, job, &root, top, access).await?;
        let mut checkout =
            tokio::task::spawn_blocking(move || Checkout::read(&root)).await.map_err(Error::internal)??;
        let ledger = &mut records.ledger;
        let mut sap = SapSide::default();
        match sap.read(bench, job, &ledger.package, &mut checkout.skipped).await {
            // A push can make a local package. A transportable one needs settings that only its owner knows.
            Err(error) if error.code == Code::NotFound && sap.packages.is_empty() && ledger.is_local() => {}
            other => other?,
        }
        // Naming a package that is empty, as after an undo, starts afresh: it has nothing to lose.
        let is_empty = sap.is_empty();
        if is_named && !ledger.is_pulled && is_empty {
            ledger.files.clear();
        }
        let layout = Layout::new(&ledger.package, &checkout, &sap.packages, spelling)?;
        if let Some(package) = package.filter(|package| *package != ledger.package) {
            let folder = checkout.path_of(layout.folder(&package), "");
            if selection.paths.iter().any(|path| !format!("{path}/").starts_with(&folder)) || !layout.exists(&package) {
                let message =
                    format!("this is a part of {}, which belongs to {}", checkout.root.display(), ledger.tie());
                return Err(
                    Error::refused(message).hint("Leave the package out, or copy the files to a folder outside.")
                );
            }
        }
        let mut lookup = TypeLookup::default();
        sap.texts.values().for_each(|text| lookup.types.learn(&text.document, &text.text));
        job.unless_cancelled(documents::add_from_xml(bench, &mut checkout, &layout, &mut lookup)).await?;
        let SapSide { texts, gaps, notes, .. } = sap;
        let notes = notes.into_iter().chain(gaps.iter().map(|gap| format!("Not read: {gap}"))).collect();
        let language = bench.system.language.clone();
        let mut all = Self {
            selection,
            checkout,
            records,
            layout,
            pairs: Vec::new(),
            ignored: Vec::new(),
            lookup,
            language,
            gaps,
            notes,
        };
        all.pair_up(texts);
        job.unless_cancelled(all.skip_what_cannot_travel(bench).map(Ok)).await?;
        let inactive = job.unless_cancelled(drafts::inactive_objects(bench)).await?;
        job.unless_cancelled(drafts::mark(bench, &inactive, &mut all.pairs)).await?;
        all.compare(is_empty);
        Ok(all)
    }

    /// Checks the selection, and forgets what was skipped outside it.
    pub fn narrowed(mut self) -> Result<Self> {
        self.selection.require_known(self.pairs.iter().map(|pair| pair.difference.path.as_str()))?;
        if !self.selection.is_whole() {
            self.checkout.skipped.keep_only(|path| self.selection.holds(path));
        }
        Ok(self)
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context { language: &self.language, types: &self.lookup.types }
    }

    fn pair_up(&mut self, mut texts: BTreeMap<String, Text>) {
        let names: BTreeSet<_> = self.checkout.files.keys().chain(texts.keys()).cloned().collect();
        let gone = self.records.ledger.files.keys().filter(|name| self.gaps.is_empty() && !names.contains(*name));
        gone.cloned().collect::<Vec<_>>().iter().for_each(|name| self.records.note_deleted(name));
        let place = |name: &String| match (self.checkout.files.get(name), texts.get(name)) {
            (Some(file), _) => Some((file.path.clone(), file.is_in_xml)),
            (None, text) => text.map(|text| self.place_for(text)),
        };
        let places: Vec<_> = names.iter().map(place).collect();
        for (name, (path, is_in_xml)) in names.into_iter().zip(places.into_iter().flatten()) {
            let (file, text) = (self.checkout.files.remove(&name), texts.remove(&name));
            if let Some((file, text)) = file.as_ref().zip(text.as_ref()) {
                self.note_if_misplaced(file, text);
            }
            let (document, stored) = text.map(|text| (text.document, text.text)).unzip();
            let Some(document) = document.or_else(|| file.as_ref().map(|file| file.document.clone())) else { continue };
            let is_selected = self.selection.holds(&path);
            self.records.follow_undos(&name, &document.object);
            self.pairs.push(Pair { is_in_xml, is_selected, ..Pair::new(document, path, file, stored) });
        }
        self.pairs.sort_by_cached_key(|pair| (pair.difference.path.clone(), pair.document.object.holder().is_some()));
    }

    /// The path of a document that has no file, and whether that is an XML file. It goes beside its object's source.
    fn place_for(&self, Text { document, package, .. }: &Text) -> (String, bool) {
        let is_in_xml = |document: &Document| document.in_folder() == InFolder::Xml;
        let main = document.object.holder().unwrap_or_else(|| document.object.clone()).main();
        let source = self.checkout.files.get(&main.file_name());
        let folder = source.map_or(self.layout.folder(package), |source| &source.folder);
        // A table that is kept as DDL has no XML file for its settings and indexes.
        if !is_in_xml(document) || (is_in_xml(&main) && source.is_some_and(|source| !source.is_in_xml)) {
            return (self.checkout.path_of(folder, &document.file_name()), false);
        }
        (self.xml_path(folder, &xml_file_name(&document.object)), true)
    }

    /// In the spelling of the file that is there.
    pub(super) fn xml_path(&self, folder: &str, name: &str) -> String {
        let path = self.checkout.path_of(folder, name);
        self.checkout.xml.get(&path.to_lowercase()).map_or(path, |xml| xml.path.clone())
    }

    fn note_if_misplaced(&mut self, file: &File, text: &Text) {
        if *self.layout.package(&file.folder) != text.package && !is_companion(&text.document) {
            let why = "SAP has their objects in other packages than their folders': only their content is compared";
            self.checkout.skipped.file(&file.path, why);
        }
        if file.is_in_xml && file.document.object.kind != text.document.object.kind {
            let why = "SAP has them as another kind, such as a table for a structure: only their content is compared";
            self.checkout.skipped.file(&file.path, why);
        }
    }

    /// The language that the folder's texts are in, if that is not the logon language.
    pub(super) fn other_language(&self) -> Option<&str> {
        self.checkout.language.as_deref().filter(|language| !language.eq_ignore_ascii_case(&self.language))
    }

    async fn skip_what_cannot_travel(&mut self, bench: &Workbench) {
        let language =
            self.other_language().map(|it| format!("the folder's texts are in {it}: log on with --language {it}"));
        for pair in std::mem::take(&mut self.pairs) {
            let (kind, is_new) = (pair.document.object.kind, pair.stored.is_none());
            let is_blank =
                pair.file.as_ref().is_some_and(|file| is_companion(&pair.document) && pair.is_initial(&file.text));
            let why = match language.as_deref().filter(|_| pair.is_in_xml) {
                Some(why) => why,
                // Its file was not looked for, so it must not pass for deleted.
                None if pair.file.is_none() && self.checkout.ignores(&pair.difference.path) => {
                    self.records.ledger.files.remove(&pair.name);
                    self.ignored.push(pair);
                    continue;
                }
                None if pair.file.is_none() && self.checkout.foreign_attributes.contains(&pair.name) => continue,
                None if is_new && kind.spec().create == Create::NotSupported => {
                    "vsp can change such objects, but not create them"
                }
                None if is_new && !bench.sap.serves(kind).await => UNSERVED,
                None => {
                    self.pairs.push(pair);
                    continue;
                }
            };
            if !(is_blank && why == UNSERVED) {
                self.checkout.skipped.file(&pair.difference.path, why);
            }
        }
    }

    /// `is_empty` says that SAP's packages hold no objects.
    fn compare(&mut self, is_empty: bool) {
        let context = Context { language: &self.language, types: &self.lookup.types };
        let is_unmet = |pair: &&Pair| {
            let is_written = pair.stored.as_deref().is_some_and(|text| !text.trim().is_empty());
            pair.document.key.is_main()
                && !is_companion(&pair.document)
                && is_written
                && !self.records.ledger.files.contains_key(&pair.name)
                && !pair.holds_unconfirmed_text(&self.records, &context)
        };
        let unmet: BTreeSet<_> = self.pairs.iter().filter(is_unmet).map(|pair| pair.document.object.clone()).collect();
        for pair in &mut self.pairs {
            let (object, is_known) = (&pair.document.object, self.records.ledger.files.contains_key(&pair.name));
            let is_first_meeting = !is_known && unmet.contains(&object.owner_or_self());
            pair.compare_sides(&mut self.records, &context, is_first_meeting);
            // What was not read must not pass for deleted.
            if !self.gaps.is_empty() && pair.difference.sap == Some(Edit::Deleted) {
                pair.difference.sap = None;
            }
            // A package that was made to install a project in takes that project's description. Any other keeps its own.
            if pair.document.object.kind.is_package() && pair.is_conflict() && !is_known {
                (pair.difference.local, pair.difference.sap) = (is_empty.then_some(Edit::Changed), None);
                if !is_empty {
                    let why = "their packages have other descriptions in SAP; `vsp write DEVC` changes those";
                    self.checkout.skipped.file(&pair.difference.path, why);
                }
            }
            if holds_more_than_file(pair, &context) {
                self.checkout
                    .skipped
                    .in_sap(pair.document.to_string(), "their definitions hold more than abapGit's XML does");
            }
        }
    }

    /// Among the selected ones.
    pub(super) fn differing(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(|pair| pair.is_selected && !pair.is_in_step())
    }

    pub fn root(&self) -> &std::path::Path {
        &self.checkout.root
    }

    pub fn differences(&self) -> Vec<Difference> {
        pair::differences(self.differing())
    }

    /// The files that are not carried or compared, in whole or in part.
    pub fn skipped_files(&self) -> Vec<String> {
        self.checkout.skipped.paths()
    }

    /// The same for SAP's objects.
    pub fn skipped_objects(&self) -> Vec<String> {
        self.checkout.skipped.subjects()
    }

    pub fn notes(&self) -> Vec<String> {
        [self.notes.clone(), self.checkout.skipped.notes()].concat()
    }

    /// Each side's edits as they would reach the other. A conflict leads from SAP's text to the file.
    /// A document in an XML file is shown as its canonical text, under that text's name.
    pub fn diff(&self) -> String {
        let diff = |pair: &Pair| {
            let (file, sap) = (pair.text(), pair.stored_as_file(&self.context()));
            let (old, new) =
                if pair.difference.local.is_some() { (sap.as_deref(), file) } else { (file, sap.as_deref()) };
            let path = &pair.difference.path;
            let beside = format!("{}{}", &path[..path.rfind('/').map_or(0, |slash| slash + 1)], pair.name);
            unified(if pair.is_in_xml { &beside } else { path }, old, new)
        };
        self.differing().map(diff).collect()
    }
}

pub(super) const UNSERVED: &str = "this system has no ADT service to write them or a part of them";

/// Whether SAP's DDL says something for which the mapping has no place.
pub(super) fn holds_more_than_file(pair: &Pair, context: &Context) -> bool {
    let (format, is_ddl) = (pair.document.format(), pair.document.object.kind.spec().content == Content::Dictionary);
    pair.stored.as_deref().filter(|_| pair.is_in_xml && is_ddl).is_some_and(|stored| {
        !pair.stored_as_file(context).is_some_and(|file| format.same(&file, stored) || format.same(stored, &file))
    })
}
