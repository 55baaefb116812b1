//! Pushing a whole project that SAP does not have yet.

use std::process::Command;

use crate::support::{Delay, Home, Proxy, Row, Sandbox, corpus, peers, run, run_with_memory};

const OBJECTS: usize = 400;

pub fn measure() -> Vec<Row> {
    let vsp = push(|sandbox, home| Some(sandbox.vsp(home, &[]))).unwrap();
    let older = push(|sandbox, home| peers::before(sandbox, home, &[]));
    vec![Row::new(format!("Push of {OBJECTS} new objects, {}", Delay::USUAL), vsp).before(older)]
}

fn push(program: impl Fn(&Sandbox, &Home) -> Option<Command>) -> Option<String> {
    let (project, empty, home) = (corpus::generate(OBJECTS), Home::new(), Home::new());
    let sandbox = Sandbox::serve(Some(empty.path()), Delay::USUAL);
    let (proxy, mut command) = (Proxy::before(&sandbox), program(&sandbox, &home)?);
    command.current_dir(project.path()).args(["push", ".", "--package", "$ZDEMO", "--strict"]);
    let (sample, _) = run_with_memory(proxy.aim(&mut command));

    // From a fresh copy and home, so that only SAP's own texts can make it agree.
    let (copy, home) = (corpus::generate(OBJECTS), Home::new());
    let diff = ["diff", ".", "--package", "$ZDEMO", "--strict", "--exit-code"];
    run(sandbox.vsp(&home, &diff).current_dir(copy.path()));
    Some(format!("{sample}; {}", proxy.take_traffic()))
}
