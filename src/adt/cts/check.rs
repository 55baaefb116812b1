//! Whether a change to an object needs a request, and which open ones fit.

use roxmltree::Node;
use serde::Serialize;

use super::send;
use crate::abap::name::{PackageName, TransportNumber};
use crate::adt::connection::Connection;
use crate::adt::request::Request;
use crate::error::{Error, Result};
use crate::xml::{self, Element, Lookup};

const CHECK_DATA: &str = "application/vnd.sap.as+xml; charset=UTF-8; dataname=com.sap.adt.transport.service.checkData";

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TransportCheck {
    /// No request is needed.
    pub is_local: bool,
    /// The request that already holds the object; no other can record it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_by: Option<RequestHeader>,
    /// The user's open requests that could record it.
    pub candidates: Vec<RequestHeader>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RequestHeader {
    pub number: TransportNumber,
    pub owner: String,
    pub description: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tasks: Vec<TransportNumber>,
}

/// `is_new` asks about creating the object. SAP's refusal is an error.
pub async fn check(sap: &Connection, object_uri: &str, package: &PackageName, is_new: bool) -> Result<TransportCheck> {
    let body = Element::abap_data([
        Element::new("DEVCLASS").text(package),
        Element::new("OPERATION").text(if is_new { "I" } else { "" }),
        Element::new("URI").text(object_uri),
    ]);
    parse(&send(sap, Request::ask("cts/transportchecks").accept(CHECK_DATA).body(CHECK_DATA, body)).await?.body)
}

pub(super) fn parse(text: &str) -> Result<TransportCheck> {
    let document = xml::parse(text, &[])?;
    let data = document.root_element().all_named("DATA").find(|data| data.child("RESULT").is_some());
    let data = data.ok_or_else(|| {
        Error::not_supported("this release answers the transport check in a form that vsp does not know")
            .hint("Name the request yourself.")
    })?;
    if matches!(data.child_text("RESULT"), "E" | "A") {
        let texts: Vec<_> = data.all_named("CTS_MESSAGE").map(|message| message.child_text("TEXT")).collect();
        return Err(Error::sap(format!("SAP's transport check refuses the change. {}", texts.join(" ")).trim_end())
            .hint("Check the package's transport layer and the system's change options."));
    }
    let held_by = data.all_named("LOCK_HOLDER").find_map(header);
    Ok(TransportCheck {
        // RECORDING is empty also for an object that is already in a request.
        is_local: data.child_text("KORRFLAG").is_empty()
            && data.child_text("RECORDING").is_empty()
            && held_by.is_none(),
        held_by,
        candidates: data.all_named("CTS_REQUEST").filter_map(header).collect(),
    })
}

fn header(node: Node) -> Option<RequestHeader> {
    let number = |node: Node| TransportNumber::new(node.child_text("TRKORR")).ok();
    let request = node.child("REQ_HEADER")?;
    Some(RequestHeader {
        number: number(request)?,
        owner: request.child_text("AS4USER").into(),
        description: request.child_text("AS4TEXT").into(),
        tasks: node.all_named("CTS_TASK_HEADER").filter_map(number).collect(),
    })
}
