//! What `--compact` says of an outcome or an error: everything once.

use std::collections::HashSet;

use serde_json::Value;

use crate::error::Error;
use crate::tools::{Outcome, Page, compact};

/// An error's details that its text puts in other words, or that no next step depends on.
const LEFT_OUT: &[&str] = &[
    "activation",
    "cause",
    "conflicts",
    "kinds",
    "notRestorable",
    "objectUrl",
    "objects",
    "openTransports",
    "sapType",
    "sent",
    "status",
    "success",
    "syntaxErrors",
    "matchCount",
];

/// The text, which starts by saying which part it is, and the notes that it does not hold already.
pub fn of_outcome(outcome: &Outcome) -> (String, Vec<String>) {
    let text = outcome.output.compact();
    let mut seen = HashSet::new();
    let notes = outcome.output.notes().iter().filter(|note| !text.contains(note.as_str()) && seen.insert(*note));
    let notes: Vec<_> = notes.map(|note| format!("Note: {note}")).collect();
    let page = outcome.page.as_ref().map(Page::describe).unwrap_or_default();
    // Some clients show an empty text as a failure.
    let text = if text.is_empty() && page.is_empty() { "(empty)".into() } else { compact::joined([page, text]) };
    (text, notes)
}

/// The code, the message and the hint, and then the details that these do not give.
pub fn of_error(error: &Error) -> String {
    let (text, mut json) = (error.to_string(), error.to_json());
    if let Value::Object(details) = &mut json {
        details.retain(|name, value| !LEFT_OUT.contains(&name.as_str()) && !is_said(value, &text));
        // `compact::of` leaves out what has this name.
        if let Some(notes) = details.shift_remove("notes") {
            details.insert("Note".into(), notes);
        }
    }
    compact::joined([text, compact::of(json)])
}

fn is_said(value: &Value, text: &str) -> bool {
    match value {
        Value::String(word) => text.contains(word.as_str()),
        Value::Number(number) => text.split(|c: char| !c.is_alphanumeric()).any(|word| word == number.to_string()),
        Value::Array(items) => items.iter().all(|item| is_said(item, text)),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_keeps_the_details_that_its_text_lacks() {
        let error = Error::sap("the job 17 of ANNA failed").hint("Ask again.").answered(500);
        let error = error.detail("user", "ANNA").detail("job", 17).detail("step", 1).detail("notes", ["A gap."]);
        assert_eq!(of_error(&error), "SAP_ERROR: the job 17 of ANNA failed\nAsk again.\nstep: 1\nNote: A gap.");
    }
}
