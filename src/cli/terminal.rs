//! What every command works with: the settings, the tools and the screen.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::{Arc, Once};

use serde_json::Value;

use super::screen::Screen;
use super::signals;
use crate::adt::recorder;
use crate::config::Settings;
use crate::error::{Error, Result};
use crate::tools::{Caller, Outcome, Output, Toolbox, Verdict};
use crate::workbench::job::Job;

pub struct Terminal {
    pub settings: Arc<Settings>,
    pub toolbox: Arc<Toolbox>,
    pub screen: Arc<Screen>,
    watching_signals: Once,
}

impl Terminal {
    pub async fn open(settings: Settings, screen: Arc<Screen>) -> Result<Self> {
        if let Some(path) = &settings.options.record {
            recorder::begin(path)?;
            screen.note(&format!(
                "Recording to {}. It holds no credentials or host names, but source code and table rows remain: \
                 read it before you share it.",
                path.display()
            ));
        }
        let sandbox = if settings.options.sandbox { Some(super::sandbox::embedded(&settings).await?) } else { None };
        let settings = Arc::new(settings);
        let toolbox = Arc::new(Toolbox::new(settings.clone(), sandbox));
        Ok(Self { settings, toolbox, screen, watching_signals: Once::new() })
    }

    pub fn wants_json(&self) -> bool {
        self.settings.options.json
    }

    /// Runs a tool and shows its result: by `render`, or as JSON under `--json`.
    pub async fn show<O: Output>(&self, tool: &str, arguments: Value, render: impl FnOnce(&O)) -> Result<Verdict> {
        let outcome = self.call(tool, arguments).await?;
        let output = outcome.typed()?;
        Ok(self.present(&outcome, || render(output)))
    }

    /// Runs a tool, with a progress bar, and shows nothing of its result.
    pub async fn call(&self, tool: &str, arguments: Value) -> Result<Outcome> {
        let outcome = self.toolbox.dispatch(tool, arguments, self.caller()).await;
        self.screen.end_progress();
        outcome
    }

    /// From the first call on, a signal lets the calls clean up before vsp ends.
    pub fn caller(&self) -> Caller {
        self.watching_signals.call_once(|| signals::shut_down_on_signal(self.toolbox.clone(), self.screen.clone()));
        let screen = self.screen.clone();
        let job = Job { on_progress: Some(Arc::new(move |progress| screen.progress(&progress))), ..Job::default() };
        Caller { job, ..Caller::default() }
    }

    pub fn present(&self, outcome: &Outcome, render: impl FnOnce()) -> Verdict {
        if self.wants_json() {
            self.screen.json(&outcome.json());
        } else {
            render();
            outcome.notes().iter().for_each(|note| self.screen.note(note));
        }
        outcome.output.verdict()
    }

    /// A file's text; `-` is standard input. A blank one mostly means that the command which was to write it failed.
    pub fn read_input(&self, path: &Path) -> Result<String> {
        let text = self.read_input_or_nothing(path)?;
        if text.trim().is_empty() {
            let name = if path == Path::new("-") { Path::new("standard input") } else { path };
            return Err(Error::invalid(format!("{} is empty", name.display()))
                .hint("Check the file's name, or the command that was to write it."));
        }
        Ok(text)
    }

    /// Like [`Self::read_input`], where an empty text has a meaning.
    pub fn read_input_or_nothing(&self, path: &Path) -> Result<String> {
        if path != Path::new("-") {
            return crate::text::read(path);
        }
        if std::io::stdin().is_terminal() {
            self.screen.note("Reading standard input; end it with Ctrl-D (Ctrl-Z on Windows).");
        }
        crate::text::read_from(std::io::stdin(), Path::new("standard input"))
    }
}
