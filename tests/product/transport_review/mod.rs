//! Reviewing and editing transport requests.

mod agent;
mod check;
mod diff;
mod editing;
mod logs;
mod quality;
mod release;

use serde_json::json;

use crate::support::{Request, Response, Sap, Server, Vsp};

/// The colleague's, with something to find.
const TRACKING: &str = "SBXK900005";
/// The developer's, which holds ZCL_SHIP_LABEL.
const LABELS: &str = "SBXK900001";
/// The developer's, which is empty.
const CORRECTIONS: &str = "SBXK900003";
const CORE: &str = r#"xmlns:adtcore="http://www.sap.com/adt/core""#;

fn may_change(vsp: &Vsp) -> Vsp {
    vsp.flags(&["--enable-transports", "--allow-transportable-edits"])
}

fn write(vsp: &Vsp, object: &[&str], request: &str, source: &str) {
    let place = ["--package", "ZSHIP", "--transport", request];
    may_change(vsp).run_with_input(&[&["write"], object, &place].concat(), source).ok();
}

fn save_draft(vsp: &Vsp, object: &str, request: &str, source: &str) {
    may_change(vsp).call("UpdateSource", json!({"object_url": object, "source": source, "transport": request})).ok();
}

fn release_copy_of(vsp: &Vsp, object: &str) {
    let number = vsp.run(&["transport", "create", "Copy", "--type", "copies", "--target", "QAS"]).ok().stdout;
    vsp.run(&["transport", "add", number.trim(), object]).ok();
    vsp.run(&["transport", "release", number.trim(), "--ignore-locks"]).ok();
}

/// SAP dumps at each request that fits.
fn failing(sap: &Sap, fits: impl Fn(&Request) -> bool + Send + Sync + 'static) -> (Vsp, Server) {
    let proxy = sap.proxy(move |request| fits(request).then(|| Response::exception(500, "Dump", "No memory")));
    (sap.vsp().at(&proxy.url).flags(&["--no-batch"]), proxy)
}

/// The sandbox runs no ABAP, so this stands in for ABAP Unit.
fn with_failing_test(sap: &Sap) -> Server {
    let alert = r#"<alert kind="failedAssertion" severity="critical"><title>Expected 5, got 9</title></alert>"#;
    let method = format!(r#"<testMethod adtcore:name="TWO_KILOS_ARE_SMALL"><alerts>{alert}</alerts></testMethod>"#);
    let class = format!(r#"<testClass adtcore:name="LTC_PARCEL"><testMethods>{method}</testMethods></testClass>"#);
    let program = format!(r#"<program adtcore:name="ZCL_PARCEL"><testClasses>{class}</testClasses></program>"#);
    let result = format!("<runResult {CORE}>{program}</runResult>");
    sap.proxy(move |request| request.path().ends_with("abapunit/testruns").then(|| Response::ok(&result)))
}

/// A developer who may change requests on this release. The old ones are reached over RFC.
fn on_release(release: &str) -> (Sap, Vsp) {
    let sap = Sap::serve(&["--release", release]);
    let mut vsp = may_change(&sap.vsp());
    if ["740", "750"].contains(&release) {
        vsp = vsp.env("SAP_RFC_PORT", &sap.rfc_port.to_string()).flags(&["--adt-via", "rfc"]);
    }
    (sap, vsp)
}
