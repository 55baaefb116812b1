//! Activates objects together or not at all, and lists those that wait for it.

use std::collections::BTreeMap;

use super::address::{ROOT, named_uri, noun, pointer, references, source_uri, uri};
use super::call::{Call, Reply, media_type};
use super::check::{Finding, findings, stored_texts};
use crate::abap::kind::Kind;
use crate::sandbox::ddl;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{MAIN, Object};
use crate::sandbox::xml::{self, Lookup, Xml};
use crate::sandbox::xml_kinds;

type Set = BTreeMap<i64, Object>;

pub fn activate(call: &Call) -> Outcome<Reply> {
    call.required("method")?;
    let document = call.document()?;
    let (mut wanted, mut errors) = (Set::new(), Vec::new());
    for item in xml::root(&document, "adt/core", "objectReferences")?.all("objectReference") {
        let address = call.mapped(item.core("uri"))?;
        match call.find(&address)? {
            Some(object) => drop(wanted.insert(object.id, object)),
            None => {
                let finding = Finding { uri: item.core("uri").into(), text: address.missing().message, severity: "E" };
                errors.push(message(address.kind, &address.name, &finding));
            }
        }
    }
    wanted.values().try_for_each(|object| call.db.require_unlocked(object, &call.system.process))?;
    let inactive = with_drafts(call, wanted.values())?;
    if errors.is_empty() && call.parameter("preauditRequested").as_deref() == Some("true") {
        let related = related_drafts(call, &wanted)?;
        if !related.is_empty() {
            return Ok(Reply::xml("application/xml", &entries(call, inactive.into_iter().chain(related.values()))?));
        }
    }
    let mut warnings = Vec::new();
    for &object in &inactive {
        for finding in findings(call, object, stored_texts(call, object, false)?)? {
            let list = if finding.severity == "E" { &mut errors } else { &mut warnings };
            list.push(message(object.kind, &object.name, &finding));
        }
    }
    let executed = errors.is_empty() && !inactive.is_empty();
    if executed {
        publish(call, &inactive)?;
    }
    if errors.is_empty() && call.system.release.is_old() {
        return Ok(Reply::empty());
    }
    let properties = Xml::new("chkl:properties")
        .flag("checkExecuted", !inactive.is_empty())
        .flag("activationExecuted", executed)
        .flag("generationExecuted", errors.is_empty());
    let messages = Xml::new("chkl:messages").namespace("chkl", "abapxml/checklist").child(properties).children(errors);
    Ok(Reply::xml("application/xml", &messages.children(warnings)))
}

fn with_drafts<'a>(call: &Call, objects: impl Iterator<Item = &'a Object>) -> Outcome<Vec<&'a Object>> {
    let kept = objects.map(|object| Ok((!call.db.drafts(object)?.is_empty()).then_some(object)));
    kept.filter_map(Result::transpose).collect()
}

/// The caller's other drafts in the function groups that are being activated.
fn related_drafts(call: &Call, wanted: &Set) -> Outcome<Set> {
    let group_of = |object: &Object| match object.kind {
        Kind::FunctionGroup => Some(object.name.clone()),
        kind => kind.is_in_group().then(|| object.parent.clone()),
    };
    // An include is activated by itself, which leaves the main program's draft as it is.
    let groups: Vec<_> =
        wanted.values().filter(|object| object.kind != Kind::GroupInclude).filter_map(group_of).collect();
    let drafts = if groups.is_empty() { Vec::new() } else { call.db.with_drafts_of(call.caller.user)? };
    let related = drafts.into_iter().filter(|other| group_of(other).is_some_and(|group| groups.contains(&group)));
    Ok(related.filter(|other| !wanted.contains_key(&other.id)).map(|other| (other.id, other)).collect())
}

