//! Searching 1,000 objects, or the checkout that `VSP_BENCH_DIR` names, for the first time and again.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use super::grep_by_peers::{AT_ONCE, by_arc1, by_erpl};
use crate::support::corpus::{self, NEEDLE};
use crate::support::{Delay, Home, Proxy, Row, Sample, Sandbox, median, peers, run, run_with_memory};

const RUNS: usize = 3;
const SOURCES_PER_ENVELOPE: u32 = 50;
/// What the generated objects took with one request for each source, at 30 ms a request.
const SECONDS_WITHOUT_BATCHES: f64 = 10.8;
const SECONDS_WITHOUT_BATCHES_OR_PREVIEW: f64 = 12.6;
/// Two runs of one program differ by about this much.
const NOISE: f64 = 1.02;

const SEARCH: [&str; 5] = ["grep", "-i", NEEDLE, "--package", "$ZDEMO"];
/// In one home these are the first search, the same again, and again without data preview.
const PASSES: [&[&str]; 3] = [&[], &[], &["--block-free-sql"]];

pub fn measure() -> Vec<Row> {
    let (generated, checkout) = (corpus::generate(1000), std::env::var_os("VSP_BENCH_DIR").map(PathBuf::from));
    let sandbox = Sandbox::serve(Some(checkout.as_deref().unwrap_or(generated.path())), Delay::USUAL);

    // Requests are counted in runs of their own, so that the relay takes no time from the others.
    let (proxy, home) = (Proxy::before(&sandbox), Home::new());
    let counted =
        PASSES.map(|options| (run(proxy.aim(sandbox.vsp(&home, &SEARCH).args(options))).1, proxy.take_traffic()));
    let [(hits, first_traffic), (_, again_traffic), (_, no_preview_traffic)] = counted;
    let time = |command: &mut Command| {
        let (sample, output) = run_with_memory(command);
        assert!(output == hits, "{:?} found other hits", command.get_args());
        sample
    };
    let homes: [_; RUNS] = std::array::from_fn(|_| Home::new());
    let [first, again, no_preview] =
        PASSES.map(|options| median(homes.iter().map(|home| time(sandbox.vsp(home, &SEARCH).args(options)))));
    // In turns, so that a busy moment costs both alike.
    let (unbatched, older): (Vec<_>, Vec<_>) = (0..RUNS)
        .map(|_| {
            let unbatched = time(sandbox.vsp(&Home::new(), &SEARCH).arg("--no-batch"));
            (unbatched, peers::before(&sandbox, &Home::new(), &SEARCH).as_mut().map(time))
        })
        .unzip();
    let (unbatched, older) = (median(unbatched), older.into_iter().collect::<Option<Vec<_>>>().map(median));

    let with_hits = run(sandbox.vsp(&homes[0], &SEARCH).arg("-l")).1.lines().count();
    let (_, listing) = run(&mut sandbox.vsp(&homes[0], &["grep", r"^\S", "--package", "$ZDEMO", "--json"]));
    let listing: Value = serde_json::from_str(&listing).unwrap();
    let (sources, count) = (listing["objects"].as_array().unwrap(), listing["searchedSources"].as_u64().unwrap());
    let [arc1_first, arc1_again] = by_arc1(&sandbox, sources, with_hits).map_or([None; 2], |passes| passes.map(Some));
    // It keeps nothing between runs, so each is a first search and a repeated one alike.
    let erpl = (0..RUNS).map(|_| by_erpl(&sandbox, sources, with_hits)).collect::<Option<Vec<_>>>().map(median);

    let gain = |vsp: Sample, arc1: Option<Sample>| {
        arc1.iter().chain(&erpl).map(|peer| peer.seconds / vsp.seconds).reduce(f64::min)
    };
    let if_generated = |ratio: f64| checkout.is_none().then_some(ratio);
    let limit = limit_seconds(count.try_into().unwrap());
    vec![
        Row::new(format!("First grep, {count} sources, {}", Delay::USUAL), format!("{first}; {first_traffic}"))
            .arc1(arc1_first)
            .erpl(erpl)
            .ratio("5 times as fast as the best peer", gain(first, arc1_first), 5.0..)
            .ratio(format!("within 1.3 times the limit of {limit:.2} s"), first.seconds / limit, ..=1.3),
        Row::new("The same grep again", format!("{again}; {again_traffic}")).arc1(arc1_again).erpl(erpl).ratio(
            "50 times as fast as the best peer",
            gain(again, arc1_again),
            50.0..,
        ),
        Row::new("Again, without data preview", format!("{no_preview}; {no_preview_traffic}")).ratio(
            format!("4 times as fast as the {SECONDS_WITHOUT_BATCHES_OR_PREVIEW} s of single requests"),
            if_generated(SECONDS_WITHOUT_BATCHES_OR_PREVIEW / no_preview.seconds),
            4.0..,
        ),
        Row::new("First grep, without batches", unbatched)
            .before(older)
            .ratio(
                format!("no slower than {SECONDS_WITHOUT_BATCHES} s"),
                if_generated(unbatched.seconds / SECONDS_WITHOUT_BATCHES),
                ..=1.0,
            )
            .ratio(
                format!("within {NOISE} times the older vsp"),
                older.map(|older| unbatched.seconds / older.seconds),
                ..=NOISE,
            ),
    ]
}

/// The work for every source and the latency of every envelope, shared among the requests in flight.
fn limit_seconds(sources: u32) -> f64 {
    let Delay { latency_ms, work_ms } = Delay::USUAL;
    f64::from(sources * work_ms + sources.div_ceil(SOURCES_PER_ENVELOPE) * latency_ms) / AT_ONCE as f64 / 1000.0
}
