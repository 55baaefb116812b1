//! What one procedure calls. The text shows the calls, and SAP is asked where it does not tell the class.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::hierarchy::{self, Defined};
use super::link::{Link, Links, Other, Relation, as_gap};
use super::procedure::{Part, Procedure};
use super::sources::{Parsed, Sources};
use crate::abap::calls::{self, Receiver, RoutineKind, Site, Target};
use crate::abap::kind::Kind;
use crate::abap::object::{Object, group_member};
use crate::abap::symbol::Span;
use crate::adt::navigation::{self, Cursor};
use crate::adt::place::Place;
use crate::error::{Error, Result};
use crate::workbench::locate;

/// What `NEW` can make besides instances of classes.
const BUILT_IN_TYPES: &str = "C D DECFLOAT16 DECFLOAT34 F I INT8 N P STRING T UTCLONG X XSTRING";

pub async fn of(sources: &Sources, procedure: &Procedure) -> Result<Links> {
    let mut links = Links::default();
    let name = match &procedure.part {
        Part::Class(_) => return Ok(links),
        Part::Routine { name, .. } => name,
        Part::Events => {
            for source in sources.program(&procedure.program).await? {
                add_calls(sources, &source, "", &source.code.other_sites, &mut links).await?;
            }
            return Ok(links);
        }
    };
    let mut found = sources.implementation(procedure).await?.map(|source| (source, procedure.clone()));
    if found.is_none() && !procedure.class().is_empty() {
        let class = hierarchy::class_of(sources, procedure).await?;
        if !class.class().is_interface {
            found = hierarchy::implemented(sources, &class, name).await?;
        }
        if found.is_none() {
            return add_implementations(sources, class, name, &mut links).await.map(|()| links);
        }
    }
    let missing = || Error::not_found(format!("the active version of {} has no {name}", procedure.program));
    let (source, implemented) = found.ok_or_else(missing)?;
    let routine = source.routine(&implemented).ok_or_else(missing)?;
    add_calls(sources, &source, &routine.class, &routine.sites, &mut links).await?;
    Ok(links)
}

/// A method of an interface, or an abstract one, leads on to the methods that implement it.
async fn add_implementations(sources: &Sources, class: Defined, name: &str, links: &mut Links) -> Result<()> {
    let name = if class.class().is_interface { format!("{}~{name}", class.class().name) } else { name.into() };
    let (mut waiting, mut seen) = (vec![class], BTreeSet::new());
    while let Some(above) = waiting.pop() {
        for below in hierarchy::directly_below(sources, &above, links).await? {
            if seen.len() >= sources.max_users {
                links.is_cut = true;
                return Ok(());
            }
            if !seen.insert(below.whole()) {
                continue;
            }
            let found = hierarchy::implemented(sources, &below, &name).await;
            let Some((source, method)) = links.unless_failed(found)?.flatten() else {
                waiting.push(below);
                continue;
            };
            let line = source.routine(&method).map_or(1, |routine| routine.at.line);
            let link = Link::new(Other::Known(below.method(&name)), &source.document, line);
            links.add(Link { relation: Some(Relation::Implements), is_test: source.is_test(method.class()), ..link });
        }
    }
    Ok(())
}

async fn add_calls(
    sources: &Sources,
    source: &Arc<Parsed>,
    class: &str,
    sites: &[Site],
    links: &mut Links,
) -> Result<()> {
    // In one routine, the same words call the same thing. A longer expression is not known by its words.
    let (mut distinct, mut known) = (Vec::new(), HashMap::new());
    let indexes: Vec<usize> = Vec::from_iter(sites.iter().map(|site| {
        let place = (site.receiver() == Some(&Receiver::Reference(None))).then_some((site.at.line, site.at.start));
        *known.entry((&site.target, &site.name, place)).or_insert_with(|| {
            distinct.push(site);
            distinct.len() - 1
        })
    }));
    let found = sources.all(distinct.into_iter().map(|site| called(sources, source, class, site)).collect()).await;
    for (site, index) in sites.iter().zip(indexes) {
        let other = match found[index].clone() {
            Ok(Some(other)) => other,
            Ok(None) => continue,
            Err(error) => Other::Gap(as_written(site), as_gap(error)?),
        };
        let relation = match site.target {
            Target::Dynamic => Some(Relation::Dynamic),
            Target::Handler(_) => Some(Relation::Handler),
            _ => None,
        };
        let is_test = match &other {
            Other::Known(it) if it.program == source.program && !it.class().is_empty() => {
                hierarchy::class_of(sources, it).await.is_ok_and(|class| class.source.is_test(it.class()))
            }
            _ => false,
        };
        links.add(Link { relation, is_test, ..Link::new(other, &source.document, site.at.line) });
    }
    Ok(())
}

fn as_written(site: &Site) -> String {
    let name = &site.name;
    match (site.receiver(), &site.target) {
        (Some(Receiver::Class(class)), _) => format!("{class}=>{name}"),
        (Some(Receiver::Reference(variable)), _) => format!("{}->{name}", variable.as_deref().unwrap_or("…")),
        (Some(Receiver::Super), _) => format!("SUPER->{name}"),
        (_, Target::Constructor) => format!("{name}=>CONSTRUCTOR"),
        (_, Target::ConstructorByType) => format!("{name}->CONSTRUCTOR"),
        (_, Target::Function) => format!("FUNC {name}"),
        (_, Target::Form(_)) => format!("FORM {name}"),
        (_, Target::Program) => format!("PROG {name}"),
        _ => name.clone(),
    }
}

