//! An object gets its new name as a copy, and the old one is deleted once that is active.

use crate::abap::document::{DocumentKey, Presence};
use crate::abap::hash::source_hash;
use crate::abap::name::ObjectName;
use crate::abap::object::Object;
use crate::adt::{attachments, fault};
use crate::error::{Error, Result};
use crate::workbench::Workbench;
use crate::workbench::change::{Step, Verb};
use crate::workbench::snapshot::{self, Extent};
use crate::workbench::state::ObjectState;

/// With its attributes document, if that holds anything.
pub async fn read(bench: &Workbench, object: &Object) -> Result<ObjectState> {
    let seen = snapshot::take(&bench.sap, object, &[], Extent::Whole).await?;
    let mut seen = seen.ok_or_else(|| Error::not_found(format!("{object} has just been deleted")))?;
    seen.unusual_attributes.into_iter().for_each(|attributes| seen.state.set(attributes));
    Ok(seen.state)
}

/// The copy comes first. `renamed` gives the new text of each of the object's documents.
pub async fn steps(
    bench: &Workbench,
    (old, state): (&Object, &ObjectState),
    new_name: &ObjectName,
    renamed: impl Fn(DocumentKey, &str) -> Result<String>,
) -> Result<Vec<Step>> {
    let mut copy = Step::new(Verb::Create, Object { name: new_name.clone(), ..old.clone() });
    for document in &state.documents {
        copy = copy.write(document.key, renamed(document.key, document.latest())?);
    }
    copy.attributes = state.attributes.clone();
    // The texts were read without a lock, so each must be the same under it.
    let documents = old.kind.spec().documents.iter();
    let possible =
        documents.filter(|spec| state.document(spec.key).is_some() || spec.presence == Presence::CreatedOnDemand);
    let removal = possible.fold(Step::new(Verb::Delete, old.clone()), |step, spec| {
        step.expect(spec.key, Some(source_hash(state.latest(spec.key))))
    });
    let mut steps = vec![copy, removal];
    steps.extend(copies_of_dependents(bench, old, new_name).await?);
    Ok(steps)
}

/// Its text elements, settings and indexes get the new name too.
async fn copies_of_dependents(bench: &Workbench, old: &Object, new_name: &ObjectName) -> Result<Vec<Step>> {
    let (sap, mut steps) = (&bench.sap, Vec::new());
    for dependent in attachments::dependents(sap, old, |_| true).await? {
        let seen = match snapshot::take(sap, &dependent, &[], Extent::Whole).await {
            // The deletion names what such a system would lose.
            Err(error) if fault::is_missing_service(&error) => None,
            seen => seen?,
        };
        let name = dependent.name.as_str().replacen(old.name.as_str(), new_name.as_str(), 1).parse()?;
        for document in seen.iter().flat_map(|seen| &seen.state.documents) {
            if !dependent.document(document.key).format().is_template(document.latest(), &[]) {
                let copy = Step::new(Verb::Upsert, Object::new(dependent.kind, ObjectName::clone(&name)));
                steps.push(copy.write(document.key, document.latest().to_string()));
                let hash = source_hash(document.latest());
                steps.push(Step::new(Verb::Delete, dependent.clone()).expect(document.key, Some(hash)));
            }
        }
    }
    Ok(steps)
}
