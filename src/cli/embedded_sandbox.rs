//! The system behind `--sandbox`.

use std::path::PathBuf;

use crate::config::system::{Logon, Password, Rfc, System, Tls};
use crate::config::{Settings, keys, paths};
use crate::error::{Error, Result};
use crate::sandbox::{self, Options};

/// Starts the persistent sandbox inside this process.
pub async fn start_stored(settings: &Settings) -> Result<System> {
    start(settings, Some(store()?)).await
}

/// Starts a sandbox inside this process. Without a store it is a fresh one.
pub async fn start(settings: &Settings, store: Option<PathBuf>) -> Result<System> {
    let running = sandbox::start(Options { store, ..Options::default() }).await?;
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
