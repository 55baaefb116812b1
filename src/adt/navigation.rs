//! Questions about one position in a source: its definition, type hierarchy and completions.

use roxmltree::Node;
use serde::Serialize;

use super::connection::Connection;
use super::place::Place;
use super::request::{PLAIN_TEXT, Request, encode};
use crate::abap::object::{Document, Object};
use crate::abap::symbol::Span;
use crate::error::{Error, Result};
use crate::xml::{self, Lookup};

const AT_THE_DECLARATION: &str = "ED/263";

/// A name in a source text, which need not be the saved one.
#[derive(Debug)]
pub struct Cursor {
    pub document: Document,
    pub source: String,
    pub span: Span,
    /// The program in which an include is compiled.
    pub main_program: Option<Object>,
}

impl Cursor {
    /// The URI of the name's start.
    pub fn uri(&self) -> String {
        let context = self.main_program.as_ref().map(|program| format!("?context={}", encode(&program.uri())));
        format!("{}{}#start={},{}", self.document.uri(), context.unwrap_or_default(), self.span.line, self.span.start)
    }

    pub fn name(&self) -> String {
        let line = self.source.split('\n').nth(self.span.line.saturating_sub(1)).unwrap_or_default();
        line.chars().take(self.span.end).skip(self.span.start).collect()
    }

    fn ask(&self, path: &str, uri: String) -> Request {
        Request::ask(path).query("uri", uri).accept("application/*").body(PLAIN_TEXT, &self.source)
    }
}

/// The link to the name's definition or implementation.
pub async fn target(sap: &Connection, cursor: &Cursor, implementation: bool) -> Result<String> {
    let uri = format!("{};end={},{}", cursor.uri(), cursor.span.line, cursor.span.end);
    let filter = if implementation { "implementation" } else { "definition" };
    match sap.send(cursor.ask("navigation/target", uri).query("filter", filter)).await {
        Ok(reply) => parse_target(&reply.body),
        Err(error) if error.message_key() == AT_THE_DECLARATION => Ok(cursor.uri()),
        Err(error) if error.status() == Some(400) => {
            Err(error.hint("Check the position. If there are several implementations, FindReferences lists them."))
        }
        Err(error) => Err(error),
    }
}

fn parse_target(text: &str) -> Result<String> {
    let document = xml::parse(text, &["objectReference"])?;
    match document.root_element().core("uri") {
        "" => Err(Error::not_found("SAP knows no definition for this name").hint("Check the position.")),
        uri => Ok(uri.into()),
    }
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RelatedType {
    pub uri: String,
    pub r#type: String,
    pub name: String,
    pub parent_uri: String,
    pub description: String,
    pub has_def_or_impl: bool,
    #[serde(flatten)]
    pub place: Place,
}

pub async fn hierarchy(sap: &Connection, cursor: &Cursor, super_types: bool) -> Result<Vec<RelatedType>> {
    let direction = if super_types { "superTypes" } else { "subTypes" };
    let reply = sap.send(cursor.ask("abapsource/typehierarchy", cursor.uri()).query("type", direction)).await?;
    let document = xml::parse(&reply.body, &["info"])?;
    let relative = |node: Node| RelatedType {
        uri: node.core("uri").split('#').next().unwrap_or_default().into(),
        r#type: node.core("type").into(),
        name: node.core("name").into(),
        parent_uri: node.core("parentUri").into(),
        description: node.core("description").into(),
        has_def_or_impl: node.attr("hasDefOrImpl") == "true",
        place: Place::parse(node.core("uri")),
    };
    Ok(document.root_element().all_named("entry").map(relative).collect())
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CompletionItem {
    pub identifier: String,
    pub kind: u32,
    /// How many characters before the position it replaces.
    pub prefix_length: u32,
}

/// The proposals, and whether SAP marked them as all there are.
pub async fn completions(sap: &Connection, cursor: &Cursor) -> Result<(Vec<CompletionItem>, bool)> {
    let request = cursor.ask("abapsource/codecompletion/proposal", cursor.uri()).query("signalCompleteness", true);
    let reply = sap.send(request).await?;
    let document = xml::parse(&reply.body, &["abap"])?;
    let proposal = |row: Node| CompletionItem {
        identifier: row.child_text("IDENTIFIER").into(),
        kind: row.child_text("KIND").trim().parse().unwrap_or_default(),
        prefix_length: row.child_text("PREFIXLENGTH").trim().parse().unwrap_or_default(),
    };
    let (end, mut proposals): (Vec<_>, Vec<_>) =
        document.root_element().all_named("SCC_COMPLETION").map(proposal).partition(|row| row.identifier == "@end");
    proposals.retain(|row| !row.identifier.is_empty());
    let is_complete = !end.is_empty() || proposals.is_empty();
    Ok((proposals, is_complete))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn a_recorded_target_has_line_and_column() {
        let text = crate::recordings::load("adt/services/find-definition.xml");
        let place = Place::parse(&parse_target(&text).unwrap());
        assert_eq!((&*place.label().unwrap(), place.column), ("zif_i91_probe.intf.abap:8", Some(11)));
    }
}
