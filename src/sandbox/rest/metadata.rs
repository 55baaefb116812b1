//! The XML that describes an object.

use roxmltree::Node;

use super::address::{named_reference, reference, source_path, text_elements_uri};
use super::browse::including;
use super::call::{Call, Reply, media_type};
use super::locking::require_lock;
use super::packages;
use crate::abap::kind::Kind;
use crate::abap::lexer::lex;
use crate::sandbox::constants::SYSTEM_ID;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{MAIN, Object, Source};
use crate::sandbox::xml::{self, Lookup, Xml};
use crate::sandbox::{Release, clock, xml_kinds};

fn prefix(kind: Kind) -> &'static str {
    match kind {
        Kind::Program => "program",
        Kind::Include => "include",
        Kind::Class => "class",
        Kind::Interface => "intf",
        Kind::FunctionGroup => "group",
        Kind::FunctionModule => "fmodule",
        Kind::GroupInclude => "finclude",
        Kind::DataDefinition => "ddl",
        Kind::AccessControl => "dcl",
        Kind::MetadataExtension => "ddlx",
        Kind::ServiceDefinition => "srvd",
        Kind::ServiceBinding => "srvb",
        Kind::Domain => "doma",
        Kind::TableType => "ttyp",
        Kind::MessageClass => "mc",
        Kind::Package => "pak",
        _ => "blue",
    }
}

/// The newest media type of a kind first, then the other versions that are understood.
pub fn media_types(kind: Kind, release: Release) -> Vec<String> {
    let current = kind.spec().media_type;
    if release.is_old() {
        let Some((stem, _)) = current.rsplit_once(".v") else { return vec![media_type(current)] };
        let version = if kind == Kind::DataElement { "v1" } else { "v2" };
        let versioned = (!release.is_740()).then(|| media_type(&format!("{stem}.{version}")));
        return versioned.into_iter().chain([media_type(stem)]).collect();
    }
    let others: &[&str] = match kind {
        Kind::Program => &["programs.programs.v3"],
        Kind::Class => &["oo.classes.v3", "oo.classes.v2"],
        Kind::Interface => &["oo.interfaces.v4", "oo.interfaces.v2"],
        Kind::Package => &["packages.v2"],
        _ => &[],
    };
    [current].iter().chain(others).map(|name| media_type(name)).collect()
}

pub fn read(call: &Call, object: &Object) -> Outcome<Reply> {
    let media_type = call.negotiate(&media_types(object.kind, call.system.release))?;
    let mut includes = Vec::new();
    for (include, _) in call.db.includes(object, true)? {
        includes.extend(call.source(object, include)?.map(|source| (include, source)));
    }
    let unwritten = Source::active(String::new(), object.created, &object.author);
    let sources = includes.iter().map(|(_, source)| source);
    let latest = sources.max_by_key(|source| (!source.active, source.stamp)).unwrap_or(&unwritten);
    let (description, content) = match xml_kinds::of(object.kind) {
        Some(kind) => kind.show(call.db, object, &latest.text)?,
        None => {
            (object.description.clone(), if object.kind.has_source() { String::new() } else { latest.text.clone() })
        }
    };

    let (prefix, (root, namespace)) = (prefix(object.kind), object.kind.spec().root);
    let mut xml = stamped(Xml::new(format!("{prefix}:{root}")), object, latest)
        .namespace(prefix, namespace)
        .namespace("abapsource", "adt/abapsource")
        .with_core()
        .attr("adtcore:name", &object.name)
        .attr("adtcore:type", object.adt_type())
        .optional("adtcore:description", &description)
        .attr("adtcore:language", call.caller.language);
    xml = if object.kind.is_in_group() {
        let group = named_reference("adtcore:containerRef", Kind::FunctionGroup, &object.parent);
        xml.child(group.attr("adtcore:packageName", &object.package))
    } else {
        xml.attr("adtcore:responsible", &object.author)
            .attr("adtcore:masterLanguage", &object.language)
            .attr("adtcore:masterSystem", SYSTEM_ID)
            .child(named_reference("adtcore:packageRef", Kind::Package, &object.package))
    };
    let texts = text_elements_uri(object).filter(|_| !call.system.release.is_old());
    xml = xml.children(texts.map(|uri| Xml::link(uri, "adt/relations/sources/textelements")));
    xml = match object.kind {
        Kind::Class => class(xml, object, &includes),
        Kind::Package => packages::describe(call, xml, object)?,
        kind if kind.has_source() => with_source(particular(call, xml, object)?, MAIN, &source_path(MAIN), latest),
        _ => xml.markup(&content),
    };
    Ok(Reply::xml(&media_type, &xml))
}

