//! Works with transport requests: whether one is needed, creating and releasing.

use super::call::{ABAP_XML, Call, Reply, media_type};
use super::check::{Finding, report};
use super::organizer::{NAMESPACE, existing, header, root};
use crate::abap::kind::Kind;
use crate::sandbox::address::ROOT;
use crate::sandbox::clock;
use crate::sandbox::constants::CLIENT;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{Object, Request, TARGET, owner_name};
use crate::sandbox::xml::{self, Lookup, Xml};

const IGNORING_LOCKS: &str = "relwithignlock";

/// Whether a change needs a request, and which ones can take it.
pub fn check(call: &Call) -> Outcome<Reply> {
    call.require_content(&[ABAP_XML])?;
    let document = call.document()?;
    let asked = xml::root(&document, "abapxml", "abap")?;
    let address = call.mapped(asked.value("URI"))?;
    let (kind, name) = match address.kind.spec().owner {
        Some(owner) => (owner, owner_name(&address.name)),
        None if address.kind.is_in_group() => (Kind::FunctionGroup, address.group.as_str()),
        None => (address.kind, address.name.as_str()),
    };
    let package =
        call.db.find(kind, name)?.map_or_else(|| asked.value("DEVCLASS").to_uppercase(), |known| known.package);
    let data = Xml::new("DATA")
        .leaf("PGMID", "R3TR")
        .leaf("OBJECT", kind.spec().adt_type.get(..4).unwrap_or_default())
        .leaf("OBJECTNAME", name)
        .leaf("OPERATION", asked.value("OPERATION"))
        .leaf("DEVCLASS", &package)
        .leaf("URI", asked.value("URI"));
    let data = if kind == Kind::Package || call.db.find(Kind::Package, &package)?.is_some() {
        check_result(call, data, call.db.is_local(&package)?, call.db.holder(kind.spec().adt_type, name)?)?
    } else {
        let message =
            Xml::new("CTS_MESSAGE").leaf("SEVERITY", "E").leaf("TEXT", format!("Package {package} does not exist"));
        data.leaf("KORRFLAG", "X").leaf("RESULT", "E").leaf("RECORDING", "").child(message.within("MESSAGES"))
    };
    call.reply(ABAP_XML, &Xml::abap(data))
}

fn check_result(call: &Call, data: Xml, local: bool, holder: Option<Request>) -> Outcome<Xml> {
    let (mut candidates, mut locks) = (Xml::new("REQUESTS"), Xml::new("LOCKS"));
    let recording = !local && holder.is_none();
    for request in call.db.requests()? {
        if recording && request.is_open() && request.function == "K" && call.db.involves(&request, call.caller.user)? {
            candidates = candidates.child(row("REQ_HEADER", &request).within("CTS_REQUEST"));
        }
    }
    if let Some(holder) = holder {
        let tasks = call.db.tasks(&holder.number)?;
        let tasks = Xml::new("TASK_HEADERS").children(tasks.iter().map(|task| row("CTS_TASK_HEADER", task)));
        locks = locks.child(row("REQ_HEADER", &holder).within("LOCK_HOLDER").child(tasks).within("CTS_OBJECT_LOCK"));
    }
    Ok(data
        .leaf("KORRFLAG", if local { "" } else { "X" })
        .leaf("DLVUNIT", if local { "LOCAL" } else { "HOME" })
        .leaf("RESULT", "S")
        .leaf("RECORDING", if recording { "X" } else { "" })
        .leaf("MESSAGES", "")
        .child(candidates)
        .child(locks))
}

fn row(element: &'static str, request: &Request) -> Xml {
    let changed = clock::iso(request.stamp);
    let (date, time) = changed.trim_end_matches('Z').split_once('T').unwrap_or_default();
    Xml::new(element)
        .leaf("TRKORR", &request.number)
        .leaf("TRFUNCTION", &request.function)
        .leaf("TRSTATUS", &request.status)
        .leaf("TARSYSTEM", &request.target)
        .leaf("AS4USER", &request.owner)
        .leaf("AS4DATE", date)
        .leaf("AS4TIME", time)
        .leaf("AS4TEXT", &request.text)
        .leaf("CLIENT", CLIENT)
}

/// A workbench request whose target follows from a package.
pub fn create_for_package(call: &Call) -> Outcome<Reply> {
    call.require_content(&[ABAP_XML])?;
    let document = call.document()?;
    let asked = xml::root(&document, "abapxml", "abap")?;
    let name = asked.value("DEVCLASS").to_uppercase();
    let missing = || Fault::new(500, "ExceptionResourceCreationFailure", format!("Package \"{name}\" does not exist"));
    call.db.find(Kind::Package, &name)?.ok_or_else(missing)?;
    let target = if call.db.is_local(&name)? { "" } else { TARGET };
    let request = open_request(call, "K", target, asked.value("REQUEST_TEXT"))?;
    call.db.new_task(&request, call.caller.user)?;
    call.negotiate(&["text/plain"])?;
    Ok(Reply::text(format!("/com.sap.cts/object_record/{}", request.number)))
}

