//! The text symbols, selection texts and list headings of a program, class or function group.

use std::collections::HashSet;

use super::call::{Call, Reply};
use super::locking::require_lock;
use super::metadata::{changed, media_types, with_origin};
use crate::abap::includes::named_in;
use crate::abap::kind::Kind;
use crate::abap::lexer::lex;
use crate::sandbox::address::source_path;
use crate::sandbox::clock;
use crate::sandbox::fault::Outcome;
use crate::sandbox::state::{MAIN, Object, Source, text_parts};
use crate::sandbox::text_pool::{self, Entry, NO_TEXT, SELECTIONS};
use crate::sandbox::xml::Xml;

fn media_type(part: &str) -> String {
    format!("application/vnd.sap.adt.textelements.{part}.v1")
}

fn version(call: &Call, texts: &Object, part: &str) -> Outcome<Source> {
    Ok(call.source(texts, part)?.unwrap_or_else(|| Source::active(String::new(), texts.created, &texts.author)))
}

pub fn describe(call: &Call, texts: &Object) -> Outcome<Reply> {
    let chosen = call.negotiate(&media_types(texts.kind, call.system.release))?;
    let owner = call.db.main_object(texts)?;
    let mut xml = with_origin(Xml::new("rept:textElement"), &owner)
        .namespace("rept", "adt/textelements")
        .with_core()
        .attr("adtcore:name", &texts.name)
        .attr("adtcore:type", texts.adt_type())
        .attr("adtcore:createdAt", clock::iso(texts.created))
        .optional("adtcore:description", &owner.description)
        .attr("adtcore:descriptionTextLimit", "-1");
    let mut versions = Vec::new();
    for part in text_parts(texts.kind) {
        let source = version(call, texts, part)?;
        let link = Xml::link(source_path(part), "adt/relations/source").attr("type", media_type(part));
        xml = xml.child(link.attr("etag", source.etag()).within("rept:subobject").attr("adtcore:name", part));
        versions.push(source);
    }
    let latest = versions.iter().max_by_key(|source| (!source.active, source.stamp));
    Ok(Reply::xml(&chosen, &latest.into_iter().fold(xml, changed)))
}

pub fn read(call: &Call, texts: &Object, part: &str) -> Outcome<Reply> {
    let chosen = call.negotiate(&[media_type(part)])?;
    let source = version(call, texts, part)?;
    let (etag, mut text) = (source.etag(), source.text);
    // A checkout may hold texts that ADT would not take. Those are shown as they are.
    if part == SELECTIONS
        && let Ok(mut pool) = text_pool::parse(part, &text)
    {
        for name in selection_fields(call, call.db.main_object(texts)?)? {
            pool.entry(name).or_insert_with(|| Entry { text: NO_TEXT.into(), ..Entry::default() });
        }
        text = text_pool::write(part, &pool);
    }
    Ok(Reply::new(&format!("{chosen}; charset=utf-8"), text).header("etag", etag))
}

/// The parameters and select-options that a program and its includes put on the screen.
fn selection_fields(call: &Call, program: Object) -> Outcome<Vec<String>> {
    let (mut fields, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![program]);
    while let Some(object) = waiting.pop() {
        let text = call.db.source(&object, MAIN, true)?.map(|source| source.text).unwrap_or_default();
        let lexed = lex(&text);
        for statement in lexed.statements() {
            let declares = ["PARAMETERS", "PARAMETER", "SELECT-OPTIONS"].iter().any(|word| statement.has(0, word));
            let is_shown = declares && !statement.tokens().any(|token| token.is("NO-DISPLAY") || token.is("="));
            let name = statement.get(1).filter(|name| is_shown && name.text.len() <= 8);
            fields.extend(name.map(|name| name.text.to_uppercase()));
        }
        for name in named_in(&text).into_iter().filter(|name| seen.insert(name.clone())) {
            let found = call.db.named(&name)?.into_iter();
            waiting.extend(found.filter(|found| matches!(found.kind, Kind::Include | Kind::GroupInclude)));
        }
    }
    Ok(fields)
}

/// Bad content is a 406 that saves nothing. A bad Accept header is refused only after saving.
pub fn write(call: &Call, texts: &Object, part: &str) -> Outcome<Reply> {
    require_lock(call, texts)?;
    call.require_content(&[media_type(part)])?;
    let text = text_pool::write(part, &text_pool::parse(part, call.text()?)?);
    let draft = call.draft(texts, text)?;
    call.db.save(texts, part, &draft)?;
    Ok(match call.negotiate(&[media_type(part)]) {
        Ok(_) => Reply::empty().header("etag", draft.etag()),
        Err(fault) => Reply::refusal(&fault, call.system.release),
    })
}
