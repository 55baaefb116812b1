//! The sandbox behind `--sandbox`, whose changes last.

use serde_json::json;

use super::HELLO;
use super::session::ROOT;
use crate::support::{Mcp, Vsp};

fn store_of(vsp: &Vsp) -> std::path::PathBuf {
    vsp.write("../home/data/sandbox.db", "")
}

#[test]
fn a_store_of_format_1_opens_with_its_changes_until_it_is_reset() {
    let vsp = Vsp::new();
    let dump = include_str!("../../fixtures/stores/sandbox-1.sql");
    rusqlite::Connection::open(store_of(&vsp)).unwrap().execute_batch(dump).unwrap();
    vsp.run(&["--sandbox", "get", "PROG", "ZKEPT"]).ok().says("WRITE 'draft'");
    vsp.run(&["--sandbox", "query", "SELECT note FROM zkept_rows"]).ok().says("still here");
    vsp.run(&["--sandbox", "query", "SELECT obj_name FROM e071"]).ok().says("ZKEPT");

    vsp.run(&["sandbox", "reset"]).ok();
    vsp.run(&["--sandbox", "get", "PROG", "ZKEPT"]).fails("NOT_FOUND");
    vsp.run(&["--sandbox", "get", "PROG", "ZDEMO_HELLO"]).ok();
}

#[test]
fn a_damaged_store_is_reported_until_it_is_reset() {
    let vsp = Vsp::new();
    std::fs::write(store_of(&vsp), [b'x'; 4096]).unwrap();
    vsp.run(&["--sandbox", "get", "PROG", "ZDEMO_HELLO"]).says("damaged").says("vsp sandbox reset");
    vsp.run(&["sandbox", "reset"]).ok();
    vsp.run(&["--sandbox", "get", "PROG", "ZDEMO_HELLO"]).ok();
}

#[test]
fn many_first_runs_at_once_share_one_store() {
    let vsp = Vsp::new();
    let running: Vec<_> = (0..6).map(|_| vsp.spawn(&["--sandbox", "get", "PROG", "ZDEMO_HELLO"])).collect();
    running.into_iter().for_each(|process| drop(process.wait().ok().says("REPORT zdemo_hello.")));
}

#[test]
fn a_newer_store_is_refused_untouched_even_by_a_reset() {
    let vsp = Vsp::new();
    let store = store_of(&vsp);
    rusqlite::Connection::open(&store).unwrap().execute_batch("CREATE TABLE t (a); PRAGMA user_version = 99").unwrap();
    let before = std::fs::read(&store).unwrap();
    for command in [&["--sandbox", "get", "PROG", "ZDEMO_HELLO"][..], &["sandbox", "reset"]] {
        vsp.run(command).fails("CONFIG").says("newer vsp");
        assert_eq!(std::fs::read(&store).unwrap(), before);
    }
}

#[test]
fn processes_that_write_at_once_all_leave_their_changes() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    let names = ["ZA", "ZB", "ZC", "ZD", "ZE", "ZF"];
    let running = names.map(|name| {
        vsp.write(name, format!("REPORT {name}.\nWRITE 'by {name}'."));
        vsp.spawn(&["write", "PROG", name, "--package", "$TMP", "--file", name])
    });
    running.into_iter().for_each(|process| drop(process.wait().ok()));
    for name in names {
        vsp.run(&["get", "PROG", name]).ok().says(&format!("by {name}"));
    }
}

#[test]
fn a_lock_binds_other_processes_until_its_holder_is_killed() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    let mut holder = Mcp::start(&vsp, &["mcp", "--mode", "expert"]);
    holder.call("LockObject", json!({"object_url": format!("{ROOT}{HELLO}")})).ok();
    let edit = ["edit", "PROG", "ZDEMO_HELLO", "--old", "Hello,", "--new", "Welcome,"];
    vsp.run(&edit).fails("LOCKED");
    drop(holder);
    vsp.run(&edit).ok();
}

#[test]
fn a_store_of_format_1_keeps_its_text_elements_and_dictionary() {
    let vsp = Vsp::new();
    let more = "INSERT INTO sources VALUES (2, 'symbols', 'A', 1, 'DEVELOPER', '', '001=Old symbol');
        INSERT INTO objects VALUES (90, 'MSAG/N', 'ZOLD', '', '$TMP', 'Old', 'DEVELOPER', 'EN', 1, '{}');
        INSERT INTO sources VALUES (90, 'main', 'A', 1, 'DEVELOPER', '',
            '<mc:messages mc:msgno=\"001\" mc:msgtext=\"Old text\"/>');";
    let dump = include_str!("../../fixtures/stores/sandbox-1.sql");
    rusqlite::Connection::open(store_of(&vsp)).unwrap().execute_batch(&format!("{dump}{more}")).unwrap();
    vsp.run(&["--sandbox", "get", "MSAG", "ZOLD"]).ok().says("Old text");
    let moved = "SELECT type FROM sources JOIN objects ON id = object WHERE include = 'symbols'";
    let store = rusqlite::Connection::open(vsp.path("../home/data/sandbox.db")).unwrap();
    assert_eq!(store.query_row(moved, [], |row| row.get::<_, String>(0)).unwrap(), "PROG/PX");
}
