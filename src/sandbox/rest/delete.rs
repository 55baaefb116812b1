//! Deletes objects, under a lock or through the deletion service.

use super::browse::included_names;
use super::call::{Call, Reply, media_type};
use super::derivation::adjust_users;
use super::group_includes;
use super::locking::{require_changeable, require_lock};
use crate::abap::kind::Kind;
use crate::sandbox::address::noun;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::reference_checks;
use crate::sandbox::state::{MAIN, Object, is_companion};
use crate::sandbox::tokens::{Dialect, tokenize};
use crate::sandbox::xml::{self, Lookup, Xml};

pub fn under_lock(call: &Call, object: &Object) -> Outcome<Reply> {
    require_lock(call, object)?;
    delete(call, object, call.parameter("corrNr").as_deref())?;
    Ok(Reply::empty())
}

/// A refusal is reported inside a 200.
pub fn by_service(call: &Call) -> Outcome<Reply> {
    call.require_content(&[media_type("deletion.request.v1")])?;
    let document = call.document()?;
    let results = xml::root(&document, "adt/deletion", "deletionRequest")?.all("object").map(|item| {
        let outcome = call.mapped(item.core("uri")).and_then(|address| call.object(&address)).and_then(|object| {
            require_changeable(call, &object)?;
            delete(call, &object, Some(item.value("transportNumber")).filter(|number| !number.is_empty()))
        });
        let message = Xml::new("del:message")
            .attr("del:priority", "0")
            .attr("del:type", if outcome.is_ok() { "S" } else { "E" })
            .leaf("del:text", outcome.as_ref().err().map_or("", |fault| &fault.message));
        Xml::new("del:object")
            .flag("del:isDeleted", outcome.is_ok())
            .attr("adtcore:uri", item.core("uri"))
            .child(message)
    });
    let result = Xml::new("del:deletionResult").namespace("del", "adt/deletion").with_core().children(results);
    call.reply(&media_type("deletion.response.v1"), &result)
}

fn delete(call: &Call, object: &Object, request: Option<&str>) -> Outcome<()> {
    if is_companion(object.kind) {
        return Err(Fault::not_supported("DELETE"));
    }
    let members = call.db.members(object)?;
    let base = call.db.structured(&object.parent)?.filter(|_| object.kind == Kind::Structure);
    if object.kind == Kind::Package && !members.is_empty() {
        let text = format!("Package contains {} objects", members.len());
        return Err(Fault::new(400, "ExceptionResourceDeletionFailure", text));
    }
    let dependents = call.db.dependents(object)?;
    members.iter().chain(&dependents).try_for_each(|part| call.db.require_unlocked(part, &call.system.process))?;
    require_unused(call, object)?;
    let request = call.db.record(object, request, call.caller.user)?;
    if object.kind == Kind::GroupInclude {
        group_includes::comment_out_line(call, object, &request)?;
    } else if !request.is_empty() && call.db.main_object(object)?.id == object.id {
        call.db.keep_directory_entry(object)?;
    }
    members.iter().chain([object]).try_for_each(|part| call.db.remove(part))?;
    if object.kind == Kind::FunctionModule {
        call.db.list_modules(&call.db.main_object(object)?, call.db.tick()?)?;
    }
    adjust_users(call, Vec::from_iter(base))
}

fn require_unused(call: &Call, object: &Object) -> Outcome<()> {
    let name = &object.name;
    for user in call.db.mentioning(name)?.iter().filter(|user| user.id != object.id) {
        if object.kind == Kind::Include && included_names(call, user)?.contains(name) {
            return Err(Fault::no_access(format!("Program {name} is referenced in other programs")));
        }
        if reference_checks::holds(call.db, user, object)? {
            let text = format!("{} {name} is still used in {} {}", noun(object.kind), noun(user.kind), user.name);
            return Err(Fault::new(400, "ExceptionResourceDeletionFailure", text));
        }
        if call.system.release.is_old() && object.kind == Kind::DataDefinition && selects_from(call, user, name)? {
            let text = format!("DDL source {name} could not be deleted");
            return Err(Fault::new(404, "ExceptionResourceNotFound", text));
        }
    }
    Ok(())
}

fn selects_from(call: &Call, view: &Object, name: &str) -> Outcome<bool> {
    let text = call.db.active_text(view, MAIN)?.filter(|_| view.kind == Kind::DataDefinition).unwrap_or_default();
    let tokens = tokenize(&text, Dialect::Cds).unwrap_or_default();
    Ok(tokens.windows(2).any(|pair| (pair[0].is("FROM") || pair[0].is("JOIN")) && pair[1].is(name)))
}
