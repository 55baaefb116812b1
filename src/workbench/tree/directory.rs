//! The code and the subpackages of many packages at once, from TADIR and TDEVC.

use std::collections::{BTreeSet, HashMap};

use futures_util::future::join;

use super::Scope;
use super::table_queries::{Row, SortedRows, TableQueries, TableQuery, list};
use crate::abap::kind::{KINDS, Kind, PACKAGE_TYPE};
use crate::abap::name::PackageName;

/// TADIR holds everyone's local objects, while ADT may show only the user's own.
const LOCAL_OBJECTS: &str = "$TMP";
pub const PACKAGES_AT_ONCE: usize = 40;
/// A shorter name starts too many others.
const MIN_PREFIX: usize = 3;

const PACKAGES: TableQuery<PackageName> = TableQuery { columns: &["devclass", "parentcl"], from: with_children };
/// Subpackages are mostly named after their top package, so one query usually gives the whole tree.
const TREES: TableQuery<PackageName> = TableQuery {
    from: |packages| {
        let below = packages.iter().filter(|name| is_prefix(name)).map(|name| format!(" OR parentcl LIKE '{name}%'"));
        with_children(packages) + &below.collect::<String>()
    },
    ..PACKAGES
};
const OBJECTS: TableQuery<PackageName> = TableQuery {
    columns: &["devclass", "object", "obj_name", "delflag"],
    from: |packages| {
        let types = list(listed_kinds().map(tadir_type).collect::<BTreeSet<_>>());
        format!("tadir WHERE pgmid = 'R3TR' AND object IN {types} AND devclass IN {}", list(packages))
    },
};
/// TADIR does not tell a program from an include.
const PROGRAMS: TableQuery<PackageName> = TableQuery {
    columns: &["progname", "subc"],
    from: |packages| {
        let unclear = listed_kinds().find(|kind| kind.spec().confused_with.is_some()).map_or("", tadir_type);
        let names = format!("SELECT obj_name FROM tadir WHERE pgmid = 'R3TR' AND object = '{unclear}'");
        format!("reposrc WHERE progname IN ( {names} AND devclass IN {} )", list(packages))
    },
};

/// A package's direct contents, each as ADT type and name.
pub type Entries = Vec<(String, String)>;

/// The entries of these packages, and of some below them that will be asked for next. `None` where ADT must be asked.
pub async fn entries(
    queries: &TableQueries,
    packages: &[PackageName],
    scope: &Scope,
) -> HashMap<PackageName, Option<Entries>> {
    let trees = queries.ask(if scope.subpackages { &TREES } else { &PACKAGES }, packages).await;
    let mut known: Vec<_> =
        packages.iter().zip(trees).filter_map(|(name, tree)| Some((name.clone(), name, tree?))).collect();
    let mut next = 0;
    while let Some((parent, top, tree)) = known.get(next).filter(|_| scope.subpackages).cloned() {
        // The answer holds all children of a package only if its name starts like the one that was asked for.
        let is_covered = |name: &PackageName| is_prefix(top) && name.as_str().starts_with(top.as_str());
        for child in children(&tree, parent.as_str()).filter_map(|name| PackageName::new(name).ok()) {
            if known.len() < PACKAGES_AT_ONCE && is_covered(&child) && known.iter().all(|(name, ..)| *name != child) {
                known.push((child, top, tree.clone()));
            }
        }
        next += 1;
    }
    let names: Vec<_> = known.iter().map(|(name, ..)| name.clone()).collect();
    let (objects, programs) = join(queries.ask(&OBJECTS, &names), queries.ask(&PROGRAMS, &names)).await;
    let answers = known.into_iter().zip(objects).zip(programs).map(|(((name, _, tree), objects), programs)| {
        let rows = objects.zip(programs);
        let entries = rows.and_then(|(objects, programs)| of_package(name.as_str(), &tree, &objects, &programs, scope));
        (name, entries)
    });
    answers.collect()
}

fn with_children(packages: &[PackageName]) -> String {
    format!("tdevc WHERE devclass IN {0} OR parentcl IN {0}", list(packages))
}

fn is_prefix(package: &PackageName) -> bool {
    package.as_str().len() >= MIN_PREFIX
}

fn children<'a>(tree: &'a SortedRows, package: &'a str) -> impl Iterator<Item = &'a String> {
    tree.rows().iter().filter(move |row| row[1] == package).map(|row| &row[0])
}

fn of_package(
    package: &str,
    tree: &SortedRows,
    objects: &SortedRows,
    programs: &SortedRows,
    scope: &Scope,
) -> Option<Entries> {
    tree.of(package).next().filter(|_| package != LOCAL_OBJECTS)?;
    let children = children(tree, package).map(|name| (PACKAGE_TYPE, name));
    let is_wanted =
        |row: &&Row| row[3] != "X" && listed_kinds().any(|kind| tadir_type(kind) == row[1] && scope.lists(kind));
    let objects = objects.of(package).filter(is_wanted).map(|row| {
        let mut alike = listed_kinds().filter(|kind| tadir_type(*kind) == row[1]);
        let mut kind = alike.next()?;
        if alike.next().is_some() {
            // Only ADT can tell the kinds of enhancement apart.
            kind.spec().confused_with?;
            // Without a row, only ADT can tell whether the entry has outlived its program.
            kind = kind.or_second(programs.of(&row[2]).next()?[1] == "I");
        }
        Some((kind.spec().adt_type, &row[2]))
    });
    let objects: Vec<_> = objects.collect::<Option<_>>()?;
    Some(children.chain(objects).map(|(adt_type, name)| (adt_type.to_owned(), name.clone())).collect())
}

fn listed_kinds() -> impl Iterator<Item = Kind> {
    KINDS.iter().map(|spec| spec.kind).filter(|kind| kind.is_searched_by_default() && !kind.is_in_group())
}

fn tadir_type(kind: Kind) -> &'static str {
    &kind.spec().adt_type[..4]
}
