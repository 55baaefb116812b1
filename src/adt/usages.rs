//! The where-used list, and the source lines of its entries.

use std::collections::HashMap;

use roxmltree::Node;
use serde::Serialize;

use super::connection::Connection;
use super::place::Place;
use super::request::{Request, media_type};
use crate::abap::kind::Kind;
use crate::abap::name::url_segment;
use crate::abap::object::Object;
use crate::error::Result;
use crate::xml::{self, Element, Lookup};

const NAMESPACE: &str = "http://www.sap.com/adt/ris/usageReferences";
/// Package, object, part and a few more; also ends a loop of parent links.
const MAX_LEVELS: usize = 8;
/// How many identifiers to give [`lines`] at once.
pub const PARTS_PER_REQUEST: usize = 100;

#[derive(Debug)]
pub struct WhereUsed {
    pub users: Vec<UsingObject>,
    /// SAP's own count. It takes a class once, but each module and include of a function group by itself.
    pub total: usize,
}

impl WhereUsed {
    /// Whether SAP counts more than it sent.
    pub fn is_cut(&self) -> bool {
        self.total > self.users.iter().map(|user| user.usages.len()).sum()
    }
}

/// An object that uses the target.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct UsingObject {
    pub uri: String,
    pub name: String,
    pub r#type: String,
    pub package_name: String,
    /// Always true: rows that only group others are left out.
    pub is_result: bool,
    pub usage_information: String,
    pub usages: Vec<Usage>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Usage {
    #[serde(flatten)]
    pub place: Place,
    /// The line's code.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// The method or other procedure that holds the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enclosing: Option<String>,
    /// Whether SAP counts the using part as nothing but test code. Not set for a line.
    #[serde(skip)]
    pub is_test: bool,
    /// The columns, from 0, at which the line names the target itself, and not a variable of that type.
    #[serde(skip)]
    pub direct_columns: Vec<usize>,
    /// What SAP wants back in order to tell the lines.
    #[serde(skip)]
    pub identifier: String,
}

/// `uri` is an object's, or a source's with `#start=line,column`.
pub async fn find(sap: &Connection, uri: &str) -> Result<WhereUsed> {
    let body = Element::new("u:usageReferenceRequest").attr("xmlns:u", NAMESPACE);
    let request = Request::ask("repository/informationsystem/usageReferences")
        .query("uri", uri)
        .slow()
        .accept(media_type("repository.usagereferences.result.v1"))
        .body(media_type("repository.usagereferences.request.v1"), body.child(Element::new("u:affectedObjects")));
    parse(&sap.send(request).await?.body)
}

/// One message of a message class, as SAP's own links spell it.
pub fn message_uri(class: &Object, number: &str) -> String {
    format!("{}/messages/{}", class.uri(), url_segment(number))
}

/// The reply is a flattened tree of packages, objects and parts, in any order.
fn parse(text: &str) -> Result<WhereUsed> {
    let document = xml::parse(text, &["usageReferenceResult"])?;
    let rows = || document.root_element().all_named("referencedObject");
    let objects = rows().filter(|row| described(*row, "type") != Kind::Package.spec().adt_type);
    let by_uri: HashMap<_, _> = objects.map(|row| (row.attr("uri"), row)).collect();
    let mut users: HashMap<&str, UsingObject> = HashMap::new();
    for row in rows().filter(|row| !row.attr("usageInformation").is_empty() || row.attr("isResult") == "true") {
        let ancestry = std::iter::successors(Some(row), |row| by_uri.get(row.attr("parentUri")).copied());
        let owner = ancestry.take(MAX_LEVELS).last().unwrap_or(row);
        users.entry(owner.attr("uri")).or_insert_with(|| UsingObject::new(owner)).add(row);
    }
    let mut users: Vec<_> = users.into_values().collect();
    users.sort_by(|a, b| (&a.name, &a.uri).cmp(&(&b.name, &b.uri)));
    let counted: usize = document.root_element().attr("numberOfResults").trim().parse().unwrap_or_default();
    Ok(WhereUsed { total: counted.max(users.len()), users })
}

fn described<'a>(row: Node<'a, '_>, attribute: &str) -> &'a str {
    row.child("adtObject").map_or("", |object| object.core(attribute))
}

