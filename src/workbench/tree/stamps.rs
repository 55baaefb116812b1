//! When the ABAP of many objects was last saved, from REPOSRC.

use sha2::{Digest, Sha256};

use super::table_queries::{SortedRows, TableQueries, TableQuery, list};
use crate::abap::kind::StampSource;
use crate::abap::object::{Object, group_program};
use crate::text::hex;

/// The parts of a class or interface are its name, padded to this length, plus a suffix.
const POOL_NAME_LENGTH: usize = 30;
const MAX_PROGRAM_NAME: usize = 40;
/// SAP regenerates this part of a class without any edit.
const REGENERATED: &str = "CS";
const TESTS: &str = "CCAU";

const STAMPS: TableQuery<Programs> = TableQuery { columns: &["progname", "r3state", "udat", "utime"], from: condition };

/// All of an object's rows in REPOSRC.
pub struct Stamp {
    /// Differs when any row has come, gone or changed.
    pub digest: String,
    pub exists: bool,
    pub has_draft: bool,
    /// Whether a class has its test include.
    pub has_on_demand: bool,
}

/// The programs that hold an object's source.
struct Programs {
    named: Option<String>,
    starting: Option<String>,
}

/// One answer for each object. CDS has no stamps.
pub async fn of(queries: &TableQueries, objects: &[&Object]) -> Vec<Option<Stamp>> {
    let asked: Vec<_> = objects.iter().filter_map(|object| programs(object)).collect();
    let mut answers = queries.ask(&STAMPS, &asked).await.into_iter();
    objects.iter().map(|object| Some(stamp(object, &programs(object)?, &answers.next()??))).collect()
}

pub fn exist_for(object: &Object) -> bool {
    programs(object).is_some()
}

/// A function group may use an include of another's, which its stamp says nothing about.
pub fn covers(member: &Object) -> bool {
    let own_start =
        member.group.as_ref().filter(|_| member.kind.is_included_by_parent()).map(|group| group_program(group, "L"));
    own_start.is_none_or(|start| member.name.as_str().starts_with(&start))
}

fn programs(Object { name, kind, .. }: &Object) -> Option<Programs> {
    let (named, starting) = match kind.spec().stamp {
        StampSource::Program => (Some(name.to_string()), None),
        StampSource::Pool => (None, Some(format!("{name:=<POOL_NAME_LENGTH$}"))),
        StampSource::GroupPrograms => (Some(group_program(name, "SAPL")), Some(group_program(name, "L"))),
        StampSource::None => return None,
    };
    // SAP refuses the whole query for one value that is too long for its field.
    let fits = named.iter().all(|name| name.len() <= MAX_PROGRAM_NAME)
        && starting.iter().all(|start| start.len() <= POOL_NAME_LENGTH);
    fits.then_some(Programs { named, starting })
}

fn condition(programs: &[Programs]) -> String {
    let names: Vec<_> = programs.iter().flat_map(|programs| &programs.named).collect();
    let named = (!names.is_empty()).then(|| format!("progname IN {}", list(names)));
    let starts = programs.iter().flat_map(|programs| &programs.starting);
    let like = |start: &String| format!("progname LIKE '{}%' ESCAPE '#'", start.replace('_', "#_").replace('%', "#%"));
    format!("reposrc WHERE {}", named.into_iter().chain(starts.map(like)).collect::<Vec<_>>().join(" OR "))
}

fn stamp(object: &Object, programs: &Programs, answer: &SortedRows) -> Stamp {
    let named = programs.named.iter().flat_map(|name| answer.of(name));
    let rows: Vec<_> = named.chain(programs.starting.iter().flat_map(|start| answer.starting(start))).collect();
    let is_part = |program: &str, suffix| {
        object.kind.spec().stamp == StampSource::Pool && program.get(POOL_NAME_LENGTH..) == Some(suffix)
    };
    let mut digest = Sha256::new();
    rows.iter().filter(|row| !is_part(&row[0], REGENERATED)).for_each(|row| digest.update(row.join(" ") + "\n"));
    Stamp {
        digest: hex(&digest.finalize()[..16]),
        exists: !rows.is_empty(),
        has_draft: rows.iter().any(|row| row[1] != "A"),
        has_on_demand: rows.iter().any(|row| is_part(&row[0], TESTS)),
    }
}
