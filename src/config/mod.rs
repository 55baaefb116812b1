//! Settings: which system, how to log on, what is allowed, and the user's preferences.

pub mod guards;
pub mod paths;
pub mod preferences;
pub mod system;
