//! Commands that are typed inside a working copy.

use crate::support::{Sap, Vsp, files_below};

/// Started in a fresh working copy of the demo, with the path of `ZCL_DEMO_ORDER`'s file from there.
fn inside(vsp: &Vsp) -> (Vsp, String) {
    vsp.run(&["pull", "$ZDEMO", "demo"]).ok();
    let root = vsp.path("demo");
    let file = files_below(&root).into_iter().find(|path| path.ends_with("zcl_demo_order.clas.abap")).unwrap();
    (vsp.started_in("demo").without_color(), file.strip_prefix(&root).unwrap().to_string_lossy().into())
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_paths_that_exist_and_a_pipe_the_bare_names() {
    let link = "/sap/bc/adt/oo/classes/zcl_demo_order/source/main#start=3,0";
    let core = r#"xmlns:adtcore="http://www.sap.com/adt/core""#;
    let stack = format!(r#"<stack><stackEntry adtcore:uri="{link}"/></stack>"#);
    let tests = format!(
        r#"<runResult {core}><program adtcore:name="ZCL_A"><testClasses><testClass adtcore:name="LTCL"><testMethods>
        <testMethod adtcore:name="A"><alerts><alert severity="critical">{stack}</alert></alerts></testMethod>
        </testMethods></testClass></testClasses></program></runResult>"#
    );
    let findings = format!(
        r#"<worklist {core}><objects><object adtcore:name="ZCL_DEMO_ORDER" adtcore:type="CLAS"><findings>
        <finding priority="1" location="{link}"/></findings></object></objects></worklist>"#
    );
    let replies = [
        ("testruns", tests),
        ("atc/customizing", "<customizing/>".into()),
        ("atc/worklists", "0A1B".into()),
        ("atc/runs", "<worklistRun/>".into()),
        ("atc/worklists/0A1B", findings),
    ];
    let sap = Sap::start();
    let proxy = sap.proxy(move |request| {
        replies.iter().find(|it| request.path().ends_with(it.0)).map(|it| crate::support::Response::ok(&it.1))
    });
    let (vsp, path) = inside(&sap.vsp().at(&proxy.url));
    let from_elsewhere = format!("../{path}");
    vsp.write("demo/notes/empty.txt", "");
    let vsp = vsp.started_in("demo/notes");
    let expect_paths = |line: &str| {
        vsp.on_terminal(200, line).says(&from_elsewhere);
        let piped = vsp.run(&super::words(line)).stdout;
        assert!(piped.contains("zcl_demo_order.clas.abap:") && !piped.contains("../"), "{line}: {piped}");
    };
    ["refs ZIF_DEMO_PRICING", "def ZCL_DEMO_ORDER load", "outline ZCL_DEMO_ORDER"].into_iter().for_each(expect_paths);
    ["test ZCL_DEMO_ORDER", "atc ZCL_DEMO_ORDER"].into_iter().for_each(expect_paths);
    vsp.run(&[
        "edit",
        "ZCL_DEMO_ORDER=>load",
        "--old",
        "ENDMETHOD",
        "--new",
        "IF 1 = 1. ENDMETHOD",
        "--no-syntax-check",
    ]);
    expect_paths("check ZCL_DEMO_ORDER");
}

#[test]
fn a_pull_that_lost_its_package_to_the_shell_is_told_so() {
    let sap = Sap::start();
    let (vsp, _) = inside(&sap.vsp());
    for arguments in [&["pull", "orders"][..], &["pull", "../orders", "--language", "EN"], &["pull", "DEVC", "orders"]]
    {
        let ran = vsp.run(arguments).exits(2).says("the folder is missing").says("single quotes");
        assert!(!ran.stderr.contains(".vsp-sync.json"), "{ran:?}");
    }
    vsp.run(&["pull", "$zdemo"]).ok();
    vsp.run(&["pull", "."]).ok();
}

#[test]
fn ls_takes_a_folder_for_its_package() {
    let sap = Sap::start();
    let (vsp, _) = inside(&sap.vsp());
    let listed = |vsp: &Vsp, word: &str| vsp.run(&["ls", word]).ok().stdout;
    let pricing = files_below(&vsp.path("demo")).into_iter().find(|path| path.ends_with("zif_demo_pricing.intf.abap"));
    let core = pricing.as_deref().and_then(|file| file.parent()).unwrap();
    assert_eq!(listed(&vsp, "."), listed(&vsp, "$ZDEMO"));
    assert_eq!(listed(&vsp.started_in(core), "."), listed(&vsp, "$ZDEMO_CORE"));
    assert_eq!(listed(&vsp.started_in(core.parent().unwrap()), "core"), listed(&vsp, "$ZDEMO_CORE"));
    std::fs::create_dir(core.join("new")).unwrap();
    vsp.started_in(core).run(&["ls", "new"]).exits(3).says("stands for the folder new");
}

#[test]
fn a_syntax_error_in_a_push_does_not_advise_pulling_a_folder() {
    let sap = Sap::start();
    let (vsp, path) = inside(&sap.vsp());
    let text = std::fs::read_to_string(vsp.path("demo").join(&path)).unwrap();
    vsp.write(&format!("demo/{path}"), text.replacen("ENDMETHOD", "IF 1 = 1. ENDMETHOD", 1));
    let ran = vsp.run(&["push"]).fails("SYNTAX_ERROR").says("send both files together");
    assert!(!ran.stderr.contains("pulled folder"), "{ran:?}");
}
