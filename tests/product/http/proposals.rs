//! Proposals, from the agent's call to the person's decision.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use super::{HELLO, greet, has, source, with_systems};
use crate::support::{Mcp, Ran, Response, Sap, Served, Vsp, wait_until};

struct Agent {
    served: Served,
    key: String,
}

impl Agent {
    fn start(vsp: &Vsp, options: &[&str]) -> Self {
        let served = Served::start(vsp, options);
        Self { key: served.key("agent", "mcp:read,mcp:propose"), served }
    }

    fn propose(&self, tool: &str, arguments: Value) -> String {
        self.served.call(&self.key, tool, arguments).ok().json["proposalId"].as_str().unwrap().into()
    }

    fn status(&self, id: &str) -> Value {
        self.served.call(&self.key, "get_proposal", json!({"proposal_id": id})).ok().json
    }
}

fn approve(vsp: &Vsp, id: &str) -> Ran {
    vsp.run(&["proposals", "approve", id, "--yes"])
}

fn pending(vsp: &Vsp) -> usize {
    vsp.run(&["proposals", "list", "--json"]).ok().json()["items"].as_array().unwrap().len()
}

#[test]
fn a_proposal_is_stored_and_sap_is_only_read() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    let agent = Agent::start(&vsp, &[]);
    let proposed = agent.served.call(&agent.key, "propose_edit_source", greet("Hi")).ok().json;
    assert!(proposed["diff"].as_str().unwrap().contains("\n+DATA(greeting) = |Hi,"), "{proposed}");
    assert_eq!(
        json!([proposed["state"], proposed["proposer"], proposed["object"]]),
        json!(["pending", "agent", "PROG ZDEMO_HELLO"])
    );
    let new = json!({"object_type": "PROG", "name": "ZNEW", "source": "REPORT znew.", "package": "$TMP", "description": "New"});
    let id = agent.propose("propose_ai_tool_action", json!({"tool": "WriteSource", "arguments": new}));

    assert_eq!(pending(&vsp), 2);
    for request in proxy.requests() {
        let is_change = ["PUT", "DELETE"].contains(&request.method.as_str()) || request.target.contains("_action=LOCK");
        assert!(!is_change && !request.path().ends_with("/activation"), "{request:?}");
    }
    assert!(source(&vsp).contains("|Hello,"));
    vsp.run(&["get", "PROG", "ZNEW"]).fails("NOT_FOUND");
    vsp.run(&["proposals", "show", &id]).ok().says("The syntax was not checked");
    approve(&vsp, &id).ok();
    vsp.run(&["get", "PROG", "ZNEW"]).ok();
}

#[test]
fn what_is_invalid_refused_or_has_syntax_errors_is_not_stored() {
    let sap = Sap::start();
    let agent = Agent::start(&sap.vsp(), &["--allowed-packages", "$ZDEMO"]);
    let edit = |url: &str, old: &str, new: &str| json!({"object_url": url, "old_string": old, "new_string": new});
    for (tool, arguments, code) in [
        ("propose_edit_source", json!({"object_url": HELLO}), "INVALID_INPUT"),
        ("propose_edit_source", edit(HELLO, "absent", "x"), "NO_MATCH"),
        ("propose_edit_source", edit(HELLO, "WRITE / greeting.", "IF 1 = 1."), "SYNTAX_ERROR"),
        ("propose_edit_source", edit("/sap/bc/adt/programs/programs/zship_manifest", "REPORT", "report"), "REFUSED"),
        ("propose_ai_tool_action", json!({"tool": "GetSource", "arguments": super::hello()}), "INVALID_INPUT"),
        ("propose_ai_tool_action", json!({"tool": "propose_edit_source"}), "INVALID_INPUT"),
    ] {
        agent.served.call(&agent.key, tool, arguments).fails(code);
    }
    assert_eq!(pending(&agent.served.vsp), 0);
    let read_only = Agent::start(&sap.vsp(), &["--read-only"]);
    assert!(!has(&read_only.served.names(&read_only.key, "tools"), "propose_edit_source"));
    read_only.served.call(&read_only.key, "propose_edit_source", greet("Hi")).fails("REFUSED");
}

#[test]
fn a_deletion_needs_confirmation_and_still_only_proposes() {
    let sap = Sap::start();
    let (vsp, mut call) = (sap.vsp(), json!({"object_url": HELLO}));
    let agent = Agent::start(&vsp, &["--mode", "expert"]);
    let refused = agent.served.call(&agent.key, "propose_delete_object", call.clone()).fails("INVALID_INPUT");
    assert!(refused.text.contains("confirm_destructive"));
    call["confirm_destructive"] = true.into();
    let id = agent.propose("propose_delete_object", call);
    assert!(source(&vsp).contains("|Hello,"));
    vsp.run(&["proposals", "show", &id]).ok().says("This deletes").says("-REPORT zdemo_hello.");
    approve(&vsp, &id).ok();
    vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).fails("NOT_FOUND");
}

