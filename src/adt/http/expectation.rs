//! Checking the `expect` setting before the first request of a connection.

use super::{Http, SessionType, TOKEN_PATHS};
use crate::adt::request::Request;
use crate::adt::{fault, identity};
use crate::config::expect::Identity;
use crate::error::{Error, Result};

impl Http {
    pub(super) async fn check_expectation(&self) -> Result<()> {
        let Some(expect) = &self.client.system().expect else { return Ok(()) };
        let not_sent = |error: Error| error.not_sent();
        expect.check(&self.identity().await.map_err(not_sent)?).map_err(not_sent)
    }

    async fn identity(&self) -> Result<Identity> {
        let request = identity::request();
        let (reply, _) = self.send_renewing(&request, SessionType::Stateless).await?;
        if let Some(identity) = identity::parse(fault::check(&request, reply))? {
            return Ok(identity);
        }
        // Older systems tell only through the name of their session cookie.
        let (_, session) = self.send_renewing(&Request::get(TOKEN_PATHS[1]), SessionType::Stateless).await?;
        let client = &self.client.system().client;
        let ids: Vec<&str> =
            session.system_and_client().filter(|found| found.1 == client).map(|found| found.0).collect();
        let system_id = if let [only] = ids.as_slice() { (*only).to_owned() } else { String::new() };
        Ok(Identity { system_id, client: client.clone(), user: self.logon.authenticator.user().unwrap_or_default() })
    }
}
