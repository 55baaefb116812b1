//! GetCallersOf, GetCalleesOf and GetCallGraph: trees of calls.

mod mermaid;
mod text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::text::{marks, place};
use super::NAVIGATE;
use crate::error::{Error, Result};
use crate::text::count;
use crate::tools::{Call, Frontend, Output, Tool, TypedTool, Verdict};
use crate::workbench::calls::{self, Bounds, Cut, Direction, Node, Relation, Tree};

const USUAL_DEPTH: usize = 3;
const MAX_DEPTH: usize = 20;
const USUAL_NODES: usize = 2000;
/// As many as fit an MCP result.
const USUAL_NODES_OVER_MCP: usize = 100;
const MAX_NODES: usize = 10_000;

pub fn tools() -> [Tool; 3] {
    let description = "What a change breaks: the tree of callers. For an interface or class, also what implements or \
        inherits it.";
    let callers = Tool::new("GetCallersOf", description, NAVIGATE, |call, it| follow(call, it, Direction::Callers));
    let description = "The tree of what a method, class, function module or program calls.";
    let callees = Tool::new("GetCalleesOf", description, NAVIGATE, |call, it| follow(call, it, Direction::Callees));
    [routed(callers, "callers").focused(), routed(callees, "callees"), tool().into()]
}

pub fn tool() -> TypedTool<GraphInput, CallTree> {
    let description = "The tree of callers or callees, as text or as a Mermaid chart.";
    routed(Tool::typed("GetCallGraph", description, NAVIGATE, graph), "call_graph")
}

fn routed<H>(tool: Tool<H>, selector: &'static str) -> Tool<H> {
    let tool = tool.alias("object_url", "object_uri").alias("name", "object_uri").alias("depth", "max_depth");
    tool.route("analyze", selector, &["object_uri"])
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// "ZIF_A", "ZCL_A=>RUN", "FUNC Z_F" or a URL
    pub object_uri: String,
    /// Default 3
    pub max_depth: Option<usize>,
    /// Most nodes
    pub max_results: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct GraphInput {
    #[serde(flatten)]
    pub tree: Input,
    /// Default callers
    pub direction: Option<Direction>,
    /// Default tree
    pub format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Tree,
    Mermaid,
}

#[derive(Serialize)]
pub struct CallTree {
    pub direction: Direction,
    pub root: Node,
    /// Whether SAP answered for every node that was followed, and the tree had room for all.
    pub complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mermaid: Option<String>,
    pub notes: Vec<String>,
}

async fn graph(call: Call, input: GraphInput) -> Result<CallTree> {
    let mut tree = follow(call, input.tree, input.direction.unwrap_or_default()).await?;
    tree.mermaid = (input.format == Some(Format::Mermaid)).then(|| mermaid::chart(&tree.root, tree.direction));
    Ok(tree)
}

async fn follow(call: Call, input: Input, direction: Direction) -> Result<CallTree> {
    // Go clients send 0 for a number that they do not mean.
    let given = |number: Option<usize>| number.filter(|number| *number > 0);
    let usual_nodes = if call.frontend == Frontend::Terminal { USUAL_NODES } else { USUAL_NODES_OVER_MCP };
    let bounds = Bounds {
        depth: given(input.max_depth).unwrap_or(USUAL_DEPTH),
        nodes: given(input.max_results).unwrap_or(usual_nodes),
    };
    if bounds.depth > MAX_DEPTH || bounds.nodes > MAX_NODES {
        return Err(Error::limit(format!("a call tree has at most {MAX_DEPTH} levels and {MAX_NODES} nodes"))
            .hint("Lower `max_depth` or `max_results`, and go on from a node that was not followed."));
    }
    let tree = calls::build(&call.bench, &call.job, &input.object_uri, direction, bounds).await?;
    let complete = tree.root.all().iter().all(|node| node.gap.is_none() && node.cut != Some(Cut::Nodes));
    Ok(CallTree { direction, complete, mermaid: None, notes: notes(&tree, direction, bounds), root: tree.root })
}

fn notes(tree: &Tree, direction: Direction, Bounds { depth, nodes }: Bounds) -> Vec<String> {
    let all = tree.root.all();
    let those = |has: fn(&Node) -> bool| Some(all.iter().filter(|node| has(node)).count()).filter(|found| *found > 0);
    let dynamic = match (direction, those(|node| node.relation == Some(Relation::Dynamic))) {
        (Direction::Callees, Some(sites)) => {
            format!("The targets of dynamic calls cannot be seen; the tree names {}.", count(sites, "such call"))
        }
        _ => "Dynamic calls cannot be seen.".into(),
    };
    let notes = [
        those(|node| node.gap.is_some()).map(|gaps| {
            format!(
                "INCOMPLETE: there is a gap at {}, so {} may be missing.",
                count(gaps, "node"),
                text::noun(direction)
            )
        }),
        those(|node| node.cut == Some(Cut::Nodes)).map(|_| {
            format!("INCOMPLETE: the tree ends at its bound of {}. Raise `max_results` for more.", count(nodes, "node"))
        }),
        those(|node| node.cut == Some(Cut::Depth)).map(|cut| {
            format!(
                "The depth of {depth} keeps {} from being followed. Raise `max_depth` for more.",
                count(cut, "node")
            )
        }),
        tree.has_constructor.then(|| {
            "A constructor's callers that do not name its class are listed only as far as SAP's index has them.".into()
        }),
        Some(dynamic),
    ];
    notes.into_iter().flatten().collect()
}

impl Output for CallTree {
    fn text(&self) -> String {
        self.mermaid.clone().unwrap_or_else(|| text::indented(&self.root))
    }

    fn verdict(&self) -> Verdict {
        let is_call = |node: &&Node| node.relation != Some(Relation::Member);
        match self.root.all().iter().skip(1).any(is_call) {
            _ if !self.complete => Verdict::Incomplete,
            true => Verdict::Done,
            false => Verdict::No,
        }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
