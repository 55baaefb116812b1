//! Logon, tokens, cookies and odd replies, against servers that act like real systems on a bad day.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::{Request, Response, Server, Vsp};

const GET: &[&str] = &["get", "PROG", "ZA"];
const QUERY: &[&str] = &["query", "T000"];
const SOURCE: &str = "REPORT za.\r\n";
const ROWS: &str =
    r#"<tableData><columns><metadata name="A" type="C"/><dataSet><data>1</data></dataSet></columns></tableData>"#;

fn answer(request: &Request) -> Response {
    Response::ok(if request.method == "POST" { ROWS } else { SOURCE })
}

fn program() -> Value {
    json!({"object_type": "PROG", "name": "ZA"})
}

fn paths(server: &Server) -> Vec<String> {
    server.requests().iter().map(|request| request.path().trim_start_matches("/sap/bc/adt/").to_owned()).collect()
}

#[test]
fn reading_a_source_is_one_request_for_plain_text() {
    let server = Server::start(answer);
    assert_eq!(server.vsp().run(&["get", "CLAS", "ZCL_A"]).ok().stdout, "REPORT za.\n");
    assert_eq!(paths(&server), ["oo/classes/zcl_a/source/main"]);
    assert_eq!(server.requests()[0].header("accept"), "text/plain");
}

#[test]
fn a_refused_password_is_tried_once_however_many_calls_wait() {
    for refusal in [Response::new(401, ""), Response::new(200, "<html><body>Anmeldung fehlgeschlagen</body></html>")] {
        let server = Server::start(move |_| refusal.clone());
        let mut mcp = server.vsp().mcp();
        let calls: Vec<_> = (0..8).map(|_| mcp.start_call("GetSource", program())).collect();
        for id in calls {
            let text = mcp.result(id).fails("LOGON_FAILED").text;
            assert!(text.contains("SAP_PASSWORD") && !text.contains("s3cret"), "{text}");
        }
        assert_eq!(server.requests().len(), 1);
    }
}

#[test]
fn an_expired_logon_or_token_is_renewed_once_and_silently() {
    let generation = Arc::new(AtomicUsize::new(0));
    let current = generation.clone();
    let server = Server::start(move |request| {
        let generation = current.load(Ordering::SeqCst);
        let (cookie, token) = (format!("SAP_SESSIONID_X=s{}", generation / 2), format!("t{generation}"));
        if !["", cookie.as_str()].contains(&request.header("cookie")) {
            Response::new(401, "")
        } else if request.method == "GET" {
            Response::new(200, SOURCE).with_header("set-cookie", &cookie).with_header("x-csrf-token", &token)
        } else if request.header("x-csrf-token") == token {
            Response::new(200, ROWS)
        } else {
            Response::new(403, "CSRF token validation failed").with_header("x-csrf-token", "Required")
        }
    });
    let mut mcp = server.vsp().mcp();
    // A first logon, then a stale token, then an expired logon.
    for requests in [2, 5, 8] {
        mcp.call("GetTableContents", json!({"table_name": "T000"})).ok();
        assert_eq!(server.requests().len(), requests);
        generation.fetch_add(1, Ordering::SeqCst);
    }
}

#[test]
fn a_password_that_stopped_working_gets_one_fresh_logon() {
    let served = AtomicUsize::new(0);
    let server = Server::start(move |request| {
        if served.fetch_add(1, Ordering::SeqCst) == 0 { answer(request) } else { Response::new(401, "") }
    });
    let mut mcp = server.vsp().mcp();
    mcp.call("GetSource", program()).ok();
    for _ in 0..3 {
        mcp.call("GetSource", program()).fails("LOGON_FAILED");
    }
    assert_eq!(server.requests().len(), 3);
}

