//! From what callers and SAP say about a place to its source and line.

use std::collections::{BTreeSet, HashMap};

use futures_util::future::join_all;

use super::{Workbench, locate};
use crate::abap::methods::{self, Method};
use crate::abap::object::Document;
use crate::abap::spelling::Spelling;
use crate::adt::place::Place;
use crate::adt::source::{self, Version};
use crate::error::Result;

/// The most sources that one call reads only to count lines.
const MAX_SOURCES: usize = 500;

/// The source that any spelling of an object stands for.
pub async fn named(bench: &Workbench, text: &str) -> Result<Document> {
    let spelling = Spelling::in_url_parameter(text)?;
    spelling.refuse_method("this call")?;
    locate::document(bench, &spelling).await
}

/// Turns lines within a method into lines of the file. A place whose source cannot be read keeps its method.
pub async fn count_from_file_start(bench: &Workbench, mut places: Vec<&mut Place>) {
    places.retain(|place| place.method.is_some());
    let parts: BTreeSet<_> = places.iter().filter_map(|place| place.document.clone()).collect();
    let read = |document: Document| async move {
        let source = source::read(&bench.sap, &document, Version::Active).await.ok()?;
        Some((document, methods::all(&source.text)))
    };
    let known: HashMap<_, _> =
        join_all(parts.into_iter().take(MAX_SOURCES).map(read)).await.into_iter().flatten().collect();
    for place in places {
        if let Some(methods) = place.document.as_ref().and_then(|document| known.get(document)) {
            count_among(methods, place);
        }
    }
}

/// The same for one place, with the methods of its source.
pub fn count_among(methods: &[Method], place: &mut Place) {
    let is_named =
        |method: &&Method| place.method.as_ref().is_some_and(|it| [&method.name, &method.full_name].contains(&it));
    if let [method] = methods.iter().filter(is_named).collect::<Vec<_>>()[..] {
        let below = place.line_in_method.take().map_or(0, |line| line - 1);
        place.line = Some((*method.lines.start() as u32).saturating_add(below));
    }
}
