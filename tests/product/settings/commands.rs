//! `vsp systems` and `vsp config`, and the pages that document the settings.

use serde_json::{Value, json};

use super::{one_entry, system, with_home_file};
use crate::support::{Mcp, Vsp, project};

fn project_file(name: &str) -> String {
    std::fs::read_to_string(project().join(name)).unwrap()
}

#[test]
fn no_listing_shows_a_secret_or_asks_sap() {
    let sap = system();
    let entry = json!({
        "url": sap.url, "user": "anna", "password": "marker", "rfc_password": "marker",
        "rfc_router": "/H/localhost/W/marker",
    });
    let by_cookie = sap.vsp().flags(&["--cookie-string", "a=marker"]);
    for vsp in [with_home_file(one_entry(entry)), sap.vsp(), by_cookie] {
        for command in ["systems", "systems --json", "config show", "config show --json", "config mcp cursor"] {
            let ran = vsp.run(&command.split(' ').collect::<Vec<_>>()).ok();
            assert!(!ran.stdout.is_empty() && !format!("{ran:?}").contains("marker"), "{ran:#?}");
        }
    }
    assert!(sap.requests().is_empty());
}

#[test]
fn show_tells_where_each_value_comes_from() {
    let vsp = with_home_file(one_entry(json!({"url": system().url, "user": "anna"})));
    vsp.write(".env", "\nSAP_READ_ONLY=1");
    let ran = vsp.run(&["config", "show", "--client", "200"]).ok();
    ran.says("client 200").says("--client").says(".vsp.json, line 6").says("SAP_READ_ONLY (.env, line 2)");
}

#[test]
fn show_names_the_folders_of_stored_data() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    vsp.run(&["grep", "REPORT", "--package", "$ZDEMO"]).ok();
    vsp.run(&["edit", "PROG", "ZDEMO_HELLO", "--old", "Hello,", "--new", "Hi,"]).ok();
    let shown = vsp.run(&["config", "show", "--json"]).ok().json();
    for (field, store) in [("dataFolder", "journal.db"), ("cacheFolder", "mirror.db")] {
        let folder = shown[field].as_str().unwrap();
        assert!(std::path::Path::new(folder).join(store).exists(), "{store} is not in {folder}");
        vsp.run(&["config", "show"]).ok().says(folder);
    }
}

#[test]
fn a_broken_entry_does_not_hide_the_others() {
    let systems = json!({"systems": {"a": {"url": "sap:8000", "user": "u"}, "b": {"url": system().url, "user": "u"}}});
    let listed = with_home_file(systems.to_string()).run(&["systems", "--json"]).ok().json();
    assert!(listed["items"][0]["problem"].as_str().unwrap().contains("must start with https://"));
    assert_eq!(listed["items"][1]["logon"], "password from the keyring");
}

#[test]
fn each_clients_entry_starts_a_server_with_the_same_guards() {
    let vsp = with_home_file(one_entry(json!({"url": system().url, "user": "anna"})));
    for (client, section) in [
        ("claude-desktop", "mcpServers"),
        ("claude-code", "mcpServers"),
        ("vscode", "servers"),
        ("cursor", "mcpServers"),
    ] {
        let printed =
            vsp.env("SAP_BLOCK_FREE_SQL", "1").run(&["config", "mcp", client, "--mode", "expert"]).ok().json();
        let entry = &printed[section]["vsp-dev"];
        assert!(std::path::Path::new(entry["command"].as_str().unwrap()).is_file());
        let arguments: Vec<&str> = entry["args"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let tools = Mcp::start(&vsp, &arguments).tool_names();
        assert!(tools.contains(&"GetProgram".into()) && !tools.contains(&"RunQuery".into()), "{tools:?}");
    }
}

#[test]
fn a_clients_entry_never_drops_a_guard() {
    let vsp = Vsp::new().env("SAP_READ_ONLY", "true");
    vsp.run(&["config", "mcp", "cursor", "--sandbox", "--read-only=false"]).fails("CONFIG").says("SAP_READ_ONLY");
}

#[test]
fn tools_are_switched_in_the_file_and_gos_other_commands_name_their_successor() {
    let vsp = Vsp::new();
    vsp.run(&["config", "tools", "disable", "runquery"]).ok();
    vsp.run(&["config", "tools", "enable", "GetProgram"]).ok();
    vsp.run(&["config", "tools", "list"]).ok().says("off RunQuery");
    let tools = vsp.mcp().tool_names();
    assert!(tools.contains(&"GetProgram".into()) && !tools.contains(&"RunQuery".into()));
    vsp.run(&["config", "mcp-to-vsp"]).exits(2).says("vsp login");
    vsp.run(&["config", "vsp-to-mcp"]).exits(2).says("vsp config mcp");
}

#[test]
fn init_changes_no_preference_and_overwrites_nothing() {
    let vsp = Vsp::new();
    let preferences = || vsp.run(&["config", "show", "--json"]).ok().json()["preferences"].take();
    let defaults = preferences();
    vsp.run(&["config", "init"]).ok();
    assert!(vsp.home().join("config/config.toml").exists());
    assert_eq!(preferences(), defaults);
    vsp.configure("[connection]\nconcurrency = 3").run(&["config", "init"]).fails("ALREADY_EXISTS");
    assert_eq!(preferences()["connection"]["concurrency"], 3);
}

#[test]
fn the_example_explains_every_preference_and_shows_its_default() {
    let example = project_file("config.example.toml");
    let preferences = |vsp: Vsp| vsp.run(&["config", "show", "--json"]).ok().json()["preferences"].take();
    let defaults = preferences(Vsp::new());
    assert_eq!(preferences(Vsp::new().configure(&example)), defaults);
    for (section, keys) in defaults.as_object().unwrap() {
        let (_, text) = example.split_once(&format!("\n[{section}]\n")).unwrap_or_else(|| panic!("no [{section}]"));
        let lines: Vec<&str> = text.lines().take_while(|line| !line.starts_with('[')).collect();
        for key in keys.as_object().unwrap().keys() {
            let sets = |line: &str| line.trim_start_matches("# ").starts_with(&format!("{key} = "));
            let is_explained = lines.windows(2).any(|pair| pair[0].starts_with('#') && sets(pair[1]));
            let is_table = example.contains(&format!("[{section}.{key}"));
            assert!(is_explained || is_table, "config.example.toml does not explain {section}.{key}");
        }
    }
}

#[test]
fn the_manual_names_every_general_flag() {
    let (help, manual) = (Vsp::new().run(&["--help"]).ok().stdout, project_file("docs/configuration.md"));
    let flag = regex::Regex::new(r"(?m)^ +(?:-\w, )?(--[a-z-]+)").unwrap();
    let flags: Vec<&str> = flag.captures_iter(&help).map(|found| found.get(1).unwrap().as_str()).collect();
    assert!(flags.contains(&"--url"));
    for flag in flags.iter().filter(|flag| !["--help", "--version"].contains(flag)) {
        assert!(manual.contains(&format!("`{flag}")), "docs/configuration.md lacks {flag}");
    }
}
