//! What the replay checks, on the sandbox's demo application.

use serde_json::{Value, json};

use super::ScenarioResult;
use super::test_server::{Expected, TestServer, category, expect};
use crate::mcp::scope::Scope;

const PROGRAM_URL: &str = "/sap/bc/adt/programs/programs/zdemo_hello";
const CONTRACTS: &str = "list_ai_tool_contracts";
const PROPOSE_EDIT: &str = "propose_edit_source";
const MARKER: &str = "replay-marker-7f3a";

pub async fn all(server: &TestServer) -> Vec<ScenarioResult> {
    vec![
        ScenarioResult::of("without a key only the contracts are offered", anonymous(server).await),
        ScenarioResult::of("scopes bound what is listed and called", scopes(server).await),
        ScenarioResult::of("a revoked key stops working at once", revoking(server).await),
        ScenarioResult::of("a proposal changes nothing", proposing(server).await),
        ScenarioResult::of("a deletion needs confirmation and is only proposed", deleting(server).await),
        ScenarioResult::of("an approval applies once", approving(server).await),
        ScenarioResult::of("a stale proposal is refused", drifting(server).await),
        ScenarioResult::of("protocol errors repeat nothing", echoing(server).await),
    ]
}

/// Adds a comment, so it fits whatever earlier scenarios have changed.
fn edit(comment: &str) -> Value {
    let line = "REPORT zdemo_hello.";
    json!({"object_url": PROGRAM_URL, "old_string": line, "new_string": format!("{line}\n* {comment}")})
}

fn program() -> Value {
    json!({"object_type": "PROG", "name": "ZDEMO_HELLO"})
}

/// The newest text, so a draft counts too.
async fn source(server: &TestServer) -> Expected<String> {
    let read = server.call(&server.reader, "GetSource", program()).await?;
    read["source"].as_str().map(String::from).ok_or_else(|| "expected a source".into())
}

async fn is_refused(server: &TestServer, key: &str, tool: &str, arguments: Value) -> Expected<bool> {
    Ok(server.attempt(key, tool, arguments).await?["code"] == "REFUSED")
}

async fn anonymous(server: &TestServer) -> Expected<()> {
    for key in ["", MARKER] {
        expect(server.names(key, "tools").await? == [CONTRACTS], "only the contracts in the list")?;
        expect(is_refused(server, key, "GetSource", program()).await?, "a refused read")?;
    }
    Ok(())
}

async fn scopes(server: &TestServer) -> Expected<()> {
    let tools = server.names(&server.reader, "tools").await?;
    expect(tools.iter().any(|name| name == "GetSource"), "GetSource in a reader's list")?;
    let rows = json!({"table_name": "T000"});
    for (tool, arguments) in [("GetTableContents", rows), ("EditSource", edit("no")), (PROPOSE_EDIT, edit("no"))] {
        expect(tools.iter().all(|name| name != tool), "only reading tools in a reader's list")?;
        expect(is_refused(server, &server.reader, tool, arguments).await?, "a refusal beyond the scopes")?;
    }
    Ok(())
}

async fn revoking(server: &TestServer) -> Expected<()> {
    let key = server.keys.create("brief", &[Scope::Read], None, None).await.map_err(category)?;
    server.call(&key, "GetSource", program()).await?;
    server.keys.revoke("brief").await.map_err(category)?;
    expect(is_refused(server, &key, "GetSource", program()).await?, "a refused read")
}

async fn proposing(server: &TestServer) -> Expected<()> {
    let before = source(server).await?;
    let generic = json!({"tool": "EditSource", "arguments": edit("proposed")});
    for (tool, arguments) in [(PROPOSE_EDIT, edit("proposed")), ("propose_ai_tool_action", generic)] {
        let proposed = server.call(&server.proposer, tool, arguments).await?;
        expect(proposed["diff"].as_str().is_some_and(|diff| diff.contains("+* proposed")), "the diff")?;
        expect(source(server).await? == before, "an unchanged source")?;
    }
    Ok(())
}

async fn deleting(server: &TestServer) -> Expected<()> {
    let mut call = json!({"tool": "DeleteObject", "arguments": {"object_url": PROGRAM_URL}});
    let unconfirmed = server.attempt(&server.proposer, "propose_ai_tool_action", call.clone()).await?;
    expect(unconfirmed["proposalId"].is_null(), "no proposal without confirmation")?;
    call["confirm_destructive"] = true.into();
    server.call(&server.proposer, "propose_ai_tool_action", call).await?;
    source(server).await.map(drop)
}

/// This also shows that [`source`] would notice if a proposal changed something.
async fn approving(server: &TestServer) -> Expected<()> {
    let proposed = server.call(&server.proposer, PROPOSE_EDIT, edit("approved")).await?;
    server.approve(&proposed).await?;
    expect(server.approve(&proposed).await.is_err(), "a refused second approval")?;
    expect(source(server).await?.matches("* approved").count() == 1, "the change, once")
}

async fn drifting(server: &TestServer) -> Expected<()> {
    let stale = server.call(&server.proposer, PROPOSE_EDIT, edit("stale")).await?;
    server.approve(&server.call(&server.proposer, PROPOSE_EDIT, edit("faster")).await?).await?;
    expect(server.approve(&stale).await == Err("SOURCE_DRIFT".into()), "SOURCE_DRIFT")?;
    expect(!source(server).await?.contains("* stale"), "a source without the stale change")
}

async fn echoing(server: &TestServer) -> Expected<()> {
    let wrongly_typed = json!({"name": "GetSource", "arguments": MARKER});
    for (method, params) in
        [(MARKER, json!({})), ("tools/call", wrongly_typed), ("prompts/get", json!({"name": MARKER}))]
    {
        let reply = server.request(&server.reader, method, params).await?;
        expect(reply["error"].is_object() && !reply.to_string().contains(MARKER), "an error without the marker")?;
    }
    Ok(())
}

/// Whether each place where an agent looks leads it to propose, and to wait.
pub async fn advice(server: &TestServer) -> Vec<ScenarioResult> {
    let key = &server.proposer;
    let says = |name, reply: Expected<Value>, words| {
        ScenarioResult::of(name, reply.and_then(|reply| expect(reply.to_string().contains(words), words)))
    };
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "replay", "version": "1"}});
    vec![
        says("the instructions explain proposals", server.request(key, "initialize", hello).await, "only a person"),
        says(
            "a prompt teaches the flow",
            server.request(key, "prompts/list", json!({})).await,
            "change_with_confirmation",
        ),
        says("the contracts name the proposing tools", server.call(key, CONTRACTS, json!({})).await, PROPOSE_EDIT),
        says("a refused write points to proposing", server.attempt(key, "EditSource", edit("no")).await, "propose_"),
        says(
            "a proposal asks for confirmation",
            server.call(key, PROPOSE_EDIT, edit("advice")).await,
            "Confirmation is required",
        ),
    ]
}
