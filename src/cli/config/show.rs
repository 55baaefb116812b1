//! `vsp config show`

use serde_json::{Value, json};

use crate::cli::table;
use crate::cli::terminal::Terminal;
use crate::config::choice::SystemChoice;
use crate::config::keys::{self, KeyGroup};
use crate::config::layer::Setting;
use crate::config::system::System;
use crate::config::{Settings, paths};
use crate::error::Result;

pub fn run(terminal: &Terminal) -> Result<()> {
    let (settings, screen) = (&terminal.settings, &terminal.screen);
    let systems_file = settings.files()?.in_effect().map(|file| file.path.display().to_string());
    let choice = settings.choose(None).ok().filter(|_| !settings.options.sandbox);
    let bench = terminal.toolbox.bench(None);
    let system = bench.as_ref().ok().map(|bench| &*bench.system);
    let given = in_effect(settings, choice.as_ref());
    let problem = bench.as_ref().err().map(|error| &error.message);
    let (data_folder, cache_folder) = (paths::data_dir().ok(), paths::cache_dir().ok());
    if terminal.wants_json() {
        let describe = |s: &&Setting| json!({"name": s.key.name, "value": s.shown(), "origin": s.origin});
        screen.json(&json!({
            "system": system.map(summary),
            "problem": problem,
            "systemsFile": systems_file,
            "configFile": settings.config_path,
            "dataFolder": data_folder,
            "cacheFolder": cache_folder,
            "settings": given.iter().map(describe).collect::<Vec<_>>(),
            "preferences": settings.preferences,
        }));
        return Ok(());
    }
    if let Some(system) = system {
        let System { name, client, language, logon, .. } = system;
        screen.text(&format!("System:      {name}, {}, client {client}, language {language}", system.address()));
        screen.text(&format!("Logon:       {}", logon.describe()));
        let places: Vec<&str> = system.guards.iter().map(|guards| guards.origin.as_str()).collect();
        screen.text(&format!("Guards from: {}", if places.is_empty() { "nowhere".into() } else { places.join("; ") }));
    }
    screen.text(&format!("Systems:     {}", systems_file.as_deref().unwrap_or("no .vsp.json")));
    let absent = if settings.config_path.exists() { "" } else { " (does not exist)" };
    screen.text(&format!("Preferences: {}{absent}", settings.config_path.display()));
    for (title, folder) in [("Data:", data_folder), ("Cache:", cache_folder)] {
        screen.text(&format!("{title:13}{}", folder.map_or("none".into(), |folder| folder.display().to_string())));
    }
    screen.line("");
    let row = |setting: &&Setting| [setting.key.name, setting.shown(), &setting.origin].map(String::from).into();
    let mut rows: Vec<Vec<String>> = given.iter().map(row).collect();
    rows.extend(preference_rows(&json!(settings.preferences)));
    table::print(screen, &["SETTING", "VALUE", "FROM"], &rows);
    problem.iter().for_each(|problem| screen.note(problem));
    Ok(())
}

fn summary(system: &System) -> Value {
    json!({
        "name": system.name,
        "url": system.address(),
        "client": system.client,
        "language": system.language,
        "user": system.user,
        "logon": system.logon.describe(),
        "guardsFrom": system.guards.iter().map(|guards| &guards.origin).collect::<Vec<_>>(),
    })
}

/// The winning value of each setting, and every guard, since those add up.
fn in_effect<'a>(settings: &'a Settings, choice: Option<&'a SystemChoice>) -> Vec<&'a Setting> {
    let given = &settings.options.given;
    let of_entry = choice.and_then(|choice| choice.entry).map(|entry| &entry.layer);
    let values = |key: &&keys::Key| -> Vec<&'a Setting> {
        match (key.group, choice) {
            (KeyGroup::Guard, _) => given.0.iter().chain(of_entry).filter_map(|layer| layer.get(key)).collect(),
            (KeyGroup::Connection | KeyGroup::Rfc, Some(choice)) => choice.layers.get(key).into_iter().collect(),
            (KeyGroup::GoOnly, _) => Vec::new(),
            _ => given.get(key).into_iter().collect(),
        }
    };
    keys::ALL.iter().filter(|key| key.name != keys::JSON.name).flat_map(values).collect()
}

fn preference_rows(preferences: &Value) -> Vec<Vec<String>> {
    let sections = preferences.as_object().into_iter().flatten();
    let keys =
        sections.flat_map(|(section, keys)| keys.as_object().into_iter().flatten().map(move |key| (section, key)));
    keys.map(|(section, (key, value))| vec![format!("{section}.{key}"), value.to_string(), "preferences".into()])
        .collect()
}
