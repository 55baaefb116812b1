//! SAP's ADT REST API: the connection, then one file per resource, which builds its request and parses its reply.

pub mod check;
pub mod connection;
pub mod fault;
pub mod function_group;
pub mod http;
pub mod message_class;
pub mod metadata;
pub mod package;
pub mod position;
pub mod preview;
pub mod request;
pub mod search;
pub mod source;
pub mod xml;
