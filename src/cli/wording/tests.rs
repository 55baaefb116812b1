use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::*;
use crate::cli::Cli;

/// Their messages reach only `vsp call`, workflows and MCP.
const FILES_WITHOUT_COMMAND: [&str; 9] = [
    "tools/universal.rs",
    "tools/write/apply.rs",
    "tools/write/lock.rs",
    "tools/write/rename_object.rs",
    "tools/write/granular.rs",
    "tools/rfc/input.rs",
    "tools/arguments.rs",
    "tools/schema.rs",
    "workbench/change/held.rs",
];
/// No command passes these, or fills them so that they cannot be at fault.
const PARAMETERS_WITHOUT_FLAG: &str =
    "context_package include_subpackages max_deps object_name object_type object_url object_urls sql_query test_source";

fn wording(path: &str, typed: &[&str]) -> Wording {
    Wording::of::<Cli>(path, &typed.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap()
}

fn rust_files(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The sentences in the string literals of the layers that commands call, without the tools' descriptions.
fn messages() -> Vec<(String, String)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let literal = Regex::new(r##"(?s)//[^\n]*|'\\?"'|r#".*?"#|"((?:[^"\\]|\\.)*)""##).unwrap();
    let description = Regex::new(r#"(description =|objects =|Tool::\w+\(\s*"\w+",)\s*$"#).unwrap();
    let filler = Regex::new(r"\\\n\s*|\{[^{}]*\}").unwrap();
    let mut messages = Vec::new();
    for path in ["abap", "adt", "policy", "rfc", "tools", "workbench"].iter().flat_map(|it| rust_files(source.join(it)))
    {
        let name = path.strip_prefix(&source).unwrap().to_string_lossy().replace('\\', "/");
        if name.contains("tests") || FILES_WITHOUT_COMMAND.contains(&name.as_str()) {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for found in literal.captures_iter(text).filter_map(|found| found.get(1)) {
            let before = &text[text.floor_char_boundary(found.start().saturating_sub(120))..found.start() - 1];
            if found.as_str().contains(' ') && !description.is_match(before) {
                let spaced = found.as_str().replace(".{", ". {");
                let filled = filler.replace_all(&spaced, |it: &Captures| if &it[0][..1] == "{" { "1" } else { "" });
                messages.push((name.clone(), filled.into_owned()));
            }
        }
    }
    messages
}

fn commands(command: &clap::Command) -> Vec<clap::Command> {
    command.get_subcommands().flat_map(commands).chain([command.clone()]).collect()
}

#[test]
fn no_message_keeps_a_tools_name_or_a_parameters() {
    let parameters = registry::all().iter().flat_map(|tool| tool.schema()["properties"].as_object().unwrap().keys());
    let is_checked = |name: &&str| !PARAMETERS_WITHOUT_FLAG.split(' ').any(|known| known == *name);
    let names = parameters.map(String::as_str).chain(registry::all().iter().map(|tool| tool.name));
    let is_no_english = |name: &&str| name.contains('_') || Regex::new("[a-z][A-Z]").unwrap().is_match(name);
    let names: BTreeSet<_> = names.filter(is_checked).collect();
    let names: Vec<_> = names.into_iter().filter(is_no_english).collect();
    let leak = Regex::new(&format!(r"(vsp call )?\b({}|[Tt]he op|with op)\b", names.join("|"))).unwrap();
    let leaks = |text: &str| leak.captures_iter(text).any(|found| found.get(1).is_none());
    let wordings: Vec<_> =
        commands(&Cli::command()).into_iter().map(|command| Wording { command, typed: Vec::new() }).collect();

    let suspects: Vec<_> = messages().into_iter().filter(|(_, message)| leaks(message)).collect();
    assert!(suspects.len() > 30, "{suspects:#?}");
    let is_left = |(_, message): &&(String, String)| wordings.iter().all(|wording| leaks(&wording.text(message)));
    let left: Vec<_> = suspects.iter().filter(is_left).collect();
    assert!(left.is_empty(), "put a parameter in backticks, or add to cli/wording/vocabulary.rs: {left:#?}");
}

#[test]
fn the_vocabulary_names_only_what_exists() {
    let messages = messages();
    for (tool, command) in COMMANDS {
        assert_eq!(registry::find(tool).unwrap().name, *tool);
        assert!(Wording::of::<Cli>(command, &[]).is_some(), "{command}");
    }
    for (phrase, _) in PHRASES {
        assert!(messages.iter().any(|(_, message)| message.contains(phrase)), "no message has {phrase:?}");
    }
}

#[test]
fn a_parameter_becomes_the_running_commands_own_flag() {
    let message = "`date_from` is after `date_to`; give `force`.";
    assert_eq!(wording("dumps", &[]).text(message), "--since is after --until; give `force`.");
    assert_eq!(wording("edit", &[]).text(message), "`date_from` is after `date_to`; give --force.");
    assert_eq!(
        wording("get", &[]).text("Use GetRevisionSource, or GetSource."),
        "Use `vsp call GetRevisionSource`, or `vsp get`."
    );
}

#[test]
fn other_peoples_text_stays_as_it_is() {
    let edit = wording("edit", &["GetPackage"]);
    for text in [
        r#"Line 3 is like its start: "x = `force`. \" old_string not found, GetSource ". Copy it."#,
        "2 errors:\n  line 4: GetSource is unknown, and so is `force`",
        "cannot read src/GetSource or GetSource.txt or ZGetSource or 'GetSource '",
        "GetPackage is not a type",
    ] {
        assert_eq!(edit.text(text), text);
    }
    let of_sap = edit.error(Error::invalid("GetSource says `force`").answered(400).hint("Give `force`."));
    assert_eq!((of_sap.message.as_str(), of_sap.hint.as_deref()), ("GetSource says `force`", Some("Give --force.")));
}
