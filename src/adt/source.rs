//! Reading source text.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::connection::Connection;
use super::request::{Reply, Request};
use super::{fault, metadata};
use crate::abap::kind::Kind;
use crate::abap::object::Part;
use crate::error::{Error, Optional, Result};
use crate::text::{MAX_TEXT_BYTES, with_lf};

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
    /// With LF line ends.
    pub text: String,
    pub etag: Option<String>,
}

impl From<Reply> for Source {
    fn from(reply: Reply) -> Self {
        // Release 7.40 gives a new object a single NUL.
        let text = if reply.body == "\0" { String::new() } else { with_lf(&reply.body) };
        Self { text, etag: reply.header("etag").map(str::to_owned) }
    }
}

pub fn request(part: &Part, version: Version) -> Request {
    let version = match version {
        Version::Latest => None,
        Version::Active => Some("active"),
        Version::Inactive => Some("inactive"),
    };
    Request::get(part.uri()).query_if("version", version).accept("text/plain").reply_limit(MAX_TEXT_BYTES)
}

pub async fn read(sap: &Connection, part: &Part, version: Version) -> Result<Source> {
    reread(sap, part, version, None).await
}

/// SAP sends the text only if it is no longer the known one.
pub async fn reread(sap: &Connection, part: &Part, version: Version, known: Option<&Source>) -> Result<Source> {
    let mut request = request(part, version);
    if let Some(etag) = known.and_then(|known| known.etag.as_ref()) {
        request = request.header("if-none-match", etag);
    }
    let reply = match sap.send(request).await {
        Err(error) if is_unwritten(sap, part, &error).await? => {
            metadata::read(sap, &part.object).await?;
            return Ok(Source { text: String::new(), etag: None });
        }
        outcome => outcome.map_err(|error| error.context(part))?,
    };
    if reply.status == 304 {
        return known.cloned().ok_or_else(|| Error::sap("SAP answered 304 in place of the source").context(part));
    }
    let source = Source::from(reply);
    if source.text.is_empty() && (part.include.is_none() || source.etag.is_none()) {
        // Some systems answer for a missing object or service with an empty 200.
        metadata::read(sap, &part.object).await?;
    }
    Ok(source)
}

/// SAP refuses to show a new class, with 400 or 500. It counts as empty if it has indeed never been active.
pub async fn is_unwritten(sap: &Connection, part: &Part, error: &Error) -> Result<bool> {
    if part.object.kind != Kind::Class || fault::sap_type(error) != "ExceptionResourceWrongData" {
        return Ok(false);
    }
    let Some(reply) = sap.send(metadata::request(&part.object).query("version", "active")).await.optional()? else {
        return Ok(true);
    };
    Ok(metadata::parse(&reply.body)?.inactive_part(part.include).is_some())
}
