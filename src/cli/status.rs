//! `vsp status` and `vsp resolve`

use super::terminal::Terminal;
use crate::error::{Error, Result};
use crate::tools::Verdict;

/// Show what differs in a working copy
#[derive(clap::Args)]
pub struct StatusArgs {}

pub async fn status(_: StatusArgs, _: &Terminal) -> Result<Verdict> {
    Err(Error::not_supported("this command is not built yet"))
}

/// Mark conflicts as settled
#[derive(clap::Args)]
pub struct ResolveArgs {}

pub async fn resolve(_: ResolveArgs, _: &Terminal) -> Result<Verdict> {
    Err(Error::not_supported("this command is not built yet"))
}
