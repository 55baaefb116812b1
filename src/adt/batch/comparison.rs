//! Reading the same things in one envelope and one by one, to see whether a system's batches can be trusted.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use tokio::sync::Semaphore;

use super::envelope;
use crate::adt::capabilities::{Capabilities, Feature};
use crate::adt::request::{Reply, Request};
use crate::adt::transport::Transport;
use crate::error::{Code, Error, Result};

pub struct Comparison {
    /// As they came one by one.
    pub replies: Vec<Reply>,
    /// How many SAP answered when they came alone.
    pub readable: usize,
    /// How many of those came the same in the envelope. A part that fails is read again anyway, and proves nothing.
    pub equal: usize,
    pub in_envelope: Duration,
    /// The sum over the single requests.
    pub one_by_one: Duration,
}

/// Fails if the envelope fails or a part differs. The system's notes keep the verdict, unless it was a bad moment.
pub async fn run(
    transport: &dyn Transport,
    slots: &Semaphore,
    capabilities: &Capabilities,
    requests: &[&Request],
) -> Result<Comparison> {
    let outcome = compare(transport, slots, requests).await;
    match &outcome {
        Ok(comparison) if comparison.equal > 0 => capabilities.note_working(Feature::Batches),
        Err(error) if !matches!(error.code, Code::Network | Code::Timeout | Code::LogonFailed) => {
            capabilities.note_lack(Feature::Batches);
        }
        _ => {}
    }
    outcome
}

async fn compare(transport: &dyn Transport, slots: &Semaphore, requests: &[&Request]) -> Result<Comparison> {
    // A 304 has no text to compare.
    let requests: Vec<_> = requests.iter().map(|&request| request.clone().without_header("if-none-match")).collect();
    let requests: Vec<_> = requests.iter().collect();
    let (parts, in_envelope) = timed(slots, envelope::send(transport, &requests)).await?;
    let singles = try_join_all(requests.iter().map(|request| timed(slots, transport.send(request)))).await?;
    let one_by_one = singles.iter().map(|(_, time)| *time).sum();
    let replies: Vec<_> = singles.into_iter().map(|(reply, _)| reply).collect();
    let (mut readable, mut equal) = (0, 0);
    for ((request, part), single) in requests.iter().zip(&parts).zip(&replies) {
        let is_readable = envelope::is_plain_answer(request, single);
        readable += usize::from(is_readable);
        if !is_readable || !envelope::is_plain_answer(request, part) {
            continue;
        }
        let is_same_text = part.body == single.body && part.header("etag") == single.header("etag");
        if part.status != single.status || (part.status == 200 && !is_same_text) {
            return Err(Error::sap(format!("{} differs between a batch and a single read", request.path())));
        }
        equal += 1;
    }
    Ok(Comparison { replies, readable, equal, in_envelope, one_by_one })
}

async fn timed<T>(slots: &Semaphore, exchange: impl Future<Output = Result<T>>) -> Result<(T, Duration)> {
    let _slot = slots.acquire().await.map_err(Error::internal)?;
    let started = Instant::now();
    Ok((exchange.await?, started.elapsed()))
}
