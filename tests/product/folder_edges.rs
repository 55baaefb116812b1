//! What pull and push must leave alone, and the limits of a folder.

use std::fs;

use serde_json::json;

use crate::folders::{change, pulled, read, status};
use crate::support::{Sap, Vsp};

#[test]
fn a_comment_right_below_a_signature_is_the_authors() {
    let sap = Sap::start();
    let (vsp, module) = (pulled(&sap), "d/api/zdemo_orders.fugr.z_demo_order_total.abap");
    change(&vsp, module, "---\n\n", "---\n*\"mine\n*\" mine too\n\n");
    assert!(status(&vsp).starts_with("changed here"));
    vsp.run(&["push", "d"]).ok();
    assert_eq!(read(&pulled(&sap), module), read(&vsp, module));
}

#[test]
fn an_ignored_file_never_passes_for_deleted() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let ignored =
        ["/zdemo_hello*", "/api", "*pricing.clas.testclasses.abap"].map(|mask| format!("<item>{mask}</item>"));
    vsp.write("d/.abapgit.xml", format!("<IGNORE>{}</IGNORE>", ignored.concat()));
    assert_eq!(status(&vsp), "");
    vsp.run(&["push", "d", "--delete"]).ok().says("Nothing to change");
    fs::remove_file(vsp.path("d/core/zcl_demo_pricing.clas.abap")).unwrap();
    vsp.run(&["push", "d", "--delete"]).exits(2).says("the ignored core/zcl_demo_pricing.clas.testclasses.abap");
}

#[test]
fn a_draft_that_was_only_pulled_stays_inactive() {
    let sap = Sap::start();
    let draft = json!({"object_url": "/sap/bc/adt/programs/programs/zdemo_hello", "source": "REPORT zdemo_hello."});
    sap.vsp().call("UpdateSource", draft).ok();
    let vsp = pulled(&sap);
    for name in ["zone", "ztwo"] {
        vsp.write(&format!("d/{name}.prog.abap"), format!("REPORT {name}."));
        vsp.run(&["push", "d"]).ok().says("Your draft of PROG ZDEMO_HELLO");
    }
    vsp.run(&["get", "PROG", "ZDEMO_HELLO", "--version", "active"]).says("Hello,");
}

#[test]
fn a_folder_pulled_inside_another_is_not_pushed_with_it() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    vsp.run(&["pull", "ZSHIP", "d/ship"]).ok();
    vsp.run(&["push", "d"]).exits(2).says("a package of its own");
}

#[test]
fn a_folder_has_32_levels_and_no_more() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    vsp.write(&format!("d/{}notes.txt", "a/".repeat(32)), "");
    assert_eq!(status(&vsp), "");
    vsp.write(&format!("d/{}notes.txt", "a/".repeat(33)), "");
    vsp.run(&["diff", "d"]).exits(2).fails("LIMIT_EXCEEDED").says("32 levels");
}

/// The programs that a checkout with these settings holds.
fn programs_read(settings: &str) -> Vec<&'static str> {
    let vsp = Vsp::new();
    vsp.write(".abapgit.xml", format!("<DATA><STARTING_FOLDER>/src/</STARTING_FOLDER>{settings}</DATA>"));
    let programs = ["za1", "za22", "old/zb", "old/deep/zc"];
    for path in programs {
        vsp.write(&format!("src/{path}.prog.abap"), "REPORT z.");
    }
    let listed = vsp.run(&["--sandbox", "diff", ".", "--package", "$ZAPP", "-l"]).ok().stdout;
    programs.into_iter().filter(|path| listed.contains(&format!("src/{path}.prog.abap"))).collect()
}

#[test]
fn the_last_matching_entry_of_the_ignore_list_wins() {
    let read = |entries: &[&str]| {
        let items: Vec<_> = entries.iter().map(|entry| format!("<item>{entry}</item>")).collect();
        programs_read(&format!("<IGNORE>{}</IGNORE>", items.concat()))
    };
    assert_eq!(read(&["/src/old/*", "!/src/old/deep/zc*"]), ["za1", "za22", "old/deep/zc"]);
    assert_eq!(read(&["!/src/old/deep/zc*", "/src/old/*"]), ["za1", "za22"]);
    assert_eq!(read(&["*", "!*/ZA*", "*22*"]), ["za1"]);
    assert_eq!(read(&["/src/za+.prog.abap", "+src/old/zb.*"]), ["za22", "old/deep/zc"]);
}

#[test]
fn the_list_of_untranslated_objects_ignores_nothing() {
    assert_eq!(programs_read("<WITHOUT_TRANSLATION><item>/src/old/*</item></WITHOUT_TRANSLATION>").len(), 4);
}
