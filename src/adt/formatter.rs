//! The pretty printer and the logon user's settings for it.

use http::Method;
use serde::Serialize;

use super::connection::Connection;
use super::request::{PLAIN_TEXT, Request};
use crate::abap::format::{Format, Verbatim};
use crate::error::{Error, Result};
use crate::policy::{FormatterChange, Permit};
use crate::xml::{self, Element, Lookup};

const SETTINGS: &str = "abapsource/prettyprinter/settings";

#[derive(Debug, Serialize)]
pub struct FormatterSettings {
    pub indentation: bool,
    pub style: String,
}

/// Nothing is saved.
pub async fn format(sap: &Connection, source: &str) -> Result<String> {
    let request = Request::ask("abapsource/prettyprinter").accept("text/plain").body(PLAIN_TEXT, source);
    let formatted = String::from(Verbatim.decode(&sap.send(request).await?.body)?);
    if formatted.trim().is_empty() && !source.trim().is_empty() {
        return Err(
            Error::not_supported("SAP's pretty printer answered with no text").hint("Keep the source as it is.")
        );
    }
    Ok(formatted)
}

pub async fn settings(sap: &Connection) -> Result<FormatterSettings> {
    let reply = sap.send(Request::get(SETTINGS)).await?;
    let document = xml::parse(&reply.body, &["PrettyPrinterSettings"])?;
    let root = document.root_element();
    Ok(FormatterSettings { indentation: root.attr("indentation") == "true", style: root.attr("style").into() })
}

pub async fn set(sap: &Connection, permit: &Permit<FormatterChange>, settings: &FormatterSettings) -> Result<()> {
    let body = Element::new("p:PrettyPrinterSettings")
        .attr("xmlns:p", "http://www.sap.com/adt/prettyprintersettings")
        .attr("p:indentation", settings.indentation)
        .attr("p:style", &settings.style);
    sap.send(Request::change(permit, Method::PUT, SETTINGS).body("application/*", body)).await.map(drop)
}
