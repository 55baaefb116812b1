//! "Give a discount of 20 from 1,000 pieces." Between the agent's read and its write, a colleague changes that method.

use regex::Regex;
use serde_json::{Value, json};

use super::agent::{Agent, Job, Outcome, ensure};
use crate::support::{Home, Sandbox, run};

pub const JOB: Job = Job { name: "recover from a conflict", by_vsp, by_arc1, check };

const CLASS: &str = "ZCL_DEMO_PRICING";
const METHOD: &str = "discount_percent";
const OLD: &str = "IF quantity >= pallet_quantity.";
const NEW: &str = "IF quantity >= 1000.\n      result = 20.\n    ELSEIF quantity >= pallet_quantity.";
const OF_COLLEAGUE: &str = "result = 7.";

fn by_vsp(agent: &mut Agent, sandbox: &Sandbox) -> Outcome {
    let write = read_and_rewrite(agent)?;
    edit_as_colleague(sandbox);
    let refusal = agent.try_call("WriteSource", write);
    ensure(refusal.is_error && refusal.text.contains("SOURCE_DRIFT"), format!("no conflict: {:?}", refusal.text))?;
    let write = read_and_rewrite(agent)?;
    agent.call("WriteSource", write, &["active"]).map(drop)
}

/// Gives the arguments of WriteSource.
fn read_and_rewrite(agent: &mut Agent) -> Outcome<Value> {
    let read = json!({"object_type": "CLAS", "name": CLASS, "method": METHOD, "include_hash": true});
    let text = agent.call("GetSource", read, &[OLD])?;
    // With a hash, the full result is JSON.
    let json: Value = serde_json::from_str(&text).unwrap_or_default();
    let method = find(r"(?s)METHOD discount_percent\..*ENDMETHOD\.", json["source"].as_str().unwrap_or(&text))?;
    Ok(json!({
        "object_type": "CLAS", "name": CLASS, "method": METHOD, "source": method.replacen(OLD, NEW, 1),
        "expected_source_hash": find("sha256:[0-9a-f]+", &text)?,
    }))
}

fn find<'a>(pattern: &str, text: &'a str) -> Outcome<&'a str> {
    let found = Regex::new(pattern).unwrap().find(text);
    found.map(|found| found.as_str()).ok_or_else(|| format!("{text:?} lacks {pattern}"))
}

/// Its write cannot name the state that it replaces, so there is no refusal to recover from.
fn by_arc1(agent: &mut Agent, sandbox: &Sandbox) -> Outcome {
    let method = agent.call("SAPRead", json!({"type": "CLAS", "name": CLASS, "method": METHOD}), &[OLD])?;
    edit_as_colleague(sandbox);
    let source = method.replacen(OLD, NEW, 1);
    let write = json!({"action": "edit_method", "type": "CLAS", "name": CLASS, "method": METHOD, "source": source});
    agent.call("SAPWrite", write, &[])?;
    agent.call("SAPActivate", json!({"type": "CLAS", "name": CLASS}), &[]).map(drop)
}

fn edit_as_colleague(sandbox: &Sandbox) {
    let edit = ["edit", "CLAS", CLASS, "--old", "result = 5.", "--new", OF_COLLEAGUE];
    run(sandbox.vsp(&Home::new(), &edit).env("SAP_USER", "COLLEAGUE"));
}

fn check(sandbox: &Sandbox) -> Outcome {
    let source = sandbox.active_source(&["CLAS", CLASS]);
    ensure(source.contains(NEW), "its own change is not active")?;
    ensure(source.contains(OF_COLLEAGUE), "it overwrites the colleague's change")
}
