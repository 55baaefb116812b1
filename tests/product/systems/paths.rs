//! The main paths, for each kind on each system. The manual's table is this run's result.

use serde_json::json;

use super::{RELEASES, System, class, save_draft, write};
use crate::folders::files;
use crate::support::{Ran, assert_current, project};

const MANUAL: &str = "docs/systems.md";
const TABLE_START: &str = "| Kind |";
const REQUEST: &str = "SBXK900003";

/// `Err` is vsp's NOT_SUPPORTED. Any other failure fails the test.
type Outcome = Result<(), ()>;
type Paths = Vec<(&'static str, Outcome)>;

struct Kind {
    code: &'static str,
    /// An object of the demo, and a word in it.
    demo: (&'static str, &'static str),
    /// Where its objects are, below ADT's root. `GROUP` stands for their function group.
    collection: &'static str,
    /// `NAME` stands for the object's name. Edits change the word `one`.
    source: &'static str,
}

const fn kind(
    code: &'static str,
    demo: (&'static str, &'static str),
    collection: &'static str,
    source: &'static str,
) -> Kind {
    Kind { code, demo, collection, source }
}

const DATA_ELEMENT: &str = r#"{"formatVersion": "1", "header": {"description": "NAME", "originalLanguage": "en"},
    "dataTypeInformation": {"category": "domain", "typeName": "ZDEMO_STATUS"}, "fieldLabels": {"short": "one"}}"#;

#[rustfmt::skip]
const WRITABLE: [Kind; 15] = [
    kind("PROG", ("ZDEMO_HELLO", "Hello,"), "programs/programs", "REPORT NAME.\nWRITE 'one'."),
    kind("INCL", ("ZDEMO_ORDER_REPORT_TOP", "DATA"), "programs/includes", "DATA one TYPE i."),
    kind("CLAS", ("ZCL_DEMO_PRICING", "DEFINITION"), "oo/classes", "* one\nCLASS"),
    kind("INTF", ("ZIF_DEMO_PRICING", "METHODS"), "oo/interfaces", "INTERFACE NAME PUBLIC.\n  METHODS one.\nENDINTERFACE."),
    kind("FUGR", ("ZDEMO_ORDERS", "Subroutines"), "functions/groups", "INCLUDE LNAMETOP.\nINCLUDE LNAMEUXX.\n* one"),
    kind("FUNC", ("Z_DEMO_ORDER_TOTAL", "ENDTRY"), "functions/groups/GROUP/fmodules", "FUNCTION NAME.\n  WRITE 'one'.\nENDFUNCTION."),
    kind("FINC", ("LZDEMO_ORDERSF01", "ENDFORM"), "functions/groups/GROUP/includes", "FORM one.\nENDFORM."),
    kind("DDLS", ("ZDEMO_C_REVENUE", "Revenue by"), "ddic/ddl/sources", "define view NAME as select from zdemo_item { key order_id as one }"),
    kind("DCLS", ("ZDEMO_I_ORDER", "Everyone"), "acm/dcl/sources", "// one\ndefine role NAME { grant select on ZDEMO_I_Order; }"),
    kind("DDLX", ("ZDEMO_I_ORDER", "layout"), "ddic/ddlx/sources", "// one\nannotate entity ZDEMO_I_Order with { Status; }"),
    kind("BDEF", ("ZDEMO_I_ORDER", "persistent"), "bo/behaviordefinitions", "managed;\ndefine behavior for NAME alias one { update; }"),
    kind("SRVD", ("ZDEMO_UI_ORDER", "Sales order service"), "ddic/srvd/sources", "define service NAME { expose ZDEMO_I_Order as one; }"),
    kind("TABL", ("ZDEMO_ITEM", "quantity"), "ddic/tables", "define table NAME {\n  key one : abap.char(4) not null;\n}"),
    kind("STRUCT", ("ZDEMO_ORDER_TOTAL", "gross"), "ddic/structures", "define structure NAME {\n  one : abap.char(4);\n}"),
    kind("DTEL", ("ZDEMO_STATUS", "of the order"), "ddic/dataelements", DATA_ELEMENT),
];

