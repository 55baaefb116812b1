//! Whether a new name is free. One that is taken may not even be an error: a parameter hides an attribute.

use std::collections::BTreeSet;

use super::family::{Family, load_type};
use super::sources::Sources;
use super::types::{Type, TypeId, Types, scope};
use crate::abap::kind::Kind;
use crate::abap::mentions::{self, Form};
use crate::abap::object::Document;
use crate::error::{Code, Error, Result};

fn taken(message: String) -> Error {
    Error::new(Code::AlreadyExists, message).hint("Choose another name.")
}

/// The family with all its superclasses, and all interfaces that these implement or include.
async fn relatives(sources: &mut Sources<'_>, family: &Family) -> Result<BTreeSet<TypeId>> {
    let (mut found, mut waiting) = (family.types.clone(), Vec::from_iter(family.types.iter().cloned()));
    while !waiting.is_empty() {
        let (types, mut unread) = (Types::of(sources), BTreeSet::new());
        while let Some(id) = waiting.pop() {
            let Some(Type { document, block }) = types.get(&id) else { continue };
            let interfaces = block.interfaces.iter().map(|name| (name, Kind::Interface));
            for (name, kind) in interfaces.chain(block.superclass.iter().map(|name| (name, Kind::Class))) {
                match types.named(document, name).first() {
                    Some(above) => waiting.extend(Some(above.id()).filter(|id| found.insert(id.clone()))),
                    None => drop(unread.insert((name.clone(), kind, document.clone()))),
                }
            }
        }
        let mut unread = Vec::from_iter(unread);
        unread.dedup_by(|one, other| one.0 == other.0);
        for (name, kind, document) in unread {
            let above = load_type(sources, &document, &name, kind).await?;
            waiting.extend(above.filter(|id| found.insert(id.clone())));
        }
    }
    Ok(found)
}

pub(super) async fn of_member(sources: &mut Sources<'_>, family: &Family) -> Result<()> {
    let relatives = relatives(sources, family).await?;
    let (types, new) = (Types::of(sources), &sources.new);
    // An interface's members have its name in front, so they take up no name in a class.
    let shares_names = |it: &Type| !it.block.is_interface || family.types.contains(&it.id());
    for it in relatives.iter().filter_map(|id| types.get(id)).filter(shares_names) {
        if it.block.declaration(new).is_some_and(|member| !member.is_private || family.types.contains(&it.id())) {
            return Err(taken(format!("{} has a member {new} already", it.block.name)));
        }
    }
    // Only classes can name a member without saying whose it is.
    let with_code = family.types.iter().filter_map(|id| types.get(id)).filter(|it| !it.block.is_interface);
    let scopes: BTreeSet<_> = with_code.map(|it| scope(&it.document.object)).collect();
    let signatures = relatives.iter().filter(|_| !scopes.is_empty() && !family.is_method);
    let signatures: BTreeSet<_> = signatures.map(|(document, _)| document).collect();
    let is_near = |document: &Document| scopes.contains(&scope(&document.object)) || signatures.contains(document);
    // `name(10)` may declare a variable.
    require_unused(sources, is_near, |form| *form == Form::Called || (*form == Form::Bare && !family.is_method))
}

/// A local type or variable of the new name would hide the object.
pub(super) fn of_object(sources: &Sources, changed: &BTreeSet<&Document>) -> Result<()> {
    let scopes: BTreeSet<_> = changed.iter().map(|document| scope(&document.object)).collect();
    let is_near = |document: &Document| document.object.kind.is_code() && scopes.contains(&scope(&document.object));
    require_unused(sources, is_near, |form| matches!(form, Form::Bare | Form::Called | Form::Qualifier))
}

fn require_unused(
    sources: &Sources,
    is_near: impl Fn(&Document) -> bool,
    is_rival: impl Fn(&Form) -> bool,
) -> Result<()> {
    for (document, source) in sources.all.iter().filter(|(document, _)| is_near(document)) {
        if let Some(rival) = mentions::in_code(&source.text, &sources.new).iter().find(|it| is_rival(&it.form)) {
            let (name, file, line) = (&sources.new, document.file_name(), rival.line);
            return Err(taken(format!("{file}:{line} has the name {name} already, and one could hide the other")));
        }
    }
    Ok(())
}
