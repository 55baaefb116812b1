//! What the measures share: a sandbox, the programs under test, and the table.

pub mod corpus;
mod mcp;
pub mod peers;
mod process;
mod proxy;
mod sandbox;
mod table;

pub use self::mcp::{Answer, Mcp};
pub use self::process::{Home, Sample, median, peak_mib, run, run_with_memory, run_with_memory_allowing};
pub use self::proxy::Proxy;
pub use self::sandbox::{Delay, Sandbox};
pub use self::table::Row;
