//! The modules and includes of a function group.

use super::connection::Connection;
use super::{metadata, nodes};
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::{Object, group_program};
use crate::error::{Error, Result};
use crate::xml;

/// From the repository tree, since old releases have no outline of a group.
pub async fn members(sap: &Connection, group: &ObjectName) -> Result<Vec<Object>> {
    let object = Object::new(Kind::FunctionGroup, group.clone());
    let rows = nodes::children(sap, object.kind, group.as_str()).await.map_err(|error| error.context(&object))?;
    let mut members = Vec::new();
    for row in rows.iter().filter(|row| row.name != group_program(group, "SAPL")) {
        if let Some(kind) = Kind::from_adt_type(&row.adt_type).filter(|kind| kind.is_in_group()) {
            let name = ObjectName::new(&row.name).map_err(|error| xml::unexpected(error.message))?;
            members.push(Object::in_group(kind, group.clone(), name));
        }
    }
    if members.is_empty() {
        metadata::read(sap, &object).await?;
        // Every group has includes.
        return Err(Error::sap(format!("{object}: it exists, but SAP lists no parts of it"))
            .hint("Rebuild its object list in SE80, and try again."));
    }
    Ok(members)
}

/// Those that hold someone's text.
pub async fn written_members(sap: &Connection, group: &ObjectName) -> Result<Vec<Object>> {
    let mut members = members(sap, group).await?;
    members.retain(|member| !member.is_generated());
    Ok(members)
}
