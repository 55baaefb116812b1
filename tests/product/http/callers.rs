//! The journal names who asked for each change.

use serde_json::json;

use super::HELLO;
use crate::support::{Sap, Served};

#[test]
fn every_route_leaves_its_caller_in_the_journal() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let edit = |old: &str, new: &str| json!({"object_url": HELLO, "old_string": format!("|{old},"), "new_string": format!("|{new},")});
    let served = Served::start(&vsp, &["--allow-direct-writes"]);
    let key = served.key("anna", "mcp:propose,mcp:write");

    vsp.run(&["edit", "PROG", "ZDEMO_HELLO", "--old", "|Hello,", "--new", "|A,"]).ok();
    vsp.mcp().call("EditSource", edit("A", "B")).ok();
    served.call(&key, "EditSource", edit("B", "C")).ok();
    let proposed = served.call(&key, "propose_edit_source", edit("C", "D")).ok().json;
    let id = proposed["proposalId"].as_str().unwrap();
    vsp.run(&["proposals", "approve", id, "--yes"]).ok();
    let workflow = json!({"name": "greet", "steps": [{"action": "EditSource", "parameters": edit("D", "E")}]});
    vsp.run_with_input(&["workflow", "run", "-"], workflow.to_string()).ok();
    vsp.run(&["doctor", "--self-test", "--write"]);

    let history = vsp.run(&["history", "--json"]).ok().json();
    let mut callers: Vec<_> = history["changes"].as_array().unwrap().iter().rev().map(|it| &it["caller"]).collect();
    callers.dedup();
    let approval = format!("terminal, proposal {id} by anna");
    assert_eq!(
        callers,
        [
            "terminal",
            "MCP on stdio",
            "MCP over HTTP, key anna",
            &approval,
            "terminal, workflow greet",
            "terminal, self-test"
        ]
    );
    vsp.run(&["history", "4"]).ok().says(&format!("Caller: {approval}\n"));
}