/// An object of the demo, and a word in it. The life of these kinds has a test of its own.
const EDITED: [(&str, &str, &str); 12] = [
    ("DOMA", "ZDEMO_STATUS", "Shipped"),
    ("TTYP", "ZDEMO_ORDER_TOTALS", "of orders"),
    ("TABT", "ZMORE_STOCK", "APPL1"),
    ("INDX", "ZMORE_STOCK~Z01", "by plant"),
    ("ENQU", "EZMORE_STOCK", "Lock on"),
    ("MSAG", "ZDEMO", "no items"),
    ("PROGTEXT", "ZDEMO_ORDER_REPORT", "Orders"),
    ("SRVB", "ZDEMO_UI_ORDER_O4", "Sales orders"),
    ("TYPE", "ZMORE", "1000"),
    ("XSLT", "ZMORE_TO_XML", "QUANTITY"),
    ("ENHO", "ZMORE_BADI", "main plant"),
    ("APLO", "ZMORE_LOG", "receipts"),
];
const ONLY_READ: [(&str, &str); 4] =
    [("PLUGIN", "ZMORE_PLUG_IN"), ("VIEW", "ZMORE_V_STOCK"), ("SHLP", "ZMORE_STOCK_SH"), ("TRAN", "ZMORE")];

/// The call, if it was supported. A refusal must give its reason.
#[track_caller]
fn supported(ran: Ran) -> Result<Ran, ()> {
    if !format!("{}{}", ran.stdout, ran.stderr).contains("NOT_SUPPORTED") {
        return Ok(ran.ok());
    }
    ran.fails("NOT_SUPPORTED").exits(3).says("this system");
    Err(())
}

/// One kind on one system.
struct KindOnSystem<'a> {
    system: &'a System,
    release: &'a str,
    kind: &'a Kind,
    /// The result of pulling the demo.
    pulled: &'a str,
}

