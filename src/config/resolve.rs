//! Turning the chosen settings into a checked [`System`].

use super::address::{Address, parse_url};
use super::choice::{LOGON_KEYS, SystemChoice, origin_of, secret_variable, shell_name};
use super::cookies;
use super::expect::Expect;
use super::guards::Guards;
use super::keys::{self, Key};
use super::layer::{Layers, Setting, SettingSource};
use super::password::{Password, SecretRoute, Stored};
use super::service_key::ServiceKey;
use super::settings::Settings;
use super::system::{BrowserCookies, ClientCertificate, Logon, OAuth, Rfc, System, Tls};
use crate::error::{Error, Result};

impl Settings {
    /// The named entry; without a name `-s`, else a URL from a flag or variable, else the file's default.
    pub fn system(&self, name: Option<&str>) -> Result<System> {
        self.choose(name)?.resolve(self)
    }
}

impl SystemChoice<'_> {
    pub fn address(&self) -> Result<Address> {
        Address::new(&self.url()?, &self.layers)
    }

    fn url(&self) -> Result<Setting> {
        match (self.layers.get(&keys::URL), self.layers.get(&keys::SERVICE_KEY)) {
            (Some(url), _) => Ok(url.clone()),
            (None, Some(key)) => Ok(ServiceKey::read(key)?.url),
            (None, None) => Err(self.missing(&keys::URL)),
        }
    }

    pub fn resolve(&self, settings: &Settings) -> Result<System> {
        let (url, address) = (&self.url()?, self.address()?);
        let resolver = Resolver { choice: self, layers: &self.layers, settings, url, address: &address };
        let tls = resolver.tls()?;
        let (user, logon) = resolver.logon(&tls)?;
        let expect = self.layers.get(&keys::EXPECT).map(Expect::parse).transpose()?;
        expect.iter().try_for_each(|expect| expect.check_settings(&address.client, user.as_deref()))?;
        Ok(System {
            name: self.name().to_owned(),
            origin: address.origin(),
            rfc: resolver.rfc(user.as_deref(), &logon)?,
            guards: resolver.guards()?,
            url: address.url.clone(),
            client: address.client.clone(),
            language: address.language.clone(),
            user,
            logon,
            tls,
            expect,
            direct: false,
            adt_via_rfc: self.layers.text(&keys::ADT_VIA).as_deref() == Some("rfc"),
            chooses_transport: self.layers.text(&keys::TRANSPORT_CHOICE).as_deref() != Some("off"),
        })
    }

    fn missing(&self, key: &Key) -> Error {
        match self.entry {
            Some(entry) => Error::config(format!("{} has no \"{}\"", entry.layer.place, key.name))
                .hint(format!("Add it, or run `vsp login -s {}`.", entry.name)),
            None => Error::config(format!("the {} is missing", key.name)).hint(format!(
                "Set {} or --{}.",
                key.variable(),
                key.long()
            )),
        }
    }
}

struct Resolver<'a> {
    choice: &'a SystemChoice<'a>,
    layers: &'a Layers,
    settings: &'a Settings,
    url: &'a Setting,
    address: &'a Address,
}

