//! `vsp test --offline`: which folder is meant, and a sandbox in memory that holds it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::abap::object::{Document, Object};
use crate::abap::spelling::{Spelling, split_method};
use crate::cli::embedded_sandbox;
use crate::cli::report::one_spelling;
use crate::cli::terminal::Terminal;
use crate::config::Options;
use crate::config::layer::Layers;
use crate::engine::dependencies::Dependencies;
use crate::engine::libraries::{self, Sources};
use crate::engine::{Engine, installation};
use crate::error::{Error, Result};
use crate::sandbox;
use crate::tools::quality::Selection;
use crate::tools::quality::unit::{Alert, Tests};
use crate::workbench::sync::working_copy::{from_here, real, root_around};

const PACKAGE: &str = "$OFFLINE";

/// The folder that the sandbox holds, and the part of it that is tested.
pub struct Project {
    root: PathBuf,
    pub sources: Sources,
    dependencies: Dependencies,
    /// As it was spelt, with its method.
    pub object: Option<String>,
    /// The objects of a subfolder that was named.
    pub among: Option<BTreeSet<Object>>,
}

impl Project {
    /// The words are a folder, an object, or a folder and then an object.
    pub fn named_by(words: &[String]) -> Result<Self> {
        installation::state().ready()?;
        let (folder, rest) = match words {
            [first, rest @ ..] if Path::new(first).is_dir() => (Some(real(Path::new(first))?), rest),
            _ => (None, words),
        };
        let object = one_spelling(rest);
        let file = object.as_deref().map(|object| Path::new(split_method(object).0)).filter(|path| path.is_file());
        let (here, file) = (real(Path::new("."))?, file.map(real).transpose()?);
        let start = folder.as_deref().or(file.as_deref().and_then(Path::parent)).unwrap_or(&here);
        // Outside a checkout, a file needs the others of the folder in which the user works.
        let bare = if folder.is_none() && start.starts_with(&here) { &here } else { start };
        let mut root = root_around(start).unwrap_or_else(|| bare.into());
        let mut sources = Sources::of_project(&root)?;
        let named = folder.as_deref().or(file.as_deref()).filter(|path| *path != root);
        if named.is_some_and(|named| !sources.files.values().any(|path| path.starts_with(named))) {
            // It lies beside the checkout's sources.
            root = start.into();
            sources = Sources::of_project(&root)?;
        }
        let among = folder.filter(|folder| *folder != root).map(|folder| {
            let inside = sources.files.iter().filter(|(_, path)| path.starts_with(&folder));
            let objects = inside.filter_map(|(name, _)| Some(Document::from_file_name(name)?.object));
            objects.map(|object| object.container().unwrap_or(object)).collect()
        });
        let among = among.filter(|_| object.is_none());
        let project = Self { dependencies: Dependencies::of(&root)?, root, sources, object, among };
        project.require_sources().map(|()| project)
    }

    fn require_sources(&self) -> Result<()> {
        let names = self.sources.files.keys().filter(|name| name.ends_with(".abap"));
        let objects: Vec<_> = names.filter_map(|name| Some(Document::from_file_name(name)?.object)).collect();
        let root = self.root.display();
        let hint = "Name a folder with abapGit's files, such as zcl_a.clas.abap, and perhaps then an object in it.";
        let Some(text) = &self.object else {
            let error = Error::invalid(format!("{root} holds no ABAP")).hint(hint);
            return if objects.is_empty() { Err(error) } else { Ok(()) };
        };
        let is_named = |spelling: Spelling| {
            objects.iter().any(|object| object.name == spelling.name || object.group.as_ref() == Some(&spelling.name))
        };
        if text.parse().is_ok_and(is_named) {
            return Ok(());
        }
        let name = split_method(text).0;
        Err(Error::not_found(format!("{name:?} is neither a folder nor an object with ABAP in {root}")).hint(hint))
    }

    pub fn selection(&self) -> Selection {
        let packages = self.object.is_none().then(|| PACKAGE.into()).into_iter().collect();
        Selection { object_url: None, packages, include_subpackages: None, transport: None }
    }

    /// As it leads from the current directory.
    pub fn source_dir(&self) -> PathBuf {
        from_here(&self.sources.start).into()
    }

    /// A terminal whose system is a new sandbox. It stores nothing, and no guard for a real system applies to it.
    pub async fn start(&self, terminal: &Terminal, libraries: &[PathBuf]) -> Result<Terminal> {
        let folders = [libraries, &self.dependencies.folders].concat();
        let engine = Some(Arc::new(Engine::required(libraries::read(&folders)?)?));
        let mut settings = (*terminal.settings).clone();
        settings.options =
            Options { sandbox: true, no_cache: true, no_journal: true, given: Layers::default(), ..settings.options };
        let (dir, package) = (Some(from_here(&self.root).into()), PACKAGE.into());
        let options = sandbox::Options { dir, package, left_out: folders, engine, ..sandbox::Options::default() };
        let system = embedded_sandbox::start(&settings, options).await?;
        Ok(Terminal::new(settings, Some(system), terminal.screen.clone()))
    }

    /// For a run that may have lacked a library.
    pub fn advice(&self, tests: &Tests) -> Vec<String> {
        let (cannot_run, absent) = (tests.summary.cannot_run > 0, self.dependencies.absent.join(", "));
        let may_be_needed = !absent.is_empty() && (cannot_run || tests.alerts.iter().any(Alert::is_failure));
        let absent =
            format!("abaplint's settings name dependencies that are not here, and vsp downloads none: {absent}.");
        let remedy = "--library DIR adds a folder that the code depends on. open-abap-core has many of SAP's classes.";
        may_be_needed
            .then_some(absent)
            .into_iter()
            .chain((may_be_needed || cannot_run).then(|| remedy.into()))
            .collect()
    }
}
