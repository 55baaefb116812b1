//! Tools that have SAP judge code: unit tests and static checks.

pub mod atc;
mod selection;
pub mod unit;

use super::Tool;

pub fn tools() -> [Tool; 2] {
    [unit::tool(), atc::tool()]
}
