//! Files that go back to before a pull.

use std::fs;

use super::*;

/// A colleague's edit has been pulled, and the file is back at its old text.
fn gone_back(sap: &Sap, old: &str, new: &str) -> Vsp {
    let vsp = pulled(sap);
    let older = read(&vsp, HELLO);
    edit_hello(&sap.colleague(), old, new);
    vsp.run(&["pull", "d"]).ok();
    vsp.write(HELLO, older);
    vsp
}

#[test]
fn a_file_that_lacks_a_pulled_edit_is_stopped_and_a_pull_brings_that_back() {
    for (old, new) in [("Hello,", "Theirs,"), ("REPORT", "* Theirs,\nREPORT")] {
        for own_line in [None, Some("* mine")] {
            let sap = Sap::start();
            let vsp = gone_back(&sap, old, new);
            own_line.iter().for_each(|line| append(&vsp, HELLO, &format!("\n\n{line}")));
            assert_eq!(status(&vsp), "behind          zdemo_hello.prog.abap\n");
            for command in [&["push", "d"][..], &["deploy", HELLO], &["write", "PROG", "ZDEMO_HELLO", "-f", HELLO]] {
                vsp.run(command).exits(6).says("older SAP state").says("zdemo_hello.prog.abap");
            }
            vsp.run(&["pull", "d"]);
            assert!(read(&vsp, HELLO).contains("Theirs,") && read(&vsp, HELLO).contains(own_line.unwrap_or_default()));
        }
    }
}

#[test]
fn resolve_lets_a_pulled_line_be_removed_on_purpose() {
    let sap = Sap::start();
    let vsp = gone_back(&sap, "Hello,", "Theirs,");
    vsp.run(&["resolve", "d"]).ok().says("no conflict to resolve");
    vsp.run(&["resolve", HELLO]).ok();
    vsp.run(&["push", "d"]).ok();
    append(&vsp, HELLO, "* later");
    vsp.run(&["push", "d"]).ok();
    assert!(!hello_in(&sap).contains("Theirs,"));
}

#[test]
fn rewriting_a_pulled_line_and_taking_back_an_own_one_are_ordinary_edits() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    edit_hello(&sap.colleague(), "Hello,", "Theirs,");
    vsp.run(&["pull", "d"]).ok();
    for (old, new) in [("Theirs,", "Mine,"), ("REPORT", "* mine\nREPORT"), ("* mine\n", "")] {
        change(&vsp, HELLO, old, new);
        vsp.run(&["push", "d"]).ok().says("updated");
    }
}

#[test]
fn an_edit_that_came_through_git_is_guarded_like_a_pulled_one() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let older = read(&vsp, HELLO);
    edit_hello(&sap.colleague(), "Hello,", "Theirs,");
    change(&vsp, HELLO, "Hello,", "Theirs,");
    vsp.run(&["push", "d"]).ok().says("Nothing to change");
    vsp.write(HELLO, older);
    vsp.run(&["push", "d"]).exits(6).says("older SAP state");
}

#[test]
fn an_object_that_a_pull_added_is_not_deleted_for_files_that_never_had_it() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    sap.colleague().run_with_input(&["write", "PROG", "ZTHEIRS", "--package", "$ZDEMO"], "REPORT ztheirs.").ok();
    vsp.run(&["pull", "d"]).ok();
    ["abap", "xml"].iter().for_each(|end| fs::remove_file(vsp.path(&format!("d/ztheirs.prog.{end}"))).unwrap());
    vsp.run(&["push", "d", "--delete"]).exits(6).says("ztheirs.prog.abap");
    vsp.run(&["resolve", "d/ztheirs.prog.abap"]).ok();
    vsp.run(&["push", "d", "--delete"]).ok().says("deleted    PROG ZTHEIRS");
}

#[test]
fn an_object_that_a_pull_removed_is_not_made_again_from_older_files() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let older = read(&vsp, HELLO);
    sap.colleague().run(&["delete", "PROG", "ZDEMO_HELLO"]).ok();
    vsp.run(&["pull", "d", "--delete"]).ok();
    vsp.write(HELLO, older);
    vsp.run(&["push", "d"]).exits(6).says("older SAP state");
    vsp.run(&["resolve", HELLO]).ok();
    vsp.run(&["push", "d"]).ok().says("created    PROG ZDEMO_HELLO");
}

#[test]
#[ignore = "needs git"]
fn a_new_branch_may_edit_a_pulled_line_and_an_old_one_does_not_take_back_a_push() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    vsp.write("d/.gitignore", ".vsp-sync.json\n");
    git(&vsp, &["init", "--initial-branch", "main"]);
    edit_hello(&sap.colleague(), "Hello,", "Good morning to you,");
    vsp.run(&["pull", "d"]).ok();
    git(&vsp, &["add", "."]);
    git(&vsp, &["commit", "-m", "Start"]);
    git(&vsp, &["switch", "-c", "feature"]);
    change(&vsp, HELLO, "Good morning to you,", "Mine,");
    vsp.run(&["push", "d"]).ok();
    git(&vsp, &["commit", "-am", "Greet otherwise"]);
    git(&vsp, &["switch", "main"]);
    vsp.run(&["push", "d"]).exits(6).says("older SAP state");
}

#[test]
#[ignore = "needs git"]
fn git_ignores_the_base_texts_and_a_branch_that_changed_the_same_line_is_stopped() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    vsp.write("d/.gitignore", ".vsp-sync.json\n");
    git(&vsp, &["init", "--initial-branch", "main"]);
    git(&vsp, &["add", "."]);
    assert!(!git(&vsp, &["ls-files"]).contains(".vsp"));
    git(&vsp, &["commit", "-m", "Start"]);
    git(&vsp, &["switch", "-c", "feature"]);
    change(&vsp, HELLO, "Hello,", "Mine,");
    git(&vsp, &["commit", "-am", "Greet otherwise"]);
    git(&vsp, &["switch", "main"]);
    edit_hello(&sap.colleague(), "Hello,", "Theirs,");
    vsp.run(&["pull", "d"]).ok();
    git(&vsp, &["stash"]);
    vsp.run(&["push", "d"]).exits(6).says("older SAP state");
    git(&vsp, &["switch", "feature"]);
    vsp.run(&["push", "d"]).exits(6).says("older SAP state");
    vsp.run(&["pull", "d"]).exits(6);
    assert!(read(&vsp, HELLO).contains("Mine,") && read(&vsp, HELLO).contains("Theirs,"));
}
