//! EditSource and `vsp edit`.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::*;
use crate::support::Server;

over_each_transport![
    an_edit_is_shown_and_reads_back_active,
    an_edit_with_windows_line_ends_lands_under_one_lock,
    an_edit_that_cannot_be_made_changes_nothing,
    a_dry_run_gives_the_diff_and_the_syntax_result,
    a_failed_activation_names_the_line_and_leaves_a_draft,
    includes_and_modules_are_edited_however_they_are_named,
    twenty_edits_at_once_all_land,
];

fn an_edit_is_shown_and_reads_back_active(sap: &Sap, vsp: &Vsp) {
    let expected = active(sap, HELLO).replace("Hello,", "Welcome,");
    let ran = vsp.run(EDIT_HELLO).ok().says("PROG ZDEMO_HELLO updated; active (change 1).");
    assert!(ran.stdout.starts_with("--- a/zdemo_hello.prog.abap\n+++ b/zdemo_hello.prog.abap\n@@"), "{ran:#?}");
    assert_eq!(active(sap, HELLO), expected);
    assert!(is_active(sap, HELLO));

    let loose = with(with(editing(HELLO, "GREETING", "text"), "replace_all", true), "case_insensitive", true);
    assert_eq!(vsp.call("EditSource", loose).ok().json()["matchCount"], 2);
    vsp.call("EditSource", with(editing(PRICING, "result = quantity", "result = 2 * quantity"), "method", "net_price"))
        .ok();
    vsp.call("EditSource", editing(HELLO, "WRITE / text.", "")).ok();
    assert_eq!(active(sap, HELLO), "REPORT zdemo_hello.\n\nDATA(text) = |Welcome, { sy-uname }!|.");
    assert!(active(sap, PRICING).contains("2 * quantity"));
}

fn an_edit_with_windows_line_ends_lands_under_one_lock(sap: &Sap, vsp: &Vsp) {
    let hash = || vsp.run(&["get", "CLAS", "ZCL_DEMO_PRICING", "--json"]).ok().json()["sourceHash"].take();
    let edit = editing(PRICING, "result = 5.\r\n    ENDIF.", "result = 6.\r\n    ENDIF.");
    let result = vsp.call("EditSource", with(edit, "expected_source_hash", hash())).ok().json();
    assert_eq!([&result["targetSourceHash"], &result["verifiedSourceHash"]], [&hash(), &hash()]);
    assert_eq!((&result["syntaxChecked"], &result["activation"]["success"]), (&json!(true), &json!(true)));
    assert!(active(sap, PRICING).contains("result = 6.\n    ENDIF."));
}

fn an_edit_that_cannot_be_made_changes_nothing(sap: &Sap, vsp: &Vsp) {
    let before = active(sap, PRICING);
    let edit = |old, new| vsp.call("EditSource", editing(PRICING, old, new));
    edit("RESULT  = 12", "").fails("NO_MATCH").exits(1).says("Line 26");
    edit("result = ", "").fails("NOT_UNIQUE").exits(1).says("matches 3 locations (not unique), in lines 20, 26, 28");
    edit("    ENDIF.\n", "").fails("SYNTAX_ERROR").exits(1).says("nothing was changed");
    edit("", "x").fails("INVALID_INPUT");
    vsp.call("EditSource", editing(&class_url("zcl_none"), "a", "b")).fails("NOT_FOUND").exits(3);
    assert_eq!(edit("result = 5", "result = 5").ok().json()["mode"], "unchanged");
    assert_eq!(latest(sap, PRICING), before);
    assert_eq!(vsp.call("ListChanges", json!({})).ok().json()["changes"], json!([]));
}

fn a_dry_run_gives_the_diff_and_the_syntax_result(sap: &Sap, vsp: &Vsp) {
    let before = active(sap, HELLO);
    vsp.run(&[EDIT_HELLO, &["--dry-run"]].concat()).ok().says("+DATA(greeting) = |Welcome,").says("Dry run");
    let faulty = vsp.call("EditSource", with(editing(HELLO, "WRITE", "DO. WRITE"), "dry_run", true)).exits(1).json();
    assert_eq!((&faulty["success"], &faulty["syntaxErrors"][0]["line"]), (&json!(false), &json!(4)));
    let new = with(writing("PROG", "ZNEW", "REPORT znew."), "dry_run", true);
    vsp.call("WriteSource", new).ok().says("+REPORT znew.").says("The syntax was not checked");
    assert_eq!((latest(sap, HELLO), metadata(sap, &program_url("znew"))), (before, None));
}

