//! Each hit of grep and where-used names the procedure that holds it.

use serde_json::{Value, json};

use super::{project, words};
use crate::support::Response;

const HITS: [(&str, &str); 5] = [
    ("zcl_user.clas.abap:3:    DATA lib TYPE REF TO zcl_lib.", ""),
    ("zcl_user.clas.abap:8:    zcl_lib=>ping( 'run' ).", "RUN"),
    ("zcl_user.clas.testclasses.abap:7:    zcl_lib=>ping( 'test' ).", "LTC_USER=>PINGS"),
    ("zreport.prog.abap:3:  zcl_lib=>ping( 'form' ).", "FORM GREET"),
    ("zreport.prog.abap:6:  zcl_lib=>ping( 'event' ).", ""),
];

fn names<'a>(sources: &'a Value, hits: &str) -> Vec<&'a str> {
    let hits = sources.as_array().unwrap().iter().flat_map(|source| source[hits].as_array().unwrap());
    hits.map(|hit| hit["enclosing"].as_str().unwrap_or_default()).collect()
}

#[test]
fn grep_names_it_in_json_on_a_terminal_and_on_request() {
    let sap = project(0);
    let grep = |flags: &str| sap.vsp().run(&words(&format!("grep zcl_lib[.=] --package $ZDEMO{flags}"))).ok();
    assert_eq!(names(&grep(" --json").json()["objects"], "matches"), HITS.map(|(_, name)| name));
    assert_eq!(grep("").stdout, HITS.map(|(line, _)| format!("{line}\n")).concat());
    let named = HITS.map(|(line, name)| format!("{line}  [{name}]\n").replace("  []", "")).concat();
    assert_eq!(grep(" --show-function").stdout, named);
    #[cfg(target_os = "linux")]
    assert_eq!(sap.vsp().without_color().on_terminal(99, "grep 'zcl_lib[.=]' --package '$ZDEMO' 2>log").stdout, named);
}

#[test]
fn where_used_names_it_and_for_a_pipe_reads_only_where_lines_count_from_a_method() {
    let sap = project(0);
    let proxy = sap.proxy(|_| None);
    let vsp = sap.vsp().at(&proxy.url);
    assert!(!vsp.run(&words("refs CLAS ZCL_LIB")).ok().stdout.contains('['));
    assert_eq!(proxy.requests().iter().filter(|request| request.header("accept") == "text/plain").count(), 1);
    let found = vsp.call("FindReferences", json!({"object_url": "CLAS ZCL_LIB"})).ok().json();
    assert_eq!(names(&found["items"], "usages"), ["LTC_USER=>PINGS", "", "RUN", "FORM GREET", ""]);
    vsp.run(&words("refs CLAS ZCL_LIB --show-function")).ok().says(":7:zcl_lib=>ping( 'test' ).  [LTC_USER=>PINGS]\n");
}

#[test]
fn where_used_takes_the_name_from_saps_link_and_tells_of_a_source_that_it_cannot_read() {
    let sap = project(0);
    let links = [
        "oo/classes/zcl_a/source/main#type=CLAS%2FOM;name=RUN;start=2,4",
        "functions/groups/zg/fmodules/z_f/source/main#start=9,2",
    ];
    let snippets =
        links.map(|link| format!(r#"<codeSnippet uri="/sap/bc/adt/{link}"><content>x</content></codeSnippet>"#));
    let list = r#"<usageReferenceResult><referencedObject uri="a" usageInformation="gradeDirect">
        <objectIdentifier>A</objectIdentifier></referencedObject></usageReferenceResult>"#;
    let lines = format!(
        "<usageSnippetResult><codeSnippetObject><objectIdentifier>A</objectIdentifier>{}</codeSnippetObject></usageSnippetResult>",
        snippets.concat()
    );
    let proxy = sap.proxy(move |request| match request.path().rsplit('/').next() {
        Some("usageReferences") => Some(Response::ok(list)),
        Some("usageSnippets") => Some(Response::ok(&lines)),
        _ => None,
    });
    let ran = sap.vsp().at(&proxy.url).run(&words("refs CLAS ZCL_LIB --show-function")).ok();
    assert_eq!(ran.stdout, "zcl_a.clas.abap (line 2 of method RUN):x  [RUN]\nzg.fugr.z_f.abap:9:x  [FUNCTION Z_F]\n");
    ran.says("1 source that could not be read");
    assert!(proxy.requests().iter().all(|request| !request.path().contains("z_f")));
}
