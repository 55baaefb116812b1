//! Marking conflicts as settled: each file is what SAP is to get.

use serde::Serialize;

use super::comparison::Comparison;
use super::conflicts;
use super::pair::{self, Obstacle, Pair, listed};
use crate::error::{Code, Error, Result};
use crate::text::count;

#[derive(Debug, Serialize)]
pub struct Resolved {
    pub message: String,
    pub resolved: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

pub fn run(mut all: Comparison) -> Result<Resolved> {
    if let Some(gap) = all.gaps.first() {
        let message = format!("nothing was resolved, as not all of SAP's side was read: {gap}");
        return Err(Error::new(Code::OutcomeUncertain, message).hint("Try again."));
    }
    let pairs = std::mem::take(&mut all.pairs);
    // Naming a folder must not overrule an edit in SAP, and what merges cleanly is no conflict.
    let is_meant = |pair: &&Pair| match pair.obstacle {
        Some(Obstacle::Markers { .. } | Obstacle::Unresolved) => true,
        _ if !all.selection.names(&pair.difference.path) => false,
        Some(Obstacle::Behind { .. }) => true,
        None => !all.is_mergeable(pair),
    };
    let (blocked, left): (Vec<_>, Vec<_>) =
        pairs.iter().filter(|it| it.is_selected && it.is_blocked()).partition(is_meant);
    let left = pair::differences(left.into_iter());
    let advice = "Left as they are; `vsp pull` merges SAP's edits into these, or else name each file";
    let notes = (!left.is_empty()).then(|| format!("{advice}:{}", listed(&left))).into_iter().collect();
    // The base of these has what the user has settled, and a later edit in SAP is merged as any other.
    let has_seen_base = |pair: &Pair| matches!(pair.obstacle, Some(Obstacle::Unresolved | Obstacle::Behind { .. }));
    let others: Vec<_> = blocked.iter().copied().filter(|pair| !has_seen_base(pair)).collect();
    conflicts::refuse(&mut all.records, &others, true, "nothing was resolved")?;
    for pair in &blocked {
        if !has_seen_base(pair) {
            match pair.stored_as_file(&all.context()) {
                Some(theirs) => _ = all.records.note_arrived(&pair.name, &theirs, pair.stored_hash(), pair.text()),
                None => all.records.forget(&pair.name),
            }
        }
        all.records.note_resolved(&pair.name, pair.text().unwrap_or_default());
    }
    all.records.save()?;
    let mut resolved: Vec<_> = blocked.iter().map(|pair| pair.difference.path.clone()).collect();
    resolved.dedup();
    let message = match resolved.len() {
        0 => "There was no conflict to resolve.".into(),
        number => format!("Resolved {}. `vsp push` sends the result.", count(number, "file")),
    };
    Ok(Resolved { message, resolved, notes })
}
