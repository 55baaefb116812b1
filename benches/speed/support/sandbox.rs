//! The system that every program is measured against: the sandbox, on loopback.

use std::fmt;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use super::{Home, run};

/// What a request costs. A batch saves the latency of its parts, but not their work.
#[derive(Clone, Copy)]
pub struct Delay {
    pub latency_ms: u32,
    pub work_ms: u32,
}

impl Delay {
    pub const NONE: Self = Self { latency_ms: 0, work_ms: 0 };
    pub const USUAL: Self = Self { latency_ms: 25, work_ms: 5 };
}

impl fmt::Display for Delay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} + {} ms", self.latency_ms, self.work_ms)
    }
}

pub struct Sandbox {
    /// The first line of `sandbox serve`.
    address: Value,
    process: Child,
    _home: Home,
}

impl Sandbox {
    /// Serves a folder as `$ZDEMO`, or else the demo application.
    pub fn serve(folder: Option<&Path>, delay: Delay) -> Self {
        Self::serve_with(folder, delay, |command| command)
    }

    /// `more` adds flags or variables to the server's command.
    pub fn serve_with(folder: Option<&Path>, delay: Delay, more: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let home = Home::new();
        let mut command = home.vsp();
        command.args(["sandbox", "serve", "--latency-ms", &delay.latency_ms.to_string()]);
        if delay.work_ms > 0 {
            command.args(["--part-ms", &delay.work_ms.to_string()]);
        }
        if let Some(folder) = folder {
            command.arg("--dir").arg(std::path::absolute(folder).unwrap());
        }
        let mut process = more(&mut command).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        match serde_json::from_str(&line) {
            Ok(address) => Self { address, process, _home: home },
            Err(_) => panic!("the sandbox did not start: {:?}", process.wait_with_output()),
        }
    }

    /// `url`, `user`, `password`, `client` or `rfc_port`.
    pub fn field(&self, name: &str) -> String {
        self.address[name].as_str().map_or_else(|| self.address[name].to_string(), str::to_owned)
    }

    /// Sets the variables from which vsp and its peers take their logon.
    pub fn aim(&self, mut command: Command) -> Command {
        for name in ["url", "user", "password", "client"] {
            command.env(format!("SAP_{}", name.to_uppercase()), self.field(name));
        }
        command
    }

    pub fn vsp(&self, home: &Home, arguments: &[&str]) -> Command {
        let mut command = self.aim(home.vsp());
        command.args(arguments);
        command
    }

    /// What `vsp get` prints as the active version.
    pub fn active_source(&self, object: &[&str]) -> String {
        run(self.vsp(&Home::new(), &["get", "--version", "active"]).args(object)).1
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
