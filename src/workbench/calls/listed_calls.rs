//! The calls among the uses in a where-used list. SAP names the places, and the text tells which of them are calls.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::link::{Link, Links, Other};
use super::sources::{Parsed, Sources};
use crate::abap::calls::{Site, Target};
use crate::abap::kind::Content;
use crate::abap::object::Document;
use crate::adt::usages::{self, Usage, UsingObject};
use crate::error::Result;

/// One question to the where-used list.
pub struct Question {
    pub uri: String,
    pub wanted: Wanted,
    /// The method of an interface or superclass that it is about.
    pub through: Option<String>,
}

/// What counts as a call among the uses.
#[derive(Clone, Copy)]
pub enum Wanted {
    Method,
    /// The list is that of the class.
    Instance,
    Function,
    Form,
    Program,
}

/// A use that is a call.
pub struct Call {
    pub source: Arc<Parsed>,
    pub line: usize,
    /// `None` for a line of a routine that hides the call, as in a macro.
    pub site: Option<Site>,
    pub through: Option<String>,
    pub is_test: bool,
}

pub fn last_part(name: &str) -> &str {
    name.rsplit('~').next().unwrap_or(name)
}

/// What the lists have given so far.
#[derive(Default)]
pub struct Answers {
    /// Each call once. One that several lists have counts for the last, which is the most general.
    calls: BTreeMap<(Document, usize, Option<usize>), Call>,
    /// All that the lists name, also those without a call.
    pub sources: BTreeMap<Document, Arc<Parsed>>,
}

impl Answers {
    pub async fn add(
        &mut self,
        sources: &Sources,
        questions: &[Question],
        name: &str,
        class: &str,
        links: &mut Links,
    ) -> Result<()> {
        for question in questions {
            let name = if matches!(question.wanted, Wanted::Instance) { class } else { name };
            let found = ask(sources, question, name, links, &mut self.sources).await;
            for call in links.unless_failed(found)?.unwrap_or_default() {
                let place = (call.source.document.clone(), call.line, call.site.as_ref().map(|it| it.at.start));
                self.calls.insert(place, call);
            }
        }
        Ok(())
    }

    pub fn into_calls(self) -> Vec<Call> {
        self.calls.into_values().collect()
    }
}

async fn ask(
    sources: &Sources,
    question: &Question,
    name: &str,
    links: &mut Links,
    listed: &mut BTreeMap<Document, Arc<Parsed>>,
) -> Result<Vec<Call>> {
    let list = match question.through {
        Some(_) => sources.where_used(&question.uri).await?,
        None => Arc::new(usages::find(&sources.bench.sap, &question.uri).await?),
    };
    if list.is_cut() {
        links.add_gap("SAP cut its where-used list".into());
    }
    let mut parts = Vec::new();
    for user in &list.users {
        for part in &user.usages {
            match part.place.document.as_ref().filter(|it| it.object.kind.spec().content == Content::Abap) {
                Some(document) => parts.push((document, part)),
                None => without_abap(user, question.wanted).into_iter().for_each(|link| links.add(link)),
            }
        }
    }
    links.is_cut |= parts.len() > sources.max_users;
    parts.truncate(sources.max_users);
    let identifiers: Vec<_> = parts.iter().map(|(_, it)| it.identifier.as_str()).filter(|it| !it.is_empty()).collect();
    let requests = identifiers.chunks(usages::PARTS_PER_REQUEST).map(|some| usages::lines(&sources.bench.sap, some));
    let mut lines = HashMap::new();
    for reply in sources.all(requests.collect()).await {
        lines.extend(links.unless_failed(reply)?.unwrap_or_default());
    }
    let documents: Vec<&Document> = parts.iter().map(|(document, _)| *document).collect();
    let read = sources.all(documents.into_iter().map(|document| sources.document(document)).collect()).await;
    let mut calls = Vec::new();
    for ((_, part), source) in parts.into_iter().zip(read) {
        let Some(source) = links.unless_failed(source)? else { continue };
        listed.insert(source.document.clone(), source.clone());
        let uses = lines.get(&part.identifier).map(Vec::as_slice).unwrap_or_default();
        let found = by_lines(&source, uses, question.wanted, name).unwrap_or_else(|| {
            links.add_gap(format!("SAP gave no fitting lines for {}, so the name alone decided", source.document));
            by_name(&source, part, question.wanted, name)
        });
        calls.extend(found.into_iter().map(|(line, site)| Call {
            source: source.clone(),
            line,
            site: site.cloned(),
            through: question.through.clone(),
            is_test: part.is_test,
        }));
    }
    Ok(calls)
}

