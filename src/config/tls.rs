//! Which server certificates to trust.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Tls {
    pub insecure: bool,
    pub ca_file: Option<PathBuf>,
    /// The SHA-256 of the one server certificate to trust, in lower-case hex.
    pub fingerprint: Option<String>,
}
