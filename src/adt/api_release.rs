//! The release contracts of one object.

use roxmltree::Node;
use serde::Serialize;

use super::connection::Connection;
use super::request::{Request, encode, media_type};
use crate::error::Result;
use crate::xml::{self, Lookup};

/// The contract for use in the same system, which is the one that code needs.
const INTERNAL_USE: &str = "C1";

#[derive(Debug, Serialize)]
pub struct ApiRelease {
    pub name: String,
    pub r#type: String,
    pub contracts: Vec<Contract>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Contract {
    /// `C0` to `C4`.
    pub contract: String,
    /// Such as `RELEASED`, `NOT_RELEASED` or `DEPRECATED`.
    pub state: String,
    pub use_in_cloud_development: bool,
    pub use_in_key_user_apps: bool,
    /// Objects, or the name of a concept.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub successors: Vec<String>,
}

impl ApiRelease {
    pub fn for_internal_use(&self) -> Option<&Contract> {
        self.contracts.iter().find(|contract| contract.contract == INTERNAL_USE)
    }

    pub fn is_released_for_cloud(&self) -> bool {
        self.for_internal_use().is_some_and(|it| it.state == "RELEASED" && it.use_in_cloud_development)
    }
}

pub async fn read(sap: &Connection, object_uri: &str) -> Result<ApiRelease> {
    // Systems differ in the version that they serve.
    let versions = (2..=11).rev().map(|version| format!("apirelease.v{version}")).chain(["apirelease".into()]);
    let accepted: Vec<_> = versions.map(|name| media_type(&name)).collect();
    parse(
        &sap.send(Request::get(format!("apireleases/{}", encode(object_uri))).accept(accepted.join(", "))).await?.body,
    )
}

/// Only direct children count: `behaviour` repeats the contracts' names, and `stateTransitions` has other states.
pub fn parse(text: &str) -> Result<ApiRelease> {
    let document = xml::parse(text, &["apiRelease"])?;
    let root = document.root_element();
    let object = root.child("releasableObject");
    let contracts = (0..=4).filter_map(|number| Some(contract(number, root.child(&format!("c{number}Release"))?)));
    Ok(ApiRelease {
        name: object.map_or("", |object| object.core("name")).into(),
        r#type: object.map_or("", |object| object.core("type")).into(),
        contracts: contracts.collect(),
    })
}

fn contract(number: u8, node: Node) -> Contract {
    let successor = |node: Node| {
        let name = [node.core("name"), node.attr("name")].into_iter().find(|name| !name.is_empty())?;
        Some(format!("{:.4} {name}", node.core("type")).trim_start().to_owned())
    };
    let objects = node.child("successors").into_iter().flat_map(|all| all.children_named("successor"));
    let concept = Some(node.child_text("successorConceptName").trim()).filter(|name| !name.is_empty());
    Contract {
        contract: format!("C{number}"),
        state: node.child("status").map_or("", |status| status.attr("state")).into(),
        use_in_cloud_development: node.attr("useInSAPCloudPlatform") == "true",
        use_in_key_user_apps: node.attr("useInKeyUserApps") == "true",
        successors: objects.filter_map(successor).chain(concept.map(Into::into)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings::load;

    fn states(release: &ApiRelease) -> Vec<(&str, &str)> {
        release.contracts.iter().map(|it| (it.contract.as_str(), it.state.as_str())).collect()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn a_state_that_could_be_chosen_is_not_the_state() {
        let release = parse(&load("adt/services/api-release-not-released.xml")).unwrap();
        assert_eq!((&*release.name, &*release.r#type), ("ZCL_ARC1_APIFIX", "CLAS/OC"));
        assert_eq!(states(&release), [("C1", "NOT_RELEASED"), ("C4", "NOT_RELEASED")]);
        assert!(!release.is_released_for_cloud() && release.contracts[0].successors.is_empty());
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn released_for_key_users_is_not_released_for_the_cloud() {
        let text = load("adt/services/api-release-c1-released.xml");
        let release = parse(&text).unwrap();
        assert_eq!(states(&release), [("C0", "NOT_RELEASED"), ("C1", "RELEASED")]);
        let contract = release.for_internal_use().unwrap();
        assert!(contract.use_in_key_user_apps && !contract.use_in_cloud_development);
        assert!(!release.is_released_for_cloud());
        let for_cloud = text.replace(r#"useInSAPCloudPlatform="false""#, r#"useInSAPCloudPlatform="true""#);
        assert!(parse(&for_cloud).unwrap().is_released_for_cloud());
    }
}
