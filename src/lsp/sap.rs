//! The tools that the server calls, on a system that refuses every change, and whether SAP can be asked at all.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lsp_types::MessageType;
use serde_json::Value;
use tokio::sync::watch;

use super::file::File;
use super::wire::{Editor, describe};
use crate::abap::object::Document;
use crate::abap::symbol::Span;
use crate::adt::source::Version;
use crate::config::guards::Guards;
use crate::config::system::System;
use crate::error::{Code, Error, Result};
use crate::tools::navigate::{definition, references};
use crate::tools::read::{check, source};
use crate::tools::{Caller, Frontend, Items, Output, Toolbox, TypedTool, Window};
use crate::workbench::journal::JournalStore;

/// After a failure that took longer, no request of the editor waits for the next one.
const QUICK_FAILURE: Duration = Duration::from_secs(1);
/// How long SAP's answer is waited for when the folder has one too.
pub const PATIENCE: Duration = Duration::from_secs(3);
/// How long a short job of SAP's is waited for when nothing can stand in for it.
const LONG_PATIENCE: Duration = Duration::from_secs(10);

pub struct Sap {
    pub system: Option<System>,
    toolbox: Result<Toolbox>,
    editor: Editor,
    outage: watch::Sender<Option<Outage>>,
}

struct Outage {
    error: Error,
    /// Trying costs neither time nor a logon.
    is_free_to_try: bool,
    has_one_try: bool,
}

/// Whether the next call would fail in the same way, whatever it asked.
pub fn is_outage(error: &Error) -> bool {
    is_unreachable(error) || matches!(error.code, Code::LogonFailed | Code::Config)
}

/// For a call that takes SAP little time, and that someone waits for.
pub async fn unless_silent<T>(call: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(LONG_PATIENCE, call).await.unwrap_or_else(|_| {
        let message = format!("SAP did not answer within {} seconds", LONG_PATIENCE.as_secs());
        Err(Error::new(Code::Timeout, message).hint("Check the connection, and try again."))
    })
}

fn is_unreachable(error: &Error) -> bool {
    matches!(error.code, Code::Network | Code::Timeout)
}

impl Sap {
    /// For the system that `chosen` works on, with one more guard.
    pub fn new(chosen: &Toolbox, journal: Arc<dyn JournalStore>, editor: Editor) -> Self {
        let system = chosen.bench(None).map(|bench| {
            let mut system = System::clone(&bench.system);
            system.guards.push(Guards { origin: "vsp lsp".into(), read_only: true, ..Guards::default() });
            system
        });
        let toolbox = system.clone().map(|system| Toolbox::new(chosen.settings.clone(), journal, Some(system)));
        let toolbox = toolbox.map_err(|error| error.with_code(Code::Config));
        Self { system: system.ok(), toolbox, editor, outage: watch::Sender::new(None) }
    }

    pub async fn shut_down(&self) {
        if let Ok(toolbox) = &self.toolbox {
            toolbox.shut_down().await;
        }
    }

    pub async fn check(&self, file: &File) -> Result<Items<check::Finding>> {
        let input = check::Input { object_url: file.document()?.uri(), content: Some(file.source.content.clone()) };
        self.call(check::tool(), input).await.map(|findings| findings.0)
    }

    pub async fn definition(&self, file: &File, name: Span, implementation: bool) -> Result<definition::Definition> {
        let input = definition::Input {
            source_url: file.document()?.uri(),
            source: Some(file.source.content.clone()),
            line: Some(name.line),
            start_column: Some(name.start + 1),
            implementation,
            place_only: true,
            ..Default::default()
        };
        self.call(definition::tool(), input).await
    }

    /// `name` is a place in the active text. Without it, the whole object is meant.
    pub async fn references(&self, document: &Document, name: Option<Span>) -> Result<Items<references::UsingObject>> {
        let (line, column) = name.map(|name| (name.line, name.start + 1)).unzip();
        let input =
            references::Input { object_url: document.uri(), line, column, omits_enclosing: true, ..Default::default() };
        let call = async {
            // A long list is no sign that SAP is gone.
            self.run(references::tool(), input).await.map_err(|error| match error.code {
                Code::Timeout => error.with_code(Code::SapError),
                _ => error,
            })
        };
        self.unless_down(call).await.map(|found| Items { notes: found.notes, ..Items::new(found.items) })
    }

    pub async fn active_text(&self, Document { object, key }: &Document) -> Result<String> {
        let input = source::Input {
            object_type: object.kind.to_string(),
            name: object.name.to_string(),
            parent: object.group.clone(),
            include: (!key.is_main()).then(|| key.to_string()),
            version: Some(Version::Active),
            format: Some(source::TextFormat::Aff),
            ..Default::default()
        };
        match self.call(source::tool(), input).await? {
            source::Content::Source(found) => Ok(found.source),
            _ => Err(Error::not_supported(format!("{object} has no text"))),
        }
    }

