//! ABAP Unit on the engine.

mod alerts;
mod configuration;
mod result;

use std::cell::RefCell;
use std::collections::HashSet;

use bytes::Bytes;
use http::Request;

use self::configuration::Configuration;
use self::result::ProgramResult;
use super::call::{Call, Reply, media_type, negotiate};
use crate::engine::{self, Alert, Cause, TestClass, TestMethod, TestRun};
use crate::sandbox::export::{self, Overlay};
use crate::sandbox::fault::Outcome;
use crate::sandbox::system::{Caller, System};
use crate::sandbox::xml::Xml;

/// Reads the store only before each program runs, so that other requests are answered meanwhile.
pub fn run(system: &System, caller: &Caller, request: &Request<Bytes>) -> Outcome<Reply> {
    let engine = system.engine_for("ABAP Unit")?;
    let versions = ["abapunit.testruns.result.v1", "abapunit.testruns.result.v2"].map(media_type);
    let reply_type = negotiate(request, &[&["application/xml".to_owned()][..], &versions].concat())?;
    let (configuration, export) = system.read(|db| {
        let configuration = Configuration::read(&Call { db, system, caller, request })?;
        Ok((configuration, system.export(db, &Overlay::default())?))
    })?;
    let (mut programs, left_out) = (Vec::new(), RefCell::new(HashSet::new()));
    for target in &configuration.targets {
        let Some(program) = export::program(&target.object).filter(|program| export.mentions(program, "TESTING"))
        else {
            continue;
        };
        let is_wanted = |class: &TestClass, method: &TestMethod| {
            let (is_selected, is_allowed) = (target.selects(class, method), configuration.allows(class));
            if is_selected && !is_allowed {
                left_out.borrow_mut().insert((target.object.id, class.name.clone()));
            }
            is_selected && is_allowed
        };
        let run = engine.test(export.code(), &program, is_wanted, &|table| system.rows_for_run(table));
        let run = run.unwrap_or_else(not_run);
        if !run.classes.is_empty() || !run.alerts.is_empty() {
            let (is_old, has_navigation) = (system.release.is_old(), configuration.has_navigation);
            programs.push(ProgramResult { export: &export, object: &target.object, is_old, has_navigation }.xml(&run));
        }
    }
    let root = Xml::new("aunit:runResult").namespace("aunit", "adt/aunit").attr("engine", engine::versions());
    let left_out = left_out.into_inner().len();
    let root = if left_out > 0 { root.attr("leftOut", left_out.to_string()) } else { root };
    let general = alerts::list("alerts", programs.is_empty().then(alerts::no_tests), system.release.is_old());
    Ok(Reply::xml(&reply_type, &root.children(general).children(programs)))
}

/// The other programs keep their results.
fn not_run(error: crate::error::Error) -> TestRun {
    let (title, details) = (error.message, Vec::from_iter(error.hint));
    let alert = Alert { cause: Cause::CannotRun, title, details, expected: None, actual: None, stack: Vec::new() };
    TestRun { classes: Vec::new(), alerts: vec![alert] }
}