#[test]
fn a_change_without_a_dry_run_meets_the_guards_and_waits_for_approval() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url).flags(&["--enable-transports"]);
    let agent = Agent::start(&vsp, &["--allowed-transports", "ABCK*", "--allowed-packages", "ZSHIP"]);
    for (tool, arguments, code) in [
        ("ReleaseTransport", json!({"transport": "XYZK900001"}), "REFUSED"),
        ("ReleaseTransport", json!({"transport": "no number"}), "INVALID_INPUT"),
        ("CreateTransport", json!({"description": "Labels", "package": "ZOTHER"}), "REFUSED"),
        ("RFC", json!({"op": "call", "target": "STFC_CONNECTION"}), "REFUSED"),
        ("RunUnitTests", json!({"object_url": HELLO, "include_dangerous": true}), "REFUSED"),
    ] {
        let call = json!({"tool": tool, "arguments": arguments, "confirm_destructive": true});
        agent.served.call(&agent.key, "propose_ai_tool_action", call).fails(code);
    }
    let call = json!({"tool": "CreateTransport", "arguments": {"description": "Labels", "package": "ZSHIP"}});
    let id = agent.propose("propose_ai_tool_action", call);
    let tests = json!({"object_url": "CLAS ZCL_SHIP_LABEL", "include_dangerous": true, "confirm_destructive": true});
    agent.propose("propose_run_unit_tests", tests);
    assert!(proxy.requests().iter().all(|request| ["GET", "HEAD"].contains(&request.method.as_str())));
    vsp.run(&["proposals", "show", &id]).ok().says("description = \"Labels\"");
    approve(&vsp, &id).ok();
    vsp.run(&["transport", "list"]).ok().says("Labels");
    assert!(agent.status(&id)["result"]["message"].as_str().unwrap().contains("K9"));
}

#[test]
fn a_proposed_function_call_runs_on_approval_and_its_data_stays_with_the_approver() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    let agent = Agent::start(&vsp, &["--allowed-functions", "STFC_*", "--allowed-reports", "ZDEMO*"]);
    let call = json!({"target": "stfc_connection", "args": {"REQUTEXT": "echo me"}, "confirm_destructive": true});
    for mut other in [
        json!({"op": "call", "target": "RFC_PING"}),
        json!({"op": "run", "target": "stfc_connection"}),
        json!({"op": "call", "target": "stfc_connection", "user": "COLLEAGUE"}),
        json!({"op": "call", "target": "stfc_connection", "sysnr": "not its own"}),
    ] {
        other["confirm_destructive"] = true.into();
        agent.served.call(&agent.key, "propose_rfc", other).fails("REFUSED");
    }
    let id = agent.propose("propose_rfc", call);
    approve(&vsp, &id).ok().says("echo me");
    let status = agent.status(&id);
    assert!(
        status["state"] == "applied"
            && status["object"] == "STFC_CONNECTION"
            && !status.to_string().contains("echo me")
    );
}

#[test]
fn an_approval_is_journalled_told_to_the_proposer_alone_and_can_be_undone() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let agent = Agent::start(&vsp, &[]);
    let id = agent.propose("propose_edit_source", greet("Hi"));
    vsp.run(&["proposals", "approve", &id]).fails("INVALID_INPUT").says("--yes");
    approve(&vsp.flags(&["--read-only"]), &id).fails("REFUSED");
    approve(&vsp, &id).ok();
    assert!(source(&vsp).contains("|Hi,"));
    let status = agent.status(&id);
    assert!(status["state"] == "applied" && status["result"]["changeId"].is_number(), "{status}");
    approve(&vsp, &id).fails("REFUSED").says("is applied");

    let other = agent.served.key("other", "mcp:propose");
    agent.served.call(&other, "get_proposal", json!({"proposal_id": id})).fails("NOT_FOUND");
    assert_eq!(agent.served.call(&other, "get_proposal", json!({})).ok().json, json!({"items": []}));
    vsp.run(&["undo", &status["result"]["changeId"].to_string()]).ok();
    assert!(source(&vsp).contains("|Hello,"));
}

#[test]
fn a_proposal_fails_with_source_drift_when_the_object_has_moved() {
    let sap = Sap::start();
    let agent = Agent::start(&sap.vsp(), &[]);
    let id = agent.propose("propose_edit_source", greet("Hi"));
    sap.colleague()
        .call("EditSource", json!({"object_url": HELLO, "old_string": "WRITE /", "new_string": "WRITE: /"}))
        .ok();
    approve(&agent.served.vsp, &id).fails("SOURCE_DRIFT");
    assert!(source(&sap.vsp()).contains("|Hello,"));
    let status = agent.status(&id);
    assert_eq!(json!([status["state"], status["result"]["code"]]), json!(["failed", "SOURCE_DRIFT"]));
}

