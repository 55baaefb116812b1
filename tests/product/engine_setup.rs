//! `vsp sandbox setup`, and the commands that look for the engine, where there is no real Node.js.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Vsp, project};

const SETUP: [&str; 2] = ["sandbox", "setup"];
const GET: [&str; 3] = ["--sandbox", "get", "ZDEMO_HELLO"];

/// Only these shell scripts are on its PATH.
fn with_programs(programs: &[(&str, &str)]) -> Vsp {
    let vsp = Vsp::new();
    for (name, script) in programs {
        let path = vsp.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    vsp.env("PATH", vsp.path("bin").to_str().unwrap())
}

/// It tells its version, and runs no script.
fn node(version: &str) -> String {
    format!(r#"[ "$1" = -p ] && echo "{{\"path\": \"$0\", \"version\": \"{version}\"}}""#)
}

fn data(vsp: &Vsp) -> PathBuf {
    vsp.home().join("data")
}

/// Writes what a setup leaves, without the packages.
fn record(vsp: &Vsp, is_current: bool) {
    let lock = Sha256::digest(std::fs::read(project().join("src/engine/package-lock.json")).unwrap());
    let lock: String = lock.iter().filter(|_| is_current).map(|byte| format!("{byte:02x}")).collect();
    let record = json!({"lock": lock, "node": {"path": vsp.path("bin/node"), "version": "22.15.0"}});
    vsp.write("../home/data/engine/installed.json", record.to_string());
}

fn engine_row(vsp: &Vsp) -> Value {
    vsp.run(&["--sandbox", "doctor", "--json"]).ok().json()["engine"].clone()
}

#[test]
fn a_setup_says_what_is_missing_and_leaves_nothing() {
    let (old, new) = (node("22.14.0"), node("22.15.0"));
    let offline = "echo 'npm error code ECONNREFUSED\nnpm error at http://me:marker@proxy' >&2; exit 1";
    for (programs, code, cause) in [
        (&[][..], "CONFIG", "needs Node.js 22.15 or later, and node does not start"),
        (&[("node", "echo hello")], "CONFIG", "node is another program"),
        (&[("node", old.as_str())], "CONFIG", "is 22.14.0"),
        (&[("node", new.as_str())], "CONFIG", "npm does not start"),
        (&[("node", new.as_str()), ("npm", offline)], "NETWORK", "(ECONNREFUSED)"),
        (&[("node", new.as_str()), ("npm", "exit 0")], "CONFIG", "Nothing was installed"),
    ] {
        let vsp = with_programs(programs);
        let ran = vsp.run(&SETUP).fails(code).says(cause);
        assert!(ran.stdout.is_empty() && !ran.stderr.contains("marker") && !data(&vsp).exists(), "{ran:#?}");
        assert_eq!(vsp.run(&["sandbox", "setup", "--json"]).json()["code"], code);
    }
    with_programs(&[("node", &new)]).env("VSP_NODE", "nodejs").run(&SETUP).exits(2).says("nodejs does not start");
}

#[test]
fn a_stopped_setup_ends_npm_and_keeps_the_earlier_installation() {
    let npm = r#"echo "$$ $*" > "$HOME/npm"; exec /bin/sleep 60"#;
    let vsp = with_programs(&[("node", &node("24.0.0")), ("npm", npm)]);
    record(&vsp, false);
    let mut setup = vsp.spawn(&SETUP);
    let started = std::iter::repeat_n((), 3000).find_map(|()| {
        std::thread::sleep(Duration::from_millis(10));
        std::fs::read_to_string(vsp.home().join("npm")).ok().filter(|line| line.ends_with('\n'))
    });
    let started = started.unwrap();
    let (id, arguments) = started.split_once(' ').unwrap();
    assert!(arguments.starts_with("ci --ignore-scripts"), "{arguments}");
    setup.signal("INT");
    setup.wait().exits(130).says("Downloading abaplint");
    assert!(!vsp.program("/bin/sh").args(["-c", &format!("kill -0 {id}")]).output().unwrap().status.success());
    let left: Vec<_> = std::fs::read_dir(data(&vsp)).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert!(left == ["engine"] && data(&vsp).join("engine/installed.json").exists(), "{left:?}");
}

#[test]
fn removing_needs_no_node_and_takes_only_the_engine() {
    let vsp = with_programs(&[]);
    vsp.run(&["sandbox", "setup", "--remove"]).ok().says("not installed");
    record(&vsp, true);
    vsp.write("../home/data/engine-draft-abc/package.json", "");
    let journal = vsp.write("../home/data/journal.db", "");
    assert_eq!(vsp.run(&["sandbox", "setup", "--remove", "--json"]).ok().json()["changed"], true);
    assert!(journal.exists() && std::fs::read_dir(data(&vsp)).unwrap().count() == 1);
}

#[test]
fn the_sandbox_works_on_without_an_engine_that_it_cannot_use() {
    let vsp = with_programs(&[]);
    assert_eq!(vsp.run(&GET).ok().stderr, "");
    assert_eq!(engine_row(&vsp)["status"], "missing");
    assert!(vsp.run(&["doctor"]).exits(1).stdout.contains("missing  engine"));
    for (is_current, cause) in [(false, "another release of vsp"), (true, "Node.js")] {
        record(&vsp, is_current);
        let note = vsp.run(&GET).ok().stderr;
        assert!(note.lines().count() == 1 && note.contains(cause) && note.contains("vsp sandbox setup"), "{note}");
        let row = engine_row(&vsp);
        assert!(row["status"] == "warning" && row["detail"].as_str().unwrap().contains(cause), "{row}");
    }
}

#[test]
fn a_read_starts_no_node_and_a_damaged_engine_is_installed_anew() {
    let script = format!("echo > \"$0.started\"; {}", node("22.15.0"));
    let vsp = with_programs(&[("node", &script), ("npm", "exit 1")]);
    record(&vsp, true);
    assert!(vsp.run(&GET).ok().stderr.is_empty() && !vsp.path("bin/node.started").exists());
    vsp.run(&["doctor"]).says("warning  engine");
    vsp.run(&SETUP).says("installed anew").fails("NETWORK");
}

#[test]
fn what_needs_the_engine_names_the_setup() {
    let vsp = with_programs(&[]);
    vsp.write("lib/za.prog.abap", "REPORT za.");
    vsp.write("unit.xml", "<testsuites/>");
    for ran in [
        vsp.run(&["--sandbox", "test", "--offline", "lib", "--junit", "unit.xml"]),
        vsp.run(&["sandbox", "serve", "--library", "lib"]),
        vsp.env("VSP_SANDBOX_LIBRARY", "lib").run(&GET),
    ] {
        ran.fails("NOT_SUPPORTED").says("`vsp sandbox setup`");
    }
    assert!(std::fs::read_to_string(vsp.path("unit.xml")).unwrap().contains("<error") && !data(&vsp).exists());
}

#[test]
fn an_offline_run_refuses_what_it_cannot_mean() {
    let vsp = with_programs(&[("node", &node("22.15.0"))]);
    record(&vsp, true);
    vsp.run(&["test", "--offline"]).exits(2).says("holds no ABAP");
    vsp.write("za.prog.abap", "REPORT za.");
    for (words, code, cause) in [
        ("--offline ../nowhere", 3, "neither a folder nor an object"),
        ("--offline . CLAS ZCL_B", 3, "neither a folder nor an object"),
        ("--offline --method adds", 2, "a folder has no test method"),
        ("--offline --library bin", 2, "the library bin holds no ABAP"),
        ("--offline --library nowhere", 2, "cannot read the folder nowhere"),
        ("--offline --package ZA", 2, "cannot be used with"),
        ("ZA --library bin", 2, "only with --offline"),
    ] {
        vsp.run(&[&["test"], &words.split(' ').collect::<Vec<_>>()[..]].concat()).exits(code).says(cause);
    }
    vsp.write("abaplint.json", "{\n\"dependencies\": [}");
    vsp.run(&["test", "--offline"]).exits(2).says("abaplint.json").says("line 2");
}
