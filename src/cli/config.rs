//! `vsp config`

mod client_entry;
mod show;

use std::path::PathBuf;

use clap::Subcommand;
use serde_json::json;

use super::terminal::Terminal;
use crate::config::edit;
use crate::error::{Code, Error, Result};
use crate::tools::{Verdict, registry};

const EXAMPLE: &str = include_str!("../../config.example.toml");

/// Show the settings, or write them for an MCP client
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp config show")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Write a config.toml that explains every preference
    #[command(after_help = "Example:\n  vsp config init")]
    Init {
        /// Where to write it [default: the user's config folder]
        file: Option<PathBuf>,
    },
    /// Show each setting and where it comes from, with secrets masked
    #[command(after_help = "Example:\n  vsp config show --json")]
    Show,
    /// Print the entry that makes an MCP client start vsp
    ///
    /// The entry carries the flags given here, such as -s, --read-only and --mode, and no password. It has --compact,
    /// unless --compact=false is given.
    #[command(after_help = "Example:\n  vsp config mcp claude-desktop --sandbox")]
    Mcp {
        #[arg(ignore_case = true)]
        client: client_entry::McpClient,
    },
    /// Switch single MCP tools on or off in .vsp.json
    #[command(subcommand, after_help = "Example:\n  vsp config tools disable RunQuery")]
    Tools(Tools),
    #[command(hide = true)]
    McpToVsp,
    #[command(hide = true)]
    VspToMcp,
}

#[derive(Subcommand)]
enum Tools {
    /// Show the tools that .vsp.json switches
    #[command(after_help = "Example:\n  vsp config tools list")]
    List,
    /// List a tool, whatever the mode
    #[command(after_help = "Example:\n  vsp config tools enable GetProgram")]
    Enable { tool: String },
    /// Hide a tool, whatever the mode
    #[command(after_help = "Example:\n  vsp config tools disable RunQuery")]
    Disable { tool: String },
    #[command(hide = true)]
    Init,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    match args.action {
        Action::Init { file } => init(file, terminal),
        Action::Show => show::run(terminal),
        Action::Mcp { client } => client_entry::print(client, terminal),
        Action::Tools(Tools::List) => {
            list_tools(terminal);
            Ok(())
        }
        Action::Tools(Tools::Enable { tool }) => switch_tool(&tool, true, terminal),
        Action::Tools(Tools::Disable { tool }) => switch_tool(&tool, false, terminal),
        Action::Tools(Tools::Init) => {
            Err(replaced("tools init", "Choose the tools with --mode, and single ones with `vsp config tools enable`."))
        }
        Action::McpToVsp => Err(replaced(
            "mcp-to-vsp",
            "Add each system with `vsp login NAME`, which keeps its password in the keyring.",
        )),
        Action::VspToMcp => Err(replaced("vsp-to-mcp", "`vsp config mcp claude-code -s NAME` prints the entry.")),
    }
    .map(|()| Verdict::Done)
}

fn replaced(command: &str, replacement: &str) -> Error {
    Error::invalid(format!("`vsp config {command}` exists only in the Go vsp")).hint(replacement)
}

fn init(file: Option<PathBuf>, terminal: &Terminal) -> Result<()> {
    let path = file.unwrap_or_else(|| terminal.settings.config_path.clone());
    if path.exists() {
        return Err(Error::new(Code::AlreadyExists, format!("{} exists already", path.display()))
            .hint("It was not touched. `vsp config init FILE` writes the example elsewhere."));
    }
    // Keys are commented out, so that the file does not freeze today's defaults.
    let is_key = |line: &str| !line.is_empty() && !line.starts_with(['#', '[']);
    let content: String =
        EXAMPLE.lines().map(|line| format!("{}{line}\n", if is_key(line) { "# " } else { "" })).collect();
    crate::text::write_atomically(&path, content.as_bytes())?;
    let message = format!("Wrote {}. `vsp login` adds a system.", path.display());
    say(terminal, &message, json!({"success": true, "file": path}));
    Ok(())
}

fn list_tools(terminal: &Terminal) {
    let tools = &terminal.settings.tools;
    let lines: Vec<_> = tools.iter().map(|(name, on)| format!("{} {name}", if *on { "on " } else { "off" })).collect();
    say(terminal, &lines.join("\n"), json!({"tools": tools}));
    terminal.screen.note("The other tools follow --mode; `vsp tools` lists them all.");
}

fn switch_tool(name: &str, on: bool, terminal: &Terminal) -> Result<()> {
    let name = registry::find(name)?.name;
    let file = edit::apply(terminal.settings.files()?, &[(vec!["tools", name], json!(on))])?;
    let message = format!("{name} is {} in {}.", if on { "on" } else { "off" }, file.display());
    say(terminal, &message, json!({"success": true, "file": file}));
    Ok(())
}

fn say(terminal: &Terminal, text: &str, json: serde_json::Value) {
    if terminal.wants_json() { terminal.screen.json(&json) } else { terminal.screen.text(text) }
}
