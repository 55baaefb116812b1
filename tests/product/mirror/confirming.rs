//! How SAP confirms the copies, and what happens where it cannot.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use regex::Regex;

use super::{EVERYTHING, everything, fetched, uncached};
use crate::grep::{programs, serving};
use crate::sandbox::session::{Reply, Session};
use crate::support::{Request, Response, Sap, Server};

const HELLO: &str = "programs/programs/zdemo_hello";

fn change_hello(sap: &Sap, comment: &str) {
    let mut colleague = Session::of(sap, "COLLEAGUE");
    colleague.save(HELLO, &format!("REPORT zdemo_hello. \" {comment}"));
    colleague.activate(&[HELLO]).is(200);
}

fn is_query(request: &Request) -> bool {
    request.path().contains("/datapreview/")
}

fn queries(proxy: &Server) -> usize {
    proxy.requests().iter().filter(|request| is_query(request)).count()
}

#[test]
fn a_second_grep_asks_only_for_what_changed_and_for_cds() {
    let sap = Sap::start();
    let (vsp, proxy) = (sap.vsp(), sap.proxy(|_| None));
    let (first, paths) = fetched(&vsp, &proxy);
    assert_eq!(first, uncached(&vsp));
    assert!(!paths.contains(&"oo/classes/zcx_demo_order/includes/testclasses".to_owned()), "{paths:?}");

    let before = proxy.requests().len();
    assert_eq!(fetched(&vsp, &proxy), (first, Vec::new()));
    for request in proxy.requests().split_off(before) {
        let is_cds = ["/ddic/", "/acm/", "/bo/"].iter().any(|kind| request.path().contains(kind));
        assert!(is_query(&request) || is_cds || request.path().ends_with("discovery"), "{}", request.target);
    }

    change_hello(&sap, "edited");
    let (output, paths) = fetched(&vsp, &proxy);
    assert!(output.contains("\" edited"));
    assert_eq!(paths, [format!("{HELLO}/source/main")]);
    assert!(fetched(&vsp.env("SAP_USER", "COLLEAGUE"), &proxy).1.len() > 20, "users share no copies");
}

#[test]
fn a_refused_or_absent_data_preview_is_asked_once_and_etags_take_over() {
    let sap = Sap::start();
    let whole = uncached(&sap.vsp());
    for (status, flags, expected) in
        [(403, &[][..], 1), (404, &[], 1), (400, &[], 1), (500, &[], 2), (500, &["--block-free-sql"], 0)]
    {
        let proxy = sap.proxy(move |request| is_query(request).then(|| Response::new(status, "no")));
        let vsp = sap.vsp().flags(flags);
        assert_eq!(fetched(&vsp, &proxy).0, whole);
        let (again, paths) = fetched(&vsp, &proxy);
        assert_eq!((again, queries(&proxy)), (whole.clone(), expected), "{status}");
        assert!(paths.iter().all(|path| path.ends_with("/testclasses")), "only those that do not exist: {paths:?}");
    }
}

#[test]
fn a_system_that_caps_its_rows_loses_nothing_even_if_it_keeps_quiet_about_it() {
    let sap = Sap::start();
    let patterns =
        [r"rowNumber=\d+", r"<dataPreview:totalRows>\d+</dataPreview:totalRows>"].map(Regex::new).map(Result::unwrap);
    for total in ["$0", ""] {
        let (url, [cap, element]) = (sap.url.clone(), patterns.clone());
        let proxy = Server::start(move |request| {
            let target = cap.replace(&request.target, "rowNumber=8").into_owned();
            let response = Request { target, ..request.clone() }.send(&url);
            Response { body: element.replace(&response.body, total).into_owned(), ..response }
        });
        let vsp = sap.vsp();
        fetched(&vsp, &proxy);
        // This class has more rows than the cap.
        let mut colleague = Session::of(&sap, "COLLEAGUE");
        colleague.save("oo/classes/zcl_demo_pricing", &format!("* saved with {total:?}"));
        assert_eq!(fetched(&vsp, &proxy).0, uncached(&vsp));
        assert!(queries(&proxy) > 30, "halves were asked for");
    }
}

#[test]
fn no_line_of_a_bulk_query_is_cut_and_the_limit_on_requests_holds() {
    let class = |n| (format!("p{}/zcl_{n:026}.clas.abap", n % 50), format!("* class {n}\n"));
    let sap = serving((0..120).map(class).chain(programs(120)), &["--latency-ms", "2"]);
    let (vsp, proxy) = (sap.vsp().flags(&["--concurrency", "3"]), sap.proxy(|_| None));
    let first = fetched(&vsp, &proxy).0;
    assert_eq!(first.lines().count(), 360);
    assert_eq!(fetched(&vsp, &proxy), (first, Vec::new()));
    let statements: Vec<_> = proxy.requests().into_iter().filter(is_query).map(|request| request.body).collect();
    assert!(statements.len() <= 30 && statements.iter().any(|text| text.len() > 2000), "{}", statements.len());
    assert!(statements.iter().flat_map(|text| text.lines()).all(|line| line.len() < 255));
    assert_eq!(sap.state()["maxInFlight"], 3);
}

