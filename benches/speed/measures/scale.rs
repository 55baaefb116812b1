//! Ten times the objects.

use crate::support::corpus::{self, NEEDLE};
use crate::support::{Delay, Home, Row, Sample, Sandbox, median, run_with_memory};

pub fn measure() -> Vec<Row> {
    let (usual, large) = (first_and_again(1000, 3), first_and_again(10_000, 1));
    let row = |(pass, name): (usize, &str)| {
        let growth = large[pass].seconds / usual[pass].seconds;
        Row::new(
            format!("{name}, 10,000 objects, {}", Delay::USUAL),
            format!("{} (1,000: {})", large[pass], usual[pass]),
        )
        .ratio("at most 12 times the time of 1,000", growth, ..=12.0)
        .target("under 100 MiB", large[pass].mib.map(|mib| mib < 100.0))
    };
    ["First grep", "Grep again"].into_iter().enumerate().map(row).collect()
}

fn first_and_again(objects: usize, first_runs: usize) -> [Sample; 2] {
    let sandbox = Sandbox::serve(Some(corpus::generate(objects).path()), Delay::USUAL);
    let homes: Vec<_> = (0..first_runs).map(|_| Home::new()).collect();
    let grep = |home| run_with_memory(&mut sandbox.vsp(home, &["grep", NEEDLE, "--package", "$ZDEMO"]));
    let passes: [Vec<_>; 2] = [homes.iter().map(grep).collect(), [&homes[0]; 3].map(grep).into()];
    assert!(passes.iter().flatten().all(|(_, output)| *output == passes[0][0].1));
    passes.map(|runs| median(runs.into_iter().map(|(sample, _)| sample)))
}
