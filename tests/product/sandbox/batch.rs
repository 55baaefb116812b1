//! `communication/batch`, in bytes that are written by hand.

use std::time::{Duration, Instant};

use super::session::{ROOT, Reply, Session, request};
use super::{HELLO, PRICING};
use crate::support::{Request, Response, Sap};

const PART_HEAD: &str = "content-type: application/http\r\ncontent-transfer-encoding: binary\r\n\r\n";

/// `headers` are whole lines.
fn part(method: &str, path: &str, headers: &str, body: &str) -> String {
    format!(
        "--B\r\nContent-Type: application/http\r\ncontent-transfer-encoding: binary\r\n\r\n\
         {method} {ROOT}{path} HTTP/1.1\r\n{headers}\r\n{body}\r\n"
    )
}

fn source(object: &str) -> String {
    part("GET", &format!("{object}/source/main"), "Accept: text/plain\r\n", "")
}

fn envelope(parts: &[String]) -> Request {
    raw(&format!("{}--B--", parts.concat()))
}

fn raw(body: &str) -> Request {
    let request = request("POST", "communication/batch").with_header("accept", "multipart/mixed");
    request.with_header("content-type", "multipart/mixed; boundary=B").with_body(body)
}

/// Each from its status line to the delimiter's CRLF.
#[track_caller]
fn parts_of(reply: Response) -> Vec<String> {
    let reply = reply.is(202);
    let parameters = reply.header("content-type").strip_prefix("multipart/mixed; boundary=batch_").unwrap();
    let id = parameters.strip_suffix("; charset=utf-8").unwrap();
    assert!(id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit()), "{id}");
    let opening = format!("--batch_{id}\r\n{PART_HEAD}");
    let inside = reply.body.strip_prefix(&opening).unwrap().strip_suffix(&format!("\r\n--batch_{id}--")).unwrap();
    inside.split(&format!("\r\n{opening}")).map(str::to_owned).collect()
}

fn statuses(parts: &[String]) -> Vec<&str> {
    parts.iter().map(|part| &part[9..12]).collect()
}

#[test]
fn parts_are_answered_in_order_and_in_saps_bytes() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let path = format!("{HELLO}/source/main");
    let single = session.get(&path).is(200);
    let etag = single.header("etag");
    let parts = parts_of(session.send(envelope(&[
        source(HELLO),
        source("programs/programs/zmissing"),
        part("GET", &path, "Accept: application/xml\r\n", ""),
        part("GET", &path, "", ""),
        part("GET", &path, &format!("Accept:text/plain\r\nIf-None-Match: {etag}\r\n"), ""),
        part("GET", &path, "Accept: text/plain\r\n", "\r\n"),
    ])));
    assert_eq!(statuses(&parts), ["200", "404", "406", "400", "304", "200"]);
    let head = "HTTP/1.1 200  OK\r\n~server_protocol: HTTP/1.1\r\nContent-Type: text/plain; charset=utf-8";
    assert_eq!(parts[0], format!("{head}\r\nETag: {etag}\r\n\r\n{}", single.body));
    assert!(parts[1].contains("ExceptionResourceNotFound"));
    assert_eq!(parts[4], format!("HTTP/1.1 304  Not Modified\r\n~server_protocol: HTTP/1.1\r\nETag: {etag}\r\n"));
    assert_eq!(parts[5], parts[0]);
    assert_eq!(sap.state()["batchParts"], 6);
}

#[test]
fn a_malformed_envelope_is_refused_whole() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let good = source(HELLO);
    let without_empty_line = good.strip_suffix("\r\n").unwrap().to_owned();
    let refusal = session.send(envelope(&[good.clone(), without_empty_line]));
    let entries = refusal.refuses(400, "ExceptionBatchParsingErroneousData").texts("entry");
    assert_eq!(entries, ["invalidHeaderLine", "SADT_REST", "104"]);
    for body in [
        good.clone(),
        "--B--".to_owned(),
        format!("{good}--B--").replace("\r\n", "\n"),
        format!("{good}--B--").replace(ROOT, ""),
        format!("{good}--B--").replace(" HTTP/1.1", ""),
        format!("{good}--B--").replace("application/http", "text/plain"),
    ] {
        session.send(raw(&body)).refuses(400, "ExceptionBatchParsingErroneousData");
    }
    session.post("communication/batch", &format!("{good}--B--")).is(415);
    session.get("communication/batch").is(405);
    assert_eq!(session.send(envelope(&[source(HELLO)]).with_header("x-csrf-token", "wrong")).status, 403);
    assert_eq!(sap.state()["batchParts"], 0);
    assert_eq!(statuses(&parts_of(session.send(raw(&format!("{good}--B--\r\n"))))), ["200"]);
}

