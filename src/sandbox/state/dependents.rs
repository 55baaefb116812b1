//! Objects that belong to another and are named after it: table settings, indexes and text elements.
//!
//! They have no package of their own, which keeps them out of packages, searches and TADIR.

use rusqlite::params;

use super::ownership::{COMPANIONS, companion_kind};
use super::{Db, Object};
use crate::abap::kind::Kind;
use crate::sandbox::fault::Outcome;

impl Db<'_> {
    /// An owner's text elements or settings.
    pub fn companion(self, owner: &Object) -> Outcome<Option<Object>> {
        companion_kind(owner.kind).map_or(Ok(None), |kind| self.find(kind, &owner.name))
    }

    pub fn indexes(self, table: &Object) -> Outcome<Vec<Object>> {
        if table.kind != Kind::Table {
            return Ok(Vec::new());
        }
        let sql = "SELECT * FROM objects WHERE type = 'TABL/DTI' AND name > ?1 || '~' AND name < ?1 || char(127)";
        self.rows(sql, [&table.name], Object::read)
    }

    pub fn dependents(self, owner: &Object) -> Outcome<Vec<Object>> {
        Ok(self.companion(owner)?.into_iter().chain(self.indexes(owner)?).collect())
    }

    /// Gives the owners in a store of an earlier vsp their companions. That kept text elements with the owner.
    pub fn add_missing_companions(self) -> Outcome<()> {
        let sql = "SELECT * FROM objects AS owner WHERE type = ?
                   AND NOT EXISTS (SELECT 1 FROM objects WHERE name = owner.name AND type = ?)";
        for (kind, companion) in COMPANIONS {
            for owner in self.rows(sql, [kind.spec().adt_type, companion.spec().adt_type], Object::read)? {
                let added = self.insert(owner.beside(companion, &owner.name))?;
                let sql = "UPDATE sources SET object = ?
                           WHERE object = ? AND include IN ('symbols', 'selections', 'headings')";
                self.run(sql, params![added.id, owner.id])?;
            }
        }
        Ok(())
    }
}
