//! An object as SAP has it at one moment: its attributes, active texts and drafts.

use std::collections::BTreeSet;

use futures_util::future::{try_join, try_join_all};
use serde::{Deserialize, Serialize};

use crate::abap::hash::normalize;
use crate::abap::kind::Kind;
use crate::abap::object::{ClassInclude, Object, Part};
use crate::adt::connection::Connection;
use crate::adt::create::Attributes;
use crate::adt::fault;
use crate::adt::metadata::{self, Metadata};
use crate::adt::source::{self, Source, Version};
use crate::error::{Code, Error, Optional, Result};

/// Which source of an object; `None` is the main one.
pub type Include = Option<ClassInclude>;

/// The journal stores this form.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub attributes: Attributes,
    pub texts: Vec<Text>,
}

/// A part that does not exist counts as active and empty.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Text {
    pub include: Include,
    /// `None` for a part that has never been active.
    pub active: Option<String>,
    pub draft: Option<String>,
    /// Who wrote the draft, if that was another user and a change went ahead all the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draft_by: Option<String>,
}

pub struct Snapshot {
    pub metadata: Metadata,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// The named parts, and those that are inactive.
    Named,
    Whole,
}

/// Whether two texts differ only in ways that SAP does not keep.
pub fn same(a: &str, b: &str) -> bool {
    a == b || normalize(a) == normalize(b)
}

/// Whether two texts differ at most in blanks and letter case.
pub fn reads_alike(a: &str, b: &str) -> bool {
    let letters = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    a == b || letters(a) == letters(b)
}

impl Text {
    pub fn latest(&self) -> &str {
        self.draft.as_deref().or(self.active.as_deref()).unwrap_or_default()
    }
}

impl State {
    pub fn text(&self, include: Include) -> Option<&Text> {
        self.texts.iter().find(|text| text.include == include)
    }

    /// The draft if there is one, otherwise the active text.
    pub fn latest(&self, include: Include) -> &str {
        self.text(include).map_or("", Text::latest)
    }

    pub fn is_active_with(&self, include: Include, wanted: &str) -> bool {
        self.text(include).map_or(Some(""), |text| text.active.as_deref()).is_some_and(|active| same(active, wanted))
    }

    pub fn has_draft(&self) -> bool {
        self.texts.iter().any(|text| text.draft.is_some())
    }

    pub fn put(&mut self, include: Include, text: String) {
        self.texts.retain(|other| other.include != include);
        self.texts.push(Text { include, active: Some(text), draft: None, draft_by: None });
        self.texts.sort_by_key(|text| text.include);
    }
}

/// The parts that are worth reading, going by this metadata.
pub fn includes(metadata: &Metadata, scope: Scope) -> Vec<Include> {
    let whole = [(None, metadata.state.clone())];
    let parts = if metadata.includes.is_empty() { &whole[..] } else { &metadata.includes };
    parts.iter().filter(|(_, state)| scope == Scope::Whole || state.is_inactive).map(|(include, _)| *include).collect()
}

/// `None` when the object does not exist. `named` is read at once with the metadata, the rest after it.
pub async fn take(sap: &Connection, object: &Object, named: &[Include], scope: Scope) -> Result<Option<Snapshot>> {
    let named: BTreeSet<_> = named.iter().copied().filter(|_| object.kind.has_source()).collect();
    let (Some(xml), mut texts) = try_join(describe(sap, object), read_all(sap, object, &named)).await? else {
        return Ok(None);
    };
    let metadata = metadata::parse(&xml).map_err(|error| error.context(object))?;
    let attributes = Attributes::parse(&xml, &metadata)?;
    if object.kind.has_source() {
        let rest = includes(&metadata, scope).into_iter().filter(|include| !named.contains(include)).collect();
        texts.extend(read_all(sap, object, &rest).await?);
        mark_drafts(sap, object, &metadata, &mut texts).await?;
    } else if object.kind != Kind::Package && scope == Scope::Whole {
        texts.push(Text { include: None, active: Some(xml), draft: None, draft_by: None });
    }
    texts.sort_by_key(|text| text.include);
    Ok(Some(Snapshot { metadata, state: State { attributes, texts } }))
}

/// Another user's draft shows only when the inactive version is asked for.
async fn describe(sap: &Connection, object: &Object) -> Result<Option<String>> {
    if object.kind.has_source() {
        let asked = sap.send(metadata::request(object).query("version", "inactive")).await.optional();
        if let Some(reply) = asked.map_err(|error| error.context(object))? {
            return Ok(Some(reply.body));
        }
    }
    metadata::read_xml(sap, object).await.optional()
}

async fn read_all(sap: &Connection, object: &Object, includes: &BTreeSet<Include>) -> Result<Vec<Text>> {
    try_join_all(includes.iter().map(|include| read_both(sap, object.part(*include)))).await
}

async fn read_both(sap: &Connection, part: Part) -> Result<Text> {
    let (latest, active) = try_join(read(sap, &part, Version::Inactive), read(sap, &part, Version::Active)).await?;
    let draft = (!same(&latest, &active)).then_some(latest);
    Ok(Text { include: part.include, active: Some(active), draft, draft_by: None })
}

/// A part that is missing, or a class that was never written, reads as empty.
pub async fn read(sap: &Connection, part: &Part, version: Version) -> Result<String> {
    // A proxy's 404 says nothing about the text, which would be overwritten and journalled as empty.
    let is_missing = |error: &Error| {
        fault::is_missing_object(error)
            || (error.code == Code::NotFound && part.include == Some(ClassInclude::TestClasses))
    };
    match sap.send(source::request(part, version)).await {
        Ok(reply) => Ok(Source::from(reply).text),
        Err(error) if is_missing(&error) || source::is_unwritten(sap, part, &error).await? => Ok(String::new()),
        Err(error) => Err(error.context(part)),
    }
}

/// An inactive part that reads the same in both versions may have no active one: SAP then sends the draft twice.
async fn mark_drafts(sap: &Connection, object: &Object, metadata: &Metadata, texts: &mut [Text]) -> Result<()> {
    let inactive = includes(metadata, Scope::Named);
    let is_unclear =
        |text: &Text| inactive.contains(&text.include) && (text.draft.is_none() || text.active == Some(String::new()));
    if !texts.iter().any(is_unclear) {
        return Ok(());
    }
    let never_active = match sap.send(metadata::request(object).query("version", "active")).await.optional()? {
        Some(reply) => includes(&metadata::parse(&reply.body)?, Scope::Named),
        None => inactive.clone(),
    };
    for text in texts.iter_mut().filter(|text| is_unclear(text)) {
        text.draft = Some(text.latest().to_owned());
        text.active = text.active.take().filter(|_| !never_active.contains(&text.include));
    }
    Ok(())
}
