//! The conversation with an editor: its beginning and end, and which handler takes a message.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types as lsp;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::io::BufReader;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::copies::Copies;
use super::file::{self, File};
use super::sap::Sap;
use super::session::Session;
use super::wire::{self, Editor, describe};
use super::{completion, definition, diagnostics, formatting, hover, references, symbols};
use crate::config::Settings;
use crate::error::{Error, Result};
use crate::sync::lock;
use crate::tools::{Toolbox, Verdict};
use crate::workbench::journal::JournalStore;

/// How long the last requests may take once the conversation is over, and then their replies.
const TIME_TO_FINISH: Duration = Duration::from_secs(2);

/// An error reply.
type Refusal = (ErrorCode, String);
type Answer = BoxFuture<'static, Result<Value, Refusal>>;

struct Server {
    editor: Editor,
    settings: Arc<Settings>,
    sap: Arc<Sap>,
    /// There is one from `initialize` on.
    session: Option<Arc<Session>>,
    is_shut_down: bool,
    requests: TaskTracker,
    running: Arc<Mutex<HashMap<RequestId, CancellationToken>>>,
    stop: CancellationToken,
}

/// Serves on standard input and output. As the protocol asks, `exit` without `shutdown` is a failure.
pub async fn serve(toolbox: &Toolbox, journal: Arc<dyn JournalStore>) -> Result<Verdict> {
    let (editor, writer) = Editor::on_stdout();
    let mut server = Server {
        sap: Arc::new(Sap::new(toolbox, journal, editor.clone())),
        editor,
        settings: toolbox.settings.clone(),
        session: None,
        is_shut_down: false,
        requests: TaskTracker::new(),
        running: Arc::default(),
        stop: CancellationToken::new(),
    };
    let outcome = server.converse().await;
    server.finish().await;
    let _ = tokio::time::timeout(TIME_TO_FINISH, writer).await;
    outcome
}

impl Server {
    async fn converse(&mut self) -> Result<Verdict> {
        let mut input = BufReader::new(tokio::io::stdin());
        while let Some(message) = wire::read(&mut input, &self.editor).await? {
            match message {
                Message::Request(request) => self.request(request),
                Message::Notification(notification) if notification.method == "exit" => {
                    return Ok(if self.is_shut_down { Verdict::Done } else { Verdict::No });
                }
                Message::Notification(notification) => {
                    if let Err((_, message)) = self.notification(notification) {
                        let params = lsp::LogMessageParams { typ: lsp::MessageType::WARNING, message };
                        self.editor.notify::<lsp::notification::LogMessage>(params);
                    }
                }
                Message::Response(_) => {}
            }
        }
        Ok(Verdict::Done)
    }

    async fn finish(&self) {
        self.requests.close();
        let _ = tokio::time::timeout(TIME_TO_FINISH, self.requests.wait()).await;
        self.stop.cancel();
        self.session.iter().for_each(|session| session.close_all());
        self.requests.wait().await;
        self.sap.shut_down().await;
        self.editor.close();
    }

    fn request(&mut self, Request { id, method, params }: Request) {
        let invalid = |message: &str| Err((ErrorCode::InvalidRequest, message.to_owned()));
        let outcome = match (method.as_str(), self.session.clone()) {
            _ if self.is_shut_down => invalid("the server has been shut down"),
            ("initialize", None) => Ok(self.initialize(&params)),
            ("initialize", Some(_)) => invalid("the server is initialized already"),
            (_, None) => Err((ErrorCode::ServerNotInitialized, "send `initialize` first".into())),
            ("shutdown", Some(session)) => {
                self.is_shut_down = true;
                session.close_all();
                Ok(Value::Null)
            }
            (method, Some(session)) => match answer(session, method, with_valid_uri(params)) {
                Ok(answer) => return self.start(id, answer),
                Err(refusal) => Err(refusal),
            },
        };
        self.editor.send(response(id, outcome));
    }

    /// Each request has a task of its own, so that a slow one holds up no other.
    fn start(&self, id: RequestId, answer: Answer) {
        let (editor, running, token) = (self.editor.clone(), self.running.clone(), self.stop.child_token());
        lock(&running).insert(id.clone(), token.clone());
        self.requests.spawn(async move {
            let outcome = match token.run_until_cancelled(AssertUnwindSafe(answer).catch_unwind()).await {
                Some(Ok(outcome)) => outcome,
                Some(Err(_)) => Err((ErrorCode::InternalError, "vsp failed unexpectedly; report this as a bug".into())),
                None => Err((ErrorCode::RequestCanceled, "the request was cancelled".into())),
            };
            lock(&running).remove(&id);
            editor.send(response(id, outcome));
        });
    }

