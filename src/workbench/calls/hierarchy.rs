//! Classes and interfaces: what they inherit, and what inherits from them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::link::{Link, Links, Other, Relation};
use super::procedure::{Part, Procedure};
use super::sources::{Parsed, Sources};
use crate::abap::calls::{Class, RoutineKind};
use crate::abap::kind::{Content, Kind};
use crate::abap::object::Object;
use crate::abap::symbol::Span;
use crate::error::{Code, Error, Result};

/// A broken source may inherit in a circle.
const MAX_ANCESTORS: usize = 32;

/// A class or interface, with the source that defines it.
#[derive(Clone)]
pub struct Defined {
    pub source: Arc<Parsed>,
    index: usize,
}

impl Defined {
    pub fn named(source: &Arc<Parsed>, name: &str) -> Option<Self> {
        let index = source.code.classes.iter().position(|class| class.name == name)?;
        Some(Self { source: source.clone(), index })
    }

    pub fn class(&self) -> &Class {
        &self.source.code.classes[self.index]
    }

    pub fn whole(&self) -> Procedure {
        Procedure { program: self.source.program.clone(), part: Part::Class(self.class().name.clone()) }
    }

    pub fn method(&self, name: &str) -> Procedure {
        Procedure::routine(&self.source.program, RoutineKind::Method, &self.class().name, name)
    }

    pub fn is_global(&self) -> bool {
        let program = &self.source.program;
        matches!(program.kind, Kind::Class | Kind::Interface) && program.name.as_str() == self.class().name
    }

    pub fn uri_at(&self, span: Span) -> String {
        self.source.cursor(span).uri()
    }

    /// What to ask the where-used list about.
    pub fn uri(&self) -> String {
        if self.is_global() { self.source.program.uri() } else { self.uri_at(self.class().at) }
    }
}

/// The class or interface that a name means in this source. `kinds` are tried in their order.
pub async fn class_named(sources: &Sources, from: &Arc<Parsed>, name: &str, kinds: &[Kind]) -> Result<Defined> {
    if let Some(own) = Defined::named(from, name) {
        return Ok(own);
    }
    // A global class's own definition and an interface can name only what is global.
    let is_own = name == from.program.name.as_str();
    if from.program.kind != Kind::Interface && (is_own || !is_named_like_a_global(name)) {
        let local = sources.find(&from.program, |source| source.code.class(name).is_some()).await?;
        if let Some(local) = local.and_then(|source| Defined::named(&source, name)) {
            return Ok(local);
        }
    }
    for kind in kinds {
        match sources.document(&Object::new(*kind, name.parse()?).main()).await {
            Ok(source) if let Some(global) = Defined::named(&source, name) => return Ok(global),
            Err(error) if error.code != Code::NotFound => return Err(error),
            _ => {}
        }
    }
    let local = sources.find(&from.program, |source| source.code.class(name).is_some()).await?;
    let missing = || Error::not_found(format!("this system has no active class or interface {name}"));
    local.and_then(|source| Defined::named(&source, name)).ok_or_else(missing)
}

/// Such a name is looked for among the global ones first, which saves reading the program's other sources.
fn is_named_like_a_global(name: &str) -> bool {
    ["Z", "Y", "/", "CL_", "CX_", "IF_"].iter().any(|start| name.starts_with(start))
}

/// The class of a method, or a class as a whole.
pub async fn class_of(sources: &Sources, procedure: &Procedure) -> Result<Defined> {
    let name = procedure.class();
    let source = sources.find(&procedure.program, |source| source.code.class(name).is_some()).await?;
    let missing = || Error::not_found(format!("the active version of {} defines no {name}", procedure.program));
    source.and_then(|source| Defined::named(&source, name)).ok_or_else(missing)
}

pub async fn superclass(sources: &Sources, class: &Defined) -> Result<Option<Defined>> {
    let Some(name) = &class.class().superclass else { return Ok(None) };
    class_named(sources, &class.source, name, &[Kind::Class]).await.map(Some)
}

/// The class and its superclasses, nearest first, and the failure that ended the list early.
pub async fn ancestry(sources: &Sources, class: &Defined) -> (Vec<Defined>, Result<()>) {
    let mut all = vec![class.clone()];
    while all.len() < MAX_ANCESTORS {
        match superclass(sources, &all[all.len() - 1]).await {
            Ok(Some(above)) => all.push(above),
            Ok(None) => break,
            Err(error) => return (all, Err(error)),
        }
    }
    (all, Ok(()))
}

