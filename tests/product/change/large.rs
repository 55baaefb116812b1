//! A change of many objects, which uses several SAP sessions at once.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use super::proxy::{Answer, Proxy, Trigger};
use super::*;
use crate::support::batches;

over_each_transport![a_large_set_lands_or_is_put_back_whole];

fn name(number: usize) -> String {
    format!("zmany{number:02}")
}

fn programs(count: usize, text: &str) -> Vec<Value> {
    (0..count).map(|number| writing("PROG", &name(number), &format!("REPORT {}. \"{text}", name(number)))).collect()
}

/// The comment in each program, which must have no draft; nothing for one that does not exist.
fn comments(sap: &Sap, count: usize) -> Vec<String> {
    let comment = |number| {
        let url = program_url(&name(number));
        let text = stored(sap, &url, "inactive")?;
        assert!(is_active(sap, &url), "{url}");
        Some(text.split_once('"').unwrap().1.to_owned())
    };
    (0..count).filter_map(comment).collect()
}

fn a_large_set_lands_or_is_put_back_whole(sap: &Sap, vsp: &Vsp) {
    apply(vsp, programs(8, "old")).ok();
    let broken = [programs(16, "new"), vec![editing(PRICING, "ENDIF.", "")]].concat();
    apply(vsp, broken).fails("ACTIVATION_FAILED").says("Everything was put back.");
    assert_eq!(comments(sap, 16), ["old"; 8]);
    apply(vsp, programs(16, "new")).ok();
    assert_eq!(comments(sap, 16), ["new"; 16]);
    vsp.run(&["undo"]).ok();
    assert_eq!(comments(sap, 16), ["old"; 8]);
}

fn is_creation(request: &Request) -> bool {
    request.method == "POST" && ["programs/programs", "oo/classes"].iter().any(|end| request.path().ends_with(end))
}

fn is_write(request: &Request) -> bool {
    request.method == "PUT"
}

fn is_unlock(request: &Request) -> bool {
    request.target.contains("_action=UNLOCK")
}

const STEPS: [fn(&Request) -> bool; 4] = [is_creation, is_lock, is_write, is_unlock];

#[test]
fn each_step_of_a_large_change_fills_the_concurrency_and_no_more() {
    let sap = Sap::start();
    let arrived: [AtomicUsize; 4] = Default::default();
    let proxy = sap.proxy(move |request| {
        let count = &arrived[STEPS.iter().position(|is_step| is_step(request))?];
        count.fetch_add(1, SeqCst);
        wait_until("five such requests are under way", || count.load(SeqCst) >= 5);
        None
    });
    apply(&sap.vsp().at(&proxy.url).flags(&["--concurrency", "5"]), programs(40, "new")).ok();
    let requests = proxy.requests();
    assert_eq!(STEPS.map(|is_step| requests.iter().filter(|request| is_step(request)).count()), [40; 4]);
    assert_eq!(requests.iter().filter(|request| is_activation(request)).count(), 1);
    let mut by_session = BTreeMap::<_, usize>::new();
    for lock in requests.iter().filter(|request| is_lock(request)) {
        let context = lock.header("cookie").split("; ").find(|cookie| cookie.starts_with("sap-contextid="));
        *by_session.entry(context.unwrap()).or_default() += 1;
    }
    assert_eq!(Vec::from_iter(by_session.into_values()), [8; 5]);
    assert_nothing_open(&sap);
}

#[test]
fn a_system_with_few_sessions_to_spare_still_takes_a_large_change_and_its_rollback() {
    let sap = Sap::start();
    let (client, state) = (sap.client.clone(), sap.request("GET", "/sandbox/state"));
    let (url, one_by_one) = (sap.url.clone(), std::sync::Mutex::new(()));
    let proxy = sap.proxy(move |request| {
        let opens = request.header("x-sap-adt-sessiontype") == "stateful"
            && !request.header("cookie").contains("sap-contextid=");
        let _turn = opens.then(|| one_by_one.lock().unwrap())?;
        let open = serde_json::from_str::<Value>(&client.send(&state).body).unwrap()["contexts"].as_u64().unwrap();
        Some(if open >= 3 { Response::new(503, "no session") } else { request.send(&url) })
    });
    let vsp = sap.vsp().at(&proxy.url);
    apply(&vsp, programs(24, "old")).ok();
    let broken = [programs(24, "new"), vec![editing(PRICING, "ENDIF.", "")]].concat();
    apply(&vsp, broken).fails("ACTIVATION_FAILED").says("Everything was put back.");
    assert_eq!(comments(&sap, 24), ["old"; 24]);
    assert_nothing_open(&sap);
}

#[test]
fn only_the_reads_of_a_large_change_share_envelopes() {
    let sap = Sap::start();
    let proxy = batches::proxy(&sap, |reply| reply);
    let vsp = sap.vsp().at(&proxy.url).flags(&["--concurrency", "2"]);
    let single_reads = || proxy.requests().iter().filter(|request| request.method == "GET").count();
    apply(&vsp, programs(7, "old")).ok();
    assert!(batches::seen(&proxy).is_empty());

    let earlier = single_reads();
    apply(&vsp, programs(60, "new")).ok();
    let (envelopes, singles) = (batches::seen(&proxy), single_reads() - earlier);
    let parts = envelopes.concat();
    assert!(parts.iter().all(|part| part.starts_with("GET ")), "{parts:?}");
    // Ten reads for each new program. How they are shared out depends on timing.
    assert!((580..=620).contains(&(parts.len() + singles)), "{} + {singles}", parts.len());
    assert!(envelopes.len() + singles < 200, "{} + {singles}", envelopes.len());
}

