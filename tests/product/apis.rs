//! `apis`: the SAP objects that a package uses, and their release states.

use serde_json::{Value, json};

use crate::grep::serving;
use crate::support::{Response, Sap, Served, Vsp};

const PROGRAM: &str = "REPORT zreport.
INCLUDE zreport_top.
DATA: own TYPE row, client TYPE mandt, fields TYPE slis_t_fieldcat_alv, other TYPE REF TO zcl_elsewhere.
SELECT * FROM mara INTO TABLE @DATA(rows).
SELECT * FROM i_product INTO TABLE @DATA(products).
CALL FUNCTION 'BAPI_SAVE'.
cl_old=>run( ).
cl_old=>run( ). \" cl_comment=>run( ).";
const BASE: &str = "CLASS zcl_base DEFINITION PUBLIC. PUBLIC SECTION. TYPES amount TYPE i. ENDCLASS.
CLASS zcl_base IMPLEMENTATION. ENDCLASS.";
const HEIR: &str =
    "CLASS zcl_heir DEFINITION PUBLIC INHERITING FROM zcl_base. PUBLIC SECTION. DATA a TYPE amount. ENDCLASS.
CLASS zcl_heir IMPLEMENTATION. ENDCLASS.";

fn project(options: &[&str]) -> Sap {
    let files = [
        ("app/zreport.prog.abap", PROGRAM),
        ("app/zreport_top.prog.abap", "TYPES row TYPE string."),
        (
            "app/zreport_top.prog.xml",
            "<abapGit><asx:abap xmlns:asx=\"a\"><asx:values><PROGDIR><NAME>ZREPORT_TOP</NAME><SUBC>I</SUBC></PROGDIR></asx:values></asx:abap></abapGit>",
        ),
        ("app/zcl_heir.clas.abap", HEIR),
        ("lib/zcl_base.clas.abap", BASE),
    ];
    serving(files.map(|(name, text)| (name.into(), text.into())), options)
}

fn row(kind: &str, key: &str, state: &str) -> Value {
    json!({"tadirObject": "XXXX", "tadirObjName": "OTHER", "objectType": kind, "objectKey": key, "state": state})
}

fn releases() -> String {
    let mut old = row("CLAS", "CL_OLD", "deprecated");
    old["successors"] = json!([row("CLAS", "CL_NEW", "")]);
    let rows = [
        old,
        row("DOMA", "MANDT", "deprecated"),
        row("DTEL", "MANDT", "released"),
        row("CDS_STOB", "I_PRODUCT", "released"),
        row("FUNC", "BAPI_SAVE", "notToBeReleased"),
        row("TYPE", "SLIS", "released"),
    ];
    format!("{:#}", json!({"formatVersion": "1", "objectReleaseInfo": rows}))
}

fn with_lists(vsp: &Vsp, more: &[&str]) -> crate::support::Ran {
    vsp.write("classes.json", json!({"objectClassifications": [row("FUNC", "BAPI_SAVE", "classicAPI")]}).to_string());
    let files = ["--release-file", "releases.json", "--release-file", "classes.json"];
    vsp.run(&[&["apis", "--package", "$ZDEMO_APP"][..], &files, more].concat())
}

const EXPECTED: &str = "FUNC BAPI_SAVE\tnot to be released (classicAPI)\t1\t\tzreport.prog.abap:6
CLAS CL_OLD\tdeprecated\t2\tCLAS CL_NEW\tzreport.prog.abap:7
DDIC MARA\tnot listed\t1\t\tzreport.prog.abap:4
DDLS I_PRODUCT\treleased\t1\t\tzreport.prog.abap:5
DTEL MANDT\treleased\t1\t\tzreport.prog.abap:3
TYPE SLIS\treleased\t1\t\tzreport.prog.abap:3
";

#[test]
fn the_published_lists_give_states_on_every_release() {
    for release in ["740", "750", "758", "cloud"] {
        let sap = project(&["--release", release]);
        let vsp = sap.vsp();
        vsp.write("releases.json", releases());
        assert_eq!(with_lists(&vsp, &[]).exits(1).says("6 SAP objects").stdout, EXPECTED, "{release}");
    }
}

#[test]
fn a_list_is_read_as_people_save_it_or_refused_with_the_reason() {
    let sap = project(&[]);
    let vsp = sap.vsp();
    let windows = format!("\u{feff}{}", releases().replace('\n', "\r\n"));
    for bytes in [windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        vsp.write("releases.json", bytes);
        assert_eq!(with_lists(&vsp, &[]).exits(1).stdout, EXPECTED);
    }
    for (text, words) in [
        ("\n<!DOCTYPE html>", "is a web page"),
        ("{}", "has neither"),
        (&releases()[..200], "not one of SAP's lists"),
        ("", "not one of SAP's lists"),
    ] {
        vsp.write("releases.json", text);
        with_lists(&vsp, &[]).fails("INVALID_INPUT").says(words).says("Download the raw file");
    }
    std::fs::File::create(vsp.path("releases.json")).unwrap().set_len(65 << 20).unwrap();
    with_lists(&vsp, &[]).fails("LIMIT_EXCEEDED");
}

