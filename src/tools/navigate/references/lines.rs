//! The lines of a where-used list, and the procedures that hold them.

use std::collections::{BTreeMap, HashMap};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};

use crate::abap::kind::Kind;
use crate::abap::methods;
use crate::abap::object::Document;
use crate::abap::procedures::Procedures;
use crate::adt::source::{self, Version};
use crate::adt::usages::{self, Usage, UsingObject};
use crate::error::Result;
use crate::text::count;
use crate::workbench::{Workbench, places};

/// Replaces each using part by its lines. The list is worth having without them, so a failure is only a note.
pub async fn add(bench: &Workbench, users: &mut [UsingObject]) -> Option<String> {
    let replies = {
        let all = users.iter().flat_map(|user| &user.usages).map(|usage| usage.identifier.as_str());
        let identifiers: Vec<_> = all.filter(|identifier| !identifier.is_empty()).collect();
        let requests: Vec<_> =
            identifiers.chunks(usages::PARTS_PER_REQUEST).map(|some| usages::lines(&bench.sap, some)).collect();
        join_all(requests).await
    };
    let (mut lines, mut note) = (HashMap::new(), None);
    for reply in replies {
        match reply {
            Ok(found) => lines.extend(found.into_iter().filter(|(_, usages)| !usages.is_empty())),
            Err(error) => note = Some(format!("Lines are missing, because SAP did not give them: {}", error.message)),
        }
    }
    for user in users.iter_mut() {
        let parts = std::mem::take(&mut user.usages).into_iter();
        user.usages = parts.flat_map(|part| lines.remove(&part.identifier).unwrap_or_else(|| vec![part])).collect();
    }
    note
}

/// Counts each line from the start of its source and, if wanted, names its procedure. A source is read only where
/// SAP's reply does not tell that.
pub async fn locate(bench: &Workbench, users: &mut [UsingObject], names_enclosing: bool) -> Option<String> {
    let mut unclear = BTreeMap::<Document, Vec<&mut Usage>>::new();
    for usage in users.iter_mut().flat_map(|user| &mut user.usages) {
        let Some(document) = usage.place.document.clone() else { continue };
        if names_enclosing {
            let is_module = document.object.kind == Kind::FunctionModule;
            usage.enclosing = is_module.then(|| format!("FUNCTION {}", document.object.name));
            usage.enclosing = usage.place.method.clone().or(usage.enclosing.take());
        }
        let lacks_line = usage.place.method.is_some() && !usage.text.is_empty();
        let lacks_name = usage.enclosing.is_none() && usage.place.line.is_some() && Procedures::can_be_in(&document);
        if lacks_line || (names_enclosing && lacks_name) {
            unclear.entry(document).or_default().push(usage);
        }
    }
    let bench = &bench.batched();
    let reads: Vec<_> = unclear.into_iter().map(|(it, usages)| in_source(bench, it, usages, names_enclosing)).collect();
    let outcomes: Vec<_> = stream::iter(reads).buffered(bench.sap.reads_at_once()).boxed().collect().await;
    let failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    let first = failures.first().filter(|_| names_enclosing)?;
    Some(format!(
        "Methods may be missing for {} that could not be read: {}",
        count(failures.len(), "source"),
        first.message
    ))
}

/// SAP's index knows only the active text.
async fn in_source(
    bench: &Workbench,
    document: Document,
    usages: Vec<&mut Usage>,
    names_enclosing: bool,
) -> Result<()> {
    let text = source::read(&bench.sap, &document, Version::Active).await?.text;
    let has_methods = usages.iter().any(|usage| usage.place.method.is_some());
    let methods = if has_methods { methods::all(&text) } else { Vec::new() };
    let procedures = if names_enclosing { Procedures::of(&document, &text) } else { Procedures::default() };
    for usage in usages {
        places::count_among(&methods, &mut usage.place);
        if let Some(name) = usage.place.line.and_then(|line| procedures.around(line as usize)) {
            usage.enclosing = Some(name.into());
        }
    }
    Ok(())
}
