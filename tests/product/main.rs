//! The real binary, driven as its users drive it.

mod change;
mod connection;
mod folders;
mod generated;
mod grep;
mod http;
mod layout;
mod manners;
mod manual;
mod mcp;
mod mirror;
mod modes;
mod pipeline;
mod query;
mod reading;
mod record;
mod replace;
mod rfc;
mod sandbox;
mod services;
mod settings;
mod spellings;
mod support;
mod workflows;