#[test]
fn sarif_has_each_use_of_what_is_not_released() {
    let sap = project(&[]);
    let vsp = sap.vsp();
    vsp.write("releases.json", releases());
    vsp.write("src/app/zreport.prog.abap", PROGRAM);
    let report =
        || serde_json::from_slice::<Value>(&std::fs::read(vsp.path("apis.sarif")).unwrap()).unwrap()["runs"][0].take();
    with_lists(&vsp, &["--sarif", "apis.sarif"]).exits(1);
    let results = report()["results"].take();
    let found = results.as_array().unwrap().iter().map(|result| {
        let place = &result["locations"][0]["physicalLocation"];
        assert_eq!(place["artifactLocation"]["uri"], "src/app/zreport.prog.abap");
        json!([result["ruleId"], result["level"], place["region"]["startLine"]])
    });
    let expected = json!([
        ["notToBeReleased", "note", 6],
        ["deprecated", "warning", 7],
        ["deprecated", "warning", 8],
        ["notListed", "warning", 4]
    ]);
    assert_eq!(found.collect::<Value>(), expected);
    assert_eq!(results[1]["message"]["text"], "CLAS CL_OLD: deprecated. Use CLAS CL_NEW.");

    vsp.run(&["apis", "--package", "$ZNONE", "--sarif", "apis.sarif"]).fails("NOT_FOUND");
    assert_eq!(report()["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn the_system_s_word_counts_only_with_the_flag_for_the_cloud() {
    let sap = Sap::start();
    for (state, cloud, expected, code) in [
        ("RELEASED", true, "released", 0),
        ("RELEASED", false, "notForCloud", 1),
        ("DEPRECATED", true, "deprecated", 1),
    ] {
        let body = format!(
            r#"<a:apiRelease xmlns:a="a" xmlns:c="http://www.sap.com/adt/core"><a:c1Release a:useInSAPCloudPlatform="{cloud}">
            <a:status a:state="{state}"/><a:successors><a:successor c:type="DTEL/DE" c:name="NEXT"/></a:successors>
            </a:c1Release></a:apiRelease>"#
        );
        let proxy = sap.proxy(move |it| it.path().ends_with("dataelements%2Fmandt").then(|| Response::ok(&body)));
        let used = sap.vsp().at(&proxy.url).run(&[
            "api-surface",
            "$ZDEMO_DATA",
            "--with-release-state",
            "--json",
            "--no-batch",
        ]);
        let items = used.exits(code).json()["items"].take();
        assert_eq!(
            [&items[0]["name"], &items[0]["state"], &items[0]["successors"][0]],
            ["MANDT", expected, "DTEL NEXT"]
        );
        assert_eq!((&items[0]["uses"], &items[1]), (&json!(3), &Value::Null));
    }
}

#[test]
fn a_state_that_nobody_knows_is_unknown() {
    for (release, words) in [("750", "no service for release states"), ("758", "unknown")] {
        let sap = Sap::serve(&["--release", release]);
        let ran = sap.vsp().run(&["apis", "--package", "$ZDEMO"]).exits(7).says(words).says("--release-file");
        assert!(ran.stdout.contains("CLAS CL_ABAP_UNIT_ASSERT\tunknown"), "{}", ran.stdout);
        assert!(ran.stdout.lines().all(|line| line.contains("\tunknown")), "{}", ran.stdout);
    }
}

#[test]
fn one_object_s_contracts_are_read_where_the_system_has_them() {
    let sap = Sap::start();
    let state = |sap: &Sap, object: &str| sap.vsp().call("GetAPIReleaseState", json!({"object_uri": object}));
    let own = state(&sap, "/DEMO/CL_TAX").ok().json();
    assert_eq!((&own["releasedForCloud"], &own["contracts"][0]["state"]), (&json!(false), &json!("NOT_RELEASED")));
    assert_eq!(state(&sap, "CLAS ZCL_NONE").json()["code"], "NOT_FOUND");
    assert_eq!(state(&sap, "DTEL MANDT").json()["code"], "NOT_SUPPORTED");
    assert_eq!(state(&Sap::serve(&["--release", "740"]), "CLAS ZCL_DEMO_ORDER").json()["code"], "NOT_SUPPORTED");
}

#[test]
fn an_agent_reads_lists_only_inside_the_roots_and_never_over_http() {
    let sap = project(&[]);
    let vsp = sap.vsp().flags(&["--mode=expert"]);
    vsp.write("releases.json", releases());
    vsp.write("../outside.json", releases());
    let input = |file: &str| json!({"packages": ["$ZDEMO_APP"], "release_files": [file]});
    let mut mcp = vsp.mcp();
    assert!(mcp.call("ListUsedAPIs", input("releases.json")).ok().text.contains("\nCLAS CL_OLD\tdeprecated\t2\t"));
    mcp.call("ListUsedAPIs", input("../outside.json")).fails("REFUSED");
    let served = Served::start(&vsp, &[]);
    let key = served.key("agent", "mcp:read");
    assert!(
        served
            .call(&key, "ListUsedAPIs", input("releases.json"))
            .fails("REFUSED")
            .text
            .contains("no files of the server")
    );
}
