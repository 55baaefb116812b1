//! Changes a request or task: its entries, type, owner or header. As in SAP, nobody asks whose it is.

use roxmltree::Node;

use super::call::{Call, Reply, media_type};
use super::organizer::{NAMESPACE, existing, header, root};
use super::transport::{known_user, refused, require_current_release};
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{Entry, Request};
use crate::sandbox::xml::{self, Lookup};

pub fn act(call: &Call, number: &str) -> Outcome<Reply> {
    require_current_release(call)?;
    call.require_content(&["text/plain", &media_type("transportorganizer.v1")])?;
    let mut request = existing(call, number)?;
    if !request.is_open() {
        return Err(refused(&format!("Request/task {} has already been released", request.number)));
    }
    let document = call.document()?;
    let asked = xml::root(&document, NAMESPACE, "root")?;
    let property = |element, name| asked.first(element).map_or("", |node| node.property(NAMESPACE, name));
    let action = asked.property(NAMESPACE, "useraction");
    match action {
        "addobject" => asked.all("abap_object").try_for_each(|object| add(call, &request, object))?,
        "removeobject" => asked.all("abap_object").try_for_each(|object| remove(call, &request, object))?,
        "changetasktype" => match property("task", "type") {
            function @ ("S" | "R" | "X") if request.is_task() => request.function = function.into(),
            other => return Err(refused(&format!("{} cannot get the task type \"{other}\"", request.number))),
        },
        "changeowner" => request.owner = known_user(call, asked.property(NAMESPACE, "targetuser"))?.into(),
        // Any other action saves the whole header, with whatever it leaves out.
        _ => {
            (request.text, request.target) = (property("request", "desc").into(), property("request", "target").into())
        }
    }
    call.db.update_request(&request)?;
    call.reply(&media_type("transportorganizer.v1"), &root().attr("tm:useraction", action).child(header(&request)))
}

fn key<'a>(object: Node<'a, '_>) -> [&'a str; 3] {
    ["pgmid", "type", "name"].map(|name| object.property(NAMESPACE, name))
}

/// A task takes only what it can lock. A request also takes what is held elsewhere, and copies lock nothing.
fn add(call: &Call, request: &Request, object: Node) -> Outcome<()> {
    let label = key(object).join(" ");
    let failed = || refused(&format!("{label} could not be added to {}", request.number)).key(&["SCTS_ADT_MSG", "009"]);
    let entry = call.db.entry_for(key(object))?.ok_or_else(failed)?;
    let home = call.db.named(&entry.name)?.into_iter().find(|object| object.adt_type() == entry.adt_type);
    let is_held_elsewhere = call
        .db
        .holder(&entry.adt_type, &entry.name)?
        .is_some_and(|holder| ![&request.number, &request.parent].contains(&&holder.number));
    if request.is_unclassified()
        || (request.is_task() && is_held_elsewhere)
        || call.db.is_local(&home.ok_or_else(failed)?.package)?
    {
        return Err(failed());
    }
    call.db.add_entry(&request.number, &Entry { locked: !is_held_elsewhere && request.function != "T", ..entry })?;
    call.db.log_action(request, call.db.tick()?, &format!("{} added {label}", call.caller.user))
}

/// Without the right position in this very request or task, nothing happens, and nothing says so.
fn remove(call: &Call, request: &Request, object: Node) -> Outcome<()> {
    let position = object.property(NAMESPACE, "position").parse();
    let is_it = |entry: &Entry| entry.key() == key(object) && position == Ok(entry.position);
    let Some(entry) = call.db.entries(&request.number)?.into_iter().find(is_it) else { return Ok(()) };
    call.db.remove_entry(&request.number, &entry)?;
    let text = format!("{} deleted following object {}", call.caller.user, entry.key().join(" "));
    call.db.log_action(request, call.db.tick()?, &text)
}
