//! Creating, editing, releasing and deleting requests.

use http::Method;

use super::entry::RequestEntry;
use super::{ORGANIZER, REQUESTS, send};
use crate::abap::name::TransportNumber;
use crate::adt::connection::Connection;
use crate::adt::request::{Request, media_type};
use crate::error::{Error, Result};
use crate::policy::{NewRequest, Permit, RequestDeletion, RequestEdit, RequestRelease};
use crate::xml::{self, Element, Lookup};

const CREATE_DATA: &str = "application/vnd.sap.as+xml; charset=UTF-8; dataname=com.sap.adt.CreateCorrectionRequest";

/// A workbench request whose target follows from the permit's package.
pub async fn create_for_package(
    sap: &Connection,
    permit: &Permit<NewRequest>,
    description: &str,
    layer: Option<&str>,
) -> Result<TransportNumber> {
    let package = permit.subject().0.as_ref().ok_or_else(|| Error::internal("the permit names no package"))?;
    let body = Element::abap_data([
        Element::new("DEVCLASS").text(package),
        Element::new("REQUEST_TEXT").text(description),
        Element::new("REF"),
        Element::new("OPERATION").text("I"),
    ]);
    let request = Request::change(permit, Method::POST, "cts/transports")
        .query_if("transportLayer", layer)
        .accept("text/plain")
        .body(CREATE_DATA, body);
    new_number(send(sap, request).await?.body.rsplit('/').next().unwrap_or_default())
}

/// A request of the given type letter and target, with a task for `owner`.
pub async fn create(
    sap: &Connection,
    permit: &Permit<NewRequest>,
    description: &str,
    letter: char,
    target: &str,
    owner: &str,
) -> Result<TransportNumber> {
    let new = Element::new("tm:request")
        .attr("tm:desc", description)
        .attr("tm:type", letter)
        .attr("tm:target", target)
        .attr("tm:cts_project", "")
        .child(Element::new("tm:task").attr("tm:owner", owner));
    let request = Request::change(permit, Method::POST, REQUESTS)
        .accept(media_type(ORGANIZER))
        .body("text/plain", root("newrequest").child(new));
    parse_created(&send(sap, request).await?.body)
}

fn root(action: &str) -> Element {
    Element::new("tm:root").attr("xmlns:tm", "http://www.sap.com/cts/adt/tm").attr("tm:useraction", action)
}

/// The new task is unclassified.
pub async fn create_task(sap: &Connection, permit: &Permit<RequestEdit>, owner: &str) -> Result<TransportNumber> {
    let RequestEdit(number) = permit.subject();
    let request = Request::change(permit, Method::POST, format!("{REQUESTS}/{number}/tasks"))
        .accept("application/*")
        .body("text/plain", root("newtask").attr("tm:number", number).attr("tm:targetuser", owner));
    let reply = send(sap, request).await?;
    new_number(xml::parse(&reply.body, &["root"])?.root_element().attr("number"))
}

#[derive(Clone, Copy)]
pub enum Edit<'a> {
    /// Makes a task one for development, without which it takes no object.
    Classify,
    Add(&'a RequestEntry),
    /// As SAP lists it in this very request or task.
    Remove(&'a RequestEntry),
}

/// SAP may answer 200 and do nothing.
pub async fn edit(sap: &Connection, permit: &Permit<RequestEdit>, edit: Edit<'_>) -> Result<()> {
    let RequestEdit(number) = permit.subject();
    let object = |entry: &RequestEntry| {
        let element = Element::new("tm:abap_object").attr("tm:pgmid", &entry.pgmid);
        element.attr("tm:type", &entry.r#type).attr("tm:name", &entry.sap_name)
    };
    let within = |object| Element::new("tm:request").child(object);
    let body = match edit {
        Edit::Classify => root("changetasktype").child(Element::new("tm:task").attr("tm:type", "S")),
        Edit::Add(entry) => root("addobject").child(within(object(entry))),
        Edit::Remove(entry) => root("removeobject").child(within(object(entry).attr("tm:position", &entry.position))),
    };
    let request = Request::change(permit, Method::PUT, format!("{REQUESTS}/{number}"));
    let request = request.accept(media_type(ORGANIZER)).body("text/plain", body.attr("tm:number", number));
    send(sap, request).await.map(drop).map_err(|error| match error.status() {
        Some(400) => error.hint("Use transaction SE09, which tells more. Up to release 7.50, only that can do it."),
        _ => error,
    })
}

pub(super) fn parse_created(text: &str) -> Result<TransportNumber> {
    let document = xml::parse(text, &["root"])?;
    new_number(document.root_element().child("request").map_or("", |request| request.attr("number")))
}

fn new_number(text: &str) -> Result<TransportNumber> {
    TransportNumber::new(text).map_err(|_| xml::unexpected("it does not name the new request"))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReleaseMode {
    Checked,
    IgnoringLocks,
    SkippingAtc,
}

/// What SAP says about a release. It can be wrong both ways: the request's status decides.
#[derive(Debug)]
pub struct ReleaseReport {
    pub is_released: bool,
    pub messages: Vec<String>,
}

pub async fn release(sap: &Connection, permit: &Permit<RequestRelease>, how: ReleaseMode) -> Result<ReleaseReport> {
    let RequestRelease(number) = permit.subject();
    let action = match how {
        ReleaseMode::Checked => "newreleasejobs",
        ReleaseMode::IgnoringLocks => "relwithignlock",
        ReleaseMode::SkippingAtc => "relObjigchkatc",
    };
    let request = Request::change(permit, Method::POST, format!("{REQUESTS}/{number}/{action}"));
    parse_report(&send(sap, request.slow().accept("application/*")).await?.body)
}

pub(super) fn parse_report(text: &str) -> Result<ReleaseReport> {
    let document = xml::parse(text, &["root"])?;
    let root = document.root_element();
    let reports: Vec<_> = root.all_named("checkReport").collect();
    let is_released = !reports.is_empty() && reports.iter().all(|report| report.attr("status") == "released");
    let mut messages: Vec<_> = root.all_named("checkMessage").map(|message| message.attr("shortText").into()).collect();
    if messages.is_empty() && !is_released {
        messages.extend(reports.iter().map(|report| report.attr("statusText").into()));
    }
    Ok(ReleaseReport { is_released, messages })
}

/// SAP answers 200 even for a number that never existed.
pub async fn delete(sap: &Connection, permit: &Permit<RequestDeletion>) -> Result<()> {
    let RequestDeletion(number) = permit.subject();
    let request = Request::change(permit, Method::DELETE, format!("{REQUESTS}/{number}"));
    send(sap, request.accept("application/*")).await.map(drop)
}
