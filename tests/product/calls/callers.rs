use serde_json::json;

use super::{JOB, outline, project, run};
use crate::grep::serving;
use crate::support::{Response, Sap};

#[test]
fn a_redefinition_is_called_through_its_superclass_but_not_by_its_siblings() {
    let sap = project();
    let ran = run(&sap.vsp(), "callers ZCL_LEFT=>STEP").ok().says("Dynamic calls cannot be seen.");
    let expected = [
        "ZCL_LEFT=>STEP :6",
        " ZCL_BASE=>ZIF_JOB~RUN :8 [through ZCL_BASE=>STEP]",
        "  ZCL_USER=>BY_INTERFACE :9 [through ZIF_JOB=>RUN]",
        " ZCL_USER=>BY_BASE :12,13 [through ZCL_BASE=>STEP]",
    ];
    assert_eq!(outline(&ran), expected);
    let base = outline(&run(&sap.vsp(), "callers ZCL_BASE step --depth 1").ok());
    let names: Vec<_> = base.iter().map(|line| line.split_whitespace().next().unwrap()).collect();
    assert_eq!(names[1..], ["ZCL_BASE=>ZIF_JOB~RUN", "ZCL_LEFT=>STEP", "ZCL_RIGHT=>STEP", "ZCL_USER=>BY_BASE"]);
}

#[test]
fn an_interface_has_its_implementers_and_the_callers_of_each_method() {
    let expected = [
        "INTF ZIF_JOB :1",
        " CLAS ZCL_BASE :1 [implements]",
        "  CLAS ZCL_LEFT :1 [inherits]",
        "  CLAS ZCL_RIGHT :1 [inherits]",
        " ZIF_JOB=>RUN :2",
        "  ZCL_USER=>BY_INTERFACE :9",
    ];
    assert_eq!(outline(&run(&project().vsp(), "callers ZIF_JOB").ok()), expected);
}

