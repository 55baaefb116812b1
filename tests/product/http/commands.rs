//! `vsp doctor --mcp` and `vsp mcp replay`.

use serde_json::{Value, json};

use crate::support::{Response, Server, Vsp};

fn warnings(vsp: &Vsp) -> Vec<String> {
    let report = vsp.run(&["doctor", "--mcp", "--json"]).ok();
    assert!(!report.stdout.contains("s3cret") && !report.stderr.contains("s3cret"));
    let checks = report.json()["checks"].as_array().unwrap().clone();
    checks
        .iter()
        .filter(|check| check["status"] == "warning")
        .map(|check| check["detail"].as_str().unwrap().into())
        .collect()
}

#[test]
fn the_doctor_asks_no_system_and_creates_nothing() {
    let sap = Server::start(|_| Response::dropped());
    let vsp = sap.vsp();
    assert_eq!(warnings(&vsp), ["no active key, so nobody reaches SAP over HTTP"]);
    vsp.run(&["--sandbox", "doctor", "--mcp"]).ok();
    assert!(sap.requests().is_empty() && !vsp.home().join("data").exists());
    let key = vsp.run(&["keys", "create", "anna", "--scopes", "mcp:read"]).ok().stdout;
    assert!(!vsp.run(&["doctor", "--mcp"]).ok().says("1 active key").stdout.contains(key.trim()));
    assert_eq!(warnings(&vsp.configure("[mcp]\nenabled = false")), ["switched off, so it answers 404"]);
    vsp.write("../home/data/proposals.db", [b'x'; 4096]);
    vsp.run(&["doctor", "--mcp"]).exits(1).says("damaged");
}

#[test]
fn the_doctor_warns_of_a_secret_that_git_does_not_ignore() {
    let sap = Server::start(|_| Response::dropped());
    let header = |name: &str, value: &str| json!({"servers": {"vsp": {"headers": {name: value}}}}).to_string();
    for (file, content, is_secret) in [
        (".mcp.json", header("X-API-Key", "s3cret"), true),
        (".mcp.json", header("Authorization", "Bearer s3cret"), true),
        (".mcp.json", header("Authorization", "Bearer ${env:VSP_KEY}"), false),
        (".mcp.json", header("X-API-Key", "<your key>"), false),
        (".mcp.json", format!("{:#}", json!({"args": ["--password", "s3cret"]})), true),
        (".vscode/mcp.json", json!({"inputs": [{"password": true}]}).to_string(), false),
        (".vsp.json", json!({"systems": {"a": {"url": sap.url, "password": "s3cret"}}}).to_string(), true),
        (".env", "\u{feff}SAP_LANGUAGE=EN\r\nVSP_DEV_PASSWORD='s3cret'\r\n".into(), true),
        (".env", "# SAP_PASSWORD=s3cret\nVSP_DEV_PASSWORD=\nSAP_LANGUAGE=EN".into(), false),
    ] {
        let vsp = sap.vsp();
        let warns = || warnings(&vsp).contains(&format!("{file} holds a secret and is not ignored by git"));
        vsp.write(file, &content);
        assert!(vsp.program("git").arg("init").output().unwrap().status.success());
        assert_eq!(warns(), is_secret, "{content}");
        vsp.write(".gitignore", file);
        assert!(!warns());
    }
}

fn replayed(vsp: &Vsp, exit_code: i32) -> Value {
    vsp.run(&["mcp", "replay", "--output", "new/reports"]).exits(exit_code).says("a proposal changes nothing");
    serde_json::from_slice(&std::fs::read(vsp.path("new/reports/mcp-replay.json")).unwrap()).unwrap()
}

#[test]
fn the_replay_passes_without_touching_the_users_system_or_stores() {
    let sap = Server::start(|_| Response::dropped());
    let vsp = sap.vsp().env("SAP_MODE", "hyperfocused").configure("[mcp]\nenabled = false");
    let report = replayed(&vsp, 0);
    assert_eq!(json!([report["success"], report["advisoryScore"]]), json!([true, 100]), "{report:#}");
    assert!(!report.to_string().contains("vsp_") && !report.to_string().contains("127.0.0.1"));
    assert!(sap.requests().is_empty() && !vsp.home().join("data").exists() && !vsp.home().join("cache").exists());
}

#[test]
fn the_replay_can_fail() {
    let report = replayed(&Vsp::new().flags(&["--read-only"]), 1);
    let failed = json!({"name": "a proposal changes nothing", "passed": false, "failure": "REFUSED"});
    assert!(report["scenarios"].as_array().unwrap().contains(&failed), "{report:#}");
    assert!(report["advisoryScore"].as_u64() < Some(100));
}
