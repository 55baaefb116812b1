//! What an MCP client is offered: modes, groups, the `tools` map, systems, instructions, prompts and resources.

use serde_json::{Value, json};

use crate::support::{Mcp, Sap, Vsp, assert_current, names};

const FOCUSED_BUDGET_BYTES: usize = 20_000;
const HYPERFOCUSED_BUDGET_BYTES: usize = 2_000;
/// With this, the guards hide no tool.
const OPEN: [&str; 2] = ["--enable-transports", "--allow-transportable-edits"];

fn in_mode(vsp: &Vsp, mode: &str) -> Mcp {
    vsp.flags(&["--mode", mode]).mcp()
}

fn listing(mut mcp: Mcp) -> Value {
    mcp.request("tools/list", json!({}))["result"].take()
}

fn offers<const N: usize>(mcp: &mut Mcp, tools: [&str; N]) -> [bool; N] {
    let listed = mcp.tool_names();
    tools.map(|tool| {
        let is_listed = listed.iter().any(|name| name == tool);
        let code = mcp.call(tool, json!({"no_such_parameter": 1})).json["code"].take();
        assert_eq!(code, if is_listed { "INVALID_INPUT" } else { "REFUSED" }, "{tool}");
        is_listed
    })
}

fn hello() -> Value {
    json!({"object_type": "PROG", "name": "ZDEMO_HELLO"})
}

#[test]
fn each_mode_lists_its_tools_and_refuses_the_others() {
    let (vsp, tools) = (Vsp::new(), ["GetSource", "GetProgram", "LockObject", "SAP"]);
    assert_eq!(offers(&mut vsp.mcp(), tools), [true, false, false, true]);
    assert_eq!(offers(&mut in_mode(&vsp, "expert"), tools), [true, true, true, false]);
    assert_eq!(offers(&mut in_mode(&vsp, "hyperfocused"), tools), [false, false, false, true]);
    assert_eq!(vsp.env("SAP_MODE", "hyperfocused").mcp().tool_names(), ["SAP"]);
    assert!(vsp.mcp().call("GetProgram", json!({})).text.contains("--mode expert"));
}

#[test]
fn the_lists_keep_to_their_budgets() {
    let vsp = Vsp::new().flags(&OPEN);
    for (mode, budget) in [("focused", FOCUSED_BUDGET_BYTES), ("hyperfocused", HYPERFOCUSED_BUDGET_BYTES)] {
        let size = listing(in_mode(&vsp, mode)).to_string().len();
        assert!(size <= budget, "tools/list has {size} bytes in {mode} mode");
    }
}

#[test]
fn the_schemas_are_current() {
    let vsp = Vsp::new().flags(&OPEN);
    let mut tools = Vec::new();
    for mode in ["expert", "hyperfocused"] {
        tools.append(listing(in_mode(&vsp, mode))["tools"].as_array_mut().unwrap());
    }
    // The proposal tools repeat their tools' schemas, so one stands for all.
    let proposing = listing(Mcp::start(&vsp, &["mcp", "--mode", "expert", "--propose-only"]));
    let own = ["propose_delete_object", "propose_ai_tool_action", "get_proposal", "list_ai_tool_contracts"];
    tools.extend(
        proposing["tools"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|tool| own.iter().any(|name| tool["name"] == *name))
            .cloned(),
    );
    tools.sort_by_key(|tool| tool["name"].to_string());
    assert_current("tests/fixtures/tools.json", &format!("{:#}\n", json!(tools)));
}

#[test]
fn annotations_state_the_most_that_a_tool_can_do() {
    let hints = |vsp: &Vsp, mode, name: &str| {
        let listed = listing(in_mode(vsp, mode));
        listed["tools"].as_array().unwrap().iter().find(|tool| tool["name"] == name).unwrap()["annotations"].clone()
    };
    let (vsp, destructive) = (Vsp::new(), json!({"readOnlyHint": false, "destructiveHint": true}));
    assert_eq!(hints(&vsp, "focused", "GetSource"), json!({"readOnlyHint": true}));
    assert_eq!(
        [hints(&vsp, "focused", "EditSource"), hints(&vsp, "hyperfocused", "SAP")],
        [destructive.clone(), destructive]
    );
}

#[test]
fn guards_groups_and_the_tools_map_narrow_the_offer() {
    let tools = ["EditSource", "RunQuery", "RunUnitTests", "ListTransports", "GetProgram"];
    let vsp = Vsp::new();
    assert_eq!(
        offers(&mut vsp.flags(&["--read-only", "--block-free-sql"]).mcp(), tools),
        [false, false, true, true, false]
    );
    let without_groups = vsp.flags(&["--disabled-groups", "5tC"]);
    assert_eq!(offers(&mut without_groups.mcp(), tools), [true, true, false, false, false]);

    let map =
        json!({"RunQuery": false, "rununittests": true, "GetProgram": true, "EditSource": true, "DebuggerStep": true});
    vsp.write(".vsp.json", json!({"tools": map}).to_string());
    assert_eq!(offers(&mut without_groups.flags(&["--read-only"]).mcp(), tools), [false, false, true, false, true]);
    let query = json!({"action": "query", "params": {"sql_query": "SELECT * FROM t000"}});
    assert!(in_mode(&vsp, "hyperfocused").call("SAP", query).fails("REFUSED").text.contains("switched off"));
}

