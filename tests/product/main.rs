//! The real binary, driven as its users drive it.

mod change;
mod connection;
mod grep;
mod http;
mod layout;
mod manual;
mod mcp;
mod mirror;
mod modes;
mod query;
mod reading;
mod record;
mod rfc;
mod sandbox;
mod services;
mod settings;
mod support;
mod workflows;
