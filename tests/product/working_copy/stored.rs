//! What a working copy stores: older formats, damage, and what a killed command leaves.

use std::fs;

use super::*;
use crate::folders::all_files;
use crate::support::project;

const MANIFEST: &str = "d/zship_manifest.prog.abap";
const REQUEST: &str = "SBXK900001";
const LABEL: &str = "d/zcl_ship_label.clas.abap";

fn with_sample(name: &str) -> Vsp {
    let vsp = Vsp::new().flags(&["--sandbox", "--allow-transportable-edits"]);
    for (name, text) in all_files(&project().join("tests/fixtures").join(name)) {
        vsp.write(&format!("d/{name}"), text);
    }
    vsp
}

fn edit(vsp: &Vsp, file: &str, old: &str, new: &str) {
    vsp.run(&["edit", file, "--old", old, "--new", new, "--transport", REQUEST]).ok();
}

#[test]
fn a_folder_of_the_first_format_gains_its_base_texts_and_then_merges() {
    let vsp = with_sample("pulled-1");
    let mine = read(&vsp, MANIFEST);
    vsp.run(&["pull", "d"]).ok();
    assert_eq!(read(&vsp, MANIFEST), mine);
    edit(&vsp, MANIFEST, "REPORT", "* theirs\nREPORT");
    vsp.run(&["pull", "d"]).ok().says("merged   zship_manifest.prog.abap");
    assert_eq!(read(&vsp, MANIFEST), mine.replace("REPORT", "* theirs\nREPORT"));
}

#[test]
fn without_its_base_text_a_conflict_is_left_to_the_user() {
    let vsp = with_sample("pulled-1");
    let (mine, older) = (read(&vsp, MANIFEST), read(&vsp, LABEL));
    edit(&vsp, MANIFEST, "REPORT", "* theirs\nREPORT");
    edit(&vsp, LABEL, "PUBLIC SECTION.", "PUBLIC SECTION.\n* theirs");
    vsp.run(&["pull", "d"]).exits(6).says("left as it is");
    assert_eq!(read(&vsp, MANIFEST), mine);
    prepend(&vsp, MANIFEST, "* theirs");
    vsp.run(&["resolve", MANIFEST]).ok();
    vsp.write(LABEL, older);
    assert_eq!(status(&vsp), "behind          zcl_ship_label.clas.abap\nchanged here    zship_manifest.prog.abap\n");
}

#[test]
fn a_folder_of_the_second_format_keeps_its_history() {
    let vsp = with_sample("pulled-2");
    edit(&vsp, MANIFEST, "REPORT", "* theirs\nREPORT");
    edit(&vsp, LABEL, "PUBLIC SECTION.", "PUBLIC SECTION.\n* theirs");
    assert_eq!(status(&vsp), "conflict        zship_manifest.prog.abap\nbehind          zcl_ship_label.clas.abap\n");
    vsp.run(&["push", "d", "--overwrite", "--transport", REQUEST]).ok().says("2 objects updated");
}

#[test]
fn a_damaged_base_text_is_not_merged_from_and_a_newer_history_is_left_alone() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    prepend(&vsp, HELLO, "* mine");
    let mine = read(&vsp, HELLO);
    fs::read_dir(vsp.path("d/.vsp/texts")).unwrap().for_each(|text| fs::write(text.unwrap().path(), &mine).unwrap());
    edit_hello(&sap.colleague(), "Hello,", "Theirs,");
    vsp.run(&["pull", "d"]).exits(6);
    assert_eq!(read(&vsp, HELLO), mine);
    for (history, words) in [("{\"format\": 2}", "newer vsp"), ("{", "history.json is damaged")] {
        vsp.write("d/.vsp/history.json", history);
        vsp.run(&["pull", "d"]).exits(2).says(words);
        assert_eq!(read(&vsp, "d/.vsp/history.json"), history);
    }
}

#[test]
fn the_next_pull_removes_what_a_killed_one_left_and_old_texts_do_not_pile_up() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let (left, own) = (["d/.vsp-a1B2c3", "d/core/.vsp-ZZZZZZ", "d/.vsp/.vsp-000000"], "d/.vsp-notes.txt");
    left.iter().chain([&own]).for_each(|path| _ = vsp.write(path, "half"));
    vsp.run(&["pull", "d"]).ok();
    assert!(left.iter().all(|path| !vsp.path(path).exists()) && vsp.path(own).exists());

    let texts = || fs::read_dir(vsp.path("d/.vsp/texts")).unwrap().count();
    let at_first = texts();
    for number in 0..20 {
        append(&vsp, HELLO, &format!("* {number}"));
        vsp.run(&["deploy", HELLO]).ok();
    }
    assert_eq!(texts(), at_first + 16);
}
