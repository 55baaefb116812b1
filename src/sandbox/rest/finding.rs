//! What a syntax check or an activation has to say about a source.

use crate::sandbox::address::source_uri;
use crate::sandbox::state::{MAIN, Object};

/// A problem with its place.
pub struct Finding {
    pub uri: String,
    pub text: String,
    /// `E` for an error, `W` for a warning.
    pub severity: &'static str,
}

impl Finding {
    /// An error in the object as a whole.
    pub fn at_start(object: &Object, text: String) -> Self {
        Self { uri: format!("{}#start=1,0", source_uri(object, MAIN)), text, severity: "E" }
    }

    pub fn is_error(&self) -> bool {
        self.severity == "E"
    }
}
