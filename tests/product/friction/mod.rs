//! What a person at a terminal expects.

mod arguments;
mod finding;
mod in_working_copy;
#[cfg(target_os = "linux")]
mod pager;
#[cfg(target_os = "linux")]
mod views;
mod words;

use crate::support::Vsp;

fn sandbox() -> Vsp {
    Vsp::new().flags(&["--sandbox"])
}

/// The arguments of a line without quotes.
fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
