//! What only some kinds of object have. It has no versions: a change is live at once.

use serde::{Deserialize, Serialize};

use crate::sandbox::datatype::Datatype;

/// `None` stands for SAP's initial value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Attributes {
    /// A package's software component and transport layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub application_component: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_encapsulated: bool,
    /// The type of a package, program, service definition or transformation, in ADT's word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtype: Option<String>,
    /// Such as `cloudDevelopment`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language_version: Option<String>,
    /// A function module's place in its group, and whether RFC may call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remote: Option<bool>,
    /// When an update module starts. Other modules have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub update_task: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rfc_scope: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_basxml: bool,
    /// The type of a domain or data element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub datatype: Option<Datatype>,
    /// The numbers of a program's screens.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub screens: Vec<String>,
    /// A program, class or function group without fixed point arithmetic.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lacks_fixed_point: bool,
    /// The ADT type and the name of the object that a source plug-in enhances, and the places in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enhanced: Option<(String, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hooks: Vec<String>,
}

/// The language versions other than the standard, each with the code that packages and abapGit have for it.
const LANGUAGE_VERSIONS: [(&str, &str); 2] = [("keyUser", "2"), ("cloudDevelopment", "5")];

impl Attributes {
    /// The usual ones: a name with `$` is local, and any other is transported.
    pub fn of_package(name: &str) -> Self {
        let (component, layer) = if name.starts_with('$') { ("LOCAL", "") } else { ("HOME", "ZSBX") };
        Self { component: Some(component.into()), layer: Some(layer.into()), ..Self::default() }
    }

    pub fn language_version_code(&self) -> &'static str {
        let found = LANGUAGE_VERSIONS.iter().find(|(word, _)| self.language_version.as_deref() == Some(word));
        found.map_or("", |(_, code)| code)
    }

    pub fn set_language_version_code(&mut self, code: &str) {
        self.language_version =
            LANGUAGE_VERSIONS.iter().find(|(_, known)| *known == code).map(|(word, _)| (*word).into());
    }
}
