//! Linting texts that are in no folder, by the rules of the project around the working folder.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::PathBuf;

use super::config::{self, Config, read_all, real};
use super::linter::{Options, Size, with_engine};
use super::report::Report;
use crate::abap::kind::Kind;
use crate::abap::lexer::lex;
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object};
use crate::engine::Engine;
use crate::engine::lint::{Finding, Request, Texts};
use crate::error::Result;
use crate::text::with_lf;

/// abaplint expects files in a folder.
const FOLDER: &str = "src/";

/// Without a document, the text tells what it is.
pub async fn of_source(text: String, document: Option<Document>, options: Options) -> Result<Report> {
    with_engine(move |engine| {
        let mut report = Report::default();
        lint_text(engine, &text, document, &options, &mut report).map(|()| report)
    })
    .await
}

pub fn lint_text(
    engine: &Engine,
    text: &str,
    document: Option<Document>,
    options: &Options,
    report: &mut Report,
) -> Result<()> {
    let text = with_lf(text.trim_start_matches('\u{feff}'));
    let name = document.or_else(|| declared_in(&text)).map_or_else(|| "source.prog.abap".into(), |it| it.file_name());
    lint_named(engine, Texts::from([(name.clone(), text.into())]), &[name], options, report)
}

/// `texts` and `wanted` go by abapGit's file names, and so do the findings. The project's files stand in for the rest.
pub fn lint_named(
    engine: &Engine,
    texts: Texts,
    wanted: &[String],
    options: &Options,
    report: &mut Report,
) -> Result<()> {
    let found = options.working_folder.as_deref().map(|here| config::find(&real(here)?, options)).transpose()?;
    let config = found.flatten().map(Config::read).transpose()?;
    let mut size = Size::default();
    texts.values().try_for_each(|text| size.add(text))?;
    let mut dependencies = Texts::new();
    if let Some(config) = &config {
        let own = config.files(options)?;
        // Two files for one source would both count.
        let name = |path: &PathBuf| path.file_name().map(OsStr::to_ascii_lowercase);
        let names: HashSet<_> = own.iter().map(name).collect();
        let mut paths = config.dependencies(options, report)?;
        paths.retain(|path| !names.contains(&name(path)));
        dependencies = read_all(&[paths, own].concat(), options, &mut size, report)?;
    }
    let request = Request {
        config: None,
        max_line_length: options.max_line_length,
        files: texts.into_iter().map(|(name, text)| (format!("{FOLDER}{name}"), text)).collect(),
        dependencies,
        wanted: wanted.iter().map(|name| format!("{FOLDER}{name}")).collect(),
    };
    let findings = config::apply(engine, config.as_ref(), request, report)?;
    let without_folder = |it: Finding| Finding { path: it.path.replacen(FOLDER, "", 1), ..it };
    report.findings.extend(findings.into_iter().map(without_folder));
    Ok(())
}

/// The global class, the global interface or the program that a text begins with.
fn declared_in(text: &str) -> Option<Document> {
    let lexed = lex(text);
    let first = *lexed.statements().first()?;
    let is_global = (2..first.own.len()).any(|at| first.has(at, "PUBLIC") && !first.has(at - 1, "CREATE"));
    let kind = match first.get(0)?.text.to_ascii_uppercase().as_str() {
        "CLASS" if is_global => Kind::Class,
        "INTERFACE" if is_global => Kind::Interface,
        "REPORT" | "PROGRAM" => Kind::Program,
        _ => return None,
    };
    Some(Object::new(kind, ObjectName::new(first.get(1)?.text).ok()?).main())
}
