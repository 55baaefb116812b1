//! `vsp edit` in the user's editor, for which `sed` stands in.

use std::path::{Path, PathBuf};

use crate::support::{Ran, Sap, Vsp, files_below};

fn edit(vsp: &Vsp, editor: &str, arguments: &str) -> Ran {
    vsp.env("EDITOR", editor).without_color().on_terminal(100, &format!("edit {arguments}"))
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

/// Pastes the command that `edit` has printed into a shell.
fn send(vsp: &Vsp, shown: &str) -> Ran {
    let command = shown.lines().find_map(|line| line.strip_prefix("Send it with: ")).expect(shown);
    let folder = Path::new(env!("CARGO_BIN_EXE_vsp")).parent().unwrap();
    vsp.env("PATH", &format!("{}:/bin", folder.display())).program("sh").args(["-c", command]).output().unwrap().into()
}

#[test]
fn a_dry_run_gives_the_command_that_sends_the_text_to_the_same_system() {
    let (other, usual, vsp) = super::watched();
    let (at_other, by_flag) = (vsp.at(&other.url), format!("--url {}", other.url));
    let sandbox = vsp.flags(&["--sandbox"]);
    for (editing, flags, meant, word) in
        [(&vsp, "--sandbox", &sandbox, "One"), (&vsp, &by_flag, &at_other, "Two"), (&at_other, "", &at_other, "Three")]
    {
        let editor = format!("sed -i 's/TODO/TODO {word}/'");
        let shown = edit(editing, &editor, &format!("'ZCL_DEMO_ORDER=>check' --dry-run {flags}")).ok().stdout;
        let text = |vsp: &Vsp| vsp.run(&["get", "ZCL_DEMO_ORDER=>check"]).ok().stdout;
        assert!(!text(meant).contains(word));
        send(&vsp, &shown).ok();
        assert!(text(meant).contains(word) && usual.requests().is_empty(), "{shown}");
    }
}

#[test]
fn the_command_keeps_the_guards_and_holds_no_secret() {
    let vsp = Vsp::new().without_color().env("EDITOR", "sed -i s/Hello,/Mine,/").env("SAP_PASSWORD", "s3cret");
    let line = "--sandbox --allowed-packages 'ZOTHER*' --password s3cret edit ZDEMO_HELLO --allowed-packages '$Z*' \
        --rfc-password s3cret --rfc-router /H/localhost/W/s3cret";
    let shown = vsp.on_terminal(100, line).exits(5).says("--password again").stdout;
    assert!(!shown.contains("s3cret"), "{shown}");
    send(&vsp, &shown).fails("REFUSED").says("ZOTHER*");
}

#[test]
fn no_editor_opens_in_a_pipe_or_under_a_guard() {
    let sap = Sap::start();
    let vsp = sap.vsp().env("EDITOR", "touch opened");
    vsp.run(&["edit", "ZDEMO_HELLO"]).exits(2).says("--old");
    vsp.without_color().on_terminal(100, "edit ZDEMO_HELLO --read-only").exits(5);
    vsp.without_color().on_terminal(100, "edit ZMORE_V_STOCK").exits(3);
    assert!(!vsp.path("opened").exists());
}
