//! `vsp test --request` and `vsp atc --request`

use regex::Regex;

use super::{CORE, CORRECTIONS, TRACKING, with_failing_test};
use crate::support::{Response, Sap, Server};

const OBJECTS: [&str; 2] = ["oo/classes/zcl_parcel", "programs/programs/zparcel_track"];

fn objects_sent(proxy: &Server, service: &str) -> Vec<String> {
    let bodies: String =
        proxy.requests().into_iter().filter(|it| it.path().ends_with(service)).map(|it| it.body).collect();
    let uri = Regex::new(r#"uri="/sap/bc/adt/([^"]+)""#).unwrap();
    uri.captures_iter(&bodies).map(|found| found[1].to_owned()).collect()
}

#[test]
fn each_object_of_a_request_is_tested_once() {
    let sap = Sap::start();
    let proxy = with_failing_test(&sap);
    let vsp = sap.vsp().at(&proxy.url);
    vsp.run(&["test", "--request", TRACKING]).exits(1).says("TWO_KILOS_ARE_SMALL");
    vsp.run(&["test", "--request", CORRECTIONS]).exits(1).says("No tests found");
    vsp.run(&["test", "--request", TRACKING, "--dangerous", "--allowed-packages=ZSHIP"]).fails("REFUSED");
    vsp.run(&["test", "--request", TRACKING, "--package", "ZSHIP"]).exits(2);
    assert_eq!(objects_sent(&proxy, "abapunit/testruns"), OBJECTS);
}

#[test]
fn atc_checks_them_and_an_unreadable_one_fails_the_gate() {
    let sap = Sap::start();
    for (unreadable, exit_code, sent) in [("nothing", 0, &OBJECTS[..]), (OBJECTS[1], 7, &OBJECTS[..1])] {
        let worklist = format!(r#"<worklist {CORE}><objects><object adtcore:name="ZCL_PARCEL"/></objects></worklist>"#);
        let replies = [
            ("atc/customizing", Response::ok("<customizing/>")),
            ("atc/worklists", Response::ok("0A1B")),
            ("atc/runs", Response::ok("<worklistRun/>")),
            ("atc/worklists/0A1B", Response::ok(worklist)),
            (unreadable, Response::exception(500, "Dump", "No memory")),
        ];
        let proxy = sap.proxy(move |request| {
            replies.iter().find(|(path, _)| request.path().ends_with(path)).map(|(_, reply)| reply.clone())
        });
        let vsp = sap.vsp().at(&proxy.url).flags(&["--no-batch"]);
        vsp.run(&["atc", "--request", TRACKING]).exits(exit_code);
        vsp.run(&["atc", "--request", CORRECTIONS]).fails("NOT_FOUND");
        assert_eq!(objects_sent(&proxy, "atc/runs"), sent);
    }
}
