//! SAP keeps a function group's main program in step with its includes, and leaves that as a draft.

use super::call::Call;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{MAIN, Object, Source};

pub fn add_line(call: &Call, include: &Object, request: &str) -> Outcome<()> {
    rewrite(call, include, request, |text| format!("{}\r\n\r\nINCLUDE {}.", text.trim_end(), include.name))
}

pub fn comment_out_line(call: &Call, include: &Object, request: &str) -> Outcome<()> {
    let statement = format!("INCLUDE {}.", include.name);
    let comment = |line: &str| {
        let star = if line.trim_start().to_uppercase().starts_with(&statement) { "*" } else { "" };
        format!("{star}{line}")
    };
    rewrite(call, include, request, |text| text.split_inclusive('\n').map(comment).collect())
}

fn rewrite(call: &Call, include: &Object, request: &str, how: impl Fn(&str) -> String) -> Outcome<()> {
    let group = call.db.main_object(include)?;
    let old = call.db.newest(&group, MAIN)?.map(|source| source.text).unwrap_or_default();
    let text = how(&old);
    if text == old {
        return Ok(());
    }
    call.db.require_unlocked(&group, &call.system.process)?;
    let (stamp, author) = (call.db.tick()?, call.caller.user.into());
    call.db.save(&group, MAIN, &Source { active: false, stamp, author, request: request.into(), text })
}
