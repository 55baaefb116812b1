//! Reads that share a request give what single reads give, whatever becomes of the batch.

use std::convert::identity;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::grep::{programs, serving};
use crate::support::batches::{self, FAULTS, Fault, is_batch, with_parts};
use crate::support::{Response, Sap, Server, Vsp};

const GREP: [&str; 4] = ["grep", "^", "--package", "$ZDEMO"];

/// With so few slots, reads wait for them however fast the machine is.
fn narrow(sap: &Sap, proxy: &Server) -> Vsp {
    sap.vsp().at(&proxy.url).flags(&["--concurrency", "2"])
}

fn read_singly(sap: &Sap) -> String {
    sap.vsp().flags(&["--no-batch"]).run(&GREP).ok().stdout
}

/// Makes vsp read every source again, while it keeps what it has learned of the system.
fn drop_copies(vsp: &Vsp) {
    for suffix in ["", "-wal", "-shm"] {
        let _ = std::fs::remove_file(vsp.home().join(format!("cache/mirror.db{suffix}")));
    }
}

#[test]
fn every_job_that_reads_much_gives_the_same_in_fewer_requests() {
    let sap = Sap::serve(&["--latency-ms", "5"]);
    let context = json!({"object_type": "PROG", "name": "ZDEMO_USER", "include_context": true}).to_string();
    let user = "REPORT zdemo_user.\nDATA: a TYPE REF TO zcl_demo_order, b TYPE REF TO zcl_demo_pricing,\n\
        c TYPE REF TO zif_demo_pricing, d TYPE REF TO zcx_demo_order.";
    sap.vsp().run_with_input(&["write", "PROG", "ZDEMO_USER", "--package", "$ZDEMO", "--file", "-"], user).ok();
    let jobs: [&[&str]; 5] = [
        &GREP,
        &["pull", "$ZDEMO", "copy"],
        &["diff", "copy", "--json"],
        &["replace", "ENDMETHOD", "endmethod", "--package", "$ZDEMO"],
        &["call", "GetSource", &context],
    ];
    let [single, batched] = [(); 2].map(|()| batches::proxy(&sap, identity));
    let (without, with) = (narrow(&sap, &single).flags(&["--no-batch"]), narrow(&sap, &batched));
    for job in jobs {
        drop_copies(&with);
        let before = batches::seen(&batched).len();
        assert_eq!(with.run(job).ok().stdout, without.run(job).ok().stdout, "{job:?}");
        assert!(batches::seen(&batched).len() > before, "{job:?}");
    }
    let files = |vsp: &Vsp| {
        let mut paths = crate::support::files_below(&vsp.path("copy"));
        // The folder's own records name the proxy.
        paths.retain(|path| !path.to_str().unwrap().contains(".vsp"));
        paths.iter().map(|path| std::fs::read(path).unwrap()).collect::<Vec<_>>()
    };
    assert!(files(&with).len() > 30 && files(&with) == files(&without));
    assert!(batches::seen(&single).is_empty());
    assert!(batches::seen(&batched).concat().iter().all(|line| line.starts_with("GET /sap/bc/adt/")));
    assert!(batched.requests().len() < single.requests().len(), "{}", batched.requests().len());
}

#[test]
fn envelopes_fill_up_and_keep_to_the_limit_on_requests_over_http_and_the_gateway() {
    let sap = serving(programs(600), &["--latency-ms", "20"]);
    let proxy = batches::proxy(&sap, identity);
    let over_http = narrow(&sap, &proxy).run(&GREP).ok().stdout;
    assert_eq!(over_http.lines().count(), 1200);
    let sizes: Vec<_> = batches::seen(&proxy).iter().map(Vec::len).collect();
    assert!(proxy.requests().len() < 150 && sizes.iter().all(|size| *size <= 50), "{sizes:?}");
    assert_eq!(sap.state()["maxInFlight"], 2);

    let parts = || sap.state()["batchParts"].as_u64().unwrap();
    let before = parts();
    let tunnel = crate::rfc::at_port(&sap, sap.rfc_port).flags(&["--adt-via", "rfc", "--concurrency", "2"]);
    assert_eq!(tunnel.run(&GREP).ok().stdout, over_http);
    assert!(parts() - before > 500);
}

