//! Dictionary objects, and what they need of each other.

use super::session::{Reply, Session};
use super::{BLUE, EXTENSIBLE, IN_TMP};
use crate::support::Sap;

const DOMAIN: &str = "ddic/domains/zd";
const ELEMENT: &str = "ddic/dataelements/ze";
const TABLE: &str = "ddic/tables/zt";
const TABLE_TYPE: &str = "ddic/tabletypes/ztt";
const LOCK: &str = "ddic/lockobjects/sources/ezt";

fn create_lock_object(session: &mut Session, table: &str) -> crate::support::Response {
    let primary =
        format!("<o:primaryTable><o:tableName>{table}</o:tableName><o:lockMode>E</o:lockMode></o:primaryTable>");
    let content = format!("{IN_TMP}<o:content>{primary}</o:content>");
    session.create("ddic/lockobjects/sources", "adt/ddic/enqu:lockobject", "EZT", &content)
}

#[test]
fn types_are_activated_in_one_batch_of_any_order_and_deleted_from_the_top() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    create_lock_object(&mut session, "ZT").is(400);
    session.create("ddic/tabletypes", "dictionary/tabletype:tableType", "ZTT", IN_TMP).is(201);
    session.patch(TABLE_TYPE, &[("<ttyp:typeName/>", "<ttyp:typeName>ZT</ttyp:typeName>")]).is(200);
    session.create("ddic/tables", BLUE, "ZT", IN_TMP).is(201);
    session.save(TABLE, &format!("{EXTENSIBLE} define table zt {{ key a : ze; b : sap_type; }}"));
    create_lock_object(&mut session, "ZT").is(201);
    session.create("ddic/dataelements", "wbobj/dictionary/dtel:wbobj", "ZE", IN_TMP).is(201);
    session.patch(ELEMENT, &[("<dtel:typeName/>", "<dtel:typeName>ZD</dtel:typeName>")]).is(200);
    session.create("ddic/domains", "dictionary/domain:domain", "ZD", IN_TMP).is(201);
    assert!(session.activation(&[DOMAIN]).contains("data type"));
    session.patch(DOMAIN, &[("<doma:datatype/>", "<doma:datatype>DATS</doma:datatype>")]).is(200);

    let all = [LOCK, TABLE_TYPE, TABLE, ELEMENT, DOMAIN];
    for (object, missing) in all.into_iter().zip(["ZT", "ZT", "ZE", "ZD"]) {
        assert!(session.activation(&[object]).ends_with(&format!(" {missing} available")), "{object}");
    }
    assert_eq!(session.activation(&all), "active");
    assert_eq!(session.query("SELECT a FROM zt").values("metadata", "type"), ["D"]);
    assert_eq!(session.get(TABLE_TYPE).texts("dataType"), ["STRU"]);
    assert_eq!(session.get(LOCK).texts("parameterWanted"), ["true"]);

    session.patch(DOMAIN, &[("DATS", "TIMS")]).is(200);
    assert_eq!(session.get(&format!("{DOMAIN}?version=active")).texts("datatype"), ["DATS"]);
    assert_eq!(session.activation(&[DOMAIN]), "active");
    assert_eq!(session.query("SELECT a FROM zt").values("metadata", "type"), ["T"]);

    for used in [TABLE, ELEMENT, DOMAIN] {
        assert!(session.delete(used).is(400).body.contains("still used"), "{used}");
    }
    all.into_iter().for_each(|object| drop(session.delete(object).is(200)));
}

