//! From what a user calls an object to the object that SAP has.

use std::collections::BTreeSet;

use futures_util::future::try_join_all;

use super::Workbench;
use crate::abap::document::DocumentKey;
use crate::abap::kind::{Create, Kind};
use crate::abap::lexer::lex;
use crate::abap::methods;
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object};
use crate::abap::spelling::{Spelling, refuse_type_alone};
use crate::adt::metadata::{self, Metadata};
use crate::adt::source::{self, Source, Version};
use crate::adt::{fault, search};
use crate::error::{Code, Error, Optional, Result};

/// The document that a spelling stands for. It need not exist, unless only its name is given.
pub async fn document(bench: &Workbench, spelling: &Spelling) -> Result<Document> {
    let (kind, group) = kind_and_group(bench, spelling).await?;
    object(bench, kind, spelling.name.clone(), group).await?.named_document(spelling.include.as_deref())
}

/// Only a name without a type costs a request. The group may still be unknown.
pub async fn kind_and_group(bench: &Workbench, spelling: &Spelling) -> Result<(Kind, Option<ObjectName>)> {
    match spelling.evident_kind() {
        Some(kind) => Ok((kind, spelling.group.clone())),
        None => only_namesake(bench, spelling).await.map(|object| (object.kind, object.group)),
    }
}

async fn only_namesake(bench: &Workbench, spelling: &Spelling) -> Result<Object> {
    let name = &spelling.name;
    refuse_type_alone(name.as_str())?;
    let hits = search::all_named(&bench.sap, name).await?;
    let object = |hit: &search::Reference| match Kind::from_adt_type(&hit.adt_type)? {
        kind if kind.is_in_group() => Object::from_url(&hit.uri).ok(),
        kind => (kind.spec().create != Create::WithOwner).then(|| Object::new(kind, name.clone())),
    };
    let mut objects: BTreeSet<_> = hits.iter().filter_map(object).collect();
    if objects.iter().any(|object| spelling.fits(object)) {
        objects.retain(|object| spelling.fits(object));
    }
    match (&Vec::from_iter(objects)[..], hits.first()) {
        ([only], _) => Ok(only.clone()),
        ([], None) => Err(Error::not_found(format!("no object is called {name}"))
            .hint(format!("Search for {name}*. A new object needs its type, as in PROG {name}."))),
        ([], Some(hit)) => Err(Error::not_supported(format!("{name} is a {}, which vsp does not know", hit.adt_type))
            .hint("Open it in Eclipse or SAP GUI.")),
        (several @ [first, ..], _) => {
            let kinds: Vec<_> = several.iter().map(|object| object.kind.spec().code).collect();
            Err(Error::invalid(format!("{name} is the name of several objects: {}", kinds.join(", ")))
                .hint(format!("Add the type, as in {first}."))
                .detail("kinds", kinds))
        }
    }
}

/// The texts of a class's includes that hold more than comments.
pub async fn includes_with_code(
    bench: &Workbench,
    class: &Object,
    version: Version,
) -> Result<Vec<(Document, Source)>> {
    let metadata = metadata::read(&bench.sap, class).await?;
    let keys = metadata.documents().map(|(key, _)| key).filter(|key| !key.is_main() && *key < DocumentKey::Attributes);
    let read = |document: Document| async move {
        source::read(&bench.sap, &document, version).await.map(|source| (document, source))
    };
    let reads: Vec<_> = keys.map(|key| read(class.document(key))).collect();
    let mut includes = try_join_all(reads).await?;
    includes.retain(|(_, source)| !lex(&source.text).statements().is_empty());
    Ok(includes)
}

/// The include that implements a method which the class's main source does not, with its text.
pub async fn include_with_method(
    bench: &Workbench,
    class: &Object,
    main_source: &str,
    method: &str,
    version: Version,
) -> Result<(Document, Source)> {
    let all = includes_with_code(bench, class, version).await?;
    let (others, mut includes): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|(_, source)| lacks_method(&source.text, method));
    if let [(first, _), (second, _), ..] = &includes[..] {
        let message = format!("method {} is in the includes {} and {}", method.to_uppercase(), first.key, second.key);
        return Err(Error::new(Code::NotUnique, message).hint("Name its class too, as in LCL_A=>RUN, or the include."));
    }
    includes.pop().ok_or_else(|| {
        methods::missing_in_class(method, [main_source].into_iter().chain(others.iter().map(|it| &*it.1.text)))
    })
}

pub fn lacks_method(source: &str, method: &str) -> bool {
    methods::find(source, method).is_err_and(|error| error.code == Code::NotFound)
}

