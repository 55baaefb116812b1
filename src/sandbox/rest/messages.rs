//! Locks on single messages. Removing a message needs one, and adding or changing does not.

use roxmltree::Node;

use super::call::{Call, Reply};
use super::locking::{granted, is_own, new_handle, not_locked, require_changeable};
use crate::abap::kind::Kind;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{MessageLock, Object};
use crate::sandbox::xml::Lookup;

pub fn act(call: &Call, class: &Object, number: &str) -> Outcome<Reply> {
    match call.required("_action")?.as_str() {
        "LOCK_MSG" => lock(call, class, number),
        // The body lists the messages, as in `[001, 002]`.
        "UNLOCK_ALL" => {
            let context = call.caller.context.map_or("", |context| &context.id);
            let mut numbers = call.text()?.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
            numbers.try_for_each(|number| call.db.unlock_message(&class.name, number, context))?;
            Ok(Reply::empty())
        }
        other => Err(Fault::invalid(format!("Action {other} is not supported"))),
    }
}

fn lock(call: &Call, class: &Object, number: &str) -> Outcome<Reply> {
    call.required("accessMode")?;
    if !call.db.lock_on(class, &call.system.process)?.is_some_and(|lock| is_own(call, &lock.context)) {
        require_changeable(call, class)?;
    }
    if let Some(held) = call.db.message_locks(&class.name)?.iter().find(|held| held.number == number) {
        return Err(Fault::being_edited(&held.user, &format!("{} {number}", class.name)));
    }
    let handle = new_handle(call);
    if let Some(context) = call.caller.context {
        let (user, context) = (call.caller.user.into(), context.id.clone());
        call.db
            .lock_message(&class.name, &MessageLock { number: number.into(), handle: handle.clone(), user, context })?;
    }
    granted(call, class, handle)
}

/// Each message that a PUT removes, or sends with a handle, must be locked by that handle.
pub fn require_handles(call: &Call, object: &Object, root: Node) -> Outcome<()> {
    let held = call.db.message_locks(&object.name)?;
    for message in root.children().filter(|_| object.kind == Kind::MessageClass) {
        let [number, handle] = ["msgno", "lockhandle"].map(|name| message.property("adt/MessageClass", name));
        let fits = |lock: &MessageLock| lock.number == number && lock.handle == handle && is_own(call, &lock.context);
        if (message.tag_name().name() == "deletedmessages" || !handle.is_empty()) && !held.iter().any(fits) {
            return Err(not_locked("MESSAGE", &format!("{} {number}", object.name), handle));
        }
    }
    Ok(())
}
