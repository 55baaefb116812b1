//! Several GETs as one multipart request, and their replies out of one multipart reply.

use http::{HeaderMap, HeaderName, HeaderValue, Method};
use mime::Mime;

use crate::adt::request::{Reply, Request};
use crate::adt::transport::Transport;
use crate::adt::{busy, fault};
use crate::error::{Code, Error, Result};

const PATH: &str = "communication/batch";
/// No part can hold it at the start of a line, since none has a body.
const BOUNDARY: &str = "batch_vsp";
const PART_HEAD: &str = "Content-Type: application/http\r\ncontent-transfer-encoding: binary\r\n\r\n";

/// Only a quick read without a body, whose headers cannot start a line of their own.
pub fn can_hold(request: &Request) -> bool {
    let is_one_line = |value: &str| value.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
    request.method() == Method::GET
        && request.is_quick_read()
        && request.stays_inside_adt().is_ok()
        && request.headers().iter().all(|(_, value)| is_one_line(value))
}

/// One reply for each request, or none at all.
pub async fn send(transport: &dyn Transport, parts: &[&Request]) -> Result<Vec<Reply>> {
    let request = pack(parts)?;
    let replies = unpack(&fault::check(&request, busy::send(transport, &request).await?)?)?;
    if replies.len() != parts.len() {
        return Err(malformed(&format!("has {} parts for {} requests", replies.len(), parts.len())));
    }
    Ok(replies)
}

/// Whether a part is plainly the answer to its request. Any other is asked for again, alone.
pub fn is_plain_answer(request: &Request, reply: &Reply) -> bool {
    let known = request.headers().iter().find(|(name, _)| *name == "if-none-match").map(|(_, etag)| etag.as_str());
    let is_whole = reply.header("content-length").is_none_or(|length| length.parse() == Ok(reply.body.len()));
    let is_as_sent = ["content-encoding", "transfer-encoding"].iter().all(|name| reply.header(name).is_none());
    match reply.status {
        200 => {
            let is_typed = reply.header("content-type").is_some() && !reply.has_media_type("text/html");
            let is_bare = reply.body.is_empty() && reply.header("etag").is_none();
            is_typed && is_whole && is_as_sent && !is_bare && reply.body.len() <= request.max_reply_bytes()
        }
        304 => known.is_some_and(|known| reply.header("etag").is_none_or(|etag| etag == known)),
        404 => fault::check(request, reply.clone()).is_err_and(|error| error.code == Code::NotFound),
        _ => false,
    }
}

fn pack(parts: &[&Request]) -> Result<Request> {
    let mut body = String::new();
    for part in parts {
        if !can_hold(part) {
            return Err(Error::internal(format!("{} may not be sent in a batch", part.path())));
        }
        body += &format!("--{BOUNDARY}\r\n{PART_HEAD}GET {} HTTP/1.1\r\n", part.target());
        body.extend(part.headers().iter().map(|(name, value)| format!("{name}: {value}\r\n")));
        // One line end closes the headers, and the other belongs to the next delimiter.
        body += "\r\n\r\n";
    }
    body += &format!("--{BOUNDARY}--\r\n");
    Ok(Request::ask(PATH)
        .optional()
        .accept("multipart/mixed")
        .body(format!("multipart/mixed; boundary={BOUNDARY}"), body))
}

pub fn unpack(reply: &Reply) -> Result<Vec<Reply>> {
    let media_type = reply.header("content-type").and_then(|value| value.parse::<Mime>().ok());
    let media_type = media_type.filter(|found| found.essence_str() == "multipart/mixed");
    // In another charset, the parts' bytes would have been converted once already.
    let media_type = media_type.filter(|found| found.get_param(mime::CHARSET).is_none_or(|name| name == mime::UTF_8));
    let boundary = media_type.as_ref().and_then(|found| found.get_param(mime::BOUNDARY));
    let delimiter = format!("\r\n--{}", boundary.ok_or_else(|| malformed("is not multipart in UTF-8"))?);
    let body = format!("\r\n{}", reply.body);
    let mut pieces = body.split(&delimiter).skip(1).collect::<Vec<_>>();
    if pieces.pop().is_none_or(|end| end.trim_end() != "--") {
        return Err(malformed("breaks off"));
    }
    pieces.into_iter().map(|piece| part(piece).ok_or_else(|| malformed("has a part that is no HTTP reply"))).collect()
}

fn part(piece: &str) -> Option<Reply> {
    let (own_head, message) = piece.strip_prefix("\r\n")?.split_once("\r\n\r\n")?;
    let own_headers = headers(own_head.split("\r\n"))?;
    if own_headers.get("content-transfer-encoding").is_some_and(|name| !name.as_bytes().eq_ignore_ascii_case(b"binary"))
    {
        return None;
    }
    // SAP leaves out the empty line where there is no body.
    let (head, body) = message.split_once("\r\n\r\n").or_else(|| Some((message.strip_suffix("\r\n")?, "")))?;
    let mut lines = head.split("\r\n");
    let status = lines.next()?.strip_prefix("HTTP/")?.split_whitespace().nth(1)?.parse().ok()?;
    Reply::decode(status, headers(lines)?, body.as_bytes()).ok()
}

fn headers<'a>(lines: impl Iterator<Item = &'a str>) -> Option<HeaderMap> {
    let mut headers = HeaderMap::new();
    for line in lines {
        let (name, value) = line.split_once(':')?;
        headers.try_append(HeaderName::try_from(name).ok()?, HeaderValue::try_from(value.trim()).ok()?).ok()?;
    }
    Some(headers)
}

fn malformed(how: &str) -> Error {
    Error::sap(format!("SAP's reply to a batch {how}"))
}

#[cfg(test)]
mod tests;
