//! Reading and writing source.

use super::call::{Call, Reply, header};
use super::locking::require_lock;
use super::table_source;
use crate::abap::kind::{Content, Kind};
use crate::abap::lexer::lex;
use crate::sandbox::address::noun;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::json_kinds;
use crate::sandbox::state::{MAIN, Object, as_stored};

const MAX_LINE_LENGTH: usize = 255;

pub fn media_type(kind: Kind) -> &'static str {
    if kind.spec().content == Content::Json { json_kinds::MEDIA_TYPE } else { "text/plain" }
}

pub fn reply(object: &Object, text: String) -> Reply {
    Reply::new(&format!("{}; charset=utf-8", media_type(object.kind)), text)
}

pub fn read(call: &Call, object: &Object, include: &str) -> Outcome<Reply> {
    call.negotiate(&[media_type(object.kind)])?;
    let (source, release) = (call.source(object, include)?, call.system.release);
    let source = source.ok_or_else(|| Fault::not_found(noun(object.kind), &format!("{} {include}", object.name)))?;
    let is_unwritten = !source.active && source.stamp == object.created;
    let lacks_version = release.is_old() && !source.active && call.parameter("version").as_deref() == Some("active");
    if object.kind == Kind::Class && include == MAIN && (is_unwritten || lacks_version) {
        let status = if release.is_old() { 500 } else { 400 };
        let text = format!("Resource CLASS {}: wrong input data for processing", object.name);
        return Err(Fault::new(status, "ExceptionResourceWrongData", text).key(&["SADT_RESOURCE", "007"]));
    }
    let is_asked_for = match call.parameter("version").as_deref() {
        Some("active") => false,
        version => version == Some("inactive") || source.author == call.caller.user,
    };
    if !source.active && !is_asked_for && matches!(object.kind, Kind::DataDefinition | Kind::ServiceDefinition) {
        return Ok(Reply::text(String::new()));
    }
    let etag = source.etag();
    let unchanged = header(call.request, "if-none-match") == etag;
    let text = match source.text {
        text if text.is_empty() && is_unwritten && release.is_740() => "\0".into(),
        text if object.kind == Kind::Structure && release.is_old() => table_source::in_old_dialect(&text),
        text => text,
    };
    Ok(if unchanged { Reply::empty().status(304) } else { reply(object, text) }.header("etag", etag))
}

/// Saves a draft. Faulty ABAP and CDS are saved as they are; a faulty table or JSON is not.
pub fn write(call: &Call, object: &Object, include: &str) -> Outcome<Reply> {
    require_lock(call, object)?;
    call.require_content(&[media_type(object.kind)])?;
    if call.db.newest(object, include)?.is_none() {
        let text = format!("{:=<30}CCAU does not have any inactive version", object.name);
        return Err(Fault::new(500, "ExceptionResourceSaveFailure", text));
    }
    let mut text = as_stored(object.kind, call.text()?);
    let refused = |text| Fault::new(400, "ExceptionResourceScanDuringSaveFailure", text);
    let has_short_lines = object.kind.spec().content == Content::Abap;
    if let Some(index) = text.lines().position(|line| has_short_lines && line.chars().count() > MAX_LINE_LENGTH) {
        return Err(refused(format!("Line {} is longer than {MAX_LINE_LENGTH} characters", index + 1)));
    }
    match object.kind.spec().content {
        Content::Dictionary => text = table_source::accepted(call, object, text)?,
        Content::Json => drop(json_kinds::parse(&text).map_err(refused)?),
        _ => {}
    }
    if object.kind == Kind::FunctionModule {
        if text.lines().any(|line| line.starts_with("*\"--") || line.starts_with("*\"*\"")) {
            return Err(refused("Parameter comment blocks are not allowed".into()).key(&["FUNC_ADT", "028"]));
        }
        lower_parameter_names(&mut text);
    }
    let draft = call.draft(object, text)?;
    call.db.save(object, include, &draft)?;
    Ok(Reply::empty().header("etag", draft.etag()))
}

/// SAP takes a signature apart, and writes it again with its names in lower case.
fn lower_parameter_names(source: &mut str) {
    let lexed = lex(source);
    let signature = lexed.statements().first().map(|first| first.own).unwrap_or_default();
    let names = signature.windows(2).filter_map(|pair| match pair {
        [name, next] if next.is("TYPE") || next.is("LIKE") || next.is(")") => Some(name.range()),
        _ => None,
    });
    for range in names.collect::<Vec<_>>() {
        source.get_mut(range).into_iter().for_each(str::make_ascii_lowercase);
    }
}
