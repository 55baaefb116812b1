//! A transaction, with the names of SAP's ABAP file format.

use serde_json::{Value, json};

use super::json::{self, word};
use super::records::Records;
use crate::error::Result;
use crate::xml::Tree;

/// A bit in the first hex digit of CINFO, which is all that RFC_READ_TABLE gives on old releases.
const REPORT: u32 = 8;
/// The transaction that runs a method within the transaction service.
const OBJECT_SERVICES: &str = "OS_APPLICATION";
const UPDATE_MODES: &[(&str, &str)] = &[("U", "asynchronous"), ("S", "synchronous"), ("L", "local")];

pub async fn text(records: &Records<'_>) -> Result<String> {
    let head = records.head("TSTC", "PGMNA DYPNO CINFO").await?;
    let texts = records.texts("TSTCT", "SPRSL", "TTEXT").await?;
    let calls = records.list("TSTCP", "PARAM").await?;
    let interfaces = records.list("TSTCC", "S_WEBGUI S_PLATIN S_WIN32").await?;
    let (kind, start) = start(&head, calls.first().map_or("", |call| call.value("PARAM")));
    let content = json!({
        "generalInformation": {"transactionType": kind, kind: start},
        "userInterface": {"uiAttributes": interfaces.first().map(interface)},
    });
    Ok(json::text(records, texts.first().map_or("", |text| text.value("TTEXT")), content))
}

fn interface(row: &Tree) -> Value {
    let mode = |column| row.value(column).is_empty().then_some("notSupported");
    json!({"webguiMode": mode("S_WEBGUI"), "platinMode": mode("S_PLATIN"), "win32Mode": mode("S_WIN32")})
}

/// The type of transaction, and what it starts. The first character of `call` tells how to read the rest.
fn start(head: &Tree, call: &str) -> (&'static str, Value) {
    let (program, screen) = (head.value("PGMNA"), Some(head.value("DYPNO")).filter(|screen| *screen != "0000"));
    let flags = head.value("CINFO").chars().next().and_then(|digit| digit.to_digit(16)).unwrap_or(0);
    if flags & REPORT != 0 {
        return ("reportTransaction", json!({"reportName": program, "reportDynnr": screen, "reportVariantName": call}));
    }
    if call.starts_with('\\') {
        let parts = assignments(call, '\\');
        let [program, class, method] = ["PROGRAM", "CLASS", "METHOD"].map(|name| value_of(&parts, name));
        let is_local = !program.is_empty();
        let start = json!({"localInProgramIndi": is_local, "classProgramName": program, "className": class, "methodName": method});
        return ("ooTransaction", start);
    }
    let (target, rest) = call.split_once(' ').unwrap_or((call, ""));
    if let Some(parent) = target.strip_prefix('@') {
        let is_for_all_clients = parent.starts_with('@');
        let variant = if is_for_all_clients { "transactionCiVariantName" } else { "transactionVariantName" };
        let parent = parent.trim_start_matches('@');
        let start =
            json!({"varParentTransactionCode": parent, "transactionVariantCiIndi": is_for_all_clients, variant: rest});
        return ("variantTransaction", start);
    }
    match target.strip_prefix('/').and_then(|target| target.split_at_checked(1)) {
        Some((_, OBJECT_SERVICES)) => {
            let parts = assignments(rest, ';');
            let [class, method, mode] = ["CLASS", "METHOD", "UPDATE_MODE"].map(|name| value_of(&parts, name));
            let mode = word(UPDATE_MODES, mode);
            let start =
                json!({"className": class, "methodName": method, "ooTransactionModelIndi": true, "updateMode": mode});
            ("ooTransaction", start)
        }
        Some((mark, parent)) => {
            let shown = (mark != "*").then_some("show");
            let start = json!({"parParentTransactionCode": parent, "skipInitialScreenMode": shown, "parameterValues": values(rest)});
            ("parameterTransaction", start)
        }
        None if call.is_empty() => ("dialogTransaction", json!({"programName": program, "programDynnr": screen})),
        // SAP's format has no place for a parameter transaction that starts a screen.
        None => {
            let start = json!({"programName": program, "programDynnr": screen, "parameterValues": values(call)});
            ("parameterTransaction", start)
        }
    }
}

fn assignments(text: &str, separator: char) -> Vec<(&str, &str)> {
    let pairs = text.split(separator).filter_map(|pair| pair.split_once('='));
    pairs.map(|(name, value)| (name.trim(), value.trim())).collect()
}

fn value_of<'a>(assignments: &[(&str, &'a str)], name: &str) -> &'a str {
    assignments.iter().find(|(other, _)| *other == name).map_or("", |(_, value)| value)
}

fn values(text: &str) -> Value {
    let pairs = assignments(text, ';').into_iter();
    pairs.map(|(name, value)| json!({"parameterName": name, "parameterValue": value})).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_and_the_call_tell_what_a_transaction_starts() {
        for (flags, call, kind, field, value) in [
            ("00", "", "dialog", "/programDynnr", "0100"),
            ("9", "DAILY", "report", "/reportVariantName", "DAILY"),
            ("08", r"\PROGRAM=ZP\CLASS=LCL\METHOD=RUN", "oo", "/classProgramName", "ZP"),
            ("02", "/*OS_APPLICATION CLASS=ZCL;METHOD=RUN;UPDATE_MODE=U;", "oo", "/updateMode", "asynchronous"),
            ("02", "/*SM30 VIEWNAME=ZV;UPDATE=X;", "parameter", "/parameterValues/1/parameterName", "UPDATE"),
            ("02", "/NSE16", "parameter", "/skipInitialScreenMode", "show"),
            ("02", "A=1", "parameter", "/programName", "ZMAIN"),
            ("02", "@@VA01 ZSHORT", "variant", "/transactionCiVariantName", "ZSHORT"),
            ("", "/é", "parameter", "/programName", "ZMAIN"),
        ] {
            let head = Tree::record("TSTC", &[("PGMNA", "ZMAIN"), ("DYPNO", "0100"), ("CINFO", flags)]);
            let (found, start) = start(&head, call);
            assert_eq!((found, start.pointer(field)), (&*format!("{kind}Transaction"), Some(&json!(value))), "{call}");
        }
    }
}