#[test]
fn a_call_through_an_alias_counts_for_the_interface_and_for_that_class_alone() {
    let class = |name: &str, alias: &str| {
        let text = format!(
            "CLASS {name} DEFINITION PUBLIC.\nPUBLIC SECTION.\nINTERFACES zif_job.\nALIASES {alias} FOR zif_job~run.\n\
             ENDCLASS.\nCLASS {name} IMPLEMENTATION.\nMETHOD zif_job~run.\nENDMETHOD.\nENDCLASS."
        );
        (format!("{name}.clas.abap"), text)
    };
    let program = "REPORT zuser.\nDATA: same TYPE REF TO zcl_same, other TYPE REF TO zcl_other.\n\
                   FORM a.\nsame->run( ).\nENDFORM.\nFORM b.\nother->go( ).\nENDFORM.";
    let others =
        [("zif_job.intf.abap", JOB), ("zuser.prog.abap", program)].map(|(name, text)| (name.into(), text.into()));
    let sap = serving([class("zcl_same", "run"), class("zcl_other", "go")].into_iter().chain(others), &[]);
    let callers = |method: &str| {
        let lines = outline(&run(&sap.vsp(), &format!("callers {method} --depth 1")).ok());
        lines[1..]
            .iter()
            .map(|line| {
                line.split_once(" :")
                    .unwrap()
                    .1
                    .replace(", not followed: depth", "")
                    .replace(" [not followed: depth]", "")
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(callers("ZIF_JOB=>RUN"), ["4 [through ZCL_SAME=>RUN]", "7 [through ZCL_OTHER=>GO]"]);
    assert_eq!(callers("ZCL_SAME=>RUN"), ["4"]);
    assert_eq!(callers("ZCL_OTHER=>ZIF_JOB~RUN"), ["7"]);
}

#[test]
fn cycles_repetitions_and_tests_are_marked() {
    let expected = [
        "ZCL_USER=>PING :19",
        " ZCL_USER=>START :16",
        "  ZCL_USER=>LTC_USER=>STARTS :7 [test]",
        " ZCL_USER=>PONG :23",
        "  ZCL_USER=>START :17 [shown elsewhere]",
        "  ZCL_USER=>PING :20 [cycle]",
    ];
    assert_eq!(outline(&run(&project().vsp(), "callers ZCL_USER=>PING").ok()), expected);
}

#[test]
fn a_bound_is_stated_and_leaves_no_false_leaf() {
    let sap = project();
    let shallow = run(&sap.vsp(), "callers ZCL_USER=>PING --depth 1").ok().says("The depth of 1 keeps 2 nodes");
    assert!(outline(&shallow)[1..].iter().all(|line| line.ends_with("[not followed: depth]")));
    let small = run(&sap.vsp(), "callers ZCL_USER=>PING --max 2").exits(7).says("bound of 2 nodes. Raise --max");
    assert_eq!(
        outline(&small),
        ["ZCL_USER=>PING :19 [cut: too many nodes]", " ZCL_USER=>START :16 [cut: too many nodes]"]
    );
    run(&sap.vsp(), "callers ZCL_USER=>PING --depth 21").fails("LIMIT_EXCEEDED");
    assert_eq!(outline(&run(&sap.vsp(), "callers ZCL_USER=>UNUSED").exits(1)).len(), 1);
}

#[test]
fn what_sap_does_not_answer_is_a_gap() {
    let sap = project();
    let refusal = || Response::exception(500, "ExceptionInternal", "The index is not built");
    // Line 3 declares BY_INTERFACE.
    let proxy = sap.proxy(move |it| it.target.contains("zcl_user%2Fsource%2Fmain%23start%3D3").then(refusal));
    let tree = run(&sap.vsp().at(&proxy.url), "callers ZIF_JOB=>RUN --format json").exits(7).json();
    assert_eq!(tree["complete"], false);
    assert!(tree["root"]["children"][0]["gap"].as_str().unwrap().contains("The index is not built"), "{tree}");

    let proxy = sap.proxy(move |request| request.path().ends_with("usageSnippets").then(refusal));
    let ran = run(&sap.vsp().at(&proxy.url), "callers ZIF_JOB=>RUN").exits(7).says("INCOMPLETE");
    let lines = outline(&ran);
    assert!(lines[0].contains("the name alone decided"), "{lines:?}");
    assert!(lines[1].starts_with(" ZCL_USER=>BY_INTERFACE :9"), "{lines:?}");
}

#[test]
fn each_source_is_read_once() {
    let sap = project();
    let proxy = sap.proxy(|_| None);
    run(&sap.vsp().at(&proxy.url), "callers CLAS ZCL_USER=>PING --no-batch").ok();
    let reads = proxy.requests().into_iter().filter(|it| it.method == "GET" && it.path().contains("/classes/"));
    let reads: Vec<_> = reads.map(|request| request.path().rsplit('/').next().unwrap().to_owned()).collect();
    assert_eq!(reads, ["main", "testclasses"]);
}

#[test]
fn a_wrong_name_is_an_error_and_every_spelling_works() {
    let sap = project();
    run(&sap.vsp(), "callers ZCL_USER=>PINK").fails("NOT_FOUND").says("Did you mean PING?");
    run(&sap.vsp(), "callers CLAS ZCL_NONE").fails("NOT_FOUND");
    run(&sap.vsp(), "callers TABL T000").fails("INVALID_INPUT").says("vsp refs");
    let source = "/sap/bc/adt/oo/classes/zcl_base/source/main";
    let expected = run(&sap.vsp(), "callers ZCL_BASE=>ZIF_JOB~RUN --json").ok().json();
    for spelling in [
        "zcl_base->run".into(),
        "zcl_left=>zif_job~run".into(),
        "src/zcl_base.clas.abap=>run".into(),
        format!("{source}#start=8,4"),
        format!("{source}#type=CLAS%2FOM;name=ZIF_JOB%7eRUN"),
    ] {
        assert_eq!(sap.vsp().run(&["callers", &spelling, "--json"]).ok().json(), expected, "{spelling}");
        assert_eq!(sap.vsp().call("GetCallersOf", json!({"object_uri": spelling})).ok().json(), expected);
    }
}

#[test]
fn forms_modules_and_programs_are_followed_on_every_release() {
    for release in ["740", "750", "758", "cloud"] {
        let sap = Sap::serve(&["--release", release]);
        let form = outline(&run(&sap.vsp(), "callers FUGR ZDEMO_ORDERS remember_release").ok());
        assert_eq!(form, ["FUGR ZDEMO_ORDERS=>REMEMBER_RELEASE :1", " FUNC Z_DEMO_ORDER_RELEASE :12"], "{release}");
        let method = run(&sap.vsp(), "callers ZCL_DEMO_ORDER=>TOTAL").ok().stdout;
        assert!(method.contains("PROG ZDEMO_ORDER_REPORT") && method.contains("FUNC Z_DEMO_ORDER_TOTAL"), "{method}");
        let callees = run(&sap.vsp(), "callees ZCL_DEMO_ORDER=>TOTAL").ok().stdout;
        assert!(callees.contains("ZCL_DEMO_PRICING=>DISCOUNT_PERCENT"), "{release}: {callees}");
    }
}
