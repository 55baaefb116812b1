use serde_json::json;

use super::run;
use crate::support::Sap;

#[test]
fn a_message_is_found_however_it_is_written() {
    let sap = Sap::start();
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    let expected = run(&vsp, "refs MSAG ZDEMO 001").ok().stdout;
    assert_eq!(expected.lines().count(), 2, "{expected}");
    assert!(expected.contains("MESSAGE e001(zdemo)") && expected.contains("MESSAGE e001 WITH"), "{expected}");
    assert!(proxy.requests().iter().any(|it| it.target.contains("messageclass%2Fzdemo%2Fmessages%2F001")));
    let url = "/sap/bc/adt/messageclass/zdemo/messages/001";
    for words in ["e001(zdemo)", "ZDEMO 1", "MSAG ZDEMO --symbol 001", "MSAG ZDEMO E001", url] {
        assert_eq!(run(&vsp, &format!("refs {words}")).ok().stdout, expected, "{words}");
    }
    let expected = run(&vsp, "refs MSAG ZDEMO 001 --json").ok().json();
    let others = ["e001(zdemo)", "MSAG ZDEMO 001", "ZDEMO 001", url].map(|text| json!({"object_url": text}));
    for input in others.into_iter().chain([json!({"object_url": "MSAG ZDEMO", "symbol": "001"})]) {
        assert_eq!(vsp.call("FindReferences", input.clone()).ok().json(), expected, "{input}");
    }
}

#[test]
fn a_mistyped_message_does_not_pass_for_an_unused_one() {
    let sap = Sap::start();
    run(&sap.vsp(), "refs MSAG ZDEMO 999").fails("NOT_FOUND");
    run(&sap.vsp(), "refs MSAG ZDEMO 1234").fails("INVALID_INPUT").says("e001(zmsg)");
    run(&sap.vsp(), "refs e001(znone)").fails("NOT_FOUND");
    run(&sap.vsp(), "delete e001(zdemo)").fails("INVALID_INPUT").says("no single message");
}
