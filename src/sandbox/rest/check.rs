//! The syntax check of stored or unsaved text.

use base64::prelude::{BASE64_STANDARD, Engine};
use roxmltree::Node;

use super::address::{noun, source_uri};
use super::call::{Call, Reply, media_type};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{MAIN, Object};
use crate::sandbox::syntax;
use crate::sandbox::xml::{self, Lookup, Xml};

const NAMESPACE: &str = "adt/checkrun";

/// A problem with its place.
pub struct Finding {
    pub uri: String,
    pub text: String,
    /// `E` for an error, `W` for a warning.
    pub severity: &'static str,
}

/// The warnings, and at most one error, for each of these includes of the object.
pub fn findings(call: &Call, object: &Object, texts: Vec<(&str, String)>) -> Outcome<Vec<Finding>> {
    let mut found = Vec::new();
    for (include, text) in texts {
        let syntax::Checked { error, warnings } = syntax::check(call.db, object, include, &text)?;
        let problems = error.map(|error| ("E", error)).into_iter().chain(warnings.into_iter().map(|one| ("W", one)));
        found.extend(problems.map(|(severity, problem)| Finding {
            uri: format!("{}#start={},{}", source_uri(object, include), problem.line, problem.column),
            text: problem.text,
            severity,
        }));
    }
    Ok(found)
}

pub fn stored_texts(call: &Call, object: &Object, active: bool) -> Outcome<Vec<(&'static str, String)>> {
    Ok(call.db.includes(object, active)?.into_iter().map(|(include, source)| (include, source.text)).collect())
}

pub fn run(call: &Call) -> Outcome<Reply> {
    call.require_content(&[media_type("checkobjects")])?;
    let document = call.document()?;
    let mut reports = Xml::new("chkrun:checkRunReports").namespace("chkrun", NAMESPACE);
    for item in xml::root(&document, NAMESPACE, "checkObjectList")?.all("checkObject") {
        reports = reports.child(check_object(call, item)?);
    }
    call.reply(&media_type("checkmessages"), &reports)
}

fn check_object(call: &Call, item: Node) -> Outcome<Xml> {
    let uri = item.core("uri");
    let address = call.mapped(uri)?;
    let Some(object) = call.find(&address)? else {
        let text = format!("Resource {} {} does not exist.", noun(address.kind), address.name);
        return Ok(report("abapCheckRun", uri, "notProcessed", &text, Vec::new()));
    };
    let mut texts = stored_texts(call, &object, item.property(NAMESPACE, "version") == "active")?;
    for artifact in item.all("artifact") {
        let include = call.mapped(artifact.property(NAMESPACE, "uri"))?.include().0.unwrap_or(MAIN);
        let bytes = BASE64_STANDARD.decode(artifact.value("content").split_whitespace().collect::<String>()).ok();
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        texts.retain(|(stored, _)| *stored != include);
        texts.push((include, text.ok_or_else(|| Fault::invalid("The content is not UTF-8 text in base64"))?));
    }
    let text = format!("Object {} has been checked", object.name);
    Ok(report("abapCheckRun", uri, "processed", &text, findings(call, &object, texts)?))
}

/// A clean report has no message list at all.
pub fn report(reporter: &str, uri: &str, status: &str, text: &str, findings: Vec<Finding>) -> Xml {
    let messages = findings.iter().map(|Finding { uri, text, severity }| {
        Xml::new("chkrun:checkMessage")
            .attr("chkrun:uri", uri)
            .attr("chkrun:type", severity)
            .attr("chkrun:shortText", text)
    });
    Xml::new("chkrun:checkReport")
        .attr("chkrun:reporter", reporter)
        .attr("chkrun:triggeringUri", uri)
        .attr("chkrun:status", status)
        .attr("chkrun:statusText", text)
        .children((!findings.is_empty()).then(|| Xml::new("chkrun:checkMessageList").children(messages)))
}