/// A request of any type, with the tasks that are listed.
pub fn create(call: &Call) -> Outcome<Reply> {
    require_current_release(call)?;
    let document = call.document()?;
    let asked =
        xml::root(&document, NAMESPACE, "root")?.first("request").ok_or_else(|| refused("No request is given"))?;
    let [function, target, text] = ["type", "target", "desc"].map(|name| asked.property(NAMESPACE, name));
    if !["K", "W", "T"].contains(&function) || !["", "LOCAL", TARGET].contains(&target) {
        return Err(refused(&format!("Request type \"{function}\" or target \"{target}\" does not exist")));
    }
    if function == "T" && target == "LOCAL" {
        return Err(refused("A transport of copies needs a target system"));
    }
    let request = open_request(call, function, if target == TARGET { TARGET } else { "" }, text)?;
    for task in asked.all("task") {
        call.db.new_task(&request, known_user(call, task.property(NAMESPACE, "owner"))?)?;
    }
    let created = root().attr("tm:useraction", "newrequest").child(header(&request));
    Ok(call.reply(&media_type("transportorganizer.v1"), &created)?.status(201))
}

fn open_request(call: &Call, function: &str, target: &str, text: &str) -> Outcome<Request> {
    if text.trim().is_empty() {
        return Err(refused("Enter a short description"));
    }
    call.db.new_request(function, target, call.caller.user, text, call.db.tick()?)
}

pub fn add_task(call: &Call, number: &str) -> Outcome<Reply> {
    let request = existing(call, number)?;
    if request.is_task() || !request.is_open() {
        return Err(refused(&format!("{number} is not a modifiable request")));
    }
    let document = call.document()?;
    let user = known_user(call, xml::root(&document, NAMESPACE, "root")?.property(NAMESPACE, "targetuser"))?;
    let task = call.db.new_task(&request, user)?;
    Ok(Reply::xml("application/xml", &root().attr("tm:targetuser", user).attr("tm:number", task.number)).status(201))
}

/// SAP answers alike whether or not the request ever existed.
pub fn delete(call: &Call, number: &str) -> Outcome<Reply> {
    let Some(request) = call.db.request(&number.to_uppercase())? else { return Ok(Reply::empty()) };
    for part in call.db.tasks(&request.number)?.iter().chain([&request]) {
        if !part.is_open() || call.db.entries(&part.number)?.iter().any(|entry| entry.locked) {
            return Err(refused(&format!("Request/task {} is released or contains locked objects", part.number)));
        }
        call.db.remove_request(part)?;
    }
    Ok(Reply::empty())
}

/// A refusal is reported inside a 200.
pub fn release(call: &Call, number: &str, action: &str) -> Outcome<Reply> {
    require_current_release(call)?;
    let request = existing(call, number)?;
    let uri = format!("{ROOT}cts/transportrequests/{}", request.number);
    let (status, text, findings) = match release_failure(call, &request, action)? {
        Some((status, text)) => {
            let findings = vec![Finding { uri: uri.clone(), text, severity: "E" }];
            (status, format!("Release of transport request/task {number} has failed. See Problems view"), findings)
        }
        None => {
            call.db.release(&request, call.caller.user, call.db.tick()?)?;
            ("released", format!("Transport request/task {number} was successfully released"), Vec::new())
        }
    };
    let report = report("transportrelease", &uri, status, &text, findings).namespace("chkrun", "adt/checkrun");
    let root = root().attr("tm:useraction", action).attr("tm:number", &request.number);
    call.reply(&media_type("transportorganizer.v1"), &root.child(report.within("tm:releasereports")))
}

/// The status and the reason with which a release fails.
fn release_failure(call: &Call, request: &Request, action: &str) -> Outcome<Option<(&'static str, String)>> {
    let number = &request.number;
    let waiting = call.db.tasks(number)?.into_iter().find(|task| task.is_open() && !task.is_unclassified());
    let reason = match waiting {
        _ if !request.is_open() => format!("Request/task {number} has already been released"),
        _ if request.is_unclassified() => format!("Task {number} is unclassified (it cannot be released)"),
        Some(task) => format!("Referencing task {} not yet released", task.number),
        None => {
            if let Some(object) = first_inactive(call, request)? {
                return Ok(Some(("abortrelinacobj", format!("Object {} is inactive", object.name))));
            }
            // The status is a question, and names the action that answers it.
            let held = first_held_elsewhere(call, request)?.filter(|_| action != IGNORING_LOCKS);
            return Ok(held.map(|name| (IGNORING_LOCKS, format!("Object {name} is locked in another request"))));
        }
    };
    Ok(Some(("abortrelapifail", reason)))
}

fn first_inactive(call: &Call, request: &Request) -> Outcome<Option<Object>> {
    for entry in call.db.entries(&request.number)? {
        for (object, only) in call.db.covered(&entry)? {
            if call.db.drafts(&object)?.iter().any(|(include, _)| only.is_none_or(|only| only == *include)) {
                return Ok(Some(object));
            }
        }
    }
    Ok(None)
}

fn first_held_elsewhere(call: &Call, request: &Request) -> Outcome<Option<String>> {
    for entry in call.db.entries(&request.number)?.into_iter().filter(|entry| !entry.locked) {
        if call.db.holder(&entry.adt_type, &entry.name)?.is_some_and(|holder| holder.number != request.number) {
            return Ok(Some(entry.name));
        }
    }
    Ok(None)
}

pub fn require_current_release(call: &Call) -> Outcome<()> {
    if call.system.release.is_old() { Err(refused("This user action is not supported")) } else { Ok(()) }
}

pub fn known_user<'a>(call: &Call, user: &'a str) -> Outcome<&'a str> {
    if call.system.release.users().contains(&user) {
        Ok(user)
    } else {
        Err(refused(&format!("User \"{user}\" does not exist")))
    }
}

pub fn refused(text: &str) -> Fault {
    Fault::new(400, "ADT_TM_COMMON_EXCEPTION", text)
}
