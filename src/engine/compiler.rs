//! The long-lived process that reads ABAP. It keeps what it has parsed, and is sent only the files that changed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::installation::Installation;
use super::process::{Failure, Process};
use crate::error::{self, Error, Result};

const HEAP_MIB: usize = 4096;
const TIME_LIMIT: Duration = Duration::from_secs(600);
const MAX_REPLY_BYTES: u64 = 256 << 20;

/// Texts by abapGit's file name without a folder, such as `zcl_a.clas.abap`. Lines end with LF.
pub type Files = BTreeMap<String, Arc<str>>;

/// The ABAP that a request is about.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub files: &'a Files,
    /// abaplint's name of the release, such as `v758`.
    pub syntax: &'a str,
}

/// What SAP compiles as one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Program {
    /// `CLAS`, `INTF`, `PROG`, `FUGR` or `TYPE`.
    pub file_type: &'static str,
    pub name: String,
}

impl Program {
    pub(super) fn key(&self) -> String {
        format!("{} {}", self.file_type, self.name)
    }
}

pub struct Compiler {
    installation: Installation,
    libraries: Files,
    running: Option<Running>,
}

struct Running {
    process: Process,
    sent: Files,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Reply<T> {
    Done(T),
    /// The request is at fault.
    Refused(String),
    Failed(String),
}

impl Compiler {
    pub fn new(installation: Installation, libraries: Files) -> Self {
        Self { installation, libraries, running: None }
    }

    pub fn ask_about<T: DeserializeOwned>(&mut self, code: Code, mut request: Value) -> Result<T> {
        let sent = &mut self.running()?.sent;
        let gone = sent.keys().filter(|name| !code.files.contains_key(*name)).map(|name| (name, None));
        let changed = code.files.iter().filter(|(name, text)| sent.get(*name) != Some(text));
        let changes: BTreeMap<_, Option<&str>> =
            gone.chain(changed.map(|(name, text)| (name, Some(&**text)))).collect();
        request["changes"] = json!(changes);
        request["syntax"] = json!(code.syntax);
        sent.clone_from(code.files);
        self.ask(&request)
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Value) -> Result<T> {
        let process = &mut self.running()?.process;
        process.send(request.to_string());
        let error = match process.receive(Instant::now() + TIME_LIMIT) {
            Ok(Reply::Done(result)) => return Ok(result),
            Ok(Reply::Refused(reason)) => return Err(Error::invalid(reason)),
            Ok(Reply::Failed(cause)) | Err(Failure::Broken(cause)) => {
                Error::new(error::Code::Internal, format!("the engine failed: {cause}"))
                    .hint("`vsp doctor` shows its state, and `vsp sandbox setup` installs it anew.")
            }
            Err(Failure::OutOfTime) => too_large(&format!("{} seconds", TIME_LIMIT.as_secs())),
            Err(Failure::OutOfMemory) => too_large(&format!("{HEAP_MIB} MiB")),
        };
        // What it has kept may be half updated.
        self.running = None;
        Err(error)
    }

    fn running(&mut self) -> Result<&mut Running> {
        let running = match self.running.take() {
            Some(running) => running,
            None => {
                let command = self.installation.command("compiler.mjs", None, &[], HEAP_MIB)?;
                let process = Process::start(command, MAX_REPLY_BYTES)?;
                let libraries: BTreeMap<_, &str> = self.libraries.iter().map(|(name, text)| (name, &**text)).collect();
                process.send(json!(libraries).to_string());
                Running { process, sent: Files::new() }
            }
        };
        Ok(self.running.insert(running))
    }
}

fn too_large(limit: &str) -> Error {
    Error::limit(format!("abaplint needs more than its {limit} for this code")).hint("Give it fewer objects at once.")
}
