//! Creates objects, as inactive shells.

use roxmltree::Node;

use super::call::{Call, Reply, header};
use super::locking::{require_language_version, require_lock};
use super::metadata::described;
use super::shells::save_draft;
use super::{attributes, names, packages, shells, table_source};
use crate::abap::kind::Kind;
use crate::sandbox::address::{Address, uri};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{Object, TEST_INCLUDE, owner_name};
use crate::sandbox::xml::{self, Lookup};

pub fn object(call: &Call, collection: &Address) -> Outcome<Reply> {
    let kind = collection.kind;
    if matches!(kind, Kind::BadiImplementation | Kind::SourcePlugIn) {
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
    names::check(collection, &name)?;
    names::check_unused(call, kind, &name)?;
    let responsible = Some(root.core("responsible")).filter(|user| !user.is_empty()).unwrap_or(call.caller.user);
    if !release.users().contains(&responsible) {
        return Err(Fault::invalid(format!("Enter a valid user, not {responsible}, as the person responsible")));
    }
    let mut object = Object {
        description: attributes::description(kind, root)?,
        author: responsible.into(),
        created: call.db.tick()?,
        ..placed(call, collection, root, &name)?
    };
    // The logon language becomes the original language, whatever the request says.
    if !kind.is_in_group() && kind != Kind::TableIndex {
        object.language = call.caller.language.into();
    }
    attributes::at_creation(call, &mut object, root)?;
    let object = call.db.insert(object)?;
    shells::add(call, &object, root, &call.record(&object)?)?;
    let reply = Reply::empty();
    Ok(if kind == Kind::Class || release.is_740() { reply } else { reply.status(201).header("location", uri(&object)) })
}

/// The new object in its group, table or package.
fn placed(call: &Call, collection: &Address, root: Node, name: &str) -> Outcome<Object> {
    let named = |element| root.first(element).map(|node| node.core("name").to_uppercase()).unwrap_or_default();
    let package = || packages::for_objects(call, &named("packageRef"));
    match collection.kind {
        kind if kind.is_in_group() => {
            let group = call.db.get(Kind::FunctionGroup, &collection.group)?;
            if named("containerRef") != group.name {
                return Err(Fault::invalid(format!("The containerRef must name the function group {}", group.name)));
            }
            Ok(group.beside(kind, name))
        }
        Kind::Package => packages::described(call, root, name),
        Kind::TableIndex => {
            let table = package().and_then(|_| call.db.get(Kind::Table, owner_name(name)))?;
            Ok(table.beside(Kind::TableIndex, name))
        }
        Kind::Structure => {
            Ok(Object { parent: table_source::base(call, root)?, ..package()?.beside(Kind::Structure, name) })
        }
        kind => Ok(package()?.beside(kind, name)),
    }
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
