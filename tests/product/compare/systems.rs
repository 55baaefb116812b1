//! An object or a package tree on two systems.

use serde_json::{Value, json};

use super::edit;
use crate::grep::{programs, serving};
use crate::support::{Response, Sap, Served, Server, Vsp, batches};

const TREE: &[&str] = &["compare", "--package", "$ZDEMO", "--with", "qas"];

fn entry(sap: &Sap) -> Value {
    json!({"url": sap.url, "user": sap.user, "password": sap.password})
}

fn with_entries(systems: Value) -> Vsp {
    let vsp = Vsp::new();
    vsp.write("../home/.vsp.json", json!({"default": "dev", "systems": systems}).to_string());
    vsp
}

fn between(dev: &Sap, qas: &Sap) -> Vsp {
    with_entries(json!({"dev": entry(dev), "qas": entry(qas)}))
}

/// The same, with `qas` behind a proxy that fails each request whose target holds this text.
fn with_failing(dev: &Sap, qas: &Sap, target: &'static str) -> (Vsp, Server) {
    let refusal = || Response::exception(500, "ExceptionResourceReadFailure", "The disk is full");
    let proxy = qas.proxy(move |request| request.target.contains(target).then(refusal));
    let mut behind = entry(qas);
    behind["url"] = proxy.url.clone().into();
    (with_entries(json!({"dev": entry(dev), "qas": behind})), proxy)
}

#[test]
fn a_tree_shows_each_kind_of_difference_also_from_the_mirror() {
    let (dev, qas) = (Sap::start(), Sap::start());
    let vsp = between(&dev, &qas);
    let same = vsp.run(&[TREE, &["--exit-code"]].concat()).ok();
    assert_eq!(same.stdout, "", "{same:#?}");

    edit(&dev.vsp(), "ZDEMO_HELLO", "Hello,", "Welcome,");
    edit(&dev.vsp(), "Z_DEMO_ORDER_TOTAL", "ENDFUNCTION", "\" new\nENDFUNCTION");
    edit(&dev.vsp(), "ZCL_DEMO_PRICING", "ENDCLASS.\n\n", "endclass.\n\n\n");
    dev.vsp().run_with_input(&["write", "ZCX_DEMO_ORDER", "--include", "testclasses"], "\" tests").ok();
    dev.vsp().run_with_input(&["write", "PROG", "ZMINE", "--package", "$ZDEMO"], "REPORT zmine.").ok();
    qas.vsp().run(&["create", "package", "$ZDEMO_OLD", "--parent", "$ZDEMO"]).ok();
    qas.vsp().run(&["move", "ZCL_DEMO_ORDER", "$ZDEMO_OLD"]).ok();
    qas.vsp().run(&["move", "INTF", "ZIF_DEMO_PRICING", "$TMP"]).ok();
    let element = qas.vsp().run(&["get", "DTEL", "ZDEMO_STATUS", "--format", "aff"]).ok().stdout;
    qas.vsp().run_with_input(&["write", "DTEL", "ZDEMO_STATUS", "--description", "Other"], element).ok();
    // A draft does not run, so it does not count.
    qas.vsp().call("UpdateSource", json!({"object_url": "ZDEMO_ORDER_REPORT", "source": "REPORT draft."})).ok();

    let listed = vsp.run(&[TREE, &["--stat", "--exit-code"]].concat()).exits(1);
    let expected = "changed: CLAS ZCL_DEMO_ORDER +1 -1\nchanged: CLAS ZCX_DEMO_ORDER +1 -0\n\
        only in qas: DEVC $ZDEMO_OLD\nchanged: DTEL ZDEMO_STATUS +1 -1\nchanged: FUGR ZDEMO_ORDERS +1 -0\n\
        changed: INTF ZIF_DEMO_PRICING +1 -1\nchanged: PROG ZDEMO_HELLO +1 -1\nonly in dev: PROG ZMINE\n";
    assert_eq!(listed.stdout, expected, "{listed:#?}");
    listed
        .says("INTF ZIF_DEMO_PRICING (in qas: not listed in this tree, but there in $TMP)")
        .says("layout or letter case alone are left out, in 1 text");
    let diff = vsp.run(TREE).ok().says("\n+DATA(greeting) = |Welcome,").says("\n-$ZDEMO_OLD\n+$ZDEMO_CORE\n").stdout;
    assert_eq!(vsp.flags(&["--no-cache"]).run(TREE).ok().stdout, diff);
    vsp.run(&[TREE, &["--strict"]].concat()).exits(7);
}

#[test]
fn one_object_is_compared_with_all_its_parts() {
    let (dev, qas) = (Sap::start(), Sap::start());
    let vsp = between(&dev, &qas);
    let compare = |words: &[&str]| vsp.run(&[&["compare", "--with", "qas", "--exit-code"], words].concat());
    compare(&["ZCL_DEMO_PRICING"]).ok().says("no differences.");
    dev.vsp().run_with_input(&["write", "ZCL_DEMO_PRICING", "--include", "macros"], "\" mine").ok();
    compare(&["ZCL_DEMO_PRICING"]).exits(1).says("+++ b/zcl_demo_pricing.clas.macros.abap").says("+\" mine");
    compare(&["ZCL_DEMO_PRICING", "--include", "testclasses"]).ok();
    edit(&dev.vsp(), "Z_DEMO_ORDER_TOTAL", "ENDFUNCTION", "\" new\nENDFUNCTION");
    compare(&["Z_DEMO_ORDER_RELEASE"]).ok();
    for object in ["Z_DEMO_ORDER_TOTAL", "FUGR ZDEMO_ORDERS"] {
        compare(&[object]).exits(1).says("+\" new");
    }
    dev.vsp().run(&["delete", "ZDEMO_HELLO"]).ok();
    compare(&["PROG", "ZDEMO_HELLO"]).exits(1).says("only in qas: PROG ZDEMO_HELLO");
    compare(&["ZMORE_V_STOCK", "--strict"]).exits(7).says("from SAP's tables, lacks technical settings");
    compare(&["PROG", "ZNONE"]).fails("NOT_FOUND").says("neither in qas nor in dev");
    compare(&["--package", "$ZNONE"]).fails("NOT_FOUND");
}

