//! Dumps, versions, inactive objects, system information and publishing.

use serde_json::json;

use super::{Staged, each, recorded};
use crate::support::{Response, Sap};

const DUMPS: &str = "runtime/dumps";

#[test]
fn dumps_are_filtered_and_a_cut_list_says_so() {
    let entry = |id, error, program| {
        format!(
            r#"<entry><id>/x/{id}</id><category term="{error}"/><category term="{program}"/><summary>CX_{id}.</summary></entry>"#
        )
    };
    let feed = format!(
        "<feed>{}{}</feed>",
        entry("A", "TIME_OUT", "ZCL_A=====CP"),
        entry("B", "UNCAUGHT_EXCEPTION", "ZREPORT")
    );
    let staged = Staged::new(&[(DUMPS, &feed)]);
    for (filter, ids) in [
        (json!({"user": "anna", "since": "2026-01-31"}), vec!["A", "B"]),
        (json!({"program": "zcl_a"}), vec!["A"]),
        (json!({"exception_type": "cx_b"}), vec!["B"]),
        (json!({"error_type": "time_out", "program": "ZR*"}), vec![]),
    ] {
        assert_eq!(each(&staged.vsp.call("ListDumps", filter).ok().json()["items"], "id"), ids);
    }
    assert!(staged.sent(DUMPS)[0].contains("ANNA") && staged.sent(DUMPS)[0].contains("from=20260131000000"));
    staged.vsp.run(&["dumps", "--max", "1"]).ok().says("Only the newest 1");
    staged.vsp.run(&["dumps", "--user", "a),or(b"]).fails("INVALID_INPUT");
    staged.vsp.run(&["dumps", "C"]).fails("NOT_FOUND");
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_dumps_are_read_in_full_or_from_the_feed() {
    let feed = recorded("dumps-feed-750.xml");
    let old = Staged::new(&[(DUMPS, &feed)]);
    let listed =
        old.vsp.run(&["dumps", "--error", "COMPUTE_INT_ZERODIVIDE"]).ok().says("in ZARC1_E2E_DUMP (DEVELOPER)").stdout;
    old.vsp.run(&["dumps", listed.lines().nth(1).unwrap().trim()]).ok().says("Error analysis").says("abridged");

    let new = Staged::new(&[("dump/KEY", &recorded("dump-detail.xml")), ("KEY/formatted", "|Short Text  |\r\n")]);
    let ran = new.vsp.run(&["dumps", "KEY"]).ok().says("susr_certrule.fugr.lsusr_certrulef01.abap:27");
    assert_eq!(ran.stdout, "Short Text\n");
}

#[test]
fn an_earlier_version_can_be_read_and_drafts_are_listed() {
    let sap = Sap::start();
    let vsp = sap.vsp().flags(&["--allow-transportable-edits"]);
    let before = vsp.run(&["get", "CLAS", "ZCL_SHIP_LABEL"]).ok().stdout;
    vsp.run(&["--enable-transports", "transport", "release", "SBXK900001"]).ok();
    let changed = json!({"object_type": "CLAS", "name": "ZCL_SHIP_LABEL", "source": format!("* changed\n{before}"), "transport": "SBXK900003"});
    vsp.call("WriteSource", changed).ok();
    let revisions = vsp.call("GetRevisions", json!({"type": "CLAS", "name": "zcl_ship_label"})).ok().json();
    let read = |uri: &str| {
        vsp.call("GetRevisionSource", json!({"version_uri": uri})).ok().json()["source"]
            .as_str()
            .unwrap()
            .trim_end()
            .to_owned()
    };
    let uris = each(&revisions["items"], "uri");
    assert!(read(uris[0]).starts_with("* changed"));
    assert_eq!(read(uris.last().unwrap()), before.trim_end());

    assert_eq!(vsp.call("GetInactiveObjects", json!({})).ok().json()["items"], json!([]));
    vsp.call(
        "CreateObject",
        json!({"object_type": "PROG", "name": "ZDRAFT", "description": "Draft", "package_name": "$TMP"}),
    )
    .ok();
    assert_eq!(vsp.call("GetInactiveObjects", json!({})).ok().json()["items"][0]["object"]["name"], "ZDRAFT");
}

#[test]
fn system_information_says_what_the_system_withholds() {
    let staged =
        Staged::on(Sap::start(), vec![("system/information", Response::new(404, "No suitable resource found"))]);
    let info = staged.vsp.call("GetSystemInfo", json!({})).ok().says("does not tell its kernel").json();
    assert_eq!(
        [&info["systemId"], &info["sapRelease"], &info["databaseSystem"]],
        [&json!("SBX"), &json!("758"), &json!(null)]
    );
    staged.vsp.call("GetInstalledComponents", json!({})).ok().says("SAP_BASIS");
}

#[test]
fn publishing_is_guarded_by_the_bindings_package_and_reports_a_failure_inside_a_200() {
    let job = |severity| {
        format!("<abap><DATA><SEVERITY>{severity}</SEVERITY><SHORT_TEXT>Said SAP</SHORT_TEXT></DATA></abap>")
    };
    let binding = json!({"service_name": "zdemo_ui_order_o4"});
    let staged = Staged::new(&[("odatav4/publishjobs", &job("OK"))]);
    staged.vsp.flags(&["--allowed-packages", "$TMP"]).call("PublishServiceBinding", binding.clone()).fails("REFUSED");
    staged.vsp.call("UnpublishServiceBinding", binding.clone()).ok().says("nothing was done");
    assert!(staged.sent("publishjobs").is_empty());
    staged.vsp.call("PublishServiceBinding", binding.clone()).ok().says("is now published");
    Staged::new(&[("publishjobs", &job("ERROR"))])
        .vsp
        .call("PublishServiceBinding", binding)
        .fails("SAP_ERROR")
        .says("Said SAP");
}
