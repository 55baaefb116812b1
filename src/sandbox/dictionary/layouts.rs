//! The layouts of the tables in which SAP keeps its dictionary. They are no objects of the sandbox.

use crate::sandbox::datatype::Datatype;
use crate::sandbox::state::{Field, Table};

/// A line for each table: its name, then each column with its length. `N` marks digits.
const LAYOUTS: &str = include_str!("layouts.txt");

pub fn all() -> impl Iterator<Item = Table> {
    LAYOUTS.lines().filter_map(table)
}

pub fn named(name: &str) -> Option<Table> {
    LAYOUTS.lines().find(|line| line.split(' ').next() == Some(name)).and_then(table)
}

fn table(line: &str) -> Option<Table> {
    let field = |column: &str| {
        let (name, length) = column.split_once(':')?;
        let (datatype, length) = length.strip_prefix('N').map_or(("CHAR", length), |digits| ("NUMC", digits));
        Some(Field { name: name.into(), key: false, datatype: Datatype::new(datatype, length.parse().ok()?, 0) })
    };
    let (name, columns) = line.split_once(' ')?;
    Some(Table { name: name.into(), fields: columns.split(' ').map(field).collect::<Option<_>>()? })
}