fn a_failed_activation_names_the_line_and_leaves_a_draft(sap: &Sap, vsp: &Vsp) {
    let before = active(sap, HELLO);
    let ran = vsp.call("EditSource", with(editing(HELLO, "WRITE", "DO. WRITE"), "syntax_check", false));
    ran.fails("ACTIVATION_FAILED")
        .exits(1)
        .says("ZDEMO_HELLO, line 4")
        .says("is saved but inactive")
        .says("vsp undo 1");
    assert_eq!((active(sap, HELLO), latest(sap, HELLO).contains("DO.")), (before, true));

    vsp.call("EditSource", editing(HELLO, "DO. ", "SKIP. ")).ok();
    assert!(is_active(sap, HELLO) && active(sap, HELLO).contains("SKIP."));
}

fn includes_and_modules_are_edited_however_they_are_named(sap: &Sap, vsp: &Vsp) {
    let module = "/sap/bc/adt/functions/groups/zdemo_orders/fmodules/z_demo_order_total";
    vsp.run(&["edit", "PROG", "ZDEMO_ORDER_REPORT_TOP", "--old", "'N'", "--new", "'R'"])
        .ok()
        .says("INCL ZDEMO_ORDER_REPORT_TOP");
    vsp.run(&["edit", "FUNC", "Z_DEMO_ORDER_TOTAL", "--old", "e001", "--new", "e002"]).ok();
    let tests = editing(&PRICING_TESTS.to_uppercase(), "FOR TESTING", "FOR  TESTING");
    vsp.call("EditSource", with(tests, "replace_all", true)).ok();
    assert!(active(sap, "/sap/bc/adt/programs/includes/zdemo_order_report_top").ends_with("DEFAULT 'R'."));
    assert!(active(sap, module).contains("e002") && active(sap, PRICING_TESTS).contains("FOR  TESTING"));
}

fn twenty_edits_at_once_all_land(sap: &Sap, vsp: &Vsp) {
    let source =
        |state| (0..20).fold(class_source("zcl_busy"), |source, line| format!("{source}\n\" {line:02} {state}"));
    let mut mcp = vsp.mcp();
    mcp.call("WriteSource", writing("CLAS", "ZCL_BUSY", &source("old"))).ok();
    let edit = |line| editing(&class_url("zcl_busy"), &format!("{line:02} old"), &format!("{line:02} new"));
    let calls: Vec<_> = (0..20).map(|line| mcp.start_call("EditSource", edit(line))).collect();
    for call in calls {
        mcp.result(call).ok();
    }
    mcp.finish().ok();
    assert_eq!(active(sap, &class_url("zcl_busy")), source("new"));
}

/// The longest chain of requests in which each arrived after the one before was answered.
fn round_trips(latency: Duration) -> usize {
    let sap = Sap::start();
    let answered = Arc::new(Mutex::new(Vec::<(Instant, usize)>::new()));
    let (url, log) = (sap.url.clone(), answered.clone());
    let proxy = Server::start(move |request| {
        let arrived = Instant::now();
        let reply = request.send(&url);
        std::thread::sleep(latency);
        let mut log = log.lock().unwrap();
        let before = log.iter().filter(|(time, _)| *time < arrived).map(|(_, depth)| *depth).max();
        log.push((Instant::now(), before.unwrap_or(0) + 1));
        reply
    });
    sap.vsp().at(&proxy.url).call("EditSource", editing(PRICING, "result = 5", "result = 6")).ok();
    answered.lock().unwrap().iter().map(|(_, depth)| *depth).max().unwrap()
}

#[test]
fn an_edit_takes_at_most_nine_round_trips_with_its_logon() {
    // A busy machine can only make the chain look longer, which more latency cures.
    assert!([50, 400, 2000].into_iter().any(|latency| round_trips(Duration::from_millis(latency)) <= 9));
}
