//! `vsp call` and `vsp tools`: any tool, whatever the mode.

use std::collections::HashSet;
use std::path::PathBuf;

use jsonc_parser::ast::{ObjectProp, Value as Node};
use serde_json::{Value, json};

use super::screen::Screen;
use super::terminal::Terminal;
use super::{nested, table};
use crate::config::file::parse_json;
use crate::error::{Code, Error, Result};
use crate::text::excerpt;
use crate::tools::{Tool, Verdict, registry, universal};

/// Run any tool with JSON arguments
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox call GetPackage '{\"package_name\": \"$ZDEMO\"}'")]
pub struct CallArgs {
    /// The tool's name; `vsp tools` lists them
    tool: String,
    /// Its arguments as a JSON object, or - to read them from standard input
    #[arg(value_name = "JSON")]
    arguments: Option<String>,
    /// Read the arguments from this file
    #[arg(short, long, conflicts_with = "arguments")]
    file: Option<PathBuf>,
}

/// List the tools, or explain one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp tools EditSource")]
pub struct ToolsArgs {
    /// The tool whose parameters to show
    tool: Option<String>,
}

pub async fn call(args: CallArgs, terminal: &Terminal) -> Result<Verdict> {
    // A script may pass a variable that is not set. That is harmless where nothing is changed.
    let only_reads = registry::find(&args.tool).is_ok_and(|tool| !tool.max_effect.operation.changes_sap());
    let inline = args.arguments.filter(|text| !(only_reads && ["", "null"].contains(&text.trim())));
    let arguments = json_input(terminal, inline, args.file)?;
    let outcome = terminal.toolbox.dispatch(&args.tool, arguments, terminal.caller()).await;
    terminal.screen.end_progress();
    let outcome = outcome?;
    Ok(terminal.present(&outcome, || print_result(&terminal.screen, &outcome.output.text())))
}

/// A result that is one line of JSON is unreadable on a terminal. A source that is JSON has several.
fn print_result(screen: &Screen, text: &str) {
    let value = (screen.is_terminal() && !text.contains('\n')).then(|| serde_json::from_str::<Value>(text).ok());
    match value.flatten().filter(|value| nested::line_of(value).is_none()) {
        Some(value) => nested::print_value(screen, &value, 0),
        None => screen.text(text),
    }
}

/// JSON from the command line, a file or standard input. Comments and trailing commas are allowed.
pub fn json_input(terminal: &Terminal, inline: Option<String>, file: Option<PathBuf>) -> Result<Value> {
    let (origin, text) = match (inline, file) {
        (_, Some(path)) => (path.display().to_string(), terminal.read_input(&path)?),
        (Some(text), _) if text == "-" => ("standard input".into(), terminal.read_input(text.as_ref())?),
        (Some(text), _) => ("the argument".into(), text),
        (None, None) => return Ok(Value::Null),
    };
    let parsed = parse_json(&text, origin.as_ref()).map_err(|error| {
        error.with_code(Code::InvalidInput).hint(
            "This must be JSON, with text in straight quotes and a backslash as \\\\. \
             If your shell eats the quotes, put it in a file and use --file.",
        )
    })?;
    if let Some(repeated) = parsed.as_ref().and_then(repeated_key) {
        let line = 1 + text[..repeated.range.start].matches('\n').count();
        let name = excerpt(repeated.name.as_str(), 40);
        return Err(Error::invalid(format!("{origin}, line {line}: {name} is given twice")).hint("Remove one."));
    }
    // Tools take `null` and `""` for "not given", and would run with their defaults.
    parsed.map(Value::from).filter(|value| !value.is_null() && value != "").ok_or_else(|| {
        Error::invalid(format!("{origin} holds no JSON object")).hint("To give no values on purpose, write {}.")
    })
}

/// A JSON parser would silently keep the last value.
fn repeated_key<'n, 'a>(node: &'n Node<'a>) -> Option<&'n ObjectProp<'a>> {
    match node {
        Node::Array(array) => array.elements.iter().find_map(repeated_key),
        Node::Object(object) => {
            let mut seen = HashSet::new();
            let repeated = object.properties.iter().find(|property| !seen.insert(property.name.as_str()));
            repeated.or_else(|| object.properties.iter().find_map(|property| repeated_key(&property.value)))
        }
        _ => None,
    }
}

pub fn list(args: ToolsArgs, terminal: &Terminal) -> Result<Verdict> {
    let screen = &terminal.screen;
    match (args.tool.as_deref().map(registry::find).transpose()?, terminal.wants_json()) {
        (Some(tool), true) => screen.json(&describe(tool)),
        (Some(tool), false) => screen.text(&universal::explain(tool)),
        (None, true) => screen.json(&json!({"items": registry::all().iter().map(describe).collect::<Vec<_>>()})),
        (None, false) => {
            let row = |tool: &Tool| {
                vec![
                    tool.name.into(),
                    mode(tool).into(),
                    tool.description.split_inclusive(". ").next().unwrap_or_default().trim().into(),
                ]
            };
            table::print(
                screen,
                &["TOOL", "MODE", "DESCRIPTION"],
                &registry::all().iter().map(row).collect::<Vec<_>>(),
            );
        }
    }
    Ok(Verdict::Done)
}

fn describe(tool: &Tool) -> Value {
    json!({
        "name": tool.name, "description": tool.description, "mode": mode(tool),
        "changesSap": tool.max_effect.operation.changes_sap(), "inputSchema": tool.schema(),
    })
}

fn mode(tool: &Tool) -> &'static str {
    match tool.name {
        universal::NAME => "hyperfocused",
        _ if tool.is_focused => "focused",
        _ => "expert",
    }
}
