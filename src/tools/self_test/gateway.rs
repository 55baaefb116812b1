//! The probes of classic RFC. They call only SAP's own modules that read.

use serde_json::{Value, json};

use super::{SelfTest, at_least_one, expect, list, probe, text};
use crate::text::count;

impl SelfTest<'_> {
    pub async fn read_over_rfc(&mut self) {
        self.run(probe("RFC info", "RFC", json!({"op": "info"})), |result| {
            let system = text(result, "RFCSYSID");
            expect(!system.is_empty(), "the answer names no system").map(|()| format!("system {system}"))
        })
        .await;
        let describe = json!({"op": "describe", "target": "STFC_CONNECTION"});
        self.run(probe("RFC describe", "RFC", describe), |result| {
            let has_text = result.pointer("/inputSchema/properties/REQUTEXT").is_some();
            expect(has_text, "STFC_CONNECTION lacks its parameter REQUTEXT").map(|()| "STFC_CONNECTION".into())
        })
        .await;
        let search = json!({"op": "search", "target": "RFC_PING*", "top": 3});
        self.run(probe("RFC search", "RFC", search), at_least_one("items", "module")).await;
        let clients = probe("RFC table rows", "RFC", first_row("T000", "MANDT"));
        if self.run(clients, at_least_one("items", "row")).await.is_some() {
            self.read_an_idoc().await;
        }
    }

    async fn read_an_idoc(&mut self) {
        const STEP: &str = "IDoc";
        let rows = self.call("RFC", first_row("EDIDC", "DOCNUM")).await;
        match rows.and_then(|rows| Ok(list(&rows, "items")?.first().map(|row| row["DOCNUM"].clone()))) {
            Ok(Some(number)) => {
                let read = probe(STEP, "GetIDoc", json!({"number": number, "max_segments": 3}));
                self.run(read, |idoc| Ok(format!("read {}", count(list(idoc, "segments")?.len(), "segment")))).await;
            }
            Ok(None) => self.skip(STEP, "this client has no IDoc"),
            Err(error) => self.note(STEP, "RFC", Err(error)),
        }
    }
}

fn first_row(table: &str, field: &str) -> Value {
    json!({"op": "read_table", "target": table, "fields": [field], "top": 1})
}
