//! Completion and formatting. The sandbox has neither, so a proxy answers for it.

use serde_json::{Value, json};

use super::editor::{Editor, offset};
use super::{HELLO, ORDER, Pulled};
use crate::support::Response;

fn applied(text: &str, edits: &[Value]) -> String {
    let mut result = text.to_owned();
    for edit in edits.iter().rev() {
        let [start, end] = ["start", "end"].map(|side| offset(text, &edit["range"][side]));
        result.replace_range(start..end, edit["newText"].as_str().unwrap());
    }
    result
}

fn labels(list: &Value) -> Vec<&str> {
    list["items"].as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect()
}

#[test]
fn saps_proposals_replace_what_was_typed() {
    let pulled = Pulled::new();
    pulled.answer(|request| {
        let rows =
            ["LOAD", "@end"].map(|name| format!("<SCC_COMPLETION><IDENTIFIER>{name}</IDENTIFIER></SCC_COMPLETION>"));
        let data = format!("<asx:values><DATA>{}</DATA></asx:values>", rows.concat());
        let reply = format!(r#"<asx:abap xmlns:asx="http://www.sap.com/abapxml">{data}</asx:abap>"#);
        request.path().ends_with("codecompletion/proposal").then(|| Response::ok(reply))
    });
    let (mut editor, file) = (pulled.editor(), pulled.file(HELLO));
    let text = "REPORT zdemo_hello.\r\nx = '😀' && zcl_demo_order=>lo > 1";
    editor.open_as(&file, text);
    let list = editor.ask("completion", &file, "=>lo^");
    assert_eq!((labels(&list), &list["isIncomplete"]), (vec!["load"], &json!(false)));
    assert_eq!(applied(text, &[list["items"][0]["textEdit"].clone()]), text.replace("=>lo", "=>load"));

    let mut comparing = editor.at(&file, "lo >^");
    comparing["context"] = json!({"triggerKind": 2, "triggerCharacter": ">"});
    assert!(labels(&editor.result("textDocument/completion", comparing)).is_empty());
    let sent = pulled.requests_to("proposal");
    assert!(sent.len() == 1 && sent[0].target.contains("start%3D2%2C29"), "{sent:#?}");
    assert_eq!(sent[0].body, text.replace('\r', ""));
    editor.quit();
}

#[test]
fn without_saps_proposals_the_folders_names_are_offered() {
    let pulled = Pulled::new();
    let (mut editor, file) = (pulled.editor(), pulled.file(ORDER));
    let typing = "  METHOD total.\n pricing->. re. status-. zcl_demo_pricing=>.";
    editor.open_as(&file, &pulled.text(ORDER).replace("  METHOD total.", typing));
    for (excerpt, names) in [
        ("pricing->^.", &["amount", "net_price"][..]),
        (" re^.", &["result", "release"]),
        ("status-^.", &["new", "released", "shipped"]),
        ("pricing=>^.", &["discount_percent"]),
    ] {
        assert_eq!(labels(&editor.ask("completion", &file, excerpt)), names);
    }
    editor.quit();
}

#[test]
fn formatting_edits_only_changed_lines_and_keeps_the_line_ends() {
    let pulled = Pulled::new();
    let (mut editor, file) = (pulled.editor(), pulled.file(HELLO));
    editor.open(&file);
    let mut format = |text: &str| {
        editor.change(&file, text);
        editor.request("textDocument/formatting", Editor::about(&file))
    };
    assert!(format("write 1.")["error"]["message"].as_str().unwrap().contains("not available in the sandbox"));

    pulled.answer(|request| {
        let formatted = request.body.replace("write", "  WRITE").replace("lost.", "").trim_end().replace('\n', "\r\n");
        request.path().ends_with("prettyprinter").then(|| Response::ok(formatted))
    });
    for text in ["\u{feff}write '😀'.\r\nEXIT.\r\nwrite 2.\r\n", "write 1.\nEXIT.\nwrite 'ä'."] {
        let edits = format(text)["result"].as_array().unwrap().clone();
        assert_eq!((edits.len(), applied(text, &edits)), (2, text.replace("write", "  WRITE")));
    }
    assert_eq!(format("EXIT.\n")["result"], json!([]));
    assert!(format("write 1. lost.")["error"]["message"].as_str().unwrap().contains("the file was kept"));
    editor.quit();
}
