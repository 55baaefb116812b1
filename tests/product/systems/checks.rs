//! The syntax check and ATC, whose verdicts a gate relies on.

use std::time::Duration;

use serde_json::json;

use super::{EDIT_HELLO, HELLO, RELEASES, System, count, save_draft};
use crate::support::{Response, Server, Vsp};

const CLEAN_RUN: &str =
    "<worklistRun><info><type>FINDING_STATS</type><description>0,0,0</description></info></worklistRun>";
const LAST_RUN: &str = r#"<worklist><objectSets><objectSet kind="LAST_RUN"/></objectSets></worklist>"#;

#[test]
fn an_object_without_a_draft_is_checked_as_it_is() {
    for release in RELEASES {
        let system = System::start(release);
        system.vsp.run(&["check", "PROG", "ZDEMO_HELLO"]).ok();
        system.vsp.run(&["check", "FUGR", "ZDEMO_ORDERS"]).ok();
    }
    let system = System::start("758");
    system.vsp.run(&["check", "DDLX", "ZDEMO_I_ORDER"]).ok();
    save_draft(&system.vsp, HELLO, "REPORT zdemo_hello.\nIF 1 = 1.").ok();
    system.vsp.run(&["check", "PROG", "ZDEMO_HELLO"]).exits(1);
}

#[test]
fn a_system_without_unicode_checks_a_text_before_it_is_saved() {
    let system = System::start("740");
    system
        .vsp
        .run(&["edit", "PROG", "ZDEMO_HELLO", "--old", "REPORT", "--new", "IF 1 = 1. REPORT"])
        .fails("SYNTAX_ERROR");
    assert_eq!(system.vsp.run(&[EDIT_HELLO, &["--json"]].concat()).ok().json()["syntaxChecked"], true);
}

/// The sandbox runs no ATC, so its replies are given.
fn with_atc(system: &System, run: &'static str, worklist: &'static str) -> (Vsp, Server) {
    let variants =
        ["DEFAULT", "Z_STRICT", "Z_STRICT_CLOUD"].map(|name| format!("<namedItem><name>{name}</name></namedItem>"));
    system.behind(move |request| match request.path().strip_prefix("/sap/bc/adt/atc/")? {
        "customizing" => Some(Response::ok("<customizing/>")),
        "variants" => Some(Response::ok(format!("<namedItemList>{}</namedItemList>", variants.concat()))),
        "worklists" => Some(Response::ok("0A")),
        "runs" => Some(Response::ok(run)),
        _ => Some(Response::ok(worklist)),
    })
}

#[test]
fn an_unknown_variant_is_refused_with_the_nearest_names() {
    let system = System::start("758");
    let (vsp, proxy) = with_atc(&system, CLEAN_RUN, LAST_RUN);
    let check = |variant| vsp.run(&["atc", "PROG", "ZDEMO_HELLO", "--variant", variant]);
    check("Z_STRIKT").fails("INVALID_INPUT").says("Z_STRICT, Z_STRICT_CLOUD");
    assert_eq!(count(&proxy, "atc/runs"), 0);
    check("z_strict").ok();
}

#[test]
fn a_clean_run_may_list_no_object() {
    let system = System::start("758");
    let with_findings =
        "<worklistRun><info><type>FINDING_STATS</type><description>1,0,0</description></info></worklistRun>";
    for (run, worklist, exit_code) in [
        (CLEAN_RUN, "<worklist/>", 0),
        ("<worklistRun/>", LAST_RUN, 0),
        ("<worklistRun/>", "<worklist/>", 7),
        (with_findings, LAST_RUN, 7),
    ] {
        let (vsp, _proxy) = with_atc(&system, run, worklist);
        vsp.run(&["atc", "PROG", "ZDEMO_HELLO"]).exits(exit_code);
    }
}

#[test]
fn atc_names_a_package_in_the_way_that_750_knows() {
    let system = System::start("750");
    let (vsp, proxy) = with_atc(&system, CLEAN_RUN, LAST_RUN);
    vsp.run(&["atc", "--package", "$ZDEMO_CORE"]).ok();
    let run = proxy.requests().into_iter().find(|request| request.path().ends_with("atc/runs")).unwrap();
    assert!(run.body.contains(r#""/sap/bc/adt/vit/wb/object_type/devck/object_name/%24ZDEMO_CORE""#), "{}", run.body);
}

#[test]
fn activation_release_and_publishing_may_take_longer_than_other_requests() {
    let system = System::start("758");
    let (vsp, _proxy) = system.behind(|request| {
        let is_slow = ["/activation", "jobs"].iter().any(|end| request.path().ends_with(end));
        std::thread::sleep(Duration::from_millis(if is_slow { 3500 } else { 0 }));
        request.path().ends_with("publishjobs").then(|| Response::ok("<abap><SEVERITY>OK</SEVERITY></abap>"))
    });
    let vsp = vsp.configure("[connection]\nrequest_timeout_seconds = 3");
    std::thread::scope(|scope| {
        scope.spawn(|| vsp.run(EDIT_HELLO).ok());
        scope.spawn(|| vsp.run(&["transport", "release", "SBXK900002"]).ok());
        vsp.call("PublishServiceBinding", json!({"service_name": "ZDEMO_UI_ORDER_O4"})).ok();
    });
}

#[test]
fn a_query_a_check_and_the_lines_of_usages_may_take_longer_than_other_requests() {
    let system = System::start("758");
    let (vsp, _proxy) = system.behind(|request| {
        let is_slow = ["/freestyle", "/checkruns", "/usageSnippets"].iter().any(|end| request.path().ends_with(end));
        std::thread::sleep(Duration::from_millis(if is_slow { 2500 } else { 0 }));
        None
    });
    let vsp = vsp.configure("[connection]\nrequest_timeout_seconds = 2");
    vsp.run(&["query", "T000"]).ok();
    vsp.run(&["check", "PROG", "ZDEMO_HELLO"]).ok();
    vsp.run(&["refs", "CLAS", "ZCL_DEMO_ORDER"]).ok().says("zcl_demo_order=>load");
}
