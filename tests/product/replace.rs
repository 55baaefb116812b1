//! `vsp replace` and ReplaceInPackages

use serde_json::json;

use crate::support::{Ran, Sap, Vsp};

fn replace(vsp: &Vsp, arguments: &[&str]) -> Ran {
    vsp.run(&[&["replace", "--package", "$ZDEMO"], arguments].concat())
}

fn hits(vsp: &Vsp, pattern: &str) -> String {
    vsp.run(&["grep", pattern, "--package", "$ZDEMO"]).stdout
}

#[test]
fn a_refactoring_is_previewed_made_as_one_change_and_undone() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let (before, rename) = (hits(&vsp, "remember_release"), [r"REMEMBER_(\w+)", "note_${1}", "-i"]);
    assert_eq!(before.lines().count(), 2);
    replace(&vsp, &rename).ok().says("+  PERFORM note_release USING").says("--write");
    assert_eq!(hits(&vsp, "remember_release"), before);

    let report = replace(&vsp, &[&rename[..], &["--write", "--json"]].concat()).ok().json();
    assert_eq!((&report["matchCount"], report["objects"].as_array().unwrap().len()), (&json!(2), 2));
    assert_eq!(hits(&vsp, "note_release"), before.replace("remember_", "note_"));
    vsp.run(&["undo"]).ok();
    assert_eq!(hits(&vsp, "remember_release"), before);
}

#[test]
fn a_refactoring_that_breaks_an_object_or_meets_a_guard_changes_none() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let before = hits(&vsp, ".");
    replace(&vsp, &["ENDMETHOD", "ENDIF"]).exits(1).says("syntax error");
    replace(&vsp, &["ENDMETHOD", "ENDIF", "--write"]).fails("ACTIVATION_FAILED");
    replace(&vsp, &["TODO", "DONE", "--write", "--allowed-packages", "$ZDEMO"]).exits(5);
    assert_eq!(hits(&vsp, "."), before);
}

#[test]
fn the_replacement_is_never_silently_altered() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    for text in ["$TMP", "$1_new", "${2}"] {
        replace(&vsp, &["(Hello),", text]).exits(2).says("has no group");
    }
    replace(&vsp, &["(Hello),", r"\1!"]).exits(2).says("Write ${1}");
    replace(&vsp, &["Hello,", " $TMP ", "-F", "--write"]).ok();
    assert_eq!(hits(&vsp, r" \$TMP  ").lines().count(), 1);
    let removal = json!({"packages": ["$ZDEMO"], "pattern": r" \$TMP ", "replacement": ""});
    assert_eq!(vsp.call("ReplaceInPackages", removal).ok().json()["matchCount"], 1);
    replace(&vsp, &["TMP", "x"]).exits(1).fails("NO_MATCH");
    replace(&vsp, &["", "x"]).exits(2);
    replace(&vsp, &["(", "x"]).exits(2);
}

#[test]
fn grep_and_replace_read_a_pattern_as_go_does() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    assert_eq!(hits(&vsp, r"\Q|Hello,\E { sy-uname }").lines().count(), 1);
    vsp.run_with_input(&["write", "PROG", "ZDEMO_HELLO"], "REPORT zdemo_hello.\n* <ls_row> ls_row\n").ok();
    replace(&vsp, &[r"\<ls_row\>", "<ls_new>", "-t", "PROG"]).ok().says("+* <ls_new> ls_row\n");
}

#[test]
fn a_replacement_can_be_limited_to_objects_and_can_spare_some() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let files = |ran: Ran| -> Vec<String> {
        ran.ok().stdout.lines().filter_map(|line| line.strip_prefix("+++ b/")).map(Into::into).collect()
    };
    let within = |flags: &[&str]| replace(&vsp, &[&["(zcx_demo_order)", "${1} "], flags].concat());
    let alone = |flags: &[&str]| vsp.run(&[&["replace", "(zcx_demo_order)", "${1} "], flags].concat());
    let modules = ["zdemo_orders.fugr.z_demo_order_release.abap", "zdemo_orders.fugr.z_demo_order_total.abap"];
    assert_eq!(files(within(&["--object", "FUGR ZDEMO_ORDERS"])), modules);
    assert_eq!(files(alone(&["--object", "ZDEMO_ORDERS"])), modules);
    assert_eq!(files(within(&["--exclude", "zc*,zdemo_order_report"])), modules);
    let parts = files(alone(&["--object", "ZCL_DEMO_ORDER", "--exclude", "zcl_demo_order.clas.testclasses.abap"]));
    assert_eq!(parts, ["", ".locals_def", ".locals_imp"].map(|part| format!("zcl_demo_order.clas{part}.abap")));

    assert_eq!(files(alone(&["--object", "ZCL_DEMO_ORDER", "--exclude", "*.testclasses.abap"])), parts);
    assert_eq!(files(alone(&["--object", "zcl_demo_order.clas.abap"])), parts[..1]);

    within(&["--exclude", "ZCL_DEMO_ODER"]).fails("NOT_FOUND").says("ZCL_DEMO_ODER");
    within(&["--object", "ZCL_MORE_BADI"]).fails("NOT_FOUND");
    alone(&["--object", "ZCL_*"]).fails("INVALID_INPUT").says("--package");
    alone(&["--object", "ZCL_DEMO_ORDER=>TOTAL"]).fails("INVALID_INPUT");
    alone(&[]).exits(2);
}
