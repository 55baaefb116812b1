//! `vsp edit` without a passage: the source in the user's editor.

use std::io::IsTerminal;
use std::path::Path;

use tokio::process::Command;

use super::retry::Retry;
use crate::abap::hash::source_hash;
use crate::abap::kind::Create;
use crate::abap::object::Document;
use crate::abap::spelling::Spelling;
use crate::cli::changes::{WriteFlags, print_report};
use crate::cli::target;
use crate::cli::terminal::Terminal;
use crate::config::paths;
use crate::error::{Code, Error, Result};
use crate::store::{create_private, random_hex};
use crate::text;
use crate::tools::Verdict;
use crate::tools::read::source::{self as read, Content, Source, TextFormat};
use crate::tools::write::source::{self as write, Mode};

pub async fn edit(terminal: &Terminal, spelling: Spelling, hash: Option<String>, flags: WriteFlags) -> Result<Verdict> {
    if !std::io::stdin().is_terminal() {
        return Err(Error::invalid("--old and --new are missing, and without a terminal no editor can open")
            .hint("Give both, or replace the whole source with `vsp write`."));
    }
    // What can be refused is refused before anyone types.
    let (tool, write_options) = (terminal.tool(write::tool())?, flags.into_options()?);
    let method = spelling.method.clone();
    let (document, source) = read(terminal, spelling).await?;
    if hash.is_some_and(|hash| source.source_hash != Some(hash.trim().to_ascii_lowercase())) {
        return Err(Error::new(Code::SourceDrift, format!("{document} does not have the expected hash"))
            .hint("Leave out --expected-hash to edit what it holds now."));
    }
    let folder = paths::data_dir()?.join("edits").join(random_hex::<4>()?);
    let path = folder.join(document.file_name());
    create_private(&path).map_err(|cause| Error::file("create", &path, cause))?;
    text::write_atomically(&path, format!("{}\n", source.source.trim_end()).as_bytes())?;
    terminal.screen.note(&format!("Waiting for your editor to close {}", path.display()));

    let ended = run_editor(&path).await;
    let retry = Retry {
        given: &terminal.settings.options.given,
        document: &document,
        method: method.as_deref(),
        path: &path,
        hash: source.source_hash.as_deref().unwrap_or_default(),
        options: &write_options,
    };
    let retry = retry.advice();
    let keep = |error: Error| {
        let next = if error.code == Code::SourceDrift { "Edit the object again, and carry it over." } else { &retry };
        let hint = error.hint.iter().map(|hint| format!("{hint}\n")).collect::<String>();
        error.hint(format!("{hint}Your text is kept in {}\n{next}", path.display())).detail("keptFile", &path)
    };
    let edited = text::read(&path).map_err(keep)?;
    if source_hash(&edited) == source_hash(&source.source) || edited.trim().is_empty() {
        let _ = std::fs::remove_dir_all(&folder);
        let message = "The text is empty or as it was, so nothing was sent.";
        if ended.is_ok() && terminal.wants_json() {
            terminal.screen.json(&serde_json::json!({"success": true, "message": message, "objects": []}));
        }
        return ended.map(|()| terminal.screen.note(message)).map(|()| Verdict::Done);
    }
    ended.map_err(keep)?;
    let input = write::Input {
        object_type: document.object.kind.to_string(),
        name: document.object.name.clone(),
        source: edited,
        mode: Some(Mode::Update),
        package: None,
        description: None,
        parent: document.object.group.clone(),
        include: Some(document.key.to_string()),
        method,
        test_source: None,
        expected_source_hash: source.source_hash.clone(),
        timeout: None,
        file: None,
        write_options,
    };
    let outcome = tool.run(input).await.map_err(keep)?;
    let verdict = terminal.present(&outcome, || print_report(&terminal.screen, &outcome.output));
    if outcome.output.dry_run {
        terminal.screen.note(&format!("Your text is kept in {}\n{retry}", path.display()));
    } else {
        let _ = std::fs::remove_dir_all(&folder);
    }
    Ok(verdict)
}

/// The document that holds the text, which for a method may be an include.
async fn read(terminal: &Terminal, spelling: Spelling) -> Result<(Document, Source)> {
    let (kind, spelling) = target::with_kind(terminal, spelling).await?;
    let read_only = || Error::not_supported(format!("vsp cannot change a {kind}")).hint("Change it in SAP GUI.");
    if !kind.has_documents() || kind.spec().create == Create::ReadOnly {
        return Err(read_only());
    }
    let input = read::Input { format: Some(TextFormat::Aff), include_hash: true, ..read::Input::of(kind, spelling) };
    let Content::Source(source) = *terminal.tool(read::tool())?.run(input).await?.output else {
        return Err(read_only());
    };
    source.notes.iter().for_each(|note| terminal.screen.note(note));
    Ok((Document::from_url(&source.object_url)?, source))
}

/// As in git, the variable holds a command for the shell, and the path is no part of that command.
async fn run_editor(path: &Path) -> Result<()> {
    let named =
        ["VISUAL", "EDITOR"].iter().filter_map(|name| std::env::var(name).ok()).find(|it| !it.trim().is_empty());
    let editor = named.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.into());
    let failure = match shell(&editor, path).status().await {
        Ok(status) if status.success() => return Ok(()),
        Ok(status) => status.to_string(),
        Err(cause) => cause.to_string(),
    };
    Err(Error::config(format!("the editor `{editor}` failed ({failure}), so nothing was sent"))
        .hint("VISUAL or EDITOR names the editor, as in EDITOR='code --wait'."))
}

#[cfg(not(windows))]
fn shell(editor: &str, path: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{editor} \"$@\""), "sh"]).arg(path);
    command
}

#[cfg(windows)]
fn shell(editor: &str, path: &Path) -> Command {
    let mut command = Command::new("cmd");
    command.env("VSP_EDITED", path).raw_arg(format!("/S /C \"{editor} \"%VSP_EDITED%\"\""));
    command
}
