//! Listing, reading, creating and releasing transport requests.

use serde_json::{Value, json};

use super::{Staged, each, recorded};
use crate::support::{Response, Sap, Vsp};

const TREE: &str = "cts/transportrequests";
const OWN: [&str; 2] = ["SBXK900003", "SBXK900001"];

fn list(vsp: &Vsp, input: Value) -> Value {
    vsp.call("ListTransports", input).ok().json()
}

fn may_change(vsp: &Vsp) -> Vsp {
    vsp.flags(&["--enable-transports"])
}

#[test]
fn the_defaults_are_sent_and_every_source_gives_the_same_requests() {
    let staged = Staged::new(&[]);
    let listing = list(&staged.vsp, json!({}));
    assert_eq!((listing["source"].as_str(), listing.get("notes")), (Some("params"), None));
    assert!(
        staged.sent(TREE)[0]
            .contains("targets=true&user=DEVELOPER&requestType=KWT&requestStatus=DR&releasedFromDate=2")
    );
    for source in ["config", "sql"] {
        let other = list(&staged.vsp, json!({"source": source}));
        assert_eq!((&other["source"], &other["transports"]), (&json!(source), &listing["transports"]));
    }
    let uri = list(&staged.vsp, json!({"source": "config"}))["configUri"].take();
    assert_eq!(list(&staged.vsp, json!({"config_uri": uri}))["source"], "config");

    list(
        &staged.vsp,
        json!({"request_type": "w, k", "request_status": "r", "targets": false, "released_from": "2020-01-02", "released_to": 20200304, "source": "params"}),
    );
    let query =
        "targets=false&user=DEVELOPER&requestType=KW&requestStatus=R&releasedFromDate=20200102&releasedToDate=20200304";
    assert!(staged.sent(TREE).last().unwrap().contains(query));
    for wrong in [
        json!({"request_type": "KX"}),
        json!({"released_from": "02.01.2020"}),
        json!({"released_from": "20200102", "released_to": "20200101"}),
        json!({"user": "*", "source": "params"}),
        json!({"user": "DEV*"}),
        json!({"config_uri": "AB", "source": "sql"}),
    ] {
        staged.vsp.call("ListTransports", wrong).fails("INVALID_INPUT");
    }
}

#[test]
fn auto_falls_back_and_notes_each_step() {
    let sap = Sap::start();
    let proxy = sap.proxy(|request| request.target.contains("requestStatus").then(|| Response::ok("<root/>")));
    let vsp = sap.vsp().at(&proxy.url);
    let saved = list(&vsp, json!({}));
    assert_eq!(
        [&saved["source"], &saved["notes"][0]],
        ["config", "Source params (the organizer tree) has no requests."]
    );
    let of_colleague = list(&vsp, json!({"user": "colleague"}));
    assert_eq!(
        (of_colleague["source"].as_str(), each(&of_colleague["transports"], "number")),
        (Some("sql"), vec!["SBXK900005"])
    );
    assert!(of_colleague["notes"][1].as_str().unwrap().ends_with("no saved search is for user COLLEAGUE"));

    let broken = Staged::on(Sap::start(), vec![(TREE, Response::exception(500, "Dump", "No memory"))]);
    assert_eq!(each(&list(&broken.vsp, json!({}))["transports"], "number"), OWN);
    broken.vsp.flags(&["--disallowed-ops", "Q"]).call("ListTransports", json!({})).fails("SAP_ERROR").says("No memory");
}

