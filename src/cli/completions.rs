//! `vsp completions`

use clap_complete::Shell;

use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::Verdict;

/// Print the script that completes vsp's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp completions powershell | Out-String | Invoke-Expression")]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::documented(), "vsp", &mut script);
    terminal.screen.print(&String::from_utf8_lossy(&script));
    Ok(Verdict::Done)
}
