//! A search help.

use serde_json::{Value, json};

use super::json::{self, is_set, word};
use super::records::Records;
use crate::error::Result;
use crate::xml::Tree;

const DIALOGS: &[(&str, &str)] = &[("D", "displayImmediately"), ("C", "restrictValues"), ("A", "dependsOnValues")];

pub async fn text(records: &Records<'_>) -> Result<String> {
    let columns = "ISSIMPLE SELMETHOD TEXTTAB SELMEXIT HOTKEY DIALOGTYPE";
    let head = records.described_head(["DD30L", "DD30T"], columns).await?;
    let columns = "FLPOSITION FIELDNAME ROLLNAME SHLPINPUT SHLPOUTPUT SHLPSELPOS SHLPLISPOS SHLPSELDIS DEFAULTVAL";
    let parameters = records.list("DD32S", columns).await?;
    let is_elementary = is_set(&head, "ISSIMPLE");
    let content = json!({
        "generalInformation": {
            "searchHelpType": if is_elementary { "elementary" } else { "collective" },
            "selectionMethod": head.value("SELMETHOD"),
            "textTable": head.value("TEXTTAB"),
            "dialogType": word(DIALOGS, head.value("DIALOGTYPE")),
            "exit": head.value("SELMEXIT"),
            "hotKey": head.value("HOTKEY"),
        },
        "parameters": parameters.iter().map(parameter).collect::<Value>(),
        "includedSearchHelps": if is_elementary { Value::Null } else { included(records).await? },
    });
    Ok(json::text(records, head.value("DDTEXT"), content))
}

fn parameter(row: &Tree) -> Value {
    let position = |column| row.value(column).parse::<u32>().ok();
    json!({
        "name": row.value("FIELDNAME"),
        "dataElement": row.value("ROLLNAME"),
        "isImport": is_set(row, "SHLPINPUT"),
        "isExport": is_set(row, "SHLPOUTPUT"),
        "listPosition": position("SHLPLISPOS"),
        "selectionPosition": position("SHLPSELPOS"),
        "isDisplayOnly": is_set(row, "SHLPSELDIS"),
        "defaultValue": row.value("DEFAULTVAL"),
    })
}

async fn included(records: &Records<'_>) -> Result<Value> {
    let helps = records.list("DD31S", "SHPOSITION SUBSHLP HIDEFLAG").await?;
    let assignments = records.list("DD33S", "FIELDNAME SUBSHLP SUBFIELD").await?;
    let help = |help: &Tree| {
        let own = assignments.iter().filter(|row| row.value("SUBSHLP") == help.value("SUBSHLP"));
        let own =
            own.map(|row| json!({"parameter": row.value("FIELDNAME"), "includedParameter": row.value("SUBFIELD")}));
        json!({"name": help.value("SUBSHLP"), "isHidden": is_set(help, "HIDEFLAG"), "assignments": own.collect::<Value>()})
    };
    Ok(helps.iter().map(help).collect())
}
