//! `vsp transport diff`

use serde_json::json;

use super::{CORRECTIONS, LABELS, TRACKING, failing, may_change, on_release, release_copy_of, save_draft, write};
use crate::support::{Sap, Vsp};

fn diff(vsp: &Vsp, number: &str) -> String {
    vsp.run(&["transport", "diff", number]).ok().stdout
}

fn remarks(diff: &str) -> Vec<&str> {
    diff.lines().filter_map(|line| line.strip_prefix("# ")).skip(1).collect()
}

fn changed_lines(diff: &str) -> Vec<&str> {
    diff.lines()
        .filter(|line| line.starts_with(['+', '-']) && !line.starts_with("+++") && !line.starts_with("---"))
        .collect()
}

#[test]
fn an_open_request_is_compared_with_the_last_release_on_every_system() {
    for release in ["740", "750", "758", "cloud"] {
        let (_sap, vsp) = on_release(release);
        // Release 7.40 shows only the caller's own requests.
        let vsp = vsp.env("SAP_USER", "COLLEAGUE");
        let diff = diff(&vsp, TRACKING);
        let expected = ["CLAS ZCL_PARCEL: 00001 (SBXK800001) -> active", "PROG ZPARCEL_TRACK: new -> active"];
        assert_eq!(remarks(&diff), expected, "{release}");
        assert!(diff.contains("\n-    result = COND #( WHEN grams <= 2000") && diff.contains("--- /dev/null"));
    }
}

#[test]
fn each_request_keeps_its_own_change_after_later_ones() {
    let sap = Sap::start();
    let vsp = may_change(&sap.vsp());
    let manifest = ["PROG", "ZSHIP_MANIFEST"];
    write(&vsp, &manifest, LABELS, "REPORT zship_manifest.\nWRITE 'one'.");
    let open = diff(&vsp, LABELS);
    vsp.run(&["transport", "release", LABELS]).ok();
    write(&vsp, &manifest, CORRECTIONS, "REPORT zship_manifest.\nWRITE 'two'.");
    // Its text is older than the version that the release wrote.
    vsp.run(&["transport", "add", CORRECTIONS, "CLAS", "ZCL_SHIP_LABEL"]).ok();
    for _ in ["open", "released"] {
        assert_eq!(changed_lines(&diff(&vsp, CORRECTIONS)), ["-WRITE 'one'.", "+WRITE 'two'."]);
        assert_eq!(changed_lines(&diff(&vsp, LABELS)), changed_lines(&open));
        vsp.run(&["transport", "release", CORRECTIONS]).ok();
    }
}

#[test]
fn parts_map_to_their_sources_and_the_rest_is_listed() {
    let sap = Sap::start();
    let vsp = may_change(&sap.vsp());
    let group = json!({"object_type": "FUGR", "name": "ZSHIP_API", "description": "API", "package_name": "ZSHIP", "transport": CORRECTIONS});
    vsp.call("CreateObject", group).ok();
    write(&vsp, &["FUNC", "Z_SHIP", "--parent", "ZSHIP_API"], CORRECTIONS, "FUNCTION z_ship.\nENDFUNCTION.");
    write(
        &vsp,
        &["DTEL", "ZSHIP_STATE"],
        CORRECTIONS,
        &vsp.run(&["get", "DTEL", "ZDEMO_STATUS", "--format", "aff"]).stdout,
    );
    write(&vsp, &["PROG", "ZGONE"], CORRECTIONS, "REPORT zgone.");
    vsp.call("DeleteObject", json!({"object_url": "PROG ZGONE"})).ok();
    save_draft(&vsp, "PROG ZSHIP_MANIFEST", CORRECTIONS, "REPORT zship_manifest.");
    let result = vsp.run(&["transport", "diff", CORRECTIONS, "--json"]).ok().json();
    assert_eq!(result["notCompared"], json!(["FUGR ZSHIP_API", "DTEL ZSHIP_STATE", "FINC LZSHIP_APITOP"]));
    assert_eq!(
        json!([result["deleted"], result["drafts"]]),
        json!([["PROG ZGONE"], ["PROG ZSHIP_MANIFEST by DEVELOPER"]])
    );
    assert!(result["diff"].as_str().unwrap().contains("+++ b/zship_api.fugr.z_ship.abap"));

    let colleague = may_change(&sap.colleague());
    colleague.run(&["transport", "add", TRACKING, "LIMU", "CINC", "ZCL_PARCEL====================CCAU"]).ok();
    assert_eq!(remarks(&diff(&vsp, TRACKING))[0], "Unchanged: 1 source");
}

