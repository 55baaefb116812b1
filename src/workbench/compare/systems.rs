//! What is active of an object or a package tree, on two systems.

use std::collections::BTreeSet;
use std::sync::Arc;

use futures_util::future::try_join;
use futures_util::{StreamExt, stream};

use super::comparison::{Comparison, Difference, Lack, Status};
use super::matching::Matching;
use crate::abap::name::PackageName;
use crate::abap::object::{Document, Object};
use crate::adt::{fault, metadata, package, search};
use crate::error::{Code, Error, Optional, Result};
use crate::text::count;
use crate::workbench::change::unified;
use crate::workbench::job::Job;
use crate::workbench::tree::{Found, Sources};
use crate::workbench::{Workbench, dictionary_tables, locate};

/// The diff leads from the first to the second.
pub type Systems<'a> = [&'a Arc<Workbench>; 2];

pub async fn of_trees(systems: Systems<'_>, top: &PackageName, job: &Job) -> Result<Comparison> {
    let (mut comparison, mut matching) = (begin(systems), Matching::default());
    let sources = systems.map(|bench| Sources::for_comparing(bench, top, None, job));
    read(systems, sources, |_| true, &mut matching, &mut comparison).await?;
    let mut unsure = matching.settle();
    let lone = look_up_lone_objects(systems, &matching).await;
    for (object, side, elsewhere) in lone {
        let other = &systems[1 - side].system.name;
        match elsewhere {
            Ok(None) => comparison.differences.push(only_in(side, &object)),
            Ok(Some(package)) => {
                let place = package.as_ref().map(|package| format!(" in {package}")).unwrap_or_default();
                comparison
                    .skipped
                    .push(Lack::new(&object, format!("in {other}: not listed in this tree, but there{place}")));
                matching.sides[1 - side].objects.insert(object.clone(), package);
                note_package(&mut matching, &object);
                unsure.insert(object);
            }
            Err(error) if fault::is_missing_service(&error) => {
                comparison.skipped.push(Lack::of_error(&object, other, error))
            }
            Err(error) => comparison.gaps.push(Lack::of_error(&object, other, error)),
        }
    }
    compare_other_kinds(&matching, &mut comparison);
    Ok(finish(systems, matching, unsure, comparison))
}

/// With a further document, only that. Otherwise all that belongs to the object.
pub async fn of_object(systems: Systems<'_>, named: &Document, job: &Job) -> Result<Comparison> {
    let (mut comparison, mut matching) = (begin(systems), Matching::default());
    let [first, second] = systems.map(|bench| async move {
        find(bench, &named.object).await.map_err(|error| error.context(&bench.system.name))
    });
    let found = match try_join(first, second).await? {
        (Some(first), Some(second)) => [first, second],
        (None, None) => {
            let Comparison { from, to, .. } = comparison;
            return Err(Error::not_found(format!("{} exists neither in {from} nor in {to}", named.object))
                .hint("Check its name and type."));
        }
        (first, _) => {
            comparison.differences.push(only_in(usize::from(first.is_none()), &named.object));
            return Ok(comparison);
        }
    };
    let sources = [0, 1].map(|side| Sources::for_comparing(systems[side], &found[side].1, Some(&found[side].0), job));
    let is_wanted = |found: &Found| match found {
        _ if named.key.is_main() => true,
        Found::Text(text) => text.document == *named,
        Found::Gap(gap) => [named.to_string(), named.object.to_string()].contains(&gap.subject),
        _ => false,
    };
    read(systems, sources, is_wanted, &mut matching, &mut comparison).await?;
    for (side, (object, package)) in matching.sides.iter_mut().zip(found) {
        side.add_existing(object.outermost(), Some(package).filter(|_| named.key.is_main()));
    }
    let unsure = matching.settle();
    for side in [0, 1] {
        // A program of one system may be an include in the other.
        let lone = matching.sides[side].objects.keys().filter(|object| !matching.sides[1 - side].has(object));
        comparison.differences.extend(lone.map(|object| only_in(side, object)));
    }
    Ok(finish(systems, matching, unsure, comparison))
}

