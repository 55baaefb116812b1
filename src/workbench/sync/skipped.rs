//! What a folder and SAP hold that is neither carried nor compared.

use std::collections::{BTreeMap, BTreeSet};

use crate::abap::object::in_file_name;
use crate::text::indented_list;

const SKIPPED: &str = "Skipped, as";

#[derive(Default)]
pub struct Skipped {
    /// Paths, by the words that introduce them.
    files: BTreeMap<String, BTreeSet<String>>,
    /// The same for what SAP holds.
    objects: BTreeMap<String, BTreeSet<String>>,
    /// The names of the objects that have files, by their type, for the types that vsp does not carry.
    kinds: BTreeMap<String, BTreeSet<String>>,
    of_other_kinds: BTreeSet<String>,
}

impl Skipped {
    /// `why` completes "Skipped, as …".
    pub fn file(&mut self, path: &str, why: &str) {
        self.files.entry(format!("{SKIPPED} {why}")).or_default().insert(path.into());
    }

    pub fn part_of_file(&mut self, path: &str, what: &str) {
        self.files.entry(format!("Not carried, and kept in these files: {what}")).or_default().insert(path.into());
    }

    pub fn other_kind(&mut self, path: &str, file_type: &str, name: &str) {
        self.kinds.entry(file_type.to_uppercase()).or_default().insert(name.to_lowercase());
        self.of_other_kinds.insert(path.into());
    }

    /// `why` completes "Left in SAP, as …".
    pub fn in_sap(&mut self, subject: String, why: &str) {
        self.objects.entry(format!("Left in SAP, as {why}")).or_default().insert(subject);
    }

    /// Forgets all but the files that are meant.
    pub fn keep_only(&mut self, is_meant: impl Fn(&str) -> bool) {
        self.objects.clear();
        self.files.values_mut().chain([&mut self.of_other_kinds]).for_each(|paths| paths.retain(|it| is_meant(it)));
        self.files.retain(|_, paths| !paths.is_empty());
        let left: BTreeSet<_> = self.of_other_kinds.iter().map(|path| object_word(path)).collect();
        self.kinds
            .values_mut()
            .for_each(|names| names.retain(|name| left.contains(name) || left.contains(&in_file_name(name))));
        self.kinds.retain(|_, names| !names.is_empty());
    }

    /// The notes on the files that were skipped whole, and whose objects a message of SAP's names.
    pub fn causes_of(&self, message: &str) -> Vec<String> {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '/';
        let words: BTreeSet<_> = message.split(|c| !is_in_name(c)).map(in_file_name).collect();
        let named =
            |paths: &BTreeSet<String>| paths.iter().filter(|it| words.contains(&object_word(it))).cloned().collect();
        let whole = self.files.iter().filter(|(heading, _)| heading.starts_with(SKIPPED));
        let mut groups: Vec<(String, BTreeSet<_>)> =
            whole.map(|(heading, paths)| (heading.clone(), named(paths))).collect();
        groups.insert(0, (format!("{SKIPPED} vsp does not carry their kinds"), named(&self.of_other_kinds)));
        groups.iter().filter(|(_, paths)| !paths.is_empty()).map(|(heading, paths)| note((heading, paths))).collect()
    }

    pub fn paths(&self) -> Vec<String> {
        self.files
            .values()
            .flatten()
            .chain(&self.of_other_kinds)
            .cloned()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    pub fn subjects(&self) -> Vec<String> {
        self.objects.values().flatten().cloned().collect()
    }

    pub fn counts(&self) -> BTreeMap<&str, usize> {
        self.kinds.iter().map(|(kind, names)| (kind.as_str(), names.len())).collect()
    }

    pub fn file_notes(&self) -> Vec<String> {
        let counts: Vec<_> = self.counts().iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        let heading = format!("{SKIPPED} vsp does not carry {}", counts.join(", "));
        let kinds = (!counts.is_empty()).then_some((&heading, &self.of_other_kinds));
        kinds.into_iter().chain(&self.files).map(note).collect()
    }

    pub fn notes(&self) -> Vec<String> {
        self.file_notes().into_iter().chain(self.objects.iter().map(note)).collect()
    }
}

fn note((heading, names): (&String, &BTreeSet<String>)) -> String {
    format!("{heading}:{}", indented_list(names.iter().cloned()))
}

/// The object's name, as the file's name spells it.
fn object_word(path: &str) -> String {
    path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default().to_lowercase()
}
