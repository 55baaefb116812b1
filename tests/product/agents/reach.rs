//! `SAP` in the default mode reaches what the guards and switches allow, and nothing else.

use serde_json::json;

use super::{OPEN, greet, through_sap};
use crate::support::{Mcp, Sap, Served, Vsp, samples};

#[test]
fn sap_reaches_exactly_the_tools_that_expert_mode_lists() {
    let switched = Vsp::new();
    switched.write(".vsp.json", json!({"tools": {"DeleteObject": false, "getuserTransports": false}}).to_string());
    let (vsp, tools) = (Vsp::new(), samples::tools());
    for vsp in [
        vsp.flags(&OPEN),
        vsp.flags(&["--read-only", "--block-free-sql"]),
        vsp.flags(&OPEN).flags(&["--disabled-groups", "TC"]),
        vsp.flags(&["--disallowed-ops", "DA"]),
        switched,
    ] {
        let (allowed, mut mcp) = (vsp.flags(&["--mode", "expert"]).mcp().tool_names(), vsp.mcp());
        for name in tools.iter().filter_map(|tool| tool["name"].as_str()).filter(|name| *name != "SAP") {
            // No system is set up, so a call that is let through ends there.
            let input = if name == "RFC" {
                json!({})
            } else if name == "RunUnitTests" {
                json!({"object_url": "CLAS ZA"})
            } else {
                samples::input(name)
            };
            let code = if allowed.iter().any(|tool| tool == name) { "CONFIG" } else { "REFUSED" };
            assert_eq!(mcp.call("SAP", through_sap(name, input)).json["code"], code, "{name}");
        }
    }
}

#[test]
fn the_default_mode_opens_a_transport_creates_a_package_and_deletes() {
    let sap = Sap::start();
    let vsp = sap.vsp().env("SAP_RFC_PORT", &sap.rfc_port.to_string());
    let mut mcp = vsp.mcp();
    let mut act = |action, target, params| {
        mcp.call("SAP", json!({"action": action, "target": target, "params": params})).ok().json
    };
    assert_eq!(act("read", "TRANSPORT SBXK900001", json!({}))["number"], "SBXK900001");
    assert_eq!(act("create", "DEVC $ZNEW", json!({"description": "New"}))["mode"], "created");
    assert_eq!(act("delete", "PROG ZDEMO_HELLO", json!({}))["mode"], "deleted");
    assert_eq!(act("rfc", "", json!({"op": "ping"}))["status"], "ok");
    assert_eq!(act("rfc", "STFC_CONNECTION", json!({}))["remoteEnabled"], true);
    assert!(mcp.call("GetUserTransports", json!({})).ok().text.contains("SBXK900001"));
    vsp.write("za.prog.abap", "REPORT za.");
    let deploy = json!({"file_path": "za.prog.abap", "package_name": "$ZNEW"});
    assert_eq!(mcp.call("DeployFromFile", deploy).ok().json["created"], true);
    assert!(
        mcp.call("GetProgram", json!({})).fails("REFUSED").text.contains(r#"action="call" and target="GetProgram""#)
    );
}

#[test]
fn switching_sap_off_leaves_only_the_listed_tools() {
    let vsp = Vsp::new();
    vsp.run(&["config", "tools", "disable", "SAP"]).ok();
    let mut mcp = vsp.mcp();
    assert!(!mcp.tool_names().contains(&"SAP".into()) && !mcp.info["instructions"].to_string().contains("SAP("));
    mcp.call("SAP", json!({"action": "delete", "target": "PROG ZA"})).fails("REFUSED");
    mcp.call("SAP", through_sap("get_call_result", json!({"call_id": "0"}))).fails("REFUSED");
    for tool in ["GetUserTransports", "DeployFromFile", "DeleteObject"] {
        assert!(!mcp.call(tool, samples::input(tool)).fails("REFUSED").text.contains("Call SAP"));
    }
}

#[test]
fn sap_is_no_way_around_a_scope_or_a_proposal() {
    let sap = Sap::start();
    let served = Served::start(&sap.vsp(), &[]);
    let key = served.key("anna", "mcp:read,mcp:propose");
    served.call(&key, "SAP", through_sap("GetSystemInfo", json!({}))).ok();
    let mut proposing = Mcp::start(&sap.vsp(), &["mcp", "--propose-only"]);
    for tool in ["DeleteObject", "UpdateSource", "PullPackage", "DeployFromFile"] {
        served.call(&key, "SAP", through_sap(tool, samples::input(tool))).fails("REFUSED");
        proposing.call("SAP", through_sap(tool, samples::input(tool))).fails("REFUSED");
    }
    served.call(&key, "SAP", through_sap("ListDumps", json!({}))).fails("REFUSED");
    served.call(&key, "DeployFromFile", samples::input("DeployFromFile")).fails("REFUSED");
    proposing.call("SAP", through_sap("EditSource", greet("Hi"))).fails("REFUSED");
    sap.vsp().run(&["get", "PROG", "ZDEMO_HELLO"]).ok().says("|Hello,");
}
