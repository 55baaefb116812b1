//! A CDS view's dependencies, read from the sources, for where SAP has no graph.

use std::collections::{BTreeSet, HashMap, HashSet};

use futures_util::future::join_all;

use super::Workbench;
use crate::abap::cds::{self, Definition};
use crate::abap::kind::Kind;
use crate::abap::name::ObjectName;
use crate::abap::object::Object;
use crate::adt::cds_graph::Dependency;
use crate::adt::search;
use crate::adt::source::{self, Version};
use crate::error::{Error, Optional, Result};

const MAX_ENTITIES: usize = 1000;
const MAX_DEPTH: usize = 40;
const UNKNOWN: &str = "UNKNOWN";

#[derive(Clone, Copy)]
pub struct TreeOptions {
    pub all_levels: bool,
    /// Their targets are listed but not followed: in S/4HANA they lead to nearly every view.
    pub associations: bool,
}

/// The tree, and what is missing from it.
pub async fn from_sources(
    bench: &Workbench,
    root: &ObjectName,
    options: TreeOptions,
) -> Result<(Dependency, Vec<String>)> {
    let view = look_up(bench, root.as_str(), options).await?.filter(|found| found.kind.starts_with("CDS"));
    let view = view.ok_or_else(|| {
        Error::not_found(format!("there is no CDS view {root}"))
            .hint("Check the name with SearchObject (`vsp search`).")
    })?;
    let root = root.to_string();
    let mut walk = TreeBuilder {
        known: HashMap::from([(root.clone(), view)]),
        shown: HashSet::new(),
        gaps: BTreeSet::new(),
        options,
    };
    let (mut level, mut followed) = (vec![root.clone()], HashSet::from([root.clone()]));
    while !level.is_empty() {
        let references: Vec<_> = level.iter().flat_map(|name| walk.known[name].references.clone()).collect();
        let new: BTreeSet<_> =
            references.iter().map(|to| to.name.clone()).filter(|name| !walk.known.contains_key(name)).collect();
        if walk.known.len() + new.len() > MAX_ENTITIES {
            walk.gaps.insert(format!("The tree is cut at {MAX_ENTITIES} entities. Ask for one of its branches."));
            break;
        }
        let read = |name: String| async move { (look_up(bench, &name, options).await, name) };
        for (found, name) in join_all(new.into_iter().map(read)).await {
            let found = found.and_then(|found| found.ok_or_else(|| Error::not_found("no table or view has this name")));
            let definition = found.unwrap_or_else(|error| {
                walk.gaps.insert(format!("{name} could not be read: {}", error.message));
                Definition { kind: UNKNOWN, references: Vec::new() }
            });
            walk.known.insert(name, definition);
        }
        let next = references.into_iter().filter(|to| options.all_levels && !to.is_association()).map(|to| to.name);
        level = next.filter(|name| followed.insert(name.clone())).collect();
    }
    let tree = walk.node(&root, "", true, 0);
    Ok((tree, walk.gaps.into_iter().collect()))
}

/// An entity is usually, but not always, named like its source.
async fn look_up(bench: &Workbench, name: &str, options: TreeOptions) -> Result<Option<Definition>> {
    let named = Object::new(Kind::DataDefinition, ObjectName::new(name)?);
    if let Some(definition) = scan(bench, &named, options).await? {
        return Ok(Some(definition));
    }
    let mut hits = search::search(&bench.sap, name, None, 50).await?;
    hits.retain(|hit| hit.name.eq_ignore_ascii_case(name));
    let source =
        hits.iter().filter_map(|hit| Object::from_url(&hit.uri).ok()).find(|found| found.kind == Kind::DataDefinition);
    if let Some(source) = source {
        return scan(bench, &source, options).await;
    }
    let kinds = [("TABL", "TABLE"), ("VIEW", "VIEW")];
    let kind = kinds.into_iter().find(|(code, _)| hits.iter().any(|hit| hit.adt_type.starts_with(code)));
    Ok(kind.map(|(_, kind)| Definition { kind, references: Vec::new() }))
}

async fn scan(bench: &Workbench, object: &Object, options: TreeOptions) -> Result<Option<Definition>> {
    let source = source::read(&bench.sap, &object.main(), Version::Active).await.optional()?;
    Ok(source.map(|source| {
        let mut definition = cds::scan(&source.text);
        definition.references.retain(|reference| options.associations || !reference.is_association());
        definition
    }))
}

struct TreeBuilder {
    known: HashMap<String, Definition>,
    /// The views whose children already stand in the tree.
    shown: HashSet<String>,
    gaps: BTreeSet<String>,
    options: TreeOptions,
}

impl TreeBuilder {
    fn node(&mut self, name: &str, relation: &str, is_followed: bool, depth: usize) -> Dependency {
        let (kind, references) =
            self.known.get(name).map_or((UNKNOWN, Vec::new()), |found| (found.kind, found.references.clone()));
        let mut node =
            Dependency { name: name.into(), r#type: kind.into(), relation: relation.into(), ..Dependency::default() };
        if !is_followed || references.is_empty() {
            return node;
        }
        if depth == MAX_DEPTH {
            self.gaps.insert(format!("The tree is cut below {name}, at {MAX_DEPTH} levels."));
        } else if self.shown.insert(name.into()) {
            for to in references {
                node.children.push(self.node(
                    &to.name,
                    to.relation,
                    self.options.all_levels && !to.is_association(),
                    depth + 1,
                ));
            }
        } else {
            node.repeated = true;
        }
        node
    }
}
