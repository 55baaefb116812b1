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
