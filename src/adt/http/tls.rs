//! Whom to trust (authorities, a CA file or one pinned certificate), and the client's own certificate.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use reqwest::{Certificate, ClientBuilder};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, SubjectPublicKeyInfoDer, UnixTime};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, SignatureScheme};
use sha2::{Digest, Sha256};
use url::Url;

use super::network;
use crate::config::system::{Logon, System, Tls};
use crate::error::{Code, Error, Result};
use crate::text;

/// In the handshake's error, before the fingerprint that was found.
pub(super) const WRONG_FINGERPRINT: &str = "the fingerprint is not the pinned one:";

pub(super) fn for_system(builder: ClientBuilder, system: &System) -> Result<ClientBuilder> {
    let identity = match &system.logon {
        Logon::Certificate { certificate, key } => Some(ClientIdentity::read(certificate, key)?),
        _ => None,
    };
    match (&system.tls.fingerprint, identity) {
        (Some(fingerprint), identity) if system.url.scheme() == "https" => {
            Ok(builder.tls_backend_preconfigured(Pin::new(fingerprint).config(identity)?))
        }
        (_, Some(identity)) => Ok(with_authorities(builder, &system.url, &system.tls)?.identity(identity.for_reqwest)),
        (_, None) => with_authorities(builder, &system.url, &system.tls),
    }
}

pub(super) fn with_authorities(builder: ClientBuilder, url: &Url, tls: &Tls) -> Result<ClientBuilder> {
    if url.scheme() == "http" {
        // Loading the OS trust store takes milliseconds, and fails where there is none.
        return Ok(builder.tls_certs_only([]));
    }
    if tls.insecure {
        return Ok(builder.tls_danger_accept_invalid_certs(true));
    }
    let Some(path) = &tls.ca_file else { return Ok(builder) };
    let certificates = certificates(&read_pem(path)?, path)?.into_iter().map(|der| Certificate::from_der(&der));
    let certificates = certificates.collect::<Result<Vec<_>, _>>().map_err(|_| no_pem("certificate", path))?;
    Ok(builder.tls_certs_merge(certificates))
}

/// The fingerprint of the certificate that the system shows. The handshake is broken off, so nothing is sent.
pub async fn server_fingerprint(system: &System, timeout: Duration) -> Result<String> {
    let pin = Pin::new("");
    let builder = network::builder(&system.url, system.direct, timeout);
    let client = network::build(builder.tls_backend_preconfigured(pin.clone().config(None)?))?;
    match (client.get(system.url.clone()).send().await, pin.seen.get()) {
        (_, Some(seen)) => Ok(seen.clone()),
        (Err(failure), None) => Err(network::explain(&failure, &system.url, system.direct)),
        (Ok(_), None) => Err(Error::config(format!("{} uses no certificate", system.origin))),
    }
}

struct ClientIdentity {
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
    for_reqwest: reqwest::Identity,
}

impl ClientIdentity {
    fn read(certificate_path: &Path, key_path: &Path) -> Result<Self> {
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
        let mismatch = |cause: &dyn std::fmt::Display| {
            let (key, certificate) = (key_path.display(), certificate_path.display());
            Error::config(format!("the key in {key} does not go with the certificate in {certificate}: {cause}"))
        };
        rustls::sign::CertifiedKey::from_der(chain.clone(), key.clone_key(), &aws_lc_rs::default_provider())
            .map_err(|cause| mismatch(&cause))?;
        let both = if certificate_path == key_path { key_pem } else { format!("{certificate_pem}\n{key_pem}") };
        let for_reqwest = reqwest::Identity::from_pem(both.as_bytes()).map_err(|cause| mismatch(&cause))?;
        Ok(Self { chain, key, for_reqwest })
    }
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

const CONVERT: &str = "vsp reads PEM (Base64). Convert with `openssl x509 -inform der` or `openssl pkcs12 -nodes`.";

fn certificates(pem: &str, path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let found = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<Vec<_>, _>>();
    found.ok().filter(|found| !found.is_empty()).ok_or_else(|| no_pem("certificate", path))
}

fn no_pem(what: &str, path: &Path) -> Error {
    Error::config(format!("{} holds no PEM {what}", path.display())).hint(CONVERT)
}

/// Trusts one certificate, whatever its issuer, names and dates. The server must still prove that it has the key.
#[derive(Debug)]
struct Pin {
    fingerprint: String,
    seen: OnceLock<String>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Pin {
    fn new(fingerprint: &str) -> Arc<Self> {
        let algorithms = aws_lc_rs::default_provider().signature_verification_algorithms;
        Arc::new(Self { fingerprint: fingerprint.into(), seen: OnceLock::new(), algorithms })
    }

    fn config(self: Arc<Self>, identity: Option<ClientIdentity>) -> Result<ClientConfig> {
        let builder = ClientConfig::builder_with_provider(aws_lc_rs::default_provider().into());
        let builder = builder.with_safe_default_protocol_versions().map_err(Error::internal)?;
        let builder = builder.dangerous().with_custom_certificate_verifier(self);
        match identity {
            Some(identity) => builder.with_client_auth_cert(identity.chain, identity.key).map_err(Error::internal),
            None => Ok(builder.with_no_client_auth()),
        }
    }
}

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _intermediates: &[CertificateDer],
        _name: &ServerName,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let found = text::hex(&Sha256::digest(certificate));
        self.seen.get_or_init(|| found.clone());
        if found != self.fingerprint {
            return Err(rustls::Error::General(format!("{WRONG_FINGERPRINT} {found}")));
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        let key = public_key(certificate)?;
        let key = webpki::RawPublicKeyEntity::try_from(&key).map_err(|_| CertificateError::BadEncoding)?;
        let of_scheme = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let mut algorithms = of_scheme.flat_map(|(_, algorithms)| *algorithms);
        if algorithms.any(|algorithm| key.verify_signature(*algorithm, message, signed.signature()).is_ok()) {
            return Ok(HandshakeSignatureValid::assertion());
        }
        Err(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature_with_raw_key(message, &public_key(certificate)?, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

/// Read as from an authority's certificate, because only that reader takes X.509 version 1, which old tools write.
fn public_key(certificate: &CertificateDer) -> Result<SubjectPublicKeyInfoDer<'static>, CertificateError> {
    let anchor = webpki::anchor_from_trusted_cert(certificate).map_err(|_| CertificateError::BadEncoding)?;
    Ok(webpki::spki_for_anchor(&anchor))
}
