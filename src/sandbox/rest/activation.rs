//! Activates objects together or not at all, and lists those that wait for it.

use std::collections::BTreeMap;

use super::call::{Call, Reply, media_type};
use super::check::{Finding, findings, stored_texts};
use super::derivation::publish;
use super::engine_check;
use crate::abap::kind::Kind;
use crate::sandbox::address::{ROOT, named_uri, noun, pointer, source_uri, uri};
use crate::sandbox::export::Overlay;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{MAIN, Object};
use crate::sandbox::xml::{self, Lookup, Xml};
use crate::sandbox::{json_kinds, reference_checks};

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
    settle_dependents(call, &mut wanted)?;
    wanted.values().try_for_each(|object| call.db.require_unlocked(object, &call.system.process))?;
    let inactive = with_drafts(call, wanted.values())?;
    if errors.is_empty() && call.parameter("preauditRequested").as_deref() == Some("true") {
        let related = related_drafts(call, &wanted)?;
        if !related.is_empty() {
            return Ok(Reply::xml("application/xml", &entries(call, inactive.into_iter().chain(related.values()))?));
        }
    }
    let mut warnings = Vec::new();
    for (object, finding) in check(call, &inactive)? {
        let list = if finding.is_error() { &mut errors } else { &mut warnings };
        list.push(message(object.kind, &object.name, &finding));
    }
    for object in wanted.values().filter(|_| !inactive.is_empty()) {
        let finding = obstacle(call, object, &wanted)?.map(|text| Finding::at_start(object, text));
        errors.extend(finding.map(|finding| message(object.kind, &object.name, &finding)));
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

/// The engine sees all drafts of the set together.
fn check(call: &Call, objects: &[&Object]) -> Outcome<Vec<(Object, Finding)>> {
    let (mut all, mut passed) = (Vec::new(), Vec::new());
    for &object in objects {
        let own = findings(call, object, &stored_texts(call, object, false)?)?;
        passed.extend((!own.iter().any(Finding::is_error)).then_some(object));
        all.extend(own.into_iter().map(|finding| (object.clone(), finding)));
    }
    let overlay = Overlay::with_drafts(objects.iter().map(|object| object.id).collect());
    all.extend(engine_check::findings(call, &passed, &overlay)?);
    Ok(all)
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

/// Dependent objects are activated only together with their owner. A table takes its settings along unasked.
fn settle_dependents(call: &Call, wanted: &mut Set) -> Outcome<()> {
    for object in wanted.clone().into_values() {
        if object.kind.spec().owner.is_some() && !wanted.contains_key(&call.db.main_object(&object)?.id) {
            wanted.remove(&object.id);
        } else if object.kind == Kind::Table
            && let Some(settings) = call.db.companion(&object)?
            && !call.db.drafts(&settings)?.is_empty()
        {
            wanted.insert(settings.id, settings);
        }
    }
    Ok(())
}

/// What stands against an object's activation beside faults in its own text.
fn obstacle(call: &Call, object: &Object, wanted: &Set) -> Outcome<Option<String>> {
    for index in call.db.indexes(object)?.iter().filter(|index| !wanted.contains_key(&index.id)) {
        let error = call.db.newest(index, MAIN)?.and_then(|source| json_kinds::error(index, &source.text));
        if error.is_some() {
            return Ok(error);
        }
    }
    let Some(draft) = call.db.newest(object, MAIN)?.filter(|source| !source.active) else { return Ok(None) };
    reference_checks::first_unmet(call.db, object, &draft.text, |target| wanted.contains_key(&target.id))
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
    Ok(Reply::xml(
        &chosen,
        &if chosen == rich { entries(call, objects.iter())? } else { crate::sandbox::address::references(objects) },
    ))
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
        let parts = drafts.iter().filter(|(include, _)| *include != MAIN && object.kind == Kind::Class).map(
            |(include, draft)| {
                let part =
                    pointer("ioc:ref", &source_uri(object, include), &format!("CLAS/OCN/{include}"), &object.name);
                (part.attr("adtcore:parentUri", uri(object)), draft)
            },
        );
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
