//! Find definition. What cannot be worked out for certain is refused, never guessed.

use percent_encoding::percent_decode_str;

use super::call::{Call, Reply};
use crate::sandbox::address::{source_uri, uri};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{MAIN, Object};
use crate::sandbox::symbols::{Meaning, Mention, Position, Resolver, Target};
use crate::sandbox::xml::Xml;

/// The value of `name=` or the like in a URI's fragment.
pub fn fragment_field(uri: &str, key: &str) -> Option<String> {
    let value = uri.split_once('#')?.1.split(';').find_map(|field| field.strip_prefix(key)?.strip_prefix('='))?;
    Some(percent_decode_str(value).decode_utf8_lossy().trim().to_uppercase())
}

/// With the name of a method, the lines count from its METHOD statement.
pub fn position(resolver: &Resolver, object: &Object, uri: &str) -> Outcome<Option<Position>> {
    let start = fragment_field(uri, "start").and_then(|start| {
        let (line, column) = start.split_once(',').unwrap_or((&start, "0"));
        line.parse::<usize>().ok().zip(column.parse().ok())
    });
    let is_method = fragment_field(uri, "type").is_some_and(|kind| kind == "CLAS/OM");
    let Some(name) = fragment_field(uri, "name").filter(|_| is_method) else { return Ok(start) };
    let method = resolver.method_position(object, &name).ok_or_else(|| Fault::not_found("METHOD", &name))?;
    Ok(Some(start.map_or(method, |(line, column)| (method.0.saturating_add(line) - 1, column))))
}

pub fn place(call: &Call, uri: &str) -> Outcome<(Object, &'static str)> {
    let address = call.mapped(uri)?;
    Ok((call.object(&address)?, address.include().0.unwrap_or(MAIN)))
}

fn undeclared((line, column): Position) -> Fault {
    Fault::unavailable(format!("The declaration of what stands at line {line}, column {column}"))
}

/// The name at a position, and what it stands for.
pub fn target_at(
    resolver: &Resolver,
    (object, include): (&Object, &'static str),
    text: &str,
    at: Position,
) -> Outcome<(Mention, Target)> {
    let mention = resolver.name_at(object, include, text, at);
    resolver.repository.check()?;
    let mention = mention.ok_or_else(|| undeclared(at))?;
    match mention.meaning.clone() {
        Meaning::Known(Target::Foreign { owner, .. }) if owner.is_empty() => Err(undeclared(at)),
        Meaning::Known(target) => Ok((mention, target)),
        _ => Err(undeclared(at)),
    }
}

pub fn definition(call: &Call) -> Outcome<Reply> {
    let (asked, text) = (call.required("uri")?, call.text()?);
    let malformed = || Fault::invalid("I::000");
    if text.is_empty() || !asked.contains('#') {
        return Err(malformed());
    }
    let ((object, include), resolver) = (place(call, &asked)?, Resolver::new(call.db, &call.system.parsed));
    resolver.repository.assume(&object, include, text);
    let at = position(&resolver, &object, &asked)?.ok_or_else(malformed)?;
    let (mention, mut target) = target_at(&resolver, (&object, include), text, at)?;
    if call.parameter("filter").as_deref() == Some("implementation") && target.whole().is_none() {
        let missing = || Fault::unavailable(format!("The implementation of {}", target.name()));
        target = resolver.implementation(&mention).ok_or_else(missing)?;
    }
    let uri = match &target {
        Target::Declared(symbol) => {
            let (unit, (line, column)) = (&symbol.unit, symbol.declaration().position);
            if (unit.object.id, unit.include, (line, column)) == (object.id, include, mention.position) {
                let text = "The cursor is already on the definition";
                return Err(Fault::new(400, "NavigationFailure", text).key(&["ED", "263"]));
            }
            format!("{}#start={line},{column}", source_uri(&unit.object, unit.include))
        }
        Target::Object(object) if object.kind.has_source() => source_uri(object, MAIN),
        Target::Object(object) => uri(object),
        Target::Foreign { .. } => return Err(undeclared(at)),
    };
    call.reply("application/xml", &Xml::new("adtcore:objectReference").with_core().attr("adtcore:uri", uri))
}
