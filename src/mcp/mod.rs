//! The MCP door: the tools on standard input and output, or over HTTP.

mod calls;
mod listing;
mod offer;
mod progress;
mod reply;
mod server;
pub mod stdio;
mod systems;
