//! Publishing a service binding's OData service on the system itself, and withdrawing it.

use http::Method;
use serde::Serialize;

use super::connection::Connection;
use super::request::Request;
use crate::error::{Error, Result};
use crate::policy::{Permit, Publication};
use crate::xml::{self, Element, Lookup};

/// What a binding's metadata says about its service.
#[derive(Debug, PartialEq)]
pub struct Binding {
    /// `odatav2` or `odatav4`.
    protocol: &'static str,
    pub version: String,
    pub is_published: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PublishingJob {
    pub severity: String,
    pub short_text: String,
    pub long_text: String,
}

pub fn parse_binding(metadata: &str) -> Result<Binding> {
    let document = xml::parse(metadata, &["serviceBinding"])?;
    let root = document.root_element();
    let protocol = match root.child("binding").map(|binding| (binding.attr("type"), binding.attr("version"))) {
        Some(("ODATA", "V2")) => "odatav2",
        Some(("ODATA", "V4")) => "odatav4",
        _ => return Err(Error::not_supported("only OData V2 and V4 bindings are published")),
    };
    let version = root.all_named("content").map(|content| content.attr("version")).find(|version| !version.is_empty());
    Ok(Binding { protocol, version: version.unwrap_or("0001").into(), is_published: root.attr("published") == "true" })
}

pub async fn run(sap: &Connection, permit: &Permit<Publication>, binding: &Binding) -> Result<PublishingJob> {
    let Publication { binding: name, publish } = permit.subject();
    let jobs = if *publish { "publishjobs" } else { "unpublishjobs" };
    let reference = Element::new("adtcore:objectReference").attr("adtcore:name", name);
    let request = Request::change(permit, Method::POST, format!("businessservices/{}/{jobs}", binding.protocol))
        .query("servicename", name)
        .query("serviceversion", &binding.version)
        .slow()
        .accept("application/vnd.sap.as+xml, application/*;q=0.8")
        .body("application/xml", Element::new("adtcore:objectReferences").with_core().child(reference));
    parse_job(&sap.send(request).await?.body)
}

fn parse_job(text: &str) -> Result<PublishingJob> {
    let document = xml::parse(text, &["abap"])?;
    let field =
        |name| document.root_element().all_named(name).find_map(|node| node.text()).unwrap_or_default().to_owned();
    let job =
        PublishingJob { severity: field("SEVERITY"), short_text: field("SHORT_TEXT"), long_text: field("LONG_TEXT") };
    match job.severity.as_str() {
        "" => Err(xml::unexpected("it does not say how the job ended")),
        "ERROR" => Err(Error::sap(format!("{} {}", job.short_text, job.long_text).trim())
            .hint("Check that the binding and its service definition are active.")),
        _ => Ok(job),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn a_recorded_binding_names_its_protocol() {
        let text = crate::recordings::load("adt/core/srvb-metadata.xml");
        let expected = Binding { protocol: "odatav4", version: "0001".into(), is_published: true };
        assert_eq!(parse_binding(&text).unwrap(), expected);
    }

    #[test]
    fn a_failure_inside_a_200_is_an_error() {
        let failed = "<abap><DATA><SEVERITY>ERROR</SEVERITY><SHORT_TEXT>No</SHORT_TEXT></DATA></abap>";
        assert_eq!(parse_job(failed).unwrap_err().message, "No");
        assert!(parse_job("<abap/>").is_err());
    }
}
