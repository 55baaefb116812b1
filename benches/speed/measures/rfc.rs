//! The CPU time of reading many rows over classic RFC.

use std::process::Command;

use serde_json::Value;

use super::query::{ROWS, sales};
use crate::support::{Home, Row, Sample, median, peers, run, run_with_memory};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/measures/read_table.py");
/// The unit of Linux's process times.
const TICKS_PER_SECOND: f64 = 100.0;

pub fn measure() -> Vec<Row> {
    let name = "100,000 rows over RFC, CPU time";
    if cpu_seconds_of_children().is_none() {
        return vec![Row::new(name, "measured only on Linux")];
    }
    let home = Home::new();
    let sandbox = sales(&home, ROWS);
    let port = sandbox.field("rfc_port");
    let vsp = median((0..3).map(|_| {
        let mut command = sandbox.vsp(&home, &["rfc", "read-table", "ZSALE", "--format", "json", "--port", &port]);
        let (sample, json) = cpu_time(run_with_memory, &mut command);
        let rows: Vec<Value> = serde_json::from_str(&json).unwrap();
        assert_eq!((rows.len(), &rows[ROWS - 1]["AMOUNT"]), (ROWS, &"269.99".into()));
        sample
    }));
    // It is spared cutting the rows into fields and printing them.
    let peer = peers::python(&sandbox, &home).map(|mut python| {
        let (sample, count) = cpu_time(run, python.args([SCRIPT, "ZSALE", &port, &ROWS.to_string()]));
        assert_eq!(count.trim(), ROWS.to_string());
        sample
    });
    let figures = format!("{vsp} (saprfclib: {})", peer.map_or("not installed".into(), |peer| peer.to_string()));
    vec![Row::new(name, figures).target("a fifth of saprfclib", peer.map(|peer| vsp.seconds <= peer.seconds / 5.0))]
}

fn cpu_time(run: fn(&mut Command) -> (Sample, String), command: &mut Command) -> (Sample, String) {
    let before = cpu_seconds_of_children().unwrap();
    let (sample, output) = run(command);
    (Sample { seconds: cpu_seconds_of_children().unwrap() - before, ..sample }, output)
}

/// User and system time of the children that have ended, so not the sandbox's.
fn cpu_seconds_of_children() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/stat").ok()?;
    let cutime_and_cstime = status.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    Some(cutime_and_cstime.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()? / TICKS_PER_SECOND)
}
