//! The engine's folder: installing the pinned packages, and telling their state.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};

use super::embedded::{FILES, LOCK, PACKAGE};
pub use super::node::Node;
use crate::abap::hash::sha256_hex;
use crate::config::paths;
use crate::error::{Error, Result};
use crate::text;

/// Written last, so an installation that was interrupted has none.
const RECORD: &str = "installed.json";

pub enum State {
    Missing,
    /// Another release of vsp installed other packages.
    Outdated,
    Ready(Installation),
}

#[derive(Clone, Debug)]
pub struct Installation {
    pub folder: PathBuf,
    pub node: Node,
}

#[derive(Serialize, Deserialize)]
struct Record {
    lock: String,
    node: Node,
}

pub fn folder() -> Result<PathBuf> {
    Ok(paths::data_dir()?.join("engine"))
}

pub fn state() -> Result<State> {
    let folder = folder()?;
    let Ok(record) = std::fs::read(folder.join(RECORD)) else { return Ok(State::Missing) };
    Ok(match serde_json::from_slice::<Record>(&record) {
        Ok(Record { lock, node }) if lock == sha256_hex(LOCK) => State::Ready(Installation { folder, node }),
        _ => State::Outdated,
    })
}

pub fn missing() -> Error {
    Error::not_supported("the engine that checks and runs ABAP on this computer is not installed")
        .hint("Run `vsp sandbox setup`. It needs Node.js 22, and downloads abaplint with npm.")
}

/// Downloads the packages. An earlier installation stays until the new one is whole.
pub fn install(node: Node) -> Result<Installation> {
    let (data, folder) = (paths::data_dir()?, folder()?);
    let failed = |cause| Error::file("write to", &data, cause);
    std::fs::create_dir_all(&data).map_err(failed)?;
    let draft = tempfile::Builder::new().prefix("engine-").tempdir_in(&data).map_err(failed)?;
    std::fs::write(draft.path().join("package.json"), PACKAGE).map_err(failed)?;
    std::fs::write(draft.path().join("package-lock.json"), LOCK).map_err(failed)?;
    download(&node, draft.path())?;
    let record = serde_json::json!(Record { lock: sha256_hex(LOCK), node: node.clone() });
    std::fs::write(draft.path().join(RECORD), record.to_string()).map_err(failed)?;
    remove()?;
    std::fs::rename(draft.path(), &folder).map_err(failed)?;
    Ok(Installation { folder, node })
}

/// npm checks each package against the lock file's hash, and follows the user's settings for registry and proxy.
fn download(node: &Node, folder: &Path) -> Result<()> {
    let search = std::env::var_os("PATH").unwrap_or_default();
    let search = node.path.parent().map(Path::to_owned).into_iter().chain(std::env::split_paths(&search));
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-bin-links", "--loglevel=error"]);
    npm.env("PATH", std::env::join_paths(search).map_err(Error::internal)?).current_dir(folder).stdin(Stdio::null());
    let ended = npm.output().map_err(|cause| {
        Error::config(format!("npm does not start: {cause}")).hint("Install it. It comes with Node.js from nodejs.org.")
    })?;
    if ended.status.success() {
        return Ok(());
    }
    // Its other lines can name a registry or proxy with its password.
    let said = String::from_utf8_lossy(&ended.stderr);
    let code = said.lines().find_map(|line| line.split_once(" code ")).map_or("no code", |(_, code)| code.trim());
    Err(Error::network(format!("npm could not install the engine's packages ({code})"))
        .hint("Try `npm ping`, correct npm's registry or proxy, and run the setup again."))
}

/// Whether there was anything to remove.
pub fn remove() -> Result<bool> {
    let folder = folder()?;
    match std::fs::remove_dir_all(&folder) {
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(false),
        outcome => outcome.map(|()| true).map_err(|cause| Error::file("remove", &folder, cause)),
    }
}

impl Installation {
    /// Node.js with one of vsp's scripts. It can read the engine's folder and `scratch`.
    pub(super) fn command(
        &self,
        script: &str,
        scratch: Option<&Path>,
        options: &[&str],
        heap_mib: usize,
    ) -> Result<Command> {
        let folder = real_path(&self.folder)?;
        let script = unpack(&folder)?.join("scripts").join(script);
        let scratch = scratch.map(real_path).transpose()?;
        let readable: Vec<_> = [folder.as_path()].into_iter().chain(scratch.as_deref()).collect();
        let mut command = self.node.restricted(&readable, heap_mib);
        command.args(scratch.iter().map(|scratch| super::node::flag("--allow-fs-write=", scratch)));
        command.args(options).arg(script).current_dir(scratch.as_ref().unwrap_or(&folder));
        Ok(command)
    }
}

/// Node.js compares its permissions with paths that hold no link.
fn real_path(path: &Path) -> Result<PathBuf> {
    // On Windows, `canonicalize` gives a spelling that Node.js cannot load modules from.
    let real = if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() };
    real.map_err(|cause| Error::file("read the folder", path, cause).hint("Run `vsp sandbox setup`."))
}

/// Writes this release's scripts beside the packages, so that an upgrade with the same packages needs no setup.
fn unpack(folder: &Path) -> Result<PathBuf> {
    let all: String = FILES.iter().map(|(_, content)| *content).collect();
    let own = folder.join(format!("vsp-{:.16}", sha256_hex(&all)));
    for (path, content) in
        FILES.iter().map(|(path, content)| (own.join(path), content)).filter(|(path, _)| !path.exists())
    {
        text::write_atomically(&path, content.as_bytes())?;
    }
    Ok(own)
}
