//! The table of settings. A row is at once a flag, a `SAP_*` variable and, for a system, a key of `.vsp.json`.

use super::value::Kind::{self, *};
use Group::*;

#[derive(Debug)]
pub struct Key {
    /// In snake case, as in `.vsp.json`.
    pub name: &'static str,
    pub group: Group,
    pub kind: Kind,
    pub help: &'static str,
    pub short: Option<char>,
    /// Further spellings of the flag and the variable.
    pub aliases: &'static [&'static str],
    pub reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    General,
    Connection,
    Rfc,
    Guard,
    /// Go's way to choose the MCP transport.
    Serving,
    /// Settings of the Go vsp that vsp accepts and does not act on.
    Foreign,
}

/// Which places may set a key. Files in the working folder may have come with a cloned repository.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Anywhere,
    /// It decides who gets to see a password, so the working folder sets it only for its own URL.
    Route,
    NotWorkingFolder,
    FlagOnly,
}

const fn key(name: &'static str, group: Group, kind: Kind, help: &'static str) -> Key {
    Key { name, group, kind, help, short: None, aliases: &[], reach: Reach::Anywhere }
}

const fn foreign(name: &'static str, kind: Kind) -> Key {
    key(name, Foreign, kind, "")
}

impl Key {
    const fn short(self, short: char) -> Self {
        Self { short: Some(short), ..self }
    }

    const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// The flag, without its dashes.
    pub fn long(&self) -> String {
        self.name.replace('_', "-")
    }

    pub fn variable(&self) -> String {
        format!("SAP_{}", self.name.to_uppercase())
    }

    /// Whether it describes one system, and so may stand in an entry of `.vsp.json`.
    pub fn is_per_system(&self) -> bool {
        !matches!(self.group, General | Serving)
    }
}

macro_rules! keys {
    ($($id:ident = $key:expr;)*) => {
        $(pub static $id: Key = $key;)*
        pub static ALL: &[&Key] = &[$(&$id),*];
    };
}

