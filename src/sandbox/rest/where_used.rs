//! The where-used list, and the lines behind its rows.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::call::{Call, Reply, media_type};
use super::navigation::{fragment_field, place, position, target_at};
use crate::abap::kind::Kind;
use crate::sandbox::address::{named_reference, named_uri, segment, source_uri, uri};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::reference_checks;
use crate::sandbox::state::{CLASS_INCLUDES, MAIN, Object, TEST_INCLUDE};
use crate::sandbox::symbols::{Resolver, Subject, Target, Use};
use crate::sandbox::xml::{self, Lookup, Xml};

const NAMESPACE: &str = "adt/ris/usageReferences";
/// Between the using part and the subject in an identifier. No URI holds it.
const SEPARATOR: char = '\\';

/// What a request is about: an object, one message, or what stands at a position in a source.
fn subject(call: &Call, resolver: &Resolver, uri: &str) -> Outcome<Subject> {
    use Kind::*;
    let (object, include) = place(call, uri)?;
    if object.kind == MessageClass {
        let number = match call.mapped(uri)?.include().1.as_slice() {
            [] => None,
            ["messages", number] if number.len() == 3 && number.bytes().all(|it| it.is_ascii_digit()) => {
                Some((*number).to_owned())
            }
            _ => return Err(call.unmapped(uri)),
        };
        return Ok(Subject::Messages(object.into(), number));
    }
    let target = match position(resolver, &object, uri)? {
        Some(at) => {
            let text = call.db.active_text(&object, include)?;
            let text = text.ok_or_else(|| Fault::unavailable("The where-used list of a name in a draft"))?;
            target_at(resolver, (&object, include), &text, at)?.1
        }
        None => match object.kind {
            Class | Interface | FunctionModule | Program | Include | GroupInclude | Table | Structure | View
            | DataDefinition | Domain | DataElement | TableType => Target::Object(object.into()),
            kind => return Err(Fault::unavailable(format!("The where-used list of a {kind}"))),
        },
    };
    Ok(match target {
        Target::Object(class) if class.kind == MessageClass => Subject::Messages(class, None),
        target => Subject::Named(target),
    })
}

pub fn list(call: &Call) -> Outcome<Reply> {
    call.require_content(&[media_type("repository.usagereferences.request.v1")])?;
    let (asked, resolver) = (call.required("uri")?, Resolver::new(call.db, &call.system.parsed));
    let subject = subject(call, &resolver, &asked)?;
    let (mut rows, mut count) = (Xml::new("usageReferences:referencedObjects"), 0);
    let mut listed = HashSet::new();
    // A class counts once, but each part of a function group by itself.
    for user in resolver.possible_users(&subject)? {
        if !user.kind.has_source() {
            if subject.whole().map_or(Ok(false), |whole| reference_checks::names(call.db, &user, whole))? {
                count += 1;
                rows = rows.child(object_row(&user).attr("usageInformation", "gradeDirect,includeProductive"));
            }
            continue;
        }
        let mut parts = Vec::new();
        let others = CLASS_INCLUDES.into_iter().chain([TEST_INCLUDE]).filter(|_| user.kind == Kind::Class);
        for include in others.chain([MAIN]) {
            let mut uses = resolver.uses(&subject, &user, include)?;
            uses.dedup_by(|one, other| one.method == other.method);
            let is_test = || include == TEST_INCLUDE || (user.kind == Kind::Class && resolver.is_test_class(&user));
            parts.extend(uses.iter().map(|first| usage_row(&user, include, first, is_test(), &asked)));
        }
        if !parts.is_empty() {
            count += 1;
            let main = call.db.main_object(&user)?;
            let has_parts = user.kind == Kind::Class || user.kind.is_in_group();
            rows = rows.children((has_parts && listed.insert(main.id)).then(|| object_row(&main))).children(parts);
        }
    }
    let result = rows.within("usageReferences:usageReferenceResult").attr("numberOfResults", count.to_string());
    call.reply(
        &media_type("repository.usagereferences.result.v1"),
        &result.namespace("usageReferences", NAMESPACE).with_core(),
    )
}

fn row(uri: &str, parent: &str, package: &str, described: Xml) -> Xml {
    let described = described.child(named_reference("adtcore:packageRef", Kind::Package, package));
    described
        .within("usageReferences:referencedObject")
        .attr("uri", uri)
        .attr("parentUri", parent)
        .flag("isResult", false)
}

