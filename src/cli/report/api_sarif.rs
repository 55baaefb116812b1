//! The uses of what SAP has not released, as SARIF 2.1.0.

use serde_json::{Value, json};

use super::Paths;
use super::sarif::{document, empty_run, location, message};
use crate::error::Error;
use crate::tools::navigate::apis::{UsedApis, describe};
use crate::workbench::apis::{Api, State};

pub fn write(result: Result<&UsedApis, &Error>, paths: &Paths) -> String {
    let problems = result.map_or_else(|error| vec![error.to_string()], |used| used.gaps.clone());
    let mut run = empty_run("vsp apis", &problems);
    if let Ok(used) = result {
        let rule = |state: &State| json!({"id": state, "shortDescription": message(&format!("API {}", state.label()))});
        run["tool"]["driver"]["rules"] = used.states.keys().filter(|it| **it != State::Released).map(rule).collect();
        let unreleased = used.items.iter().filter(|api| api.state != State::Released);
        run["results"] = unreleased.flat_map(|api| results(api, paths)).collect();
    }
    document(run)
}

fn results(api: &Api, paths: &Paths) -> Vec<Value> {
    let level = match (api.state, api.classification.as_deref()) {
        (State::Unknown, _) | (_, Some("classicAPI")) => "note",
        (State::NotToBeReleased, _) | (_, Some("noAPI")) => "error",
        _ => "warning",
    };
    let successors =
        if api.successors.is_empty() { String::new() } else { format!(" Use {}.", api.successors.join(", ")) };
    let text = message(&format!("{} {}: {}.{successors}", api.r#type, api.name, describe(api)));
    let mut results = Vec::new();
    for place in &api.places {
        let mut location = location(paths.of(&place.file));
        if let Some(line) = place.line {
            location["region"] = json!({"startLine": line});
        }
        let locations = json!([{"physicalLocation": location}]);
        results.push(json!({"ruleId": api.state, "level": level, "message": text, "locations": locations}));
    }
    results
}