#[test]
fn every_request_is_listed_once_and_both_tools_agree() {
    let request = |number, kind, status| format!(r#"<request number="{number}" type="{kind}" status="{status}"/>"#);
    let (open, done, customizing) = (request("K1", "K", "D"), request("K2", "K", "R"), request("K3", "W", "D"));
    let tree = format!(
        r#"<root><customizing><modifiable>{customizing}</modifiable></customizing>
        <workbench><target><released>{done}</released></target></workbench>
        <workbench><target><project name="P1"><modifiable>{open}</modifiable></project></target></workbench>
        <workbench><target><modifiable>{open}</modifiable></target></workbench></root>"#
    );
    let staged = Staged::new(&[(TREE, &tree)]);
    let mut mcp = staged.vsp.flags(&["--mode", "expert"]).mcp();
    let (rows, prose) = (mcp.call("ListTransports", json!({})).ok(), mcp.call("GetUserTransports", json!({})).ok());
    assert_eq!(rows.json["transports"], prose.json["transports"]);
    assert_eq!(each(&rows.json["transports"], "number"), ["K1", "K2", "K3"]);
    assert_eq!(each(&rows.json["transports"], "bucket"), ["modifiable", "released", "modifiable"]);
    assert_eq!(rows.json["transports"][0]["project"], "P1");
    let headings: Vec<_> = prose.text.lines().filter(|line| line.ends_with(':')).collect();
    assert_eq!(headings, ["Workbench, modifiable:", "Workbench, released:", "Customizing, modifiable:"]);
}

#[test]
fn all_users_come_from_e070_and_objects_stand_under_their_tasks() {
    let sap = Sap::start();
    let mut mcp = sap.vsp().flags(&["--mode", "expert"]).mcp();
    let all = mcp.call("ListTransports", json!({"user": "*"})).ok().json;
    assert_eq!(
        (all["source"].as_str(), each(&all["transports"], "owner")),
        (Some("sql"), vec!["COLLEAGUE", "DEVELOPER", "DEVELOPER"])
    );
    let task = "  SBXK900002  DEVELOPER  Shipping labels  (modifiable)\n    R3TR CLAS ZCL_SHIP_LABEL\n";
    for user in ["*", "developer"] {
        assert!(mcp.call("GetUserTransports", json!({"user_name": user})).ok().text.contains(task));
    }
    let request = mcp.call("GetTransport", json!({"transport": "sbxk900001"})).ok().json;
    assert_eq!(request["tasks"][0]["objects"][0]["name"], "ZCL_SHIP_LABEL");
    sap.vsp().run(&["transport", "get", "SBXK900002"]).ok().says(task);
    sap.vsp().run(&["transport", "get", "SBXK999999"]).fails("NOT_FOUND");
    let info = mcp.call("GetTransportInfo", json!({"object_url": "CLAS ZCL_SHIP_LABEL"})).ok().json;
    assert_eq!(info["heldBy"]["number"], "SBXK900001");
}

#[test]
fn the_transport_guards_hold() {
    let staged = Staged::new(&[]);
    let narrow = may_change(&staged.vsp).flags(&["--allowed-transports", "SBXK900003"]);
    for vsp in [
        &staged.vsp,
        &may_change(&staged.vsp).flags(&["--transport-read-only"]),
        &may_change(&staged.vsp).flags(&["--read-only"]),
    ] {
        vsp.run(&["transport", "create", "Text"]).fails("REFUSED");
        vsp.run(&["transport", "release", "SBXK900001"]).fails("REFUSED");
        vsp.run(&["transport", "delete", "SBXK900003"]).fails("REFUSED");
    }
    for action in ["get", "release", "delete"] {
        narrow.run(&["transport", action, "SBXK900001"]).fails("REFUSED");
    }
    assert!(staged.proxy.requests().is_empty());
    assert!(!narrow.run(&["transport", "list"]).ok().says("hides 1 request").stdout.contains("SBXK900001"));
}

#[test]
fn a_request_is_created_released_with_its_task_and_deleted() {
    let sap = Sap::start();
    let vsp = may_change(&sap.vsp());
    let text = "<b> & \"Größe\"";
    for options in [["--package", "ZSHIP"], ["--type", "customizing"]] {
        let number = vsp.run(&[&["transport", "create", text], &options[..]].concat()).ok().stdout.trim().to_owned();
        vsp.run(&["transport", "get", &number]).ok().says(text);
        vsp.run(&["transport", "delete", &number]).ok();
        vsp.run(&["transport", "delete", &number]).fails("NOT_FOUND");
    }
    vsp.run(&["transport", "create", &"x".repeat(61)]).fails("INVALID_INPUT");

    let release = ["transport", "release", "SBXK900001"];
    may_change(&sap.colleague()).run(&release).fails("LOCKED").says("SBXK900002 of DEVELOPER");
    assert_eq!(vsp.run(&release).ok().stdout, "Released SBXK900002, SBXK900001.\n");
    vsp.run(&release).ok().says("already released");
    assert_eq!(each(&list(&vsp, json!({"request_status": "R"}))["transports"], "number"), ["SBXK900001"]);
}

#[test]
fn the_status_decides_a_release_whose_reply_is_lost() {
    let sap = Sap::start();
    let url = sap.url.clone();
    let proxy = sap.proxy(move |request| {
        request.path().ends_with("newreleasejobs").then(|| {
            if request.path().contains("SBXK900002") {
                request.send(&url);
            }
            Response::dropped()
        })
    });
    let ran = may_change(&sap.vsp().at(&proxy.url)).run(&["transport", "release", "SBXK900001"]);
    ran.fails("OUTCOME_UNCERTAIN").says("already released by this call: SBXK900002");
    assert_eq!(proxy.requests().iter().filter(|request| request.path().ends_with("newreleasejobs")).count(), 2);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_transports_run_end_to_end() {
    let tree = recorded("transport-tree-with-targets.xml");
    let listed = Staged::new(&[(TREE, &tree)]).vsp.run(&["transport", "list"]).ok().stdout;
    let row: Vec<_> = listed.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row, ["TRLK900438", "K", "modifiable", "CB9900000000", "Test"]);

    let (tree, refusal) = (recorded("transport-tree-with-objects.xml"), recorded("transport-release-refused.xml"));
    let staged = Staged::new(&[(TREE, &tree), ("newreleasejobs", &refusal)]);
    staged.vsp.run(&["transport", "list", "--objects"]).ok().says("\n    LIMU TABD FOO\n");
    may_change(&staged.vsp).run(&["transport", "release", "SBXK900004"]).fails("SAP_ERROR").says("is unclassified");
}

#[test]
fn a_request_may_exist_after_any_reply_but_sap_s_refusal() {
    for (reply, code) in [
        (Response::new(500, "<html><title>Dump</title></html>"), "OUTCOME_UNCERTAIN"),
        (Response::ok("no number"), "OUTCOME_UNCERTAIN"),
        (Response::exception(400, "ExceptionInvalidData", "No such layer"), "SAP_ERROR"),
    ] {
        let staged = Staged::on(Sap::start(), vec![("cts/transports", reply)]);
        may_change(&staged.vsp).run(&["transport", "create", "Rates", "--package", "ZSHIP"]).fails(code);
    }
}