#[test]
fn a_put_needs_every_part_and_some_mistakes_pass_silently() {
    let sap = Sap::start();
    let (mut session, status) = (Session::open(&sap), "ddic/domains/zdemo_status");
    assert!(session.patch(status, &[("<doma:conversionExit/>", "")]).is(400).body.contains("}conversionExit"));
    session.patch(status, &[(r#"adtcore:masterLanguage="EN""#, "")]).is(200);
    assert_eq!(session.get(status).texts("text"), ["", "", ""]);

    let lock = "ddic/lockobjects/sources/ezmore_stock";
    session.patch(lock, &[("<enqu:lockParameters>", "<!--"), ("</enqu:lockParameters>", "-->")]).is(200);
    assert_eq!(session.activation(&[lock]), "active");
    assert_eq!(session.get(lock).texts("parameterWanted"), ["false", "false"]);
    session.patch(lock, &[("lockMode>E", "lockMode>O")]).is(200);
    assert!(session.activation(&[lock]).contains("Lock mode O"));
}

#[test]
fn a_definition_may_use_every_clause_and_only_customer_names_are_checked() {
    let sap = Sap::start();
    let (mut session, structure) = (Session::open(&sap), "ddic/structures/zs");
    session.create("ddic/structures", BLUE, "ZS", IN_TMP).is(201);
    let fields = r#"a : reference to zcl_demo_order; b : reference to abap.char(3); c : reference to /sap/type;
        d : zdemo_order_total boxed; e : zdemo_order_totals; key : abap.utcl; f : abap.df16_dec(9,2);
        "%admin" : include zdemo_item with suffix 1a not null extend client : remove foreign key;
        @AbapCatalog.textLanguage
        g : abap.lang with foreign key [0..*,1] zdemo_order where client = syst.mandt and status = 'N'
          with value help h_t002 where spras = zs.g;"#;
    let source = |fields: &str| format!("{EXTENSIBLE} define structure zs {{ {fields} }}");
    for (old, new) in [("zcl_demo_order", "zcl_none"), ("/sap/", "/demo/"), ("zdemo_item", "zno"), ("] zdemo", "] y")] {
        session.save(structure, &source(&fields.replacen(old, new, 1)));
        assert!(session.activation(&[structure]).starts_with("No active"), "{new}");
    }
    session.store(structure, "/source/main", "text/plain", &source("a : abap.text;")).is(400);
    session.store(structure, "/source/main", "text/plain", "define structure zs { a : abap.int4; }").is(400);
    session.save(structure, &source(fields));
    assert_eq!(session.activation(&[structure]), "active");

    session.save("ddic/ddl/sources/zdemo_i_customer", "define view entity zdemo_i_customer as select from znone { a }");
    assert!(session.activation(&["ddic/ddl/sources/zdemo_i_customer"]).contains("ZNONE"));
}

#[test]
fn an_append_needs_an_extensible_base_and_adds_columns_to_it() {
    let sap = Sap::start();
    let (mut session, append) = (Session::open(&sap), "ddic/structures/za");
    let template = |base| {
        let property = format!(r#"<adtcore:adtProperty adtcore:key="base_structure">{base}</adtcore:adtProperty>"#);
        format!("<adtcore:adtTemplate>{property}</adtcore:adtTemplate>{IN_TMP}")
    };
    let text = format!("{EXTENSIBLE} extend type zmore_stock with za {{ zzmore : abap.int4; }}");
    session.create("ddic/structures", BLUE, "ZA", IN_TMP).is(201);
    session.store(append, "/source/main", "text/plain", &text).is(400);
    session.delete(append).is(200);
    session.create("ddic/structures", BLUE, "ZA", &template("ZDEMO_ORDER")).is(400);
    session.create("ddic/structures", BLUE, "ZA", &template("ZMORE_STOCK")).is(201);
    session.save(append, &text);
    assert_eq!(session.activation(&[append]), "active");
    session.query("SELECT zzbin, zzmore FROM zmore_stock").is(200);
    session.delete(append).is(200);
    session.query("SELECT zzmore FROM zmore_stock").is(400);
}

#[test]
fn a_binding_needs_an_active_definition_and_keeps_it_from_being_deleted() {
    let sap = Sap::start();
    let (mut session, definition) = (Session::open(&sap), "ddic/srvd/sources/zsd");
    let content = format!(
        r#"{IN_TMP}<o:services o:name="ZSD">
           <o:content><o:serviceDefinition adtcore:name="ZSD"/></o:content></o:services>
           <o:binding o:type="ODATA" o:version="V4" o:category="1"/>"#
    );
    let create = |session: &mut Session| {
        session.create("businessservices/bindings", "adt/ddic/ServiceBindings:serviceBinding", "ZSB", &content)
    };
    session.create("ddic/srvd/sources", "adt/ddic/srvdsources:srvdSource", "ZSD", IN_TMP).is(201);
    session.save(definition, "define service zsd { expose zdemo_i_order; }");
    create(&mut session).is(400);
    assert_eq!(session.activation(&[definition]), "active");
    create(&mut session).is(201);
    assert_eq!(session.activation(&["businessservices/bindings/zsb"]), "active");
    assert_eq!(session.get("businessservices/bindings/zsb").values("binding", "category"), ["1"]);
    session.delete(definition).is(400);
}

#[test]
fn release_750_shows_its_own_spelling_of_the_category() {
    let sap = Sap::serve(&["--release", "750"]);
    let (mut session, structure) = (Session::open(&sap), "ddic/structures/zs");
    session.create("ddic/structures", BLUE, "ZS", IN_TMP).is(201);
    let shell = session.get(&format!("{structure}/source/main")).body;
    assert!(shell.contains("@AbapCatalog.enhancementCategory : #NOT_EXTENSIBLE\ndefine type zs"), "{shell}");
}
