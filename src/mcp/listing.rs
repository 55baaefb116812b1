//! The answer to `tools/list`.

use std::sync::Arc;

use rmcp::model::{self, ToolAnnotations};
use serde_json::{Value, json};

use super::offer::{Offer, Way};
use super::systems;
use crate::policy::Operation;
use crate::tools::{Effect, Tool, registry, universal};

pub fn tools(offer: &Offer) -> Vec<model::Tool> {
    registry::all().iter().filter(|tool| offer.has(tool, Way::ByName)).map(|tool| describe(offer, tool)).collect()
}

fn describe(offer: &Offer, tool: &'static Tool) -> model::Tool {
    let mut schema = tool.schema().clone();
    if let (true, Some(Value::Object(properties))) = (offer.systems.has_choice(), schema.get_mut("properties")) {
        let names = offer.systems.names();
        properties
            .insert(systems::PARAMETER.into(), json!({"type": "string", "enum": names, "default": names.first()}));
    }
    model::Tool::new(tool.name, tool.description, Arc::new(schema)).with_annotations(annotations(offer, tool))
}

/// Clients use these to decide what needs the user's consent, so they state the most that a call can do.
fn annotations(offer: &Offer, tool: &Tool) -> ToolAnnotations {
    let mut effects = vec![tool.utmost];
    if tool.name == universal::NAME {
        effects.extend(registry::all().iter().filter(|tool| offer.has(tool, Way::Indirect)).map(|tool| tool.utmost));
    }
    if effects.iter().any(|effect| effect.operation.changes_sap()) {
        ToolAnnotations::new().read_only(false).destructive(effects.into_iter().any(replaces_something))
    } else if tool.is_local {
        // It may write a file.
        ToolAnnotations::new().read_only(false)
    } else {
        ToolAnnotations::new().read_only(true)
    }
}

/// In MCP, whatever does more than add is destructive.
fn replaces_something(effect: Effect) -> bool {
    let only_adds = matches!(effect.operation, Operation::Create | Operation::Lock);
    effect.destructive || (effect.operation.changes_sap() && !only_adds)
}
