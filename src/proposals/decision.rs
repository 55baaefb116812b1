//! A person's decision on a proposal. No MCP tool leads here.

use serde_json::{Value, json};

use super::store::{APPLIED, APPLYING, FAILED, PENDING, Proposal, Proposals, REJECTED};
use crate::config::system::System;
use crate::error::{Code, Error, Result};
use crate::policy::Operation;
use crate::tools::{Caller, Outcome, Prepared, Toolbox};

impl Proposal {
    /// An error unless it still waits for a decision.
    pub fn check_open(&self) -> Result<()> {
        let hint = match self.state.as_str() {
            PENDING => return Ok(()),
            APPLYING => "Another approval is running, or was killed. `vsp history` shows what it changed.",
            _ => "Only a pending proposal can be decided. Have the change proposed again.",
        };
        Err(Error::refused(format!("proposal {} is {}", self.id, self.state)).hint(hint))
    }

    /// What the toolbox calls the system that this was proposed for. A name alone is not trusted.
    pub fn find_system(&self, toolbox: &Toolbox) -> Result<Option<String>> {
        let is_it = |system: &System| system.origin == self.origin && system.client == self.client;
        let named = (!toolbox.settings.names_a_system()).then(|| Some(self.system.clone()));
        let mut candidates = named.into_iter().chain([None]);
        candidates.find(|name| toolbox.bench(name.as_deref()).is_ok_and(|bench| is_it(&bench.system))).ok_or_else(
            || {
                let Self { id, system, origin, client, .. } = self;
                Error::refused(format!(
                    "proposal {id} is for {system} ({origin}, client {client}), which is not the system in use"
                ))
                .hint(if origin == "sandbox" {
                    "Add --sandbox."
                } else {
                    "Choose that system with -s or --url."
                })
            },
        )
    }
}

impl Proposals {
    /// Carries the proposal out, unless someone else has decided on it.
    pub async fn approve(&self, toolbox: &Toolbox, proposal: &Proposal, mut caller: Caller) -> Result<Outcome> {
        caller.system = proposal.find_system(toolbox)?;
        caller.job.pins = serde_json::from_value(proposal.pins.clone()).map_err(Error::internal)?;
        let prepared = Prepared::new(&proposal.tool, proposal.arguments.clone())?;
        // The proposer may lack the scope for what running code returns.
        let may_tell = !prepared.effect.business_data && prepared.effect.operation != Operation::Execute;
        self.decide(proposal, APPLYING, Value::Null).await?;
        let outcome = toolbox.run(prepared, caller).await;
        let (state, result) = match &outcome {
            Ok(outcome) => {
                let json = outcome.json();
                (APPLIED, json!({"changeId": json["changeId"], "message": may_tell.then_some(&json["message"])}))
            }
            Err(error) if changed_nothing(error.code, proposal) => (PENDING, Value::Null),
            Err(error) => (FAILED, json!({"code": error.code})),
        };
        self.settle(&proposal.id, state, result).await.map_err(|error| {
            error
                .with_code(Code::OutcomeUncertain)
                .context(format!("the proposal is {state}, but that could not be noted"))
        })?;
        outcome
    }

    pub async fn reject(&self, proposal: &Proposal, reason: Option<String>) -> Result<()> {
        self.decide(proposal, REJECTED, json!({"reason": reason})).await
    }

    async fn decide(&self, proposal: &Proposal, state: &'static str, result: Value) -> Result<()> {
        // An approval that failed harmlessly may have opened it again in between.
        while !self.take(&proposal.id, state, result.clone()).await? {
            self.get(proposal.id.clone(), None).await?.check_open()?;
        }
        Ok(())
    }
}

/// Such a failure leaves the proposal open. Pins make a further try safe even if the first got through.
fn changed_nothing(code: Code, proposal: &Proposal) -> bool {
    match code {
        Code::Config | Code::LogonFailed | Code::Refused => true,
        Code::Locked | Code::NotAuthorized | Code::Network | Code::Timeout | Code::Cancelled => {
            !proposal.pins.is_null()
        }
        _ => false,
    }
}
