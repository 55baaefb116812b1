//! The expert tools, and the `SAP` actions that lead to the writing tools.

use super::*;
use crate::support::{Mcp, wait_until};

over_each_transport![
    a_handle_survives_other_calls_and_may_be_left_out,
    a_held_lock_ends_with_its_object_or_its_process,
    a_rename_deletes_the_old_object_only_once_the_new_one_is_active,
    every_writing_tool_has_its_action,
];

fn expert(vsp: &Vsp) -> Mcp {
    vsp.flags(&["--mode", "expert"]).mcp()
}

fn a_handle_survives_other_calls_and_may_be_left_out(sap: &Sap, vsp: &Vsp) {
    let (mut mcp, object) = (expert(vsp), json!({"object_url": HELLO}));
    let handle = mcp.call("LockObject", object.clone()).ok().json["lockHandle"].take();
    mcp.call("SearchObject", json!({"query": "ZDEMO*"})).ok();
    mcp.call("EditSource", editing(PRICING, "result = 5", "result = 6")).ok();
    mcp.call("Activate", object.clone()).fails("LOCKED");
    let update = |text: &str| with(object.clone(), "source", text);
    mcp.call("UpdateSource", with(update("REPORT z0."), "lock_handle", "other")).fails("INVALID_INPUT");
    mcp.call("UpdateSource", with(update("REPORT z1."), "lock_handle", handle.clone())).ok();
    mcp.call("UpdateSource", update("REPORT z2.")).ok();
    assert!(!Colleague::new(sap).save(HELLO, "\" theirs"));
    assert!(active(sap, HELLO).contains("Hello,"));

    mcp.call("UnlockObject", with(object.clone(), "lock_handle", handle)).ok();
    mcp.call("Activate", with(object, "object_name", "ZDEMO_HELLO")).ok();
    assert_eq!(active(sap, HELLO), "REPORT z2.");
    mcp.finish().ok();
}

fn a_held_lock_ends_with_its_object_or_its_process(sap: &Sap, vsp: &Vsp) {
    let mut mcp = expert(vsp);
    let handle = mcp.call("LockObject", json!({"object_url": HELLO})).ok().json["lockHandle"].take();
    mcp.call("DeleteObject", json!({"object_url": HELLO, "lock_handle": handle})).ok();
    assert_nothing_open(sap);
    mcp.call("LockObject", json!({"object_url": PRICING})).ok();
    assert_eq!(sap.state()["locks"][0]["object"], "ZCL_DEMO_PRICING");
    mcp.finish().ok();
}

fn a_rename_deletes_the_old_object_only_once_the_new_one_is_active(sap: &Sap, vsp: &Vsp) {
    let rename = |kind, old, new| vsp.call("RenameObject", json!({"objType": kind, "oldName": old, "newName": new}));
    let before = [active(sap, PRICING), active(sap, PRICING_TESTS)];
    rename("CLAS/OC", "ZCL_DEMO_PRICING", "ZCL_DEMO_ORDER").fails("ALREADY_EXISTS");
    rename("CLAS/OC", "ZCL_DEMO_PRICING", "ZCL_RATE").ok();
    let renamed = [PRICING, PRICING_TESTS].map(|url| active(sap, &url.replace("zcl_demo_pricing", "zcl_rate")));
    assert_eq!(renamed, before.clone().map(|text| text.replace("zcl_demo_pricing", "zcl_rate")));
    assert_eq!(metadata(sap, PRICING), None);
    vsp.run(&["undo"]).ok();
    assert_eq!(
        ([active(sap, PRICING), active(sap, PRICING_TESTS)], metadata(sap, &class_url("zcl_rate"))),
        (before, None)
    );

    vsp.call("UpdateSource", json!({"object_url": HELLO, "source": "REPORT zdemo_hello. DO."})).ok();
    rename("PROG/P", "ZDEMO_HELLO", "ZHI").fails("ACTIVATION_FAILED").says("put back");
    assert!(latest(sap, HELLO).ends_with("DO.") && metadata(sap, &program_url("zhi")).is_none());
}

