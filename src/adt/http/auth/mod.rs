//! The ways to log on over HTTP. Each is one file, and one line in [`for_system`].

mod authenticator;
mod certificate;
mod cookies;
mod password;
mod service_key;

use std::sync::Arc;

pub use self::authenticator::Authenticator;
use crate::config::gate::PasswordGates;
use crate::config::system::{Logon, System};

/// Does no I/O.
pub fn for_system(system: &System, gates: &PasswordGates) -> Arc<dyn Authenticator> {
    match &system.logon {
        Logon::Password(source) => Arc::new(password::BasicAuthenticator::new(source, system, gates)),
        Logon::Cookies(cookies) => Arc::new(cookies.clone()),
        Logon::Certificate(files) => Arc::new(files.clone()),
        Logon::ServiceKey(oauth) => Arc::new(service_key::OAuthAuthenticator::new(oauth, &system.tls)),
    }
}
