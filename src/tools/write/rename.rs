//! RenameObject: a copy under the new name, and the old object deleted once that is active.

use schemars::JsonSchema;
use serde::Deserialize;

use super::WriteOptions;
use crate::abap::document::Presence;
use crate::abap::hash::source_hash;
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, PackageName};
use crate::abap::object::Object;
use crate::abap::rewrite;
use crate::adt::{attachments, fault};
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Tool};
use crate::workbench::change::{Report, Step, Verb};
use crate::workbench::locate;
use crate::workbench::snapshot::{self, Extent};
use crate::workbench::state::ObjectState;

const NAME: &str = "RenameObject";

pub fn tool() -> Tool {
    let description = "Copy an object to a new name, then delete the old one. Code that uses it is not adapted.";
    Tool::new(NAME, description, Effect::destructive(Operation::Delete), rename).route("system", "rename", &[])
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Input {
    /// Such as CLAS/OC or PROG/P
    obj_type: String,
    old_name: ObjectName,
    new_name: ObjectName,
    /// Default: the old object's
    package_name: Option<PackageName>,
    #[serde(flatten)]
    write_options: WriteOptions,
}

async fn rename(call: Call, input: Input) -> Result<Report> {
    let kind: Kind = input.obj_type.parse()?;
    if !kind.has_syntax() || kind.has_members() {
        return Err(Error::not_supported(format!("vsp cannot rename a {kind}")).hint("Rename it in Eclipse or SE80."));
    }
    if input.old_name == input.new_name {
        return Err(Error::invalid("`oldName` and `newName` are the same"));
    }
    let (old, state) = call.job.unless_cancelled(read(&call, kind, input.old_name)).await?;
    let mut copy = Step::new(Verb::Create, Object { name: input.new_name.clone(), ..old.clone() });
    for document in &state.documents {
        let (text, is_source) = (document.latest(), !old.document(document.key).is_live());
        let renamed = is_source.then(|| rewrite::name(text, old.name.as_str(), input.new_name.as_str()));
        copy = copy.write(document.key, renamed.unwrap_or_else(|| text.to_string()));
    }
    copy.attributes = state.attributes.clone();
    copy.attributes.package = input.package_name.or(copy.attributes.package);
    // The texts were read without a lock, so each must be the same under it.
    let documents = old.kind.spec().documents.iter();
    let possible =
        documents.filter(|spec| state.document(spec.key).is_some() || spec.presence == Presence::CreatedOnDemand);
    let removal = possible.fold(Step::new(Verb::Delete, old.clone()), |step, spec| {
        step.expect(spec.key, Some(source_hash(state.latest(spec.key))))
    });
    let mut steps = vec![copy, removal];
    steps.extend(call.job.unless_cancelled(copies_of_dependents(&call, &old, &input.new_name)).await?);
    let mut report = super::run(&call, NAME, steps, input.write_options).await?;
    report.notes.push(format!("Code that uses {} is not adapted: GrepPackages finds it.", old.name));
    Ok(report.with("oldName", old.name).with("newName", input.new_name))
}

async fn read(call: &Call, kind: Kind, name: ObjectName) -> Result<(Object, ObjectState)> {
    let (object, _) = locate::existing(&call.bench, &locate::object(&call.bench, kind, name, None).await?).await?;
    let seen = snapshot::take(&call.bench.sap, &object, &[], Extent::Whole).await?;
    let mut seen = seen.ok_or_else(|| Error::not_found(format!("{object} has just been deleted")))?;
    seen.unusual_attributes.into_iter().for_each(|attributes| seen.state.set(attributes));
    Ok((object, seen.state))
}

/// Its text elements, settings and indexes get the new name too.
async fn copies_of_dependents(call: &Call, old: &Object, new_name: &ObjectName) -> Result<Vec<Step>> {
    let (sap, mut steps) = (&call.bench.sap, Vec::new());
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
