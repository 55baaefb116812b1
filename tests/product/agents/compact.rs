//! `--compact`: one lean text for every result.

use serde_json::{Value, json};

use super::{OPEN, compact, greet, lean, through_sap};
use crate::support::{Mcp, Response, Sap, Served, Server, Vsp, samples, wait_until};

#[test]
fn every_tool_answers_with_one_text_that_says_each_note_once() {
    let sap = Sap::start();
    let vsp = sap.vsp().env("SAP_RFC_PORT", &sap.rfc_port.to_string()).flags(&OPEN).flags(&["--mode", "expert"]);
    samples::prepare(&vsp);
    let (mut mcp, mut answered) = (compact(&vsp), 0);
    let tools = mcp.tool_names();
    for tool in tools.iter().filter(|tool| *tool != "get_call_result") {
        // Earlier samples change what later ones meet, and an error is one text too.
        let result = mcp.call(tool, samples::input(tool));
        answered += usize::from(!result.is_error);
        let text = lean(result);
        let repeats = |note: &&str| text.matches(note).count() > 1;
        assert_eq!(text.lines().filter_map(|line| line.strip_prefix("Note: ")).find(repeats), None, "{tool}");
    }
    assert!(answered > tools.len() * 3 / 4, "{answered} of {}", tools.len());
}

#[test]
fn a_one_line_edit_takes_under_400_bytes_and_gives_the_hash_for_the_next() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let mut mcp = compact(&vsp);
    let reply = mcp.request("tools/call", json!({"name": "EditSource", "arguments": greet("Hi")}));
    assert!(reply.to_string().len() < 400, "{reply}");
    let read = vsp.call("GetSource", json!({"name": "PROG ZDEMO_HELLO", "include_hash": true})).ok().json();
    let hash = read["sourceHash"].as_str().unwrap();
    assert_eq!(lean(reply.into()), format!("PROG ZDEMO_HELLO updated; active (change 1).\nsourceHash: {hash}"));

    let stale = json!({
        "object_url": "PROG ZDEMO_HELLO", "old_string": "|Hi,", "new_string": "|Ho,", "expected_source_hash": "sha256:0",
    });
    let conflict = mcp.call("EditSource", stale);
    assert!(conflict.is_error);
    let text = lean(conflict);
    assert!(text.starts_with("SOURCE_DRIFT: ") && text.contains("Read it again"), "{text}");
    assert_eq!(text.matches(hash).count(), 1, "{text}");
}

#[test]
fn rows_are_tsv_and_say_that_there_are_more() {
    let sap = Sap::start();
    let vsp = sap.vsp().env("SAP_RFC_PORT", &sap.rfc_port.to_string());
    let query = json!({"sql_query": "SELECT * FROM zdemo_customer", "max_rows": 2});
    let whole = vsp.call("RunQuery", query.clone()).ok().json();
    let line =
        |cells: Vec<&Value>| cells.iter().map(|cell| cell.as_str().unwrap()).collect::<Vec<_>>().join("\t") + "\n";
    let mut tsv = line(whole["Columns"].as_array().unwrap().iter().map(|column| &column["Name"]).collect());
    tsv.extend(whole["Rows"].as_array().unwrap().iter().map(|row| line(row.as_object().unwrap().values().collect())));
    let mut mcp = compact(&vsp);
    assert_eq!(lean(mcp.call("RunQuery", query).ok()), format!("{tsv}Note: {}", whole["notes"][0].as_str().unwrap()));
    let read = json!({"op": "read_table", "target": "T000", "fields": ["MANDT", "MTEXT"]});
    assert!(lean(mcp.call("RFC", read).ok()).starts_with("MANDT\tMTEXT\n"));
    let columns = json!({"table_name": "ZDEMO_CUSTOMER", "columns_only": true});
    assert!(lean(mcp.call("GetTableContents", columns).ok()).starts_with("Name\tType\t"));
}

#[test]
fn a_function_modules_interface_takes_a_line_a_field() {
    let sap = Sap::start();
    let mut mcp = compact(&sap.vsp().env("SAP_RFC_PORT", &sap.rfc_port.to_string()));
    let text = lean(mcp.call("RFC", json!({"target": "STFC_STRUCTURE"})).ok());
    let (input, output) = text.split_once("\noutput:\n").unwrap();
    assert!(input.contains("\n IMPORTSTRUCT required; object; RFCTEST\n  RFCFLOAT; number\n"), "{text}");
    assert!(
        output.contains("\n RFCTABLE; array; object; RFCTEST\n")
            && output.contains("\n  RFCCHAR4; string; maxLength=4\n"),
        "{text}"
    );
}

#[test]
fn over_http_results_and_proposals_are_lean_too() {
    let sap = Sap::start();
    let served = Served::start(&sap.vsp().env("SAP_COMPACT", "true"), &[]);
    let key = served.key("anna", "mcp:read,mcp:propose");
    assert!(lean(served.call(&key, "SAP", through_sap("GetSystemInfo", json!({}))).ok()).contains("client: 001"));
    assert!(lean(served.call(&key, "EditSource", greet("Hi"))).starts_with("REFUSED: "));
    let text = lean(served.call(&key, "propose_edit_source", greet("Hi")).ok());
    assert!(text.starts_with("Nothing has changed") && text.contains("\n+") && text.contains("|Hi,"), "{text}");
    let id = text.lines().find_map(|line| line.strip_prefix("proposalId: ")).unwrap();
    served.vsp.run(&["proposals", "approve", id, "--yes"]).ok();
    let state = lean(served.call(&key, "get_proposal", json!({"proposal_id": id})).ok());
    assert!(state.contains("state: applied") && state.contains("changeId: 1"), "{state}");
}

#[test]
fn a_slow_call_and_its_later_result_are_lean() {
    let sap = Server::start(|_| Response::hang());
    let mut mcp = compact(&sap.vsp().configure("[mcp]\nreply_within_seconds = 1"));
    let text = lean(mcp.call("GetSource", json!({"name": "PROG ZA"})).ok());
    let id = text.split("get_call_result(call_id=\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let cancel = json!({"call_id": id, "cancel": true});
    wait_until("the call has ended", || lean(mcp.call("get_call_result", cancel.clone())).starts_with("CANCELLED: "));
}

#[test]
fn a_new_client_entry_is_compact_unless_that_is_declined() {
    let vsp = Vsp::new();
    for (flags, is_compact) in [(&[][..], true), (&["--compact"][..], true), (&["--compact=false"][..], false)] {
        let entry = vsp.run(&[&["config", "mcp", "cursor", "--sandbox"], flags].concat()).ok().json();
        let arguments = entry["mcpServers"]["vsp"]["args"].as_array().unwrap();
        let arguments: Vec<_> = arguments.iter().filter_map(Value::as_str).collect();
        assert_eq!(arguments.iter().filter(|word| word.starts_with("--compact")).count(), 1);
        assert_eq!(Mcp::start(&vsp, &arguments).call("ListChanges", json!({})).ok().json.is_null(), is_compact);
    }
}

#[test]
fn the_default_list_keeps_to_its_budget_and_promises_no_structured_result() {
    let listed = compact(&Vsp::new().flags(&OPEN)).request("tools/list", json!({})).to_string();
    assert!(listed.len() <= 20_000 && !listed.contains("outputSchema"), "{} bytes", listed.len());
}
