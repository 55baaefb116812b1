//! abaplint's findings as SARIF 2.1.0.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Paths;
use super::sarif::{document, empty_run, location, message};
use crate::error::Error;
use crate::tools::quality::lint::Linted;
use crate::workbench::lint::Finding;

pub fn write(result: Result<&Linted, &Error>, paths: &Paths) -> String {
    let problems = result.map_or_else(|error| vec![error.to_string()], |linted| linted.unread.clone());
    let mut run = empty_run("abaplint", &problems);
    if let Ok(linted) = result {
        let rules: BTreeSet<_> = linted.items.iter().map(|finding| &finding.rule).collect();
        let rule = |id| json!({"id": id, "helpUri": format!("https://rules.abaplint.org/{id}/")});
        run["tool"]["driver"]["rules"] = rules.into_iter().map(rule).collect();
        run["results"] = linted.items.iter().map(|finding| finding_result(finding, paths)).collect();
    }
    document(run)
}

fn finding_result(finding: &Finding, paths: &Paths) -> Value {
    let Finding { line, column, end_line, end_column, .. } = finding;
    let mut location = location(paths.of(&finding.path));
    location["region"] = json!({"startLine": line, "startColumn": column});
    if (end_line, end_column) > (line, column) {
        location["region"]["endLine"] = json!(end_line);
        location["region"]["endColumn"] = json!(end_column);
    }
    json!({
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": message(&finding.message),
        "locations": [{"physicalLocation": location}],
    })
}
