//! The system behind `--sandbox`.

use std::path::PathBuf;
use std::sync::Arc;

use super::screen::Screen;
use crate::config::system::{Logon, Password, Rfc, System, Tls};
use crate::config::{Settings, keys, paths};
use crate::engine::installation::{self, State};
use crate::engine::{Engine, Files, libraries};
use crate::error::{Error, Result};
use crate::sandbox::{self, Options};

const LIBRARY_VARIABLE: &str = "VSP_SANDBOX_LIBRARY";

/// Starts the persistent sandbox inside this process.
pub async fn start_stored(settings: &Settings, screen: &Screen) -> Result<System> {
    let list = std::env::var_os(LIBRARY_VARIABLE).unwrap_or_default();
    let folders: Vec<_> = std::env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect();
    let engine = engine(&folders, screen);
    let engine = engine.map_err(|error| if folders.is_empty() { error } else { error.context(LIBRARY_VARIABLE) })?;
    start(settings, Options { store: Some(store()?), engine, ..Options::default() }).await
}

/// The engine for a sandbox, which does without one unless it is given libraries.
pub fn engine(library_folders: &[PathBuf], screen: &Screen) -> Result<Option<Arc<Engine>>> {
    if !library_folders.is_empty() {
        return Ok(Some(Arc::new(Engine::required(libraries::read(library_folders)?)?)));
    }
    let state = installation::state();
    if matches!(state, State::Missing) {
        return Ok(None);
    }
    match state.ready() {
        Ok(installation) => Ok(Some(Arc::new(Engine::of(installation, Files::new())?))),
        Err(problem) => {
            screen.note(&format!("The sandbox runs no ABAP, since {}. Run `vsp sandbox setup`.", problem.message));
            Ok(None)
        }
    }
}

/// Starts a sandbox inside this process.
pub async fn start(settings: &Settings, options: Options) -> Result<System> {
    let running = sandbox::start(options).await?;
    Ok(System {
        name: "sandbox".into(),
        origin: "sandbox".into(),
        url: running.url.parse().map_err(Error::internal)?,
        client: running.client,
        language: "EN".into(),
        user: Some(running.user),
        logon: Logon::Password(Password::Given { secret: running.password.into(), origin: "the sandbox".into() }),
        tls: Tls::default(),
        direct: true,
        rfc: Rfc { host: "127.0.0.1".into(), port: running.rfc_port, ..Rfc::default() },
        expect: None,
        adt_via_rfc: settings.options.given.text(&keys::ADT_VIA).as_deref() == Some("rfc"),
        chooses_transport: settings.options.given.text(&keys::TRANSPORT_CHOICE).as_deref() != Some("off"),
        guards: settings.guards(),
    })
}

pub fn store() -> Result<PathBuf> {
    Ok(paths::data_dir()?.join("sandbox.db"))
}
