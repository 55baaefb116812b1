//! Linting texts that are in no folder, by the rules of the project around the working folder.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::PathBuf;

use super::config::{self, Config, key, object_of, read_all};
use super::linter::{Options, Size, with_engine};
use super::report::Report;
use crate::abap::kind::Kind;
use crate::abap::lexer::lex;
use crate::abap::name::ObjectName;
use crate::abap::object::{Document, Object};
use crate::engine::Engine;
use crate::engine::lint::{Request, Texts};
use crate::error::{Error, Result};
use crate::text::with_lf;
use crate::workbench::sync::working_copy::real;

/// abaplint expects files in a folder. A text lies in none, so no pattern for a folder is to exclude it.
const NO_FOLDER: &str = "~/";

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
    if lex(&text).statements().first().is_some_and(|first| first.starts_with(&["METHOD"])) {
        return Err(Error::invalid("a method alone cannot be linted").hint("Give the whole source that holds it."));
    }
    let name = document.or_else(|| declared_in(&text)).map_or_else(|| "source.prog.abap".into(), |it| it.file_name());
    lint_named(engine, NO_FOLDER, Texts::from([(name.clone(), text.into())]), &[name], options, report)
}

/// `texts` and `wanted` go by abapGit's file names, and so do the findings. The project's files stand in for the rest.
pub fn lint_named(
    engine: &Engine,
    folder: &str,
    mut texts: Texts,
    wanted: &[String],
    options: &Options,
    report: &mut Report,
) -> Result<()> {
    let found = options.working_folder.as_deref().map(|here| config::find(&real(here)?, options)).transpose()?;
    let config = found.flatten().map(|path| Config::read(path, options)).transpose()?;
    let mut size = Size::default();
    texts.values().try_for_each(|text| size.add(text))?;
    let mut dependencies = Texts::new();
    if let Some(config) = &config {
        let mut own = config.files(options)?;
        // The text would hide the whole object, so it gets that object's other files.
        if let ([only], 1) = (wanted, texts.len()) {
            let siblings: Vec<_> = own.extract_if(.., |path| object_of(&key(path)) == object_of(only)).collect();
            for (path, text) in read_all(&siblings, options, &mut size, report)? {
                texts.entry(path.rsplit('/').next().unwrap_or_default().to_lowercase()).or_insert(text);
            }
        }
        // Two files for one source would both count.
        let name = |path: &PathBuf| path.file_name().map(OsStr::to_ascii_lowercase);
        let names: HashSet<_> = own.iter().map(name).collect();
        let mut paths = config.dependencies(options, report)?;
        paths.retain(|path| !names.contains(&name(path)));
        dependencies = read_all(&[paths, own].concat(), options, &mut size, report)?;
    }
    remove_signatures(&mut texts);
    let request = Request {
        config: None,
        max_line_length: options.max_line_length,
        files: texts.into_iter().map(|(name, text)| (format!("{folder}{name}"), text)).collect(),
        dependencies,
        wanted: wanted.iter().map(|name| format!("{folder}{name}")).collect(),
    };
    config::apply(engine, config.as_ref(), request, |path| path.replacen(folder, "", 1), report)
}

/// abaplint cannot parse a function module's signature as ADT writes it. The lines keep their numbers.
pub fn remove_signatures(texts: &mut Texts) {
    for (_, text) in texts.iter_mut().filter(|(path, _)| path.contains(".fugr.") && path.ends_with(".abap")) {
        let lexed = lex(text);
        let Some(head) = lexed.statements().first().copied().filter(|it| it.starts_with(&["FUNCTION"])) else {
            continue;
        };
        if let [_, name, .., last] = head.own {
            let (start, end) = (name.range().end, last.range().end);
            let line_ends = "\n".repeat(text[start..end].matches('\n').count());
            *text = format!("{}{line_ends}{}", &text[..start], &text[end..]).into();
        }
    }
}

/// The global class, the global interface, the program or the CDS entity that a text begins with.
fn declared_in(text: &str) -> Option<Document> {
    let lexed = lex(text);
    let first = *lexed.statements().first()?;
    let is_global = (2..first.own.len()).any(|at| first.has(at, "PUBLIC") && !first.has(at - 1, "CREATE"));
    let kind = match first.get(0)?.text.to_ascii_uppercase().as_str() {
        "CLASS" if is_global => Kind::Class,
        "INTERFACE" if is_global => Kind::Interface,
        "REPORT" | "PROGRAM" => Kind::Program,
        word if word.starts_with('@') || (word == "DEFINE" && first.own.len() > 2) => {
            return Some(Object::new(Kind::DataDefinition, ObjectName::new("SOURCE").ok()?).main());
        }
        _ => return None,
    };
    Some(Object::new(kind, ObjectName::new(first.get(1)?.text).ok()?).main())
}