#[test]
fn a_part_sees_what_earlier_ones_did_and_nothing_is_rolled_back() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let handle = session.lock(HELLO);
    let headers = "Accept: */*\r\nContent-Type: text/plain\r\nX-sap-adt-sessiontype: stateful\r\n";
    let put = |handle: &str, text| part("PUT", &format!("{HELLO}/source/main?{handle}"), headers, text);
    let writes = [put(&handle, "REPORT one."), put("lockHandle=wrong", "REPORT two."), source(HELLO)];
    let parts = parts_of(session.send(envelope(&writes)));
    assert_eq!(statuses(&parts), ["200", "423", "200"]);
    assert!(parts[2].ends_with("\r\n\r\nREPORT one."), "{}", parts[2]);
}

#[test]
fn a_later_listing_carries_descriptions_of_an_earlier_one() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let path = |package| format!("repository/nodestructure?parent_type=DEVC%2FK&parent_name=%24{package}");
    let paths = ["ZDEMO_CORE", "ZDEMO_DATA"].map(path);
    let singles = paths.clone().map(|path| session.post(&path, "").is(200));
    let parts = parts_of(session.send(envelope(&paths.map(|path| part("POST", &path, "Accept: */*\r\n", "")))));
    let body = |part: &String| Response::new(200, part.split_once("\r\n\r\n").unwrap().1);
    let first_description = |reply: &Response| reply.texts("DESCRIPTION").into_iter().find(|text| !text.is_empty());
    assert_eq!(body(&parts[0]).body, singles[0].body);
    assert_eq!(body(&parts[1]).texts("OBJECT_URI"), singles[1].texts("OBJECT_URI"));
    assert_eq!(first_description(&body(&parts[1])), first_description(&singles[0]));
    assert_ne!(first_description(&singles[1]), first_description(&singles[0]));
}

#[test]
fn only_newer_releases_serve_batches_and_only_core_discovery_lists_them() {
    for (release, status) in [("740", 404), ("750", 404), ("758", 202), ("cloud", 202)] {
        let sap = Sap::serve(&["--release", release]);
        let get = |path: &str| {
            let request = sap.request("GET", &format!("{ROOT}{path}")).with_header("accept", "*/*");
            request.with_header("x-csrf-token", "fetch").send(&sap.url)
        };
        let (all, core) = (get("discovery").is(200), get("core/discovery"));
        assert!(!all.body.contains("communication/batch"));
        assert_eq!(core.body.contains(r#"href="/sap/bc/adt/communication/batch""#), status == 202, "{release}");
        assert_eq!(core.body.contains(r#"term="batch""#), status == 202, "{release}");
        let post = envelope(&[source(PRICING)]).with_header("x-csrf-token", all.header("x-csrf-token"));
        post.with_header("cookie", &all.cookies().collect::<Vec<_>>().join("; ")).send(&sap.url).is(status);
    }
}

/// Only lower bounds, which a busy machine cannot break.
#[test]
fn work_is_charged_for_each_request_whether_it_is_batched_or_not() {
    let sap = Sap::serve(&["--latency-ms", "10", "--part-ms", "300"]);
    let takes = |milliseconds, work: &mut dyn FnMut()| {
        let start = Instant::now();
        work();
        assert!(start.elapsed() >= Duration::from_millis(milliseconds), "{:?}", start.elapsed());
    };
    let (mut session, many) = (Session::open(&sap), envelope(&vec![source(HELLO); 3]));
    takes(310, &mut || drop(session.get(HELLO).is(200)));
    takes(910, &mut || drop(session.send(many.clone()).is(202)));
    let vsp = sap.vsp().flags(&["--rfc-port", &sap.rfc_port.to_string(), "--adt-via", "rfc"]);
    takes(320, &mut || drop(vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).ok()));
}
