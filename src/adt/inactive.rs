//! What is saved but not active: the logon user's objects, and the sign of it in a source's reply.

use roxmltree::Node;
use serde::Serialize;

use super::connection::Connection;
use super::request::{Request, media_type};
use super::source::Source;
use crate::error::Result;
use crate::xml::{self, Lookup};

/// An object or a part of one: a class can give several.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Inactive {
    pub object: InactiveReference,
    /// The task that records it; its `parent_uri` is the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transport: Option<InactiveReference>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InactiveReference {
    pub uri: String,
    pub r#type: String,
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub parent_uri: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub user: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub deleted: bool,
}

/// An ETag starts with a time of 14 digits, and goes on with 000 for a draft and 001 for an active text.
/// `None` for an ETag of any other form.
pub fn is_draft(source: &Source) -> Option<bool> {
    let start = source.etag.as_ref()?.trim_start_matches("W/").trim_start_matches('"').get(..17)?;
    let is_known = start.bytes().all(|byte| byte.is_ascii_digit()) && matches!(&start[14..], "000" | "001");
    is_known.then(|| start.ends_with('0'))
}

pub async fn list(sap: &Connection) -> Result<Vec<Inactive>> {
    let accept = format!("{}, application/xml;q=0.5", media_type("inactivectsobjects.v1"));
    parse(&sap.send(Request::get("activation/inactiveobjects").accept(accept)).await?.body)
}

/// Release 7.50 sends a flat list. Later ones send entries, some of which only name a request.
pub fn parse(text: &str) -> Result<Vec<Inactive>> {
    let document = xml::parse(text, &["inactiveObjects", "objectReferences"])?;
    let root = document.root_element();
    let wrapped =
        |entry: Node, name| entry.child(name).and_then(|wrapper| Some(reference(wrapper.child("ref")?, wrapper)));
    let entries = root.children_named("entry").filter_map(|entry| {
        Some(Inactive { object: wrapped(entry, "object")?, transport: wrapped(entry, "transport") })
    });
    let flat =
        root.children_named("objectReference").map(|node| Inactive { object: reference(node, node), transport: None });
    Ok(entries.chain(flat).collect())
}

fn reference(node: Node, wrapper: Node) -> InactiveReference {
    InactiveReference {
        uri: node.core("uri").into(),
        r#type: node.core("type").into(),
        name: node.core("name").into(),
        parent_uri: node.core("parentUri").into(),
        user: wrapper.attr("user").into(),
        deleted: wrapper.attr("deleted") == "true",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings::load;

    fn by_etag(etag: &str) -> Option<bool> {
        is_draft(&Source { text: String::new(), etag: Some(etag.into()) })
    }

    #[test]
    fn an_etag_of_another_form_tells_nothing() {
        for etag in ["", "20260414131223", "DA39A3EE5E6B4B0D3255BFEF9560", "202604141312230021", "2026041413122ä00011"]
        {
            assert_eq!(by_etag(etag), None, "{etag}");
        }
        assert_eq!(by_etag(r#"W/"202604141312230001""#), Some(true));
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_etags_agree_with_the_version_beside_them() {
        let (mut drafts, mut active) = (0, 0);
        for name in [
            "class-metadata-inactive-behavior-pool",
            "class-metadata-750",
            "class-metadata-816",
            "ddlx-metadata",
            "function-module-metadata",
            "include-metadata-with-context",
            "program-metadata",
            "srvd-metadata",
        ] {
            let text = load(&format!("adt/core/{name}.xml"));
            let document = xml::parse(&text, &[]).unwrap();
            for link in document.descendants().filter(|node| node.attr("rel").ends_with("/relations/source")) {
                let Some(is_draft) = by_etag(link.attr("etag")) else { continue };
                assert_eq!(is_draft, link.parent().unwrap().core("version") == "inactive", "{name}");
                *(if is_draft { &mut drafts } else { &mut active }) += 1;
            }
        }
        assert!(drafts >= 9 && active >= 9, "{drafts} {active}");
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_entries_name_their_task_and_request() {
        for name in ["adt/services/inactive-objects-with-transports.xml", "adt/core/inactive-objects-rich.xml"] {
            let text = load(name);
            let [behavior, view] = &parse(&text).unwrap()[..] else { panic!("{name}") };
            let task = behavior.transport.as_ref().unwrap();
            assert_eq!([&behavior.object.name, &task.name], ["ZC_FbClubTP", "A4HK901087"]);
            assert!(task.parent_uri.ends_with("/A4HK901086"));
            assert!(view.object.name == "ZARC1_TEST" && view.transport.is_none());
        }
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn a_recorded_flat_list_reads_the_same_way() {
        for name in ["adt/services/inactive-objects-flat-750.xml", "adt/core/inactive-objects-flat-750.xml"] {
            let text = load(name);
            let all = parse(&text).unwrap();
            assert_eq!((all.len(), &*all[2].object.name, &*all[2].object.r#type), (4, "ZCL_ARC1_TEST", "CLAS/OC"));
        }
    }
}
