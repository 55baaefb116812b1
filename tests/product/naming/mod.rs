//! Every spelling of an object, in commands and tools, and the commands that work on one object.

mod changes;
mod commands;
#[cfg(target_os = "linux")]
mod editor;
mod listings;
mod methods;
mod tools;

use crate::support::{Sap, Server, Vsp};

/// A sandbox behind a proxy that notes every request.
fn watched() -> (Sap, Server, Vsp) {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    (sap, proxy, vsp)
}

fn requests_to(proxy: &Server, path_end: &str) -> usize {
    proxy.requests().iter().filter(|request| request.path().ends_with(path_end)).count()
}

fn files<const N: usize>(files: [(&str, &str); N]) -> [(String, String); N] {
    files.map(|(name, text)| (name.into(), text.into()))
}

/// What a terminal of 100 columns shows, and the exit code. util-linux's `script` provides it.
#[cfg(target_os = "linux")]
fn on_terminal(vsp: &Vsp, arguments: &str) -> crate::support::Ran {
    let line = format!("stty cols 100 rows 500; \"$VSP\" {arguments}");
    let mut script = vsp.env("VSP", env!("CARGO_BIN_EXE_vsp")).env("NO_COLOR", "1").program("script");
    let output = script.args(["--quiet", "--return", "--command", &line, "/dev/null"]).output().unwrap();
    let ran = crate::support::Ran::from(output);
    crate::support::Ran { stdout: ran.stdout.replace("\r\n", "\n"), ..ran }
}
