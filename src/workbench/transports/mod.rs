//! Transport requests: listing, reviewing, editing and releasing them.

pub mod contents;
pub mod diff;
mod drafts;
pub mod edit;
pub mod import_check;
pub mod listing;
pub mod release;
mod used_names;
mod version_pair;

use super::Workbench;
use crate::error::{Code, Error, Result};

pub async fn logon_user(bench: &Workbench) -> Result<String> {
    let user = super::user::name(bench).await?.map(|user| user.to_uppercase());
    user.ok_or_else(|| Error::config("this system does not tell who is logged on").hint("Name the user with SAP_USER."))
}

/// Whether SAP may have carried out a request although it failed here.
pub fn is_unanswered(error: &Error) -> bool {
    matches!(error.code, Code::Network | Code::Timeout | Code::OutcomeUncertain) && error.may_have_been_done()
}
