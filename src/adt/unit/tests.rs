use super::coverage::Ratio;
use super::*;
use crate::recordings::load;

fn recorded(name: &str) -> UnitRun {
    parse(&load(name)).unwrap()
}

fn outcomes(run: &UnitRun) -> String {
    let class = |class: &TestClass| {
        let methods: Vec<_> = class.test_methods.iter().map(|m| format!("{} {:?}", m.name, m.outcome)).collect();
        format!("{} {:?} [{}]", class.name, class.outcome, methods.join(", "))
    };
    run.classes.iter().map(class).collect::<Vec<_>>().join("; ")
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_mixed_runs_agree_across_releases() {
    for (name, risk) in
        [("adt/services/aunit-mixed-alerts.xml", "dangerous"), ("adt/services/aunit-mixed-alerts-750.xml", "")]
    {
        let run = recorded(name);
        assert_eq!(
            outcomes(&run),
            "LTCL_OK Failed [FAILS Failed, PASSES Passed]; LTCL_RISKY NotRun []; LTCL_SETUP_FAIL Failed []"
        );
        let failure = &run.classes[0].test_methods[0].alerts[0];
        assert_eq!(failure.details[1], "Expected [2] Actual [1]");
        assert_eq!(failure.stack[0].place.label().unwrap(), "zcl_arc1_aunit_probe.clas.testclasses.abap:12");
        assert_eq!(run.classes[1].risk_level, risk);
        assert_eq!(run.classes[2].alerts[0].stack[0].place.line, Some(26));
    }
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_runs_without_methods_are_no_pass() {
    let run = recorded("adt/services/aunit-no-test-classes.xml");
    assert!(run.classes.is_empty() && run.alerts[0].kind == "noTestClasses" && !run.alerts[0].is_failure());

    let run = recorded("adt/services/aunit-skipped-by-risk-level.xml");
    assert_eq!(outcomes(&run), "LCL_ICF_ACTIVATOR NotRun []");
    assert_eq!(run.classes[0].place.label().unwrap(), "zactivate_bw.prog.abap");

    let run = recorded("adt/services/aunit-program-syntax-error.xml");
    assert!(run.classes.is_empty() && run.alerts[0].is_failure());
    assert_eq!((&*run.alerts[0].object, run.alerts[0].stack[0].place.line), ("CL_FOO", Some(428)));
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn a_recorded_remark_on_a_class_does_not_fail_it() {
    let run = recorded("adt/services/aunit-global-test-class-warning.xml");
    assert_eq!(outcomes(&run), "ZCL_TEST_CLASS Passed [DO_THE_TEST Passed]");
    assert_eq!(run.classes[0].alerts.len(), 1);
}

#[test]
#[cfg_attr(not(recordings), ignore = "needs the recordings that VSP_RECORDINGS names")]
fn recorded_coverage_counts_each_level_once() {
    let run = recorded("adt/services/aunit-passed-with-coverage-link.xml");
    assert!(outcomes(&run).starts_with("LTCL_TEST Passed [ADLER32 Passed,"));
    assert_eq!(run.classes[0].test_methods.len(), 4);
    assert!(run.coverage_uri.unwrap().ends_with("/8EDEEFE4F3661FE19C834C526BB2B8A2"));

    let measured = coverage::parse(&load("adt/services/aunit-coverage-measurement.xml")).unwrap();
    let all = coverage::Coverage::sum(measured.programs);
    let ratio = |executed, total| Ratio { executed, total };
    assert_eq!([all.statement, all.branch, all.procedure], [ratio(30, 49), ratio(5, 14), ratio(3, 8)]);
    assert_eq!(all.parts[0].name, "ZCL_ABAPGIT_HASH");
}

#[test]
fn a_method_is_judged_by_severity_first() {
    for (kind, severity, expected) in [
        ("warning", "critical", Outcome::Failed),
        ("exception", "fatal", Outcome::Failed),
        ("new", "unheard-of", Outcome::Failed),
        ("abortion", "tolerable", Outcome::Skipped),
        ("failedAssertion", "tolerable", Outcome::Passed),
    ] {
        let alerts = format!(r#"<alerts><alert kind="{kind}" severity="{severity}"/></alerts>"#);
        let text = format!(
            "<runResult><program><testClass><testMethod>{alerts}</testMethod></testClass></program></runResult>"
        );
        assert_eq!(parse(&text).unwrap().classes[0].outcome, expected, "{kind} {severity}");
    }
}

#[test]
fn what_the_engine_cannot_run_has_neither_passed_nor_failed() {
    const CANNOT: &str = r#"<alerts><alert kind="abortion" severity="tolerable" cannotRun="true"/></alerts>"#;
    const FAILS: &str = r#"<alerts><alert kind="failedAssertion" severity="critical"/></alerts>"#;
    for (of_class, of_methods, expected) in [
        ("", &[CANNOT][..], " NotRun [ NotRun]"),
        ("", &["", CANNOT], " Unknown [ Passed,  NotRun]"),
        ("", &[FAILS, CANNOT], " Failed [ Failed,  NotRun]"),
        (CANNOT, &[], " NotRun []"),
        (CANNOT, &[""], " Unknown [ Passed]"),
    ] {
        let methods: String = of_methods.iter().map(|alerts| format!("<testMethod>{alerts}</testMethod>")).collect();
        let class = format!("<testClass>{of_class}{methods}</testClass>");
        let run = parse(&format!(r#"<runResult engine="abaplint 1"><program>{class}</program></runResult>"#)).unwrap();
        assert_eq!((outcomes(&run).as_str(), run.engine.as_deref()), (expected, Some("abaplint 1")));
    }
}
