//! Many reads in one request. No reply of this service has been recorded, so on any doubt a read is sent alone.

pub(super) mod comparison;
pub(crate) mod envelope;
mod queue;

pub use self::comparison::Comparison;
pub(super) use self::queue::{MAX_PARTS, Queue, Turn};
