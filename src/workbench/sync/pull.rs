//! Bringing SAP's edits into the folder, without touching a file that was edited there.

use std::path::Path;

use serde::Serialize;

use super::ledger::Ledger;
use super::{Comparison, Difference, Edit, Pair, listed};
use crate::abap::hash::source_hash;
use crate::error::{Code, Error, Result};
use crate::text::{self, count};

#[derive(Debug, Default, Serialize)]
pub struct Pulled {
    pub message: String,
    pub written: Vec<String>,
    pub removed: Vec<String>,
    /// Files that still differ from SAP.
    pub kept: Vec<Difference>,
    pub unchanged: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreadable: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// `deletes` removes unedited files whose source has gone from SAP. Conflicts are an error, after the rest is done.
pub fn run(comparison: Comparison, deletes: bool) -> Result<Pulled> {
    let Comparison { checkout, mut ledger, layout, pairs, gaps, notes } = comparison;
    if !layout.exists(&ledger.package) {
        return Err(Error::not_found(format!("package {} does not exist", ledger.package)).hint("Check its name."));
    }
    let mut pulled = Pulled { unreadable: gaps, notes, ..Pulled::default() };
    let outcome = pairs.into_iter().try_for_each(|pair| pulled.take(pair, &checkout.root, &mut ledger, deletes));
    ledger.is_pulled = true;
    outcome.and(ledger.save(&checkout.root))?;

    let Pulled { written, removed, kept, unchanged, .. } = &pulled;
    let counts = [(removed.len(), "removed"), (kept.len(), "kept as they are"), (*unchanged, "in step")];
    let rest: String = counts.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!(", {n} {what}")).collect();
    let summary = format!("Pulled {}: {} written{rest}.", ledger.package, count(written.len(), "file"));
    let (conflicts, others): (Vec<_>, Vec<_>) =
        kept.iter().cloned().partition(|kept| kept.local.is_some() && kept.sap.is_some());
    if !conflicts.is_empty() {
        let message = format!("both sides have changed {}", count(conflicts.len(), "file"));
        return Err(Error::new(
            Code::SourceDrift,
            format!("{message}, which pull has left alone{}", listed(&conflicts)),
        )
        .hint(format!("{summary} `vsp diff` shows both sides. To take SAP's text, move the file away and pull again."))
        .detail("conflicts", conflicts)
        .detail("written", written)
        .detail("removed", removed)
        .detail("unreadable", &pulled.unreadable));
    }
    let orphans: Vec<_> = others.into_iter().filter(|kept| kept.sap == Some(Edit::Deleted)).collect();
    if !orphans.is_empty() {
        pulled.notes.push(format!("No longer in SAP; --delete removes them:{}", listed(&orphans)));
    }
    Ok(Pulled { message: summary, ..pulled })
}

impl Pulled {
    fn take(&mut self, mut pair: Pair, root: &Path, ledger: &mut Ledger, deletes: bool) -> Result<()> {
        if pair.is_in_step() {
            self.unchanged += usize::from(pair.file.is_some());
            return Ok(());
        }
        let (path, wanted) = (root.join(&pair.difference.path), pair.stored_as_file());
        // An editor may have saved while SAP was read.
        let now = path.exists().then(|| text::read(&path)).transpose()?;
        if now.as_ref() != pair.file.as_ref().map(|file| &file.text) {
            pair.difference.local = Some(Edit::Changed);
        }
        match (pair.difference.local, wanted) {
            (None | Some(Edit::Deleted), Some(file)) => {
                text::write_atomically(&path, file.as_bytes())?;
                let stored = source_hash(&pair.stored.unwrap_or_default());
                ledger.note(&pair.name, source_hash(&file), stored).is_fetched = true;
                self.written.push(pair.difference.path);
            }
            (None, None) if deletes => {
                std::fs::remove_file(&path).map_err(|cause| Error::file("remove", &path, cause))?;
                ledger.files.remove(&pair.name);
                self.removed.push(pair.difference.path);
            }
            _ => self.kept.push(pair.difference),
        }
        Ok(())
    }
}
