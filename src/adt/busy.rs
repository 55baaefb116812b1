//! Waiting for a system that asks for a pause.

use std::time::Duration;

use super::request::{Reply, Request};
use super::transport::Transport;
use crate::error::Result;

const MAX_BUSY_RETRIES: usize = 4;
const MAX_BUSY_WAIT: Duration = Duration::from_secs(30);

/// A request that changes nothing is sent again after the pause.
pub async fn send(transport: &dyn Transport, request: &Request) -> Result<Reply> {
    let mut reply = transport.send(request).await?;
    for _ in 0..MAX_BUSY_RETRIES {
        let Some(pause) = requested_pause(&reply).filter(|_| !request.changes_sap()) else { break };
        tokio::time::sleep(pause).await;
        reply = transport.send(request).await?;
    }
    Ok(reply)
}

fn requested_pause(reply: &Reply) -> Option<Duration> {
    let value = reply.header("retry-after").filter(|_| matches!(reply.status, 429 | 503))?.trim();
    let pause = value.parse().map(Duration::from_secs).ok().or_else(|| {
        let until = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(value).ok()?;
        Some(until.duration_since(jiff::Timestamp::now()).try_into().unwrap_or_default())
    })?;
    (pause <= MAX_BUSY_WAIT).then_some(pause)
}
