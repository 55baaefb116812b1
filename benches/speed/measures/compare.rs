//! Comparing two served copies of 1,000 objects, or of the checkout that `VSP_BENCH_DIR` names, for the first time and again.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Delay, Home, Proxy, Row, Sandbox, corpus, median, run, run_with_memory};

const RUNS: usize = 3;
const COMPARE: [&str; 6] = ["compare", "--package", "$ZDEMO", "--with", "other", "--json"];

pub fn measure() -> Vec<Row> {
    let (generated, checkout) = (corpus::generate(1000), std::env::var_os("VSP_BENCH_DIR").map(PathBuf::from));
    let sandboxes =
        [(); 2].map(|()| Sandbox::serve(Some(checkout.as_deref().unwrap_or(generated.path())), Delay::USUAL));
    // One program differs, and one is on one side only.
    let home = Home::new();
    for (side, name, line) in [(0, "ZBENCH_A", "own"), (1, "ZBENCH_A", "other"), (0, "ZBENCH_B", "own")] {
        home.write("source.abap", format!("REPORT {name}.\n* {line}\n"));
        run(&mut sandboxes[side].vsp(&home, &["write", "PROG", name, "--package", "$ZDEMO", "--file", "source.abap"]));
    }

    // Requests are counted in runs of their own, so that the relays take no time from the others.
    let proxies = sandboxes.each_ref().map(Proxy::before);
    let home = home_for(&sandboxes, proxies.each_ref().map(Proxy::url));
    let counted = [(); 2].map(|()| (run(home.vsp().args(COMPARE)).1, proxies.each_ref().map(Proxy::take_traffic)));
    let found: Value = serde_json::from_str(&counted[0].0).unwrap();
    let differences: Vec<_> = found["differences"].as_array().unwrap().iter().map(|it| &it["status"]).collect();
    assert!(differences == ["changed", "only_in_to"], "{}", found["summary"]);

    let homes = [(); RUNS].map(|()| home_for(&sandboxes, sandboxes.each_ref().map(|sandbox| sandbox.field("url"))));
    let time = |home: &Home| {
        let (sample, output) = run_with_memory(home.vsp().args(COMPARE));
        assert!(output == counted[0].0, "a comparison found something else");
        sample
    };
    let names = [
        format!("First comparison of two systems, {} equal objects, {}", found["equal"], Delay::USUAL),
        "The same comparison again".into(),
    ];
    let row = |(name, (_, [own, other])): (String, &(String, [_; 2]))| {
        let sample = median(homes.iter().map(time));
        Row::new(name, format!("{sample}; {own}, and at the other system {other}"))
            .target("under 100 MiB", sample.mib.map(|mib| mib < 100.0))
    };
    names.into_iter().zip(&counted).map(row).collect()
}

fn home_for(sandboxes: &[Sandbox; 2], urls: [String; 2]) -> Home {
    let [own, other] = [0, 1].map(|side| {
        let field = |name| sandboxes[side].field(name);
        json!({"url": urls[side], "user": field("user"), "password": field("password"), "client": field("client")})
    });
    let home = Home::new();
    home.write(".vsp.json", json!({"default": "own", "systems": {"own": own, "other": other}}).to_string());
    home
}
