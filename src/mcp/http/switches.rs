//! `[mcp]` in `config.toml`, as it is at the moment of a request.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::config::preferences::Preferences;
use crate::config::serving::McpPreferences;
use crate::sync::lock;

/// Contents are compared, because two saves can share a time stamp.
type Content = Result<Vec<u8>, ErrorKind>;

pub struct Switches {
    path: PathBuf,
    last: Mutex<Option<(Content, Arc<McpPreferences>)>>,
}

impl Switches {
    pub fn new(path: PathBuf) -> Self {
        Self { path, last: Mutex::default() }
    }

    pub fn current(&self) -> Arc<McpPreferences> {
        let content = std::fs::read(&self.path).map_err(|cause| cause.kind());
        let mut last = lock(&self.last);
        last.take_if(|(known, _)| *known != content);
        last.get_or_insert_with(|| (content.clone(), Arc::new(self.read(&content)))).1.clone()
    }

    /// A slip made while switching the endpoint off must not leave it on.
    fn read(&self, content: &Content) -> McpPreferences {
        if *content == Err(ErrorKind::NotFound) {
            return McpPreferences::default();
        }
        Preferences::read(&self.path).map(|preferences| preferences.mcp).unwrap_or_else(|error| {
            crate::mcp::warn(&format!("{}; MCP is off until that is mended", error.message));
            McpPreferences { enabled: false, ..McpPreferences::default() }
        })
    }
}
