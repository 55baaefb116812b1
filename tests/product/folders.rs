//! `vsp pull`, `vsp diff` and `vsp push`

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::{Response, Sap, Vsp, project};

const HELLO: &str = "d/zdemo_hello.prog.abap";
const PRICING: &str = "d/core/zcl_demo_pricing.clas.abap";

pub fn pulled(sap: &Sap) -> Vsp {
    let vsp = sap.vsp();
    vsp.run(&["pull", "$ZDEMO", "d"]).ok();
    vsp
}

pub fn read(vsp: &Vsp, path: &str) -> String {
    fs::read_to_string(vsp.path(path)).unwrap()
}

pub fn change(vsp: &Vsp, path: &str, old: &str, new: &str) {
    assert!(read(vsp, path).contains(old), "{path} lacks {old}");
    vsp.write(path, read(vsp, path).replace(old, new));
}

fn edit_hello(vsp: &Vsp, new: &str) {
    vsp.run(&["edit", "PROG", "ZDEMO_HELLO", "--old", "Hello,", "--new", new]).ok();
}

pub fn status(vsp: &Vsp) -> String {
    vsp.run(&["diff", "d", "-l"]).ok().stdout
}

/// Without the base texts and the history.
pub fn files(folder: &Path) -> BTreeMap<String, String> {
    all_files(folder).into_iter().filter(|(name, _)| !name.starts_with(".vsp/")).collect()
}

pub fn all_files(folder: &Path) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            found.extend(all_files(&path).into_iter().map(|(below, text)| (format!("{name}/{below}"), text)));
        } else {
            found.insert(name.into(), fs::read_to_string(&path).unwrap().replace("\r\n", "\n"));
        }
    }
    found
}

fn sources(folder: &Path) -> BTreeMap<String, String> {
    let is_source = |name: &String| ![".xml", ".json", ".ddic"].iter().any(|end| name.ends_with(end));
    files(folder).into_iter().filter(|(name, _)| is_source(name)).collect()
}

#[test]
fn a_pulled_tree_equals_the_checkout_that_the_system_was_made_from() {
    let vsp = pulled(&Sap::start());
    let expected = sources(&project().join("src/sandbox/demo/src"));
    assert!(expected.len() > 20);
    assert_eq!(sources(&vsp.path("d")), expected);
}

#[test]
fn a_checkout_is_pushed_into_an_empty_package_and_one_undo_removes_it() {
    let sap = crate::grep::serving([], &["--package", "$ZEMPTY"]);
    let vsp = sap.vsp();
    let demo = project().join("src/sandbox/demo/src");
    for (name, text) in files(&demo) {
        vsp.write(&format!("repo/abap/{name}"), text);
    }
    vsp.write("repo/.abapgit.xml", "<DATA><STARTING_FOLDER>/abap/</STARTING_FOLDER></DATA>");
    vsp.write("repo/test/zoutside.prog.abap", "REPORT zoutside.");
    vsp.run(&["push", "repo"]).exits(2).says("--package");
    let push = || vsp.run(&["push", "repo", "--package", "$ZEMPTY"]).ok();
    push().says("created    INCL ZDEMO_ORDER_REPORT_TOP").says("does not carry 3 TABU");
    vsp.run(&["pull", "$ZEMPTY", "back"]).ok();
    assert_eq!(sources(&vsp.path("back")), sources(&vsp.path("repo/abap")));
    let described =
        |vsp: Vsp| vsp.run(&["search", "ZCL_DEMO_ORDER", "--json"]).json()["items"][0]["Description"].clone();
    assert_eq!(described(vsp.clone()), described(Sap::start().vsp()));
    push().says("Nothing to change");

    vsp.run(&["undo"]).ok();
    vsp.run(&["search", "*DEMO*"]).exits(1);
    vsp.run(&["search", "$ZEMPTY_*"]).exits(1);
    push().says("created    CLAS ZCL_DEMO_ORDER");
}

#[test]
fn each_sides_edits_reach_the_other_and_nothing_else_does() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    change(&vsp, PRICING, "ENDMETHOD.", "ENDMETHOD. \" mine");
    vsp.write("d/tools/znew.prog.abap", "REPORT znew.");
    edit_hello(&sap.colleague(), "Hi,");
    assert_eq!(
        status(&vsp),
        "changed here    core/zcl_demo_pricing.clas.abap\nadded here      tools/znew.prog.abap\n\
         changed in SAP  zdemo_hello.prog.abap\n"
    );
    vsp.run(&["diff", "d", "--exit-code"]).exits(1).says("+  ENDMETHOD. \" mine").says("+REPORT znew.");

    let before = status(&vsp);
    vsp.run(&["push", "d", "--dry-run"]).ok().says("+REPORT znew.");
    vsp.run(&["push", "d", "--read-only"]).exits(5);
    vsp.run(&["push", "d", "--allowed-packages", "$ZDEMO_CORE"]).exits(5);
    assert_eq!(status(&vsp), before);

    vsp.run(&["push", "d"]).ok().says("Edited only in SAP");
    vsp.run(&["search", "ZNEW"]).ok().says("$ZDEMO_TOOLS");
    vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).says("Hi,");
    let written = ["tools/package.devc.xml", "tools/znew.prog.xml", "zdemo_hello.prog.abap"];
    assert_eq!(
        vsp.run(&["pull", "$ZDEMO", "d"]).ok().stdout,
        written.map(|name| format!("written  {name}\n")).concat()
    );
    assert_eq!(status(&vsp), "");
}

