//! One `tools/call`, from its name and arguments to its outcome.

use tokio_util::sync::CancellationToken;

use super::offer::{Offer, Way};
use super::reply::PAGE_BYTES;
use super::systems::{self, Served};
use crate::error::Result;
use crate::tools::{Arguments, Caller, Outcome, Prepared, registry, universal};
use crate::workbench::job::Job;

/// `hung_up` fires when the client has sent its last message: reads may still answer, changes must stop.
pub async fn run(
    offer: &Offer,
    name: &str,
    arguments: Arguments,
    job: Job,
    hung_up: &CancellationToken,
) -> Result<Outcome> {
    let (prepared, system) = admit(offer, name, arguments)?;
    let (changes_sap, cancel) = (prepared.effect.operation.changes_sap(), job.cancel.clone());
    let caller = Caller { door: offer.door, system: system.entry.clone(), job, max_bytes: Some(PAGE_BYTES) };
    let mut running = std::pin::pin!(offer.toolbox.run(prepared, caller));
    tokio::select! {
        biased;
        () = hung_up.cancelled(), if changes_sap => cancel.cancel(),
        outcome = &mut running => return outcome,
    }
    running.await
}

fn admit<'a>(offer: &'a Offer, name: &str, mut arguments: Arguments) -> Result<(Prepared, &'a Served)> {
    let named = registry::find(name)?;
    if named.name == universal::NAME {
        lift_system(&mut arguments);
    }
    let system = offer.systems.take(&mut arguments)?;
    offer.allows(named, named.effect, system, Way::ByName)?;
    let prepared = Prepared::new(name, arguments.into())?;
    offer.allows(prepared.tool, prepared.effect, system, Way::Indirect)?;
    Ok((prepared, system))
}

/// Models also put `system` among the `params` of `SAP`.
fn lift_system(arguments: &mut Arguments) {
    if !arguments.contains_key(systems::PARAMETER)
        && let Some(params) = arguments.get_mut("params").and_then(|params| params.as_object_mut())
        && let Some(system) = params.shift_remove(systems::PARAMETER)
    {
        arguments.insert(systems::PARAMETER.into(), system);
    }
}
