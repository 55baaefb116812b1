//! Linting the newest texts of packages or of one object, as the files that a pull would write.

use std::sync::Arc;

use super::linter::{Options, Size, with_engine};
use super::report::Report;
use super::source::lint_named;
use crate::abap::document::InFolder;
use crate::abap::kind::KINDS;
use crate::abap::object::Document;
use crate::error::{Error, Result};
use crate::workbench::job::Job;
use crate::workbench::sync::export;
use crate::workbench::tree::{Found, Scope, Sources, Text};
use crate::workbench::{Workbench, locate};

pub enum InSap {
    /// An object's main document stands for all of the object.
    Document(Document),
    Packages {
        names: Vec<String>,
        subpackages: bool,
    },
}

pub async fn of_code_in_sap(bench: &Arc<Workbench>, job: &Job, code: InSap, options: Options) -> Result<Report> {
    // Nothing is read for an engine that is missing.
    with_engine(|_| Ok(())).await?;
    let kinds = KINDS.iter().map(|spec| spec.kind).filter(|kind| kind.has_documents()).collect();
    let mut scope = Scope { kinds, is_whole: true, ..Scope::code(Vec::new()) };
    let (named, only) = match code {
        InSap::Packages { names, subpackages } => {
            (scope.packages, scope.subpackages) = (Scope::code(names).packages, subpackages);
            (None, None)
        }
        InSap::Document(document) if document.in_folder() == InFolder::No => {
            return Err(Error::not_supported(format!("{document} has no file that abaplint could read"))
                .hint("Name ABAP, CDS, or a type or table of the dictionary."));
        }
        InSap::Document(document) => {
            let (object, metadata) = locate::existing(bench, &document.object).await?;
            let only = (metadata.guarded_package(&object)?, object.outermost());
            (Some(Document { object, ..document }), Some(only))
        }
    };
    let mut report = Report::default();
    let texts = read(Sources::for_linting(bench, scope, only, job), &mut report).await?;
    let files = export::as_files(bench, &texts, &mut report.unread).await?;
    let is_whole = |named: &Document| named.key.is_main() && named.object == named.object.outermost();
    let one_file = named.filter(|named| !is_whole(named)).map(|named| named.file_name());
    let wanted: Vec<_> =
        files.keys().filter(|name| one_file.as_ref().is_none_or(|one| one == *name)).cloned().collect();
    if wanted.is_empty() && report.unread.is_empty() {
        return Err(
            Error::not_found("there is no code to lint").hint("Check the name with SearchObject (`vsp search`).")
        );
    }
    job.report(0, None, "linting");
    with_engine(move |engine| {
        let files = files.into_iter().map(|(name, text)| (name, text.into())).collect();
        lint_named(engine, "src/", files, &wanted, &options, &mut report).map(|()| report)
    })
    .await
}

async fn read(mut sources: Sources, report: &mut Report) -> Result<Vec<Text>> {
    let (mut texts, mut size) = (Vec::new(), Size::default());
    while let Some(found) = sources.next().await? {
        match found {
            Found::Text(text) if !text.document.object.is_generated() && !text.document.object.kind.is_package() => {
                size.add(&text.text)?;
                texts.push(text);
            }
            Found::Gap(gap) if gap.is_unserved() => {
                report.notes.push(format!("Left out: {}", gap.into_error().message))
            }
            Found::Gap(gap) => report.unread.push(gap.into_error().message),
            _ => {}
        }
    }
    report.notes.extend(sources.notes());
    Ok(texts)
}
