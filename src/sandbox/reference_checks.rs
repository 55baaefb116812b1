//! SAP wants what a dictionary definition refers to active before it, and kept while it is.

use super::address::has_only_stub;
use super::ddl;
use super::fault::Outcome;
use super::reference::{Reference, Role};
use super::sql::cds::View;
use super::state::{Db, MAIN, Object};
use super::tokens::{Dialect, tokenize};
use super::{xml, xml_kinds};
use crate::abap::kind::Kind;

impl Reference {
    /// `will_do` accepts a target that has no active version. The sandbox lacks SAP's objects, so those always do.
    pub fn is_met(&self, db: Db, will_do: impl Fn(&Object) -> bool) -> Outcome<bool> {
        if !db.is_customers(&self.name)? {
            return Ok(true);
        }
        let is_ready = |target: &Object| -> Outcome<bool> {
            Ok(matches!(target.kind, Kind::Class | Kind::Interface) || will_do(target) || db.is_active(target)?)
        };
        for target in db.named(&self.name)?.iter().filter(|target| self.role.accepts(target.kind)) {
            if is_ready(target)? {
                return Ok(true);
            }
        }
        let is_view = |view: &&Object| view.kind == Kind::DataDefinition && self.role.accepts(view.kind);
        for view in db.mentioning(&self.name)?.iter().filter(is_view) {
            if db.newest(view, MAIN)?.is_some_and(|source| defines(&source.text, &self.name)) && is_ready(view)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A CDS source can give its entity and its database view other names than its own.
fn defines(source: &str, name: &str) -> bool {
    tokenize(source, Dialect::Cds).unwrap_or_default().windows(3).any(|run| {
        let is_entity = ["VIEW", "ENTITY", "FUNCTION", "HIERARCHY"].iter().any(|word| run[1].is(word));
        let is_defined = (is_entity && !run[0].is("EXTEND")) || run[0].is("SQLVIEWNAME");
        is_defined && run[2].text.eq_ignore_ascii_case(name)
    })
}

fn in_text(object: &Object, text: &str) -> Outcome<Vec<Reference>> {
    Ok(match object.kind {
        Kind::Table | Kind::Structure => ddl::parse(text).map(|definition| definition.references).unwrap_or_default(),
        Kind::DataDefinition => View::parse(text).map_or_else(Vec::new, |view| {
            view.data_sources().into_iter().filter_map(|(_, name)| Role::Table.of(name)).collect()
        }),
        kind => match xml_kinds::of(kind) {
            Some(kind) => kind.references(&kind.stored(text)?),
            None => Vec::new(),
        },
    })
}

/// The complaint about the first reference in this text that is not met.
pub fn first_unmet(db: Db, object: &Object, text: &str, will_do: impl Fn(&Object) -> bool) -> Outcome<Option<String>> {
    for reference in in_text(object, text)? {
        if !reference.is_met(db, &will_do)? {
            return Ok(Some(reference.complaint()));
        }
    }
    Ok(None)
}

/// Whether the user keeps the object from being deleted. References that can form a circle do not.
pub fn holds(db: Db, user: &Object, object: &Object) -> Outcome<bool> {
    use Kind::*;
    if !matches!(object.kind, Domain | DataElement | TableType | Structure | Table | ServiceDefinition) {
        return Ok(false);
    }
    let source = db.source(user, MAIN, true)?.filter(|source| source.active || user.kind == ServiceBinding);
    let Some(source) = source else { return Ok(false) };
    Ok(in_text(user, &source.text)?.iter().any(|Reference { role, name }| {
        *name == object.name && role.accepts(object.kind) && !matches!(role, Role::CheckTable | Role::ReferencedType)
    }))
}

/// What an object's active definition refers to.
pub fn references(db: Db, object: &Object) -> Outcome<Vec<Reference>> {
    db.active_text(object, MAIN)?.map_or(Ok(Vec::new()), |text| in_text(object, &text))
}

/// Whether the user's active definition refers to the object in any way.
pub fn names(db: Db, user: &Object, object: &Object) -> Outcome<bool> {
    if has_only_stub(user.kind) {
        return file_names(&db.active_text(user, MAIN)?.unwrap_or_default(), object);
    }
    Ok(references(db, user)?.iter().any(|Reference { role, name }| *name == object.name && role.accepts(object.kind)))
}

/// Views, search helps and transactions are stored as abapGit's XML.
fn file_names(text: &str, object: &Object) -> Outcome<bool> {
    let (fields, parameters): (&[&str], &[&str]) = match object.kind {
        Kind::Program => (&["PGMNA"], &["PROGRAM=", "D_SREPOVARI-REPORT="]),
        Kind::Class => (&[], &["CLASS="]),
        Kind::Table | Kind::View | Kind::DataDefinition => (&["TABNAME", "SELMETHOD", "TEXTTAB"], &[]),
        Kind::DataElement => (&["ROLLNAME"], &[]),
        Kind::FunctionModule => (&["SELMEXIT"], &[]),
        _ => return Ok(false),
    };
    let is_passed = |text: &str| {
        let values = parameters.iter().filter_map(|key| text.split_once(key)?.1.split(['\\', ';']).next());
        values.map(str::trim).any(|value| value == object.name)
    };
    Ok(xml::parse(text)?.descendants().any(|node| match (node.tag_name().name(), node.text().unwrap_or_default()) {
        ("PARAM", text) => is_passed(text),
        (field, text) => fields.contains(&field) && text == object.name,
    }))
}
