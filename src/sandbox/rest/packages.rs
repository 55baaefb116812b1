//! What is particular to packages: their XML, the rules for a new one, and which of them take objects.

use roxmltree::Node;

use super::call::{Call, NO_SUITABLE_RESOURCE, one_of};
use crate::abap::kind::Kind;
use crate::sandbox::address::named_reference;
use crate::sandbox::constants::SAP;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{Attributes, CLOUD_LOCAL, Object};
use crate::sandbox::xml::{Lookup, Xml};

const NAMESPACE: &str = "adt/packages";

/// The answer of a release that has no resource for packages.
pub fn missing(call: &Call, method: &str) -> Fault {
    match method {
        _ if !call.system.release.is_740() => call.no_resource(),
        "POST" => Fault::not_supported("Create"),
        _ => Fault::plain(404, NO_SUITABLE_RESOURCE),
    }
}

pub fn describe(call: &Call, xml: Xml, package: &Object) -> Outcome<Xml> {
    let named =
        |element, name: &Option<String>| Xml::new(element).attr("pak:name", name.as_deref().unwrap_or_default());
    let link = |element, other: &Object| {
        named_reference(element, Kind::Package, &other.name).optional("adtcore:description", &other.description)
    };
    let above = call.db.find(Kind::Package, &package.parent)?;
    let members = call.db.members(package)?;
    let below = members.iter().filter(|member| member.kind == Kind::Package);
    let attributes = Xml::new("pak:attributes")
        .attr("pak:packageType", package_type(package))
        .flag("pak:isEncapsulated", package.attributes.is_encapsulated)
        .attr("pak:languageVersion", package.attributes.language_version_code());
    let transport = Xml::new("pak:transport")
        .child(named("pak:softwareComponent", &package.attributes.component))
        .child(named("pak:transportLayer", &package.attributes.layer));
    Ok(xml
        .child(attributes.flag("pak:recordChanges", !call.db.is_local(&package.name)?))
        .child(above.map_or_else(|| Xml::new("pak:superPackage"), |above| link("pak:superPackage", &above)))
        .child(named("pak:applicationComponent", &package.attributes.application_component))
        .child(transport)
        .child(Xml::new("pak:subPackages").children(below.map(|below| link("pak:packageRef", below)))))
}

fn refused(text: String) -> Fault {
    Fault::new(400, "ExceptionResourceCreationFailure", text)
}

fn superpackage(root: Node) -> String {
    root.first("superPackage").map(|node| node.core("name").to_uppercase()).unwrap_or_default()
}

/// The new package that a request describes.
pub fn described(call: &Call, root: Node, name: &str) -> Outcome<Object> {
    let parent = superpackage(root);
    if call.system.release.is_cloud() && root.core("responsible").is_empty() {
        return Err(refused("Enter a valid user, not , as the person responsible".into()).key(&["PAK", "049"]));
    }
    if call.system.release.is_cloud() && parent.is_empty() {
        let component = root.first("softwareComponent").map_or("", |node| node.property(NAMESPACE, "name"));
        let text = format!("{component} is not a valid software component for package {name}");
        return Err(refused(text).key(&["TR", "458"]));
    }
    let above = if parent.is_empty() { call.db.get(Kind::Package, "$TMP")? } else { changeable(call, &parent)? };
    Ok(Object { parent, attributes: settings(root, name)?, ..above.beside(Kind::Package, name) })
}

/// Another superpackage moves it.
pub fn change(call: &Call, package: &mut Object, root: Node) -> Outcome<()> {
    let parent = superpackage(root);
    let mut above = if parent.is_empty() || parent == package.parent { None } else { Some(changeable(call, &parent)?) };
    while let Some(next) = above {
        if next.name == package.name {
            return Err(Fault::invalid(format!("Package {} cannot lie below itself", package.name)));
        }
        above = call.db.find(Kind::Package, &next.parent)?;
    }
    (package.attributes, package.parent) = (settings(root, &package.name)?, parent);
    let holds_objects = || call.db.members(package).map(|members| members.iter().any(|one| one.kind != Kind::Package));
    if package_type(package) == "structure" && holds_objects()? {
        return Err(holds_no_objects());
    }
    Ok(())
}

fn settings(root: Node, name: &str) -> Outcome<Attributes> {
    let setting = |element, name| root.first(element).map(|node| node.property(NAMESPACE, name).to_owned());
    let is_set = |name| setting("attributes", name).as_deref() == Some("true");
    let (component, parent) = (setting("softwareComponent", "name"), superpackage(root));
    let local = name.starts_with('$');
    if (component.as_deref() == Some("LOCAL")) != local || (!parent.is_empty() && parent.starts_with('$') != local) {
        let text = "A package with $, and only that, has software component LOCAL and a superpackage with $";
        return Err(Fault::invalid(text));
    }
    let records = is_set("recordChanges");
    if records == (local || component.as_deref() == Some(CLOUD_LOCAL)) {
        let state = if records { "not be" } else { "be" };
        return Err(refused(format!("Change recording must {state} activated for package {name}")));
    }
    let package_type = setting("attributes", "packageType").unwrap_or_default();
    let mut attributes = Attributes {
        component,
        layer: setting("transportLayer", "name"),
        application_component: setting("applicationComponent", "name"),
        is_encapsulated: is_set("isEncapsulated"),
        subtype: one_of(&package_type, &["development", "main", "structure"])?,
        ..Attributes::default()
    };
    attributes.set_language_version_code(&setting("attributes", "languageVersion").unwrap_or_default());
    Ok(attributes)
}

fn holds_no_objects() -> Fault {
    let text = "Structure packages cannot contain development objects";
    Fault::new(409, "ExceptionResourceLockConflict", text).key(&["PAK", "149"])
}

/// The package, if an object may be put into it.
pub fn for_objects(call: &Call, name: &str) -> Outcome<Object> {
    let package = changeable(call, name)?;
    if package_type(&package) == "structure" {
        return Err(holds_no_objects());
    }
    Ok(package)
}

fn package_type(package: &Object) -> &str {
    let usual = if package.name == CLOUD_LOCAL && package.author == SAP { "structure" } else { "development" };
    package.attributes.subtype.as_deref().unwrap_or(usual)
}

/// SAP words a missing package as a missing authorization. The cloud has no use for `$TMP`.
fn changeable(call: &Call, name: &str) -> Outcome<Object> {
    let is_for_customers = name == CLOUD_LOCAL || (name == "$TMP" && !call.system.release.is_cloud());
    let package = call.db.find(Kind::Package, name)?.filter(|package| package.author != SAP || is_for_customers);
    let text = format!("You are not authorized to make changes in package {name} (authorization object S_ABPLNGVS)");
    package.ok_or_else(|| Fault::no_access(text))
}
