//! A fault at each request of a move and of its undo. A move has no text, so the fault matrix could not judge it.

use super::moving::{move_behind_the_back, package_of};
use super::oracle::{CLASS, PACKAGE, SmallSystem, journal};
use super::proxy::{Answer, Place, Trigger};
use super::*;
use crate::support::ToolResult;

const NEW: &str = "$TMP";
const THEIRS: &str = "$ZTHEIRS";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Network(Answer),
    Kill(Answer),
    /// A colleague moves the object while the request is held back.
    Rival,
}

fn moving() -> (&'static str, Value) {
    ("MoveObject", json!({"object_type": "CLAS", "object_name": "ZCL_OLD", "new_package": NEW}))
}

/// With the call to make, and the packages that it leads from and to.
fn prepare(is_undo: bool) -> (SmallSystem, (&'static str, Value), [&'static str; 2]) {
    let system = SmallSystem::start();
    if !is_undo {
        return (system, moving(), [PACKAGE, NEW]);
    }
    system.vsp.call(moving().0, moving().1).ok();
    (system, ("UndoChange", json!({})), [NEW, PACKAGE])
}

fn requests(is_undo: bool) -> Vec<Place> {
    let (system, (tool, input), _) = prepare(is_undo);
    system.proxy.take_seen();
    let mut mcp = system.vsp.mcp();
    mcp.call(tool, input).ok();
    mcp.finish().ok();
    system.proxy.take_seen()
}

fn meet(fault: Fault, place: &Place, is_undo: bool) {
    let (system, call, [from, to]) = prepare(is_undo);
    let cell = format!("{fault:?} at {place:?}, in an undo: {is_undo}");
    let answer = match fault {
        Fault::Network(answer) | Fault::Kill(answer) => answer,
        Fault::Rival => {
            system.sap.colleague().run(&["create", "package", THEIRS]).ok();
            Answer::Forwarded
        }
    };
    let mut mcp = system.vsp.mcp();
    let (id, held) = system.proxy.call_until(&mut mcp, call, Trigger::At(place.clone()), answer);
    assert!(held.is_some(), "{cell}: the request never came");
    let has_rival_moved = fault == Fault::Rival && move_behind_the_back(&system.sap, CLASS, THEIRS);
    if let Fault::Kill(_) = fault {
        SmallSystem::kill(&mut mcp);
    }
    drop(held);
    let result = mcp.reply(id).map(ToolResult::from);
    let said = result.as_ref().map(|result| result.json.to_string()).unwrap_or_default() + &mcp.finish().stderr;
    system.proxy.drain();
    assert!(result.is_none() || system.sap.state()["locks"] == json!([]) || said.contains("SM12"), "{cell}: {said}");
    system.proxy.end_sessions();

    let (now, mut mcp) = (package_of(&system.sap, CLASS), system.vsp.mcp());
    let entry = journal(&mut mcp).into_iter().nth(usize::from(is_undo));
    let status = entry.as_ref().map_or("failed", |entry| &entry.status);
    let cell = format!("{cell}: {status}, in {now}: {said}");
    if has_rival_moved && said.contains(&format!("moved from {THEIRS} to {NEW}")) {
        // The rival came before the first read, so the move started from their package.
        mcp.call("UndoChange", json!({})).ok();
        return assert_eq!(package_of(&system.sap, CLASS), THEIRS, "{cell}");
    } else if has_rival_moved {
        // SAP cannot be told to move it only from a certain package, so this one moment stays open.
        assert_eq!(now, if place.0.ends_with("step=execute") { to } else { THEIRS }, "{cell}");
        let is_refused = result.is_some_and(|result| result.json["code"] == "SOURCE_DRIFT");
        assert_eq!(is_refused, now == THEIRS, "{cell}");
        return;
    }
    let is_admitted = result.as_ref().is_none_or(|result| result.json["code"] == "OUTCOME_UNCERTAIN");
    match status {
        "done" => assert!(now == to && (is_admitted || !result.unwrap().is_error), "{cell}"),
        "failed" => assert!(now == from && result.is_none_or(|result| result.is_error), "{cell}"),
        _ => assert!(status == "uncertain" && is_admitted, "{cell}"),
    }
    let undone = mcp.call("UndoChange", json!({}));
    assert!(!undone.is_error || undone.json["code"] == "NOT_FOUND", "{cell}: {}", undone.text);
    assert_eq!(package_of(&system.sap, CLASS), PACKAGE, "{cell}");
    assert!(journal(&mut mcp).first().is_none_or(|first| !first.is_in_force()), "{cell}");
}

fn at_each_request(fault: Fault) {
    for is_undo in [false, true] {
        let requests = requests(is_undo);
        assert!(requests.iter().any(|(name, _)| name.ends_with("step=execute")), "{requests:?}");
        requests.iter().for_each(|place| meet(fault, place, is_undo));
    }
}

macro_rules! rows {
    ($($test:ident: $fault:expr,)*) => {
        $(#[test]
        fn $test() {
            at_each_request($fault);
        })*
    };
}

rows! {
    connection_dropped_before: Fault::Network(Answer::DroppedBefore),
    connection_dropped_after: Fault::Network(Answer::DroppedAfter),
    status_500: Fault::Network(Answer::Status500),
    plain_404: Fault::Network(Answer::Plain404),
    expired_session: Fault::Network(Answer::ExpiredSession),
    killed_before: Fault::Kill(Answer::DroppedBefore),
    killed_after: Fault::Kill(Answer::DroppedAfter),
    rivals_move: Fault::Rival,
}
