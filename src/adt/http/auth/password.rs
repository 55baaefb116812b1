//! Logon with a user and a password.

use futures_util::future::BoxFuture;
use secrecy::ExposeSecret;

use super::authenticator::{Authenticator, basic};
use crate::config::gate::{Attempt, GatedPassword, PasswordGates};
use crate::config::system::{Credential, Password, System};
use crate::error::{Code, Error, Result};

pub struct BasicAuthenticator(GatedPassword);

impl BasicAuthenticator {
    pub fn new(source: &Password, system: &System, gates: &PasswordGates) -> Self {
        Self(GatedPassword::new(source.clone(), system.user.as_deref().unwrap_or_default(), gates))
    }
}

impl Authenticator for BasicAuthenticator {
    fn explain_refusal(&self, how: &str, client: &str) -> Error {
        let Some(Credential { user, origin, remedy, .. }) = self.0.latest() else {
            return Error::new(Code::LogonFailed, format!("SAP {how} the logon to client {client}"));
        };
        let message = format!("SAP {how} user {user} in client {client}, with the password from {origin}");
        Error::new(Code::LogonFailed, message).hint(format!(
            "Check the client and the password. {remedy} vsp does not try it again, since SAP would lock the user."
        ))
    }

    fn enter_gate(&self) -> BoxFuture<'_, Result<Option<Attempt>>> {
        Box::pin(async { Ok(Some(self.0.enter().await?.1)) })
    }

    /// Once the password is refused, a session that is still open goes on by its cookies alone.
    fn authorization(&self) -> BoxFuture<'_, Result<Option<String>>> {
        let credential = self.0.unless_refused();
        Box::pin(async { Ok(credential.map(|known| basic(&known.user, known.password.expose_secret()))) })
    }

    fn user(&self) -> Option<String> {
        self.0.latest().map(|credential| credential.user)
    }

    fn renew(&self) {
        self.0.distrust();
    }
}
