//! Where one undo is not enough, it says what is left and how to go on.

use super::oracle::*;
use super::proxy::{Answer, HeldRequest, Trigger};
use super::*;

/// Kills vsp while the proxy holds the first such request.
fn kill_at(system: &SmallSystem, call: (&str, Value), request: &str, answer: Answer) -> HeldRequest {
    let mut mcp = system.vsp.mcp();
    let (_, held) = system.proxy.call_until(&mut mcp, call, Trigger::At((request.into(), 0)), answer);
    SmallSystem::kill(&mut mcp);
    held.unwrap()
}

#[test]
fn a_faulty_creation_and_its_correction_are_undone_one_after_the_other() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.call("WriteSource", writing("PROG", "ZNEW", "REPORT znew.\nDO.")).fails("ACTIVATION_FAILED");
    vsp.call("WriteSource", writing("PROG", "ZNEW", "REPORT znew.\nWRITE 1.")).ok();
    vsp.run(&["undo", "1"]).fails("SOURCE_DRIFT").says("Undo change 2 first");
    vsp.run(&["undo"]).ok().says("Undoing its creation removes it");
    vsp.run(&["undo"]).ok().says("ZNEW deleted");
}

#[test]
fn a_draft_that_a_killed_undo_set_aside_is_named_if_it_cannot_come_back() {
    let system = SmallSystem::start();
    let SmallSystem { sap, vsp, .. } = &system;
    vsp.call("EditSource", editing(CLASS, "\" slot", "\" ours")).ok();
    assert!(Colleague::logged_on_as(sap, &sap.user).save(&tests_url(CLASS), "\" hours of work"));
    drop(kill_at(&system, ("UndoChange", json!({})), "POST activation", Answer::DroppedAfter));
    system.proxy.end_sessions();
    assert!(Colleague::new(sap).edit(&tests_url(CLASS), "\" theirs"));
    vsp.run(&["undo"]).ok().says("may have removed a draft: `vsp history 2`");
    vsp.run(&["history", "2"]).ok().says("uncertain").says("+\" hours of work");
}

#[test]
fn a_creation_that_arrives_after_its_undo_can_still_be_undone() {
    let system = SmallSystem::start();
    let write = ("WriteSource", writing("PROG", "ZNEW", "REPORT znew."));
    let held = kill_at(&system, write, "POST programs/programs", Answer::Forwarded);
    system.vsp.run(&["undo"]).ok().says("Nothing to change");
    drop(held);
    system.proxy.end_sessions();
    system.vsp.run(&["undo", "1"]).ok().says("ZNEW deleted");
}

#[test]
fn a_killed_push_and_an_undo_in_two_parts_name_the_way_on() {
    let system = SmallSystem::start();
    let vsp = &system.vsp;
    ["za", "zb"]
        .iter()
        .for_each(|name| drop(vsp.write(&format!("d/{name}.prog.abap"), format!("REPORT {name}. EXIT."))));
    let push = ("PushFolder", json!({"folder": "d", "package": PACKAGE}));
    drop(kill_at(&system, push.clone(), "POST programs/programs", Answer::DroppedAfter));
    system.proxy.end_sessions();
    vsp.call(push.0, push.1.clone()).fails("SOURCE_DRIFT").says("Run `vsp undo 1`");
    vsp.run(&["undo", "1"]).ok();
    vsp.call(push.0, push.1).ok();

    drop(kill_at(&system, ("UndoChange", json!({})), "DELETE programs/programs/zb", Answer::DroppedAfter));
    system.proxy.end_sessions();
    vsp.run(&["undo"]).ok().says("(change 5)");
    vsp.run(&["undo", "5"]).ok().says("`vsp undo 4` brings back its part");
    vsp.run(&["undo", "4"]).ok();
    assert_eq!(
        ["za", "zb"].map(|name| active(&system.sap, &program_url(name))),
        ["REPORT za. EXIT.", "REPORT zb. EXIT."]
    );
}
