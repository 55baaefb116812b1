//! The texts of objects: active and inactive.

use std::ops::RangeInclusive;

use rusqlite::{Row, params};

use super::Db;
use super::objects::{Object, module_list_name, namespaced};
use crate::abap::kind::{Content, Kind};
use crate::sandbox::clock::{self, Stamp};
use crate::sandbox::fault::Outcome;
use crate::sandbox::text_pool::{HEADINGS, SELECTIONS, SYMBOLS};

pub const MAIN: &str = "main";
pub const TEST_INCLUDE: &str = "testclasses";
/// Every class has these; its test include exists only once it is created.
pub const CLASS_INCLUDES: [&str; 3] = ["definitions", "implementations", "macros"];

/// The parts of text elements, which are kept like includes. Other kinds have none.
pub fn text_parts(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::ProgramTexts | Kind::GroupTexts => &[SYMBOLS, SELECTIONS, HEADINGS],
        Kind::ClassTexts => &[SYMBOLS],
        _ => &[],
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    pub active: bool,
    pub stamp: Stamp,
    pub author: String,
    /// The transport request that it was saved in.
    pub request: String,
    pub text: String,
}

impl Source {
    pub fn active(text: String, stamp: Stamp, author: &str) -> Self {
        Self { active: true, stamp, author: author.to_owned(), request: String::new(), text }
    }

    pub fn etag(&self) -> String {
        format!("{}00{}1", clock::digits(self.stamp), u8::from(self.active))
    }

    pub(super) fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            active: row.get("active")?,
            stamp: row.get("stamp")?,
            author: row.get("author")?,
            request: row.get("request")?,
            text: row.get("text")?,
        })
    }
}

/// Tells one text from any other, without reading it.
#[derive(Hash)]
pub struct SourceStamp {
    pub object: i64,
    pub include: String,
    pub active: bool,
    stamp: Stamp,
}

/// A text as SAP keeps it: no blanks at line ends, its own line ends, and none after a program's last line.
pub fn as_stored(kind: Kind, text: &str) -> String {
    let line_end = match kind.spec().content {
        Content::Xml | Content::Json => return text.to_owned(),
        Content::Dictionary => "\n",
        _ => "\r\n",
    };
    let lines: Vec<_> = text.split('\n').map(|line| line.trim_end_matches([' ', '\t', '\r'])).collect();
    let text = lines.join(line_end);
    if matches!(kind, Kind::Program | Kind::Include) { text.trim_end_matches(line_end).to_owned() } else { text }
}

