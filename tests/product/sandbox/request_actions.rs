//! Adding and removing the entries of a request, with SAP's traps.

use super::session::{Reply, Session};
use crate::support::{Response, Sap};

const MANIFEST: &str = r#"tm:pgmid="R3TR" tm:type="PROG" tm:name="ZSHIP_MANIFEST""#;
const LABEL: &str = r#"tm:pgmid="R3TR" tm:type="CLAS" tm:name="ZCL_SHIP_LABEL""#;

fn act(session: &mut Session, number: &str, action: &str, content: &str) -> Response {
    let namespace = r#"xmlns:tm="http://www.sap.com/cts/adt/tm""#;
    let body =
        format!(r#"<tm:root {namespace} tm:useraction="{action}" tm:targetuser="DEVELOPER">{content}</tm:root>"#);
    session.put(&format!("cts/transportrequests/{number}"), "", &body)
}

fn entry(attributes: &str) -> String {
    format!("<tm:request><tm:abap_object {attributes}/></tm:request>")
}

fn names(session: &mut Session, number: &str) -> Vec<String> {
    session.cells(&format!("SELECT obj_name FROM e071 WHERE trkorr = '{number}'"))
}

#[test]
fn a_task_must_be_classified_and_takes_nothing_that_is_held_elsewhere() {
    let sap = Sap::start();
    // It is not their request, and nobody asks.
    let mut session = Session::of(&sap, "COLLEAGUE");
    assert!(act(&mut session, "SBXK900004", "addobject", &entry(MANIFEST)).is(400).body.contains("SCTS_ADT_MSG"));
    act(&mut session, "SBXK900004", "changetasktype", r#"<tm:task tm:type="S"/>"#).is(200);
    act(&mut session, "SBXK900004", "addobject", &entry(MANIFEST)).is(200);
    act(&mut session, "SBXK900004", "addobject", &entry(LABEL)).is(400);
    act(&mut session, "SBXK900003", "addobject", &entry(LABEL)).is(200);
    assert_eq!(names(&mut session, "SBXK900004"), ["ZSHIP_MANIFEST"]);

    let mut release =
        |path: &str| session.post(&format!("cts/transportrequests/{path}"), "").values("checkReport", "status");
    assert_eq!(release("SBXK900004/newreleasejobs"), ["released"]);
    assert_eq!(release("SBXK900003/newreleasejobs"), ["relwithignlock"]);
    assert_eq!(release("SBXK900003/relwithignlock"), ["released"]);
}

#[test]
fn a_removal_with_the_wrong_task_or_position_is_answered_with_200_and_does_nothing() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    for (number, position, left) in [
        ("SBXK900002", "", 1),
        ("SBXK900002", r#"tm:position="000002""#, 1),
        ("SBXK900001", r#"tm:position="000001""#, 1),
        ("SBXK900002", r#"tm:position="000001""#, 0),
    ] {
        act(&mut session, number, "removeobject", &entry(&format!("{LABEL} {position}"))).is(200);
        assert_eq!(names(&mut session, "SBXK900002").len(), left, "{number} {position}");
    }
    assert_eq!(session.try_lock("oo/classes/zcl_ship_label").is(200).texts("CORRNR"), [""]);
}

#[test]
fn an_unknown_action_saves_the_header_and_release_750_takes_none() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    act(&mut session, "SBXK900005", "changeowner", "").is(200);
    act(&mut session, "SBXK900005", "rename", r#"<tm:request tm:desc="Other"/>"#).is(200);
    let request = session.get("cts/transportrequests/SBXK900005");
    assert_eq!(
        ["owner", "desc", "target"].map(|name| request.values("request", name).concat()),
        ["DEVELOPER", "Other", ""]
    );

    let old = Sap::serve(&["--release", "750"]);
    act(&mut Session::open(&old), "SBXK900002", "addobject", &entry(MANIFEST)).is(400);
}