impl UsingObject {
    fn new(row: Node) -> Self {
        Self {
            uri: row.attr("uri").into(),
            name: described(row, "name").into(),
            r#type: described(row, "type").into(),
            package_name: row.all_named("packageRef").next().map_or("", |package| package.core("name")).into(),
            is_result: true,
            usage_information: String::new(),
            usages: Vec::new(),
        }
    }

    fn add(&mut self, row: Node) {
        let mut words: Vec<_> =
            self.usage_information.split(',').chain(row.attr("usageInformation").split(',')).collect();
        words.retain(|word| !word.is_empty());
        words.sort_unstable();
        words.dedup();
        self.usage_information = words.join(",");
        let identifier = row.child_text("objectIdentifier").into();
        let has = |word| row.attr("usageInformation").split(',').any(|it| it == word);
        let is_test = has("includeTest") && !has("includeProductive");
        self.usages.push(Usage { place: Place::parse(row.attr("uri")), is_test, identifier, ..Usage::default() });
    }
}

/// The lines behind each identifier.
pub async fn lines(sap: &Connection, identifiers: &[&str]) -> Result<HashMap<String, Vec<Usage>>> {
    let asked = identifiers.iter().map(|id| Element::new("u:objectIdentifier").attr("optional", false).text(id));
    let body = Element::new("u:usageSnippetRequest")
        .attr("xmlns:u", NAMESPACE)
        .child(Element::new("u:objectIdentifiers").children(asked))
        .child(Element::new("u:affectedObjects"));
    let request = Request::ask("repository/informationsystem/usageSnippets")
        .slow()
        .accept(media_type("repository.usagesnippets.result.v1"))
        .body(media_type("repository.usagesnippets.request.v1"), body);
    let reply = sap.send(request).await?;
    let document = xml::parse(&reply.body, &["usageSnippetResult"])?;
    let usage = |snippet: Node| Usage {
        place: Place::parse(snippet.attr("uri")),
        text: snippet.child_text("content").trim().into(),
        direct_columns: direct_columns(snippet.attr("matches")),
        ..Usage::default()
    };
    let entry =
        |node: Node| (node.child_text("objectIdentifier").into(), node.all_named("codeSnippet").map(usage).collect());
    Ok(document.root_element().all_named("codeSnippetObject").map(entry).collect())
}

/// From a list such as `10-17,gradeComponent, indirect;23-36,gradeDirect`.
fn direct_columns(matches: &str) -> Vec<usize> {
    let direct = matches.split(';').filter(|one| one.contains("gradeDirect") && !one.contains("indirect"));
    direct.filter_map(|one| one.split('-').next()?.trim().parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recordings::load;

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_rows_become_usages_grouped_by_object() {
        let text = load("adt/services/whereused-class-large.xml");
        let found = parse(&text).unwrap();
        let document = xml::parse(&text, &["usageReferenceResult"]).unwrap();
        let rows: Vec<_> = document.root_element().all_named("referencedObject").collect();
        let packages = rows.iter().filter(|row| described(**row, "type") == "DEVC/K").count();
        assert_eq!((rows.len(), packages), (531, 141));
        assert!(rows.iter().all(|row| row.attr("isResult") != "true"));
        assert!(found.users.iter().all(|user| user.r#type != "DEVC/K") && !found.is_cut());
        assert_eq!((found.users.len(), found.total), (187, 187));
        assert_eq!(found.users.iter().map(|user| user.usages.len()).sum::<usize>(), 203);
        let group = found.users.iter().find(|user| user.name == "SZA0").unwrap();
        assert_eq!((&*group.r#type, &*group.package_name), ("FUGR/F", "SZAD"));
        assert_eq!(group.usages[0].place.label().unwrap(), "sza0.fugr.lsza0t99.abap");

        let none = parse(&load("adt/services/whereused-no-results.xml")).unwrap();
        assert_eq!((none.users.len(), none.total), (0, 0));
    }

    #[test]
    fn a_loop_of_parents_ends() {
        let row = r#"<referencedObject uri="a" parentUri="a" usageInformation="gradeDirect"/>"#;
        assert_eq!(parse(&format!("<usageReferenceResult>{row}</usageReferenceResult>")).unwrap().total, 1);
    }
}
