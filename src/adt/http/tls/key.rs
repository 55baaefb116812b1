//! The public key in a certificate.

use rustls::CertificateError;
use rustls::pki_types::{CertificateDer, SubjectPublicKeyInfoDer, alg_id};

/// rustls checks no signature of a shorter key, and calls it a bad signature.
pub const MIN_RSA_BITS: usize = 2048;

/// Read as from an authority's certificate, because only that reader takes X.509 version 1, which old tools write.
pub fn of(certificate: &CertificateDer) -> Result<SubjectPublicKeyInfoDer<'static>, CertificateError> {
    let anchor = webpki::anchor_from_trusted_cert(certificate).map_err(|_| CertificateError::BadEncoding)?;
    Ok(webpki::spki_for_anchor(&anchor))
}

/// The bits of an RSA key that is too short.
pub fn too_short(certificate: &CertificateDer) -> Option<usize> {
    let (algorithm, (key, _)) = yasna::parse_der(&of(certificate).ok()?, |info| {
        info.read_sequence(|fields| Ok((fields.next().read_tagged_der()?, fields.next().read_bitvec_bytes()?)))
    })
    .ok()?;
    if algorithm.value() != alg_id::RSA_ENCRYPTION.as_ref() {
        return None;
    }
    let ((modulus, _), _exponent) = yasna::parse_der(&key, |key| {
        key.read_sequence(|fields| Ok((fields.next().read_bigint_bytes()?, fields.next().read_der()?)))
    })
    .ok()?;
    // Whole bytes, as rustls counts them.
    let bits = 8 * modulus.iter().skip_while(|byte| **byte == 0).count();
    (bits < MIN_RSA_BITS).then_some(bits)
}
