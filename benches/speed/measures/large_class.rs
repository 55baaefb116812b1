//! A class of ten times the usual size.

use crate::support::corpus::{self, NEEDLE};
use crate::support::{Delay, Home, Row, Sandbox, median, run_with_memory};

const LINES_PER_METHOD: usize = 20;

pub fn measure() -> Vec<Row> {
    let home = Home::new();
    for (name, lines) in [("usual", 10_000), ("large", 100_000)] {
        let class =
            corpus::class(&mut fastrand::Rng::with_seed(9), &format!("zcl_{name}"), "PUBLIC", lines / LINES_PER_METHOD);
        home.write(&format!("{name}/zcl_{name}.clas.abap"), class);
    }
    let sandbox = Sandbox::serve(Some(home.path()), Delay::NONE);
    // `@` stands for the size's name, and `#` for the number of the run.
    let commands: [(&str, &[&str], &str); 4] = [
        ("get", &["get", "CLAS", "zcl_@"], "METHOD step_499."),
        ("get --method", &["get", "CLAS", "zcl_@", "--method", "step_499"], "METHOD step_499."),
        ("grep", &["grep", NEEDLE, "--package", "$ZDEMO_@"], NEEDLE),
        (
            "edit",
            &["edit", "CLAS", "zcl_@", "--old", "METHOD step_#.", "--new", "METHOD step_#. \" new", "--json"],
            "\"success\":true",
        ),
    ];
    let row = |(name, arguments, expected): (&str, &[&str], &str)| {
        let [usual, large] = ["usual", "large"].map(|size| {
            median((0..5).map(|run| {
                let arguments = arguments.iter().map(|word| word.replace('@', size).replace('#', &run.to_string()));
                let home = Home::new();
                let (sample, output) = run_with_memory(sandbox.vsp(&home, &[]).args(arguments));
                assert!(output.contains(expected), "{name}: {output}");
                sample
            }))
        });
        Row::new(format!("`vsp {name}`, a class of 100,000 lines"), format!("{large} (10,000: {usual})"))
    };
    commands.into_iter().map(row).collect()
}
