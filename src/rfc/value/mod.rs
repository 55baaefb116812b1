//! ABAP values between JSON and the wire, directed by their types. Nothing here does I/O.

mod calendar;
mod decfloat;
mod decimal;
pub mod flat;
mod flaws;
mod input;
mod scalar;
pub mod schema;
mod types;
pub mod xml;

#[cfg(test)]
pub(super) mod tests;

pub use flaws::Flaws;
pub use input::members;
pub use types::{Field, Scalar, Structure, Type};

/// A field of a decoded structure as text; empty if the structure lacks it.
pub fn text_of(structure: &serde_json::Value, field: &str) -> String {
    match &structure[field] {
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}