#[test]
fn an_edit_just_after_the_read_shows_in_the_next_grep() {
    let sap = Sap::start();
    let (url, colleague) = (sap.url.clone(), Mutex::new(Some(Session::of(&sap, "COLLEAGUE"))));
    let proxy = sap.proxy(move |request| {
        let mut colleague = colleague.lock().unwrap().take_if(|_| request.path().contains(HELLO))?;
        let response = request.send(&url);
        colleague.save(HELLO, "REPORT zdemo_hello. \" late");
        colleague.activate(&[HELLO]).is(200);
        Some(response)
    });
    let vsp = sap.vsp();
    assert!(!fetched(&vsp, &proxy).0.contains("\" late"));
    assert!(fetched(&vsp, &proxy).0.contains("\" late"));
}

#[test]
fn a_draft_that_comes_and_goes_around_the_read_is_not_kept() {
    let sap = Sap::start();
    let is_latest = |request: &Request| request.path().contains(HELLO) && !request.target.contains("version=active");
    let proxy = sap.proxy(move |request| is_latest(request).then(|| Response::ok("* discarded")));
    assert_eq!(fetched(&sap.vsp(), &proxy).0, uncached(&sap.vsp()));
}

#[test]
fn a_copy_never_stands_in_for_a_source_that_sap_now_refuses() {
    let sap = Sap::start();
    let is_refusing = std::sync::Arc::new(AtomicBool::new(false));
    let switch = is_refusing.clone();
    let proxy = sap.proxy(move |request| {
        let is_meant = request.path().contains("/ddl/sources/zdemo_i_order/") || request.path().contains(HELLO);
        (is_meant && switch.load(SeqCst)).then(|| Response::new(403, "no"))
    });
    let vsp = sap.vsp().at(&proxy.url);
    everything(&vsp);
    Session::of(&sap, "COLLEAGUE").save(HELLO, "REPORT zdemo_hello.");
    is_refusing.store(true, SeqCst);
    let ran =
        vsp.run(&EVERYTHING).exits(7).says("Not searched: DDLS ZDEMO_I_ORDER").says("Not searched: PROG ZDEMO_HELLO");
    assert!(!ran.stdout.contains("zdemo_i_order.ddls") && !ran.stdout.contains("zdemo_hello.prog"));
    is_refusing.store(false, SeqCst);
    assert_eq!(everything(&vsp).stdout, uncached(&vsp));
}

#[test]
fn entries_that_outlive_their_objects_are_passed_over() {
    let sap = Sap::start();
    let url = sap.url.clone();
    let proxy = Server::start(move |request| {
        let response = request.send(&url);
        let is_directory = request.body.contains("delflag");
        let renamed = response.body.replace(">ZCX_DEMO_ORDER<", ">ZCX_GONE<");
        if is_directory { Response { body: renamed, ..response } } else { response }
    });
    let ran = everything(&sap.vsp().at(&proxy.url));
    assert!(
        ran.stderr.is_empty()
            && !ran.stdout.contains("zcx_demo_order.clas")
            && ran.stdout.contains("zcl_demo_order.clas")
    );
}

#[test]
fn a_program_that_reposrc_does_not_show_is_left_to_adt() {
    let sap = Sap::start();
    let url = sap.url.clone();
    let proxy = Server::start(move |request| {
        let response = request.send(&url);
        let hidden = response.body.replace(">ZDEMO_HELLO<", ">ZOTHER<");
        if request.body.to_lowercase().contains("reposrc") { Response { body: hidden, ..response } } else { response }
    });
    assert_eq!(everything(&sap.vsp().at(&proxy.url)).stdout, uncached(&sap.vsp()));
}

#[test]
fn a_change_that_an_etag_missed_shows_once_stamps_can_be_read() {
    let sap = Sap::start();
    let is_revalidation =
        |request: &Request| request.path().contains(HELLO) && !request.header("if-none-match").is_empty();
    let proxy = sap.proxy(move |request| is_revalidation(request).then(|| Response::new(304, "")));
    let vsp = sap.vsp();
    fetched(&vsp.flags(&["--block-free-sql"]), &proxy);
    change_hello(&sap, "imported");
    assert!(fetched(&vsp, &proxy).0.contains("\" imported"));
}

#[test]
fn a_class_from_an_old_release_is_read_by_its_own_includes() {
    let sap = serving([("zcl_old.clas.abap".to_owned(), "* main\n".to_owned())], &[]);
    let metadata = r#"<abapClass xmlns:adtcore="http://www.sap.com/adt/core" adtcore:name="ZCL_OLD">
        <include includeType="localtypes"/><include includeType="main"/></abapClass>"#;
    let proxy = sap.proxy(move |request| match request.path().split_once("/zcl_old")?.1 {
        "" => Some(Response::ok(metadata)),
        "/includes/localtypes" => Some(Response::ok("* types")),
        "/source/main" => None,
        _ => Some(Response::new(404, "")),
    });
    let (vsp, whole) = (sap.vsp(), "zcl_old.clas.abap:1:* main\nzcl_old.clas.localtypes.abap:1:* types\n");
    assert_eq!(fetched(&vsp, &proxy).0, whole);
    assert_eq!(fetched(&vsp, &proxy), (whole.to_owned(), Vec::new()));
}

#[test]
fn a_busy_system_is_waited_for() {
    let sap = Sap::start();
    let seen = Mutex::new(std::collections::HashSet::new());
    let proxy = sap.proxy(move |request| {
        let is_new = seen.lock().unwrap().insert(format!("{}{}", request.target, request.body));
        is_new.then(|| Response::new(429, "busy").with_header("retry-after", "0"))
    });
    let vsp = sap.vsp();
    assert_eq!(fetched(&vsp, &proxy).0, uncached(&vsp));
    assert_eq!(fetched(&vsp, &proxy).1, Vec::<String>::new());
}
