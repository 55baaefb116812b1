//! The entries of requests and tasks: whole objects (R3TR) and parts of them (LIMU).

use rusqlite::params;

use super::Db;
use super::objects::Object;
use super::sources::{MAIN, TEST_INCLUDE};
use crate::abap::kind::Kind;
use crate::sandbox::fault::Outcome;

/// In the name of a class's part, the class is padded to this length.
const CLASS_NAME_LENGTH: usize = 30;

#[derive(Clone)]
pub struct Entry {
    pub position: u32,
    /// Of the object in TADIR.
    pub adt_type: String,
    pub name: String,
    pub locked: bool,
    pub part: Option<Part>,
}

#[derive(Clone)]
pub struct Part {
    /// Such as METH.
    pub r#type: String,
    pub name: String,
    pub adt_type: String,
}

impl Entry {
    pub fn whole(object: &Object) -> Self {
        Self { position: 0, adt_type: object.adt_type().into(), name: object.name.clone(), locked: true, part: None }
    }

    /// E071's PGMID, OBJECT and OBJ_NAME.
    pub fn key(&self) -> [&str; 3] {
        match &self.part {
            Some(part) => ["LIMU", &part.r#type, &part.name],
            None => ["R3TR", self.adt_type.get(..4).unwrap_or_default(), &self.name],
        }
    }
}

impl Db<'_> {
    pub fn entries(self, request: &str) -> Outcome<Vec<Entry>> {
        self.rows("SELECT * FROM entries WHERE request = ? ORDER BY position", [request], |row| {
            let part = Part {
                r#type: row.get("part_type")?,
                name: row.get("part_name")?,
                adt_type: row.get("part_adt_type")?,
            };
            Ok(Entry {
                position: row.get("position")?,
                adt_type: row.get("type")?,
                name: row.get("name")?,
                locked: row.get("locked")?,
                part: Some(part).filter(|part| !part.r#type.is_empty()),
            })
        })
    }

    /// Puts it last, unless it is there.
    pub fn add_entry(self, request: &str, entry: &Entry) -> Outcome<()> {
        let sql = "INSERT OR IGNORE INTO entries
                   SELECT ?1, coalesce(max(position), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7 FROM entries WHERE request = ?1";
        let [kind, name, adt_type] =
            entry.part.as_ref().map_or([""; 3], |part| [&part.r#type, &part.name, &part.adt_type].map(String::as_str));
        self.run(sql, params![request, entry.adt_type, entry.name, entry.locked, kind, name, adt_type])
    }

    pub fn remove_entry(self, request: &str, entry: &Entry) -> Outcome<()> {
        self.run("DELETE FROM entries WHERE request = ? AND position = ?", params![request, entry.position])
    }

    /// The entry with this key, if such an object exists.
    pub fn entry_for(self, [pgmid, kind, name]: [&str; 3]) -> Outcome<Option<Entry>> {
        if pgmid == "R3TR" {
            let fits =
                |object: &Object| object.adt_type().starts_with(&format!("{kind}/")) && !object.kind.is_in_group();
            return Ok(self.named(name)?.into_iter().find(fits).as_ref().map(Entry::whole));
        }
        let Some((object, _)) = self.part(kind, name)?.filter(|_| pgmid == "LIMU") else { return Ok(None) };
        let adt_type = if kind == "METH" { "CLAS/OM" } else { object.adt_type() };
        let part = Part { r#type: kind.into(), name: name.into(), adt_type: adt_type.into() };
        Ok(Some(Entry { part: Some(part), ..Entry::whole(&self.main_object(&object)?) }))
    }

    /// The objects that an entry transports, each with the one include that it is limited to.
    pub fn covered(self, entry: &Entry) -> Outcome<Vec<(Object, Option<&'static str>)>> {
        if let Some(part) = &entry.part {
            return Ok(Vec::from_iter(self.part(&part.r#type, &part.name)?));
        }
        let Some(object) = self.named(&entry.name)?.into_iter().find(|object| object.adt_type() == entry.adt_type)
        else {
            return Ok(Vec::new());
        };
        let members = if object.kind == Kind::FunctionGroup { self.members(&object)? } else { Vec::new() };
        let all = members.into_iter().chain(self.dependents(&object)?).chain([object]);
        Ok(all.map(|object| (object, None)).collect())
    }

    /// What a LIMU entry names.
    fn part(self, kind: &str, name: &str) -> Outcome<Option<(Object, Option<&'static str>)>> {
        let (class, suffix) = name.split_at_checked(CLASS_NAME_LENGTH).unwrap_or((name, ""));
        let class = class.trim_end_matches([' ', '=']);
        let (kinds, name, include): (&[Kind], _, _) = match (kind, suffix) {
            ("METH" | "CPUB" | "CPRO" | "CPRI" | "CLSD", _) => (&[Kind::Class], class, Some(MAIN)),
            ("CINC", "CCDEF") => (&[Kind::Class], class, Some("definitions")),
            ("CINC", "CCIMP") => (&[Kind::Class], class, Some("implementations")),
            ("CINC", "CCMAC") => (&[Kind::Class], class, Some("macros")),
            ("CINC", "CCAU") => (&[Kind::Class], class, Some(TEST_INCLUDE)),
            ("REPT", "CP") => (&[Kind::ClassTexts], class, None),
            ("REPT", _) => (&[Kind::ProgramTexts], name, None),
            ("REPS", _) => (&[Kind::Program, Kind::Include, Kind::GroupInclude], name, None),
            ("FUNC", _) => (&[Kind::FunctionModule], name, None),
            ("INTD", _) => (&[Kind::Interface], name, None),
            ("TABD", _) => (&[Kind::Table, Kind::Structure], name, None),
            ("DTED", _) => (&[Kind::DataElement], name, None),
            ("DOMD", _) => (&[Kind::Domain], name, None),
            _ => return Ok(None),
        };
        let found = kinds.iter().find_map(|kind| self.find(*kind, name).transpose()).transpose()?;
        Ok(found.map(|object| (object, include)))
    }
}
