//! From the states that were observed after a failure to what is done about it. No I/O.

use super::observed::ObservedState::{self, Active, ChangedByAnother, Deleted, Moved, Unchanged, Unknown};
use crate::error::Code;
use crate::workbench::journal::Status;

/// A change that failed after its first write.
pub(super) struct Failure {
    pub code: Code,
    /// A set of objects or an undo. A single object is left as it is, to be corrected.
    pub is_all_or_nothing: bool,
    pub is_activation_answered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Conclusion {
    pub status: Status,
    /// The error's own code would let a caller believe in a state that does not hold, or may not.
    pub is_outcome_uncertain: bool,
}

impl Failure {
    pub fn needs_rollback(&self, states: &[ObservedState]) -> bool {
        // Someone who built on the activated set must not have it taken away.
        let has_landed = self.code == Code::SourceDrift && self.is_activation_answered && states.contains(&Active);
        self.is_all_or_nothing && !has_landed && states.iter().any(|state| *state != Unchanged)
    }

    /// `states` were read after the rollback, if there was one.
    pub fn conclude(&self, was_rolled_back: bool, states: &[ObservedState]) -> Conclusion {
        let all = |wanted: &[ObservedState]| states.iter().all(|state| wanted.contains(state));
        // SAP may still be working on a request that timed out.
        let is_open = states.contains(&Unknown) || self.code == Code::Timeout;
        let status = match (all(&[Unchanged]), was_rolled_back) {
            _ if is_open => Status::Uncertain,
            (true, true) => Status::PutBack,
            (true, false) => Status::Failed,
            (false, true) => Status::Uncertain,
            _ if states.contains(&ChangedByAnother) => Status::Uncertain,
            _ if all(&[Active, Deleted, Moved, Unchanged]) && self.code != Code::SourceDrift => Status::Done,
            // Someone got between the activation and the steps after it.
            _ if all(&[Active, Deleted, Moved, Unchanged]) => Status::Uncertain,
            _ => Status::Inactive,
        };
        let is_outcome_uncertain = is_open || status == Status::Done || (was_rolled_back && status != Status::PutBack);
        Conclusion { status, is_outcome_uncertain }
    }
}

#[cfg(test)]
mod tests {
    use super::ObservedState::{EmptyShell, Inactive};
    use super::*;

    fn failure(code: Code, is_all_or_nothing: bool) -> Failure {
        Failure { code, is_all_or_nothing, is_activation_answered: true }
    }

    #[test]
    fn only_a_set_that_left_something_and_has_not_landed_is_put_back() {
        for (code, is_set, states, expected) in [
            (Code::ActivationFailed, true, &[Inactive, Unchanged][..], true),
            (Code::Network, true, &[Unknown, Unchanged], true),
            (Code::Locked, true, &[Active, Unchanged], true),
            (Code::ActivationFailed, false, &[Inactive], false),
            (Code::SapError, true, &[Unchanged, Unchanged], false),
            (Code::SourceDrift, true, &[Active, ChangedByAnother], false),
        ] {
            assert_eq!(failure(code, is_set).needs_rollback(states), expected, "{code} {states:?}");
        }
    }

    #[test]
    fn the_status_follows_from_what_was_observed() {
        for (code, was_rolled_back, states, status, is_outcome_uncertain) in [
            (Code::SapError, false, &[Unchanged][..], Status::Failed, false),
            (Code::Timeout, false, &[Unchanged], Status::Uncertain, true),
            (Code::Network, false, &[Unknown], Status::Uncertain, true),
            (Code::Network, false, &[Active], Status::Done, true),
            (Code::Network, false, &[Moved], Status::Done, true),
            (Code::Network, false, &[EmptyShell], Status::Inactive, false),
            (Code::ActivationFailed, false, &[Inactive], Status::Inactive, false),
            (Code::SourceDrift, false, &[ChangedByAnother], Status::Uncertain, false),
            (Code::SourceDrift, false, &[Active, Unchanged], Status::Uncertain, false),
            (Code::ActivationFailed, true, &[Unchanged, Unchanged], Status::PutBack, false),
            (Code::ActivationFailed, true, &[Unchanged, Inactive], Status::Uncertain, true),
        ] {
            let conclusion = failure(code, was_rolled_back).conclude(was_rolled_back, states);
            assert_eq!(conclusion, Conclusion { status, is_outcome_uncertain }, "{code} {states:?}");
        }
    }
}
