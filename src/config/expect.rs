//! The `expect` setting: the identity that a system must turn out to have.

use super::layer::Setting;
use crate::error::{Error, Result};

/// Who vsp is logged on as. Empty fields are unknown, or in an expectation, free.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    pub system_id: String,
    pub client: String,
    pub user: String,
}

#[derive(Clone, Debug)]
pub struct Expect {
    wanted: Identity,
    origin: String,
}

impl Expect {
    pub fn parse(given: &Setting) -> Result<Self> {
        let text = given.text.to_uppercase();
        let (system, user) = text.split_once('/').map_or((&*text, None), |(system, user)| (system, Some(user)));
        let (system_id, client) = system.split_once('.').map_or((system, None), |(id, client)| (id, Some(client)));
        let is_three = |text: &str, allowed: fn(&u8) -> bool| text.len() == 3 && text.as_bytes().iter().all(allowed);
        if !is_three(system_id, u8::is_ascii_alphanumeric)
            || client.is_some_and(|client| !is_three(client, u8::is_ascii_digit))
            || user == Some("")
        {
            return Err(given.error("expected SID[.CLIENT][/USER]").hint("Write it like DEV.100/DEVELOPER."));
        }
        let [client, user] = [client, user].map(|part| part.unwrap_or_default().to_owned());
        Ok(Self { wanted: Identity { system_id: system_id.into(), client, user }, origin: given.origin.clone() })
    }

    /// The same system and client, whoever logs on.
    pub fn for_any_user(&self) -> Self {
        Self { wanted: Identity { user: String::new(), ..self.wanted.clone() }, origin: self.origin.clone() }
    }

    /// Refuses what the settings alone contradict, before a password is sent.
    pub fn check_settings(&self, client: &str, user: Option<&str>) -> Result<()> {
        let user = user.unwrap_or(&self.wanted.user).to_owned();
        self.check(&Identity { client: client.into(), user, ..self.wanted.clone() })
    }

    pub fn check(&self, found: &Identity) -> Result<()> {
        let Self { wanted, origin } = self;
        let parts = [
            ("system", &wanted.system_id, &found.system_id),
            ("client", &wanted.client, &found.client),
            ("user", &wanted.user, &found.user),
        ];
        let differs = |wanted: &str, found: &str| !wanted.is_empty() && !wanted.eq_ignore_ascii_case(found);
        let Some((part, wanted, found)) = parts.into_iter().find(|(_, wanted, found)| differs(wanted, found)) else {
            return Ok(());
        };
        let found = match crate::text::excerpt(found, 20) {
            found if found.is_empty() => format!("SAP does not tell the {part}"),
            found => format!("this is {part} {found}"),
        };
        Err(Error::refused(format!("{origin} expects {part} {wanted}, but {found}"))
            .hint("Check the URL, client and user with `vsp config show`."))
    }
}
