//! The pipeline of docs/ci.md. Without the engine the sandbox runs no ABAP, so a proxy answers for unit tests and ATC.
#![cfg(unix)]

use std::path::Path;

use serde_json::Value;

use crate::support::{Ran, Response, Sap, project};

const CORE: &str = r#"xmlns:adtcore="http://www.sap.com/adt/core""#;
const CLASS: &str = "CLASS zcl_app DEFINITION PUBLIC.\nENDCLASS.\nCLASS zcl_app IMPLEMENTATION.\nENDCLASS.\n";

fn staged(path: &str, alert: &str, priority: u8) -> Option<String> {
    let method = format!(r#"<testMethod adtcore:name="ADDS"><alerts>{alert}</alerts></testMethod>"#);
    let class = format!(r#"<testClass adtcore:name="LTCL"><testMethods>{method}</testMethods></testClass>"#);
    let program = format!(r#"<program adtcore:name="ZCL_APP"><testClasses>{class}</testClasses></program>"#);
    let location = "/sap/bc/adt/oo/classes/zcl_app/source/main#start=3,0";
    let finding = format!(r#"<finding priority="{priority}" location="{location}" checkId="C" messageTitle="Empty"/>"#);
    let object =
        format!(r#"<object adtcore:name="ZCL_APP" adtcore:type="CLAS"><findings>{finding}</findings></object>"#);
    Some(match path.strip_prefix("/sap/bc/adt/")? {
        "abapunit/testruns" => format!("<runResult {CORE}>{program}</runResult>"),
        "atc/customizing" => "<customizing/>".into(),
        "atc/worklists" => "0A1B".into(),
        "atc/runs" => "<worklistRun/>".into(),
        "atc/worklists/0A1B" => format!("<worklist {CORE}><objects>{object}</objects></worklist>"),
        _ => return None,
    })
}

#[test]
fn the_documented_job_pushes_tests_and_checks_each_fresh_checkout() {
    let page = std::fs::read_to_string(project().join("docs/ci.md")).unwrap();
    let yaml: Value = serde_yaml::from_str(page.split("```yaml").nth(1).unwrap().split("```").next().unwrap()).unwrap();
    let job = &yaml["jobs"]["check"];
    let binaries = Path::new(env!("CARGO_BIN_EXE_vsp")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let sap = Sap::start();
    let failure = r#"<alert kind="failedAssertion" severity="critical"><title>Not 2</title></alert>"#;
    for (alert, priority, exit_codes) in [("", 3, [0, 0, 0]), (failure, 2, [0, 1, 1])] {
        let proxy = sap.proxy(move |request| staged(request.path(), alert, priority).map(Response::ok));
        let given = job["env"].as_object().unwrap().iter().map(|(name, value)| (name, value.as_str().unwrap()));
        let runner = sap.vsp().at(&proxy.url).env("PATH", &path);
        let vsp = given
            .filter(|(_, value)| !value.starts_with("${{"))
            .fold(runner, |vsp, (name, value)| vsp.env(name, value));
        let source = format!("{CLASS}* commit {priority}\n");
        vsp.write(".abapgit.xml", "<DATA><STARTING_FOLDER>/src/</STARTING_FOLDER></DATA>");
        vsp.write("src/core/zcl_app.clas.abap", &source);

        let commands = job["steps"].as_array().unwrap().iter().filter_map(|step| step["run"].as_str());
        let ran: Vec<_> =
            commands.map(|line| Ran::from(vsp.program("bash").args(["-ec", line]).output().unwrap())).collect();
        assert_eq!(ran.iter().map(|ran| ran.code).collect::<Vec<_>>(), exit_codes, "{ran:#?}");
        assert_eq!(vsp.run(&["get", "CLAS", "ZCL_APP"]).stdout, source);
        let report = |name| std::fs::read_to_string(vsp.path("reports").join(name)).unwrap();
        assert!(report("unit.xml").contains("ADDS") && report("unit.xml").contains("Not 2") != alert.is_empty());
        let sarif: Value = serde_json::from_str(&report("atc.sarif")).unwrap();
        let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
        assert_eq!(place["artifactLocation"]["uri"], "src/core/zcl_app.clas.abap");
    }
}
