//! Finding Node.js, and starting it with few rights.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// The first with both the permission model and synchronous module hooks.
const OLDEST: [u32; 2] = [22, 15];
const VARIABLE: &str = "VSP_NODE";
const HINT: &str = "Install Node.js 22 from nodejs.org, or set VSP_NODE to its program, and run `vsp sandbox setup`.";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    /// Absolute, since an MCP client's PATH often lacks it.
    pub path: PathBuf,
    pub version: String,
}

impl Node {
    /// The one that `VSP_NODE` names, or else the one on the PATH.
    pub fn find() -> Result<Self> {
        Self::at(&Self::named().unwrap_or_else(|| "node".into()))
    }

    /// The value of `VSP_NODE`.
    pub fn named() -> Option<PathBuf> {
        std::env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    pub fn at(program: &Path) -> Result<Self> {
        let missing =
            |reason: String| Error::config(format!("the engine needs Node.js 22.15 or later, {reason}")).hint(HINT);
        let question = "JSON.stringify({path: process.execPath, version: process.versions.node})";
        let answer =
            Command::new(program).args(["-p", question]).env_remove("NODE_OPTIONS").stdin(Stdio::null()).output();
        let answer = answer.map_err(|cause| missing(format!("and {} does not start: {cause}", program.display())))?;
        let node: Self = serde_json::from_slice(&answer.stdout)
            .map_err(|_| missing(format!("and {} is another program", program.display())))?;
        let version: Vec<u32> = node.version.split('.').map_while(|number| number.parse().ok()).collect();
        if version.as_slice() < OLDEST.as_slice() {
            return Err(missing(format!("and {} is {}", node.path.display(), node.version)));
        }
        Ok(node)
    }

    /// It can read `readable` alone, write nothing, and start no process or thread. From Node.js 25 on it has no network.
    pub fn restricted(&self, readable: &[&Path], heap_mib: usize) -> Command {
        let mut command = Command::new(&self.path);
        // Windows loads its own libraries by this variable.
        command.env_clear().envs(std::env::var_os("SYSTEMROOT").map(|folder| ("SYSTEMROOT", folder)));
        command.args(["--permission", "--no-warnings", &format!("--max-old-space-size={heap_mib}")]);
        command.args(readable.iter().map(|path| flag("--allow-fs-read=", path)));
        command
    }
}

pub fn flag(name: &str, path: &Path) -> OsString {
    [name.as_ref(), path.as_os_str()].into_iter().collect()
}

pub fn not_started(path: &Path, cause: std::io::Error) -> Error {
    Error::config(format!("the engine's Node.js, {}, does not start: {cause}", path.display())).hint(HINT)
}
