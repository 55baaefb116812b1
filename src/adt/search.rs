//! Finding objects by name.

use roxmltree::Node;

use super::connection::Connection;
use super::request::Request;
use crate::abap::kind::Kind;
use crate::abap::name::{ObjectName, PackageName};
use crate::abap::object::Object;
use crate::error::Result;
use crate::xml::{self, Lookup};

/// More objects than ever share one name.
const MAX_NAMESAKES: usize = 50;

/// An `adtcore:objectReference`. Only `uri` is always there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reference {
    pub uri: String,
    pub adt_type: String,
    pub name: String,
    pub package: String,
    pub description: String,
}

impl Reference {
    pub fn from_node(node: Node) -> Self {
        // Old releases append the kind, as in "T000 (Database Table)".
        let name = node.core("name").split(" (").next().unwrap_or_default();
        Self {
            uri: node.core("uri").into(),
            adt_type: node.core("type").into(),
            name: name.into(),
            package: node.core("packageName").into(),
            description: node.core("description").into(),
        }
    }
}

/// SAP gives no total, so a full page means that there may be more. Its type filter is loose.
pub async fn search(sap: &Connection, mask: &str, adt_type: Option<&str>, max: usize) -> Result<Vec<Reference>> {
    search_in(sap, None, mask, adt_type, max).await
}

/// Only in one package, if one is named. SAP ignores the package when it looks for packages.
pub async fn search_in(
    sap: &Connection,
    package: Option<&PackageName>,
    mask: &str,
    adt_type: Option<&str>,
    max: usize,
) -> Result<Vec<Reference>> {
    let request = Request::get("repository/informationsystem/search")
        .query("operation", "quickSearch")
        .query("query", mask)
        .query("maxResults", max)
        .query_if("packageName", package)
        // The type of a group's includes matches nothing.
        .query_if("objectType", adt_type.filter(|wanted| *wanted != Kind::GroupInclude.spec().adt_type));
    parse(&sap.send(request).await?.body)
}

/// The hits with exactly this name, of this kind and of those that SAP's filter lets through.
pub async fn named(sap: &Connection, name: &str, kind: Kind) -> Result<Vec<Reference>> {
    let mut hits = search(sap, name, Some(kind.spec().adt_type), MAX_NAMESAKES).await?;
    hits.retain(|hit| hit.name.eq_ignore_ascii_case(name));
    Ok(hits)
}

/// The hits with exactly this name, of any type.
pub async fn all_named(sap: &Connection, name: &ObjectName) -> Result<Vec<Reference>> {
    let mut hits = search(sap, name.as_str(), None, MAX_NAMESAKES).await?;
    hits.retain(|hit| hit.name.eq_ignore_ascii_case(name.as_str()));
    Ok(hits)
}

/// The objects with exactly this name, of the kinds that vsp knows.
pub async fn namesakes(sap: &Connection, name: &ObjectName) -> Result<Vec<Object>> {
    let kinds = all_named(sap, name).await?.into_iter().filter_map(|hit| Kind::from_adt_type(&hit.adt_type));
    Ok(kinds.filter(|kind| !kind.is_in_group()).map(|kind| Object::new(kind, name.clone())).collect())
}

/// Whether the search knows an object of this name and kind.
pub async fn finds(sap: &Connection, name: &str, kind: Kind) -> Result<bool> {
    Ok(named(sap, name, kind).await?.iter().any(|hit| hit.adt_type == kind.spec().adt_type))
}

pub fn parse(text: &str) -> Result<Vec<Reference>> {
    let document = xml::parse(text, &["objectReferences"])?;
    Ok(document.root_element().children_named("objectReference").map(Reference::from_node).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings;

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_hits_mix_kinds() {
        let text = recordings::load("adt/core/search-package-contents.xml");
        let hits = parse(&text).unwrap();
        assert_eq!(hits.len(), 17);
        assert!(hits.iter().any(|hit| hit.adt_type == "SUSH"));
        assert!(hits.iter().any(|hit| hit.name == "ZDM_TASK" && hit.adt_type == "TABL/DT"));

        let hits = parse(&recordings::load("adt/core/search-function-module.xml")).unwrap();
        assert_eq!(hits.iter().map(|hit| hit.adt_type.as_str()).collect::<Vec<_>>(), ["FUGR/FF", "SUSH"]);
        let module = crate::abap::object::Object::from_url(&hits[0].uri).unwrap();
        assert_eq!(module.group.unwrap().as_str(), "ZFG_HELLO_WORLD");
    }

    #[test]
    fn an_old_release_s_label_is_not_part_of_the_name() {
        let text = format!(
            r#"<c:objectReferences xmlns:c="{}"><c:objectReference c:name="T000 (Database Table)"/></c:objectReferences>"#,
            xml::CORE
        );
        assert_eq!(parse(&text).unwrap()[0].name, "T000");
    }
}
