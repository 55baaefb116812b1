//! What a change asks for one object.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::reversal::Reversal;
use crate::abap::document::DocumentKey;
use crate::abap::name::PackageName;
use crate::abap::object::Object;
use crate::adt::create::Attributes;
use crate::adt::metadata::{self, Metadata};
use crate::error::{Code, Error, Result};
use crate::policy::{Operation, Permit};
use crate::workbench::journal::Action;
use crate::workbench::{Workbench, locate};

/// A step, and its object's metadata if that exists.
pub(super) type Found = (Step, Option<Metadata>);

/// Makes a document's new text from the one read under the lock, which is empty for a new object.
pub type Rewrite = Arc<dyn Fn(&str) -> Result<String> + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Create,
    /// Without edits, this activates the object's draft.
    Update,
    Upsert,
    Delete,
}

#[derive(Clone)]
pub struct Step {
    pub object: Object,
    pub verb: Verb,
    /// For a new object, what is left empty gets its usual value. An existing one takes only the description.
    pub attributes: Attributes,
    /// It puts an existing object into the package of `attributes`, and changes nothing else.
    pub(super) is_move: bool,
    pub(super) edits: Vec<(DocumentKey, Rewrite)>,
    /// The documents whose new text is not known until the old one is read.
    pub(super) partly_edited: BTreeSet<DocumentKey>,
    pub(super) expected: Vec<(DocumentKey, String)>,
    pub(super) reverses: Option<Reversal>,
    /// A rollback needs no more than the failed change was allowed.
    pub(super) permit: Option<Permit<Object>>,
    /// Nobody asked for this step: creating or deleting another object needs it.
    pub(super) implied_by: Option<Operation>,
    /// What is wrong with a text that was given whole. It is reported before SAP is asked anything.
    fault: Option<Error>,
}

impl Step {
    pub fn new(verb: Verb, object: Object) -> Self {
        let (attributes, edits, partly_edited, expected) = Default::default();
        let (is_move, reverses, permit, implied_by, fault) = Default::default();
        Self { object, verb, attributes, is_move, edits, partly_edited, expected, reverses, permit, implied_by, fault }
    }

    /// It must be the only step of its change.
    pub fn moving(object: Object, package: PackageName) -> Self {
        Self { is_move: true, ..Self::new(Verb::Update, object).placed(Some(package), None) }
    }

    /// Where a new object goes, and what it is called. A new package goes below `package`.
    #[must_use]
    pub fn placed(mut self, package: Option<PackageName>, description: Option<String>) -> Self {
        self.attributes.package = package;
        self.attributes.description = description.unwrap_or_default();
        self
    }

    /// Replaces a whole document. Its format may keep some of the old one, such as a function module's signature.
    #[must_use]
    pub fn write(mut self, key: DocumentKey, text: String) -> Self {
        let document = self.object.document(key);
        let format = document.format();
        self.fault = self.fault.or(format.accept(&text).err().map(|error| error.context(document)));
        self.edits.push((key, Arc::new(move |old| format.complete(&text, old))));
        self
    }

    pub(super) fn reversing(reversal: Reversal, permit: Option<Permit<Object>>) -> Self {
        let verb = match reversal.record.action() {
            Action::Create => Verb::Delete,
            Action::Update => Verb::Update,
            Action::Delete => Verb::Create,
        };
        let attributes = reversal.record.before.as_ref().map(|state| state.attributes.clone()).unwrap_or_default();
        let step = Self::new(verb, reversal.record.object.clone());
        Self { attributes, is_move: reversal.record.is_move, reverses: Some(reversal), permit, ..step }
    }

    #[must_use]
    pub fn rewrite(mut self, key: DocumentKey, how: impl Fn(&str) -> Result<String> + Send + Sync + 'static) -> Self {
        self.edits.push((key, Arc::new(how)));
        self.partly_edited.insert(key);
        self
    }

