//! Common workflows as MCP prompts. A client gets one only if it is offered every tool in it.

use rmcp::model::{GetPromptResult, Prompt, PromptArgument, PromptMessage, Role};
use serde_json::Value;

use super::access::ClientAccess;
use super::guidance;
use super::scope::Scope;
use crate::error::{Error, Result};
use crate::tools::Arguments;

struct PromptTemplate {
    name: &'static str,
    description: &'static str,
    /// Each with its description. All are required.
    arguments: &'static [(&'static str, &'static str)],
    scope: Option<Scope>,
    /// Each step's tool, if it has one, and its text, in which `{}` is the tool.
    steps: &'static [(Option<&'static str>, &'static str)],
}

const OLD: (&str, &str) = ("old", "The text to replace");
const NEW: (&str, &str) = ("new", "The text to put in its place");

const TEMPLATES: &[PromptTemplate] = &[
    PromptTemplate {
        name: "find_and_replace",
        description: "Replace a piece of text in one object",
        arguments: &[("object", "The object's name, ADT URL or file name"), OLD, NEW],
        scope: None,
        steps: &[
            (Some("GrepObjects"), "Find `old` in `object` with {}. The pattern is a regex, so escape it."),
            (Some("EditSource"), "Replace it with {}. If it matches more than once, add context to old_string."),
            (None, "Report what the result says. After a syntax error nothing has changed."),
        ],
    },
    PromptTemplate {
        name: "read_cds_view",
        description: "Explain a CDS view and the tables behind it",
        arguments: &[("view", "The CDS view's name")],
        scope: None,
        steps: &[
            (Some("GetSource"), "Read `view` with {} and object_type=DDLS."),
            (Some("GetCDSDependencies"), "List what it selects from with {}."),
            (Some("GetTable"), "Read each table's definition with {}."),
            (None, "Explain what one row of the view is, and where each field comes from."),
        ],
    },
    PromptTemplate {
        name: "refactor_package",
        description: "Replace a piece of text throughout a package",
        arguments: &[("package", "The package, or a mask such as Z*"), OLD, NEW],
        scope: None,
        steps: &[
            (Some("GrepPackages"), "Find `old` in `package` with {}. The pattern is a regex, so escape it."),
            (None, "Show the hits, and name any object that could not be read."),
            (Some("EditSource"), "In each source with a hit, replace `old` by `new` with {} and replace_all=true."),
            (None, "Report each object's outcome. Stop at the first that fails."),
        ],
    },
    PromptTemplate {
        name: "explain_message",
        description: "Find the text of an error message and explain it",
        arguments: &[("message_class", "The message class"), ("number", "The message's number, such as 001")],
        scope: None,
        steps: &[
            (Some("GetSource"), "Read `message_class` with {} and object_type=MSAG."),
            (None, "Find `number` among its messages, and explain the text and each & placeholder."),
        ],
    },
    PromptTemplate {
        name: "review_request",
        description: "Review a transport request before its release",
        arguments: &[("transport", "The request's number")],
        scope: None,
        steps: &[
            (Some("DiffTransport"), "Read what `transport` changes with {}. After PARTIAL, read the further pages."),
            (Some("CheckTransport"), "Ask {} what would break on import."),
            (Some("RunUnitTests"), "Run its tests with {} and `transport`."),
            (None, "Report the faults in the changed lines, the findings and the test results, the worst first."),
            (None, "Name what was a guess, was not compared or could not be read. Change and release nothing."),
        ],
    },
    PromptTemplate {
        name: "change_with_confirmation",
        description: "Propose a change, and have a person confirm it",
        arguments: &[("change", "What should change")],
        scope: Some(Scope::Propose),
        steps: &[
            (None, "Read the code that `change` concerns. list_ai_tool_contracts names the tools that propose."),
            (
                None,
                "Propose the change. Set confirm_destructive=true only if the user asked to delete, release or run.",
            ),
            (None, "Show the user the diff and the proposalId, and say that SAP has not changed."),
            (None, "Stop. A person confirms with `vsp proposals approve`; no tool can."),
            (None, "Say that it is done only when get_proposal shows `applied`. After SOURCE_DRIFT, propose again."),
        ],
    },
];

impl PromptTemplate {
    /// The steps in this client's words; `None` if it cannot take them all.
    fn steps_for(&self, access: &ClientAccess) -> Option<Vec<String>> {
        let step = |(number, (tool, text)): (usize, &(Option<&str>, &str))| {
            let tool = tool.map_or(Some(String::new()), |tool| guidance::name_for(access, tool))?;
            Some(format!("{number}. {}", text.replace("{}", &tool)))
        };
        self.scope.is_none_or(|scope| access.client.has(scope)).then(|| (1..).zip(self.steps).map(step).collect())?
    }
}

pub fn list(access: &ClientAccess) -> Vec<Prompt> {
    let argument = |(name, text): &(&str, &str)| PromptArgument::new(*name).with_description(*text).with_required(true);
    let offered = TEMPLATES.iter().filter(|template| template.steps_for(access).is_some());
    offered
        .map(|flow| Prompt::new(flow.name, Some(flow.description), Some(flow.arguments.iter().map(argument).collect())))
        .collect()
}

pub fn get(access: &ClientAccess, name: &str, arguments: &Arguments) -> Result<GetPromptResult> {
    let named = TEMPLATES.iter().find(|template| template.name == name);
    let (template, steps) = named
        .and_then(|template| Some((template, template.steps_for(access)?)))
        .ok_or_else(|| Error::not_found("no prompt of that name is offered").hint("prompts/list names them."))?;
    let mut lines = vec![format!("{}.", template.description)];
    for (name, _) in template.arguments {
        let value = arguments.get(*name).filter(|value| !value.is_null());
        // As JSON, a value cannot pass for one of the steps.
        lines.push(format!(
            "{name} = {}",
            value.map(Value::to_string).ok_or_else(|| Error::invalid(format!("`{name}` is missing")))?
        ));
    }
    lines.extend(steps.into_iter().chain(guidance::how_to_call(access)));
    let message = PromptMessage::new_text(Role::User, lines.join("\n"));
    Ok(GetPromptResult::new(vec![message]).with_description(template.description))
}
