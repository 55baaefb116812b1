//! Creating an object's empty shell, and reading the attributes that it takes.

use std::collections::BTreeMap;

use http::Method;
use serde::{Deserialize, Serialize};

use super::capabilities::Feature;
use super::cloud;
use super::connection::Connection;
use super::metadata::Metadata;
use super::request::{Request, media_type};
use crate::abap::document::DocumentKey;
use crate::abap::format::Canonical;
use crate::abap::kind::{Create, Kind};
use crate::abap::name::{PackageName, TransportNumber};
use crate::abap::object::Object;
use crate::error::{Error, Result};
use crate::policy::{Operation, Permit};
use crate::xml::{self, Element, Lookup, Tree};

const ANY_TYPE: &str = "application/*";
/// The settings that a kind's attributes document holds too.
const WRITABLE_SETTINGS: [&str; 3] = ["programType", "processingType", "fixPointArithmetic"];
/// Root attributes that a new object gets with these values, whatever its source says.
const USUAL_SETTINGS: [(&str, &str); 5] = [
    ("published", "false"),
    ("programType", "executableProgram"),
    ("processingType", "normal"),
    ("releaseState", "notReleased"),
    ("sharedMemoryEnabled", "false"),
];

/// What an object holds beside its sources. The journal stores this form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Attributes {
    pub description: String,
    /// For a package, the one above it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub package: Option<PackageName>,
    /// The original language.
    pub language: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivery: Option<Delivery>,
    /// Settings that differ from a new object's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, String>,
}

/// How a package's objects are shipped.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Delivery {
    pub package_type: String,
    pub software_component: String,
    pub transport_layer: String,
    pub application_component: String,
    /// No request records its changes although its component is not LOCAL, as below the cloud's ZLOCAL.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_unrecorded: bool,
}

impl Delivery {
    /// A new package ships like the one `above` it. Only a name with `$` is local.
    pub fn for_new(name: &str, above: Option<Self>) -> Self {
        let is_local = name.starts_with('$');
        let usual = Self { software_component: if is_local { "LOCAL" } else { "HOME" }.into(), ..Self::default() };
        let inherited = above.filter(|above| !is_local && !matches!(above.software_component.as_str(), "LOCAL" | ""));
        Self { package_type: "development".into(), ..inherited.unwrap_or(usual) }
    }
}

impl Attributes {
    /// The settings that vsp cannot give an object again.
    pub fn unwritable_settings(&self) -> impl Iterator<Item = (&String, &String)> {
        self.settings.iter().filter(|(name, _)| !WRITABLE_SETTINGS.contains(&name.as_str()))
    }

    /// `text` is the XML that `metadata` was parsed from.
    pub fn parse(text: &str, metadata: &Metadata) -> Result<Self> {
        let document = xml::parse(text, &[])?;
        let root = document.root_element();
        let named = |element| root.all_named(element).next().map_or("", |node| node.attr("name")).to_owned();
        let setting = |name| root.child("attributes").map_or("", |node| node.attr(name));
        let delivery = (metadata.adt_type == Kind::Package.spec().adt_type).then(|| Delivery {
            package_type: setting("packageType").into(),
            software_component: named("softwareComponent"),
            transport_layer: named("transportLayer"),
            application_component: named("applicationComponent"),
            is_unrecorded: setting("recordChanges") == "false" && named("softwareComponent") != "LOCAL",
        });
        // Every report without a logical database names the dummy one.
        let database = root.child("logicalDatabase").and_then(|node| node.child("ref")).map(|node| node.core("name"));
        // Kinds that are no programs of their own always say false.
        let is_program =
            matches!(Kind::from_adt_type(&metadata.adt_type), Some(Kind::Program | Kind::Class | Kind::FunctionGroup));
        let arithmetic = is_program.then(|| ("fixPointArithmetic", root.attr("fixPointArithmetic"), "true"));
        let settings = USUAL_SETTINGS
            .iter()
            .map(|(name, usual)| (*name, root.attr(name), *usual))
            .chain([("logicalDatabase", database.unwrap_or_default(), "D$S")])
            .chain(arithmetic)
            .filter(|(_, value, usual)| !value.is_empty() && value != usual)
            .map(|(name, value, _)| (name.to_owned(), value.to_owned()))
            .collect();
        Ok(Self {
            description: metadata.description.clone(),
            package: if delivery.is_some() { metadata.superpackage.clone() } else { metadata.package.clone() },
            language: metadata.master_language.clone(),
            delivery,
            settings,
        })
    }
}

