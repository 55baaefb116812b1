//! Shows transport requests: the organizer's tree, one request, and saved searches.

use super::call::{Call, Reply, media_type};
use crate::sandbox::address::ROOT;
use crate::sandbox::clock;
use crate::sandbox::constants::CLIENT;
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::state::{Entry, Request};
use crate::sandbox::xml::Xml;

pub const NAMESPACE: &str = "cts/adt/tm";
const CONFIGURATIONS: &str = "cts/transportrequests/searchconfiguration/configurations";
const RELEASED_WITHIN_SECONDS: i64 = 14 * 24 * 3600;
const CATEGORIES: [(&str, &str, &str); 3] = [
    ("K", "tm:workbench", "Workbench"),
    ("W", "tm:customizing", "Customizing"),
    ("T", "tm:transportofcopies", "Transport of Copies"),
];

struct Filter {
    user: String,
    functions: String,
    statuses: String,
    /// The first and the last day on which a request may have been released.
    released: (String, String),
}

impl Filter {
    /// A saved search decides every filter. Without a status, only released requests are shown.
    fn of(call: &Call) -> Outcome<Self> {
        let recent = (clock::date(clock::now() - RELEASED_WITHIN_SECONDS), "99991231".to_owned());
        if let Some(uri) = call.parameter("configUri") {
            let user = configured_user(call, uri.rsplit('/').next().unwrap_or_default())?.into();
            return Ok(Self { user, functions: "KWT".into(), statuses: "DR".into(), released: recent });
        }
        let or = |name, default: &str| call.parameter(name).unwrap_or_else(|| default.into());
        Ok(Self {
            user: or("user", call.caller.user),
            functions: or("requestType", "KWT"),
            statuses: or("requestStatus", "R"),
            released: call.parameter("releasedFromDate").zip(call.parameter("releasedToDate")).unwrap_or(recent),
        })
    }

    fn matches(&self, request: &Request) -> bool {
        let in_time = request.is_open() || (&self.released.0..=&self.released.1).contains(&&clock::date(request.stamp));
        in_time && self.functions.contains(&request.function) && self.statuses.contains(&request.status)
    }
}

pub fn root() -> Xml {
    Xml::new("tm:root").namespace("tm", NAMESPACE).with_core()
}

pub fn tree(call: &Call) -> Outcome<Reply> {
    call.reply(&media_type("transportorganizertree.v1"), &filtered(call, &Filter::of(call)?)?)
}

fn filtered(call: &Call, filter: &Filter) -> Outcome<Xml> {
    let mut shown = Vec::new();
    for request in call.db.requests()? {
        if filter.matches(&request) && call.db.involves(&request, &filter.user)? {
            shown.push(request);
        }
    }
    let by_target = call.parameter("targets").as_deref() == Some("true");
    shown.sort_by_key(|request| (by_target.then(|| request.target.clone()), request.status.clone()));
    let mut tree = root().attr("adtcore:name", &filter.user);
    for (function, element, label) in CATEGORIES {
        let requests: Vec<_> = shown.iter().filter(|request| request.function == function).collect();
        // SAP repeats the category for each target.
        for group in requests.chunk_by(|a, b| !by_target || a.target == b.target) {
            let mut content = buckets(call, group)?;
            if let Some(first) = group.first().filter(|_| by_target) {
                let name = if first.target.is_empty() { "Local Change Requests" } else { &first.target };
                content = vec![Xml::new("tm:target").attr("tm:name", name).attr("tm:desc", "").children(content)];
            }
            tree = tree.child(Xml::new(element).attr("tm:category", label).children(content));
        }
    }
    Ok(tree)
}

fn buckets(call: &Call, requests: &[&Request]) -> Outcome<Vec<Xml>> {
    let bucket = |same: &[&Request]| {
        let open = same.iter().all(|request| request.is_open());
        let bucket = Xml::new(if open { "tm:modifiable" } else { "tm:released" }).attr("tm:status", status_text(open));
        same.iter().try_fold(bucket, |bucket, request| Ok(bucket.child(with_tasks(call, request)?)))
    };
    requests.chunk_by(|a, b| a.status == b.status).map(bucket).collect()
}

