//! Reading the same things in one envelope and one by one, to see whether a system's batches can be trusted.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use tokio::sync::Semaphore;

use super::envelope;
use crate::adt::capabilities::{Capabilities, Feature};
use crate::adt::request::{Reply, Request};
use crate::adt::transport::Transport;
use crate::error::{Code, Error, Result};

/// For the envelope, and a second more for each part. A job waits for its trial, and a proxy may swallow it.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Comparison {
    /// As they came one by one.
    pub replies: Vec<Reply>,
    /// How many SAP answered when they came alone.
    pub readable: usize,
    /// How many of those came the same in the envelope. A part that fails is read again anyway, and proves nothing.
    pub equal: usize,
    /// Two different texts came right. Fewer would also come right in the wrong order.
    pub is_proof: bool,
    pub in_envelope: Duration,
    /// The sum over the single requests.
    pub one_by_one: Duration,
    /// The first path whose replies differ.
    differing: Option<String>,
}

/// Fails if the envelope fails or a part differs. The system's notes keep the verdict, unless it was a bad moment.
pub async fn run(
    transport: &dyn Transport,
    slots: &Semaphore,
    capabilities: &Capabilities,
    requests: &[&Request],
) -> Result<Comparison> {
    // A 304 has no text to compare.
    let requests: Vec<_> = requests.iter().map(|&request| request.clone().without_header("if-none-match")).collect();
    let requests: Vec<_> = requests.iter().collect();
    let mut outcome = compare(transport, slots, &requests).await;
    if outcome.as_ref().is_ok_and(|comparison| comparison.differing.is_some()) {
        // Someone may have saved in between.
        outcome = compare(transport, slots, &requests).await;
    }
    let outcome = outcome.and_then(|comparison| match &comparison.differing {
        Some(path) => Err(Error::sap(format!("{path} differs between a batch and a single read"))),
        None => Ok(comparison),
    });
    match &outcome {
        Ok(comparison) if comparison.is_proof => capabilities.note_working(Feature::Batches),
        Err(error) if is_lasting(error, transport, slots, requests[0]).await => {
            capabilities.note_lack(Feature::Batches);
        }
        _ => {}
    }
    outcome
}

/// Trouble with the connection or the logon is the batch's own if a single read gets through.
async fn is_lasting(error: &Error, transport: &dyn Transport, slots: &Semaphore, read: &Request) -> bool {
    match error.code {
        _ if matches!(error.status(), Some(429 | 503)) => false,
        Code::Network | Code::Timeout | Code::LogonFailed => {
            timed(slots, transport.send(read)).await.is_ok_and(|(reply, _)| envelope::is_plain_answer(read, &reply))
        }
        _ => true,
    }
}

async fn compare(transport: &dyn Transport, slots: &Semaphore, requests: &[&Request]) -> Result<Comparison> {
    let patience = PATIENCE + Duration::from_secs(requests.len() as u64);
    let bounded = async {
        let outcome = tokio::time::timeout(patience, envelope::send(transport, requests)).await;
        outcome.map_err(|_| Error::new(Code::Timeout, format!("a batch got no answer in {} s", patience.as_secs())))?
    };
    let (parts, in_envelope) = timed(slots, bounded).await?;
    let singles = try_join_all(requests.iter().map(|request| timed(slots, transport.send(request)))).await?;
    let one_by_one = singles.iter().map(|(_, time)| *time).sum();
    let replies: Vec<_> = singles.into_iter().map(|(reply, _)| reply).collect();
    let (mut readable, mut equal, mut texts, mut differing) = (0, 0, BTreeSet::new(), None);
    for ((request, part), single) in requests.iter().zip(&parts).zip(&replies) {
        let is_readable = envelope::is_plain_answer(request, single);
        readable += usize::from(is_readable);
        if !is_readable || !envelope::is_plain_answer(request, part) {
            continue;
        }
        let is_same_text = part.body == single.body && part.header("etag") == single.header("etag");
        if part.status == single.status && (part.status != 200 || is_same_text) {
            equal += 1;
            texts.extend((part.status == 200).then_some(&part.body));
        } else {
            differing.get_or_insert_with(|| request.path().to_owned());
        }
    }
    Ok(Comparison { is_proof: texts.len() >= 2, replies, readable, equal, in_envelope, one_by_one, differing })
}

async fn timed<T>(slots: &Semaphore, exchange: impl Future<Output = Result<T>>) -> Result<(T, Duration)> {
    let _slot = slots.acquire().await.map_err(Error::internal)?;
    let started = Instant::now();
    Ok((exchange.await?, started.elapsed()))
}
