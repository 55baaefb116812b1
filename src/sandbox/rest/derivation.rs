//! Makes drafts active, and derives what follows from them: descriptions, types and the layout of tables.

use super::call::Call;
use crate::abap::kind::{Content, Kind};
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{MAIN, Object};
use crate::sandbox::{ddl, json_kinds, xml_kinds};

/// Each is derived from those before it.
const TYPES: [Kind; 4] = [Kind::Domain, Kind::DataElement, Kind::Structure, Kind::Table];

pub fn publish(call: &Call, objects: &[&Object]) -> Outcome<()> {
    let (stamp, mut objects) = (call.db.tick()?, objects.iter().copied().cloned().collect::<Vec<_>>());
    objects.iter().try_for_each(|object| call.db.keep_first_versions(object))?;
    objects.iter().try_for_each(|object| call.db.publish(object, stamp))?;
    objects.retain(|object| matches!(object.kind.spec().content, Content::Dictionary | Content::Json | Content::Xml));
    objects.sort_by_key(|object| TYPES.iter().take_while(|kind| **kind != object.kind).count());
    let mut changed = Vec::new();
    for mut object in objects {
        derive(call, &mut object)?;
        changed.extend(call.db.structured(&object.parent)?);
        changed.extend(Some(object).filter(|object| TYPES.contains(&object.kind)));
    }
    adjust_users(call, changed)
}

/// Brings the description and the attributes in line with the active text.
fn derive(call: &Call, object: &mut Object) -> Outcome<()> {
    let Some(text) = call.db.active_text(object, MAIN)? else { return Ok(()) };
    match xml_kinds::of(object.kind) {
        Some(kind) => {
            let text = kind.activated(call.db, object, &text)?;
            call.db.rewrite_active(object, &text)?;
        }
        None if object.kind.spec().content == Content::Json => json_kinds::adopt_header(object, &text),
        // A table's description is its label.
        None => ddl::label(&text).into_iter().for_each(|label| object.description = label),
    }
    call.db.update(object)
}

/// Data elements change with their domain, and tables with the types, includes and appends that they use.
pub fn adjust_users(call: &Call, changed: Vec<Object>) -> Outcome<()> {
    let fresh = changed.len();
    let uses = |user: &Object, _: &str| Ok(matches!(user.kind, Kind::DataElement | Kind::Structure | Kind::Table));
    let mut affected = call.db.with_users(changed, uses)?;
    let mut elements = affected.iter_mut().skip(fresh).filter(|user| user.kind == Kind::DataElement);
    elements.try_for_each(|element| derive(call, element))?;
    affected.iter().filter(|user| user.kind == Kind::Table).try_for_each(|table| call.db.adjust_rows(&table.name))
}
