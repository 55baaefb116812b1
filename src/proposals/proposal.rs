//! One proposal, and the states that it can be in.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProposalState {
    Pending,
    /// An approval is running at this moment.
    Applying,
    Applied,
    /// The approval failed after it had changed something, which is still in SAP.
    PartlyApplied,
    /// The approval was killed, or SAP's answer was lost.
    Uncertain,
    /// The approval failed, and vsp knows of nothing that it left in SAP.
    Failed,
    Rejected,
    Expired,
}

impl fmt::Display for ProposalState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Proposer {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub id: String,
    pub state: ProposalState,
    pub proposer: Proposer,
    /// The system's name, for people. `origin` and `client` say which it really is.
    pub system: String,
    pub origin: String,
    pub client: String,
    pub tool: String,
    pub object: Option<String>,
    pub is_destructive: bool,
    pub created_at: Timestamp,
    pub expires_at: Timestamp,
    /// What the proposer is told of the decision.
    pub result: Value,
    pub arguments: Value,
    /// The hashes that the change was worked out from.
    pub pins: Value,
    pub diff: String,
    /// What the dry run had to say, such as that the syntax was not checked.
    pub notes: Vec<String>,
}

impl Proposal {
    pub fn summary(&self) -> Value {
        json!({
            "proposalId": self.id, "state": self.state, "tool": self.tool, "object": self.object,
            "destructive": self.is_destructive, "proposer": self.proposer.name, "system": self.system,
            "createdAt": self.created_at.to_string(), "expiresAt": self.expires_at.to_string(), "result": self.result,
        })
    }
}
