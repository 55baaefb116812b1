//! Who may log on to a system's gateway, and with which password.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::client::Client;
use crate::config::Settings;
use crate::config::expect::Expect;
use crate::config::gate::{GatedPassword, PasswordGates};
use crate::config::password::{SecretRoute, Stored};
use crate::config::system::{Password, System};
use crate::error::{Code, Error, Result};
use crate::sync::lock;
use crate::text::excerpt;

const MAX_USER_CHARS: usize = 12;

/// One client for each user, made on first use.
pub struct RfcClients {
    system: Arc<System>,
    settings: Arc<Settings>,
    gates: PasswordGates,
    clients: Mutex<HashMap<String, Arc<Client>>>,
}

impl RfcClients {
    pub fn new(system: Arc<System>, settings: Arc<Settings>, gates: PasswordGates) -> Self {
        Self { system, settings, gates, clients: Mutex::default() }
    }

    /// The client of the user that the settings name.
    pub fn client(&self) -> Result<Arc<Client>> {
        let System { name, logon, rfc, expect, adt_via_rfc, .. } = &*self.system;
        let (Some(user), Some(password)) = (self.own_user(), rfc.password.as_ref().or(logon.password())) else {
            return Err(Error::config(format!("RFC needs a user and a password, and system {name} has none"))
                .hint("Set rfc_user and rfc_password in its entry; cookies and certificates do not work for RFC."));
        };
        // `expect` names the user who works in ADT, and a technical user for RFC stands beside that one.
        let is_adt_user = *adt_via_rfc || self.system.user.as_deref() == Some(user);
        let expect = if is_adt_user { expect.clone() } else { expect.as_ref().map(Expect::for_any_user) };
        self.get_or_create(user, password.clone(), expect)
    }

    /// The client of a user whom a call names. Nobody else's password is ever tried for them.
    pub async fn client_of(&self, user: &str) -> Result<Arc<Client>> {
        let user = user.trim().to_uppercase();
        if self.is_own(&user) {
            return self.client();
        }
        if user.is_empty() || user.chars().count() > MAX_USER_CHARS || user.contains(char::is_control) {
            return Err(Error::invalid(format!("{:?} is not the name of an SAP user", excerpt(&user, 20))));
        }
        let System { origin, client, rfc, expect, .. } = &*self.system;
        expect.iter().try_for_each(|expect| expect.check_settings(client, Some(&user)))?;
        let login = format!("vsp login --rfc-only --rfc-user {user}");
        let password = Password::Stored(Box::new(Stored {
            origin: origin.clone(),
            client: client.clone(),
            route: SecretRoute::Gateway(rfc.describe_gateway()),
            login: login.clone(),
            variable: String::new(),
        }));
        password.fetch(&user).await.map_err(|error| match error.code {
            Code::Config => error
                .with_code(Code::Refused)
                .hint(format!("`user` needs that user's own password. `{login}` stores it, and sets rfc_user.")),
            _ => error,
        })?;
        self.get_or_create(&user, password, expect.clone())
    }

    pub fn is_own(&self, user: &str) -> bool {
        self.own_user() == Some(&user.trim().to_uppercase())
    }

    /// For when code or types may have changed in SAP.
    pub fn forget(&self) {
        lock(&self.clients).values().for_each(|client| client.forget());
    }

    fn own_user(&self) -> Option<&str> {
        self.system.rfc.user.as_deref().or(self.system.user.as_deref())
    }

    fn get_or_create(&self, user: &str, password: Password, expect: Option<Expect>) -> Result<Arc<Client>> {
        let mut clients = lock(&self.clients);
        if let Some(client) = clients.get(user) {
            return Ok(client.clone());
        }
        let password = GatedPassword::new(password, &user.to_uppercase(), &self.gates);
        let client = Client::new(&self.system, &self.settings.preferences.connection, user, password, expect)?;
        clients.insert(user.to_owned(), client.clone());
        Ok(client)
    }
}
