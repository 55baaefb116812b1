//! Definition, references, hover and symbols within the folder.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::editor::Editor;
use super::{MODULE, ORDER, PRICING, PRICING_INTERFACE, Pulled, REPORT, TAX};

#[test]
fn a_definition_is_found_in_the_files_as_they_are_now() {
    let pulled = Pulled::new();
    let (mut editor, order, tax) = (pulled.editor(), pulled.file(ORDER), pulled.file(TAX));
    let typed = pulled.text(ORDER).replace("  METHOD total.", "  METHOD total.\n x = '😀ä'. DATA(new) = 1. x = new.");
    editor.open_as(&order, &format!("\u{feff}{}", typed.replace('\n', "\r\n")));
    assert_eq!(
        editor.places("definition", &order, "x = new^."),
        [format!("{ORDER}: x = '😀ä'. DATA(«new») = 1. x = new.")]
    );
    assert_eq!(editor.places("definition", &order, "=>^vat("), [format!("{TAX}: CLASS-METHODS «vat»")]);
    assert_eq!(editor.places("implementation", &order, "=>^vat("), [format!("{TAX}: METHOD «vat».")]);
    assert_eq!(
        editor.places("definition", &order, "->net_^price"),
        [format!("{PRICING_INTERFACE}: METHODS «net_price»")]
    );

    // One target has moved on the disk, and then in the editor.
    let moved =
        |lines| "* ü\r\n".repeat(lines) + &pulled.text(TAX).replace("CLASS-METHODS vat", "CLASS-METHODS:   VAT");
    std::fs::write(&tax, moved(3)).unwrap();
    assert_eq!(editor.places("definition", &order, "=>^vat("), [format!("{TAX}: CLASS-METHODS:   «VAT»")]);
    editor.open_as(&tax, &moved(5));
    assert_eq!(editor.places("definition", &order, "=>^vat("), [format!("{TAX}: CLASS-METHODS:   «VAT»")]);
    let class = editor.places("definition", &order, "/demo/cl^_tax");
    assert!(class[0].starts_with(&format!("{TAX}: CLASS «/demo/cl_tax» DEFINITION")), "{class:?}");

    for nothing in ["LO^OP AT", "customer's cre^dit", "^\r\n"] {
        assert_eq!(editor.ask("definition", &order, nothing), Value::Null, "{nothing}");
    }
    editor.quit();
}

#[test]
fn a_modules_parameter_is_declared_in_its_comment() {
    let pulled = Pulled::new();
    let (mut editor, module) = (pulled.editor(), pulled.file(MODULE));
    editor.open(&module);
    let parameter = format!("{MODULE}: *\"     VALUE(«ORDER_ID») TYPE  ZDEMO_ORDER-ORDER_ID");
    assert_eq!(editor.places("definition", &module, "load( order^_id"), [parameter]);
    assert_eq!(editor.places("definition", &module, "=>lo^ad("), [format!("{ORDER}: CLASS-METHODS «load»")]);
    let hover = editor.ask("hover", &module, "FUNCTION z_^demo");
    assert!(
        hover["contents"]["value"].as_str().unwrap().contains("  EXPORTING\n    VALUE(TOTAL) TYPE ZDEMO_ORDER_TOTAL")
    );
    editor.quit();
}

