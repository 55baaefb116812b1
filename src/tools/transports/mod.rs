//! Tools for transport requests.

pub mod edit;
pub mod list;
pub mod logs;
pub mod request;
pub mod review;

use super::{Effect, Tool};
use crate::policy::Operation;

const READ: Effect = Effect::of(Operation::ReadTransports);

pub fn tools() -> impl Iterator<Item = Tool> {
    list::tools()
        .into_iter()
        .chain(request::tools())
        .chain(review::tools())
        .chain(edit::tools())
        .chain(logs::tools())
        .map(|tool| tool.group('C'))
}
