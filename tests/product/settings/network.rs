//! Proxies and wrong ports.

use std::io::Write;

use super::{GET, closed_port, last_logon, system};
use crate::support::{Response, Server};

/// No name server knows this host, so only the proxy can answer for it.
const BEHIND_PROXY: &str = "sap.invalid:8000";

#[test]
fn the_proxy_gets_the_request_and_resolves_the_host() {
    for variable in ["http_proxy", "HTTP_PROXY", "ALL_PROXY"] {
        let proxy = system();
        proxy.vsp().at(&format!("http://{BEHIND_PROXY}")).env(variable, &proxy.url).run(GET).ok();
        assert!(proxy.requests()[0].target.starts_with(&format!("http://{BEHIND_PROXY}/sap/bc/adt/")));
    }
}

/// 0.0.0.0 leads to the test's own server, without counting as loopback.
#[cfg(unix)]
#[test]
fn no_proxy_and_loopback_go_direct() {
    let (sap, proxy) = (system(), system());
    let vsp = sap.vsp().env("http_proxy", &proxy.url);
    vsp.run(GET).ok();
    let vsp = vsp.at(&sap.url.replace("127.0.0.1", "0.0.0.0"));
    for variable in ["NO_PROXY", "no_proxy"] {
        vsp.env(variable, "localhost, 0.0.0.0").run(GET).ok();
    }
    vsp.run(GET).ok();
    assert_eq!((sap.requests().len(), proxy.requests().len()), (3, 1));
}

#[test]
fn a_proxy_that_refuses_the_tunnel_is_named_without_its_password() {
    let proxy = Server::start(|_| Response::new(407, ""));
    let address = proxy.url.replace("//", "//me:marker@");
    let ran = proxy.vsp().at(&format!("https://{BEHIND_PROXY}")).env("https_proxy", &address).run(GET);
    assert!(!ran.fails("NETWORK").says(&format!("through the proxy {}", proxy.url)).stderr.contains("marker"));
    let tunnel = &proxy.requests()[0];
    assert_eq!([&tunnel.method, &tunnel.target], ["CONNECT", BEHIND_PROXY]);
    assert_eq!([tunnel.header("proxy-authorization"), tunnel.header("authorization")], ["Basic bWU6bWFya2Vy", ""]);
}

#[test]
fn a_refused_connection_says_so() {
    let (_reserved, port) = closed_port();
    let vsp = system().vsp().at(&format!("http://127.0.0.1:{port}"));
    vsp.run(GET).exits(4).says("was refused").says("Check the host and the port");
}

#[test]
fn https_at_an_http_port_says_so() {
    let sap = crate::support::Sap::start();
    sap.vsp().at(&sap.url.replace("http:", "https:")).run(GET).exits(4).says("does not speak TLS").says("use http://");
}

#[test]
fn a_url_may_have_a_path_prefix() {
    let sap = system();
    sap.vsp().at(&format!("{}/erp/?sap-client=200", sap.url)).run(GET).ok();
    assert!(sap.requests()[0].target.starts_with("/erp/sap/bc/adt/"));
    assert!(last_logon(&sap).ends_with("@200"));
}

#[test]
fn a_proxy_that_wants_a_logon_is_a_network_error_that_names_it() {
    let proxy = Server::start(|_| Response::new(407, "<html><title>Logon</title><form>Password</form></html>"));
    let address = proxy.url.replace("//", "//me:marker@");
    let vsp = proxy.vsp().at(&format!("http://{BEHIND_PROXY}")).env("HTTP_PROXY", &address);
    for (command, code) in [(GET, 4), (&["doctor"], 1)] {
        let ran = vsp.run(command).exits(code).says(&format!("the proxy {} (HTTP_PROXY) wants a logon", proxy.url));
        assert!(!format!("{ran:?}").contains("marker"));
    }
    assert_eq!(proxy.requests()[0].header("proxy-authorization"), "Basic bWU6bWFya2Vy");
    proxy.vsp().run(GET).fails("NETWORK").says("a proxy on the way wants a logon");
}

#[test]
fn a_proxy_that_fails_after_the_connection_is_named() {
    for response in [Response::dropped(), Response::new(502, ""), Response::new(503, ""), Response::new(504, "")] {
        let proxy = Server::start(move |_| response.clone());
        let vsp = proxy.vsp().at(&format!("http://{BEHIND_PROXY}")).env("http_proxy", &proxy.url);
        vsp.run(GET).exits(4).says(&format!("the proxy {}", proxy.url));
    }
}

#[test]
fn a_proxy_address_that_cannot_be_read_is_refused_without_its_password() {
    let proxy = system();
    for start in ["ftp://me:marker@", "http://me:a#marker@", "http://localhost:1/marker@"] {
        let vsp = proxy.vsp().at(&format!("http://{BEHIND_PROXY}"));
        let vsp = vsp.env("HTTP_PROXY", &proxy.url.replace("http://", start));
        for (command, code) in [(GET, 2), (&["doctor"], 1)] {
            let ran = vsp.run(command).exits(code).says("HTTP_PROXY is not the address of a proxy");
            assert!(!format!("{ran:?}").contains("marker"));
        }
    }
    assert!(proxy.requests().is_empty());
}

/// 0.0.0.0 leads to the test's own server, without counting as loopback.
#[cfg(unix)]
#[test]
fn no_proxy_keeps_the_password_from_the_proxy_however_it_is_spelt() {
    let (sap, proxy) = (system(), system());
    let url = sap.url.replace("127.0.0.1", "0.0.0.0");
    let vsp = sap.vsp().at(&url).env("http_proxy", &proxy.url);
    for list in ["*", "0.0.*", "other;0.0.0.0", url.trim_start_matches("http://")] {
        vsp.env("NO_PROXY", list).run(GET).ok();
    }
    vsp.env("NO_PROXY", "other").env("no_proxy", "0.0.0.0").run(GET).ok();
    assert_eq!((sap.requests().len(), proxy.requests().len()), (5, 0));
}

#[test]
fn a_page_that_may_be_the_proxys_own_names_it() {
    for status in [403, 404] {
        let proxy = Server::start(move |_| Response::new(status, "<html><title>Access denied</title></html>"));
        let vsp = proxy.vsp().at(&format!("http://{BEHIND_PROXY}")).env("http_proxy", &proxy.url);
        vsp.run(GET).exits(3).says(&format!("through the proxy {}", proxy.url)).says("NO_PROXY");
    }
}

#[test]
fn sap_is_not_blamed_for_a_proxy_that_is_spoken_to_with_tls() {
    let proxy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}", proxy.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut client = proxy.accept().unwrap().0;
        client.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
        std::io::copy(&mut client, &mut std::io::sink())
    });
    let sap = system();
    let vsp = sap.vsp().at(&format!("https://{BEHIND_PROXY}")).env("HTTPS_PROXY", &address).flags(&["--insecure"]);
    vsp.run(GET).fails("NETWORK").says(&format!("the proxy {address} (HTTPS_PROXY) or ")).says("written with http://");
    vsp.env("SAP_FINGERPRINT", &"ab".repeat(32)).run(GET).fails("CONFIG").says("cannot be pinned through the proxy");
}
