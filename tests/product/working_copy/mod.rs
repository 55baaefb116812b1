//! A pulled folder as a working copy.

mod anywhere;
mod interleaving;
mod merging;
mod older_files;
mod sending;
mod stored;

use crate::folders::{change, pulled, read};
use crate::support::{Sap, Vsp};

const HELLO: &str = "d/zdemo_hello.prog.abap";
const PRICING: &str = "d/core/zcl_demo_pricing.clas.abap";
const PRICING_TESTS: &str = "d/core/zcl_demo_pricing.clas.testclasses.abap";

fn edit_hello(vsp: &Vsp, old: &str, new: &str) {
    vsp.run(&["edit", "PROG", "ZDEMO_HELLO", "--old", old, "--new", new]).ok();
}

fn hello_in(sap: &Sap) -> String {
    sap.vsp().run(&["get", "PROG", "ZDEMO_HELLO", "--version", "active"]).ok().stdout
}

fn append(vsp: &Vsp, path: &str, line: &str) {
    vsp.write(path, format!("{}{line}\n", read(vsp, path)));
}

fn prepend(vsp: &Vsp, path: &str, line: &str) {
    vsp.write(path, format!("{line}\n{}", read(vsp, path)));
}

fn status(vsp: &Vsp) -> String {
    vsp.started_in("d").run(&["status"]).ok().stdout
}

fn git(vsp: &Vsp, arguments: &[&str]) -> String {
    let mut git = vsp.started_in("d").program("git");
    let output = git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments).output();
    crate::support::Ran::from(output.unwrap()).ok().stdout
}

/// Keeps both sides.
fn without_markers(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with(['<', '=', '>'])).collect()
}
