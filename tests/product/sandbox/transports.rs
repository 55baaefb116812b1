//! Transport requests, and the objects that they hold.

use super::HELLO;
use super::session::{Reply, Session, abap_data};
use crate::support::Sap;

const MANIFEST: &str = "programs/programs/zship_manifest";

#[test]
fn the_organizer_shows_released_requests_unless_asked_otherwise() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let mut list = |query: &str| session.get(&format!("cts/transportrequests?{query}")).values("request", "desc");
    assert!(list("").is_empty());
    assert_eq!(list("requestStatus=D"), ["Shipping labels", "Corrections"]);
    assert_eq!(list("requestStatus=D&user=COLLEAGUE&targets=true"), ["Parcel tracking"]);
    assert!(list("requestStatus=D&requestType=W").is_empty());
}

#[test]
fn a_transportable_object_stays_in_one_request_until_that_is_released() {
    let sap = Sap::start();
    let (mut session, source) = (Session::open(&sap), format!("{MANIFEST}/source/main"));
    assert_eq!(session.transport_check(HELLO).texts("KORRFLAG"), [""]);
    assert_eq!(session.transport_check(MANIFEST).texts("TRKORR"), ["SBXK900001", "SBXK900003"]);
    let created =
        session.post("cts/transports", &abap_data("<DEVCLASS>ZSHIP</DEVCLASS><REQUEST_TEXT>New</REQUEST_TEXT>"));
    assert_eq!(created.body, "/com.sap.cts/object_record/SBXK900007");

    let handle = session.lock(MANIFEST);
    for (request, status) in [("", 400), ("SBXK999999", 403), ("SBXK900007", 200), ("SBXK900003", 403)] {
        session.put(&source, &format!("{handle}&corrNr={request}"), "REPORT zship_manifest.").is(status);
    }
    session.end_context();
    assert_eq!(session.try_lock(MANIFEST).texts("CORRNR"), ["SBXK900007"]);
    session.end_context();

    let release = |session: &mut Session, number: &str| {
        let reply = session.post(&format!("cts/transportrequests/{number}/newreleasejobs"), "").is(200);
        reply.values("checkReport", "status").concat()
    };
    assert_eq!(release(&mut session, "SBXK900007"), "abortrelapifail");
    assert_eq!(release(&mut session, "SBXK900008"), "abortrelinacobj");
    session.activate(&[MANIFEST]).is(200);
    assert_eq!(["SBXK900008", "SBXK900007"].map(|number| release(&mut session, number)), ["released"; 2]);
    assert_eq!(session.cells("SELECT obj_name FROM e071 WHERE trkorr = 'SBXK900007'"), ["ZSHIP_MANIFEST"]);
    assert_eq!(session.try_lock(MANIFEST).texts("CORRNR"), [""]);
}