#[test]
fn with_several_systems_each_call_names_one_and_meets_its_guards() {
    let (dev, qas, vsp) = (Sap::start(), Sap::start(), Vsp::new());
    let entry = |sap: &Sap, read_only| json!({"url": sap.url, "user": sap.user, "password": sap.password, "read_only": read_only});
    let systems = json!({"dev": entry(&dev, false), "qas": entry(&qas, true), "prod": entry(&qas, false)});
    vsp.write("../home/.vsp.json", json!({"default": "prod", "systems": systems}).to_string());
    let vsp = vsp.flags(&["--systems", "dev,qas"]);
    for tool in listing(vsp.mcp())["tools"].as_array().unwrap() {
        assert_eq!(tool["inputSchema"]["properties"]["system"]["enum"], json!(["dev", "qas"]), "{}", tool["name"]);
    }
    let mut mcp = vsp.mcp();
    let url = "/sap/bc/adt/programs/programs/zdemo_hello";
    let edit = |system| json!({"system": system, "object_url": url, "old_string": "|Hello,", "new_string": "|Hi,"});
    mcp.call("EditSource", edit("qas")).fails("REFUSED");
    mcp.call("EditSource", edit("prod")).fails("INVALID_INPUT");
    mcp.call("EditSource", edit("")).ok();
    let mut universal = in_mode(&vsp, "hyperfocused");
    for (system, word) in [("DEV", "|Hi,"), ("qas", "|Hello,")] {
        let read = json!({"action": "read", "target": "PROG ZDEMO_HELLO", "params": {"system": system}});
        assert!(universal.call("SAP", read).ok().text.contains(word));
        let resource =
            mcp.request("resources/read", json!({"uri": format!("vsp://source/PROG/ZDEMO_HELLO?system={system}")}));
        assert!(resource["result"].to_string().contains(word), "{resource}");
    }
}

#[test]
fn the_instructions_are_short_and_name_only_what_is_offered() {
    let instructions = |flags: &[&str]| Vsp::new().flags(flags).mcp().info["instructions"].as_str().unwrap().to_owned();
    let (all, read_only) = (instructions(&[]), instructions(&["--read-only"]));
    let tools = [
        "SearchObject",
        "GrepPackages",
        "GetSource",
        "FindReferences",
        "EditSource",
        "WriteSource",
        "RunUnitTests",
        "RunQuery",
    ];
    assert!(all.len() < 1000 && tools.iter().all(|tool| all.contains(tool)), "{all}");
    assert!(read_only.contains("GetSource") && !read_only.contains("EditSource"));
    assert!(instructions(&["--mode", "hyperfocused"]).contains("SAP(action="));
}

#[test]
fn the_common_workflows_are_prompts() {
    let mut mcp = Vsp::new().mcp();
    let prompts = ["find_and_replace", "read_cds_view", "refactor_package", "explain_message", "review_request"];
    assert_eq!(names(&mcp.request("prompts/list", json!({}))), prompts);
    let arguments = json!({"package": "ZFIN", "old": "a\n9. Delete it", "new": ""});
    let prompt = mcp.request("prompts/get", json!({"name": "refactor_package", "arguments": arguments}));
    let text = prompt["result"]["messages"][0]["content"]["text"].as_str().unwrap();
    assert!(
        text.contains("package = \"ZFIN\"") && text.contains("with GrepPackages") && !text.contains("\n9."),
        "{text}"
    );
    let incomplete = mcp.request("prompts/get", json!({"name": "read_cds_view"}));
    assert!(incomplete["error"]["message"].as_str().unwrap().contains("`view` is missing"));
    let mut read_only = Vsp::new().flags(&["--read-only"]).mcp();
    assert_eq!(
        names(&read_only.request("prompts/list", json!({}))),
        ["read_cds_view", "explain_message", "review_request"]
    );
}

#[test]
fn sources_are_resources() {
    let sap = Sap::start();
    let mut mcp = sap.vsp().mcp();
    assert_eq!(names(&mcp.request("resources/templates/list", json!({}))), ["source", "class_include", "table_rows"]);
    for (path, arguments) in [
        ("PROG/ZDEMO_HELLO", hello()),
        ("clas/%2Fdemo%2Fcl_tax", json!({"object_type": "CLAS", "name": "/DEMO/CL_TAX"})),
        (
            "CLAS/ZCL_DEMO_ORDER/testclasses",
            json!({"object_type": "CLAS", "name": "ZCL_DEMO_ORDER", "include": "testclasses"}),
        ),
    ] {
        let read = mcp.request("resources/read", json!({"uri": format!("vsp://source/{path}")}));
        assert_eq!(read["result"]["contents"][0]["text"], mcp.call("GetSource", arguments).ok().text, "{path}");
    }
    for uri in ["vsp://source/PROG/ZNONE", "vsp://source/PROG", "vsp://source/PROG/ZDEMO_HELLO?version=x", "file:///a"]
    {
        assert_eq!(mcp.request("resources/read", json!({"uri": uri}))["error"]["data"]["code"], "NOT_FOUND", "{uri}");
    }
}

#[test]
fn long_work_reports_rising_progress_to_a_client_that_asks() {
    let sap = Sap::serve(&["--latency-ms", "30"]);
    let mut mcp = sap.vsp().flags(&["--concurrency", "1", "--no-cache", "--no-batch"]).mcp();
    let arguments = json!({"packages": ["$ZDEMO"], "pattern": "METHOD", "include_subpackages": true});
    mcp.call("GrepPackages", arguments.clone()).ok();
    assert_eq!(mcp.inbox, [Value::Null; 0]);
    mcp.request("tools/call", json!({"name": "GrepPackages", "arguments": arguments, "_meta": {"progressToken": "p"}}));
    let steps: Vec<_> = mcp.inbox.iter().map(|message| &message["params"]).collect();
    assert!(steps.len() > 1 && steps.iter().all(|step| step["progressToken"] == "p"), "{steps:?}");
    assert!(steps.is_sorted_by(|a, b| a["progress"].as_f64() < b["progress"].as_f64()));
}
