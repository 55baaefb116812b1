//! The MCP methods that vsp answers, on either transport.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio_util::sync::CancellationToken;

use super::offer::Offer;
use super::{calls, listing, progress, reply};
use crate::error::Error;

type Context = RequestContext<RoleServer>;
type Answer<T> = Result<T, ErrorData>;

#[derive(Clone)]
pub struct Server {
    pub offer: Offer,
    pub hung_up: CancellationToken,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("vsp", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(&self, _: Option<PaginatedRequestParams>, _: Context) -> Answer<ListToolsResult> {
        Ok(ListToolsResult::with_all_items(listing::tools(&self.offer)))
    }

    async fn call_tool(&self, request: CallToolRequestParams, context: Context) -> Answer<CallToolResponse> {
        let arguments = request.arguments.unwrap_or_default();
        let call =
            progress::watched(&context, |job| calls::run(&self.offer, &request.name, arguments, job, &self.hung_up));
        // rmcp sends no reply for a handler that panics, and the client would wait for ever.
        let result = AssertUnwindSafe(call.map(reply::result)).catch_unwind().await;
        Ok(result.unwrap_or_else(|_| reply::result(Err(Error::internal("the call crashed")))).into())
    }
}