fn object_row(object: &Object) -> Xml {
    let package = &object.package;
    let (above, name) =
        if object.kind.is_in_group() { (Kind::FunctionGroup, &object.parent) } else { (Kind::Package, package) };
    let described = Xml::new("usageReferences:adtObject")
        .attr("adtcore:name", &object.name)
        .attr("adtcore:type", object.adt_type());
    row(&uri(object), &named_uri(above, name), package, described)
}

fn method_uri(source: &str, method: &str) -> String {
    format!("{source}#type=CLAS%2FOM;name={}", segment(method).to_uppercase())
}

/// As in SAP, a global class has a row for each method, and the row of a class's part has a label and no type.
fn usage_row(user: &Object, include: &str, found: &Use, is_test: bool, subject: &str) -> Xml {
    let source = source_uri(user, include);
    let (part, label) = match (&found.method, include) {
        (Some((method, _)), _) => (method_uri(&source, method), method.clone()),
        (None, TEST_INCLUDE) => (source, "Local Test Classes".into()),
        (None, "implementations") => (source, "Local Class Implementation".into()),
        (None, _) => (source, format!("Include {include}")),
    };
    let label = Xml::new("usageReferences:adtObject").attr("adtcore:name", label);
    let row = if user.kind == Kind::Class { row(&part, &uri(user), &user.package, label) } else { object_row(user) };
    let code = if is_test { "includeTest" } else { "includeProductive" };
    row.attr("usageInformation", format!("gradeDirect,{code}"))
        .leaf("objectIdentifier", format!("{part}{SEPARATOR}{subject}"))
}

pub fn snippets(call: &Call) -> Outcome<Reply> {
    let (document, resolver) = (call.document()?, Resolver::new(call.db, &call.system.parsed));
    let mut objects = Xml::new("usageReferences:codeSnippetObjects");
    // The methods of a class share one search.
    let (mut subjects, mut searches) = (HashMap::new(), HashMap::new());
    for identifier in xml::root(&document, NAMESPACE, "usageSnippetRequest")?.all("objectIdentifier") {
        let identifier = identifier.text().unwrap_or_default();
        let (part, asked) =
            identifier.split_once(SEPARATOR).ok_or_else(|| Fault::invalid("Unknown object identifier"))?;
        let source = part.split('#').next().unwrap_or_default();
        let subject = match subjects.entry(asked) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(subject(call, &resolver, asked)?),
        };
        let found = match searches.entry((source, asked)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(with_lines(call, &resolver, subject, source)?),
        };
        let method = fragment_field(part, "name");
        let inside = found.iter().filter(|(it, _)| it.method.as_ref().map(|(name, _)| name) == method.as_ref());
        let snippets =
            Xml::new("usageReferences:codeSnippets").children(inside.map(|(it, line)| snippet(source, it, line)));
        objects = objects
            .child(Xml::new("usageReferences:codeSnippetObject").leaf("objectIdentifier", identifier).child(snippets));
    }
    let result = objects.within("usageReferences:usageSnippetResult").namespace("usageReferences", NAMESPACE);
    call.reply(&media_type("repository.usagesnippets.result.v1"), &result)
}

fn with_lines(call: &Call, resolver: &Resolver, subject: &Subject, source: &str) -> Outcome<Vec<(Use, String)>> {
    let (user, include) = place(call, source)?;
    let text = call.db.active_text(&user, include)?.unwrap_or_default();
    let lines: Vec<_> = text.lines().collect();
    let with_line = |found: Use| {
        let line = lines.get(found.position.0.wrapping_sub(1)).copied().unwrap_or_default();
        (found, line.to_owned())
    };
    Ok(resolver.uses(subject, &user, include)?.into_iter().map(with_line).collect())
}

fn snippet(source: &str, Use { position: (line, column), length, method }: &Use, content: &str) -> Xml {
    let (start, line) = match method {
        Some((method, first)) => (format!("{};", method_uri(source, method)), (line + 1).saturating_sub(*first)),
        None => (format!("{source}#"), *line),
    };
    let end = column + length;
    Xml::new("usageReferences:codeSnippet")
        .attr("uri", format!("{start}start={line},{column};end={line},{end}"))
        .attr("matches", format!("{column}-{end},gradeDirect"))
        .leaf("content", content)
}
