//! Gives objects their place: creates them as inactive shells, and moves them between packages.

use roxmltree::Node;

use super::address::{Address, noun, uri};
use super::call::{Call, Reply, header};
use super::locking::{require_changeable, require_language_version, require_lock};
use super::metadata::{described, is_remote};
use super::{group_includes, packages};
use crate::abap::kind::Kind;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{Attributes, CLASS_INCLUDES, MAIN, Object, Source, TEST_INCLUDE, as_stored, namespaced};
use crate::sandbox::xml::{self, Lookup};
use crate::sandbox::xml_kinds;

/// Kinds whose names must differ from each other's.
const NAME_SPACES: [&[Kind]; 2] = [
    &[Kind::Program, Kind::Include, Kind::GroupInclude],
    &[
        Kind::Class,
        Kind::Interface,
        Kind::Table,
        Kind::Structure,
        Kind::DataElement,
        Kind::TableType,
        Kind::DataDefinition,
    ],
];

/// SAP prescribes how some function modules start, so these are no breach of its namespace.
const PRESCRIBED_MODULES: &[&str] = &[
    "CONVERSION_EXIT_",
    "DEQUEUE_",
    "ENQUEUE_",
    "FIELD_EXIT_",
    "TABLEFRAME_",
    "TABLEPROC_",
    "VIEWFRAME_",
    "VIEWPROC_",
];

pub fn object(call: &Call, collection: &Address) -> Outcome<Reply> {
    let kind = collection.kind;
    if !kind.has_source() && kind != Kind::Package && xml_kinds::of(kind).is_none() {
        return Err(Fault::unavailable(format!("Creating a {kind}")));
    }
    let document = call.document()?;
    let root = described(call, &document, kind)?;
    let (name, release) = (root.core("name").to_uppercase(), call.system.release);
    require_language_version(call, kind)?;
    if release.is_cloud() && kind == Kind::Interface && header(call.request, "content-type") == "application/*" {
        let text = "ABAP language version  is not allowed in this software component";
        return Err(Fault::new(500, "ExceptionResourceCreationFailure", text));
    }
    check_name(collection, &name)?;
    check_unused(call, kind, &name)?;
    let responsible = Some(root.core("responsible")).filter(|user| !user.is_empty()).unwrap_or(call.caller.user);
    if !release.users().contains(&responsible) {
        return Err(Fault::invalid(format!("Enter a valid user, not {responsible}, as the person responsible")));
    }
    let language = Some(root.core("masterLanguage")).filter(|language| !language.is_empty());
    let object = call.db.insert(Object {
        description: root.core("description").into(),
        author: responsible.into(),
        language: language.unwrap_or(call.caller.language).into(),
        created: call.db.tick()?,
        ..placed(call, collection, root, &name)?
    })?;
    add_shell(call, &object, &call.record(&object)?)?;
    let reply = Reply::empty();
    Ok(if kind == Kind::Class || release.is_740() { reply } else { reply.status(201).header("location", uri(&object)) })
}

fn check_name(collection: &Address, name: &str) -> Outcome<()> {
    let longest = match collection.kind {
        Kind::Table => 16,
        Kind::FunctionGroup => 26,
        Kind::Program | Kind::Include | Kind::GroupInclude => 40,
        _ => 30,
    };
    let bare = match name.split('/').collect::<Vec<_>>().as_slice() {
        ["", namespace, bare] if !namespace.is_empty() => format!("Z{namespace}{bare}"),
        _ if collection.kind == Kind::Package && name.starts_with('$') => name.replacen('$', "Z", 1),
        _ => name.to_owned(),
    };
    let (reserved, group_prefix) = (!bare.starts_with(['Y', 'Z']), namespaced("L", &collection.group, ""));
    let problem = match collection.kind {
        _ if name.len() > longest => format!("is longer than {longest} characters"),
        _ if !bare.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
            "has a character that is not allowed".into()
        }
        Kind::GroupInclude if name.starts_with(&group_prefix) => return Ok(()),
        Kind::GroupInclude => format!("does not start with {group_prefix}"),
        Kind::FunctionModule if PRESCRIBED_MODULES.iter().any(|start| name.starts_with(start)) => return Ok(()),
        _ if reserved => "is not in the customer namespace".into(),
        _ => return Ok(()),
    };
    Err(Fault::new(400, "ExceptionResourceCreationFailure", format!("The name \"{name}\" {problem}")))
}

fn check_unused(call: &Call, kind: Kind, name: &str) -> Outcome<()> {
    let clash =
        |other: Kind| other == kind || NAME_SPACES.iter().any(|set| set.contains(&kind) && set.contains(&other));
    let Some(taken) = call.db.named(name)?.into_iter().find(|other| clash(other.kind)) else { return Ok(()) };
    Err(if matches!(kind, Kind::Program | Kind::Include) {
        let text = format!("A program or include already exists with the name {name}.");
        Fault::new(500, "ExceptionResourceCreationFailure", text)
    } else {
        let text = format!("Resource {} {name} does already exist.", noun(taken.kind));
        Fault::new(400, "ExceptionResourceAlreadyExists", text)
    })
}

