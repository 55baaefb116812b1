//! The Transport Organizer's tree, by explicit filters or by a saved search.

use std::collections::HashSet;

use jiff::civil::Date;
use serde::Serialize;

use super::{ORGANIZER, REQUESTS, RequestStatus, TransportRequest, send};
use crate::abap::object::ADT_ROOT;
use crate::adt::connection::Connection;
use crate::adt::request::{Request, media_type};
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::xml::{self, Lookup};

const CONFIGURATIONS: &str = "cts/transportrequests/searchconfiguration/configurations";

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RequestFilter {
    /// Upper case, or `*`.
    pub user: String,
    /// Letters of `KWT`.
    pub request_type: String,
    /// Letters of `DR`.
    pub request_status: String,
    pub targets: bool,
    #[serde(serialize_with = "serialize_date")]
    pub released_from: Date,
    #[serde(serialize_with = "serialize_date")]
    pub released_to: Date,
}

fn serialize_date<S: serde::Serializer>(date: &Date, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&sap_date(*date))
}

pub fn sap_date(date: Date) -> String {
    date.strftime("%Y%m%d").to_string()
}

impl RequestFilter {
    pub fn wants(&self, bucket: RequestStatus) -> bool {
        self.request_status.contains(if bucket == RequestStatus::Released { 'R' } else { 'D' })
    }

    /// Some systems ignore the filters that they are sent.
    pub fn admits(&self, request: &TransportRequest) -> bool {
        self.wants(request.bucket) && self.request_type.contains(&request.r#type)
    }
}

pub async fn by_filter(sap: &Connection, filter: &RequestFilter) -> Result<Vec<TransportRequest>> {
    let released = |date| filter.wants(RequestStatus::Released).then(|| sap_date(date));
    let request = tree_request(filter.targets)
        .query("user", &filter.user)
        .query("requestType", &filter.request_type)
        .query("requestStatus", &filter.request_status)
        .query_if("releasedFromDate", released(filter.released_from))
        .query_if("releasedToDate", released(filter.released_to));
    parse_tree(&send(sap, request).await?.body)
}

pub async fn by_search(sap: &Connection, search: &SearchId, targets: bool) -> Result<Vec<TransportRequest>> {
    parse_tree(&send(sap, tree_request(targets).query("configUri", search.uri())).await?.body)
}

fn tree_request(targets: bool) -> Request {
    Request::get(REQUESTS)
        .accept(format!("{}, {};q=0.9", media_type("transportorganizertree.v1"), media_type(ORGANIZER)))
        .query("targets", targets)
}

/// The levels above a request vary, and a request can appear under several of them.
pub(super) fn parse_tree(text: &str) -> Result<Vec<TransportRequest>> {
    let document = xml::parse(text, &["root"])?;
    let mut seen = HashSet::new();
    let nodes = document.root_element().all_named("request").filter(|node| seen.insert(node.attr("number")));
    Ok(nodes.map(TransportRequest::from_node).collect())
}

/// A saved search of the Transport Organizer.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchId(String);

impl SearchId {
    /// SAP's link can have the caller's query in its middle, so only the last segment counts.
    pub fn from_uri(uri: &str) -> Result<Self> {
        let id = uri.trim().rsplit('/').next().and_then(|last| last.split('?').next()).unwrap_or_default();
        if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(Error::invalid(format!("{:?} is not the URI of a saved search", excerpt(uri, 120)))
                .hint("Use the configUri of an earlier answer, or leave it out."));
        }
        Ok(Self(id.to_owned()))
    }

    pub fn uri(&self) -> String {
        format!("{ADT_ROOT}{CONFIGURATIONS}/{}", self.0)
    }
}

pub async fn saved_searches(sap: &Connection) -> Result<Vec<SearchId>> {
    parse_searches(&send(sap, Request::get(CONFIGURATIONS).accept(media_type("configurations.v1"))).await?.body)
}

pub(super) fn parse_searches(text: &str) -> Result<Vec<SearchId>> {
    let document = xml::parse(text, &["configurations"])?;
    let links = document.root_element().children_named("configuration").filter_map(|node| node.child("link"));
    links.map(|link| SearchId::from_uri(link.attr("href")).map_err(|error| xml::unexpected(error.message))).collect()
}

/// Whose requests a saved search lists.
pub async fn user_of(sap: &Connection, search: &SearchId) -> Result<String> {
    parse_user(&send(sap, Request::get(search.uri()).accept(media_type("configuration.v1"))).await?.body)
}

pub(super) fn parse_user(text: &str) -> Result<String> {
    let document = xml::parse(text, &["configuration"])?;
    let user = document.root_element().all_named("property").find(|property| property.attr("key") == "User");
    Ok(user.and_then(|user| user.text()).unwrap_or_default().to_uppercase())
}
