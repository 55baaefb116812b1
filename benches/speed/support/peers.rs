//! Comparable tools. Each is measured when a variable holds its command, with blanks between the words.

use std::process::Command;

use super::{Home, Sandbox};

/// ARC-1's MCP server on stdio.
pub fn arc1(sandbox: &Sandbox, home: &Home) -> Option<Command> {
    peer("VSP_BENCH_ARC1", sandbox, home)
}

pub fn erpl(sandbox: &Sandbox, home: &Home, arguments: &[&str]) -> Option<Command> {
    let url = sandbox.field("url");
    let (host, port) = url.trim_start_matches("http://").split_once(':').unwrap();
    let mut command = peer("VSP_BENCH_ERPL", sandbox, home)?;
    command.envs([("SAP_HOST", host), ("SAP_PORT", port)]).args(arguments).args(["--host", host, "--port", port]);
    Some(command)
}

/// An older vsp.
pub fn before(sandbox: &Sandbox, home: &Home, arguments: &[&str]) -> Option<Command> {
    let mut command = peer("VSP_BENCH_BEFORE", sandbox, home)?;
    command.args(arguments);
    Some(command)
}

/// A Python that has saprfclib.
pub fn python(sandbox: &Sandbox, home: &Home) -> Option<Command> {
    peer("VSP_BENCH_SAPRFCLIB", sandbox, home)
}

fn peer(variable: &str, sandbox: &Sandbox, home: &Home) -> Option<Command> {
    let line = std::env::var(variable).ok()?;
    let mut words = line.split_whitespace();
    let mut command = sandbox.aim(home.program(words.next()?));
    command.args(words).envs([("DO_NOT_TRACK", "1"), ("DATAZOO_DISABLE_TELEMETRY", "1")]);
    Some(command)
}
