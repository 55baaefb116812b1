//! Edits on both sides.

use serde_json::json;

use super::*;

#[test]
fn edits_in_different_places_are_merged() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    prepend(&vsp, HELLO, "* mine");
    edit_hello(&sap.colleague(), "Hello,", "Theirs,");
    assert_eq!(status(&vsp), "both changed    zdemo_hello.prog.abap\n");
    vsp.run(&["push", "d"]).exits(6).says("`vsp pull` merges");
    vsp.run(&["resolve", HELLO]).ok().says("no conflict");
    assert_eq!(vsp.run(&["pull", "d"]).ok().stdout, "merged   zdemo_hello.prog.abap\n");
    assert_eq!(status(&vsp), "changed here    zdemo_hello.prog.abap\n");
    vsp.run(&["push", "d"]).ok();
    assert!(hello_in(&sap).starts_with("* mine") && hello_in(&sap).contains("Theirs,"));
    assert_eq!(status(&vsp), "");
}

fn in_conflict(sap: &Sap) -> Vsp {
    let vsp = pulled(sap);
    change(&vsp, HELLO, "Hello,", "Mine,");
    edit_hello(&sap.colleague(), "Hello,", "Theirs,");
    vsp
}

#[test]
fn a_file_with_markers_is_never_sent_and_resolve_settles_it() {
    let sap = Sap::start();
    let vsp = in_conflict(&sap);
    vsp.run(&["pull", "d"]).exits(6).says("zdemo_hello.prog.abap:").says("vsp resolve");
    let marked = read(&vsp, HELLO);
    assert!(
        ["<<<<<<< here\n", "Mine,", "\n=======\n", "Theirs,", "\n>>>>>>> SAP\n"].iter().all(|it| marked.contains(it))
    );
    vsp.write("zdemo_hello.prog.abap", &marked);
    for command in [
        &["push", "d"][..],
        &["push", "d", "--overwrite", "--force"],
        &["deploy", HELLO],
        &["deploy", "zdemo_hello.prog.abap"],
        &["write", "PROG", "ZDEMO_HELLO", "--file", HELLO],
        &["resolve", HELLO],
    ] {
        vsp.run(command).exits(6).says("marker").says("zdemo_hello.prog.abap:");
    }
    vsp.run(&["check", HELLO]).exits(1).says("conflict marker");
    vsp.run(&["pull", "d"]).exits(6);
    assert_eq!(read(&vsp, HELLO), marked);

    vsp.write(HELLO, marked.replace("<<<<<<< here\n", "").replace(">>>>>>> SAP\n", ""));
    vsp.run(&["resolve", HELLO]).exits(6).says("marker");
    let mine = hello_in(&sap).replace("Theirs,", "Mine,");
    vsp.write(HELLO, &mine);
    vsp.run(&["push", "d"]).exits(6).says("vsp resolve");
    vsp.started_in("d/core").run(&["resolve", "../zdemo_hello.prog.abap"]).ok().says("Resolved 1 file");
    vsp.run(&["push", "d"]).ok();
    assert_eq!(hello_in(&sap), mine);
}

#[test]
fn overwrite_replaces_only_the_state_that_was_shown() {
    for showing in ["push", "pull", "status", "diff"] {
        let sap = Sap::start();
        let vsp = in_conflict(&sap);
        vsp.run(&[showing, "d"]);
        vsp.write(HELLO, "REPORT zdemo_hello.\n");
        edit_hello(&sap.colleague(), "Theirs,", "Again,");
        for unrevealing in [&["status", "d"][..], &["diff", "d", "-l"], &["push", "d"]] {
            vsp.run(unrevealing);
            vsp.run(&["push", "d", "--overwrite"]).exits(6).says("has changed again");
        }
        assert!(hello_in(&sap).contains("Again,"));
        vsp.run(&["diff", "d"]).ok().says("Again,");
        vsp.run(&["push", "d", "--overwrite"]).ok();
        assert_eq!(hello_in(&sap), "REPORT zdemo_hello.\n");
    }
}

#[test]
fn overwrite_in_a_working_copy_first_shows_a_new_conflict() {
    let sap = Sap::start();
    let vsp = in_conflict(&sap);
    vsp.run(&["push", "d", "--overwrite"]).exits(6).says("these conflicts are new");
    assert!(hello_in(&sap).contains("Theirs,"));
}