#[test]
fn an_approval_while_sap_is_down_can_be_repeated() {
    let (sap, is_down) = (Sap::start(), Arc::new(AtomicBool::new(false)));
    let down = is_down.clone();
    let proxy = sap.proxy(move |_| down.load(Ordering::SeqCst).then(Response::dropped));
    let vsp = sap.vsp().at(&proxy.url);
    let id = Agent::start(&vsp, &[]).propose("propose_edit_source", greet("Hi"));
    is_down.store(true, Ordering::SeqCst);
    approve(&vsp, &id).fails("NETWORK");
    is_down.store(false, Ordering::SeqCst);
    approve(&vsp, &id).ok();
}

#[test]
fn an_approval_that_leaves_a_draft_is_partly_applied_and_names_its_change() {
    let sap = Sap::start();
    let refusal = || Response::exception(403, "ExceptionResourceNoAuthorization", "No authorization to activate");
    let proxy = sap.proxy(move |request| request.path().ends_with("/activation").then(refusal));
    let vsp = sap.vsp().at(&proxy.url);
    let agent = Agent::start(&vsp, &[]);
    let id = agent.propose("propose_edit_source", greet("Hi"));
    approve(&vsp, &id).fails("NOT_AUTHORIZED");
    assert!(source(&vsp).contains("|Hi,"));
    let status = agent.status(&id);
    assert_eq!(
        json!([status["state"], status["result"]]),
        json!(["partly_applied", {"code": "NOT_AUTHORIZED", "changeId": 1}])
    );
    approve(&vsp, &id).fails("REFUSED").says("never applied again");
}

#[cfg(unix)]
#[test]
fn an_approval_is_applying_while_it_runs_pending_if_cancelled_early_and_uncertain_if_killed() {
    let (sap, hangs_at) = (Sap::start(), Arc::new(std::sync::Mutex::new("nowhere")));
    let (step, (hanging, has_hung)) = (hangs_at.clone(), std::sync::mpsc::channel());
    let proxy = sap.proxy(move |request| {
        let is_at_step = format!("{} {}", request.method, request.path()).starts_with(*step.lock().unwrap());
        (is_at_step && hanging.send(()).is_ok()).then(Response::hang)
    });
    let vsp = sap.vsp().at(&proxy.url);
    let agent = Agent::start(&vsp, &[]);
    let id = agent.propose("propose_edit_source", greet("Hi"));
    for (step, signal, state) in [("POST /sap/bc/adt/checkruns", "INT", "pending"), ("PUT", "KILL", "uncertain")] {
        *hangs_at.lock().unwrap() = step;
        has_hung.try_iter().for_each(drop);
        let mut approval = vsp.spawn(&["proposals", "approve", &id, "--yes"]);
        has_hung.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        assert_eq!(agent.status(&id)["state"], "applying");
        approve(&vsp, &id).fails("REFUSED").says("Another approval is running");
        approval.signal(signal);
        approval.child().wait().unwrap();
        assert_eq!(agent.status(&id)["state"], state);
    }
    approve(&vsp, &id).fails("REFUSED").says("is uncertain");
}

#[test]
fn approvals_at_once_apply_a_proposal_once() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    let id = Agent::start(&vsp, &[]).propose("propose_edit_source", greet("Hi"));
    let running: Vec<_> = (0..6).map(|_| vsp.spawn(&["proposals", "approve", &id, "--yes"])).collect();
    let mut codes: Vec<_> = running.into_iter().map(|approval| approval.wait().code).collect();
    codes.sort();
    assert_eq!(codes, [0, 5, 5, 5, 5, 5]);
    assert_eq!(proxy.requests().iter().filter(|request| request.method == "PUT").count(), 1);
}

#[test]
fn a_kill_loses_no_acknowledged_proposal() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let Agent { served, key } = Agent::start(&vsp, &[]);
    let (sender, acknowledged) = std::sync::mpsc::channel();
    for _ in 0..4 {
        let (request, url, sender) =
            (Served::post_call(&key, "propose_edit_source", greet("Hi")), served.url.clone(), sender.clone());
        let next_id = move || {
            serde_json::from_str::<Value>(&request.send(&url).body).ok()?["result"]["structuredContent"]["proposalId"]
                .as_str()
                .map(String::from)
        };
        std::thread::spawn(move || std::iter::from_fn(next_id).try_for_each(|id| sender.send(id)));
    }
    drop(sender);
    let mut ids: Vec<_> = acknowledged.iter().take(12).collect();
    served.kill();
    ids.extend(acknowledged);
    assert!(ids.len() >= 12);
    let restarted = Agent { served: Served::start(&vsp, &[]), key };
    ids.iter().for_each(|id| assert_eq!(restarted.status(id)["state"], "pending"));
    approve(&vsp, ids.last().unwrap()).ok();
}

