//! SAProuter routes: the `/H/host/S/port/W/password` string and the request that opens one.

use secrecy::{ExposeSecret, SecretString};

use super::{length_bytes, printable};
use crate::rfc::error::{Result, RfcError};

const DEFAULT_PORT: u16 = 3299;
const MAX_ROUTERS: usize = 16;
pub const PING: &[u8] = b"NI_PING\0";
pub const PONG: &[u8] = b"NI_PONG\0";

#[derive(Clone, Debug)]
pub struct Hop {
    pub host: String,
    pub port: u16,
    password: SecretString,
}

impl Hop {
    fn entry(&self) -> Vec<u8> {
        format!("{}\0{}\0{}\0", self.host, self.port, self.password.expose_secret()).into_bytes()
    }
}

/// The routers on the way to a gateway; the first is the one to connect to.
#[derive(Clone, Debug)]
pub struct Route {
    pub first: Hop,
    further: Vec<Hop>,
}

impl Route {
    /// Errors never quote the text, because it may hold a password.
    pub fn parse(text: &str) -> Result<Self> {
        let malformed = |why: &str| {
            RfcError::Settings(format!(
                "rfc_router {why}; write the routers only, as /H/host/S/3299/W/password \
                 (/S/ and /W/ are optional)"
            ))
        };
        let text = text.trim();
        // SAP Logon stores a route with an open last hop, to which it appends the server.
        let text = text.strip_suffix("/H/").unwrap_or(text).trim_end_matches('/');
        let mut parts = text.strip_prefix('/').ok_or_else(|| malformed("does not start with /H/"))?.split('/');
        let mut hops: Vec<Hop> = Vec::new();
        while let Some(key) = parts.next() {
            let value = parts.next().filter(|value| !value.is_empty() && !value.contains('\0'));
            let value = value.ok_or_else(|| malformed("has a part without a value"))?;
            match (key.to_ascii_uppercase().as_str(), hops.last_mut()) {
                ("H", _) => hops.push(Hop { host: value.to_owned(), port: DEFAULT_PORT, password: "".into() }),
                ("S", Some(hop)) => hop.port = port(value).ok_or_else(|| malformed("has a bad port"))?,
                ("W" | "P", Some(hop)) => hop.password = value.into(),
                _ => return Err(malformed("has a part that is not /H/, /S/ or /W/")),
            }
        }
        if hops.len() > MAX_ROUTERS {
            return Err(malformed(&format!("names more than {MAX_ROUTERS} routers")));
        }
        let mut hops = hops.into_iter();
        let first = hops.next().ok_or_else(|| malformed("names no router"))?;
        Ok(Self { first, further: hops.collect() })
    }

    /// The frame that asks the first router for a way to the gateway.
    pub fn request(&self, host: &str, port: u16) -> Vec<u8> {
        let gateway = Hop { host: host.to_owned(), port, password: "".into() };
        let first = self.first.entry();
        let rest: Vec<u8> = self.further.iter().chain([&gateway]).flat_map(Hop::entry).collect();
        let routers = 1 + self.further.len() as u8;
        [
            b"NI_ROUTE\0\x02\x28".as_slice(),
            &[routers + 1, 0, 0, 0, routers],
            &length_bytes(first.len() + rest.len()),
            &length_bytes(first.len()),
            &first,
            &rest,
        ]
        .concat()
    }
}

/// A port number, or the service name `sapdpNN` that SAP uses for port 32NN.
fn port(service: &str) -> Option<u16> {
    match service.strip_prefix("sapdp") {
        Some(number) => number.parse::<u8>().ok().map(|number| 3200 + u16::from(number)),
        None => service.parse().ok(),
    }
}

/// Fails if the frame is a router's refusal, which can arrive at any time.
pub fn check_not_refused(frame: &[u8]) -> Result<()> {
    match frame.strip_prefix(b"NI_RTERR\0") {
        Some(text) => Err(RfcError::Router(printable(text))),
        None => Ok(()),
    }
}
