//! The XML that describes an object.

use roxmltree::Node;

use super::call::{Call, Reply, media_type};
use super::locking::require_lock;
use super::{attributes, messages, packages, source};
use crate::abap::kind::Kind;
use crate::abap::lexer::lex;
use crate::sandbox::address::{named_reference, named_uri, source_path, text_elements_uri};
use crate::sandbox::constants::SYSTEM_ID;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{MAIN, Object, Source};
use crate::sandbox::xml::{self, Xml};
use crate::sandbox::xml_kinds::{DESCRIPTION, Element};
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
        Kind::LockObject => "enqu",
        Kind::TableSettings => "ts",
        Kind::TypeGroup => "atypgr",
        Kind::Transformation => "trans",
        Kind::BadiImplementation | Kind::SourcePlugIn => "enho",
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
        Kind::TypeGroup => &["ddic.typegroups.v3"],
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
    let main = call.db.main_object(object)?;
    let mut content = Element::default();
    if let Some(kind) = xml_kinds::of(object.kind) {
        content = kind.stored(&latest.text)?;
        kind.show(call.db, object, &mut content)?;
    }
    let inherited = if object.kind == Kind::TableSettings { &main.description } else { "" };
    let descriptions = [content.attribute(DESCRIPTION), &object.description, inherited];

    let (prefix, (root, namespace)) = (prefix(object.kind), object.kind.spec().root);
    let mut xml = stamped(Xml::new(format!("{prefix}:{root}")), object, latest)
        .namespace(prefix, namespace)
        .namespace("abapsource", "adt/abapsource")
        .with_core()
        .attr("adtcore:name", &object.name)
        .attr("adtcore:type", object.adt_type())
        .optional(DESCRIPTION, descriptions.into_iter().find(|text| !text.is_empty()).unwrap_or_default())
        .attr("adtcore:language", call.caller.language);
    let container = named_reference("adtcore:containerRef", main.kind, &main.name);
    xml = match object.kind {
        Kind::TableSettings => xml.child(container),
        kind if kind.is_in_group() => xml.child(container.attr("adtcore:packageName", &main.package)),
        _ => with_origin(xml, &main),
    };
    if !call.system.release.is_old() {
        let texts = text_elements_uri(object).map(|uri| Xml::link(uri, "adt/relations/sources/textelements"));
        let settings = Some(named_uri(Kind::TableSettings, &object.name)).filter(|_| object.kind == Kind::Table);
        xml = xml.children(texts).children(settings.map(|uri| Xml::link(uri, "adt/relations/technicalsettings")));
    }
    xml = attributes::show(call, xml, object)?;
    xml = match object.kind {
        Kind::Class => class(xml, object, &includes),
        Kind::Package => packages::describe(call, xml, object)?,
        kind if kind.has_source() => with_source(xml, kind, MAIN, &source_path(MAIN), latest),
        _ => {
            let own = content.attributes.iter().filter(|(name, _)| name.starts_with(prefix));
            let children = content.children.iter().map(|child| child.to_xml(&[prefix, "adtcore"]));
            own.fold(xml, |xml, (name, value)| xml.attr(name, value)).children(children)
        }
    };
    Ok(Reply::xml(&media_type, &xml))
}

/// What the object's entry in the directory says.
pub fn with_origin(xml: Xml, object: &Object) -> Xml {
    xml.attr("adtcore:responsible", &object.author)
        .attr("adtcore:masterLanguage", &object.language)
        .attr("adtcore:masterSystem", SYSTEM_ID)
        .child(named_reference("adtcore:packageRef", Kind::Package, &object.package))
}

fn stamped(xml: Xml, object: &Object, source: &Source) -> Xml {
    changed(xml, source).attr("adtcore:createdAt", clock::iso(object.created)).attr("adtcore:createdBy", &object.author)
}

pub fn changed(xml: Xml, source: &Source) -> Xml {
    xml.attr("adtcore:changedAt", clock::iso(source.stamp))
        .attr("adtcore:version", if source.active { "active" } else { "inactive" })
        .attr("adtcore:changedBy", &source.author)
}

fn with_source(xml: Xml, kind: Kind, include: &str, history: &str, source: &Source) -> Xml {
    let path = source_path(include);
    xml.attr("abapsource:sourceUri", &path)
        .child(Xml::link(format!("{history}/versions"), "adt/relations/versions"))
        .child(
            Xml::link(path, "adt/relations/source").attr("type", source::media_type(kind)).attr("etag", source.etag()),
        )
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
    with_source(xml, Kind::Class, include, &format!("includes/{include}"), source)
}

/// Saves a version of a kind without source. Of any other it changes the description and the attributes.
pub fn write(call: &Call, object: &Object) -> Outcome<Reply> {
    require_lock(call, object)?;
    let document = call.document()?;
    let root = described(call, &document, object.kind)?;
    let mut object = object.clone();
    let description = attributes::description(object.kind, root)?;
    if description.is_empty() {
        return Err(Fault::invalid("The description is missing").key(&["SWB_TOOL", "019"]));
    }
    attributes::change(call, &mut object, root)?;
    match xml_kinds::of(object.kind) {
        Some(kind) => {
            messages::require_handles(call, &object, root)?;
            let text = kind.saved(call.db, &object, root)?;
            store(call, &mut object, text)?;
        }
        None => {
            call.record(&object)?;
            object.description = description;
        }
    }
    call.db.update(&object)?;
    Ok(Reply::empty())
}

/// A message class has no inactive version.
fn store(call: &Call, object: &mut Object, text: String) -> Outcome<()> {
    let mut version = call.draft(object, text)?;
    if let Some(kind) = xml_kinds::of(object.kind).filter(|_| object.kind == Kind::MessageClass) {
        version = Source { active: true, text: kind.activated(call.db, object, &version.text)?, ..version };
    }
    call.db.save(object, MAIN, &version)
}

/// The root of a request that describes an object of this kind.
pub fn described<'a, 'i>(call: &Call, document: &'a roxmltree::Document<'i>, kind: Kind) -> Outcome<Node<'a, 'i>> {
    call.require_content(&media_types(kind, call.system.release))?;
    let (name, namespace) = kind.spec().root;
    xml::root(document, namespace, name)
}