#[test]
fn a_rejected_or_expired_proposal_cannot_be_approved() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let agent = Agent::start(&vsp, &[]);
    let id = agent.propose("propose_edit_source", greet("Hi"));
    vsp.run(&["proposals", "reject", &id, "--reason", "Too casual"]).ok();
    assert_eq!(agent.status(&id)["result"]["reason"], "Too casual");
    approve(&vsp, &id).fails("REFUSED").says("is rejected");
    approve(&vsp, "0000").fails("NOT_FOUND");

    let vsp = sap.vsp().configure("[mcp]\nproposal_lifetime_seconds = 1");
    let id = Agent::start(&vsp, &[]).propose("propose_edit_source", greet("Hi"));
    wait_until("the proposal has expired", || pending(&vsp) == 0);
    approve(&vsp, &id).fails("REFUSED").says("is expired");
    vsp.run(&["proposals", "list", "--all"]).ok().says(&id);
    assert!(source(&vsp).contains("|Hello,"));
}

#[test]
fn the_approver_is_told_when_the_proposers_key_is_revoked() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    let old = Agent::start(&vsp, &[]);
    let before = old.propose("propose_edit_source", greet("Hi"));
    vsp.run(&["keys", "revoke", "agent"]).ok().says("1 pending proposal:");
    let namesake = Agent { key: old.served.key("agent", "mcp:propose"), served: old.served };
    let after = namesake.propose("propose_edit_source", greet("Hi"));
    vsp.run(&["proposals", "show", &before]).ok().says("has been revoked");
    let notes = [before, after].map(|id| vsp.run(&["proposals", "show", &id, "--json"]).ok().json()["notes"].take());
    assert_eq!(notes, [json!(["The key that proposed this has been revoked."]), json!([])]);
}

#[test]
fn a_proposal_is_applied_only_to_its_own_system() {
    let (dev, qas) = (Sap::start(), Sap::start());
    let vsp = with_systems(&[("dev", &dev), ("qas", &qas)]);
    let id = Agent::start(&vsp, &["-s", "qas"]).propose("propose_edit_source", greet("Hi"));
    approve(&vsp.flags(&["-s", "dev"]), &id).fails("REFUSED").says("is for qas");
    approve(&vsp, &id).ok();
    assert_eq!([&dev, &qas].map(|sap| source(&sap.vsp()).contains("|Hi,")), [false, true]);
}

#[test]
fn show_colours_the_diff_and_spells_out_control_characters() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let id = Agent::start(&vsp, &[]).propose("propose_edit_source", greet("\x1b[2K\u{202e}Hi"));
    let plain = vsp.run(&["proposals", "show", &id]).ok().says("+DATA(greeting) = |\\u{1b}[2K\\u{202e}Hi,").stdout;
    assert!(!plain.contains(['\x1b', '\u{202e}']));
    let coloured = vsp.env("CLICOLOR_FORCE", "1").run(&["proposals", "show", &id]).ok().says("\x1b[32m+DATA");
    assert!(!coloured.stdout.contains("\x1b[2K"));
}

#[test]
fn propose_only_gives_a_stdio_client_the_same_posture() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    assert!(vsp.mcp().tool_names().iter().all(|name| !name.contains("propos")));
    let mut mcp = Mcp::start(&vsp, &["mcp", "--propose-only"]);
    let tools = mcp.tool_names();
    assert_eq!(
        ["propose_edit_source", "EditSource", "ExportToFile"].map(|tool| has(&tools, tool)),
        [true, false, false]
    );
    mcp.call("EditSource", greet("Hi")).fails("REFUSED");
    let proposed = mcp.call("propose_edit_source", greet("Hi")).ok().json;
    assert!(source(&vsp).contains("|Hello,"));
    let told = proposed["message"].as_str().unwrap().split('`').nth(1).unwrap();
    vsp.run(&told.split(' ').skip(1).chain(["--yes"]).collect::<Vec<_>>()).ok();
    assert!(told.contains("--sandbox") && source(&vsp).contains("|Hi,"));
}

#[test]
fn the_proposer_of_a_report_learns_that_its_job_was_cancelled() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    let agent = Agent::start(&vsp, &["--mode", "expert"]);
    let run =
        json!({"op": "run", "target": "ZDEMO_ORDER_LIST", "params": {"P_STATUS": "X"}, "confirm_destructive": true});
    let id = agent.propose("propose_rfc", run);
    approve(&vsp, &id).exits(1);
    let result = agent.status(&id)["result"].take();
    assert_eq!(json!([result["success"], result["job"]["status"]]), json!([false, "cancelled"]));
}
