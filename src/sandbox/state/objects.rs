//! The directory of repository objects and packages.

use std::collections::HashSet;

use rusqlite::{Row, params};

use super::ownership::{companion_kind, owner_name};
use super::{Attributes, Db};
use crate::abap::kind::Kind;
use crate::sandbox::clock::Stamp;
use crate::sandbox::constants::SAP;
use crate::sandbox::fault::{Fault, Outcome};

/// The cloud's software component for what is never transported, and the package at its top.
pub const CLOUD_LOCAL: &str = "ZLOCAL";

#[derive(Clone, Debug)]
pub struct Object {
    pub id: i64,
    pub kind: Kind,
    pub name: String,
    /// The function group of a part, the superpackage of a package, or what an append extends.
    pub parent: String,
    /// A package lies in itself, and a dependent object in none.
    pub package: String,
    pub description: String,
    pub author: String,
    pub language: String,
    pub created: Stamp,
    pub attributes: Attributes,
}

impl Object {
    pub(super) fn read(row: &Row) -> rusqlite::Result<Self> {
        let damaged =
            |column| rusqlite::Error::InvalidColumnType(column, "objects".into(), rusqlite::types::Type::Text);
        Ok(Self {
            id: row.get(0)?,
            kind: Kind::from_adt_type(row.get_ref(1)?.as_str()?).ok_or_else(|| damaged(1))?,
            name: row.get(2)?,
            parent: row.get(3)?,
            package: row.get(4)?,
            description: row.get(5)?,
            author: row.get(6)?,
            language: row.get(7)?,
            created: row.get(8)?,
            attributes: serde_json::from_str(row.get_ref(9)?.as_str()?).map_err(|_| damaged(9))?,
        })
    }

    /// A new object that shares this one's package, author, language and time.
    pub fn beside(&self, kind: Kind, name: &str) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            parent: if kind.is_in_group() || kind == Kind::Package { self.name.clone() } else { String::new() },
            package: match kind {
                Kind::Package => name.to_owned(),
                _ if kind.spec().owner.is_some() => String::new(),
                _ => self.package.clone(),
            },
            description: String::new(),
            attributes: Attributes::default(),
            ..self.clone()
        }
    }

    pub fn adt_type(&self) -> &'static str {
        self.kind.spec().adt_type
    }

    /// Whether it is the include that lists a group's function modules, which SAP generates.
    pub fn is_module_list(&self) -> bool {
        self.kind == Kind::GroupInclude && self.name == module_list_name(&self.parent)
    }
}

/// Puts a prefix and a suffix around a name, inside its namespace: `/NS/SAPLNAME`.
pub fn namespaced(prefix: &str, name: &str, suffix: &str) -> String {
    let (namespace, bare) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    format!("{namespace}{prefix}{bare}{suffix}")
}

pub(super) fn module_list_name(group: &str) -> String {
    namespaced("L", group, "UXX")
}

