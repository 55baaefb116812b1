//! Which kinds belong to an object of another kind, and how they are named.

use crate::abap::kind::Kind;

/// Each kind of owner, and the dependent that comes into being with it.
pub const COMPANIONS: [(Kind, Kind); 4] = [
    (Kind::Program, Kind::ProgramTexts),
    (Kind::Class, Kind::ClassTexts),
    (Kind::FunctionGroup, Kind::GroupTexts),
    (Kind::Table, Kind::TableSettings),
];

pub fn companion_kind(owner: Kind) -> Option<Kind> {
    COMPANIONS.into_iter().find(|(kind, _)| *kind == owner).map(|(_, companion)| companion)
}

pub fn is_companion(kind: Kind) -> bool {
    COMPANIONS.into_iter().any(|(_, companion)| companion == kind)
}

/// An index is named `TABLE~ID`, and any other dependent just like its owner.
pub fn owner_name(dependent: &str) -> &str {
    dependent.split('~').next().unwrap_or_default()
}