/// The method that a name means in a class: its own, an inherited one, or an interface's.
pub async fn method_in(sources: &Sources, class: &Defined, name: &str) -> Result<Option<Procedure>> {
    let (mut next, mut name) = (Some(class.clone()), name.to_owned());
    for _ in 0..MAX_ANCESTORS {
        let Some(current) = next else { break };
        let (definition, method) = (current.class(), current.method(&name));
        if let Some(target) = definition.alias_target(&name) {
            (next, name) = (Some(class.clone()), target.into());
            continue;
        }
        if definition.declaration_of(&name).is_some() {
            return Ok(Some(method));
        }
        let interface = name.split_once('~');
        if interface.is_some() && !definition.is_interface && implemented(sources, &current, &name).await?.is_some() {
            return Ok(Some(method));
        }
        next = superclass(sources, &current).await?;
        if let Some((interface, own_name)) = interface.filter(|_| next.is_none()) {
            let interface = class_named(sources, &current.source, interface, &[Kind::Interface]).await?;
            return Ok(interface.class().declaration_of(own_name).map(|_| interface.method(own_name)));
        }
    }
    Ok(None)
}

/// The source and the place of the METHOD statement for `name`, which may use an alias.
pub async fn implemented(sources: &Sources, class: &Defined, name: &str) -> Result<Option<(Arc<Parsed>, Procedure)>> {
    let aliases = class.class().aliases.iter().filter(|alias| alias.target == name).map(|alias| alias.name.as_str());
    for method in [name].into_iter().chain(aliases).map(|name| class.method(name)).collect::<Vec<_>>() {
        if let Some(source) = sources.implementation(&method).await? {
            return Ok(Some((source, method)));
        }
    }
    Ok(None)
}

/// Those that name it in INHERITING FROM or INTERFACES. What could not be read is added to `links`.
pub async fn directly_below(sources: &Sources, class: &Defined, links: &mut Links) -> Result<Vec<Defined>> {
    if class.class().is_final {
        return Ok(Vec::new());
    }
    let Some(list) = links.unless_failed(sources.where_used(&class.uri()).await)? else { return Ok(Vec::new()) };
    let parts = list.users.iter().flat_map(|user| &user.usages).filter(|part| part.place.method.is_none());
    let mut documents: BTreeSet<_> = parts.filter_map(|part| part.place.document.clone()).collect();
    documents.retain(|document| document.object.kind.spec().content == Content::Abap);
    links.is_cut |= documents.len() > sources.max_users;
    if list.is_cut() {
        links.add_gap("SAP cut its where-used list".into());
    }
    let mut read = sources.all(documents.iter().take(sources.max_users).map(|it| sources.document(it)).collect()).await;
    // SAP's list of a class need not hold the class's own includes.
    if class.source.program.kind != Kind::Interface {
        let own = links.unless_failed(sources.program(&class.source.program).await)?.unwrap_or_default();
        read.extend(own.into_iter().filter(|source| !documents.contains(&source.document)).map(Ok));
    }
    let mut below = Vec::new();
    for source in read {
        let Some(source) = links.unless_failed(source)? else { continue };
        let classes = source.code.classes.iter().filter(|other| other.is_directly_below(&class.class().name));
        below.extend(classes.filter_map(|other| Defined::named(&source, &other.name)));
    }
    Ok(below)
}

/// Adds the implementing classes of an interface, or the subclasses of a class.
pub async fn add_subtypes(sources: &Sources, class: &Defined, links: &mut Links) -> Result<()> {
    for below in directly_below(sources, class, links).await? {
        let relation = match (class.class().is_interface, below.class().is_interface) {
            (true, true) => Relation::Includes,
            (true, false) => Relation::Implements,
            (false, _) => Relation::Inherits,
        };
        let Class { name, at, is_final, .. } = below.class();
        let link = Link::new(Other::Known(below.whole()), &below.source.document, at.line);
        links.add(Link { relation: Some(relation), is_test: below.source.is_test(name), is_leaf: *is_final, ..link });
    }
    Ok(())
}
