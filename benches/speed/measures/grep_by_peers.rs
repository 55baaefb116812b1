//! The search of the measure grep by the peers. They cannot search a package, so they are handed the list of sources.

use std::sync::Mutex;
use std::time::Instant;

use serde_json::{Value, json};

use crate::support::corpus::NEEDLE;
use crate::support::{Home, Mcp, Sample, Sandbox, peers, run};

/// As many as vsp sends by default.
pub const AT_ONCE: usize = 10;

/// Two passes in one process, so that the second has its cache.
pub fn by_arc1(sandbox: &Sandbox, sources: &[Value], with_hits: usize) -> Option<[Sample; 2]> {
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
pub fn by_erpl(sandbox: &Sandbox, sources: &[Value], with_hits: usize) -> Option<Sample> {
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