keys! {
    SYSTEM = key("system", General, Text("NAME"), "Use this entry of .vsp.json").short('s');
    SANDBOX = key("sandbox", General, Switch, "Use the built-in practice system");
    JSON = key("json", General, Switch, "Print the result or the error as JSON").reach(Reach::FlagOnly);
    VERBOSE = key("verbose", General, Switch, "Log requests to stderr").short('v');
    CONFIG = key("config", General, File, "Read preferences from this file").reach(Reach::NotWorkingFolder);
    MODE = key("mode", General, Choice(&["focused", "expert", "hyperfocused"]), "Which tools MCP lists");
    DISABLED_GROUPS = key("disabled_groups", General, Text("LETTERS"), "Hide groups of tools from MCP");
    SYSTEMS = key("systems", General, List("NAMES"), "Further entries that MCP calls may name")
        .reach(Reach::NotWorkingFolder);
    ROOT = key("root", General, Folder, "A folder that MCP's file tools may use; repeatable").reach(Reach::FlagOnly);
    CONCURRENCY = key("concurrency", General, Number(1, 100), "Requests in flight at once, per system");
    CALL_TIMEOUT = key("call_timeout", General, Number(0, 3600), "Seconds that a whole call may take; 0 is no limit");
    NO_CACHE = key("no_cache", General, Switch, "Keep no local copy of source");
    NO_JOURNAL = key("no_journal", General, Switch, "Keep no journal, so changes cannot be undone")
        .reach(Reach::NotWorkingFolder);
    RECORD = key("record", General, File, "Save the ADT exchanges for a bug report").reach(Reach::FlagOnly);

    URL = key("url", Connection, Text("URL"), "The system's address, such as https://host:44300")
        .also(&["service", "service_url"]);
    CLIENT = key("client", Connection, Text("NNN"), "The SAP client [default: 001]");
    USER = key("user", Connection, Text("USER"), "The logon user").short('u').also(&["username"]);
    PASSWORD = key("password", Connection, Secret, "The password; `vsp login` keeps it off the command line")
        .short('p')
        .also(&["pass"]);
    LANGUAGE = key("language", Connection, Text("LANG"), "The logon language [default: EN]");
    COOKIE_FILE = key("cookie_file", Connection, File, "Log on with the cookies in this file");
    COOKIE_STRING = key("cookie_string", Connection, Secret, "Log on with cookies given as 'a=1; b=2'");
    CREDENTIAL_CMD = key("credential_cmd", Connection, Text("COMMAND"), "Prints username and password as JSON")
        .reach(Reach::NotWorkingFolder);
    CLIENT_CERT = key("client_cert", Connection, File, "Log on with this PEM certificate");
    CLIENT_KEY = key("client_key", Connection, File, "Its PEM key, if that is a file of its own");
    SERVICE_KEY = key("service_key", Connection, File, "Log on to BTP with this service key");
    CA_FILE = key("ca_file", Connection, File, "Also trust the PEM certificates in this file").reach(Reach::Route);
    FINGERPRINT = key("fingerprint", Connection, Text("SHA256"), "Trust only the certificate with this fingerprint")
        .reach(Reach::Route);
    INSECURE = key("insecure", Connection, Switch, "Do not check the server's certificate").reach(Reach::Route);
    EXPECT = key("expect", Connection, Text("SID[.CLIENT][/USER]"), "Refuse to work under any other identity");
    ADT_VIA = key("adt_via", Connection, Choice(&["http", "rfc"]), "How ADT requests travel").reach(Reach::Route);
    TRANSPORT_CHOICE = key("transport_choice", Connection, Choice(&["auto", "off"]), "Use an object's own request unasked");

    RFC_HOST = key("rfc_host", Rfc, Text("HOST"), "The gateway's host [default: the URL's]").reach(Reach::Route);
    RFC_SYSNR = key("rfc_sysnr", Rfc, Number(0, 99), "The system number [default: from the URL's port]")
        .also(&["sysnr"])
        .reach(Reach::Route);
    RFC_PORT = key("rfc_port", Rfc, Number(1, 65535), "The gateway's port [default: 3300 + system number]")
        .reach(Reach::Route);
    RFC_ROUTER = key("rfc_router", Rfc, Secret, "A SAProuter route, such as /H/router/S/3299").reach(Reach::Route);
    RFC_USER = key("rfc_user", Rfc, Text("USER"), "The RFC user [default: the logon user]");
    RFC_PASSWORD = key("rfc_password", Rfc, Secret, "That user's password");

    READ_ONLY = key("read_only", Guard, Switch, "Refuse everything but reading and harmless unit tests");
    BLOCK_FREE_SQL = key("block_free_sql", Guard, Switch, "Refuse SQL and conditions written by the caller");
    ALLOWED_OPS = key("allowed_ops", Guard, Operations, "Allow only these operations, such as RSQ");
    DISALLOWED_OPS = key("disallowed_ops", Guard, Operations, "Refuse these operations, such as CDUA");
    ALLOWED_PACKAGES = key("allowed_packages", Guard, List("MASKS"), "Change only objects in these packages");
    ENABLE_TRANSPORTS = key("enable_transports", Guard, Switch, "Allow creating and releasing transport requests");
    TRANSPORT_READ_ONLY = key("transport_read_only", Guard, Switch, "Only list and read transport requests");
    ALLOWED_TRANSPORTS = key("allowed_transports", Guard, List("MASKS"), "Use only these transport requests");
    ALLOW_TRANSPORTABLE_EDITS =
        key("allow_transportable_edits", Guard, Switch, "Allow changes that are recorded in a transport request");
    ALLOWED_FUNCTIONS = key("allowed_functions", Guard, List("MASKS"), "Call only these function modules");
    ALLOWED_REPORTS = key("allowed_reports", Guard, List("MASKS"), "Run only these reports");

    TRANSPORT = key("transport", Serving, Choice(&["stdio", "http"]), "").reach(Reach::FlagOnly);
    HTTP_ADDR = key("http_addr", Serving, Text("ADDR"), "").reach(Reach::FlagOnly);

    AUTH = foreign("auth", Text("METHOD"));
    BROWSER_AUTH = foreign("browser_auth", Switch);
    BROWSER_AUTH_TIMEOUT = foreign("browser_auth_timeout", Text("TIME"));
    BROWSER_EXEC = foreign("browser_exec", Text("PATH"));
    COOKIE_SAVE = foreign("cookie_save", Text("PATH"));
    SSO = foreign("sso", Switch);
    SSO_SYSTEM = foreign("sso_system", Text("NAME"));
    SSO_TRIGGER_URL = foreign("sso_trigger_url", Text("URL"));
    SSO_PROFILE = foreign("sso_profile", Text("PATH"));
    SSO_HELPER = foreign("sso_helper", Text("PATH"));
    SSO_ON_EXPIRY = foreign("sso_on_expiry", Text("ACTION"));
    SAML_AUTH = foreign("saml_auth", Switch);
    SAML_USER = foreign("saml_user", Text("USER"));
    SAML_PASSWORD = foreign("saml_password", Secret);
    KEEPALIVE = foreign("keepalive", Text("TIME"));
    TERMINAL_ID = foreign("terminal_id", Text("ID"));
    FEATURE_HANA = foreign("feature_hana", Text("STATE"));
    FEATURE_ABAPGIT = foreign("feature_abapgit", Text("STATE"));
    FEATURE_RAP = foreign("feature_rap", Text("STATE"));
    FEATURE_AMDP = foreign("feature_amdp", Text("STATE"));
    FEATURE_UI5 = foreign("feature_ui5", Text("STATE"));
    FEATURE_TRANSPORT = foreign("feature_transport", Text("STATE"));
    CACHE = foreign("cache", Text("STATE"));
    CACHE_PATH = foreign("cache_path", Text("PATH"));
    TRANSPORT_ATTRIBUTE = foreign("transport_attribute", Text("NAME"));
    TRANSPORT_TARGET = foreign("transport_target", Text("TARGET"));
    CTS_PROJECT = foreign("cts_project", Text("PROJECT"));
}

