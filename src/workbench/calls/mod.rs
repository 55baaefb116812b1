//! Trees of calls, from SAP's where-used list and its find-definition, checked against the active text.

mod callees;
mod callers;
mod hierarchy;
mod link;
mod listed_calls;
mod procedure;
mod root;
mod sources;
mod tree;

pub use self::link::Relation;
pub use self::tree::{Bounds, Cut, Direction, Node, Tree, build};
