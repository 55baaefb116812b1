//! `vsp ls` and `vsp outline`

use serde_json::json;

use super::files;
use crate::grep::serving;
use crate::support::{Response, Sap};

#[test]
fn ls_lists_a_tree_and_without_a_name_that_of_the_working_copy() {
    let sap = Sap::start();
    let vsp = sap.vsp();
    let whole = vsp.run(&["ls", "$ZDEMO"]).ok().stdout;
    assert!(whole.contains("\nCLAS\tZCL_DEMO_ORDER\t$ZDEMO_CORE\t"), "{whole}");
    let top = vsp.run(&["ls", "DEVC", "$ZDEMO", "--depth", "1"]).ok().stdout;
    assert!(top.contains("DEVC\t$ZDEMO_CORE\t$ZDEMO") && !top.contains("ZCL_DEMO_ORDER"), "{top}");
    vsp.run(&["ls", "ZNONE"]).fails("NOT_FOUND");
    vsp.run(&["ls"]).fails("INVALID_INPUT").says("single quotes");
    vsp.run(&["pull", "$ZDEMO", "copy"]).ok();
    vsp.write("copy/notes/todo.txt", "");
    assert_eq!(vsp.started_in("copy/notes").run(&["ls"]).ok().stdout, whole);
}

#[test]
fn a_listing_names_what_it_could_not_read() {
    let sap = Sap::start();
    let proxy = sap.proxy(|request| {
        let is_hidden = ["ZDEMO_CORE", "testclasses", "domains/"].iter().any(|word| request.target.contains(word));
        is_hidden.then(|| Response::exception(500, "ExceptionInternal", "Out of order"))
    });
    let vsp = sap.vsp().at(&proxy.url);
    vsp.run(&["ls", "$ZDEMO"]).exits(7).says("contents of $ZDEMO_CORE are missing").says("ZDEMO_CUSTOMER");
    vsp.run(&["outline", "ZCL_DEMO_ORDER"]).exits(7).says("Out of order").says("METHODS release");
    vsp.run(&["outline", "ZDEMO_ORDER"]).exits(7).says("DOMA ZDEMO_STATUS").says("NUMC(8)");
}

#[test]
fn an_outline_has_the_members_of_all_includes_and_modules() {
    let sap = Sap::start();
    let members = |object| sap.vsp().run(&["outline", object, "--json"]).ok().json()["members"].take();
    let named = |object, name: &str| {
        let all = members(object);
        let found: Vec<_> = all.as_array().unwrap().iter().filter(|member| member["name"] == name).collect();
        assert_eq!(found.len(), 1, "{name} in {all}");
        found[0].clone()
    };
    let load = named("ZCL_DEMO_ORDER", "load");
    assert_eq!(json!([load["kind"], load["visibility"], load["bodyLine"]]), json!(["method", "public", 41]));
    assert!(load["signature"].as_str().unwrap().contains("IMPORTING order_id"), "{load}");
    let test = named("ZCL_DEMO_ORDER", "total_includes_vat");
    assert_eq!(json!([test["file"], test["line"]]), json!(["zcl_demo_order.clas.testclasses.abap", 3]));
    assert_eq!(named("ZCL_DEMO_PRICING", "zif_demo_pricing~net_price")["parent"], "zcl_demo_pricing");
    assert_eq!(named("FUGR ZDEMO_ORDERS", "z_demo_order_total")["kind"], "function module");
    assert_eq!(named("ZDEMO_ORDER_REPORT", "p_status")["file"], "zdemo_order_report_top.prog.abap");
    sap.vsp().run(&["outline", "$ZDEMO"]).fails("NOT_SUPPORTED").says("vsp ls");
}

#[test]
fn a_tables_outline_resolves_includes_appends_substructures_and_types() {
    let sap = serving(
        files([
            (
                "zt.tabl.ddic",
                "define table zt {\nkey client : mandt;\nkey include zid;\ninclude zid with suffix _b;\nto : zto;\n}",
            ),
            ("zid.tabl.ddic", "define structure zid {\nid : abap.numc(4);\n}"),
            ("zto.tabl.ddic", "define structure zto {\nfee : abap.dec(9,2);\n}"),
            ("zta.tabl.ddic", "extend type zt with zta {\nzzday : abap.dats;\n}"),
            ("zloop.tabl.ddic", "define structure zloop {\nid : abap.int4;\ninner : zloop;\n}"),
        ]),
        &[],
    );
    let mut mcp = sap.vsp().flags(&["--mode=expert"]).mcp();
    let fields = mcp.call("GetObjectStructure", json!({"object_name": "ZT"})).ok().json["fields"].take();
    let row = |field: &serde_json::Value| json!([field["name"], field["key"], field["type"], field["from"]]);
    assert_eq!(
        fields.as_array().unwrap().iter().map(row).collect::<Vec<_>>(),
        [
            json!(["CLIENT", true, "CLNT", null]),
            json!(["ID", true, "NUMC(4)", "ZID"]),
            json!(["ID_B", null, "NUMC(4)", "ZID"]),
            json!(["TO", null, "structure", null]),
            json!(["TO-FEE", null, "DEC(9,2)", null]),
            json!(["ZZDAY", null, "DATS", "ZTA"]),
        ]
    );
    sap.vsp().run(&["outline", "ZT", "--block-free-sql"]).ok().says("appends are missing");
    sap.vsp().run(&["outline", "ZLOOP"]).fails("LIMIT_EXCEEDED");
}

#[test]
fn a_table_has_the_same_outline_on_an_old_release() {
    let outline = |sap: Sap| sap.vsp().run(&["outline", "zdemo_order.tabl.xml"]).ok().stdout;
    let current = outline(Sap::start());
    assert!(current.lines().any(|line| line.split_whitespace().take(3).eq(["STATUS", "CHAR(1)", "ZDEMO_STATUS"])));
    assert_eq!(outline(Sap::serve(&["--release", "740"])), current);
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_tree_and_sections_that_fit_it() {
    let sap = Sap::start();
    let tree =
        sap.vsp().without_color().on_terminal(100, "ls '$ZDEMO'").ok().says("├── $ZDEMO_CORE").says("│   └── INTF");
    let class =
        sap.vsp().without_color().on_terminal(100, "outline ZCL_DEMO_ORDER").ok().says("  private\n").says("→ 41");
    assert!(tree.stdout.lines().chain(class.stdout.lines()).all(|line| line.chars().count() <= 100));
}
