//! An object's attributes in its metadata: what is shown, what a create takes, and what a PUT changes.

use roxmltree::Node;

use super::browse::including;
use super::call::{Call, one_of};
use super::packages;
use crate::abap::kind::Kind;
use crate::sandbox::address::{named_reference, reference};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{Attributes, Object};
use crate::sandbox::xml::{Lookup, Xml};

pub const SIMPLE_TRANSFORMATION: &str = "SimpleTransformation";
const LANGUAGE_VERSIONS: &[&str] = &["standard", "keyUser", "cloudDevelopment"];
const UPDATE_TASKS: &[&str] = &["startImmediate", "immediateStartNoRestart", "startDelayed"];
const RFC_SCOPES: &[&str] = &["notClassified", "fromSameClientAndUser", "fromSameSystem", "fromAnySystem"];

/// The attribute that tells a kind's subtype, and its values with the initial one first.
fn subtypes(kind: Kind) -> Option<(&'static str, &'static [&'static str])> {
    match kind {
        Kind::Program => Some(("program:programType", &["executableProgram", "modulePool", "subroutinePool"])),
        Kind::ServiceDefinition => Some(("srvd:srvdSourceType", &["S", "X"])),
        Kind::Transformation => Some(("trans:transformationType", &["XSLTProgram", SIMPLE_TRANSFORMATION])),
        _ => None,
    }
}

/// The longest description, and whether the metadata tells it.
fn description_limit(kind: Kind) -> (usize, bool) {
    match kind {
        Kind::FunctionGroup => (40, true),
        Kind::Class | Kind::Interface | Kind::BehaviorDefinition | Kind::TableType | Kind::Package => (60, true),
        Kind::Program | Kind::Include => (70, true),
        Kind::FunctionModule => (74, true),
        Kind::Domain | Kind::DataElement | Kind::LockObject | Kind::MessageClass => (60, false),
        _ => (usize::MAX, false),
    }
}

fn has_fixed_point_flag(kind: Kind) -> bool {
    matches!(kind, Kind::Program | Kind::Class | Kind::FunctionGroup)
}

fn has_language_version(call: &Call, kind: Kind) -> bool {
    let lacks_it = matches!(kind, Kind::Package | Kind::MessageClass | Kind::SourcePlugIn | Kind::TableSettings);
    !lacks_it && !kind.is_in_group() && !call.system.release.is_old()
}

pub fn description(kind: Kind, root: Node) -> Outcome<String> {
    let (text, (limit, _)) = (root.core("description"), description_limit(kind));
    if text.chars().count() > limit {
        return Err(Fault::invalid(format!("The description is longer than {limit} characters")));
    }
    Ok(text.into())
}

fn subtype(kind: Kind, root: Node) -> Outcome<Option<String>> {
    let Some((name, allowed)) = subtypes(kind) else { return Ok(None) };
    one_of(root.property(kind.spec().root.1, name.rsplit(':').next().unwrap_or_default()), allowed)
}

fn has_fixed_point(root: Node) -> bool {
    root.property("adt/abapsource", "fixPointArithmetic") == "true"
}

/// A module's attributes are ignored here, and classes and groups get fixed point arithmetic unasked.
pub fn at_creation(call: &Call, object: &mut Object, root: Node) -> Outcome<()> {
    if object.kind == Kind::Package {
        return Ok(());
    }
    let attributes = &mut object.attributes;
    attributes.subtype = subtype(object.kind, root)?;
    if object.kind == Kind::Transformation && attributes.subtype.is_none() {
        return Err(Fault::invalid("The attribute transformationType is missing"));
    }
    attributes.lacks_fixed_point = object.kind == Kind::Program && !has_fixed_point(root);
    if has_language_version(call, object.kind) {
        let of_package = call.db.find(Kind::Package, &object.package)?.and_then(|it| it.attributes.language_version);
        attributes.language_version = one_of(root.core("abapLanguageVersion"), LANGUAGE_VERSIONS)?.or(of_package);
    }
    Ok(())
}

/// What the request leaves out is reset. Only a program can change its subtype.
pub fn change(call: &Call, object: &mut Object, root: Node) -> Outcome<()> {
    match object.kind {
        Kind::Package => return packages::change(call, object, root),
        Kind::Program => object.attributes.subtype = subtype(object.kind, root)?,
        Kind::FunctionModule => change_module(&mut object.attributes, root)?,
        _ => {}
    }
    object.attributes.lacks_fixed_point = has_fixed_point_flag(object.kind) && !has_fixed_point(root);
    if has_language_version(call, object.kind) {
        object.attributes.language_version = one_of(root.core("abapLanguageVersion"), LANGUAGE_VERSIONS)?;
    }
    Ok(())
}

fn change_module(attributes: &mut Attributes, root: Node) -> Outcome<()> {
    let own = |name| root.property("adt/functions/fmodules", name);
    let processing = one_of(own("processingType"), &["normal", "rfc", "update"])?.unwrap_or_default();
    let task = one_of(own("updateTaskKind"), UPDATE_TASKS)?.unwrap_or_else(|| UPDATE_TASKS[0].into());
    attributes.remote = Some(processing == "rfc");
    attributes.update_task = Some(task).filter(|_| processing == "update");
    attributes.rfc_scope = one_of(own("rfcScope"), RFC_SCOPES)?;
    attributes.has_basxml = own("basXMLEnabled") == "true";
    Ok(())
}

pub fn show(call: &Call, mut xml: Xml, object: &Object) -> Outcome<Xml> {
    let (kind, attributes) = (object.kind, &object.attributes);
    if let (limit, true) = description_limit(kind) {
        xml = xml.attr("adtcore:descriptionTextLimit", limit.to_string());
    }
    if let Some((name, [initial, ..])) = subtypes(kind) {
        xml = xml.attr(name, attributes.subtype.as_deref().unwrap_or(initial));
    }
    if has_fixed_point_flag(kind) {
        xml = xml.flag("abapsource:fixPointArithmetic", !attributes.lacks_fixed_point);
    }
    if has_language_version(call, kind) {
        let usual = if call.system.release.is_cloud() { "cloudDevelopment" } else { "standard" };
        xml = xml.attr("adtcore:abapLanguageVersion", attributes.language_version.as_deref().unwrap_or(usual));
    }
    Ok(match kind {
        Kind::FunctionModule => show_module(xml, attributes),
        Kind::SourcePlugIn => show_plug_in(xml, attributes),
        Kind::Include => {
            xml.children(including(call, object)?.first().map(|main| reference("include:contextRef", main)))
        }
        _ => xml,
    })
}

fn show_module(xml: Xml, attributes: &Attributes) -> Xml {
    let xml = xml.optional("fmodule:basXMLEnabled", if attributes.has_basxml { "true" } else { "" });
    match &attributes.update_task {
        Some(task) => xml.attr("fmodule:processingType", "update").attr("fmodule:updateTaskKind", task),
        None if attributes.remote == Some(true) => xml
            .attr("fmodule:processingType", "rfc")
            .attr("fmodule:rfcScope", attributes.rfc_scope.as_deref().unwrap_or(RFC_SCOPES[0])),
        None => xml.attr("fmodule:processingType", "normal"),
    }
}

fn show_plug_in(xml: Xml, attributes: &Attributes) -> Xml {
    let enhanced = attributes.enhanced.as_ref().and_then(|(adt_type, name)| {
        Some(named_reference("enho:enhancedObject", Kind::from_adt_type(adt_type)?, name))
    });
    let hooks = attributes.hooks.iter().zip(1_u32..).map(|(place, id)| {
        Xml::new("enho:hookImplementation").attr("enho:id", id.to_string()).attr("enho:full_name", place)
    });
    xml.child(Xml::new("enho:contentCommon").attr("enho:toolType", "HOOK_IMPL"))
        .child(Xml::new("enho:hookTechnology").children(enhanced).children(hooks).within("enho:contentSpecific"))
}
