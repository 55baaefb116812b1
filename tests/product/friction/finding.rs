//! `vsp grep` beside ripgrep, and `vsp search`.

use super::{sandbox, words};
use crate::grep::serving;
use crate::support::{Ran, Sap};

fn with_sources() -> Sap {
    let sources = [
        ("za.prog.abap", "REPORT za.\n* one\n* cat, cat\n* two\n* concat\n"),
        ("sub/zb.prog.abap", "REPORT zb.\n* cat\n"),
    ];
    serving(sources.map(|(name, text)| (name.into(), text.into())), &[])
}

fn grep(sap: &Sap, line: &str) -> Ran {
    sap.vsp().run(&words(&format!("grep {line} --package $ZDEMO")))
}

#[test]
fn grep_has_ripgreps_flags() {
    let sap = with_sources();
    for (line, expected) in [
        ("cat -c", "za.prog.abap:2\nzb.prog.abap:1\n"),
        ("-wc one|cat", "za.prog.abap:2\nzb.prog.abap:1\n"),
        ("-wF cat, -l", "za.prog.abap\n"),
        ("two -A1", "za.prog.abap:4:* two\nza.prog.abap-5-* concat\n"),
        ("two -B1", "za.prog.abap-3-* cat, cat\nza.prog.abap:4:* two\n"),
        ("two -C9 -B0", "za.prog.abap:4:* two\nza.prog.abap-5-* concat\n"),
        ("cat -w --vimgrep", "za.prog.abap:3:3:* cat, cat\nza.prog.abap:3:8:* cat, cat\nzb.prog.abap:2:3:* cat\n"),
    ] {
        assert_eq!(grep(&sap, line).ok().stdout, expected, "{line}");
    }
    let found = &grep(&sap, "two -A1 --json").ok().json()["objects"][0]["matches"][0];
    assert!(found["contextBefore"].is_null() && found["contextAfter"][0] == "* concat", "{found}");
    grep(&sap, "-w a)(b").fails("INVALID_INPUT");
}

#[test]
fn no_hit_says_what_another_letter_case_would_find_and_asks_sap_no_more() {
    let sap = with_sources();
    let requests = |pattern| {
        let watched = sap.proxy(|_| None);
        let ran = sap.vsp().at(&watched.url).run(&["grep", pattern, "--package", "$ZDEMO"]).exits(1);
        (ran.stdout + &ran.stderr, watched.requests().len())
    };
    let (nothing, usual) = requests("DOG");
    assert_eq!(nothing, "");
    assert_eq!(requests("CAT"), ("No line matches in this letter case; -i finds 3 lines.\n".into(), usual));
}

#[test]
fn in_a_working_copy_grep_knows_the_package_and_prints_paths_that_lead_to_the_hits() {
    let sap = with_sources();
    let vsp = sap.vsp();
    vsp.run(&["grep", "cat"]).fails("INVALID_INPUT").says("--package is missing");
    vsp.run(&["pull", "$ZDEMO", "copy"]).ok();
    let inside = vsp.started_in("copy/sub");
    let paths = "../za.prog.abap\nzb.prog.abap\n";
    assert_eq!(inside.run(&words("grep cat -l")).ok().stdout, paths);
    assert_eq!(inside.run(&words("grep cat -l --vimgrep --package $ZDEMO")).ok().stdout, paths);
    assert_eq!(inside.run(&words("grep cat -l --package $ZDEMO")).ok().stdout, "za.prog.abap\nzb.prog.abap\n");
    #[cfg(target_os = "linux")]
    assert_eq!(inside.without_color().on_terminal(80, "grep cat -l --package '$ZDEMO' 2>log").stdout, paths);
}

#[test]
fn search_suggests_a_star_and_keeps_to_packages() {
    let vsp = sandbox();
    vsp.run(&["search", "ZCL_DEMO"]).exits(1).says("try 'ZCL_DEMO*'");
    let names = |line: &str| {
        let found = vsp.run(&words(&format!("search --json {line}"))).json();
        let items = found["items"].as_array().unwrap().iter();
        items.map(|hit| hit["Name"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert!(names("ZCL_* --package $ZDEMO").contains(&"ZCL_DEMO_ORDER".into()));
    assert!(names("ZCL_*").contains(&"ZCL_MORE_BADI".into()));
    assert_eq!(names("ZCL_MORE* --package $ZDEMO"), [""; 0]);
    assert_eq!(names("* -t DEVC --package $ZDEMO_API"), ["$ZDEMO_API", "$ZDEMO_API_ODATA"]);
    vsp.run(&words("search * --package $ZDEMO --max 6")).ok().says("more than 6 hits");
    vsp.run(&words("search * --package ZNONE")).fails("NOT_FOUND");
}