    /// Words the error of each edit so far, which `merge` may join with other steps' edits.
    #[must_use]
    pub fn map_edit_errors(mut self, word: impl Fn(Error) -> Error + Clone + Send + Sync + 'static) -> Self {
        for (_, edit) in &mut self.edits {
            let (inner, word) = (edit.clone(), word.clone());
            *edit = Arc::new(move |old| inner(old).map_err(&word));
        }
        self
    }

    /// The document must have this source hash before the change. A missing one has that of the empty text.
    #[must_use]
    pub fn expect(mut self, key: DocumentKey, hash: Option<String>) -> Self {
        self.expected.extend(hash.map(|hash| (key, hash.trim().to_ascii_lowercase())));
        self
    }

    /// The documents that the step names.
    pub(super) fn keys(&self) -> Vec<DocumentKey> {
        let named = self.edits.iter().map(|(key, _)| *key).chain(self.expected.iter().map(|(key, _)| *key));
        named.chain(self.reverses.iter().flat_map(Reversal::keys)).collect()
    }

    /// The group, owner or package that must exist before a new object can.
    pub(super) fn home(&self) -> Option<Object> {
        self.object.holder().or_else(|| self.attributes.package.as_ref().map(Object::package))
    }

    /// Looks the object up, unless its metadata is `known`.
    pub(super) async fn find(mut self, bench: &Workbench, known: Option<Metadata>) -> Result<Found> {
        if let Some(known) = known {
            let known = metadata::with_package(&bench.sap, &self.object, known).await?;
            return Ok((self, Some(known)));
        }
        match locate::existing(bench, &self.object).await {
            // A record names the exact kind, so an object of another kind is not its own.
            Ok((object, _)) if self.reverses.is_some() && object != self.object => Ok((self, None)),
            Ok((object, metadata)) => {
                self.object = object;
                Ok((self, Some(metadata)))
            }
            Err(error) if error.code != Code::NotFound => Err(error),
            Err(error) if matches!(self.verb, Verb::Update | Verb::Delete) && self.reverses.is_none() => Err(error),
            Err(_) => Ok((self, None)),
        }
    }

    pub(super) fn drifted(&self, how: &str) -> Error {
        let error = Error::new(Code::SourceDrift, format!("{} is not as expected: {how}", self.object));
        let error = error.detail("objectUrl", self.object.uri());
        // The way on from an undo depends on the journal.
        if self.reverses.is_some() {
            error
        } else {
            error.hint("Read it again, and base the change on what it holds now.")
        }
    }
}

/// One step for each object, in name order. An object's edits keep their order.
pub(super) fn merge(steps: Vec<Step>) -> Result<Vec<Step>> {
    if steps.len() > 1 && steps.iter().any(|step| step.is_move) {
        return Err(Error::internal("a move was joined with other steps"));
    }
    let mut merged: BTreeMap<Object, Step> = BTreeMap::new();
    for step in steps {
        if let Some(fault) = step.fault {
            return Err(fault);
        }
        let Some(first) = merged.get_mut(&step.object) else {
            merged.insert(step.object.clone(), step);
            continue;
        };
        if (first.verb == Verb::Delete) != (step.verb == Verb::Delete) {
            return Err(Error::invalid(format!("{} cannot be written and deleted in one change", step.object)));
        }
        if step.verb == Verb::Create || (step.verb, first.verb) == (Verb::Upsert, Verb::Update) {
            first.verb = step.verb;
        }
        if first.attributes == Attributes::default() {
            first.attributes = step.attributes;
        } else {
            let Attributes { description, package, .. } = step.attributes;
            first.attributes.package = first.attributes.package.take().or(package);
            if !description.is_empty() {
                first.attributes.description = description;
            }
        }
        first.edits.extend(step.edits);
        first.partly_edited.extend(step.partly_edited);
        first.expected.extend(step.expected);
    }
    Ok(merged.into_values().collect())
}