#[test]
fn a_large_change_lands_whatever_happens_to_its_batches() {
    for fault in batches::FAULTS {
        let sap = Sap::start();
        apply(&sap.vsp(), programs(6, "old")).ok();
        // The first envelope is a trial, after which vsp relies on them.
        let answered = AtomicUsize::new(0);
        let spoil = move |reply| if answered.fetch_add(1, SeqCst) % 2 == 1 { fault.spoil(reply) } else { reply };
        let proxy = batches::proxy(&sap, spoil);
        let vsp = sap.vsp().at(&proxy.url).flags(&["--concurrency", "2"]);
        apply(&vsp, programs(12, "new")).ok();
        assert!(batches::seen(&proxy).len() > 1, "{fault:?}");
        assert_eq!(comments(&sap, 12), ["new"; 12], "{fault:?}");
        vsp.run(&["undo"]).ok();
        assert_eq!(comments(&sap, 12), ["old"; 6], "{fault:?}");
    }
}

#[test]
fn a_request_records_one_object_at_a_time() {
    let sap = Sap::start();
    let (url, is_recording) = (sap.url.clone(), AtomicBool::new(false));
    let proxy = sap.proxy(move |request| {
        request.target.contains("corrNr=").then(|| {
            if is_recording.swap(true, SeqCst) {
                return Response::exception(403, "ExceptionResourceNoAccess", "The request is locked");
            }
            std::thread::sleep(Duration::from_millis(5));
            let reply = request.send(&url);
            is_recording.store(false, SeqCst);
            reply
        })
    });
    let changes: Vec<_> = programs(12, "new").into_iter().map(|it| with(it, "package", "ZSHIP")).collect();
    let vsp = sap.vsp().at(&proxy.url).flags(&["--allow-transportable-edits"]);
    vsp.call("ApplyChanges", json!({"changes": changes, "transport": "SBXK900001"})).ok();
    assert_eq!(proxy.requests().iter().filter(|request| request.target.contains("corrNr=")).count(), 24);
}

#[test]
fn a_fault_in_one_session_leaves_all_or_nothing() {
    let sap = Sap::start();
    apply(&sap.vsp(), programs(6, "old")).ok();
    for (step, is_step) in STEPS.into_iter().enumerate() {
        for fault in ["dropped before", "dropped after", "500", "session expired"] {
            let (url, seen) = (sap.url.clone(), AtomicUsize::new(0));
            let proxy = sap.proxy(move |request| {
                (is_step(request) && seen.fetch_add(1, SeqCst) == 4).then(|| match fault {
                    "dropped before" => Response::dropped(),
                    "dropped after" => {
                        request.send(&url);
                        Response::dropped()
                    }
                    "500" => Response::new(500, "<html><title>Application Server Error</title></html>"),
                    _ => {
                        let logoff = Request::new("GET", "/sap/public/bc/icf/logoff");
                        logoff.with_header("cookie", request.header("cookie")).send(&url);
                        request.send(&url)
                    }
                })
            });
            let vsp = sap.vsp().at(&proxy.url);
            let ran = apply(&vsp, programs(12, "new"));
            assert_nothing_open(&sap);
            if ran.json()["success"] == true {
                assert_eq!(comments(&sap, 12), ["new"; 12], "{fault} at step {step}");
                vsp.run(&["undo"]).ok();
            }
            assert_eq!(comments(&sap, 12), ["old"; 6], "{fault} at step {step}: {ran:?}");
        }
    }
}

#[test]
fn a_kill_among_writes_in_several_sessions_can_be_undone() {
    for writes_before in [10, 22, 30] {
        let sap = Sap::start();
        apply(&sap.vsp(), programs(6, "old")).ok();
        let proxy = Proxy::start(&sap);
        let vsp = sap.vsp().at(&proxy.server.url);
        let mut mcp = vsp.mcp();
        let call = ("ApplyChanges", json!({"changes": programs(12, "new")}));
        let (_, held) = proxy.call_until(&mut mcp, call, Trigger::AfterWrites(writes_before), Answer::DroppedAfter);
        assert!(held.is_some());
        drop(mcp);
        drop(held);
        proxy.end_sessions();
        vsp.run(&["undo"]).ok();
        assert_eq!(comments(&sap, 12), ["old"; 6], "killed after {writes_before}");
    }
}

#[test]
fn one_look_at_an_object_asks_nothing_twice() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    let count = |part: &str| proxy.requests().iter().filter(|request| request.target.contains(part)).count();
    vsp.call("WriteSource", writing("CLAS", "ZCL_NEW", &class_source("zcl_new"))).ok();
    assert_eq!(count("/zcl_new?version=active"), 1);
    let domain = vsp.run(&["get", "DOMA", "ZDEMO_STATUS", "--format", "aff"]).ok().stdout;
    vsp.call("WriteSource", writing("DOMA", "ZNEW", &domain)).ok();
    // The shell, the base of the PUT, what was stored, and what was activated.
    assert_eq!((count("/znew?version=inactive"), count("/znew?version=active")), (4, 2));
}
