//! A test run as JUnit XML.

use super::Paths;
use crate::error::Error;
use crate::tools::quality::unit::{Alert, Outcome, Place, TestClass, Tests};
use crate::xml::Element;

/// What stands for the run itself, and for a class's set-up, where JUnit wants a test's name.
const RUN: &str = "(run)";
const CLASS: &str = "(class)";

#[derive(Default)]
struct Case<'a> {
    name: &'a str,
    seconds: f64,
    /// `failure`, `error` or `skipped`; empty for a pass.
    verdict: &'static str,
    alerts: &'a [Alert],
    /// For a case without alerts.
    message: &'a str,
    place: Option<&'a Place>,
}

pub fn write(result: Result<&Tests, &Error>, paths: &Paths) -> String {
    report(result, paths, true)
}

/// Without the `file` and `line` of each case, which the schema of Jenkins' xUnit plugin lacks.
pub fn write_strict(result: Result<&Tests, &Error>, paths: &Paths) -> String {
    report(result, paths, false)
}

fn report(result: Result<&Tests, &Error>, paths: &Paths, has_places: bool) -> String {
    let failure = result.err().map(Error::to_string);
    let errors = result.ok().into_iter().flat_map(|tests| &tests.errors).chain(&failure);
    let mut suites: Vec<_> = errors
        .map(|message| ("vsp".to_owned(), vec![Case { name: RUN, verdict: "error", message, ..Case::default() }]))
        .collect();
    if let Ok(tests) = result {
        for alert in tests.alerts.iter().filter(|alert| alert.outcome().is_some()) {
            let case = Case { name: RUN, verdict: "error", alerts: std::slice::from_ref(alert), ..Case::default() };
            suites.push((if alert.object.is_empty() { "vsp" } else { &alert.object }.to_owned(), vec![case]));
        }
        suites
            .extend(tests.classes.iter().map(|class| (format!("{}.{}", class.parent_name, class.name), cases(class))));
    }
    let suite = |(name, cases): &(String, Vec<Case>)| {
        // Jenkins' schema has `skipped` only here, not on the root.
        let skipped = cases.iter().filter(|case| case.verdict == "skipped").count();
        let suite =
            with_totals(Element::new("testsuite").attr("name", name), cases.iter().collect()).attr("skipped", skipped);
        suite.children(cases.iter().map(|case| case.element(name, paths, has_places)))
    };
    let all = suites.iter().flat_map(|(_, cases)| cases).collect();
    let root = with_totals(Element::new("testsuites").attr("name", "ABAP Unit"), all);
    format!("{}\n", root.children(suites.iter().map(suite)))
}

fn cases(class: &TestClass) -> Vec<Case<'_>> {
    let place = Some(&class.place);
    let of_class = class.own_outcome().map(|_| if class.is_not_started() { "skipped" } else { "error" });
    let own = of_class.map(|verdict| Case {
        name: CLASS,
        verdict,
        alerts: &class.alerts,
        message: "not run",
        place,
        seconds: 0.0,
    });
    let methods = class.test_methods.iter().map(|method| {
        let verdict = match method.outcome {
            Outcome::Passed => "",
            Outcome::Failed => "failure",
            Outcome::NotRun => "error",
            _ => "skipped",
        };
        Case { name: &method.name, seconds: method.execution_time, verdict, alerts: &method.alerts, message: "", place }
    });
    own.into_iter().chain(methods).collect()
}

fn with_totals(element: Element, cases: Vec<&Case>) -> Element {
    let count = |verdict| cases.iter().filter(|case| case.verdict == verdict).count();
    element
        .attr("tests", cases.len())
        .attr("failures", count("failure"))
        .attr("errors", count("error"))
        .attr("time", format!("{:.3}", cases.iter().fold(0.0, |sum, case| sum + case.seconds)))
}

impl Case<'_> {
    fn element(&self, suite: &str, paths: &Paths, has_places: bool) -> Element {
        let seconds = format!("{:.3}", self.seconds);
        let mut element =
            Element::new("testcase").attr("classname", suite).attr("name", self.name).attr("time", seconds);
        let first = |is_cause: fn(&Alert) -> bool| self.alerts.iter().find(|alert| is_cause(alert));
        let cause = first(|alert| alert.cannot_run).or(first(Alert::is_failure)).or(self.alerts.first());
        let stack = cause.into_iter().flat_map(|alert| &alert.stack).map(|entry| &entry.place);
        let place = stack.chain(self.place).find_map(|place| Some((place.file.as_ref()?, place.line)));
        if let Some((file, line)) = place.filter(|_| has_places) {
            element = element.attr("file", paths.of(file));
            if let Some(line) = line {
                element = element.attr("line", line);
            }
        }
        let text: Vec<_> = self.alerts.iter().flat_map(|alert| alert_lines(alert, paths)).collect();
        let message = cause.map_or(self.message, |alert| &alert.title);
        element.children(match self.verdict {
            "" if text.is_empty() => None,
            "" => Some(Element::new("system-out").text(text.join("\n"))),
            "skipped" => Some(Element::new("skipped").attr("message", message).text(text.join("\n"))),
            verdict => {
                let kind = cause.map_or("error", |alert| if alert.cannot_run { "cannotRun" } else { &alert.kind });
                Some(Element::new(verdict).attr("message", message).attr("type", kind).text(text.join("\n")))
            }
        })
    }
}

/// An alert's title, details and stack.
pub fn alert_lines(alert: &Alert, paths: &Paths) -> Vec<String> {
    let stack =
        alert.stack.iter().map(|it| format!("  at {}", paths.label(&it.place).as_ref().unwrap_or(&it.description)));
    let details = alert.details.iter().map(|detail| format!("  {detail}"));
    std::iter::once(alert.title.clone()).chain(details).chain(stack).collect()
}
