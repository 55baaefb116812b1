//! From what a user names to the top of a call tree.

use std::sync::Arc;

use super::hierarchy::{self, Defined};
use super::link::{Link, Other, Relation};
use super::procedure::{Part, Procedure};
use super::sources::{Parsed, Sources};
use crate::abap::calls::RoutineKind;
use crate::abap::kind::{Content, Kind};
use crate::abap::spelling::Spelling;
use crate::adt::place::Place;
use crate::adt::source::Version;
use crate::error::{Code, Error, Result};
use crate::text::{excerpt, nearest};
use crate::workbench::locate;

pub async fn find(sources: &Sources, text: &str) -> Result<Link> {
    let spelling: Spelling = text.parse()?;
    let document = locate::document(&sources.bench, &spelling).await?;
    if document.object.kind.spec().content != Content::Abap {
        return Err(Error::invalid(format!("{} holds no ABAP, so it has no calls", document.object))
            .hint("Name a method, class, interface, function module or program. FindReferences lists other uses."));
    }
    let document = match document.object.kind {
        Kind::Program | Kind::Include => locate::source(&sources.bench, &document, Version::Active).await?.0,
        _ => document,
    };
    let source = sources.document(&document).await?;
    if let Some(name) = &spelling.method {
        return named(sources, &source, &name.trim().to_uppercase().replace("->", "=>")).await;
    }
    let at_line = Place::parse(text).line.and_then(|line| at_line(&source, line as usize));
    let program = &source.program;
    let procedure = at_line.unwrap_or_else(|| match document.object.kind {
        Kind::FunctionModule => Procedure::routine(program, RoutineKind::Function, "", document.object.name.as_str()),
        Kind::Class | Kind::Interface => {
            Procedure { program: program.clone(), part: Part::Class(program.name.to_string()) }
        }
        _ => Procedure::of(program, None),
    });
    Ok(link(&source, procedure))
}

fn at_line(source: &Arc<Parsed>, line: usize) -> Option<Procedure> {
    if let Some(routine) = source.code.routine_around(line) {
        return Some(Procedure::of(&source.program, Some(routine)));
    }
    let class = Defined::named(source, &source.code.class_around(line)?.name)?;
    class.class().methods.iter().find(|(_, at)| at.line == line).map(|(name, _)| class.method(name))
}

/// With the place of its implementation, or else of its declaration.
fn link(source: &Parsed, procedure: Procedure) -> Link {
    let class = source.code.class(procedure.class());
    let declared = match &procedure.part {
        Part::Routine { name, .. } => class.and_then(|class| class.declaration_of(name)),
        _ => class.map(|class| class.at),
    };
    let line = source.routine(&procedure).map(|routine| routine.at).or(declared).map(|at| at.line);
    let (is_test, place) = (source.is_test(procedure.class()), line.map(|line| (source.document.clone(), vec![line])));
    Link { is_test, place, ..Link::without_place(Other::Known(procedure)) }
}

/// Every method, form and function module of a source.
fn procedures(source: &Arc<Parsed>) -> Vec<Procedure> {
    let classes = source.code.classes.iter().filter_map(|class| Defined::named(source, &class.name));
    let mut all = Vec::new();
    classes.for_each(|class| all.extend(class.class().methods.iter().map(|(name, _)| class.method(name))));
    for routine in source.code.routines.iter().filter(|routine| routine.kind != RoutineKind::Macro) {
        let procedure = Procedure::of(&source.program, Some(routine));
        all.extend((!all.contains(&procedure)).then_some(procedure));
    }
    all
}

/// `name` is `RUN`, `ZIF_JOB~RUN` or `LCL_A=>RUN`. An interface's method needs no prefix if it is the only one.
async fn named(sources: &Sources, source: &Arc<Parsed>, name: &str) -> Result<Link> {
    let (class, method) = name.rsplit_once("=>").unwrap_or(("", name));
    let global = Defined::named(source, source.program.name.as_str()).filter(|_| class.is_empty());
    let name_of = |procedure: &Procedure| match &procedure.part {
        Part::Routine { name, .. } => name.clone(),
        _ => String::new(),
    };
    let mut all: Vec<_> = procedures(source).into_iter().map(|it| (source.clone(), it)).collect();
    let matching = |all: &[(Arc<Parsed>, Procedure)]| {
        let in_class = all.iter().filter(|(_, it)| class.is_empty() || it.class() == class);
        let (exact, others): (Vec<_>, Vec<_>) = in_class.cloned().partition(|(_, it)| name_of(it) == method);
        let suffix = format!("~{method}");
        if exact.is_empty() {
            others.into_iter().filter(|(_, it)| name_of(it).ends_with(&suffix)).collect()
        } else {
            exact
        }
    };
    let mut found: Vec<_> = matching(&all);
    if found.is_empty() {
        if let Some(global) = &global
            && let Ok(Some(inherited)) = hierarchy::method_in(sources, global, method).await
        {
            return Ok(link(&hierarchy::class_of(sources, &inherited).await?.source, inherited));
        }
        let program = sources.program(&source.program).await?;
        all =
            program.iter().flat_map(|it| procedures(it).into_iter().map(|procedure| (it.clone(), procedure))).collect();
        found = matching(&all);
        if let Some(local) = program.iter().find_map(|it| Defined::named(it, name)).filter(|_| found.is_empty()) {
            return Ok(link(&local.source, local.whole()));
        }
    }
    // Only a local class's method has a longer name to tell it by.
    let is_outside_local_classes = |it: &Procedure| ["", source.program.name.as_str()].contains(&it.class());
    if found.iter().any(|(_, it)| is_outside_local_classes(it)) {
        found.retain(|(_, it)| is_outside_local_classes(it));
    }
    // A local class can be defined in one source and implemented in another.
    found.sort_by_key(|(source, procedure)| (procedure.clone(), source.routine(procedure).is_none()));
    found.dedup_by(|a, b| a.1 == b.1);
    match &found[..] {
        [(source, only)] => Ok(link(source, only.clone())),
        [] => {
            let names: Vec<_> = all.iter().map(|(_, procedure)| name_of(procedure)).collect();
            let guess = nearest(method, names.iter().map(String::as_str)).map(|name| format!("Did you mean {name}? "));
            Err(Error::not_found(format!("the active version of {} has no {:?}", source.program, excerpt(name, 70)))
                .hint(format!("{}GetObjectStructure lists what it has.", guess.unwrap_or_default())))
        }
        [(_, first), (_, second), ..] => {
            let message = format!("{} has {} procedures of this name", source.program, found.len());
            Err(Error::new(Code::NotUnique, message).hint(format!("Name one, such as {first} or {second}.")))
        }
    }
}

/// The methods of a class or interface, or the modules of a function group.
pub async fn members(sources: &Sources, whole: &Procedure) -> Result<Vec<Link>> {
    let all = match whole.part {
        Part::Class(_) => vec![hierarchy::class_of(sources, whole).await?.source],
        Part::Events if whole.program.kind == Kind::FunctionGroup => sources.program(&whole.program).await?,
        _ => Vec::new(),
    };
    let is_member = |procedure: &Procedure| match &procedure.part {
        Part::Routine { kind: RoutineKind::Method, class, .. } => class == whole.class(),
        Part::Routine { kind, .. } => *kind == RoutineKind::Function,
        _ => false,
    };
    let of_source = |source| procedures(source).into_iter().filter(is_member).map(move |member| link(source, member));
    Ok(all.iter().flat_map(of_source).map(|link| Link { relation: Some(Relation::Member), ..link }).collect())
}
