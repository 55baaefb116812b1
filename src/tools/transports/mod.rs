//! Tools for transport requests.

pub mod list;
pub mod request;

use super::{Effect, Tool};
use crate::policy::Operation;

const READ: Effect = Effect::of(Operation::ReadTransports);

pub fn tools() -> impl Iterator<Item = Tool> {
    list::tools().into_iter().chain(request::tools()).map(|tool| tool.group('C'))
}
