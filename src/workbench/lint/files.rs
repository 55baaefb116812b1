//! Linting files and folders, each with its project around it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::config::{self, Config, has_object_name, key, object_of, read_all};
use super::linter::{Options, Size, with_engine};
use super::report::{Report, some_of};
use super::{glob, source};
use crate::abap::files::XmlFile;
use crate::abap::object::Document;
use crate::engine::Engine;
use crate::engine::lint::Request;
use crate::error::{Error, Result};
use crate::text;
use crate::workbench::sync::working_copy::{self, real};

/// What files are judged together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Project {
    config: Option<PathBuf>,
    /// The working copy.
    root: Option<PathBuf>,
}

/// No path stands for the project around the working folder.
pub async fn of_files(paths: Vec<PathBuf>, options: Options) -> Result<Report> {
    with_engine(move |engine| {
        let mut report = Report::default();
        let mut projects: BTreeMap<_, Vec<_>> = BTreeMap::new();
        if paths.is_empty() {
            let here = real(options.working_folder.as_deref().unwrap_or(Path::new(".")))?;
            let project = Project::around(&here, &options)?;
            let of_config = project.config.as_deref().and_then(Path::parent).filter(|top| here.starts_with(top));
            let top = of_config.or(project.root.as_deref()).unwrap_or(&here).to_owned();
            projects.insert(project, vec![top]);
        }
        for path in &paths {
            let path = if options.unsaved.contains_key(path) { path.clone() } else { real(path)? };
            if path.is_dir() || has_object_name(&path) {
                projects.entry(Project::around(&path, &options)?).or_default().push(path);
            } else {
                lint_nameless(engine, &path, &options, &mut report)?;
            }
        }
        projects.iter().try_for_each(|(project, named)| project.lint(engine, named, &options, &mut report))?;
        Ok(report)
    })
    .await
}

/// A file such as `draft.abap`, whose name tells no object.
fn lint_nameless(engine: &Engine, path: &Path, options: &Options, report: &mut Report) -> Result<()> {
    if !is_abap(path) {
        return Err(no_sources(path, options));
    }
    let text = options.unsaved.get(path).cloned().map_or_else(|| text::read(path), Ok)?;
    let options = Options { working_folder: Some(path.with_file_name("")), ..options.clone() };
    let known = report.findings.len();
    source::lint_text(engine, &text, None, &options, report)?;
    report.findings[known..].iter_mut().for_each(|finding| finding.path = options.show(path));
    Ok(())
}

impl Project {
    fn around(path: &Path, options: &Options) -> Result<Self> {
        let root = working_copy::root_around(path).filter(|root| (options.gate)(root).is_ok());
        Ok(Self { config: config::find(path, options)?, root })
    }

    fn lint(&self, engine: &Engine, named: &[PathBuf], options: &Options, report: &mut Report) -> Result<()> {
        let config = self.config.clone().map(|path| Config::read(path, options)).transpose()?;
        let paths = self.files(config.as_ref(), named, options)?;
        if let Some(empty) = named.iter().find(|named| !paths.iter().any(|path| path.starts_with(named))) {
            let Some(config) = config.filter(|_| options.config.is_none()) else {
                return Err(no_sources(empty, options));
            };
            let (empty, config) = (options.show(empty), config.name);
            return Err(Error::not_found(format!("\"global.files\" in {config} takes in nothing of {empty}")).hint(
                "Correct that pattern, or name the configuration with `config` to apply its rules all the same.",
            ));
        }
        let mut size = Size::default();
        let mut files = read_all(&paths, options, &mut size, report)?;
        if config.is_none() {
            source::remove_signatures(&mut files);
        }
        let dependencies = config.as_ref().map(|config| config.dependencies(options, report)).transpose()?;
        let dependencies = dependencies.unwrap_or_default();
        report.notes.extend(passed_over(named, &[&paths[..], &dependencies[..]].concat(), options));
        let dependencies = read_all(&dependencies, options, &mut size, report)?;
        let wanted = paths.iter().filter(|path| named.iter().any(|named| path.starts_with(named)));
        let wanted: HashMap<_, _> =
            wanted.map(|path| (key(path), path)).filter(|it| files.contains_key(&it.0)).collect();
        let request = Request {
            wanted: wanted.keys().cloned().collect(),
            max_line_length: options.max_line_length,
            config: None,
            files,
            dependencies,
        };
        let show = |key: &str| wanted.get(key).map(|path| options.show(path)).unwrap_or_default();
        config::apply(engine, config.as_ref(), request, show, report)
    }

