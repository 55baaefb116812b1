//! One call, from its name and arguments to its outcome and its line in the audit log.

use std::time::Instant;

use tokio_util::sync::CancellationToken;

use super::background::BackgroundCall;
use super::offer::{Offer, Way};
use super::oversight::Trail;
use super::proposing::{self, Own};
use super::reply::PAGE_BYTES;
use super::scope::Scope;
use super::systems::{self, Served};
use crate::error::{Error, Result};
use crate::tools::{
    Arguments, Caller, Door, Outcome, Prepared, Tool, Verdict, changed_objects, proposals, registry, universal,
};
use crate::workbench::job::Job;

pub struct Calling<'a> {
    pub offer: &'a Offer,
    pub job: Job,
    /// By name, or indirectly for a resource, which is never cut into pages.
    pub way: Way,
    /// Fires when the client or the server is leaving: reads may still answer, changes must stop.
    pub hung_up: &'a CancellationToken,
    /// Present if the call may outlast its request.
    pub background: Option<&'a BackgroundCall>,
}

enum Admitted<'a> {
    Call(Prepared, &'a Served),
    Proposal(Prepared, &'a Served),
    Contracts,
    Status(Option<String>),
}

impl<'a> Calling<'a> {
    pub async fn run(self, name: &str, arguments: Arguments) -> Result<Outcome> {
        let (offer, started, mut trail) = (self.offer, Instant::now(), Trail::default());
        let admitted = self.admit(name, arguments, &mut trail).and_then(|admitted| {
            if let Some(call) = self.background {
                offer.background.check_room(&offer.client)?;
                call.entry.get_or_init(|| trail.entry.clone());
            }
            Ok(admitted)
        });
        let background = self.background;
        let outcome = match admitted {
            Ok(admitted) => self.perform(admitted, &mut trail).await,
            Err(error) if offer.door == Door::Http => Err(without_echo(error)),
            Err(error) => Err(error),
        };
        if let Some(oversight) = &offer.oversight {
            trail.entry.key = offer.client.key_name();
            trail.entry.call_id = background.and_then(|call| call.id.get().cloned());
            oversight.record(trail, outcome.as_ref().err().map(|error| error.code), started.elapsed());
        }
        outcome
    }

    fn admit(&self, name: &str, arguments: Arguments, trail: &mut Trail) -> Result<Admitted<'a>> {
        let is_overseen = self.offer.oversight.is_some();
        if let Some(own) = Own::find(name).filter(|_| is_overseen) {
            trail.entry.tool = Some(own.name().into());
            own.allowed(self.offer)?;
            return match own {
                Own::Contracts => proposing::no_input(arguments).map(|()| Admitted::Contracts),
                Own::Status => proposing::wanted_id(arguments).map(Admitted::Status),
                Own::Propose => self.admit_proposal(None, arguments, trail),
            };
        }
        match proposals::of_twin(name).filter(|_| is_overseen) {
            Some(tool) => {
                (trail.entry.tool, trail.is_projected) = (Some(proposals::twin_name(tool)), true);
                self.admit_proposal(Some(tool), arguments, trail)
            }
            None => self.admit_call(registry::find(name)?, arguments, trail),
        }
    }

    fn admit_call(&self, named: &'static Tool, mut arguments: Arguments, trail: &mut Trail) -> Result<Admitted<'a>> {
        trail.entry.tool = Some(named.name.into());
        if self.offer.client.is_anonymous() {
            // Any later refusal would tell of the systems and their guards.
            self.offer.client.needs(Scope::Read)?;
        }
        let system = self.system(&mut arguments, (named.name == universal::NAME).then_some("params"), trail)?;
        let prepared = Prepared::new(named.name, arguments.into());
        trail.entry.object = prepared.as_ref().ok().and_then(Prepared::subject);
        self.offer.allows(named, named.effect, system, self.way)?;
        let prepared = prepared?;
        trail.entry.tool = Some(prepared.tool.name.into());
        self.offer.allows(prepared.tool, prepared.effect, system, Way::Indirect)?;
        Ok(Admitted::Call(prepared, system))
    }

    fn admit_proposal(
        &self,
        twin: Option<&'static Tool>,
        mut arguments: Arguments,
        trail: &mut Trail,
    ) -> Result<Admitted<'a>> {
        self.offer.client.needs(Scope::Propose)?;
        let system = self.system(&mut arguments, twin.is_none().then_some("arguments"), trail)?;
        let (prepared, is_confirmed) = proposing::prepare(twin, arguments)?;
        (trail.entry.tool, trail.entry.object) = (Some(proposals::twin_name(prepared.tool)), prepared.subject());
        let way = if twin.is_some() { Way::Twin } else { Way::Proposal };
        self.offer.allows(prepared.tool, prepared.effect, system, way)?;
        proposals::check(&prepared, is_confirmed)?;
        Ok(Admitted::Proposal(prepared, system))
    }

    /// Models also put `system` among the parameters that a wrapping tool passes on, in `inner`.
    fn system(&self, arguments: &mut Arguments, inner: Option<&str>, trail: &mut Trail) -> Result<&'a Served> {
        if !arguments.contains_key(systems::PARAMETER)
            && let Some(inner) = inner.and_then(|inner| arguments.get_mut(inner)?.as_object_mut())
            && let Some(system) = inner.shift_remove(systems::PARAMETER)
        {
            arguments.insert(systems::PARAMETER.into(), system);
        }
        let system = self.offer.systems.take(arguments)?;
        trail.entry.system = Some(system.name.clone());
        Ok(system)
    }

    async fn perform(self, admitted: Admitted<'a>, trail: &mut Trail) -> Result<Outcome> {
        match admitted {
            Admitted::Contracts => Ok(proposing::contracts(self.offer)),
            Admitted::Status(id) => proposing::status(self.offer, id).await,
            Admitted::Proposal(prepared, system) => {
                let (proposal, outcome) = proposing::propose(self.offer, prepared, self.caller(system)).await?;
                (trail.entry.proposal_id, trail.entry.object) = (Some(proposal.id), proposal.object);
                Ok(outcome)
            }
            Admitted::Call(prepared, system) => {
                let changes_sap = prepared.effect.operation.changes_sap();
                let mut running = std::pin::pin!(self.offer.toolbox.run(prepared, self.caller(system)));
                let outcome = tokio::select! {
                    biased;
                    () = self.hung_up.cancelled(), if changes_sap => {
                        self.job.cancel.cancel();
                        running.await?
                    }
                    outcome = &mut running => outcome?,
                };
                trail.is_incomplete = !changes_sap && matches!(outcome.output.verdict(), Verdict::Incomplete);
                if changes_sap && let Some(objects) = changed_objects(&outcome.json()) {
                    trail.entry.object = Some(objects);
                }
                Ok(outcome)
            }
        }
    }

    fn caller(&self, system: &Served) -> Caller {
        let max_bytes = (self.way == Way::ByName).then_some(PAGE_BYTES);
        Caller { door: self.offer.door, system: system.entry.clone(), job: self.job.clone(), max_bytes }
    }
}

/// Cuts a message where it starts to quote an unknown tool, action or parameter, which may be a misplaced secret.
pub fn without_echo(mut error: Error) -> Error {
    let phrases = ["no tool ", "no action ", "no parameter "];
    if let Some(end) = phrases.iter().filter_map(|phrase| Some(error.message.find(phrase)? + phrase.len())).min() {
        error.message.replace_range(end.., "of that name");
    }
    error
}
