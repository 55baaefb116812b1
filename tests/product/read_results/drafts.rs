//! A text that is not the active one says so, and whose it is.

use serde_json::{Value, json};

use super::{LIBRARY, compact_mcp, project, words};
use crate::sandbox::session::{Reply, Session};
use crate::support::Sap;

/// Saves ZCL_LIB with a mark and does not activate it.
fn save_draft(sap: &Sap, user: &str) {
    Session::of(sap, user).save("oo/classes/zcl_lib", &LIBRARY.replace("says hello", "mark"));
}

fn reads() -> [(&'static str, Value); 5] {
    [
        ("GetSource", json!({"name": "CLAS ZCL_LIB"})),
        ("GetObjectStructure", json!({"object_url": "CLAS ZCL_LIB"})),
        ("FindDefinition", json!({"source_url": "CLAS ZCL_USER", "symbol": "ping"})),
        ("GrepObjects", json!({"object_urls": ["CLAS ZCL_LIB"], "pattern": "ping"})),
        ("GrepPackages", json!({"packages": ["$ZDEMO"], "pattern": "ping"})),
    ]
}

#[test]
fn ones_own_draft_is_called_so_by_every_tool_that_shows_it() {
    let sap = project(0);
    save_draft(&sap, &sap.user);
    let (mut own, mut other) = (compact_mcp(&sap.vsp()), compact_mcp(&sap.colleague()));
    for (tool, arguments) in reads() {
        let text = own.call(tool, arguments.clone()).ok().text;
        let note = text.lines().last().unwrap();
        assert!(
            note.contains("your draft") && note.contains("CLAS ZCL_LIB") && !note.contains("USER"),
            "{tool}: {text}"
        );
        let text = other.call(tool, arguments).ok().text;
        assert!(!text.contains("draft") && !text.contains("mark"), "{tool}: {text}");
    }
    let elsewhere = own.call("GrepPackages", json!({"packages": ["$ZDEMO"], "pattern": "REPORT"})).ok().text;
    assert!(!elsewhere.contains("draft"), "{elsewhere}");
    let ran = sap.vsp().run(&words("get CLAS ZCL_LIB")).ok();
    assert_eq!(ran.stderr, "CLAS ZCL_LIB is shown as your draft, which is not active.\n");
    assert_eq!(sap.vsp().run(&words("get CLAS ZCL_LIB --version active")).ok().stderr, "");
}

#[test]
fn a_colleagues_draft_comes_with_their_name_and_an_active_text_costs_one_request() {
    let sap = project(0);
    save_draft(&sap, "COLLEAGUE");
    sap.vsp().run(&words("get CLAS ZCL_LIB --version inactive")).ok().says("mark").says("a draft by COLLEAGUE");
    let proxy = sap.proxy(|_| None);
    let mut mcp = compact_mcp(&sap.vsp().at(&proxy.url));
    assert_eq!(mcp.call("GetSource", json!({"name": "CLAS ZCL_LIB"})).ok().text.trim_end(), LIBRARY.trim_end());
    let text = mcp.call("GetSource", json!({"name": "CLAS ZCL_USER", "version": "inactive"})).ok().text;
    assert!(!text.contains("draft"), "{text}");
    assert_eq!(proxy.requests().len(), 2);
}

#[test]
fn grep_names_a_colleagues_object_that_has_never_been_active_also_from_the_mirror() {
    let sap = project(0);
    let mut colleague = Session::of(&sap, "COLLEAGUE");
    let place = r#"<adtcore:packageRef adtcore:name="$ZDEMO"/>"#;
    assert!(colleague.create("programs/programs", "adt/programs/programs:abapProgram", "znew", place).status < 300);
    colleague.save("programs/programs/znew", "REPORT znew. \" mark");
    let vsp = sap.vsp();
    let grep = || vsp.run(&words("grep mark --package $ZDEMO")).ok().stderr;
    for note in [grep(), grep()] {
        assert_eq!(note, "PROG ZNEW is shown as a draft by COLLEAGUE, which is not active.\n");
    }
    colleague.activate(&["programs/programs/znew"]).is(200);
    assert_eq!(grep(), "");
}

#[test]
fn without_an_etag_the_metadata_tells() {
    let sap = Sap::start();
    let mut mcp = compact_mcp(&sap.vsp());
    let inactive = json!({"name": "DOMA ZDEMO_STATUS", "format": "aff", "version": "inactive"});
    assert!(!mcp.call("GetSource", inactive.clone()).ok().text.contains("is shown as"));
    Session::of(&sap, "COLLEAGUE").patch("ddic/domains/zdemo_status", &[("Shipped", "Sent")]);
    let text = mcp.call("GetSource", inactive).ok().text;
    assert!(text.contains("Sent") && text.contains("a draft by COLLEAGUE"), "{text}");
}
