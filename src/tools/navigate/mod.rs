//! Tools that follow names through the code.

pub mod apis;
pub mod assist;
pub mod calls;
pub mod cds;
mod context;
pub(super) mod cursor;
pub mod definition;
pub mod references;

use super::{Effect, Tool};
use crate::policy::Operation;

const NAVIGATE: Effect = Effect::of(Operation::Intelligence);

pub fn tools() -> Vec<Tool> {
    let mut tools = vec![definition::tool().into(), references::tool().into(), cds::tool().into(), context::tool()];
    tools.extend(calls::tools());
    tools.extend(apis::tools());
    tools.extend(assist::tools());
    tools
}
