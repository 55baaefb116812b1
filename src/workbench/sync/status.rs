//! The state of each file that differs from SAP, by what is to be done about it.

use serde::Serialize;

use super::comparison::Comparison;
use super::drafts;
use super::pair::{self, Difference, Obstacle, Pair};
use crate::abap::name::PackageName;
use crate::text::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// It has markers, or has not been resolved since.
    Unresolved,
    /// Both sides have changed it, and a pull cannot merge them cleanly.
    Conflict,
    /// It lacks what a pull brought in.
    Behind,
    /// Both sides have changed it, in different places.
    Mergeable,
    Local,
    /// SAP has it only as a draft, which a push activates.
    Inactive,
    Sap,
}

#[derive(Debug, Serialize)]
pub struct FileStatus {
    #[serde(flatten)]
    pub difference: Difference,
    pub state: State,
}

impl Comparison {
    pub fn package(&self) -> &PackageName {
        &self.records.ledger.package
    }

    /// What was skipped is only counted, as that is much the same each time.
    pub fn summary_notes(&self) -> Vec<String> {
        let counts = [(self.skipped_files().len(), "file"), (self.skipped_objects().len(), "SAP object")];
        let counts: Vec<_> = counts.iter().filter(|(number, _)| *number > 0).map(|(n, noun)| count(*n, noun)).collect();
        let note = format!("Not compared, in whole or in part: {}. `vsp diff -l` names them.", counts.join(" and "));
        self.notes.iter().cloned().chain((!counts.is_empty()).then_some(note)).collect()
    }

    /// By state, and then by path.
    pub fn status(&self) -> Vec<FileStatus> {
        let mut pairs: Vec<_> =
            self.pairs.iter().filter(|pair| pair.is_selected).filter_map(|it| Some((self.state_of(it)?, it))).collect();
        pairs.sort_by_key(|(state, _)| *state);
        let of_state = |alike: &[(State, &Pair)]| {
            let state = alike[0].0;
            let differences = pair::differences(alike.iter().map(|(_, pair)| *pair));
            differences.into_iter().map(move |difference| FileStatus { difference, state })
        };
        pairs.chunk_by(|a, b| a.0 == b.0).flat_map(of_state).collect()
    }

    pub(super) fn is_mergeable(&self, pair: &Pair) -> bool {
        pair.merged(&self.records, &self.context()).is_some_and(|merged| merged.is_clean)
    }

    fn state_of(&self, pair: &Pair) -> Option<State> {
        Some(match (&pair.obstacle, pair.difference.local, pair.difference.sap) {
            (Some(Obstacle::Behind { .. }), ..) => State::Behind,
            (Some(_), ..) => State::Unresolved,
            (_, Some(_), Some(_)) if self.is_mergeable(pair) => State::Mergeable,
            (_, Some(_), Some(_)) => State::Conflict,
            (_, Some(_), None) => State::Local,
            (_, None, Some(_)) => State::Sap,
            (_, None, None) if drafts::awaits_activation(pair, &self.records) => State::Inactive,
            (_, None, None) => return None,
        })
    }
}
