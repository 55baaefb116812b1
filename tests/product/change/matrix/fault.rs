//! The faults of the matrix, and what a rival does.

use crate::change::oracle::{SmallSystem, tests_url};
use crate::change::proxy::Answer;
use crate::change::*;

pub const THEIRS: &str = "\" theirs";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Network(Answer),
    /// While the request is held back.
    Rival(RivalsWork),
    Cancellation,
    #[cfg(unix)]
    Terminate,
    EndOfInput,
    KilledBefore,
    KilledAfter,
    /// After the request has reached SAP.
    KilledThen(RivalsWork),
    /// A proxy's 404 has failed the call, which may have left a draft.
    FailedThen(RivalsWork),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RivalsWork {
    Draft,
    ActivatedEdit,
    ActivatedTests,
}

impl Fault {
    pub fn answer(self) -> Answer {
        match self {
            Self::Network(answer) => answer,
            Self::FailedThen(_) => Answer::Plain404,
            Self::KilledBefore => Answer::DroppedBefore,
            Self::KilledAfter | Self::KilledThen(_) => Answer::DroppedAfter,
            _ => Answer::Forwarded,
        }
    }

    pub fn kills(self) -> bool {
        matches!(self, Self::KilledBefore | Self::KilledAfter | Self::KilledThen(_))
    }
}

impl RivalsWork {
    /// Works on the last of the objects that exists and is free. If none exists, the rival creates one.
    /// False if none is free.
    pub fn carry_out(self, system: &SmallSystem, objects: &[&'static str]) -> bool {
        let colleague = Colleague::new(&system.sap);
        let is_tests = self == Self::ActivatedTests;
        let objects: Vec<_> = objects.iter().rev().filter(|url| !is_tests || url.contains("/classes/")).collect();
        if objects.iter().all(|url| metadata(&system.sap, url).is_none()) {
            assert!(colleague.create(objects[0]));
        }
        objects.iter().any(|url| match self {
            Self::Draft => colleague.save(url, THEIRS),
            Self::ActivatedEdit => colleague.edit(url, THEIRS),
            Self::ActivatedTests => colleague.edit(&tests_url(url), THEIRS),
        })
    }
}
