//! Reading source text.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::connection::Connection;
use super::metadata;
use super::request::{Reply, Request};
use crate::abap::kind::{Activation, Kind};
use crate::abap::object::Document;
use crate::error::{Error, Optional, Result};
use crate::text::MAX_TEXT_BYTES;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Version {
    // The caller's own draft if there is one, otherwise the active text.
    #[default]
    Latest,
    Active,
    // Anyone's draft. SAP answers with the active text when there is none.
    Inactive,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Canonical.
    pub text: String,
    pub etag: Option<String>,
}

pub fn request(document: &Document, version: Version) -> Request {
    let version = match version {
        Version::Latest => None,
        Version::Active => Some("active"),
        Version::Inactive => Some("inactive"),
    };
    let version = version.filter(|_| document.object.kind.spec().activation == Activation::Needed);
    let accept = document.spec().map_or("text/plain", |spec| if spec.is_metadata() { "*/*" } else { spec.media_type });
    Request::get(document.uri()).query_if("version", version).accept(accept).reply_limit(MAX_TEXT_BYTES)
}

pub async fn read(sap: &Connection, document: &Document, version: Version) -> Result<Source> {
    reread(sap, document, version, None).await
}

/// SAP sends the text only if it is no longer the known one.
pub async fn reread(sap: &Connection, document: &Document, version: Version, known: Option<&Source>) -> Result<Source> {
    let mut request = request(document, version);
    if let Some(etag) = known.and_then(|known| known.etag.as_ref()) {
        request = request.header("if-none-match", etag);
    }
    let active_metadata = || sap.send(metadata::request_for_active(&document.object));
    let reply = match sap.send(request).await {
        Err(error) if is_unwritten(document, &error, active_metadata()).await? => {
            metadata::read(sap, &document.object).await?;
            return Ok(Source { text: String::new(), etag: None });
        }
        outcome => outcome.map_err(|error| error.context(document))?,
    };
    if reply.status == 304 {
        return known.cloned().ok_or_else(|| Error::sap("SAP answered 304 in place of the source").context(document));
    }
    let text = document.format().decode(&reply.body).map_err(|error| error.context(document))?;
    let source = Source { text: text.into(), etag: reply.header("etag").map(str::to_owned) };
    let is_typed =
        document.object.owner().is_some() && document.spec().is_some_and(|it| reply.has_media_type(it.media_type));
    if source.text.is_empty() && !is_typed && (document.key.is_main() || source.etag.is_none()) {
        // Some systems answer for a missing object or service with an empty 200.
        metadata::read(sap, &document.object).await?;
    }
    Ok(source)
}

/// SAP refuses to show a new class, with 400 or 500. It counts as empty if it has indeed never been active.
pub async fn is_unwritten(
    document: &Document,
    error: &Error,
    active_metadata: impl Future<Output = Result<Reply>>,
) -> Result<bool> {
    if document.object.kind != Kind::Class || error.sap_type() != "ExceptionResourceWrongData" {
        return Ok(false);
    }
    let Some(reply) = active_metadata.await.optional()? else {
        return Ok(true);
    };
    Ok(metadata::parse(&reply.body)?.inactive_document(document.key).is_some())
}
