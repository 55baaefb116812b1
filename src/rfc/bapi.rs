//! The BAPI conventions: a failure stands in RETURN, and changes last only after a commit.

use std::time::Duration;

use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::{Outputs, RfcError, Session, text_of};
use crate::error::{Code, Error, Result};
use crate::policy::{FunctionCall, Permit};

const COMMIT: &str = "BAPI_TRANSACTION_COMMIT";
/// A step that was sent usually ends within this time, and its outcome is then known.
const WAIT_AFTER_CANCEL: Duration = Duration::from_secs(5);

/// The messages of type E or A in RETURN, which is a structure or a table.
fn failures(returned: &Value) -> Vec<String> {
    let messages = returned.as_array().map_or(std::slice::from_ref(returned), Vec::as_slice);
    let failed = messages.iter().filter(|message| matches!(message["TYPE"].as_str(), Some("E" | "A")));
    failed
        .map(|message| match text_of(message, "MESSAGE") {
            text if text.is_empty() => format!("message {} {}", text_of(message, "ID"), text_of(message, "NUMBER")),
            text => text,
        })
        .collect()
}

/// Fails if RETURN holds an error.
pub fn check(function: &str, returned: &Value) -> Result<()> {
    match failures(returned).as_slice() {
        [] => Ok(()),
        texts => {
            Err(Error::sap(format!("{function} returned an error: {}", texts.join("; "))).detail("RETURN", returned))
        }
    }
}

/// Calls a BAPI that vsp itself chose, and checks its RETURN.
pub async fn call(session: &mut Session, function: &str, arguments: &Value) -> Result<Outputs> {
    let outputs = session.call(function, arguments).await?;
    check(function, &outputs.get("RETURN")?)?;
    Ok(outputs)
}

/// Like [`call`], for a step after whose lost reply nobody can say what `subject` has become.
pub async fn call_irreversible(
    session: &mut Session,
    function: &str,
    arguments: &Value,
    subject: &str,
    cancel: &CancellationToken,
) -> Result<()> {
    let prepared = session.prepare_standard(function, arguments).await?.slow();
    let given_up = async {
        cancel.cancelled().await;
        tokio::time::sleep(WAIT_AFTER_CANCEL).await;
    };
    let returned = tokio::select! {
        sent = session.send(prepared) => sent.and_then(|outputs| outputs.get("RETURN")),
        () = given_up => Err(RfcError::Network("the call was cancelled".into())),
    };
    check(function, &returned.map_err(|error| uncertain_if_lost(error, subject))?)
}

pub async fn commit(session: &mut Session, _: &Permit<FunctionCall>, cancel: &CancellationToken) -> Result<()> {
    call_irreversible(session, COMMIT, &json!({"WAIT": "X"}), "the commit was sent", cancel).await
}

/// `sent` says what was sent, as in "Z_POST was sent".
pub fn uncertain_if_lost(error: RfcError, sent: &str) -> Error {
    if !error.is_reply_lost() {
        return error.into();
    }
    let cause = Error::from(error).message;
    Error::new(Code::OutcomeUncertain, format!("{sent}, and its outcome is unknown: {cause}"))
        .hint("It may have run, so vsp does not repeat it. Check its effect in SAP before you try again.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_errors_and_aborts_fail_in_a_structure_or_a_table() {
        let message = |severity, text| json!({"TYPE": severity, "ID": "ZZ", "NUMBER": "007", "MESSAGE": text});
        assert_eq!(failures(&message("E", "no stock")), ["no stock"]);
        assert_eq!(failures(&json!([message("W", "late"), message("A", ""), message("S", "")])), ["message ZZ 007"]);
        assert!(failures(&Value::Null).is_empty() && failures(&json!(4)).is_empty());
    }
}