#[test]
fn a_repeated_grep_asks_once_for_the_tree_and_together_for_cds() {
    let view =
        |n| (format!("a{}/b/c/zv{n}.ddls.asddls", n % 3), format!("define view zv{n} as select from t000 {{ mandt }}"));
    let sap = serving((0..60).map(view).chain(programs(60)), &["--latency-ms", "20"]);
    let proxy = batches::proxy(&sap, identity);
    let vsp = narrow(&sap, &proxy);
    let first = vsp.run(&GREP).ok().stdout;
    let before = proxy.requests().len();
    assert_eq!(vsp.run(&GREP).ok().stdout, first);
    let again = proxy.requests().split_off(before);
    assert_eq!(again.iter().filter(|request| request.body.to_lowercase().contains("from tdevc")).count(), 1);
    assert!(again.len() <= 20, "{}", again.len());
    let conditions = |request: &crate::support::Request| {
        request.body.matches("if-none-match").count() + usize::from(!request.header("if-none-match").is_empty())
    };
    assert_eq!(again.iter().map(conditions).sum::<usize>(), 60);
}

#[test]
fn a_system_that_refuses_batches_or_answers_them_wrongly_gets_one_trial_until_doctor_asks_again() {
    let sap = serving(programs(40), &["--latency-ms", "5"]);
    let whole = read_singly(&sap);
    const MISSING: &str = "Resource /sap/bc/adt/communication/batch does not exist";
    type Change = fn(Response) -> Response;
    // Each with the batches that one trial takes.
    let replies: [(Change, usize); 10] = [
        (|_| Response::new(403, "no"), 1),
        (|_| Response::exception(404, "ExceptionResourceNotFound", MISSING), 1),
        (|_| Response::new(200, "").with_header("content-type", "text/html"), 1),
        (|reply| Fault::Dump.spoil(reply), 1),
        (|reply| Fault::Short.spoil(reply), 1),
        (|_| Response::dropped(), 1),
        (|_| Response::new(401, ""), 2),
        (|_| Response::logon_page(), 2),
        (|reply| with_parts(reply, |parts| parts.reverse()), 2),
        (|reply| Response { body: reply.body.replace("* needle", "*  needle"), ..reply }, 2),
    ];
    for (number, (reply, per_trial)) in replies.into_iter().enumerate() {
        let proxy = batches::proxy(&sap, reply);
        let vsp = narrow(&sap, &proxy);
        for (runs_doctor, trials) in [(false, 1), (false, 1), (true, 2)] {
            if runs_doctor {
                vsp.run(&["doctor"]);
            }
            drop_copies(&vsp);
            let ran = vsp.run(&GREP).ok();
            assert_eq!((&ran.stdout, ran.stderr.as_str()), (&whole, ""), "{number}");
            assert_eq!(batches::seen(&proxy).len(), trials * per_trial, "{number}");
        }
    }
}

#[test]
fn replies_that_look_alike_earn_no_trust() {
    let sap = serving(programs(40), &[]);
    let proxy = batches::proxy(&sap, |reply| with_parts(reply, |parts| parts.reverse()));
    let vsp = narrow(&sap, &proxy);
    let absent: Vec<_> = (0..40).map(|n| format!("/sap/bc/adt/oo/interfaces/zif_none{n}")).collect();
    vsp.call("GrepObjects", json!({"object_urls": absent, "pattern": "a"})).exits(7);
    assert!(!batches::seen(&proxy).is_empty());
    assert_eq!(vsp.run(&GREP).ok().stdout, read_singly(&sap));
}

#[test]
fn a_pause_that_sap_asks_for_is_kept_and_the_batch_is_sent_again() {
    let sap = serving(programs(200), &[]);
    let (url, seen) = (sap.url.clone(), Mutex::new(std::collections::HashSet::new()));
    let proxy = Server::with_batches(move |request| match is_batch(request) {
        true if seen.lock().unwrap().insert(request.body.clone()) => {
            Response::new(429, "busy").with_header("retry-after", "0")
        }
        _ => request.send(&url),
    });
    assert_eq!(narrow(&sap, &proxy).run(&GREP).ok().stdout.lines().count(), 400);
    assert!(batches::seen(&proxy).concat().len() > 300);
}

