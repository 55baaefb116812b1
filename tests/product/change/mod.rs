//! Changing objects. What SAP holds afterwards is read straight from the sandbox, never through vsp.

/// Makes a test of each scenario, a `fn(&Sap, &Vsp)`, for each way that ADT can travel.
macro_rules! over_each_transport {
    ($($scenario:ident),* $(,)?) => {
        over_each_transport!(@via http: $($scenario),*);
        over_each_transport!(@via rfc: $($scenario),*);
    };
    (@via $transport:ident: $($scenario:ident),*) => {
        mod $transport {
            $(#[test]
            fn $scenario() {
                let sap = crate::support::Sap::start();
                let flags = ["--adt-via", stringify!($transport), "--rfc-port", &sap.rfc_port.to_string()];
                super::$scenario(&sap, &sap.vsp().flags(&flags));
                crate::change::assert_nothing_open(&sap);
            })*
        }
    };
}

/// Ends a check with a failure that its caller can describe further.
macro_rules! require {
    ($holds:expr, $($what:tt)*) => {
        if !$holds {
            return Err(format!($($what)*));
        }
    };
}

mod colleague;
mod conflicts;
mod definitions;
mod editing;
mod evidence;
mod expert;
mod files;
mod guards;
mod interleaving;
mod journal;
mod large;
mod lookalikes;
mod matrix;
mod move_faults;
mod moving;
mod next_steps;
mod oracle;
pub mod proxy;
mod sap_replies;
mod sets;
mod undo;
mod writing;

use serde_json::{Value, json};

use self::colleague::Colleague;
use crate::support::{Ran, Request, Response, Sap, Vsp, wait_until};

const HELLO: &str = "/sap/bc/adt/programs/programs/zdemo_hello";
const PRICING: &str = "/sap/bc/adt/oo/classes/zcl_demo_pricing";
const PRICING_TESTS: &str = "/sap/bc/adt/oo/classes/zcl_demo_pricing/includes/testclasses";
const EDIT_HELLO: &[&str] = &["edit", "PROG", "ZDEMO_HELLO", "--old", "Hello,", "--new", "Welcome,"];

fn program_url(name: &str) -> String {
    format!("/sap/bc/adt/programs/programs/{}", name.to_lowercase())
}

fn class_url(name: &str) -> String {
    format!("/sap/bc/adt/oo/classes/{}", name.to_lowercase())
}

fn class_source(name: &str) -> String {
    format!("CLASS {name} DEFINITION PUBLIC.\nENDCLASS.\nCLASS {name} IMPLEMENTATION.\nENDCLASS.")
}

fn editing(url: &str, old: &str, new: &str) -> Value {
    json!({"object_url": url, "old_string": old, "new_string": new})
}

fn writing(kind: &str, name: &str, source: &str) -> Value {
    json!({"object_type": kind, "name": name, "source": source, "package": "$TMP"})
}

fn with(mut input: Value, name: &str, value: impl Into<Value>) -> Value {
    input[name] = value.into();
    input
}

fn apply(vsp: &Vsp, changes: impl Into<Value>) -> Ran {
    vsp.call("ApplyChanges", json!({"changes": changes.into()}))
}

fn source_url(url: &str) -> String {
    if url.contains("/classes/") && url.contains("/includes/") { url.into() } else { format!("{url}/source/main") }
}

/// With LF line ends and no final one; `None` when SAP has no such source.
fn stored(sap: &Sap, url: &str, version: &str) -> Option<String> {
    let request = sap.request("GET", &format!("{}?version={version}", source_url(url)));
    let reply = request.with_header("accept", "text/plain").send(&sap.url);
    match reply.status {
        200 => Some(reply.body.replace("\r\n", "\n").trim_end().into()),
        404 => None,
        // A class that was never written.
        _ if reply.body.contains("ExceptionResourceWrongData") => Some(String::new()),
        _ => panic!("{reply:?}"),
    }
}

#[track_caller]
fn active(sap: &Sap, url: &str) -> String {
    stored(sap, url, "active").unwrap()
}

#[track_caller]
fn latest(sap: &Sap, url: &str) -> String {
    stored(sap, url, "inactive").unwrap()
}

fn metadata(sap: &Sap, url: &str) -> Option<String> {
    let reply = sap.request("GET", url).with_header("accept", "*/*").send(&sap.url);
    assert!(matches!(reply.status, 200 | 404), "{reply:?}");
    (reply.status == 200).then_some(reply.body)
}

fn is_active(sap: &Sap, url: &str) -> bool {
    metadata(sap, url).is_some_and(|xml| !xml.contains("version=\"inactive\"") && !xml.contains("version=\"new\""))
}

#[track_caller]
fn assert_nothing_open(sap: &Sap) {
    // A gateway notices a closed connection a moment after its client has ended.
    wait_until("no context is open", || sap.state()["contexts"] == 0);
    assert_eq!(sap.state()["locks"], json!([]));
}

fn is_lock(request: &Request) -> bool {
    request.target.contains("_action=LOCK")
}

fn is_activation(request: &Request) -> bool {
    request.path() == "/sap/bc/adt/activation"
}