/// The names of an include in REPOSRC, each with its program type.
fn program_names(object: &Object, include: &str) -> Vec<(String, &'static str)> {
    let name = &object.name;
    let pooled = |parts: &[(&str, &'static str)]| {
        parts.iter().map(|&(suffix, kind)| (format!("{name:=<30}{suffix}"), kind)).collect()
    };
    match (object.kind, include) {
        (Kind::Program, MAIN) => vec![(name.clone(), "1")],
        (Kind::Include | Kind::GroupInclude, MAIN) => vec![(name.clone(), "I")],
        (Kind::FunctionGroup, MAIN) => vec![(namespaced("SAPL", name, ""), "F")],
        (Kind::FunctionModule, MAIN) => {
            let suffix = format!("U{:02}", object.attributes.number.unwrap_or(0));
            vec![(namespaced("L", &object.parent, &suffix), "I")]
        }
        (Kind::Interface, MAIN) => pooled(&[("IP", "J"), ("IU", "I")]),
        (Kind::Class, MAIN) => pooled(&[("CP", "K"), ("CU", "I"), ("CO", "I"), ("CI", "I"), ("CS", "I")]),
        (Kind::Class, "definitions") => pooled(&[("CCDEF", "I")]),
        (Kind::Class, "implementations") => pooled(&[("CCIMP", "I")]),
        (Kind::Class, "macros") => pooled(&[("CCMAC", "I")]),
        (Kind::Class, TEST_INCLUDE) => pooled(&[("CCAU", "I")]),
        _ => Vec::new(),
    }
}

impl Object {
    /// Such as `ZCL_A=========================CP`.
    pub fn program_name(&self) -> String {
        program_names(self, MAIN).into_iter().next().map_or_else(|| self.name.clone(), |(name, _)| name)
    }

    /// The include in REPOSRC that has the same lines as this source.
    pub fn include_name(&self, include: &str) -> String {
        program_names(self, include).pop().map_or_else(|| self.name.clone(), |(name, _)| name)
    }
}

impl Db<'_> {
    pub fn source_stamps(self) -> Outcome<Vec<SourceStamp>> {
        self.rows("SELECT object, include, state = 'A', stamp FROM sources", [], |row| {
            Ok(SourceStamp { object: row.get(0)?, include: row.get(1)?, active: row.get(2)?, stamp: row.get(3)? })
        })
    }

    /// The draft if there is one, or else the active text.
    pub fn newest(self, object: &Object, include: &str) -> Outcome<Option<Source>> {
        self.source(object, include, false)
    }

    /// The wanted state, or the other one if that is all there is.
    pub fn source(self, object: &Object, include: &str, active: bool) -> Outcome<Option<Source>> {
        let sql = "SELECT state = 'A' AS active, * FROM sources WHERE object = ? AND include = ?
                   ORDER BY active <> ? LIMIT 1";
        self.row(sql, params![object.id, include, active], Source::read)
    }

    pub fn active_text(self, object: &Object, include: &str) -> Outcome<Option<String>> {
        Ok(self.source(object, include, true)?.filter(|source| source.active).map(|source| source.text))
    }

    pub fn is_active(self, object: &Object) -> Outcome<bool> {
        Ok(self.row("SELECT 1 FROM sources WHERE object = ? AND state = 'A'", [object.id], |_| Ok(()))?.is_some())
    }

    /// Puts what activation derived in the place of the active main text.
    pub fn rewrite_active(self, object: &Object, text: &str) -> Outcome<()> {
        let sql = "UPDATE sources SET text = ? WHERE object = ? AND include = ? AND state = 'A'";
        self.run(sql, params![text, object.id, MAIN])
    }

    /// One source of each include, in the wanted state if it has one.
    pub fn includes(self, object: &Object, active: bool) -> Outcome<Vec<(&'static str, Source)>> {
        let others = CLASS_INCLUDES.into_iter().chain([TEST_INCLUDE]).filter(|_| object.kind == Kind::Class);
        let all = others.chain(text_parts(object.kind).iter().copied()).chain([MAIN]);
        let found = all.map(|include| Ok(self.source(object, include, active)?.map(|s| (include, s))));
        found.filter_map(Result::transpose).collect()
    }

    pub fn drafts(self, object: &Object) -> Outcome<Vec<(&'static str, Source)>> {
        Ok(self.includes(object, false)?.into_iter().filter(|(_, source)| !source.active).collect())
    }

    pub fn save(self, object: &Object, include: &str, source: &Source) -> Outcome<()> {
        let Source { stamp, author, request, text, .. } = source;
        let state = if source.active { "A" } else { "I" };
        self.run(
            "INSERT OR REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![object.id, include, state, stamp, author, request, text],
        )?;
        // Active texts come from loading, which indexes them all in one go.
        if !source.active {
            self.index_words(object.id..=object.id)?;
        }
        program_names(object, include).into_iter().try_for_each(|(name, kind)| {
            self.run("INSERT OR IGNORE INTO programs VALUES (?, ?, ?, ?)", params![name, object.id, include, kind])
        })
    }

    /// Lets [`Self::mentioning`] find the objects with these ids.
    pub fn index_words(self, ids: RangeInclusive<i64>) -> Outcome<()> {
        let sql = "INSERT OR REPLACE INTO words (rowid, text)
                   SELECT object, group_concat(text, ' ') FROM sources WHERE object BETWEEN ? AND ? GROUP BY object";
        self.run(sql, ids.into_inner())
    }

    /// Makes every draft of the object active.
    pub fn publish(self, object: &Object, stamp: Stamp) -> Outcome<()> {
        let replaced = "object = ?1 AND state = 'A' AND include IN
                        (SELECT include FROM sources WHERE object = ?1 AND state = 'I')";
        self.run(&format!("DELETE FROM sources WHERE {replaced}"), [object.id])?;
        self.run("UPDATE sources SET state = 'A', stamp = ? WHERE object = ? AND state = 'I'", [stamp, object.id])
    }

    /// Generates the include that lists a group's function modules.
    pub fn list_modules(self, group: &Object, stamp: Stamp) -> Outcome<()> {
        let mut modules = self.members(group)?;
        modules.retain(|member| member.kind == Kind::FunctionModule);
        modules.sort_by_key(|module| module.attributes.number);
        let mut text = String::from("*   Generated. Do not change this include by hand.\r\n");
        for module in modules {
            let include = namespaced("L", &group.name, &format!("U{:02}", module.attributes.number.unwrap_or(0)));
            text += &format!("INCLUDE {include}.\r\n                    \"{}\r\n", module.name);
        }
        let name = module_list_name(&group.name);
        let list = match self.find(Kind::GroupInclude, &name)? {
            Some(list) => list,
            None => self.insert(group.beside(Kind::GroupInclude, &name))?,
        };
        self.save(&list, MAIN, &Source::active(text, stamp, &group.author))
    }
}
