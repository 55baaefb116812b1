//! What git has checked out around a working copy. git is not run, and need not be there.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::working_copy::real_path;
use crate::text;

#[derive(Clone, Serialize, Deserialize)]
pub struct Branch {
    /// As git's HEAD has it.
    name: String,
    /// How often a checkout has gone to another commit. `None` where git keeps no log of that.
    switches: Option<usize>,
}

impl Branch {
    /// In the repository or linked work tree that holds the folder.
    pub fn around(folder: &Path) -> Option<Self> {
        let entry = real_path(folder)?.ancestors().map(|folder| folder.join(".git")).find(|entry| entry.exists())?;
        let linked = || Some(entry.parent()?.join(text::read(&entry).ok()?.strip_prefix("gitdir:")?.trim()));
        let read = |name| text::read(&linked().unwrap_or_else(|| entry.clone()).join(name)).ok();
        let is_switch = |line: &&str| {
            let mut commits = line.split(' ');
            line.contains("\tcheckout: ") && commits.next() != commits.next()
        };
        let switches = read("logs/HEAD").map(|log| log.lines().filter(is_switch).count());
        Some(Self { name: text::excerpt(&read("HEAD")?, 200), switches })
    }

    /// Starting a branch leaves the files as they are, so that is no switch.
    pub fn was_left_for(&self, now: Option<&Self>) -> bool {
        now.is_some_and(|now| now.name != self.name && now.switches != Some(self.switches.unwrap_or(0)))
    }
}
