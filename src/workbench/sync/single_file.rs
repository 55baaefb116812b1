//! Sending or replacing one file that may lie in a working copy, under the rules of a push or a pull.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::TryStreamExt;
use futures_util::future::try_join;

use super::checkout::File;
use super::ledger::Ledger;
use super::pair::{Edit, Pair};
use super::records::{Access, Records};
use super::working_copy::{SourceFiles, from_here, real_path, root_around};
use super::{conflicts, drafts, push};
use crate::abap::document::InFolder;
use crate::abap::files::{Context, Types};
use crate::abap::hash::source_hash;
use crate::abap::object::Document;
use crate::adt::source::Version;
use crate::error::{Code, Error, Optional, Result};
use crate::text;
use crate::workbench::change::{self, Change, Options, Report};
use crate::workbench::job::Job;
use crate::workbench::tree::{self, Gap};
use crate::workbench::{Workbench, locate};

/// A file whose whole text is to become a document's.
pub struct Sending<'a> {
    pub path: &'a Path,
    pub text: String,
    pub document: Document,
    /// The caller has named the state that SAP must have, so it has seen that state.
    pub has_expected_hash: bool,
}

/// The root and the ledger of the working copy in which this is the document's file.
fn working_copy_of(path: &Path, document: &Document) -> Result<Option<(PathBuf, Ledger)>> {
    let Some(root) = root_around(path).filter(|_| document.in_folder() == InFolder::OwnFile) else { return Ok(None) };
    let Some(ledger) = Ledger::of(&root)? else { return Ok(None) };
    let is_its_file = SourceFiles::below(&root)?.path_of(document).is_some_and(|own| real_path(own) == real_path(path));
    Ok(is_its_file.then_some((root, ledger)))
}

/// Runs a change of one step, which writes the file's text.
pub async fn send(bench: &Arc<Workbench>, job: &Job, sending: Sending<'_>, mut change: Change) -> Result<Report> {
    let Sending { path, text, document, has_expected_hash } = sending;
    let place = from_here(path);
    let Some((root, ledger)) = working_copy_of(path, &document)? else { return change::run(bench, job, change).await };
    if !ledger.is_for(&bench.system) {
        let mut report = change::run(bench, job, change).await?;
        report.notes.push(format!("The file's folder belongs to {}, so it had no base for this system.", ledger.tie()));
        return Ok(report);
    }
    let mut records = Records::open(bench, job, &root, None, Access::of(&change.options)).await?;
    let file = File { path: place.clone(), folder: String::new(), document: document.clone(), text, is_in_xml: false };
    let mut pairs = job.unless_cancelled(with_other_parts(bench, file)).await?;
    let pair = &mut pairs[0];
    records.follow_undos(&pair.name, &pair.document.object);
    pair.compare_sides(&mut records, &Context { language: &bench.system.language, types: &Types::default() }, false);
    // Unlike a push, this sends a file that was not edited, too.
    pair.difference.local.get_or_insert(Edit::Changed);
    let pair = &pairs[0];
    // Making an object again that is gone from SAP overwrites nothing.
    if !has_expected_hash && (pair.stored.is_some() || pair.obstacle.is_some()) {
        conflicts::refuse(&mut records, &[pair], false, "nothing was sent")?;
    }
    if !change.options.force {
        drafts::refuse_unsent(&pairs, &[pair])?;
    }
    let expected = (pair.stored.is_some() || !document.key.is_main()).then(|| pair.stored_hash());
    change.steps = change.steps.into_iter().map(|step| step.expect(document.key, expected.clone())).collect();
    change.options = Options { paths: Arc::new([(pair.name.clone(), place)].into()), ..change.options };
    push::send_and_note(bench, job, &mut records, &[pair], change).await
}

/// The file's pair and then, if its object is inactive, one without a file for each of its other sources.
async fn with_other_parts(bench: &Arc<Workbench>, file: File) -> Result<Vec<Pair>> {
    let read = async { locate::source(bench, &file.document, Version::Latest).await.optional() };
    let (found, inactive) = try_join(read, drafts::inactive_objects(bench)).await?;
    let (document, stored) = found.map_or((file.document.clone(), None), |(found, source)| (found, Some(source.text)));
    let mut pairs = vec![Pair::new(document.clone(), file.path.clone(), Some(file), stored)];
    if inactive.contains(&document.object) {
        let reads: Vec<_> =
            tree::of_documents(bench, vec![document.object.main()], Version::Latest).try_collect().await?;
        for read in reads {
            let (other, source) = read.map_err(Gap::into_error)?;
            let is_other_part = other.object == document.object && other.key != document.key;
            pairs.extend(is_other_part.then(|| Pair::new(other, String::new(), None, Some(source.text))));
        }
    }
    drafts::mark(bench, &inactive, &mut pairs).await?;
    Ok(pairs)
}

/// Refuses to put another text in the place of a file that was edited in a working copy.
pub fn refuse_replacing_edit(path: &Path, document: &Document, new_text: &str) -> Result<()> {
    let Some((_, ledger)) = working_copy_of(path, document)? else { return Ok(()) };
    let hash = source_hash(&text::read(path)?);
    let is_base =
        ledger.files.get(&document.file_name()).is_some_and(|base| [&*base.file, base.sap()].contains(&&*hash));
    if is_base || hash == source_hash(new_text) {
        return Ok(());
    }
    Err(Error::new(Code::SourceDrift, format!("{} has edits that are not in SAP", path.display()))
        .hint("Pull merges SAP's text into it. To replace it, move it away first."))
}
