//! All the ABAP of one class, program or function group.

use std::collections::HashSet;

use futures_util::future::join_all;

use super::{Workbench, draft_notes, locate};
use crate::abap::includes;
use crate::abap::kind::Kind;
use crate::abap::object::{Document, Object};
use crate::adt::function_group;
use crate::adt::source::{Source, Version};
use crate::error::Result;

const MAX_SOURCES: usize = 1000;

pub struct ProgramSources {
    /// The one that was asked for comes first.
    pub texts: Vec<(Document, String)>,
    /// What could not be read, each as a sentence.
    pub gaps: Vec<String>,
    /// Those of the texts that are not active.
    pub drafts: Vec<Document>,
}

/// A main source comes with the object's includes and modules, and any other source alone.
pub async fn read(bench: &Workbench, document: &Document, version: Version) -> Result<ProgramSources> {
    let (found, source) = locate::source(bench, document, version).await?;
    let (object, is_main) = (found.object.clone(), found.key.is_main());
    let mut all = ProgramSources { texts: Vec::new(), gaps: Vec::new(), drafts: Vec::new() };
    all.push((found, source));
    if is_main && object.kind.has_includes() {
        match locate::includes_with_code(bench, &object, version).await {
            Ok(includes) => includes.into_iter().for_each(|include| all.push(include)),
            Err(error) => all.gaps.push(format!("The includes are missing: {}", error.message)),
        }
    } else if object.kind.has_members() {
        let mut members = function_group::written_members(&bench.sap, &object.name).await?;
        members.sort_by_key(|member| member.kind);
        all.add(bench, members, version).await;
    } else if object.kind == Kind::Program {
        let (mut seen, mut scanned) = (HashSet::from([object.name.to_string()]), 0);
        while scanned < all.texts.len() {
            let names = all.texts[scanned..].iter().flat_map(|(_, text)| includes::named_in(text));
            let new = names.filter(|name| seen.insert(name.clone())).filter_map(|name| name.parse().ok());
            let new = new.map(|name| Object::new(Kind::Include, name)).collect();
            scanned = all.texts.len();
            all.add(bench, new, version).await;
        }
    }
    Ok(all)
}

impl ProgramSources {
    fn push(&mut self, (document, source): (Document, Source)) {
        self.drafts.extend(draft_notes::is_evident(&document, &source).then(|| document.clone()));
        self.texts.push((document, source.text));
    }

    async fn add(&mut self, bench: &Workbench, objects: Vec<Object>, version: Version) {
        let room = MAX_SOURCES.saturating_sub(self.texts.len());
        if objects.len() > room {
            self.gaps.push(format!("Only the first {MAX_SOURCES} sources were read."));
        }
        let documents: Vec<_> = objects.iter().take(room).map(Object::main).collect();
        let reads: Vec<_> = documents.iter().map(|document| locate::source(bench, document, version)).collect();
        for read in join_all(reads).await {
            match read {
                Ok(read) => self.push(read),
                Err(error) => self.gaps.push(format!("A source is missing: {}", error.message)),
            }
        }
    }
}
