//! The key and proposal stores: samples of their formats, and files that vsp must leave alone.

use serde_json::json;
use sha2::{Digest, Sha256};

use super::{CONTRACTS, has, source};
use crate::support::{Sap, Served, Vsp};

/// The samples hold the hashes of these.
const ANNAS_KEY: &str = "vsp_a00000000000_sample";
const REVOKED_KEY: &str = "vsp_b00000000000_sample";

fn restore(vsp: &Vsp, store: &str, dump: &str) {
    rusqlite::Connection::open(vsp.write(&format!("../home/data/{store}"), "")).unwrap().execute_batch(dump).unwrap();
}

#[test]
fn stores_of_format_1_still_work() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    restore(&vsp, "keys.db", include_str!("../../fixtures/stores/keys-1.sql"));
    restore(&vsp, "proposals.db", include_str!("../../fixtures/stores/proposals-1.sql"));
    let served = Served::start(&vsp, &[]);
    assert!(has(&served.names(ANNAS_KEY, "tools"), "propose_edit_source"));
    assert_eq!(served.names(REVOKED_KEY, "tools"), [CONTRACTS]);
    let own = served.call(ANNAS_KEY, "get_proposal", json!({})).ok().json;
    assert_eq!(
        json!([own["items"][0]["state"], own["items"][1]["result"]]),
        json!(["pending", {"reason": "Too casual"}])
    );
    vsp.run(&["proposals", "approve", own["items"][0]["proposalId"].as_str().unwrap(), "--yes"]).ok();
    assert!(source(&vsp).contains("|Welcome,"));
}

#[test]
fn a_newer_or_damaged_store_is_refused_untouched() {
    for store in ["keys", "proposals"] {
        let vsp = Vsp::new();
        let path = vsp.home().join(format!("data/{store}.db"));
        restore(&vsp, &format!("{store}.db"), "PRAGMA user_version = 99; CREATE TABLE later (a)");
        for (content, says) in [(std::fs::read(&path).unwrap(), "newer vsp"), (vec![b'x'; 4096], "damaged")] {
            std::fs::write(&path, &content).unwrap();
            vsp.run(&[store, "list"]).fails("CONFIG").says(says);
            vsp.run(&["mcp", "--http", "0"]).fails("CONFIG").says(says);
            assert_eq!(std::fs::read(&path).unwrap(), content);
        }
    }
}

#[test]
fn a_key_has_at_most_200_pending_proposals() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    restore(&vsp, "keys.db", include_str!("../../fixtures/stores/keys-1.sql"));
    let copies = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 199)
        INSERT INTO proposal SELECT i, state, proposer_id, proposer, system, origin, client, tool, object, destructive,
        created_at, expires_at, result, arguments, pins, diff, notes FROM n, proposal WHERE state = 'pending'";
    restore(&vsp, "proposals.db", &(include_str!("../../fixtures/stores/proposals-1.sql").to_owned() + copies));
    let served = Served::start(&vsp, &[]);
    served.call(ANNAS_KEY, "propose_edit_source", super::greet("Hi")).ok();
    served.call(ANNAS_KEY, "propose_edit_source", super::greet("Hi")).fails("LIMIT_EXCEEDED");
}

#[test]
fn a_proposal_of_format_1_to_delete_a_data_element_is_tied_to_its_xml() {
    let sap = Sap::start();
    let url = crate::support::samples::unused_data_element(&sap.vsp());
    let vsp = sap.vsp();
    let served = Served::start(&vsp, &["--mode", "expert"]);
    let (key, xml) =
        (served.key("anna", "mcp:propose"), sap.request("GET", url).with_header("accept", "*/*").send(&sap.url).body);
    for (pinned, is_applied) in [(xml.replace("ZUNUSED", "ZOTHER"), false), (xml, true)] {
        let delete = json!({"object_url": url, "force": true, "confirm_destructive": true});
        let proposed = served.call(&key, "propose_delete_object", delete).ok().json;
        let hash: String = Sha256::digest(pinned.trim_end()).iter().map(|byte| format!("{byte:02x}")).collect();
        let store = rusqlite::Connection::open(vsp.home().join("data/proposals.db")).unwrap();
        store.execute("UPDATE proposal SET pins = ?", [json!({url: format!("sha256:{hash}")}).to_string()]).unwrap();
        let approved = vsp.run(&["proposals", "approve", proposed["proposalId"].as_str().unwrap(), "--yes"]);
        drop(if is_applied { approved.ok().says("deleted") } else { approved.fails("SOURCE_DRIFT") });
    }
}
