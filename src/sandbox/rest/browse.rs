//! Finding objects: by name, by package, and as parts of another.

use super::call::{ABAP_XML, Call, NO_SUITABLE_RESOURCE, Reply, media_type};
use crate::abap::includes;
use crate::abap::kind::{KINDS, Kind, KindSpec};
use crate::sandbox::address::{labelled_reference, noun, references, source_uri, text_elements_uri, uri};
use crate::sandbox::fault::{Fault, Outcome};
use crate::sandbox::quoting::glob;
use crate::sandbox::state::{MAIN, Object, namespaced};
use crate::sandbox::xml::{Lookup, Xml};

const ALL_NODES: &str = "000000";

pub fn search(call: &Call) -> Outcome<Reply> {
    call.required("operation")?;
    let upper = |name| call.parameter(name).map(|value| value.to_uppercase());
    let (wanted_type, package) = (upper("objectType"), upper("packageName"));
    let release = call.system.release;
    let kinds = wanted_type.as_deref().map(|wanted| {
        // A main type such as FUGR leaves out the parts of a group.
        let is_main_type =
            |spec: &KindSpec| !spec.kind.is_in_group() && spec.adt_type.split('/').next() == Some(wanted);
        // Old releases ignore what follows the slash.
        let is_related = |spec: &KindSpec| release.is_old() && wanted.get(..5) == spec.adt_type.get(..5);
        let rows = KINDS.iter().filter(|spec| spec.adt_type == wanted || is_main_type(spec) || is_related(spec));
        // No type finds a group's includes.
        rows.map(|spec| spec.kind).filter(|kind| *kind != Kind::GroupInclude).collect::<Vec<_>>()
    });
    // SAP ignores the package when it looks for packages.
    let package = package.filter(|_| wanted_type.as_deref() != Some("DEVC/K"));
    let pattern = glob(&call.required("query")?.to_uppercase(), '*', '+', None);
    let most = call.number("maxResults")?.unwrap_or(100);
    let found = call.db.matching(&pattern, kinds.as_deref(), package.as_deref(), most)?;
    let hits = found.iter().map(|object| {
        let label = if release.is_740() { format!(" ({})", noun(object.kind)) } else { String::new() };
        labelled_reference("adtcore:objectReference", object, &label)
    });
    call.reply("application/xml", &references([]).children(hits))
}

/// A row of the repository tree.
struct Node {
    adt_type: &'static str,
    name: String,
    uri: String,
    description: String,
}

/// The contents of a package, a function group, a program or a table. Nothing, if there is no such thing.
pub fn nodes(call: &Call) -> Outcome<Reply> {
    let kind = Kind::from_adt_type(&call.required("parent_type")?);
    let name = call.parameter("parent_name").unwrap_or_default().to_uppercase();
    let parent = kind.map(|kind| call.db.find(kind, &name)).transpose()?.flatten();
    let rows = parent.map(|parent| children(call, &parent)).transpose()?.unwrap_or_default();
    if rows.is_empty() {
        return Ok(Reply::empty());
    }
    let mut types: Vec<_> = rows.iter().map(|spec| spec.adt_type).collect();
    types.dedup();
    let keys = node_keys(call)?;
    let asked = |key: &str| keys.iter().any(|asked| asked == key);
    let mut content = Xml::new("TREE_CONTENT");
    for &adt_type in &types {
        if keys.is_empty() && adt_type != "DEVC/K" && kind == Some(Kind::Package) {
            content = content.child(folder_row(adt_type));
        }
        if keys.is_empty() || asked(&node_id(adt_type)) || (asked(ALL_NODES) && adt_type == "DEVC/K") {
            content =
                content.children(rows.iter().filter(|spec| spec.adt_type == adt_type).map(|spec| node_row(spec, "")));
        }
    }
    let types = types.iter().map(|adt_type| {
        Xml::new("SEU_ADT_OBJECT_TYPE_INFO").leaf("OBJECT_TYPE", adt_type).leaf("NODE_ID", node_id(adt_type))
    });
    let data = Xml::new("DATA").child(content).leaf("CATEGORIES", "").child(Xml::new("OBJECT_TYPES").children(types));
    call.reply(ABAP_XML, &Xml::abap(data))
}

fn node_keys(call: &Call) -> Outcome<Vec<String>> {
    if call.text()?.trim().is_empty() {
        return Ok(Vec::new());
    }
    Ok(call.document()?.root().all("TV_NODEKEY").filter_map(|key| key.text()).map(str::to_owned).collect())
}

