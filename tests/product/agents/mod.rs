//! What an agent pays and reaches: `--compact`, pages, and the `SAP` tool in the default mode.

mod changes;
mod compact;
mod pages;
mod reach;

use serde_json::{Value, json};

use crate::support::{Mcp, ToolResult, Vsp};

/// With this, the guards hide no tool.
const OPEN: [&str; 2] = ["--enable-transports", "--allow-transportable-edits"];

fn compact(vsp: &Vsp) -> Mcp {
    Mcp::start(vsp, &["mcp", "--compact"])
}

/// The text of a compact result, which is all of it.
#[track_caller]
fn lean(result: ToolResult) -> String {
    assert_eq!(result.raw["content"].as_array().unwrap().len(), 1, "{}", result.raw);
    assert!(result.raw.get("structuredContent").is_none() && !result.text.is_empty(), "{}", result.raw);
    result.text
}

fn greet(word: &str) -> Value {
    json!({"object_url": "PROG ZDEMO_HELLO", "old_string": "|Hello,", "new_string": format!("|{word},")})
}

fn through_sap(tool: &str, params: Value) -> Value {
    json!({"action": "call", "target": tool, "params": params})
}
