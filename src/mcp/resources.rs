//! Sources, rows and proposals as MCP resources. Reading one is a call of its tool, under the same rules.

use percent_encoding::percent_decode_str;
use rmcp::model::{ReadResourceResult, ResourceContents, ResourceTemplate};

use super::access::{CallRoute, ClientAccess};
use super::calls::McpCall;
use super::proposing::ServerTool;
use super::systems;
use crate::error::{Error, Result};
use crate::tools::{Arguments, registry};

const SCHEME: &str = "vsp://";

struct Template {
    name: &'static str,
    /// Each `{parameter}` is one of the tool's.
    path: &'static str,
    description: &'static str,
    tool: &'static str,
}

const TEMPLATES: &[Template] = &[
    Template {
        name: "source",
        path: "source/{object_type}/{name}",
        description: "An object's whole source, such as vsp://source/CLAS/ZCL_ORDER. Write a namespace's / as %2F.",
        tool: "GetSource",
    },
    Template {
        name: "class_include",
        path: "source/{object_type}/{name}/{include}",
        description: "A class's definitions, implementations, macros or testclasses.",
        tool: "GetSource",
    },
    Template {
        name: "table_rows",
        path: "rows/{table_name}",
        description: "The first rows of a table or CDS view.",
        tool: "GetTableContents",
    },
    Template {
        name: "proposal",
        path: "proposals/{proposal_id}",
        description: "The state of one of your proposals.",
        tool: "get_proposal",
    },
];

impl Template {
    fn is_offered(&self, access: &ClientAccess) -> bool {
        match ServerTool::find(self.tool) {
            Some(own) => own.allowed(access).is_ok(),
            None => registry::find(self.tool).is_ok_and(|tool| access.has(tool, CallRoute::Indirect)),
        }
    }

    fn arguments(&self, path: &str) -> Option<Arguments> {
        let (wanted, given): (Vec<_>, Vec<_>) = (self.path.split('/').collect(), path.split('/').collect());
        let parameter = |(name, value): (&&str, &&str)| {
            (name.trim_matches(['{', '}']).to_owned(), percent_decode_str(value).decode_utf8_lossy().into())
        };
        (wanted.len() == given.len() && wanted.first() == given.first())
            .then(|| wanted.iter().zip(&given).skip(1).map(parameter).collect())
    }
}

pub fn templates(access: &ClientAccess) -> Vec<ResourceTemplate> {
    let describe = |template: &Template| {
        let query =
            if access.systems.has_choice() && ServerTool::find(template.tool).is_none() { "{?system}" } else { "" };
        ResourceTemplate::new(format!("{SCHEME}{}{query}", template.path), template.name)
            .with_description(template.description)
    };
    TEMPLATES.iter().filter(|template| template.is_offered(access)).map(describe).collect()
}

pub async fn read(mcp_call: McpCall<'_>, uri: &str) -> Result<ReadResourceResult> {
    let (tool, arguments) = call_for(uri).ok_or_else(|| {
        Error::not_found("there is no such resource").hint("resources/templates/list shows the forms.")
    })?;
    let outcome = mcp_call.run(tool, arguments).await?;
    let is_source = outcome.json()["source"].is_string();
    let content = ResourceContents::text(outcome.output.text(), uri);
    Ok(ReadResourceResult::new(vec![content.with_mime_type(if is_source { "text/plain" } else { "application/json" })]))
}

fn call_for(uri: &str) -> Option<(&'static str, Arguments)> {
    let rest = uri.strip_prefix(SCHEME)?;
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (tool, mut arguments) =
        TEMPLATES.iter().find_map(|template| Some((template.tool, template.arguments(path)?)))?;
    for (name, value) in url::form_urlencoded::parse(query.as_bytes()) {
        arguments.insert((name == systems::PARAMETER).then_some(name)?.into(), value.into());
    }
    Some((tool, arguments))
}