fn every_writing_tool_has_its_action(sap: &Sap, vsp: &Vsp) {
    let (class, program) = (class_url("zcl_a"), program_url("za"));
    let new_class = json!({"package_name": "$TMP", "class_source": class_source("zcl_b"), "test_source": "\" tests"});
    let mut mcp = vsp.flags(&["--mode", "hyperfocused"]).mcp();
    for (action, target, params, says) in [
        ("create", "DEVC $ZNEW", json!({"description": "New", "parent": "$ZDEMO"}), "DEVC $ZNEW created"),
        (
            "create",
            "OBJECT",
            json!({"object_type": "CLAS/OC", "name": "ZCL_A", "package_name": "$ZNEW"}),
            "not activated",
        ),
        ("edit", "LOCK", json!({"object_url": class, "access_mode": "MODIFY"}), "lockHandle"),
        ("edit", "UPDATE_SOURCE", json!({"object_url": class, "source": class_source("zcl_a")}), "ZCL_A updated"),
        ("create", "CLAS_TEST_INCLUDE", json!({"class_name": "ZCL_A"}), "ZCL_A updated"),
        ("edit", "CLAS_INCLUDE ZCL_A", json!({"include_type": "testclasses", "source": "\" mine"}), "ZCL_A updated"),
        ("edit", "UNLOCK", json!({"object_url": class}), "is unlocked"),
        ("edit", "ACTIVATE", json!({"object_url": class, "object_name": "ZCL_A"}), "ZCL_A activated"),
        ("create", "PROGRAM ZA", json!({"package_name": "$TMP", "source": "REPORT za."}), "ZA created; active"),
        ("create", "PROG ZC", json!({"package": "$TMP", "source": "REPORT zc."}), "ZC created; active"),
        ("create", "CLASS_WITH_TESTS ZCL_B", new_class, "ZCL_B created; active"),
        ("edit", "PROG ZA", json!({"source": "REPORT za. \" 1"}), "ZA updated"),
        ("edit", "EDITSOURCE", editing(&program, "1", "2"), "ZA updated"),
        ("edit", "CHANGES", json!({"changes": [editing(&program, "2", "3")]}), "ZA updated"),
        ("call", "WriteProgram", json!({"program_name": "ZA", "source": "REPORT za. \" 4"}), "ZA updated"),
        ("call", "WriteClass", json!({"class_name": "ZCL_B", "source": class_source("ZCL_B")}), "ZCL_B updated"),
        ("system", "", json!({"type": "save_to_file", "objType": "PROG/P", "objectName": "ZA"}), "za.prog.abap"),
        ("system", "", json!({"type": "rename", "objType": "PROG/P", "oldName": "ZA", "newName": "ZB"}), "ZA deleted"),
        (
            "system",
            "",
            json!({"type": "deploy_from_file", "file_path": "za.prog.abap", "package_name": "$TMP"}),
            "ZA created",
        ),
        ("delete", "PROG ZB", json!({}), "ZB deleted"),
        ("delete", "OBJECT", json!({"object_url": program}), "ZA deleted"),
        ("edit", "UNDO", json!({}), "ZA created"),
        ("system", "", json!({"type": "list_changes"}), "RenameObject"),
    ] {
        let result = mcp.call("SAP", json!({"action": action, "target": target, "params": params}));
        assert!(!result.is_error && result.text.contains(says), "{action} {target} {params}: {}", result.text);
    }
    mcp.finish().ok();
    assert_eq!(
        [active(sap, &program), active(sap, &format!("{class}/includes/testclasses"))],
        ["REPORT za. \" 4", "\" mine"]
    );
}

#[test]
fn an_idle_lock_is_released_while_the_server_goes_on() {
    let sap = Sap::start();
    let mut mcp = expert(&sap.vsp().configure("[connection]\nidle_lock_seconds = 1"));
    let handle = mcp.call("LockObject", json!({"object_url": HELLO})).ok().json["lockHandle"].take();
    wait_until("the lock is gone", || sap.state()["locks"] == json!([]));
    let late = json!({"object_url": HELLO, "source": "REPORT z0.", "lock_handle": handle});
    assert!(mcp.call("UpdateSource", late).fails("INVALID_INPUT").text.contains("Lock it again"));
    assert!(latest(&sap, HELLO).contains("Hello,"));
    mcp.finish().ok();
    assert_nothing_open(&sap);
}

#[test]
fn at_most_32_locks_are_held() {
    let sap = Sap::start();
    let mut mcp = expert(&sap.vsp());
    let create = |n| json!({"object_type": "PROG", "name": format!("Z{n}"), "package": "$TMP", "source": format!("REPORT z{n}.")});
    mcp.call("ApplyChanges", json!({"changes": (0..32).map(create).collect::<Vec<_>>()})).ok();
    let program = |n| json!({"object_url": program_url(&format!("z{n}"))});
    for n in 0..32 {
        mcp.call("LockObject", program(n)).ok();
    }
    mcp.call("LockObject", json!({"object_url": HELLO})).fails("LIMIT_EXCEEDED");
    mcp.call("LockObject", program(0)).ok();
    mcp.call("UnlockObject", program(0)).ok();
    mcp.call("LockObject", json!({"object_url": HELLO})).ok();
    mcp.finish().ok();
    assert_nothing_open(&sap);
}
