//! Definitions that are read from SAP's tables, where ADT does not show them.

use std::net::TcpListener;
use std::path::Path;

use serde_json::{Value, json};

use super::{System, save_draft, write};
use crate::support::{Request, Response, Sap, Server, Vsp};

const NOTE: &str = "was read from SAP's tables";
/// The note on a table type names this lack.
const NOT_IN_TABLES: &str = ",\n  \"furtherSecondaryKeys\": \"notSpecified\"";
const ONLY_IN_TABLES: [(&str, &str); 3] = [("VIEW", "ZMORE_V_STOCK"), ("SHLP", "ZMORE_STOCK_SH"), ("TRAN", "ZMORE")];
const FROM_750: [(&str, &str); 5] = [
    ("DOMA", "ZDEMO_STATUS"),
    ("TTYP", "ZDEMO_ORDER_TOTALS"),
    ("ENQU", "EZMORE_STOCK"),
    ("TABT", "ZMORE_STOCK"),
    ("TABT", "ZDEMO_ORDER"),
];
const FROM_740: [(&str, &str); 6] = [
    ("DTEL", "ZDEMO_STATUS"),
    ("TABL", "ZDEMO_ORDER"),
    ("TABL", "ZDEMO_ITEM"),
    ("TABL", "ZMORE_STOCK"),
    ("STRUCT", "ZDEMO_ORDER_TOTAL"),
    ("STRUCT", "ZMORE_STOCK_EXT"),
];

const LINKED_TABLE: &str = "@EndUserText.label : 'Kunde''s Posten'
@AbapCatalog.enhancement.category : #EXTENSIBLE_ANY
@AbapCatalog.tableCategory : #TRANSPARENT
@AbapCatalog.deliveryClass : #C
@AbapCatalog.dataMaintenance : #ALLOWED
define table zlinked {

  key client : mandt not null;
  @AbapCatalog.foreignKey.label : 'Meldung'
  @AbapCatalog.foreignKey.keyType : #NON_KEY
  @AbapCatalog.foreignKey.screenCheck : true
  message    : abap.char(3)
    with foreign key [0..*,1] t100
      where arbgb = 'ZZ'
        and msgnr = zlinked.message
    with value help zmessages
      where number = zlinked.message;
  @EndUserText.label : 'Betrag'
  @Semantics.amount.currencyCode : 'zlinked.currency'
  amount     : abap.curr(15,2);
  currency   : abap.cuky;
  remark     : abap.string(0);
  more       : include zpart with suffix _a;

}
";

#[track_caller]
fn text(vsp: &Vsp, (kind, name): (&str, &str)) -> String {
    vsp.run(&["get", kind, name, "--format", "aff"]).ok().stdout.replace(NOT_IN_TABLES, "")
}

#[track_caller]
fn definition(vsp: &Vsp, object: (&str, &str)) -> Value {
    serde_json::from_str(&text(vsp, object)).unwrap()
}

fn is_preview(request: &Request) -> bool {
    request.target.contains("/datapreview/")
}

/// The developer on a system without data preview, whose gateway is at this port.
fn without_preview(system: &System, rfc_port: u16) -> (Vsp, Server) {
    let (vsp, proxy) = system.behind(|request| is_preview(request).then(|| Response::new(404, "")));
    (vsp.flags(&["--rfc-port", &rfc_port.to_string()]), proxy)
}

fn serving(folder: &Path, release: &str) -> System {
    System::of(Sap::serve(&["--release", release, "--dir", folder.to_str().unwrap()]), release)
}

fn xml(values: &str) -> String {
    format!("<abapGit><abap><values>{values}</values></abap></abapGit>")
}

#[test]
fn a_view_a_search_help_and_a_transaction_are_read_on_each_release() {
    let current = System::start("758");
    let [view, help, transaction] = ONLY_IN_TABLES.map(|object| definition(&current.vsp, object));
    assert_eq!(view["header"], json!({"description": "Products in stock", "originalLanguage": "en"}));
    assert_eq!(view["fields"][1], json!({"name": "PRODUCT", "source": "ZMORE_STOCK-PRODUCT", "isKey": true}));
    assert_eq!(view["selectionConditions"], json!([{"field": "ZMORE_STOCK-QUANTITY", "operator": "GT", "value": "0"}]));
    assert_eq!(help["generalInformation"]["selectionMethod"], "ZMORE_STOCK");
    assert_eq!(help["parameters"][0]["listPosition"], 1);
    let report = json!({"reportName": "ZDEMO_ORDER_REPORT", "reportDynnr": "1000"});
    assert_eq!(transaction["generalInformation"]["reportTransaction"], report);
    for release in ["740", "750"] {
        let old = System::start(release);
        ONLY_IN_TABLES.into_iter().for_each(|it| assert_eq!(text(&old.vsp, it), text(&current.vsp, it)));
    }
    let german = current.vsp.flags(&["--language", "DE"]);
    assert_eq!(definition(&german, ("TRAN", "ZDEMO_ORDERS"))["header"]["description"], "Auftragsliste");
    assert_eq!(definition(&german, ONLY_IN_TABLES[0]), view);
    let result = current.vsp.mcp().call("GetSource", json!({"object_type": "VIEW", "name": "zmore_v_stock"})).ok();
    assert!(result.text.contains("ZMORE_STOCK-PRODUCT") && result.raw.to_string().contains(NOTE), "{}", result.raw);
}