/// Creates the object, inactive and with no more of its `texts` than SAP needs by then. It takes no lock.
pub async fn create(
    sap: &Connection,
    permit: &Permit<Object>,
    attributes: &Attributes,
    texts: &[(DocumentKey, Canonical)],
    user: &str,
    transport: Option<&TransportNumber>,
) -> Result<()> {
    let object = permit.subject_for(&[Operation::Create])?;
    let mut root = Tree::of(xml::parse(&body(object, attributes, user).to_string(), &[])?.root_element());
    let main = texts.iter().find(|(key, _)| key.is_main()).map_or("", |(_, text)| text);
    object.main().format().add_to_creation(main, &mut root);
    for (key, text) in texts.iter().filter(|(key, _)| !key.is_main()) {
        object.document(*key).format().add_to_creation(text, &mut root);
    }
    let post = |media_type: &str| {
        let request = Request::change(permit, Method::POST, object.collection_uri()).query_if("corrNr", transport);
        sap.send(request.body(media_type, root.to_request()))
    };
    // The cloud needs the kind's own type, and old releases know only the wildcard.
    let is_typed = !sap.capabilities().lacks(Feature::TypedCreation);
    let own_type = media_type(object.kind.spec().media_type);
    let mut outcome = post(if is_typed { &own_type } else { ANY_TYPE }).await;
    if is_typed && outcome.as_ref().is_err_and(refuses_media_type) {
        outcome = post(ANY_TYPE).await;
        if outcome.is_ok() {
            sap.capabilities().note_lack(Feature::TypedCreation);
        }
    }
    let outcome = outcome.map(drop).map_err(|error| error.context(format_args!("cannot create {object}")));
    cloud::explained(sap, object, outcome).await
}

/// The body was not read then, so nothing was created. Release 7.40 says so with a 400.
fn refuses_media_type(error: &Error) -> bool {
    let status = error.status();
    status == Some(415) || (status == Some(400) && error.message.contains("application/vnd.sap.adt."))
}

fn body(object: &Object, attributes: &Attributes, user: &str) -> Element {
    let spec = object.kind.spec();
    let (name, namespace) = spec.root;
    let prefix = if object.kind.is_package() { "pak" } else { "object" };
    let mut root = Element::new(format!("{prefix}:{name}"))
        .attr(&format!("xmlns:{prefix}"), format_args!("http://www.sap.com/{namespace}"))
        .with_core()
        .attr("adtcore:name", &object.name)
        .attr("adtcore:type", spec.adt_type)
        .attr("adtcore:description", &attributes.description)
        .attr("adtcore:language", &attributes.language)
        .attr("adtcore:masterLanguage", &attributes.language);
    if can_be_responsible(user, object.kind) {
        root = root.attr("adtcore:responsible", user);
    }
    if let Create::Shell(further) = spec.create {
        root = further.iter().fold(root, |root, (name, value)| root.attr(name, value));
    }
    let package = attributes.package.as_ref().map_or("", PackageName::as_str);
    let package_ref = |name: &str| Element::new("adtcore:packageRef").attr("adtcore:name", name);
    match (object.container(), &attributes.delivery) {
        (Some(group), _) => root.child(
            Element::new("adtcore:containerRef")
                .attr("adtcore:name", &group.name)
                .attr("adtcore:type", group.kind.spec().adt_type)
                .attr("adtcore:uri", group.uri()),
        ),
        (_, Some(delivery)) => root.child(package_ref(object.name.as_str())).children(package_parts(package, delivery)),
        _ => root.child(package_ref(package)),
    }
}

