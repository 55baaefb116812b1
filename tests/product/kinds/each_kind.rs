//! Every kind that vsp writes, taken through its whole life.

use std::collections::BTreeSet;

use serde_json::json;

use super::cases::{self, Case, Life};
use super::{text_of, write};
use crate::folders::files;
use crate::support::{Sap, Vsp};

/// What the text says at first, after the edit, and after the push.
fn words(case: &Case) -> [&'static str; 3] {
    match case.code {
        "TABT" => ["APPL1", "APPL2", "USER1"],
        "ENHO" => ["main plant", "north plant", "south plant"],
        _ => ["alpha", "bravo", "delta"],
    }
}

/// Gives the object's package.
fn create(vsp: &Vsp, case: &Case) -> String {
    if case.life == Life::Given {
        return "$ZMORE".into();
    }
    let (above, sign) = if case.is_cloud_only { (Some("ZLOCAL"), "") } else { (None, "$") };
    let package = format!("{sign}ZK_{}", case.name.trim_start_matches(['$', 'Z', 'K', '_']).replace('~', "_"));
    let package = package.trim_end_matches("_SUB").to_owned();
    vsp.call("CreateObject", json!({"object_type": "DEVC", "name": package, "package_name": above})).ok();
    for (code, name, text) in &case.needs {
        write(vsp, code, name, text, &["--package", &package]).ok();
    }
    let place = match (case.life, case.group) {
        (Life::WithOwner, _) => vec![],
        (_, Some(group)) => vec!["--create", "--parent", group],
        _ => vec!["--create", "--package", &package],
    };
    write(vsp, case.code, case.name, &case.text, &place).ok();
    package
}

fn edit_in_a_folder(vsp: &Vsp, case: &Case, package: &str) {
    let [_, edited, pushed] = words(case);
    let pulled = vsp.run(&["pull", package, case.name]).ok();
    let holds = |text: &String| text.to_lowercase().contains(&edited.to_lowercase());
    let mut holding = files(&vsp.path(case.name));
    holding.retain(|_, text| holds(text));
    if !case.is_in_folders {
        assert!(holding.is_empty(), "{holding:?}");
        pulled.says(case.name);
        return;
    }
    assert_eq!(holding.len(), 1, "{holding:?}");
    for (file, text) in holding {
        let text = text.replace(edited, pushed).replace(&edited.to_uppercase(), &pushed.to_uppercase());
        vsp.write(&format!("{}/{file}", case.name), text);
    }
    let before = text_of(vsp, case.code, case.name);
    vsp.run(&["push", case.name]).ok().says("updated");
    // A file does not keep the layout of a table or of a signature.
    let after = text_of(vsp, case.code, case.name);
    assert!(after.contains(pushed) && !after.contains(edited), "{after}");
    vsp.run(&["push", case.name]).ok().says("Nothing to change");
    vsp.run(&["undo"]).ok();
    assert_eq!(text_of(vsp, case.code, case.name), before);
}

fn delete_and_bring_back(vsp: &Vsp, case: &Case) {
    let before = text_of(vsp, case.code, case.name);
    let code = match case.life {
        Life::Own => case.code,
        Life::WithOwner => case.needs[0].0,
        // Nothing could bring it back.
        Life::Given => return drop(vsp.run(&["delete", case.code, case.name]).fails("REFUSED").says("--force")),
    };
    vsp.run(&["delete", code, case.name]).ok();
    vsp.run(&["get", case.code, case.name]).fails("NOT_FOUND");
    vsp.run(&["undo"]).ok();
    assert_eq!(text_of(vsp, case.code, case.name), before);
}

fn go_through(vsp: &Vsp, case: &Case) {
    let [first, edited, _] = words(case);
    let package = create(vsp, case);
    let created = text_of(vsp, case.code, case.name);
    assert!(created.contains(first), "{created}");
    vsp.run(&["edit", case.code, case.name, "--old", first, "--new", edited]).ok();
    assert_eq!(text_of(vsp, case.code, case.name), created.replace(first, edited));
    // A package is where grep searches, not what.
    if case.code != "DEVC" {
        vsp.run(&["grep", edited, "--package", &package, "--type", case.code]).ok().says(edited);
    }
    edit_in_a_folder(vsp, case, &package);
    delete_and_bring_back(vsp, case);
}

#[test]
fn each_writable_kind_is_created_read_edited_searched_pulled_pushed_deleted_and_brought_back() {
    let (current, cloud) = (Sap::start(), Sap::serve(&["--release", "cloud"]));
    let cases = cases::all();
    // A thread for each, so that a failure names its kind and the others still run.
    let mut failed = Vec::new();
    for case in &cases {
        let vsp = if case.is_cloud_only { cloud.vsp() } else { current.vsp() };
        let thread = std::thread::Builder::new().name(case.name.into());
        let has_failed =
            std::thread::scope(|scope| thread.spawn_scoped(scope, || go_through(&vsp, case)).unwrap().join().is_err());
        failed.extend(has_failed.then_some(case.name));
    }
    assert_eq!(failed, [""; 0]);
    assert_eq!([current, cloud].map(|sap| sap.state()["locks"].take()), [json!([]), json!([])]);

    let refusal = Vsp::new().run(&["--sandbox", "get", "NONE", "ZA"]).stderr;
    let known: BTreeSet<_> = refusal.split_once("one of ").unwrap().1.trim().split(", ").collect();
    assert_eq!(cases.iter().map(|case| case.code).chain(cases::READ_ONLY).collect::<BTreeSet<_>>(), known);
}