    /// An editor whose capabilities cannot be read is served as one that has none.
    fn initialize(&mut self, params: &Value) -> Value {
        let root = params["workspaceFolders"][0]["uri"].as_str().or(params["rootUri"].as_str());
        let start = root.and_then(|uri| file::escaped(uri).parse().ok()).map_or(".".into(), |uri| file::path_of(&uri));
        let capabilities = parse(params["capabilities"].clone()).unwrap_or_default();
        let copies = Copies::new(&self.settings, self.sap.system.as_ref());
        let session = Arc::new(Session::new(self.editor.clone(), capabilities, self.sap.clone(), copies, &start));
        tokio::spawn(self.stop.clone().run_until_cancelled_owned(diagnostics::resume_after_outages(session.clone())));
        self.session = Some(session);
        json!({
            "capabilities": {
                "positionEncoding": lsp::PositionEncodingKind::UTF16,
                "textDocumentSync": {"openClose": true, "change": lsp::TextDocumentSyncKind::FULL, "save": true},
                "definitionProvider": true,
                "implementationProvider": true,
                "referencesProvider": true,
                "hoverProvider": true,
                "documentSymbolProvider": true,
                "completionProvider": {"triggerCharacters": completion::TRIGGERS},
                "documentFormattingProvider": true,
            },
            "serverInfo": {"name": "vsp", "version": env!("CARGO_PKG_VERSION")},
        })
    }

    fn notification(&self, Notification { method, params }: Notification) -> Result<(), Refusal> {
        let params = with_valid_uri(params);
        let Some(session) = &self.session else { return Ok(()) };
        match method.as_str() {
            "$/cancelRequest" => {
                let id: RequestId = parse(params["id"].clone())?;
                lock(&self.running).get(&id).inspect(|token| token.cancel());
            }
            _ if self.is_shut_down => {}
            "textDocument/didOpen" => {
                let lsp::TextDocumentItem { uri, version, text, .. } = parse(params["textDocument"].clone())?;
                diagnostics::schedule(session, session.put(File::new(uri, Some(version), &text)), Duration::ZERO);
            }
            "textDocument/didChange" => {
                let lsp::DidChangeTextDocumentParams { text_document, mut content_changes } = parse(params)?;
                let whole = content_changes.pop().filter(|change| change.range.is_none());
                let whole = whole.ok_or((ErrorCode::InvalidParams, "a change must hold the whole text".into()))?;
                let file = session.put(File::new(text_document.uri, Some(text_document.version), &whole.text));
                diagnostics::schedule(session, file, diagnostics::TYPING_PAUSE);
            }
            "textDocument/didSave" => {
                if let Some(file) = session.open_file(&file::path_of(&uri_in(&params)?)) {
                    session.sap.allow_one_try();
                    diagnostics::schedule(session, file, Duration::ZERO);
                }
            }
            "textDocument/didClose" => session.close(uri_in(&params)?),
            _ => {}
        }
        Ok(())
    }
}

/// The file is taken now, so that the answer is about the text that the editor had when it asked.
fn answer(session: Arc<Session>, method: &str, params: Value) -> Result<Answer, Refusal> {
    let file = || session.file(&file::path_of(&uri_in(&params)?)).map_err(failed);
    let position = || parse::<lsp::Position>(params["position"].clone());
    Ok(match method {
        "textDocument/definition" | "textDocument/implementation" => {
            let (file, position, implementation) = (file()?, position()?, method.ends_with("implementation"));
            reply(async move { definition::locations(&session, &file, position, implementation).await })
        }
        "textDocument/references" => {
            let (file, position) = (file()?, position()?);
            let with_declaration = params["context"]["includeDeclaration"] == true;
            reply(async move { references::locations(&session, &file, position, with_declaration).await })
        }
        "textDocument/hover" => {
            let (file, position) = (file()?, position()?);
            reply(async move { Ok(hover::at(&session, &file, position).await) })
        }
        "textDocument/documentSymbol" => {
            let file = file()?;
            reply(async move { Ok(symbols::of(&session, &file)) })
        }
        "textDocument/completion" => {
            let (file, params) = (file()?, parse(params.clone())?);
            reply(async move { Ok(completion::at(&session, &file, params).await) })
        }
        "textDocument/formatting" => {
            let file = file()?;
            Box::pin(async move {
                let edits = formatting::edits(&session, &file).await.map_err(failed)?;
                let changed = (ErrorCode::ContentModified, "the file was changed meanwhile".into());
                if session.is_current(&file) { Ok(json!(edits)) } else { Err(changed) }
            })
        }
        _ => return Err((ErrorCode::MethodNotFound, "vsp does not offer this request".into())),
    })
}

fn reply<T: serde::Serialize>(handler: impl Future<Output = Result<T>> + Send + 'static) -> Answer {
    handler.map(|outcome| outcome.map(|value| json!(value)).map_err(failed)).boxed()
}

fn failed(error: Error) -> Refusal {
    (ErrorCode::RequestFailed, describe(&error))
}

fn response(id: RequestId, outcome: Result<Value, Refusal>) -> Response {
    match outcome {
        Ok(result) => Response::new_ok(id, result),
        Err((code, message)) => Response::new_err(id, code as i32, message),
    }
}

fn parse<T: DeserializeOwned>(value: Value) -> Result<T, Refusal> {
    serde_json::from_value(value).map_err(|cause| (ErrorCode::InvalidParams, format!("invalid parameters: {cause}")))
}

fn uri_in(params: &Value) -> Result<lsp::Uri, Refusal> {
    parse(params["textDocument"]["uri"].clone())
}

fn with_valid_uri(mut params: Value) -> Value {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = file::escaped(uri);
    }
    params
}
