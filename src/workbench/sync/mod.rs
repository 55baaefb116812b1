//! A package tree as a folder of abapGit's files, kept in step by hashes.
//!
//! Each document is compared three ways: the folder, SAP, and what the ledger noted when the two last agreed.

mod checkout;
mod comparison;
mod documents;
mod files;
mod layout;
mod ledger;
mod lookup;
mod pair;
pub mod pull;
pub mod push;
mod sap_side;
mod skipped;
mod steps;
pub mod working_copy;
mod xml_update;

pub use self::comparison::Comparison;
pub use self::pair::{Difference, Edit};
