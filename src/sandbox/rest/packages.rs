//! What is particular to packages: their XML, the rules for a new one, and which of them take objects.

use roxmltree::Node;

use super::address::named_reference;
use super::call::{Call, NO_SUITABLE_RESOURCE};
use crate::abap::kind::Kind;
use crate::sandbox::constants::SAP;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{Attributes, CLOUD_LOCAL, Object};
use crate::sandbox::xml::{Lookup, Xml};

const NAMESPACE: &str = "adt/packages";

/// The answer of a release that has no resource for packages.
pub fn missing(call: &Call, method: &str) -> Fault {
    match method {
        _ if !call.system.release.is_740() => call.no_resource(),
        "POST" => Fault::new(405, "ExceptionMethodNotSupported", "Resource controller does not support method Create"),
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
    let package_type = if is_structure(package) { "structure" } else { "development" };
    let attributes = Xml::new("pak:attributes").attr("pak:packageType", package_type);
    let transport = Xml::new("pak:transport")
        .child(named("pak:softwareComponent", &package.attributes.component))
        .child(named("pak:transportLayer", &package.attributes.layer));
    Ok(xml
        .child(attributes.flag("pak:recordChanges", !call.db.is_local(&package.name)?))
        .child(above.map_or_else(|| Xml::new("pak:superPackage"), |above| link("pak:superPackage", &above)))
        .child(named("pak:applicationComponent", &None))
        .child(transport)
        .child(Xml::new("pak:subPackages").children(below.map(|below| link("pak:packageRef", below)))))
}

/// The new package that a request describes.
pub fn described(call: &Call, root: Node, name: &str) -> Outcome<Object> {
    let setting = |element, name| root.first(element).map(|node| node.property(NAMESPACE, name).to_owned());
    let (component, layer) = (setting("softwareComponent", "name"), setting("transportLayer", "name"));
    let parent = root.first("superPackage").map(|node| node.core("name").to_uppercase()).unwrap_or_default();
    let refused = |text: String| Fault::new(400, "ExceptionResourceCreationFailure", text);
    if call.system.release.is_cloud() && root.core("responsible").is_empty() {
        return Err(refused("Enter a valid user, not , as the person responsible".into()).key(&["PAK", "049"]));
    }
    if call.system.release.is_cloud() && parent.is_empty() {
        let text = format!("{} is not a valid software component for package {name}", component.unwrap_or_default());
        return Err(refused(text).key(&["TR", "458"]));
    }
    let above = if parent.is_empty() { call.db.get(Kind::Package, "$TMP")? } else { changeable(call, &parent)? };
    let local = name.starts_with('$');
    if (component.as_deref() == Some("LOCAL")) != local || (!parent.is_empty() && parent.starts_with('$') != local) {
        let text = "A package with $, and only that, has software component LOCAL and a superpackage with $";
        return Err(Fault::invalid(text));
    }
    let records = setting("attributes", "recordChanges").as_deref() == Some("true");
    if records == (local || component.as_deref() == Some(CLOUD_LOCAL)) {
        let state = if records { "not be" } else { "be" };
        return Err(refused(format!("Change recording must {state} activated for package {name}")));
    }
    let attributes = Attributes { component, layer, ..Attributes::default() };
    Ok(Object { parent, attributes, ..above.beside(Kind::Package, name) })
}

/// The package, if an object may be put into it.
pub fn for_objects(call: &Call, name: &str) -> Outcome<Object> {
    let package = changeable(call, name)?;
    if is_structure(&package) {
        let text = "Structure packages cannot contain development objects";
        return Err(Fault::new(409, "ExceptionResourceLockConflict", text).key(&["PAK", "149"]));
    }
    Ok(package)
}

fn is_structure(package: &Object) -> bool {
    package.name == CLOUD_LOCAL && package.author == SAP
}

/// SAP words a missing package as a missing authorization. The cloud has no use for `$TMP`.
fn changeable(call: &Call, name: &str) -> Outcome<Object> {
    let is_for_customers = name == CLOUD_LOCAL || (name == "$TMP" && !call.system.release.is_cloud());
    let package = call.db.find(Kind::Package, name)?.filter(|package| package.author != SAP || is_for_customers);
    let text = format!("You are not authorized to make changes in package {name} (authorization object S_ABPLNGVS)");
    package.ok_or_else(|| Fault::no_access(text))
}
