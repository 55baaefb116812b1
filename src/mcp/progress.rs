//! Passes a job's progress on to the client that asked for it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::workbench::job::{Job, Progress};

const INTERVAL: Duration = Duration::from_millis(100);

/// Runs `work` with a job that the request can cancel and watch.
pub async fn watched<F: Future>(context: &RequestContext<RoleServer>, work: impl FnOnce(Job) -> F) -> F::Output {
    let (sender, receiver) = watch::channel(None);
    tokio::select! {
        output = work(job(context.ct.child_token(), sender)) => output,
        never = forward(receiver, context) => match never {},
    }
}

/// A job that leaves its latest progress in `sender`.
pub fn job(cancel: CancellationToken, sender: watch::Sender<Option<Progress>>) -> Job {
    let on_progress = Arc::new(move |progress| drop(sender.send_replace(Some(progress))));
    Job { cancel, on_progress: Some(on_progress), ..Job::default() }
}

pub async fn forward(
    mut receiver: watch::Receiver<Option<Progress>>,
    context: &RequestContext<RoleServer>,
) -> Infallible {
    let Some(token) = context.meta.get_progress_token() else { return std::future::pending().await };
    // The job may have begun before this request.
    receiver.mark_changed();
    let mut last = None;
    while receiver.changed().await.is_ok() {
        // MCP wants the number to rise with each notification.
        let Some(progress) = receiver.borrow_and_update().clone().filter(|progress| Some(progress.done) > last) else {
            continue;
        };
        last = Some(progress.done);
        let mut notification = ProgressNotificationParam::new(token.clone(), progress.done as f64);
        notification.total = progress.total.map(|total| total as f64);
        // A client that has gone cancels the request by itself.
        let _ = context.peer.notify_progress(notification.with_message(progress.message)).await;
        tokio::time::sleep(INTERVAL).await;
    }
    std::future::pending().await
}
