//! The fault matrix: every fault at every request of an edit, a create and a three-object change.

mod cell;
mod proxy;

use std::sync::Mutex;

use self::cell::{Bench, Scenario};
use self::proxy::Fault;
use crate::support::project;

const SCENARIOS: [Scenario; 3] = [Scenario::Edit, Scenario::Create, Scenario::Set];

/// Runs one row of the matrix. Each worker has a sandbox of its own.
fn run_row(fault: Fault, workers: usize) {
    let mut bench = Bench::new();
    let cells =
        SCENARIOS.map(|scenario| bench.requests_of(scenario).into_iter().map(move |request| (scenario, request)));
    let cells = Mutex::new(cells.into_iter().flatten());
    let next = || cells.lock().unwrap().next();
    let work = |mut bench: Bench| {
        let verdicts = std::iter::from_fn(next).map(|(scenario, request)| bench.run(scenario, fault, request));
        verdicts.filter_map(Result::err).collect::<Vec<_>>()
    };
    let failures = std::thread::scope(|scope| {
        let others: Vec<_> = (1..workers).map(|_| scope.spawn(|| work(Bench::new()))).collect();
        let own = work(bench);
        others.into_iter().flat_map(|worker| worker.join().unwrap()).chain(own).collect::<Vec<_>>()
    });
    assert!(failures.is_empty(), "{} cells failed:\n{}", failures.len(), failures.join("\n\n"));
}

macro_rules! rows {
    ($($(#[$only:meta])? $test:ident: $fault:ident on $workers:literal,)*) => {
        const ROWS: usize = [$(stringify!($fault)),*].len();
        $($(#[$only])? #[test]
        fn $test() {
            run_row(Fault::$fault, $workers);
        })*
    };
}

rows! {
    connection_dropped_before: DroppedBefore on 1,
    connection_dropped_after: DroppedAfter on 1,
    status_500: Status500 on 1,
    status_503: Status503 on 1,
    hang: Hang on 12,
    expired_session: ExpiredSession on 1,
    logon_page: LogonPage on 1,
    rivals_edit: RivalEdit on 1,
    rivals_draft: RivalDraft on 1,
    mcp_cancellation: Cancellation on 1,
    #[cfg(unix)] sigterm: Terminate on 1,
    end_of_input: EndOfInput on 1,
}

#[test]
fn the_manual_states_the_count_of_cells() {
    let mut bench = Bench::new();
    let [edit, create, set] = SCENARIOS.map(|scenario| bench.requests_of(scenario).len());
    let manual = std::fs::read_to_string(project().join("docs/safety.md")).unwrap();
    let manual = manual.split_whitespace().collect::<Vec<_>>().join(" ");
    let cells =
        format!("{ROWS} faults at {edit} + {create} + {set} requests make {} cells", ROWS * (edit + create + set));
    assert!(manual.contains(&cells), "docs/safety.md must say: {cells}");
}
