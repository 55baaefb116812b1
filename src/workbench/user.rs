//! Who vsp is in SAP.

use super::Workbench;
use crate::adt::identity;
use crate::error::Result;

/// SAP's name for the logon user, which differs from the configured one where that is an alias.
pub async fn name(bench: &Workbench) -> Result<Option<String>> {
    let ask = || async { identity::read(&bench.sap).await.map(|found| found.map(|identity| identity.user)) };
    Ok(bench.user.get_or_try_init(ask).await?.clone().or_else(|| bench.system.user.clone()))
}

/// Whether `other` is the logon user; `None` when that cannot be told.
pub async fn is(bench: &Workbench, other: &str) -> Result<Option<bool>> {
    if bench.system.user.as_ref().is_some_and(|user| user.eq_ignore_ascii_case(other)) {
        return Ok(Some(true));
    }
    Ok(name(bench).await?.filter(|_| !other.is_empty()).map(|user| user.eq_ignore_ascii_case(other)))
}
