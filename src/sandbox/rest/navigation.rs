//! Find definition and where-used. What cannot be worked out for certain is refused, never guessed.

use std::collections::HashSet;

use super::call::{Call, Reply, media_type};
use crate::abap::kind::{Content, Kind};
use crate::sandbox::address::{named_reference, named_uri, source_uri, uri};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::reference_checks;
use crate::sandbox::state::{MAIN, Object, TEST_INCLUDE};
use crate::sandbox::symbols::{Meaning, Mention, Resolver, Role, Target};
use crate::sandbox::tokens::{Dialect, tokenize};
use crate::sandbox::xml::{self, Lookup, Xml};

const NAMESPACE: &str = "adt/ris/usageReferences";

/// A line and a column.
type Position = (usize, usize);

fn position(uri: &str) -> Option<Position> {
    let start = uri.split_once("#start=")?.1.split(';').next()?;
    let (line, column) = start.split_once(',').unwrap_or((start, "0"));
    line.parse().ok().zip(column.parse().ok())
}

fn place(call: &Call, uri: &str) -> Outcome<(Object, &'static str)> {
    let address = call.mapped(uri)?;
    Ok((call.object(&address)?, address.include().0.unwrap_or(MAIN)))
}

fn mentions(
    call: &Call,
    resolver: &mut Resolver,
    (object, text): (&Object, &str),
    wanted: impl Fn(&str, usize, usize) -> bool,
) -> Outcome<Vec<Mention>> {
    if object.kind.spec().content == Content::Abap {
        return resolver.mentions(object, text, wanted);
    }
    // In the CDS languages, only the names of other objects are understood.
    let tokens = tokenize(text, Dialect::Cds).unwrap_or_default();
    let named = tokens.iter().filter(|token| token.is(&token.text) && wanted(&token.text, token.line, token.column));
    let resolved = named.map(|token| {
        let mut objects = call.db.named(&token.text)?;
        objects.retain(|other| {
            use Kind::{Class, DataDefinition, DataElement, Structure, Table, TableType};
            matches!(other.kind, Table | Structure | DataElement | TableType | DataDefinition | Class)
        });
        let meaning = objects.pop().map_or(Meaning::Undeclared, |object| Meaning::Known(Target::whole(object).into()));
        Ok(Mention { line: token.line, column: token.column, meaning })
    });
    resolved.collect()
}

fn target_at(
    call: &Call,
    resolver: &mut Resolver,
    source: (&Object, &str),
    at: Position,
) -> Outcome<(Position, Target)> {
    let covers = |name: &str, line, column| line == at.0 && (column..column + name.len()).contains(&at.1);
    match mentions(call, resolver, source, covers)?.pop() {
        Some(Mention { line, column, meaning: Meaning::Known(target) }) => Ok(((line, column), *target)),
        _ => Err(Fault::unavailable(format!("The declaration of what stands at line {}, column {}", at.0, at.1))),
    }
}

fn declared_at(target: &Target, object: &Object, include: &str, at: Position) -> bool {
    let position = target.declaration.as_ref().map(|declared| (declared.line, declared.column));
    target.object.id == object.id && target.include == include && position == Some(at)
}

pub fn definition(call: &Call) -> Outcome<Reply> {
    let (asked, text) = (call.required("uri")?, call.text()?);
    let at = position(&asked).filter(|_| !text.is_empty()).ok_or_else(|| Fault::invalid("I::000"))?;
    let (object, include) = place(call, &asked)?;
    let mut resolver = Resolver::new(call.db);
    resolver.assume(&object, include, text)?;
    let (start, mut target) = target_at(call, &mut resolver, (&object, text), at)?;
    if call.parameter("filter").as_deref() == Some("implementation") && !target.is_whole() {
        let missing = || Fault::unavailable(format!("The implementation of {}", target.name()));
        target = resolver.implementation(&target)?.ok_or_else(missing)?;
    }
    if declared_at(&target, &object, include, start) {
        return Err(Fault::new(400, "NavigationFailure", "The cursor is already on the definition").key(&["ED", "263"]));
    }
    let uri = match &target.declaration {
        Some(at) => format!("{}#start={},{}", source_uri(&target.object, target.include), at.line, at.column),
        None if target.object.kind.has_source() => source_uri(&target.object, MAIN),
        None => uri(&target.object),
    };
    call.reply("application/xml", &Xml::new("adtcore:objectReference").with_core().attr("adtcore:uri", uri))
}

