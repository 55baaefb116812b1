//! Pairing the texts of two systems as they arrive. Only a text that still waits for its partner is held. No I/O.

use std::collections::{BTreeMap, BTreeSet};

use crate::abap::name::PackageName;
use crate::abap::object::{Document, Object};
use crate::workbench::change::unified;
use crate::workbench::tree::{Found, Gap, Text};

#[derive(Default)]
pub struct Side {
    /// With their packages. A package has the one above it, unless it is the top one.
    pub objects: BTreeMap<Object, Option<PackageName>>,
    /// Objects of kinds that vsp does not know.
    pub others: BTreeSet<String>,
    pub from_tables: BTreeSet<Object>,
    pub with_screens: BTreeSet<Object>,
    /// Texts that SAP sent as drafts although the active ones were asked for.
    pub never_active: BTreeSet<Object>,
    /// By their subjects.
    pub gaps: BTreeMap<String, Gap>,
    /// The objects of which a text has come. The directory may list others that are gone.
    read: BTreeSet<Object>,
    waiting: BTreeMap<Document, String>,
}

#[derive(Default)]
pub struct Matching {
    pub sides: [Side; 2],
    /// The documents whose texts differ in meaning, by their outermost object.
    pub diffs: BTreeMap<Object, BTreeMap<Document, String>>,
    /// The objects that lie in different packages.
    pub package_diffs: BTreeMap<Object, String>,
    /// Texts that differ, but mean the same.
    pub laid_out_anew: usize,
}

impl Side {
    pub fn has(&self, object: &Object) -> bool {
        let is_unread =
            || self.objects.contains_key(object) && (object.kind.is_package() || self.hides(&object.main()));
        self.read.contains(object) || is_unread()
    }

    pub fn add_existing(&mut self, object: Object, package: Option<PackageName>) {
        self.read.insert(object.clone());
        self.objects.insert(object, package);
    }

    pub fn is_listed_whole(&self) -> bool {
        let is_unlisted = |package: &Object| self.gaps.get(&package.to_string()).is_some_and(|gap| !gap.is_unserved());
        !self.objects.keys().filter(|object| object.kind.is_package()).any(is_unlisted)
    }

    /// Whether a gap may be the reason why this document has not come.
    fn hides(&self, document: &Document) -> bool {
        let object = &document.object;
        let subjects = [document.to_string(), object.to_string(), object.outermost().to_string()];
        subjects.iter().any(|subject| self.gaps.contains_key(subject))
    }

    /// The objects of which some part was not read.
    pub fn incomplete(&self) -> impl Iterator<Item = Object> {
        let object = |subject: &String| {
            let (kind, name) = subject.split(" (").next()?.split_once(' ')?;
            let named = Object::new(kind.parse().ok()?, name.parse().ok()?);
            // A subject does not name a member's group.
            let member = self.read.iter().find(|other| (other.kind, &other.name) == (named.kind, &named.name));
            Some(member.unwrap_or(&named).outermost())
        };
        self.gaps.keys().filter_map(object).chain(self.with_screens.union(&self.from_tables).cloned())
    }
}

impl Matching {
    /// The side with fewer texts in waiting, which is the one that lags.
    pub fn lagging_side(&self) -> usize {
        usize::from(self.sides[1].waiting.len() < self.sides[0].waiting.len())
    }

    pub fn take(&mut self, side: usize, found: Found) {
        let own = &mut self.sides[side];
        match found {
            Found::Package(package) => {
                own.objects.extend(package.objects.into_iter().map(|object| (object, Some(package.name.clone()))));
                own.objects.insert(Object::package(&package.name), package.parent);
                own.others.extend(package.others);
            }
            Found::Screens(object) => drop(own.with_screens.insert(object)),
            Found::Gap(gap) => drop(own.gaps.insert(gap.subject.clone(), gap)),
            Found::Text(text) if text.document.object.is_generated() => {}
            Found::Text(Text { document, text, is_draft, .. }) => {
                own.read.extend([document.object.outermost(), document.object.clone()]);
                own.never_active.extend(is_draft.then(|| document.object.clone()));
                match self.sides[1 - side].waiting.remove(&document) {
                    Some(other) if side == 0 => self.compare(document, &text, &other),
                    Some(other) => self.compare(document, &other, &text),
                    None => drop(self.sides[side].waiting.insert(document, text)),
                }
            }
        }
    }

    /// A format's `same` lets its first text leave things out, so it is asked both ways.
    fn compare(&mut self, document: Document, old: &str, new: &str) {
        let diff = if old == new { return } else { unified(&document.file_name(), Some(old), Some(new)) };
        if document.format().same(old, new) && document.format().same(new, old) {
            self.laid_out_anew += usize::from(!diff.is_empty());
        } else {
            self.note(document, diff);
        }
    }

    fn note(&mut self, document: Document, diff: String) {
        self.diffs.entry(document.object.outermost()).or_default().insert(document, diff);
    }

    /// After the last text: one that has no partner is a difference if its object is on both sides, and no gap hides
    /// the partner. Gives the objects for which a gap does.
    pub fn settle(&mut self) -> BTreeSet<Object> {
        let mut hidden = BTreeSet::new();
        for side in [0, 1] {
            for (document, text) in std::mem::take(&mut self.sides[side].waiting) {
                let (other, object) = (&self.sides[1 - side], document.object.outermost());
                let is_empty_part = !document.key.is_main() && text.trim().is_empty();
                if other.hides(&document) {
                    hidden.insert(object);
                } else if other.has(&object) && !is_empty_part {
                    let [old, new] = [0, 1].map(|of| (of == side).then_some(text.as_str()));
                    let diff = unified(&document.file_name(), old, new);
                    self.note(document, diff);
                }
            }
        }
        hidden
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abap::document::DocumentKey;
    use crate::error::Error;

    fn class() -> Object {
        Object::from_url("/sap/bc/adt/oo/classes/zcl_a").unwrap()
    }

    fn text(document: Document, text: &str) -> Found {
        Found::Text(Text { document, package: PackageName::new("$TMP").unwrap(), text: text.into(), is_draft: false })
    }

    #[test]
    fn a_text_without_a_partner_differs_unless_a_gap_hides_the_partner() {
        let tests = class().document(DocumentKey::TestClasses);
        for has_gap in [false, true] {
            let mut matching = Matching::default();
            matching.take(0, text(class().main(), "class a."));
            matching.take(1, text(class().main(), "CLASS  a."));
            matching.take(1, text(tests.clone(), "CLASS ltc."));
            if has_gap {
                matching.take(0, Found::Gap(Gap { subject: tests.to_string(), error: Error::sap("no") }));
            }
            assert_eq!(matching.settle().contains(&class()), has_gap);
            assert_eq!((matching.diffs.is_empty(), matching.laid_out_anew), (has_gap, 1));
            assert_eq!(matching.sides[0].incomplete().count(), usize::from(has_gap));
        }
    }

    #[test]
    fn a_comment_that_sap_could_have_dropped_differs_on_either_side() {
        let source = |comment| format!("CLASS a IMPLEMENTATION.\n{comment}METHOD m.\nENDMETHOD.\nENDCLASS.");
        for side in [0, 1] {
            let mut matching = Matching::default();
            matching.take(side, text(class().main(), &source("\" note\n")));
            matching.take(1 - side, text(class().main(), &source("")));
            assert!(matching.diffs[&class()][&class().main()].contains(["-\" note", "+\" note"][side]));
        }
    }
}
