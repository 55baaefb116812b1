//! Running a program and measuring it.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use tempfile::{NamedTempFile, TempDir};

const GNU_TIME: &str = "/usr/bin/time";

/// A new home and working folder, so nothing is cached and no setting of the user's applies.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(self.path());
        command.envs(["PATH", "SystemRoot"].iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.envs(
            ["HOME", "USERPROFILE", "VSP_CONFIG_DIR", "VSP_DATA_DIR", "VSP_CACHE_DIR"].map(|name| (name, self.path())),
        );
        command
    }

    /// The vsp of this build, or the one that `VSP_BIN` names.
    pub fn vsp(&self) -> Command {
        self.program(std::env::var_os("VSP_BIN").unwrap_or_else(|| env!("CARGO_BIN_EXE_vsp").into()))
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub seconds: f64,
    /// The peak of resident memory.
    pub mib: Option<f64>,
}

impl Sample {
    pub fn since(start: Instant) -> Self {
        Self { seconds: start.elapsed().as_secs_f64(), mib: None }
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds {
            ..0.1 => write!(f, "{:.1} ms", self.seconds * 1000.0),
            0.1..1.0 => write!(f, "{:.0} ms", self.seconds * 1000.0),
            _ => write!(f, "{:.2} s", self.seconds),
        }?;
        self.mib.map_or(Ok(()), |mib| write!(f, ", {mib:.0} MiB"))
    }
}

/// Time and memory, each by itself.
pub fn median(samples: impl IntoIterator<Item = Sample>) -> Sample {
    let middle = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied()
    };
    let (seconds, mib): (Vec<_>, Vec<_>) = samples.into_iter().map(|sample| (sample.seconds, sample.mib)).unzip();
    Sample { seconds: middle(seconds).unwrap(), mib: middle(mib.into_iter().flatten().collect()) }
}

/// The time from spawn to exit, and the output. The program must succeed.
pub fn run(command: &mut Command) -> (Sample, String) {
    run_allowing(command, 0)
}

/// [`run`] for a program that may also end with this exit code.
fn run_allowing(command: &mut Command, code: i32) -> (Sample, String) {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).output().unwrap();
    let sample = Sample::since(start);
    let arguments: Vec<_> = command.get_args().collect();
    let is_expected = output.status.success() || output.status.code() == Some(code);
    assert!(is_expected, "{arguments:?}: {}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    (sample, String::from_utf8(output.stdout).unwrap())
}

/// A running process's peak of resident memory so far, on Linux.
pub fn peak_mib(process: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    let kib: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024.0)
}

/// [`run`] under GNU time, where there is one. That adds about a millisecond.
pub fn run_with_memory(command: &mut Command) -> (Sample, String) {
    run_with_memory_allowing(command, 0)
}

/// The same for a program that may also end with this exit code.
pub fn run_with_memory_allowing(command: &mut Command, code: i32) -> (Sample, String) {
    if !cfg!(target_os = "linux") || !Path::new(GNU_TIME).exists() {
        return run_allowing(command, code);
    }
    let report = NamedTempFile::new().unwrap();
    let mut timed = Command::new(GNU_TIME);
    timed.args(["-f", "%M", "-o"]).arg(report.path()).arg(command.get_program()).args(command.get_args());
    timed.env_clear().envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let (sample, output) = run_allowing(timed.current_dir(command.get_current_dir().unwrap()), code);
    let kib: f64 = std::fs::read_to_string(report.path()).unwrap().lines().last().unwrap().parse().unwrap();
    (Sample { mib: Some(kib / 1024.0), ..sample }, output)
}
