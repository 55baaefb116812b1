//! Where the server listens, and the certificate that it shows.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use rustls::ServerConfig;
use rustls::crypto::aws_lc_rs;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

use super::{DEFAULT_ADDRESS, Options};
use crate::error::{Code, Error, Result};
use crate::text;

/// A bare port is on loopback. As in Go, `:8080` is on every interface.
pub async fn resolve(options: &Options) -> Result<SocketAddr> {
    let given = options.address.trim();
    let full = match given.strip_prefix(':') {
        Some(port) => format!("0.0.0.0:{port}"),
        None if given.parse::<u16>().is_ok() => format!("127.0.0.1:{given}"),
        None => given.into(),
    };
    let found = tokio::net::lookup_host(full).await.into_iter().flatten().min_by_key(SocketAddr::is_ipv6);
    let address = found.ok_or_else(|| {
        Error::invalid(format!("{:?} is not an address to listen on", text::excerpt(given, 60)))
            .hint(format!("Write HOST:PORT, such as {DEFAULT_ADDRESS}."))
    })?;
    if !address.ip().is_loopback() && options.tls.is_none() && !options.behind_proxy {
        return Err(Error::config(format!("on {address}, keys and source would cross the network unencrypted")).hint(
            format!(
                "Run `vsp mcp --http {given}` with --tls-cert and --tls-key, or with --behind-proxy if a proxy adds \
                TLS. For this computer alone, listen on 127.0.0.1:{}.",
                address.port()
            ),
        ));
    }
    Ok(address)
}

pub fn acceptor(chain_file: &Path, key_file: &Path) -> Result<TlsAcceptor> {
    let read = |path| text::read(path).map_err(|error| error.with_code(Code::Config));
    let lacks = |path: &Path, what| Error::config(format!("{} holds no {what} in PEM form", path.display()));
    let chain: Vec<_> = CertificateDer::pem_slice_iter(read(chain_file)?.as_bytes()).map_while(Result::ok).collect();
    if chain.is_empty() {
        return Err(
            lacks(chain_file, "certificate").hint("--tls-cert takes the chain, the server's certificate first.")
        );
    }
    let key = PrivateKeyDer::from_pem_slice(read(key_file)?.as_bytes())
        .map_err(|_| lacks(key_file, "unencrypted private key").hint("`openssl pkey` converts and decrypts keys."))?;
    let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
        .map_err(|cause| {
            Error::config(format!("--tls-cert and --tls-key cannot be used: {cause}"))
                .hint("Check that the key belongs to the first certificate.")
        })?;
    Ok(Arc::new(config).into())
}
