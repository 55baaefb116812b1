//! The versions that SAP keeps of a source.

use roxmltree::Node;
use serde::Serialize;

use super::connection::Connection;
use super::request::Request;
use super::{feed, metadata};
use crate::abap::format::{Format, Verbatim};
use crate::abap::kind::{Content, Kind};
use crate::abap::object::{Document, Object};
use crate::error::{Error, Result};
use crate::text::{MAX_TEXT_BYTES, excerpt};
use crate::xml::{self, Lookup};

/// The number of the active version.
pub const ACTIVE: &str = "00000";
/// The number of the inactive version.
pub const DRAFT: &str = "99999";

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Revision {
    /// Of the version's text.
    pub uri: String,
    pub version: String,
    pub version_title: String,
    pub date: String,
    pub author: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub transport: String,
}

/// The newest first.
pub async fn list(sap: &Connection, document: &Document) -> Result<Vec<Revision>> {
    let object = &document.object;
    let linked = match object.kind.spec().content {
        Content::Abap => None,
        _ => linked_feed(object, &metadata::read_xml(sap, object).await?)?,
    };
    let path = match linked {
        Some(path) => path,
        None if object.kind == Kind::Class && document.key.is_main() => {
            format!("{}/includes/main/versions", object.uri())
        }
        None => format!("{}/versions", document.uri()),
    };
    parse(&sap.send(feed::request(path)).await.map_err(|error| error.context(document))?.body)
}

/// Who saved the part's draft, if its list of versions tells.
pub async fn draft_author(sap: &Connection, document: &Document) -> Result<Option<String>> {
    let draft = list(sap, document).await?.into_iter().find(|revision| revision.version == DRAFT);
    Ok(draft.map(|draft| draft.author).filter(|author| !author.is_empty()))
}

/// Links are relative to the object, or with `./` to its collection.
fn linked_feed(object: &Object, metadata: &str) -> Result<Option<String>> {
    let document = xml::parse(metadata, &[])?;
    let link = document.root_element().children_named("link").find(|link| link.attr("rel").ends_with("/versions"));
    Ok(link.map(|link| link.attr("href")).map(|href| match href.strip_prefix("./") {
        Some(rest) => format!("{}/{rest}", object.collection_uri()),
        None if href.starts_with('/') => href.to_owned(),
        None => format!("{}/{href}", object.uri()),
    }))
}

fn parse(text: &str) -> Result<Vec<Revision>> {
    let mut revisions = feed::entries(text, revision)?;
    revisions.sort_by(|a, b| (&b.date, &b.version).cmp(&(&a.date, &a.version)));
    Ok(revisions)
}

fn revision(entry: Node) -> Revision {
    let transport = entry.children_named("link").find(|link| link.attr("rel").ends_with("/transport/request"));
    Revision {
        uri: entry.child("content").map_or("", |content| content.attr("src")).into(),
        version: entry.child_text("id").into(),
        version_title: entry.child_text("title").into(),
        date: entry.child_text("updated").into(),
        author: feed::author(entry),
        transport: transport.map_or("", |link| link.core("name")).into(),
    }
}

pub async fn read(sap: &Connection, uri: &str) -> Result<String> {
    let request =
        Request::get(checked_uri(uri)?).accept("text/plain, application/json;q=0.5").reply_limit(MAX_TEXT_BYTES);
    Ok(String::from(Verbatim.decode(&sap.send(request).await?.body)?))
}

/// Only a version of a source may be read, or this would be a way around the other guards.
fn checked_uri(uri: &str) -> Result<&str> {
    let uri = uri.trim();
    let is_version = uri.rsplit_once("/versions/").is_some_and(|(source, version)| {
        source.starts_with('/')
            && !source.contains(['?', '#'])
            && Document::from_url(source).is_ok()
            && version.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'/')
    });
    if !is_version {
        return Err(Error::invalid(format!("{:?} is not the URI of a version", excerpt(uri, 120)))
            .hint("Use the uri of an entry of GetRevisions."));
    }
    Ok(uri)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings::load;

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_versions_may_lack_title_and_transport() {
        let text = load("adt/services/versions-program-758.xml");
        let [new, old] = &parse(&text).unwrap()[..] else { panic!() };
        assert_eq!([&new.version, &new.author, &new.transport], ["00001", "DEVUSER", "A4HK906289"]);
        assert_eq!([&old.version, &old.version_title, &old.transport], ["00000", "", ""]);
        assert!(checked_uri(&new.uri).is_ok());

        let extension = Object::from_url("/sap/bc/adt/ddic/ddlx/sources/z_test_md_ext_v0").unwrap();
        let feed = linked_feed(&extension, &load("adt/core/ddlx-metadata.xml")).unwrap();
        assert_eq!(feed.unwrap(), format!("{}/versions", extension.main().uri()));
    }

    #[test]
    fn nothing_but_a_version_can_be_read() {
        for uri in [
            "/sap/bc/adt/runtime/dumps",
            "/sap/bc/adt/runtime/dumps?/versions/1",
            "/sap/bc/adt/oo/classes/a?x=/versions/1",
            "/sap/bc/adt/oo/classes/a/versions/../../../../runtime/dumps",
        ] {
            assert!(checked_uri(uri).is_err(), "{uri}");
        }
    }
}
