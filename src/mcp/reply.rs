//! An outcome or an error as an MCP result, small enough for clients to keep.

use rmcp::model::{CallToolResult, ContentBlock};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::access::ClientAccess;
use super::compact_reply;
use crate::error::Result;
use crate::tools::{MAX_RESULT_BYTES, Outcome, Page, compact};

/// What a paged tool may return. The rest of [`MAX_RESULT_BYTES`] is for escapes and the fields around the items.
pub const PAGE_BYTES: usize = 24_000;
const MAX_NOTES_BYTES: usize = 4000;
const CUT: &str = "PARTIAL: the result was too long and is cut; what is shown is not all of it. \
    Ask for less at once, or use `vsp call` in a terminal, which has no limit.";

pub fn result(access: &ClientAccess, outcome: Result<Outcome>) -> CallToolResult {
    match (outcome, access.is_compact()) {
        (Ok(outcome), true) => {
            let (text, notes) = compact_reply::of_outcome(&outcome);
            CallToolResult::success(vec![ContentBlock::text(in_one_block(text, notes))])
        }
        (Ok(outcome), false) => {
            let (blocks, json) = bounded(text_of(&outcome), outcome.json(), outcome.notes());
            with_blocks(blocks, json, false)
        }
        (Err(error), true) => {
            CallToolResult::error(vec![ContentBlock::text(error_text(compact_reply::of_error(&error)))])
        }
        (Err(error), false) => with_blocks(vec![error_text(error.to_string())], shrunk(error.to_json()).0, true),
    }
}

/// A short answer of the server's own, whose text says all that its JSON does.
pub fn status(access: &ClientAccess, text: String, json: Value) -> CallToolResult {
    match access.is_compact() {
        true => CallToolResult::success(vec![ContentBlock::text(text)]),
        false => with_blocks(vec![text], json, false),
    }
}

/// Notes follow the text, which is cut first so that they stay.
fn in_one_block(mut text: String, notes: Vec<String>) -> String {
    let statement = if cut(&mut text, MAX_RESULT_BYTES) { CUT } else { "" };
    compact::joined([statement, &text, &bounded_notes(notes)])
}

fn with_blocks(blocks: Vec<String>, json: Value, is_error: bool) -> CallToolResult {
    let mut result = CallToolResult::success(blocks.into_iter().map(ContentBlock::text).collect());
    result.structured_content = Some(json);
    result.is_error = Some(is_error);
    result
}

/// A part must not pass for the whole with a client that reads only the first block. A list stays valid JSON.
fn text_of(outcome: &Outcome) -> String {
    let text = outcome.output.text();
    match outcome.page {
        Some(page @ Page { unit, .. }) if unit == "lines" || !is_json(&text) => format!("{}\n{text}", page.describe()),
        _ => text,
    }
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

fn bounded(mut text: String, json: Value, notes: Vec<String>) -> (Vec<String>, Value) {
    let (json, mut is_cut) = shrunk(json);
    if cut(&mut text, MAX_RESULT_BYTES) {
        text = format!("{CUT}\n{text}");
        is_cut = true;
    }
    let mut notes = bounded_notes(notes);
    if is_cut {
        notes = format!("{CUT}\n{notes}").trim_end().into();
    }
    (if notes.is_empty() { vec![text] } else { vec![text, notes] }, json)
}

fn bounded_notes(notes: Vec<String>) -> String {
    let mut notes = notes.join("\n");
    if cut(&mut notes, MAX_NOTES_BYTES) {
        notes += "\n(Further notes are left out.)";
    }
    notes
}

/// An error's text starts with its code, so the statement goes last.
fn error_text(mut text: String) -> String {
    if cut(&mut text, MAX_RESULT_BYTES) { format!("{text}\n{CUT}") } else { text }
}

/// Cuts at a line end where there is one nearby, and says whether it cut.
fn cut(text: &mut String, max_bytes: usize) -> bool {
    if text.len() <= max_bytes {
        return false;
    }
    text.truncate(text.floor_char_boundary(max_bytes));
    text.truncate(text.rfind('\n').filter(|end| *end > max_bytes / 2).unwrap_or(text.len()));
    true
}

/// Shortens the largest members, so that small ones such as `success` and `changeId` survive.
fn shrunk(mut json: Value) -> (Value, bool) {
    let is_cut = size(&json) > MAX_RESULT_BYTES;
    if is_cut {
        shrink(&mut json, MAX_RESULT_BYTES - 2 * CUT.len());
        if let Value::Object(object) = &mut json {
            object.extend([("truncated".into(), true.into()), ("truncatedNote".into(), CUT.into())]);
        }
    }
    (json, is_cut)
}

fn size(value: &Value) -> usize {
    serde_json::to_vec(value).map_or(0, |bytes| bytes.len())
}

fn shrink(value: &mut Value, room: usize) {
    let whole = size(value);
    match value {
        _ if whole <= room => {}
        // Escapes make the JSON longer than the text, so the text is cut in proportion.
        Value::String(text) => drop(cut(text, (text.len() as u64 * room as u64 / whole as u64) as usize)),
        Value::Array(items) => {
            let mut left = room;
            let fitting =
                items.iter().take_while(|item| left.checked_sub(size(item) + 1).map(|rest| left = rest).is_some());
            let kept = fitting.count().max(1);
            items.truncate(kept);
            items.iter_mut().take(1).for_each(|first| shrink(first, room));
        }
        Value::Object(object) => {
            let mut members: Vec<_> = object.iter_mut().collect();
            members.sort_by_cached_key(|(_, member)| size(member));
            let (mut left, count) = (room, members.len());
            for (index, (key, member)) in members.into_iter().enumerate() {
                left = left.saturating_sub(key.len() + r#""":,"#.len());
                shrink(member, left / (count - index));
                left = left.saturating_sub(size(member));
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_oversized_result_keeps_its_small_fields_and_says_that_it_is_cut() {
        let whole = json!({
            "success": true, "diff": "\"ä\"\n".repeat(40_000), "changeId": 7,
            "objects": [{"name": "ZA", "messages": vec!["wrong"; 40_000]}, {"name": "ZB"}],
        });
        let (blocks, json) = bounded(whole.to_string(), whole, vec!["A note.".into()]);
        assert!(size(&json) <= MAX_RESULT_BYTES && size(&json) > MAX_RESULT_BYTES / 2, "{}", size(&json));
        assert_eq!([&json["success"], &json["truncated"]], [true, true]);
        assert_eq!((&json["changeId"], &json["objects"][0]["name"]), (&json!(7), &json!("ZA")));
        assert!(blocks[0].starts_with("PARTIAL: ") && blocks[0].len() <= MAX_RESULT_BYTES + CUT.len() + 1);
        assert_eq!(blocks[1], format!("{CUT}\nA note."));
    }

    #[test]
    fn a_small_result_is_untouched() {
        assert_eq!(bounded("a".into(), json!({"a": 1}), Vec::new()), (vec!["a".to_owned()], json!({"a": 1})));
    }
}
