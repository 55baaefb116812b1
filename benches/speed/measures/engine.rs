//! An edit and then its class's tests, in a running sandbox with the engine.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};

use crate::support::{Delay, Home, Mcp, Row, Sample, Sandbox, median, run};

const RUNS: usize = 7;
const DEMO: &str = "An edit and its class's tests, on the demo";
const DEMO_TARGET: &str = "under 2 s";
const AJSON: &str = "An edit and its class's tests, on ajson";

pub fn measure() -> Vec<Row> {
    let Some(data) = std::env::var_os("VSP_BENCH_ENGINE") else {
        return vec![Row::new(DEMO, "needs the engine in `VSP_BENCH_ENGINE`").target(DEMO_TARGET, None)];
    };
    let sandbox = Sandbox::serve_with(None, Delay::NONE, |serve| serve.env("VSP_DATA_DIR", &data));
    let (first, later, passed) = edit_and_test(&sandbox, "ZCL_DEMO_PRICING", "METHOD zif_demo_pricing~net_price.");
    let demo = Row::new(DEMO, format!("{later} (the first: {first}); {passed} tests pass"));
    vec![demo.target(DEMO_TARGET, later.seconds < 2.0), ajson(&data)]
}

fn ajson(data: &OsStr) -> Row {
    let variables = ["VSP_BENCH_AJSON", "VSP_BENCH_LIBRARY", "VSP_BENCH_TRANSPILER"].map(std::env::var_os);
    let [Some(checkout), Some(library), Some(transpiler)] = variables else {
        return Row::new(AJSON, "needs `VSP_BENCH_AJSON`, `VSP_BENCH_LIBRARY` and `VSP_BENCH_TRANSPILER`");
    };
    let whole = full_transpile(checkout.as_ref(), library.as_ref(), &transpiler);
    let sandbox = Sandbox::serve_with(Some(checkout.as_ref()), Delay::NONE, |serve| {
        serve.env("VSP_DATA_DIR", data).arg("--library").arg(library)
    });
    let (first, later, passed) = edit_and_test(&sandbox, "ZCL_AJSON", "method zif_ajson~stringify.");
    Row::new(AJSON, format!("{later} (the first: {first}); {passed} tests pass")).ratio(
        format!("at most half of a full transpile's {whole}"),
        later.seconds / whole.seconds,
        ..=0.5,
    )
}

/// The first round, which starts the engine; the median of the later ones; and how many tests pass.
fn edit_and_test(sandbox: &Sandbox, class: &str, method: &str) -> (Sample, Sample, u64) {
    let home = Home::new();
    let mut mcp = Mcp::start(&mut sandbox.vsp(&home, &["mcp"]));
    let mut round = |statement: &str| {
        let start = Instant::now();
        let edit = json!({"object_url": class, "old_string": method, "new_string": format!("{method}\n{statement}")});
        let edited = mcp.call("EditSource", edit);
        assert!(!edited.is_error, "{}", edited.text);
        let tests: Value =
            mcp.request("tools/call", json!({"name": "RunUnitTests", "arguments": {"object_url": class}}));
        (Sample::since(start), tests["structuredContent"]["summary"]["passed"].as_u64().unwrap())
    };
    let (first, passed) = round("ASSERT 0 = 0.");
    let later = median((1..=RUNS).map(|number| {
        let (sample, now_passed) = round(&format!("ASSERT {number} = {number}."));
        assert_eq!(now_passed, passed);
        sample
    }));
    assert!(round("ASSERT 0 = 1.").1 < passed, "the tests did not run the edited class");
    (first, later, passed)
}

/// abaplint's own command line, with the settings that ajson gives it. It runs no test.
fn full_transpile(checkout: &Path, library: &Path, transpiler: &OsStr) -> Sample {
    let home = Home::new();
    for (from, to) in [(checkout, "src"), (library, "library/src")] {
        copy(&from.join("src"), &home, to);
    }
    let settings = std::fs::read(checkout.join("transpile_for_testing.json")).unwrap();
    let mut settings: Value = serde_json::from_slice(&settings).unwrap();
    settings["libs"] = json!([{"folder": "/library"}]);
    home.write("settings.json", settings.to_string());
    median((0..3).map(|_| {
        let (sample, _) = run(home.program(transpiler).arg("settings.json"));
        assert!(home.path().join("transpiled/index.mjs").exists());
        sample
    }))
}

fn copy(folder: &Path, home: &Home, to: &str) {
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{to}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            copy(&entry.path(), home, &name);
        } else {
            home.write(&name, std::fs::read(entry.path()).unwrap());
        }
    }
}
