//! Ten times the objects.

use crate::support::corpus::{self, NEEDLE};
use crate::support::{Home, Row, Sample, Sandbox, median, run_with_memory};

/// Short, so that vsp's own work shows and three runs fit the benchmark's time.
const LATENCY_MS: u32 = 3;

pub fn measure() -> Vec<Row> {
    let (usual, large) = (first_and_again(1000), first_and_again(10_000));
    let row = |(pass, name): (usize, &str)| {
        let growth = large[pass].seconds / usual[pass].seconds;
        Row::new(
            format!("{name}, 10,000 objects, {LATENCY_MS} ms"),
            format!("{} (1,000: {})", large[pass], usual[pass]),
        )
        .target(format!("at most 12 times the time of 1,000 ({growth:.1})"), growth <= 12.0)
        .target("under 100 MiB", large[pass].mib.map(|mib| mib < 100.0))
    };
    ["First grep", "Grep again"].into_iter().enumerate().map(row).collect()
}

fn first_and_again(objects: usize) -> [Sample; 2] {
    let sandbox = Sandbox::serve(Some(corpus::generate(objects).path()), LATENCY_MS);
    let homes: [_; 3] = std::array::from_fn(|_| Home::new());
    let grep = |home| run_with_memory(&mut sandbox.vsp(home, &["grep", NEEDLE, "--package", "$ZDEMO"]));
    let passes = [homes.each_ref().map(grep), homes.each_ref().map(grep)];
    assert!(passes.iter().flatten().all(|(_, output)| *output == passes[0][0].1));
    passes.map(|runs| median(runs.map(|(sample, _)| sample)))
}
