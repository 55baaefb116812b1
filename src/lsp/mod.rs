//! The language server: an editor's questions about a working copy, answered by the tools. It only reads from SAP.

mod by_name;
mod completion;
mod copies;
mod definition;
mod diagnostics;
mod file;
mod folder;
mod formatting;
mod hover;
mod line_map;
mod lint;
mod references;
mod sap;
mod server;
mod session;
mod symbols;
mod text;
mod wire;

pub use server::serve;