/// The object as the system has it, and its package.
async fn find(bench: &Workbench, object: &Object) -> Result<Option<(Object, PackageName)>> {
    match locate::existing(bench, object).await {
        Ok((object, metadata)) => metadata.guarded_package(&object).map(|package| Some((object, package))),
        Err(error) if error.code == Code::NotFound => Ok(None),
        Err(error) if dictionary_tables::can_replace(object.kind, &error) => {
            let hits = search::named(&bench.sap, object.name.as_str(), object.kind).await?;
            let hit = hits.iter().find(|hit| hit.name == object.name.as_str());
            hit.map(|hit| Ok((object.clone(), PackageName::new(&hit.package).map_err(|_| error)?))).transpose()
        }
        Err(error) => Err(error),
    }
}

fn begin(systems: Systems) -> Comparison {
    let [from, to] = systems.map(|bench| &bench.system);
    let mut comparison = Comparison::between(&from.name, &to.name);
    if (&from.origin, &from.client) == (&to.origin, &to.client) {
        comparison.notes.push("Both sides are the same system and client.".into());
    }
    if !from.language.eq_ignore_ascii_case(&to.language) {
        let languages = format!("{} and {}", from.language, to.language);
        comparison.notes.push(format!("The logon languages are {languages}, so translated texts differ."));
    }
    comparison
}

/// Both systems work at once, since each stream reads ahead.
async fn read(
    systems: Systems<'_>,
    mut sources: [Sources; 2],
    is_wanted: impl Fn(&Found) -> bool,
    matching: &mut Matching,
    comparison: &mut Comparison,
) -> Result<()> {
    let mut has_ended = [false; 2];
    while has_ended.contains(&false) {
        let side = has_ended.iter().position(|ended| *ended).map_or(matching.lagging_side(), |ended| 1 - ended);
        match sources[side].next().await {
            Ok(Some(found)) if is_wanted(&found) => matching.take(side, found),
            Ok(Some(_)) => {}
            Ok(None) => has_ended[side] = true,
            Err(error) if error.code == Code::Cancelled => return Err(error),
            Err(error) => return Err(error.context(&systems[side].system.name)),
        }
    }
    for ((bench, sources), side) in systems.iter().zip(&sources).zip(&mut matching.sides) {
        side.from_tables = sources.take_from_tables();
        comparison.notes.extend(sources.notes().iter().map(|note| format!("{}: {note}", bench.system.name)));
    }
    Ok(())
}

/// `Some` if the object exists, with its package if that is known.
type Elsewhere = Result<Option<Option<PackageName>>>;

/// An object that one tree lacks may lie in another package, or in one that could not be listed. So it counts as absent
/// only if its system says so. Gives each with the side that has it.
async fn look_up_lone_objects(systems: Systems<'_>, matching: &Matching) -> Vec<(Object, usize, Elsewhere)> {
    let mut all = Vec::new();
    for side in [0, 1] {
        let (own, other, bench) = (&matching.sides[side], &matching.sides[1 - side], &systems[1 - side].batched());
        let lone = own.objects.keys().filter(|object| own.has(object) && !other.has(object)).cloned();
        let lookups = stream::iter(lone.collect::<Vec<_>>()).map(|object| async move {
            let elsewhere = look_up(bench, &object).await;
            (object, side, elsewhere)
        });
        all.extend(lookups.buffered(bench.sap.reads_at_once()).collect::<Vec<_>>().await);
    }
    all
}

async fn look_up(bench: &Workbench, object: &Object) -> Elsewhere {
    match metadata::read(&bench.sap, object).await.optional() {
        Ok(found) if object.kind.is_package() => Ok(found.map(|metadata| metadata.superpackage)),
        Err(error) if object.kind.is_package() && fault::is_missing_service(&error) => {
            Ok(package::require(&bench.sap, &PackageName::new(object.name.as_str())?).await.optional()?.map(|()| None))
        }
        Err(error) if fault::is_missing_service(&error) => Ok(find(bench, object).await?.map(|found| Some(found.1))),
        found => Ok(found?.map(|metadata| metadata.package)),
    }
}

