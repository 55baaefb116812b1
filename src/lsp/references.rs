//! SAP's where-used list, which knows only active texts, as places in the files as they are now.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::join_all;
use lsp_types::{Location, MessageType, Position};

use super::definition;
use super::file::File;
use super::folder::Folder;
use super::line_map::LineMap;
use super::sap::{Sap, unless_silent};
use super::session::Session;
use super::text::Text;
use super::wire::describe;
use crate::abap::object::Document;
use crate::abap::symbol::Span;
use crate::error::{Error, Optional, Result};
use crate::text::count;
use crate::tools::Items;
use crate::tools::navigate::references::UsingObject;

/// Each costs a request, and a common class has thousands of users.
const MAX_COPIES: usize = 200;

/// A use in an active text.
struct Use {
    /// `None` if SAP names no line.
    place: Option<Span>,
    code: String,
}

pub async fn locations(
    session: &Session,
    file: &Arc<File>,
    position: Position,
    with_declaration: bool,
) -> Result<Option<Vec<Location>>> {
    let Some(span) = file.name_at(position) else { return Ok(None) };
    let (sap, name) = (session.sap_for(file)?, file.source.slice(span));
    let mut notes = Vec::new();
    let mut users = ask_sap(session, file, span, &mut notes).await?;
    notes.append(&mut users.notes);

    let folder = Folder::around(session, file);
    let sources = by_document(users.items, &mut notes).into_iter().map(|(it, uses)| (folder.file(&it), it, uses));
    let (mut sources, mut outside): (Vec<_>, Vec<_>) = sources.partition(|(local, ..)| local.is_some());
    if outside.len() > MAX_COPIES {
        let left_out = count(outside.split_off(MAX_COPIES).len(), "further source");
        notes.push(format!("Left out: {left_out} outside the folder. `vsp refs` lists all."));
    }
    sources.append(&mut outside);
    let place = async |(local, document, uses): (Option<Arc<File>>, Document, Vec<Use>)| {
        let (file, spans) = match local {
            Some(file) => in_file(sap, &file, &document, &uses, name).await.map(|spans| (file, spans))?,
            None => {
                session.copies.require_allowed(&document)?;
                let copy = session.copies.unsaved(&document, &sap.active_text(&document).await?)?;
                let spans = uses.iter().map(|it| it.span_in(&copy.source, name)).collect();
                (Arc::new(copy), spans)
            }
        };
        Ok::<_, Error>((uses.len() - spans.len(), session.locations(&file, spans)?))
    };

    let (mut locations, mut removed, mut failures) = (Vec::new(), 0, Vec::new());
    if with_declaration && let Ok(Some(target)) = definition::find(session, file, span, false).await {
        locations.extend(session.locations(&target.file, [target.span()]).into_iter().flatten());
    }
    for outcome in join_all(sources.into_iter().map(place)).await {
        match outcome {
            Ok((gone, found)) => {
                removed += gone;
                locations.extend(found);
            }
            Err(error) => failures.push(error),
        }
    }
    if removed > 0 {
        notes.push(format!("Left out: {} that SAP has and the files no longer have.", count(removed, "use")));
    }
    if let Some(first) = failures.first() {
        notes.push(format!("Left out: the uses in {}. {}", count(failures.len(), "source"), describe(first)));
    }
    if !notes.is_empty() {
        session.editor.show(MessageType::INFO, &notes.join(" "));
    }
    locations.sort_by_cached_key(|it| (it.uri != file.uri, it.uri.as_str().to_owned(), it.range.start));
    locations.dedup();
    Ok(Some(locations))
}

/// Asks at the name's place in the active text or, if its line is new, at its declaration.
async fn ask_sap(
    session: &Session,
    file: &Arc<File>,
    span: Span,
    notes: &mut Vec<String>,
) -> Result<Items<UsingObject>> {
    let sap = session.sap_for(file)?;
    let active_text = async |file: &File| {
        Ok::<_, Error>(Text::new(&sap.active_text(file.document()?).await.optional()?.unwrap_or_default()))
    };
    // The list itself may take long, so this first question tells whether SAP is there.
    let active = unless_silent(active_text(file)).await?;
    let letters = |text: &Text| text.content.split_whitespace().collect::<String>().to_lowercase();
    if letters(&active) != letters(&file.source) {
        notes.push("This file differs from SAP's active text, and uses that are not pushed are missing.".into());
    }
    if let Some(place) = LineMap::new(&file.source, &active).unchanged(span) {
        return sap.references(file.document()?, Some(place)).await;
    }
    let unknown = || {
        Error::not_found(format!(
            "SAP's active code does not have {} yet, so it lists no uses",
            file.source.slice(span)
        ))
        .hint("Send the file with `vsp push`.")
    };
    let target = definition::find(session, file, span, false).await?.ok_or_else(unknown)?;
    let active = if Arc::ptr_eq(&target.file, file) { active } else { active_text(&target.file).await? };
    let follow = |name| LineMap::new(&target.file.source, &active).follow(name).ok_or_else(unknown);
    let place = target.name.map(follow).transpose()?;
    sap.references(target.file.document()?, place).await
}

fn by_document(users: Vec<UsingObject>, notes: &mut Vec<String>) -> BTreeMap<Document, Vec<Use>> {
    let (mut documents, mut unreadable) = (BTreeMap::<_, Vec<_>>::new(), 0);
    for usage in users.into_iter().flat_map(|user| user.usages) {
        let start = usage.place.column.map_or(0, |from_one| from_one as usize - 1);
        let place = usage.place.line.map(|line| Span { line: line as usize, start, end: start });
        match usage.place.document {
            Some(document) => documents.entry(document).or_default().push(Use { place, code: usage.text }),
            None => unreadable += 1,
        }
    }
    if unreadable > 0 {
        notes.push(format!(
            "Left out: {} in objects that vsp cannot read. `vsp refs` lists all.",
            count(unreadable, "use")
        ));
    }
    documents
}

/// The uses that the file still has. The active text is read only if one of them has moved.
async fn in_file(sap: &Sap, file: &File, document: &Document, uses: &[Use], name: &str) -> Result<Vec<Span>> {
    let source = &file.source;
    if uses.iter().all(|it| it.place.is_none_or(|place| source.line(place.line).trim() == it.code)) {
        return Ok(uses.iter().map(|it| it.span_in(source, name)).collect());
    }
    let active = Text::new(&sap.active_text(document).await?);
    let map = LineMap::new(&active, source);
    let is_code = |span: &Span| {
        let line = source.line(span.line);
        !line.starts_with('*') && !line.trim_start().starts_with('"')
    };
    let follow = |it: &Use| match it.place {
        Some(_) => map.follow(it.span_in(&active, name)).filter(is_code),
        None => Some(it.span_in(source, name)),
    };
    Ok(uses.iter().filter_map(follow).collect())
}

impl Use {
    /// Without a line, this is the name's first mention.
    fn span_in(&self, text: &Text, name: &str) -> Span {
        let found = match self.place {
            Some(place) => text.mention_near(place, name).or(text.word_at(place)),
            None => text.first_mention(name),
        };
        found.or(self.place).unwrap_or(Span { line: 1, start: 0, end: 0 })
    }
}
