//! Creating and deleting, where a system has rules of its own.

use serde_json::json;

use super::{RELEASES, System, assert_silent_on, class, write};
use crate::support::Response;

const LOCAL: [&str; 2] = ["--package", "$ZDEMO"];

#[test]
fn strict_sql_activates_in_a_new_program() {
    let system = System::start("758");
    let source = "REPORT zstrict.\nSELECT order_id FROM zdemo_order INTO TABLE @DATA(orders).";
    write(&system.vsp, "PROG", "ZSTRICT", source, &LOCAL).ok();
    assert!(system.get("programs/programs/zstrict").body.contains(r#"fixPointArithmetic="true""#));
}

#[test]
fn the_cloud_takes_a_package_below_zlocal_and_objects_in_it_without_a_request() {
    let system = System::start("cloud");
    let vsp = system.sap.vsp();
    vsp.call("CreateObject", json!({"object_type": "DEVC", "name": "ZMINE", "package_name": "ZLOCAL"})).ok();
    let package = system.get("packages/zmine").body;
    assert!(package.contains(r#"responsible="CB9980000000""#) && package.contains(r#"recordChanges="false""#));

    vsp.write("mine/zcl_top.clas.abap", class("zcl_top"));
    vsp.write("mine/sub/zcl_below.clas.abap", class("zcl_below"));
    vsp.run(&["push", "mine", "--package", "ZMINE"]).ok();
    assert!(system.get("oo/classes/zcl_below").body.contains("ZMINE_SUB"));
    vsp.run(&["undo"]).ok();
    vsp.run(&["delete", "DEVC", "ZMINE"]).ok();
    vsp.run(&["undo"]).ok();
    assert_eq!(system.get("packages/zmine").status, 200);
}

#[test]
fn the_cloud_takes_an_interface() {
    let system = System::start("cloud");
    write(&system.vsp, "INTF", "ZIF_NEW", "INTERFACE zif_new PUBLIC.\n  METHODS run.\nENDINTERFACE.", &LOCAL).ok();
    assert!(system.active("oo/interfaces/zif_new").contains("METHODS run"));
}

#[test]
fn a_package_that_takes_no_objects_is_neither_a_lock_nor_a_missing_role() {
    let system = System::start("cloud");
    for (package, advice) in [("ZLOCAL", "a package below it"), ("$TMP", "below ZLOCAL")] {
        let refused = write(&system.vsp, "CLAS", "ZCL_NEW", &class("zcl_new"), &["--package", package]);
        assert_silent_on(&refused.says(advice), &["SM12", "SU53", "LOCKED"]);
    }
}

#[test]
fn a_class_is_created_on_750() {
    let system = System::start("750");
    write(&system.vsp, "CLAS", "ZCL_NEW", &class("zcl_new"), &LOCAL).ok();
    assert_eq!(system.active("oo/classes/zcl_new"), class("zcl_new"));
}

#[test]
fn an_empty_shell_blocks_neither_grep_nor_replace_nor_push() {
    for release in RELEASES {
        let system = System::start(release);
        let vsp = &system.vsp;
        for (kind, name) in [("CLAS", "ZCL_SHELL"), ("DDLS", "ZSHELL")] {
            vsp.call("CreateObject", json!({"object_type": kind, "name": name, "package_name": "$ZDEMO_CORE"})).ok();
        }
        vsp.run(&["grep", "ENDINTERFACE", "--package", "$ZDEMO_CORE"]).ok();
        vsp.run(&["replace", "ENDINTERFACE", "endinterface", "--package", "$ZDEMO_CORE", "--write"]).ok();
        vsp.write("new/zcl_shell.clas.abap", class("zcl_shell"));
        vsp.write("new/zshell.ddls.asddls", "define view zshell as select from zdemo_item { key order_id }");
        vsp.run(&["push", "new", "--package", "$ZDEMO_CORE"]).ok();
        assert_eq!(system.active("oo/classes/zcl_shell"), class("zcl_shell"));
    }
}

#[test]
fn a_written_class_that_cannot_be_read_is_no_empty_shell() {
    let system = System::start("758");
    let (vsp, _proxy) = system.behind(|request| {
        let is_source = request.method == "GET" && request.path().ends_with("zcl_demo_order/source/main");
        is_source.then(|| Response::exception(500, "ExceptionResourceWrongData", "wrong input data"))
    });
    vsp.run(&["get", "CLAS", "ZCL_DEMO_ORDER"]).fails("SAP_ERROR");
    write(&vsp, "CLAS", "ZCL_DEMO_ORDER", &class("zcl_demo_order"), &[]).fails("SAP_ERROR");
}

#[test]
fn a_table_is_never_written_or_deleted_as_a_structure() {
    let system = System::start("750");
    let structure = "define type zdemo_item {\n  order_id : abap.numc(8);\n}";
    write(&system.vsp, "STRUCT", "ZDEMO_ITEM", structure, &[]).fails("NOT_SUPPORTED").says("ZDEMO_ITEM is a TABL");
    system.vsp.run(&["delete", "STRUCT", "ZDEMO_ITEM", "--force"]).fails("NOT_SUPPORTED");
    system.vsp.run(&["query", "SELECT quantity FROM zdemo_item"]).ok();
}

#[test]
fn users_are_deleted_before_what_they_use() {
    let system = System::start("750");
    let view = |name, source| format!("define view {name} as select from {source} {{ key order_id }}");
    // Each pair comes in both orders of name.
    let objects = [
        ("PROG", "ZM", "REPORT zm.\nINCLUDE zy.\nINCLUDE za.".into()),
        ("INCL", "ZA", "* of ZM".into()),
        ("INCL", "ZY", "INCLUDE zz.".into()),
        ("INCL", "ZZ", "* of ZY".into()),
        ("DDLS", "ZV1", view("zv1", "zv2")),
        ("DDLS", "ZV2", view("zv2", "zdemo_item")),
        ("DDLS", "ZV3", view("zv3", "zv2")),
    ];
    let step = |(kind, name, source): &(&str, &str, String)| json!({"object_type": kind, "name": name, "source": source, "package": "$TMP"});
    system.vsp.call("ApplyChanges", json!({"changes": objects.each_ref().map(step)})).ok();
    for (kind, name) in [("INCL", "ZA"), ("DDLS", "ZV2")] {
        let refused = system.vsp.run(&["delete", kind, name]).fails("SAP_ERROR").says("vsp refs");
        assert_silent_on(&refused, &["SU53", "Check the name"]);
    }
    system.vsp.run(&["undo", "--force"]).ok();
    system.vsp.run(&["search", "ZV*"]).exits(1);
    assert_eq!(system.source("programs/includes/zz", "active"), None);
}

#[test]
fn where_text_elements_cannot_be_listed_the_source_decides() {
    let system = System::start("750");
    for (statement, exit_code) in
        [("WRITE TEXT-001.", 5), ("WRITE 'a'(001).", 5), ("PARAMETERS p.", 5), ("WRITE 'a'.", 0)]
    {
        write(&system.vsp, "PROG", "ZTEXTS", &format!("REPORT ztexts.\n{statement}"), &LOCAL).ok();
        system.vsp.run(&["delete", "PROG", "ZTEXTS"]).exits(exit_code).says("text elements");
    }
}

#[test]
fn what_a_system_will_refuse_is_named_also_in_a_dry_run() {
    let interface = "INTERFACE zif_new PUBLIC.\nENDINTERFACE.";
    let (old, cloud) = (System::start("750"), System::start("cloud"));
    for run in [&[][..], &["--dry-run"]] {
        write(&old.vsp, "INTF", "ZIF_NEW", interface, &[&["--package", "$NOPE"], run].concat()).fails("NOT_FOUND");
        write(&cloud.vsp, "PROG", "ZNEW", "REPORT znew.", &[&LOCAL, run].concat()).fails("NOT_SUPPORTED");
    }
    cloud.vsp.write("new/zif_new.intf.abap", interface);
    cloud.vsp.run(&["push", "new", "--package", "$ZTOP"]).exits(1).says("below ZLOCAL");
}
