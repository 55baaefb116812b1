//! The probes of classic RFC. They call only SAP's own modules that read.

use serde_json::{Value, json};

use super::{Probe, SelfTest, any_number, at_least_one, expect, expect_missing, list, probe, text};
use crate::error::Error;
use crate::text::count;

impl SelfTest<'_> {
    pub async fn read_over_rfc(&mut self) {
        self.run(probe("RFC info", "RFC", json!({"op": "info"})), |result| {
            let system = text(result, "RFCSYSID");
            expect(!system.is_empty(), "the answer names no system").map(|()| format!("system {system}"))
        })
        .await;
        self.run(describe("RFC describe", "STFC_CONNECTION"), |result| {
            let has_text = result.pointer("/inputSchema/properties/REQUTEXT").is_some();
            expect(has_text, "STFC_CONNECTION lacks its parameter REQUTEXT").map(|()| "STFC_CONNECTION".into())
        })
        .await;
        let search = json!({"op": "search", "target": "RFC_PING*", "top": 3});
        self.run(probe("RFC search", "RFC", search), at_least_one("items", "module")).await;
        self.check_interfaces().await;
        self.describe_a_missing_module().await;
        let clients = probe("RFC table rows", "RFC", first_row("T000", "MANDT"));
        if self.run(clients, at_least_one("items", "row")).await.is_some() {
            self.read_large_results().await;
            self.read_an_idoc().await;
        }
    }

    /// What vsp knows of these rests on other clients' word, not on a recording.
    async fn check_interfaces(&mut self) {
        self.run(describe("RFC table types", "STFC_DEEP_TABLE"), |result| {
            let has_row = result.pointer("/inputSchema/properties/IMPORT_TAB/items/properties/STR").is_some();
            expect(has_row, "the rows of IMPORT_TAB lack their field STR").map(|()| "STFC_DEEP_TABLE".into())
        })
        .await;
        self.run(describe("RFC job selections", "BAPI_XBP_JOB_ADD_ABAP_STEP"), |result| {
            let inputs = &result["inputSchema"]["properties"];
            let width = &inputs["SELINFO"]["items"]["properties"]["LOW"]["maxLength"];
            expect(width.is_number(), "a job's step takes no SELINFO with a field LOW")?;
            let prints = ["PDEST", "PEXPI", "LINSZ", "LINCT"].map(|field| &inputs["ALLPRIPAR"]["properties"][field]);
            expect(!prints.contains(&&Value::Null), "a job's step lacks print parameters that vsp sends")?;
            Ok(format!("values of up to {width} characters"))
        })
        .await;
        let endpoint = json!({"op": "search", "target": "SADT_REST_RFC_ENDPOINT*"});
        self.run(probe("RFC tunnel", "RFC", endpoint), |result| {
            let lacks = || Error::not_supported("--adt-via rfc needs the module SADT_REST_RFC_ENDPOINT");
            list(result, "items")?.first().map(|_| "SADT_REST_RFC_ENDPOINT is remote-enabled".into()).ok_or_else(lacks)
        })
        .await;
    }

    async fn describe_a_missing_module(&mut self) {
        if self.has_ended {
            return;
        }
        let Probe { step, tool, arguments } = describe("RFC unknown module", "Z_VSP_SELFTEST_NO_SUCH_MODULE");
        let outcome = expect_missing(self.call(tool, arguments).await, "module");
        self.note(step, tool, outcome);
    }

    async fn read_large_results(&mut self) {
        let many = json!({"op": "read_table", "target": "TFDIR", "fields": ["FUNCNAME"], "top": 2000});
        self.run(probe("RFC long reply", "RFC", many), at_least_one("items", "row")).await;
        let has_et_data = self.run(describe("RFC whole values", "RFC_READ_TABLE"), |result| {
            let switch = result.pointer("/inputSchema/properties/USE_ET_DATA_4_RETURN");
            let lacks =
                || Error::not_supported("without ET_DATA, read-table names the columns that it cannot read whole");
            switch.map(|_| "RFC_READ_TABLE has ET_DATA".into()).ok_or_else(lacks)
        });
        if has_et_data.await.is_some() {
            // In SAP a job's row is too wide for DATA, and its dates, times and numbers show how ET_DATA writes them.
            let jobs = json!({"op": "read_table", "target": "TBTCO", "top": 20});
            self.run(probe("RFC wide rows", "RFC", jobs), any_number("items", "row")).await;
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

fn describe(step: &str, function: &str) -> Probe {
    probe(step, "RFC", json!({"op": "describe", "target": function}))
}

fn first_row(table: &str, field: &str) -> Value {
    json!({"op": "read_table", "target": table, "fields": [field], "top": 1})
}
