//! ApplyChanges: all or nothing.

use super::*;

const INTERFACE: &str = "/sap/bc/adt/oo/interfaces/zif_demo_pricing";

over_each_transport![objects_change_together_and_one_undo_reverses_them, a_set_that_fails_is_put_back];

fn objects_change_together_and_one_undo_reverses_them(sap: &Sap, vsp: &Vsp) {
    let before = [active(sap, INTERFACE), active(sap, PRICING)];
    let changes = [
        editing(INTERFACE, "net_price", "price"),
        editing(PRICING, "~net_price", "~price"),
        editing(PRICING, "result = 5", "result = 6"),
        writing("PROG", "ZNEW", "REPORT znew."),
    ];
    apply(vsp, changes).ok().says("PROG ZNEW created, 2 objects updated; active (change 1).");
    assert_eq!(active(sap, PRICING), before[1].replace("~net_price", "~price").replace("result = 5", "result = 6"));
    assert!(active(sap, INTERFACE).contains("METHODS price") && is_active(sap, &program_url("znew")));
    vsp.run(&["undo"]).ok();
    assert_eq!(([active(sap, INTERFACE), active(sap, PRICING)], metadata(sap, &program_url("znew"))), (before, None));
}

fn a_set_that_fails_is_put_back(sap: &Sap, vsp: &Vsp) {
    let before = [active(sap, HELLO), active(sap, PRICING)];
    let set = |last| [editing(HELLO, "Hello,", "Hi,"), writing("PROG", "ZNEW", "REPORT znew."), last];
    apply(vsp, set(editing(PRICING, "ENDIF.", ""))).fails("ACTIVATION_FAILED").says("Everything was put back.");
    apply(vsp, set(editing(PRICING, "absent", ""))).fails("NO_MATCH").says("ZCL_DEMO_PRICING");
    apply(vsp, set(json!({"object_url": PRICING}))).fails("INVALID_INPUT").says("changes[2]");
    apply(vsp, set(with(editing(PRICING, "= 5", "= 6"), "dry_run", true))).fails("INVALID_INPUT");
    assert_eq!(([latest(sap, HELLO), latest(sap, PRICING)], metadata(sap, &program_url("znew"))), (before, None));
    assert!(is_active(sap, HELLO) && is_active(sap, PRICING));
    vsp.run(&["undo", "1"]).fails("INVALID_INPUT").says("left nothing to undo");
}

#[test]
fn when_putting_back_fails_each_objects_state_is_named() {
    let sap = Sap::start();
    let refuses = |request: &Request| request.method == "PUT" && request.body.contains("Hello,");
    let proxy = sap.proxy(move |request| refuses(request).then(|| Response::new(503, "")));
    let ran = apply(&sap.vsp().at(&proxy.url), [editing(HELLO, "Hello,", "Hi,"), editing(PRICING, "ENDIF.", "")]);
    let ran = ran.fails("OUTCOME_UNCERTAIN").exits(7).says("PROG ZDEMO_HELLO is saved but inactive");
    let states = json!([{"objectUrl": PRICING, "state": "unchanged"}, {"objectUrl": HELLO, "state": "inactive"}]);
    assert_eq!(ran.json()["objects"], states);
    assert!(latest(&sap, HELLO).contains("Hi,") && is_active(&sap, PRICING));
    assert_nothing_open(&sap);
}

#[test]
fn a_set_past_the_limit_is_refused_at_once() {
    let server = crate::support::Server::start(|_| Response::ok(""));
    apply(&server.vsp(), vec![editing(HELLO, "a", "b"); 5001]).fails("LIMIT_EXCEEDED").says("5000");
    assert!(server.requests().is_empty());
}

#[test]
fn the_schema_names_an_entrys_main_parameters_and_the_others_still_count() {
    let sap = Sap::start();
    let listed = sap.vsp().mcp().request("tools/list", json!({}))["result"]["tools"].take();
    let tool = listed.as_array().unwrap().iter().find(|tool| tool["name"] == "ApplyChanges").unwrap();
    let entry = &tool["inputSchema"]["properties"]["changes"]["items"];
    for name in ["object_url", "old_string", "new_string", "object_type", "name", "source", "package"] {
        assert_eq!(entry["properties"][name], json!({"type": "string"}), "{name}");
    }

    let edit = json!({"objectUrl": HELLO, "old_string": "HELLO, ", "new_string": "", "case_insensitive": "true"});
    let write = json!({"type": "PROG", "object_name": "ZNEW", "source": "REPORT znew.", "package_name": "$TMP"});
    apply(&sap.vsp(), [with(edit.clone(), "methd", "m")]).fails("INVALID_INPUT").says("Did you mean `method`?");
    apply(&sap.vsp(), [edit, write]).ok();
    assert!(!active(&sap, HELLO).contains("Hello,") && is_active(&sap, &program_url("znew")));
}
