//! Limits, dates, RFC arguments, and what shells do to names.

use jiff::{SignedDuration, Timestamp};

use super::{sandbox, words};
use crate::support::{Response, Sap};

#[test]
fn what_a_shell_did_to_a_name_is_explained() {
    let vsp = sandbox();
    for (arguments, cause) in [
        (words("grep TODO --package"), "took it for a variable"),
        (words("grep --package TODO"), "took it for a variable"),
        (vec!["grep", "TODO", "--package", ""], "took it for a variable"),
        (words("get DEVC"), "took it for a variable"),
        (words("pull demo"), "took it for a variable"),
        (words("grep TODO --package '$ZDEMO'"), "cmd.exe"),
        (words("grep 'call function' --package $ZDEMO"), "cmd.exe"),
        (words("search 'ZCL*'"), "cmd.exe"),
        (vec!["get", "CLAS", "C:/Program Files/Git/DEMO/CL_TAX"], "MSYS_NO_PATHCONV=1"),
        (vec!["search", "C:/Program Files/Git/DEMO/*"], "MSYS_NO_PATHCONV=1"),
    ] {
        assert_ne!(vsp.run(&arguments).says(cause).code, 0);
    }
    vsp.env("TMP", "/tmp").run(&words("grep TODO --package /tmp")).exits(2).says("took it for a variable");
    for line in ["grep TODO --package ZNONE", "pull $ZNONE demo", "get PROG ZNONE", "edit PROG ZNONE --old 'a' --new b"]
    {
        let said = vsp.run(&words(line)).exits(3).stderr;
        assert!(!said.contains("shell") && !said.contains("cmd.exe"), "{line}: {said}");
    }
}

#[test]
fn max_is_the_limit_of_every_command_and_the_old_spellings_stay() {
    let vsp = sandbox();
    for (line, old) in [
        ("query T000 --format csv", "--top"),
        ("rfc read-table ZDEMO_ORDER", "--top"),
        ("rfc search Z*", "--top"),
        ("get IDOC 1001", "--max-segments"),
        ("atc --package $ZDEMO", "--max-findings"),
        ("dumps", "--max"),
    ] {
        let run = |flag| vsp.run(&words(&format!("{line} {flag} 1")));
        let usual = run(old);
        assert_ne!(usual.code, 2, "{usual:?}");
        for ran in [run("--max"), run("-m")] {
            assert_eq!((&ran.stdout, &ran.stderr), (&usual.stdout, &usual.stderr), "{line}");
        }
    }
}

#[test]
fn a_date_may_be_a_word_or_a_time_ago() {
    let ago = |hours| Timestamp::now() - SignedDuration::from_hours(hours);
    let entry = |hours| format!("<entry><id>/x/AGO{hours}</id><published>{}</published></entry>", ago(hours));
    let (sap, feed) = (Sap::start(), format!("<feed>{}{}</feed>", entry(1), entry(3)));
    let proxy = sap.proxy(move |request| request.path().ends_with("runtime/dumps").then(|| Response::ok(&feed)));
    let vsp = sap.vsp().at(&proxy.url);
    let ids = |line| vsp.run(&words(line)).ok().stdout.lines().skip(1).step_by(2).collect::<String>();
    assert_eq!([ids("dumps --since 2h"), ids("dumps --until 2h")], ["  AGO1", "  AGO3"]);
    for (when, hours) in [("today", 0), ("Yesterday", 24), ("3d", 72)] {
        let from = |time: Timestamp| time.strftime("from=%Y%m%d000000").to_string();
        let before = from(ago(hours));
        vsp.run(&["dumps", "--since", when]).ok();
        let sent = proxy.requests().pop().unwrap().target;
        assert!(sent.contains(&before) || sent.contains(&from(ago(hours))), "{sent}");
    }
    vsp.run(&words("transport list --since 1w --until today")).ok();
}

#[test]
fn rfc_call_takes_names_and_values_beside_json() {
    let vsp = sandbox();
    let call = |line: &str| vsp.run(&words(&format!("rfc call STFC_STRUCTURE {line}")));
    let outputs =
        call("importstruct.rfcint4=-7 IMPORTSTRUCT-RFCDATA1=a=b RFCTABLE.1.RFCCHAR4=x RFCTABLE[2]-RFCCHAR4=y");
    let outputs = outputs.ok().json();
    assert!(outputs["ECHOSTRUCT"]["RFCINT4"] == -7 && outputs["ECHOSTRUCT"]["RFCDATA1"] == "a=b", "{outputs}");
    assert!(outputs["RFCTABLE"][0]["RFCCHAR4"] == "x" && outputs["RFCTABLE"][1]["RFCCHAR4"] == "y", "{outputs}");
    let mixed = call(r#"{"importstruct":{"RFCDATA1":"a=b"}} IMPORTSTRUCT.RFCINT4=-7"#).ok().json();
    assert_eq!(mixed["ECHOSTRUCT"], outputs["ECHOSTRUCT"]);
    for (line, fault) in [
        ("A=1 a=2", "is given twice"),
        ("A=1 A.B=2", "is given twice"),
        ("RFCTABLE.99999999999.RFCINT4=1", "skips a row"),
        ("RFCTABLE.0.RFCINT4=1", "skips a row"),
        ("A..B=1", "is not a name"),
        ("{} {}", "only once"),
        ("NOPE=1", "`vsp rfc describe`"),
    ] {
        call(line).fails("INVALID_INPUT").says(fault);
    }
}
