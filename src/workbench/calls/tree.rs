//! Grows a call tree level by level, so that each procedure is followed once, where it is nearest to the top.

use std::collections::{HashMap, HashSet};

use futures_util::{StreamExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::link::{Link, Links, Other, Relation, as_gap};
use super::procedure::{Part, Procedure};
use super::sources::Sources;
use super::{callees, callers, hierarchy, root};
use crate::error::Result;
use crate::workbench::Workbench;
use crate::workbench::job::Job;

/// More gaps of one node are only counted.
const MAX_GAPS: usize = 3;
/// A where-used list also has parts without a call, so this many more than the tree has nodes are read.
const SPARE_USERS: usize = 200;
/// Each one reads many sources at once.
const NODES_AT_ONCE: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    #[default]
    Callers,
    Callees,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub depth: usize,
    pub nodes: usize,
}

/// The bound that kept a node from being followed to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cut {
    Depth,
    Nodes,
}

#[derive(Debug, Default, Serialize)]
pub struct Node {
    pub name: String,
    /// abapGit's name for the source that holds the calls, or the declaration of what is no call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relation: Option<Relation>,
    /// The method of an interface or superclass that the call names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<String>,
    #[serde(rename = "test", skip_serializing_if = "std::ops::Not::not")]
    pub is_test: bool,
    /// Its calls lead back to its parent.
    #[serde(rename = "cycle", skip_serializing_if = "std::ops::Not::not")]
    pub is_cycle: bool,
    /// Its children are at the other node of this name.
    #[serde(rename = "repeated", skip_serializing_if = "std::ops::Not::not")]
    pub is_repeated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut: Option<Cut>,
    /// Why it may have more children.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Node>,
}

impl Node {
    /// It and all below it, in the order of the text.
    pub fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::all)).collect()
    }
}

pub struct Tree {
    pub root: Node,
    /// Whether the callers of a constructor were asked for.
    pub has_constructor: bool,
}

struct Entry {
    node: Node,
    procedure: Option<Procedure>,
    /// Of calls.
    depth: usize,
    parent: usize,
    children: Vec<usize>,
    /// The entry at which its procedure is followed.
    original: usize,
}

#[derive(Default)]
struct Entries {
    all: Vec<Entry>,
    originals: HashMap<Procedure, usize>,
}

pub async fn build(bench: &Workbench, job: &Job, object: &str, direction: Direction, bounds: Bounds) -> Result<Tree> {
    let sources = &Sources::new(bench, bounds.nodes + SPARE_USERS);
    let mut entries = Entries::default();
    let mut level = Vec::from_iter(entries.add(root::find(sources, object).await?, 0));
    let mut has_constructor = false;
    while !level.is_empty() {
        let mut jobs = Vec::new();
        for index in std::mem::take(&mut level) {
            let entry = &mut entries.all[index];
            entry.node.cut = Some(if entry.depth < bounds.depth { Cut::Nodes } else { Cut::Depth });
            let procedure = entry.procedure.clone().filter(|_| entry.depth < bounds.depth);
            jobs.extend(procedure.map(|procedure| follow(sources, direction, index, procedure)));
        }
        let mut answers = stream::iter(jobs).buffered(NODES_AT_ONCE).boxed();
        while entries.all.len() < bounds.nodes
            && let Some((index, links)) = answers.next().await
        {
            let links =
                links.or_else(|error| as_gap(error).map(|gap| Links { gaps: vec![gap], ..Links::default() }))?;
            has_constructor |= entries.all[index].procedure.as_ref().is_some_and(Procedure::is_constructor);
            level.extend(entries.attach(index, links, bounds.nodes));
            job.report(entries.all.len(), None, &entries.all[index].node.name);
        }
    }
    entries.mark_repetitions();
    Ok(Tree { root: entries.take(0), has_constructor: has_constructor && direction == Direction::Callers })
}

async fn follow(sources: &Sources, direction: Direction, index: usize, procedure: Procedure) -> (usize, Result<Links>) {
    let links = async {
        let mut links = match direction {
            Direction::Callers => Box::pin(callers::of(sources, &procedure)).await?,
            Direction::Callees => Box::pin(callees::of(sources, &procedure)).await?,
        };
        if direction == Direction::Callers && matches!(procedure.part, Part::Class(_)) {
            hierarchy::add_subtypes(sources, &hierarchy::class_of(sources, &procedure).await?, &mut links).await?;
        }
        if index == 0 {
            links.all.extend(root::members(sources, &procedure).await?);
        }
        Ok(links)
    };
    (index, links.await)
}

impl Entries {
    /// Its index, if it is to be followed.
    fn add(&mut self, link: Link, parent: usize) -> Option<usize> {
        let Link { other, relation, through, place, is_test, is_leaf } = link;
        let (name, procedure, gap) = match other {
            Other::Known(procedure) => (procedure.to_string(), Some(procedure).filter(|_| !is_leaf), None),
            Other::Named(name) => (name, None, None),
            Other::Gap(name, gap) => (name, None, Some(gap)),
        };
        let (file, lines) = place.map(|(document, lines)| (Some(document.file_name()), lines)).unwrap_or_default();
        let index = self.all.len();
        let original = procedure.clone().map_or(index, |it| *self.originals.entry(it).or_insert(index));
        let depth = self.all.get_mut(parent).map_or(0, |parent| {
            parent.children.push(index);
            parent.depth + usize::from(relation != Some(Relation::Member))
        });
        let is_followed = procedure.is_some() && original == index;
        let node = Node { name, file, lines, relation, through, is_test, gap, ..Node::default() };
        self.all.push(Entry { node, procedure, depth, parent, children: Vec::new(), original });
        is_followed.then_some(index)
    }

    /// Gives the children that are to be followed.
    fn attach(&mut self, parent: usize, Links { mut all, mut gaps, is_cut }: Links, max_nodes: usize) -> Vec<usize> {
        let room = max_nodes.saturating_sub(self.all.len());
        let more = gaps.len().saturating_sub(MAX_GAPS);
        gaps.truncate(MAX_GAPS);
        gaps.extend((more > 0).then(|| format!("and {more} more")));
        let node = &mut self.all[parent].node;
        node.cut = (is_cut || all.len() > room).then_some(Cut::Nodes);
        node.gap = (!gaps.is_empty()).then(|| gaps.join("; "));
        all.truncate(room);
        all.into_iter().filter_map(|link| self.add(link, parent)).collect()
    }

    fn mark_repetitions(&mut self) {
        for index in 0..self.all.len() {
            let Entry { original, parent, .. } = self.all[index];
            let first = &self.all[original];
            if original == index {
                continue;
            }
            let (is_repeated, cut, gap) = (!first.children.is_empty(), first.node.cut, first.node.gap.clone());
            let is_cycle = self.leads_to(original, parent);
            let node = &mut self.all[index].node;
            (node.is_repeated, node.is_cycle) = (is_repeated, is_cycle);
            if !is_repeated {
                (node.cut, node.gap) = (cut, gap);
            }
        }
    }

    fn leads_to(&self, start: usize, goal: usize) -> bool {
        let (mut waiting, mut seen) = (vec![start], HashSet::new());
        while let Some(index) = waiting.pop() {
            if index == goal {
                return true;
            }
            let below = self.all[index].children.iter().map(|child| self.all[*child].original);
            waiting.extend(below.filter(|next| seen.insert(*next)));
        }
        false
    }

    fn take(&mut self, index: usize) -> Node {
        let children =
            std::mem::take(&mut self.all[index].children).into_iter().map(|child| self.take(child)).collect();
        Node { children, ..std::mem::take(&mut self.all[index].node) }
    }
}
