//! Results in parts: which of them say that more follows, and the diff of a large dry run.

use serde_json::{Value, json};

use super::{OPEN, compact, greet, lean};
use crate::support::{Mcp, Sap, ToolResult, samples};

const PROGRAMS: usize = 120;

#[test]
fn in_no_tool_does_the_last_page_or_one_past_it_say_truncated() {
    let sap = Sap::start();
    let vsp = sap.vsp().env("SAP_RFC_PORT", &sap.rfc_port.to_string()).flags(&OPEN).flags(&["--mode", "expert"]);
    samples::prepare(&vsp);
    let (mut mcp, mut with_pages) = (vsp.mcp(), 0);
    for tool in samples::tools().iter().filter(|tool| tool["inputSchema"]["properties"]["limit"].is_object()) {
        let name = tool["name"].as_str().unwrap();
        let mut page = |offset: u64, limit: u64| {
            let mut input =
                if name == "RFC" { json!({"op": "read_table", "target": "T000"}) } else { samples::input(name) };
            (input["offset"], input["limit"]) = (offset.into(), limit.into());
            mcp.call(name, input).json
        };
        let past = page(9000, 1);
        // The sandbox lacks some services, and has no dump and no IDoc.
        assert!(matches!(past["code"].as_str(), None | Some("NOT_SUPPORTED" | "NOT_FOUND")), "{name}: {past}");
        assert!(past["truncated"] != true && past["page"]["nextOffset"].is_null(), "{name}: {past}");
        let Some(total @ 2..) = past["page"]["total"].as_u64() else { continue };
        let (first, last) = (page(0, 1), page(total - 1, 1));
        assert!(first["truncated"] == true || first["hasMore"] == true, "{name}: {first}");
        assert_eq!((&last["truncated"], &last["page"]["nextOffset"]), (&json!(false), &Value::Null), "{name}");
        with_pages += 1;
    }
    assert!(with_pages > 10, "{with_pages}");
}

/// The replacement breaks the last of many programs.
fn large_dry_run() -> (tempfile::TempDir, Sap, Value) {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..PROGRAMS {
        let line = format!("* old {}\n", "text ".repeat(10));
        let last = if number + 1 == PROGRAMS { "DO 1 TIMES.\nENDDO. \" old" } else { "" };
        let source = format!("REPORT zmany_{number:03}.\n{}{last}", line.repeat(3));
        std::fs::write(folder.path().join(format!("zmany_{number:03}.prog.abap")), source).unwrap();
    }
    let sap = Sap::start();
    let path = folder.path().to_str().unwrap();
    sap.vsp().run(&["push", path, "--package", "$ZDEMO_DATA"]).ok();
    let input = json!({"packages": ["$ZDEMO_DATA"], "pattern": r#"^\* old|^ENDDO. " old"#, "replacement": "* new", "dry_run": true});
    (folder, sap, input)
}

fn page_at(mcp: &mut Mcp, input: &Value, offset: u64) -> ToolResult {
    let mut input = input.clone();
    input["offset"] = offset.into();
    mcp.call("ReplaceInPackages", input).ok()
}

#[test]
fn a_dry_run_that_fits_in_one_result_comes_whole() {
    let source: String = (0..600).map(|line| format!("WRITE: / 'line {line:04} of a longer report'.\n")).collect();
    let input =
        json!({"name": "PROG ZDEMO_HELLO", "source": format!("REPORT zdemo_hello.\n{source}"), "dry_run": true});
    let sap = Sap::start();
    let result = sap.vsp().mcp().call("WriteSource", input.clone()).ok();
    assert!(result.text.len() > 25_000, "{}", result.text.len());
    assert_eq!(result.json, sap.vsp().call("WriteSource", input).ok().json());
}

#[test]
fn a_large_dry_run_gives_its_errors_first_then_a_summary_then_the_whole_diff_in_pages() {
    let (_folder, sap, input) = large_dry_run();
    let whole = sap.vsp().call("ReplaceInPackages", input.clone()).exits(1).json();
    assert_eq!(whole["baseHashes"].as_object().unwrap().len(), PROGRAMS);
    let summary = format!("It found 1 syntax error. Once corrected, it would leave {PROGRAMS} objects updated.");

    let (mut mcp, mut diff, mut next) = (sap.vsp().mcp(), String::new(), Some(0));
    while let Some(offset) = next {
        let page = page_at(&mut mcp, &input, offset);
        assert!(page.text.starts_with(r#"{"success":false,"syntaxErrors":[{"#) && page.text.contains(&summary));
        assert_eq!(serde_json::from_str::<Value>(&page.text).unwrap()["diff"], page.json["diff"]);
        assert_eq!(page.json["syntaxErrors"], whole["syntaxErrors"]);
        assert!(page.json["truncatedNote"].as_str().unwrap().contains(&format!("of {PROGRAMS} objects")));
        assert_eq!(page.json["truncated"], true);
        diff += page.json["diff"].as_str().unwrap();
        next = page.json["page"]["nextOffset"].as_u64();
    }
    assert_eq!(diff, whole["diff"]);

    let (mut mcp, mut diff, mut next) = (compact(&sap.vsp()), String::new(), Some(0));
    while let Some(offset) = next {
        let text = lean(page_at(&mut mcp, &input, offset));
        let [part, error, message, matches, rest] = text.splitn(5, '\n').collect::<Vec<_>>()[..] else {
            panic!("{text}")
        };
        assert!(part.starts_with("PARTIAL: diff lines ") && error.starts_with("zmany_119.prog.abap:"), "{text}");
        assert!(message.ends_with(&summary) && matches == "matchCount: 361", "{text}");
        diff += rest.split("Note: ").next().unwrap();
        next = part.split("offset=").nth(1).map(|rest| rest.split(' ').next().unwrap().parse().unwrap());
    }
    assert_eq!(diff, whole["diff"]);
}

#[test]
fn asking_for_a_page_never_makes_or_proposes_a_change() {
    let sap = Sap::start();
    let (vsp, mut edit) = (sap.vsp(), greet("Hi"));
    edit["offset"] = 2.into();
    let mut mcp = vsp.mcp();
    assert!(mcp.call("EditSource", edit.clone()).fails("INVALID_INPUT").text.contains("dry_run"));
    mcp.call("ApplyChanges", json!({"changes": [edit]})).fails("INVALID_INPUT");
    Mcp::start(&vsp, &["mcp", "--propose-only"]).call("propose_edit_source", edit).fails("INVALID_INPUT");
    vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).ok().says("|Hello,");
}
