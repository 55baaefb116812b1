//! A checkout is read as abapGit reads it.

use super::text_of;
use crate::folders::{change, files, pulled};
use crate::support::{Sap, Vsp};

fn settings(vsp: &Vsp, fields: &str) {
    vsp.write("repo/.abapgit.xml", format!("<DATA><STARTING_FOLDER>/src/</STARTING_FOLDER>{fields}</DATA>"));
}

fn push(vsp: &Vsp) -> crate::support::Ran {
    vsp.run(&["push", "repo", "--package", "$ZK"])
}

#[test]
fn the_flow_logic_of_a_screen_is_named_and_is_no_include() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    settings(&vsp, "");
    for group in ["zone", "ztwo"] {
        let file = |part: &str, text: &str| vsp.write(&format!("repo/src/{group}.fugr.{part}.abap"), text);
        file(&format!("sapl{group}"), &format!("INCLUDE l{group}top.\nINCLUDE l{group}uxx."));
        file(&format!("l{group}top"), &format!("FUNCTION-POOL {group}."));
        file("screen_0100", "PROCESS BEFORE OUTPUT.\nPROCESS AFTER INPUT.");
    }
    push(&vsp).ok().says("FUGR ZTWO").says("zone.fugr.screen_0100.abap");
    vsp.run(&["diff", "repo", "--exit-code"]).ok().says("screens");
    vsp.run(&["get", "FINC", "SCREEN_0100", "--parent", "ZONE"]).fails("NOT_FOUND");
}

#[test]
fn signs_in_a_name_are_escaped_as_abapgit_does() {
    let sap = Sap::start();
    let (vsp, file) = (sap.vsp(), "zcheck%3d%3d%3d%3dvc.prog.abap");
    settings(&vsp, "");
    vsp.write(&format!("repo/src/{file}"), "REPORT zcheck====vc.\n");
    push(&vsp).ok().says("PROG ZCHECK====VC");
    push(&vsp).ok().says("Nothing to change");
    vsp.run(&["pull", "$ZK", "back"]).ok();
    assert!(files(&vsp.path("back")).contains_key(file));
}

#[test]
fn a_package_name_that_sap_refuses_is_replaced_and_the_push_says_so() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    settings(&vsp, "<FOLDER_LOGIC>MIXED</FOLDER_LOGIC>");
    vsp.write("repo/src/tasks/leap-year/zleap.prog.abap", "REPORT zleap.");
    push(&vsp).ok().says("abapGit's name for the package of tasks/leap-year, so it is $ZK_LEAP_YEAR");
    push(&vsp).ok().says("Nothing to change");
    vsp.run(&["diff", "repo", "--exit-code", "--strict"]).ok();
}

#[test]
fn new_objects_get_the_checkouts_original_language_or_are_refused() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    settings(&vsp, "<MASTER_LANGUAGE>D</MASTER_LANGUAGE>");
    vsp.write("repo/src/zgruss.prog.abap", "REPORT zgruss.");
    push(&vsp).exits(2).says("--language DE");
    vsp.run(&["search", "$ZK"]).exits(1);
    let german = vsp.flags(&["--language", "DE"]);
    push(&german).ok();
    german.run(&["get", "PROG", "ZGRUSS", "--include", "attributes"]).says("\"originalLanguage\": \"de\"");
}

#[test]
fn whatever_was_not_compared_is_named() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    vsp.write("d/zmenu.shi3.xml", "<abapGit/>");
    vsp.write("d/zview.ddls.asddl", "define view zview as select from t000 { mandt }");
    for extension in ["abap", "xml"] {
        let name = format!("zdemo_hello.prog.{extension}");
        std::fs::rename(vsp.path(&format!("d/{name}")), vsp.path(&format!("d/core/{name}"))).unwrap();
    }
    let compared = vsp.run(&["diff", "d", "--exit-code"]).ok();
    compared.says("zmenu.shi3.xml").says("zview.ddls.asddl").says("core/zdemo_hello.prog.abap");
    vsp.run(&["diff", "d", "--strict"]).exits(7);
}

#[test]
fn a_folder_without_xml_files_gains_them_without_a_conflict() {
    let vsp = Vsp::new().flags(&["--sandbox"]);
    for (name, text) in files(&crate::support::project().join("tests/fixtures/pulled-1")) {
        vsp.write(&format!("d/{name}"), text);
    }
    let edited = crate::folders::read(&vsp, "d/zship_manifest.prog.abap");
    vsp.run(&["pull", "ZSHIP", "d"]).ok();
    let now = files(&vsp.path("d"));
    assert_eq!(now["zship_manifest.prog.abap"], edited);
    for name in [".abapgit.xml", "package.devc.xml", "zcl_ship_label.clas.xml", "zship_manifest.prog.xml"] {
        assert!(now.contains_key(name), "{name} is not among {:?}", now.keys());
    }
    assert_eq!(vsp.run(&["diff", "d", "-l"]).ok().stdout.lines().count(), 1);
}

#[test]
fn an_xml_file_is_compared_by_meaning_and_a_damaged_one_is_named() {
    let sap = Sap::start();
    let (vsp, file) = (pulled(&sap), "d/data/zdemo_status.doma.xml");
    let clean = crate::folders::read(&vsp, file);
    vsp.write(file, clean.trim_start_matches('\u{feff}').replace('\n', "\r\n").replace("   <", "\t<"));
    vsp.run(&["diff", "d", "--exit-code"]).ok();

    change(&vsp, file, ">Shipped<", ">Sent &amp; paid<");
    sap.colleague().run(&["edit", "DOMA", "ZDEMO_STATUS", "--old", "\"New\"", "--new", "\"Open\""]).ok();
    vsp.run(&["push", "d"]).exits(6).says("zdemo_status.doma.xml");
    vsp.run(&["push", "d", "--overwrite"]).ok();
    assert!(text_of(&vsp, "DOMA", "ZDEMO_STATUS").contains("Sent & paid"));

    vsp.write(file, &clean[..clean.len() / 2]);
    vsp.run(&["push", "d", "--delete"]).exits(2).says("zdemo_status.doma.xml");
}
