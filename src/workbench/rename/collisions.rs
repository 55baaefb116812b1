//! Whether a new name is free. One that is taken may not even be an error: a parameter hides an attribute.

use std::collections::BTreeSet;

use super::family::{Family, load_type};
use super::sources::Sources;
use super::types::{TypeId, Types, scope};
use crate::abap::kind::Kind;
use crate::abap::mentions::{self, Form};
use crate::abap::object::Document;
use crate::error::{Code, Error, Result};

fn taken(message: String) -> Error {
    Error::new(Code::AlreadyExists, message).hint("Choose another name.")
}

/// The family with all its superclasses, and the interfaces that any of these implement.
async fn relatives(sources: &mut Sources<'_>, family: &Family) -> Result<(BTreeSet<TypeId>, BTreeSet<TypeId>)> {
    let (mut classes, mut interfaces) = (family.types.clone(), BTreeSet::new());
    let mut waiting = Vec::from_iter(family.types.iter().cloned());
    while !waiting.is_empty() {
        let (types, mut unread) = (Types::of(sources), Vec::new());
        while let Some(it) = waiting.pop().and_then(|id| types.get(&id)) {
            let implemented = it.block.interfaces.iter().flat_map(|name| types.named(it.document, name));
            interfaces.extend(implemented.map(|interface| interface.id()));
            match (types.superclass(it), &it.block.superclass) {
                (Some(above), _) => waiting.extend(Some(above.id()).filter(|id| classes.insert(id.clone()))),
                (None, name) => unread.extend(name.clone().map(|name| (it.document.clone(), name))),
            }
        }
        for (document, name) in unread {
            let above = load_type(sources, &document, &name, Kind::Class).await?;
            waiting.extend(above.filter(|id| classes.insert(id.clone())));
        }
    }
    Ok((classes, interfaces))
}

pub(super) async fn of_member(sources: &mut Sources<'_>, family: &Family) -> Result<()> {
    let (classes, interfaces) = relatives(sources, family).await?;
    let (types, new) = (Types::of(sources), &sources.new);
    for it in classes.iter().filter_map(|id| types.get(id)) {
        if it.block.declaration(new).is_some_and(|member| !member.is_private || family.types.contains(&it.id())) {
            return Err(taken(format!("{} has a member {new} already", it.block.name)));
        }
    }
    // Only classes can name a member without saying whose it is.
    let with_code = family.types.iter().filter_map(|id| types.get(id)).filter(|it| !it.block.is_interface);
    let scopes: BTreeSet<_> = with_code.map(|it| scope(&it.document.object)).collect();
    let signatures = classes.iter().chain(&interfaces).filter(|_| !scopes.is_empty() && !family.is_method);
    let signatures: BTreeSet<_> = signatures.map(|(document, _)| document).collect();
    let is_near = |document: &Document| scopes.contains(&scope(&document.object)) || signatures.contains(document);
    let rival = if family.is_method { Form::Called } else { Form::Bare };
    require_unused(sources, is_near, |form| *form == rival)
}

/// A local type or variable of the new name would hide the object.
pub(super) fn of_object(sources: &Sources, changed: &BTreeSet<&Document>) -> Result<()> {
    let scopes: BTreeSet<_> = changed.iter().map(|document| scope(&document.object)).collect();
    let is_near = |document: &Document| document.object.kind.is_code() && scopes.contains(&scope(&document.object));
    require_unused(sources, is_near, |form| matches!(form, Form::Bare | Form::Qualifier))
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
