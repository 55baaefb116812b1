//! The kinds of object beyond plain source, one by one and as whole projects.

mod cases;
mod checkouts;
mod conflicts;
mod each_kind;
mod projects;
mod rules;

use serde_json::{Value, json};

use crate::support::{Ran, Vsp};

/// A text in SAP's file format, with a header beside these fields.
fn aff(description: &str, fields: Value) -> String {
    let mut value = json!({"formatVersion": "1", "header": {"description": description, "originalLanguage": "en"}});
    value.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    format!("{value:#}")
}

fn write(vsp: &Vsp, code: &str, name: &str, source: &str, options: &[&str]) -> Ran {
    vsp.run_with_input(&[&["write", code, name, "--file", "-"], options].concat(), source)
}

fn text_of(vsp: &Vsp, code: &str, name: &str) -> String {
    vsp.run(&["get", code, name, "--format", "aff"]).ok().stdout
}
