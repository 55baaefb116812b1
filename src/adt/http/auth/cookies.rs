//! Logon with the cookies of a browser's session.

use secrecy::SecretString;

use super::authenticator::Authenticator;
use crate::config::system::BrowserCookies;
use crate::error::{Code, Error};

impl Authenticator for BrowserCookies {
    fn explain_refusal(&self, how: &str, client: &str) -> Error {
        Error::new(Code::LogonFailed, format!("SAP {how} the cookies from {}, in client {client}", self.origin))
            .hint("They have expired or belong to another client. Log on in the browser and export them again.")
    }

    fn cookies(&self) -> &[(String, SecretString)] {
        &self.cookies
    }
}
