//! The benchmark of docs/performance.md: `cargo bench`, or `cargo bench -- NAME` for some of its measures.

mod measures;
mod support;

use std::process::ExitCode;
use std::time::Instant;

use support::Row;

fn main() -> ExitCode {
    let (flags, filters): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    let is_wanted = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let wanted: Vec<_> = measures::ALL.iter().filter(|(name, _)| is_wanted(name)).collect();
    if wanted.is_empty() {
        let names: Vec<_> = measures::ALL.iter().map(|(name, _)| *name).collect();
        eprintln!("No measure has such a name. These exist: {}.", names.join(", "));
        return ExitCode::FAILURE;
    }
    let (started, mut outcome) = (Instant::now(), ExitCode::SUCCESS);
    println!("{}", Row::HEADING);
    for (name, measure) in wanted {
        match std::panic::catch_unwind(measure) {
            Ok(rows) => rows.iter().for_each(|row| println!("{row}")),
            Err(_) => {
                eprintln!("The measure {name} failed.");
                outcome = ExitCode::FAILURE;
            }
        }
    }
    eprintln!("Measured in {} s.", started.elapsed().as_secs());
    outcome
}
