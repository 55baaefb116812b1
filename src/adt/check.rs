//! The syntax check, of stored or unsaved text.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;

use super::capabilities::Feature;
use super::connection::Connection;
use super::position::Position;
use super::request::{PLAIN_TEXT, Request, encode, media_type};
use super::{metadata, search};
use crate::abap::kind::Kind;
use crate::abap::object::{Document, Object};
use crate::error::{Code, Error, Result};
use crate::xml::{self, Element, Lookup};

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

/// What to check.
pub struct Subject<'a> {
    pub document: &'a Document,
    /// The part's new content. Without it the stored text is checked.
    pub text: Option<&'a str>,
    /// For a program include.
    pub main_program: Option<&'a str>,
    /// SAP reports false errors for an inactive version that does not exist.
    pub has_draft: bool,
}

/// Checks an existing object. Nothing is saved.
pub async fn check(sap: &Connection, subject: Subject<'_>) -> Result<Vec<Finding>> {
    let names_charset = subject.text.is_some() && !sap.capabilities().lacks(Feature::CharsetInChecks);
    let mut verdict = parse(&sap.send(request(&subject, names_charset)).await?.body);
    // A system without Unicode passes over a text that names its charset.
    if names_charset && verdict.as_ref().is_err_and(|error| error.code == Code::NotSupported) {
        let second = sap.send(request(&subject, false)).await.and_then(|reply| parse(&reply.body));
        if second.is_ok() {
            sap.capabilities().note_lack(Feature::CharsetInChecks);
            verdict = second;
        }
    }
    verdict.map_err(|error| error.context(subject.document))
}

fn request(Subject { document, text, main_program, has_draft }: &Subject, names_charset: bool) -> Request {
    let context = main_program.map(|uri| format!("?context={}", encode(uri))).unwrap_or_default();
    // SAP cuts long URIs, so the object is named without its source path.
    let object = Element::new("chkrun:checkObject")
        .attr("adtcore:uri", document.object.uri() + &context)
        .attr("chkrun:version", if *has_draft { "inactive" } else { "active" });
    let artifact = text.map(|text| {
        let artifact = Element::new("chkrun:artifact")
            .attr("chkrun:contentType", if names_charset { PLAIN_TEXT } else { "text/plain" })
            .attr("chkrun:uri", document.uri());
        Element::new("chkrun:artifacts")
            .child(artifact.child(Element::new("chkrun:content").text(BASE64_STANDARD.encode(text))))
    });
    let body = Element::new("chkrun:checkObjectList")
        .attr("xmlns:chkrun", "http://www.sap.com/adt/checkrun")
        .with_core()
        .child(object.children(artifact));
    Request::ask("checkruns")
        .query("reporters", "abapCheckRun")
        .slow()
        .accept(media_type("checkmessages"))
        .body(media_type("checkobjects"), body)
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
    // What SAP passes over also comes back without messages.
    if !root.children_named("checkReport").any(|report| report.attr("status") == "processed") {
        let reason = root.child("checkReport").map_or("it sent no report", |report| report.attr("statusText"));
        return Err(Error::not_supported(format!("SAP did not check it: {reason}"))
            .hint("An include is checked only once a program names it."));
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

    fn recorded(file: &str) -> Result<Vec<Finding>> {
        parse(&crate::recordings::load(&format!("adt/core/{file}")))
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_checks_give_their_findings() {
        let clean = recorded("checkrun-class-clean.xml");
        assert_eq!(clean.unwrap(), []);

        let findings = recorded("checkrun-class-syntax-error.xml").unwrap();
        assert_eq!((findings.len(), findings[0].line, findings[0].offset, findings[0].is_error()), (1, 15, 24, true));

        let findings = recorded("checkrun-two-reporters-table.xml").unwrap();
        assert_eq!((findings.len(), findings.iter().filter(|finding| finding.is_error()).count()), (4, 2));
        assert_eq!((findings[0].line, findings[0].offset), (1, 0));

        let error = recorded("checkrun-class-not-processed.xml").unwrap_err();
        assert!(error.message.ends_with("Resource CLASS ZMCP_BLD_NOPE_CLS99 does not exist."));
    }

    #[test]
    fn no_report_is_not_a_clean_result() {
        assert!(parse("<checkRunReports/>").is_err());
        assert_eq!(parse(r#"<checkRunReports><checkReport status="processed"/></checkRunReports>"#).unwrap(), []);
    }
}