#[test]
fn references_follow_moved_lines_and_say_what_they_lack() {
    let pulled = Pulled::new();
    let (mut editor, order, report) = (pulled.editor(), pulled.file(ORDER), pulled.file(REPORT));
    let in_module = format!("{MODULE}: total = zcl_demo_order=>«load»( order_id )->total( ).");
    let in_report = format!("{REPORT}: DATA(total) = zcl_demo_order=>«load»( order-order_id )->total( ).");
    editor.open(&order);
    let all = editor.places("references", &order, "CLASS-METHODS lo^ad");
    assert!(all.contains(&in_module) && all.contains(&in_report), "{all:#?}");

    let mut params = editor.at(&report, "=>lo^ad");
    params["context"]["includeDeclaration"] = true.into();
    let with_declaration = editor.result("textDocument/references", params);
    assert!(editor.described(&with_declaration).contains(&format!("{ORDER}: CLASS-METHODS «load»")));

    editor.open_as(&report, &format!("* one\n* two\n{}", pulled.text(REPORT)));
    assert_eq!(editor.places("references", &order, "CLASS-METHODS lo^ad"), all);

    // SAP has never seen this line, and still has the one that was removed.
    let text = pulled.text(REPORT).replace("zcl_demo_order=>load( order-order_id )->total( )", "0");
    editor.change(&report, &text.replace("START-OF-SELECTION.", "START-OF-SELECTION.\n  zcl_demo_order=>load( '1' )."));
    let left: BTreeSet<_> = all.into_iter().filter(|place| *place != in_report).collect();
    assert_eq!(BTreeSet::from_iter(editor.places("references", &report, "=>lo^ad")), left);
    let note = editor.shown();
    assert!(note.contains("not pushed are missing") && note.contains("1 use that SAP has"), "{note}");

    editor.change(&report, "REPORT zdemo_order_report.\nDATA fresh TYPE i.");
    let refused = editor.request("textDocument/references", editor.at(&report, "fre^sh"));
    assert!(refused["error"]["message"].as_str().unwrap().contains("vsp push"), "{refused}");
    editor.quit();
}

#[test]
fn hover_shows_the_signature_and_its_documentation() {
    let pulled = Pulled::new();
    let (mut editor, order, pricing) = (pulled.editor(), pulled.file(ORDER), pulled.file(PRICING));
    let hover = editor.ask("hover", &order, "->net_^price");
    let signature = "```abap\nMETHODS net_price\n  IMPORTING\n    quantity TYPE i\n    unit_price TYPE amount\n  \
                     RETURNING\n    VALUE(result) TYPE amount\n```\n\npublic method in INTF ZIF_DEMO_PRICING";
    assert_eq!(hover["contents"], json!({"kind": "markdown", "value": signature}));
    assert!(editor.marked(&order, &hover["range"]).contains("pricing->«net_price»("));
    let mut value =
        |file, excerpt| editor.ask("hover", file, excerpt)["contents"]["value"].as_str().unwrap().to_owned();
    assert_eq!(value(&pricing, "~net_^price"), signature);
    assert!(value(&order, "/demo/cl^_tax").contains("\n\nValue added tax by country.\n\n"));
    assert!(value(&order, "TYPE zdemo_sta^tus").ends_with("DTEL ZDEMO_STATUS"));
    assert!(value(&order, "BEGIN OF sta^tus").contains("\n  shipped TYPE zdemo_status VALUE 'S'"));
    editor.quit();
    assert!(!pulled.vsp.home().join("cache/read-only").exists(), "hover needs no copy");
}

#[test]
fn symbols_are_nested_or_flat_as_the_editor_can_take_them() {
    let pulled = Pulled::new();
    let (mut editor, order) = (pulled.editor(), pulled.file(ORDER));
    let symbols = editor.result("textDocument/documentSymbol", Editor::about(&order));
    let names = |symbols: &Value| {
        symbols.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(&symbols[0]["children"][1]["children"]), "new released shipped");
    assert_eq!(names(&symbols[1]["children"]), "load constructor total release");
    let total = &symbols[1]["children"][2];
    assert_eq!(editor.marked(&order, &total["selectionRange"]), "METHOD «total».");
    assert!(editor.marked(&order, &total["range"]).ends_with("net = result-net ).\n  ENDMETHOD.»"));
    editor.quit();

    let mut plain = Editor::uninitialized(&pulled.vsp);
    plain.result("initialize", json!({"capabilities": {}}));
    let symbols = plain.result("textDocument/documentSymbol", Editor::about(&pulled.file(PRICING_INTERFACE)));
    assert_eq!(names(&symbols), "zif_demo_pricing amount net_price");
    assert_eq!(symbols[2]["containerName"], "zif_demo_pricing");
    assert_eq!(plain.ask("hover", &order, "->net_^price")["contents"]["kind"], "plaintext");
    plain.quit();
}
