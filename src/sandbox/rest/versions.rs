//! The list of a source's versions, and their texts.

use super::call::{Call, FEED, Reply, media_type};
use super::feed::feed;
use super::source;
use crate::abap::kind::Kind;
use crate::sandbox::address::{ROOT, source_uri, uri};
use crate::sandbox::clock;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{ACTIVE_VERSION, DRAFT_VERSION, Object, Request};
use crate::sandbox::xml::Xml;

pub fn list(call: &Call, object: &Object, include: &str) -> Outcome<Reply> {
    let mut versions = call.db.versions(object, include)?;
    if versions.is_empty() {
        return Err(Fault::not_found("include", &format!("{} {include}", object.name)));
    }
    // As in SAP, the order is neither by number nor by time: 00002, 00000, 00001.
    if let Some(newest) = versions.iter().rposition(|(number, _)| *number != DRAFT_VERSION) {
        versions[..=newest].rotate_right(1);
    }
    let path = match object.kind {
        Kind::Class => format!("{}/includes/{include}", uri(object)),
        _ => source_uri(object, include),
    };
    let mut list = feed(&format!("Version List of {}", object.name)).with_core();
    for (number, source) in versions {
        let request = match number {
            ACTIVE_VERSION => call.db.holder_of_include(object, include)?,
            _ => call.db.request(&source.request)?,
        };
        let text = format!("{path}/versions/{}/{number:05}/content", clock::digits(source.stamp));
        let entry = Xml::new("atom:entry")
            .child(Xml::new("atom:author").leaf("atom:name", &source.author))
            .child(Xml::new("atom:content").attr("type", source::media_type(object.kind)).attr("src", text))
            .leaf("atom:id", format!("{number:05}"))
            .children(request.iter().flat_map(request_elements));
        list = list.child(entry.leaf("atom:updated", clock::iso(source.stamp)));
    }
    call.reply(FEED, &list)
}

/// A link for SAP GUI, one for ADT, and the title, which an entry without request lacks.
fn request_elements(request: &Request) -> [Xml; 3] {
    let link = |path: &str, media_type: &str| {
        Xml::link(format!("{ROOT}{path}/{}", request.number), "adt/relations/transport/request")
            .attr("adtcore:name", &request.number)
            .attr("type", media_type)
            .attr("title", &request.text)
    };
    [
        link("vit/wb/object_type/%20%20%20%20rq/object_name", "application/vnd.sap.sapgui"),
        link("cts/transportrequests", &media_type("transportrequests.v1")),
        Xml::new("atom:title").text(&request.text),
    ]
}

pub fn text(call: &Call, object: &Object, include: &str, number: &str) -> Outcome<Reply> {
    call.negotiate(&[source::media_type(object.kind)])?;
    let found = call.db.versions(object, include)?.into_iter().find(|(known, _)| number.parse() == Ok(*known));
    Ok(source::reply(object, found.ok_or_else(|| Fault::not_found("version", number))?.1.text))
}