/// Where to try again after a change to a method failed in a class's main source. Looking first would cost every
/// change a request.
pub async fn method_after_failure(bench: &Workbench, spelling: &Spelling, failure: &Error) -> Result<Option<Spelling>> {
    // The hash of the include that holds the method does not fit the main source.
    let has_only_looked = matches!(failure.code, Code::NotFound | Code::SourceDrift) && failure.left_in_sap().is_none();
    let kind = spelling.kind.filter(|kind| kind.has_includes() && spelling.include.is_none() && has_only_looked);
    let Some((kind, method)) = kind.zip(spelling.method.as_ref()) else { return Ok(None) };
    let class = Object::new(kind, spelling.name.clone());
    let main = source::read(&bench.sap, &class.main(), Version::Latest).await.optional()?;
    let Some(main) = main.filter(|main| lacks_method(&main.text, method)) else { return Ok(None) };
    match include_with_method(bench, &class, &main.text, method, Version::Latest).await {
        Ok((document, _)) => Ok(Some(Spelling { include: Some(document.key.to_string()), ..spelling.clone() })),
        // Another step of the change may add the method, and the failure then has another cause.
        Err(error) if error.code == Code::NotFound && !failure.message.contains(&methods::not_found(method)) => {
            Ok(None)
        }
        Err(error) => Err(error.context(&class)),
    }
}

/// Only a member of a function group that comes without its group costs a request.
pub async fn object(bench: &Workbench, kind: Kind, name: ObjectName, parent: Option<ObjectName>) -> Result<Object> {
    match (kind, parent) {
        (Kind::Include, Some(group)) => Ok(Object::in_group(Kind::GroupInclude, group, name)),
        (_, Some(group)) if kind.is_in_group() => Ok(Object::in_group(kind, group, name)),
        (_, Some(_)) => Err(Error::invalid(format!("a {kind} has no parent"))
            .hint("`parent` names the function group of a FUNC or INCL.")),
        (_, None) if kind.is_in_group() => find_in_groups(bench, kind, &name).await,
        (_, None) => Ok(Object::new(kind, name)),
    }
}

async fn find_in_groups(bench: &Workbench, kind: Kind, name: &ObjectName) -> Result<Object> {
    let hits = search::named(&bench.sap, name.as_str(), kind).await?;
    let found = hits
        .iter()
        .filter_map(|hit| Object::from_url(&hit.uri).ok())
        .find(|object| object.kind == kind && object.name == *name);
    found.ok_or_else(|| {
        Error::not_found(format!("{kind} {name} was not found in any function group"))
            .hint("Check the name. If it is new or generated, name its function group as `parent`.")
    })
}

/// The object's metadata. Users mix up programs with includes and tables with structures, so the
/// object returned may be of the other kind. It is safe to write to.
pub async fn existing(bench: &Workbench, object: &Object) -> Result<(Object, Metadata)> {
    match metadata::read(&bench.sap, object).await {
        Ok(found) => Ok((object.clone(), found)),
        // Where the service for tables is missing, writing a table as a structure would convert it.
        Err(error) if error.code == Code::NotFound => {
            let other = confused_with(bench, object).await?.ok_or_else(|| error.clone())?;
            let found = metadata::read(&bench.sap, &other).await.map_err(|second| more_telling(error, second))?;
            Ok((other, found))
        }
        Err(error) => Err(error),
    }
}

/// A source, with the same tolerance as [`existing`]; on old releases tables are read as structures.
pub async fn source(bench: &Workbench, document: &Document, version: Version) -> Result<(Document, Source)> {
    match source::read(&bench.sap, document, version).await {
        Ok(found) => Ok((document.clone(), found)),
        Err(error)
            if error.code == Code::NotFound && document.object.kind.has_includes() && !document.key.is_main() =>
        {
            Err(about_include(bench, document, error).await)
        }
        Err(error) if matches!(error.code, Code::NotFound | Code::NotSupported) => {
            let other =
                confused_with(bench, &document.object).await?.ok_or_else(|| error.clone())?.document(document.key);
            let found =
                source::read(&bench.sap, &other, version).await.map_err(|second| more_telling(error, second))?;
            Ok((other, found))
        }
        Err(error) => Err(error),
    }
}

/// SAP's 404 for an include that a class lacks reads as if the class's name were wrong.
async fn about_include(bench: &Workbench, document: &Document, mut error: Error) -> Error {
    let Document { object, key } = document;
    if !metadata::read(&bench.sap, object).await.is_ok_and(|metadata| !metadata.lists(*key)) {
        return error;
    }
    error.message = format!("{document}: the class exists, but has no include {key}");
    if *key != DocumentKey::TestClasses {
        return error.hint("Read its main source, or another include.");
    }
    error.hint("It has no tests yet. To add some, use WriteSource with `include` testclasses.")
}

/// The object that the caller may have meant.
async fn confused_with(bench: &Workbench, Object { name, kind, .. }: &Object) -> Result<Option<Object>> {
    if *kind == Kind::Include && name.as_str().rsplit('/').next().is_some_and(|base| base.starts_with('L')) {
        return find_in_groups(bench, Kind::GroupInclude, name).await.optional();
    }
    Ok(kind.spec().confused_with.map(|other| Object::new(other, name.clone())))
}

/// A failure to look must not pass for "not there".
fn more_telling(first: Error, second: Error) -> Error {
    let has_first_looked = first.code == Code::NotFound || fault::is_missing_service(&first);
    if fault::is_missing_service(&second) || first.code == second.code || !has_first_looked { first } else { second }
}
