//! An ATC run as SARIF 2.1.0.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Paths;
use crate::error::Error;
use crate::tools::quality::atc::{CheckedObject, Checks, Finding};

/// A namespace's `#` would otherwise start the URI's fragment.
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-');

pub fn write(result: Result<&Checks, &Error>, paths: &Paths) -> String {
    let problems = result.map_or_else(|error| vec![error.to_string()], |checks| checks.errors.clone());
    let tool = if result.is_ok_and(|checks| checks.engine.is_some()) { "abaplint" } else { "ABAP Test Cockpit" };
    let mut run = empty_run(tool, &problems);
    if let Ok(checks) = result {
        let objects = checks.worklist.objects.iter();
        let findings: Vec<_> = objects.flat_map(|object| object.findings.iter().map(move |f| (object, f))).collect();
        let titles: BTreeMap<_, _> =
            findings.iter().map(|(_, finding)| (rule_id(finding), &finding.check_title)).collect();
        let rule = |(id, title): (String, &String)| json!({"id": id, "shortDescription": message(title)});
        run["tool"]["driver"]["rules"] = titles.into_iter().map(rule).collect();
        run["results"] = findings.into_iter().map(|(object, finding)| finding_result(object, finding, paths)).collect();
    }
    document(run)
}

/// It has failed if there are problems.
pub(super) fn empty_run(tool: &str, problems: &[String]) -> Value {
    let notifications: Vec<_> =
        problems.iter().map(|text| json!({"level": "error", "message": message(text)})).collect();
    json!({
        "tool": {"driver": {"name": tool}},
        "invocations": [{"executionSuccessful": problems.is_empty(), "toolExecutionNotifications": notifications}],
        // GitHub's upload refuses a run without this list, even a failed one.
        "results": [],
    })
}

pub(super) fn location(path: &str) -> Value {
    json!({"artifactLocation": {"uri": utf8_percent_encode(path, IN_PATH).to_string()}})
}

pub(super) fn document(run: Value) -> String {
    format!(
        "{:#}\n",
        json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
    )
}

fn rule_id(finding: &Finding) -> String {
    format!("{}/{}", finding.check_id, finding.message_id)
}

pub fn level(finding: &Finding) -> &'static str {
    match finding.priority {
        1 => "error",
        2 => "warning",
        _ => "note",
    }
}

/// For a finding outside any source, abapGit's file for the object's attributes.
pub fn file_name(object: &CheckedObject, finding: &Finding) -> String {
    let kind = object.r#type.split('/').next().unwrap_or_default();
    let of_object = || format!("{}.{kind}.xml", object.name.replace('/', "#")).to_lowercase();
    finding.place.file.clone().unwrap_or_else(of_object)
}

fn finding_result(object: &CheckedObject, finding: &Finding, paths: &Paths) -> Value {
    let mut location = location(paths.of(&file_name(object, finding)));
    if let Some(line) = finding.place.line {
        location["region"] = json!({"startLine": line, "startColumn": finding.place.column.unwrap_or(1)});
    }
    json!({
        "ruleId": rule_id(finding),
        "level": level(finding),
        "message": message(&finding.message_title),
        "locations": [{"physicalLocation": location, "logicalLocations": [{"name": object.name}]}],
        "properties": {"priority": finding.priority, "package": object.package_name},
    })
}

/// SARIF reads `{0}` as a placeholder and `[a](b)` as a link, and findings quote ABAP code.
pub(super) fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({"text": text})
}
