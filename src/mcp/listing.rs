//! The answer to `tools/list`.

use std::sync::Arc;

use rmcp::model::{self, ToolAnnotations};
use serde_json::{Value, json};

use super::offer::{Offer, Way};
use super::proposing::{self, Own};
use super::{systems, tool_call};
use crate::policy::Operation;
use crate::tools::{Arguments, Effect, Tool, proposals, registry, schema_of, universal};

pub fn tools(offer: &Offer) -> Vec<model::Tool> {
    let offered = |way| registry::all().iter().filter(move |tool| offer.has(tool, way));
    let own = Own::ALL.into_iter().filter(|own| own.allowed(offer).is_ok());
    let direct = offered(Way::ByName).map(|tool| describe(offer, tool));
    direct
        .chain(offered(Way::Twin).map(|tool| describe_twin(offer, tool)))
        .chain(own.map(|own| describe_own(offer, own)))
        .chain(tool_call::lists_get_result(offer).then(|| describe_get_result(offer)))
        .collect()
}

fn describe(offer: &Offer, tool: &'static Tool) -> model::Tool {
    let schema = with_system(offer, tool.schema().clone());
    model::Tool::new(tool.name, tool.description, schema).with_annotations(annotations(offer, tool))
}

fn describe_twin(offer: &Offer, tool: &'static Tool) -> model::Tool {
    let description = format!("Propose {}; SAP changes only when a person approves. {}", tool.name, tool.description);
    model::Tool::new(proposals::twin_name(tool), description, with_system(offer, proposing::twin_schema(tool)))
        .with_annotations(only_stores())
}

fn describe_own(offer: &Offer, own: Own) -> model::Tool {
    let (schema, annotations) = match own {
        Own::Propose => (with_system(offer, own.schema()), only_stores()),
        Own::Contracts | Own::Status => (Arc::new(own.schema()), ToolAnnotations::new().read_only(true)),
    };
    model::Tool::new(own.name(), own.description(), schema).with_annotations(annotations)
}

fn describe_get_result(offer: &Offer) -> model::Tool {
    let schema = with_system(offer, schema_of::<tool_call::GetResultInput>());
    model::Tool::new(tool_call::GET_RESULT, tool_call::GET_RESULT_DESCRIPTION, schema)
        .with_annotations(ToolAnnotations::new().read_only(true))
}

fn only_stores() -> ToolAnnotations {
    ToolAnnotations::new().read_only(false).destructive(false)
}

fn with_system(offer: &Offer, mut schema: Arguments) -> Arc<Arguments> {
    if let (true, Some(Value::Object(properties))) = (offer.systems.has_choice(), schema.get_mut("properties")) {
        let names = offer.systems.names();
        properties
            .insert(systems::PARAMETER.into(), json!({"type": "string", "enum": names, "default": names.first()}));
    }
    Arc::new(schema)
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
