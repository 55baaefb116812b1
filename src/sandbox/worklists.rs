//! The ATC worklists. SAP never deletes one, but the sandbox keeps only the newest, and in memory.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::sync::lock;

const KEPT: usize = 32;

/// Each id with the document that its last run has made.
#[derive(Default)]
pub struct Worklists(Mutex<VecDeque<(String, Option<String>)>>);

impl Worklists {
    pub fn add(&self, id: String, result: Option<String>) {
        let mut all = lock(&self.0);
        all.retain(|(known, _)| *known != id);
        all.push_front((id, result));
        all.truncate(KEPT);
    }

    pub fn has(&self, id: &str) -> bool {
        lock(&self.0).iter().any(|(known, _)| known == id)
    }

    pub fn result(&self, id: &str) -> Option<String> {
        lock(&self.0).iter().find(|(known, _)| known == id)?.1.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worklist_that_was_used_longest_ago_goes_first() {
        let all = Worklists::default();
        (0..KEPT).for_each(|id| all.add(id.to_string(), None));
        all.add("0".into(), Some("found".into()));
        all.add("new".into(), None);
        assert_eq!((all.result("0").as_deref(), all.has("1"), all.has("2")), (Some("found"), false, true));
    }
}
