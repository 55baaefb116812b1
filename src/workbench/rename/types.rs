//! Which class or interface a name stands for, among the texts that were read.

use std::collections::HashMap;

use super::sources::Sources;
use crate::abap::kind::Kind;
use crate::abap::object::{Document, Object};
use crate::abap::type_definitions::TypeBlock;

/// A class or interface: the document that defines it, and its name.
pub(super) type TypeId = (Document, String);

#[derive(Clone, Copy)]
pub(super) struct Type<'a> {
    pub document: &'a Document,
    pub block: &'a TypeBlock,
}

impl Type<'_> {
    pub fn id(&self) -> TypeId {
        (self.document.clone(), self.block.name.clone())
    }

    pub fn is_global(&self) -> bool {
        let Document { object, key } = self.document;
        key.is_main() && matches!(object.kind, Kind::Class | Kind::Interface) && object.name.as_str() == self.block.name
    }
}

pub(super) struct Types<'a>(HashMap<&'a str, Vec<Type<'a>>>);

/// The object whose documents see each other's local classes.
pub(super) fn scope(object: &Object) -> Object {
    object.container().unwrap_or_else(|| object.clone())
}

impl<'a> Types<'a> {
    pub fn of(sources: &'a Sources) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (document, source) in &sources.all {
            for block in source.blocks.iter().filter(|block| !block.is_implementation) {
                by_name.entry(block.name.as_str()).or_default().push(Type { document, block });
            }
        }
        Self(by_name)
    }

    pub fn all(&self) -> impl Iterator<Item = Type<'a>> {
        self.0.values().flatten().copied()
    }

    pub fn get(&self, (document, name): &TypeId) -> Option<Type<'a>> {
        self.0.get(name.as_str())?.iter().copied().find(|it| it.document == document)
    }

    /// What the name can mean in this document. There are several only if it is a program's or an include's, and
    /// other includes define classes of that name.
    pub fn named(&self, document: &Document, name: &str) -> Vec<Type<'a>> {
        let is_in_program = |it: &Document| matches!(it.object.kind, Kind::Program | Kind::Include);
        let own = scope(&document.object);
        let rules: [&dyn Fn(&Type) -> bool; 3] =
            [&|it| scope(&it.document.object) == own, &|it| it.is_global(), &|it| {
                let can_be_included = [document, it.document].iter().any(|one| one.object.kind == Kind::Include);
                is_in_program(it.document) && can_be_included
            }];
        let namesakes = self.0.get(name).map_or(&[][..], Vec::as_slice);
        let fitting = rules.map(|rule| namesakes.iter().copied().filter(rule).collect::<Vec<_>>());
        fitting.into_iter().find(|types| !types.is_empty()).unwrap_or_default()
    }
}
