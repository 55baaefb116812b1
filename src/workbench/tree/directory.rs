//! The code and the subpackages of many packages at once, from TADIR and TDEVC.

use std::collections::BTreeSet;

use futures_util::future::join3;

use super::Scope;
use super::table_queries::{Row, SortedRows, TableQueries, TableQuery, list};
use crate::abap::kind::{KINDS, Kind, PACKAGE_TYPE};
use crate::abap::name::PackageName;

/// TADIR holds everyone's local objects, while ADT may show only the user's own.
const LOCAL_OBJECTS: &str = "$TMP";

const PACKAGES: TableQuery<PackageName> = TableQuery {
    columns: &["devclass", "parentcl"],
    from: |packages| format!("tdevc WHERE devclass IN {0} OR parentcl IN {0}", list(packages)),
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

/// One answer for each package; `None` where ADT must be asked.
pub async fn entries(queries: &TableQueries, packages: &[PackageName], scope: &Scope) -> Vec<Option<Entries>> {
    let (trees, objects, programs) =
        join3(queries.ask(&PACKAGES, packages), queries.ask(&OBJECTS, packages), queries.ask(&PROGRAMS, packages))
            .await;
    let answers = packages.iter().zip(trees).zip(objects).zip(programs);
    answers
        .map(|(((name, tree), objects), programs)| of_package(name.as_str(), &tree?, &objects?, &programs?, scope))
        .collect()
}

fn of_package(
    package: &str,
    tree: &SortedRows,
    objects: &SortedRows,
    programs: &SortedRows,
    scope: &Scope,
) -> Option<Entries> {
    tree.of(package).next().filter(|_| package != LOCAL_OBJECTS)?;
    let children = tree.rows().iter().filter(|row| row[1] == package).map(|row| (PACKAGE_TYPE, &row[0]));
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
