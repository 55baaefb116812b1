//! What vsp knows about ABAP itself. Nothing here does I/O.

pub mod hash;
pub mod kind;
pub mod name;
pub mod object;
