//! Running a property for many seeds. `VSP_SEEDS=100..200` runs other seeds than the usual ones.

use std::collections::BTreeSet;
use std::sync::Mutex;

/// `property` gives the cases that a seed came to. The usual seeds must reach all `cases`.
pub fn run(usual: &str, cases: &[&str], property: impl Fn(u64) -> Result<BTreeSet<&'static str>, String> + Sync) {
    let seeds = std::env::var("VSP_SEEDS").unwrap_or_else(|_| usual.into());
    let (first, end) = seeds.split_once("..").expect("VSP_SEEDS is a range such as 100..200");
    let waiting = Mutex::new(first.parse().unwrap()..end.parse().unwrap());
    let next = || waiting.lock().unwrap().next();
    let run_seed = |seed| property(seed).map_err(|failure| format!("seed {seed}: {failure}"));
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let workers = [(); 2].map(|()| scope.spawn(|| std::iter::from_fn(next).map(run_seed).collect::<Vec<_>>()));
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    let failures: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    assert!(failures.is_empty(), "{} seeds failed:\n{}", failures.len(), failures.join("\n\n"));
    let reached: BTreeSet<_> = outcomes.into_iter().flatten().flatten().collect();
    for case in cases {
        assert!(seeds != usual || reached.contains(case), "no seed came to this: {case}");
    }
}
