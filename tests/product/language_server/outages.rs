//! Working on while SAP cannot be asked.

use serde_json::Value;

use super::editor::Editor;
use super::{HELLO, MODULE, ORDER, PRICING, PRICING_INTERFACE, Pulled, REPORT, TAX};
use crate::support::{Response, Vsp};

#[test]
fn an_outage_is_told_once_and_the_checks_resume_by_themselves() {
    let pulled = Pulled::new();
    let (mut editor, hello, order) = (pulled.editor(), pulled.file(HELLO), pulled.file(ORDER));
    pulled.answer(|_| Some(Response::dropped()));
    editor.open(&hello);
    assert!(editor.shown().contains("SAP cannot be asked"));
    editor.change(&hello, "REPORT zdemo_hello. SELEKT x.");
    assert!(editor.diagnostics(&hello).is_empty());
    assert_eq!(editor.places("definition", &order, "=>^vat("), [format!("{TAX}: CLASS-METHODS «vat»")]);
    assert!(editor.request("textDocument/references", editor.at(&order, "=>^vat("))["error"].is_object());

    pulled.answer(|_| None);
    assert_eq!(editor.shown(), "vsp: SAP answers again.");
    assert!(editor.diagnostic(&hello).contains("SELEKT"));
    editor.quit();
}

#[test]
fn a_silent_system_is_not_waited_for_where_the_folder_has_the_answer() {
    let pulled = Pulled::new();
    pulled.answer(|_| Some(Response::hang()));
    let mut editor = pulled.editor();
    assert_eq!(editor.places("definition", &pulled.file(ORDER), "=>^vat("), [format!("{TAX}: CLASS-METHODS «vat»")]);
    assert_eq!(editor.ask("completion", &pulled.file(ORDER), "=>va^t(")["items"][0]["label"], "vat");
    let formatting = editor.send("textDocument/formatting", Editor::about(&pulled.file(ORDER)));
    let references = editor.send("textDocument/references", editor.at(&pulled.file(ORDER), "=>v^at("));
    for request in [formatting, references] {
        assert!(editor.reply(request)["error"]["message"].as_str().unwrap().contains("within 10 seconds"));
    }
    // A request that had timed out would have been told as an outage.
    editor.quit();
}

#[test]
fn a_refused_logon_is_not_tried_again_while_typing() {
    let pulled = Pulled::new();
    let wrong_password = pulled.vsp.env("SAP_PASSWORD", "wrong-s3cret");
    let old_cookie =
        pulled.vsp.env("SAP_PASSWORD", "").env("SAP_USER", "").env("SAP_COOKIE_STRING", "MYSAPSSO2=s3cret");
    // Saving tries once more, unless that would count against the user.
    for (vsp, tries_on_save) in [(wrong_password, 0), (old_cookie, 1)] {
        let (mut editor, file) = (Editor::start(&vsp), pulled.file(HELLO));
        editor.open(&file);
        let told = editor.shown();
        assert!(told.contains("SAP refused") && !told.contains("s3cret"), "{told}");
        let first = pulled.proxy.requests().len();
        for text in ["REPORT a.", "REPORT ab.", "REPORT abc."] {
            editor.change(&file, text);
            editor.diagnostics(&file);
            editor.ask("completion", &file, "REPORT a^");
            editor.ask("hover", &file, "REPORT ^a");
        }
        assert_eq!(pulled.proxy.requests().len(), first);
        editor.save(&file);
        editor.diagnostics(&file);
        editor.quit();
        assert_eq!(pulled.proxy.requests().len(), first + tries_on_save);
    }
}

#[test]
fn without_a_system_names_are_found_in_the_folder() {
    let pulled = Pulled::new();
    let [order, pricing, report, hello] = [ORDER, PRICING, REPORT, HELLO].map(|name| pulled.file(name));
    let mut editor = Editor::start(&Vsp::new());
    editor.open_as(
        &hello,
        "DATA: a TYPE zdemo_i_order, b TYPE i. TYPES b TYPE i.\nCALL FUNCTION 'Z_DEMO_ORDER_TOTAL' EXPORTING a = b.",
    );
    assert!(editor.shown().contains("no SAP system is configured"));
    let local_classes = "zcl_demo_order.clas.locals_def.abap";
    for (file, excerpt, found_in, found) in [
        (&order, "me->header = hea^der", ORDER, "IMPORTING «header»"),
        (&order, "me->hea^der", ORDER, "DATA «header»"),
        (&order, "= it^em-quantity", ORDER, "DATA(«item»)"),
        (&order, "status-rele^ased", ORDER, "«released» TYPE"),
        (&order, "METHOD tot^al", ORDER, "METHODS «total»"),
        (&order, "pricing->net_^price", PRICING_INTERFACE, "METHODS «net_price»"),
        (&order, "rules->che^ck", local_classes, "METHODS «check»"),
        (&order, "NEW zcl_demo_^pricing", PRICING, "CLASS «zcl_demo_pricing» DEFINITION"),
        (&pricing, "* unit_^price", PRICING_INTERFACE, "«unit_price»"),
        (&report, "@p_sta^tus", "zdemo_order_report_top.prog.abap", "PARAMETERS «p_status»"),
        (&hello, "TYPE zdemo_i_^order", "zdemo_i_order.ddls.asddls", "entity «"),
        (&hello, "'Z_DEMO^_ORDER", MODULE, "FUNCTION «z_demo_order_total»."),
    ] {
        let places = editor.places("definition", file, excerpt);
        assert!(matches!(&places[..], [it] if it.starts_with(found_in) && it.contains(found)), "{excerpt}: {places:?}");
    }
    // Each of these has a namesake that it does not mean, or two meanings.
    for (file, excerpt) in
        [(&order, "vat( coun^try ="), (&report, ")->tot^al("), (&hello, "^a = b"), (&hello, "a = ^b")]
    {
        assert_eq!(editor.ask("definition", file, excerpt), Value::Null, "{excerpt}");
    }
    assert_eq!(editor.places("implementation", &order, "=>^vat("), [format!("{TAX}: METHOD «vat».")]);
    assert!(
        editor.ask("hover", &order, "=>^vat(")["contents"]["value"].as_str().unwrap().contains("CLASS-METHODS vat\n")
    );
    assert_eq!(editor.result("textDocument/documentSymbol", Editor::about(&order))[0]["name"], "zcl_demo_order");
    editor.quit();
}
