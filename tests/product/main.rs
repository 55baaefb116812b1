//! The real binary, driven as its users drive it.

mod connection;
mod grep;
mod layout;
mod mcp;
mod query;
mod reading;
mod rfc;
mod sandbox;
mod services;
mod settings;
mod support;
mod workflows;
