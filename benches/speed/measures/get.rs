//! Reading one class, as a whole process.

use std::process::Command;

use crate::support::{Delay, Home, Row, Sample, Sandbox, median, peers, run};

pub fn measure() -> Vec<Row> {
    let (sandbox, home) = (Sandbox::serve(None, Delay::USUAL), Home::new());
    let mut vsp = sandbox.vsp(&home, &["get", "CLAS", "ZCL_DEMO_ORDER"]);
    // Given the URI, erpl-adt needs one request too.
    let mut erpl =
        peers::erpl(&sandbox, &home, &["source", "read", "/sap/bc/adt/oo/classes/zcl_demo_order/source/main"]);
    let (vsp, erpl): (Vec<_>, Vec<_>) = (0..41).map(|_| (read(&mut vsp), erpl.as_mut().map(read))).unzip();
    let (vsp, erpl) = (median(vsp), erpl.into_iter().collect::<Option<Vec<_>>>().map(median));
    let row = Row::new(format!("`vsp get` of a class, {}", Delay::USUAL), vsp)
        .erpl(erpl)
        .target("within 1.1 times erpl-adt", erpl.map(|erpl| vsp.seconds <= erpl.seconds * 1.1));
    vec![row]
}

fn read(command: &mut Command) -> Sample {
    let (sample, source) = run(command);
    assert!(source.contains("CLASS zcl_demo_order IMPLEMENTATION."));
    sample
}
