//! Works out what a name in a source stands for, from declarations and the types that they give.

mod cds;
mod declarations;
mod expressions;
mod keywords;
mod lookup;
mod meaning;
mod members;
mod mentions;
mod messages;
mod parsed;
mod repository;
mod resolver;
mod roles;
mod types;
mod uses;
mod words;

pub use meaning::{Meaning, Mention, Target};
pub use parsed::ParsedSources;
pub use resolver::Resolver;
pub use uses::{Subject, Use};
pub use words::Position;
