//! SADT_REST_RFC_ENDPOINT: one ADT request, in the session of its connection.

use bytes::Bytes;
use serde_json::{Value, json};

use super::{ModuleFailure, ModuleResult, RfcSession, text};
use crate::sandbox::gateway::image::{bytes, from_bytes, rows};
use crate::sandbox::rest;
use crate::sandbox::system::Caller;

/// Each data preview generates a temporary program, and a session can hold this many.
const MAX_TEMPORARY_PROGRAMS: usize = 36;

pub fn request(session: &mut RfcSession, variables: &mut Value) -> ModuleResult {
    let request =
        parse(&variables["REQUEST"]).map_err(|cause| ModuleFailure::Message(format!("Invalid request: {cause}")))?;
    if !request.headers().contains_key("accept") {
        return Err(ModuleFailure::Message("Accept header missing".to_owned()));
    }
    if request.uri().path().starts_with("/sap/bc/adt/datapreview/") {
        session.memory.temporary_programs += 1;
        if session.memory.temporary_programs > MAX_TEMPORARY_PROGRAMS {
            let text = "No further temporary subroutine pools can be generated.";
            return Err(ModuleFailure::Dump("GENERATE_SUBPOOL_DIR_FULL", text.to_owned()));
        }
    }
    // Only a lock leaves state behind, so the connection counts as a context from its first one.
    if request.uri().query().is_some_and(|query| query.contains("_action=LOCK")) {
        session.memory.adt_context.get_or_insert_with(|| session.system.open_context());
    }
    let language = &crate::sandbox::language::code(&session.language);
    let caller = Caller { user: &session.user, language, context: session.memory.adt_context.as_ref() };
    let response = rest::answer(&session.system, &caller, &request);
    let headers =
        response.headers().iter().map(|(name, value)| json!({"NAME": name.as_str(), "VALUE": value.to_str().ok()}));
    variables["RESPONSE"] = json!({
        "STATUS_LINE": {
            "VERSION": "HTTP/1.1",
            "STATUS_CODE": format!("{} ", response.status().as_u16()),
            "REASON_PHRASE": response.status().canonical_reason(),
        },
        "HEADER_FIELDS": headers.collect::<Value>(),
        "MESSAGE_BODY": from_bytes(response.body()),
    });
    Ok(())
}

fn parse(request: &Value) -> http::Result<http::Request<Bytes>> {
    let line = &request["REQUEST_LINE"];
    let start = http::Request::builder().method(text(&line["METHOD"]).as_str()).uri(text(&line["URI"]));
    let headers = rows(&request["HEADER_FIELDS"]).iter();
    let builder = headers.fold(start, |builder, field| builder.header(text(&field["NAME"]), text(&field["VALUE"])));
    builder.body(bytes(&request["MESSAGE_BODY"]).into())
}
