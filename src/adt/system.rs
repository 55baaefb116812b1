//! What a system says about its kernel, database and host. Old releases lack this.

use std::collections::HashMap;

use super::connection::Connection;
use super::feed;
use crate::error::Result;
use crate::xml::Lookup;

/// Pairs such as `KernelRelease` and `DBSystem`. Their `SAPSystemID` is not the system's id.
pub async fn properties(sap: &Connection) -> Result<HashMap<String, String>> {
    parse_properties(&sap.send(feed::request("system/information")).await?.body)
}

fn parse_properties(text: &str) -> Result<HashMap<String, String>> {
    let pairs = feed::entries(text, |entry| (entry.child_text("id").into(), entry.child_text("title").into()))?;
    Ok(pairs.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings::load;

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_information_is_pairs_of_id_and_title() {
        let text = load("adt/services/system-information.xml");
        let pairs = parse_properties(&text).unwrap();
        assert_eq!([&pairs["DBSystem"], &pairs["KernelRelease"]], ["HDB", "920"]);
        let pairs = parse_properties(&load("adt/core/system-information.xml")).unwrap();
        assert_eq!([&pairs["ApplicationServerName"], &pairs["DBName"]], ["C50_ddci", "C50/02"]);
    }
}
