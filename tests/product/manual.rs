//! The README and docs/: their commands run, their links lead somewhere, and docs/tools.md is current.

use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::Value;

use crate::support::{assert_current, project, samples};

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(project().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|e| e == "md")).chain([project().join("README.md")]).collect()
}

fn read(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

/// The page's shell blocks, but for those that say why they cannot run here.
fn script(page: &str) -> String {
    let block = Regex::new(r"(?ms)^([^\n]*)\n\n?```(?:sh|bash)\n(.*?)^```$").unwrap();
    let is_excused = |before: &str| before == "<!-- needs a real system -->" || before.starts_with("<!-- not run: ");
    block.captures_iter(page).filter(|found| !is_excused(&found[1])).map(|found| found[2].to_owned()).collect()
}

#[test]
fn only_a_block_with_a_reason_is_left_out() {
    let page = "Try:\n\n```sh\na\n```\n\n<!-- needs a real system -->\n```sh\nb\n```\n\n<!-- note -->\n```sh\nc\n```\n";
    assert_eq!(script(page), "a\nc\n");
}

#[cfg(unix)]
#[test]
fn every_command_runs() {
    use crate::support::{Ran, Vsp};

    let binary = Path::new(env!("CARGO_BIN_EXE_vsp"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut failures = Vec::new();
    for page in pages() {
        let vsp = Vsp::new().env("PATH", &path);
        let script = vsp.write("../page.sh", script(&read(&page)));
        let ran = Ran::from(vsp.program("bash").args(["-exo", "pipefail"]).arg(script).output().unwrap());
        if ran.code != 0 {
            failures.push(format!("{}:\n{}", page.display(), ran.stderr));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let readme = read(&project().join("README.md"));
    for page in pages() {
        for found in link.captures_iter(&read(&page)) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has = |wanted: &str| read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            let leads_somewhere = target.exists() && found.get(2).is_none_or(|wanted| has(wanted.as_str()));
            assert!(leads_somewhere, "{} links to {}", page.display(), &found[0]);
        }
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(&format!("(docs/{name})")), "the README lacks {name}");
    }
}

fn parameter_rows(schema: &Value) -> String {
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let row = |(name, property): (&String, &Value)| {
        let choices = property["enum"].as_array().map(|all| all.iter().filter_map(Value::as_str).collect::<Vec<_>>());
        let kind = choices.map_or_else(|| property["type"].as_str().unwrap().to_owned(), |all| all.join(", "));
        let need = if required.contains(&name.as_str().into()) { " (required)" } else { "" };
        let meaning = property["description"].as_str().unwrap_or_default().replace('|', "\\|").replace('\n', " ");
        format!("| `{name}`{need} | {kind} | {} |\n", as_text(&meaning))
    };
    schema["properties"].as_object().into_iter().flatten().map(row).collect()
}

/// Keeps masks and placeholders from being read as Markdown.
fn as_text(description: &str) -> String {
    let escape = |(index, part): (usize, &str)| match index % 2 {
        0 => part.replace('*', "\\*").replace('<', "\\<"),
        _ => part.to_owned(),
    };
    description.split('`').enumerate().map(escape).collect::<Vec<_>>().join("`")
}

#[test]
fn the_tool_reference_is_current() {
    let tools = samples::tools();
    let mut page = String::from(
        "# Tools\n\n<!-- Generated from the registry: VSP_UPDATE=1 cargo test --test product manual -->\n\n\
         Each tool runs over MCP, as `vsp call TOOL JSON`, and as a workflow step. \
         `vsp tools TOOL` shows the same in the terminal.\n",
    );
    let modes = [
        ("focused", "Focused mode", "The default mode lists these."),
        ("expert", "Expert mode", "`--mode expert` lists these as well."),
        (
            "hyperfocused",
            "Hyperfocused mode",
            "`--mode hyperfocused` lists only this one, which reaches all others. The default mode lists it too.",
        ),
    ];
    for (mode, title, lead) in modes {
        page += &format!("\n## {title}\n\n{lead}\n");
        for tool in tools.iter().filter(|tool| tool["mode"] == mode) {
            let changes = if tool["changesSap"] == true { " *Can change SAP.*" } else { "" };
            let description = as_text(tool["description"].as_str().unwrap());
            page += &format!("\n### {}\n\n{description}{changes}\n", tool["name"].as_str().unwrap());
            let rows = parameter_rows(&tool["inputSchema"]);
            if !rows.is_empty() {
                page += &format!("\n| Parameter | Type | Meaning |\n|---|---|---|\n{rows}");
            }
        }
    }
    assert_current("docs/tools.md", &page);
}