fn only_in(side: usize, object: impl ToString) -> Difference {
    Difference {
        object: object.to_string(),
        status: [Status::OnlyInFrom, Status::OnlyInTo][side],
        added: 0,
        removed: 0,
    }
}

/// Adds the diff of the object's package, if the two sides name different ones.
fn note_package(matching: &mut Matching, object: &Object) {
    let [Some(old), Some(new)] = matching.sides.each_ref().map(|side| side.objects.get(object)?.as_ref()) else {
        return;
    };
    if old != new {
        let diff = unified(&format!("{}.package", object.main().file_name()), Some(old.as_str()), Some(new.as_str()));
        matching.package_diffs.insert(object.clone(), diff);
    }
}

/// Of a kind that vsp does not know, only the listings tell anything.
fn compare_other_kinds(matching: &Matching, comparison: &mut Comparison) {
    let [first, second] = &matching.sides;
    for name in first.others.union(&second.others) {
        match matching.sides.iter().position(|side| !side.others.contains(name)) {
            Some(lacking) if matching.sides[lacking].is_listed_whole() => {
                comparison.differences.push(only_in(1 - lacking, name))
            }
            _ => comparison.skipped.push(Lack::new(name, "vsp does not know the kind")),
        }
    }
}

/// `unsure` holds objects of which some part was not compared.
fn finish(
    systems: Systems,
    mut matching: Matching,
    mut unsure: BTreeSet<Object>,
    mut comparison: Comparison,
) -> Comparison {
    let is_on_both = |object: &&Object| matching.sides.iter().all(|side| side.has(object));
    let mut shared: BTreeSet<_> = matching.sides[0].objects.keys().filter(is_on_both).cloned().collect();
    shared.iter().for_each(|object| note_package(&mut matching, object));
    let with_screens = shared.iter().filter(|it| matching.sides.iter().any(|side| side.with_screens.contains(it)));
    comparison.skipped.extend(with_screens.map(|it| Lack::new(it, "ADT does not show screens or GUI statuses")));
    let from_tables = shared.iter().filter(|it| matching.sides.iter().any(|side| side.from_tables.contains(it)));
    comparison.skipped.extend(from_tables.map(|it| {
        let lacks = dictionary_tables::lacks(it.kind).unwrap_or_default();
        Lack::new(it, format!("the text, from SAP's tables, lacks {lacks}"))
    }));
    shared.extend(matching.package_diffs.keys().cloned());
    for (bench, side) in systems.iter().zip(&mut matching.sides) {
        let system = &bench.system.name;
        unsure.extend(side.incomplete());
        for (subject, gap) in std::mem::take(&mut side.gaps) {
            let list = if gap.is_unserved() { &mut comparison.skipped } else { &mut comparison.gaps };
            list.push(Lack::of_error(subject, system, gap.error));
        }
        let drafts = side.never_active.iter();
        comparison
            .notes
            .extend(drafts.map(|it| format!("{it} has no active version in {system}, so its draft counts.")));
    }
    for object in shared {
        let documents = matching.diffs.remove(&object).unwrap_or_default().into_values();
        let diffs: Vec<_> = documents.chain(matching.package_diffs.remove(&object)).collect();
        if diffs.iter().any(|diff| !diff.is_empty()) || !unsure.contains(&object) {
            comparison.add(&object, &diffs);
        }
    }
    comparison.differences.sort_by(|a, b| a.object.cmp(&b.object));
    if matching.laid_out_anew > 0 {
        let texts = count(matching.laid_out_anew, "text");
        comparison.notes.push(format!("Differences of layout or letter case alone are left out, in {texts}."));
    }
    comparison
}