#[test]
fn what_could_not_be_read_passes_neither_for_equal_nor_for_absent() {
    let (dev, qas) = (Sap::start(), Sap::start());
    let whole = between(&dev, &qas).run(&[TREE, &["--json"]].concat()).ok().json();
    for (target, subject) in [
        ("zcl_demo_order/includes/testclasses", "CLAS ZCL_DEMO_ORDER (testclasses)"),
        ("programs/zdemo_hello", "PROG ZDEMO_HELLO"),
        ("fmodules/z_demo_order_total", "FUNC Z_DEMO_ORDER_TOTAL"),
        ("parent_name=ZDEMO_ORDERS", "FUGR ZDEMO_ORDERS"),
        ("parent_name=%24ZDEMO_CORE", "DEVC $ZDEMO_CORE"),
    ] {
        let (vsp, _proxy) = with_failing(&dev, &qas, target);
        let found = vsp.run(&[TREE, &["--json"]].concat()).exits(7).json();
        let gap = found["gaps"].as_array().unwrap().iter().find(|gap| gap["subject"] == subject);
        assert!(gap.is_some_and(|gap| gap["reason"].as_str().unwrap().starts_with("in qas: ")), "{found}");
        assert!(found["differences"] == json!([]) && found["equal"].as_u64() < whole["equal"].as_u64(), "{found}");
    }
}

#[test]
fn old_releases_and_the_cloud_name_what_they_cannot_show() {
    for release in ["740", "750", "cloud"] {
        let [dev, qas] = [(); 2].map(|()| Sap::serve(&["--release", release]));
        let writer = dev.vsp().flags(&["--adt-via", "rfc", "--rfc-port", &dev.rfc_port.to_string()]);
        let writer = if release == "cloud" { dev.vsp() } else { writer };
        writer.run_with_input(&["write", "ZCL_DEMO_PRICING", "--include", "macros"], "\" mine").ok();
        let vsp = between(&dev, &qas);
        let ran = vsp.run(&[TREE, &["--stat"]].concat()).ok();
        assert!(
            ran.stdout.starts_with("changed: CLAS ZCL_DEMO_PRICING") && ran.stdout.lines().count() == 1,
            "{ran:#?}"
        );
        assert!(release == "cloud" || ran.stderr.contains("no ADT service for text elements"), "{ran:#?}");
        vsp.run(&["compare", "ZCL_DEMO_PRICING", "--with", "qas"]).ok().says("+\" mine");
    }
}

#[test]
fn a_tree_is_read_in_batches() {
    let [dev, qas] = [(); 2].map(|()| serving(programs(100), &[]));
    let proxy = batches::proxy(&qas, |reply| reply);
    let mut behind = entry(&qas);
    behind["url"] = proxy.url.clone().into();
    with_entries(json!({"dev": entry(&dev), "qas": behind})).run(TREE).ok().says("101 equal");
    // Each program has a source, attributes and three kinds of text element. Only its screens cannot go into a batch.
    assert!(proxy.requests().len() < 300, "{}", proxy.requests().len());
}

#[test]
fn the_other_system_has_its_own_logon_and_guards() {
    let (dev, qas) = (Sap::start(), Sap::start());
    let (mut closed, mut wrong) = (entry(&qas), entry(&qas));
    (closed["disallowed_ops"], wrong["password"]) = ("R".into(), "wrong".into());
    with_entries(json!({"dev": entry(&dev), "qas": closed})).run(TREE).fails("REFUSED").says("qas: ");
    with_entries(json!({"dev": entry(&dev), "qas": wrong})).run(TREE).fails("LOGON_FAILED").says("qas: ");
    with_entries(json!({"dev": entry(&dev)})).run(TREE).fails("CONFIG");
}

#[test]
fn an_agent_reaches_only_the_systems_that_it_may_use() {
    let (dev, qas) = (Sap::start(), Sap::start());
    edit(&qas.vsp(), "ZDEMO_HELLO", "Hello,", "Secret,");
    let vsp = between(&dev, &qas);
    let call = json!({"action": "read", "target": "COMPARE_SYSTEMS ZDEMO_HELLO", "params": {"other_system": "qas"}});
    assert!(vsp.mcp().call("SAP", call.clone()).fails("INVALID_INPUT").text.contains("one of [dev]"));
    let both = vsp.flags(&["--systems", "dev,qas"]);
    assert!(both.mcp().call("SAP", call.clone()).ok().text.contains("\n-DATA(greeting) = |Secret,"));

    let served = Served::start(&both, &[]);
    let narrow = vsp.run(&["keys", "create", "narrow", "--scopes", "mcp:read", "-s", "dev"]).ok().stdout;
    served.call(narrow.trim(), "SAP", call.clone()).fails("INVALID_INPUT");
    assert!(!served.audit_log().contains("otherSystem"));
    served.call(&served.key("wide", "mcp:read"), "SAP", call).ok();
    assert!(served.audit_log().contains(r#""system":"dev","otherSystem":"qas","tool":"CompareSystems""#));
}