/// `None` if the site calls no code: a built-in function, or a class without a constructor.
async fn called(sources: &Sources, source: &Arc<Parsed>, class: &str, site: &Site) -> Result<Option<Other>> {
    let name = site.name.as_str();
    let procedure = match &site.target {
        Target::Dynamic => return Ok(Some(Other::Named(site.name.clone()))),
        Target::Method(receiver) | Target::Handler(receiver) => method(sources, source, class, receiver, site).await?,
        Target::Constructor => constructor(sources, source, name).await?,
        Target::ConstructorByType => {
            let unknown = || Error::not_supported("the statement does not name the class");
            if name == "#" {
                return Err(unknown());
            }
            let (declaring, place) = definition(sources, source, site).await?;
            let variable = name.rsplit(['-', '~']).next().unwrap_or(name);
            let line = declaring.line_of(&place).ok_or_else(unknown)?;
            let class = calls::referenced_class(&declaring.text, line, variable).ok_or_else(unknown)?;
            constructor(sources, &declaring, &class).await?
        }
        Target::Function => {
            let module = locate::object(&sources.bench, Kind::FunctionModule, name.parse()?, None).await?;
            module.container().map(|group| Procedure::routine(&group, RoutineKind::Function, "", name))
        }
        Target::Form(None) => Some(Procedure::routine(&source.program, RoutineKind::Form, "", name)),
        Target::Form(Some(program)) => Some(Procedure::routine(&program_named(program)?, RoutineKind::Form, "", name)),
        Target::Program => Some(Procedure::of(&program_named(name)?, None)),
    };
    Ok(procedure.map(Other::Known))
}

/// `SAPLZFG` is the function group ZFG.
fn program_named(name: &str) -> Result<Object> {
    let group =
        name.replacen("SAPL", "", 1).parse().ok().map(|group| Ok::<_, Error>(group_member(group, name.parse()?)));
    match group.transpose()? {
        Some(group) if group.kind == Kind::FunctionGroup => Ok(group),
        _ => Ok(Object::new(Kind::Program, name.parse()?)),
    }
}

async fn constructor(sources: &Sources, source: &Arc<Parsed>, class: &str) -> Result<Option<Procedure>> {
    if BUILT_IN_TYPES.split(' ').any(|name| name == class) {
        return Ok(None);
    }
    let class = hierarchy::class_named(sources, source, class, &[Kind::Class]).await?;
    hierarchy::method_in(sources, &class, "CONSTRUCTOR").await
}

async fn method(
    sources: &Sources,
    source: &Arc<Parsed>,
    own_class: &str,
    receiver: &Receiver,
    site: &Site,
) -> Result<Option<Procedure>> {
    let may_be_built_in = *receiver == Receiver::Implicit && calls::is_built_in_function(&site.name);
    let mut name = site.name.as_str();
    let class = match receiver {
        Receiver::Implicit if own_class.is_empty() => return Ok(None),
        Receiver::Implicit | Receiver::Me => hierarchy::class_named(sources, source, own_class, &[Kind::Class]).await?,
        Receiver::Super => {
            let own = hierarchy::class_named(sources, source, own_class, &[Kind::Class]).await?;
            let Some(above) = hierarchy::superclass(sources, &own).await? else { return Ok(None) };
            above
        }
        Receiver::Class(class) => {
            hierarchy::class_named(sources, source, class, &[Kind::Class, Kind::Interface]).await?
        }
        Receiver::Reference(_) => {
            let (declaring, place) = definition(sources, source, site).await?;
            let around = declaring.line_of(&place).and_then(|line| {
                let class = declaring.code.class_around(line).map(|class| &class.name);
                class.or(declaring.code.routine_around(line).map(|routine| &routine.class))
            });
            let class = around.map_or(declaring.program.name.as_str(), String::as_str);
            name = name.strip_prefix(class).and_then(|rest| rest.strip_prefix('~')).unwrap_or(name);
            let class = hierarchy::class_named(sources, &declaring, class, &[Kind::Class, Kind::Interface]).await?;
            // SAP leads from an alias to the method that it stands for.
            let in_line = |(_, at): &&(String, Span)| place.line == Some(at.line as u32);
            let declared: Vec<_> = class.class().methods.iter().filter(in_line).collect();
            if let [(only, _)] = declared[..] {
                return Ok(Some(class.method(only)));
            }
            class
        }
    };
    match hierarchy::method_in(sources, &class, name).await {
        Ok(Some(method)) => Ok(Some(method)),
        _ if may_be_built_in => Ok(None),
        Ok(None) if name == "CONSTRUCTOR" => Ok(None),
        Ok(None) => Err(Error::not_found(format!("the active version of {} has no such method", class.whole()))),
        Err(error) => Err(error),
    }
}

/// Where SAP says that the site's name is declared.
async fn definition(sources: &Sources, source: &Parsed, site: &Site) -> Result<(Arc<Parsed>, Place)> {
    let cursor = Cursor { source: source.text.clone(), ..source.cursor(site.at) };
    let link = navigation::target(&sources.bench.sap, &cursor, false).await?;
    let place = Place::parse(&link);
    let unknown = || Error::not_supported(format!("it is declared at {link}, which vsp cannot read"));
    Ok((sources.document(place.document.as_ref().ok_or_else(unknown)?).await?, place))
}