#[test]
fn an_edit_on_both_sides_is_lost_on_neither() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    change(&vsp, HELLO, "Hello,", "Mine,");
    vsp.run(&["pull", "$ZDEMO", "d"]).ok().says("kept     zdemo_hello.prog.abap");
    edit_hello(&sap.colleague(), "Theirs,");
    vsp.write("d/znew.prog.abap", "REPORT znew.");
    vsp.run(&["push", "d", "--force"]).exits(6).fails("SOURCE_DRIFT").says("zdemo_hello.prog.abap");
    assert!(read(&vsp, HELLO).contains("Mine,") && status(&vsp).starts_with("conflict"));
    vsp.run(&["get", "PROG", "ZNEW"]).exits(3);

    vsp.run(&["push", "d", "--overwrite"]).ok();
    vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).says("Mine,");
    vsp.run(&["undo"]).ok();
    vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).says("Theirs,");
}

#[test]
fn an_edit_just_before_the_lock_is_a_conflict_too() {
    let sap = Sap::start();
    let colleague = sap.colleague();
    let proxy = sap.proxy(move |request| {
        request.target.contains("_action=LOCK").then(|| edit_hello(&colleague, "Theirs,"));
        None
    });
    let vsp = sap.vsp().at(&proxy.url);
    vsp.run(&["pull", "$ZDEMO", "d"]).ok();
    change(&vsp, HELLO, "Hello,", "Mine,");
    vsp.run(&["push", "d"]).fails("SOURCE_DRIFT");
    vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).says("Theirs,");
}

#[test]
fn a_checkout_that_differs_from_sap_needs_overwrite() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    vsp.write(HELLO, "REPORT zdemo_hello.");
    vsp.run(&["push", "d", "--package", "$ZDEMO"]).exits(6).says("--overwrite");
    let report = vsp.run(&["push", "d", "--package", "$ZDEMO", "--overwrite", "--delete", "--json"]).ok().json();
    assert_eq!(report["objects"].as_array().unwrap().len(), 1, "what the folder never had is not deleted");
}

#[test]
fn nothing_is_deleted_on_either_side_unless_that_is_asked_for() {
    let sap = Sap::start();
    let (vsp, other) = (pulled(&sap), pulled(&sap));
    fs::remove_file(vsp.path(PRICING)).unwrap();
    vsp.run(&["push", "d"]).ok().says("--delete");
    vsp.run(&["push", "d", "--delete"]).exits(2).says("testclasses.abap is still there");
    vsp.run(&["pull", "$ZDEMO", "d"]).ok().says("written  core/zcl_demo_pricing.clas.abap");

    for path in [HELLO, "d/core/zcl_demo_pricing.clas.testclasses.abap"] {
        fs::remove_file(vsp.path(path)).unwrap();
    }
    vsp.run(&["push", "d", "--delete"])
        .ok()
        .says("deleted    PROG ZDEMO_HELLO")
        .says("updated    CLAS ZCL_DEMO_PRICING");
    assert_eq!(status(&vsp), "");
    other.run(&["pull", "$ZDEMO", "d"]).ok().says("No longer in SAP");
    assert!(other.path(HELLO).exists());
    other.run(&["pull", "$ZDEMO", "d", "--delete"]).ok();
    assert_eq!(sources(&other.path("d")), sources(&vsp.path("d")));
}

#[test]
fn a_push_that_left_a_draft_never_passes_for_done_and_can_be_corrected() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    vsp.write("d/znew.prog.abap", "REPORT znew.\nIF 1 = 1.");
    for _ in 0..2 {
        vsp.run(&["push", "d"]).fails("ACTIVATION_FAILED");
    }
    vsp.write("d/znew.prog.abap", "REPORT znew.");
    vsp.run(&["push", "d"]).ok().says("active");
}

