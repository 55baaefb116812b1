//! SAP's syntax check while a file is edited.

use std::sync::Mutex;
use std::sync::mpsc::channel;

use serde_json::json;

use super::editor::Editor;
use super::{HELLO, MODULE, ORDER, Pulled, TAX};
use crate::support::{Response, Sap, files_below, wait_until};

#[test]
fn an_error_comes_and_goes_with_the_unsaved_text() {
    let pulled = Pulled::new();
    let (mut editor, file, text) = (pulled.editor(), pulled.file(TAX), pulled.text(TAX));
    editor.open(&file);
    assert!(editor.diagnostics(&file).is_empty());

    let broken = text.replace("result = net * percent / 100.", "result = '😀ä'. SELEKT x.");
    editor.change(&file, &format!("\u{feff}{}", broken.replace('\n', "\r\n")));
    let found = editor.diagnostics(&file);
    assert_eq!(editor.marked(&file, &found[0]["range"]), "result = '😀ä'. «SELEKT» x.");
    assert_eq!((found.len(), &found[0]["severity"], &found[0]["source"]), (1, &json!(1), &json!("SAP")));
    editor.save(&file);
    assert_eq!(editor.diagnostics(&file), found);

    editor.notify("textDocument/didClose", Editor::about(&file));
    editor.wait_for(|message| message["params"]["diagnostics"] == json!([]));
    editor.quit();
}

#[test]
fn every_pulled_source_is_clean_and_a_modules_lines_are_the_files() {
    let pulled = Pulled::new();
    let mut editor = pulled.editor();
    let mut files = files_below(&pulled.vsp.path(Pulled::FOLDER));
    files.retain(|file| !file.components().any(|part| part.as_os_str().to_string_lossy().starts_with(".vsp")));
    assert!(files.len() > 30);
    for file in &files {
        editor.open(file);
        assert_eq!(json!(editor.diagnostics(file)), json!([]), "{}", file.display());
    }
    let module = pulled.file(MODULE);
    editor.change(&module, &pulled.text(MODULE).replace("  TRY.", "  TRY. SELEKT x."));
    let found = editor.diagnostics(&module);
    assert_eq!(editor.marked(&module, &found[0]["range"]), "TRY. «SELEKT» x.");
    editor.quit();
}

#[test]
fn quick_typing_is_checked_once() {
    let pulled = Pulled::new();
    let (mut editor, file) = (pulled.editor(), pulled.file(HELLO));
    editor.open(&file);
    editor.diagnostics(&file);
    (1..=20).for_each(|length| editor.change(&file, &format!("REPORT zdemo_hello. {}.", "x".repeat(length))));
    assert!(editor.diagnostic(&file).to_lowercase().contains(&"x".repeat(20)));
    assert_eq!(pulled.requests_to("checkruns").len(), 2);
    editor.quit();
}

#[test]
fn the_reply_for_an_older_text_is_dropped() {
    let pulled = Pulled::new();
    let (mut editor, file) = (pulled.editor(), pulled.file(HELLO));
    let (release, released) = channel::<()>();
    let first = Mutex::new(Some(released));
    pulled.answer(move |request| {
        let held = first.lock().unwrap().take_if(|_| request.path().ends_with("checkruns"));
        held.inspect(|released| released.recv().unwrap());
        None
    });
    editor.open_as(&file, "REPORT zdemo_hello. SELEKT x.");
    wait_until("the check has begun", || !pulled.requests_to("checkruns").is_empty());
    editor.change(&file, "REPORT zdemo_hello.");
    editor.result("textDocument/documentSymbol", Editor::about(&file));
    release.send(()).unwrap();
    assert!(editor.diagnostics(&file).is_empty());
    assert_eq!(json!(editor.hang_up().1), json!([]));
}

#[test]
fn what_sap_cannot_check_gets_a_diagnostic_with_the_next_step() {
    let pulled = Pulled::new();
    let (mut editor, file) = (pulled.editor(), pulled.file(HELLO));
    editor.open_as(&file, "REPORT zdemo_hello.\n<<<<<<< yours\nWRITE 1.\n=======\nWRITE 2.\n>>>>>>> SAP\n");
    let found = editor.diagnostics(&file);
    assert_eq!(editor.marked(&file, &found[0]["range"]), "«<<<<<<< yours»");
    assert!(found[0]["message"].as_str().unwrap().contains("vsp resolve"));

    let (new, odd) = (file.with_file_name("zcl_new.clas.abap"), file.with_file_name("notes.abap"));
    editor.open_as(&new, "CLASS zcl_new DEFINITION PUBLIC.");
    assert_eq!(editor.diagnostic(&new), "Not checked: CLAS ZCL_NEW is not in SAP yet. Create it with `vsp push`.");
    editor.open_as(&odd, "WRITE 1.");
    assert!(editor.diagnostic(&odd).contains("Name it as abapGit does"));
    assert!(pulled.requests_to("checkruns").is_empty());
    editor.quit();
}

#[test]
fn an_error_in_another_include_is_named_and_its_warning_is_not() {
    let pulled = Pulled::new();
    let class = "/sap/bc/adt/oo/classes/zcl_demo_order";
    let messages =
        [("includes/testclasses#start=7,2", "E"), ("includes/testclasses", "W"), ("source/main#start=999", "W")]
            .map(|(place, kind)| format!(r#"<checkMessage uri="{class}/{place}" type="{kind}" shortText="Odd"/>"#));
    let report = format!(
        r#"<checkRunReports><checkReport status="processed">{}</checkReport></checkRunReports>"#,
        messages.concat()
    );
    pulled.answer(move |request| request.path().ends_with("checkruns").then(|| Response::ok(&report)));
    let (mut editor, file) = (pulled.editor(), pulled.file(ORDER));
    editor.open(&file);
    let found: Vec<_> = editor.diagnostics(&file).iter().map(|it| json!([it["severity"], it["message"]])).collect();
    assert_eq!(json!(found), json!([[1, "zcl_demo_order.clas.testclasses.abap:7, as it is in SAP: Odd"], [2, "Odd"]]));
    editor.quit();
}

#[test]
fn a_working_copy_of_another_system_is_not_sent_to_this_one() {
    let (pulled, other) = (Pulled::new(), Sap::start());
    let watcher = other.proxy(|_| None);
    let (mut editor, file) = (Editor::start(&pulled.vsp.at(&watcher.url)), pulled.file(ORDER));
    editor.open(&file);
    assert!(editor.diagnostic(&file).contains(&format!("belongs to $ZDEMO in {}", pulled.proxy.url)));
    assert_eq!(editor.places("definition", &file, "=>v^at("), [format!("{TAX}: CLASS-METHODS «vat»")]);
    let refused = editor.request("textDocument/references", editor.at(&file, "=>v^at("));
    assert!(refused["error"]["message"].as_str().unwrap().contains("belongs to"));
    editor.quit();
    assert!(watcher.requests().is_empty());
}

#[test]
fn the_guards_hold_as_in_a_terminal() {
    let pulled = Pulled::new();
    let (mut editor, file) = (Editor::start(&pulled.vsp.flags(&["--disallowed-ops", "RI"])), pulled.file(ORDER));
    let before = pulled.proxy.requests().len();
    editor.open(&file);
    assert!(editor.diagnostic(&file).contains("--disallowed-ops"));
    let refused = editor.request("textDocument/formatting", Editor::about(&file));
    assert!(refused["error"]["message"].as_str().unwrap().contains("--disallowed-ops"));
    editor.quit();
    assert_eq!(pulled.proxy.requests().len(), before);
}
