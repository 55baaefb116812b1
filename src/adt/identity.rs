//! Which system this is: who is logged on, and its release.

use serde::Deserialize;

use super::connection::Connection;
use super::fault;
use super::request::{Reply, Request};
use crate::config::expect::Identity;
use crate::error::Result;
use crate::xml::{self, Lookup};

#[derive(Debug, PartialEq, Eq, serde::Serialize)]
pub struct Component {
    pub name: String,
    pub release: String,
    pub level: String,
}

/// `None` where the system is too old to tell.
pub async fn read(sap: &Connection) -> Result<Option<Identity>> {
    parse(sap.send(request()).await)
}

pub(super) fn request() -> Request {
    Request::get("core/http/systeminformation").accept("application/vnd.sap.adt.core.http.systeminformation.v1+json")
}

pub(super) fn parse(outcome: Result<Reply>) -> Result<Option<Identity>> {
    #[derive(Deserialize)]
    struct SystemInformation {
        #[serde(rename = "systemID")]
        system_id: String,
        client: String,
        #[serde(rename = "userName")]
        user: String,
    }
    match outcome {
        Ok(reply) => Ok(serde_json::from_str(&reply.body)
            .ok()
            .map(|SystemInformation { system_id, client, user }| Identity { system_id, client, user })),
        Err(error) if fault::is_missing_service(&error) || matches!(error.status(), Some(404 | 406)) => Ok(None),
        Err(error) => Err(error),
    }
}

pub async fn components(sap: &Connection) -> Result<Vec<Component>> {
    parse_components(&sap.send(Request::get("system/components").accept("application/atom+xml;type=feed")).await?.body)
}

/// An entry's title is `release;package;level;text`.
fn parse_components(text: &str) -> Result<Vec<Component>> {
    let feed = xml::parse(text, &["feed"])?;
    let components = feed.root_element().children_named("entry").map(|entry| {
        let part = |index| entry.child_text("title").split(';').nth(index).unwrap_or_default().trim().to_owned();
        Component { name: entry.child_text("id").to_owned(), release: part(0), level: part(2) }
    });
    Ok(components.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_component_has_its_release_and_level() {
        let feed = r#"<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:entry>
            <a:id>SAP_BASIS</a:id><a:title>758;SAPK-75802INSAPBASIS;0002;SAP Basis</a:title></a:entry></a:feed>"#;
        let basis = Component { name: "SAP_BASIS".into(), release: "758".into(), level: "0002".into() };
        assert_eq!(parse_components(feed).unwrap(), [basis]);
    }
}
