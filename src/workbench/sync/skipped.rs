//! What a folder and SAP hold that is neither carried nor compared.

use std::collections::{BTreeMap, BTreeSet};

use crate::text::indented_list;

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
        self.files.entry(format!("Skipped, as {why}")).or_default().insert(path.into());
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
        let heading = format!("Skipped, as vsp does not carry {}", counts.join(", "));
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
