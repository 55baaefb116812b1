//! The syntax check of stored or unsaved text.

use base64::prelude::{BASE64_STANDARD, Engine};
use roxmltree::Node;

use super::call::{Call, Reply, media_type};
use super::engine_check;
pub use super::finding::Finding;
use crate::abap::kind::Kind;
use crate::abap::lexer::lex;
use crate::sandbox::address::{noun, source_uri};
use crate::sandbox::export::Overlay;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::problem::Problem;
use crate::sandbox::state::{MAIN, Object};
use crate::sandbox::xml::{self, Lookup, Xml};
use crate::sandbox::{reference_checks, syntax};

const NAMESPACE: &str = "adt/checkrun";

/// The warnings, and at most one error, for each of these includes of the object.
pub fn findings(call: &Call, object: &Object, texts: &[(&str, String)]) -> Outcome<Vec<Finding>> {
    let mut found = Vec::new();
    for (include, text) in texts {
        let syntax::Checked { error, warnings } = syntax::check(call.db, object, include, text)?;
        let error = error.or_else(|| needs_fixed_point(object, text));
        let problems = error.map(|error| ("E", error)).into_iter().chain(warnings.into_iter().map(|one| ("W", one)));
        found.extend(problems.map(|(severity, problem)| Finding {
            uri: format!("{}#start={},{}", source_uri(object, include), problem.line, problem.column),
            text: problem.text,
            severity,
        }));
    }
    Ok(found)
}

/// A host variable with `@` makes ABAP SQL strict.
fn needs_fixed_point(object: &Object, text: &str) -> Option<Problem> {
    let lexed = lex(Some(text).filter(|_| object.attributes.lacks_fixed_point)?);
    let strict = lexed.statements().into_iter().find(|one| one.tokens().any(|token| token.text.starts_with('@')))?;
    let text = "This ABAP SQL statement uses additions that can only be used when fixed point arithmetic is on";
    Some(Problem { line: strict.anchor.line, column: strict.anchor.column, text: text.into() })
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
    let is_active = item.property(NAMESPACE, "version") == "active";
    let unprocessed = |text| Ok(report("abapCheckRun", uri, "notProcessed", text, Vec::new()));
    if !is_active && item.first("artifact").is_none() && call.db.drafts(&object)?.is_empty() {
        let text = "The REPORT/PROGRAM statement is missing, or the program type is INCLUDE.".into();
        let finding = Finding::at_start(&object, text);
        match object.kind {
            Kind::Program | Kind::FunctionGroup => {
                return Ok(report("abapCheckRun", uri, "processed", "", vec![finding]));
            }
            Kind::MetadataExtension => return unprocessed("Error while reading the inactive version"),
            _ => {}
        }
    }
    let mut texts = stored_texts(call, &object, is_active)?;
    for artifact in item.all("artifact") {
        // Release 7.40 acts as a system without Unicode.
        if call.system.release.is_740() && artifact.property(NAMESPACE, "contentType") != "text/plain" {
            return unprocessed("Dirty source: wrong content type");
        }
        let include = call.mapped(artifact.property(NAMESPACE, "uri"))?.include().0.unwrap_or(MAIN);
        let bytes = BASE64_STANDARD.decode(artifact.value("content").split_whitespace().collect::<String>()).ok();
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        texts.retain(|(stored, _)| *stored != include);
        texts.push((include, text.ok_or_else(|| Fault::invalid("The content is not UTF-8 text in base64"))?));
    }
    // A target that is only a draft may yet be activated together with this object.
    let content = texts.first().filter(|_| !object.kind.has_source());
    let unmet = content.map(|(_, text)| reference_checks::first_unmet(call.db, &object, text, |_| true)).transpose()?;
    let mut found = findings(call, &object, &texts)?;
    found.extend(unmet.flatten().map(|text| Finding::at_start(&object, text)));
    if !found.iter().any(Finding::is_error) {
        let unsaved = texts.iter().map(|(include, text)| (object.id, *include, text.as_str())).collect();
        let overlay = Overlay { unsaved, ..Overlay::with_drafts(Vec::new()) };
        found.extend(engine_check::findings(call, &[&object], &overlay)?.into_iter().map(|(_, finding)| finding));
    }
    Ok(report("abapCheckRun", uri, "processed", &format!("Object {} has been checked", object.name), found))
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
