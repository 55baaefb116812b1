//! `vsp callers` and `vsp callees`

use super::input::number;
use super::paths::Paths;
use super::screen::{BOLD, DIM, MAGENTA, Screen, YELLOW};
use super::target;
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::navigate::calls::{self, CallTree, GraphInput, Input};
use crate::tools::{Output, Verdict};
use crate::workbench::calls::{Direction, Node};

/// Draw who calls a method, class, interface, function module or program
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox callers 'ZIF_DEMO_PRICING=>NET_PRICE' --depth 2")]
pub struct CallersArgs {
    #[command(flatten)]
    flags: Flags,
}

/// Draw what a method, class, function module or program calls
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox callees 'ZCL_DEMO_ORDER=>TOTAL' --format mermaid")]
pub struct CalleesArgs {
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
struct Flags {
    /// The object in any spelling, and perhaps a method or form in it; or ZCL_A=>METHOD
    #[arg(required = true, value_name = "OBJECT")]
    words: Vec<String>,
    #[command(flatten)]
    part: target::PartFlags,
    /// How many levels of calls to follow [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    depth: Option<u16>,
    /// The most nodes [default: 2000]
    #[arg(long, value_name = "N")]
    max: Option<usize>,
    /// How to print the tree
    #[arg(long, value_enum, ignore_case = true, default_value = "tree")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Tree,
    Json,
    Mermaid,
}

pub async fn callers(args: CallersArgs, terminal: &Terminal) -> Result<Verdict> {
    run(args.flags, Direction::Callers, terminal).await
}

pub async fn callees(args: CalleesArgs, terminal: &Terminal) -> Result<Verdict> {
    run(args.flags, Direction::Callees, terminal).await
}

async fn run(flags: Flags, direction: Direction, terminal: &Terminal) -> Result<Verdict> {
    let tool = terminal.tool(calls::tool())?;
    let (mut spelling, method) = target::with_symbol(&flags.words, &flags.part)?;
    spelling.method.clone_from(&method);
    let url = target::document(terminal, &spelling).await?.object_url();
    let position = flags.words.last().and_then(|word| word.find("#start=").map(|at| &word[at..]));
    let input = GraphInput {
        tree: Input {
            object_uri: url + &method.map_or(position.unwrap_or_default().into(), |method| format!("=>{method}")),
            max_depth: flags.depth.map(Into::into),
            max_results: flags.max.map(number),
        },
        direction: Some(direction),
        format: (flags.format == Format::Mermaid).then_some(calls::Format::Mermaid),
    };
    let (outcome, screen) = (tool.run(input).await?, &terminal.screen);
    if flags.format == Format::Json {
        screen.json(&outcome.json());
        return Ok(outcome.output.verdict());
    }
    Ok(terminal.present(&outcome, || match &*outcome.output {
        CallTree { mermaid: Some(chart), .. } => screen.text(chart),
        CallTree { root, .. } => draw(screen, &Paths::shown_on(screen), root, ["", ""]),
    }))
}

/// `indents` are that of the node's own line, and that of the lines below it.
fn draw(screen: &Screen, paths: &Paths, node: &Node, indents: [&str; 2]) {
    let [own, below] = indents;
    let name = if own.is_empty() { screen.paint(BOLD, &node.name) } else { screen.plain(&node.name).into() };
    let place = screen.paint(MAGENTA, &calls::place(node, node.file.as_deref().map(|file| paths.of(file))));
    let marks = screen.paint(if node.gap.is_some() { YELLOW } else { DIM }, &calls::marks(node));
    screen.line(format!("{own}{name}{place}{marks}"));
    for (index, child) in node.children.iter().enumerate() {
        let branches = if index + 1 == node.children.len() { ["└── ", "    "] } else { ["├── ", "│   "] };
        let [own, rest] = branches.map(|branch| format!("{below}{branch}"));
        draw(screen, paths, child, [&own, &rest]);
    }
}
