//! Creating a package, activating all drafts, and what `delete` and `undo` say.

use serde_json::json;

use crate::support::{Response, Sap, Vsp};

#[test]
fn a_package_is_created_below_another_and_undo_removes_it() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let create = ["create", "package", "$ZUI", "--parent", "$ZDEMO", "--description", "Screens & <more>"];
    vsp.flags(&["--read-only"]).run(&create).fails("REFUSED");
    vsp.run(&create).ok();
    vsp.run(&["ls", "$ZDEMO"]).ok().says("DEVC\t$ZUI\t$ZDEMO\tScreens & <more>");
    vsp.run(&create).fails("ALREADY_EXISTS");
    vsp.run(&["undo"]).ok();
    vsp.run(&["ls", "$ZUI"]).fails("NOT_FOUND");
    vsp.run(&["create", "package", "$ZALONE"]).ok();
    vsp.run(&["create", "package", "no name"]).fails("INVALID_INPUT");
}

#[test]
fn all_of_ones_own_drafts_are_activated_and_no_colleagues() {
    let sap = Sap::start();
    let (vsp, colleague) = (sap.vsp(), sap.colleague());
    let draft = |vsp: &Vsp, object: &str| {
        let source = vsp.run(&["get", object]).ok().stdout + "* draft\n";
        vsp.call("UpdateSource", json!({"object_url": object, "source": source})).ok();
    };
    let is_active = |object| vsp.run(&["get", object, "--version", "active"]).ok().stdout.contains("* draft");
    vsp.run(&["activate", "--all"]).ok().says("Nothing to change");
    let own = ["ZDEMO_HELLO", "zcl_demo_order.clas.testclasses.abap", "Z_DEMO_ORDER_TOTAL"];
    own.iter().for_each(|object| draft(&vsp, object));
    draft(&colleague, "ZCL_DEMO_PRICING");
    vsp.run(&["activate", "--all", "--dry-run"]).ok().says("+* draft");
    assert_eq!(own.map(is_active), [false; 3]);
    vsp.run(&["activate", "--all"]).ok();
    assert_eq!((own.map(is_active), is_active("ZCL_DEMO_PRICING")), ([true; 3], false));
    vsp.run(&["activate", "--all", "ZDEMO_HELLO"]).exits(2);
}

#[test]
fn delete_warns_of_other_users_or_says_that_it_could_not_look() {
    let sap = Sap::start();
    let used = sap.vsp().run(&["delete", "ZCL_DEMO_ORDER", "--dry-run"]).ok().stderr;
    assert!(used.contains("is used by") && used.contains("\n  PROG ZDEMO_ORDER_REPORT"), "{used}");
    assert!(!used.contains("\n  CLAS ZCL_DEMO_ORDER"), "{used}");
    assert!(!sap.vsp().run(&["delete", "FUGR ZDEMO_ORDERS", "--dry-run"]).ok().stderr.contains("Warning"));
    let proxy = sap.proxy(|request| request.path().ends_with("usageReferences").then(|| Response::new(500, "")));
    sap.vsp().at(&proxy.url).run(&["delete", "ZDEMO_HELLO"]).ok().says("could not look for the users");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_line_for_each_deleted_or_restored_file() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let lines = vsp.run(&["get", "ZDEMO_HELLO"]).ok().stdout.lines().count();
    vsp.run(&["delete", "ZDEMO_HELLO", "--dry-run"]).ok().says("\n-REPORT zdemo_hello.");
    vsp.without_color().on_terminal(100, "delete ZDEMO_HELLO --dry-run --diff").ok().says("\n-REPORT zdemo_hello.");
    for (command, counts) in
        [("delete ZDEMO_HELLO", format!("-{lines} deleted")), ("undo", format!("+{lines} created"))]
    {
        let shown = vsp.without_color().on_terminal(100, command).ok().stdout;
        let is_summary = |line: &str| line.starts_with(" zdemo_hello.prog.abap") && line.ends_with(&counts);
        assert!(shown.lines().any(is_summary) && !shown.contains("REPORT"), "{shown}");
    }
}
