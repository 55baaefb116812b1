//! Working through several queues of changing requests at once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use futures_util::future::join_all;

use crate::error::{Code, Result};

/// `send` also gets the number of items that were begun before. After a failure no further item is begun, but those
/// under way are awaited: a request that was dropped could land after the rollback has read its object.
pub(super) async fn run<T, R, F>(queues: Vec<Vec<T>>, send: impl Fn(usize, T) -> F) -> Result<Vec<R>>
where
    F: Future<Output = Result<R>>,
{
    let (begun, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let work_through = |queue: Vec<T>| async {
        let mut outcomes = Vec::new();
        for item in queue {
            if has_failed.load(Relaxed) {
                break;
            }
            let outcome = send(begun.fetch_add(1, Relaxed), item).await;
            has_failed.fetch_or(outcome.is_err(), Relaxed);
            outcomes.push(outcome);
        }
        outcomes
    };
    let workers: Vec<_> = queues.into_iter().map(work_through).collect();
    let mut outcomes: Vec<_> = join_all(workers).await.into_iter().flatten().collect();
    // SAP may still be working on a request that timed out, and no other error may hide that.
    outcomes.sort_by_key(|outcome| !outcome.as_ref().is_err_and(|error| error.code == Code::Timeout));
    outcomes.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::error::Error;

    #[tokio::test]
    async fn a_failure_stops_each_queue_after_its_current_item_and_hides_no_timeout() {
        let ended = &RefCell::new(Vec::new());
        let queues =
            vec![vec![(1, Some(Code::Locked)), (1, None)], vec![(2, None), (1, None)], vec![(3, Some(Code::Timeout))]];
        let send = |number, (turns, failure): (usize, Option<Code>)| async move {
            for _ in 0..turns {
                tokio::task::yield_now().await;
            }
            ended.borrow_mut().push(number);
            failure.map_or(Ok(()), |code| Err(Error::new(code, "failed")))
        };
        assert_eq!(run(queues, send).await.unwrap_err().code, Code::Timeout);
        assert_eq!(*ended.borrow(), [0, 1, 2]);
    }
}