    /// For the tools that have no types to call them by.
    pub async fn call_by_name(&self, tool: &str, arguments: Value) -> Result<Value> {
        self.unless_down(async { Ok(self.toolbox()?.dispatch(tool, arguments, caller()).await?.json()) }).await
    }

    async fn call<I, O: Output>(&self, tool: TypedTool<I, O>, input: I) -> Result<O> {
        self.unless_down(self.run(tool, input)).await
    }

    async fn run<I, O: Output>(&self, tool: TypedTool<I, O>, input: I) -> Result<O> {
        Ok(*self.toolbox()?.call(&tool, input, Window::default(), caller()).await?.output)
    }

    fn toolbox(&self) -> Result<&Toolbox> {
        self.toolbox.as_ref().map_err(Clone::clone)
    }

    async fn unless_down<T>(&self, call: impl Future<Output = Result<T>>) -> Result<T> {
        self.take_try()?;
        let started = Instant::now();
        let outcome = call.await;
        match &outcome {
            Err(error) if is_outage(error) => self.note_outage(error, started.elapsed()),
            // It was refused before SAP was asked.
            Err(error) if error.status().is_none() => {}
            _ if self.outage.send_replace(None).is_some() => self.editor.show(MessageType::INFO, "SAP answers again."),
            _ => {}
        }
        outcome
    }

    fn take_try(&self) -> Result<()> {
        let mut verdict = Ok(());
        self.outage.send_modify(|outage| {
            if let Some(outage) = outage
                && !outage.is_free_to_try
                && !std::mem::take(&mut outage.has_one_try)
            {
                verdict = Err(outage.error.clone());
            }
        });
        verdict
    }

    fn note_outage(&self, error: &Error, took: Duration) {
        let is_free_to_try = is_unreachable(error) && took < QUICK_FAILURE;
        let before =
            self.outage.send_replace(Some(Outage { error: error.clone(), is_free_to_try, has_one_try: false }));
        if before.is_none_or(|before| is_unreachable(&before.error) && !is_unreachable(error)) {
            let next = match self.toolbox {
                Err(_) => "Then restart the language server.",
                Ok(_) if is_unreachable(error) => "It is asked again from time to time.",
                Ok(_) => "It is asked again when you save a file.",
            };
            let message = format!("Files are not checked, since SAP cannot be asked: {} {next}", describe(error));
            self.editor.show(MessageType::WARNING, &message);
        }
    }

    /// Lets one call through an outage. A password that SAP has refused is still not sent again.
    pub fn allow_one_try(&self) {
        self.outage.send_modify(|outage| outage.iter_mut().for_each(|outage| outage.has_one_try = true));
    }

    pub fn is_unreachable(&self) -> bool {
        self.outage.borrow().as_ref().is_some_and(|outage| is_unreachable(&outage.error))
    }

    pub async fn wait_until_down(&self) {
        let _ = self.outage.subscribe().wait_for(Option::is_some).await;
    }

    pub async fn wait_until_up(&self) {
        let _ = self.outage.subscribe().wait_for(Option::is_none).await;
    }
}

fn caller() -> Caller {
    Caller { frontend: Frontend::Stdio, ..Caller::default() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::config::Settings;
    use crate::config::system::{Logon, Password};
    use crate::sandbox;
    use crate::workbench::journal::SqliteJournal;

    #[tokio::test]
    async fn a_changing_tool_is_refused_although_the_system_has_no_guard() {
        let running = sandbox::start(sandbox::Options::default()).await.unwrap();
        let system = System {
            name: "sandbox".into(),
            origin: "sandbox".into(),
            url: running.url.parse().unwrap(),
            client: running.client.clone(),
            language: "EN".into(),
            user: Some(running.user.clone()),
            logon: Logon::Password(Password::Given { secret: running.password.as_str().into(), origin: "".into() }),
            tls: Default::default(),
            direct: true,
            rfc: Default::default(),
            adt_via_rfc: false,
            chooses_transport: false,
            expect: None,
            guards: Vec::new(),
        };
        let journal = Arc::new(SqliteJournal::default());
        let chosen = Toolbox::new(Arc::new(Settings::without_sources()), journal.clone(), Some(system));
        let sap = Sap::new(&chosen, journal, Editor::on_stdout().0);
        let settings = json!({"indentation": true, "style": "toLower"});
        let refusal = sap.call_by_name("SetPrettyPrinterSettings", settings).await.unwrap_err();
        assert!(refusal.code == Code::Refused && refusal.message.contains("vsp lsp"), "{refusal}");
    }
}