    /// Those of the configuration. One that the caller has chosen also applies to files that it does not name.
    fn files(&self, config: Option<&Config>, named: &[PathBuf], options: &Options) -> Result<Vec<PathBuf>> {
        let mut paths = match (config, &self.root) {
            (Some(config), _) => config.files(options)?,
            (None, Some(root)) => below(root, options)?,
            (None, None) => Vec::new(),
        };
        // An editor's file may not be on the disk yet.
        let is_among_them = |new: &&PathBuf| !new.exists() && paths.iter().any(|path| path.parent() == new.parent());
        paths.extend(options.unsaved.keys().filter(is_among_them).cloned().collect::<Vec<_>>());
        if config.is_none() || options.config.is_some() {
            let is_missing = |named: &&PathBuf| !paths.iter().any(|path| path.starts_with(named));
            let missing: Vec<_> = named.iter().filter(is_missing).collect();
            if config.is_some() && missing.len() == named.len() {
                paths = self.root.as_deref().map(|root| below(root, options)).transpose()?.unwrap_or_default();
            }
            for path in missing {
                paths.extend(if path.is_dir() { below(path, options)? } else { with_siblings(path) });
            }
        }
        paths.sort();
        paths.dedup();
        Ok(paths)
    }
}

/// Without what abapGit's settings there leave out.
fn below(folder: &Path, options: &Options) -> Result<Vec<PathBuf>> {
    let is_root = working_copy::root_around(folder).is_some_and(|root| root == folder);
    let all = if is_root { working_copy::files_below(folder) } else { glob::files(folder, "**", &options.gate) };
    Ok(all?.into_iter().filter(|path| is_of_object(path)).collect())
}

/// Notes on what the named folders hold beside the files that are `read`, and a user would expect to be linted.
fn passed_over(named: &[PathBuf], read: &[PathBuf], options: &Options) -> Vec<String> {
    let folders = named.iter().filter(|path| path.is_dir());
    let all: BTreeSet<_> =
        folders.flat_map(|folder| glob::files_and_links(folder, "**", &options.gate).unwrap_or_default()).collect();
    let is_nameless = |path: &Path| is_abap(path) && !is_of_object(path) && !read.iter().any(|known| known == path);
    let is_unread_link = |path: &Path| {
        path.is_dir() && real(path).is_ok_and(|folder| !read.iter().any(|known| known.starts_with(&folder)))
    };
    // A link is shown by its own name.
    let show = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        format!("{}/{name}", options.show(&path.with_file_name(""))).trim_start_matches("./").to_owned()
    };
    let note = |is_meant: &dyn Fn(&Path) -> bool, cause: &str| {
        let paths: Vec<_> = all.iter().filter(|path| is_meant(path)).map(show).collect();
        (!paths.is_empty()).then(|| format!("Not linted, {cause}: {}. Name each to lint it.", some_of(&paths)))
    };
    let nameless = note(&is_nameless, "for lack of a name such as zcl_order.clas.abap");
    nameless.into_iter().chain(note(&is_unread_link, "since links to folders are not followed")).collect()
}

fn is_abap(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("abap"))
}

/// A file outside any project, with the other files of its object.
fn with_siblings(file: &Path) -> Vec<PathBuf> {
    let object = |path: &Path| object_of(&key(path));
    let beside = file.with_file_name("").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let siblings = beside.filter(|path| object(path) == object(file) && path.is_file());
    siblings.chain([file.to_owned()]).filter(|path| is_of_object(path)).collect()
}

fn is_of_object(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Document::from_file_name(&name).is_some() || XmlFile::object_named(&name).is_some()
}

fn no_sources(path: &Path, options: &Options) -> Error {
    Error::invalid(format!("{} holds no ABAP or CDS sources", options.show(path)))
        .hint("Check the path. Files are named as in abapGit, such as zcl_order.clas.abap.")
}
