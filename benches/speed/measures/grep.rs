//! Searching 1,000 objects, or the checkout that `VSP_BENCH_DIR` names, for the first time and again.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use serde_json::{Value, json};

use crate::support::corpus::{self, NEEDLE};
use crate::support::{Home, Mcp, Row, Sample, Sandbox, median, peers, run, run_with_memory};

const LATENCY_MS: u32 = 30;
const AT_ONCE: usize = 10;
const RUNS: usize = 3;

pub fn measure() -> Vec<Row> {
    let generated = corpus::generate(1000);
    let folder = std::env::var_os("VSP_BENCH_DIR").map_or_else(|| generated.path().into(), PathBuf::from);
    let sandbox = Sandbox::serve(Some(&folder), LATENCY_MS);
    let grep = |home: &Home, pattern: &str, options: &[&str]| {
        run_with_memory(sandbox.vsp(home, &["grep", "-i", pattern, "--package", "$ZDEMO"]).args(options))
    };
    let homes: [_; RUNS] = std::array::from_fn(|_| Home::new());
    let firsts = homes.each_ref().map(|home| grep(home, NEEDLE, &[]));
    let agains = homes.each_ref().map(|home| grep(home, NEEDLE, &[]));
    let by_etags = homes.each_ref().map(|home| grep(home, NEEDLE, &["--block-free-sql"]));
    assert!(firsts.iter().chain(&agains).chain(&by_etags).all(|(_, output)| *output == firsts[0].1));
    let [first, again, by_etag] = [firsts, agains, by_etags].map(|runs| median(runs.map(|(sample, _)| sample)));

    // The peers cannot search a package, so they are handed the list of sources for free.
    let with_hits = grep(&homes[0], NEEDLE, &["-l"]).1.lines().count();
    let listing: Value = serde_json::from_str(&grep(&homes[0], r"^\S", &["--json"]).1).unwrap();
    let (sources, count) = (listing["objects"].as_array().unwrap(), listing["searchedSources"].as_u64().unwrap());
    let arc1: Option<Vec<_>> = (0..RUNS).map(|_| by_arc1(&sandbox, sources, with_hits)).collect();
    let arc1 = |pass: usize| arc1.as_ref().map(|runs| median(runs.iter().map(|run| run[pass])));
    let erpl = (0..RUNS).map(|_| by_erpl(&sandbox, sources, with_hits)).collect::<Option<Vec<_>>>().map(median);

    let limit = count as f64 * f64::from(LATENCY_MS) / 1000.0 / AT_ONCE as f64;
    let (over_limit, gain) = (first.seconds / limit, first.seconds / again.seconds);
    vec![
        Row::new(format!("First grep, {count} sources, {LATENCY_MS} ms"), first)
            .arc1(arc1(0))
            .erpl(erpl)
            .target(format!("within 1.2 times the limit of {limit:.2} s ({over_limit:.2})"), over_limit <= 1.2),
        Row::new("The same grep again", again)
            .arc1(arc1(1))
            .target(format!("10 times faster than the first ({gain:.1})"), gain >= 10.0),
        Row::new("Again, without data preview", by_etag),
    ]
}

/// Two passes in one process, so that the second has its cache.
fn by_arc1(sandbox: &Sandbox, sources: &[Value], with_hits: usize) -> Option<[Sample; 2]> {
    let home = Home::new();
    let mut mcp = Mcp::start(&mut peers::arc1(sandbox, &home)?);
    let calls: Vec<_> = sources.iter().map(arc1_arguments).collect();
    Some(std::array::from_fn(|_| {
        let start = Instant::now();
        let results = mcp.call_each("SAPRead", &calls, AT_ONCE);
        let sample = Sample { mib: mcp.mib(), ..Sample::since(start) };
        let is_hit = |result: &&Value| {
            let text = result["content"][0]["text"].as_str().unwrap();
            text.lines().any(|line| line.starts_with('>') && line.to_uppercase().contains(NEEDLE))
        };
        assert_eq!(results.iter().filter(is_hit).count(), with_hits, "ARC-1 found other hits");
        sample
    }))
}

fn arc1_arguments(source: &Value) -> Value {
    let steps: Vec<_> = source["objectUrl"].as_str().unwrap().split('/').skip(4).collect();
    let mut arguments = json!({"name": source["objectName"], "grep": NEEDLE});
    arguments["type"] = match (source["objectType"].as_str().unwrap(), steps.as_slice()) {
        ("FUGR/FF", [_, _, group, ..]) => {
            arguments["group"] = group.replace("%2f", "/").into();
            "FUNC"
        }
        ("CLAS/OC", [.., "includes", include]) => {
            arguments["include"] = (*include).into();
            "CLAS"
        }
        ("PROG/I" | "FUGR/I", _) => "INCL",
        (adt_type, _) => &adt_type[..4],
    }
    .into();
    arguments
}

/// One process for each source, ten at once.
fn by_erpl(sandbox: &Sandbox, sources: &[Value], with_hits: usize) -> Option<Sample> {
    let home = Home::new();
    let read = |source: &Value| {
        let url = source["objectUrl"].as_str().unwrap();
        let is_class_include = source["objectType"] == "CLAS/OC" && url.contains("/includes/");
        let uri = if is_class_include { url.to_owned() } else { format!("{url}/source/main") };
        peers::erpl(sandbox, &home, &["source", "read", &uri])
    };
    let waiting = Mutex::new(sources.iter().map(read).collect::<Option<Vec<_>>>()?);
    let search = || {
        let commands = std::iter::from_fn(|| waiting.lock().unwrap().pop());
        commands.map(|mut command| run(&mut command).1).filter(|text| text.to_uppercase().contains(NEEDLE)).count()
    };
    let start = Instant::now();
    let found: usize = std::thread::scope(|scope| {
        [(); AT_ONCE].map(|()| scope.spawn(search)).into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert_eq!(found, with_hits, "erpl-adt found other hits");
    Some(Sample::since(start))
}
