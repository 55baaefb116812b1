//! `vsp log` and `vsp compare`.

mod systems;
mod versions;

use crate::support::Vsp;

const HELLO: &str = "/sap/bc/adt/programs/programs/zdemo_hello";

fn edit(vsp: &Vsp, object: &str, old: &str, new: &str) {
    vsp.run(&["edit", object, "--old", old, "--new", new]).ok();
}
