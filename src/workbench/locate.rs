//! From what a user calls an object to the object that SAP has.

use super::Workbench;
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object};
use crate::adt::metadata::{self, Metadata};
use crate::adt::source::{self, Source, Version};
use crate::adt::{fault, search};
use crate::error::{Code, Error, Optional, Result};

/// Only a member of a function group that comes without its group costs a request.
pub async fn object(bench: &Workbench, kind: Kind, name: ObjectName, parent: Option<ObjectName>) -> Result<Object> {
    match (kind, parent) {
        (Kind::Include, Some(group)) => Ok(Object::in_group(Kind::GroupInclude, group, name)),
        (_, Some(group)) if kind.is_in_group() => Ok(Object::in_group(kind, group, name)),
        (_, Some(_)) => Err(Error::invalid(format!("a {kind} has no parent"))
            .hint("`parent` names the function group of a FUNC or INCL.")),
        (_, None) if kind.is_in_group() => find_in_groups(bench, kind, &name).await,
        (_, None) => Ok(Object::new(kind, name)),
    }
}

async fn find_in_groups(bench: &Workbench, kind: Kind, name: &ObjectName) -> Result<Object> {
    let hits = search::named(&bench.sap, name.as_str(), kind).await?;
    let found = hits
        .iter()
        .filter_map(|hit| Object::from_url(&hit.uri).ok())
        .find(|object| object.kind == kind && object.name == *name);
    found.ok_or_else(|| {
        Error::not_found(format!("{kind} {name} was not found in any function group"))
            .hint("Check the name. If it is new or generated, name its function group as `parent`.")
    })
}

/// The object's metadata. Users mix up programs with includes and tables with structures, so the
/// object returned may be of the other kind. It is safe to write to.
pub async fn existing(bench: &Workbench, object: &Object) -> Result<(Object, Metadata)> {
    match metadata::read(&bench.sap, object).await {
        Ok(found) => Ok((object.clone(), found)),
        // Where the service for tables is missing, writing a table as a structure would convert it.
        Err(error) if error.code == Code::NotFound => {
            let other = confused_with(bench, object).await?.ok_or_else(|| error.clone())?;
            let found = metadata::read(&bench.sap, &other).await.map_err(|second| more_telling(error, second))?;
            Ok((other, found))
        }
        Err(error) => Err(error),
    }
}

/// A source, with the same tolerance as [`existing`]; on old releases tables are read as structures.
pub async fn source(bench: &Workbench, document: &Document, version: Version) -> Result<(Document, Source)> {
    match source::read(&bench.sap, document, version).await {
        Ok(found) => Ok((document.clone(), found)),
        Err(error) if matches!(error.code, Code::NotFound | Code::NotSupported) => {
            let other =
                confused_with(bench, &document.object).await?.ok_or_else(|| error.clone())?.document(document.key);
            let found =
                source::read(&bench.sap, &other, version).await.map_err(|second| more_telling(error, second))?;
            Ok((other, found))
        }
        Err(error) => Err(error),
    }
}

/// The object that the caller may have meant.
async fn confused_with(bench: &Workbench, Object { name, kind, .. }: &Object) -> Result<Option<Object>> {
    if *kind == Kind::Include && name.as_str().rsplit('/').next().is_some_and(|base| base.starts_with('L')) {
        return find_in_groups(bench, Kind::GroupInclude, name).await.optional();
    }
    Ok(kind.spec().confused_with.map(|other| Object::new(other, name.clone())))
}

/// A failure to look must not pass for "not there".
fn more_telling(first: Error, second: Error) -> Error {
    let has_first_looked = first.code == Code::NotFound || fault::is_missing_service(&first);
    if fault::is_missing_service(&second) || first.code == second.code || !has_first_looked { first } else { second }
}