/// SAP requires all of these, in this order.
fn package_parts(superpackage: &str, delivery: &Delivery) -> [Element; 8] {
    let named = |element: &str, name: &str| Element::new(element).attr("pak:name", name);
    [
        Element::new("pak:attributes")
            .attr("pak:packageType", &delivery.package_type)
            .attr("pak:recordChanges", delivery.software_component != "LOCAL" && !delivery.is_unrecorded),
        Element::new("pak:superPackage").attr("adtcore:name", superpackage),
        named("pak:applicationComponent", &delivery.application_component),
        Element::new("pak:transport")
            .child(named("pak:softwareComponent", &delivery.software_component))
            .child(named("pak:transportLayer", &delivery.transport_layer)),
        Element::new("pak:translation"),
        Element::new("pak:useAccesses"),
        Element::new("pak:packageInterfaces"),
        Element::new("pak:subPackages"),
    ]
}

/// The cloud needs the attribute for a package, and may refuse it elsewhere. Its users are `CB` and ten digits,
/// and log on by mail address.
fn can_be_responsible(user: &str, kind: Kind) -> bool {
    let is_cloud_user = user.strip_prefix("CB").is_some_and(|rest| rest.len() == 10 && rest.parse::<u64>().is_ok());
    !user.is_empty() && !user.contains('@') && (!is_cloud_user || kind.is_package())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adt::metadata;

    fn parse(text: &str) -> Attributes {
        Attributes::parse(text, &metadata::parse(text).unwrap()).unwrap()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_objects_give_their_attributes() {
        let recorded = |file| parse(&crate::recordings::load(&format!("adt/core/{file}")));
        let program = recorded("program-metadata.xml");
        assert_eq!((program.description.as_str(), program.language.as_str()), ("Say hello!", "EN"));
        assert_eq!((program.settings.len(), program.delivery), (0, None));
        assert!(recorded("function-module-metadata.xml").settings.is_empty());

        let package = recorded("package-namespaced.xml");
        let delivery = package.delivery.unwrap();
        assert_eq!((delivery.package_type.as_str(), delivery.software_component.as_str()), ("main", "HOME"));
        assert_eq!(package.package, None);
    }

    #[test]
    fn what_is_sent_reads_back_and_a_description_stays_text() {
        let mut attributes = Attributes {
            description: r#"a "<b>" & c"#.into(),
            package: PackageName::new("$TMP").ok(),
            language: "DE".into(),
            ..Attributes::default()
        };
        let class = Object::new(Kind::Class, "/ACME/CL_TAX".parse().unwrap());
        assert_eq!(parse(&body(&class, &attributes, "ANNA").to_string()), attributes);

        attributes.delivery = Some(Delivery { software_component: "LOCAL".into(), ..Delivery::default() });
        let package = Object::new(Kind::Package, "$ZNEW".parse().unwrap());
        assert_eq!(parse(&body(&package, &attributes, "ANNA").to_string()), attributes);
        assert!(!body(&class, &attributes, "CB9980000001").to_string().contains("responsible"));
    }

    #[test]
    fn an_unusual_setting_is_kept() {
        let text = format!(r#"<m xmlns:c="{}" c:name="Z_FM" processingType="rfc"/>"#, xml::CORE);
        assert_eq!(parse(&text).settings, [("processingType".into(), "rfc".into())].into());
        let without_fixed_point = |adt_type| {
            let text =
                format!(r#"<m xmlns:c="{}" c:name="Z" c:type="{adt_type}" fixPointArithmetic="false"/>"#, xml::CORE);
            parse(&text).settings.len()
        };
        assert_eq!(["PROG/P", "PROG/I"].map(without_fixed_point), [1, 0]);
    }
}
