//! A colleague works on the same object.

use super::*;

over_each_transport![
    a_colleagues_lock_is_named,
    a_stale_hash_is_refused_by_all_four_tools,
    a_colleagues_draft_in_any_part_needs_force_and_survives_it,
];

fn a_colleagues_lock_is_named(sap: &Sap, vsp: &Vsp) {
    Colleague::new(sap).session(|send| {
        assert_eq!(send("POST", &format!("{HELLO}?_action=LOCK&accessMode=MODIFY"), "").status, 200);
        vsp.run(EDIT_HELLO).fails("LOCKED").exits(6).says("COLLEAGUE");
        vsp.run(&[EDIT_HELLO, &["--dry-run"]].concat()).ok();
    });
    assert!(latest(sap, HELLO).contains("Hello,"));
}

fn a_stale_hash_is_refused_by_all_four_tools(sap: &Sap, vsp: &Vsp) {
    let hash = || vsp.run(&["get", "PROG", "ZDEMO_HELLO", "--json"]).ok().json()["sourceHash"].take();
    let file = json!({"file_path": vsp.write("zdemo_hello.prog.abap", "REPORT zdemo_hello. \" Hello, file")});
    for (tool, input) in [
        ("EditSource", editing(HELLO, "Hello,", "Hello, again")),
        ("ImportFromFile", file.clone()),
        ("WriteSource", writing("PROG", "ZDEMO_HELLO", "REPORT zdemo_hello.")),
        ("DeployFromFile", file),
    ] {
        let stale = hash();
        assert!(Colleague::new(sap).edit(HELLO, "\" theirs"));
        let refused = vsp.call(tool, with(input.clone(), "expected_source_hash", stale.clone())).fails("SOURCE_DRIFT");
        refused.exits(6).says(stale.as_str().unwrap()).says(hash().as_str().unwrap());
        assert!(latest(sap, HELLO).ends_with("theirs"));
        let result = vsp.call(tool, with(input, "expected_source_hash", hash())).ok().json();
        assert_eq!([&result["targetSourceHash"], &result["verifiedSourceHash"]], [&hash(), &hash()]);
    }
    let absent = with(writing("PROG", "ZNEW", "REPORT znew."), "expected_source_hash", hash());
    vsp.call("WriteSource", absent).fails("SOURCE_DRIFT");
}

fn a_colleagues_draft_in_any_part_needs_force_and_survives_it(sap: &Sap, vsp: &Vsp) {
    assert!(Colleague::new(sap).save(PRICING_TESTS, "\" unfinished"));
    let edit = editing(PRICING, "result = 5", "result = 6");
    for (tool, input) in [
        ("EditSource", edit.clone()),
        ("Activate", json!({"object_url": PRICING})),
        ("DeleteObject", json!({"object_url": PRICING})),
    ] {
        vsp.call(tool, input).fails("SOURCE_DRIFT").says("(testclasses) has an inactive draft by COLLEAGUE");
    }
    assert!(!active(sap, PRICING_TESTS).contains("unfinished"));

    vsp.call("EditSource", with(edit, "force", true)).ok();
    assert!(active(sap, PRICING_TESTS).contains("unfinished"));
    vsp.run(&["undo"]).ok();
    assert!(!active(sap, PRICING_TESTS).contains("unfinished") && latest(sap, PRICING_TESTS).contains("unfinished"));
    assert!(active(sap, PRICING).contains("result = 5"));
}

#[test]
fn a_draft_in_another_include_that_the_activation_takes_along_is_named() {
    let sap = Sap::start();
    let edit = |from: &str, to: &str| editing(PRICING, from, to);
    let colleague = Colleague::new(&sap);
    let proxy = sap.proxy(move |request| {
        assert!(!is_activation(request) || colleague.save(PRICING_TESTS, "\" unfinished"));
        None
    });
    let ran = sap.vsp().at(&proxy.url).call("EditSource", edit("result = 5", "result = 6"));
    ran.ok().says("COLLEAGUE saved CLAS ZCL_DEMO_PRICING (testclasses) as this change was activated");
    assert!(active(&sap, PRICING_TESTS).contains("unfinished"));

    let later = sap.vsp().call("EditSource", edit("result = 6", "result = 7")).ok().json();
    assert_eq!(later["notes"], Value::Null);
}

#[test]
fn a_new_module_does_not_publish_a_colleagues_draft_of_its_group() {
    let sap = Sap::start();
    assert!(Colleague::new(&sap).save("/sap/bc/adt/functions/groups/zdemo_orders", "\" theirs"));
    let module = with(writing("FUNC", "Z_NEW", "FUNCTION z_new.\nENDFUNCTION."), "parent", "ZDEMO_ORDERS");
    sap.vsp().call("WriteSource", module.clone()).fails("SOURCE_DRIFT").says("draft by COLLEAGUE");
    sap.vsp().call("WriteSource", with(module, "force", true)).ok();
}

#[test]
fn through_the_gateway_the_rfc_user_is_the_author() {
    let sap = Sap::start();
    sap.vsp().call("UpdateSource", json!({"object_url": HELLO, "source": "REPORT z. \" Hello,"})).ok();
    let port = sap.rfc_port.to_string();
    let flags = ["--adt-via", "rfc", "--rfc-port", &port, "--rfc-user", "COLLEAGUE", "--rfc-password", &sap.password];
    sap.vsp().flags(&flags).run(EDIT_HELLO).fails("SOURCE_DRIFT").says("draft by DEVELOPER");
}