/// A transaction starts a program. A package interface only exposes an object, and a type only names a class.
fn without_abap(user: &UsingObject, wanted: Wanted) -> Option<Link> {
    let name = format!("{:.4} {}", user.r#type, user.name);
    match &name[..name.floor_char_boundary(4)] {
        _ if matches!(wanted, Wanted::Instance) => None,
        "PINF" => None,
        "TRAN" => Some(Other::Named(name)),
        _ => Some(Other::Gap(name, "vsp cannot read the code of this kind of object".into())),
    }
    .map(Link::without_place)
}

impl Wanted {
    fn fits(self, site: &Site) -> bool {
        match site.target {
            Target::Method(_) | Target::Handler(_) => matches!(self, Self::Method),
            Target::Constructor | Target::ConstructorByType => matches!(self, Self::Method | Self::Instance),
            Target::Function => matches!(self, Self::Function),
            Target::Form(_) => matches!(self, Self::Form),
            Target::Program => matches!(self, Self::Program),
            Target::Dynamic => false,
        }
    }
}

/// `None` unless the text has the lines that SAP quotes.
fn by_lines<'a>(
    source: &'a Parsed,
    uses: &[Usage],
    wanted: Wanted,
    name: &str,
) -> Option<Vec<(usize, Option<&'a Site>)>> {
    let mut calls = Vec::new();
    for usage in uses {
        let line = source.line_of(&usage.place)?;
        let text = source.text.lines().nth(line - 1)?.trim();
        if !usage.text.is_empty() && !usage.text.contains(text) && !text.contains(&usage.text) {
            return None;
        }
        let column = usage.place.column.unwrap_or(1) as usize - 1;
        let routine = source.code.routine_around(line);
        let sites = routine.map_or(&source.code.other_sites, |routine| &routine.sites);
        let in_line = || sites.iter().filter(|site| site.at.line == line && wanted.fits(site));
        let named: Vec<_> = in_line().filter(|site| last_part(&site.name) == name).collect();
        // An alias has another name, and a constructor's call has none.
        let at_column = in_line().find(|site| (site.at.start..=site.at.end).contains(&column));
        let creates = || in_line().find(|site| name == "CONSTRUCTOR" && site.receiver().is_none());
        let is_executed = routine.map_or(source.code.class_around(line).is_none(), |routine| routine.at.line < line);
        match at_column.or(named.first().copied()).or_else(creates) {
            Some(site) => calls.push((line, Some(site))),
            None if matches!(wanted, Wanted::Method) && is_executed => calls.push((line, None)),
            None => {}
        }
    }
    (!uses.is_empty()).then_some(calls)
}

fn by_name<'a>(source: &'a Parsed, part: &Usage, wanted: Wanted, name: &str) -> Vec<(usize, Option<&'a Site>)> {
    let method = source.method_at(&part.place);
    let sites = source.code.sites().map(|(_, site)| site).filter(|it| wanted.fits(it) && last_part(&it.name) == name);
    let in_part = sites.filter(|site| method.is_none_or(|method| method.lines.contains(&site.at.line)));
    in_part.map(|site| (site.at.line, Some(site))).collect()
}
