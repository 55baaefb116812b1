//! What a change asks for one object.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::prepare::storable;
use super::undo::Reversal;
use crate::abap::kind::Kind;
use crate::abap::name::PackageName;
use crate::abap::object::Object;
use crate::abap::signature;
use crate::adt::create::Attributes;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::workbench::snapshot::Include;

/// Makes a part's new text from the one read under the lock, which is empty for a new object.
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
    /// For an object that has to be created. What is left empty gets its usual value.
    pub attributes: Attributes,
    pub(super) edits: Vec<(Include, Rewrite)>,
    pub(super) expected: Vec<(Include, String)>,
    pub(super) reverses: Option<Reversal>,
    /// Nobody asked for this step: creating or deleting another object needs it.
    pub(super) implied_by: Option<Operation>,
    /// What is wrong with a text that was given whole. It is reported before SAP is asked anything.
    fault: Option<Error>,
}

impl Step {
    pub fn new(verb: Verb, object: Object) -> Self {
        let (attributes, edits, expected) = Default::default();
        Self { object, verb, attributes, edits, expected, reverses: None, implied_by: None, fault: None }
    }

    /// Where a new object goes, and what it is called. A new package goes below `package`.
    #[must_use]
    pub fn placed(mut self, package: Option<PackageName>, description: Option<String>) -> Self {
        self.attributes.package = package;
        self.attributes.description = description.unwrap_or_default();
        self
    }

    /// A function module keeps its signature if the text has none, and may have it in abapGit's form.
    #[must_use]
    pub fn write(mut self, include: Include, text: String) -> Self {
        let kind = self.object.kind;
        let fault = storable(kind, &text).err().map(|error| error.context(self.object.part(include)));
        self.fault = self.fault.or(fault);
        self.rewrite(include, move |old| match kind {
            Kind::FunctionModule => signature::complete(old, &storable(kind, &text)?),
            _ => Ok(text.clone()),
        })
    }

    pub(super) fn reversing(self, reversal: Option<Reversal>) -> Self {
        Self { reverses: reversal, ..self }
    }

    #[must_use]
    pub fn rewrite(mut self, include: Include, how: impl Fn(&str) -> Result<String> + Send + Sync + 'static) -> Self {
        self.edits.push((include, Arc::new(how)));
        self
    }

    /// The part must have this source hash before the change. A missing part has that of the empty text.
    #[must_use]
    pub fn expect(mut self, include: Include, hash: Option<String>) -> Self {
        self.expected.extend(hash.map(|hash| (include, hash.trim().to_ascii_lowercase())));
        self
    }

    /// The parts that the step names.
    pub(super) fn includes(&self) -> Vec<Include> {
        let restored = self.reverses.iter().flat_map(|reversal| reversal.record.includes());
        let edited = self.edits.iter().map(|(include, _)| *include);
        edited.chain(self.expected.iter().map(|(include, _)| *include)).chain(restored).collect()
    }
}

/// One step for each object, in name order. An object's edits keep their order.
pub(super) fn merge(steps: Vec<Step>) -> Result<Vec<Step>> {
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
        if step.verb == Verb::Create {
            first.verb = Verb::Create;
        }
        if first.attributes == Attributes::default() {
            first.attributes = step.attributes;
        }
        first.edits.extend(step.edits);
        first.expected.extend(step.expected);
    }
    Ok(merged.into_values().collect())
}
