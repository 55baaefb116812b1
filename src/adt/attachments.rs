//! What belongs to an object but is in none of its sources: text elements, settings, indexes and screens.

use super::connection::Connection;
use super::nodes;
use super::request::Request;
use crate::abap::kind::{Kind, Loss};
use crate::abap::name::ObjectName;
use crate::abap::object::{INDEX_SIGN, Object};
use crate::error::Result;
use crate::xml::{self, Lookup};

/// The objects that it owns, of the kinds that are `wanted`.
pub async fn dependents(sap: &Connection, object: &Object, wanted: impl Fn(Kind) -> bool) -> Result<Vec<Object>> {
    let mut found = Vec::from_iter(object.companion().filter(|companion| wanted(companion.kind)));
    if Kind::TableIndex.spec().owner == Some(object.kind) && wanted(Kind::TableIndex) {
        let rows = nodes::children(sap, object.kind, object.name.as_str()).await?;
        for row in rows.iter().filter(|row| row.adt_type == Kind::TableIndex.spec().adt_type) {
            let id = row.name.rsplit([INDEX_SIGN, ' ']).next().unwrap_or_default();
            let name = ObjectName::new(&format!("{}{INDEX_SIGN}{id}", object.name));
            found.push(Object::new(Kind::TableIndex, name.map_err(|error| xml::unexpected(error.message))?));
        }
    }
    Ok(found)
}

/// Whether it has screens, GUI statuses or titles.
pub async fn has_screens(sap: &Connection, object: &Object) -> Result<bool> {
    if !object.kind.spec().lost_on_delete.contains(&Loss::Screens) {
        return Ok(false);
    }
    let request = Request::ask("repository/nodestructure")
        .query("parent_type", object.kind.spec().adt_type)
        .query("parent_name", &object.name);
    lists_screens(&sap.send(request).await?.body)
}

fn lists_screens(text: &str) -> Result<bool> {
    if text.trim().is_empty() {
        return Ok(false);
    }
    let document = xml::parse(text, &["abap"])?;
    let root = document.root_element();
    let rows = root.all_named("SEU_ADT_REPOSITORY_OBJ_NODE");
    let mut listed: Vec<_> = rows.map(|row| (row.child_text("OBJECT_TYPE"), row.child_text("OBJECT_NAME"))).collect();
    listed.retain(|(_, name)| !name.is_empty());
    let is_screen = |adt_type: &str| ["/PS", "/PC", "/PZ"].iter().any(|end| adt_type.ends_with(end));
    // A report's screen 1000 is its selection screen, which SAP generates from the source.
    let is_own =
        |(adt_type, name): &(&str, &str)| is_screen(adt_type) && !(*adt_type == "PROG/PS" && name.ends_with("1000"));
    // SAP may announce a folder without sending what it holds.
    let mut announced = root.all_named("SEU_ADT_OBJECT_TYPE_INFO").map(|folder| folder.child_text("OBJECT_TYPE"));
    Ok(listed.iter().any(is_own)
        || announced.any(|folder| is_screen(folder) && listed.iter().all(|(adt_type, _)| *adt_type != folder)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_a_groups_screen_1000_and_a_closed_folder_count() {
        let has = |element, adt_type| {
            let fields = format!("<OBJECT_TYPE>{adt_type}</OBJECT_TYPE><OBJECT_NAME>1000</OBJECT_NAME>");
            lists_screens(&format!("<abap><{element}>{fields}</{element}></abap>")).unwrap()
        };
        let (row, folder) = ("SEU_ADT_REPOSITORY_OBJ_NODE", "SEU_ADT_OBJECT_TYPE_INFO");
        assert!(has(row, "PROG/PZ") && has(row, "FUGR/PS") && has(folder, "PROG/PS") && !has(folder, "PROG/PD"));
    }

    #[test]
    fn the_selection_screen_is_no_screen_of_its_own() {
        let tree = |name| {
            let row = format!("<OBJECT_TYPE>PROG/PS</OBJECT_TYPE><OBJECT_NAME>{name}</OBJECT_NAME>");
            lists_screens(&format!("<abap><SEU_ADT_REPOSITORY_OBJ_NODE>{row}</SEU_ADT_REPOSITORY_OBJ_NODE></abap>"))
                .unwrap()
        };
        assert_eq!([tree("ZA    0100"), tree("ZA    1000"), tree("")], [true, false, false]);
    }
}
