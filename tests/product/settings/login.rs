//! `vsp login` on a machine without a keyring. tests/interop has those with one.

use serde_json::{Value, json};

use super::tls::{Identity, TlsProxy};
use super::{GET, one_entry, system, with_home_file};
use crate::support::{Sap, Vsp};

fn home_file(vsp: &Vsp) -> String {
    std::fs::read_to_string(vsp.home().join(".vsp.json")).unwrap()
}

#[test]
fn without_a_keyring_the_entry_is_written_and_the_variable_is_named() {
    let (sap, vsp) = (Sap::start(), Vsp::new());
    let url = format!("{}/sap/bc/adt?sap-client=001", sap.url);
    let login = ["login", "my-dev", "--url", &url, "-u", &sap.user, "--read-only", "--password-stdin"];
    vsp.run_with_input(&login, format!("{}\r\n", sap.password)).fails("CONFIG").says("Set VSP_MY_DEV_PASSWORD");
    let entry = json!({"url": sap.url, "client": "001", "user": sap.user, "read_only": true});
    let written: Value = serde_json::from_str(&home_file(&vsp)).unwrap();
    assert_eq!(written, json!({"systems": {"my-dev": entry}, "default": "my-dev"}));

    vsp.run(GET).fails("CONFIG").says("keyring").says("Set VSP_MY_DEV_PASSWORD");
    vsp.env("VSP_MY_DEV_PASSWORD", &sap.password).run(GET).ok();
}

#[test]
fn a_wrong_password_is_tried_once_and_nothing_is_written() {
    let (sap, vsp) = (Sap::start(), Vsp::new());
    let watched = sap.proxy(|_| None);
    let ran = vsp.run_with_input(&["login", "dev", "--url", &watched.url, "-u", &sap.user], "wrong");
    ran.fails("LOGON_FAILED").says("Nothing was stored");
    assert_eq!(watched.requests().len(), 1);
    assert!(!vsp.home().join(".vsp.json").exists());
}

#[test]
fn an_untrusted_certificate_gets_no_password_and_its_fingerprint_is_offered() {
    let (sap, identity, vsp) = (system(), Identity::self_signed(), Vsp::new());
    let front = TlsProxy::start(&sap.url, &identity, None);
    let ran = vsp.run_with_input(&["login", "dev", "--url", &front.url, "-u", "anna"], "p");
    ran.fails("NETWORK").says(&format!("--fingerprint {}", identity.fingerprint()));
    assert!(sap.requests().is_empty());
}

#[test]
fn other_entries_and_comments_stay_as_they_are() {
    let before = "{\n  // ask Bert\n  \"default\": \"old\",\n  \"systems\": {\n    \"old\": {\"mine\": 1}\n  }\n}\n";
    let (sap, vsp) = (system(), with_home_file(before));
    vsp.write("cookies.txt", "a=1");
    vsp.run(&["login", "new", "--url", &sap.url, "--cookie-file", "cookies.txt", "--no-verify"]).ok();
    assert!(sap.requests().is_empty());
    assert!(home_file(&vsp).starts_with(before.strip_suffix("\n  }\n}\n").unwrap()));
    vsp.flags(&["-s", "new"]).started_in(vsp.home()).run(GET).ok();
}

#[test]
fn an_entry_and_its_guards_are_not_moved_to_another_system() {
    let (prod, other) = (system(), system());
    let before = one_entry(json!({"url": prod.url, "user": "anna", "read_only": true}));
    let vsp = with_home_file(&before);
    vsp.run_with_input(&["login", "dev", "--url", &other.url], "p").fails("CONFIG").says("Give another name");
    assert_eq!(home_file(&vsp), before);
    assert!(other.requests().is_empty());
}
