//! Where a system's gateway is: its host, system number and port, and the routers on the way.

use std::fmt;

use super::error::{Result, RfcError};
use super::wire::route::Route;
use crate::config::system::Rfc;

const FIRST_GATEWAY_PORT: u16 = 3300;

#[derive(Clone, Debug)]
pub struct Destination {
    pub host: String,
    pub system_number: u8,
    pub port: u16,
    pub(super) route: Option<Route>,
}

impl Destination {
    /// Without a system number, a port of 33NN gives NN; with neither, it is 00.
    pub fn new(settings: &Rfc) -> Result<Self> {
        let from_port = || settings.port?.checked_sub(FIRST_GATEWAY_PORT).filter(|number| *number < 100);
        let system_number = match &settings.sysnr {
            Some(text) => Self::system_number(text)
                .ok_or_else(|| RfcError::Settings(format!("rfc_sysnr is {text:?}, and must be from 00 to 99")))?,
            None => from_port().unwrap_or_default() as u8,
        };
        Ok(Self {
            host: settings.host.trim_matches(['[', ']']).to_owned(),
            system_number,
            port: settings.port.unwrap_or(FIRST_GATEWAY_PORT + u16::from(system_number)),
            route: settings.router.as_deref().map(Route::parse).transpose()?,
        })
    }

    pub fn system_number(text: &str) -> Option<u8> {
        text.trim().parse().ok().filter(|number| *number < 100)
    }

    /// The address that the socket goes to.
    pub(super) fn first_hop(&self) -> (&str, u16) {
        self.route.as_ref().map_or((&self.host, self.port), |route| (&route.first.host, route.first.port))
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{} (system number {:02})", self.host, self.port, self.system_number)?;
        match &self.route {
            Some(route) => write!(f, " through the SAProuter {}:{}", route.first.host, route.first.port),
            None => Ok(()),
        }
    }
}