/// A task comes as the sibling of its request.
pub fn single(call: &Call, number: &str) -> Outcome<Reply> {
    // Release 7.40 ignores the number, and 7.50 does so if it is unknown.
    let release = call.system.release;
    if release.is_740() || (release.is_old() && call.db.request(&number.to_uppercase())?.is_none()) {
        let filter = Filter { statuses: "DR".into(), ..Filter::of(call)? };
        return call.reply(&media_type("transportorganizer.v1"), &filtered(call, &filter)?);
    }
    let request = existing(call, number)?;
    let root = root().attr("adtcore:name", &request.number).attr("adtcore:type", "RQRQ");
    let root = match call.db.request(&request.parent)? {
        Some(parent) => root.attr("tm:object_type", "T").child(header(&parent)).child(with_tasks(call, &request)?),
        None => root.attr("tm:object_type", "R").child(with_tasks(call, &request)?),
    };
    call.reply(&media_type("transportorganizer.v1"), &root)
}

pub fn existing(call: &Call, number: &str) -> Outcome<Request> {
    call.db.request(&number.to_uppercase())?.ok_or_else(|| Fault::not_found("Request", number))
}

fn with_tasks(call: &Call, request: &Request) -> Outcome<Xml> {
    let element = header(request).children(call.db.entries(&request.number)?.iter().map(|it| entry(call, it)));
    call.db.tasks(&request.number)?.iter().try_fold(element, |element, task| Ok(element.child(with_tasks(call, task)?)))
}

pub fn header(request: &Request) -> Xml {
    let (element, kind) = match request {
        _ if !request.is_task() => ("tm:request", request.function.as_str()),
        _ if request.is_unclassified() => ("tm:task", "Unclassified"),
        _ if request.function == "R" => ("tm:task", "Repair"),
        _ => ("tm:task", "Development/Correction"),
    };
    Xml::new(element)
        .attr("tm:number", &request.number)
        .attr("tm:parent", &request.parent)
        .attr("tm:owner", &request.owner)
        .attr("tm:desc", &request.text)
        .attr("tm:type", kind)
        .attr("tm:status", &request.status)
        .attr("tm:status_text", status_text(request.is_open()))
        .attr("tm:target", &request.target)
        .attr("tm:cts_project", "")
        .attr("tm:source_client", CLIENT)
        .attr("tm:lastchanged_timestamp", clock::digits(request.stamp))
        .attr("tm:uri", format!("{ROOT}vit/wb/object_type/%20%20%20%20rq/object_name/{}", request.number))
}

fn status_text(open: bool) -> &'static str {
    if open { "Modifiable" } else { "Released" }
}

/// Release 7.50 does not tell what is locked.
fn entry(call: &Call, entry: &Entry) -> Xml {
    let [pgmid, kind, name] = entry.key();
    Xml::new("tm:abap_object")
        .attr("tm:pgmid", pgmid)
        .attr("tm:type", kind)
        .attr("tm:name", name)
        .attr("tm:wbtype", entry.part.as_ref().map_or(&entry.adt_type, |part| &part.adt_type))
        .attr("tm:position", format!("{:06}", entry.position))
        .optional("tm:lock_status", if entry.locked && !call.system.release.is_old() { "X" } else { "" })
}

/// Each user has one saved search, for all their requests.
fn configuration_id(user: &str) -> String {
    format!("{:0<32}", crate::text::hex(user.as_bytes()).to_uppercase())
}

fn configured_user(call: &Call, id: &str) -> Outcome<&'static str> {
    let users = call.system.release.users();
    users.into_iter().find(|user| configuration_id(user) == id).ok_or_else(|| Fault::not_found("Configuration", id))
}

fn saved_search(user: &str) -> Xml {
    let link = Xml::link(format!("{ROOT}{CONFIGURATIONS}/{}", configuration_id(user)), "adt/categories/configurations");
    Xml::new("configuration:configuration")
        .namespace("configuration", "adt/configuration")
        .attr("createdBy", user)
        .attr("changedBy", user)
        .attr("client", CLIENT)
        .child(link.attr("type", media_type("configuration.v1")))
}

pub fn configurations(call: &Call) -> Outcome<Reply> {
    let list = saved_search(call.caller.user).within("configurations:configurations");
    call.reply(&media_type("configurations.v1"), &list.namespace("configurations", "adt/configurations"))
}

pub fn configuration(call: &Call, id: &str) -> Outcome<Reply> {
    let user = configured_user(call, id)?;
    let switches = ["WorkbenchRequests", "CustomizingRequests", "TransportOfCopies", "Modifiable", "Released"];
    let properties = switches.map(|key| (key, "true")).into_iter().chain([("User", user), ("DateFilter", "1")]);
    let properties = properties.map(|(key, value)| Xml::new("configuration:property").attr("key", key).text(value));
    let search = saved_search(user).child(Xml::new("configuration:properties").children(properties));
    call.reply(&media_type("configuration.v1"), &search)
}
