//! `vsp mcp replay`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cli::screen::{GREEN, RED, Screen};
use crate::cli::terminal::Terminal;
use crate::cli::{embedded_sandbox, stores};
use crate::config::preferences::Preferences;
use crate::config::{Options, Settings};
use crate::error::{Error, Result};
use crate::mcp::replay::{self, ScenarioResult};
use crate::sandbox;
use crate::text;
use crate::tools::{Toolbox, Verdict};

/// Check the HTTP mode's promises on a throw-away sandbox
///
/// Runs fixed scenarios under the guards of your flags and variables. It touches none of your systems, keys or
/// proposals, and exits with 1 if a scenario fails.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp mcp replay --output reports")]
pub struct Args {
    /// The folder to write mcp-replay.json to
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let folder =
        tempfile::tempdir().map_err(|cause| Error::file("create a folder in", &std::env::temp_dir(), cause))?;
    let settings = Arc::new(isolated(&terminal.settings, folder.path()));
    // Without the engine, so that the scenarios are the same on every computer.
    let system = embedded_sandbox::start(&settings, sandbox::Options::default()).await?;
    let stores = stores::in_folder(&settings, folder.path());
    let report = replay::run(Arc::new(Toolbox::new(settings, terminal.journal.clone(), Some(system))), stores).await?;
    if let Some(output) = args.output {
        text::write_atomically(
            &output.join("mcp-replay.json"),
            format!("{:#}\n", serde_json::json!(report)).as_bytes(),
        )?;
    }
    let screen = &terminal.screen;
    if terminal.wants_json() {
        screen.json(&report);
    } else {
        report.scenarios.iter().for_each(|scenario| print(screen, scenario));
        screen.line(format!("\nAdvisory score for the proposal flow: {} of 100", report.advisory_score));
        report.advice.iter().filter(|finding| !finding.passed).for_each(|finding| print(screen, finding));
    }
    Ok(if report.success { Verdict::Done } else { Verdict::No })
}

/// Settings that lead to no system, store or log of the user's.
fn isolated(settings: &Settings, folder: &Path) -> Settings {
    let mut isolated = settings.clone();
    let given = settings.options.given.clone();
    isolated.options = Options { sandbox: true, no_cache: true, no_journal: true, given, ..Options::default() };
    (isolated.preferences, isolated.config_path) = (Preferences::default(), folder.join("config.toml"));
    isolated.tools.clear();
    isolated
}

fn print(screen: &Screen, finding: &ScenarioResult) {
    match &finding.failure {
        None => screen.line(format!("{}  {}", screen.paint(GREEN, "pass"), finding.name)),
        Some(failure) => screen.line(format!("{}  {}: {failure}", screen.paint(RED, "FAIL"), finding.name)),
    }
}
