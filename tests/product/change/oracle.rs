//! A small system for the fault matrix and the interleaving test, and all that it holds, read straight from it.
//!
//! Each text has comment lines that occur nowhere else, its marks. They tell whose work is where.

use std::collections::{BTreeMap, BTreeSet};

use super::proxy::Proxy;
use super::*;
use crate::support::Mcp;

pub const PACKAGE: &str = "$ZSMALL";
/// It has tests.
pub const CLASS: &str = "/sap/bc/adt/oo/classes/zcl_old";
pub const GROUP: &str = "/sap/bc/adt/functions/groups/zgroup";
pub const MODULE: &str = "/sap/bc/adt/functions/groups/zgroup/fmodules/z_module";
pub const NEW_CLASS: &str = "/sap/bc/adt/oo/classes/zcl_new";
pub const NEW_PROGRAM: &str = "/sap/bc/adt/programs/programs/znew";
pub const MAIN: &str = "main";
pub const TESTS: &str = "testclasses";

pub struct SmallSystem {
    pub sap: Sap,
    pub proxy: Proxy,
    /// It works through the proxy.
    pub vsp: Vsp,
}

/// The objects that exist, by URL.
pub type Contents = BTreeMap<&'static str, StoredObject>;

#[derive(Clone, Debug, PartialEq)]
pub struct StoredObject {
    pub description: String,
    pub package: String,
    /// Without the empty includes, unless one makes an active class inactive. SAP cannot delete a test include, only empty it.
    pub documents: BTreeMap<String, Versions>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Versions {
    /// Empty if there is none.
    pub active: String,
    pub draft: Option<String>,
}

#[derive(Clone, Debug, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct JournalEntry {
    pub id: i64,
    pub status: String,
    pub undoes: Option<i64>,
    pub undone_by: Option<i64>,
    #[serde(default)]
    pub nothing_to_undo: bool,
    #[serde(default)]
    pub running: bool,
}

/// In abapGit's form, which SAP lays out anew.
pub fn module_source(parameter: &str, line: &str) -> String {
    let rule = format!("*\"{}", "-".repeat(70));
    format!(
        "FUNCTION z_module.\n{rule}\n*\"*\"Local Interface:\n*\"  IMPORTING\n*\"     VALUE({parameter}) TYPE  I\n{rule}\n\
         \" base of the module\n{line}\nENDFUNCTION.\n"
    )
}

pub fn tests_url(class: &str) -> String {
    format!("{class}/includes/{TESTS}")
}

impl SmallSystem {
    pub fn start() -> Self {
        let xml = |values: &str| {
            format!(
                r#"<abapGit><asx:abap xmlns:asx="http://www.sap.com/abapxml"><asx:values>{values}</asx:values></asx:abap></abapGit>"#
            )
        };
        let modules =
            "<FUNCTIONS><item><FUNCNAME>Z_MODULE</FUNCNAME><SHORT_TEXT>A module</SHORT_TEXT></item></FUNCTIONS>";
        let files = [
            ("zcl_old.clas.abap", format!("{}\n\" base of the class\n\" slot\n", class_source("zcl_old"))),
            ("zcl_old.clas.testclasses.abap", "\" base of the tests\n".into()),
            ("zcl_old.clas.xml", xml("<VSEOCLASS><DESCRIPT>A class</DESCRIPT></VSEOCLASS>")),
            ("zgroup.fugr.saplzgroup.abap", "INCLUDE lzgrouptop.\nINCLUDE lzgroupuxx.\n".into()),
            ("zgroup.fugr.lzgrouptop.abap", "FUNCTION-POOL zgroup.\n".into()),
            ("zgroup.fugr.z_module.abap", module_source("FIRST", "\" slot")),
            ("zgroup.fugr.xml", xml(&format!("<AREAT>A group</AREAT>{modules}"))),
        ];
        let sap = crate::grep::serving(files.map(|(name, text)| (name.into(), text)), &["--package", PACKAGE]);
        let proxy = Proxy::start(&sap);
        Self { vsp: sap.vsp().flags(&["--mode", "expert"]).at(&proxy.server.url), sap, proxy }
    }