#[test]
fn a_page_in_place_of_one_object_does_not_end_the_logon() {
    let server = Server::start(|request| match request.path().contains("/zblocked/") {
        true => Response::logon_page(),
        false => answer(request),
    });
    let mut mcp = server.vsp().mcp();
    mcp.call("GetSource", program()).ok();
    mcp.call("GetSource", json!({"object_type": "PROG", "name": "ZBLOCKED"})).fails("LOGON_FAILED");
    mcp.call("GetSource", program()).ok();
}

#[test]
fn a_password_that_now_gets_logon_pages_gets_one_fresh_logon() {
    let served = AtomicUsize::new(0);
    let server = Server::start(move |request| {
        if served.fetch_add(1, Ordering::SeqCst) == 0 { answer(request) } else { Response::logon_page() }
    });
    let mut mcp = server.vsp().mcp();
    mcp.call("GetSource", program()).ok();
    for _ in 0..3 {
        mcp.call("GetSource", program()).fails("LOGON_FAILED");
    }
    assert_eq!(server.requests().len(), 3);
}

#[test]
fn the_token_comes_by_get_from_whichever_service_exists() {
    let server = Server::start(|request| match request.path() {
        "/sap/bc/adt/discovery" | "/sap/bc/adt/datapreview/freestyle" => answer(request),
        _ => Response::new(404, "No suitable resource found"),
    });
    server.vsp().run(QUERY).ok();
    assert_eq!(paths(&server), ["core/discovery", "compatibility/graph", "discovery", "datapreview/freestyle"]);
    let requests = server.requests();
    assert!(requests[..3].iter().all(|request| request.method == "GET"));
    assert_eq!(requests[3].header("x-csrf-token"), "token");
}

#[test]
fn no_failure_passes_for_source() {
    let inactive_node = r#"<html><p class="errorTextHeader">Service cannot be reached</p></html>"#;
    for (response, code, exit) in [
        (Response::logon_page(), "LOGON_FAILED", 4),
        (Response::new(403, inactive_node), "NOT_SUPPORTED", 3),
        (Response::exception(404, "ExceptionResourceNotFound", "gone"), "NOT_FOUND", 3),
        (Response::exception(403, "ExceptionResourceNoAccess", "no"), "NOT_AUTHORIZED", 5),
        (Response::exception(200, "Failure", "inside a 200"), "SAP_ERROR", 1),
        (Response::new(500, "<html><title>Application Server Error</title></html>"), "SAP_ERROR", 1),
        (Response::new(503, ""), "NETWORK", 4),
        (Response::dropped(), "NETWORK", 4),
    ] {
        let server = Server::start(move |_| response.clone());
        let ran = server.vsp().run(GET).fails(code).exits(exit);
        assert!(ran.stdout.is_empty() && !ran.stderr.contains('<'), "{ran:?}");
        server.vsp().mcp().call("GetSource", program()).fails(code);
    }
}

#[test]
fn the_client_goes_with_every_request_and_is_named_in_a_refusal() {
    let server = Server::start(answer);
    server.vsp().flags(&["--client", "010", "--language", "de"]).run(QUERY).ok();
    assert!(server.requests().iter().all(|request| request.target.contains("sap-client=010&sap-language=DE")));
    server.vsp().flags(&["--client", "10"]).run(QUERY).exits(2);
    assert_eq!(server.requests().len(), 2);

    let refusing = Server::start(|_| Response::new(401, ""));
    refusing.vsp().flags(&["--client", "010"]).run(GET).fails("LOGON_FAILED").says("user ANNA in client 010");
}

#[test]
fn a_renewed_cookie_replaces_the_configured_one() {
    let server =
        Server::start(|request| answer(request).with_header("set-cookie", "SAP_SESSIONID_X=new; path=/; secure"));
    let vsp = Vsp::new().at(&server.url);
    vsp.write("cookies.txt", "SAP_SESSIONID_X=old\nMYSAPSSO2=ticket\n");
    vsp.flags(&["--cookie-file", "cookies.txt"]).run(QUERY).ok();
    let sent: Vec<_> = server
        .requests()
        .iter()
        .map(|request| (request.header("cookie").to_owned(), request.header("authorization").is_empty()))
        .collect();
    assert_eq!(
        sent,
        [
            ("MYSAPSSO2=ticket; SAP_SESSIONID_X=old".into(), true),
            ("MYSAPSSO2=ticket; SAP_SESSIONID_X=new".into(), true)
        ]
    );
}

