//! `vsp outline`

use super::terminal::Terminal;
use crate::error::{Error, Result};
use crate::tools::Verdict;

/// List an object's members or fields
#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_: Args, _: &Terminal) -> Result<Verdict> {
    Err(Error::not_supported("this command is not built yet"))
}