#[test]
fn an_old_system_gives_the_text_of_a_current_one() {
    let current = System::start("758");
    for (release, objects) in [("750", FROM_750.to_vec()), ("740", [&FROM_750[..], &FROM_740].concat())] {
        let old = System::start(release);
        for object in objects {
            let read = old.vsp.run(&["get", object.0, object.1]).ok().says(NOTE).says("active version").says("lacks");
            assert_eq!(read.stdout, text(&current.vsp, object), "{object:?} on {release}");
        }
        let [theirs, ours] = [&current, &old].map(|system| definition(&system.vsp, ("INDX", "ZMORE_STOCK~Z01")));
        assert_eq!((&ours["header"], &ours["indexFields"]), (&theirs["header"], &theirs["indexFields"]));
    }
}

#[test]
fn links_includes_keys_and_another_language_survive_the_tables() {
    let files = Vsp::new();
    let settings = "<DATA><MASTER_LANGUAGE>D</MASTER_LANGUAGE><STARTING_FOLDER>/</STARTING_FOLDER></DATA>";
    files.write("p/.abapgit.xml", xml(settings));
    files.write("p/zlinked.tabl.ddic", LINKED_TABLE);
    files.write("p/zpart.tabl.ddic", "define structure zpart {\n  one : abap.int4;\n}");
    let keyed = "<DD40V><ROWTYPE>ZLINKED</ROWTYPE><ROWKIND>S</ROWKIND><ACCESSMODE>S</ACCESSMODE><KEYDEF>K</KEYDEF>\
        <KEYKIND>U</KEYKIND><DDTEXT>Posten</DDTEXT></DD40V><DD42V><DD42V><KEYFIELD>MESSAGE</KEYFIELD></DD42V>\
        <DD42V><SECKEYNAME>SUM</SECKEYNAME><KEYFIELD>AMOUNT</KEYFIELD></DD42V></DD42V><DD43V><DD43V>\
        <SECKEYNAME>SUM</SECKEYNAME><KIND>K</KIND><KEYDESCRIPTION>Nach Betrag</KEYDESCRIPTION></DD43V></DD43V>";
    files.write("p/zkeyed.ttyp.xml", xml(keyed));
    let joined = "<DD25V><AGGTYPE>V</AGGTYPE><DDTEXT>Verbund</DDTEXT></DD25V><DD28J_TABLE><DD28J><LTAB>ZLINKED</LTAB>\
        <LFIELD>MESSAGE</LFIELD><RTAB>T100</RTAB><RFIELD>MSGNR</RFIELD></DD28J></DD28J_TABLE>";
    files.write("p/zjoined.view.xml", xml(joined));
    let collective = "<DD30V><DDTEXT>Alle</DDTEXT></DD30V><DD31V><SUBSHLP>ZONE</SUBSHLP></DD31V>\
        <DD33V><FIELDNAME>A</FIELDNAME><SUBSHLP>ZONE</SUBSHLP><SUBFIELD>B</SUBFIELD></DD33V>";
    files.write("p/zall.shlp.xml", xml(collective));
    let [current, old] = ["758", "740"].map(|release| serving(&files.path("p"), release));
    let (by_rfc, _proxy) = without_preview(&old, old.sap.rfc_port);
    for vsp in [&old.vsp, &by_rfc] {
        assert_eq!(text(vsp, ("TABL", "ZLINKED")), LINKED_TABLE);
        assert_eq!(text(vsp, ("TTYP", "ZKEYED")), text(&current.vsp, ("TTYP", "ZKEYED")));
        let view = definition(vsp, ("VIEW", "ZJOINED"));
        assert_eq!(view["header"], json!({"description": "Verbund", "originalLanguage": "de"}));
        assert_eq!(view["joinConditions"], json!([{"left": "ZLINKED-MESSAGE", "right": "T100-MSGNR"}]));
        let included = json!([{"name": "ZONE", "assignments": [{"parameter": "A", "includedParameter": "B"}]}]);
        assert_eq!(definition(vsp, ("SHLP", "ZALL"))["includedSearchHelps"], included);
    }
}

