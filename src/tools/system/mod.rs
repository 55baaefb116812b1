//! Tools about the system and what it keeps: dumps, versions, inactive objects and published services.

pub mod dumps;
pub mod info;
mod publishing;
pub mod versions;

use super::Tool;

pub fn tools() -> impl Iterator<Item = Tool> {
    dumps::tools().into_iter().chain(versions::tools()).chain(info::tools()).chain(publishing::tools())
}
