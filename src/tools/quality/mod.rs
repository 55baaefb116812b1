//! Tools that have SAP judge code: unit tests and static checks.

pub mod atc;
mod selection;
mod test_lines;
mod test_method;
pub mod unit;

pub use self::selection::Selection;
use super::Tool;

pub fn tools() -> [Tool; 2] {
    [unit::tool().into(), atc::tool().into()]
}
