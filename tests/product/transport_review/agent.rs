//! An agent reviews a request in the default mode.

use serde_json::json;

use super::{TRACKING, with_failing_test};
use crate::support::Sap;

const BUDGET_BYTES: usize = 10_000;
const CALLS: [&str; 3] = ["DiffTransport", "CheckTransport", "RunUnitTests"];

#[test]
fn a_review_takes_three_listed_calls_and_less_than_ten_kilobytes() {
    let sap = Sap::start();
    let proxy = with_failing_test(&sap);
    let mut mcp = sap.vsp().at(&proxy.url).mcp();
    let instructions = mcp.info["instructions"].as_str().unwrap().to_owned();
    assert!(instructions.contains("review a request") && CALLS.iter().all(|tool| instructions.contains(tool)));
    let listing = mcp.request("tools/list", json!({}))["result"]["tools"].take();

    let results = CALLS.map(|name| {
        let tool = listing.as_array().unwrap().iter().find(|tool| tool["name"] == name).unwrap();
        let mut parameters = tool["inputSchema"]["properties"].as_object().unwrap().iter();
        let (parameter, schema) = parameters.find(|(name, _)| name.starts_with("transport")).unwrap();
        let number = if schema["type"] == "array" { json!([TRACKING]) } else { json!(TRACKING) };
        mcp.call(name, json!({parameter: number})).ok()
    });
    let [diff, check, tests] = &results;
    assert!(diff.text.contains("\n+    result = COND #( WHEN grams < 2000"), "{}", diff.text);
    assert!(check.text.contains("ZCL_PARCEL_FAKE_CARRIER is local"), "{}", check.text);
    assert!(tests.json["outcome"] == "failed" && tests.text.contains("Expected 5, got 9"));
    let bytes: usize = results.iter().map(|result| result.raw.to_string().len()).sum();
    assert!(bytes <= BUDGET_BYTES, "{bytes}");
}

#[test]
fn the_prompt_names_those_calls_and_is_offered_only_with_them() {
    let sap = Sap::start();
    let asked = json!({"name": "review_request", "arguments": {"transport": TRACKING}});
    let prompt = sap.vsp().mcp().request("prompts/get", asked.clone())["result"].to_string();
    assert!(CALLS.iter().chain([&TRACKING]).all(|word| prompt.contains(word)), "{prompt}");
    let refused = sap.vsp().flags(&["--disabled-groups", "C"]).mcp().request("prompts/get", asked);
    assert!(refused["error"].is_object());
}
