//! How long the sandbox takes to answer.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Delay {
    /// For each round trip.
    pub latency: Duration,
    /// For each request's work, which a batch does not save.
    pub part: Duration,
}

impl Delay {
    /// From the arrival of a message with this many requests to its reply. The sandbox's own work is done within it.
    pub fn total(self, requests: u32) -> Duration {
        self.latency + self.part * requests
    }
}
