//! RenameObject: a copy under the new name, and the old object deleted once that is active.

use schemars::JsonSchema;
use serde::Deserialize;

use super::WriteOptions;
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, PackageName};
use crate::abap::rewrite;
use crate::error::{Error, Result};
use crate::policy::Operation;
use crate::tools::{Call, Effect, Tool};
use crate::workbench::change::Report;
use crate::workbench::locate;
use crate::workbench::rename::copy;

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
    let copy = async {
        let named = locate::object(&call.bench, kind, input.old_name, None).await?;
        let (old, _) = locate::existing(&call.bench, &named).await?;
        let state = copy::read(&call.bench, &old).await?;
        let renamed = |key, text: &str| match old.document(key).is_live() {
            true => Ok(text.to_owned()),
            false => Ok(rewrite::name(text, old.name.as_str(), input.new_name.as_str())),
        };
        let steps = copy::steps(&call.bench, (&old, &state), &input.new_name, renamed).await?;
        Ok((old, steps))
    };
    let (old, mut steps) = call.job.unless_cancelled(copy).await?;
    if let Some((copy, package)) = steps.first_mut().zip(input.package_name) {
        copy.attributes.package = Some(package);
    }
    let mut report = super::run(&call, NAME, steps, input.write_options).await?;
    report.notes.push(format!("Code that uses {} is not adapted. RenameWithUses does that.", old.name));
    Ok(report.with("oldName", old.name).with("newName", input.new_name))
}
