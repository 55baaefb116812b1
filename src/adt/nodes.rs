//! The repository tree: what a package or a function group holds.

use std::collections::HashSet;

use super::connection::Connection;
use super::request::Request;
use super::search::Reference;
use crate::abap::kind::Kind;
use crate::error::Result;
use crate::xml::{self, Element, Lookup};

#[derive(Debug, Default)]
struct Nodes {
    objects: Vec<Reference>,
    /// Folders that are announced but whose objects were not sent.
    collapsed: Vec<String>,
}

/// Each once. An empty parent and a missing one both give none.
pub async fn children(sap: &Connection, kind: Kind, name: &str) -> Result<Vec<Reference>> {
    let request = Request::ask("repository/nodestructure")
        .query("parent_type", kind.spec().adt_type)
        .query("parent_name", name)
        .query("withShortDescriptions", true);
    let Nodes { mut objects, collapsed } = parse(&sap.send(request.clone()).await?.body)?;
    if !collapsed.is_empty() {
        let keys = Element::abap_data(collapsed.iter().map(|key| Element::new("TV_NODEKEY").text(key)));
        let request = request.body("application/vnd.sap.as+xml; charset=UTF-8; dataname=null", keys);
        objects.extend(parse(&sap.send(request).await?.body)?.objects);
    }
    let mut seen = HashSet::new();
    objects.retain(|object| seen.insert((object.adt_type.clone(), object.name.clone())));
    Ok(objects)
}

fn parse(text: &str) -> Result<Nodes> {
    if text.trim().is_empty() {
        return Ok(Nodes::default());
    }
    let document = xml::parse(text, &["abap"])?;
    let root = document.root_element();
    let objects: Vec<_> = root
        .all_named("SEU_ADT_REPOSITORY_OBJ_NODE")
        .filter(|row| !row.child_text("OBJECT_NAME").is_empty())
        .map(|row| Reference {
            uri: row.child_text("OBJECT_URI").into(),
            adt_type: row.child_text("OBJECT_TYPE").into(),
            name: row.child_text("OBJECT_NAME").into(),
            description: row.child_text("DESCRIPTION").into(),
            package: String::new(),
        })
        .collect();
    let listed: HashSet<_> = objects.iter().map(|object| object.adt_type.as_str()).collect();
    let is_folder_label = |adt_type: &str| adt_type.starts_with("DEVC/") && adt_type != Kind::Package.spec().adt_type;
    let collapsed = root
        .all_named("SEU_ADT_OBJECT_TYPE_INFO")
        .map(|info| (info.child_text("OBJECT_TYPE"), info.child_text("NODE_ID")))
        .filter(|(adt_type, key)| !key.is_empty() && !listed.contains(adt_type) && !is_folder_label(adt_type))
        .map(|(_, key)| key.to_owned())
        .collect();
    Ok(Nodes { objects, collapsed })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings;

    fn recorded(file: &str) -> Nodes {
        parse(&recordings::load(&format!("adt/core/{file}"))).unwrap()
    }

    fn names(nodes: &Nodes) -> Vec<&str> {
        nodes.objects.iter().map(|object| object.name.as_str()).collect()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_listings_give_their_objects_and_collapsed_folders() {
        let packages = recorded("nodestructure-subpackages-758.xml");
        assert_eq!((packages.objects.len(), names(&packages)[0]), (5, "SABP_UNIT_CORE"));
        assert_eq!(packages.objects[0].uri, "/sap/bc/adt/packages/sabp_unit_core");
        assert!(recorded("nodestructure-empty-or-absent-package.txt").objects.is_empty());

        let top = recorded("nodestructure-root-types-only.xml");
        assert_eq!(names(&top), ["$VICTORY_TESTS"]);
        assert_eq!(top.collapsed, ["000005", "000011", "000002"]);
        assert_eq!(
            names(&recorded("nodestructure-expanded.xml")),
            ["ZCL_HELLO_WORLD", "ZIF_HELLO_WORLD", "Z_HELLO_WORLD"]
        );
    }

    #[test]
    fn folder_rows_are_no_objects() {
        let row = |kind: &str, name: &str| {
            format!(
                "<SEU_ADT_REPOSITORY_OBJ_NODE><OBJECT_TYPE>{kind}</OBJECT_TYPE><OBJECT_NAME>{name}</OBJECT_NAME></SEU_ADT_REPOSITORY_OBJ_NODE>"
            )
        };
        let nodes = parse(&format!("<abap>{}{}</abap>", row("DEVC/OC", ""), row("CLAS/OC", "ZCL_A"))).unwrap();
        assert_eq!(names(&nodes), ["ZCL_A"]);
    }
}
