//! The Change and Transport System: requests, their tasks and objects.

pub mod change;
pub mod check;
pub mod entry;
pub mod logs;
pub mod organizer;
pub mod tables;
#[cfg(test)]
mod tests;

use roxmltree::Node;
use serde::Serialize;

use self::entry::RequestEntry;
use super::connection::Connection;
use super::fault;
use super::request::{Reply, Request, media_type};
use crate::abap::name::TransportNumber;
use crate::error::{Code, Error, Result};
use crate::xml::{self, Lookup};

const REQUESTS: &str = "cts/transportrequests";
const ORGANIZER: &str = "transportorganizer.v1";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RequestStatus {
    Modifiable,
    Released,
}

impl RequestStatus {
    pub fn of(status: &str) -> Self {
        if matches!(status, "O" | "R" | "N") { Self::Released } else { Self::Modifiable }
    }
}

/// A request, or one of its tasks.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TransportRequest {
    pub number: String,
    pub owner: String,
    pub description: String,
    /// For a request a letter: K workbench, W customizing, T transport of copies.
    pub r#type: String,
    pub status: String,
    pub target: String,
    pub bucket: RequestStatus,
    pub project: String,
    /// `YYYYMMDDhhmmss`, in the system's time.
    pub changed_at: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tasks: Vec<TransportRequest>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<RequestEntry>,
}

impl TransportRequest {
    fn from_node(node: Node) -> Self {
        let above = |name| node.ancestors().find(|ancestor| ancestor.tag_name().name() == name);
        let project = above("project").map(|project| project.attr("name"));
        let bucket = above("released").map(|_| RequestStatus::Released);
        Self {
            number: node.attr("number").into(),
            owner: node.attr("owner").into(),
            description: node.attr("desc").into(),
            r#type: node.attr("type").into(),
            status: node.attr("status").into(),
            target: node.attr("target").into(),
            bucket: bucket.unwrap_or_else(|| RequestStatus::of(node.attr("status"))),
            project: project.unwrap_or_else(|| node.attr("cts_project")).into(),
            changed_at: node.attr("lastchanged_timestamp").into(),
            tasks: node.children_named("task").map(Self::from_node).collect(),
            objects: node.children_named("abap_object").filter_map(RequestEntry::from_node).collect(),
        }
    }

    /// Itself or its task of that number.
    pub fn find(&self, number: &str) -> Option<&Self> {
        self.with_tasks().find(|candidate| candidate.number == number)
    }

    pub fn with_tasks(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.tasks)
    }

    pub fn is_open(&self) -> bool {
        self.bucket == RequestStatus::Modifiable
    }

    pub fn is_copies(&self) -> bool {
        self.r#type == "T"
    }

    /// For a task. Its type is a label in the logon language, so an empty task may pass for unclassified.
    pub fn is_classified(&self) -> bool {
        !self.objects.is_empty() || matches!(&*self.r#type, "Development/Correction" | "Repair" | "S" | "R")
    }
}

/// Before release 7.50 the transport services lie elsewhere. A missing service has carried nothing out.
async fn send(sap: &Connection, request: Request) -> Result<Reply> {
    match sap.send(request.clone()).await {
        Err(absent) if fault::is_missing_service(&absent) && sap.capabilities().lacks_service(&request) => {
            sap.send(request.in_old_transport_root()).await.map_err(|error| match error.status() {
                Some(403 | 404) if error.sap_type().is_empty() => {
                    absent.hint("Before release 7.50 it may be reached only over RFC: try --adt-via rfc, or use SE09.")
                }
                _ => error,
            })
        }
        outcome => outcome,
    }
}

/// The request of that number; for a task's number, its request.
pub async fn read(sap: &Connection, number: &TransportNumber) -> Result<TransportRequest> {
    let missing = || {
        Error::not_found(format!("there is no transport request or task {number}"))
            .hint("ListTransports (`vsp transport list`) shows the numbers.")
    };
    match send(sap, Request::get(format!("{REQUESTS}/{number}")).accept(media_type(ORGANIZER))).await {
        Ok(reply) => parse_request(&reply.body, number.as_str())?.ok_or_else(missing),
        Err(error) if error.code == Code::NotFound => Err(missing()),
        Err(error) if error.sap_type() == "ADT_TM_COMMON_EXCEPTION" => Err(missing().detail("sap", error.message)),
        Err(error) => Err(error),
    }
}

/// Release 7.50 answers an unknown number with the caller's whole list, and 7.40 any number.
fn parse_request(text: &str, number: &str) -> Result<Option<TransportRequest>> {
    let document = xml::parse(text, &["root"])?;
    let root = document.root_element();
    let with_sibling_task = |node| {
        let mut request = TransportRequest::from_node(node);
        let is_new = |task: &Node| task.attr("parent") == request.number && request.find(task.attr("number")).is_none();
        let siblings: Vec<_> = root.children_named("task").filter(is_new).map(TransportRequest::from_node).collect();
        request.tasks.extend(siblings);
        request
    };
    Ok(root.all_named("request").map(with_sibling_task).find(|request| request.find(number).is_some()))
}
