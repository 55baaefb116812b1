//! Fields, tables and colours on a terminal, and the exact text everywhere else.

use regex::Regex;

use super::{sandbox, words};
use crate::support::{Sap, Vsp};

fn seen(line: &str) -> String {
    Vsp::new().without_color().on_terminal(100, &format!("--sandbox {}", line.replace('$', "\\$"))).stdout
}

#[test]
fn what_a_pipe_gets_as_json_a_terminal_gets_as_fields_and_tables() {
    for (line, expected) in [
        ("get DEVC $ZDEMO", "PROG/P  ZDEMO_HELLO             Say hello"),
        ("get FUGR ZDEMO_ORDERS", "FUGR/FF  Z_DEMO_ORDER_TOTAL"),
        ("get DOMA ZDEMO_STATUS", "Fix values\n  LOW  TEXT\n  N    New\n  R    Released\n"),
        ("get DTEL MANDT", "Data type length    3\n"),
        ("get TTYP ZDEMO_ORDER_TOTALS", "Type name  ZDEMO_ORDER_TOTAL\n"),
        ("get ENQU EZMORE_STOCK", "ENQU EZMORE_STOCK  Lock on the stock of a product\n"),
        ("get VIEW ZMORE_V_STOCK", "PRODUCT   ZMORE_STOCK-PRODUCT   yes\n"),
        ("get SHLP ZMORE_STOCK_SH", "Selection method  ZMORE_STOCK\n"),
        ("get SRVB ZDEMO_UI_ORDER_O4", "Published        no\n"),
        ("get MSAG ZDEMO", "MSAG ZDEMO  Sales order messages\n\nNUMBER  TEXT\n001     Order &1 does not exist\n"),
        ("get IDOC 1001", "  E1EDP01 #7\n    POSEX=000020  MENGE=1  MENEE=PCE\n    E1EDP19 #8\n"),
        ("rfc describe Z_DEMO_ORDER_CREATE", "ORDER           in, required  ZDEMO_RFC_ORDER\n├─ ORDER_ID "),
        ("rfc call Z_DOUBLE N=21", "  42\n"),
        ("rfc ping", "system   SBX\n"),
        ("call GetSystemInfo", "  SBX\n"),
    ] {
        let screen = seen(line);
        assert!(screen.contains(expected) && !screen.contains("\":"), "{line}:\n{screen}");
        assert!(sandbox().run(&words(line)).ok().json().is_object(), "{line}");
    }
}

#[test]
fn a_table_that_is_too_wide_cuts_no_name_in_two() {
    let narrow =
        |line: &str| Vsp::new().without_color().on_terminal(50, &format!("--sandbox query E070 {line}")).stdout;
    assert!(narrow("--max 1").starts_with("TRKORR      SBXK900001\nTRFUNCTION  K\n"));
    assert!(narrow("--where \"trkorr = 'NONE'\"").starts_with("No rows of  TRKORR, TRFUNCTION, "));
}

#[test]
fn vsp_alone_lists_the_commands_by_job() {
    let screen = Vsp::new().without_color().on_terminal(100, "").stdout;
    assert!(screen.contains("\n\nWork in a folder:\n  pull ") && !screen.contains("--rfc-host"), "{screen}");
}

#[test]
fn a_format_that_was_asked_for_is_kept_on_a_terminal() {
    for line in ["get DOMA ZDEMO_STATUS --format aff", "get ENQU EZMORE_STOCK --format aff"] {
        assert_eq!(seen(line), sandbox().run(&words(line)).ok().stdout);
    }
    assert!(seen("get DOMA ZDEMO_STATUS --json").contains("\"datatype\": \"CHAR\""));
}

#[test]
fn highlighting_adds_colour_and_changes_no_text() {
    let colour = Regex::new("\x1b\\[[0-9;]*m").unwrap();
    for (line, keyword) in
        [("get CLAS ZCL_DEMO_ORDER", "ENDMETHOD"), ("get DDLS ZDEMO_I_ORDER", "define"), ("get TABL E070", "key")]
    {
        let (screen, exact) =
            (Vsp::new().on_terminal(100, &format!("--sandbox {line}")).stdout, sandbox().run(&words(line)));
        assert!(screen.contains(&format!("\x1b[35m{keyword}\x1b[0m")), "{screen}");
        assert_eq!(colour.replace_all(&screen, ""), exact.stdout);
        assert_eq!(seen(line), exact.stdout);
    }
}

#[test]
fn control_characters_are_spelt_out_in_fields_and_tables() {
    let line =
        r#"--sandbox rfc call STFC_STRUCTURE '{"IMPORTSTRUCT": {"RFCDATA1": "a\u001b[2J"}}' RFCTABLE.1.RFCINT4=1"#;
    let screen = Vsp::new().without_color().on_terminal(100, line).stdout;
    assert!(screen.contains("a\\u{1b}[2J") && !screen.contains('\x1b'), "{screen:?}");
}

#[test]
fn without_a_keyring_login_asks_for_no_password_and_systems_says_so() {
    let (sap, vsp) = (Sap::start(), Vsp::new().without_color());
    let screen =
        vsp.on_terminal(200, &format!("login dev --url {} --client 001 -u ANNA --language EN", sap.url)).stdout;
    assert!(screen.contains("has no keyring") && screen.contains("Set VSP_DEV_PASSWORD"), "{screen}");
    assert!(!screen.contains("Password of"), "{screen}");
    let listed = vsp.on_terminal(200, "systems").stdout;
    assert!(listed.contains(&sap.url) && listed.contains("Set VSP_DEV_PASSWORD"), "{listed}");
    assert!(!listed.contains("from the keyring"), "{listed}");
}
