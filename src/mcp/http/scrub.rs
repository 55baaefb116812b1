//! rmcp's protocol errors quote headers, method names and arguments. Here they get fixed words.

use http::StatusCode;
use http::header::{ALLOW, CONTENT_TYPE};
use http_body_util::{BodyExt, Full};
use rmcp::model::ErrorCode;
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::{Refusal, Response, json_response};

#[derive(Deserialize)]
struct Reply {
    #[serde(default)]
    id: Value,
    error: Option<rmcp::ErrorData>,
}

pub fn is_stream(response: &Response) -> bool {
    response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"))
}

pub async fn scrubbed(response: Response) -> Response {
    let (head, body) = response.into_parts();
    let Ok(body) = body.collect().await.map(|collected| collected.to_bytes());
    match serde_json::from_slice(&body) {
        Ok(Reply { id, error: Some(error) }) => {
            json_response(head.status, &json!({"jsonrpc": "2.0", "id": id, "error": plain(error)}))
        }
        _ if head.status.is_success() => Response::from_parts(head, Full::new(body).boxed()),
        _ => {
            let mut response = Refusal::new(head.status, reason(head.status)).into_response();
            response.headers_mut().extend(head.headers.get(ALLOW).map(|methods| (ALLOW, methods.clone())));
            response
        }
    }
}

fn plain(error: rmcp::ErrorData) -> rmcp::ErrorData {
    let data = error.data.clone().unwrap_or_default();
    // Only vsp's own errors have a code there, and they quote nothing.
    if data["code"].is_string() {
        return error;
    }
    let message = match error.code {
        ErrorCode::PARSE_ERROR => "The body is not JSON.",
        ErrorCode::INVALID_REQUEST => "The body is not one MCP request, or its headers contradict it.",
        ErrorCode::METHOD_NOT_FOUND => "vsp has no such method.",
        ErrorCode::INVALID_PARAMS => "The params, or their _meta, are not what this method takes.",
        ErrorCode::HEADER_MISMATCH => "An MCP header is missing or does not match the body.",
        ErrorCode::UNSUPPORTED_PROTOCOL_VERSION => "vsp does not speak this protocol version.",
        _ => "The request failed.",
    };
    let versions = (error.code == ErrorCode::UNSUPPORTED_PROTOCOL_VERSION).then(|| {
        // The protocol wants the version back, and digits hold no secret.
        let is_version = |text: &&str| text.len() <= 12 && text.chars().all(|c| c.is_ascii_digit() || "v.-".contains(c));
        json!({"supported": data["supported"], "requested": data["requested"].as_str().filter(is_version).unwrap_or("")})
    });
    rmcp::ErrorData::new(error.code, message, versions)
}

fn reason(status: StatusCode) -> &'static str {
    match status {
        StatusCode::METHOD_NOT_ALLOWED => "This endpoint is stateless and takes only POST.",
        StatusCode::NOT_ACCEPTABLE => "Send `Accept: application/json, text/event-stream`.",
        StatusCode::UNSUPPORTED_MEDIA_TYPE => "Send `Content-Type: application/json`.",
        StatusCode::BAD_REQUEST => "A header is not valid. Check MCP-Protocol-Version.",
        _ => "The request failed.",
    }
}
