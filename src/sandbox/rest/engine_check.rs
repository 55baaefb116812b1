//! What the engine finds in objects that have passed the sandbox's own syntax check.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::browse::including;
use super::call::Call;
use super::finding::Finding;
use crate::abap::kind::Kind;
use crate::engine::{self, Program};
use crate::sandbox::export::{self, Origin, Overlay};
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::Object;
use crate::sandbox::syntax;

/// Each with the object that it lies in. There are none without the engine.
pub fn findings(call: &Call, objects: &[&Object], overlay: &Overlay) -> Outcome<Vec<(Object, Finding)>> {
    let Some(engine) = &call.system.engine else { return Ok(Vec::new()) };
    let programs = programs(call, objects)?;
    if programs.is_empty() {
        return Ok(Vec::new());
    }
    let export = call.system.export(call.db, overlay)?;
    let (mut found, mut macro_lines) = (Vec::new(), HashMap::new());
    let mut seen = HashSet::new();
    for engine::Finding { file, line, column, text, is_error } in engine.check(export.code(), &programs)? {
        let (Some(Origin { object, .. }), Some(uri)) = (export.origin(&file), export.uri(&file, line, column)) else {
            continue;
        };
        // An include is seen through each of its programs.
        if !lies_in(call, object, objects)? || !seen.insert((uri.clone(), text.clone())) {
            continue;
        }
        if !macro_lines.contains_key(&file) {
            macro_lines.insert(file.clone(), syntax::lines_with_foreign_macros(call.db, object, export.text(&file))?);
        }
        if !macro_lines[&file].contains(&line) {
            let (text, severity) = (format!("{text} (abaplint)"), if is_error { "E" } else { "W" });
            found.push((Object::clone(object), Finding { uri, text, severity }));
        }
    }
    Ok(found)
}

/// An include needs one main program, and has none while no program names it.
fn programs(call: &Call, objects: &[&Object]) -> Outcome<Vec<Program>> {
    let mut programs: BTreeSet<_> = objects.iter().filter_map(|object| export::program(object)).collect();
    for include in objects.iter().filter(|object| object.kind == Kind::Include) {
        let mains: Vec<_> = including(call, include)?.iter().filter_map(export::program).collect();
        if !mains.iter().any(|main| programs.contains(main)) {
            programs.extend(mains.into_iter().next());
        }
    }
    Ok(programs.into_iter().collect())
}

/// A group holds its parts, once they have been activated.
fn lies_in(call: &Call, place: &Object, objects: &[&Object]) -> Outcome<bool> {
    let is_its_group = |object: &&Object| object.kind == Kind::FunctionGroup && object.name == place.parent;
    Ok(objects.iter().any(|object| object.id == place.id)
        || (place.kind.is_in_group() && objects.iter().any(is_its_group) && call.db.is_active(place)?))
}