#[test]
fn batches_that_go_wrong_after_their_trial_lose_nothing_and_soon_stop() {
    let sap = serving(programs(400), &[]);
    let whole = read_singly(&sap);
    let fault = Arc::new(Mutex::new(None::<Fault>));
    let current = fault.clone();
    let proxy = batches::proxy(&sap, move |reply| match *current.lock().unwrap() {
        Some(fault) => fault.spoil(reply),
        None => reply,
    });
    let vsp = narrow(&sap, &proxy);
    vsp.run(&GREP).ok();
    for each in FAULTS {
        *fault.lock().unwrap() = Some(each);
        drop_copies(&vsp);
        let before = batches::seen(&proxy).len();
        assert_eq!(vsp.run(&GREP).ok().stdout, whole, "{each:?}");
        let sent = batches::seen(&proxy).len() - before;
        // One more may be under way when the third fails.
        assert!(sent >= 3 && (sent <= 4 || each == Fault::PartFails), "{each:?}: {sent}");
    }
}

#[test]
fn a_right_that_is_withdrawn_later_is_remembered_too() {
    let sap = serving(programs(60), &[]);
    let is_withdrawn = Arc::new(AtomicBool::new(false));
    let switch = is_withdrawn.clone();
    let proxy = batches::proxy(&sap, move |reply| if switch.load(SeqCst) { Response::new(403, "no") } else { reply });
    let vsp = narrow(&sap, &proxy);
    let whole = vsp.run(&GREP).ok().stdout;
    is_withdrawn.store(true, SeqCst);
    let counts = [(); 2].map(|()| {
        drop_copies(&vsp);
        assert_eq!(vsp.run(&GREP).ok().stdout, whole);
        batches::seen(&proxy).len()
    });
    assert_eq!(counts[0], counts[1]);
}

#[test]
fn a_source_that_sap_refuses_in_a_batch_is_named_as_when_it_is_read_alone() {
    let sap = serving(programs(60), &[]);
    let url = sap.url.clone();
    let proxy = Server::with_batches(move |request| match request.send(&url) {
        _ if request.path().contains("zp0040") => Response::new(403, "no"),
        reply if is_batch(request) => with_parts(reply, |parts| {
            let refused = parts.iter_mut().filter(|part| part.contains("zp0040"));
            refused.for_each(|part| *part = part.replace("200  OK", "403  Forbidden"));
        }),
        reply => reply,
    });
    let ran = narrow(&sap, &proxy).run(&GREP).exits(7).says("Not searched: PROG ZP0040");
    assert_eq!(ran.stdout.lines().count(), 118);
    assert!(batches::seen(&proxy).concat().iter().any(|line| line.contains("zp0040")));
}

#[test]
fn a_setting_or_a_recording_turns_them_off() {
    let sap = serving(programs(40), &[]);
    let proxy = batches::proxy(&sap, identity);
    for vsp in [
        narrow(&sap, &proxy).configure("[connection]\nbatch_reads = false"),
        narrow(&sap, &proxy).env("SAP_NO_BATCH", "true"),
        narrow(&sap, &proxy).flags(&["--record", "report.jsonl"]),
    ] {
        assert_eq!(vsp.run(&GREP).ok().stdout.lines().count(), 80);
    }
    assert!(batches::seen(&proxy).is_empty());
}

#[test]
fn the_self_test_compares_a_batch_with_single_reads() {
    let sap = Sap::start();
    let row = |change: fn(Response) -> Response, flags: &[&str]| -> Value {
        let proxy = batches::proxy(&sap, change);
        let checks = sap.vsp().at(&proxy.url).flags(flags).run(&["doctor", "--self-test", "--json"]).json();
        checks["checks"].as_array().unwrap().iter().find(|check| check["step"] == "batched reads").unwrap().clone()
    };
    let working = row(identity, &[]);
    let detail =
        regex::Regex::new(r"^(\d\d) of (\d\d) sources equal; \d+ ms in one batch, \d+ ms one by one \(").unwrap();
    let counts = detail.captures(working["detail"].as_str().unwrap()).unwrap_or_else(|| panic!("{working}"));
    assert!(working["status"] == "ok" && counts[1] == counts[2], "{working}");
    let swapped = row(|reply| with_parts(reply, |parts| parts.swap(4, 5)), &[]);
    assert!(swapped["status"] == "failed" && swapped["detail"].as_str().unwrap().contains("differs"), "{swapped}");
    assert_eq!(row(|_| Response::new(404, "No suitable resource found"), &[])["status"], "missing");
    assert_eq!(row(|_| Response::new(401, ""), &[])["status"], "warning");
    assert_eq!(row(identity, &["--no-batch"])["status"], "skipped");
}
