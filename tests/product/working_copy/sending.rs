//! What a push, a deploy and a write send and activate, and what becomes of the file after a failure or an undo.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::*;
use crate::support::{Ran, Response};

fn save_draft(vsp: &Vsp, url: &str, text: &str) {
    vsp.call("UpdateSource", json!({"object_url": format!("/sap/bc/adt/{url}"), "source": text})).ok();
}

#[test]
fn every_way_of_sending_a_file_checks_and_moves_the_same_base() {
    let redirected = |vsp: &Vsp| {
        let file = std::fs::File::open(vsp.path(HELLO)).unwrap();
        Ran::from(vsp.command(&["write", "PROG", "ZDEMO_HELLO"]).stdin(file).output().unwrap())
    };
    let ways: [&dyn Fn(&Vsp) -> Ran; 4] = [
        &|vsp| vsp.run(&["deploy", HELLO]),
        &|vsp| vsp.run(&["write", "PROG", "ZDEMO_HELLO", "--file", HELLO]),
        &|vsp| vsp.call("ImportFromFile", json!({"file_path": HELLO})),
        &redirected,
    ];
    for send in &ways[..if cfg!(target_os = "linux") { 4 } else { 3 }] {
        let sap = Sap::start();
        let vsp = pulled(&sap);
        edit_hello(&sap.colleague(), "Hello,", "Theirs,");
        send(&vsp).fails("SOURCE_DRIFT");
        prepend(&vsp, HELLO, "* one");
        send(&vsp).fails("SOURCE_DRIFT");
        vsp.run(&["pull", "d"]).ok();
        send(&vsp).ok();
        prepend(&vsp, HELLO, "* two");
        assert_eq!(status(&vsp), "changed here    zdemo_hello.prog.abap\n");
        send(&vsp).ok();
        assert!(hello_in(&sap).starts_with("* two\n* one") && hello_in(&sap).contains("Theirs,"));
    }
}

#[test]
fn a_file_can_still_be_deployed_to_another_system_or_over_a_named_state() {
    let (sap, other) = (Sap::start(), Sap::start());
    let vsp = pulled(&sap);
    change(&vsp, HELLO, "Hello,", "Mine,");
    vsp.at(&other.url)
        .env("SAP_PASSWORD", &other.password)
        .run(&["deploy", HELLO])
        .ok()
        .says("no base for this system");
    assert_eq!(status(&vsp), "changed here    zdemo_hello.prog.abap\n");
    edit_hello(&sap.colleague(), "Hello,", "Theirs,");
    let seen = vsp.run(&["get", "PROG", "ZDEMO_HELLO", "--json"]).json();
    vsp.run(&["deploy", HELLO, "--expected-hash", seen["sourceHash"].as_str().unwrap()]).ok();
    assert_eq!(status(&vsp), "");
}

#[test]
fn an_export_does_not_replace_an_edited_file() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let export =
        || vsp.call("ExportToFile", json!({"object_type": "PROG", "object_name": "ZDEMO_HELLO", "output_dir": "d"}));
    export().ok();
    change(&vsp, HELLO, "Hello,", "Mine,");
    export().fails("SOURCE_DRIFT");
    assert!(read(&vsp, HELLO).contains("Mine,"));
}

#[test]
fn the_file_of_a_failed_push_outlives_the_undo_and_any_pull() {
    for pulls_first in [false, true] {
        let sap = Sap::start();
        let has_failed = AtomicBool::new(false);
        let proxy = sap.proxy(move |request| {
            let errors = r#"<chkl:messages xmlns:chkl="http://www.sap.com/abapxml/checklist"><msg type="E"
                href="/sap/bc/adt/programs/programs/zdemo_hello/source/main#start=3,0"><shortText><txt>No</txt></shortText></msg></chkl:messages>"#;
            let fails = request.path() == "/sap/bc/adt/activation" && !has_failed.swap(true, Ordering::SeqCst);
            fails.then(|| Response::ok(errors))
        });
        let vsp = sap.vsp().at(&proxy.url);
        vsp.run(&["pull", "$ZDEMO", "d"]).ok();
        change(&vsp, HELLO, "Hello,", "Mine,");
        vsp.run(&["push", "d"]).fails("ACTIVATION_FAILED").says("d/zdemo_hello.prog.abap:3: No");
        assert_eq!(status(&vsp), "inactive        zdemo_hello.prog.abap\n");
        if pulls_first {
            vsp.run(&["pull", "d"]).ok();
        }
        vsp.run(&["undo"]).ok();
        vsp.run(&["pull", "d"]).ok();
        assert_eq!(status(&vsp), "changed here    zdemo_hello.prog.abap\n");
        assert!(read(&vsp, HELLO).contains("Mine,"));
    }
}

