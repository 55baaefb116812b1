//! The syntax check, of stored or unsaved text.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;

use super::connection::Connection;
use super::position::Position;
use super::request::{PLAIN_TEXT, Request, encode, media_type};
use super::xml::{self, Element, Lookup};
use super::{metadata, search};
use crate::abap::kind::Kind;
use crate::abap::object::{Object, Part};
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// The source that it is in, without position.
    pub uri: String,
    /// From 1; 0 when SAP gives none.
    pub line: u32,
    /// The column, from 0.
    pub offset: u32,
    /// SAP's letter: E, A or X for errors, W for warnings, I for notes.
    pub severity: String,
    pub text: String,
}

impl Finding {
    pub fn is_error(&self) -> bool {
        is_error(&self.severity)
    }
}

pub fn is_error(severity: &str) -> bool {
    matches!(severity, "E" | "A" | "X")
}

/// Checks `text` as the new content of `part`, or the stored text when there is none. Nothing is saved.
/// A program include needs its `main_program`.
pub async fn check(
    sap: &Connection,
    part: &Part,
    text: Option<&str>,
    main_program: Option<&str>,
) -> Result<Vec<Finding>> {
    let context = main_program.map(|uri| format!("?context={}", encode(uri))).unwrap_or_default();
    // SAP cuts long URIs, so the object is named without its source path.
    let object = Element::new("chkrun:checkObject")
        .attr("adtcore:uri", part.object.uri() + &context)
        .attr("chkrun:version", "inactive");
    let artifact = text.map(|text| {
        let artifact =
            Element::new("chkrun:artifact").attr("chkrun:contentType", PLAIN_TEXT).attr("chkrun:uri", part.uri());
        Element::new("chkrun:artifacts")
            .child(artifact.child(Element::new("chkrun:content").text(BASE64_STANDARD.encode(text))))
    });
    let body = Element::new("chkrun:checkObjectList")
        .attr("xmlns:chkrun", "http://www.sap.com/adt/checkrun")
        .with_core()
        .child(object.children(artifact));
    let request = Request::ask("checkruns")
        .query("reporters", "abapCheckRun")
        .accept(media_type("checkmessages"))
        .body(media_type("checkobjects"), body);
    parse(&sap.send(request).await?.body).map_err(|error| error.context(part))
}

/// The URI of the program that a program include is checked and activated in; `None` for other kinds.
pub async fn main_program(sap: &Connection, object: &Object) -> Result<Option<String>> {
    if object.kind != Kind::Include {
        return Ok(None);
    }
    if let Some(uri) = metadata::read(sap, object).await?.main_program {
        return Ok(Some(uri));
    }
    let reply = sap.send(Request::get(format!("{}/mainprograms", object.uri()))).await?;
    if reply.body.is_empty() {
        return Ok(None);
    }
    Ok(search::parse(&reply.body)?.into_iter().next().map(|program| program.uri))
}

pub fn parse(text: &str) -> Result<Vec<Finding>> {
    let document = xml::parse(text, &["checkRunReports"])?;
    let root = document.root_element();
    // An object that does not exist also comes back without messages.
    if !root.children_named("checkReport").any(|report| report.attr("status") == "processed") {
        let reason = root.child("checkReport").map_or("it sent no report", |report| report.attr("statusText"));
        return Err(
            Error::not_found(format!("SAP did not check it: {reason}")).hint("Only an existing object can be checked.")
        );
    }
    let finding = |message: roxmltree::Node| {
        let Position { uri, line, column } = Position::parse(message.attr("uri"));
        Finding {
            uri,
            line,
            offset: column,
            severity: message.attr("type").into(),
            text: message.attr("shortText").into(),
        }
    };
    Ok(root.all_named("checkMessage").map(finding).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(file: &str) -> Option<Result<Vec<Finding>>> {
        crate::recordings::load(&format!("adt/core/{file}")).map(|text| parse(&text))
    }

    #[test]
    fn recorded_checks_give_their_findings() {
        let Some(clean) = recorded("checkrun-class-clean.xml") else { return };
        assert_eq!(clean.unwrap(), []);

        let findings = recorded("checkrun-class-syntax-error.xml").unwrap().unwrap();
        assert_eq!((findings.len(), findings[0].line, findings[0].offset, findings[0].is_error()), (1, 15, 24, true));

        let findings = recorded("checkrun-two-reporters-table.xml").unwrap().unwrap();
        assert_eq!((findings.len(), findings.iter().filter(|finding| finding.is_error()).count()), (4, 2));
        assert_eq!((findings[0].line, findings[0].offset), (1, 0));

        let error = recorded("checkrun-class-not-processed.xml").unwrap().unwrap_err();
        assert!(error.message.ends_with("Resource CLASS ZMCP_BLD_NOPE_CLS99 does not exist."));
    }

    #[test]
    fn no_report_is_not_a_clean_result() {
        assert!(parse("<checkRunReports/>").is_err());
        assert_eq!(parse(r#"<checkRunReports><checkReport status="processed"/></checkRunReports>"#).unwrap(), []);
    }
}
