//! `vsp sandbox setup`

use serde_json::json;
use tokio_util::sync::CancellationToken;

use crate::cli::screen::Screen;
use crate::cli::signals;
use crate::cli::terminal::Terminal;
use crate::engine::installation::{self, Installation, Node, State};
use crate::engine::{self, setup};
use crate::error::{Error, Result};

const NEXT_STEP: &str = "Try `vsp --sandbox test --package '$ZDEMO'`, or `vsp test --offline` in a folder of ABAP.";

/// Install the engine, with which the sandbox checks and runs ABAP
///
/// Downloads abaplint and its transpiler with npm, at fixed versions, into vsp's data folder. It needs Node.js 22.15 or
/// later, on the PATH or in VSP_NODE. An installation that works is left as it is.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp sandbox setup")]
pub struct Args {
    /// Remove the engine instead
    #[arg(long)]
    remove: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<()> {
    let screen = &terminal.screen;
    let (result, text) = if args.remove {
        let removed = setup::remove()?;
        let text = if removed { "The engine is removed." } else { "The engine is not installed." };
        (json!({"success": true, "changed": removed}), text.to_owned())
    } else {
        let (Installation { folder, node }, changed) = ensure_installed(screen).await?;
        let (engine, folder) = (engine::versions(), folder.display().to_string());
        let state = if changed { "installed" } else { "already installed" };
        let text = format!("The engine is {state} in {folder}: {engine}, Node.js {}.\n{NEXT_STEP}", node.version);
        (json!({"success": true, "changed": changed, "engine": engine, "folder": folder, "node": node}), text)
    };
    screen.end_progress();
    if terminal.wants_json() {
        screen.json(&result);
    } else {
        screen.note_verbatim(&text);
    }
    Ok(())
}

/// The installation, and whether it is a new one.
async fn ensure_installed(screen: &Screen) -> Result<(Installation, bool)> {
    let (stop, requested) = (CancellationToken::new(), signals::stop_requested());
    let on_request = stop.clone();
    tokio::spawn(async move {
        requested.await;
        on_request.cancel();
    });
    let named = Node::named().map(|program| Node::at(&program)).transpose()?;
    let mut earlier = None;
    if let State::Ready(found) = installation::state()
        && named.as_ref().is_none_or(|node| node.path == found.node.path)
    {
        screen.step("Running a test with the installed engine");
        earlier = Node::at(&found.node.path).ok();
        match setup::try_out(found).await {
            _ if stop.is_cancelled() => return Err(Error::cancelled()),
            Ok(working) => return Ok((working, false)),
            Err(error) => screen.note_verbatim(&format!("It is installed anew, since {}", error.message)),
        }
    }
    let node = named.or(earlier).map_or_else(Node::find, Ok)?;
    Ok((setup::install(node, &stop, &|step| screen.step(step)).await?, true))
}
