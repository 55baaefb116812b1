//! Classic RFC without SAP's SDK: the codec (`wire`, `value`, `metadata`, `call`) and a client on top of it.

pub mod bapi;
mod call;
mod client;
mod clients;
mod conversation;
mod destination;
mod error;
mod fault;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod limits;
pub mod messages;
mod metadata;
pub mod read_table;
mod session;
pub mod utf16;
mod value;
mod wire;

pub use call::Outputs;
pub use client::Client;
pub use clients::RfcClients;
pub use destination::Destination;
pub use error::RfcError;
pub use session::Session;
pub use value::{Flaws, members, text_of};
pub use wire::logon::language_key;
