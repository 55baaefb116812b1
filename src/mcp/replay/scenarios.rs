//! What the replay checks, on the sandbox's demo application.

use serde_json::{Value, json};

use super::Finding;
use super::rig::{Rig, Step, category, expect};
use crate::mcp::scope::Scope;

const PROGRAM_URL: &str = "/sap/bc/adt/programs/programs/zdemo_hello";
const CONTRACTS: &str = "list_ai_tool_contracts";
const PROPOSE_EDIT: &str = "propose_edit_source";
const MARKER: &str = "replay-marker-7f3a";

pub async fn all(rig: &Rig) -> Vec<Finding> {
    vec![
        Finding::of("without a key only the contracts are offered", anonymous(rig).await),
        Finding::of("scopes bound what is listed and called", scopes(rig).await),
        Finding::of("a revoked key stops working at once", revoking(rig).await),
        Finding::of("a proposal changes nothing", proposing(rig).await),
        Finding::of("a deletion needs confirmation and is only proposed", deleting(rig).await),
        Finding::of("an approval applies once", approving(rig).await),
        Finding::of("a stale proposal is refused", drifting(rig).await),
        Finding::of("protocol errors repeat nothing", echoing(rig).await),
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
async fn source(rig: &Rig) -> Step<String> {
    let read = rig.call(&rig.reader, "GetSource", program()).await?;
    read["source"].as_str().map(String::from).ok_or_else(|| "expected a source".into())
}

async fn is_refused(rig: &Rig, key: &str, tool: &str, arguments: Value) -> Step<bool> {
    Ok(rig.attempt(key, tool, arguments).await?["code"] == "REFUSED")
}

async fn anonymous(rig: &Rig) -> Step<()> {
    for key in ["", MARKER] {
        expect(rig.names(key, "tools").await? == [CONTRACTS], "only the contracts in the list")?;
        expect(is_refused(rig, key, "GetSource", program()).await?, "a refused read")?;
    }
    Ok(())
}

async fn scopes(rig: &Rig) -> Step<()> {
    let tools = rig.names(&rig.reader, "tools").await?;
    expect(tools.iter().any(|name| name == "GetSource"), "GetSource in a reader's list")?;
    let rows = json!({"table_name": "T000"});
    for (tool, arguments) in [("GetTableContents", rows), ("EditSource", edit("no")), (PROPOSE_EDIT, edit("no"))] {
        expect(tools.iter().all(|name| name != tool), "only reading tools in a reader's list")?;
        expect(is_refused(rig, &rig.reader, tool, arguments).await?, "a refusal beyond the scopes")?;
    }
    Ok(())
}

async fn revoking(rig: &Rig) -> Step<()> {
    let key = rig.keys.create("brief", &[Scope::Read], None, None).map_err(category)?;
    rig.call(&key, "GetSource", program()).await?;
    rig.keys.revoke("brief").map_err(category)?;
    expect(is_refused(rig, &key, "GetSource", program()).await?, "a refused read")
}

async fn proposing(rig: &Rig) -> Step<()> {
    let before = source(rig).await?;
    let generic = json!({"tool": "EditSource", "arguments": edit("proposed")});
    for (tool, arguments) in [(PROPOSE_EDIT, edit("proposed")), ("propose_ai_tool_action", generic)] {
        let proposed = rig.call(&rig.proposer, tool, arguments).await?;
        expect(proposed["diff"].as_str().is_some_and(|diff| diff.contains("+* proposed")), "the diff")?;
        expect(source(rig).await? == before, "an unchanged source")?;
    }
    Ok(())
}

async fn deleting(rig: &Rig) -> Step<()> {
    let mut call = json!({"tool": "DeleteObject", "arguments": {"object_url": PROGRAM_URL}});
    let unconfirmed = rig.attempt(&rig.proposer, "propose_ai_tool_action", call.clone()).await?;
    expect(unconfirmed["proposalId"].is_null(), "no proposal without confirmation")?;
    call["confirm_destructive"] = true.into();
    rig.call(&rig.proposer, "propose_ai_tool_action", call).await?;
    source(rig).await.map(drop)
}

/// This also shows that [`source`] would notice if a proposal changed something.
async fn approving(rig: &Rig) -> Step<()> {
    let proposed = rig.call(&rig.proposer, PROPOSE_EDIT, edit("approved")).await?;
    rig.approve(&proposed).await?;
    expect(rig.approve(&proposed).await.is_err(), "a refused second approval")?;
    expect(source(rig).await?.matches("* approved").count() == 1, "the change, once")
}

async fn drifting(rig: &Rig) -> Step<()> {
    let stale = rig.call(&rig.proposer, PROPOSE_EDIT, edit("stale")).await?;
    rig.approve(&rig.call(&rig.proposer, PROPOSE_EDIT, edit("faster")).await?).await?;
    expect(rig.approve(&stale).await == Err("SOURCE_DRIFT".into()), "SOURCE_DRIFT")?;
    expect(!source(rig).await?.contains("* stale"), "a source without the stale change")
}

async fn echoing(rig: &Rig) -> Step<()> {
    let wrongly_typed = json!({"name": "GetSource", "arguments": MARKER});
    for (method, params) in
        [(MARKER, json!({})), ("tools/call", wrongly_typed), ("prompts/get", json!({"name": MARKER}))]
    {
        let reply = rig.request(&rig.reader, method, params).await?;
        expect(reply["error"].is_object() && !reply.to_string().contains(MARKER), "an error without the marker")?;
    }
    Ok(())
}

/// Whether each place where an agent looks leads it to propose, and to wait.
pub async fn advice(rig: &Rig) -> Vec<Finding> {
    let key = &rig.proposer;
    let says = |name, reply: Step<Value>, words| {
        Finding::of(name, reply.and_then(|reply| expect(reply.to_string().contains(words), words)))
    };
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "replay", "version": "1"}});
    vec![
        says("the instructions explain proposals", rig.request(key, "initialize", hello).await, "only a person"),
        says(
            "a prompt teaches the flow",
            rig.request(key, "prompts/list", json!({})).await,
            "change_with_confirmation",
        ),
        says("the contracts name the proposing tools", rig.call(key, CONTRACTS, json!({})).await, PROPOSE_EDIT),
        says("a refused write points to proposing", rig.attempt(key, "EditSource", edit("no")).await, "propose_"),
        says(
            "a proposal asks for confirmation",
            rig.call(key, PROPOSE_EDIT, edit("advice")).await,
            "Confirmation is required",
        ),
    ]
}
