//! abaplint's findings for files, for a text, or for code in SAP.

mod config;
mod files;
mod glob;
mod in_sap;
mod linter;
mod report;
mod source;

pub use self::files::of_files;
pub use self::in_sap::{InSap, of_code_in_sap};
pub use self::linter::Options;
pub use self::report::Report;
pub use self::source::of_source;
pub use crate::engine::lint::{Finding, Severity};
