//! The protocol's messages on standard input and output.

use lsp_server::{ErrorCode, Message, Notification};
use lsp_types::notification::{self, ShowMessage};
use lsp_types::{MessageType, ShowMessageParams};
use serde_json::json;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::error::{Error, Result};
use crate::text::MAX_TEXT_BYTES;

/// Room for the largest text with its escapes.
const MAX_MESSAGE_BYTES: u64 = 4 * MAX_TEXT_BYTES as u64;
const MAX_HEADER_BYTES: u64 = 4096;

/// Where messages go. Sending never waits.
#[derive(Clone)]
pub struct Editor {
    /// An empty frame ends the output.
    frames: mpsc::UnboundedSender<Vec<u8>>,
}

impl Editor {
    /// The task ends after [`Self::close`], once all is written.
    pub fn on_stdout() -> (Self, JoinHandle<()>) {
        let (frames, mut queue) = mpsc::unbounded_channel::<Vec<u8>>();
        let writer = tokio::spawn(async move {
            let mut stdout = tokio::io::stdout();
            while let Some(frame) = queue.recv().await.filter(|frame| !frame.is_empty()) {
                if stdout.write_all(&frame).await.is_err() || stdout.flush().await.is_err() {
                    break;
                }
            }
        });
        (Self { frames }, writer)
    }

    pub fn send(&self, message: impl Into<Message>) {
        let mut frame = Vec::new();
        if message.into().write(&mut frame).is_ok() {
            let _ = self.frames.send(frame);
        }
    }

    pub fn notify<N: notification::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.into(), params));
    }

    pub fn show(&self, typ: MessageType, message: &str) {
        self.notify::<ShowMessage>(ShowMessageParams { typ, message: format!("vsp: {message}") });
    }

    pub fn close(&self) {
        let _ = self.frames.send(Vec::new());
    }

    /// lsp-server has no reply without an id.
    fn refuse(&self, code: ErrorCode, message: &str) {
        let body =
            json!({"jsonrpc": "2.0", "id": null, "error": {"code": code as i32, "message": message}}).to_string();
        let _ = self.frames.send(format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes());
    }
}

/// An error as one line for the editor to show.
pub fn describe(error: &Error) -> String {
    let hint = error.hint.as_deref().unwrap_or_default();
    format!("{}. {hint}", error.message.trim_end_matches('.')).trim_end().to_owned()
}

/// The next message, or `None` at the input's end. A body that is no message is refused and passed over.
///
/// lsp-server's own reader ends at such a body, and allocates whatever length a header states.
pub async fn read(input: &mut (impl AsyncBufRead + Unpin), editor: &Editor) -> Result<Option<Message>> {
    while let Some(length) = read_headers(input).await? {
        if length > MAX_MESSAGE_BYTES {
            return Err(Error::limit(format!("a message is larger than {} MiB", MAX_MESSAGE_BYTES >> 20))
                .hint("Keep files of that size away from the language server."));
        }
        let mut body = Vec::new();
        if input.take(length).read_to_end(&mut body).await.is_err() || (body.len() as u64) < length {
            break;
        }
        match serde_json::from_slice(&body) {
            Ok(message) => return Ok(Some(message)),
            Err(cause) if cause.is_data() => editor.refuse(ErrorCode::InvalidRequest, "this is no JSON-RPC message"),
            Err(_) => editor.refuse(ErrorCode::ParseError, "the message is not JSON"),
        }
    }
    Ok(None)
}

/// The length of the body that follows. Without one, nothing tells where the next message begins.
async fn read_headers(input: &mut (impl AsyncBufRead + Unpin)) -> Result<Option<u64>> {
    let malformed = || {
        Error::invalid("the input is not the Language Server Protocol: a message lacks its Content-Length header")
            .hint("Let an editor start `vsp lsp`. In a terminal, `vsp check FILE` checks a file.")
    };
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line).await.unwrap_or(0) == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line);
        match line.split_once(':') {
            None if line.trim().is_empty() && length.is_some() => return Ok(length),
            None if line.trim().is_empty() => {}
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length = Some(value.trim().parse().map_err(|_| malformed())?);
            }
            Some((name, _)) if name.chars().all(|c| c.is_ascii_alphabetic() || c == '-') => {}
            _ => return Err(malformed()),
        }
    }
}