    /// Those of these objects that exist.
    pub fn read(&self, urls: &[&'static str]) -> Contents {
        urls.iter().filter_map(|url| Some((*url, self.read_object(url)?))).collect()
    }

    fn read_object(&self, url: &str) -> Option<StoredObject> {
        let newest = self.get(url, "inactive")?;
        let inactive = |xml: &str| -> BTreeSet<_> {
            documents(xml).into_iter().filter_map(|(key, is_active)| (!is_active).then_some(key)).collect()
        };
        let drafts = inactive(&newest);
        let never_active = if drafts.is_empty() { BTreeSet::new() } else { inactive(&self.get(url, "active")?) };
        let versions = |key: String| {
            let source = if key == MAIN { source_url(url) } else { format!("{url}/includes/{key}") };
            let text = |version| self.get(&source, version).unwrap().replace("\r\n", "\n").trim_end().to_owned();
            let active = if never_active.contains(&key) { String::new() } else { text("active") };
            let draft = drafts.contains(&key).then(|| text("inactive"));
            let is_inactive_like_main = key != MAIN && never_active.contains(MAIN);
            let is_empty = active.is_empty() && draft.as_ref().is_none_or(|it| it.is_empty() && is_inactive_like_main);
            (!is_empty).then_some((key, Versions { active, draft }))
        };
        let package = newest.split_once("<adtcore:packageRef").map(|(_, rest)| attribute(rest, "adtcore:name"));
        Some(StoredObject {
            description: attribute(&newest, "adtcore:description").into(),
            package: package.unwrap_or_default().into(),
            documents: documents(&newest).into_keys().filter_map(versions).collect(),
        })
    }

    fn get(&self, url: &str, version: &str) -> Option<String> {
        let request = self.sap.request("GET", &format!("{url}?version={version}")).with_header("accept", "*/*");
        let reply = self.sap.client.send(&request);
        match reply.status {
            200 => Some(reply.body),
            404 => None,
            // A class that was never written.
            _ if reply.body.contains("ExceptionResourceWrongData") => Some(String::new()),
            _ => panic!("{reply:?}"),
        }
    }

    /// Kills vsp as `kill -9` does. It has ended when this returns.
    pub fn kill(mcp: &mut Mcp) {
        mcp.process.child().kill().unwrap();
        mcp.process.child().wait().unwrap();
    }
}

/// Each document that an object's metadata lists, and whether it is active.
fn documents(xml: &str) -> BTreeMap<String, bool> {
    let is_active = |element| attribute(element, "adtcore:version") == "active";
    let includes = xml.split("<class:include ").skip(1);
    let includes = includes.map(|element| (attribute(element, "class:includeType").into(), is_active(element)));
    [(MAIN.into(), is_active(xml))].into_iter().chain(includes).collect()
}

/// The first attribute of this name.
fn attribute<'a>(xml: &'a str, name: &str) -> &'a str {
    xml.split_once(&format!("{name}=\"")).and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default()
}

pub fn marks(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| line.starts_with("\" "))
}

impl StoredObject {
    pub fn document(&self, key: &str) -> Versions {
        self.documents.get(key).cloned().unwrap_or_default()
    }

    pub fn has_draft(&self) -> bool {
        self.documents.values().any(|versions| versions.draft.is_some())
    }

    pub fn active_marks(&self) -> BTreeSet<&str> {
        self.documents.values().flat_map(|versions| marks(&versions.active)).collect()
    }

    /// Of active texts and drafts.
    pub fn marks(&self) -> BTreeSet<&str> {
        let drafts = self.documents.values().flat_map(|versions| marks(versions.newest()));
        drafts.chain(self.active_marks()).collect()
    }
}

impl Versions {
    pub fn newest(&self) -> &str {
        self.draft.as_ref().unwrap_or(&self.active)
    }
}

/// Oldest first.
pub fn journal(mcp: &mut Mcp) -> Vec<JournalEntry> {
    let listed = mcp.call("ListChanges", json!({"limit": 1000})).ok().json["changes"].take();
    serde_json::from_value::<Vec<JournalEntry>>(listed).unwrap().into_iter().rev().collect()
}

impl JournalEntry {
    pub fn has_left_nothing(&self) -> bool {
        matches!(&*self.status, "failed" | "put_back")
    }

    pub fn is_in_force(&self) -> bool {
        !self.has_left_nothing() && self.undone_by.is_none() && !self.nothing_to_undo
    }
}
