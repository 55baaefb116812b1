//! `vsp doctor`

use serde_json::Value;

use super::closed_port;
use super::tls::{Identity, TlsProxy};
use crate::support::{Response, Sap, Vsp};

/// The gateway is always named, since a random URL port can look like a system number.
pub fn patient(sap: &Sap) -> Vsp {
    sap.vsp().env("SAP_RFC_PORT", &sap.rfc_port.to_string())
}

fn checks(vsp: &Vsp, exit: i32) -> Vec<Value> {
    vsp.run(&["doctor", "--json"]).exits(exit).json()["checks"].as_array().unwrap().clone()
}

pub fn step<'a>(checks: &'a [Value], name: &str) -> &'a Value {
    checks.iter().find(|check| check["step"] == name).unwrap_or_else(|| panic!("no {name}: {checks:#?}"))
}

#[test]
fn a_healthy_system_passes_every_step_and_is_only_read() {
    let (sap, identity) = (Sap::start(), Identity::self_signed());
    let watched = sap.proxy(|_| None);
    let front = TlsProxy::start(&watched.url, &identity, None);
    let checks = checks(&patient(&sap).at(&front.url).env("SAP_FINGERPRINT", &identity.fingerprint()), 0);
    let passed: Vec<_> = checks.iter().filter(|check| check["status"] == "ok").map(|check| &check["step"]).collect();
    let steps =
        "settings,credentials,name lookup,proxy,connection,logon,client,ADT,services,release,data preview,gateway";
    assert_eq!(passed, steps.split(',').collect::<Vec<_>>(), "{checks:#?}");
    assert!(watched.requests().iter().all(|sent| sent.method == "GET" || sent.path().contains("/datapreview/")));
}

#[test]
fn it_stops_at_the_first_failure_with_its_cause_and_fix() {
    let sap = Sap::start();
    let (_reserved, port) = closed_port();
    let untrusted = TlsProxy::start(&sap.url, &Identity::self_signed(), None);
    let no_adt = sap.proxy(|request| request.path().contains("/adt/").then(|| Response::new(404, "")));
    let vsp = patient(&sap);
    for (vsp, step, cause, fix) in [
        (Vsp::new(), "settings", "no SAP system", "vsp login"),
        (vsp.env("SAP_PASSWORD", ""), "credentials", "no password", "SAP_PASSWORD"),
        (vsp.at(&format!("http://127.0.0.1:{port}")), "connection", "refused", "port"),
        (vsp.at(&untrusted.url), "connection", "not trusted", "pin"),
        (vsp.env("SAP_CLIENT", "999"), "logon", "client 999", "Check the client"),
        (vsp.at(&no_adt.url), "logon", "does not serve ADT", "SICF"),
    ] {
        let last = checks(&vsp, 1).pop().unwrap();
        assert_eq!([&last["step"], &last["status"]], [step, "failed"]);
        let holds = |field: &str, text| last[field].as_str().unwrap().contains(text);
        assert!(holds("detail", cause) && holds("hint", fix), "{last}");
    }
}

#[test]
fn a_wrong_password_is_tried_once() {
    let sap = Sap::start();
    let watched = sap.proxy(|_| None);
    let ran = patient(&sap).at(&watched.url).env("SAP_PASSWORD", "marker").run(&["doctor"]).exits(1);
    assert!(!ran.says("FAILED   logon").stdout.contains("marker"));
    assert_eq!(watched.requests().iter().filter(|sent| !sent.header("authorization").is_empty()).count(), 1);
}

#[test]
fn what_most_work_can_do_without_is_a_warning() {
    let sap = Sap::serve(&["--release", "750"]);
    let (_reserved, port) = closed_port();
    let refusal = || Response::exception(403, "ExceptionResourceNoAccess", "No authorization");
    let no_preview = sap.proxy(move |request| request.path().contains("/datapreview/").then(refusal));
    let checks = checks(&sap.vsp().at(&no_preview.url).env("SAP_RFC_PORT", &port.to_string()), 0);
    for name in ["release", "data preview", "gateway"] {
        assert!(step(&checks, name)["status"] == "warning" && step(&checks, name)["hint"].is_string(), "{checks:#?}");
    }
}
