//! The callers of abapGit's most used method, in the checkout of abapGit that `VSP_BENCH_DIR` names.

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Delay, Home, Proxy, Row, Sandbox, median, run_with_memory_allowing};

const RUNS: usize = 3;
const METHOD: &str = "ZCX_ABAPGIT_EXCEPTION=>RAISE";
const CALLERS: [&str; 7] = ["callers", METHOD, "--depth", "3", "--max", "10000", "--json"];
/// A tree with gaps is measured too, and the row counts them.
const INCOMPLETE: i32 = 7;
const TARGET: &str = "under 100 MiB";

pub fn measure() -> Vec<Row> {
    let name = format!("`vsp callers {METHOD} --depth 3` on abapGit, {}", Delay::USUAL);
    let Some(checkout) = std::env::var_os("VSP_BENCH_DIR").map(PathBuf::from) else {
        return vec![Row::new(name, "needs a checkout in `VSP_BENCH_DIR`").target(TARGET, None)];
    };
    let sandbox = Sandbox::serve(Some(&checkout), Delay::USUAL);

    // Requests are counted in a run of their own, so that the relay takes no time from the others.
    let (proxy, home) = (Proxy::before(&sandbox), Home::new());
    let (_, expected) = run_with_memory_allowing(proxy.aim(&mut sandbox.vsp(&home, &CALLERS)), INCOMPLETE);
    let traffic = proxy.take_traffic();
    let tree: Value = serde_json::from_str(&expected).unwrap();
    let nodes = all_nodes(&tree["root"]);
    assert!(tree["root"]["children"].as_array().is_some_and(|callers| callers.len() > 100), "{}", tree["notes"]);
    let gaps = nodes.iter().filter(|node| !node["gap"].is_null()).count();

    let sample = median((0..RUNS).map(|_| {
        let home = Home::new();
        let (sample, output) = run_with_memory_allowing(&mut sandbox.vsp(&home, &CALLERS), INCOMPLETE);
        assert!(output == expected, "a run found other callers");
        sample
    }));
    let (nodes, requests, in_sequence) = (nodes.len(), traffic.requests, traffic.in_sequence);
    let figures =
        format!("{sample}; {requests} requests, {in_sequence} one after another; {nodes} nodes, {gaps} with a gap");
    vec![Row::new(name, figures).target(TARGET, sample.mib.map(|mib| mib < 100.0))]
}

fn all_nodes(node: &Value) -> Vec<&Value> {
    std::iter::once(node).chain(node["children"].as_array().into_iter().flatten().flat_map(all_nodes)).collect()
}
