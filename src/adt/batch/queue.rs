//! The reads of one job that wait for a slot. Each free slot takes its share of them as one envelope.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::{Either, join_all, select};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::{comparison, envelope};
use crate::adt::capabilities::{Capabilities, Feature};
use crate::adt::request::{Reply, Request};
use crate::adt::transport::Transport;
use crate::error::{Code, Error};
use crate::sync::lock;

/// SAP works through an envelope part by part, so a longer one would only keep its first replies back.
pub const MAX_PARTS: usize = 50;
const TRIAL_PARTS: usize = 3;
/// After a trial that proves nothing, so many reads go alone; after each further one, twice as many.
const READS_BETWEEN_TRIALS: usize = 16;
/// After so many in a row, the job sends no more envelopes.
const MAX_FAILURES: usize = 3;
/// Lets the reads that a job starts together arrive before they are shared out.
const GATHERING: Duration = Duration::from_millis(1);

pub enum Turn {
    Answered(Reply),
    /// The caller sends the request by itself, in this slot if it is given one.
    Alone(Option<OwnedSemaphorePermit>),
}

pub struct Queue {
    transport: Arc<dyn Transport>,
    slots: Arc<Semaphore>,
    concurrency: usize,
    capabilities: Arc<Capabilities>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Waiting>,
    /// In envelopes that SAP has not answered yet.
    parts_in_flight: usize,
    is_dispatching: bool,
    is_trusted: bool,
    inconclusive_trials: u32,
    reads_until_trial: usize,
    failures: usize,
}

/// Dropping it tells the caller to read alone.
struct Waiting {
    request: Request,
    turn: oneshot::Sender<Turn>,
}

impl Queue {
    pub fn new(
        transport: Arc<dyn Transport>,
        slots: Arc<Semaphore>,
        concurrency: usize,
        capabilities: Arc<Capabilities>,
    ) -> Self {
        let state = State { is_trusted: capabilities.is_working(Feature::Batches), ..State::default() };
        Self { transport, slots, concurrency, capabilities, state: Mutex::new(state) }
    }

    pub async fn read(self: &Arc<Self>, request: &Request) -> Turn {
        let (turn, answer) = oneshot::channel();
        {
            let mut state = lock(&self.state);
            if state.failures >= MAX_FAILURES || !envelope::can_hold(request) {
                return Turn::Alone(None);
            }
            state.waiting.push_back(Waiting { request: request.clone(), turn });
            if !std::mem::replace(&mut state.is_dispatching, true) {
                tokio::spawn(self.clone().dispatch());
            }
        }
        answer.await.unwrap_or(Turn::Alone(None))
    }

    /// Waits for one slot at a time, so other calls get theirs in between.
    async fn dispatch(self: Arc<Self>) {
        tokio::time::sleep(GATHERING).await;
        while let Ok(slot) = self.slots.clone().acquire_owned().await {
            let (mut parts, is_trusted) = self.take_share();
            match parts.len() {
                0 => return,
                1 => drop(parts.remove(0).turn.send(Turn::Alone(Some(slot)))),
                _ if is_trusted => drop(tokio::spawn(self.clone().send(parts, slot))),
                _ => {
                    drop(slot);
                    self.try_out(parts).await;
                }
            }
        }
    }

    /// Empty when the dispatching has ended.
    fn take_share(&self) -> (Vec<Waiting>, bool) {
        let mut state = lock(&self.state);
        state.waiting.retain(|waiting| !waiting.turn.is_closed());
        let most = match state.is_trusted {
            _ if state.failures >= MAX_FAILURES || state.reads_until_trial > 0 => 1,
            false => TRIAL_PARTS,
            true => MAX_PARTS,
        };
        let count = share(state.waiting.len(), state.parts_in_flight, self.concurrency).min(most);
        state.is_dispatching = count > 0;
        state.reads_until_trial = state.reads_until_trial.saturating_sub(count);
        state.parts_in_flight += if count > 1 && state.is_trusted { count } else { 0 };
        (state.waiting.drain(..count).collect(), state.is_trusted)
    }

