//! Activation. Every verdict arrives with status 200, and only reading the object again proves success.

use std::collections::BTreeSet;

use http::Method;
use roxmltree::Node;
use serde::Serialize;

use super::check::is_error;
use super::connection::Connection;
use super::position::Position;
use super::request::{Request, encode};
use crate::abap::kind::Kind;
use crate::abap::object::Object;
use crate::error::Result;
use crate::policy::{Operation, Permit};
use crate::xml::{self, Element, Lookup};

/// An object to activate, or a part of one that SAP has listed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    pub uri: String,
    pub adt_type: String,
    pub name: String,
    pub parent_uri: String,
    /// Whose draft it is, where SAP says so.
    pub user: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    /// SAP's letter: E, A or X for errors, W for warnings, I for notes.
    pub r#type: String,
    /// In the source that `href` names, from 1; 0 when SAP gives none.
    pub line: u32,
    pub href: String,
    pub short_text: String,
    /// SAP's words for the place, such as "Class ZCL_A, Method RUN".
    pub obj_descr: String,
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Ran(Vec<Message>),
    /// Nothing was activated: SAP wants these named.
    Asks(Vec<Target>),
}

impl Target {
    /// A program include needs its `main_program`.
    fn new(object: &Object, main_program: Option<&str>) -> Self {
        let context = main_program.map(|uri| format!("?context={}", encode(uri))).unwrap_or_default();
        // SAP tells text elements from their owner by the type.
        let adt_type = match object.kind {
            Kind::GroupTexts => Kind::ProgramTexts.spec().adt_type,
            kind if kind.spec().owner.is_some() => kind.spec().adt_type,
            _ => "",
        };
        Self {
            uri: object.uri() + &context,
            adt_type: adt_type.into(),
            name: object.name.to_string(),
            ..Self::default()
        }
    }

    pub fn object(&self) -> Option<Object> {
        Object::from_url(&self.uri).or_else(|_| Object::from_url(&self.parent_uri)).ok()
    }

    fn element(&self) -> Element {
        [("uri", &self.uri), ("type", &self.adt_type), ("name", &self.name), ("parentUri", &self.parent_uri)]
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .fold(Element::new("adtcore:objectReference"), |element, (name, value)| {
                element.attr(&format!("adtcore:{name}"), value)
            })
    }
}

impl Message {
    pub fn is_error(&self) -> bool {
        is_error(&self.r#type)
    }
}

/// Activates the objects together, each with its main program if it has one, and its owner if `may_activate` accepts that.
/// If SAP proposes a list, only what `may_activate` accepts is added.
pub async fn activate(
    sap: &Connection,
    objects: &[(&Permit<Object>, Option<&str>)],
    may_activate: impl Fn(&Target) -> bool,
) -> Result<Vec<Message>> {
    let Some((permit, _)) = objects.first() else { return Ok(Vec::new()) };
    let target = |(permit, main_program): &(&Permit<Object>, Option<&str>)| {
        let object = permit.subject_for(&[Operation::Create, Operation::Update, Operation::Activate])?;
        Ok(Target::new(object, *main_program))
    };
    let mut targets = objects.iter().map(target).collect::<Result<Vec<_>>>()?;
    let owners: BTreeSet<_> = objects.iter().filter_map(|(permit, _)| permit.object().owner()).collect();
    let is_new = |owner: &&Object| objects.iter().all(|(permit, _)| permit.object() != *owner);
    targets.extend(owners.iter().filter(is_new).map(|owner| Target::new(owner, None)).filter(&may_activate));
    let proposed = match post(sap, permit, &targets, true).await? {
        Verdict::Ran(messages) => return Ok(messages),
        Verdict::Asks(proposed) => proposed,
    };
    targets.retain(|target| !proposed.iter().any(|other| other.uri.eq_ignore_ascii_case(&target.uri)));
    targets.extend(proposed.into_iter().filter(may_activate));
    match post(sap, permit, &targets, false).await? {
        Verdict::Ran(messages) => Ok(messages),
        Verdict::Asks(_) => Ok(Vec::new()),
    }
}

async fn post(sap: &Connection, permit: &Permit<Object>, targets: &[Target], may_ask: bool) -> Result<Verdict> {
    let body = Element::new("adtcore:objectReferences").with_core().children(targets.iter().map(Target::element));
    let request = Request::change(permit, Method::POST, "activation")
        .query("method", "activate")
        .query("preauditRequested", may_ask)
        .slow()
        .accept("application/xml")
        .body("application/xml", body);
    parse(&sap.send(request).await?.body)
}

fn parse(text: &str) -> Result<Verdict> {
    if text.trim().is_empty() {
        return Ok(Verdict::Ran(Vec::new()));
    }
    let document = xml::parse(text, &["messages", "inactiveObjects"])?;
    let root = document.root_element();
    if root.tag_name().name() == "messages" {
        return Ok(Verdict::Ran(root.children_named("msg").map(message).collect()));
    }
    Ok(Verdict::Asks(
        root.all_named("object").filter(|node| node.attr("deleted") != "true").filter_map(target).collect(),
    ))
}

fn message(node: Node) -> Message {
    let lines: Vec<_> = node.children_named("shortText").flat_map(|text| text.children_named("txt")).collect();
    Message {
        r#type: node.attr("type").into(),
        // The attribute `line` only numbers the messages.
        line: Position::parse(node.attr("href")).line,
        href: node.attr("href").into(),
        short_text: lines.iter().filter_map(Node::text).collect::<Vec<_>>().join(" "),
        obj_descr: node.attr("objDescr").into(),
    }
}

fn target(object: Node) -> Option<Target> {
    let reference = object.child("ref")?;
    Some(Target {
        uri: reference.core("uri").into(),
        adt_type: reference.core("type").into(),
        name: reference.core("name").into(),
        parent_uri: reference.core("parentUri").into(),
        user: object.attr("user").into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(file: &str) -> Verdict {
        parse(&crate::recordings::load(&format!("adt/core/{file}.xml"))).unwrap()
    }

    fn places(verdict: Verdict) -> Vec<(bool, u32)> {
        let Verdict::Ran(messages) = verdict else { panic!("{verdict:?}") };
        messages.iter().map(|message| (message.is_error(), message.line)).collect()
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn recorded_verdicts_give_their_messages() {
        for file in ["activation-ok", "activation-class-ok", "activation-class-already-active"] {
            let verdict = recorded(file);
            assert_eq!(places(verdict), []);
        }
        assert_eq!(places(recorded("activation-error")), [(true, 99)]);
        assert_eq!(places(recorded("activation-class-syntax-error")), [(true, 15)]);
        assert_eq!(places(recorded("activation-warnings")), [(false, 99), (false, 99)]);
    }

    #[test]
    #[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
    fn a_recorded_proposal_lists_objects_but_neither_requests_nor_deleted_parts() {
        let Verdict::Asks(targets) = recorded("activation-preaudit-list") else { panic!("SAP asks nothing") };
        let types: Vec<_> = targets.iter().map(|target| target.adt_type.as_str()).collect();
        assert_eq!(types, ["CLAS/OC", "CLAS/OCN/definitions"]);
        assert!(targets.iter().all(|target| target.object().unwrap().to_string() == "CLAS CL_HELLO_WORLD"));
    }

    #[test]
    fn the_line_comes_from_the_link() {
        let text = r#"<messages><msg type="E" line="1" href="/a#start=214,10"><shortText><txt>Bad</txt></shortText></msg></messages>"#;
        assert_eq!(places(parse(text).unwrap()), [(true, 214)]);
        assert_eq!(places(parse("").unwrap()), []);
    }
}