/// `read_only`, `readOnly` and `READ-ONLY` are one spelling.
pub fn squash(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn find(name: &str) -> Option<&'static Key> {
    let name = squash(name);
    let is_spelt = |spelling: &&str| spelling.bytes().filter(|byte| *byte != b'_').eq(name.bytes());
    ALL.iter().copied().find(|key| is_spelt(&key.name) || key.aliases.iter().any(is_spelt))
}

/// The guard that an unknown name was probably meant to be.
pub fn guard_like(name: &str) -> Option<&'static Key> {
    let name = squash(&crate::text::excerpt(name, 64));
    let distance = |guard: String| match strsim::damerau_levenshtein(&name, &guard) {
        slips @ 0..=2 => Some(slips),
        _ => (name.contains(&guard) || (name.len() >= 9 && guard.starts_with(&name))).then_some(3),
    };
    let guards = ALL.iter().copied().filter(|key| key.group == Guard);
    guards.filter_map(|key| Some((distance(squash(key.name))?, key))).min_by_key(|near| near.0).map(|near| near.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_finds_its_own_key() {
        for key in ALL {
            for spelling in key.aliases.iter().chain([&key.name]) {
                assert_eq!(find(&spelling.to_uppercase()).unwrap().name, key.name);
            }
        }
        assert_eq!(find("readOnly").unwrap().name, "read_only");
    }

    #[test]
    fn slips_of_a_guard_are_recognised() {
        for (typed, meant) in [
            ("raed_only", "read_only"),
            ("is_read_only", "read_only"),
            ("allowed_package", "allowed_packages"),
            ("allow_packages", "allowed_packages"),
            ("disalowed_ops", "disallowed_ops"),
            ("block_free", "block_free_sql"),
        ] {
            assert_eq!(guard_like(typed).map(|key| key.name), Some(meant));
        }
        assert!(["description", "comment", "host", "sid"].iter().all(|name| guard_like(name).is_none()));
    }
}
