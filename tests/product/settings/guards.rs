//! Guards add up across flags, variables and files, and a slip never lifts one.

use serde_json::json;

use super::{GET, one_entry, system, with_home_file};
use crate::support::{Sap, Vsp};

const SQL: &str = "SELECT mandt FROM t000";

fn is_read_only(vsp: &Vsp) -> bool {
    let listed = vsp.run(&["systems", "--json"]).ok().json();
    let chosen = listed["items"].as_array().unwrap().iter().find(|system| system["isDefault"] == true).unwrap();
    chosen["readOnly"] == true
}

#[test]
fn a_guard_works_from_every_place_on_the_terminal_and_over_mcp() {
    let sap = Sap::start();
    let entry = |blocks| json!({"url": sap.url, "user": sap.user, "password": sap.password, "block_free_sql": blocks});
    let with_dotenv = sap.vsp();
    with_dotenv.write(".env", "SAP_BLOCK_FREE_SQL=1");
    sap.vsp().run(&["query", SQL]).ok();
    sap.vsp().run(&["query", SQL, "--block-free-sql"]).exits(5);
    for (vsp, place) in [
        (sap.vsp().flags(&["--block-free-sql"]), "the command line"),
        (sap.vsp().env("SAP_DISALLOWED_OPS", "f"), "the environment"),
        (with_dotenv.flags(&["--block-free-sql=false"]), ".env"),
        (with_home_file(one_entry(entry(true))).env("SAP_BLOCK_FREE_SQL", "false"), "entry dev"),
        (with_home_file(one_entry(entry(false))).env("SAP_BLOCK_FREE_SQL", "true"), "the environment"),
    ] {
        vsp.run(&["query", SQL]).fails("REFUSED").says(&format!("set in {place}"));
        vsp.mcp().call("RunQuery", json!({"sql_query": SQL})).fails("REFUSED");
    }
}

#[test]
fn the_home_files_guards_follow_its_origin_and_client() {
    let sap = system();
    let vsp = with_home_file(one_entry(json!({"url": sap.url, "client": "100", "user": "a", "read_only": true})));
    let by_url = vsp.at(&format!("{}/", sap.url)).env("SAP_USER", "b");
    assert!(is_read_only(&by_url.env("SAP_CLIENT", "100")));
    assert!(!is_read_only(&by_url.env("SAP_CLIENT", "200")));

    vsp.write(".vsp.json", one_entry(json!({"url": sap.url, "client": 100, "user": "c", "read_only": false})));
    assert!(is_read_only(&vsp));
}

#[test]
fn a_guard_key_works_in_any_case_and_with_any_separator() {
    let sap = system();
    for (key, value) in [("readonly", json!(true)), ("readOnly", json!("yes")), ("READ-ONLY", json!(1))] {
        assert!(is_read_only(&with_home_file(one_entry(json!({"url": sap.url, "user": "a", key: value})))), "{key}");
    }
    assert!(is_read_only(&sap.vsp().env("SAP_READONLY", "TRUE")));
    for dotenv in ["sap_readonly = True", "# saved with bare carriage returns\rSAP_READ_ONLY=true\r"] {
        let vsp = sap.vsp();
        vsp.write(".env", dotenv);
        assert!(is_read_only(&vsp), "{dotenv}");
    }
}

#[test]
fn a_misspelt_or_misplaced_guard_stops_vsp_and_names_its_line() {
    let sap = system();
    for (file, content) in [
        (".vsp.json", "{\"systems\": {\"dev\": {\n\"raed_only\": true}}}"),
        (".vsp.json", "{\"systems\": {\"dev\": {\n\"allowed_package\": [\"$TMP\"]}}}"),
        (".vsp.json", "{\"systems\": {\"dev\": {\n\"read_only\": \"ture\"}}}"),
        (".vsp.json", "{\"systems\": {\"dev\": {\"safety\": {\n\"read_only\": true}}}}"),
        (".vsp.json", "{\"systems\": {\"dev\": {\"read_only\": true,\n\"readonly\": false}}}"),
        (".vsp.json", "{\"systems\": {},\n\"read_only\": true}"),
        (".env", "\nSAP_READ_ONYL=true"),
        (".env", "\nVSP_READ_ONLY=true"),
        (".env", "\nSAP-READ-ONLY=true"),
        (".env", "\nset \"SAP_READ_ONLY=true\""),
        (".env", "\nSAP_READ_ONLY"),
        (".env", "\nSAP_ALLOWED_OPS=read"),
        ("../home/config/config.toml", "[connection]\nread_only = true"),
    ] {
        let vsp = sap.vsp();
        vsp.write(file, content);
        vsp.run(GET).fails("CONFIG").says(&format!("{}, line 2", file.rsplit('/').next().unwrap()));
    }
    sap.vsp().env("SAP_READ_ONYL", "true").run(GET).fails("CONFIG").says("SAP_READ_ONLY");
    sap.vsp().flags(&["--readonly"]).run(GET).fails("INVALID_INPUT").says("--read-only");
    assert!(sap.requests().is_empty());
}

#[test]
fn expect_refuses_any_other_identity() {
    let sap = Sap::start();
    sap.vsp().flags(&["--expect", "PRD"]).run(GET).fails("REFUSED").says("expects system PRD");
    sap.vsp().flags(&["--expect", "PRD.999"]).run(GET).fails("REFUSED").says("expects client 999");
    let information = sap.request("GET", "/sap/bc/adt/core/http/systeminformation").with_header("accept", "*/*");
    let information = information.send(&sap.url).body;
    let information: serde_json::Value = serde_json::from_str(&information).unwrap();
    let expected = format!("{}.001/{}", information["systemID"].as_str().unwrap(), sap.user).to_lowercase();
    sap.vsp().env("SAP_EXPECT", &expected).run(GET).ok();
}
