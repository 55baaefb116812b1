//! What the measures share: a sandbox, the programs under test, and the table.

pub mod corpus;
mod mcp;
pub mod peers;
mod process;
mod sandbox;
mod table;

pub use self::mcp::Mcp;
pub use self::process::{Home, Sample, median, peak_mib, run, run_with_memory};
pub use self::sandbox::Sandbox;
pub use self::table::Row;
