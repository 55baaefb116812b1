//! Comparing what SAP holds: two versions of an object, two objects, or an object or a package tree on two systems.

mod comparison;
mod matching;
pub mod systems;
pub mod texts;

pub use self::comparison::{Comparison, Difference, Lack, Status};
