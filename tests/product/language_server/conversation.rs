//! The protocol itself: its order, cancellation, bad input, and that nothing is written.

use serde_json::{Value, json};

use super::editor::{Editor, frame, uri};
use super::{ORDER, Pulled, TAX};
use crate::support::{Response, Vsp, wait_until};

#[test]
fn no_request_changes_sap_or_a_file() {
    let pulled = Pulled::new();
    let (mut editor, file, text) = (pulled.editor(), pulled.file(ORDER), pulled.text(ORDER));
    let before = pulled.proxy.requests().len();
    editor.open(&file);
    editor.change(&file, &text.replace("TODO", "Later"));
    editor.save(&file);
    editor.diagnostics(&file);
    for method in ["definition", "implementation", "references", "hover", "completion", "formatting", "documentSymbol"]
    {
        editor.request(&format!("textDocument/{method}"), editor.at(&file, "=>v^at("));
    }
    editor.hang_up().0.ok();

    let questions = ["checkruns", "navigation/target", "usageReferences", "usageSnippets", "proposal", "prettyprinter"];
    assert!(questions.iter().all(|path| !pulled.requests_to(path).is_empty()));
    for request in &pulled.proxy.requests()[before..] {
        let is_question = request.method == "POST" && questions.iter().any(|path| request.path().ends_with(path));
        assert!(is_question || ["GET", "HEAD"].contains(&request.method.as_str()), "{request:?}");
        assert_ne!(request.header("x-sap-adt-sessiontype"), "stateful");
    }
    assert_eq!(pulled.text(ORDER), text);
    assert!(pulled.vsp.run(&["get", "CLAS", "ZCL_DEMO_ORDER"]).ok().stdout.contains("TODO"));
}

#[test]
fn a_slow_request_holds_up_no_other_and_can_be_cancelled() {
    let pulled = Pulled::new();
    pulled.answer(|request| request.path().ends_with("usageReferences").then(Response::hang));
    let (mut editor, file) = (pulled.editor(), pulled.file(ORDER));
    let [cancelled, left] = [(); 2].map(|()| editor.send("textDocument/references", editor.at(&file, "=>v^at(")));
    wait_until("SAP is asked", || pulled.requests_to("usageReferences").len() == 2);
    assert_eq!(editor.places("definition", &file, "=>^vat("), [format!("{TAX}: CLASS-METHODS «vat»")]);
    editor.notify("$/cancelRequest", json!({"id": cancelled}));
    assert_eq!(editor.reply(cancelled)["error"]["code"], -32800);

    let (ran, unread) = editor.hang_up();
    assert_eq!((ran.code, &unread[0]["id"], &unread[0]["error"]["code"]), (0, &json!(left), &json!(-32800)));
}

#[test]
fn the_protocols_order_is_kept() {
    let code = |reply: Value| reply["error"]["code"].as_i64().unwrap();
    let mut editor = Editor::uninitialized(&Vsp::new());
    assert_eq!(code(editor.request("shutdown", Value::Null)), -32002);
    assert_eq!(editor.result("initialize", json!({}))["serverInfo"]["name"], "vsp");
    assert_eq!(code(editor.request("initialize", json!({}))), -32600);
    assert_eq!(code(editor.request("textDocument/rename", json!({}))), -32601);
    editor.result("shutdown", Value::Null);
    assert_eq!(code(editor.request("textDocument/hover", json!({}))), -32600);
    editor.notify("exit", Value::Null);
    editor.hang_up().0.ok();

    let mut editor = Editor::start(&Vsp::new());
    editor.notify("exit", Value::Null);
    editor.hang_up().0.exits(1);
}

#[test]
fn a_malformed_message_is_refused_and_the_next_one_answered() {
    let vsp = Vsp::new();
    let (mut editor, file) = (Editor::start(&vsp), vsp.write("#a#b.prog.abap", "FORM run. ENDFORM."));
    for (bytes, code) in [
        (frame("{no").into_bytes(), -32700),
        (frame("[]").into_bytes(), -32600),
        (b"Content-Length: 2\r\n\r\n\xff\xfe".into(), -32700),
    ] {
        editor.write(bytes);
        assert_eq!(editor.wait_for(|reply| reply.get("id") == Some(&Value::Null))["error"]["code"], code);
    }
    editor.notify("textDocument/didOpen", json!({"textDocument": 7}));
    editor.wait_for(|message| message["method"] == "window/logMessage");
    assert_eq!(editor.request("textDocument/hover", Editor::about(&file))["error"]["code"], -32602);
    let missing = editor.request("textDocument/documentSymbol", Editor::about(&vsp.path("none.prog.abap")));
    assert!(missing["error"]["message"].as_str().unwrap().contains("cannot read"));

    let mut far = Editor::about(&file);
    far["position"] = json!({"line": u32::MAX, "character": u32::MAX});
    assert_eq!(editor.result("textDocument/definition", far), Value::Null);
    let unescaped = json!({"textDocument": {"uri": uri(&file).replace("%23", "#")}});
    assert_eq!(editor.result("textDocument/documentSymbol", unescaped)[0]["name"], "run");
    editor.quit();
}

#[test]
fn input_that_is_not_the_protocol_ends_the_server_with_an_error() {
    let vsp = Vsp::new();
    for (input, code) in [
        ("{\"jsonrpc\": \"2.0\"}\n", "INVALID_INPUT"),
        ("Content-Length: many\r\n\r\n", "INVALID_INPUT"),
        ("Content-Length: 99999999999999\r\n\r\n", "LIMIT_EXCEEDED"),
    ] {
        assert_eq!(vsp.run_with_input(&["lsp"], input).exits(2).fails(code).stdout, "");
    }
    assert_eq!(vsp.run_with_input(&["lsp"], "Content-Length: 9\r\n\r\n{").ok().stdout, "");
}
