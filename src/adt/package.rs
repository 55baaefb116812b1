//! What a package holds, also where ADT has no service for packages.

use super::connection::Connection;
use super::request::encode;
use super::search::{self, Reference};
use super::{fault, metadata, nodes};
use crate::abap::kind::Kind;
use crate::abap::name::PackageName;
use crate::abap::object::{ADT_ROOT, Object};
use crate::error::{Error, Result};

/// The package's objects and direct subpackages. A function group is one entry.
pub async fn contents(sap: &Connection, package: &PackageName) -> Result<Vec<Reference>> {
    let objects = nodes::children(sap, Kind::Package, package.as_str()).await?;
    let exists = !objects.is_empty()
        || package.as_str() == "$TMP"
        || is_described(sap, package).await?
        || search::finds(sap, package.as_str(), Kind::Package).await?;
    if !exists {
        return Err(Error::not_found(format!("there is no package {package}"))
            .hint("Check the name with SearchObject (`vsp search`)."));
    }
    Ok(objects)
}

/// Fails if there is no such package. It needs no service for packages.
pub async fn require(sap: &Connection, package: &PackageName) -> Result<()> {
    if package.as_str() == "$TMP" || search::finds(sap, package.as_str(), Kind::Package).await? {
        return Ok(());
    }
    contents(sap, package).await.map(drop)
}

/// The URIs by which other services know these packages, which exist.
pub async fn uris(sap: &Connection, packages: &[&PackageName]) -> Result<Vec<String>> {
    let Some(first) = packages.first() else { return Ok(Vec::new()) };
    let has_service = is_described(sap, first).await?;
    let in_sap_gui =
        |name: &PackageName| format!("{ADT_ROOT}vit/wb/object_type/devck/object_name/{}", encode(name.as_str()));
    Ok(packages.iter().map(|name| if has_service { Object::package(name).uri() } else { in_sap_gui(name) }).collect())
}

/// False where the service is missing. A package that the service does not know is an error.
async fn is_described(sap: &Connection, package: &PackageName) -> Result<bool> {
    match metadata::read(sap, &Object::package(package)).await {
        Err(error) if fault::is_missing_service(&error) => Ok(false),
        outcome => outcome.map(|_| true),
    }
}
