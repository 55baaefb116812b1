//! `vsp apis`

use std::path::PathBuf;

use super::input::{self, number};
use super::paths::Paths;
use super::report::{ReportFile, api_sarif};
use super::screen::{DIM, RED, Screen, YELLOW};
use super::terminal::Terminal;
use crate::error::Result;
use crate::tools::navigate::apis::{self, Input, UsedApis};
use crate::tools::{Output, Verdict, compact};
use crate::workbench::apis::State;

/// List the SAP objects that packages use, with their release state
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  vsp apis --package ZSALES --release-file objectReleaseInfoLatest.json --sarif apis.sarif"
)]
#[command(group = clap::ArgGroup::new("subject").required(true).multiple(true).args(["package", "named"]))]
pub struct Args {
    /// The Go vsp's place for the package.
    #[arg(value_name = "PACKAGE", value_parser = input::package, hide = true)]
    named: Option<String>,
    /// A package or mask, with its subpackages; repeatable
    #[arg(long, value_name = "PACKAGE", value_parser = input::package)]
    package: Vec<String>,
    /// Leave out subpackages
    #[arg(long)]
    no_subpackages: bool,
    /// Take the states from a JSON list of github.com/SAP/abap-atc-cr-cv-s4hc, not from the system; repeatable
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    release_file: Vec<String>,
    /// Show every place of an object, not only the first
    #[arg(long)]
    all_places: bool,
    /// List only this many objects, the most used; all count for the exit code
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Write a SARIF report of the uses of what is not released
    #[arg(long, value_name = "FILE", conflicts_with = "top")]
    sarif: Option<PathBuf>,
    /// The checkout's sources, so that the report names files with their folders [default: src]
    #[arg(long, value_name = "DIR")]
    source_dir: Option<PathBuf>,
    /// The Go vsp's switch for what is always done.
    #[arg(long, hide = true)]
    with_release_state: bool,
}

pub async fn run(args: Args, terminal: &Terminal) -> Result<Verdict> {
    let input = Input {
        packages: args.named.into_iter().chain(args.package).collect(),
        include_subpackages: Some(!args.no_subpackages),
        release_files: args.release_file,
        max_places: Some(0),
        top: args.top.map(number),
    };
    let report = ReportFile { path: args.sarif.as_deref(), write: api_sarif::write };
    let render = |used: &UsedApis| print(&terminal.screen, used, if args.all_places { usize::MAX } else { 1 });
    Ok(report.run(terminal, args.source_dir.as_deref(), apis::tool(), input, render).await?.output.verdict())
}

/// A pipe gets five columns with tabs between them.
fn print(screen: &Screen, used: &UsedApis, max_places: usize) {
    let paths = Paths::shown_on(screen);
    let width = used.items.iter().map(|api| api.r#type.len() + 1 + api.name.len()).max().unwrap_or_default();
    for api in &used.items {
        let (object, state) = (format!("{} {}", api.r#type, api.name), apis::describe(api));
        let places = api.places.iter().take(max_places).map(|place| place.label(paths.of(&place.file)));
        let (successors, places) = (api.successors.join(", "), places.collect::<Vec<_>>().join(" "));
        if !screen.is_terminal() {
            screen.print(&compact::row([object, state, api.uses.to_string(), successors, places]));
            continue;
        }
        let state = match api.state {
            State::Released => screen.plain(&state).into(),
            State::Unknown | State::NotListed | State::Deprecated => screen.paint(YELLOW, &state),
            _ => screen.paint(RED, &state),
        };
        let successors =
            if successors.is_empty() { successors } else { format!(", use {}", screen.plain(&successors)) };
        let (object, places) = (screen.plain(&object), screen.paint(DIM, &places));
        screen.line(format!("{object:width$} {:5}  {state}{successors}  {places}", api.uses));
    }
    screen.note(&used.summary());
}
