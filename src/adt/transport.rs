//! What HTTP and the RFC tunnel have in common.

use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::request::{Reply, Request};
use crate::error::Result;

/// What carries ADT requests. It handles the logon, and returns SAP's reply whatever its status.
pub trait Transport: Send + Sync {
    /// Sends a stateless request.
    fn send<'a>(&'a self, request: &'a Request) -> BoxFuture<'a, Result<Reply>>;
    /// A stateful context, which SAP opens at its first request.
    fn open(self: Arc<Self>) -> Box<dyn Channel>;
    /// Waits for work that must not be cut short by the end of the process.
    fn finish(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }
}

/// One stateful context of a [`Transport`].
pub trait Channel: Send + Sync {
    fn send<'a>(&'a mut self, request: &'a Request) -> BoxFuture<'a, Result<Reply>>;
    /// Ends the context. `Ok` means that it is known to be gone, and its locks with it.
    fn close(&mut self) -> BoxFuture<'_, Result<()>>;
}
