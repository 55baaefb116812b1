//! The MCP methods that vsp answers, on either transport.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ErrorCode, GetPromptRequestParams, GetPromptResponse, Implementation,
    ListPromptsResult, ListResourceTemplatesResult, ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams,
    ReadResourceResponse, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio_util::sync::CancellationToken;

use super::access::{CallRoute, ClientAccess};
use super::calls::Calling;
use super::{guidance, listing, progress, prompts, reply, resources, tool_call};
use crate::error::{Code, Error};
use crate::tools::Frontend;
use crate::workbench::job::Job;

type Context = RequestContext<RoleServer>;
type Answer<T> = Result<T, ErrorData>;

#[derive(Clone)]
pub struct Server {
    pub access: ClientAccess,
    pub hung_up: CancellationToken,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build())
            .with_instructions(guidance::instructions(&self.access))
            .with_server_info(Implementation::new("vsp", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(&self, _: Option<PaginatedRequestParams>, _: Context) -> Answer<ListToolsResult> {
        Ok(ListToolsResult::with_all_items(listing::tools(&self.access)))
    }

    async fn call_tool(&self, request: CallToolRequestParams, context: Context) -> Answer<CallToolResponse> {
        let arguments = request.arguments.unwrap_or_default();
        let answer = tool_call::answer(self, request.name.into_owned(), arguments, &context);
        Ok(survive(answer).await.unwrap_or_else(reply::failure).into())
    }

    async fn list_prompts(&self, _: Option<PaginatedRequestParams>, _: Context) -> Answer<ListPromptsResult> {
        Ok(ListPromptsResult::with_all_items(prompts::list(&self.access)))
    }

    async fn get_prompt(&self, request: GetPromptRequestParams, _: Context) -> Answer<GetPromptResponse> {
        let prompt = prompts::get(&self.access, &request.name, &request.arguments.unwrap_or_default());
        prompt.map(Into::into).map_err(|error| protocol_error(ErrorCode::INVALID_PARAMS, &error))
    }

    async fn list_resource_templates(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Answer<ListResourceTemplatesResult> {
        Ok(ListResourceTemplatesResult::with_all_items(resources::templates(&self.access)))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> Answer<ReadResourceResponse> {
        let read =
            progress::watched(&context, |job| resources::read(self.calling(job, CallRoute::Indirect), &request.uri));
        survive(read).await.map(Into::into).map_err(|error| {
            let code = match error.code {
                Code::NotFound | Code::Refused => ErrorCode::RESOURCE_NOT_FOUND,
                Code::InvalidInput => ErrorCode::INVALID_PARAMS,
                _ => ErrorCode::INTERNAL_ERROR,
            };
            let unquoted = Error::new(error.code, "the resource cannot be read").hint("The matching tool says why.");
            protocol_error(code, if self.access.frontend == Frontend::Http { &unquoted } else { &error })
        })
    }
}

impl Server {
    pub(super) fn calling(&self, job: Job, route: CallRoute) -> Calling<'_> {
        Calling { access: &self.access, job, route, hung_up: &self.hung_up, background: None }
    }
}

/// rmcp sends no reply for a handler that panics, and the client would wait for ever.
pub(super) async fn survive<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| Err(Error::internal("the call crashed")))
}

fn protocol_error(code: ErrorCode, error: &Error) -> ErrorData {
    ErrorData::new(code, error.to_string(), Some(serde_json::json!({"code": error.code})))
}
