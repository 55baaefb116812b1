//! `vsp edit` in the user's editor, for which `sed` stands in.

use std::path::PathBuf;

use super::on_terminal;
use crate::support::{Ran, Sap, Vsp, files_below};

fn edit(vsp: &Vsp, editor: &str, arguments: &str) -> Ran {
    on_terminal(&vsp.env("EDITOR", editor), &format!("edit {arguments}"))
}

fn kept(vsp: &Vsp) -> Vec<PathBuf> {
    files_below(&vsp.home().join("data/edits"))
}

#[test]
fn the_edited_text_is_saved_and_its_file_removed() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    edit(&vsp.env("VISUAL", "sed -i 's/Hello,/Good day,/'"), "false", "ZDEMO_HELLO").ok();
    vsp.run(&["get", "ZDEMO_HELLO", "--version", "active"]).ok().says("Good day,");
    edit(&vsp, "sed -i s/TODO/Later/", "'ZCL_DEMO_ORDER=>check'").ok().says("locals_imp");
    vsp.run(&["get", "zcl_demo_order.clas.locals_imp.abap"]).ok().says("Later").says("ENDCLASS");
    edit(&vsp, "sed -i s/Shipped/Sent/", "DOMA ZDEMO_STATUS").ok();
    vsp.run(&["get", "DOMA ZDEMO_STATUS", "--format", "aff"]).ok().says("Sent");
    edit(&vsp, "true", "ZDEMO_HELLO").ok().says("nothing was sent");
    edit(&vsp, "truncate -s 0", "zcl_demo_order.clas.testclasses.abap").ok().says("nothing was sent");
    assert_eq!(vsp.run(&["history", "--json"]).json()["changes"].as_array().unwrap().len(), 3);
    assert_eq!(kept(&vsp), Vec::<PathBuf>::new());
}

#[test]
fn after_any_failure_the_error_names_a_file_with_the_text() {
    let colleague =
        r#"SAP_USER=COLLEAGUE "$VSP" edit ZDEMO_HELLO --old Hello, --new Theirs, && sed -i s/Hello,/Mine,/"#;
    for (editor, code) in [
        (colleague, "SOURCE_DRIFT"),
        ("sed -i -e s/Hello,/Mine,/ -e '$aIF 1 = 1.'", "SYNTAX_ERROR"),
        ("sed -i s/Hello,/Mine,/ \"$1\"; false", "CONFIG"),
    ] {
        let sap = Sap::start();
        let vsp = sap.vsp();
        let ran = edit(&vsp, editor, "ZDEMO_HELLO").says(code);
        let [file] = &kept(&vsp)[..] else { panic!("{ran:?}") };
        assert!(ran.code != 0 && ran.stdout.contains(&format!("kept in {}", file.display())), "{ran:?}");
        assert!(std::fs::read_to_string(file).unwrap().contains("Mine,"));
        assert!(!vsp.run(&["get", "ZDEMO_HELLO"]).ok().stdout.contains("Mine,"));
    }
}

#[test]
fn a_dry_run_gives_the_command_that_sends_the_text() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let shown = edit(&vsp, "sed -i s/TODO/Later/", "'ZCL_DEMO_ORDER=>check' --dry-run").ok().stdout;
    let command = shown.lines().find_map(|line| line.strip_prefix("Send it with: vsp ")).unwrap();
    vsp.run(&["get", "ZCL_DEMO_ORDER=>check"]).ok().says("TODO");
    on_terminal(&vsp, command).ok();
    vsp.run(&["get", "ZCL_DEMO_ORDER=>check"]).ok().says("Later");
}

#[test]
fn no_editor_opens_in_a_pipe_or_under_a_guard() {
    let sap = Sap::start();
    let vsp = sap.vsp().env("EDITOR", "touch opened");
    vsp.run(&["edit", "ZDEMO_HELLO"]).exits(2).says("--old");
    on_terminal(&vsp, "edit ZDEMO_HELLO --read-only").exits(5);
    on_terminal(&vsp, "edit ZMORE_V_STOCK").exits(3);
    assert!(!vsp.path("opened").exists());
}
