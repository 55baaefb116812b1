//! Where SAP's systems differ from each other, and from what a client might assume.

mod capabilities;
mod checks;
mod creating;
mod dictionary_tables;
mod drafts;
mod groups;
mod paths;
mod reading;
mod transports;

use serde_json::json;

use crate::support::{Ran, Request, Response, Sap, Server, Vsp};

const RELEASES: [&str; 4] = ["740", "750", "758", "cloud"];
const HELLO: &str = "programs/programs/zdemo_hello";
const EDIT_HELLO: &[&str] = &["edit", "PROG", "ZDEMO_HELLO", "--old", "Hello,", "--new", "Welcome,"];
const MAY_TRANSPORT: [&str; 2] = ["--allow-transportable-edits", "--enable-transports"];

/// A sandbox and its two users, who go through the tunnel where HTTP cannot write.
struct System {
    sap: Sap,
    vsp: Vsp,
    colleague: Vsp,
}

impl System {
    fn start(release: &str) -> Self {
        Self::of(Sap::serve(&["--release", release]), release)
    }

    fn of(sap: Sap, release: &str) -> Self {
        let port = sap.rfc_port.to_string();
        let tunnel = ["--adt-via", "rfc", "--rfc-port", &port];
        let route: &[&str] = if ["740", "750"].contains(&release) { &tunnel } else { &[] };
        let [vsp, colleague] = [sap.vsp(), sap.colleague()].map(|vsp| vsp.flags(route).flags(&MAY_TRANSPORT));
        Self { sap, vsp, colleague }
    }

    /// The developer, over HTTP through a proxy. See [`Sap::proxy`].
    fn behind(&self, script: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static) -> (Vsp, Server) {
        let proxy = self.sap.proxy(script);
        (self.sap.vsp().at(&proxy.url).flags(&MAY_TRANSPORT), proxy)
    }

    /// Straight from the sandbox. `path` is below ADT's root.
    fn get(&self, path: &str) -> Response {
        self.sap.request("GET", &format!("/sap/bc/adt/{path}")).with_header("accept", "*/*").send(&self.sap.url)
    }

    /// With LF line ends; `None` if SAP gives none.
    fn source(&self, object: &str, version: &str) -> Option<String> {
        let path = if object.starts_with("ddic/dataelements") { "" } else { "/source/main" };
        let reply = self.get(&format!("{object}{path}?version={version}"));
        (reply.status == 200).then(|| reply.body.replace("\r\n", "\n"))
    }

    #[track_caller]
    fn active(&self, object: &str) -> String {
        self.source(object, "active").unwrap()
    }

    fn has_draft(&self, object: &str) -> bool {
        self.get(&format!("{object}?version=inactive")).body.contains(r#"version="inactive""#)
    }
}

fn write(vsp: &Vsp, kind: &str, name: &str, source: &str, options: &[&str]) -> Ran {
    vsp.run_with_input(&[&["write", kind, name, "--json", "--file", "-"], options].concat(), source)
}

fn save_draft(vsp: &Vsp, path: &str, source: &str) -> Ran {
    vsp.call("UpdateSource", json!({"object_url": format!("/sap/bc/adt/{path}"), "source": source}))
}

fn class(name: &str) -> String {
    format!("CLASS {name} DEFINITION PUBLIC.\nENDCLASS.\nCLASS {name} IMPLEMENTATION.\nENDCLASS.")
}

fn count(proxy: &Server, path_part: &str) -> usize {
    proxy.requests().iter().filter(|request| request.path().contains(path_part)).count()
}

#[track_caller]
fn assert_silent_on(ran: &Ran, words: &[&str]) {
    assert!(!words.iter().any(|word| ran.stdout.contains(word) || ran.stderr.contains(word)), "{ran:#?}");
}
