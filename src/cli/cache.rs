//! `vsp cache`

use serde_json::json;

use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;
use crate::workbench::local_files;

/// Manage the local copy of source that makes grep fast
///
/// SAP confirms every copy before it is used, so clearing is never needed for a current result.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp cache clear")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Remove the copies of all systems, and forget which services they lack
    #[command(after_help = "Example:\n  vsp cache clear")]
    Clear,
}

pub async fn run(Args { action: Action::Clear }: Args, terminal: &Terminal) -> Result<Verdict> {
    let (path, freed) = local_files::clear_caches().await?;
    let path = path.display().to_string();
    if terminal.wants_json() {
        terminal.screen.json(&json!({"success": true, "path": path, "freedBytes": freed}));
    } else {
        terminal.screen.note(&format!("Cleared {path}, which freed {:.1} MiB.", freed as f64 / f64::from(1 << 20)));
    }
    Ok(Verdict::Done)
}
