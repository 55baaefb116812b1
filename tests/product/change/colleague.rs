//! Someone who works in SAP with another editor than vsp.

use base64::Engine;

use super::{class_source, source_url};
use crate::support::{Client, Request, Response, Sap};

/// The description of each object that a colleague creates.
pub const THEIR_DESCRIPTION: &str = "Theirs";
const CORE: &str = r#"xmlns:c="http://www.sap.com/adt/core""#;

pub struct Colleague {
    client: Client,
    logon: Request,
}

impl Colleague {
    pub fn new(sap: &Sap) -> Self {
        Self::logged_on_as(sap, "COLLEAGUE")
    }

    pub fn logged_on_as(sap: &Sap, user: &str) -> Self {
        let logon = base64::prelude::BASE64_STANDARD.encode(format!("{user}:{}", sap.password));
        let request = Request::new("GET", "/sap/bc/adt/core/discovery")
            .with_header("x-csrf-token", "fetch")
            .with_header("accept", "*/*");
        Self { client: sap.client.clone(), logon: request.with_header("authorization", &format!("Basic {logon}")) }
    }

    /// Runs `work` in a stateful context, and then closes that.
    pub fn session<T>(&self, work: impl FnOnce(&dyn Fn(&str, &str, &str) -> Response) -> T) -> T {
        let opened = self.client.send(&self.logon.clone().with_header("x-sap-adt-sessiontype", "stateful"));
        let cookies = opened.cookies().collect::<Vec<_>>().join("; ");
        let request = |method: &str, target: &str| Request::new(method, target).with_header("cookie", &cookies);
        let outcome = work(&|method, target, body| {
            let request = request(method, target)
                .with_header("x-sap-adt-sessiontype", "stateful")
                .with_header("x-csrf-token", opened.header("x-csrf-token"))
                .with_header("content-type", if body.starts_with('<') { "application/*" } else { "text/plain" })
                .with_header("accept", "*/*");
            self.client.send(&request.with_body(body))
        });
        self.client.send(&request("GET", "/sap/bc/adt/core/http/sessions"));
        outcome
    }

    /// Adds a line to what the editor shows, and saves it as a draft. A missing test include is created.
    /// False if the object is locked or missing.
    pub fn save(&self, url: &str, line: &str) -> bool {
        let (object, source) = (object_of(url), source_url(url));
        self.session(|send| {
            let granted = send("POST", &format!("{object}?_action=LOCK&accessMode=MODIFY"), "").body;
            let Some(handle) = granted.split("LOCK_HANDLE>").nth(1) else { return false };
            let locked = format!("{source}?lockHandle={}", handle.trim_end_matches("</"));
            let shown = send("GET", &source, "");
            let old = match shown.status {
                200 => shown.body,
                404 => {
                    assert_eq!(send("POST", &locked, "").status, 201);
                    String::new()
                }
                // A class that was never written.
                _ => class_source(name_of(object)),
            };
            send("PUT", &locked, format!("{}\n{line}", old.trim_end()).trim_start_matches('\n')).status == 200
        })
    }

    /// Like [`Colleague::save`], and activates it.
    pub fn edit(&self, url: &str, line: &str) -> bool {
        let body = format!(r#"<c:objectReferences {CORE}><c:objectReference c:uri="{url}"/></c:objectReferences>"#);
        self.save(url, line)
            && self.session(|send| send("POST", "/sap/bc/adt/activation?method=activate", &body).status == 200)
    }

    pub fn create_program(&self, name: &str) -> bool {
        self.create(&super::program_url(name))
    }

    /// Creates an empty program or class in `$TMP`.
    pub fn create(&self, url: &str) -> bool {
        let (collection, name) = url.rsplit_once('/').unwrap();
        let (root, kind) = if url.contains("/classes/") { ("abapClass", "CLAS/OC") } else { ("abapProgram", "PROG/P") };
        let (namespace, name) = (collection.replace("/sap/bc", "http://www.sap.com"), name.to_uppercase());
        let body = format!(
            r#"<{root} xmlns="{namespace}" {CORE} c:name="{name}" c:type="{kind}"
                c:description="{THEIR_DESCRIPTION}"><c:packageRef c:name="$TMP"/></{root}>"#
        );
        self.session(|send| matches!(send("POST", collection, &body).status, 200 | 201))
    }
}

fn object_of(url: &str) -> &str {
    url.split("/includes/test").next().unwrap()
}

pub fn name_of(url: &str) -> &str {
    url.rsplit('/').next().unwrap()
}