/// The new object in its group or package.
fn placed(call: &Call, collection: &Address, root: Node, name: &str) -> Outcome<Object> {
    let named = |element| root.first(element).map(|node| node.core("name").to_uppercase()).unwrap_or_default();
    match collection.kind {
        kind if kind.is_in_group() => {
            let group = call.db.get(Kind::FunctionGroup, &collection.group)?;
            if named("containerRef") != group.name {
                return Err(Fault::invalid(format!("The containerRef must name the function group {}", group.name)));
            }
            Ok(Object {
                attributes: Attributes { remote: is_remote(root), ..Attributes::default() },
                ..group.beside(kind, name)
            })
        }
        Kind::Package => packages::described(call, root, name),
        kind => {
            let lacks_fixed_point =
                kind == Kind::Program && root.property("adt/abapsource", "fixPointArithmetic") != "true";
            Ok(Object {
                attributes: Attributes { lacks_fixed_point, ..Attributes::default() },
                ..packages::for_objects(call, &named("packageRef"))?.beside(kind, name)
            })
        }
    }
}

fn add_shell(call: &Call, object: &Object, request: &str) -> Outcome<()> {
    let save = |object: &Object, include, text: &str| save_draft(call, object, include, text, request);
    let name = object.name.to_lowercase();
    match object.kind {
        Kind::Package => Ok(()),
        Kind::Class => CLASS_INCLUDES.into_iter().chain([MAIN]).try_for_each(|include| save(object, include, "")),
        Kind::Program => save(object, MAIN, &format!("REPORT {name}.")),
        Kind::Interface => save(object, MAIN, &format!("INTERFACE {name} PUBLIC.\nENDINTERFACE.")),
        Kind::Table => save(object, MAIN, &format!("define table {name} {{\n\n  key client : abap.clnt;\n\n}}")),
        Kind::Structure => save(object, MAIN, &format!("define structure {name} {{\n\n}}")),
        Kind::FunctionModule => {
            save(object, MAIN, &format!("FUNCTION {name}.\n\nENDFUNCTION."))?;
            call.db.list_modules(&call.db.main_object(object)?, object.created)
        }
        Kind::GroupInclude => save(object, MAIN, "").and_then(|()| group_includes::add_line(call, object, request)),
        Kind::FunctionGroup => {
            let (top, modules) = (namespaced("L", &object.name, "TOP"), namespaced("L", &object.name, "UXX"));
            check_unused(call, Kind::GroupInclude, &top)?;
            save(object, MAIN, &format!("INCLUDE {top}.\nINCLUDE {modules}."))?;
            save(&call.db.insert(object.beside(Kind::GroupInclude, &top))?, MAIN, &format!("FUNCTION-POOL {name}."))?;
            call.db.list_modules(object, object.created)
        }
        kind => save(object, MAIN, &xml_kinds::of(kind).map(|kind| kind.shell(object)).unwrap_or_default()),
    }
}

fn save_draft(call: &Call, object: &Object, include: &str, text: &str, request: &str) -> Outcome<()> {
    let source = Source::active(as_stored(object.kind, text), object.created, call.caller.user);
    call.db.save(object, include, &Source { active: false, request: request.into(), ..source })
}

/// The include is named by the path or else by the body.
pub fn test_include(call: &Call, class: &Object, in_path: Option<&str>) -> Outcome<Reply> {
    require_lock(call, class)?;
    let include = match in_path {
        Some(include) => include.to_owned(),
        None => {
            let namespace = "adt/oo/classes";
            xml::root(&call.document()?, namespace, "abapClassInclude")?.property(namespace, "includeType").to_owned()
        }
    };
    if include != TEST_INCLUDE || call.db.newest(class, TEST_INCLUDE)?.is_some() {
        let text = format!("Include {include} of class {} cannot be created, or exists", class.name);
        return Err(Fault::new(400, "ExceptionResourceAlreadyExists", text));
    }
    save_draft(call, &Object { created: call.db.tick()?, ..class.clone() }, TEST_INCLUDE, "", &call.record(class)?)?;
    Ok(Reply::empty().status(201))
}

/// The last step of ADT's refactoring "Change Package".
pub fn change_package(call: &Call) -> Outcome<Reply> {
    let document = call.document()?;
    let root = document.root();
    let (target, request) = (root.value("newPackage").to_uppercase(), root.value("transport"));
    if call.required("step")? != "execute" || target.is_empty() {
        return Err(Fault::unavailable("Any refactoring step but executing a change of package"));
    }
    let object = call.db.main_object(&call.object(&call.mapped(root.value("adtObjectUri"))?)?)?;
    if object.kind == Kind::Package {
        return Err(Fault::unavailable("Moving a package"));
    }
    require_changeable(call, &object)?;
    let package = packages::for_objects(call, &target)?.name;
    for part in call.db.members(&object)?.into_iter().chain([object]) {
        let moved = Object { package: package.clone(), ..part };
        call.db.update(&moved)?;
        call.db.record(&moved, Some(request).filter(|number| !number.is_empty()), call.caller.user)?;
    }
    Ok(Reply::new("application/xml", call.text()?.to_owned()))
}
