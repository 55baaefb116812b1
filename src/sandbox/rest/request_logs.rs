//! The action log and the transport log of a request. Their frame is SAP's, and their words are the sandbox's.

use super::call::{Call, Reply, media_type};
use super::organizer::existing;
use crate::sandbox::clock::{self, Stamp};
use crate::sandbox::fault::Outcome;
use crate::sandbox::xml::Xml;

pub fn actions(call: &Call, number: &str) -> Outcome<Reply> {
    log(call, call.db.actions(&existing(call, number)?)?)
}

/// Nothing imports what the sandbox exports.
pub fn transports(call: &Call, number: &str) -> Outcome<Reply> {
    let request = existing(call, number)?;
    let is_exported = !request.is_open() && !request.target.is_empty();
    let export =
        is_exported.then(|| (request.stamp, format!("Export for {} ended with return code 0", request.target)));
    log(call, Vec::from_iter(export))
}

fn log(call: &Call, lines: Vec<(Stamp, String)>) -> Outcome<Reply> {
    let entries = lines.into_iter().zip(1..).map(|((stamp, text), id): (_, u32)| {
        let text = Xml::new("log:messageText").attr("key", "").text(format!("{} {text}", clock::iso(stamp)));
        let entry = Xml::new("log:entry").attr("id", format!("{id:06}")).attr("severity", "information");
        entry.child(text.within("log:message"))
    });
    call.reply(&media_type("logs"), &Xml::new("log:log").namespace("log", "adt/logs/").children(entries))
}
