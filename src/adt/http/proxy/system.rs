//! The proxy settings of Windows and macOS.
//!
//! vsp runs no proxy script (PAC). A script overrides the manual settings and may send the host direct,
//! so while one is set, those are not used.

/// The addresses are `[scheme://]host[:port]`.
#[derive(Default)]
pub struct SystemProxies {
    pub http: Option<String>,
    pub https: Option<String>,
    pub exceptions: String,
}

impl SystemProxies {
    #[cfg(not(any(windows, target_os = "macos")))]
    pub fn read() -> Self {
        Self::default()
    }

    #[cfg(windows)]
    pub fn read() -> Self {
        let path = r"Software\Microsoft\Windows\CurrentVersion\Internet Settings";
        let Ok(key) = windows_registry::CURRENT_USER.open(path) else { return Self::default() };
        let text = |name| key.get_string(name).unwrap_or_default();
        if key.get_u32("ProxyEnable").unwrap_or(0) == 0 || !text("AutoConfigURL").is_empty() {
            return Self::default();
        }
        Self::of_windows(&text("ProxyServer"), &text("ProxyOverride"))
    }

    #[cfg(target_os = "macos")]
    pub fn read() -> Self {
        use system_configuration::core_foundation::array::CFArray;
        use system_configuration::core_foundation::base::{CFType, TCFType};
        use system_configuration::core_foundation::number::CFNumber;
        use system_configuration::core_foundation::string::CFString;
        use system_configuration::dynamic_store::SCDynamicStoreBuilder;

        #[expect(unsafe_code, reason = "the library gives the items of an array only as raw pointers")]
        fn text(value: &CFType) -> Option<String> {
            if let Some(list) = value.downcast::<CFArray>() {
                // SAFETY: a property list holds only CF objects, which live as long as `list`.
                let items = list.iter().filter_map(|item| text(&unsafe { CFType::wrap_under_get_rule(*item) }));
                return Some(items.collect::<Vec<_>>().join(","));
            }
            let number = value.downcast::<CFNumber>().and_then(|number| number.to_i64());
            number.map(|number| number.to_string()).or_else(|| Some(value.downcast::<CFString>()?.to_string()))
        }

        let settings = SCDynamicStoreBuilder::new("vsp").build().and_then(|store| store.get_proxies());
        Self::of_macos(|key| text(&*settings.as_ref()?.find(CFString::new(key))?))
    }

    /// Each server is `[scheme=]address`. The scheme is that of the requests, not the one to speak to the proxy.
    #[cfg(any(windows, test))]
    pub fn of_windows(servers: &str, exceptions: &str) -> Self {
        let entries = servers.split(';').flat_map(str::split_whitespace);
        let entries: Vec<_> = entries.map(|entry| entry.split_once('=').unwrap_or(("", entry))).collect();
        let server = |wanted: &str| {
            let found =
                entries.iter().find(|(scheme, address)| scheme.eq_ignore_ascii_case(wanted) && !address.is_empty());
            found.map(|(_, address)| (*address).to_owned())
        };
        let socks = server("socks").map(|host| if host.contains("://") { host } else { format!("socks4://{host}") });
        let [http, https] = ["http", "https"].map(|scheme| server(scheme).or_else(|| server("")).or(socks.clone()));
        Self { http, https, exceptions: exceptions.to_owned() }
    }

    /// `value` gives a setting by its key, as `scutil --proxy` shows them, with a list's items between commas.
    #[cfg(any(target_os = "macos", test))]
    fn of_macos(value: impl Fn(&str) -> Option<String>) -> Self {
        let is_on = |key: &str| value(key).is_some_and(|flag| flag != "0");
        let server = |name: &str, scheme: &str| {
            let host = value(&format!("{name}Proxy")).filter(|_| is_on(&format!("{name}Enable")))?;
            let port = value(&format!("{name}Port")).map(|port| format!(":{port}")).unwrap_or_default();
            Some(if host.contains("://") { format!("{host}{port}") } else { format!("{scheme}://{host}{port}") })
        };
        let [http, https] = ["HTTP", "HTTPS"].map(|name| server(name, "http").or_else(|| server("SOCKS", "socks5h")));
        if is_on("ProxyAutoConfigEnable") || (http.is_none() && https.is_none()) {
            return Self::default();
        }
        let simple_names = if is_on("ExcludeSimpleHostnames") { super::exceptions::SIMPLE_NAMES } else { "" };
        Self { http, https, exceptions: format!("{},{simple_names}", value("ExceptionsList").unwrap_or_default()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn servers(system: &SystemProxies) -> [&str; 2] {
        [&system.http, &system.https].map(|address| address.as_deref().unwrap_or_default())
    }

    #[test]
    fn windows_names_one_proxy_or_one_for_each_scheme() {
        for (setting, expected) in [
            ("a:1", ["a:1", "a:1"]),
            ("ftp=f:1; HTTP=a:1 https=b:2;", ["a:1", "b:2"]),
            ("http=a:1;https=", ["a:1", ""]),
            ("https=https://b:2;socks=s:3", ["socks4://s:3", "https://b:2"]),
            ("", ["", ""]),
        ] {
            assert_eq!(servers(&SystemProxies::of_windows(setting, "")), expected, "{setting}");
        }
    }

    #[test]
    fn macos_gives_the_proxies_that_are_on_with_their_exceptions() {
        let read = |switches: &str| {
            let settings = format!(
                "{switches} HTTPProxy=a HTTPPort=1 HTTPSProxy=b HTTPSPort=2 SOCKSProxy=s ExceptionsList=*.local,169.254/16"
            );
            SystemProxies::of_macos(|key| {
                settings.split(' ').find_map(|pair| Some(pair.strip_prefix(key)?.strip_prefix('=')?.to_owned()))
            })
        };
        let manual = read("HTTPEnable=0 HTTPSEnable=1 ExcludeSimpleHostnames=1");
        assert_eq!((servers(&manual), &*manual.exceptions), (["", "http://b:2"], "*.local,169.254/16,<local>"));
        assert_eq!(servers(&read("HTTPEnable=1 SOCKSEnable=1")), ["http://a:1", "socks5h://s"]);
        for unused in [read("HTTPEnable=0"), read("HTTPEnable=1 ProxyAutoConfigEnable=1")] {
            assert_eq!((servers(&unused), &*unused.exceptions), (["", ""], ""));
        }
    }
}
