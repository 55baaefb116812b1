//! Logon with a client certificate.

use super::authenticator::Authenticator;
use crate::config::system::ClientCertificate;
use crate::error::{Code, Error};

impl Authenticator for ClientCertificate {
    fn explain_refusal(&self, how: &str, client: &str) -> Error {
        let file = self.certificate.display();
        Error::new(Code::LogonFailed, format!("SAP {how} the client certificate {file}, in client {client}"))
            .hint("SAP must trust its issuer (STRUST) and map it to a user of this client (CERTRULE).")
    }

    fn client_certificate(&self) -> Option<&ClientCertificate> {
        Some(self)
    }
}
