//! `vsp lsp`

use std::io::IsTerminal;

use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;

/// Serve a working copy to an editor
///
/// A language server on standard input and output, which the editor starts. It offers SAP's syntax check and
/// abaplint's findings while you type, definitions, references, hover, symbols, completion and formatting. It never
/// changes anything in SAP.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp --sandbox lsp")]
pub struct Args {
    /// Editors pass this; there is no other transport
    #[arg(long)]
    stdio: bool,
}

pub async fn run(_: Args, terminal: &Terminal) -> Result<Verdict> {
    if std::io::stdin().is_terminal() {
        terminal
            .screen
            .note("Waiting for an editor's messages. Name `vsp lsp` in your editor's settings; Ctrl-C ends it.");
    }
    crate::lsp::serve(&terminal.toolbox, terminal.journal.clone()).await
}