#[test]
fn a_pair_that_no_version_confirms_is_called_a_guess() {
    let sap = Sap::start();
    let url = sap.url.clone();
    let proxy = sap.proxy(move |request| {
        request.path().ends_with("includes/main/versions").then(|| {
            let mut feed = request.send(&url);
            feed.body = feed.body.replace(TRACKING, "");
            feed
        })
    });
    let ran = sap.vsp().at(&proxy.url).run(&["--no-batch", "transport", "diff", TRACKING]).ok();
    assert!(ran.stderr.contains("For 1 source, the pair of versions is a guess."));
    assert!(remarks(&ran.stdout)[0].ends_with("-> active. GUESS: no version names the request"));
}

#[test]
fn no_failed_request_passes_for_an_unchanged_source() {
    let sap = Sap::start();
    let (vsp, proxy) = failing(&sap, |_| false);
    diff(&vsp, TRACKING);
    let mut reads: Vec<_> = proxy.requests().into_iter().map(|request| request.target).collect();
    reads.retain(|target| target.contains("parcel"));
    assert_eq!(reads.len(), 7, "{reads:#?}");
    for target in reads {
        let (vsp, _proxy) = failing(&sap, move |request| request.target == target);
        let ran = vsp.run(&["transport", "diff", TRACKING]).exits(7).says("not whole");
        assert!(remarks(&ran.stdout)[0].starts_with("COULD NOT BE READ: ") && ran.stdout.contains("\n+++ b/"));
    }
}

#[test]
fn pages_join_up_to_the_whole_diff() {
    let sap = Sap::start();
    let lines: String = (0..3000).map(|line| format!("WRITE 'line {line}'.\n")).collect();
    write(&sap.vsp(), &["PROG", "ZLONG"], CORRECTIONS, &format!("REPORT zlong.\n{lines}"));
    let (mut mcp, mut joined, mut offset, mut pages) = (sap.vsp().mcp(), String::new(), json!(0), 0);
    while !offset.is_null() {
        let mut page = mcp.call("DiffTransport", json!({"transport": CORRECTIONS, "offset": offset})).ok();
        assert!(page.text.starts_with("PARTIAL: diff lines"));
        joined += page.json["diff"].as_str().unwrap();
        (offset, pages) = (page.json["page"]["nextOffset"].take(), pages + 1);
    }
    assert!(pages > 1 && joined == diff(&sap.vsp(), CORRECTIONS));
}

#[test]
fn the_guards_on_numbers_and_on_reading_hold() {
    let sap = Sap::start();
    let (vsp, proxy) = failing(&sap, |_| false);
    for command in [&["transport", "diff"][..], &["transport", "check"], &["test", "--request"], &["atc", "--request"]]
    {
        for guard in ["--allowed-transports=SBXK900001", "--disallowed-ops=R", "--disallowed-ops=X"] {
            vsp.run(&[command, &[TRACKING, guard]].concat()).fails("REFUSED");
        }
    }
    for action in ["log", "status"] {
        vsp.run(&["transport", action, TRACKING, "--allowed-transports=SBXK900001"]).fails("REFUSED");
    }
    assert!(proxy.requests().is_empty());
    vsp.run(&["transport", "diff", "SBXK999999"]).fails("NOT_FOUND");
}

#[test]
fn a_transport_of_copies_hides_nothing_of_the_request() {
    let sap = Sap::start();
    let vsp = may_change(&sap.vsp());
    write(&vsp, &["PROG", "ZNEW"], CORRECTIONS, "REPORT znew.");
    release_copy_of(&vsp, "ZNEW");
    write(&vsp, &["PROG", "ZNEW"], CORRECTIONS, "REPORT znew.\nWRITE 1.");
    release_copy_of(&vsp, "ZNEW");
    assert_eq!(changed_lines(&diff(&vsp, CORRECTIONS)), ["+REPORT znew.", "+WRITE 1."]);
    vsp.run(&["transport", "release", CORRECTIONS]).ok();
    assert_eq!(changed_lines(&diff(&vsp, CORRECTIONS)), ["+REPORT znew.", "+WRITE 1."]);
}
