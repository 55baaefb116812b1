//! The real binary, driven as its users drive it.

mod layout;
mod mcp;
mod support;