#[test]
fn the_browser_host_of_a_cloud_system_is_named_as_the_cause() {
    let proxy = Server::start(|_| Response::new(302, "").with_header("location", "https://logon.example/authorize"));
    let vsp = proxy.vsp().at("http://one.abap-web.cloud.example").env("http_proxy", &proxy.url);
    let ran = vsp.run(GET).fails("LOGON_FAILED").says("use one.abap.cloud.example");
    assert!(!ran.stderr.contains("password"), "{ran:?}");
}

#[test]
fn a_redirect_is_followed_only_within_the_origin() {
    let other = Server::start(answer);
    let elsewhere = format!("{}/sap/bc/adt/x", other.url);
    let server = Server::start(move |request| match request.path() {
        "/sap/bc/adt/programs/programs/za/source/main" => Response::new(302, "").with_header("location", "/moved"),
        "/moved" => answer(request),
        _ => Response::new(302, "").with_header("location", &elsewhere),
    });
    server.vsp().run(GET).ok().says("REPORT za.");
    server.vsp().run(&["get", "CLAS", "ZCL_A"]).fails("LOGON_FAILED").says("redirects to");
    assert!(other.requests().is_empty());
}

#[test]
fn a_refused_media_type_is_replaced_once_by_the_one_named() {
    const NAMED: &str = "application/vnd.sap.adt.datapreview.table.v9+xml";
    for (status, header, relents) in [(406, "accept", true), (415, "content-type", true), (406, "accept", false)] {
        let server = Server::start(move |request| match request.method.as_str() {
            "POST" if !relents || request.header(header) != NAMED => {
                Response::exception(status, "NotAcceptable", &format!("Accepted content types: {NAMED}"))
            }
            _ => answer(request),
        });
        server.vsp().run(QUERY).exits(if relents { 0 } else { 1 });
        assert_eq!(server.requests().len(), 3);
    }
}

#[test]
fn an_empty_200_is_a_missing_service_not_an_empty_result() {
    let server = Server::start(|_| Response::ok(""));
    for command in
        [GET, QUERY, &["search", "Z*"], &["check", "CLAS", "ZCL_A"], &["get", "DEVC", "ZP"], &["get", "FUGR", "ZG"]]
    {
        server.vsp().run(command).fails("NOT_SUPPORTED").exits(3);
    }
}

#[test]
fn a_system_that_hangs_ends_at_the_request_s_or_the_call_s_deadline() {
    let server = Server::start(|_| Response::hang());
    server.vsp().configure("[connection]\nrequest_timeout_seconds = 1").run(GET).fails("TIMEOUT").exits(4);
    server.vsp().flags(&["--call-timeout", "1"]).run(GET).fails("TIMEOUT").says("deadline of 1 s");
}

#[test]
fn the_verbose_log_shows_requests_and_no_secret() {
    let server = Server::start(|request| answer(request).with_header("set-cookie", "SAP_SESSIONID_X=cookie-marker"));
    let ran = server.vsp().flags(&["-v"]).run(QUERY).ok().says("POST /sap/bc/adt/datapreview/freestyle 200");
    assert!(!ran.stderr.contains("marker") && !ran.stderr.contains("Basic"), "{ran:?}");
}

#[test]
fn a_source_past_the_limit_is_refused() {
    let server = Server::start(|_| Response::ok("*".repeat((16 << 20) + 1)));
    server.vsp().run(GET).fails("LIMIT_EXCEEDED").says("16 MiB");
}
