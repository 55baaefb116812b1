//! Commands from inside a working copy, and on some of its files.

use std::fs;

use serde_json::json;

use super::*;

#[test]
fn commands_find_the_working_copy_above_and_start_no_second_one() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let inside = vsp.started_in("d/core");
    append(&vsp, HELLO, "* mine");
    append(&vsp, PRICING, "* mine");
    let both = "changed here    zcl_demo_pricing.clas.abap\nchanged here    ../zdemo_hello.prog.abap\n";
    assert_eq!(inside.run(&["status"]).ok().stdout, both);
    assert_eq!(inside.run(&["diff", "-l"]).ok().stdout.lines().count(), 2);
    for package in [&[][..], &["--package", "$ZDEMO_CORE"], &["--package", "$ZDEMO"]] {
        let listed = inside.run(&[&["diff", ".", "-l"], package].concat()).ok().stdout;
        assert_eq!(listed, "changed here    core/zcl_demo_pricing.clas.abap\n");
    }
    inside.run(&["push", ".", "--package", "ZSHIP"]).exits(5).says("is a part of");
    for pull in [&["pull"][..], &["pull", "$ZDEMO"], &["pull", "$ZDEMO_CORE", "."]] {
        inside.run(pull).ok().says("Pulled $ZDEMO:");
    }
    inside.run(&["push", "."]).ok().says("ZCL_DEMO_PRICING");
    assert_eq!(status(&vsp), "changed here    zdemo_hello.prog.abap\n");
    inside.run(&["push"]).ok().says("ZDEMO_HELLO");
    assert!([".vsp", ".vsp-sync.json"].iter().all(|name| !vsp.path("d/core").join(name).exists()));
}

#[test]
fn outside_a_working_copy_each_command_says_what_is_missing() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    for command in ["status", "diff", "pull", "push", "check"] {
        vsp.run(&[command]).exits(2).says("in no working copy");
    }
    vsp.run(&["pull", "$ZDEMO"]).exits(2).says("PACKAGE DIR");
    vsp.started_in("d").run(&["push", ""]).exits(2).says("empty");
    vsp.started_in("d").run(&["resolve"]).exits(2).says("no file is named");
    vsp.run(&["push", "d/zdemo_helo.prog.abap"]).exits(2).says("has no file or folder zdemo_helo.prog.abap");
    vsp.run(&["pull", "ZSHIP", "e"]).ok();
    vsp.run(&["push", HELLO, "e"]).exits(2).says("not in the same working copy");
}

#[test]
fn a_push_of_some_paths_leaves_the_others_and_their_conflicts_alone() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    change(&vsp, HELLO, "Hello,", "Mine,");
    edit_hello(&sap.colleague(), "Hello,", "Theirs,");
    append(&vsp, PRICING, "* mine");
    fs::remove_file(vsp.path(PRICING_TESTS)).unwrap();
    vsp.write("d/tools/znew.prog.abap", "REPORT znew.\n");
    vsp.write("d/zskipped.view.xml", "<x/>");
    vsp.run(&["push", PRICING, "d/tools", "--delete", "--strict"]).ok().says("PROG ZNEW");
    let left = "conflict        zdemo_hello.prog.abap\ndeleted here    core/zcl_demo_pricing.clas.testclasses.abap\n";
    assert!(status(&vsp).starts_with(left), "{}", status(&vsp));
    vsp.run(&["push", PRICING_TESTS, "--delete"]).ok().says("updated");
}

#[test]
fn an_agent_reaches_no_working_copy_above_its_root() {
    let sap = Sap::start();
    let mut mcp = crate::support::Mcp::start(&pulled(&sap).started_in("d/core"), &["mcp", "--mode", "expert"]);
    for tool in ["GetFolderStatus", "PullPackage", "PushFolder"] {
        assert!(mcp.call(tool, json!({})).text.starts_with("REFUSED"), "{tool}");
    }
}

#[test]
fn check_places_each_finding_in_its_file() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let (inside, module) = (vsp.started_in("d/core"), "d/api/zdemo_orders.fugr.z_demo_order_total.abap");
    inside.run(&["check"]).ok().says("No file was checked");
    inside.run(&["check", ".."]).ok().says("No syntax errors in");
    change(&vsp, module, "ENDFUNCTION.", "  WRITTE 1.\nENDFUNCTION.");
    let line = read(&vsp, module).lines().position(|line| line.contains("WRITTE")).unwrap() + 1;
    let finding = format!("../api/zdemo_orders.fugr.z_demo_order_total.abap:{line}:3: error: ");
    for paths in [&[][..], &["../api"], &["zcl_demo_pricing.clas.abap", &format!("../../{module}")]] {
        let found = inside.run(&[&["check"], paths].concat()).exits(1).stdout;
        assert!(found.starts_with(&finding) && found.lines().count() == 1, "{found}");
    }
    vsp.run(&["check", "FUNC", "Z_DEMO_ORDER_TOTAL"]).ok();
    vsp.write("d/znew.prog.abap", "REPORT znew.");
    vsp.run(&["check", "d/znew.prog.abap", HELLO]).exits(7).says("d/znew.prog.abap: it is new");
    vsp.run(&["check", "d/zgone.prog.abap", HELLO]).exits(2).says("zgone.prog.abap");
    vsp.run(&["check", "zdemo_hello.prog.abap"]).ok().says("There is no file");
}
