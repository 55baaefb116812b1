//! A child process that speaks in lines of JSON. Dropping it ends it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use serde::de::DeserializeOwned;

use super::node;
use crate::error::Result;

const MAX_STDERR_BYTES: u64 = 16 << 10;

pub struct Process {
    child: Child,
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
    pub fn start(mut command: Command, max_line_bytes: u64) -> Result<Self> {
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
        Ok(Self { child, input, output, stderr })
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

    fn end(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
