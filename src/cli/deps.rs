//! `vsp deps`

use super::screen::{BOLD, DIM, Screen};
use super::target;
use super::terminal::Terminal;
use crate::abap::kind::Kind;
use crate::error::{Error, Result};
use crate::tools::Verdict;
use crate::tools::navigate::cds::{self, Dependency, Level, Tree};

/// Draw the tables and views that a CDS view reads from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox deps ZDEMO_C_REVENUE --associations")]
pub struct Args {
    /// The view's name, perhaps after DDLS; or its ADT URL or file
    #[arg(value_name = "VIEW", required = true, num_args = 1..=2)]
    words: Vec<String>,
    /// Also show the targets of associations and compositions
    #[arg(long, alias = "with-associations")]
    associations: bool,
    /// Only what the view itself names
    #[arg(long)]
    direct: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let view = target::spelling_of(&args.words)?;
    view.refuse_method("this command")?;
    if view.kind.is_some_and(|kind| kind != Kind::DataDefinition) {
        return Err(
            Error::not_supported("deps draws only CDS views").hint("`vsp get --context` shows what ABAP code uses.")
        );
    }
    let tool = terminal.tool(cds::tool())?;
    let input = cds::Input {
        ddls_name: view.name,
        dependency_level: Some(if args.direct { Level::Unit } else { Level::Hierarchy }),
        with_associations: args.associations,
        context_package: None,
    };
    let screen = &terminal.screen;
    let render = |tree: &Tree| {
        screen.line(format!("{} {}", screen.paint(BOLD, &tree.name), screen.paint(DIM, &format!("({})", tree.r#type))));
        draw(screen, &tree.children, "");
    };
    tool.show(input, render).await
}

fn draw(screen: &Screen, nodes: &[Dependency], indent: &str) {
    for (index, node) in nodes.iter().enumerate() {
        let (branch, below) = if index + 1 == nodes.len() { ("└── ", "    ") } else { ("├── ", "│   ") };
        let mut facts = vec![&*node.r#type, &node.relation, if node.repeated { "see above" } else { "" }];
        facts.retain(|fact| !fact.is_empty());
        let facts = screen.paint(DIM, &format!("({})", facts.join(", ")));
        screen.line(format!("{indent}{branch}{} {facts}", screen.plain(&node.name)));
        draw(screen, &node.children, &format!("{indent}{below}"));
    }
}