    /// The first envelope is small and goes alone, so that a system that refuses them sees only one.
    async fn try_out(&self, parts: Vec<Waiting>) {
        let (requests, mut turns) = split(parts);
        let requests: Vec<_> = requests.iter().collect();
        let trial = comparison::run(&*self.transport, &self.slots, &self.capabilities, &requests);
        let Some(outcome) = unless_abandoned(&mut turns, trial).await else { return };
        let mut state = lock(&self.state);
        match outcome {
            Ok(comparison) => {
                state.is_trusted = comparison.is_proof;
                if !comparison.is_proof {
                    state.reads_until_trial = READS_BETWEEN_TRIALS << state.inconclusive_trials.min(16);
                    state.inconclusive_trials += 1;
                }
                answer(&requests, turns, comparison.replies);
            }
            Err(error) => {
                tracing::debug!("going on without batches: {error}");
                state.failures = MAX_FAILURES;
            }
        }
    }

    async fn send(self: Arc<Self>, parts: Vec<Waiting>, _slot: OwnedSemaphorePermit) {
        let (requests, mut turns) = split(parts);
        let requests: Vec<_> = requests.iter().collect();
        let outcome = unless_abandoned(&mut turns, envelope::send(&*self.transport, &requests)).await;
        lock(&self.state).parts_in_flight -= requests.len();
        match outcome {
            Some(Ok(replies)) => {
                // An envelope that answered nothing has cost as much as one that failed.
                let has_answered = answer(&requests, turns, replies) > 0;
                let mut state = lock(&self.state);
                if state.failures < MAX_FAILURES {
                    state.failures = if has_answered { 0 } else { state.failures + 1 };
                }
            }
            Some(Err(error)) => self.note_failure(&error),
            None => {}
        }
    }

    fn note_failure(&self, error: &Error) {
        tracing::debug!("reading a batch's parts one by one: {error}");
        let is_refusal = matches!(error.code, Code::NotAuthorized | Code::NotSupported | Code::NotFound);
        if is_refusal {
            self.capabilities.note_lack(Feature::Batches);
        }
        lock(&self.state).failures += if is_refusal { MAX_FAILURES } else { 1 };
    }
}

/// How many of the waiting reads one slot takes: an even share of all that is unanswered. Shares shrink as the queue
/// runs out, so that the last envelopes end together.
fn share(waiting: usize, in_flight: usize, concurrency: usize) -> usize {
    let near_end = (waiting * 5).div_ceil(concurrency * 2).max(MAX_PARTS / 5);
    (waiting + in_flight).div_ceil(concurrency).min(near_end).min(waiting)
}

fn split(parts: Vec<Waiting>) -> (Vec<Request>, Vec<oneshot::Sender<Turn>>) {
    parts.into_iter().map(|waiting| (waiting.request, waiting.turn)).unzip()
}

/// Gives the number of replies that were passed on.
fn answer(requests: &[&Request], turns: Vec<oneshot::Sender<Turn>>, replies: Vec<Reply>) -> usize {
    let parts = requests.iter().zip(replies).zip(turns);
    let answered: Vec<_> = parts.filter(|((request, reply), _)| envelope::is_plain_answer(request, reply)).collect();
    let count = answered.len();
    answered.into_iter().for_each(|((_, reply), turn)| drop(turn.send(Turn::Answered(reply))));
    count
}

/// `None` once no caller waits any more, so that a cancelled job gives its slots back.
async fn unless_abandoned<T>(turns: &mut [oneshot::Sender<Turn>], work: impl Future<Output = T>) -> Option<T> {
    let abandoned = join_all(turns.iter_mut().map(oneshot::Sender::closed));
    match select(pin!(work), abandoned).await {
        Either::Left((outcome, _)) => Some(outcome),
        Either::Right(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sizes of the envelopes that go out at once.
    fn first_round(mut waiting: usize, concurrency: usize) -> Vec<usize> {
        let mut sizes = Vec::new();
        while waiting > 0 && sizes.len() < concurrency {
            let size = share(waiting, sizes.iter().sum(), concurrency).min(MAX_PARTS);
            waiting -= size;
            sizes.push(size);
        }
        sizes
    }

    #[test]
    fn reads_are_spread_over_all_slots_before_any_share_an_envelope() {
        assert_eq!(first_round(4, 10), [1; 4]);
        assert_eq!(first_round(20, 10), [2; 10]);
        assert_eq!(first_round(100, 10), [10; 10]);
        assert_eq!(first_round(800, 10), [50; 10]);
        assert_eq!(first_round(30, 1), [30]);
    }

    #[test]
    fn the_last_envelopes_are_small() {
        assert_eq!([200, 100, 30, 3].map(|waiting| share(waiting, 450, 10)), [50, 25, 10, 3]);
    }
}
