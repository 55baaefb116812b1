use super::*;

const HEAD: &str = "--b\r\ncontent-type: application/http\r\ncontent-transfer-encoding: binary\r\n\r\n";
const TEXT: &str = "HTTP/1.1 200  OK\r\n~server_protocol: HTTP/1.1\r\nContent-Type: text/plain; charset=utf-8\r\n";

fn envelope(media_type: &str, body: &str) -> Result<Vec<Reply>> {
    let headers = HeaderMap::from_iter([(http::header::CONTENT_TYPE, media_type.parse().unwrap())]);
    unpack(&Reply { status: 202, headers, body: body.into(), proxy: None })
}

fn only(message: &str) -> Reply {
    envelope("multipart/mixed; boundary=b", &format!("{HEAD}{message}\r\n--b--")).unwrap().remove(0)
}

#[test]
fn three_line_ends_follow_the_last_header_of_a_part() {
    let request = pack(&[&Request::get("a").query("b", "c d").accept("text/plain")]).unwrap();
    assert_eq!(
        request.content(),
        "--batch_vsp\r\nContent-Type: application/http\r\ncontent-transfer-encoding: binary\r\n\r\n\
         GET /sap/bc/adt/a?b=c%20d HTTP/1.1\r\naccept: text/plain\r\n\r\n\r\n--batch_vsp--\r\n"
    );
    assert!(!request.changes_sap());
}

#[test]
fn only_plain_reads_inside_adt_are_packed() {
    for request in [
        Request::ask("checkruns"),
        Request::get("a").slow(),
        Request::get("a").without_slot(),
        Request::get("a").body("text/plain", "b"),
        Request::get("../a"),
        Request::get("a HTTP/1.1\r\n"),
        Request::get("a").header("if-none-match", "1\r\n\r\n--batch_vsp"),
    ] {
        assert!(!can_hold(&request) && pack(&[&request]).is_err(), "{request:?}");
    }
}

#[test]
fn bodies_keep_every_byte() {
    let texts = ["", "\r\n", " Köln \r\n\r\n", " --b\n--b--", "\r\n--c\r\nHTTP/1.1 404\r\n"];
    let parts: String = texts.iter().map(|text| format!("{HEAD}{TEXT}\r\n{text}\r\n")).collect();
    for (media_type, end) in
        [("multipart/mixed; boundary=b; charset=utf-8", ""), ("Multipart/Mixed;boundary=\"b\"", "\r\n")]
    {
        let replies = envelope(media_type, &format!("{parts}--b--{end}")).unwrap();
        assert_eq!(replies.iter().map(|reply| reply.body.as_str()).collect::<Vec<_>>(), texts);
    }
    let unchanged = only("HTTP/1.1 304  Not Modified\r\nETag: 1\r\n");
    assert_eq!((unchanged.status, unchanged.header("etag"), unchanged.body.as_str()), (304, Some("1"), ""));
}

#[test]
fn an_envelope_that_is_cut_anywhere_is_refused() {
    let whole = format!("{HEAD}{TEXT}\r\nREPORT a.\r\n{HEAD}{TEXT}\r\nREPORT b.\r\n--b--");
    assert_eq!(envelope("multipart/mixed; boundary=b", &whole).unwrap().len(), 2);
    for end in 0..whole.len() {
        assert!(envelope("multipart/mixed; boundary=b", &whole[..end]).is_err(), "{end}");
    }
    for media_type in ["text/html", "multipart/mixed", "multipart/mixed; boundary=b; charset=iso-8859-1"] {
        assert!(envelope(media_type, &whole).is_err(), "{media_type}");
    }
    assert!(envelope("multipart/mixed; boundary=b", &whole.replace("binary", "base64")).is_err());
}

#[test]
fn a_part_counts_only_if_it_plainly_answers_its_request() {
    let (plain, again) = (Request::get("a").reply_limit(9), Request::get("a").header("if-none-match", "1"));
    let missing = r#"<exc:exception xmlns:exc="urn:e"><type id="ExceptionResourceNotFound"/><message>A does not exist</message></exc:exception>"#;
    for (request, message, counts) in [
        (&plain, format!("{TEXT}\r\nREPORT a."), true),
        (&again, format!("{TEXT}\r\nREPORT a."), true),
        (&plain, format!("{TEXT}ETag: 1\r\n"), true),
        (&again, "HTTP/1.1 304  Not Modified\r\n".into(), true),
        (&plain, format!("HTTP/1.1 404  Not Found\r\n\r\n{missing}"), true),
        (&plain, TEXT.into(), false),
        (&plain, format!("{TEXT}\r\nREPORT long."), false),
        (&plain, format!("{TEXT}Content-Length: 9\r\n\r\nREPORT"), false),
        (&plain, format!("{TEXT}Content-Encoding: gzip\r\n\r\nREPORT a."), false),
        (&plain, "HTTP/1.1 200  OK\r\nContent-Type: text/html\r\n\r\n<html>".into(), false),
        (&plain, "HTTP/1.1 304  Not Modified\r\n".into(), false),
        (&again, "HTTP/1.1 304  Not Modified\r\nETag: 2\r\n".into(), false),
        (&plain, "HTTP/1.1 404  Not Found\r\n\r\nNo suitable resource found".into(), false),
        (&plain, "HTTP/1.1 403  Forbidden\r\n".into(), false),
        (&plain, "HTTP/1.1 500  Error\r\n".into(), false),
    ] {
        assert_eq!(is_plain_answer(request, &only(&message)), counts, "{message}");
    }
}