impl KindOnSystem<'_> {
    fn paths(&self) -> Paths {
        let read = self.read();
        let mut paths = vec![("read", read), ("grep", self.grep()), ("pull", self.pull(read))];
        let created = self.create("$ZDEMO", "ZDEMO_ORDERS", &[]);
        // Where none can be created, the other paths meet the demo's object.
        let (name, word) = created.as_deref().map_or(self.kind.demo, |name| (name, "one"));
        let path = self.path("ZDEMO_ORDERS", name);
        paths.extend([
            ("create", created.clone().map(drop)),
            ("edit", self.edit(name, &path, word, "two")),
            ("conflict", self.conflict(name, &path)),
            ("undo", self.undo(name, &path)),
            ("delete", self.delete(name, &path)),
            ("transport", self.transport()),
        ]);
        paths
    }

    fn path(&self, group: &str, name: &str) -> String {
        format!("{}/{name}", self.kind.collection.replace("GROUP", group)).to_lowercase()
    }

    fn get(&self, name: &str) -> Result<Ran, ()> {
        supported(self.system.vsp.run(&["get", self.kind.code, name, "--format", "aff"]))
    }

    fn read(&self) -> Outcome {
        self.get(self.kind.demo.0).map(|ran| drop(ran.says(self.kind.demo.1)))
    }

    fn grep(&self) -> Outcome {
        let (name, word) = self.kind.demo;
        let url = format!("/sap/bc/adt/{}", self.path("ZDEMO_ORDERS", name));
        supported(self.system.vsp.call("GrepObjects", json!({"object_urls": [url], "pattern": word})))?.says(word);
        let in_tree = self.system.vsp.run(&["grep", word, "--package", "$ZDEMO", "--type", self.kind.code]);
        in_tree.ok().says(&name.to_lowercase());
        Ok(())
    }

    /// What can be read but is not pulled must be named.
    fn pull(&self, read: Outcome) -> Outcome {
        let (name, word) = self.kind.demo;
        let holds = |(path, text): (&String, &String)| {
            path.contains(&name.to_lowercase()) && text.to_lowercase().contains(&word.to_lowercase())
        };
        let is_there = files(&self.system.vsp.path("pulled")).iter().any(holds);
        assert!(is_there || read.is_err() || self.pulled.contains(name), "{name} is left out in silence");
        if is_there { read } else { Err(()) }
    }

    /// Gives the new object's name.
    fn create(&self, package: &str, group: &str, options: &[&str]) -> Result<String, ()> {
        let code = self.kind.code;
        let name =
            if code == "FINC" { format!("L{group}F07") } else { format!("{}_{code}", package.trim_matches('$')) };
        let mut source = self.kind.source.replace("\nCLASS", &format!("\n{}", class("NAME"))).replace("NAME", &name);
        if self.release == "750" {
            source = source.replace("define structure", "define type");
        }
        let place = if self.kind.collection.contains("GROUP") { ["--parent", group] } else { ["--package", package] };
        supported(write(&self.system.vsp, code, &name, &source, &[&place, &["--create"][..], options].concat()))?;
        self.assert_active(&self.path(group, &name), "one");
        Ok(name)
    }

    #[track_caller]
    fn assert_active(&self, path: &str, word: &str) {
        assert!(self.system.active(path).contains(word) && !self.system.has_draft(path), "{path} lacks {word}");
    }

    fn editing<'a>(&'a self, name: &'a str, old: &'a str, new: &'a str) -> Vec<&'a str> {
        vec!["edit", self.kind.code, name, "--old", old, "--new", new]
    }

    fn edit(&self, name: &str, path: &str, old: &str, new: &str) -> Outcome {
        supported(self.system.vsp.run(&self.editing(name, old, new)))?;
        self.assert_active(path, new);
        Ok(())
    }

    /// Neither a colleague's draft nor their activated text is overwritten.
    fn conflict(&self, name: &str, path: &str) -> Outcome {
        let System { vsp, colleague, .. } = self.system;
        let seen = json!({"object_type": self.kind.code, "name": name, "format": "aff", "include_hash": true});
        let seen = supported(vsp.call("GetSource", seen))?.json();
        supported(save_draft(colleague, path, &seen["source"].as_str().unwrap().replace("two", "three")))?;
        vsp.run(&self.editing(name, "two", "mine")).fails("SOURCE_DRIFT").says("inactive draft by");
        colleague.call("Activate", json!({"object_url": format!("/sap/bc/adt/{path}")})).ok();
        let stale = ["--expected-hash", seen["sourceHash"].as_str().unwrap()];
        vsp.run(&[&self.editing(name, "three", "mine"), &stale[..]].concat()).fails("SOURCE_DRIFT");
        self.assert_active(path, "three");
        Ok(())
    }

    fn undo(&self, name: &str, path: &str) -> Outcome {
        self.edit(name, path, "three", "four")?;
        self.system.vsp.run(&["undo"]).ok();
        self.assert_active(path, "three");
        Ok(())
    }

    /// And brings it back.
    fn delete(&self, name: &str, path: &str) -> Outcome {
        supported(self.system.vsp.run(&["delete", self.kind.code, name]))?;
        assert_eq!(self.system.source(path, "active"), None);
        self.system.vsp.run(&["undo"]).ok();
        self.assert_active(path, "three");
        Ok(())
    }

    /// A new object goes into the named request, and a later edit finds that by itself.
    fn transport(&self) -> Outcome {
        let name = self.create("ZSHIP", "ZSHIP_FUGR", &["--transport", REQUEST])?;
        let edited = self.system.vsp.run(&[&self.editing(&name, "one", "two"), &["--json"][..]].concat());
        assert_eq!(edited.ok().json()["transport"], REQUEST);
        let recorded = if self.kind.collection.contains("GROUP") { "ZSHIP_FUGR" } else { &name };
        self.system.vsp.run(&["transport", "get", REQUEST]).ok().says(recorded);
        Ok(())
    }
}

fn edited(System { vsp, .. }: &System, (code, name, word): (&str, &str, &str)) -> Paths {
    let get = || supported(vsp.run(&["get", code, name, "--format", "aff"])).map(|ran| ran.stdout);
    let (before, new) = (get(), format!("{}2", &word[..word.len() - 1]));
    assert!(before.iter().all(|text| text.contains(word)), "{before:?}");
    let edited = supported(vsp.run(&["edit", code, name, "--old", word, "--new", &new]));
    let edited = edited.map(|_| assert_eq!(get(), before.clone().map(|text| text.replace(word, &new))));
    let undone = edited.map(|()| {
        vsp.run(&["undo"]).ok();
        assert_eq!(get(), before);
    });
    vec![("read", before.map(drop)), ("edit", edited), ("undo", undone)]
}

fn only_read(System { vsp, .. }: &System, (code, name): (&str, &str)) -> Paths {
    let ran = vsp.run(&["get", code, name]);
    let is_blocked = ran.stderr.starts_with("NOT_AUTHORIZED") && ran.stderr.contains("SAP BTP");
    vec![("read", if is_blocked { Err(()) } else { supported(ran).map(|ran| assert!(ran.stdout.len() > 20)) })]
}

