//! Setting TLS up from a system's settings: whom to trust, and the client's own certificate.

mod explain;
mod key;
mod verifier;

use std::path::Path;
use std::sync::Arc;

use rustls::ClientConfig;
use rustls::crypto::aws_lc_rs;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};

pub(super) use self::explain::{REQUIREMENTS, explain};
use self::verifier::{Trust, Verifier};
use crate::config::system::{ClientCertificate, System, Tls};
use crate::error::{Code, Error, Result};
use crate::text;

const CONVERT: &str = "vsp reads PEM (Base64). Convert with `openssl x509 -inform der` or `openssl pkcs12 -nodes`.";

pub(super) fn for_system(system: &System, own: Option<&ClientCertificate>) -> Result<ClientConfig> {
    let identity = own.map(|own| client_identity(&own.certificate, &own.key)).transpose()?;
    let trust = match &system.tls.fingerprint {
        Some(fingerprint) if system.url.scheme() == "https" => Trust::Pinned(fingerprint.clone()),
        _ => unpinned(&system.tls)?,
    };
    config(Verifier::new(trust), identity)
}

/// For a host beside the system, which has neither its certificate nor a use for the client's.
pub(super) fn for_other_host(tls: &Tls) -> Result<ClientConfig> {
    config(Verifier::new(unpinned(tls)?), None)
}

/// Trusts no certificate, and notes the one that it was shown.
pub(super) struct CertificateProbe(Arc<Verifier>);

impl CertificateProbe {
    pub fn new() -> Self {
        Self(Verifier::new(Trust::Pinned(String::new())))
    }

    pub fn config(&self) -> Result<ClientConfig> {
        config(self.0.clone(), None)
    }

    pub fn has_seen_certificate(&self) -> bool {
        self.0.seen().is_some()
    }

    /// `None` also if the key is too short to be pinned.
    pub fn fingerprint(&self) -> Option<String> {
        self.0.seen().filter(|seen| key::too_short(seen).is_none()).map(verifier::fingerprint)
    }
}

fn unpinned(tls: &Tls) -> Result<Trust> {
    if tls.insecure {
        return Ok(Trust::Anyone);
    }
    let own = tls.ca_file.as_deref().map(|path| certificates(&read_pem(path)?, path)).transpose()?;
    let provider = aws_lc_rs::default_provider().into();
    let authorities = match own {
        Some(own) => rustls_platform_verifier::Verifier::new_with_extra_roots(own, provider),
        None => rustls_platform_verifier::Verifier::new(provider),
    };
    authorities.map(Trust::Authorities).map_err(|cause| {
        Error::config(format!("cannot set up TLS: {cause}"))
            .hint("Install the system's CA certificates, or name yours with --ca-file.")
    })
}

fn config(verifier: Arc<Verifier>, identity: Option<CertifiedKey>) -> Result<ClientConfig> {
    let builder = ClientConfig::builder_with_provider(aws_lc_rs::default_provider().into());
    let builder = builder.with_safe_default_protocol_versions().map_err(Error::internal)?;
    let builder = builder.dangerous().with_custom_certificate_verifier(verifier);
    let mut config = match identity {
        Some(identity) => builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity))),
        None => builder.with_no_client_auth(),
    };
    config.alpn_protocols = vec![b"http/1.1".into()];
    Ok(config)
}

fn client_identity(certificate_path: &Path, key_path: &Path) -> Result<CertifiedKey> {
    let (certificate_pem, key_pem) = (read_pem(certificate_path)?, read_pem(key_path)?);
    if key_pem.contains("ENCRYPTED") {
        return Err(Error::config(format!("the key in {} is encrypted", key_path.display()))
            .hint("Write a copy that only you can read, with `openssl pkey -in FILE -out key.pem`."));
    }
    let chain = certificates(&certificate_pem, certificate_path)?;
    let key = PrivateKeyDer::from_pem_slice(key_pem.as_bytes())
        .map_err(|_| no_pem("private key", key_path).hint("Name the key's file with --client-key."))?;
    if chain.first().is_some_and(is_version_1) {
        return Err(Error::config(format!("{} is of X.509 version 1", certificate_path.display()))
            .hint("vsp needs version 3. Have it issued again with an extension, such as keyUsage."));
    }
    if let Some(bits) = chain.first().and_then(key::too_short) {
        return Err(Error::config(format!("{} has an RSA key of {bits} bits", certificate_path.display()))
            .hint(format!("Have it issued again with at least {} bits.", key::MIN_RSA_BITS)));
    }
    CertifiedKey::from_der(chain, key, &aws_lc_rs::default_provider()).map_err(|cause| {
        let (key, certificate) = (key_path.display(), certificate_path.display());
        Error::config(format!("the key in {key} does not go with the certificate in {certificate}: {cause}"))
    })
}

fn is_version_1(certificate: &CertificateDer) -> bool {
    matches!(webpki::EndEntityCert::try_from(certificate), Err(webpki::Error::UnsupportedCertVersion))
}

fn read_pem(path: &Path) -> Result<String> {
    text::read(path).map_err(|error| {
        let error = error.with_code(Code::Config);
        if path.is_file() { error.hint(CONVERT) } else { error }
    })
}

fn certificates(pem: &str, path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let found = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<Vec<_>, _>>();
    found.ok().filter(|found| !found.is_empty()).ok_or_else(|| no_pem("certificate", path))
}

fn no_pem(what: &str, path: &Path) -> Error {
    Error::config(format!("{} holds no PEM {what}", path.display())).hint(CONVERT)
}
