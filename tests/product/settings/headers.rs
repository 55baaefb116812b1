//! The cookies that a reply sets, and the charset that it names.

use super::GET;
use crate::support::{Response, Server, Vsp};

const ROWS: &str =
    r#"<tableData><columns><metadata name="A" type="C"/><dataSet><data>1</data></dataSet></columns></tableData>"#;

/// What is left of the cookies `a=1; b=2` after a reply with this `Set-Cookie`.
fn cookies_after(line: &'static str) -> String {
    let server = Server::start(move |_| Response::ok(ROWS).with_header("set-cookie", line));
    Vsp::new().at(&server.url).run(&["query", "T000", "--cookie-string", "a=1; b=2"]).ok();
    server.requests()[1].header("cookie").to_owned()
}

#[test]
fn a_cookie_that_has_expired_is_not_sent_again() {
    for line in [
        "b=gone; Expires=Thu, 01 Jan 1970 00:00:00 GMT",
        "b=gone; expires=Thu, 01-Jan-1970 00:00:01 GMT; path=/",
        "b=gone; path=/; expires=Tuesday, 01-Jan-1980 00:00:01 GMT",
        "b=gone; Max-Age=-1",
        "b=gone; Max-Age=0; Expires=Fri, 01 Jan 2100 00:00:00 GMT",
    ] {
        assert_eq!(cookies_after(line), "a=1", "{line}");
    }
}

#[test]
fn a_cookie_that_is_still_valid_goes_back_as_it_came() {
    for (line, sent) in [
        ("b=3; Expires=Fri, 01 Jan 2100 00:00:00 GMT", "a=1; b=3"),
        ("b=3; Max-Age=60; Expires=Thu, 01 Jan 1970 00:00:00 GMT", "a=1; b=3"),
        ("b=3; Expires=never", "a=1; b=3"),
        ("b=\"x%3d=\"; HttpOnly", "a=1; b=\"x%3d=\""),
        ("b=Köln", "a=1; b=Köln"),
    ] {
        assert_eq!(cookies_after(line), sent, "{line}");
    }
}

#[test]
fn a_cookie_that_comes_with_a_redirect_goes_to_its_target() {
    let server = Server::start(|request| match request.header("cookie") {
        "route=2" => Response::ok("REPORT zdemo_hello."),
        _ => Response::new(307, "").with_header("location", &request.target).with_header("set-cookie", "route=2"),
    });
    server.vsp().run(GET).ok().says("REPORT");
}

#[test]
fn a_reply_is_read_in_the_charset_that_it_names_or_not_at_all() {
    let get =
        |media_type| Server::start(move |_| Response::ok("* ö").with_header("content-type", media_type)).vsp().run(GET);
    get("text/plain; charset=x-sap-1100").fails("SAP_ERROR").says("\"x-sap-1100\"");
    assert_eq!(get("text/plain; Charset=\"ISO-8859-1\"").ok().stdout, "* Ã¶\n");
}