fn package(System { vsp, .. }: &System) -> Paths {
    let read = supported(vsp.run(&["get", "DEVC", "$ZDEMO_CORE"])).map(|ran| drop(ran.says("ZCL_DEMO_ORDER")));
    let create = |name, above, request: Option<&str>| {
        let input = json!({"object_type": "DEVC", "name": name, "package_name": above, "transport": request});
        supported(vsp.call("CreateObject", input)).map(|_| drop(vsp.run(&["get", "DEVC", above]).ok().says(name)))
    };
    let created = create("$ZDEMO_NEW", "$ZDEMO", None);
    let deleted = supported(vsp.run(&["delete", "DEVC", "$ZDEMO_NEW"]));
    let deleted = deleted.map(|_| drop(vsp.run(&["get", "DEVC", "$ZDEMO_NEW"]).fails("NOT_FOUND")));
    let undone = deleted.map(|()| drop((vsp.run(&["undo"]).ok(), vsp.run(&["get", "DEVC", "$ZDEMO_NEW"]).ok())));
    let recorded = create("ZSHIP_NEW", "ZSHIP", Some(REQUEST));
    vec![("read", read), ("create", created), ("undo", undone), ("delete", deleted), ("transport", recorded)]
}

fn requests(System { vsp, .. }: &System) -> Paths {
    let run = |arguments: &[&str]| supported(vsp.run(&[&["transport"], arguments].concat()));
    let listed = run(&["list"]).map(|ran| drop(ran.says("Shipping labels")));
    let read = run(&["get", "SBXK900001"]).map(|ran| drop(ran.says("ZCL_SHIP_LABEL")));
    let new = run(&["create", "New", "--package", "ZSHIP", "--json"]).unwrap().json()["transport"].take();
    let new = new.as_str().unwrap();
    let created = run(&["get", new]).map(|ran| drop(ran.says("New")));
    let deleted = run(&["delete", new]).map(|_| drop(vsp.run(&["transport", "get", new]).fails("NOT_FOUND")));
    let released = run(&["release", "SBXK900001"]).map(|_| drop(run(&["get", "SBXK900001"]).unwrap().says("released")));
    vec![("list", listed), ("read", read), ("create", created), ("release", released), ("delete", deleted)]
}

fn column(release: &str) -> Vec<(&'static str, Paths)> {
    let system = &System::start(release);
    let pulled = &system.vsp.run(&["pull", "$ZDEMO", "pulled", "--json"]).ok().stdout;
    let mut rows: Vec<_> =
        WRITABLE.iter().map(|kind| (kind.code, KindOnSystem { system, release, kind, pulled }.paths())).collect();
    rows.extend(EDITED.map(|object| (object.0, edited(system, object))));
    rows.extend(ONLY_READ.map(|object| (object.0, only_read(system, object))));
    rows.extend([("DEVC", package(system)), ("Requests", requests(system))]);
    assert_eq!(system.sap.state()["locks"], json!([]));
    rows
}

fn names(paths: &Paths, keeps: impl Fn(&Outcome) -> bool) -> String {
    paths.iter().filter(|(_, outcome)| keeps(outcome)).map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

fn cell(paths: &Paths) -> String {
    match paths.iter().filter(|(_, outcome)| outcome.is_ok()).count() {
        0 => "none".into(),
        working if working == paths.len() => "all".into(),
        working if working * 2 > paths.len() => format!("all but {}", names(paths, Result::is_err)),
        _ => format!("only {}", names(paths, Result::is_ok)),
    }
}

#[test]
fn each_path_works_or_says_why_not_and_the_generated_table_is_current() {
    let columns = std::thread::scope(|scope| {
        let start = |release: &'static str| {
            std::thread::Builder::new().name(release.into()).spawn_scoped(scope, move || column(release)).unwrap()
        };
        RELEASES.map(start).map(|running| running.join().unwrap())
    });
    let mut table = format!("{TABLE_START} Paths | 7.40 | 7.50 | 7.58 | Cloud |\n|---|---|---|---|---|---|\n");
    for (row, (kind, paths)) in columns[0].iter().enumerate() {
        let tried = match paths.len() {
            9 => "every path".into(),
            _ => names(paths, |_| true),
        };
        table += &format!("| {kind} | {tried} | {} |\n", columns.each_ref().map(|rows| cell(&rows[row].1)).join(" | "));
    }
    let manual = std::fs::read_to_string(project().join(MANUAL)).unwrap().replace("\r\n", "\n");
    let (before, rest) = manual.split_once(TABLE_START).unwrap();
    assert_current(MANUAL, &format!("{before}{table}\n{}", rest.split_once("\n\n").unwrap().1));
}
