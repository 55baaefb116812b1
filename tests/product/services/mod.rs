//! Tests and checks, navigation, transports, dumps, and the catalogue as a whole.

mod atc;
mod catalogue;
mod navigation;
mod recordings;
mod system;
mod transports;
mod unit;
mod unit_engine;
mod workflows;

use serde_json::Value;

use crate::support::{Response, Sap, Server, Vsp, recording};

const CORE: &str = r#"xmlns:adtcore="http://www.sap.com/adt/core""#;

/// The sandbox with some of its services replaced: each by the end of its path.
struct Staged {
    vsp: Vsp,
    proxy: Server,
    _sap: Sap,
}

impl Staged {
    fn new(replies: &[(&'static str, &str)]) -> Self {
        Self::on(Sap::start(), replies.iter().map(|(path, body)| (*path, Response::ok(body))).collect())
    }

    fn on(sap: Sap, replies: Vec<(&'static str, Response)>) -> Self {
        let proxy = sap.proxy(move |request| {
            replies.iter().find(|(path, _)| request.path().ends_with(path)).map(|(_, reply)| reply.clone())
        });
        Self { vsp: sap.vsp().at(&proxy.url), proxy, _sap: sap }
    }

    /// Target and body of each request to this service.
    fn sent(&self, path: &str) -> Vec<String> {
        let requests = self.proxy.requests().into_iter().filter(|request| request.path().ends_with(path));
        requests.map(|request| format!("{} {}", request.target, request.body)).collect()
    }
}

fn recorded(name: &str) -> String {
    recording(&format!("adt/services/{name}"))
}

/// One text field of each item.
fn each<'a>(items: &'a Value, field: &str) -> Vec<&'a str> {
    items.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}