impl Db<'_> {
    pub fn find(self, kind: Kind, name: &str) -> Outcome<Option<Object>> {
        self.row("SELECT * FROM objects WHERE name = ? AND type = ?", [name, kind.spec().adt_type], Object::read)
    }

    pub fn get(self, kind: Kind, name: &str) -> Outcome<Object> {
        self.find(kind, name)?.ok_or_else(|| Fault::not_found(kind.spec().code, name))
    }

    /// Whether changes in this package go unrecorded.
    pub fn is_local(self, package: &str) -> Outcome<bool> {
        let component = || Ok(self.find(Kind::Package, package)?.and_then(|package| package.attributes.component));
        if package.starts_with('$') { Ok(true) } else { component().map(|name| name.as_deref() == Some(CLOUD_LOCAL)) }
    }

    /// The first objects whose name fits an SQLite GLOB pattern. `None` stands for any kind, or any package.
    pub fn matching(
        self,
        pattern: &str,
        kinds: Option<&[Kind]>,
        package: Option<&str>,
        most: usize,
    ) -> Outcome<Vec<Object>> {
        let mut sql = String::from("SELECT * FROM objects WHERE name GLOB ? AND package <> ''");
        let mut values = vec![pattern];
        if let Some(kinds) = kinds {
            sql += &format!(" AND type IN ({})", vec!["?"; kinds.len()].join(","));
            values.extend(kinds.iter().map(|kind| kind.spec().adt_type));
        }
        if let Some(package) = package {
            sql += " AND package = ?";
            values.push(package);
        }
        sql += &format!(" ORDER BY name, type LIMIT {}", i64::try_from(most).unwrap_or(i64::MAX));
        self.rows(&sql, rusqlite::params_from_iter(values), Object::read)
    }

    /// Also the dependent ones, in the order of their creation.
    pub fn all_objects(self) -> Outcome<Vec<Object>> {
        self.rows("SELECT * FROM objects ORDER BY id", [], Object::read)
    }

    pub fn named(self, name: &str) -> Outcome<Vec<Object>> {
        self.rows("SELECT * FROM objects WHERE name = ? AND package <> ''", [name], Object::read)
    }

    /// Whether the name starts with Y or Z, or lies in a namespace that holds a customer's object.
    pub fn is_customers(self, name: &str) -> Outcome<bool> {
        let Some((namespace, _)) = name.rsplit_once('/') else { return Ok(name.starts_with(['Y', 'Z'])) };
        let sql = "SELECT 1 FROM objects WHERE name > ?1 || '/' AND name < ?1 || '0' AND author <> ?2";
        Ok(self.row(sql, [namespace, SAP], |_| Ok(()))?.is_some())
    }

    pub fn appends(self, base: &str) -> Outcome<Vec<Object>> {
        self.rows("SELECT * FROM objects WHERE parent = ? AND type = 'TABL/DS' ORDER BY id", [base], Object::read)
    }

    /// What lies directly in a package or a function group.
    pub fn members(self, container: &Object) -> Outcome<Vec<Object>> {
        let sql = match container.kind {
            Kind::Package => {
                "SELECT * FROM objects WHERE parent = ?1 AND type = 'DEVC/K'
                 OR package = ?1 AND type NOT IN ('DEVC/K', 'FUGR/FF', 'FUGR/I') ORDER BY type, name"
            }
            Kind::FunctionGroup => {
                "SELECT * FROM objects WHERE parent = ? AND type IN ('FUGR/FF', 'FUGR/I') ORDER BY type, name"
            }
            _ => return Ok(Vec::new()),
        };
        self.rows(sql, [&container.name], Object::read)
    }

    /// The objects whose texts, active or not, may hold all words of this phrase in any letter case.
    pub fn mentioning(self, phrase: &str) -> Outcome<Vec<Object>> {
        let words = phrase.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_');
        let query: Vec<_> = words.map(|word| format!("\"{word}\"")).collect();
        let sql =
            "SELECT * FROM objects WHERE id IN (SELECT rowid FROM words(?)) AND package <> '' ORDER BY name, type";
        self.rows(sql, [query.join(" ")], Object::read)
    }

    /// These objects, and those that use them, directly or through others.
    pub fn with_users(
        self,
        mut found: Vec<Object>,
        uses: impl Fn(&Object, &str) -> Outcome<bool>,
    ) -> Outcome<Vec<Object>> {
        let mut known: HashSet<_> = found.iter().map(|object| object.id).collect();
        let mut next = 0;
        while let Some(name) = found.get(next).map(|object| object.name.clone()) {
            for user in self.mentioning(&name)? {
                if uses(&user, &name)? && known.insert(user.id) {
                    found.push(user);
                }
            }
            next += 1;
        }
        Ok(found)
    }

    pub fn with_drafts_of(self, user: &str) -> Outcome<Vec<Object>> {
        let sql = "SELECT * FROM objects WHERE id IN
                   (SELECT object FROM sources WHERE state = 'I' AND author = ?) ORDER BY name, type";
        self.rows(sql, [user], Object::read)
    }

    /// The object that stands for this one in TADIR and in requests.
    pub fn main_object(self, object: &Object) -> Outcome<Object> {
        match object.kind.spec().owner {
            Some(owner) => self.get(owner, owner_name(&object.name)),
            None if object.kind.is_in_group() => self.get(Kind::FunctionGroup, &object.parent),
            None => Ok(object.clone()),
        }
    }

    pub fn insert(self, mut object: Object) -> Outcome<Object> {
        if object.kind == Kind::FunctionModule {
            let sql = "SELECT coalesce(max(attributes ->> 'number'), 0) + 1 FROM objects WHERE parent = ?";
            let next = self.row(sql, [&object.parent], |row| row.get::<_, u32>(0))?;
            object.attributes.number = next.map(|number| number as usize);
        }
        let Object { name, parent, package, description, author, language, created, .. } = &object;
        let attributes = serde_json::json!(object.attributes).to_string();
        self.run(
            "INSERT INTO objects VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![object.adt_type(), name, parent, package, description, author, language, created, attributes],
        )?;
        object.id = self.0.last_insert_rowid();
        if let Some(kind) = companion_kind(object.kind) {
            self.insert(object.beside(kind, &object.name))?;
        }
        Ok(object)
    }

    /// Stores a changed place, description or attribute.
    pub fn update(self, object: &Object) -> Outcome<()> {
        let attributes = serde_json::json!(object.attributes).to_string();
        let sql = "UPDATE objects SET parent = ?, package = ?, description = ?, attributes = ? WHERE id = ?";
        self.run(sql, params![object.parent, object.package, object.description, attributes, object.id])
    }

    pub fn remove(self, object: &Object) -> Outcome<()> {
        match object.kind {
            Kind::Table => self.drop_rows(&object.name)?,
            Kind::MessageClass => self.remove_messages(&object.name, None)?,
            _ => {}
        }
        self.dependents(object)?.iter().try_for_each(|dependent| self.remove(dependent))?;
        self.run("DELETE FROM objects WHERE id = ?", [object.id])
    }

    /// Leaves the row of a deleted object in TADIR. Releasing its request removes that.
    pub fn keep_directory_entry(self, object: &Object) -> Outcome<()> {
        let row = serde_json::json!({
            "PGMID": "R3TR", "OBJECT": object.adt_type().get(..4), "OBJ_NAME": object.name, "DEVCLASS": object.package,
        });
        self.drop_directory_entry(object.adt_type(), &object.name)?;
        self.put_rows("TADIR", &row.as_object().cloned().into_iter().collect::<Vec<_>>())
    }

    pub fn drop_directory_entry(self, adt_type: &str, name: &str) -> Outcome<()> {
        self.run("DELETE FROM main.\"data:TADIR\" WHERE object = substr(?, 1, 4) AND obj_name = ?", [adt_type, name])
    }

    /// A table that is written as a structure loses its rows.
    pub fn turn_into_structure(self, object: &Object) -> Outcome<()> {
        let Some(table) = self.find(Kind::Table, &object.name)? else { return Ok(()) };
        self.dependents(&table)?.iter().try_for_each(|dependent| self.remove(dependent))?;
        self.drop_rows(&object.name)?;
        self.run("UPDATE objects SET type = ? WHERE id = ?", params![Kind::Structure.spec().adt_type, object.id])
    }
}
