//! `vsp mcp replay`: fixed scenarios against a real HTTP server on a throw-away system. No model is involved.

mod scenarios;
mod test_server;

use std::sync::Arc;

use serde::Serialize;

use self::test_server::TestServer;
use super::stores::ServerStores;
use crate::error::Result;
use crate::tools::Toolbox;

/// It holds no key, address, source or reply.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReplayReport {
    pub success: bool,
    pub scenarios: Vec<ScenarioResult>,
    /// How well the server's words lead an agent to propose, from 0 to 100. It does not decide `success`.
    pub advisory_score: usize,
    pub advice: Vec<ScenarioResult>,
}

#[derive(Serialize)]
pub struct ScenarioResult {
    pub name: &'static str,
    pub passed: bool,
    /// The expectation that was not met, or an error's code.
    pub failure: Option<String>,
}

impl ScenarioResult {
    fn of(name: &'static str, outcome: test_server::Expected<()>) -> Self {
        Self { name, passed: outcome.is_ok(), failure: outcome.err() }
    }
}

/// The toolbox's system must be a fresh sandbox, and the stores must be empty.
pub async fn run(toolbox: Arc<Toolbox>, stores: ServerStores) -> Result<ReplayReport> {
    let server = TestServer::start(toolbox, stores).await?;
    let (advice, scenarios) = (scenarios::advice(&server).await, scenarios::all(&server).await);
    server.stop().await;
    Ok(ReplayReport {
        success: scenarios.iter().all(|scenario| scenario.passed),
        scenarios,
        advisory_score: 100 * advice.iter().filter(|finding| finding.passed).count() / advice.len(),
        advice,
    })
}