#[test]
fn a_function_modules_signature_is_edited_in_its_comment() {
    let sap = Sap::start();
    let (vsp, module) = (pulled(&sap), "d/api/zdemo_orders.fugr.z_demo_order_total.abap");
    change(&vsp, module, "*\"  EXPORTING\n", "*\"     VALUE(EXTRA) TYPE  I OPTIONAL\n*\"  EXPORTING\n");
    vsp.run(&["push", "d"]).ok();
    vsp.run(&["get", "FUNC", "Z_DEMO_ORDER_TOTAL"]).says("VALUE(extra) TYPE I OPTIONAL");
    assert_eq!((status(&vsp), read(&pulled(&sap), module)), (String::new(), read(&vsp, module)));
}

#[test]
fn files_as_windows_saves_them_are_the_same_files() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    let windows = format!("\u{feff}{}", read(&vsp, HELLO).replace('\n', " \r\n"));
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    fs::remove_file(vsp.path(HELLO)).unwrap();
    vsp.write("d/ZDEMO_HELLO.PROG.ABAP", &windows);
    vsp.write(PRICING, utf16(&format!("\u{feff}{}", read(&vsp, PRICING))));
    assert_eq!(status(&vsp), "");

    fs::rename(vsp.path("d"), vsp.path("Meine Entwürfe")).unwrap();
    vsp.write("Meine Entwürfe/ZDEMO_HELLO.PROG.ABAP", utf16(&windows.replace("Hello,", "Grüße,")));
    vsp.write("Meine Entwürfe/zdemo_hello.prog - Copy.abap", "REPORT zdemo_hello.");
    vsp.run(&["push", "Meine Entwürfe"]).ok().says("zdemo_hello.prog - Copy.abap");
    vsp.run(&["get", "PROG", "ZDEMO_HELLO"]).says("Grüße,");
    for (content, words) in [
        (b"REPORT za.\n* K\xf6ln".to_vec(), "za.prog.abap, line 2: this is not UTF-8"),
        (format!("REPORT za.\n{}", "*".repeat(256)).into(), "za.prog.abap: line 2 is longer"),
    ] {
        vsp.write("Meine Entwürfe/za.prog.abap", content);
        vsp.run(&["push", "Meine Entwürfe"]).exits(2).says(words);
    }
    vsp.write("Meine Entwürfe/core/za.prog.abap", "REPORT za.");
    vsp.run(&["push", "Meine Entwürfe"]).exits(2).says("both hold PROG ZA");
}

#[test]
fn a_pulled_folder_refuses_another_system_client_or_package() {
    let (sap, other) = (Sap::start(), Sap::start());
    let vsp = pulled(&sap);
    vsp.at(&other.url).run(&["push", "d", "--package", "$ZDEMO"]).exits(5).says(&sap.url);
    vsp.run(&["diff", "d", "--client", "200"]).exits(5);
    vsp.run(&["pull", "ZSHIP", "d"]).exits(5);
    vsp.run(&["pull", "$ZNONE", "e"]).exits(3);
    assert!(!vsp.path("e").exists());
}

#[test]
fn an_unreadable_source_is_named_and_never_passes_for_deleted() {
    let sap = Sap::start();
    let is_broken = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let seen = is_broken.clone();
    let proxy = sap.proxy(move |request| {
        let fails = seen.load(std::sync::atomic::Ordering::SeqCst) && request.target.contains("zdemo_hello/source");
        fails.then(|| Response::new(500, "broken"))
    });
    let vsp = sap.vsp().at(&proxy.url).flags(&["--no-cache"]);
    vsp.run(&["pull", "$ZDEMO", "d"]).ok();
    is_broken.store(true, std::sync::atomic::Ordering::SeqCst);
    vsp.run(&["pull", "$ZDEMO", "d", "--delete"]).exits(7).says("PROG ZDEMO_HELLO");
    assert!(vsp.path(HELLO).exists());
    vsp.run(&["push", "d"]).exits(7).says("nothing was pushed");
    vsp.run(&["replace", "TODO", "DONE", "--package", "$ZDEMO", "--write"]).exits(1).says("nothing was replaced");
}

#[test]
fn a_folder_in_the_first_format_is_understood_and_a_newer_or_damaged_one_is_left_alone() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    for (name, text) in files(&project().join("tests/fixtures/pulled-1")) {
        vsp.write(&format!("d/{name}"), text);
    }
    let items = vsp.run(&["diff", "d", "--json"]).ok().json()["items"].clone();
    assert_eq!(items, json!([{"path": "zship_manifest.prog.abap", "local": "changed", "sap": null}]));
    for (ledger, words) in [("{\"format\": 2}", "newer vsp"), ("<<<<<<< HEAD", "line 1")] {
        vsp.write("d/.vsp-sync.json", ledger);
        vsp.run(&["pull", "ZSHIP", "d"]).exits(2).says(words);
        assert_eq!(read(&vsp, "d/.vsp-sync.json"), ledger);
    }
}
