//! What a way to log on provides. It implements only the parts that it has.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use futures_util::future::BoxFuture;
use secrecy::SecretString;
use url::Url;

use crate::config::gate::Attempt;
use crate::config::system::ClientCertificate;
use crate::error::{Error, Result};

pub trait Authenticator: Send + Sync {
    /// Words SAP's refusal. `how` is the verb between "SAP" and what was sent.
    fn explain_refusal(&self, how: &str, client: &str) -> Error;

    /// Passes the lock-out gate, if SAP counts refusals of this logon against the user.
    fn enter_gate(&self) -> BoxFuture<'_, Result<Option<Attempt>>> {
        Box::pin(async { Ok(None) })
    }

    /// The value of the `Authorization` header.
    fn authorization(&self) -> BoxFuture<'_, Result<Option<String>>> {
        Box::pin(async { Ok(None) })
    }

    /// The cookies that a new session starts with.
    fn cookies(&self) -> &[(String, SecretString)] {
        &[]
    }

    fn client_certificate(&self) -> Option<&ClientCertificate> {
        None
    }

    /// The user, once known, if the logon itself names one.
    fn user(&self) -> Option<String> {
        None
    }

    /// SAP has stopped accepting a logon that worked, and one more attempt follows.
    fn renew(&self) {}

    /// Lets the user log on at the page that `show` is given, and says whether a logon was stored.
    fn log_on_in_browser<'a>(&'a self, _show: &'a (dyn Fn(&Url) + Sync)) -> BoxFuture<'a, Result<bool>> {
        Box::pin(async { Ok(false) })
    }

    /// Waits until every secret that it has received is stored.
    fn finish(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }
}

/// An `Authorization` header of the Basic scheme.
pub fn basic(user: &str, password: &str) -> String {
    format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")))
}
