//! One SAP system, resolved and checked. Later code never sees raw flags or files.

use std::path::PathBuf;

use secrecy::SecretString;
use sha2::{Digest, Sha256};
use url::Url;

use super::expect::Expect;
use super::guards::Guards;
use super::password::Stored;
pub use super::password::{Credential, Password};
use super::service_key::ServiceKey;
pub use super::tls::Tls;
use crate::text;

#[derive(Clone, Debug)]
pub struct System {
    /// The entry's name; "default" for one given by flags or variables, "sandbox" for the sandbox.
    pub name: String,
    /// What journals, proposals and pulled folders record: the URL's origin, or "sandbox".
    pub origin: String,
    /// Without query or trailing slash; may have a path prefix.
    pub url: Url,
    /// Three digits.
    pub client: String,
    /// Two upper-case letters.
    pub language: String,
    /// Upper case. A cookie logon may have none.
    pub user: Option<String>,
    pub logon: Logon,
    pub tls: Tls,
    /// Whether to ignore the proxy variables, as for the embedded sandbox.
    pub direct: bool,
    pub rfc: Rfc,
    pub adt_via_rfc: bool,
    /// Whether a change that names no request goes into the one that holds its object.
    pub chooses_transport: bool,
    pub expect: Option<Expect>,
    pub guards: Vec<Guards>,
}

/// The settings of a way to log on. What it does is in its `Authenticator`.
#[derive(Clone, Debug)]
pub enum Logon {
    Password(Password),
    Cookies(BrowserCookies),
    Certificate(ClientCertificate),
    ServiceKey(Box<OAuth>),
}

#[derive(Clone, Debug)]
pub struct BrowserCookies {
    pub cookies: Vec<(String, SecretString)>,
    pub origin: String,
}

/// PEM files; they may be one and the same.
#[derive(Clone, Debug)]
pub struct ClientCertificate {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

#[derive(Clone, Debug)]
pub struct OAuth {
    pub key: ServiceKey,
    pub refresh_token: Stored,
}

impl System {
    /// The URL as people write it.
    pub fn address(&self) -> &str {
        self.url.as_str().trim_end_matches('/')
    }
}

impl Logon {
    /// Only a password also serves RFC, and only a password is typed in.
    pub fn password(&self) -> Option<&Password> {
        if let Self::Password(password) = self { Some(password) } else { None }
    }

    /// The method and where its secret is, never the secret.
    pub fn describe(&self) -> String {
        match self {
            Self::Password(password) => format!("password from {}", password.origin()),
            Self::Cookies(BrowserCookies { origin, .. }) => format!("cookies from {origin}"),
            Self::Certificate(files) => format!("client certificate {}", files.certificate.display()),
            Self::ServiceKey(_) => "service key, with a token from the keyring".into(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Rfc {
    pub host: String,
    /// Two digits, where the settings or the URL's port give them.
    pub sysnr: Option<String>,
    pub port: Option<u16>,
    pub router: Option<String>,
    pub user: Option<String>,
    pub password: Option<Password>,
}

impl Rfc {
    /// What the keyring saves with a password. A route may hold a router's password, so only its hash is named.
    pub fn describe_gateway(&self) -> String {
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        let router = self.router.as_ref().map(|route| format!(" by route {:.32}", text::hex(&Sha256::digest(route))));
        format!("gateway {}{port}{}", self.host, router.unwrap_or_default())
    }
}
