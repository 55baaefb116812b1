//! `vsp systems`

use serde::Serialize;
use serde_json::json;

use super::table;
use super::terminal::Terminal;
use crate::config::system::{Password, System};
use crate::config::{Settings, keyring};
use crate::error::Result;
use crate::tools::Verdict;

/// List the configured systems
///
/// A star marks the one that commands use. SAP is not asked, and no password is read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vsp systems")]
pub struct Args {}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    name: String,
    is_default: bool,
    url: String,
    client: String,
    user: String,
    logon: String,
    read_only: bool,
    /// Why the entry cannot be used.
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<String>,
    /// For a password that is to come from the keyring: the variable that can give it instead.
    #[serde(skip)]
    variable: Option<String>,
}

impl Listed {
    fn new(name: &str, is_default: bool, system: Result<System>) -> Self {
        let named = Self { name: name.into(), is_default, ..Self::default() };
        match system {
            Ok(system) => Self {
                variable: match system.logon.password() {
                    Some(Password::Stored(stored)) => Some(stored.variable.clone()),
                    _ => None,
                },
                url: system.address().into(),
                client: system.client,
                user: system.user.unwrap_or_default(),
                logon: system.logon.describe(),
                read_only: system.guards.iter().any(|guards| guards.read_only),
                ..named
            },
            Err(error) => Self { problem: Some(error.message), ..named },
        }
    }

    fn row(&self) -> Vec<String> {
        let name = format!("{} {}", if self.is_default { "*" } else { " " }, self.name);
        let access = match (&self.problem, self.read_only) {
            (Some(_), _) => "unusable",
            (None, true) => "read-only",
            (None, false) => "",
        };
        vec![name, self.url.clone(), self.client.clone(), self.user.clone(), self.logon.clone(), access.into()]
    }
}

pub async fn run(_: Args, terminal: &Terminal) -> Result<Verdict> {
    let (settings, screen) = (&terminal.settings, &terminal.screen);
    let mut systems = list(settings)?;
    let file = settings.files()?.in_effect().map(|file| file.path.display().to_string());
    if terminal.wants_json() {
        screen.json(&json!({"file": file, "items": systems}));
    } else if systems.is_empty() {
        screen.note("No system is configured. `vsp login` adds one, and --sandbox needs none.");
    } else {
        let variables: Vec<_> = systems.iter().filter_map(|system| system.variable.clone()).collect();
        let absence = if variables.is_empty() { None } else { keyring::absence().await };
        if absence.is_some() && screen.is_terminal() {
            let lacking = systems.iter_mut().filter(|system| system.variable.is_some());
            lacking.for_each(|system| system.logon = "no password".into());
        }
        let rows: Vec<_> = systems.iter().map(Listed::row).collect();
        table::print(screen, &["  NAME", "URL", "CLIENT", "USER", "LOGON", "ACCESS"], &rows);
        systems.iter().filter_map(|system| system.problem.as_ref()).for_each(|problem| screen.note(problem));
        if let Some(absence) = absence {
            screen.note(&format!("No stored password can be read: {}. Set {}.", absence.message, variables.join(", ")));
        }
        file.iter().for_each(|file| screen.note(&format!("The entries are in {file}.")));
    }
    Ok(Verdict::Done)
}

fn list(settings: &Settings) -> Result<Vec<Listed>> {
    let chosen = settings.choose(None).ok();
    let of_variables = chosen.iter().filter(|chosen| chosen.entry.is_none());
    let mut systems: Vec<_> =
        of_variables.map(|chosen| Listed::new(chosen.name(), true, settings.system(None))).collect();
    for name in settings.system_names()? {
        let is_default = chosen.as_ref().and_then(|chosen| chosen.entry).is_some_and(|entry| entry.name == name);
        systems.push(Listed::new(&name, is_default, settings.system(Some(&name))));
    }
    Ok(systems)
}
