//! How ABAP ends a call without a result: an exception, a short dump or a message.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FaultKind {
    /// `RAISE` or `MESSAGE ... RAISING`; the only kind that the connection survives.
    Exception,
    Dump,
    #[default]
    Message,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    pub function: String,
    /// The exception or the runtime error.
    pub name: String,
    pub text: String,
    pub class: String,
    pub severity: String,
    pub number: String,
    pub variables: [String; 4],
}

impl Fault {
    pub fn is_missing_authority(&self) -> bool {
        matches!(self.name.as_str(), "RFC_NO_AUTHORITY" | "NOT_AUTHORIZED" | "NO_AUTHORITY")
    }

    /// The name and the text; without a text, the message's key and variables.
    pub fn summary(&self) -> String {
        let detail = if self.text.is_empty() && !self.class.is_empty() {
            let variables = self.variables.join(" ");
            format!("message {} {} {}", self.class, self.number, variables).trim_end().to_owned()
        } else {
            self.text.clone()
        };
        let parts = [self.name.as_str(), &detail];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    }
}
