//! A child process that speaks in lines of JSON. Dropping it ends it, and so does [`end_all`].

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::node;
use crate::error::{Error, Result};
use crate::sync::lock;

const MAX_STDERR_BYTES: u64 = 16 << 10;

/// The children are kept here, since vsp exits without waiting for the threads that use them.
static CHILDREN: Mutex<Children> = Mutex::new(Children { live: BTreeMap::new(), started: 0, is_closed: false });

struct Children {
    /// By their numbers.
    live: BTreeMap<u64, Live>,
    started: u64,
    is_closed: bool,
}

struct Live {
    child: Child,
    /// It is removed after the child has ended.
    _scratch: Option<TempDir>,
}

impl Drop for Live {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

/// Ends every child and removes its scratch folder, before vsp exits. None starts afterwards.
pub fn end_all() {
    let mut children = lock(&CHILDREN);
    children.is_closed = true;
    children.live.clear();
}

pub struct Process {
    number: u64,
    input: Sender<String>,
    output: Receiver<Vec<u8>>,
    stderr: Option<JoinHandle<String>>,
}

/// Why no message came.
#[derive(Debug, PartialEq)]
pub enum Failure {
    OutOfTime,
    OutOfMemory,
    /// With the cause in words.
    Broken(String),
}

impl Process {
    /// A longer line than `max_line_bytes` is a failure.
    pub fn start(command: Command, max_line_bytes: u64) -> Result<Self> {
        Self::start_with(|| Ok((command, None)), max_line_bytes)
    }

    /// The same with a new folder, which lasts as long as the process.
    pub fn start_with_scratch(command: impl FnOnce(&Path) -> Result<Command>, max_line_bytes: u64) -> Result<Self> {
        let prepare = || {
            let scratch = tempfile::tempdir().map_err(|cause| Error::file("write to", &std::env::temp_dir(), cause))?;
            Ok((command(scratch.path())?, Some(scratch)))
        };
        Self::start_with(prepare, max_line_bytes)
    }

    fn start_with(prepare: impl FnOnce() -> Result<(Command, Option<TempDir>)>, max_line_bytes: u64) -> Result<Self> {
        // Held throughout, so that `end_all` misses nothing.
        let mut children = lock(&CHILDREN);
        if children.is_closed {
            return Err(Error::cancelled());
        }
        let (mut command, scratch) = prepare()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|cause| node::not_started(command.get_program().as_ref(), cause))?;
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(1);
        // Each pipe has a thread, so that no full pipe can outlast a deadline.
        if let Some(mut stdin) = child.stdin.take() {
            thread::spawn(move || to_write.iter().try_for_each(|line| writeln!(stdin, "{line}")));
        }
        if let Some(mut stdout) = child.stdout.take().map(BufReader::new) {
            let mut next = move || {
                let mut line = Vec::new();
                let length = stdout.by_ref().take(max_line_bytes).read_until(b'\n', &mut line).ok()?;
                (length > 0).then_some(line)
            };
            thread::spawn(move || std::iter::from_fn(&mut next).try_for_each(|line| read.send(line)));
        }
        let stderr = child.stderr.take().map(|mut stderr| {
            thread::spawn(move || {
                let mut start = Vec::new();
                let kept = stderr.by_ref().take(MAX_STDERR_BYTES).read_to_end(&mut start);
                drop(kept.and_then(|_| std::io::copy(&mut stderr, &mut std::io::sink())));
                String::from_utf8_lossy(&start).into_owned()
            })
        });
        children.started += 1;
        let number = children.started;
        children.live.insert(number, Live { child, _scratch: scratch });
        Ok(Self { number, input, output, stderr })
    }

    /// If the process has ended, [`Self::receive`] tells.
    pub fn send(&self, line: String) {
        drop(self.input.send(line));
    }

    pub fn receive<T: DeserializeOwned>(&mut self, deadline: Instant) -> Result<T, Failure> {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => serde_json::from_slice(&line)
                .map_err(|cause| Failure::Broken(format!("its answer is unreadable: {cause}"))),
            Err(RecvTimeoutError::Timeout) => Err(Failure::OutOfTime),
            Err(RecvTimeoutError::Disconnected) => Err(self.cause_of_end()),
        }
    }

    fn cause_of_end(&mut self) -> Failure {
        self.end();
        let said = self.stderr.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
        if said.contains("out of memory") || said.contains("Fatal JavaScript invalid size") {
            return Failure::OutOfMemory;
        }
        let line = said.lines().find(|line| line.contains("Error")).or(said.lines().next());
        Failure::Broken(crate::text::excerpt(line.unwrap_or("it ended without a word"), 300))
    }

    fn end(&self) {
        let mut children = lock(&CHILDREN);
        drop(children.live.remove(&self.number));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
