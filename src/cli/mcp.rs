//! `vsp mcp`: serve the tools to AI agents.

use tokio_util::sync::CancellationToken;

use super::signals;
use super::terminal::Terminal;
use crate::error::{Code, Result};
use crate::mcp;
use crate::tools::Verdict;

/// Serve the tools to an AI agent over MCP
#[derive(Default, clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox mcp --mode expert")]
pub struct Args {}

pub async fn run(_: Args, terminal: &Terminal) -> Result<Verdict> {
    mcp::stdio::serve(terminal.toolbox.clone(), stop_on_signal(terminal)).await?;
    Ok(Verdict::Done)
}

/// The first signal asks for an orderly end, and the second does not wait for it.
fn stop_on_signal(terminal: &Terminal) -> CancellationToken {
    let (stop, signal, screen) = (CancellationToken::new(), signals::stop_requested(), terminal.screen.clone());
    let stopping = stop.clone();
    tokio::spawn(async move {
        signal.await;
        let again = signals::stop_requested();
        stopping.cancel();
        again.await;
        screen.note("Stopped without cleaning up. Check `vsp history`, and SM12 for locks.");
        std::process::exit(Code::Cancelled.exit_code().into());
    });
    stop
}
