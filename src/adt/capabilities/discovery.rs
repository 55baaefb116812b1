//! The system's own list of its services. It is large, and can take tens of seconds.

use crate::adt::request::Request;
use crate::error::Result;
use crate::xml::{self, Lookup};

pub fn request() -> Request {
    Request::get("discovery").accept("application/atomsvc+xml, application/xml;q=0.9")
}

/// The paths of all collections.
pub fn parse(text: &str) -> Result<Vec<String>> {
    let document = xml::parse(text, &["service"])?;
    let links = document.root_element().all_named("collection").map(|collection| collection.attr("href"));
    // A link may start with the host.
    let paths: Vec<_> = links.filter_map(|link| Some(link[link.find("/sap/bc/")?..].to_owned())).collect();
    if paths.is_empty() { Err(xml::unexpected("it lists no service")) } else { Ok(paths) }
}

#[cfg(test)]
mod tests {
    use super::super::SERVICES;
    use super::*;

    fn missing(file: &str) -> Vec<&'static str> {
        let listed = parse(&crate::recordings::load(&format!("adt/core/{file}.xml"))).unwrap();
        let missing = SERVICES.iter().filter(|service| service.is_in_discovery && !service.is_among(&listed));
        missing.map(|service| service.path).collect()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_current_systems_list_nearly_every_service_and_an_old_one_only_two() {
        let old = missing("discovery-pre750");
        let discoverable = SERVICES.iter().filter(|service| service.is_in_discovery).map(|service| service.path);
        assert_eq!(
            discoverable.filter(|path| !old.contains(path)).collect::<Vec<_>>(),
            ["packages", "ddic/ddl/sources"]
        );
        assert_eq!(
            missing("discovery-onprem-trial"),
            ["businessservices/evtoevo", "conn/commtargets", "csn/csnm", "ddic/desd"]
        );
        assert!(missing("discovery-btp-trial").is_empty());
    }
}
