//! Definition, where-used and the CDS graph.

use super::session::{ROOT, Reply, Session, encoded};
use super::{HELLO, PRICING};
use crate::support::{Response, Sap};

const ORDER: &str = "oo/classes/zcl_demo_order/source/main";

/// The source's URI with the position of the `^` in the first line that holds the marked text.
fn at(session: &mut Session, source: &str, marked: &str) -> String {
    let (text, plain) = (session.get(source).body, marked.replace('^', ""));
    let (line, column) = text.lines().zip(1..).find_map(|(line, number)| Some((number, line.find(&plain)?))).unwrap();
    format!("{source}#start={line},{}", column + marked.find('^').unwrap())
}

fn definition(session: &mut Session, marked: &str, filter: &str) -> Response {
    let (uri, text) = (at(session, ORDER, marked), session.get(ORDER).body);
    session.post(&format!("navigation/target?uri={}&filter={filter}", encoded(&format!("{ROOT}{uri}"))), &text)
}

#[test]
fn a_definition_is_worked_out_or_refused() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let class = "oo/classes/zcl_demo_order";
    for (from, filter, source, to) in [
        ("pricing->^net_price", "definition", "oo/interfaces/zif_demo_pricing/source/main", "METHODS ^net_price"),
        ("=>^vat", "implementation", "oo/classes/%2fdemo%2fcl_tax/source/main", "METHOD ^vat"),
        ("rules->^check", "definition", &format!("{class}/includes/definitions"), "METHODS ^check"),
        ("me->^items", "definition", ORDER, "DATA ^items"),
        ("me->items = ^items", "definition", ORDER, "^items   TYPE"),
        ("= ^item-quantity", "definition", ORDER, "DATA(^item)"),
    ] {
        let expected = format!("{ROOT}{}", at(&mut session, source, to));
        assert_eq!(definition(&mut session, from, filter).is(200).values("objectReference", "uri"), [expected]);
    }
    definition(&mut session, "METHODS ^total", "definition").refuses(400, "NavigationFailure");
    definition(&mut session, "^sy-subrc", "definition").is(501);
}

#[test]
fn where_used_lists_code_but_not_comments_or_literals() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    session.save(HELLO, "REPORT zdemo_hello. \" zcl_demo_pricing\nWRITE 'zcl_demo_pricing'.");
    session.activate(&[HELLO]).is(200);
    let found = session.where_used(PRICING).is(200);
    assert_eq!(found.values("usageReferenceResult", "numberOfResults"), ["1"]);

    let body = format!(
        r#"<u:usageSnippetRequest xmlns:u="http://www.sap.com/adt/ris/usageReferences">
           <u:objectIdentifier>{}</u:objectIdentifier></u:usageSnippetRequest>"#,
        found.texts("objectIdentifier").concat()
    );
    let snippets = session.post("repository/informationsystem/usageSnippets", &body).is(200);
    assert_eq!(snippets.texts("content"), ["    pricing = NEW zcl_demo_pricing( )."]);
    let in_method = "#type=CLAS%2FOM;name=CONSTRUCTOR;start=5,18;end=5,34";
    assert_eq!(snippets.values("codeSnippet", "uri"), [format!("{ROOT}{ORDER}{in_method}")]);
}

#[test]
fn where_used_of_a_method_is_whole_or_refused() {
    let sap = Sap::start();
    let mut session = Session::open(&sap);
    let total = at(&mut session, ORDER, "METHODS ^total");
    let users = session.where_used(&total).is(200).values("adtObject", "name");
    assert!(users.contains(&"ZDEMO_ORDER_REPORT".into()) && users.contains(&"Z_DEMO_ORDER_TOTAL".into()), "{users:?}");

    session.save(HELLO, "REPORT zdemo_hello.\nsomething->total( ).");
    session.activate(&[HELLO]).is(200);
    assert!(session.where_used(&total).is(501).body.contains("whether ZDEMO_HELLO uses TOTAL in line 2"));
}

#[test]
fn the_cds_graph_follows_views_but_no_associations() {
    let sap = Sap::start();
    let graph = Session::open(&sap).get("ddic/ddl/dependencies/graphdata?ddlsourceName=ZDEMO_C_REVENUE");
    assert_eq!(graph.values("elementInfo", "name"), ["ZDEMO_C_REVENUE", "ZDEMO_I_ORDER", "ZDEMO_ORDER", "ZDEMO_ITEM"]);
}
