//! Attributes, which a PUT of the metadata changes.

use super::session::{Reply, Session};
use super::{HELLO, IN_TMP, PRICING};
use crate::support::Sap;

#[test]
fn a_put_of_the_metadata_changes_attributes_at_once() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let module = "functions/groups/zdemo_orders/fmodules/z_demo_order_total";
    for (object, old, new) in [
        (HELLO, r#""executableProgram""#, r#""modulePool""#),
        (HELLO, r#""standard""#, r#""cloudDevelopment""#),
        (PRICING, r#"Arithmetic="true""#, r#"Arithmetic="false""#),
        (module, r#""notClassified""#, r#""fromSameSystem""#),
        (module, r#""rfc""#, r#""update""#),
        (module, r#""startImmediate""#, r#""startDelayed""#),
        ("packages/%24zdemo_api", r#"isEncapsulated="false""#, r#"isEncapsulated="true""#),
        ("packages/%24zdemo_api", r#"languageVersion="""#, r#"languageVersion="5""#),
        ("packages/%24zdemo_api", r#"name="$ZDEMO""#, r#"name="$ZMORE""#),
    ] {
        session.patch(object, &[(old, new)]).is(200);
        assert!(session.get(&format!("{object}?version=active")).body.contains(new), "{new}");
    }
    session.patch(HELLO, &[("modulePool", "report")]).is(400);
    session.patch(HELLO, &[("Say hello", &"x".repeat(71))]).is(400);
    session.patch("packages/%24zdemo_api", &[(r#"name="$ZMORE""#, r#"name="$ZDEMO_API_ODATA""#)]).is(400);
}

#[test]
fn a_create_ignores_a_modules_attributes_and_the_language_in_its_body() {
    let sap = Sap::start();
    let (mut session, modules) = (Session::open(&sap), "functions/groups/zdemo_orders/fmodules");
    let group = r#"<adtcore:containerRef adtcore:name="ZDEMO_ORDERS"/>"#;
    session
        .create_with(modules, "adt/functions/fmodules:abapFunctionModule", "Z_F", r#"o:processingType="rfc""#, group)
        .is(201);
    assert_eq!(session.get(&format!("{modules}/z_f")).values("abapFunctionModule", "processingType"), ["normal"]);

    let attributes = r#"o:srvdSourceType="X" adtcore:masterLanguage="DE""#;
    session.create_with("ddic/srvd/sources", "adt/ddic/srvdsources:srvdSource", "ZX", attributes, IN_TMP).is(201);
    let created = session.get("ddic/srvd/sources/zx");
    assert_eq!(["srvdSourceType", "masterLanguage"].map(|name| created.values("srvdSource", name)), [["X"], ["EN"]]);
}