#[test]
fn an_undone_push_leaves_its_edits_in_the_files_unlike_a_colleagues_revert() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    change(&vsp, HELLO, "Hello,", "Mine,");
    vsp.write("d/znew.prog.abap", "REPORT znew.\n");
    vsp.run(&["push", "d"]).ok();
    vsp.run(&["undo"]).ok();
    vsp.run(&["push", "d", "--allowed-packages", "$ZOTHER"]).exits(5);
    vsp.run(&["pull", "d", "--delete"]).ok();
    assert_eq!(status(&vsp), "changed here    zdemo_hello.prog.abap\nadded here      znew.prog.abap\n");

    vsp.run(&["push", "d"]).ok();
    edit_hello(&sap.colleague(), "Mine,", "Hello,");
    assert!(status(&vsp).contains("changed in SAP  zdemo_hello.prog.abap"));
    vsp.run(&["pull", "d"]).ok();
    edit_hello(&sap.colleague(), "Hello,", "Mine,");
    assert_eq!(status(&vsp), "changed in SAP  zdemo_hello.prog.abap\n", "the text that was once pushed is now theirs");
}

#[test]
fn a_push_activates_only_what_it_sends() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let tests = "oo/classes/zcl_demo_pricing/includes/testclasses";
    save_draft(&vsp, tests, &format!("* unfinished\n{}", read(&vsp, PRICING_TESTS)));
    let is_active = || {
        let get = ["get", "CLAS", "ZCL_DEMO_PRICING", "--include", "testclasses", "--version", "active"];
        vsp.run(&get).ok().stdout.contains("* unfinished")
    };
    append(&vsp, PRICING, "* mine");
    append(&vsp, HELLO, "* mine");
    for _ in 0..2 {
        for command in [&["push", "d"][..], &["deploy", PRICING]] {
            vsp.run(command).exits(6).says("CLAS ZCL_DEMO_PRICING (testclasses)");
        }
        vsp.run(&["push", HELLO]).ok();
        assert!(!is_active());
        vsp.run(&["pull", "d"]).ok();
    }
    append(&vsp, PRICING_TESTS, "* finished");
    vsp.run(&["push", "d"]).ok();
    assert!(is_active());
}

#[test]
fn a_failed_push_names_the_skipped_file_first_and_a_repeated_error_once() {
    let sap = Sap::start();
    let proxy = sap.proxy(|request| {
        let message = |line| {
            format!(
                r#"<msg type="E" href="/sap/bc/adt/programs/programs/zdemo_hello/source/main#start={line},0">
                <shortText><txt>Type "ZOLD_VIEW" is unknown.</txt></shortText></msg>"#
            )
        };
        let errors = format!(
            r#"<chkl:messages xmlns:chkl="http://www.sap.com/abapxml/checklist">{}</chkl:messages>"#,
            (1..=30).map(message).collect::<String>()
        );
        (request.path() == "/sap/bc/adt/activation").then(|| Response::ok(errors))
    });
    let vsp = sap.vsp().at(&proxy.url);
    vsp.run(&["pull", "$ZDEMO", "d"]).ok();
    ["d/data/zold_view.view.xml", "d/data/zother.view.xml"].iter().for_each(|path| _ = vsp.write(path, "<x/>"));
    append(&vsp, HELLO, "* mine");
    let message = vsp.run(&["push", "d"]).fails("ACTIVATION_FAILED").says("(and in 29 more places)").stderr;
    assert!(message.find("data/zold_view.view.xml").unwrap() < message.find("is unknown").unwrap(), "{message}");
    assert!(!message.contains("zother"), "{message}");
}

#[test]
fn commands_in_one_folder_take_turns_and_lose_no_base() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let files = [HELLO, PRICING, "d/core/zcl_demo_order.clas.abap"];
    files.iter().for_each(|file| append(&vsp, file, "* one"));
    files.map(|file| vsp.spawn(&["deploy", file])).into_iter().for_each(|deploy| _ = deploy.wait().ok());
    files.iter().for_each(|file| edit_by_colleague(&sap, file));
    assert_eq!(status(&vsp).matches("changed in SAP").count(), 3);
}

fn edit_by_colleague(sap: &Sap, file: &str) {
    sap.colleague().run(&["edit", file, "--old", "* one", "--new", "* two"]).ok();
}
