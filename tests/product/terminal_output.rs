//! How vsp behaves in terminals, pipes and spreadsheets.

use std::io::{BufRead, BufReader};

use crate::grep::serving;
use crate::support::{Sap, Vsp};

const TABLE: &str = "define table zt {\n  key id : abap.int4;\n  name : abap.char(200);\n  amount : abap.dec(9,2);\n}";
const QUERY: &str = "SELECT name, amount FROM zt ORDER BY id";

fn with_rows(rows: &[(&str, f64)]) -> Sap {
    let row =
        |(id, (name, amount)): (usize, &(&str, f64))| serde_json::json!({"id": id, "name": name, "amount": amount});
    let rows = serde_json::json!(rows.iter().enumerate().map(row).collect::<Vec<_>>());
    serving([("zt.tabl.ddic".into(), TABLE.into()), ("zt.tabu.json".into(), rows.to_string())], &[])
}

#[test]
fn wide_characters_stay_aligned() {
    let sap = with_rows(&[("東京都", 1.5), ("Köln", -20.0)]);
    assert_eq!(sap.vsp().run(&["query", QUERY]).ok().stdout, "NAME    AMOUNT\n東京都    1.50\nKöln    -20.00\n");
}

#[test]
fn a_csv_text_never_becomes_a_formula_and_numbers_stay_numbers() {
    let sap = with_rows(&[("=1+1", -1.5), ("@a;\"b\"", 2.0), ("-3", 0.0)]);
    let csv = sap.vsp().run(&["query", QUERY, "--format", "csv"]).ok().stdout;
    assert_eq!(csv, "NAME,AMOUNT\n'=1+1,-1.50\n\"'@a;\"\"b\"\"\",2.00\n'-3,0.00\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_fits_the_terminal_and_loses_no_text() {
    let sap = with_rows(&[(&"word ".repeat(30), 1.0)]);
    let screen = sap.vsp().without_color().on_terminal(40, &format!("query '{QUERY}'")).stdout;
    let table: Vec<_> = screen.lines().filter(|line| line.contains("word")).collect();
    assert!(table.iter().all(|line| line.len() <= 40), "{screen}");
    assert_eq!(screen.matches("word").count(), 30);
}

#[cfg(target_os = "linux")]
#[test]
fn the_history_fits_the_terminal() {
    let sap = Sap::start();
    let vsp = sap.vsp().without_color();
    vsp.run(&["replace", "TODO", "DONE", "--package", "$ZDEMO", "--write"]).ok();
    let screen = vsp.on_terminal(80, "history").stdout;
    assert!(screen.contains(" replace ") && screen.lines().all(|line| line.len() <= 80), "{screen}");
    vsp.run(&["history"]).ok().says("ReplaceInPackages");
}

#[cfg(target_os = "linux")]
#[test]
fn colour_appears_only_on_a_terminal_and_not_with_no_color() {
    let sap = Sap::start();
    let has_colour = |text: String| regex::Regex::new("\x1b\\[[0-9;]*m").unwrap().is_match(&text);
    for line in
        ["search ZCL_DEMO_ORDER", "edit PROG ZDEMO_HELLO --old Hello, --new Hi, --dry-run", "get PROG ZNONE", "--help"]
    {
        assert!(has_colour(sap.vsp().on_terminal(100, line).stdout), "{line}");
        assert!(!has_colour(sap.vsp().without_color().on_terminal(100, line).stdout), "{line}");
        let piped = sap.vsp().run(&line.split(' ').collect::<Vec<_>>());
        assert!(!(piped.stdout + &piped.stderr).contains('\x1b'), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn escapes_in_saps_text_are_spelt_out_on_a_terminal_and_exact_in_a_pipe() {
    let source = "REPORT za.\n* mark \x1b]0;title\x07 \u{9b}2J\n";
    let sap = serving([("za.prog.abap".into(), source.into())], &[]);
    let vsp = sap.vsp();
    assert_eq!(vsp.run(&["get", "PROG", "ZA"]).stdout, source);
    vsp.write("d/za.prog.abap", "REPORT za.");
    for line in [
        "get PROG ZA",
        "get PROG ZA --json",
        "grep mark --package '$ZDEMO'",
        "replace mark sign --package '$ZDEMO'",
        "diff d --package '$ZDEMO'",
    ] {
        let screen = vsp.on_terminal(100, line).stdout;
        assert!(
            screen.contains("]0;title") && !screen.contains("\x1b]") && !screen.contains(['\x07', '\u{9b}']),
            "{screen:?}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let source = format!("REPORT za.\n{}", "* a line that is long enough to fill any pipe\n".repeat(10_000));
    let sap = serving([("za.prog.abap".into(), source)], &[]);
    for arguments in [&["get", "PROG", "ZA"][..], &["grep", "line", "--package", "$ZDEMO"]] {
        let mut running = sap.vsp().spawn(arguments);
        BufReader::new(running.child().stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert_eq!(running.wait().ok().stderr, "");
    }
}

#[test]
fn each_help_has_an_example_of_its_own_command() {
    let (vsp, mut waiting, mut seen) = (Vsp::new(), vec![String::new()], 0);
    let command = regex::Regex::new(r"(?m)^  ([a-z][a-z-]*)").unwrap();
    while let Some(path) = waiting.pop() {
        let help = vsp.run(&path.split_whitespace().chain(["--help"]).collect::<Vec<_>>()).ok().stdout;
        let example = help.split_once("\nExample").unwrap_or_default().1;
        assert!(example.contains("vsp ") && example.contains(&path), "{path}");
        let listed = match help.split_once("\nRead:\n") {
            Some((_, groups)) => groups.split("\nOptions:").next().unwrap(),
            None => help.split("\n\n").find(|section| section.starts_with("Commands:")).unwrap_or_default(),
        };
        let below = command.captures_iter(listed).filter(|found| &found[1] != "help");
        waiting.extend(below.map(|found| format!("{path} {}", &found[1])));
        seen += 1;
    }
    assert!(seen > 40);
}

#[cfg(unix)]
#[test]
fn a_note_and_its_line_end_are_one_write() {
    // Each write arrives as a datagram of its own.
    let (ours, theirs) = std::os::unix::net::UnixDatagram::pair().unwrap();
    let vsp = Vsp::new();
    let mut get = vsp.command(&["--sandbox", "get", "ZCL_DEMO_ORDER=>check"]);
    assert!(get.stderr(std::os::fd::OwnedFd::from(theirs)).output().unwrap().status.success());
    let mut bytes = [0; 1000];
    ours.set_nonblocking(true).unwrap();
    let length = ours.recv(&mut bytes).unwrap();
    assert!(bytes[..length].ends_with(b".\n"), "{:?}", String::from_utf8_lossy(&bytes[..length]));
}
