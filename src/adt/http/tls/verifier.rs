//! Checks the certificate that a server shows, and that the server has its key.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms, aws_lc_rs};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, OtherError, SignatureScheme};
use sha2::{Digest, Sha256};

use super::key;
use crate::text;

#[derive(Debug)]
pub enum Trust {
    /// The operating system's, and those of a CA file.
    Authorities(rustls_platform_verifier::Verifier),
    /// The certificate of this fingerprint, whatever its issuer, names and dates.
    Pinned(String),
    /// Nothing is checked.
    Anyone,
}

/// The refusals for which rustls has no error of its own.
#[derive(Debug)]
pub enum CertificateRejection {
    ShortKey { bits: usize },
    NotPinned { fingerprint: String },
    KeyNotProven,
}

impl fmt::Display for CertificateRejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShortKey { bits } => write!(f, "has a certificate with an RSA key of {bits} bits"),
            Self::NotPinned { fingerprint } => {
                write!(f, "shows another certificate than the pinned one; its fingerprint is {fingerprint}")
            }
            Self::KeyNotProven => f.write_str("did not prove that it has its certificate's key (BadSignature)"),
        }
    }
}

impl std::error::Error for CertificateRejection {}

impl From<CertificateRejection> for rustls::Error {
    fn from(refusal: CertificateRejection) -> Self {
        CertificateError::Other(OtherError(Arc::new(refusal))).into()
    }
}

#[derive(Debug)]
pub struct Verifier {
    trust: Trust,
    seen: OnceLock<CertificateDer<'static>>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    pub fn new(trust: Trust) -> Arc<Self> {
        let algorithms = aws_lc_rs::default_provider().signature_verification_algorithms;
        Arc::new(Self { trust, seen: OnceLock::new(), algorithms })
    }

    /// The first certificate that a server showed.
    pub fn seen(&self) -> Option<&CertificateDer<'static>> {
        self.seen.get()
    }
}

pub fn fingerprint(certificate: &CertificateDer) -> String {
    text::hex(&Sha256::digest(certificate))
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        self.seen.get_or_init(|| certificate.clone().into_owned());
        match (&self.trust, key::too_short(certificate)) {
            (Trust::Anyone, _) => Ok(ServerCertVerified::assertion()),
            // Named first, because no CA file and no pin would help.
            (_, Some(bits)) => Err(CertificateRejection::ShortKey { bits }.into()),
            (Trust::Pinned(pinned), None) => match fingerprint(certificate) {
                found if found == *pinned => Ok(ServerCertVerified::assertion()),
                fingerprint => Err(CertificateRejection::NotPinned { fingerprint }.into()),
            },
            (Trust::Authorities(authorities), None) => authorities
                .verify_server_cert(certificate, intermediates, name, ocsp, now)
                .map_err(|error| with_names(error, certificate, name)),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        if matches!(self.trust, Trust::Anyone) {
            return Ok(HandshakeSignatureValid::assertion());
        }
        let key = key::of(certificate)?;
        let key = webpki::RawPublicKeyEntity::try_from(&key).map_err(|_| CertificateError::BadEncoding)?;
        let of_scheme = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let mut algorithms = of_scheme.flat_map(|(_, algorithms)| *algorithms);
        if algorithms.any(|algorithm| key.verify_signature(*algorithm, message, signed.signature()).is_ok()) {
            return Ok(HandshakeSignatureValid::assertion());
        }
        Err(CertificateRejection::KeyNotProven.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        if matches!(self.trust, Trust::Anyone) {
            return Ok(HandshakeSignatureValid::assertion());
        }
        crypto::verify_tls13_signature_with_raw_key(message, &key::of(certificate)?, signed, &self.algorithms)
            .map_err(|_| CertificateRejection::KeyNotProven.into())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        let mut schemes = self.algorithms.supported_schemes();
        if matches!(self.trust, Trust::Anyone) {
            schemes.extend([
                SignatureScheme::RSA_PKCS1_SHA1,
                SignatureScheme::ECDSA_SHA1_Legacy,
                SignatureScheme::ED448,
            ]);
        }
        schemes
    }
}

/// Windows and macOS say that the name is wrong, but not which names the certificate has.
fn with_names(error: rustls::Error, certificate: &CertificateDer, name: &ServerName) -> rustls::Error {
    if error != CertificateError::NotValidForName.into() {
        return error;
    }
    let checked =
        ParsedCertificate::try_from(certificate).map(|parsed| rustls::client::verify_server_name(&parsed, name));
    checked.ok().and_then(Result::err).unwrap_or(error)
}
