//! The SAP objects that packages use, and whether SAP has released them.

mod api;
mod from_system;
mod published;
mod scan;

pub use self::api::{Api, State};
pub use self::from_system::ask_system;
pub use self::published::Published;
pub use self::scan::{Scan, scan};
