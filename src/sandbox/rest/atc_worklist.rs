//! The document of an ATC worklist.

use crate::engine;
use crate::engine::lint::{Finding, Severity};
use crate::sandbox::address::{self, ROOT};
use crate::sandbox::export::Export;
use crate::sandbox::release::Release;
use crate::sandbox::state::Object;
use crate::sandbox::xml::Xml;

/// The most that one worklist lists.
const MAX_FINDINGS: usize = 10_000;
const ALL: &str = "00000000000000000000000000000000";
const LAST_RUN: &str = "99999999999999999999999999999999";

pub struct Checked {
    pub object: Object,
    pub findings: Vec<Finding>,
}

/// It looks clean and whole, as SAP's does.
pub fn before_any_run(id: &str) -> String {
    root(id, ALL, true).child(object_sets(false)).child(Xml::new("atcworklist:objects")).document()
}

/// The old releases list no clean object, and leave out an empty list.
pub fn after_run(id: &str, time: &str, release: Release, export: &Export, checked: &[Checked]) -> String {
    let (mut objects, mut listed) = (Vec::new(), 0);
    for Checked { object, findings } in checked.iter().filter(|it| !release.is_old() || !it.findings.is_empty()) {
        let items = (listed..MAX_FINDINGS).zip(findings).map(|(index, it)| finding(id, index, it, object, export));
        objects.push(describe(object).child(Xml::new("atcobject:findings").children(items)));
        listed += findings.len();
    }
    let has_list = !release.is_old() || !objects.is_empty();
    root(id, LAST_RUN, listed <= MAX_FINDINGS)
        .attr("atcworklist:timestamp", time)
        .child(object_sets(true))
        .children(has_list.then(|| Xml::new("atcworklist:objects").children(objects)))
        .document()
}

fn root(id: &str, used_set: &str, is_complete: bool) -> Xml {
    Xml::new("atcworklist:worklist")
        .namespace("atcworklist", "adt/atc/worklist")
        .attr("atcworklist:id", id)
        .attr("atcworklist:usedObjectSet", used_set)
        .flag("atcworklist:objectSetIsComplete", is_complete)
        .attr("engine", engine::versions())
}

fn object_sets(has_run: bool) -> Xml {
    let set = |name, title, kind| {
        let set = Xml::new("atcworklist:objectSet").attr("atcworklist:name", name);
        set.attr("atcworklist:title", title).attr("atcworklist:kind", kind)
    };
    let sets = Xml::new("atcworklist:objectSets").child(set(ALL, "All Objects", "ALL"));
    sets.children(has_run.then(|| set(LAST_RUN, "Last Check Run", "LAST_RUN")))
}

fn describe(object: &Object) -> Xml {
    let kind = object.adt_type().split('/').next().unwrap_or_default();
    let uri = format!("{ROOT}atc/objects/R3TR/{kind}/{}", address::segment(&object.name).to_uppercase());
    address::pointer("atcobject:object", &uri, kind, &object.name)
        .with_core()
        .namespace("atcobject", "adt/atc/object")
        .attr("adtcore:packageName", &object.package)
        .attr("atcobject:author", &object.author)
        .attr("atcobject:objectTypeId", object.adt_type())
}

fn finding(id: &str, index: usize, finding: &Finding, object: &Object, export: &Export) -> Xml {
    let priority = match finding.severity {
        Severity::Error => "1",
        Severity::Warning => "2",
        Severity::Note => "3",
    };
    let in_source = export.uri(&finding.path, finding.line as usize, finding.column.saturating_sub(1) as usize);
    let location = in_source.filter(|_| !finding.path.ends_with(".xml")).unwrap_or_else(|| address::uri(object));
    let item = format!("itemid/{id}/index/{index}");
    let documentation = Xml::link(format!("{ROOT}documentation/atc/documents/{item}"), "adt/relations/documentation");
    Xml::new("atcfinding:finding")
        .namespace("atcfinding", "adt/atc/finding")
        .attr("adtcore:uri", format!("{ROOT}atc/findings/{item}"))
        .attr("atcfinding:location", location)
        .attr("atcfinding:priority", priority)
        .attr("atcfinding:checkId", "ABAPLINT")
        .attr("atcfinding:checkTitle", "abaplint")
        .attr("atcfinding:messageId", &finding.rule)
        .attr("atcfinding:messageTitle", &finding.message)
        .attr("atcfinding:exemptionApproval", "-")
        .attr("atcfinding:exemptionKind", "")
        .child(documentation.attr("type", "text/html"))
}