#[test]
fn without_data_preview_rfc_gives_the_same_texts() {
    let (current, old) = (System::start("758"), System::start("740"));
    let (vsp, _proxy) = without_preview(&old, old.sap.rfc_port);
    for object in [&ONLY_IN_TABLES[..], &FROM_750, &FROM_740].concat() {
        assert_eq!(text(&vsp, object), text(&current.vsp, object), "{object:?}");
    }
    vsp.run(&["get", "DOMA", "ZNONE"]).fails("NOT_FOUND");
}

#[test]
fn a_missing_object_or_one_of_another_kind_is_not_found() {
    let old = System::start("740");
    let others = [("VIEW", "EZMORE_STOCK"), ("ENQU", "ZMORE_V_STOCK"), ("TABL", "ZMORE_V_STOCK"), ("DOMA", "ZDEMO%")];
    let missing = ["VIEW", "SHLP", "TRAN", "DOMA", "DTEL", "TTYP", "TABT", "INDX"].map(|kind| (kind, "ZNONE"));
    for (kind, name) in others.into_iter().chain(missing) {
        old.vsp.run(&["get", kind, name]).fails("NOT_FOUND").says(name);
    }
}

#[test]
fn a_system_that_offers_no_way_names_the_next_step() {
    System::start("cloud").vsp.run(&["get", "VIEW", "ZMORE_V_STOCK"]).fails("NOT_AUTHORIZED").says("SAP BTP");
    let gateway = TcpListener::bind("127.0.0.1:0").unwrap();
    let old = System::start("740");
    let (vsp, _proxy) = without_preview(&old, gateway.local_addr().unwrap().port());
    std::thread::spawn(move || gateway.incoming().for_each(drop));
    vsp.run(&["get", "DOMA", "ZDEMO_STATUS"]).fails("NOT_SUPPORTED").says("no data preview").says("vsp rfc ping");
}

#[test]
fn the_guards_for_tables_hold() {
    let system = System::start("750");
    let (vsp, proxy) = system.behind(|_| None);
    for guard in [&["--block-free-sql"][..], &["--disallowed-ops", "Q"]] {
        vsp.flags(guard).run(&["get", "TRAN", "ZMORE"]).fails("REFUSED").says(guard[0]);
        vsp.flags(guard).run(&["get", "DOMA", "ZDEMO_STATUS"]).fails("REFUSED").says(guard[0]);
    }
    assert!(!proxy.requests().iter().any(is_preview));
    vsp.flags(&["--read-only"]).run(&["get", "TRAN", "ZMORE"]).ok();
}

#[test]
fn a_text_from_the_tables_cannot_be_written() {
    let old = System::start("750");
    for object @ (kind, name) in [("DOMA", "ZDEMO_STATUS"), ONLY_IN_TABLES[0]] {
        let before = text(&old.vsp, object);
        let changed = before.replacen("\"description\": \"", "\"description\": \"New ", 1);
        write(&old.vsp, kind, name, &changed, &[]).fails("NOT_SUPPORTED");
        old.vsp.run(&["edit", kind, name, "--old", "\"en\"", "--new", "\"de\""]).fails("NOT_SUPPORTED");
        assert_eq!(text(&old.vsp, object), before);
    }
}

#[test]
fn the_tables_follow_an_activation_and_a_draft_stays_out() {
    let system = System::start("758");
    let domain = ("DOMA", "ZDEMO_STATUS");
    let (old, _proxy) = system.behind(|request| {
        let refusal = Response::new(404, "No suitable resource found");
        request.target.contains("/ddic/domains").then_some(refusal)
    });
    let old = old.flags(&["--no-cache"]);
    let before = old.run(&["get", domain.0, domain.1]).ok().says(NOTE).stdout;
    let changed = before.replace("\"description\": \"", "\"description\": \"New ");
    save_draft(&system.vsp, "ddic/domains/zdemo_status", &changed).ok();
    assert_eq!(text(&old, domain), before);
    system.vsp.run(&["activate", domain.0, domain.1]).ok();
    assert_eq!(text(&old, domain), changed);
}

#[test]
fn grep_searches_what_only_the_tables_show() {
    let old = System::start("750");
    let search = |kinds: &[&str], pattern: &str| {
        let input = json!({"packages": ["$ZMORE"], "object_types": kinds, "pattern": pattern});
        old.vsp.call("GrepPackages", input).ok()
    };
    let found = search(&["VIEW", "SHLP", "ENQU"], "PRODUCT");
    found.says("ZMORE_V_STOCK").says("ZMORE_STOCK_SH").says("EZMORE_STOCK").says(NOTE);
    search(&["TRAN"], "ZDEMO_ORDER_REPORT").says("reportName");
}
