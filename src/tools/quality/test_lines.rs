//! The lines of a compact test result: what did not pass, and the coverage.

use crate::adt::unit::coverage::{Coverage, Ratio};
use crate::adt::unit::{Alert, Outcome, TestClass};

/// A test is named as RunUnitTests takes it.
pub fn of_class(class: &TestClass) -> Vec<String> {
    let name = format!("{}=>{}", class.parent_name, class.name);
    let mut lines = Vec::new();
    if class.is_not_started() {
        lines.extend(case(&format!("not run {name} {}", class.risk_level), &class.alerts));
    } else {
        lines.extend(class.alerts.iter().flat_map(|alert| of_alert(&name, alert)));
    }
    for method in &class.test_methods {
        let word = match method.outcome {
            Outcome::Passed if method.alerts.is_empty() => continue,
            Outcome::Passed => "passed",
            Outcome::Failed => "FAILED",
            Outcome::Skipped => "skipped",
            _ => "not run",
        };
        lines.extend(case(&format!("{word} {name}=>{}", method.name), &method.alerts));
    }
    lines
}

/// For an alert outside any test method.
pub fn of_alert(subject: &str, alert: &Alert) -> Vec<String> {
    let word = match alert.outcome() {
        Some(Outcome::Failed) => "FAILED",
        Some(_) => "not run",
        None => "note",
    };
    case(&format!("{word} {subject}"), std::slice::from_ref(alert))
}

fn case(heading: &str, alerts: &[Alert]) -> Vec<String> {
    let mut lines = vec![heading.trim_end().to_owned()];
    for Alert { title, details, stack, .. } in alerts {
        lines.extend(std::iter::once(title).chain(details).map(|line| format!(" {line}")));
        lines.extend(stack.iter().map(|it| format!(" at {}", it.place.label().as_ref().unwrap_or(&it.description))));
    }
    lines
}

pub fn of_coverage(coverage: &Coverage, depth: usize) -> Vec<String> {
    let ratios = [coverage.statement, coverage.branch, coverage.procedure];
    let ratios = ratios.map(|Ratio { executed, total }| format!("{executed}/{total}")).join(" ");
    let name = if depth == 0 { "Coverage of statements, branches, procedures:" } else { &coverage.name };
    let parts = coverage.parts.iter().flat_map(|part| of_coverage(part, depth + 1));
    std::iter::once(format!("{}{name} {ratios}", " ".repeat(depth))).chain(parts).collect()
}
