//! A draft belongs to its user, and SAP may hide it from everyone else.

use serde_json::json;

use super::{EDIT_HELLO, HELLO, System, save_draft, write};
use crate::support::{Request, Response};

const THEIRS: &str = "REPORT zdemo_hello.\nWRITE 'Hello, their only copy'.";

fn with_their_draft() -> System {
    let system = System::start("758");
    save_draft(&system.colleague, HELLO, THEIRS).ok();
    system
}

#[test]
fn a_plain_read_shows_only_ones_own_draft() {
    let system = with_their_draft();
    let shows_it = |vsp: &crate::support::Vsp, options: &[&str]| {
        vsp.run(&[&["get", "PROG", "ZDEMO_HELLO"], options].concat()).ok().stdout.contains("their only copy")
    };
    assert!(shows_it(&system.colleague, &[]) && !shows_it(&system.vsp, &[]));
    assert!(shows_it(&system.vsp, &["--version", "inactive"]));
}

#[test]
fn a_colleagues_draft_is_found_whichever_way_sap_shows_it() {
    let system = with_their_draft();
    let variants: [fn(&Request) -> Option<String>; 4] = [
        |_| None,
        // The metadata never tells.
        |request| request.path().ends_with(HELLO).then(|| request.target.replace("version=inactive", "x=y")),
        // Every read shows the draft.
        |request| (request.method == "GET").then(|| format!("{}&version=inactive", request.target)),
        // There is no list of versions.
        |request| Some(request.target.replace("/versions", "/none")),
    ];
    for (index, variant) in variants.into_iter().enumerate() {
        let url = system.sap.url.clone();
        let (vsp, _proxy) =
            system.behind(move |request| Some(Request { target: variant(request)?, ..request.clone() }.send(&url)));
        let owner = if index == 3 { "an unknown user" } else { "COLLEAGUE" };
        for command in [EDIT_HELLO, &["delete", "PROG", "ZDEMO_HELLO"]] {
            vsp.run(command).fails("SOURCE_DRIFT").says(&format!("inactive draft by {owner}"));
        }
        assert_eq!(system.source(HELLO, "inactive").unwrap(), THEIRS);
    }
}

#[test]
fn ones_own_draft_is_no_obstacle_without_a_list_of_versions() {
    let system = System::start("758");
    save_draft(&system.vsp, HELLO, THEIRS).ok();
    let (vsp, _proxy) = system.behind(|request| {
        request.path().ends_with("/versions").then(|| Response::new(404, "No suitable resource found"))
    });
    vsp.run(EDIT_HELLO).ok();
    assert!(system.active(HELLO).contains("Welcome, their only copy"));
}

#[test]
fn a_colleagues_draft_of_the_tests_stops_an_edit_of_the_class() {
    let system = System::start("758");
    save_draft(&system.colleague, "oo/classes/zcl_demo_pricing/includes/testclasses", "* theirs").ok();
    let edit = ["edit", "CLAS", "ZCL_DEMO_PRICING", "--old", "DEFINITION", "--new", "definition"];
    system.vsp.run(&edit).fails("SOURCE_DRIFT").says("(testclasses) has an inactive draft by COLLEAGUE");
}

#[test]
fn a_forced_change_starts_from_the_text_that_was_read_and_journals_the_draft() {
    let system = with_their_draft();
    let before = system.active(HELLO);
    let seen =
        system.vsp.call("GetSource", json!({"object_type": "PROG", "name": "ZDEMO_HELLO", "include_hash": true}));
    let hash = seen.ok().json()["sourceHash"].take();
    let options = ["--expected-hash", hash.as_str().unwrap()];
    write(&system.vsp, "PROG", "ZDEMO_HELLO", "REPORT zdemo_hello.", &options).says("draft by COLLEAGUE").exits(6);
    system.vsp.run(&[EDIT_HELLO, &options, &["--force"]].concat()).ok();
    assert_eq!(system.active(HELLO), before.replace("Hello,", "Welcome,"));
    system.vsp.run(&["undo"]).ok();
    assert_eq!((system.active(HELLO), system.source(HELLO, "inactive").unwrap()), (before, THEIRS.into()));
}

#[test]
fn force_says_what_becomes_of_the_draft_and_a_dry_run_shows_it() {
    let system = with_their_draft();
    system
        .vsp
        .run(&[EDIT_HELLO, &["--force", "--dry-run"]].concat())
        .ok()
        .says("starts from these saved drafts")
        .says("-WRITE");
    system
        .vsp
        .run(&[EDIT_HELLO, &["--force"]].concat())
        .ok()
        .says("by COLLEAGUE is changed or replaced, and what stays");
    assert!(system.active(HELLO).contains("Welcome, their only copy"));

    save_draft(&system.colleague, HELLO, THEIRS).ok();
    system.vsp.run(&["delete", "PROG", "ZDEMO_HELLO", "--force"]).ok().says("by COLLEAGUE is discarded");
}

#[test]
fn a_draft_that_was_brought_back_is_still_the_colleagues() {
    let is_guarded = |system: &System| {
        assert_eq!(system.source(HELLO, "inactive").unwrap(), THEIRS);
        for command in [EDIT_HELLO, &["activate", "PROG", "ZDEMO_HELLO"]] {
            system.vsp.run(command).fails("SOURCE_DRIFT").says("inactive draft by COLLEAGUE");
        }
    };
    let system = with_their_draft();
    write(&system.vsp, "PROG", "ZDEMO_HELLO", "REPORT zdemo_hello.", &["--force"]).ok();
    system.vsp.run(&["undo"]).ok().says("may now list it as yours");
    is_guarded(&system);

    let system = with_their_draft();
    let program = |name, source| json!({"object_type": "PROG", "name": name, "source": source, "package": "$ZDEMO"});
    let changes = [program("ZDEMO_HELLO", "REPORT zdemo_hello."), program("ZBROKEN", "REPORT zbroken. IF.")];
    system
        .vsp
        .call("ApplyChanges", json!({"changes": changes, "force": true}))
        .says("put back")
        .says("list it as yours");
    is_guarded(&system);
}

#[test]
fn a_view_that_was_never_active_reads_as_empty_to_others_and_is_not_overwritten() {
    let (system, view) = (System::start("758"), "ddic/ddl/sources/ztheirs");
    let new = json!({"object_type": "DDLS", "name": "ZTHEIRS", "package_name": "$ZDEMO"});
    system.colleague.call("CreateObject", new).ok();
    save_draft(&system.colleague, view, "define view ztheirs").ok();
    assert_eq!(system.vsp.run(&["get", "DDLS", "ZTHEIRS"]).ok().stdout.trim(), "");
    write(&system.vsp, "DDLS", "ZTHEIRS", "define view mine", &[]).says("draft by COLLEAGUE").exits(6);
}