fn stamped(xml: Xml, object: &Object, source: &Source) -> Xml {
    xml.attr("adtcore:changedAt", clock::iso(source.stamp))
        .attr("adtcore:version", if source.active { "active" } else { "inactive" })
        .attr("adtcore:createdAt", clock::iso(object.created))
        .attr("adtcore:changedBy", &source.author)
        .attr("adtcore:createdBy", &object.author)
}

fn with_source(xml: Xml, include: &str, history: &str, source: &Source) -> Xml {
    let path = source_path(include);
    xml.attr("abapsource:sourceUri", &path)
        .child(Xml::link(format!("{history}/versions"), "adt/relations/versions"))
        .child(Xml::link(path, "adt/relations/source").attr("type", "text/plain").attr("etag", source.etag()))
}

/// SAP derives a class's attributes from the statement that opens its definition.
fn class(xml: Xml, class: &Object, includes: &[(&str, Source)]) -> Xml {
    let main = includes.iter().find(|(include, _)| *include == MAIN).map_or("", |(_, source)| &source.text);
    let lexed = lex(main);
    let header = lexed.statements().into_iter().find(|one| one.starts_with(&["CLASS", &class.name, "DEFINITION"]));
    let has = |word: &&str| header.is_some_and(|header| header.tokens().any(|token| token.is(word)));
    xml.flag("class:final", has(&"FINAL"))
        .flag("class:abstract", has(&"ABSTRACT"))
        .attr("class:visibility", ["private", "protected"].into_iter().find(has).unwrap_or("public"))
        .children(includes.iter().map(|(include, source)| class_include(class, include, source)))
}

fn class_include(class: &Object, include: &str, source: &Source) -> Xml {
    let xml = Xml::new("class:include").attr("class:includeType", include);
    let xml = stamped(xml.attr("adtcore:name", "").attr("adtcore:type", "CLAS/I"), class, source);
    with_source(xml, include, &format!("includes/{include}"), source)
}

fn particular(call: &Call, xml: Xml, object: &Object) -> Outcome<Xml> {
    Ok(match object.kind {
        Kind::Program => xml
            .attr("program:programType", "executableProgram")
            .flag("abapsource:fixPointArithmetic", !object.attributes.lacks_fixed_point),
        Kind::ServiceDefinition => xml.attr("srvd:srvdSourceType", "S"),
        Kind::FunctionModule => {
            xml.attr("fmodule:processingType", if object.attributes.remote == Some(true) { "rfc" } else { "normal" })
        }
        Kind::Include => {
            xml.children(including(call, object)?.first().map(|main| reference("include:contextRef", main)))
        }
        _ => xml,
    })
}

/// Saves a draft of a kind without source. Of any other it changes the description and a module's processing type.
pub fn write(call: &Call, object: &Object) -> Outcome<Reply> {
    let xml_kind = xml_kinds::of(object.kind);
    if !object.kind.has_source() && object.kind != Kind::Package && xml_kind.is_none() {
        return Err(Fault::unavailable(format!("Changing a {}", object.kind)));
    }
    require_lock(call, object)?;
    let document = call.document()?;
    let root = described(call, &document, object.kind)?;
    if root.core("description").is_empty() {
        return Err(Fault::invalid("The description is missing").key(&["SWB_TOOL", "019"]));
    }
    let request = call.record(object)?;
    if let Some(kind) = xml_kind {
        let (text, author) = (kind.save(root)?, call.caller.user.into());
        call.db.save(object, MAIN, &Source { active: false, stamp: call.db.tick()?, author, request, text })?;
        return Ok(Reply::empty());
    }
    let mut object = Object { description: root.core("description").into(), ..object.clone() };
    object.attributes.remote = is_remote(root).or(object.attributes.remote);
    call.db.update(&object)?;
    Ok(Reply::empty())
}

/// The root of a request that describes an object of this kind.
pub fn described<'a, 'i>(call: &Call, document: &'a roxmltree::Document<'i>, kind: Kind) -> Outcome<Node<'a, 'i>> {
    call.require_content(&media_types(kind, call.system.release))?;
    let (name, namespace) = kind.spec().root;
    xml::root(document, namespace, name)
}

pub fn is_remote(root: Node) -> Option<bool> {
    let processing = root.property("adt/functions/fmodules", "processingType");
    (!processing.is_empty()).then_some(processing == "rfc")
}