#[test]
fn a_checkout_that_is_only_pushed_overwrites_each_time() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    for (mine, theirs) in [("* one", "* first"), ("* two", "* second")] {
        edit_hello(&sap.colleague(), "REPORT", &format!("{theirs}\nREPORT"));
        vsp.write(HELLO, format!("REPORT zdemo_hello.\n{mine}\n"));
        vsp.run(&["push", "d", "--package", "$ZDEMO", "--overwrite"]).ok();
        assert_eq!(hello_in(&sap), read(&vsp, HELLO));
    }
}

#[test]
fn an_edit_that_comes_after_the_markers_is_merged_in_its_turn() {
    let sap = Sap::start();
    let vsp = in_conflict(&sap);
    vsp.run(&["pull", "d"]).exits(6);
    edit_hello(&sap.colleague(), "REPORT", "* later\nREPORT");
    vsp.write(HELLO, without_markers(&read(&vsp, HELLO)));
    vsp.run(&["resolve", "d"]).ok();
    vsp.run(&["push", "d"]).exits(6);
    vsp.run(&["pull", "d"]).ok();
    assert!(["* later", "Mine,", "Theirs,"].iter().all(|line| read(&vsp, HELLO).contains(line)));
}

#[test]
fn what_an_xml_file_holds_is_merged_by_its_text_and_never_gets_markers() {
    let sap = Sap::start();
    let (vsp, table) = (pulled(&sap), "d/data/zdemo_item.tabl.xml");
    let edit =
        |old: &str, new: &str| sap.colleague().run(&["edit", "TABL", "ZDEMO_ITEM", "--old", old, "--new", new]).ok();
    change(&vsp, table, "<LENG>000030", "<LENG>000040");
    edit("@EndUserText.label : '", "@EndUserText.label : 'Their ");
    vsp.run(&["pull", "d"]).ok().says("merged   data/zdemo_item.tabl.xml");
    assert!(read(&vsp, table).contains("<LENG>000040") && read(&vsp, table).contains(">Their "));

    edit("(30)", "(35)");
    edit("'Their ", "'Later ");
    vsp.run(&["pull", "d"]).exits(6).says("it has your side");
    let mine = read(&vsp, table);
    assert!(mine.contains("<LENG>000040") && mine.contains(">Later "));
    vsp.run(&["push", "d"]).exits(6).says("vsp resolve");
    vsp.run(&["resolve", table]).ok();
    vsp.run(&["push", "d"]).ok();
    vsp.run(&["get", "TABL", "ZDEMO_ITEM"]).says("(40)").says("'Later ");

    vsp.write(table, format!("<<<<<<< HEAD\n{mine}"));
    vsp.run(&["push", "d"]).exits(6).says("zdemo_item.tabl.xml:1: this is a conflict marker");
}

#[test]
fn an_agent_settles_a_conflict_with_the_same_tools() {
    let sap = Sap::start();
    let vsp = in_conflict(&sap);
    let state = || vsp.call("GetFolderStatus", json!({"folder": "d"})).ok().json()["items"][0]["state"].clone();
    assert_eq!(state(), "conflict");
    let error = vsp.call("PullPackage", json!({"folder": "d"})).exits(6).json();
    assert_eq!((&error["conflicts"][0]["path"], state()), (&json!("zdemo_hello.prog.abap"), json!("unresolved")));
    vsp.write(HELLO, without_markers(&read(&vsp, HELLO)));
    vsp.call("ResolveConflicts", json!({"folder": "d", "paths": ["zdemo_hello.prog.abap"]})).ok();
    assert_eq!(state(), "local");
}

#[test]
fn backing_out_of_a_conflict_leaves_the_file_behind_and_taking_saps_side_settles_it() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let committed = read(&vsp, HELLO);
    change(&vsp, HELLO, "Hello,", "Mine,");
    let mine = read(&vsp, HELLO);
    edit_hello(&sap.colleague(), "Hello,", "Theirs,");
    edit_hello(&sap.colleague(), "REPORT", "* theirs\nREPORT");
    vsp.run(&["pull", "d"]).exits(6);
    for older in [&committed, &mine] {
        vsp.write(HELLO, older);
        vsp.run(&["resolve", "d"]).ok().says("no conflict to resolve");
        vsp.run(&["push", "d"]).exits(6).says("older SAP state");
    }
    vsp.run(&["pull", "d"]).exits(6);
    edit_hello(&sap.colleague(), "WRITE /", "WRITE: /");
    vsp.write(HELLO, hello_in(&sap).replace("WRITE: /", "WRITE /"));
    vsp.run(&["resolve", HELLO]).ok();
    prepend(&vsp, HELLO, "* mine");
    vsp.run(&["pull", "d"]).ok().says("merged");
}
