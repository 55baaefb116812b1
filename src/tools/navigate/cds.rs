//! GetCDSDependencies: what a CDS view reads from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::abap::name::ObjectName;
use crate::adt::cds_graph;
pub use crate::adt::cds_graph::Dependency;
use crate::error::Result;
use crate::policy::Operation;
use crate::tools::{Call, Effect, Output, Tool, TypedTool, Verdict};
use crate::workbench::cds::{self, TreeOptions};

pub fn tool() -> TypedTool<Input, Tree> {
    let description = "The tree of tables and views that a CDS view reads from.";
    Tool::typed("GetCDSDependencies", description, Effect::of(Operation::Read), dependencies).focused().route(
        "read",
        "CDS_DEPS",
        &["ddls_name"],
    )
}

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    pub ddls_name: ObjectName,
    /// unit: one level
    pub dependency_level: Option<Level>,
    #[serde(default)]
    pub with_associations: bool,
    pub context_package: Option<String>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Hierarchy,
    Unit,
}

#[derive(Serialize)]
pub struct Tree {
    pub name: String,
    pub r#type: String,
    /// `graph` for SAP's own, `source` for one that vsp read from the CDS sources.
    pub origin: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub children: Vec<Dependency>,
    #[serde(skip)]
    is_whole: bool,
}

async fn dependencies(call: Call, input: Input) -> Result<Tree> {
    let options =
        TreeOptions { all_levels: input.dependency_level != Some(Level::Unit), associations: input.with_associations };
    // SAP's graph has no associations.
    let graph = if options.associations { None } else { cds_graph::read(&call.bench.sap, &input.ddls_name).await? };
    let (origin, (mut root, mut notes)) = match graph {
        Some(graph) => ("graph", (graph, Vec::new())),
        None => ("source", cds::from_sources(&call.bench, &input.ddls_name, options).await?),
    };
    if !options.all_levels {
        root.children.iter_mut().for_each(|child| child.children.clear());
    }
    let is_whole = notes.is_empty();
    notes.extend(
        input.context_package.map(|_| "context_package has no effect: no package narrows the tree.".to_owned()),
    );
    Ok(Tree { name: root.name, r#type: root.r#type, origin, notes, children: root.children, is_whole })
}

fn add_lines(text: &mut String, nodes: &[Dependency], depth: usize) {
    for node in nodes {
        let facts =
            [node.r#type.as_str(), &node.relation, &node.entity_name, if node.repeated { "repeated" } else { "" }];
        let facts: Vec<_> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
        *text += &format!("\n{}{} ({})", " ".repeat(depth), node.name, facts.join(", "));
        add_lines(text, &node.children, depth + 1);
    }
}

impl Output for Tree {
    fn compact(&self) -> String {
        let mut text = format!("{} ({})", self.name, self.r#type);
        add_lines(&mut text, &self.children, 1);
        text
    }

    fn verdict(&self) -> Verdict {
        if self.is_whole { Verdict::Done } else { Verdict::Incomplete }
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }
}