/// What a where-used request is about: an object, or what stands at a position in its source.
fn subject(call: &Call, resolver: &mut Resolver, uri: &str) -> Outcome<Target> {
    let (object, include) = place(call, uri)?;
    if let Some(at) = position(uri) {
        let text = call.db.active_text(&object, include)?.unwrap_or_default();
        return Ok(target_at(call, resolver, (&object, &text), at)?.1);
    }
    use Kind::{Class, DataDefinition, FunctionModule, Include, Interface, Structure, Table};
    if matches!(object.kind, Class | Interface | FunctionModule | Include | Table | Structure | DataDefinition)
        || matches!(object.kind, Kind::Domain | Kind::DataElement | Kind::TableType)
    {
        return Ok(Target::whole(object));
    }
    Err(Fault::unavailable(format!("The where-used list of a {}", object.kind)))
}

fn usages(
    call: &Call,
    resolver: &mut Resolver,
    target: &Target,
    user: &Object,
    include: &str,
) -> Outcome<Vec<Position>> {
    let text = call.db.active_text(user, include)?.unwrap_or_default();
    let is_data = target.declaration.as_ref().is_some_and(|declared| declared.role == Role::Data);
    let mut positions = Vec::new();
    for Mention { line, column, meaning } in
        mentions(call, resolver, (user, &text), |name, _, _| name == target.name())?
    {
        let uncertain = match meaning {
            Meaning::Known(found) if found.is(target) && !declared_at(target, user, include, (line, column)) => {
                positions.push((line, column));
                false
            }
            Meaning::SomeMember => !target.is_whole(),
            Meaning::SomeData | Meaning::Undeclared => is_data,
            Meaning::Known(_) => false,
        };
        if uncertain {
            let (name, user) = (target.name(), &user.name);
            return Err(Fault::unavailable(format!(
                "Telling whether {user} uses {name} in line {line} needs a compiler, which"
            )));
        }
    }
    Ok(positions)
}

pub fn where_used(call: &Call) -> Outcome<Reply> {
    call.require_content(&[media_type("repository.usagereferences.request.v1")])?;
    let (asked, mut resolver) = (call.required("uri")?, Resolver::new(call.db));
    let target = subject(call, &mut resolver, &asked)?;
    let (mut rows, mut count) = (Xml::new("usageReferences:referencedObjects"), 0);
    let mut listed = HashSet::new();
    // A class counts once, but each part of a function group by itself.
    for user in call.db.mentioning(target.name())? {
        if target.is_whole() && user.id == target.object.id {
            continue;
        }
        if !user.kind.has_source() {
            if target.is_whole() && reference_checks::names(call.db, &user, &target.object)? {
                count += 1;
                rows = rows.child(object_row(&user).attr("usageInformation", "gradeDirect,includeProductive"));
            }
            continue;
        }
        let mut parts = Vec::new();
        for (include, _) in call.db.includes(&user, true)? {
            if !usages(call, &mut resolver, &target, &user, include)?.is_empty() {
                parts.push(usage_row(&user, include, &asked));
            }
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

/// As in SAP, the row of a class's include has a label and no type.
fn usage_row(user: &Object, include: &str, subject: &str) -> Xml {
    let source = source_uri(user, include);
    let label = Xml::new("usageReferences:adtObject").attr("adtcore:name", format!("Include {include}"));
    let row = if user.kind == Kind::Class { row(&source, &uri(user), &user.package, label) } else { object_row(user) };
    let code = if include == TEST_INCLUDE { "includeTest" } else { "includeProductive" };
    row.attr("usageInformation", format!("gradeDirect,{code}")).leaf("objectIdentifier", format!("{source};{subject}"))
}

/// The lines behind the rows of a where-used list.
pub fn snippets(call: &Call) -> Outcome<Reply> {
    let (document, mut resolver) = (call.document()?, Resolver::new(call.db));
    let mut objects = Xml::new("usageReferences:codeSnippetObjects");
    for identifier in xml::root(&document, NAMESPACE, "usageSnippetRequest")?.all("objectIdentifier") {
        let identifier = identifier.text().unwrap_or_default();
        let (source, asked) = identifier.split_once(';').ok_or_else(|| Fault::invalid("Unknown object identifier"))?;
        let (target, (user, include)) = (subject(call, &mut resolver, asked)?, place(call, source)?);
        let text = call.db.active_text(&user, include)?.unwrap_or_default();
        let lines: Vec<_> = text.lines().collect();
        let snippets = usages(call, &mut resolver, &target, &user, include)?.into_iter().map(|(line, column)| {
            Xml::new("usageReferences:codeSnippet")
                .attr("uri", format!("{source}#start={line},{column}"))
                .attr("matches", format!("{column}-{},gradeDirect", column + target.name().len()))
                .leaf("content", lines.get(line - 1).unwrap_or(&""))
        });
        let found = Xml::new("usageReferences:codeSnippetObject").leaf("objectIdentifier", identifier);
        objects = objects.child(found.child(Xml::new("usageReferences:codeSnippets").children(snippets)));
    }
    let result = objects.within("usageReferences:usageSnippetResult").namespace("usageReferences", NAMESPACE);
    call.reply(&media_type("repository.usagesnippets.result.v1"), &result)
}
