//! A failed TLS handshake, put into words.

use rustls::{AlertDescription as Alert, CertificateError};

use super::key::MIN_RSA_BITS;
use super::verifier::CertificateRejection;
use crate::error::{Code, Error, Reason};
use crate::text::excerpt;

pub const REQUIREMENTS: &str = "vsp needs TLS 1.2 or 1.3 with ECDHE and GCM (profile parameter ssl/ciphersuites).";
const LAST_RESORT: &str = "--insecure turns the check off, as a last resort.";
const PASS_CA: &str = "Pass your company's CA with --ca-file, or let `vsp login` pin the certificate.";
const REISSUE: &str = "Have it issued again (STRUST), or let `vsp login` pin it.";

/// How the identifiers of the signature algorithms with a broken hash begin, in DER.
const BROKEN_HASHES: [(&[u8], &str); 4] = [
    (b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x01\x05", "SHA-1"), // 1.2.840.113549.1.1.5, with RSA
    (b"\x06\x05\x2b\x0e\x03\x02\x1d", "SHA-1"),                 // 1.3.14.3.2.29, with RSA
    (b"\x06\x07\x2a\x86\x48\xce\x3d\x04\x01", "SHA-1"),         // 1.2.840.10045.4.1, with ECDSA
    (b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x01\x04", "MD5"),   // 1.2.840.113549.1.1.4, with RSA
];

pub fn explain(cause: &rustls::Error, origin: &str) -> Option<Error> {
    let failed = |message: String, hint: &str| Error::network(message).hint(hint);
    Some(match cause {
        rustls::Error::InvalidCertificate(cause) => match other::<CertificateRejection>(cause) {
            Some(refusal) => failed(format!("{origin} {refusal}"), &remedy(refusal)),
            None => {
                let (reason, remedy) = why_untrusted(cause);
                let message = format!("the certificate of {origin} is not trusted: {reason}");
                failed(message, &format!("{remedy} {LAST_RESORT}")).because(Reason::UntrustedCertificate)
            }
        },
        rustls::Error::InvalidMessage(_) => failed(
            format!("{origin} does not speak TLS"),
            "This looks like the HTTP port: use http://, or the HTTPS port (443NN).",
        ),
        rustls::Error::AlertReceived(
            Alert::CertificateRequired
            | Alert::NoCertificate
            | Alert::BadCertificate
            | Alert::UnsupportedCertificate
            | Alert::CertificateRevoked
            | Alert::CertificateExpired
            | Alert::CertificateUnknown
            | Alert::UnknownCA
            | Alert::DecryptError,
        ) => Error::new(Code::LogonFailed, format!("{origin} wants a client certificate that it trusts: {cause}"))
            .hint("Give one with --client-cert; SAP must trust its issuer (STRUST)."),
        rustls::Error::AlertReceived(
            Alert::HandshakeFailure | Alert::ProtocolVersion | Alert::InsufficientSecurity,
        )
        | rustls::Error::PeerIncompatible(_) => failed(
            format!("{origin} and vsp agree on no TLS settings: {cause}"),
            &format!("{REQUIREMENTS} The server may also want a client certificate."),
        ),
        _ => return None,
    })
}

fn remedy(refusal: &CertificateRejection) -> String {
    match refusal {
        CertificateRejection::ShortKey { .. } => {
            format!("Have it issued again with at least {MIN_RSA_BITS} bits (STRUST). {LAST_RESORT}")
        }
        CertificateRejection::NotPinned { .. } => {
            "If its administrator confirms that fingerprint, run `vsp login --fingerprint` with it.".into()
        }
        CertificateRejection::KeyNotProven => "Another host may be posing as the system. Ask its administrator.".into(),
    }
}

fn why_untrusted(cause: &CertificateError) -> (String, &'static str) {
    use CertificateError::*;
    const RENAME: &str = "Use that name in the URL, or let `vsp login` pin the certificate.";
    let (reason, remedy) = match (cause, other::<webpki::Error>(cause)) {
        (UnknownIssuer, _) => ("its issuer is unknown", PASS_CA),
        (NotValidForNameContext { presented, .. }, _) if bare_names(presented).is_empty() => {
            ("it has no subject alternative name (SAN), and the common name does not count", REISSUE)
        }
        (NotValidForNameContext { presented, .. }, _) => {
            let names = bare_names(presented);
            return (format!("it is made out to another host name ({})", excerpt(&names.join(", "), 200)), RENAME);
        }
        (NotValidForName, _) => ("it is made out to another host name", RENAME),
        (Expired | ExpiredContext { .. }, _) => {
            ("it has expired", "Have it renewed (STRUST), or let `vsp login` pin it.")
        }
        (NotValidYet | NotValidYetContext { .. }, _) => {
            ("it is not valid yet", "Check this computer's clock, or let `vsp login` pin the certificate.")
        }
        (Revoked, _) => ("its issuer has revoked it", "Have it replaced (STRUST)."),
        (UnsupportedSignatureAlgorithmContext { signature_algorithm_id: id, .. }, _) => {
            let hash = BROKEN_HASHES.iter().find(|(start, _)| id.starts_with(start));
            let algorithm = hash.map_or("an algorithm that vsp lacks", |(_, name)| name);
            let remedy = "Have it issued again with SHA-256 (STRUST), or let `vsp login` pin it.";
            return (format!("it or its issuer is signed with {algorithm}"), remedy);
        }
        (UnsupportedSignatureAlgorithmForPublicKeyContext { .. }, _) => {
            ("its issuer has a kind of key that vsp cannot check", REISSUE)
        }
        (BadSignature, _) => ("its issuer's signature is wrong, or made with an RSA key of under 2048 bits", PASS_CA),
        (_, Some(webpki::Error::CaUsedAsEndEntity)) => {
            ("it is a self-signed CA certificate", "Let `vsp login` pin it.")
        }
        (_, Some(webpki::Error::UnsupportedCertVersion)) => ("it is of X.509 version 1", REISSUE),
        (Other(cause), _) => return (cause.to_string(), PASS_CA),
        _ => return (cause.to_string(), PASS_CA),
    };
    (reason.into(), remedy)
}

/// rustls lists a name as `DnsName("a")` or `IpAddress(1.2.3.4)`. Other kinds name no host.
fn bare_names(listed: &[String]) -> Vec<&str> {
    let hosts = listed.iter().filter_map(|name| name.strip_prefix("DnsName(").or(name.strip_prefix("IpAddress(")));
    hosts.map(|name| name.trim_matches(['"', ')'])).collect()
}

fn other<E: std::error::Error + 'static>(cause: &CertificateError) -> Option<&E> {
    match cause {
        CertificateError::Other(other) => other.0.downcast_ref(),
        _ => None,
    }
}