fn publish(call: &Call, objects: &[&Object]) -> Outcome<()> {
    let stamp = call.db.tick()?;
    objects.iter().try_for_each(|object| call.db.publish(object, stamp))?;
    let has_fields = |object: &Object| matches!(object.kind, Kind::Table | Kind::Structure);
    let mut changed = Vec::new();
    for &object in objects.iter().filter(|object| has_fields(object) || !object.kind.has_source()) {
        let text = call.db.active_text(object, MAIN)?.unwrap_or_default();
        let activated = match xml_kinds::of(object.kind) {
            Some(kind) => kind.activated(call.db, object, &text)?,
            // A table's description is its label.
            None => Object { description: ddl::label(&text).unwrap_or(object.description.clone()), ..object.clone() },
        };
        call.db.update(&activated)?;
        changed.push(activated);
    }
    // A table also changes with the types, tables and structures that it uses.
    let affected = call.db.with_users(changed, |user, _| Ok(has_fields(user)))?;
    affected.iter().try_for_each(|object| call.db.adjust_rows(&object.name))
}

/// `line` is an ordinal, as in SAP: the position is in `href`.
fn message(kind: Kind, name: &str, finding: &Finding) -> Xml {
    Xml::new("msg")
        .attr("objDescr", format!("{} {name}", noun(kind)))
        .attr("type", finding.severity)
        .attr("line", "1")
        .attr("href", &finding.uri)
        .flag("forceSupported", false)
        .child(Xml::new("shortText").leaf("txt", &finding.text))
}

/// One user's inactive objects: the caller's unless `USERNAME` names another.
pub fn list_inactive(call: &Call) -> Outcome<Reply> {
    let objects = call.db.with_drafts_of(&call.parameter("USERNAME").unwrap_or_else(|| call.caller.user.into()))?;
    let (rich, flat) = (media_type("inactivectsobjects.v1"), "application/xml");
    let chosen = if call.system.release.is_old() { call.negotiate(&[flat])? } else { call.negotiate(&[&rich, flat])? };
    Ok(Reply::xml(&chosen, &if chosen == rich { entries(call, objects.iter())? } else { references(objects) }))
}

/// An entry for each object, and one more for each inactive include of a class.
fn entries<'a>(call: &Call, objects: impl Iterator<Item = &'a Object>) -> Outcome<Xml> {
    let mut list = Xml::new("ioc:inactiveObjects").namespace("ioc", "abapxml/inactiveCtsObjects").with_core();
    for object in objects {
        let drafts = call.db.drafts(object)?;
        let Some((_, latest)) = drafts.iter().max_by_key(|(_, draft)| draft.stamp) else { continue };
        let group =
            if object.kind.is_in_group() { named_uri(Kind::FunctionGroup, &object.parent) } else { String::new() };
        let whole = pointer("ioc:ref", &uri(object), object.adt_type(), &object.name)
            .optional("adtcore:description", &object.description)
            .optional("adtcore:parentUri", &group);
        let parts = drafts.iter().filter(|(include, _)| *include != MAIN).map(|(include, draft)| {
            let part = pointer("ioc:ref", &source_uri(object, include), &format!("CLAS/OCN/{include}"), &object.name);
            (part.attr("adtcore:parentUri", uri(object)), draft)
        });
        for (target, draft) in [(whole, latest)].into_iter().chain(parts) {
            let transport = call.db.request(&draft.request)?.map_or_else(
                || Xml::new("ioc:transport"),
                |request| {
                    let uri = format!("{ROOT}cts/transportrequests/{}", request.number);
                    let target =
                        pointer("ioc:ref", &uri, "/RQ", &request.number).attr("adtcore:description", request.text);
                    target.within("ioc:transport").attr("ioc:user", request.owner).flag("ioc:linked", true)
                },
            );
            let item = target.within("ioc:object").attr("ioc:user", &draft.author).flag("ioc:deleted", false);
            list = list.child(item.within("ioc:entry").child(transport));
        }
    }
    Ok(list)
}