impl Resolver<'_> {
    fn tls(&self) -> Result<Tls> {
        Ok(Tls {
            insecure: self.layers.is_on(&keys::INSECURE),
            ca_file: self.layers.path(&keys::CA_FILE),
            fingerprint: self.layers.get(&keys::FINGERPRINT).map(fingerprint).transpose()?,
        })
    }

    fn logon(&self, tls: &Tls) -> Result<(Option<String>, Logon)> {
        let user = self.layers.get(&keys::USER);
        let name = user.map(|user| user.text.to_uppercase());
        let method = self.method()?;
        let is = |key: &Key| method.filter(|method| method.key.name == key.name);
        if let Some(given) = is(&keys::COOKIE_FILE).or(is(&keys::COOKIE_STRING)) {
            let cookies = match is(&keys::COOKIE_FILE) {
                Some(_) => cookies::from_file(given, self.address.url.host_str().unwrap_or_default())?,
                None => cookies::from_string(given)?,
            };
            let is_own = |user: &Setting| self.choice.entry.is_some() || user.source == SettingSource::Flags;
            let name = name.filter(|_| user.is_some_and(is_own));
            return Ok((name, Logon::Cookies(BrowserCookies { cookies, origin: given.origin.clone() })));
        }
        if let Some(given) = is(&keys::CLIENT_CERT) {
            return Ok((None, self.certificate(given)?));
        }
        if let Some(given) = is(&keys::SERVICE_KEY) {
            return Ok((None, self.service_key(given, tls)?));
        }
        self.refuse_browser_logon()?;
        if let Some(command) = is(&keys::CREDENTIAL_CMD) {
            return Ok((name, Logon::Password(self.command(command)?)));
        }
        let name = name.ok_or_else(|| self.choice.missing(&keys::USER))?;
        let given = method.map_or_else(|| self.entry_variable("PASSWORD", &keys::USER), |given| Ok(Some(given)))?;
        let password =
            given.map_or_else(|| self.stored(SecretRoute::Web(tls.clone()), "PASSWORD", None), Password::given);
        Ok((Some(name), Logon::Password(password)))
    }

    /// The one way to log on. A password variable yields to any other, as it is often set for another purpose.
    fn method(&self) -> Result<Option<&Setting>> {
        let mut methods: Vec<&Setting> = LOGON_KEYS.iter().filter_map(|key| self.layers.get(key)).collect();
        if methods.len() > 1 && self.choice.entry.is_none() {
            methods.retain(|method| method.key.name != keys::PASSWORD.name || method.source == SettingSource::Flags);
        }
        match methods.as_slice() {
            [first, second, ..] => {
                Err(Error::config(format!("{} and {} are two ways to log on", first.origin, second.origin))
                    .hint("Keep one of the two."))
            }
            _ => Ok(methods.first().copied()),
        }
    }

    /// Trying a password instead could lock the user.
    fn refuse_browser_logon(&self) -> Result<()> {
        let switches = [&keys::BROWSER_AUTH, &keys::SSO, &keys::SAML_AUTH, &keys::AUTH];
        let mut given = switches.iter().filter_map(|key| self.layers.get(key));
        match given.find(|setting| setting.is_on() || setting.text.eq_ignore_ascii_case("sso")) {
            Some(setting) => Err(setting
                .error("vsp has no single sign-on through a browser")
                .hint("Export the browser's cookies and use --cookie-file, or use --client-cert or --service-key.")),
            None => Ok(()),
        }
    }

    fn certificate(&self, given: &Setting) -> Result<Logon> {
        if self.address.url.scheme() != "https" {
            return Err(given.error("a client certificate needs an https URL"));
        }
        let key = self.layers.get(&keys::CLIENT_KEY).unwrap_or(given);
        Ok(Logon::Certificate(ClientCertificate {
            certificate: given.text.clone().into(),
            key: key.text.clone().into(),
        }))
    }

    fn service_key(&self, given: &Setting, tls: &Tls) -> Result<Logon> {
        let key = ServiceKey::read(given)?;
        let origin = parse_url(&key.url)?.origin().ascii_serialization();
        if origin != self.address.origin() {
            return Err(given
                .error(format!("the key is for {origin}, but {} says {}", self.url.origin, self.address.origin()))
                .hint("Remove the URL; the key holds it."));
        }
        let route = SecretRoute::Issuer(key.oauth_server.to_string(), tls.clone());
        Ok(Logon::ServiceKey(Box::new(OAuth { key, refresh_token: self.in_keyring(route, "PASSWORD", None) })))
    }

    fn command(&self, command: &Setting) -> Result<Password> {
        if self.url.source == SettingSource::WorkingFolder && command.source != SettingSource::Flags {
            return Err(command
                .error(format!("its password is not sent to the URL of {}", self.url.origin))
                .hint("Set SAP_URL in the same place as the command."));
        }
        Ok(Password::Command { command: command.text.clone(), origin: command.origin.clone() })
    }

    /// `VSP_<NAME>_PASSWORD`, which is the password of the user that the entry names under `owner`.
    fn entry_variable(&self, secret: &str, owner: &Key) -> Result<Option<&Setting>> {
        let Some(entry) = self.choice.entry else { return Ok(None) };
        let users = entry.layer.get(owner).zip(self.layers.get(owner));
        if users.is_some_and(|(own, chosen)| !own.text.eq_ignore_ascii_case(&chosen.text)) {
            return Ok(None);
        }
        let name = secret_variable(Some(&entry.name), secret);
        let with_hyphens = format!("VSP_{}_{secret}", entry.name.to_uppercase());
        let found = self.settings.secret_variable(&with_hyphens).or(self.settings.secret_variable(&name));
        let Some(variable) = found else { return Ok(None) };
        // A cloned repository could reuse the name of the user's own system to get at its password.
        let has_same_name = |home: &&super::file::SystemEntry| shell_name(&home.name) == shell_name(&entry.name);
        if entry.layer.source == SettingSource::WorkingFolder
            && variable.source == SettingSource::Environment
            && let Some(home) = self.settings.files()?.home_entries().find(has_same_name)
            && let Some(key) = keys::ALL.iter().find(|key| redirects(key, home.layer.get(key), entry.layer.get(key)))
        {
            let (home, local) = (&home.layer.place, &entry.layer.place);
            return Err(Error::refused(format!("{name} belongs to {home}, but {local} has another \"{}\"", key.name))
                .hint("The password was not sent. If both systems are yours, rename one entry."));
        }
        Ok(Some(variable))
    }

    fn stored(&self, route: SecretRoute, secret: &str, user: Option<&str>) -> Password {
        Password::Stored(Box::new(self.in_keyring(route, secret, user)))
    }

    fn in_keyring(&self, route: SecretRoute, secret: &str, user: Option<&str>) -> Stored {
        let system = self.choice.entry.map(|entry| format!(" -s {}", entry.name)).unwrap_or_default();
        let user = user.map(|user| format!(" --rfc-only --rfc-user {user}")).unwrap_or_default();
        Stored {
            origin: self.address.origin(),
            client: self.address.client.clone(),
            route,
            login: format!("vsp login{system}{user}"),
            variable: secret_variable(self.choice.entry.map(|entry| entry.name.as_str()), secret),
        }
    }

    fn rfc(&self, user: Option<&str>, logon: &Logon) -> Result<Rfc> {
        let url_host = || self.address.url.host_str().unwrap_or_default().trim_matches(['[', ']']).to_owned();
        let sysnr = self.layers.number::<u16>(&keys::RFC_SYSNR).or(self.address.system_number());
        let mut rfc = Rfc {
            host: self.layers.text(&keys::RFC_HOST).unwrap_or_else(url_host),
            sysnr: sysnr.map(|number| format!("{number:02}")),
            port: self.layers.number(&keys::RFC_PORT).or(sysnr.map(|number| 3300 + number)),
            router: self.layers.text(&keys::RFC_ROUTER),
            ..Rfc::default()
        };
        let spare = self.spare_credentials();
        let named = self.layers.get(&keys::RFC_USER).or(spare.map(|(user, _)| user));
        rfc.user = named.map(|named| named.text.to_uppercase()).or(user.map(str::to_owned));
        let is_spare_user = |spare: &Setting| Some(spare.text.to_uppercase()) == rfc.user;
        let given = self.layers.get(&keys::RFC_PASSWORD).or(self.entry_variable("RFC_PASSWORD", &keys::RFC_USER)?);
        let given = given.or(spare.filter(|(user, _)| is_spare_user(user)).map(|(_, password)| password));
        let is_logon_user = rfc.user.as_deref() == user;
        let route = SecretRoute::Gateway(rfc.describe_gateway());
        rfc.password = match (given, logon) {
            (Some(given), _) => Some(Password::given(given)),
            (None, Logon::Password(Password::Stored(_))) if is_logon_user => Some(self.stored(route, "PASSWORD", None)),
            (None, Logon::Password(password)) if is_logon_user => Some(password.clone()),
            (None, _) => rfc.user.as_deref().map(|user| self.stored(route, "RFC_PASSWORD", Some(user))),
        };
        Ok(rfc)
    }

    /// `SAP_USER` and `SAP_PASSWORD` serve RFC, as in the Go vsp, unless they belong to another system's URL.
    fn spare_credentials(&self) -> Option<(&Setting, &Setting)> {
        let given = &self.settings.options.given;
        let (user, password) = (given.get(&keys::USER)?, given.get(&keys::PASSWORD)?);
        let Some(entry) = self.choice.entry else { return Some((user, password)) };
        let is_trusted =
            entry.layer.source == SettingSource::HomeFile || password.source == SettingSource::WorkingFolder;
        let is_free =
            given.get(&keys::URL).is_none() && user.source == password.source && user.source != SettingSource::Flags;
        let is_usual = self.settings.choose(None).is_ok_and(|usual| usual.name() == entry.name);
        (is_trusted && is_free && is_usual).then_some((user, password))
    }

    /// Naming a system anew, in a repository's file or by its URL, does not remove the home file's guards.
    fn guards(&self) -> Result<Vec<Guards>> {
        let mut guards = self.settings.guards();
        guards.extend(self.choice.entry.and_then(|entry| Guards::of(&entry.layer)));
        let at_home = self.choice.entry.is_some_and(|entry| entry.layer.source == SettingSource::HomeFile);
        if at_home && self.layers.get(&keys::CLIENT).is_none_or(|client| client.source != SettingSource::Flags) {
            return Ok(guards);
        }
        for entry in self.settings.files()?.home_entries() {
            let Some(url) = entry.layer.get(&keys::URL).filter(|url| origin_of(url) == Some(self.address.origin()))
            else {
                continue;
            };
            let client = Address::new(url, &Layers(vec![entry.layer.clone()])).map(|address| address.client);
            if client.ok().is_none_or(|client| client == self.address.client) {
                guards.extend(Guards::of(&entry.layer).map(Guards::limits_only));
            }
        }
        Ok(guards)
    }
}

/// Whether `local` would send a password elsewhere than `home` does.
fn redirects(key: &Key, home: Option<&Setting>, local: Option<&Setting>) -> bool {
    if key.name == keys::URL.name {
        return home.and_then(origin_of) != local.and_then(origin_of);
    }
    let differs = |local: &Setting| local.text != "false" && home.is_none_or(|home| home.text != local.text);
    key.settable_in == keys::SettableIn::Route && local.is_some_and(differs)
}

/// Takes what browsers and `openssl x509 -fingerprint -sha256` show.
fn fingerprint(given: &Setting) -> Result<String> {
    let text = given.text.to_ascii_lowercase();
    let digits = text.rsplit('=').next().unwrap_or_default().trim_start_matches("sha256").replace([':', ' '], "");
    if digits.len() == 64 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Ok(digits);
    }
    Err(given.error("expected a SHA-256 fingerprint of 64 hexadecimal digits").hint("`vsp login` shows the server's."))
}
