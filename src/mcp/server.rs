//! The MCP methods that vsp answers, on either transport.

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ErrorCode, GetPromptRequestParams, GetPromptResponse, Implementation,
    ListPromptsResult, ListResourceTemplatesResult, ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams,
    ReadResourceResponse, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio_util::sync::CancellationToken;

use super::access::{CallRoute, ClientAccess};
use super::calls::{McpCall, catch_panic};
use super::{guidance, listing, progress, prompts, reply, resources, tool_call};
use crate::error::{Code, Error};
use crate::tools::Frontend;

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
        let answer = tool_call::answer(&self.access, &self.hung_up, request.name.into_owned(), arguments, &context);
        Ok(catch_panic(answer).await.unwrap_or_else(|error| reply::result(&self.access, Err(error))).into())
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
        let Self { access, hung_up } = self;
        let mcp_call = |job| McpCall { access, job, route: CallRoute::Indirect, hung_up, background: None };
        let read = progress::watched(&context, |job| resources::read(mcp_call(job), &request.uri));
        catch_panic(read).await.map(Into::into).map_err(|error| {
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

fn protocol_error(code: ErrorCode, error: &Error) -> ErrorData {
    ErrorData::new(code, error.to_string(), Some(serde_json::json!({"code": error.code})))
}
