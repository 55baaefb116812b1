//! Slips on the command line that must neither reach SAP nor show a password.

use super::{GET, last_logon, system};
use crate::support::Vsp;

#[test]
fn a_package_or_parameter_after_p_is_not_sent_as_the_password() {
    let sap = system();
    let without_password = Vsp::new().at(&sap.url).env("SAP_USER", "a");
    let vsp = without_password.env("SAP_PASSWORD", "ZRIGHT1");
    let ran = vsp.run(&["write", "PROG", "ZP", "-p", "ZMARKER"]).exits(2).says("write --package");
    assert!(!ran.stderr.contains("MARKER"));
    vsp.run(&["call", "GetSource", "-p", "N=21"]).exits(2).says("as JSON");
    without_password.run(&["write", "PROG", "ZP", "-p", "$TMP"]).exits(2).says("write --package");
    vsp.run(&["rfc", "-p", "N=21", "call", "Z_F"]).exits(2).says("as JSON");
    vsp.run(&["write", "PROG", "ZP", "-p", "$ZDEMO", "-u", "A"]).exits(2).says("write --package");
    assert!(sap.requests().is_empty());

    for (vsp, flags, logon) in [
        (&vsp, &["-p", "Other1"][..], "A:Other1@001"),
        (&vsp, &["-p", "ZRIGHT1"], "A:ZRIGHT1@001"),
        (&vsp, &["--password", "ZEBRA1"], "A:ZEBRA1@001"),
        (&vsp, &["-u", "b", "-p", "ZEBRA2"], "B:ZEBRA2@001"),
        (&without_password, &["-p", "ZEBRA3"], "A:ZEBRA3@001"),
    ] {
        vsp.run(&[GET, flags].concat()).ok();
        assert_eq!(last_logon(&sap), logon);
    }
}

#[test]
fn a_password_in_the_wrong_place_is_not_repeated() {
    for flags in [&["-password", "marker"][..], &["--user A --password marker"], &["--user", "A -p marker"]] {
        let ran = Vsp::new().run(&[&["config", "show"], flags].concat()).exits(2);
        assert!(!(ran.stdout + &ran.stderr).contains("marker"), "{flags:?}");
    }
}

#[test]
fn a_blank_file_or_input_runs_nothing() {
    let sap = system();
    let vsp = Vsp::new().at(&sap.url).env("SAP_USER", "a").env("SAP_PASSWORD", "p");
    vsp.write("blank", "\u{feff} \r\n");
    vsp.write("comment", "// nothing yet\n");
    vsp.write("null", "null\n");
    for (line, words) in [
        ("rfc run ZREPORT --file blank", "blank is empty"),
        ("rfc run ZREPORT --file null", "no JSON object"),
        ("rfc call Z_F --commit --file comment", "no JSON object"),
        ("rfc call Z_F --commit --stdin", "standard input is empty"),
        ("call UndoChange -", "standard input is empty"),
        ("call UndoChange ", "the argument holds no JSON object"),
        ("check PROG ZA --file blank", "blank is empty"),
        ("query -", "standard input is empty"),
    ] {
        vsp.run(&line.split(' ').collect::<Vec<_>>()).exits(2).fails("INVALID_INPUT").says(words);
    }
    assert!(sap.requests().is_empty());
    vsp.run(&["call", "ListChanges", ""]).ok();
}

#[test]
fn the_sandbox_says_that_it_ignores_a_named_system() {
    Vsp::new().env("SAP_SANDBOX", "true").flags(&["-s", "dev"]).run(GET).ok().says("--system is ignored");
}
