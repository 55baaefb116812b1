//! The versions of a source. Releasing a request writes them; an activation does not.

use std::collections::HashSet;

use rusqlite::params;

use super::Db;
use super::entries::Entry;
use super::objects::Object;
use super::sources::Source;
use crate::sandbox::clock::Stamp;
use crate::sandbox::fault::Outcome;

pub const ACTIVE_VERSION: u32 = 0;
pub const DRAFT_VERSION: u32 = 99999;

impl Db<'_> {
    /// Those that were written, from 1, with the active text and the draft. In the order of their numbers.
    pub fn versions(self, object: &Object, include: &str) -> Outcome<Vec<(u32, Source)>> {
        let sql = "SELECT number, 1 AS active, stamp, author, request, text FROM versions
                   WHERE object = ?1 AND include = ?2
                   UNION ALL
                   SELECT iif(state = 'A', ?3, ?4), state = 'A', stamp, author, '', text FROM sources
                   WHERE object = ?1 AND include = ?2
                   ORDER BY 1";
        self.rows(sql, params![object.id, include, ACTIVE_VERSION, DRAFT_VERSION], |row| {
            Ok((row.get(0)?, Source::read(row)?))
        })
    }

    /// Writes one version of each active source that the entries transport.
    pub fn write_versions(self, entries: &[Entry], request: &str, stamp: Stamp) -> Outcome<()> {
        let mut written = HashSet::new();
        for entry in entries {
            for (object, only) in self.covered(entry)?.into_iter().filter(|(object, _)| object.kind.has_source()) {
                for (include, source) in self.includes(&object, true)? {
                    if source.active && only.is_none_or(|only| only == include) && written.insert((object.id, include))
                    {
                        self.add_version(&object, include, &Source { stamp, request: request.into(), ..source })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Before its drafts become active: a text that the object came with is kept, in a version without request.
    pub fn keep_first_versions(self, object: &Object) -> Outcome<()> {
        for (include, _) in self.drafts(object)? {
            if let [(ACTIVE_VERSION, first), (DRAFT_VERSION, _)] = &self.versions(object, include)?[..]
                && first.stamp == object.created
            {
                self.add_version(object, include, first)?;
            }
        }
        Ok(())
    }

    fn add_version(self, object: &Object, include: &str, source: &Source) -> Outcome<()> {
        let sql = "INSERT INTO versions SELECT ?1, ?2, coalesce(max(number), 0) + 1, ?3, ?4, ?5, ?6
                   FROM versions WHERE object = ?1 AND include = ?2";
        self.run(sql, params![object.id, include, source.stamp, source.author, source.request, source.text])
    }
}
