//! API keys, from creation to revocation.

use serde_json::json;

use super::{CONTRACTS, has, ping};
use crate::support::{Served, Vsp, names, wait_until};

#[test]
fn a_key_is_printed_once_and_stored_only_as_a_hash() {
    let vsp = Vsp::new();
    let create = |name| vsp.run(&["keys", "create", name, "--scopes", "MCP:Read, sap:data"]);
    let (key, other) = (create("anna").ok().stdout, create("bert").ok().stdout);
    let secret = key.strip_suffix('\n').unwrap().rsplit('_').next().unwrap();
    assert!(secret.len() == 64 && key.lines().count() == 1 && !other.contains(secret));
    for file in std::fs::read_dir(vsp.home().join("data")).unwrap() {
        assert!(!String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).contains(secret));
    }
    assert!(!vsp.run(&["keys", "list"]).ok().says("mcp:read,sap:data").stdout.contains(secret));
    create("ANNA").fails("ALREADY_EXISTS");
    assert!(!vsp.run(&["keys", "revoke", key.trim()]).fails("NOT_FOUND").stderr.contains(secret));
}

#[test]
fn a_wrong_scope_name_system_or_expiry_creates_no_key() {
    let vsp = Vsp::new();
    let create = |more: &[&str]| vsp.run(&[&["keys", "create"], more].concat());
    create(&["anna", "--scopes", "mcp:admin"]).fails("INVALID_INPUT").says("mcp:propose");
    create(&["anna", "--scopes", "sap:data"]).fails("INVALID_INPUT");
    create(&["anna", "--scopes", ""]).fails("INVALID_INPUT");
    create(&["an\nna", "--scopes", "mcp:read"]).fails("INVALID_INPUT");
    create(&["anna", "--scopes", "mcp:read", "-s", "prod"]).fails("CONFIG");
    for when in ["soon", "2001-01-01", "0d", "90", "99999999999d"] {
        create(&["anna", "--scopes", "mcp:read", "--expires", when]).fails("INVALID_INPUT");
    }
    assert_eq!(vsp.run(&["keys", "list", "--json"]).ok().json(), json!({"items": []}));
    let dated = create(&["anna", "--scopes", "mcp:read", "--expires", "2999-01-31", "--json"]).ok().json();
    assert_eq!(dated["expiresAt"], "2999-01-31T00:00:00Z");
    create(&["bert", "--scopes", "mcp:read", "--expires", "90d"]).ok();
}

#[test]
fn a_key_ends_when_it_is_revoked_or_expires() {
    let served = Served::start(&Vsp::new().configure("[http]\nanonymous_requests_per_minute = 100000"), &[]);
    let key = served.key("anna", "mcp:read");
    assert!(has(&served.names(&key, "tools"), "GetSource"));
    served.vsp.run(&["keys", "revoke", "anna"]).ok();
    assert_eq!(served.names(&key, "tools"), [CONTRACTS]);

    let brief = served.vsp.run(&["keys", "create", "anna", "--scopes", "mcp:read", "--expires", "1s"]).ok().stdout;
    wait_until("the key has expired", || served.names(brief.trim(), "tools") == [CONTRACTS]);
    served.vsp.run(&["keys", "list"]).ok().says("revoked").says("expired");
}

#[test]
fn a_key_goes_in_either_header_but_never_in_both() {
    let served = Served::start(&Vsp::new(), &[]);
    let key = served.key("anna", "mcp:read");
    let as_bearer = Served::post("tools/list", json!({})).with_header("authorization", &format!("bearer {key}"));
    assert!(has(&names(&as_bearer.clone().with_header("x-api-key", "").send(&served.url).json()), "GetSource"));
    assert_eq!(as_bearer.with_header("x-api-key", &key).send(&served.url).status, 400);
    let beside_a_proxys_logon = ping().with_header("authorization", "Basic YTpi").with_header("x-api-key", &key);
    assert_eq!(beside_a_proxys_logon.send(&served.url).status, 200);
}

#[test]
fn a_go_configuration_works_with_its_one_key() {
    let vsp = Vsp::new().env("VSP_HTTP_API_KEY", "the-go-key");
    let served = Served::run(&vsp, &["--transport", "http", "--http-addr", "127.0.0.1:0"]);
    let tools = served.names("the-go-key", "tools");
    assert_eq!(["RunQuery", "propose_edit_source", "EditSource"].map(|tool| has(&tools, tool)), [true, true, false]);
    assert_eq!(served.names("the-go-ke", "tools"), [CONTRACTS]);
}
