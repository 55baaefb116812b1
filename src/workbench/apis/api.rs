//! One used object.

use serde::Serialize;

use crate::abap::global_names::Role;

/// The longest name of a type group, with which the names of its types start.
const TYPE_GROUP_LENGTH: usize = 5;

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum State {
    NotToBeReleased,
    NotToBeReleasedStable,
    Deprecated,
    NotReleased,
    /// Released, but not for use in ABAP Cloud.
    NotForCloud,
    /// In none of the given lists of release states.
    NotListed,
    Unknown,
    Released,
}

impl State {
    /// As ADT or a published list spells it.
    pub fn named(text: &str) -> Option<Self> {
        use State::*;
        let all = [NotToBeReleased, NotToBeReleasedStable, Deprecated, NotReleased, Released];
        all.into_iter().find(|state| state.label().replace(' ', "").eq_ignore_ascii_case(&text.replace('_', "")))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::NotToBeReleased => "not to be released",
            Self::NotToBeReleasedStable => "not to be released stable",
            Self::Deprecated => "deprecated",
            Self::NotReleased => "not released",
            Self::NotForCloud => "not released for cloud",
            Self::NotListed => "not listed",
            Self::Unknown => "unknown",
            Self::Released => "released",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Use {
    /// abapGit's name for the source.
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

impl Use {
    /// `path:line`, where `path` leads to its file.
    pub fn label(&self, path: &str) -> String {
        self.line.map_or_else(|| path.into(), |line| format!("{path}:{line}"))
    }
}

#[derive(Debug, Serialize)]
pub struct Api {
    /// Such as `CLAS`. `DDIC` or `CLAS/INTF` where only the code tells it.
    pub r#type: String,
    pub name: String,
    pub state: State,
    /// `classicAPI` or `noAPI`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classification: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub successors: Vec<String>,
    /// Why the state is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub uses: usize,
    pub places: Vec<Use>,
    #[serde(skip)]
    pub role: Role,
}

impl Api {
    pub(super) fn new(name: String, role: Role, places: Vec<Use>) -> Self {
        let base = name.rsplit('/').next().unwrap_or_default();
        let r#type = match role {
            Role::ClassOrInterface | Role::Referenced if base.starts_with("CL_") || base.starts_with("CX_") => "CLAS",
            Role::ClassOrInterface | Role::Referenced if base.starts_with("IF_") => "INTF",
            Role::ClassOrInterface | Role::Referenced => "CLAS/INTF",
            Role::Table | Role::Type => "DDIC",
            _ => role.object_types()[0],
        };
        let (r#type, state, uses) = (r#type.into(), State::Unknown, places.len());
        Self { r#type, name, state, classification: None, successors: Vec::new(), reason: None, uses, places, role }
    }

    /// The type group that could declare it, if no object has its name.
    pub(super) fn type_group(&self) -> Option<&str> {
        let (group, _) = self.name.split_once('_').filter(|_| matches!(self.role, Role::Type | Role::Referenced))?;
        (group.len() <= TYPE_GROUP_LENGTH).then_some(group)
    }

    /// Makes one entry of those that turned out to be the same object. The worst and most used come first.
    pub fn merge_and_sort(all: &mut Vec<Self>) {
        all.sort_by(|a, b| (&a.name, &a.r#type).cmp(&(&b.name, &b.r#type)));
        all.dedup_by(|later, first| {
            let is_same = (&later.name, &later.r#type) == (&first.name, &first.r#type);
            if is_same {
                first.uses += later.uses;
                first.places.append(&mut later.places);
            }
            is_same
        });
        for api in all.iter_mut() {
            api.places.sort();
            api.places.dedup();
        }
        all.sort_by_key(|api| (api.state, std::cmp::Reverse(api.uses)));
    }
}
