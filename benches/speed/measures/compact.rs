//! The bytes of single results under `vsp mcp --compact`, beside the plainest text that says the same.

use std::iter::once;

use serde_json::{Map, Value, json};

use super::query::sales;
use crate::support::corpus::{self, NEEDLE};
use crate::support::{Answer, Delay, Home, Mcp, Row, Sandbox, run};

const MODES: [&[&str]; 2] = [&["mcp"], &["mcp", "--compact"]];
const MAX_OVERHEAD: f64 = 1.3;
const MAX_EDIT_BYTES: usize = 400;

pub fn measure() -> Vec<Row> {
    vec![grep(), rows(), edit()]
}

fn grep() -> Row {
    let sandbox = Sandbox::serve(Some(corpus::generate(200).path()), Delay::NONE);
    let (_, plain) = run(&mut sandbox.vsp(&Home::new(), &["grep", NEEDLE, "--package", "$ZDEMO"]));
    let arguments = json!({"packages": ["$ZDEMO"], "pattern": NEEDLE, "include_subpackages": true});
    let [full, compact] = MODES.map(|mode| call(&sandbox, mode, "GrepPackages", &arguments));
    let hits = plain.lines().count();
    for answer in [&full, &compact] {
        assert_eq!(answer.text.matches(&format!("{NEEDLE} OBJECT")).count(), hits, "{}", answer.text);
    }
    row(&format!("a grep with {hits} hits"), &full, &compact).ratio(
        format!("within {MAX_OVERHEAD} times the {} bytes of `file:line:text`", plain.len()),
        compact.bytes as f64 / plain.len() as f64,
        ..=MAX_OVERHEAD,
    )
}

fn rows() -> Row {
    let home = Home::new();
    let (sandbox, statement) = (sales(&home, 100), "SELECT * FROM zsale");
    let tsv = tsv(&run(&mut sandbox.vsp(&home, &["query", statement, "--format", "json"])).1);
    let [full, compact] = MODES.map(|mode| call(&sandbox, mode, "RunQuery", &json!({"sql_query": statement})));
    for text in [&tsv, &full.text, &compact.text] {
        assert_eq!(text.matches(", Ltd.").count(), 100, "{text}");
    }
    row("100 rows of 6 columns", &full, &compact).ratio(
        format!("within {MAX_OVERHEAD} times the {} bytes of TSV", tsv.len()),
        compact.bytes as f64 / tsv.len() as f64,
        ..=MAX_OVERHEAD,
    )
}

fn tsv(json: &str) -> String {
    let rows: Vec<Map<String, Value>> = serde_json::from_str(json).unwrap();
    let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let lines = rows.iter().map(|row| row.values().map(cell).collect::<Vec<_>>());
    once(rows[0].keys().cloned().collect()).chain(lines).map(|cells| cells.join("\t") + "\n").collect()
}

fn edit() -> Row {
    let arguments =
        json!({"object_url": "ZCL_DEMO_PRICING", "old_string": "result = 12.", "new_string": "result = 15."});
    let [full, compact] = MODES.map(|mode| {
        let sandbox = Sandbox::serve(None, Delay::NONE);
        let answer = call(&sandbox, mode, "EditSource", &arguments);
        assert!(sandbox.active_source(&["CLAS", "ZCL_DEMO_PRICING"]).contains("result = 15."));
        answer
    });
    row("a one-line edit", &full, &compact)
        .target(format!("under {MAX_EDIT_BYTES} bytes"), compact.bytes < MAX_EDIT_BYTES)
}

fn call(sandbox: &Sandbox, mode: &[&str], tool: &str, arguments: &Value) -> Answer {
    let home = Home::new();
    let answer = Mcp::start(&mut sandbox.vsp(&home, mode)).call(tool, arguments.clone());
    assert!(!answer.is_error, "{}", answer.text);
    answer
}

fn row(what: &str, full: &Answer, compact: &Answer) -> Row {
    Row::new(format!("`--compact`: {what}"), format!("{} bytes (without: {})", compact.bytes, full.bytes))
}
