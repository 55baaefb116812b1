//! Message classes.

use super::session::{CORE, Reply, Session, request};
use crate::support::{Response, Sap};

const CLASS: &str = "messageclass/zdemo";

fn put(session: &mut Session, handle: &str, language: &str, messages: &str) -> Response {
    let attributes = format!(r#"{CORE} adtcore:description="Orders" adtcore:language="{language}""#);
    let body = format!(
        r#"<m:messageClass xmlns:m="http://www.sap.com/adt/MessageClass" {attributes}>{messages}</m:messageClass>"#
    );
    session.send(request("PUT", &format!("{CLASS}?{handle}")).with_body(&body))
}

#[test]
fn a_put_is_live_at_once_and_keeps_the_messages_that_it_leaves_out() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let (handle, message) = (session.lock(CLASS), |number: &str, text: &str| {
        format!(r#"<m:messages m:msgno="{number}" m:msgtext="{text}"/>"#)
    });
    put(&mut session, &handle, "EN", &message("5", "Short number")).is(400);
    put(&mut session, &handle, "EN", &message("005", &"x".repeat(74))).is(400);
    put(&mut session, &handle, "EN", &message("005", "Fifth")).is(200);
    put(&mut session, &handle, "", &message("006", "Lost")).is(200);
    let class = session.get(&format!("{CLASS}?version=active"));
    assert_eq!(class.values("messages", "msgno"), ["001", "002", "003", "004", "005", "006"]);
    assert_eq!(class.values("messages", "msgtext").last().unwrap(), "Fifth");
    assert_eq!(
        session.cells("SELECT text FROM t100 WHERE arbgb = 'ZDEMO' AND msgnr = '005' AND sprsl = 'E'"),
        ["Fifth"]
    );
}

#[test]
fn a_message_is_removed_only_with_its_own_lock() {
    let sap = Sap::start();
    let (mut session, mut colleague) = (Session::open(&sap), Session::of(&sap, "COLLEAGUE"));
    let (lock, removal) = (format!("{CLASS}/messages/002?_action=LOCK_MSG&accessMode=MODIFY"), |handle: &str| {
        format!(r#"<m:deletedmessages m:msgno="002" m:lockhandle="{handle}"/>"#)
    });
    session.stateful = true;
    let own = session.post(&lock, "").is(200).texts("LOCK_HANDLE").concat();
    colleague.try_lock(CLASS).is(403);
    let class = session.post(&format!("{CLASS}?_action=LOCK&accessMode=MODIFY&msgNo=002&onSave=X"), "").is(200);
    let handle = format!("lockHandle={}", class.texts("LOCK_HANDLE").concat());
    put(&mut session, &handle, "EN", &removal("")).is(423);
    put(&mut session, &handle, "EN", &removal(&own)).is(200);
    session.post(&format!("{CLASS}?_action=UNLOCK&{handle}"), "").is(200);
    colleague.post(&lock, "").is(403);
    session.post(&format!("{CLASS}/messages/002?_action=UNLOCK_ALL"), "[002]").is(200);
    colleague.post(&lock, "").is(200);
    assert_eq!(session.get(CLASS).values("messages", "msgno"), ["001", "003", "004"]);
    assert_eq!(session.cells("SELECT msgnr FROM t100 WHERE arbgb = 'ZDEMO' ORDER BY msgnr"), ["001", "003", "004"]);
}
