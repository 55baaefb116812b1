//! Nobody's edit of what an XML file holds is lost.

use std::fs;

use super::{text_of, write};
use crate::folders::{change, pulled, read};
use crate::support::{Sap, Vsp};

fn edit_attributes(vsp: &Vsp, code: &str, name: &str, old: &str, new: &str) {
    vsp.run(&["edit", code, name, "--include", "attributes", "--old", old, "--new", new]).ok();
}

#[test]
fn a_fresh_clone_does_not_undo_a_colleagues_return_to_the_default() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    fs::remove_file(vsp.path("d/.vsp-sync.json")).unwrap();
    edit_attributes(&sap.colleague(), "FUNC", "Z_DEMO_ORDER_TOTAL", "\"rfc\"", "\"normal\"");
    write(&sap.colleague(), "PROG", "ZDEMO_ORDER_REPORT", "", &["--include", "text_symbols"]).ok();
    let push = ["push", "d", "--package", "$ZDEMO"];
    vsp.run(&push).exits(6).says("zdemo_orders.fugr.xml").says("zdemo_order_report.prog.xml");
    vsp.run(&["pull", "$ZDEMO", "d"]).exits(6);
    vsp.run(&push).exits(6).says("zdemo_orders.fugr.xml").says("zdemo_order_report.prog.xml");
    vsp.run(&[&push[..], &["--overwrite"]].concat()).ok();
    vsp.run(&["diff", "d", "--exit-code"]).ok();
}

#[test]
fn a_file_with_a_typing_mistake_is_refused_and_is_neither_deleted_nor_overwritten() {
    let sap = Sap::start();
    for (file, old, new, words) in [
        ("d/zdemo.msag.xml", "T100A>", "T100a>", "does not hold the definition of MSAG ZDEMO"),
        ("d/data/zdemo_item.tabl.xml", "<LENG>000030", "<LENG>3O", "LENG must be a number"),
        ("d/data/zdemo_item.tabl.xml", "<KEYFLAG>X", "<KEYFLAG>x", "KEYFLAG must be X or empty"),
    ] {
        let vsp = pulled(&sap);
        change(&vsp, file, old, new);
        let edited = read(&vsp, file);
        vsp.run(&["push", "d", "--delete"]).exits(2).says(words).says(&file[2..]);
        vsp.run(&["pull", "$ZDEMO", "d"]).exits(2);
        assert_eq!(read(&vsp, file), edited);
    }
}

#[test]
fn an_object_whose_attributes_a_colleague_has_changed_is_not_deleted() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    edit_attributes(&sap.colleague(), "PROG", "ZDEMO_HELLO", "executableProgram", "modulePool");
    ["abap", "xml"].iter().for_each(|end| fs::remove_file(vsp.path(&format!("d/zdemo_hello.prog.{end}"))).unwrap());
    vsp.run(&["push", "d", "--delete"]).exits(6).says("has changed in SAP");
    text_of(&vsp, "PROG", "ZDEMO_HELLO");
}

#[test]
fn pull_keeps_an_index_out_that_was_removed_here_and_push_deletes_it_on_request() {
    let sap = Sap::start();
    let (vsp, file) = (sap.vsp(), "m/zmore_stock.tabl.xml");
    vsp.run(&["pull", "$ZMORE", "m"]).ok();
    let whole = read(&vsp, file);
    let edited = whole[..whole.find("   <DD12V>").unwrap()].to_owned() + whole.rsplit("</DD17V>\n").next().unwrap();
    vsp.write(file, &edited);
    vsp.run(&["pull", "$ZMORE", "m"]).ok();
    assert_eq!(read(&vsp, file), edited);
    vsp.run(&["push", "m"]).ok().says("--delete");
    vsp.run(&["push", "m", "--delete"]).ok().says("INDX ZMORE_STOCK~Z01");
}

#[test]
fn pull_removes_no_file_of_an_object_that_is_in_conflict() {
    let sap = Sap::start();
    write(&sap.vsp(), "PROGTEXT", "ZDEMO_HELLO", "@MaxLength:9\n001=Greeting", &[]).ok();
    let vsp = pulled(&sap);
    change(&vsp, "d/zdemo_hello.prog.xml", ">Greeting<", ">Mine<");
    sap.colleague().run(&["delete", "PROG", "ZDEMO_HELLO"]).ok();
    vsp.run(&["pull", "$ZDEMO", "d", "--delete"]).exits(6);
    assert!(vsp.path("d/zdemo_hello.prog.abap").exists() && read(&vsp, "d/zdemo_hello.prog.xml").contains(">Mine<"));
}

#[test]
fn a_file_of_another_kind_than_saps_object_is_named() {
    let sap = Sap::start();
    let vsp = pulled(&sap);
    change(&vsp, "d/zdemo_hello.prog.xml", "<SUBC>1", "<SUBC>I");
    vsp.run(&["push", "d", "--strict"]).exits(7).says("another kind").says("zdemo_hello.prog.xml");
}