fn node_id(adt_type: &str) -> String {
    format!("{:06}", KINDS.iter().take_while(|spec| spec.adt_type != adt_type).count() + 1)
}

/// SAP mixes rows without a name, which stand for folders, among the objects.
fn folder_row(adt_type: &str) -> Xml {
    let folder_type = match adt_type {
        "CLAS/OC" => "DEVC/OC",
        "INTF/OI" => "DEVC/OI",
        _ => "DEVC/P",
    };
    let folder = Node { adt_type: folder_type, name: String::new(), uri: String::new(), description: String::new() };
    node_row(&folder, &node_id(adt_type))
}

fn node_row(node: &Node, id: &str) -> Xml {
    let expandable = !id.is_empty() || matches!(node.adt_type, "DEVC/K" | "FUGR/F" | "PROG/P" | "CLAS/OC");
    Xml::new("SEU_ADT_REPOSITORY_OBJ_NODE")
        .leaf("OBJECT_TYPE", node.adt_type)
        .leaf("OBJECT_NAME", &node.name)
        .leaf("TECH_NAME", &node.name)
        .leaf("OBJECT_URI", &node.uri)
        .leaf("EXPANDABLE", if expandable { "X" } else { "" })
        .leaf("NODE_ID", id)
        .leaf("DESCRIPTION", &node.description)
}

fn children(call: &Call, parent: &Object) -> Outcome<Vec<Node>> {
    let mut members = call.db.members(parent)?;
    for name in included_names(call, parent)?.iter().filter(|_| parent.kind == Kind::Program) {
        members.extend(call.db.find(Kind::Include, name)?);
    }
    members.extend(call.db.indexes(parent)?);
    let node = |member: Object| Node {
        adt_type: member.adt_type(),
        uri: uri(&member),
        name: member.name,
        description: member.description,
    };
    let mut rows: Vec<_> = members.into_iter().map(node).collect();
    let (screen, texts) =
        if parent.kind == Kind::FunctionGroup { ("FUGR/PS", "FUGR/PX") } else { ("PROG/PS", "PROG/PX") };
    let part = |adt_type, name: &str, uri| Node { adt_type, name: name.into(), uri, description: String::new() };
    rows.extend(parent.attributes.screens.iter().map(|number| part(screen, number, String::new())));
    let parts = call.db.companion(parent)?.map(|texts| call.db.includes(&texts, false)).transpose()?;
    if parts.unwrap_or_default().iter().any(|(_, part)| !part.text.is_empty()) {
        rows.extend(text_elements_uri(parent).map(|uri| part(texts, &parent.name, uri)));
    }
    Ok(rows)
}

pub fn structure(call: &Call, group: &Object) -> Outcome<Reply> {
    if group.kind != Kind::FunctionGroup {
        return Err(Fault::unavailable(format!("The outline of a {}", group.kind)));
    }
    if call.system.release.is_old() {
        return Err(Fault::plain(404, NO_SUITABLE_RESOURCE));
    }
    let element = |name: &str, adt_type, href: String| {
        Xml::new("abapsource:objectStructureElement")
            .attr("adtcore:name", name)
            .attr("adtcore:type", adt_type)
            .child(Xml::link(href, "adt/relations/source/definitionIdentifier"))
    };
    let with_source = |object: &Object| element(&object.name, object.adt_type(), source_uri(object, MAIN));
    let texts = text_elements_uri(group).unwrap_or_default() + "/source/symbols";
    let outline = with_source(group)
        .namespace("abapsource", "adt/abapsource")
        .with_core()
        .children(call.db.members(group)?.iter().map(with_source))
        .child(element(&namespaced("SAPL", &group.name, ""), "FUGR/PX", texts));
    call.reply(&media_type("objectstructure.v2"), &outline)
}

pub fn main_programs(call: &Call, include: &Object) -> Outcome<Reply> {
    Ok(Reply::xml("application/xml", &references(including(call, include)?)))
}

/// The programs and groups that include this include, directly or through others.
pub fn including(call: &Call, include: &Object) -> Outcome<Vec<Object>> {
    let includes = |user: &Object, name: &str| Ok(included_names(call, user)?.iter().any(|included| included == name));
    let found = call.db.with_users(vec![include.clone()], includes)?;
    Ok(found.into_iter().filter(|object| matches!(object.kind, Kind::Program | Kind::FunctionGroup)).collect())
}

pub fn included_names(call: &Call, object: &Object) -> Outcome<Vec<String>> {
    Ok(includes::named_in(&call.db.active_text(object, MAIN)?.unwrap_or_default()))
}
